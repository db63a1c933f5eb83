"""Money that no pay run can put right, because it has no pay date or is with an HSA's provider."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from enrollment.ledger.employee_file import RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Task
from enrollment.payroll import loading, statements
from policy.rules import hsa
from policy.rules.catalog import PlanYear
from policy.rules.codes import HSA, MEDICAL
from policy.rules.dates import long_date
from policy.rules.money import dollars
from policy.rules.timing import MOVED_AT_MOST

PAYROLL = Task.Kind.PAYROLL
#: Causes that pay runs now settle. Tasks opened before there were any stay open, as that money was left to HR.
LEFT_TO_HR = ("frequency", "shortfall", "care excess", "fsa excess")


def is_left_to_hr(task: Task) -> bool:
    return task.kind == PAYROLL and task.cause.split(":")[1] in LEFT_TO_HR


def of_missing_calendars(situation: Situation) -> Iterator[Task]:
    frequency = situation.snapshot.pay_frequency
    for year, booked in situation.booked.items():
        plan_year = situation.catalog.years[year]
        is_covered = any(each.replaced_on is None and each.line.ends_on >= situation.today for each in booked)
        if is_covered and not plan_year.dates_of(plan_year.schedule_key(situation.snapshot)):
            yield situation.task(
                PAYROLL,
                f"no calendar:{year}:{frequency}",
                f"They are paid {frequency.phrase}, and {year} has no pay calendar for that, so nothing is being "
                "deducted. Add the calendar.",
                situation.today,
            )


def of_the_hsa(situation: Situation) -> Iterator[Task]:
    """Pay runs stop at the limit, so only a change to what was elected or covered leaves too much in an HSA."""
    booked = [each for own in situation.booked.values() for each in own]
    if not any(each.replaced_on and each.line.benefit in (HSA, MEDICAL) for each in booked):
        return
    if not any(x.line.benefit == HSA and x.line.starts_on - MOVED_AT_MOST <= situation.today for x in booked):
        return
    for each in statements.every_deduction(situation.employee, situation.catalog):
        if each.benefit == HSA and each.amount < 0:
            yield situation.task(
                PAYROLL,
                f"hsa paid back:{each.pay_date}",
                f"The {long_date(each.pay_date)} payroll pays back {dollars(-each.amount)} of HSA deductions that a "
                "backdated change undid. Ask the HSA provider to return it first.",
                each.pay_date,
            )
    totals: dict[int, Decimal] = defaultdict(Decimal)
    for total in loading.book_of(situation.employee, situation.catalog).reach(date.max).totals_on(date.max):
        if total.item.charge.benefit == HSA:
            # What is settled after a plan year, in a calendar year with no HSA, counts for the plan year's last.
            last = situation.catalog.years[total.item.plan_year].ends_on.year
            has_own = any(line.benefit == HSA and line.starts_on.year == total.year for line in situation.lines)
            totals[total.year if has_own and total.paid > 0 else min(total.year, last)] += total.paid
    for year in situation.booked:
        yield from _hsa_excess(situation, situation.catalog.years[year], totals)


def _hsa_excess(situation: Situation, plan_year: PlanYear, totals: dict[int, Decimal]) -> Iterator[Task]:
    records = situation.file.of_year(plan_year.year, RecordState.IN_FORCE)
    if not records or (situation.file.last_day(records[-1]) or plan_year.ends_on) < plan_year.ends_on:
        return
    lines, facts = situation.lines, records[-1].statement.elections.hsa_facts
    for year in plan_year.calendar_years:
        most = hsa.allowance(lines, plan_year, year, situation.employee.birth_date, facts).most
        if (excess := totals[year] - most) > 0:
            yield situation.task(
                PAYROLL,
                f"hsa excess:{year}:{excess}",
                f"Their {year} HSA contributions come to {dollars(excess)} more than the "
                f"{dollars(most)} that they may now put in. Payroll takes no more. Ask the HSA "
                "provider to return the excess before they file their taxes.",
            )
