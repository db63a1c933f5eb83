"""A yearly sum in an HSA, a healthcare FSA or a dependent-care FSA."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal

from policy.rules import dependent_care, hsa, spouses
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import (
    ACCOUNT,
    ACCOUNTS,
    DEPENDENT_CARE,
    HEALTHCARE_FSA,
    HSA,
    LIMITED_FSA,
    MEDICAL,
    TaxTreatment,
)
from policy.rules.dates import DAY
from policy.rules.elections import WAIVER, Choice, Elections
from policy.rules.kinds.base import Kind, open_plans
from policy.rules.kinds.people import PeopleKind
from policy.rules.life_events import Change
from policy.rules.lines import Line, Quote
from policy.rules.looking_back import without_the_dead
from policy.rules.money import CENT, ZERO, dollars, down_to_cents, round_dollars, to_cents
from policy.rules.problems import Problem, Severity
from policy.rules.refusals import Reason, Refused

#: The ceiling that an account's `most` is held against, and the ones that its `limits` may lower.
CEILINGS = {
    HSA: ("hsa_limit_family", ("hsa_limit_single", "hsa_limit_family", "hsa_catch_up")),
    HEALTHCARE_FSA: ("healthcare_fsa_limit", ()),
    LIMITED_FSA: ("healthcare_fsa_limit", ()),
    DEPENDENT_CARE: ("dependent_care_limit", ("dependent_care_separate_limit",)),
}


class AccountKind(Kind):
    code = ACCOUNT
    label = "An account: an HSA, a healthcare FSA or a dependent-care FSA"
    keys = frozenset({"most", "limits"})
    bases = ()

    def problems(self, plan_year: PlanYear, benefit: Benefit) -> Iterator[Problem]:
        if benefit.code not in ACCOUNTS:
            yield Problem(("code",), f"an account is one of {', '.join(ACCOUNTS)}")
            return
        for key, is_given in (("plan", benefit.plans), ("automatic", benefit.automatic)):
            if is_given:
                yield Problem((key,), "an account has only a yearly sum, which the employee chooses")
        if benefit.tax is TaxTreatment.POST_TAX:
            yield Problem(("tax",), "an account is always pre-tax")
        of_most, may_lower = CEILINGS[benefit.code]
        own = benefit.limits.model_dump(exclude_none=True)
        for name in own.keys() - set(may_lower):
            yield Problem(("limits", name), "it does not apply to this account")
        if legal := plan_year.ceilings_on_file.get(plan_year.year):
            most = getattr(legal, of_most) + (legal.hsa_catch_up if benefit.code == HSA else 0)
            figures = [("most", benefit.most, most), *((name, own[name], getattr(legal, name)) for name in own)]
            for key, figure, ceiling in figures:
                if figure is not None and figure > ceiling:
                    cause = f"{round_dollars(figure)} is above the legal ceiling of {round_dollars(ceiling)}"
                    yield Problem((key,), cause, Severity.REFUSED)

    def check_open(self, case: Case, elections: Elections, benefit: Benefit) -> None:
        if benefit.code == HEALTHCARE_FSA and hsa.is_available(case, elections):
            raise Refused(Reason.GENERAL_FSA_WITH_HSA, benefit=benefit)
        if benefit.code not in (HSA, LIMITED_FSA):
            return
        if not hsa.has_eligible_plan(case, elections):
            medical = case.plan_year.by_code.get(MEDICAL)
            plans = [plan.name for plan in open_plans(case, elections, medical) if plan.hsa_eligible] if medical else []
            if not plans:
                raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.plan_year.year)
            raise Refused(Reason.NEEDS_HSA_PLAN, benefit=benefit, plans=plans)
        if benefit.code == HSA and (bars := hsa.bars(case, elections.hsa_facts)):
            raise Refused(Reason.HSA_RULED_OUT, benefit=benefit, bars=bars)

    def options(self, case: Case, elections: Elections, benefit: Benefit) -> list[Choice]:
        return []

    def check(self, case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> Choice:
        code, annual = benefit.code, choice.amount
        if choice.plan or choice.multiple or not annual:
            raise Refused(Reason.WHICH_OPTION, benefit=benefit, options=["an amount for the year"])
        if annual < 0:
            raise Refused(Reason.NEGATIVE_AMOUNT, amount=annual, limit=most(case, elections, code))
        if _is_second_healthcare_fsa(case, elections, code):
            raise Refused(Reason.TWO_HEALTHCARE_FSAS)
        is_new = self.is_changed(case, elections.choosing(code, choice), benefit)
        _check_limits(case, elections, benefit, annual, is_new=is_new)
        if annual % CENT:
            raise Refused(Reason.FRACTION_OF_CENT, given=f"${annual:,f}")
        if is_new and not funded(case, elections, code).dates_left(code, last_day(case, elections, code)):
            raise Refused(Reason.NO_PAY_DATES_LEFT, amount=annual, benefit=benefit, year=case.plan_year.year)
        if is_new and annual < case.taken(code):
            raise Refused(Reason.BELOW_TAKEN, amount=annual, benefit=benefit, taken=case.taken(code))
        return choice

    def renew(self, case: Case, elections: Elections, benefit: Benefit, last_year: Choice) -> Choice:
        """An FSA must be elected afresh each year."""
        return Choice(amount=min(last_year.amount, most(case, elections, HSA))) if benefit.code == HSA else WAIVER

    def is_changed(self, case: Case, elections: Elections, benefit: Benefit) -> bool:
        code, held = benefit.code, case.held
        if held is None or held.choice(code) != elections.choice(code):
            return True
        spans = {(funded(case, each, code).start_of(code), last_day(case, each, code)) for each in (held, elections)}
        return held.takes(code) and len(spans) > 1

    def changes(self, case: Case, elections: Elections, benefit: Benefit) -> Iterator[Change]:
        """The HSA may change on any day."""
        held, new = case.held_choice(benefit.code).amount, elections.amount(benefit.code)
        if benefit.code not in elections.choices or new == held or benefit.code == HSA:
            return
        if benefit.code == DEPENDENT_CARE:
            yield Change.RAISE_CARE if new > held else Change.LOWER_CARE
        else:
            yield Change.RAISE_FSA if new > held else Change.LOWER_FSA

    def line(self, case: Case, elections: Elections, benefit: Benefit) -> Line:
        line = super().line(funded(case, elections, benefit.code), elections, benefit)
        return line.but(annual=elections.amount(benefit.code), hsa_until=last_day(case, elections, benefit.code))

    def quote(self, case: Case, line: Line, *, is_held: bool = False) -> Quote:
        if is_held:
            amount = case.next_contribution(line.benefit)
        else:
            amount = _from(case, line.benefit, line.starts_on).account_per_paycheck(
                line.benefit, line.annual, line.hsa_until
            )
        return Quote(line=line, per_paycheck=amount, per_paycheck_now=amount)

    def describe(self, line: Line, elections: Elections) -> str:
        return f"{dollars(line.annual)} a year"


def _is_second_healthcare_fsa(case: Case, elections: Elections, code: str) -> bool:
    """Of the two, the one that is decided later gives way."""
    both = [each.code for each in case.plan_year.decision_order if each.code in (HEALTHCARE_FSA, LIMITED_FSA)]
    return code in both[1:] and elections.takes(both[0])


def funded(case: Case, elections: Elections, code: str) -> Case:
    """The case to spread an account's sum by. An HSA starts only after the grace period of last year's FSA."""
    until = elections.hsa_facts.fsa_until
    return _from(case, code, until + DAY) if code == HSA and until else case


def _from(case: Case, code: str, day: date) -> Case:
    return replace(case, window=replace(case.window, accounts_from=day)) if day > case.start_of(code) else case


def last_day(case: Case, elections: Elections, code: str) -> date | None:
    """The last day on which money may go in, if that is before the year ends."""
    return case.plan_year.hsa_last_day(elections.hsa_facts) if code == HSA else None


def most(case: Case, elections: Elections, code: str) -> Decimal:
    """The largest election that every limit allows."""
    return min(limit for limit, _, _ in _limits(case, elections, code))


def _check_limits(case: Case, elections: Elections, benefit: Benefit, annual: Decimal, *, is_new: bool) -> None:
    """An election stands if HR lowers the employer's own limit, or a child turns 13, after it was made."""
    code = benefit.code
    if code == DEPENDENT_CARE and (is_new or case.window.unrestricted):
        if not dependent_care.qualifying_people(case, elections):
            age, start = dependent_care.CHILD_AGE_LIMIT, case.start_of(code)
            raise Refused(Reason.NO_QUALIFYING_PERSON, amount=annual, age=age, start=start)
    elif not is_new and code != HSA and (code != DEPENDENT_CARE or _has_same_care_facts(case, elections)):
        return
    limit, reason, facts = min(_limits(case, elections, code), key=lambda each: each[0])
    # A late approval or a new pay schedule can crowd a calendar year. Payroll then stops at the limit by itself.
    if reason is Reason.OVER_CALENDAR_YEAR and not is_new and case.held and most(case, case.held, code) <= limit:
        return
    if annual > limit and (is_new or reason is not Reason.OVER_ACCOUNT_LIMIT):
        total = {"total": annual + others} if isinstance(others := facts.get("others"), Decimal) else {}
        raise Refused(reason, amount=annual, benefit=benefit, most=limit, **facts, **total)


def _has_same_care_facts(case: Case, elections: Elections) -> bool:
    return case.held is not None and case.held.care_facts == elections.care_facts


def _limits(case: Case, elections: Elections, code: str) -> Iterator[tuple[Decimal, Reason, dict[str, object]]]:
    """Each limit on the election, with the refusal for passing it."""
    plan_year = case.plan_year
    own, is_calendar_year = plan_year.by_code[code].most, len(plan_year.calendar_years) == 1
    if code == HSA:
        years = hsa_allowances(case, elections)
        if is_calendar_year:
            whose = "your employer and your spouse" if years[0].spouse_contributes else "your employer"
            others = years[0].employer_deposit + years[0].spouse_contributes
            yield years[0].most, Reason.OVER_HSA_LIMIT, {"limit": years[0].limit, "others": others, "whose": whose}
        else:
            yield _across_calendar_years(case, elections, code, {each.year: each.most for each in years})
        if own is not None:
            yield own, Reason.OVER_ACCOUNT_LIMIT, {}
        if (shared := hsa_room_beside_spouse(case, elections)) is not None:
            yield shared, Reason.OVER_SHARED_HSA_LIMIT, {}
    elif code == DEPENDENT_CARE:
        yield *dependent_care.cap(case, elections), {}
        if not is_calendar_year:
            room = {year: dependent_care.cap(case, elections, year)[0] for year in plan_year.calendar_years}
            yield _across_calendar_years(case, elections, code, room)
    else:
        # The general and limited-purpose FSAs share one yearly limit.
        other = case.taken(LIMITED_FSA if code == HEALTHCARE_FSA else HEALTHCARE_FSA)
        yield max(plan_year.limit("healthcare_fsa_limit", own) - other, ZERO), Reason.OVER_ACCOUNT_LIMIT, {}


def _across_calendar_years(
    case: Case, elections: Elections, code: str, limits: Mapping[int, Decimal]
) -> tuple[Decimal, Reason, dict[str, object]]:
    """An election is spread evenly over the pay dates left, so the calendar year with the least room bounds it."""
    room = room_by_year(case, code, limits)
    taken, scheduled = by_year(case.taken_by_date(code)), by_year(case.contributions(code))
    left = [day.year for day in funded(case, elections, code).dates_left(code, last_day(case, elections, code))]
    free = {year: max(room[year] - taken[year], ZERO) for year in room if year in left}
    tightest = min(free, key=lambda year: free[year] / left.count(year), default=max(room))
    rest = down_to_cents(free[tightest] * len(left) / left.count(tightest)) if free else ZERO

    def overflows(amount: Decimal) -> bool:
        level = to_cents(amount / len(left))
        by_date = [level] * (len(left) - 1) + [amount - level * (len(left) - 1)]
        return any(sum(a for a, y in zip(by_date, left, strict=True) if y == year) > free[year] for year in free)

    while rest and overflows(rest):
        rest -= CENT
    largest = case.taken(code) + rest
    # What is already under way has its own rounding, and stands if it fits.
    if all(scheduled[year] <= room[year] for year in room):
        largest = max(largest, case.held_choice(code).amount)
    return largest, Reason.OVER_CALENDAR_YEAR, {"year": tightest, "room": max(room[tightest], ZERO)}


def room_by_year(case: Case, code: str, limits: Mapping[int, Decimal]) -> dict[int, Decimal]:
    """What each calendar year's limit leaves for this plan year, after the plan years on either side."""
    if len(limits) == 1:
        return dict(limits)
    others = [by_year(holding.contributions(code, case.employee, case.today)) for holding in case.neighbors]
    return {year: limit - sum(each[year] for each in others) for year, limit in limits.items()}


def by_year(amounts: Mapping[date, Decimal]) -> dict[int, Decimal]:
    totals: dict[int, Decimal] = defaultdict(lambda: ZERO)
    for day, amount in amounts.items():
        totals[day.year] += amount
    return totals


def medical_lines(case: Case, elections: Elections) -> list[Line]:
    """The plan year's medical coverage as it would stand after this change, which is what an HSA goes by."""
    lines = [line for line in case.holding.lines if line.benefit == MEDICAL]
    medical, kind = case.plan_year.by_code.get(MEDICAL), PeopleKind()
    if medical is None or MEDICAL not in elections.choices or not kind.is_changed(case, elections, medical):
        return lines
    new = [*without_the_dead(case, elections, MEDICAL), *kind.lines(case, elections, medical)]
    first = min([case.starts_on, *(line.starts_on for line in new)])
    before = [part for line in lines for part in line.within(last=first - DAY)]
    return before + [piece for line in new for piece in line.pieces()]


def hsa_allowances(case: Case, elections: Elections) -> list[hsa.Allowance]:
    """One for each calendar year that the plan year touches."""
    lines = [*medical_lines(case, elections), *(line for holding in case.neighbors for line in holding.lines)]
    born, facts = case.employee.birth_date, elections.hsa_facts
    return [hsa.allowance(lines, case.plan_year, year, born, facts) for year in case.plan_year.calendar_years]


def hsa_room_beside_spouse(case: Case, elections: Elections) -> Decimal | None:
    """For someone married to a co-worker. What they already hold stands, and HR is told of any excess."""
    used = spouses.used_by_spouse(case, elections)
    if used is None or not (used.has_family_plan or any(line.people for line in medical_lines(case, elections))):
        return None
    shared = max(spouses.family_limit(case.plan_year) - used.hsa, ZERO)
    room = shared + hsa_allowances(case, elections)[0].catch_up - hsa_deposit(case, elections)
    return max(room, case.held_choice(HSA).amount)


def hsa_deposit(case: Case, elections: Elections) -> Decimal:
    """What the employer puts in over the plan year."""
    if not hsa.is_available(case, elections):
        return ZERO
    return hsa.employer_deposit(medical_lines(case, elections), case.plan_year, elections.hsa_facts)


def hsa_excess(case: Case, elections: Elections) -> Decimal:
    """A change that shortens eligibility can leave what is already paid in above the new limit."""
    # When the HSA stops, whatever was taken from the start of the change is paid back.
    stays = date.max if elections.takes(HSA) else case.starts_on
    nearest = case.plan_year.nearest_day
    taken = by_year({nearest(day): each for day, each in case.taken_by_date(HSA).items() if nearest(day) < stays})
    if not any(taken.values()):
        return ZERO
    room = room_by_year(case, HSA, {each.year: each.most for each in hsa_allowances(case, elections)})
    return sum((max(taken[year] - max(room[year], ZERO), ZERO) for year in room), ZERO)
