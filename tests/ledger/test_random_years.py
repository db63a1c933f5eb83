"""Random years through the real ledger. BENEFITS_RANDOM_YEARS sets how many for each case."""

import os
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from enrollment.ledger import booking
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.payroll import statements
from policy import catalog as catalogs
from policy.demo.demo_data import juniper
from policy.rules import payroll
from policy.rules.codes import ACCOUNTS, DEPENDENT_CARE, HEALTHCARE_FSA, HSA, LIMITED_FSA, MEDICAL, PEOPLE, Frequency
from policy.rules.conditions import ALWAYS
from policy.rules.dates import add_months, birthday, month_end
from policy.rules.money import to_cents
from policy.rules.refusals import Refused
from policy.rules.statement import verify
from policy.rules.timing import Schedule
from tests.employers import NAMES
from tests.filings.against_the_roster import check_filings
from tests.ledger.desk import add_next_year
from tests.ledger.random_year import RandomYear

YEARS = int(os.environ.get("BENEFITS_RANDOM_YEARS", "2"))


def juniper_from(month):
    """The demo's plans, with every pay frequency."""
    start = date(2027, month, 1)
    window = {"enrollment_opens": start - timedelta(61), "enrollment_closes": start - timedelta(42)}
    schedules = tuple(Schedule(name=each.label, frequency=each, first_pay_date=start) for each in Frequency)
    plans = juniper()
    return plans.but(year=plans.year.but(starts_on=start, **window), schedules=schedules)


@pytest.fixture
def play(employer, hr_user):
    def play(plans, seed, frequency=None):
        plan_year = employer(plans)
        add_next_year(plan_year.enrollment_opens + timedelta(365), plan_year.enrollment_closes + timedelta(365))
        for number in range(YEARS):
            chance = Random(f"{seed} {number}")
            paid = frequency or chance.choice(plan_year.schedules).frequency
            check_year(year := RandomYear(plan_year, chance, number, paid, hr_user))
            check_filings(year.employee, reads_every_day=seed in (7, "software") and number == 0)

    return play


@pytest.mark.parametrize(("month", "frequency"), [*((1, each) for each in Frequency), (7, None)])
def test_every_year_adds_up(play, month, frequency):
    play(juniper_from(month), frequency or month, frequency)


@pytest.mark.parametrize("name", NAMES)
def test_any_employers_year_adds_up(play, name):
    play(name, name)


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
    # Only a new job can bring something, and then it is given unasked.
    given = {each.code for each in case.plan_year.benefits if each.automatic and not case.held_choice(each.code)}
    assert set(verify(case, case.held).changed) <= given


class Outcome:
    def __init__(self, year):
        self.employee, self.plan_year = year.employee, catalogs.current().years[year.plan_year.year]
        self.last_day = self.plan_year.ends_on
        self.booked = [row.booked for row in year.employee.coverage_lines.all()]
        self.lines = [each.line for each in self.booked if each.replaced_on is None]
        self.deductions, self.tasks = year.deductions(), " ".join(task.detail for task in year.tasks())
        self.totals = defaultdict(Decimal)
        for each in self.deductions:
            self.totals[each.benefit] += each.amount
        # What an account's limit left no room for.
        self.lapsed = defaultdict(Decimal)
        for each in statements.to_date(year.employee, catalogs.current(), date.max):
            assert not each.balance
            self.lapsed[each.item.charge.benefit] += each.forgiven
        self.file = EmployeeFile.of(year.employee.pk)
        records = self.file.of_year(self.plan_year.year, RecordState.IN_FORCE)
        stays = records and (self.file.last_day(records[-1]) or self.last_day) >= self.last_day
        # A change in the year's last month may start only after it.
        self.too_late = {
            code for each in records for code in each.statement.changed if each.statement.start_of(code) > self.last_day
        }
        self.final = records[-1].statement.elections if stays else None

    def line(self, benefit, day):
        return next((line for line in self.lines if line.benefit == benefit and line.covers(day)), None)

    def limit_of(self, code):
        return self.plan_year.by_code[code].child_age_limit or 26

    def check_lines_never_overlap(self):
        """On no day on which both were known, so also not now."""
        for one, other in combinations(self.booked, 2):
            known = max(one.recorded_on, other.recorded_on)
            if one.line.benefit == other.line.benefit and one.is_known_on(known) and other.is_known_on(known):
                assert one.line.ends_on < other.line.starts_on or other.line.ends_on < one.line.starts_on

    def check_nothing_is_deducted_without_coverage(self):
        for each in (each for each in self.deductions if each.benefit and each.amount > 0 and not each.is_cash):
            known = (booked.line for booked in self.booked if booked.is_known_on(each.pay_date))
            # An account makes up a balance in its own row, where a premium has arrears.
            last_day = date.min if each.benefit in ACCOUNTS else each.pay_date
            assert any(
                x.benefit == each.benefit and x.starts_on <= each.pay_date and last_day <= x.ends_on for x in known
            )
        for account in ACCOUNTS:
            kept = payroll.contributions(self.booked, self.plan_year, account)
            if not self.line(account, self.last_day):
                assert self.totals[account] + self.lapsed[account] == sum(kept.values())
            assert all(self.line(account, day) for day, amount in kept.items() if amount)
        if left := self.employee.termination_date:
            assert all(line.ends_on <= month_end(left) for line in self.lines)
        for line in self.lines:
            medical = [self.line(MEDICAL, day) for day in (line.starts_on, line.ends_on)]
            assert line.benefit != HSA or all(
                self.plan_year.plan(MEDICAL, each.plan_code).hsa_eligible for each in medical
            )
            assert line.benefit != HSA or not self.line(HEALTHCARE_FSA, line.starts_on)
            assert all(person.birth_date <= line.starts_on for person in line.people)
            assert all(
                line.ends_on <= month_end(birthday(person.birth_date, self.limit_of(line.benefit)))
                for person in line.people
                if person.is_child
            )
            assert sum(not person.is_child for person in line.people) <= 1

    def check_premiums_net_to_the_coverage_that_stood(self):
        due, elapsed, slack = 0, 0, 0
        for day, calendar in payroll.paydays(self.booked, self.plan_year):
            due += self.premiums(day, len(calendar))
            # A new schedule starts at another point in the year than the old one had reached.
            if skipped := Fraction(calendar.index(day), len(calendar)) - elapsed:
                due += self.premiums(day, 1) * skipped.numerator / skipped.denominator
                slack += Decimal("0.10")
            elapsed = Fraction(calendar.index(day) + 1, len(calendar))
        assert abs(sum(total for benefit, total in self.totals.items() if benefit not in ACCOUNTS) - due) <= slack

    def premiums(self, day, pay_dates):
        lines = [line for line in self.lines if line.covers(day)]
        due, cost = 0, {line.benefit: to_cents(line.premium.employee / pay_dates) for line in lines}
        for line in lines:
            most = sum(cost.get(code, 0) for code in line.toward) if line.toward else cost[line.benefit]
            due += -min(cost[line.benefit], most) if line.is_credit else cost[line.benefit]
        return Decimal(due)

    def check_no_limit_is_passed(self):
        plan_year, own = self.plan_year, {code: benefit.most for code, benefit in self.plan_year.by_code.items()}
        fsa_limit = plan_year.limit("healthcare_fsa_limit", own.get(HEALTHCARE_FSA))
        assert self.totals[HEALTHCARE_FSA] + self.totals[LIMITED_FSA] <= fsa_limit
        assert self.totals[DEPENDENT_CARE] <= plan_year.limit("dependent_care_limit", own.get(DEPENDENT_CARE))
        for line in (line for line in self.lines if line.amount):
            if guaranteed := plan_year.by_code[line.benefit].guaranteed:
                approvals = (each for each in self.file.approvals if each.benefit == line.benefit)
                approved = [each.amount for each in approvals if each.starts_on <= line.starts_on]
                bounds = filter(None, [guaranteed.amount, (guaranteed.multiple or 0) * 90000])
                assert line.amount_in_force <= max([min(bounds, default=0), *approved])
        for year in plan_year.calendar_years if self.final else ():
            self.check_the_hsa_limit(year)

    def check_the_hsa_limit(self, year):
        plan_year, medicare = self.plan_year, self.final.hsa_facts.medicare_from or date.max
        firsts = [first for month in range(12) if (first := add_months(date(year, 1, 1), month)) < medicare]
        months = [line for first in firsts if (line := self.line(MEDICAL, first)) and line.hsa_deposits]
        single, family = (
            plan_year.limit(name, getattr(plan_year.hsa_limits, name), year)
            for name in ("hsa_limit_single", "hsa_limit_family")
        )
        catch_up = 1000 if year - self.employee.birth_date.year >= 55 else 0
        most = Decimal(sum((family if line.people else single) - line.hsa_deposit + catch_up for line in months)) / 12
        paid = [each for each in self.deductions if each.benefit == HSA and each.pay_date.year == year]
        paid_back = sum(min(each.amount, 0) for each in self.deductions if each.benefit == HSA and each not in paid)
        if sum(each.amount for each in paid) + paid_back > most + Decimal("0.01"):
            # It was within the limit when it went in, and a later change lowered that. Only the provider can return it.
            assert max(each.pay_date for each in paid if each.amount > 0) < max(x.recorded_on for x in self.booked)
            assert f"{year} HSA contributions come to" in self.tasks

    def check_the_final_election_stands_to_the_cent(self):
        if self.final is None:
            return
        for benefit in (
            each for each in self.plan_year.benefits if each.kind == PEOPLE and each.code not in self.too_late
        ):
            line = self.line(benefit.code, self.last_day)
            assert (line.plan_code if line else "") == self.final.choice(benefit.code).plan
            coverable = (each for each in self.final.people if each.relationship in benefit.dependents)
            staying = {each.name for each in coverable if not self.plan_year.last_day_for(each, benefit)}
            is_for_all = all(condition == ALWAYS for condition in benefit.dependents.values())
            if line and is_for_all:
                assert {each.name for each in line.people if not each.last_day} == staying
        for account in ACCOUNTS:
            if not self.final.takes(account):
                assert not self.line(account, self.last_day)
            elif self.line(account, self.last_day):
                assert self.totals[account] + self.lapsed[account] == self.final.amount(account)
