"""Makes a tool call from a statement whose slots are simply the tool's fields."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from decimal import Decimal

from enrollment.engine import Tool
from enrollment.guide.draft import step_of
from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import members_meant
from enrollment.guide.reader.sizes import TIMES_A_YEAR
from enrollment.guide.states import BeneficiaryState, HouseholdState, PersonDetails
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Relation, read_amounts
from policy.rules.codes import HEALTHCARE_FSA, FsaLeftover, HsaBar, HsaQuestion

Reader = Callable[[Clause, ReadingContext], None]
Test = Callable[[Clause, ReadingContext], bool]


def makes(tool: type[Tool], *, sure: bool | Test = True, **fields: object) -> Reader:
    """A field is a value, or one of the functions below. If one of those finds nothing, there is no call."""

    def read(said: Clause, context: ReadingContext) -> None:
        values = {name: each(said, context) if callable(each) else each for name, each in fields.items()}
        if None not in values.values():
            context.vote(tool.model_validate(values), said, sure=sure(said, context) if callable(sure) else sure)

    return read


def is_so(said: Clause, context: ReadingContext) -> bool:
    """The "no" of "actually no" is tagged as a correction, and is still a no."""
    return not said.has(*NEGATIONS) and not said.says("no", "nope", "nah", "different", "twins")


def means_the_enrollment(said: Clause, context: ReadingContext) -> bool:
    """ "Please confirm" may ask for a read-back, and "send it" may be about the answer to a question."""
    if said.says("confirm") and Cue.ME not in said and context.message.says("please", "that"):
        return False
    return not context.last_turn.stalled or (said.says("submit") and not said.says("that"))


def is_all_of_it(said: Clause, context: ReadingContext) -> bool:
    """Someone with no Medicare Part B may have Part A."""
    return not any(" part " in term.text for term in said.terms)


def names_the_spouse(said: Clause, context: ReadingContext) -> bool:
    """ "She" may be a parent or the nanny, and the tax rules count no partner as a spouse."""
    return any(term[Cue.RELATIVE] == Relation.SPOUSE for term in said.terms)


def is_asked_of_fsa(said: Clause, context: ReadingContext) -> bool:
    """Unasked, "my FSA" may be a limited or a dependent-care one."""
    return context.flow.hsa_question() is HsaQuestion.FSA_LEFTOVER


def follows_no_question(said: Clause, context: ReadingContext) -> bool:
    return not context.last_turn.was_an_aside


def is_all_they_said(said: Clause, context: ReadingContext) -> bool:
    """A spouse who "doesn't work" may just have been said to study or to look for work, and those count."""
    return names_the_spouse(said, context) and not context.last_turn.stalled


def is_an_incapacity(said: Clause, context: ReadingContext) -> bool:
    """Any small child "needs care"."""
    return not said.says("needs care")


def who(said: Clause, context: ReadingContext) -> str | None:
    first = said.find(Cue.PERSON)[0]
    members = members_meant(first, said, context)
    return members[0].id if len(members) == 1 else first.typed.removesuffix("'s") if first[Cue.PERSON] else None


def new_name(said: Clause, context: ReadingContext) -> str:
    term = said.find(Word.ANY_NAME, Cue.PERSON, Cue.UNKNOWN)[-1]
    return term[Word.ANY_NAME] or term.typed


def is_a_surname(said: Clause, context: ReadingContext) -> bool:
    """Two words may be the whole name given again, and "her last name" is not everyone's."""
    is_for_one = Cue.THEIR in said and sum(each.lacks_last_name for each in context.household.unfinished) > 1
    # A word by itself may be anything: the first name in full, or "Ditto".
    is_labelled = (
        said.has(Word.LABEL) or said.says("mine") or new_name(said, context) == context.flow.context.employee.last_name
    )
    return is_labelled and not is_for_one and all(" " not in term.text for term in said.find(Word.NAME))


def surname(said: Clause, context: ReadingContext) -> list[PersonDetails]:
    name = context.flow.context.employee.last_name if said.says("mine") else new_name(said, context)
    return [PersonDetails(last_name=name)]


def relationship(said: Clause, context: ReadingContext) -> str:
    return said.find(Cue.RELATIVE)[0].text


def day(said: Clause, context: ReadingContext) -> date | None:
    """ "Sam's birthday is today" is no birth date."""
    written = next(term.date for term in said.terms if term.date)
    return written.on(context.today) if written.days_ago is None or said.says("born") else None


def is_a_correction(said: Clause, context: ReadingContext) -> bool:
    """ "My daughter" may be someone new, and this year may be typed from habit."""
    return Word.MEMBER in said and (day(said, context) or context.today).year != context.today.year


def month(said: Clause, context: ReadingContext) -> date | None:
    """Medicare starts on the first of a month."""
    written = next(term.date for term in said.terms if term.date)
    return replace(written, day=written.day or 1, year=written.year or context.plan_year.year).on(context.today)


def yearly(said: Clause, context: ReadingContext) -> Decimal | None:
    amount = read_amounts(said)[0]
    return amount.value * TIMES_A_YEAR[amount.period] if amount.period in TIMES_A_YEAR else None


def leftover(said: Clause, context: ReadingContext) -> FsaLeftover:
    return FsaLeftover.CARRYOVER if all(term.value for term in said.find(Word.MONEY)) else FsaLeftover.NONE


def codes(said: Clause, context: ReadingContext) -> list[str]:
    return [code for name in said.find(Word.BENEFIT) for code in benefits(name)]


def bars(said: Clause, context: ReadingContext) -> list[HsaBar] | None:
    """Plain "an FSA" may be a limited or a dependent-care one."""
    is_general = codes(said, context) == [HEALTHCARE_FSA] and any(
        term.text.startswith(("general", "regular", "health", "medical", "hcfsa")) for term in said.terms
    )
    return (
        [HsaBar.GENERAL_FSA] if is_general else [HsaBar(each[Word.HSA_BAR]) for each in said.find(Word.HSA_BAR)] or None
    )


def step(said: Clause, context: ReadingContext) -> str:
    other = BeneficiaryState.step if Word.BENEFICIARY in said else HouseholdState.step
    return next(map(step_of, codes(said, context)), "preferences" if said.says("preferences") else other)


def open_fact(said: Clause, context: ReadingContext) -> str | None:
    return fact.code if (fact := context.flow.open_fact()) else None
