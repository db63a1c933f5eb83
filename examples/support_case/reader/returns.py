"""Reads which items should go back, and why."""

from dataclasses import dataclass

from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mention, Message, Mood, Stance, Term, Unit

from ..flow import SupportFlow
from ..orders import Reason
from ..rules import SHOPS_FAULT
from ..states import APPROVAL, RETURNS
from ..tools import ConsiderReturn, DescribeReturn, ReturnRequest, StartReturn
from .items import asked_for, asks_to_return, find_mentions, is_known, is_withdrawn, name_of, noun_of, still_wanted
from .vocabulary import Word

_UNDECIDED = (Mood.MUSING, Mood.CONDITION, Mood.WHAT_IF)
_LONGEST_BARE_ANSWER = 4


@dataclass
class Wish:
    """One thing to return. With no item, it is whatever "it" refers to."""

    item: str | None = None
    mention: Mention | None = None


def read_returns(message: Message, flow: SupportFlow) -> list[ReturnRequest]:
    """A request that is less than plain becomes `ConsiderReturn`, which asks before anything is done."""
    asking = [clause for clause in message.clauses if asks_to_return(clause) and not is_withdrawn(clause)]
    is_answer = flow.position.step in (RETURNS, APPROVAL)
    mentions, reasons = find_mentions(message), _asserted_reasons(message)
    names_item = bool(mentions) or (is_answer and _means_everything(message, asking))
    if not (asking or reasons or (names_item and not message.has(Word.CHARGE, Word.DISPUTE))):
        return []
    wishes, is_plain = _wishes(message, mentions, asking, flow)
    if asking:
        is_plain &= all(clause.mood in (Mood.DECISION, Mood.STATEMENT) for clause in asking)
    else:
        is_plain &= is_answer and not message.in_mood(Mood.QUESTION)
    tool: type[ReturnRequest] = DescribeReturn if is_answer else StartReturn
    if not is_plain or message.in_mood(*_UNDECIDED):
        tool = ConsiderReturn
    things = [each for each in mentions if is_known(each) or any(wish.mention is each for wish in wishes)]
    return [
        tool(item=wish.item, reason=_reason_for(wish, reasons, things, message), quantity=_quantity(wish, message))
        for wish in wishes
    ]


def _wishes(
    message: Message, mentions: list[Mention], asking: list[Clause], flow: SupportFlow
) -> tuple[list[Wish], bool]:
    """What is to go back, and whether that is beyond doubt."""
    wanted = still_wanted(mentions, message)
    named = asked_for(wanted, asking)
    if not named and flow.is_verified and _means_everything(message, asking):
        left_out = [flow.line_meant(name_of(mention)) for mention in mentions if mention not in wanted]
        return [Wish(line.name) for line in flow.order.lines if line not in left_out], False

    # In answer to "why?", an unknown noun is more likely a part of the item than another item.
    unknown = [] if flow.returning and Word.REASON in message else wanted[:1]
    chosen = named or list(filter(is_known, wanted)) or unknown
    wishes = list({name_of(each).casefold(): Wish(name_of(each), each) for each in chosen}.values()) or [Wish()]
    doubts = (
        bool(mentions) and not chosen,
        any(each.clause.after(each.terms[-1]).is_any(Word.PART, Cue.UNKNOWN) for each in named),  # "the watch strap"
        any(each.stance is Stance.UNCLEAR for each in mentions),
        any(Cue.KEEP in clause and Word.ITEM not in clause for clause in message.clauses),
        any(clause.has(Word.POLICY, Word.FAVOR) for clause in asking),  # "refund the shipping"
        len(wishes) > 1 and Cue.AND not in message,
        bool(asking) and not named and len(wishes) > 1,
    )
    return wishes, not any(doubts)


def _means_everything(message: Message, asking: list[Clause]) -> bool:
    clauses = asking or (message.clauses if len(message.terms) <= _LONGEST_BARE_ANSWER else [])
    return any(clause.has(Cue.ALL, Cue.BOTH) and not clause.has(Cue.THEM, Word.REASON) for clause in clauses)


def _quantity(wish: Wish, message: Message) -> int | None:
    """As in "one of the bottles", "just one" and "2 bottles"."""
    for clause in message.clauses:
        for term in clause.terms:
            if term.number is None or term.number.unit is not Unit.PLAIN or not 0 < term.number.value < 100:
                continue
            after = clause.after(term)
            counts = after.text == "of" or Word.ITEM in after or clause.before(term).is_any(Cue.ONLY, Word.RETURN)
            counted = next((later for later in clause.find(Word.ITEM) if later.start > term.start), None)
            if counts and (counted is None or wish.mention is None or counted in wish.mention.terms):
                return int(term.number.value)
    return None


def _asserted_reasons(message: Message) -> list[tuple[Clause, Term]]:
    """Leaves out "it isn't damaged" and "the box was crushed"."""
    return [
        (clause, term)
        for clause in message.clauses
        for term in clause.find(Word.REASON)
        if not any(clause.before(term, n).is_any(*NEGATIONS) for n in (1, 2, 3))
        and (Word.PACKAGING not in clause or Word.ITEM in clause)
    ]


def _reason_for(
    wish: Wish, reasons: list[tuple[Clause, Term]], things: list[Mention], message: Message
) -> Reason | None:
    """The first that is given, unless a later one corrects it or is the shop's fault."""
    found, found_at = None, 0
    for clause, term in reasons:
        nouns = [noun_of(subject) for subject in _subjects(clause, term, things)]
        if nouns and wish.mention and noun_of(wish.mention) not in nouns:
            continue
        reason = Reason(term.values(Word.REASON)[0])
        corrects = any(found_at < mark.start < term.start for mark in message.find(Cue.RETRACT, Cue.CANCEL))
        if found is None or corrects or reason in SHOPS_FAULT:
            found, found_at = reason, term.start
    return found


def _subjects(clause: Clause, reason: Term, things: list[Mention]) -> list[Mention]:
    """A reason is about the items of its own clause, or else the last ones named before it."""
    if described := [each for each in things if each.terms[0] is clause.after(reason)]:
        return described
    earlier = [each for each in things if each.terms[0].start < reason.start]
    if earlier and earlier[-1].clause is clause and len(clause.find(Word.REASON)) > 1:
        return earlier[-1:]
    if own := [each for each in things if each.clause is clause]:
        return own
    wanted = [each for each in earlier if each.stance is Stance.TAKE] or earlier
    return [each for each in wanted if each.clause is wanted[-1].clause]
