"""What a kind of benefit must say. The defaults suit one that is a choice among plans, for the employee alone."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import ClassVar

from policy.rules.benefits import Benefit, Plan
from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import AgeOf, AgeOn, Basis
from policy.rules.conditions import ALWAYS
from policy.rules.dates import age_on
from policy.rules.elections import Choice, Elections, Person
from policy.rules.life_events import Change
from policy.rules.lines import Covered, Line, Quote
from policy.rules.problems import Problem
from policy.rules.rates import Rate
from policy.rules.refusals import Reason, Refused


class Kind:
    code: ClassVar[str]
    label: ClassVar[str]
    #: The keys of a benefit, and of its plans, that only some kinds take and this one does.
    keys: ClassVar[frozenset[str]] = frozenset()
    plan_keys: ClassVar[frozenset[str]] = frozenset()
    bases: ClassVar[tuple[Basis, ...]] = (Basis.FLAT, Basis.PER_100_OF_PAY)

    def problems(self, plan_year: PlanYear, benefit: Benefit) -> Iterator[Problem]:
        """What is wrong with this kind's own keys. Places start inside the benefit."""
        return iter(())

    def check_open(self, case: Case, elections: Elections, benefit: Benefit) -> None:
        """Refuse if there is nothing here for this employee, given their other elections."""
        if not open_plans(case, elections, benefit):
            raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.plan_year.year)

    def options(self, case: Case, elections: Elections, benefit: Benefit) -> list[Choice]:
        """Every choice that they could make, apart from waiving. Empty if the amount is theirs to name."""
        return [Choice(plan=plan.code) for plan in open_plans(case, elections, benefit)]

    def check(self, case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> Choice:
        """Refuse a choice that breaks a rule, or return it in the form that is stored."""
        if choice.amount or choice.multiple:
            raise Refused(Reason.NO_AMOUNT_TO_CHOOSE, benefit=benefit)
        plan = choose_plan(case, elections, benefit, choice.plan).code
        return choice if plan == choice.plan else Choice(plan=plan)

    def renew(self, case: Case, elections: Elections, benefit: Benefit, last_year: Choice) -> Choice:
        """What someone who does nothing keeps of last year's choice. `check` then has its say."""
        return last_year

    def is_changed(self, case: Case, elections: Elections, benefit: Benefit) -> bool:
        """Whether the held line must give way. One that is left alone keeps its price."""
        if case.held is None or case.held.choice(benefit.code) != elections.choice(benefit.code):
            return True
        plan = benefit.plan(elections.choice(benefit.code).plan)
        return plan is not None and (
            roles(case.covered(case.held, benefit)) != roles(case.covered(elections, benefit))
            or _rate_row(case.as_priced(benefit.code), case.held, plan) != _rate_row(case, elections, plan)
        )

    def changes(self, case: Case, elections: Elections, benefit: Benefit) -> Iterator[Change]:
        """What a life event would have to allow for this answer to replace the held one."""
        if benefit.code in elections.choices and elections.choice(benefit.code) != case.held_choice(benefit.code):
            yield Change.PROTECTION

    def lines(self, case: Case, elections: Elections, benefit: Benefit) -> list[Line]:
        """From the day a change starts, in order. If the benefit is taken, the last runs to the end of the year."""
        return [self.line(case, elections, benefit)] if elections.takes(benefit.code) else []

    def line(self, case: Case, elections: Elections, benefit: Benefit) -> Line:
        """The benefit as elected, at today's rates."""
        plan, people = benefit.plan(elections.choice(benefit.code).plan), case.covered(elections, benefit)
        rate = _rate_row(case, elections, plan) if plan else None
        if plan and rate is None:
            raise Refused(Reason.NO_RATE, plan=plan.name)
        line = _plain_line(case.plan_year, benefit, plan, rate, case.start_of(benefit.code))
        own: dict[str, object] = {}
        by_member = rate is not None and rate.basis is Basis.MEMBER
        if people:
            own["people"] = tuple(as_covered(case, benefit, person, by_member=by_member) for person in people)
        if by_member:
            own["age"] = rated_age(case, benefit, people)
        elif line.rate and line.rate.ages:
            own["rate"] = line.rate.at_age(rated_age(case, benefit, people))
        if rate and rate.basis is Basis.PER_100_OF_PAY:
            own["covered_pay"] = case.employee.annual_salary
        return line.but(**own) if own else line

    def quote(self, case: Case, line: Line, *, is_held: bool = False) -> Quote:
        employee, employer = line.premium
        now = case.per_paycheck(employee)
        waits = line.amount > line.amount_in_force
        return Quote(
            line=line,
            per_paycheck=case.per_paycheck(line.premium_as_elected.employee) if waits else now,
            per_paycheck_now=now,
            employer_per_paycheck=None if employer is None else case.per_paycheck(employer),
        )

    def describe(self, line: Line, elections: Elections) -> str:
        """The election in plain text, for a statement's row."""
        return line.plan_name


def _plain_line(plan_year: PlanYear, benefit: Benefit, plan: Plan | None, rate: Rate | None, starts_on: date) -> Line:
    """What is the same for everyone who is on this plan, at this row of its rates, from this day."""
    key = benefit.code, starts_on, plan and rate and (plan.code, plan.rates.index(rate))
    if key not in plan_year.plain_lines:
        plan_year.plain_lines[key] = Line(
            benefit=benefit.code,
            name=benefit.name,
            kind=benefit.kind,
            tax=benefit.tax_treatment,
            starts_on=starts_on,
            ends_on=plan_year.ends_on,
            ends=benefit.ends,
            plan_code=plan.code if plan else "",
            plan_name=plan.name if plan else "",
            carrier=(plan and plan.carrier) or "",
            insures=benefit.insures,
            has_beneficiaries=benefit.has_beneficiaries,
            group_term_life=benefit.group_term_life,
            rate=rate if rate is None or rate.when.is_empty else rate.but(when=ALWAYS),
            rates_per_year=benefit.rates_per_year,
        ).but(tiers=plan_year.tiers_of(benefit))
    return plan_year.plain_lines[key]


def open_plans(case: Case, elections: Elections, benefit: Benefit) -> list[Plan]:
    """A retired plan stays open to those who already hold it."""
    held, found = case.held_choice(benefit.code).plan, []
    for plan in benefit.plans:
        on_it = elections.choosing(benefit.code, Choice(plan=plan.code)) if plan.when.covers_partner else elections
        if (not plan.retired or plan.code == held) and case.allows(plan.when, on_it, is_held=plan.code == held):
            found.append(plan)
    return found


def choose_plan(case: Case, elections: Elections, benefit: Benefit, code: str) -> Plan:
    """A blank code stands for the only plan."""
    plans = open_plans(case, elections, benefit)
    names = [plan.name for plan in plans]
    if not code and len(plans) > 1:
        raise Refused(Reason.WHICH_OPTION, benefit=benefit, options=names)
    if chosen := next((plan for plan in plans if code in ("", plan.code)), None):
        return chosen
    known = benefit.plan(code)
    raise Refused(
        Reason.UNKNOWN_PLAN if known else Reason.PLAN_GONE, name=known and known.name, benefit=benefit, offered=names
    )


def roles(people: Sequence[Person]) -> set[object]:
    """Equal for two lists of the same people, though a name or a birth date has been corrected."""
    return {person.role for person in people}


def _rate_row(case: Case, elections: Elections, plan: Plan) -> Rate | None:
    return next((rate for rate in plan.rates if case.holds(rate.when, elections)), None)


def rated_age(case: Case, benefit: Benefit, people: Sequence[Person]) -> int:
    """The age that rates and reductions go by."""
    partners = [person.birth_date for person in people if not person.is_child and benefit.age_of is AgeOf.INSURED]
    return _age(case, benefit, partners[0] if partners else case.employee.birth_date)


def as_covered(case: Case, benefit: Benefit, person: Person, *, by_member: bool) -> Covered:
    age = _age(case, benefit, person.birth_date) if by_member else 0
    return Covered(**vars(person) | {"last_day": case.plan_year.last_day_for(person, benefit), "age": age})


def _age(case: Case, benefit: Benefit, born: date) -> int:
    day = case.start_of(benefit.code) if benefit.age_on is AgeOn.COVERAGE_START else case.plan_year.starts_on
    return max(age_on(born, day), 0)
