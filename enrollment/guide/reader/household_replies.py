"""Answers to the household step's follow-up questions: is there anyone else, and has a spouse other cover?"""

from enrollment.engine import Tool
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.household_tools import ConfirmHousehold, ReportOtherCover
from enrollment.interpreters.grammar import NEGATIONS, Cue, Message, Mood, Relation, yes_or_no

from .scene import Scene
from .tags import Word


def read_household_reply(message: Message, scene: Scene) -> Tool | None:
    if not scene.is_at(HouseholdStep) or scene.tier is None or Cue.DATE in message or message.questions:
        return None
    step, answer = scene.flow[HouseholdStep], yes_or_no(message)
    if scene.household.people and _says_nobody_else(message):
        return ConfirmHousehold()
    if step.asks_other_cover() and not step.missing():
        if message.in_mood(Mood.MUSING):
            return ReportOtherCover()
        said = _first_known(spouse_cover(message), answer, _short_answer(message))
    elif scene.tier.has_partner and not scene.household.other_cover_answered and not scene.household.unfinished:
        changes_who = message.has(Cue.US, Cue.DROP, Cue.OFF, Cue.SO) or len(message.find(Cue.UNKNOWN)) > 1
        said = None if changes_who else _first_known(spouse_cover(message), answer)
    else:
        return ConfirmHousehold() if answer is False and not step.missing() else None
    return None if said is None else ReportOtherCover(has_other_cover=said)


def spouse_cover(message: Message) -> bool | None:
    """Whether the message says that the spouse has, or can get, other coverage."""
    clauses = message.in_mood(Mood.DECISION, Mood.STATEMENT, Mood.OTHERS)
    for clause in reversed(clauses) if Cue.RETRACT in message else clauses:
        if clause.relations == {Relation.CHILD}:
            continue
        if clause.says("uninsured") or (clause.says("other plan") and Cue.NO in clause):
            return False
        is_theirs = clause.has(Cue.THEIR, Cue.HAVE, *NEGATIONS) or clause.says("other", "work", "job", "employer")
        if Cue.ELSEWHERE in clause or (
            is_theirs and (Word.COVERAGE in clause or (Cue.THEY in clause and Cue.IT in clause))
        ):
            return not clause.has(*NEGATIONS)
    return None


def _first_known(*answers: bool | None) -> bool | None:
    return next((answer for answer in answers if answer is not None), None)


def _says_nobody_else(message: Message) -> bool:
    says_so = message.has(Word.NOTHING_ELSE, Word.EVERYONE) or message.says("done", "nobody else", "no one else")
    return says_so and all(term.is_any(Word.EVERYONE, Word.ONESELF, Cue.NO, Cue.ALL) for term in message.unread)


def _short_answer(message: Message) -> bool | None:
    """ "Yes, at the hospital" and "she doesn't"."""
    if message.terms and message.terms[0].is_any(Cue.YES, Cue.NO):
        return Cue.YES in message.terms[0]
    if Cue.THEY in message and all(term.is_any(Cue.THEY, Cue.NOT, Cue.HAVE) for term in message.unread):
        return Cue.NOT not in message
    return None
