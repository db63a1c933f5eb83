"""The rules that a plan file brings, on employers that have them. Their `quote` cases cover the prices."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from policy.plan_file import quotes
from policy.rules import coverage, default_election, eligibility, offers
from policy.rules.case import Case, History, Holding
from policy.rules.catalog import Catalog
from policy.rules.elections import WAIVER, Choice, Elections
from policy.rules.eligibility import Request
from policy.rules.kinds import account
from policy.rules.payroll import Booked
from policy.rules.refusals import Reason
from policy.rules.statement import verify
from tests.employers import USUAL_EMPLOYEE, edited, plans_of
from tests.policy.rules.cases import CHILD, SPOUSE, day, deductions, outcome, person


class Desk:
    """One employee of one employer, whose every record is in force from the day it is submitted."""

    def __init__(self, plans, *more_years, **facts):
        first = (plans_of(plans) if isinstance(plans, str) else plans).plan_year
        self.catalog = Catalog(years={each.year: each for each in (first, *more_years)})
        self.employee = quotes.InventedEmployee.model_validate(USUAL_EMPLOYEE | facts).snapshot()
        self.entries, self.booked = {}, {}

    def lines(self, year):
        return [line for _, line in coverage.timeline(self.entries[year], ())]

    def case(self, today, event="open_enrollment", on=None):
        holdings = {
            year: Holding(
                elections=entries[-1].statement.elections,
                starts_on=max(each.statement.starts_on for each in entries),
                lines=tuple(self.lines(year)),
                booked=tuple(self.booked[year]),
                plan_year=self.catalog.years[year],
            )
            for year, entries in self.entries.items()
        }
        history, request = History(years=holdings), Request(event=event, event_date=on and day(on))
        window = eligibility.decide(self.catalog, self.employee, request, day(today), history)
        plan_year = self.catalog.years[window.year]
        return Case(plan_year=plan_year, employee=self.employee, today=day(today), window=window, history=history)

    def elections(self, case, people=None, **choices):
        start = case.held or Elections(people=(), choices=dict.fromkeys(case.plan_year.by_code, WAIVER))
        given = {code: Choice(plan=x) if isinstance(x, str) else Choice(amount=x) for code, x in choices.items()}
        return start.but(people=start.people if people is None else tuple(people), choices=start.choices | given)

    def submit(self, today, event="open_enrollment", on=None, **choices):
        case = self.case(today, event, on)
        statement, year = verify(case, self.elections(case, **choices), needs_beneficiaries=False), case.plan_year.year
        self.entries.setdefault(year, []).append(coverage.Entry(len(self.entries.get(year, ())), statement))
        old = [replace(each, replaced_on=each.replaced_on or case.today) for each in self.booked.get(year, ())]
        schedule = case.plan_year.schedule_key(self.employee)
        self.booked[year] = old + [Booked(line, schedule, case.today) for line in self.lines(year)]
        return statement

    def deductions(self, year):
        return deductions(self.booked[year], self.catalog.years[year])


def next_year(plans, **changes):
    plan_year = (plans_of(plans) if isinstance(plans, str) else plans).plan_year
    dates = ("starts_on", "enrollment_opens", "enrollment_closes")
    later = {name: (was := getattr(plan_year, name)).replace(year=was.year + 1) for name in dates}
    return plan_year.but(**later | changes)


# Evidence of insurability


def test_submitting_again_in_the_window_does_not_ratchet_up_the_guarantee():
    desk = Desk("software")
    desk.submit("2026-11-05", life=50000)

    assert desk.submit("2026-11-06", life=60000).quote("life").line.cover_in_force == 10000


def test_next_year_they_keep_what_is_in_force_and_may_add_one_step():
    desk = Desk("software", next_year("software"), hire_date="2027-03-01")
    desk.submit("2027-03-02", "new_hire", life=200000)

    assert desk.submit("2027-11-05", life=300000).quote("life").line.cover_in_force == 210000


def test_what_was_held_for_one_spouse_is_no_guarantee_for_the_next():
    desk = Desk("software", next_year("software"), hire_date="2027-03-01")
    desk.submit("2027-03-02", "new_hire", people=[SPOUSE], life=50000, spouse_life=30000)

    def in_force(spouse):
        case = desk.case("2027-11-05")
        elections = desk.elections(case, [spouse], life=50000, spouse_life=30000)
        return verify(case, elections, needs_beneficiaries=False).quote("spouse_life").line.cover_in_force

    assert (in_force(SPOUSE), in_force(person("Lee", "spouse", "1990-01-01"))) == (30000, 0)


def test_lowering_life_cannot_leave_spouse_life_above_it():
    desk = Desk("software")
    desk.submit("2026-11-05", people=[SPOUSE], life=50000, spouse_life=50000)

    assert outcome(desk.submit, "2026-11-06", life=20000) is Reason.OVER_SHARE_OF_BENEFIT


def test_child_life_ends_with_the_last_child():
    desk = Desk("software")
    desk.submit("2026-11-05", people=[person("Jo", "child", "2001-07-17")], life=10000, child_life=10000)

    assert [line.ends_on for line in desk.lines(2027) if line.benefit == "child_life"] == [date(2027, 7, 31)]


# Timing


@pytest.mark.parametrize(("today", "treatment"), [("2027-01-09", "pre_tax"), ("2027-01-10", "post_tax")])
def test_a_new_hires_back_premiums_are_pre_tax_only_within_thirty_days(today, treatment):
    plans = edited("software", ("new_hire_days = 30", "new_hire_days = 45"), ("= 2027-01-01", "= 2026-12-01"))
    desk = Desk(plans, hire_date="2026-12-10")
    desk.submit(today, "new_hire", medical="PPO", healthcare_fsa=2200)

    first = [(x.benefit, x.tax_treatment, x.amount) for x in desk.deductions(2026) if x.pay_date == date(2027, 1, 15)]

    assert first == [("medical", "pre_tax", 49), ("healthcare_fsa", "pre_tax", 100), (None, treatment, 98)]
    assert next(line.starts_on for line in desk.lines(2026) if line.is_account) == day(today)


def test_a_later_change_in_the_new_hire_window_looks_forward_only():
    desk = Desk("software", hire_date="2027-03-01")
    desk.submit("2027-03-02", "new_hire", medical="HDHP", hsa=2000)
    desk.submit("2027-03-20", "new_hire", medical="", hsa=0)

    assert [line.ends_on for line in desk.lines(2027) if line.benefit in ("medical", "hsa")] == [date(2027, 3, 20)] * 2
    assert [(each.benefit, each.amount) for each in desk.deductions(2027) if not each.is_cash] == [("hsa", 100)]


def test_an_enrollment_that_runs_into_the_year_looks_forward():
    desk = Desk(edited("software", ("closes = 2026-11-16", "closes = 2027-01-20")))

    assert desk.submit("2027-01-18", medical="PPO").starts_on == date(2027, 1, 19)


@pytest.mark.parametrize(
    ("rule", "starts", "arrears"),
    [("first_of_next_month", "07-01", []), ("request_date", "06-20", []), ("event_date", "06-05", [("post_tax", 143)])],
)
def test_when_a_marriage_counts_from(rule, starts, arrears):
    desk = Desk(edited("software", ("new_hire_days = 30", f'life_event_start = "{rule}"')))
    desk.submit("2026-11-05", medical="PPO")

    assert desk.submit("06-20", "marriage", "06-05", people=[SPOUSE]).starts_on == day(starts)
    assert [(each.tax_treatment, each.amount) for each in desk.deductions(2027) if each.benefit is None] == arrears


def test_a_june_hire_of_a_july_employer_enrolls_in_the_year_that_their_medical_starts():
    desk = Desk("state-college", next_year("state-college"), hire_date="2027-06-10", **{"class": "twelve_month"})

    assert desk.submit("2027-06-12", "new_hire", medical="CLASSIC").plan_year == 2027


def test_a_benefit_whose_wait_outlasts_the_year_is_not_offered_yet():
    wait = '[[start]]\nbenefits = ["legal"]\nwaiting_days = 180\n\n[[start]]'
    desk = Desk(edited("software", ("[[start]]", wait)), hire_date="2027-09-01")

    assert outcome(desk.submit, "09-02", "new_hire", legal="LEGAL") is Reason.STILL_WAITING


def test_some_benefits_end_on_the_last_day_worked():
    statement = Desk("software").submit("2026-11-05", medical="PPO")
    entry = coverage.Entry(1, statement, last_day=day("03-31"), last_day_worked=day("03-10"))

    ends = {line.benefit: line.ends_on for _, line in coverage.timeline([entry], ())}

    assert ends == {"medical": day("03-31"), "basic_life": day("03-10"), "long_term_disability": day("03-31")}


# Limits that belong to the calendar year


def test_a_july_hsa_is_bound_by_the_calendar_year_with_less_room():
    desk = Desk("state-college")
    case = desk.case("2026-05-07")

    # Six months of 4,400, less half the deposit of 420, over half the pay dates.
    assert account.most(case, desk.elections(case, medical="SAVER"), "hsa") == 3980
    assert outcome(desk.submit, "2026-05-07", medical="SAVER", hsa=Decimal("3980.01")) is Reason.OVER_CALENDAR_YEAR
    desk.submit("2026-05-07", medical="SAVER", hsa=3980)
    assert sum(x.amount for x in desk.deductions(2026) if x.benefit == "hsa" and x.pay_date.year == 2026) <= 1990
    assert desk.submit("2027-02-03", "no_event").changed == ()


@pytest.mark.parametrize(("paid", "most"), [(7500, 0), (6000, 3000), (1000, 7500)])
def test_dependent_care_counts_what_the_plan_year_before_put_into_the_calendar_year(paid, most):
    desk = Desk("state-college", next_year("state-college"), hire_date="2026-12-10")
    desk.submit("2026-12-11", "new_hire", people=[CHILD], dependent_care=paid)
    case = desk.case("2027-05-07")

    assert account.most(case, desk.elections(case, [CHILD]), "dependent_care") == most


# Adjustments, and members


def test_an_allowance_is_netted_off_what_it_pays_toward_and_no_more():
    desk = Desk("city")
    statement = desk.submit("2026-10-22", people=[SPOUSE, CHILD], medical="DHMO", dental="DPPO", vision="VIS")

    paycheck = [(each.benefit, each.amount) for each in desk.deductions(2027) if each.pay_date == date(2027, 1, 15)]

    assert paycheck == [("dental", Decimal("64.93")), ("vision", Decimal("9.99"))]
    assert statement.total == Decimal("74.92")


def test_a_credit_for_waiving_is_cash_and_ends_when_they_join():
    desk = Desk("software")
    desk.submit("2026-11-05")
    desk.submit("06-10", "loss_of_coverage", "06-05", medical="PPO")

    assert [each.amount for each in desk.deductions(2027) if each.is_cash] == [-150] * 12


def test_a_baby_does_not_make_the_members_a_year_older():
    desk = Desk("agency", birth_date="1987-02-01")
    before = desk.submit("2026-11-05", medical="SILVER").total

    after = desk.submit("06-20", "birth", "06-12", people=[person("Mia", "child", "06-12")]).total

    assert (before, after - before) == (Decimal("61.90"), Decimal("76.50"))


def test_a_move_does_not_take_a_plan_away_in_a_change_about_something_else():
    desk = Desk("software", state="CA")
    desk.submit("2026-11-05", medical="HMO_CA")
    desk.employee = desk.employee.but(state="OR")

    assert desk.submit("05-03", "no_event").changed == ()


# Questions


@pytest.mark.parametrize(
    ("name", "facts", "people", "choices", "asked"),
    [
        ("hospital", {"pay_frequency": "biweekly"}, [SPOUSE], {"medical": "PPO"}, ["spouse_declined_own_plan"]),
        ("hospital", {"pay_frequency": "biweekly"}, [SPOUSE], {"medical": ""}, []),
        ("hospital", {"pay_frequency": "biweekly"}, [CHILD], {"medical": "PPO"}, []),
        ("city", {}, [], {"medical": ""}, ["has_other_group_cover"]),
        ("city", {}, [], {"medical": "PPO"}, []),
    ],
)
def test_a_question_is_asked_only_if_its_answer_would_change_something(name, facts, people, choices, asked):
    desk = Desk(name, **facts)
    case = desk.case("2026-11-05")

    assert [each.code for each in offers.facts_that_matter(case, desk.elections(case, people, **choices))] == asked


# The default


@pytest.mark.parametrize(("state", "medical"), [("OR", "HDHP"), ("HI", "")])
def test_someone_who_does_nothing_gets_what_is_automatic_and_the_default_plan_if_it_is_open(state, medical):
    case = Desk("software", state=state).case("2026-11-05")

    elections = verify(case, default_election.decide(case, None).elections).elections

    assert elections.choice("medical").plan == medical
    assert [code for code in ("basic_life", "long_term_disability", "life") if elections.takes(code)] == [
        "basic_life",
        "long_term_disability",
    ]


@pytest.mark.parametrize(("replaces", "plan", "lost"), [('\nreplaces = ["CLASSIC"]', "NEW", []), ("", "", ["medical"])])
def test_a_plan_with_a_new_code_takes_over_last_years_members_only_if_it_says_so(replaces, plan, lost):
    renamed = next_year(edited("state-college", ('code = "CLASSIC"', f'code = "NEW"{replaces}')))
    desk = Desk("state-college", renamed)
    last_year = desk.submit("2026-05-07", medical="CLASSIC").elections

    default = default_election.decide(desk.case("2027-05-07"), last_year)

    assert (default.elections.choice("medical").plan, list(default.lost)) == (plan, lost)
