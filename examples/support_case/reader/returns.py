"""Reads which items should go back, and why."""

from dataclasses import dataclass
from itertools import groupby

from enrollment.interpreters.grammar import (
    NEGATIONS,
    Clause,
    Cue,
    Mention,
    Message,
    Mood,
    Stance,
    Term,
    Unit,
    take_stances,
)

from ..flow import SupportFlow
from ..orders import Reason
from ..rules import SHOPS_FAULT
from ..steps.base import APPROVAL, RETURNS
from ..tools import ConsiderReturn, DescribeReturn, ReturnRequest, StartReturn
from .words import Word

_DETERMINERS = ("the", "my", "our", "this", "that", "these", "those", "a", "an", "both", "some")
_UNDECIDED = (Mood.MUSING, Mood.CONDITION, Mood.WHAT_IF)
_LONGEST_NAME = 4


@dataclass(eq=False)
class Wish:
    """One thing to return. With no mention, it is whatever "it" refers to."""

    mention: Mention | None = None
    item: str | None = None
    reason: Reason | None = None


def asks_to_return(clause: Clause) -> bool:
    is_refund = Word.REFUND in clause and not clause.has(Word.CHARGE, Word.DISPUTE)
    return Word.RETURN in clause or is_refund or (Word.SEND in clause and clause.says("back"))


def is_withdrawn(clause: Clause) -> bool:
    """ "Don't return it", "cancel the refund"."""
    verbs = clause.find(Word.RETURN, Word.REFUND, Word.SEND, Word.DISPUTE)
    return bool(verbs) and any(term.start < verbs[0].start for term in clause.find(Cue.DROP, *NEGATIONS))


def read_returns(message: Message, flow: SupportFlow) -> list[ReturnRequest]:
    """A request that is less than plain becomes `ConsiderReturn`, which asks before anything is done."""
    asking = [clause for clause in message.clauses if asks_to_return(clause) and not is_withdrawn(clause)]
    is_answer = flow.position.step in (RETURNS, APPROVAL)
    mentions = _mentions(message)
    reasons = _reasons(message)
    if not (asking or reasons or (mentions and not message.has(Word.CHARGE, Word.DISPUTE))):
        return []
    take_stances(mentions)
    wishes, is_plain = _wishes(message, mentions, asking, flow)
    _give_reasons(wishes, reasons, mentions, message)

    undecided = message.in_mood(*_UNDECIDED) or any(c.mood not in (Mood.DECISION, Mood.STATEMENT) for c in asking)
    if not asking:
        undecided = undecided or not is_answer or message.in_mood(Mood.QUESTION)
    tool: type[ReturnRequest] = DescribeReturn if is_answer else StartReturn
    if undecided or not is_plain:
        tool = ConsiderReturn
    return [tool(item=wish.item, reason=wish.reason, quantity=_quantity(wish, message)) for wish in wishes]


# Items


def _mentions(message: Message) -> list[Mention]:
    """Known items, and unknown nouns that stand where an item would, so that the step can say it has none such."""
    found = []
    for clause in message.clauses:
        for is_noun, group in groupby(clause.terms, lambda term: term.is_any(Word.ITEM, Cue.UNKNOWN)):
            run = list(group)
            if known := [n for n, term in enumerate(run) if Word.ITEM in term]:
                found.append(Mention(clause, run[: known[-1] + 1][-_LONGEST_NAME:]))
            elif is_noun and len(run) <= _LONGEST_NAME and _stands_for_item(run, clause):
                found.append(Mention(clause, run))
    return found


def _stands_for_item(run: list[Term], clause: Clause) -> bool:
    before = clause.before(run[0])
    if before.text not in _DETERMINERS:
        return Word.RETURN in before
    opener = clause.before(run[0], 2)
    is_object = opener.is_any(Word.RETURN, Word.REFUND, Word.SEND) or (
        opener.text == "for" and Word.REFUND in clause.before(run[0], 3)
    )
    is_subject = not opener.text or opener.is_any(Cue.AND, Cue.BUT)
    return is_object or (is_subject and not clause.has(Word.CHARGE, Word.COMPLAINT, Word.POLICY))


def _wishes(
    message: Message, mentions: list[Mention], asking: list[Clause], flow: SupportFlow
) -> tuple[list[Wish], bool]:
    """What is to go back, and whether that is beyond doubt."""
    taken = [mention for mention in mentions if mention.stance is Stance.TAKE and not _is_praised(mention)]
    retracted = max((t.start for t in message.find(Cue.RETRACT, Cue.CANCEL) if Word.REASON not in t), default=0)
    taken = [mention for mention in taken if mention.terms[0].start > retracted] or taken
    named = [mention for mention in taken if _is_asked_for(mention, asking, taken)]
    if not named and flow.is_verified and _means_everything(message, asking):
        left_out = [flow.line_meant(_name(mention)) for mention in mentions if mention not in taken]
        return [Wish(item=line.name) for line in flow.order.lines if line not in left_out], False

    known = [mention for mention in taken if Word.ITEM in mention.terms[-1]]
    chosen = named or known or ([] if flow.returning and Word.REASON in message else taken[:1])
    if not chosen:
        return [Wish()], not mentions
    wishes = {_name(mention).casefold(): Wish(mention, _name(mention)) for mention in chosen}
    # "The watch strap" is not the watch.
    runs_on = any(mention.clause.after(mention.terms[-1]).is_any(Word.PART, Cue.UNKNOWN) for mention in named)
    is_unclear = any(mention.stance is Stance.UNCLEAR for mention in mentions)
    return list(wishes.values()), not (runs_on or is_unclear or (asking and not named and len(wishes) > 1))


def _name(mention: Mention) -> str:
    return " ".join(term.text if Word.ITEM in term else term.typed for term in mention.terms)[-100:]


def _is_praised(mention: Mention) -> bool:
    clause = mention.clause
    return clause.has(Cue.BE) and Cue.APPROVE in clause and Word.REASON not in clause and not asks_to_return(clause)


def _is_asked_for(mention: Mention, asking: list[Clause], taken: list[Mention]) -> bool:
    """It is in a clause that asks for a return, or goes on with that clause's list."""
    clause = mention.clause
    if clause in asking:
        return True
    is_bare = not clause.has_verb and not clause.has(Word.REASON, Cue.BUT, Cue.BECAUSE)
    listed = any(
        m.clause in asking and m.clause.sentence == clause.sentence and m.clause.index < clause.index for m in taken
    )
    return listed and (is_bare or Cue.AND in clause.terms[0])


def _means_everything(message: Message, asking: list[Clause]) -> bool:
    clauses = asking or (message.clauses if len(message.terms) <= _LONGEST_NAME else [])
    return any(clause.has(Cue.ALL, Cue.BOTH) and not clause.has(Cue.THEM, Word.REASON) for clause in clauses)


def _quantity(wish: Wish, message: Message) -> int | None:
    """ "One of the bottles", "just one", "2 bottles"."""
    for clause in message.clauses:
        for term in clause.terms:
            if term.number is None or term.number.unit is not Unit.PLAIN or not 0 < term.number.value < 100:
                continue
            after = clause.after(term)
            counts = after.text == "of" or Word.ITEM in after or clause.before(term).is_any(Cue.ONLY, Word.RETURN)
            named = next((later for later in clause.find(Word.ITEM) if later.start > term.start), None)
            if counts and (named is None or wish.mention is None or named in wish.mention.terms):
                return int(term.number.value)
    return None


# Reasons


def _reasons(message: Message) -> list[tuple[Clause, Term]]:
    """Those that are asserted of an item: not "it isn't damaged", and not "the box was crushed"."""
    found = []
    for clause in message.clauses:
        for term in clause.find(Word.REASON):
            is_denied = any(clause.before(term, n).is_any(*NEGATIONS) for n in (1, 2, 3))
            if not is_denied and not (Word.PACKAGING in clause and Word.ITEM not in clause):
                found.append((clause, term))
    return found


def _give_reasons(
    wishes: list[Wish], reasons: list[tuple[Clause, Term]], mentions: list[Mention], message: Message
) -> None:
    """A reason goes to the items of its own clause, or else to the last ones named before it."""
    known = [
        mention for mention in mentions if Word.ITEM in mention.terms[-1] or any(w.mention is mention for w in wishes)
    ]
    for clause, term in reasons:
        reason = Reason(term.values(Word.REASON)[0])
        names = {_name(mention).casefold().split()[-1] for mention in _subjects(clause, term, known)}
        is_correction = any(clause.terms[0].start <= t.start < term.start for t in message.find(Cue.RETRACT)) or (
            clause.index > 0 and Cue.RETRACT in message.clauses[clause.index - 1]
        )
        for wish in wishes:
            is_about_it = not names or wish.mention is None or (wish.item or "").casefold().split()[-1] in names
            if is_about_it and (wish.reason is None or is_correction or reason in SHOPS_FAULT):
                wish.reason = reason


def _subjects(clause: Clause, reason: Term, mentions: list[Mention]) -> list[Mention]:
    if described := [mention for mention in mentions if mention.terms[0] is clause.after(reason)]:
        return described
    earlier = [mention for mention in mentions if mention.terms[0].start < reason.start]
    own = [mention for mention in earlier if mention.clause is clause]
    if own and len(clause.find(Word.REASON)) > 1:
        return own[-1:]
    if own or (own := [mention for mention in mentions if mention.clause is clause]):
        return own
    wanted = [mention for mention in earlier if mention.stance is Stance.TAKE] or earlier
    return [mention for mention in wanted if mention.clause is wanted[-1].clause]
