"""What one employee may have, and which of their answers still hold."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from decimal import Decimal

from policy.rules import life_events
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.catalog import Fact
from policy.rules.codes import HEALTH_ACCOUNTS, HEALTHCARE_FSA, Event, Insured
from policy.rules.conditions import Condition
from policy.rules.elections import WAIVER, Choice, Elections, Person
from policy.rules.kinds import KINDS
from policy.rules.life_events import Change
from policy.rules.refusals import Reason, Refused

_SOMETHING_MORE = Choice(plan="?", amount=Decimal(10**12))


def check_open(case: Case, elections: Elections, benefit: Benefit) -> None:
    """Refuse, with the reason, unless this employee can have the benefit beside their other elections."""
    plan_year, when = case.plan_year, benefit.when
    is_held = bool(case.held_choice(benefit.code))
    if not case.allows(when, elections, is_held=is_held):
        reasons = (
            (Reason.NEEDS_BENEFIT, Condition(takes=when.takes)),
            (Reason.NEEDS_WAIVER, Condition(waives=when.waives)),
            (Reason.NEEDS_PARTNER_ON, Condition(covers_partner=when.covers_partner)),
        )
        for reason, part in reasons if when.fits(case.employee, elections.facts) else ():
            if not case.holds(part, elections):
                raise Refused(reason, benefit=benefit, other=plan_year.by_code[min(part.benefits)])
        raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=plan_year.year)
    if (start := case.start_of(benefit.code)) > plan_year.ends_on and not is_held:
        raise Refused(Reason.STILL_WAITING, benefit=benefit, start=start, year=plan_year.year)
    KINDS[benefit.kind].check_open(case, elections, benefit)


def is_open(case: Case, elections: Elections, benefit: Benefit) -> bool:
    try:
        check_open(case, elections, benefit)
    except Refused:
        return False
    return True


def is_waiting(case: Case, elections: Elections, benefit: Benefit) -> bool:
    """Whether it is too soon to say what is on offer, because a benefit that this one depends on is unanswered."""
    unanswered = benefit.depends_on and (benefit.depends_on & case.plan_year.by_code.keys()) - elections.choices.keys()
    return bool(unanswered) and (benefit.when.fits_job(case.employee) or bool(case.held_choice(benefit.code)))


def open_benefits(case: Case, elections: Elections) -> list[Benefit]:
    return [
        each
        for each in case.plan_year.benefits
        if elections.takes(each.code) or (not is_waiting(case, elections, each) and is_open(case, elections, each))
    ]


def take(case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> Choice:
    """Refuse a choice that breaks a rule, or return it as it is stored. What has only one option may be left out."""
    with _about(benefit):
        check_open(case, elections, benefit)
        return KINDS[benefit.kind].check(case, elections, benefit, choice)


def waive(case: Case, elections: Elections, benefit: Benefit) -> Choice:
    with _about(benefit):
        if benefit.automatic and is_open(case, elections, benefit):
            raise Refused(Reason.AUTOMATIC, benefit=benefit)
    return WAIVER


def cover(case: Case, elections: Elections, benefit: Benefit, people: Collection[Person]) -> Elections:
    """The elections with just these people of the household on the benefit."""
    coverable = case.coverable(elections, benefit)
    with _about(benefit):
        for person in (each for each in people if each not in coverable):
            raise Refused(Reason.NOT_COVERABLE, name=person.name, benefit=benefit)
    return elections.but(covers=elections.covers | {benefit.code: tuple(p.id for p in coverable if p in people)})


def given_choice(case: Case, elections: Elections, benefit: Benefit) -> Choice | None:
    """The choice that an automatic benefit makes by itself, if it leaves the employee nothing to decide."""
    options = KINDS[benefit.kind].options(case, elections, benefit) if benefit.automatic else []
    return options[0] if len(options) == 1 else None


def settle(case: Case, said: Elections) -> tuple[Elections, dict[str, Refused]]:
    """The answers that hold, and by benefit code why each of the others does not.

    A benefit that is not open to the employee is waived, and an automatic one is given. One whose answer is refused,
    or that depends on an unanswered one, is unanswered.
    """
    choices: dict[str, Choice] = {}
    # Each benefit is judged beside the ones before it, which `choices` gathers as it goes.
    elections, problems = said.but(choices=choices), {}
    if said.people and said.shares:
        elections = elections.corrected(said.people)
    for benefit in case.plan_year.decision_order:
        code, choice = benefit.code, said.choices.get(benefit.code)
        if is_waiting(case, elections, benefit):
            continue
        try:
            check_open(case, elections, benefit)
        except Refused as refused:
            choices[code], refused.benefit = WAIVER, code
            if choice:
                problems[code] = refused
            continue
        if benefit.automatic and not choice:
            choice = given_choice(case, elections, benefit)
        try:
            if choice is not None:
                choices[code] = choice and KINDS[benefit.kind].check(case, elections, benefit, choice)
        except Refused as refused:
            problems[code], refused.benefit = refused, code
            if given := given_choice(case, elections, benefit):
                choices[code] = given
    return elections, problems


def main_account(case: Case, elections: Elections) -> Benefit | None:
    """The health account that goes with the chosen medical plan, if the employer has one."""
    accounts = (case.plan_year.by_code[code] for code in HEALTH_ACCOUNTS if code in case.plan_year.by_code)
    return next((benefit for benefit in accounts if is_open(case, elections, benefit)), None)


def check_changes(case: Case, elections: Elections) -> None:
    """Each change must fit the event. Unanswered benefits are passed over, so a draft can be checked as it grows."""
    if case.window.unrestricted:
        return
    if case.held and any(elections.facts.get(code) != answer for code, answer in case.held.facts.items()):
        life_events.require(case, Change.ANSWER)
    for benefit in case.plan_year.benefits:
        changes = list(KINDS[benefit.kind].changes(case, elections, benefit))
        # What starts or ends by itself is no change of the employee's.
        if changes and not _moves_by_itself(case, elections, benefit):
            with _about(benefit):
                for change in changes:
                    life_events.require(case, change, benefit)
    life_events.check_who_changes(case, elections)


def may_choose(case: Case, benefit: Benefit, choice: Choice) -> bool:
    """Whether the occasion lets this choice replace the held one."""
    try:
        for change in KINDS[benefit.kind].changes(case, Elections(choices={benefit.code: choice}), benefit):
            life_events.require(case, change, benefit)
    except Refused:
        return False
    return True


def may_change(case: Case, benefit: Benefit) -> bool:
    """Whether the occasion allows any other choice: less than is held, or more."""
    if case.window.unrestricted or may_choose(case, benefit, _SOMETHING_MORE):
        return True
    return bool(case.held_choice(benefit.code)) and may_choose(case, benefit, WAIVER)


def _moves_by_itself(case: Case, elections: Elections, benefit: Benefit) -> bool:
    if benefit.automatic and not case.held_choice(benefit.code):
        return True
    # A general FSA is the exception: nobody may escape one by making themself eligible for an HSA.
    return benefit.code != HEALTHCARE_FSA and not is_open(case, elections, benefit)


def facts_that_matter(case: Case, elections: Elections) -> list[Fact]:
    """The employer's questions whose answer could change something for this employee, as things stand."""
    asked = {each.code: each for each in case.plan_year.facts if each.question and each.code not in case.employee.facts}
    if not asked or case.window.event is Event.NO_EVENT:
        return []
    found: set[str] = set()
    for conditions in _deciding_conditions(case, elections, set(asked)):
        for condition in conditions:
            if _might_hold(case, elections, condition, set(asked)):
                # Once a question is answered against a condition, the condition's other questions change nothing.
                against = {c for c, value in condition.facts.items() if elections.facts.get(c, value) != value}
                found |= against or condition.facts.keys()
                if not asked.keys() & condition.facts.keys():
                    break
                if not against and condition.facts.keys() & asked.keys() <= elections.facts.keys():
                    break
    return [fact for code, fact in asked.items() if code in found]


def _deciding_conditions(case: Case, elections: Elections, asked: set[str]) -> Iterator[list[Condition]]:
    """Lists of conditions in which the first that holds wins."""
    household = {person.relationship for person in elections.people or ()}
    for benefit in case.plan_year.benefits:
        needs_someone = benefit.insures is not Insured.EMPLOYEE and not household & benefit.dependents.keys()
        if needs_someone or not _might_hold(case, elections, benefit.when, asked):
            continue
        yield [benefit.when]
        if not case.holds(benefit.when, elections):
            continue
        plans = [plan for plan in benefit.current_plans if _might_hold(case, elections, plan.when, asked)]
        yield from ([plan.when] for plan in plans)
        yield from ([when] for relationship, when in benefit.dependents.items() if relationship in household)
        chosen = elections.choices.get(benefit.code)
        yield from ([rate.when for rate in plan.rates] for plan in plans if chosen is None or chosen.plan == plan.code)
    yield from ([adjustment.when] for adjustment in case.plan_year.adjustments)


def _might_hold(case: Case, elections: Elections, condition: Condition, asked: set[str]) -> bool:
    """Whether it would hold if the employee answered its questions as it wants."""
    answers = {code: value for code, value in condition.facts.items() if code in asked}
    return case.holds(condition, elections.but(facts=elections.facts | answers) if answers else elections)


@contextmanager
def _about(benefit: Benefit) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        refused.benefit = benefit.code
        raise
