"""Reads which charge is disputed, and why."""

from enrollment.interpreters.grammar import NEGATIONS, Cue, Message, Unit

from ..flow import SupportFlow
from ..orders import Complaint
from ..states import BILLING
from ..tools import DescribeDispute, DisputeRequest, StartDispute
from .items import is_withdrawn
from .vocabulary import Word


def read_disputes(message: Message, charge_ids: list[str], text: str, flow: SupportFlow) -> list[DisputeRequest]:
    is_answer = flow.position.step == BILLING
    complaint = _complaint(message) or (Complaint.OTHER if len(charge_ids) == 1 and _explains(message) else None)
    objects = complaint or charge_ids or message.has(Word.PROBLEM, Word.REFUND) or len(message.terms) <= 2
    if any(is_withdrawn(clause) for clause in message.clauses if Word.DISPUTE in clause):
        return []
    if not (is_answer or Word.DISPUTE in message or (Word.CHARGE in message and objects)):
        return []
    charges = list(dict.fromkeys(charge_ids)) or _charges_described(message, flow)
    if is_answer and not (charges or complaint):
        return []
    if len(charges) > 1 and (complaint is Complaint.DUPLICATE or message.has(Cue.RETRACT, Cue.BUT, *NEGATIONS)):
        charges = []  # One of them is the good one, so the step asks which.
    tool = DescribeDispute if is_answer else StartDispute
    details = text if complaint else None
    return [tool(charge=charge or None, complaint=complaint, details=details) for charge in charges or [""]]


def _complaint(message: Message) -> Complaint | None:
    for clause in message.clauses:
        for term in clause.find(Word.COMPLAINT):
            if not any(clause.before(term, n).is_any(*NEGATIONS) for n in (1, 2)):
                return Complaint(term.values(Word.COMPLAINT)[0])
    return None


def _explains(message: Message) -> bool:
    """A reason in words that are none of the usual complaints."""
    is_settled = not message.asks and not message.has(Cue.APPROVE, Cue.HEDGE, Word.COMPLAINT, Word.ITEM)
    return is_settled and len(message.find(Cue.UNKNOWN)) > 1


def _charges_described(message: Message, flow: SupportFlow) -> list[str]:
    """By its digits, its amount or its place in the list."""
    charges = flow.order.charges if flow.is_verified else ()
    numbers = [term.number for term in message.find(Cue.NUMBER) if term.number]
    if digits := [
        str(n.value) for n in numbers if n.unit is Unit.PLAIN and len(str(n.value)) == 5 and n.value % 1 == 0
    ]:
        return digits
    same_amount = [charge.id for charge in charges if any(number.value == charge.amount for number in numbers)]
    if len(same_amount) == 1:
        return same_amount
    for clause in message.clauses:
        for term in clause.find(Word.PLACE):
            after = clause.after(term)
            if (after.text in ("", "one") or Word.CHARGE in after) and charges and int(term[Word.PLACE]) < len(charges):
                return [charges[int(term[Word.PLACE])].id]
    return [charge.id for charge in charges] if Cue.BOTH in message else []
