"""Tries each reader in turn, from those that take a message whole to those that guess."""

from dataclasses import replace

from enrollment.engine import Reading, Tool
from enrollment.engine.repairs import Accept, Decline, ShowSummary
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Cue,
    Message,
    Mood,
    parse,
    read_repair,
    read_small_talk,
    yes_or_no,
)
from enrollment.interpreters.grammar.tokens import normalise

from ..flow import SupportFlow
from ..orders import Complaint, Reason
from ..presenter import CONTACT, LIMITS
from ..states import BILLING, TRIAGE
from ..steps.triage import TriageStep
from ..tools import (
    CloseCase,
    ConfirmRefund,
    ConsiderReturn,
    DescribeDispute,
    DescribeReturn,
    DisputeRequest,
    DropRequest,
    ExplainPolicy,
    Request,
    ReturnRequest,
    ShowOrder,
    StartReturn,
)
from .approval import agrees, read_approval
from .codes import take_charges, take_order
from .disputes import read_disputes
from .items import asks_to_return, is_withdrawn
from .returns import read_returns
from .vocabulary import Word, lexicon_for


def read(text: str, flow: SupportFlow) -> Reading:
    """What the customer means by `text`, at this point of this conversation. It changes nothing."""
    charge_ids, rest = take_charges(normalise(text))
    verify, rest = take_order(rest, expected=not flow.is_verified or bool(flow[TriageStep].state.claim.number))
    lexicon = lexicon_for(flow.order.lines if flow.is_verified else ())
    # Readers mark the terms that they use, so each gets a parse of its own.
    if not verify and not charge_ids and (whole := _whole_message(parse(rest, lexicon), flow)):
        return whole
    message = parse(rest, lexicon)
    reading = _question(message, flow) or _requests(message, charge_ids, text, flow)
    if verify:
        return replace(reading or Reading(), calls=(verify, *(reading.calls if reading else ())))
    return reading or _last_resort(parse(rest, lexicon), text, flow)


def _only(call: Tool) -> Reading:
    return Reading(calls=(call,))


def _whole_message(message: Message, flow: SupportFlow) -> Reading | None:
    answer = _yes_or_no(message)
    if flow.position.proposal and answer is not None:
        return _only(Accept() if answer else Decline())
    if _is_done(message) and not (flow.pending and message.has(Cue.YES, Cue.NO)):
        return _only(CloseCase())
    if not message.has(Word.ITEM, Word.REASON, Word.RETURN, Word.DISPUTE) and (repair := read_repair(message)):
        return _only(repair)
    drops_everything = Cue.CANCEL in message and flow.position.deferred
    if flow.pending and not drops_everything:
        return read_approval(message, flow.pending)
    says_no = answer is False and message.has(Cue.NO, Cue.NONE)
    if says_no and flow.has_outcome and not (flow.returning or flow.disputing):
        return _only(CloseCase())
    if _gives_up(message) or (says_no and flow.position.step != TRIAGE):
        return _only(DropRequest())
    is_plain_yes = message.has(Cue.YES, Cue.SUBMIT) or any(term.text == "approve" for term in message.terms)
    if flow.refunds and is_plain_yes and Word.RETURN not in message and agrees(message, flow.refunds[-1].quote):
        return _only(ConfirmRefund())  # The step answers that it is already made.
    return None


def _yes_or_no(message: Message) -> bool | None:
    """To the grammar "all set" approves and "too big" objects. Here one is a goodbye, and the other a reason."""
    if Word.REASON in message:
        only_thinks_again = all(Cue.RETRACT in term for term in message.terms if Cue.STOP not in term)
        return False if only_thinks_again else None
    answer = yes_or_no(message)
    return None if answer and Word.DONE in message and Cue.YES not in message else answer


def _is_done(message: Message) -> bool:
    if Word.DONE not in message or message.questions or message.has(Word.RETURN, Word.REFUND, Word.DISPUTE):
        return False
    left = [term for clause in message.clauses for term in clause.unread if Word.DONE not in term]
    return all(term.is_any(Cue.NO, Cue.NONE, Cue.ALL, Cue.DATE, Cue.HAVE) or term.text == "help" for term in left)


def _gives_up(message: Message) -> bool:
    """The last word is "never mind", "I'll keep it" or "don't return it"."""
    gives_up = False
    for clause in message.in_mood(Mood.DECISION, Mood.STATEMENT):
        is_cancel = any(Cue.RETRACT not in term for term in clause.find(Cue.CANCEL))
        keeps = clause.has(Cue.KEEP, Cue.DROP) and not clause.has(Word.POLICY, Word.CHARGE, Word.ORDER, *NEGATIONS)
        if is_withdrawn(clause) or is_cancel or (keeps and not asks_to_return(clause) and Word.REASON not in clause):
            gives_up = True
        elif asks_to_return(clause) or clause.has(Word.DISPUTE, Word.ITEM):
            gives_up = False
    # With two items named, one may be kept and the other returned.
    items = {term.text for c in message.clauses for term in c.find(Word.ITEM) if Word.ITEM not in c.after(term)}
    return gives_up and (len(items) < 2 or Cue.CANCEL in message or not any(map(asks_to_return, message.clauses)))


def _question(message: Message, flow: SupportFlow) -> Reading | None:
    """A question that code can answer, in a message that asks for nothing to be done."""
    instructs = any(asks_to_return(c) or Word.DISPUTE in c for c in message.in_mood(Mood.DECISION, Mood.STATEMENT))
    if Word.FAVOR in message and not (instructs or message.has(Word.COMPLAINT)):
        return Reading(prose=f"{LIMITS} I can refund a return, or pass a dispute to our billing team.")
    if instructs or not message.questions or (Word.COMPLAINT in message and Word.CHARGE in message):
        return None
    is_open = message.has(Cue.WH, Cue.ASK, Cue.SUPPOSE)
    if Word.POLICY in message:
        return _only(ExplainPolicy())
    if message.has(Word.RETURN, Word.REFUND, Word.REASON):
        if flow.refunds and Word.REFUND in message and Word.ITEM not in message:
            return _only(ShowSummary())
        asks_how_to = any(term.text == "how" for term in message.terms)
        return _only(ExplainPolicy()) if is_open and not asks_how_to else None
    if message.has(Word.ORDER, Word.ITEM, Word.CHARGE, Word.DELIVERY) and not message.has(Word.DISPUTE, Word.PROBLEM):
        return _only(ShowOrder())
    return None


def _requests(message: Message, charge_ids: list[str], text: str, flow: SupportFlow) -> Reading | None:
    disputes = read_disputes(message, charge_ids, text, flow)
    is_billing = bool(disputes) or flow.position.step == BILLING
    wants_return = Word.RETURN in message or (Word.ITEM in message and message.has(Word.REASON, Word.SEND))
    returns = read_returns(message, flow) if wants_return or not is_billing else []
    requests: list[Request] = [*(_with_context(call, flow) for call in returns), *disputes]
    if not requests:
        return None
    requests = [
        call.model_copy(update={"also": True}) if n or Cue.ALSO in message else call for n, call in enumerate(requests)
    ]
    considered = [call for call in requests if isinstance(call, ConsiderReturn)]
    unsure_dispute = disputes and message.in_mood(Mood.QUESTION, Mood.WHAT_IF, Mood.CONDITION)
    if flow.is_verified and (len(considered) > 1 or (unsure_dispute and any(call.complaint for call in disputes))):
        return Reading(guess=tuple(StartReturn(**c.model_dump()) if c in considered else c for c in requests))
    sure = [call for call in requests if call not in considered[1:]]
    return Reading(calls=tuple(sorted(sure, key=lambda call: isinstance(call, DisputeRequest))))


def _with_context(call: ReturnRequest, flow: SupportFlow) -> ReturnRequest:
    """An answer such as "yes, return it" keeps the item and the reason of the question that it answers."""
    asked = [each for each in flow.revive(flow.position.proposal) if isinstance(each, ReturnRequest)]
    if len(asked) != 1 or (call.item and flow.line_meant(call.item) != flow.line_meant(asked[0].item)):
        return call
    return call.model_copy(update={"item": call.item or asked[0].item, "reason": call.reason or asked[0].reason})


def _last_resort(message: Message, text: str, flow: SupportFlow) -> Reading:
    if call := read_small_talk(message):
        return _only(call)
    explains = any(clause.unread for clause in message.clauses) and len(message.terms) > 1 and not message.questions
    if explains and flow.returning and not flow.pending and not message.has(Cue.HEDGE, Cue.APPROVE):
        return Reading(guess=(DescribeReturn(reason=Reason.OTHER),))
    if (explains or Word.PROBLEM in message) and flow.disputing:
        return Reading(guess=(DescribeDispute(charge=flow.disputing.id, complaint=Complaint.OTHER, details=text),))
    if Word.DELIVERY in message and flow.is_verified:
        return _only(ShowOrder())
    if Word.POLICY in message:
        return _only(ExplainPolicy())
    if message.has(Word.PROBLEM, Word.ORDER, Word.DELIVERY) and flow.position.step == TRIAGE:
        return Reading(prose="Let's sort it out.")
    if message.questions:
        return Reading(prose=f"I don't have an answer to that. You can write to {CONTACT}.", missed=True)
    return Reading(prose="All right.") if yes_or_no(message) is not None else Reading()
