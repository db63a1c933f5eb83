"""Where federal law bounds what an employer may set. docs/rules.md gives the authorities."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from policy.rules.benefits import Adjustment, Benefit, Plan
from policy.rules.catalog import PlanYear
from policy.rules.checks.gaps import find_person
from policy.rules.codes import ACCOUNT, DEPENDENT_CARE, HSA, MEDICAL, StartsOn
from policy.rules.conditions import Condition
from policy.rules.dates import DAY, add_months, month_end
from policy.rules.money import dollars, round_dollars
from policy.rules.problems import Problem, Severity, named
from policy.rules.rates import CHARGED_AS_ADULT, tier_index
from policy.rules.timing import StartRule

LONGEST_WAIT = 90
LOWEST_MEDICAL_AGE_LIMIT = 26


def problems(plan_year: PlanYear) -> Iterator[Problem]:
    yield from _ceilings_on_file(plan_year)
    medical = plan_year.by_code.get(MEDICAL)
    for adjustment in (each for each in plan_year.adjustments if each.tobacco):
        yield from (each.inside(named("adjustment", adjustment.code)) for each in _tobacco(plan_year, adjustment))
    if medical is None:
        return
    if plan_year.age_limit(medical) < LOWEST_MEDICAL_AGE_LIMIT:
        cause = f"a medical plan must cover children until they are {LOWEST_MEDICAL_AGE_LIMIT}"
        yield Problem((named("benefit", MEDICAL), "child_age_limit"), cause, Severity.REFUSED)
    for plan in (each for each in medical.current_plans if each.hsa_eligible):
        yield from (each.inside(named("benefit", MEDICAL), named("plan", plan.code)) for each in hdhp(plan_year, plan))
    yield from _waits(plan_year, medical)


def _ceilings_on_file(plan_year: PlanYear) -> Iterator[Problem]:
    accounts = {each.code for each in plan_year.benefits if each.kind == ACCOUNT}
    years = plan_year.calendar_years if accounts & {HSA, DEPENDENT_CARE} else [plan_year.year] if accounts else []
    for year in (each for each in years if each not in plan_year.ceilings_on_file):
        cause = f"the legal ceilings for {year} are not on file, so your own limits or an earlier year's stand in"
        yield Problem(("ceilings",), cause, Severity.WARNING)


def hdhp(plan_year: PlanYear, plan: Plan) -> Iterator[Problem]:
    """An HSA-eligible plan against the bounds for a high-deductible plan. Places start inside the plan."""
    if HSA not in plan_year.by_code and any(plan.hsa_deposit or ()):
        yield Problem(("hsa_deposit",), "nobody gets it until an HSA is offered", Severity.WARNING)
    legal = plan_year.ceilings_on_file.get(plan_year.year)
    for index, who in enumerate(("single", "family") if legal else ()):
        least, most = getattr(legal, f"hdhp_deductible_{who}"), getattr(legal, f"hdhp_out_of_pocket_{who}")
        rule = f"in {plan_year.year} an HSA-eligible plan's {who}"
        if plan.terms.deductible and plan.terms.deductible[index] < least:
            cause = f"{rule} deductible must be at least {round_dollars(least)}"
            yield Problem(("terms", "deductible"), cause, Severity.REFUSED)
        if (pair := plan.terms.out_of_pocket) and not (isinstance(own := pair[index], Decimal) and own <= most):
            cause = f"{rule} out-of-pocket maximum must be at most {round_dollars(most)}"
            yield Problem(("terms", "out_of_pocket"), cause, Severity.REFUSED)
    own_limits = plan_year.hsa_limits
    family = plan_year.limit("hsa_limit_family", own_limits.hsa_limit_family)
    single = plan_year.limit("hsa_limit_single", own_limits.hsa_limit_single)
    deposits, tiers = plan.hsa_deposit or (), plan_year.tiers_of(plan_year.by_code[MEDICAL])
    if max(deposits) > family or deposits[tier_index(tiers, ()) if len(deposits) > 1 else 0] > single:
        cause = (
            f"it is above the HSA limit of {round_dollars(single)} for one person, or {round_dollars(family)} for more"
        )
        yield Problem(("hsa_deposit",), cause, Severity.REFUSED)


def _waits(plan_year: PlanYear, medical: Benefit) -> Iterator[Problem]:
    earlier: list[Condition] = []
    for number, rule in enumerate(plan_year.start_rules, 1):
        if not rule.is_for(MEDICAL):
            continue
        if _days_over(rule) > 0 and find_person(plan_year, [medical.when, rule.when], earlier):
            allowed = next(days for days in range(150, -1, -1) if _days_over(rule.but(waiting_days=days)) <= 0)
            since = "the end of the orientation month" if rule.orientation_month else "hire"
            cause = (
                f"medical coverage could start {LONGEST_WAIT + _days_over(rule)} days after {since}, and the law "
                f"allows {LONGEST_WAIT}. With on = “{rule.on}”, waiting_days may be at most {allowed}"
            )
            if rule.on is not StartsOn.THAT_DAY:
                cause += f"; or wait {LONGEST_WAIT} days with on = “{StartsOn.THAT_DAY}”"
            yield Problem((f"start rule {number}",), cause, Severity.REFUSED)
        earlier.append(rule.when)


def _days_over(rule: StartRule) -> int:
    """For the unluckiest hire date, in a common year or a leap year."""
    if rule.waiting_days <= LONGEST_WAIT - 31:
        return 0
    hires = (date(2027, 1, 1) + offset * DAY for offset in range(731))
    return max((rule.start(day) - _wait_begins(rule, day)).days for day in hires) - LONGEST_WAIT


def _wait_begins(rule: StartRule, hired: date) -> date:
    """An orientation ends a month after hire less a day, or on the last day of a month that is too short."""
    if not rule.orientation_month:
        return hired
    next_month = add_months(hired, 1)
    return min(next_month + (hired.day - 1) * DAY, month_end(next_month) + DAY)


def _tobacco(plan_year: PlanYear, adjustment: Adjustment) -> Iterator[Problem]:
    if not adjustment.notice:
        yield Problem(("notice",), "a tobacco surcharge needs a notice of the way to avoid it", Severity.REFUSED)
    medical, yearly = plan_year.by_code.get(MEDICAL), abs(adjustment.rate) * adjustment.rates_per_year
    for plan in medical.current_plans if medical else ():
        assert medical is not None
        column = tier_index(plan_year.tiers_of(medical), ())
        shares = [rate.at_age(CHARGED_AS_ADULT).shares(column) for rate in plan.rates]
        half = min(each.employee + (each.employer or 0) for each in shares) * medical.rates_per_year / 2
        if yearly > half:
            is_known = all(each.employer is not None for each in shares)
            most = dollars(half / adjustment.rates_per_year)
            cause = f"it may not pass half of the employee-only premium, which for {plan.name} allows {most}"
            if is_known:
                yield Problem(("rate",), cause, Severity.REFUSED)
            else:
                yield Problem(("rate",), f"{cause} unless the employer pays part of it", Severity.WARNING)
