"""Facts that limit an account: what rules out an HSA, and who or what caps dependent care."""

from dataclasses import replace
from decimal import Decimal

from enrollment.engine import Tool
from enrollment.guide.reader.context import LONGEST_NAME, TELLING, ReadingContext
from enrollment.guide.reader.everyday import NOT_IN_A_NAME, Word
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.tools.elections import DescribeCare, ReportHsaFacts
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mood, Relation, find_names, read_amounts, use
from policy.rules import hsa
from policy.rules.codes import DEPENDENT_CARE, HEALTHCARE_FSA, HSA, MEDICAL, HsaBar

#: The call, and whether the words leave no doubt about it.
Fact = tuple[Tool, bool] | None
_TIMES_A_YEAR = {"": 1, "year": 1, "month": 12, "week": 52}


def read_account_facts(context: ReadingContext) -> None:
    message, flow = context.message, context.flow
    is_about_care = DEPENDENT_CARE in context.in_discussion or any(
        DEPENDENT_CARE in _benefits(each) for each in message.clauses
    )
    may_bar_hsa = message.has(Word.HSA_BAR, Word.USUAL_NAME, Word.COVERAGE) and flow.has_case
    may_bar_hsa = may_bar_hsa and hsa.has_eligible_plan(flow.case, context.elections)
    for clause in message.in_mood(Mood.STATEMENT, Mood.OTHERS, Mood.DECISION):
        fact = (may_bar_hsa and _hsa_fact(clause, context)) or (is_about_care and _care_fact(clause, context))
        if fact and Cue.HEARSAY not in clause:
            context.fill(Slot.FACT, clause.find(Word.HSA_BAR, Word.USUAL_NAME, Word.FILES_SEPARATELY))
            context.fill(Slot.RELATIVE, clause.find(Cue.PERSON))
            use(clause.terms)
            context.ballot.cast((type(fact[0]), clause.index), fact[0], clause, sure=fact[1])
    if is_about_care and Cue.RELATIVE in message and message.has(Cue.DATE, Word.DISABLED):
        _read_care_person(context)


def _benefits(clause: Clause) -> set[str]:
    return {term[Word.USUAL_NAME].removesuffix(":") for term in clause.find(Word.USUAL_NAME)}


def _is_about_spouse(clause: Clause, context: ReadingContext) -> bool:
    people = clause.find(Cue.PERSON) if clause.mood is Mood.OTHERS else []
    return bool(people) and Relation.SPOUSE in (people[0][Cue.RELATIVE], context.people.get(people[0][Cue.PERSON]))


def _hsa_fact(clause: Clause, context: ReadingContext) -> Fact:
    benefits = _benefits(clause)
    if named := clause.find(Word.HSA_BAR):
        bar = HsaBar(named[0][Word.HSA_BAR])
        is_own = clause.mood is not Mood.OTHERS or Cue.ME in clause or bar is HsaBar.TAX_DEPENDENT
        return _bar(bar, clause, context, sure=True) if is_own else None
    if _is_about_spouse(clause, context):
        if HEALTHCARE_FSA in benefits:  # plain "an FSA" may be a limited or a dependent-care one
            is_general = all(Word.PART_OF_NAME not in term for term in clause.find(Word.USUAL_NAME))
            return _bar(HsaBar.GENERAL_FSA, clause, context, sure=is_general or clause.says("regular", "general"))
        if HSA in benefits and Cue.THEIR in clause and (yearly := _yearly(clause, context)) is not None:
            return ReportHsaFacts(spouse_contributes=yearly), False
    is_covered = clause.mood is Mood.STATEMENT and Cue.ME in clause and Word.COVERAGE in clause
    if is_covered and clause.says("covered", "other", "also") and benefits <= {MEDICAL} and HSA in context.asked:
        # Other coverage rules out an HSA only if it is not itself a high-deductible plan.
        return _bar(HsaBar.OTHER_COVERAGE, clause, context, sure=False)
    return None


def _bar(bar: HsaBar, clause: Clause, context: ReadingContext, *, sure: bool) -> Fact:
    if clause.has(*NEGATIONS):
        return (ReportHsaFacts(not_true_of_them=[bar]), True) if bar in context.elections.hsa_facts.bars else None
    written = next((term.date for term in clause.find(Cue.DATE)), None)
    if bar is HsaBar.MEDICARE and written:
        context.fill(Slot.DATE, clause.find(Cue.DATE)[:1])
        # Medicare starts on the first of a month, so that is the day to offer.
        day = replace(written, day=written.day or 1, year=written.year or context.plan_year.year).on(context.today)
        return (ReportHsaFacts(medicare_from=day), written.is_complete) if day else None
    return ReportHsaFacts(true_of_them=[bar]), sure


def _yearly(clause: Clause, context: ReadingContext) -> Decimal | None:
    amounts = read_amounts(clause)
    if len(amounts) != 1 or amounts[0].period not in _TIMES_A_YEAR or amounts[0].doubtful:
        return None
    context.fill(Slot.MONEY, amounts[0].terms[:1])
    context.fill(Slot.PERIOD, amounts[0].terms[1:])
    return amounts[0].value * _TIMES_A_YEAR[amounts[0].period]


def _care_fact(clause: Clause, context: ReadingContext) -> Fact:
    if Word.FILES_SEPARATELY in clause:
        return DescribeCare(files_separately=not clause.has(*NEGATIONS)), True
    if not _is_about_spouse(clause, context):
        return None
    if clause.has(*NEGATIONS):
        # A spouse who studies or is disabled is treated as earning, so this is only offered.
        return (DescribeCare(spouse_earnings=Decimal(0)), False) if clause.says("work", "income") else None
    yearly = _yearly(clause, context) if Word.EARNS in clause or clause.says("salary", "income") else None
    return None if yearly is None else (DescribeCare(spouse_earnings=yearly), True)


def _read_care_person(context: ReadingContext) -> None:
    """Someone who is not on the health plans: "my son Eli, born May 2, 2022", "my mother can't care for herself"."""
    message = context.message
    clauses = [clause for clause in message.in_mood(*TELLING) if not read_amounts(clause) and Cue.TOPIC not in clause]
    dates = [term for clause in clauses for term in clause.find(Cue.DATE) if Cue.NOW not in term]
    needs_care = any(Word.DISABLED in clause and not clause.has(*NEGATIONS) for clause in clauses)
    names = [name for name in find_names(message, *NOT_IN_A_NAME) if name.is_marked]
    born = dates[0].date.on(context.today) if len(dates) == 1 and dates[0].date else None
    if not (needs_care or (born and (Word.BORN in message or names))) or any(
        each.chooses and Word.COVERAGE in each for each in clauses
    ):
        return
    call = DescribeCare(
        name=names[0].text[:LONGEST_NAME] if names else None, birth_date=born, needs_care=needs_care or None
    )
    context.fill(Slot.NEW_PERSON, names[0].terms if names else ())
    context.fill(Slot.DATE, dates if born else ())
    for clause in (each for each in clauses if each.has(Cue.RELATIVE, Cue.DATE, Word.DISABLED)):
        context.fill(Slot.RELATIVE, clause.find(Cue.RELATIVE))
        context.fill(Slot.FACT, clause.find(Word.DISABLED))
        clause.use(Word.BORN, Cue.PAST)
        context.ballot.cast(DescribeCare, call, clause, sure=len(names) <= 1)
