"""Random years through the real ledger. BENEFITS_RANDOM_YEARS sets how many for each pay frequency."""

import os
from collections import defaultdict
from datetime import date
from decimal import Decimal
from itertools import combinations
from random import Random

import pytest

from enrollment.ledger import booking
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from policy import catalog as catalogs
from policy.models import PayDate, PlanYear
from policy.rules import payroll
from policy.rules.codes import ACCOUNTS, HEALTH_PLANS, Benefit, Frequency
from policy.rules.dates import month_end
from policy.rules.money import dollars, to_cents
from policy.rules.pay_calendars import pay_dates
from policy.rules.refusals import Refused
from policy.rules.statement import verify
from tests.ledger.desk import HDHP, add_next_year
from tests.ledger.random_year import RandomYear

YEARS = int(os.environ.get("BENEFITS_RANDOM_YEARS", "2"))
YEAR_END = date(2027, 12, 31)


@pytest.fixture
def calendars(demo):
    for frequency in (Frequency.WEEKLY, Frequency.MONTHLY):
        calendar = PlanYear.objects.get().pay_calendars.create(frequency=frequency)
        PayDate.objects.bulk_create(
            PayDate(calendar=calendar, date=day) for day in pay_dates(frequency, 2027, date(2027, 1, 1))
        )
    add_next_year()


@pytest.mark.parametrize("frequency", Frequency)
def test_every_year_adds_up(calendars, hr_user, frequency):
    for number in range(YEARS):
        check_year(RandomYear(Random(f"{frequency} {number}"), number, frequency, hr_user))


def check_year(year):
    before = year.deductions()
    for _ in year.play():
        after = year.deductions()
        closed_before, closed_after = ([d for d in each if d.pay_date < year.today] for each in (before, after))
        assert closed_after == closed_before
        before = after
        check_what_is_held_still_passes(year)

    outcome = Outcome(year)
    outcome.check_lines_never_overlap()
    outcome.check_nothing_is_deducted_without_coverage()
    outcome.check_premiums_net_to_the_coverage_that_stood()
    outcome.check_no_limit_is_passed()
    outcome.check_the_final_election_stands_to_the_cent()
    assert booking.rebook_each([year.employee.pk], year.today) == booking.Changes()


def check_what_is_held_still_passes(year):
    """Otherwise the employee could not so much as change a beneficiary."""
    try:
        case = year.case("no_event")
    except Refused:
        return
    assert verify(case, case.held).changed == ()


class Outcome:
    def __init__(self, year):
        self.employee, self.plan_year = year.employee, catalogs.current().years[2027]
        self.booked = [row.booked for row in year.employee.coverage_lines.all()]
        self.lines = [each.line for each in self.booked if each.replaced_on is None]
        self.deductions, self.tasks = year.deductions(), " ".join(task.detail for task in year.tasks())
        self.totals = defaultdict(Decimal)
        for each in self.deductions:
            self.totals[each.benefit] += each.amount
        self.file = EmployeeFile.of(year.employee.pk)
        records = self.file.of_year(2027, RecordState.IN_FORCE)
        stays = records and (self.file.last_day(records[-1]) or YEAR_END) >= YEAR_END
        self.final = records[-1].statement.elections if stays else None

    def line(self, benefit, day):
        return next((line for line in self.lines if line.benefit is benefit and line.covers(day)), None)

    def check_lines_never_overlap(self):
        """On no day on which both were known, so also not now."""
        for one, other in combinations(self.booked, 2):
            known = max(one.recorded_on, other.recorded_on)
            if one.line.benefit is other.line.benefit and one.is_known_on(known) and other.is_known_on(known):
                assert one.line.ends_on < other.line.starts_on or other.line.ends_on < one.line.starts_on

    def check_nothing_is_deducted_without_coverage(self):
        for each in (each for each in self.deductions if each.benefit and each.amount > 0):
            known = (booked.line for booked in self.booked if booked.is_known_on(each.pay_date))
            assert any(line.benefit is each.benefit and line.covers(each.pay_date) for line in known)
        for account in ACCOUNTS:
            kept = payroll.contributions(self.booked, self.plan_year.pay_dates, account)
            assert self.totals[account] == sum(kept.values())
            assert all(self.line(account, day) for day, amount in kept.items() if amount)
        if left := self.employee.termination_date:
            assert all(line.ends_on <= month_end(left) for line in self.lines)
        for line in self.lines:
            medical = [self.line(Benefit.MEDICAL, day) for day in (line.starts_on, line.ends_on)]
            assert line.benefit is not Benefit.HSA or all(each.plan_code == HDHP for each in medical)
            assert line.benefit is not Benefit.HSA or not self.line(Benefit.HEALTHCARE_FSA, line.starts_on)
            assert all(person.birth_date <= line.starts_on for person in line.people)
            assert all(
                line.ends_on <= month_end(person.birth_date.replace(year=person.birth_date.year + 26, day=1))
                for person in line.people
                if person.is_child
            )
            assert sum(not person.is_child for person in line.people) <= 1

    def check_premiums_net_to_the_coverage_that_stood(self):
        due = sum(
            to_cents(line.monthly * 12 / len(calendar))
            for day, calendar in payroll.paydays(self.booked, self.plan_year.pay_dates)
            for line in self.lines
            if line.covers(day)
        )
        assert sum(total for benefit, total in self.totals.items() if benefit not in ACCOUNTS) == due

    def check_no_limit_is_passed(self):
        assert self.totals[Benefit.HEALTHCARE_FSA] + self.totals[Benefit.LIMITED_FSA] <= 3300
        assert self.totals[Benefit.DEPENDENT_CARE] <= 5000
        for line in (line for line in self.lines if line.benefit is Benefit.LIFE):
            approved = [each.cover for each in self.file.approvals if each.starts_on <= line.starts_on]
            assert line.cover_in_force <= max([2 * 90000, *approved])
        if self.final is None:
            return
        medicare = self.final.hsa_facts.medicare_from or date.max
        firsts = [date(2027, month, 1) for month in range(1, 13) if date(2027, month, 1) < medicare]
        months = [line for first in firsts if (line := self.line(Benefit.MEDICAL, first)) and line.hsa_deposits]
        catch_up = 1000 if self.employee.birth_date.year <= 1972 else 0
        most = Decimal(sum((9000 - 1500 if line.people else 4500 - 750) + catch_up for line in months)) / 12
        if self.totals[Benefit.HSA] > most + Decimal("0.01"):
            # Money that was rightly paid in is the employee's, so payroll stops and HR is told.
            assert not self.line(Benefit.HSA, YEAR_END)
            assert "HSA contributions come to" in self.tasks

    def check_the_final_election_stands_to_the_cent(self):
        if self.final is None:
            return
        for benefit in HEALTH_PLANS:
            line = self.line(benefit, YEAR_END)
            assert (line.plan_code if line else "waived") == self.final.choice(benefit)
            staying = {each.name for each in self.final.covered(benefit) if each.birth_date.year != 2001}
            assert not line or {each.name for each in line.people if each.birth_date.year != 2001} == staying
        for account in ACCOUNTS:
            if not self.final.takes(account):
                assert not self.line(account, YEAR_END)
            elif short := self.final.amount(account) - self.totals[account]:
                # Only something learned after the account's last pay date can leave it short, and HR is told.
                own = [each for each in self.booked if each.line.benefit is account]
                until = max(each.line.ends_on for each in own if each.replaced_on is None)
                learned = max(each.recorded_on for each in own)
                assert not any(learned <= day <= until for day, _ in payroll.paydays(own, self.plan_year.pay_dates))
                assert f"No pay date is left for {dollars(short)}" in self.tasks
