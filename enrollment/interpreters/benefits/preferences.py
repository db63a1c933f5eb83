"""Broad needs: how much care, how many prescriptions, the network, and what matters most.

These only steer a recommendation and are read back at once, so they are read more freely than an election.
"""

from collections.abc import Iterator
from typing import Any

from enrollment.engine import Tool
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Message, Mood, Term, use
from enrollment.steps.preferences import SkipPreferences, StatePreferences
from policy.rules.terms import Benefit, Prescriptions, Priority, Use

from .words import Feature, Word


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LITTLE = _words(
    "low light little rarely rare seldom barely hardly never healthy minimal checkup checkups physicals once"
)
_SOME = _words("moderate moderately mod medium average some sometimes occasional occasionally normal middle few couple")
_MUCH = _words(
    "high heavy lot lots often frequent frequently constantly regular regularly monthly daily ongoing chronic always "
    "surgery pregnant expecting specialists several weekly tons every"
)
_CARE = _words(
    "use usage care appointments visits visit doctor doctors specialist specialists checkup checkups healthy sick surgery pregnant expecting medical"
)
_MEDICINE = _words("refill refills refilled inhaler pills pill fill")
_SMALL_COST = _words("low lower lowest less least cheap cheaper cheapest small smaller down minimize predictable save")
_PAYCHECK = _words("paycheck paychecks check premium premiums monthly month")
_AT_THE_DOCTOR = _words("copay copays deductible pocket visit visits care doctor bills predictable surprise surprises")
_LEVELS = (
    (_LITTLE, Use.LOW, Prescriptions.RARELY),
    (_SOME, Use.MODERATE, Prescriptions.SOMETIMES),
    (_MUCH, Use.HIGH, Prescriptions.REGULARLY),
)


def read_preferences(message: Message) -> Tool | None:
    clauses = [c for c in message.clauses if c.mood not in (Mood.QUESTION, Mood.WHAT_IF) and not _elects(c)]
    found: dict[str, Any] = {}
    for clause in clauses:
        for part in _parts(clause):
            _read_part(part, found)
    skips = not found and any(_skips(clause) for clause in message.clauses if clause in clauses or Cue.ASK in clause)
    if found or skips:
        use(term for clause in clauses for term in clause.terms)
    return StatePreferences(**found) if found else SkipPreferences() if skips else None


def _elects(clause: Clause) -> bool:
    """An early answer for a later step. An HSA with no amount is only a priority."""
    names_plan = any(Word.EVERYDAY not in term for term in clause.find(Word.PLAN))
    others = [
        term
        for term in clause.find(Word.BENEFIT)
        if term[Word.BENEFIT] not in (Benefit.HSA, Benefit.MEDICAL, "account")
    ]
    waives = Word.BENEFIT in clause and clause.says("waive", "waiving", "decline")
    return (
        names_plan
        or waives
        or (bool(others) and clause.mood is Mood.DECISION)
        or (Word.BENEFIT in clause and Cue.NUMBER in clause)
    )


def _skips(clause: Clause) -> bool:
    wants_plans = (Word.COVERAGE in clause or clause.says("options")) and (clause.says("show", "see", "straight"))
    is_indifferent = clause.has(*NEGATIONS) and clause.says(
        "preference", "preferences", "matter", "care", "say", "answer"
    )
    is_short = all(
        term.is_any(Cue.DROP, Cue.NONE, Cue.NO, Cue.ALL) or term.text in ("next", "questions", "question")
        for term in clause.unread
    )
    return (
        wants_plans
        or is_indifferent
        or (is_short and bool(clause.unread))
        or (clause.says("move") and clause.says("on"))
    )


def _parts(clause: Clause) -> Iterator[list[Term]]:
    part: list[Term] = []
    for term in clause.terms:
        if Cue.AND in term and part:
            yield part
            part = []
        part.append(term)
    yield part


def _read_part(part: list[Term], found: dict[str, Any]) -> None:
    words = {word for term in part for word in term.text.split()}
    features = {term[Word.FEATURE] for term in part}
    negated = any(term.is_any(*NEGATIONS) for term in part) or "nobody" in words or {"no", "one"} <= words
    level = next((level for level in _LEVELS if words & level[0]), None)
    if negated and level is not _LEVELS[1]:
        level = _LEVELS[0]

    priority = _priority(words, features)
    if priority and not (negated and priority is Priority.HSA_SAVING):
        found["priorities"] = list(dict.fromkeys([*found.get("priorities", ()), priority]))
    if Feature.NETWORK in features:
        goes_outside = bool(words & {"out", "outside", "oon", "flexibility", "matters", "important"})
        found["out_of_network"] = goes_outside and not negated
    elif (
        Feature.PRESCRIPTIONS in features
        or words & _MEDICINE
        or (any(Cue.REDACTED in t for t in part) and words & {"take", "takes", "on"})
    ):
        found["prescriptions"] = level[2] if level else Prescriptions.REGULARLY
    elif level and not priority:
        is_terse = all(not term.is_unread or term.text in level[0] for term in part) and not negated
        if is_terse and "use" in found and not words & _CARE:
            found.setdefault("prescriptions", level[2])
        elif is_terse or words & _CARE:
            found["use"] = max(level[1], found.get("use", Use.LOW), key=list(Use).index)


def _priority(words: set[str], features: set[str]) -> Priority | None:
    if "hsa" in words or {"health", "savings"} <= words:
        return Priority.HSA_SAVING
    is_about_money = features & {Feature.PRICE, Feature.DEDUCTIBLE, Feature.OUT_OF_POCKET} or words & _words(
        "cost costs pay paying paycheck cheap cheapest cheaper deductible copay copays bills premium premiums pocket"
    )
    if not (is_about_money and words & _SMALL_COST):
        return None
    return Priority.LOW_COST_OF_CARE if words & _AT_THE_DOCTOR and not words & _PAYCHECK else Priority.LOW_PREMIUM
