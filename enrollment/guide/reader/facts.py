"""Facts that limit an account: what rules out an HSA, and who or what caps dependent care."""

from dataclasses import replace
from decimal import Decimal

from enrollment.guide.steps.dependent_care import DescribeCare
from enrollment.guide.steps.health_account import ReportHsaFacts
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Mood,
    Relation,
    find_names,
    read_amounts,
    use,
)
from policy.rules import hsa
from policy.rules.codes import Benefit, HsaBar

from .answers import Slot
from .scene import Scene
from .tags import ANY_FSA, NOT_IN_A_NAME, Word

_TELLING = (Mood.STATEMENT, Mood.OTHERS, Mood.DECISION)
_TIMES_A_YEAR = {"": 1, "year": 1, "month": 12, "week": 52}


def read_hsa_facts(ballot: Ballot, scene: Scene) -> None:
    if not ballot.message.has(Word.HSA_BAR, Word.BENEFIT, Word.COVERAGE):
        return
    if not (scene.case and hsa.has_eligible_plan(scene.case, scene.elections)):
        return
    for clause in ballot.message.in_mood(*_TELLING):
        if Cue.HEARSAY not in clause and (found := _hsa_fact(clause, scene)):
            use(clause.terms)
            ballot.cast((Slot.HSA_FACT, clause.index), found[0], clause, sure=found[1])


def _is_about_spouse(clause: Clause, scene: Scene) -> bool:
    people = clause.find(Cue.PERSON)
    return bool(people) and Relation.SPOUSE in (people[0][Cue.RELATIVE], scene.people.get(people[0][Cue.PERSON]))


def _hsa_fact(clause: Clause, scene: Scene) -> tuple[ReportHsaFacts, bool] | None:
    """The fact, and whether it is plain enough to record."""
    benefits = {term[Word.BENEFIT] for term in clause.find(Word.BENEFIT)}
    if named := clause.find(Word.HSA_BAR):
        bar = HsaBar(named[0][Word.HSA_BAR])
        is_own = clause.mood is not Mood.OTHERS or Cue.ME in clause or bar is HsaBar.TAX_DEPENDENT
        return _bar(bar, clause, scene, sure=not clause.says("eligible", "qualify", "turning")) if is_own else None
    if clause.mood is Mood.OTHERS and _is_about_spouse(clause, scene):
        if benefits & {Benefit.HEALTHCARE_FSA, ANY_FSA}:  # plain "an FSA" may be a limited or a dependent-care one
            return _bar(HsaBar.GENERAL_FSA, clause, scene, sure=Benefit.HEALTHCARE_FSA in benefits)
        if Benefit.HSA in benefits and Cue.THEIR in clause and (yearly := _yearly(clause)) is not None:
            return ReportHsaFacts(spouse_contributes=yearly), False
    is_covered = clause.mood is Mood.STATEMENT and Cue.ME in clause and Word.COVERAGE in clause
    if is_covered and clause.says("covered", "other", "also") and benefits <= {Benefit.MEDICAL}:
        # Other cover rules out an HSA only if it is not itself a high-deductible plan.
        return _bar(HsaBar.OTHER_COVERAGE, clause, scene, sure=False) if Benefit.HSA in scene.open else None
    return None


def _bar(bar: HsaBar, clause: Clause, scene: Scene, *, sure: bool) -> tuple[ReportHsaFacts, bool] | None:
    if clause.has(*NEGATIONS):
        return (ReportHsaFacts(not_true_of_them=[bar]), True) if bar in scene.elections.hsa_facts.bars else None
    written = next((term.date for term in clause.find(Cue.DATE)), None)
    if bar is HsaBar.MEDICARE and written:
        day = written.on(scene.today)
        # Medicare starts on the first of a month, so that is the day to offer.
        likely = replace(written, day=written.day or 1, year=written.year or scene.terms.year).on(scene.today)
        return (ReportHsaFacts(medicare_from=day or likely), sure and day is not None) if day or likely else None
    is_now = not clause.says("will", "start", "starts", "starting") and Cue.NUMBER not in clause
    return ReportHsaFacts(true_of_them=[bar]), sure and is_now


def _yearly(clause: Clause) -> Decimal | None:
    amounts = read_amounts(clause)
    times = _TIMES_A_YEAR.get(amounts[0].period) if len(amounts) == 1 else None
    return amounts[0].value * times if times else None


def read_care_facts(ballot: Ballot, scene: Scene) -> None:
    message = ballot.message
    is_open = Benefit.DEPENDENT_CARE in (*scene.open, *scene.focus)
    if not (is_open or any(term[Word.BENEFIT] == Benefit.DEPENDENT_CARE for term in message.find(Word.BENEFIT))):
        return
    for clause in message.in_mood(*_TELLING):
        fact = None
        if Word.FILES_SEPARATELY in clause:
            fact = DescribeCare(files_separately=not clause.has(*NEGATIONS)), True
        elif clause.mood is Mood.OTHERS and _is_about_spouse(clause, scene):
            fact = _earnings(clause)
        if fact:
            use(clause.terms)
            ballot.cast((Slot.CARE_FACT, clause.index), fact[0], clause, sure=fact[1])
    if is_open and Cue.RELATIVE in message and message.has(Cue.DATE, Word.DISABLED):
        _read_care_person(ballot, scene)


def _earnings(clause: Clause) -> tuple[DescribeCare, bool] | None:
    if clause.has(Word.EARNS, Word.SALARY) and (yearly := _yearly(clause)) is not None:
        return DescribeCare(spouse_earnings=yearly), not clause.has(*NEGATIONS, Cue.MORE, Cue.LESS)
    has_no_income = clause.has(*NEGATIONS) and clause.says("work", "income", "earnings")
    if has_no_income and not clause.has(Word.BENEFIT, Word.COVERAGE):
        return DescribeCare(spouse_earnings=Decimal(0)), False  # a student or a disabled spouse is treated as earning
    return None


def _read_care_person(ballot: Ballot, scene: Scene) -> None:
    """Someone who is not on the health plans: "my son Eli, born May 2, 2022", "my mother can't care for herself"."""
    message = ballot.message
    clauses = [clause for clause in message.in_mood(*_TELLING, Mood.PAST) if not read_amounts(clause)]
    dates = [term for clause in clauses for term in clause.find(Cue.DATE) if term.date and Cue.NOW not in term]
    needs_care = any(Word.DISABLED in clause and not clause.has(*NEGATIONS) for clause in clauses)
    names = [name for name in find_names(message, *NOT_IN_A_NAME) if name.is_marked]
    is_described = needs_care or (len(dates) == 1 and (Word.BORN in message or bool(names)))
    if not is_described or any(clause.chooses and Word.COVERAGE in clause for clause in clauses):
        return
    born = dates[0].date.on(scene.today) if dates and dates[0].date else None
    if born is None and not needs_care:
        return
    call = DescribeCare(name=names[0].text if names else None, birth_date=born, needs_care=needs_care or None)
    about = [c for c in clauses if c.has(Cue.RELATIVE, Cue.DATE, Word.DISABLED, Cue.UNKNOWN) and Word.BENEFIT not in c]
    for clause in about:
        use(clause.terms)
        ballot.cast(Slot.CARE_PERSON, call, clause, sure=len(names) <= 1)
