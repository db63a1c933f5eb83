"""Every check of one plan year that needs nothing but the plan year."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from policy.rules.benefits import Benefit
from policy.rules.catalog import PlanYear
from policy.rules.checks import law, rates
from policy.rules.codes import ACCOUNT, ARREARS, HEALTH_ACCOUNTS, MEDICAL, STANDARD_BENEFITS, WAIVED, Frequency
from policy.rules.conditions import Condition
from policy.rules.dates import DAY, long_date
from policy.rules.kinds import KINDS
from policy.rules.problems import Problem, Severity, named
from policy.rules.timing import DAYS_APART, MOVED_AT_MOST, Schedule, earliest_in_step
from policy.rules.values import Frozen

#: These already mean something where a benefit's code may stand.
RESERVED = (ARREARS, WAIVED, "eligibility")
#: Any benefit may have these, though they do nothing on one that has no dependents.
HARMLESS_KEYS = ("covers", "child_age_limit")
#: The most deduction dates in a year. A date moved for a holiday can add one to what arithmetic gives.
MOST_DATES = {Frequency.WEEKLY: 54, Frequency.BIWEEKLY: 28, Frequency.SEMIMONTHLY: 25, Frequency.MONTHLY: 13}


def problems(plan_year: PlanYear) -> list[Problem]:
    found = [*_year(plan_year), *_repeats(plan_year), *_start_rules(plan_year), *_adjustments(plan_year)]
    for schedule in plan_year.schedules:
        found += (each.inside(named("schedule", schedule.name)) for each in _schedule(plan_year, schedule))
    for benefit in plan_year.benefits:
        found += (each.inside(named("benefit", benefit.code)) for each in _benefit(plan_year, benefit))
    # The law's checks work out prices, so they need a plan year that can be priced.
    return found if is_broken(found) else [*found, *law.problems(plan_year)]


def is_broken(found: Iterable[Problem]) -> bool:
    return any(each.severity is Severity.BROKEN for each in found)


def _year(plan_year: PlanYear) -> Iterator[Problem]:
    opens, closes, starts = plan_year.enrollment_opens, plan_year.enrollment_closes, plan_year.starts_on
    if closes < opens:
        yield Problem(("year", "enrollment_closes"), "open enrollment closes before it opens", Severity.REFUSED)
    elif closes > plan_year.ends_on or opens < starts - 366 * DAY:
        cause = f"open enrollment must be within a year of the plan year's start, {long_date(starts)}"
        yield Problem(("year", "enrollment_opens"), cause, Severity.REFUSED)
    elif closes >= starts:
        cause = (
            f"open enrollment is still open when the plan year starts on {long_date(starts)}; what is elected from "
            "that day on starts the day after it is submitted"
        )
        yield Problem(("year", "enrollment_closes"), cause, Severity.WARNING)
    if not plan_year.care_cost_low <= plan_year.care_cost_moderate <= plan_year.care_cost_high:
        yield Problem(("year", "care_cost_low"), "the costs of care must rise from low to high", Severity.REFUSED)
    for what, rows in (("schedule", plan_year.schedules), ("benefit", plan_year.benefits)):
        if not rows:
            yield Problem((what,), "there is none yet, and enrollment needs at least one", Severity.INCOMPLETE)


def _repeats(plan_year: PlanYear) -> Iterator[Problem]:
    payable = plan_year.deducted
    lists = {
        "class": [each.code.lower() for each in plan_year.classes],
        "fact": [each.code.lower() for each in plan_year.facts],
        "carrier": [each.code for each in plan_year.carriers],
        "schedule": [each.key for each in plan_year.schedules],
        "benefit": [each.code for each in payable],
        **{named("tiers", name): [each.code for each in tiers] for name, tiers in plan_year.tiers.items()},
    }
    for place, codes in lists.items():
        yield from (Problem((place,), f"“{code}” is there twice") for code in twice(codes))
    for name in twice(each.name.casefold() for each in payable):
        yield Problem(("benefit",), f"two are named “{name}”, so employees could not tell them apart", Severity.REFUSED)
    for code in twice(each.deduction_code.upper() for each in payable if each.deduction_code):
        names = " and ".join(each.name for each in payable if each.deduction_code.upper() == code)
        cause = f"{names} share “{code}”, so payroll cannot tell their deductions apart"
        yield Problem(("deduction_code",), cause, Severity.WARNING)
    for each in payable:
        if each.code in RESERVED or (each.code.lower() in STANDARD_BENEFITS and each.code not in STANDARD_BENEFITS):
            yield Problem((named("benefit", each.code), "code"), "that code is reserved, or must be in lower case")


def twice(values: Iterable[str]) -> list[str]:
    return [value for value, count in Counter(values).items() if count > 1]


def _undefined(key: str, codes: Iterable[str], defined: Iterable[str], what: str) -> Iterator[Problem]:
    known = list(defined)
    for code in (each for each in codes if each not in known):
        there = f"; there is {', '.join(known)}" if known else ""
        yield Problem((key,), f"no {what} has the code “{code}”{there}")


def _condition(plan_year: PlanYear, when: Condition, may_name: Iterable[str]) -> list[Problem]:
    """`may_name` are the benefits that are decided in time for it."""
    if when.is_empty:
        return []
    found = [
        *_undefined("class", when.classes, (each.code for each in plan_year.classes), "class"),
        *_undefined("facts", when.facts, (each.code for each in plan_year.facts), "fact"),
    ]
    for key in ("takes", "waives", "covers_partner"):
        code = getattr(when, key)
        if code and code not in plan_year.by_code:
            found += _undefined(key, [code], plan_year.by_code, "benefit")
        elif code and code not in may_name:
            found.append(Problem((key,), f"“{code}” must come earlier in the list of benefits"))
    for name in ("hours", "salary"):
        low, high = getattr(when, f"{name}_from"), getattr(when, f"{name}_under")
        if low is not None and high is not None and low >= high:
            found.append(Problem((f"{name}_from",), f"it must be less than {name}_under, or nobody fits"))
    return [each.inside("when") for each in found]


def _known_at_hire(plan_year: PlanYear, when: Condition) -> list[Problem]:
    asked = {each.code for each in plan_year.facts if each.question}
    if when.benefits or asked & when.facts.keys():
        return [Problem(("when",), "it must be settled before the employee chooses or answers anything")]
    return _condition(plan_year, when, ())


def _start_rules(plan_year: PlanYear) -> Iterator[Problem]:
    for number, rule in enumerate(plan_year.start_rules, 1):
        found = [
            *_known_at_hire(plan_year, rule.when),
            *_undefined("benefits", rule.benefits, plan_year.by_code, "benefit"),
        ]
        yield from (each.inside(f"start rule {number}") for each in found)


def _schedule(plan_year: PlanYear, schedule: Schedule) -> Iterator[Problem]:
    yield from _known_at_hire(plan_year, schedule.when)
    frequency, days = schedule.frequency, plan_year.pay_dates[schedule.key]
    if schedule.key.partition("-")[0] != frequency:
        yield Problem(("code",), f"it must be “{frequency}”, or begin with “{frequency}-”")
    if frequency in DAYS_APART and not schedule.first_pay_date and not schedule.dates:
        yield Problem(("first_pay_date",), f"pay that comes {frequency.phrase} needs one pay date to count from")
    elif not 0 < len(days) <= MOST_DATES[frequency]:
        yield Problem((), f"it has {len(days)} deduction dates, and may have from 1 to {MOST_DATES[frequency]}")
    elif frequency in DAYS_APART and schedule.first_pay_date and not schedule.dates:
        earliest = earliest_in_step(schedule.first_pay_date, frequency, plan_year.starts_on)
        if len(schedule.but(first_pay_date=earliest).regular_dates(plan_year.starts_on)) > len(days):
            cause = f"nothing is deducted before {long_date(days[0])}; for the whole year, give {earliest}"
            yield Problem(("first_pay_date",), cause, Severity.WARNING)
    for day in schedule.dates:
        if abs(day - plan_year.nearest_day(day)) > MOVED_AT_MOST:
            yield Problem(("dates",), f"{long_date(day)} is more than a week outside the {plan_year.year} plan year")
    yield from (Problem(("dates",), f"{day} is there twice") for day in twice(map(long_date, schedule.dates)))
    earlier = plan_year.schedules[: plan_year.schedules.index(schedule)]
    if first := next((each for each in earlier if each.frequency is frequency and each.when.is_empty), None):
        yield Problem((), f"nobody gets it, because “{first.name}” comes first and fits everyone", Severity.WARNING)


def _adjustments(plan_year: PlanYear) -> Iterator[Problem]:
    premiums = [each.code for each in plan_year.benefits if each.kind != ACCOUNT]
    for adjustment in plan_year.adjustments:
        found = [
            *_condition(plan_year, adjustment.when, plan_year.by_code),
            *_undefined("toward", adjustment.toward, premiums, "benefit with a premium"),
        ]
        if adjustment.toward and adjustment.rate > 0:
            found.append(Problem(("toward",), "only a credit, which has a negative rate, can pay toward a benefit"))
        if adjustment.code in STANDARD_BENEFITS:
            found.append(Problem(("code",), "that code is a benefit's"))
        yield from (each.inside(named("adjustment", adjustment.code)) for each in found)


@cache
def _special_keys() -> tuple[frozenset[str], frozenset[str]]:
    kinds = KINDS.values()
    return frozenset().union(*(each.keys for each in kinds)), frozenset().union(*(each.plan_keys for each in kinds))


def _foreign_keys(value: Frozen, keys: frozenset[str], kind: str) -> Iterator[Problem]:
    for key in sorted(keys):
        if getattr(value, key) != type(value).model_fields[key].default:
            severity = Severity.WARNING if key in HARMLESS_KEYS else Severity.BROKEN
            yield Problem((key,), f"it does not apply to a benefit of the kind “{kind}”", severity)


def _benefit(plan_year: PlanYear, benefit: Benefit) -> Iterator[Problem]:
    kind, usual_kind = KINDS.get(benefit.kind), STANDARD_BENEFITS.get(benefit.code, (benefit.kind,))[0]
    if kind is None or usual_kind != benefit.kind:
        yield Problem(("kind",), f"it must be {usual_kind if kind else ' or '.join(KINDS)}")
        return
    if benefit.tiers and benefit.tiers not in plan_year.tiers:
        yield from _undefined("tiers", [benefit.tiers], plan_year.tiers, "list of tiers")
        return
    keys, plan_keys = _special_keys()
    yield from _foreign_keys(benefit, keys - kind.keys, kind.code)
    yield from kind.problems(plan_year, benefit)

    codes = list(plan_year.by_code)
    earlier = codes[: codes.index(benefit.code)]
    yield from _condition(plan_year, benefit.when, earlier)
    for relationship, when in (benefit.covers or {}).items():
        yield from (each.inside("covers", relationship) for each in _condition(plan_year, when, earlier))
    shares_of = benefit.amount.most_percent_of if benefit.amount else ()
    yield from (each.inside("amount") for each in _undefined("most_percent_of", shares_of, earlier, "earlier benefit"))
    if benefit.code == MEDICAL and (accounts := sorted(benefit.depends_on.intersection(HEALTH_ACCOUNTS))):
        yield Problem((), f"it cannot depend on “{accounts[0]}”, because the medical plan decides who may have that")
    if benefit.default:
        yield from _undefined("default", [benefit.default], (plan.code for plan in benefit.plans), "plan")
    if kind.bases and not benefit.plans:
        yield Problem(("plan",), "it has no plan, so nobody is offered it", Severity.INCOMPLETE)
    elif kind.bases and not benefit.current_plans:
        effect = "nobody can enroll in anything" if benefit.code == MEDICAL else "nobody new is offered it"
        yield Problem(("plan",), f"every plan is retired, so {effect}", Severity.WARNING)
    for code in twice(plan.code for plan in benefit.plans):
        yield Problem(("plan",), f"two have the code “{code}”")
    for name in twice(plan.name.casefold() for plan in benefit.plans):
        yield Problem(("plan",), f"two are named “{name}”", Severity.REFUSED)

    for plan in benefit.plans if kind.bases else ():
        found = [
            *_foreign_keys(plan, plan_keys - kind.plan_keys, kind.code),
            *_undefined("carrier", filter(None, [plan.carrier]), (each.code for each in plan_year.carriers), "carrier"),
            *_undefined("subgroups", plan.subgroups, (each.code for each in plan_year.classes), "class"),
        ]
        if plan.code == WAIVED:
            found.append(Problem(("code",), "that code is reserved"))
        # A plan's own conditions may look at who is on this very benefit.
        rows = [((), plan.when), *(((f"rates row {n}",), rate.when) for n, rate in enumerate(plan.rates, 1))]
        for place, when in rows:
            may_name = earlier if benefit.code in (when.takes, when.waives) else [*earlier, benefit.code]
            found += (each.inside(*place) for each in _condition(plan_year, when, may_name))
        for name in ("deductible", "out_of_pocket"):
            single, family = getattr(plan.terms, name) or (0, 0)
            if not isinstance(family, str) and (isinstance(single, str) or single > family):
                found.append(Problem(("terms", name), "the single figure is above the family's", Severity.REFUSED))
        found += [] if is_broken(found) else rates.problems(plan_year, benefit, plan)
        yield from (each.inside(named("plan", plan.code)) for each in found)
