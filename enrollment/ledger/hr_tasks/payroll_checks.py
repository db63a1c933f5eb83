"""Money that payroll cannot put right by itself."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from enrollment.ledger import paychecks
from enrollment.ledger.employee_file import RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Task
from policy.rules import hsa, payroll
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, DEPENDENT_CARE, HEALTHCARE_FSA, HSA, LIMITED_FSA, mid_sentence
from policy.rules.dates import long_date
from policy.rules.elections import HsaFacts
from policy.rules.lines import Line
from policy.rules.money import ZERO, dollars, to_cents
from policy.rules.payroll import Booked

PAYROLL = Task.Kind.PAYROLL


def of_each_year(situation: Situation) -> Iterator[Task]:
    frequency = situation.snapshot.pay_frequency
    for year, rows in situation.rows.items():
        plan_year, booked = situation.catalog.years[year], [row.booked for row in rows]
        lines = [each.line for each in booked if each.replaced_on is None]
        if not plan_year.dates_of(plan_year.schedule_key(situation.snapshot)) and any(
            line.ends_on >= situation.today for line in lines
        ):
            yield situation.task(
                PAYROLL,
                f"no calendar:{year}:{frequency}",
                f"They are paid {frequency.phrase}, and {year} has no pay calendar for that, so nothing is being "
                "deducted. Add the calendar.",
                situation.today,
            )
            continue
        yield from _hsa_paid_back(situation, plan_year, booked)
        yield from _change_of_schedule(situation, plan_year, booked)
        records = situation.file.of_year(year, RecordState.IN_FORCE)
        if not records or (situation.file.last_day(records[-1]) or plan_year.ends_on) < plan_year.ends_on:
            continue
        totals = {code: sum(payroll.contributions(booked, plan_year, code).values(), ZERO) for code in ACCOUNTS}
        yield from _shortfalls(situation, plan_year, lines, totals)
        yield from _fsa_excess(situation, plan_year, totals)
        if totals[DEPENDENT_CARE] and len(plan_year.calendar_years) > 1:
            yield from _care_excess(situation, plan_year)
        if totals[HSA]:
            yield from _hsa_excess(situation, plan_year, totals[HSA], records[-1].statement.elections.hsa_facts)


def _by_calendar_year(situation: Situation, code: str) -> dict[int, Decimal]:
    """The law's limit belongs to the calendar year, which a plan year may share with the one before or after it."""
    totals: dict[int, Decimal] = defaultdict(Decimal)
    for year, rows in situation.rows.items():
        booked = [row.booked for row in rows]
        for day, amount in payroll.contributions(booked, situation.catalog.years[year], code).items():
            totals[day.year] += amount
    return totals


def _care_excess(situation: Situation, plan_year: PlanYear) -> Iterator[Task]:
    """A late approval or a new pay schedule can move an election's money from one calendar year to the other."""
    totals = _by_calendar_year(situation, DEPENDENT_CARE)
    for year in plan_year.calendar_years:
        if (excess := totals[year] - plan_year.limit("dependent_care_limit", year=year)) > 0:
            yield situation.task(
                PAYROLL,
                f"care excess:{year}:{excess}",
                f"Their dependent-care deductions in {year} come to {dollars(excess)} more than the legal limit. "
                "Enter a correction that lowers what is still to come, or report the excess as taxable pay.",
            )


def _hsa_excess(situation: Situation, plan_year: PlanYear, total: Decimal, facts: HsaFacts) -> Iterator[Task]:
    lines, years = [row.line for row in situation.current_rows], plan_year.calendar_years
    totals = {plan_year.year: total} if len(years) == 1 else _by_calendar_year(situation, HSA)
    for year in years:
        most = hsa.allowance(lines, plan_year, year, situation.employee.birth_date, facts).most
        if (excess := totals[year] - most) > 0:
            yield situation.task(
                PAYROLL,
                f"hsa excess:{year}:{excess}",
                f"Their {year} HSA contributions come to {dollars(excess)} more than the "
                f"{dollars(most)} that they may now put in. Have them lower what is still to come, or ask the HSA "
                "provider to return the excess before they file their taxes.",
            )


def _fsa_excess(situation: Situation, plan_year: PlanYear, totals: dict[str, Decimal]) -> Iterator[Task]:
    """A new pay frequency can make one FSA take more, before it stops, than the other's election allowed for."""
    both = totals[HEALTHCARE_FSA], totals[LIMITED_FSA]
    if not all(both):
        return
    offered = (plan_year.by_code[code] for code in (HEALTHCARE_FSA, LIMITED_FSA) if code in plan_year.by_code)
    limit = max((plan_year.limit("healthcare_fsa_limit", each.most) for each in offered), default=ZERO)
    if (excess := sum(both, ZERO) - limit) > 0:
        yield situation.task(
            PAYROLL,
            f"fsa excess:{plan_year.year}:{excess}",
            f"Their two {plan_year.year} healthcare FSAs together come to {dollars(excess)} more than the limit. "
            "Enter a correction that lowers the later one.",
        )


def _shortfalls(
    situation: Situation, plan_year: PlanYear, lines: list[Line], totals: dict[str, Decimal]
) -> Iterator[Task]:
    for line in lines:
        is_final = line.benefit in ACCOUNTS and line.ends_on == (line.hsa_until or plan_year.ends_on)
        if is_final and (short := line.annual - totals[line.benefit]) > 0:
            yield situation.task(
                PAYROLL,
                f"shortfall:{plan_year.year}:{line.benefit}:{short}",
                f"No pay date is left for {dollars(short)} of their {plan_year.year} {mid_sentence(line.name)} "
                f"election of {dollars(line.annual)}. Tell the account's provider what was funded.",
            )


def _change_of_schedule(situation: Situation, plan_year: PlanYear, booked: list[Booked]) -> Iterator[Task]:
    """Two calendars seldom meet exactly, so their pay dates can come to more or less than a year's."""
    if len({each.schedule for each in booked}) == 1:
        return
    paydays = list(payroll.paydays(booked, plan_year))
    changes = [day for (_, before), (day, calendar) in pairwise(paydays) if calendar != before]
    if not changes:
        return
    lines = [each.line for each in booked if each.replaced_on is None and each.line.covers(changes[-1])]
    charged = {line.benefit: line.premium.employee for line in lines if not line.is_credit}
    yearly = sum(charged.values(), ZERO)
    for allowance in (line for line in lines if line.toward):
        yearly -= min(allowance.premium.employee, sum((charged.get(code, ZERO) for code in allowance.toward), ZERO))
    difference = to_cents(sum((yearly / len(calendar) for _, calendar in paydays), ZERO) - yearly)
    if abs(difference) >= 1:
        what = "frequency" if len({each.schedule.partition("-")[0] for each in booked}) > 1 else "schedule"
        yield situation.task(
            PAYROLL,
            f"frequency:{changes[-1]}",
            f"Their pay {what} changed, so their {plan_year.year} paychecks take about {dollars(abs(difference))} "
            f"{'more' if difference > 0 else 'less'} in premiums than their coverage costs. Settle it by hand.",
            changes[-1],
        )


def _hsa_paid_back(situation: Situation, plan_year: PlanYear, booked: list[Booked]) -> Iterator[Task]:
    if not any(each.replaced_on and each.line.benefit == HSA for each in booked):
        return
    for each in paychecks.of_year(booked, situation.catalog, plan_year.year):
        if each.benefit == HSA and each.amount < 0:
            yield situation.task(
                PAYROLL,
                f"hsa paid back:{each.pay_date}",
                f"The {long_date(each.pay_date)} payroll pays back {dollars(-each.amount)} of HSA deductions that a "
                "backdated change undid. Ask the HSA provider to return it first.",
                each.pay_date,
            )
