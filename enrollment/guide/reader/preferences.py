"""Broad needs: how much care, how many prescriptions, the network, and what matters most.

These only steer a recommendation and are read back at once, so they are read more freely than an election.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from enrollment.engine import Tool
from enrollment.guide.reader.everyday import NAMES, Feature, Word
from enrollment.guide.tools.household import SkipPreferences, StatePreferences
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Message, Mood, Term, use, word_set
from policy.rules.codes import HSA, MEDICAL, Prescriptions, Priority, Use


@dataclass(frozen=True)
class _Level:
    words: frozenset[str]
    use: Use
    prescriptions: Prescriptions


_LITTLE = _Level(
    word_set("low light little rarely rare seldom barely hardly never healthy minimal checkup checkups physicals once"),
    Use.LOW,
    Prescriptions.RARELY,
)
_SOME = _Level(
    word_set("moderate moderately mod medium average some sometimes occasional occasionally normal middle few couple"),
    Use.MODERATE,
    Prescriptions.SOMETIMES,
)
_MUCH = _Level(
    word_set(
        "high heavy lot lots often frequent frequently constantly regular regularly monthly daily ongoing chronic "
        "always surgery pregnant expecting specialists several weekly tons every"
    ),
    Use.HIGH,
    Prescriptions.REGULARLY,
)
_CARE = word_set(
    "use usage users care appointments visits visit doctor doctors specialist specialists checkup checkups healthy "
    "sick surgery pregnant expecting medical hospital"
)
_MEDICINE = word_set("refill refills refilled inhaler pills pill fill")
_OUTSIDE = word_set("out outside oon flexibility matters important")
_MONEY = word_set(
    "cost costs pay paying paycheck cheap cheapest cheaper deductible copay copays bills premium premiums pocket"
)
_SMALL = word_set("low lower lowest less least cheap cheaper cheapest small smaller down minimize predictable save")
_PAYCHECK = word_set("paycheck paychecks check premium premiums monthly month")
_AT_THE_DOCTOR = word_set(
    "copay copays deductible pocket visit visits care doctor bills predictable surprise surprises"
)


def read_preferences(message: Message) -> Tool | None:
    telling = [c for c in message.clauses if c not in (*message.questions, *message.checks) and not _elects(c)]
    found: dict[str, Any] = {}
    for clause in telling:
        for part in _parts(clause):
            _read_part(part, found)
    if not found and not any(map(_skips, telling)) and not any(map(_wants_the_plans, message.clauses)):
        return None
    use(term for clause in telling for term in clause.terms)
    return StatePreferences(**found) if found else SkipPreferences()


def _elects(clause: Clause) -> bool:
    """An early answer for a later step. An HSA with no amount is only a priority."""
    if any(
        Cue.OPTION in term and Cue.RELATED not in term and Word.TRAIT not in term for term in clause.find(*NAMES)
    ) or clause.says("hdhp"):
        return True
    benefits = {term[Word.USUAL_NAME] or term.text for term in clause.find(Cue.TOPIC)}
    if benefits - {f"{HSA}:", f"{MEDICAL}:"}:
        return clause.mood is Mood.DECISION and clause.has(Cue.OPTION, Cue.NUMBER, Cue.DROP, Cue.NO)
    return bool(benefits) and (Cue.NUMBER in clause or clause.says("waive", "waiving", "decline"))


def _skips(clause: Clause) -> bool:
    is_indifferent = clause.has(*NEGATIONS) and clause.says(
        "preference", "preferences", "matter", "care", "say", "answer"
    )
    moves_on = (clause.says("move") and clause.says("on")) or any(t.text.startswith("skip ") for t in clause.terms)
    unread = [term for term in clause.unread if term.text not in ("questions", "question")]
    declines = all(term.is_any(Cue.DROP, Cue.NONE, Cue.NO, Cue.ALL) or term.text == "next" for term in unread)
    return is_indifferent or moves_on or (declines and bool(unread))


def _wants_the_plans(clause: Clause) -> bool:
    names_plans = clause.says("plans", "options") and Cue.OPTION not in clause
    return names_plans and any(word in ("show", "see", "straight") for t in clause.terms for word in t.text.split())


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
    negated = any(term.is_any(*NEGATIONS) for term in part) or "nobody" in words
    level = next((level for level in (_LITTLE, _SOME, _MUCH) if words & level.words), None)
    level = _LITTLE if negated and level is not _SOME else level
    takes_medicine = any(Cue.REDACTED in term for term in part) and not words.isdisjoint(("take", "takes", "on"))

    priority = _priority(words)
    if priority and not (negated and priority is Priority.HSA_SAVING):
        found["priorities"] = list(dict.fromkeys([*found.get("priorities", ()), priority]))
    if Feature.NETWORK in features:
        found["out_of_network"] = bool(words & _OUTSIDE) and not negated
    elif Feature.PRESCRIPTIONS in features or words & _MEDICINE or takes_medicine:
        found["prescriptions"] = (level or _MUCH).prescriptions
    elif level and not priority:
        is_terse = not negated and all(not term.is_unread or term.text in level.words for term in part)
        if words & _CARE or (is_terse and "use" not in found):
            found["use"] = max(level.use, found.get("use", Use.LOW), key=list(Use).index)
        elif is_terse:  # "low, rarely" answers the questions in order
            found.setdefault("prescriptions", level.prescriptions)


def _priority(words: set[str]) -> Priority | None:
    if "hsa" in words or {"health", "savings"} <= words:
        return Priority.HSA_SAVING
    if not (words & _MONEY and words & _SMALL):
        return None
    return Priority.LOW_COST_OF_CARE if words & _AT_THE_DOCTOR and not words & _PAYCHECK else Priority.LOW_PREMIUM
