"""Reads the answer to "Shall I make this refund?"."""

from enrollment.engine import Reading
from enrollment.interpreters.grammar import NEGATIONS, Consent, Cue, Message, Mood, Term, consent, use, yes_or_no
from policy.rules.money import dollars

from ..orders import Quote, stems
from ..tools import ConfirmRefund, DeclineRefund
from .items import is_withdrawn
from .vocabulary import Word


def agrees(message: Message, quote: Quote) -> bool:
    """A plain yes. It may name this refund's own item and amount, and nothing else."""
    use(term for term in message.terms if _restates(term, quote))
    return Word.DISPUTE not in message and (yes_or_no(message) is True or consent(message) is Consent.PLAIN)


def read_approval(message: Message, quote: Quote) -> Reading | None:
    """None if the message is about something else, such as another item or another reason."""
    if agrees(message, quote):
        return Reading(calls=(ConfirmRefund(),))
    left = [term for clause in message.clauses for term in clause.unread]
    is_about_more = any(term.is_any(Word.ITEM, Word.REASON) and Cue.RETRACT not in term for term in left)
    only_asks = message.in_mood(Mood.QUESTION) and not message.has(Word.FAVOR, Cue.NUMBER)
    disputes = Word.DISPUTE in message or (Word.CHARGE in message and Word.COMPLAINT in message)
    if is_about_more or only_asks or disputes:
        return None
    if yes_or_no(message) is False or _declines(message):
        return Reading(calls=(DeclineRefund(),))
    if any(term.is_any(Word.FAVOR, Word.POLICY, Cue.NUMBER, Cue.MORE) for term in left):
        return Reading(prose=f"I can't change this refund. It comes to {dollars(quote.total)}, to the card that paid.")
    if message.in_mood(Mood.MUSING, Mood.CONDITION, Mood.WHAT_IF):
        return Reading(prose="Take your time. Nothing is refunded without a plain yes.")
    if message.has(Cue.YES, Cue.APPROVE, Word.RETURN, Word.REFUND) and not message.has(*NEGATIONS):
        return Reading(guess=(ConfirmRefund(),))
    return None


def _restates(term: Term, quote: Quote) -> bool:
    if Word.ITEM in term:
        return set(stems(term.text)) <= set(quote.line.words)
    return term.is_any(Word.RETURN, Word.REFUND, Word.DONE) or (
        term.number is not None and term.number.value == quote.total
    )


def _declines(message: Message) -> bool:
    if not message.clauses or message.has(Cue.YES):
        return False
    keeps_it = any(c.has(Cue.KEEP, Cue.DROP) and not c.has(Word.POLICY, *NEGATIONS) for c in message.clauses)
    second_thoughts = any(Cue.RETRACT in term for term in message.find(Word.REASON))
    opens_with_no = Cue.NO in message.terms[0] and len(message.clauses[0].terms) == 1
    waits = any(term.text == "wait" and Cue.WANT in message.before(term) for term in message.terms)
    puts_it_off = waits or (message.has(Cue.HOLD, Cue.LATER) and not message.asks)
    return keeps_it or second_thoughts or opens_with_no or puts_it_off or any(map(is_withdrawn, message.clauses))
