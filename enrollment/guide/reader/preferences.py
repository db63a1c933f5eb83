"""Broad needs. They only steer a recommendation and are read back at once, so they need no sentence shape."""

import re
from itertools import groupby
from typing import Any

from enrollment.engine import Tool
from enrollment.guide.reader.everyday import Word
from enrollment.guide.tools.household import SkipPreferences, StatePreferences
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Message, Mood, use
from policy.rules.codes import Prescriptions, Priority, Use

_LEVELS = {
    r"low|light|little|rare(ly)?|seldom|barely|hardly|never|healthy|minimal|checkups?|physicals|once|nobody": 0,
    r"moderate(ly)?|mod|medium|average|some(times)?|occasional(ly)?|normal|middle|few|couple": 1,
    r"high|heavy|lots?|often|frequent(ly)?|constantly|regular(ly)?|monthly|daily|ongoing|always|several|every": 2,
    r"weekly|tons|chronic|surgery|pregnant|expecting|specialists": 2,
}
_CARE = r"use|usage|users|care|appointments|visits?|doc(tors?)?|specialists?|checkups?|healthy|sick|surgery|pregnant"
_MEDICINE = r"prescriptions?|rx|drugs?|medications?|medicines?|meds|scripts|refill\w*|inhaler|pills?|takes? \Wremoved"
_MONEY = r"costs?|pay\w*|cheap\w*|deductible|copays?|bills|premiums?|pocket"
_SMALL = r"low\w*|less|least|cheap\w*|small\w*|down|minimize|predictable|save"
_SKIPS = (
    r"skip|pass|next|move on|jump|not (\w+ )?(answer|say|care|matter)|no preferences?|(show|see|to) (me )?the plans"
)


def read_preferences(message: Message) -> Tool | None:
    telling = [
        each for each in message.clauses if each not in (*message.questions, *message.checks) and not _elects(each)
    ]
    found: dict[str, Any] = {}
    for clause in telling:
        for _, part in groupby(clause.terms, key=lambda term: Cue.AND in term):
            _read_part(Clause(list(part)), found)
    wants_the_plans = _has(r"(show|see|to) (me )?the (plans|options)", Clause(message.terms))
    if not found and not wants_the_plans and not any(_has(_SKIPS, each) for each in telling):
        return None
    use(term for clause in telling for term in clause.terms)
    return StatePreferences(**found) if found else SkipPreferences()


def _has(pattern: str, said: Clause) -> bool:
    return bool(re.search(rf"\b({pattern})\b", " ".join(term.text for term in said.terms)))


def _elects(clause: Clause) -> bool:
    """An early answer for a later step. An HSA with no amount is only a priority."""
    names = [term for term in clause.find(Word.BENEFIT, Word.PLAN) if not _has(f"{_MONEY}|hsa", Clause([term]))]
    is_decided = clause.mood is Mood.DECISION and (Word.PLAN in clause or clause.has(Cue.NUMBER, Cue.DROP, Cue.NO))
    return is_decided and (bool(names) or (Word.BENEFIT in clause and Cue.NUMBER in clause))


def _read_part(part: Clause, found: dict[str, Any]) -> None:
    negated = part.has(*NEGATIONS)
    level = next((level for words, level in _LEVELS.items() if _has(words, part)), None)
    level = 0 if negated and level != 1 else level
    priority = Priority.HSA_SAVING if _has("hsa|health savings", part) and not negated else None
    if not priority and _has(_MONEY, part) and _has(_SMALL, part):
        is_at_the_doctor = _has("copays?|deductible|pocket|visits?|doctor|bills|predictable|of care", part)
        priority = Priority.LOW_COST_OF_CARE if is_at_the_doctor else Priority.LOW_PREMIUM
    if priority:
        found["priorities"] = list(dict.fromkeys([*found.get("priorities", ()), priority]))
    if _has("networks?|oon", part):
        found["out_of_network"] = _has("out|outside|oon|flexibility|matters|important", part) and not negated
    elif _has(_MEDICINE, part):
        found["prescriptions"] = list(Prescriptions)[2 if level is None else level]
    elif level is not None and not priority:
        is_terse = not negated and len(part.unread) <= 1
        if _has(_CARE, part) or (is_terse and "use" not in found):
            found["use"] = max(list(Use)[level], found.get("use", Use.LOW), key=list(Use).index)
        elif is_terse:  # "low, rarely" answers the questions in order
            found.setdefault("prescriptions", list(Prescriptions)[level])
