"""Finds the things that a message names, and which of them the customer means to send back."""

from itertools import groupby

from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mention, Message, Stance, Term, take_stances

from ..orders import stems
from .vocabulary import Word

_DETERMINERS = ("the", "my", "our", "this", "that", "these", "those", "a", "an", "both", "some")
_LONGEST_NAME = 4


def asks_to_return(clause: Clause) -> bool:
    is_refund = Word.REFUND in clause and not clause.has(Word.CHARGE, Word.DISPUTE)
    return Word.RETURN in clause or is_refund or (Word.SEND in clause and clause.says("back"))


def is_withdrawn(clause: Clause) -> bool:
    """As in "don't return it" and "cancel the refund"."""
    verbs = clause.find(Word.RETURN, Word.REFUND, Word.SEND, Word.DISPUTE)
    return bool(verbs) and any(term.start < verbs[0].start for term in clause.find(Cue.DROP, *NEGATIONS))


def name_of(mention: Mention) -> str:
    return " ".join(term.text if Word.ITEM in term else term.typed for term in mention.terms)[-100:]


def noun_of(mention: Mention) -> list[str]:
    """What "the rain jacket" and "the jacket" have in common."""
    return stems(name_of(mention))[-1:]


def is_known(mention: Mention) -> bool:
    return Word.ITEM in mention.terms[-1]


def find_mentions(message: Message) -> list[Mention]:
    """Known items, and unknown nouns that stand where an item would, so that the step can say it has none such."""
    found = []
    for clause in message.clauses:
        for is_noun, group in groupby(clause.terms, lambda term: term.is_any(Word.ITEM, Cue.UNKNOWN)):
            run = list(group)
            if known := [n for n, term in enumerate(run) if Word.ITEM in term]:
                found.append(Mention(clause, run[: known[-1] + 1][-_LONGEST_NAME:]))
            elif is_noun and len(run) <= _LONGEST_NAME and _stands_for_item(run, clause):
                found.append(Mention(clause, run))
    take_stances(found)
    for mention in found:
        clause = mention.clause
        if Cue.BE in clause and not asks_to_return(clause):
            if Word.REASON in clause:  # "It isn't damaged" denies a reason, and does not refuse the item.
                mention.stance = Stance.TAKE if mention.stance is Stance.REFUSE else mention.stance
            elif Cue.APPROVE in clause:
                mention.stance = Stance.KEEP
    return found


def still_wanted(mentions: list[Mention], message: Message) -> list[Mention]:
    """Leaves out what is refused or kept, and what a correction has replaced."""
    taken = [
        mention
        for n, mention in enumerate(mentions)
        if all(other.stance is Stance.TAKE for other in mentions[n:] if noun_of(other) == noun_of(mention))
    ]
    corrected = max((t.start for t in message.find(Cue.RETRACT, Cue.CANCEL) if Word.REASON not in t), default=-1)
    return [mention for mention in taken if mention.terms[0].start > corrected] or taken


def asked_for(mentions: list[Mention], asking: list[Clause]) -> list[Mention]:
    """Those in a clause that asks for a return, or that go on with such a clause's list."""
    found: list[Mention] = []
    for mention in mentions:
        clause = mention.clause
        is_bare = not clause.has_verb and not clause.has(Word.REASON, Cue.BUT, Cue.BECAUSE)
        is_listed = bool(found) and found[-1].clause.sentence == clause.sentence
        if clause in asking or (is_listed and (is_bare or Cue.AND in clause.terms[0])):
            found.append(mention)
    return found


def _stands_for_item(run: list[Term], clause: Clause) -> bool:
    before, opener = clause.before(run[0]), clause.before(run[0], 2)
    if before.text not in _DETERMINERS:
        return Word.RETURN in before
    is_refunded = opener.text == "for" and Word.REFUND in clause.before(run[0], 3)
    is_object = is_refunded or opener.is_any(Word.RETURN, Word.REFUND, Word.SEND)
    is_subject = not opener.text or opener.is_any(Cue.AND, Cue.BUT)
    return is_object or (is_subject and not clause.has(Word.CHARGE, Word.COMPLAINT, Word.POLICY))
