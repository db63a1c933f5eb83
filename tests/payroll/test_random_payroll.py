"""Random years with payroll in them. BENEFITS_RANDOM_YEARS sets how many for each case.

To add something that can happen, give `PayrollYear` a method and a weight in `actions`.
"""

import os
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest
from django.db import transaction

from enrollment.ledger import booking, leaves
from enrollment.models import Balance, Leave, PayRun, Settlement
from enrollment.payroll import loading, runs, settling
from enrollment.payroll.entries import ENTRIES, Part
from enrollment.payroll.rows import ROWS
from policy import catalog as catalogs
from policy.edits import proposals
from policy.jobs import running
from policy.models import SetupEdit
from policy.rules import hsa
from policy.rules.codes import ACCOUNTS, DEPENDENT_CARE, HSA
from policy.rules.elections import HsaFacts
from policy.rules.leave import Repayment
from policy.rules.payroll import HEALTHCARE_FSAS, Costs
from tests.filings.against_the_roster import check_filings
from tests.ledger.desk import add_next_year
from tests.ledger.random_year import RandomYear
from tests.ledger.test_random_years import juniper_from

YEARS = int(os.environ.get("BENEFITS_RANDOM_YEARS", "1"))


class PayrollYear(RandomYear):
    def __init__(self, *args):
        #: What payroll was last given for each pay date, and each run as it was first seen closed.
        self.given, self.closed = {}, {}
        super().__init__(*args)
        self.edit(annual_salary=self.chance.choice([24000, 78000]))

    def actions(self):
        own = {self.export: 14, self.take_leave: 4, self.come_back: 1, self.settle: 3, self.run_daily: 3}
        edits = {
            self.reprice: 3,
            self.change_minimum_hours: 1,
            self.move_a_pay_date: 1,
            self.undo: 3,
            self.move_start: 1,
        }
        return super().actions() | own | edits

    def edit_set_up(self, change, **options):
        old = catalogs.current().years[self.plan_year.year]
        self.confirm(proposals.propose("Test", old, old.but(**change(old)), self.hr_user, **options))

    def confirm(self, edit):
        assert not running.run_here(edit.preview).failed
        assert not running.run_here(proposals.confirm(edit, self.hr_user)).failed

    def reprice(self):
        first = self.chance.choice([None, *[self.plan_year.starts_on + self.days(300)] * 3])
        self.edit_set_up(self.other_rates, rates_from=first)

    def other_rates(self, year):
        times = self.chance.choice([10, 11, 13])
        return {"benefits": tuple(each.but(rates_per_year=times) if each.plans else each for each in year.benefits)}

    def change_minimum_hours(self):
        self.edit_set_up(lambda year: {"minimum_hours": Decimal(30 if year.minimum_hours == 45 else 45)})

    def move_a_pay_date(self):
        def moved(year, schedule):
            *days, last = year.pay_dates[schedule.key]
            return schedule.but(dates=(*days, last - timedelta(1)))

        if all(day < self.plan_year.ends_on - timedelta(40) for day in (self.today, *self.given)):
            self.edit_set_up(lambda year: {"schedules": tuple(moved(year, each) for each in year.schedules)})

    def undo(self):
        """An edit of some time ago, or a slip of a moment ago, which must leave no trace."""
        edit = SetupEdit.objects.filter(saved_on__isnull=False, is_undone=False, undoes=None).first()
        if edit and self.chance.random() < 0.5:
            self.confirm(proposals.propose_undoing(edit, self.hr_user))
            return
        booking.rebook(self.employee.pk, self.today)
        before = self.state()
        self.edit_set_up(self.chance.choice([self.other_rates, lambda year: {"minimum_hours": Decimal(79)}]))
        self.confirm(proposals.propose_undoing(SetupEdit.objects.first(), self.hr_user))
        assert self.state() == before

    def state(self):
        lines = sorted(repr(row.line) for row in self.employee.coverage_lines.current())
        return lines, self.deductions(), {task.cause for task in self.tasks()}

    def move_start(self):
        if self.employee.hire_date >= self.plan_year.starts_on and not self.employee.termination_date:
            self.edit(hire_date=self.employee.hire_date + self.days(80) - timedelta(30))

    def export(self):
        """Early, twice or never."""
        coming = [day for day in loading.book_of(self.employee, catalogs.current()).paydays if day >= self.today]
        for day in self.chance.sample(coming[:4], min(2, len(coming))):
            self.given[day] = rows_of(runs.stored(runs.export(day, "HR").run))

    def take_leave(self):
        chance, first = self.chance, self.today + self.days(50) - timedelta(15)
        if all(each.terms.last_day < first for each in self.employee.leaves.all()):
            Leave.objects.create(
                employee=self.employee,
                starts_on=first,
                ends_on=chance.choice([None, *[first + self.days(90)] * 3]),
                entered_on=self.today,
                repayment=chance.choice(list(Repayment)),
                paychecks=chance.randint(1, 6),
                dropped=[code for code in self.plan_year.by_code if chance.random() < 0.15],
                prorates_fsa=chance.random() < 0.5,
            )
            self.follow_leave()

    def come_back(self):
        self.employee.leaves.filter(ends_on=None, starts_on__lte=self.today).update(ends_on=self.today)
        self.follow_leave()

    def follow_leave(self):
        self.employee.refresh_from_db()
        leaves.tell_directory(self.employee)
        booking.rebook(self.employee.pk, self.today)

    def settle(self):
        runs.close(self.today)
        kind = self.chance.choice(list(Settlement.Kind))
        run = PayRun.objects.filter(is_closed=True, paychecks__employee=self.employee).first()
        run = run if kind is Settlement.Kind.NOT_TAKEN else None
        most = settling.taken_in(run, self.employee) if run else settling.owed(self.employee, self.today)
        amounts = {item: amount for item, amount in most.items() if amount > 0 and self.chance.random() < 0.6}
        settling.record(self.employee, kind, amounts, today=self.today, run=run, reason="Test")

    def check_no_past_pay_date_changes(self):
        """Whether or not anything has closed it yet."""
        past = [day for day in loading.book_of(self.employee, catalogs.current()).paydays if day < self.today]
        for day in past[-3:]:
            rows = rows_of(runs.preview(day))
            assert rows == self.closed.setdefault(day, self.given.get(day, rows))


def rows_of(paychecks):
    return [row for each in paychecks for row in ROWS.validate_json(each.rows)]


@pytest.mark.parametrize("plans", [1, 7, "software", "state-college"])
def test_closed_runs_and_the_balance_equal_the_cost_and_no_limit_is_passed(employer, hr_user, plans):
    plan_year = employer(juniper_from(plans) if isinstance(plans, int) else plans)
    add_next_year(plan_year.enrollment_opens + timedelta(365), plan_year.enrollment_closes + timedelta(365))
    for number in range(YEARS):
        chance = Random(f"payroll {plans} {number}")
        with transaction.atomic():
            year = PayrollYear(plan_year, chance, number, chance.choice(plan_year.schedules).frequency, hr_user)
            for _ in year.play():
                year.check_no_past_pay_date_changes()
            year.on(year.today + year.days(90)).run_daily()
            check_the_books(year)
            check_filings(year.employee)
            transaction.set_rollback(True)


def check_the_books(year):
    employee, catalog = year.employee, catalogs.current()
    for day, rows in (year.closed | year.given).items():
        assert day >= year.today or rows_of(runs.stored(runs.run_of(day))) == rows
    if not employee.records.exists():
        return

    paid, forgiven, book = Counter(), Counter(), loading.book_of(employee, catalog)
    for paycheck in employee.paychecks.filter(run__is_current=True, run__is_closed=True).select_related("run"):
        day, entries = paycheck.run.pay_date, ENTRIES.validate_json(paycheck.entries)
        taken = sum(each.amount for each in entries if each.part is not Part.LAPSED)
        assert sum(row.amount for row in rows_of([paycheck])) == taken
        assert paycheck.amount <= max(book.cap(each) for each, _ in book.gross_pay)
        for entry in entries:
            (forgiven if entry.part is Part.LAPSED else paid)[entry.item.charge, day.year] += entry.amount
    for each in employee.settlements.all():
        key = loading.item_of(each).charge, (each.run.pay_date if each.run else each.recorded_on).year
        (forgiven if each.kind == "write_off" else paid)[key] += -each.amount if each.run else each.amount

    booked = [row.booked for row in employee.coverage_lines.all()]
    cost = Costs(booked, catalog.years[year.plan_year.year], year.today).before(year.today)
    balance = {item.charge: amount for item, amount in settling.owed(employee, year.today).items()}
    assert Balance.objects.get(employee=employee).amount == sum(balance.values())
    for charge in {*cost, *(charge for charge, _ in paid)}:
        own_paid, own_forgiven = (sum(x for key, x in each.items() if key[0] == charge) for each in (paid, forgiven))
        # Exact, unless something was forgiven whose cost was undone afterward.
        assert 0 <= cost.get(charge, 0) - own_paid - balance.get(charge, 0) <= own_forgiven
    check_the_limits(year, booked, paid)

    # With time, nothing is left owing but what is billed, or waits for someone to come back.
    if not employee.leaves.filter(repayment=Repayment.BILLED) and not employee.leaves.filter(ends_on=None):
        assert all(item.charge.benefit in ACCOUNTS for item in settling.owed(employee, date.max))


def check_the_limits(year, booked, paid):
    plan_year = year.plan_year

    def total(codes, when=None):
        return sum(amount for (charge, on), amount in paid.items() if charge.benefit in codes and when in (None, on))

    assert total(HEALTHCARE_FSAS) <= plan_year.limit("healthcare_fsa_limit")
    for each in plan_year.calendar_years:
        assert total([DEPENDENT_CARE], each) <= plan_year.limit("dependent_care_limit", year=each)
        # A later change can lower an HSA's limit below what is in, so this is the most that it has ever been.
        views = ([x.line for x in booked if x.is_known_on(known.recorded_on)] for known in booked)
        limits = (hsa.allowance(lines, plan_year, each, year.employee.birth_date, HsaFacts()).most for lines in views)
        assert total([HSA], each) <= max(limits, default=Decimal(0))
