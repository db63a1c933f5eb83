"""What coverage costs over a plan year, to set a draft of next year beside this one."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from policy.rules import hsa, payroll
from policy.rules.catalog import PlanYear
from policy.rules.codes import ADJUSTMENT, HSA
from policy.rules.dates import add_months
from policy.rules.elections import HsaFacts
from policy.rules.lines import Line
from policy.rules.money import ZERO
from policy.rules.values import Frozen


class Cost(Frozen):
    employees: Decimal = ZERO
    #: None where a rate does not give the employer's share.
    employer: Decimal | None = ZERO

    def __add__(self, other: "Cost") -> "Cost":
        employer = None if self.employer is None or other.employer is None else self.employer + other.employer
        return Cost(employees=self.employees + other.employees, employer=employer)


def for_a_whole_year(lines: Sequence[Line], plan_year: PlanYear) -> list[Line]:
    """Coverage that is in force on one day, as if it had run all year."""
    days = {"starts_on": plan_year.starts_on, "ends_on": plan_year.ends_on}
    return [each.but(**days, look_back=None, leaves=(), cutover=None, paid_before=()) for each in lines]


def per_paycheck(lines: Sequence[Line], day: date, pay_dates: int) -> Decimal:
    """Premiums and surcharges, less credits. What goes into an account is the employee's own money, and is left out."""
    return sum(payroll.premiums_on(lines, day, pay_dates).values(), ZERO)


def costs(lines: Sequence[Line], plan_year: PlanYear, schedule: str, facts: HsaFacts) -> dict[str, Cost]:
    """By code. Employees pay what payroll deducts, and the employer the rest of what is billed, paid out or put in."""
    deducted = _deducted(lines, plan_year, schedule)
    # An allowance is netted off deductions, so the employer pays what they would have been without it.
    priced = [each for each in lines if not each.toward]
    without_allowances = _deducted(priced, plan_year, schedule) if len(priced) < len(lines) else deducted
    firsts = [add_months(plan_year.starts_on, month) for month in range(12)]
    found: dict[str, Cost] = {}
    for code in dict.fromkeys(each.benefit for each in priced):
        own = [each for each in priced if each.benefit == code]
        employer = without_allowances[code] - deducted[code]
        if own[0].kind == ADJUSTMENT:
            found[code] = Cost(employees=ZERO if own[0].is_cash else deducted[code], employer=-deducted[code])
            continue
        found[code] = Cost(employees=deducted[code], employer=employer)
        for line in (each for each in own if each.members and not each.is_account):
            share = line.monthly_premium.employer
            found[code] += Cost(employer=None if share is None else share * sum(map(line.covers, firsts)))
    if deposit := hsa.employer_deposit(lines, plan_year, facts):
        found[HSA] = found.get(HSA, Cost()) + Cost(employer=deposit)
    return found


def _deducted(lines: Sequence[Line], plan_year: PlanYear, schedule: str) -> dict[str, Decimal]:
    booked = [payroll.Booked(line, schedule, date.min) for line in lines]
    found: dict[str, Decimal] = defaultdict(lambda: ZERO)
    for charge, amount in payroll.Costs(booked, plan_year, date.min).before(date.max).items():
        found[charge.benefit] += amount
    return found
