"""Money that payroll cannot put right by itself."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from enrollment.ledger import paychecks
from enrollment.ledger.employee_file import RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Task
from policy.rules import hsa, payroll
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, Benefit, Frequency
from policy.rules.dates import long_date
from policy.rules.lines import Line
from policy.rules.money import ZERO, dollars, to_cents
from policy.rules.payroll import Booked

PAYROLL = Task.Kind.PAYROLL


def of_each_year(situation: Situation) -> Iterator[Task]:
    frequency = Frequency(situation.employee.pay_frequency)
    for year, rows in situation.rows.items():
        plan_year, booked = situation.catalog.years[year], [row.booked for row in rows]
        lines = [each.line for each in booked if each.replaced_on is None]
        if not plan_year.pay_dates.get(frequency) and any(line.ends_on >= situation.today for line in lines):
            yield situation.task(
                PAYROLL,
                f"no calendar:{year}:{frequency}",
                f"They are paid {frequency.phrase}, and {year} has no pay calendar for that, so nothing is being "
                "deducted. Add the calendar.",
                situation.today,
            )
            continue
        yield from _hsa_paid_back(situation, plan_year, booked)
        yield from _change_of_frequency(situation, plan_year, booked)
        records = situation.file.of_year(year, RecordState.IN_FORCE)
        if not records or (situation.file.last_day(records[-1]) or plan_year.ends_on) < plan_year.ends_on:
            continue
        totals = {
            each: sum(payroll.contributions(booked, plan_year.pay_dates, each).values(), ZERO) for each in ACCOUNTS
        }
        yield from _shortfalls(situation, plan_year, lines, totals)
        yield from _fsa_excess(situation, plan_year, totals)
        if totals[Benefit.HSA]:
            facts = records[-1].statement.elections.hsa_facts
            most = hsa.allowance_under(lines, plan_year, situation.employee.birth_date, facts).most
            yield from _hsa_excess(situation, plan_year, totals[Benefit.HSA], most)


def _hsa_excess(situation: Situation, plan_year: PlanYear, total: Decimal, most: Decimal) -> Iterator[Task]:
    if total > most:
        yield situation.task(
            PAYROLL,
            f"hsa excess:{plan_year.year}:{total - most}",
            f"Their {plan_year.year} HSA contributions come to {dollars(total - most)} more than the "
            f"{dollars(most)} that they may now put in. Have them lower what is still to come, or ask the HSA "
            "provider to return the excess before they file their taxes.",
        )


def _fsa_excess(situation: Situation, plan_year: PlanYear, totals: dict[Benefit, Decimal]) -> Iterator[Task]:
    """A new pay frequency can make one FSA take more, before it stops, than the other's election allowed for."""
    both = totals[Benefit.HEALTHCARE_FSA], totals[Benefit.LIMITED_FSA]
    if all(both) and (excess := sum(both, ZERO) - plan_year.healthcare_fsa_limit) > 0:
        yield situation.task(
            PAYROLL,
            f"fsa excess:{plan_year.year}:{excess}",
            f"Their two {plan_year.year} healthcare FSAs together come to {dollars(excess)} more than the limit. "
            "Enter a correction that lowers the later one.",
        )


def _shortfalls(
    situation: Situation, plan_year: PlanYear, lines: list[Line], totals: dict[Benefit, Decimal]
) -> Iterator[Task]:
    for line in lines:
        is_final = line.benefit in ACCOUNTS and line.ends_on == (line.hsa_until or plan_year.ends_on)
        if is_final and (short := line.annual - totals[line.benefit]) > 0:
            yield situation.task(
                PAYROLL,
                f"shortfall:{plan_year.year}:{line.benefit}:{short}",
                f"No pay date is left for {dollars(short)} of their {plan_year.year} {line.benefit.phrase} election of "
                f"{dollars(line.annual)}. Tell the account's provider what was funded.",
            )


def _change_of_frequency(situation: Situation, plan_year: PlanYear, booked: list[Booked]) -> Iterator[Task]:
    """Two calendars seldom meet exactly, so their pay dates can come to more or less than a year's."""
    if len({each.frequency for each in booked}) == 1:
        return
    paydays = list(payroll.paydays(booked, plan_year.pay_dates))
    changes = [day for (_, before), (day, calendar) in pairwise(paydays) if calendar != before]
    if not changes:
        return
    lines = [each.line for each in booked if each.replaced_on is None and each.line.covers(changes[-1])]
    yearly = 12 * sum((line.monthly for line in lines if line.benefit not in ACCOUNTS), ZERO)
    difference = to_cents(sum((yearly / len(calendar) for _, calendar in paydays), ZERO) - yearly)
    if abs(difference) >= 1:
        yield situation.task(
            PAYROLL,
            f"frequency:{changes[-1]}",
            f"Their pay frequency changed, so their {plan_year.year} paychecks take about {dollars(abs(difference))} "
            f"{'more' if difference > 0 else 'less'} in premiums than their coverage costs. Settle it by hand.",
            changes[-1],
        )


def _hsa_paid_back(situation: Situation, plan_year: PlanYear, booked: list[Booked]) -> Iterator[Task]:
    if not any(each.replaced_on and each.line.benefit is Benefit.HSA for each in booked):
        return
    for each in paychecks.of_year(booked, situation.catalog, plan_year.year):
        if each.benefit is Benefit.HSA and each.amount < 0:
            yield situation.task(
                PAYROLL,
                f"hsa paid back:{each.pay_date}",
                f"The {long_date(each.pay_date)} payroll pays back {dollars(-each.amount)} of HSA deductions that a "
                "backdated change undid. Ask the HSA provider to return it first.",
                each.pay_date,
            )
