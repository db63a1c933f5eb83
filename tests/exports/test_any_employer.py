"""The files of employers whose benefits, schedules and plan years differ from the demo's."""

from collections import Counter
from datetime import date
from decimal import Decimal

import pytest
from django.core.management import CommandError

from enrollment.exports import earnings
from enrollment.exports import payroll as payroll_file
from enrollment.payroll import runs
from policy import catalog
from policy.models import PayDate, Plan
from policy.rules import offers
from policy.rules.elections import WAIVER, Choice
from policy.rules.kinds import KINDS
from tests.employers import NAMES
from tests.exports.files import output, paycheck, payroll, read, roster
from tests.ledger.desk import PPO, Desk, add_next_year, elect
from tests.policy.rules.cases import CHILD, ESTATE, SPOUSE


def take_everything(desk, waived):
    case = desk.case("open_enrollment")
    answers = {fact.code: True for fact in case.plan_year.facts if fact.question}
    elections = elect(case, people=[SPOUSE, CHILD], facts=answers, beneficiaries=ESTATE)
    for benefit in case.plan_year.decision_order:
        choice = WAIVER
        if benefit.code != waived and offers.is_open(case, elections, benefit):
            options = KINDS[benefit.kind].options(case, elections, benefit) or [Choice(amount=1000)]
            choice = options[len(options) // 2]
        elections = elections.choosing(benefit.code, choice)
    return desk.store(case, elections).statement, case.pay_dates


@pytest.mark.parametrize("waived", [None, "medical"])
@pytest.mark.parametrize("name", NAMES)
def test_a_years_payroll_and_earnings_files_add_up_to_the_statement(employer, hire, name, waived):
    plan_year = employer(name)
    classes = [each.code for each in plan_year.classes if each.eligible]
    job = {"class": classes[0]} if classes else {}
    desk = Desk(hire(**job, pay_frequency=plan_year.schedules[0].frequency), plan_year.enrollment_opens)
    statement, pay_dates = take_everything(desk, waived)

    paid = Counter()
    for day in pay_dates:
        paychecks = list(runs.preview(day))
        rows = [(row.benefit, row.amount) for row in payroll_file.rows("", paychecks)]
        rows += [(row.code, -row.amount) for row in earnings.rows(day, paychecks) if row.kind == "cash"]
        if day == pay_dates[0]:
            assert sum(amount for _, amount in rows) == statement.total_now
        for code, amount in rows:
            paid[code] += amount

    due = {
        quote.line.benefit: quote.line.annual or quote.per_paycheck_now * len(pay_dates) for quote in statement.quotes
    }
    assert paid.total() == sum(due.values())
    if not any(quote.line.toward for quote in statement.quotes):
        assert paid == Counter(due)


def test_a_cash_credit_is_earnings_and_never_a_deduction(employer, hire):
    employer("software")
    Desk(hire()).submit(legal="LEGAL")

    assert (
        output("export_earnings", "--pay-date=2027-01-15")
        == "employee_id,code,kind,amount\nT-1,waiver_credit,cash,150.00\nT-1,group_term_life,imputed,5.50\n"
    )
    assert paycheck("2027-01-15") == {"legal": ("9.13", "add")}
    with pytest.raises(CommandError, match="is not a pay date"):
        output("export_earnings", "--pay-date=2027-01-14")


def test_a_backdated_change_takes_cash_back_in_the_earnings_file(employer, hire):
    employer("software")
    desk = Desk(hire())
    desk.submit()

    desk.approve(desk.on("02-20").submit("adoption", "02-01", people=[CHILD], medical="PPO"))

    assert [row["amount"] for row in read(output("export_earnings", "--pay-date=2027-02-28"))] == ["-150.00", "5.50"]
    assert paycheck("2027-02-28") == {"medical": ("158.00", "add"), "arrears": ("158.00", "add")}


def test_a_surcharge_is_a_row_and_the_employers_own_codes_follow_the_standard_ones(employer, hire):
    employer("hospital")
    desk = Desk(hire(**{"class": "union"}, pay_frequency="biweekly"))
    desk.submit(medical="PPO", accident="ACC", people=[SPOUSE], facts={"spouse_declined_own_plan": True})

    assert [(row["benefit"], row["amount"], row["tax_treatment"]) for row in payroll("2027-01-01")] == [
        ("medical", "85.78", "pre_tax"),
        ("accident", "4.52", "post_tax"),
        ("spouse_surcharge", "66.67", "pre_tax"),
    ]
    assert {row["benefit"] for row in roster("2027-01-01")} == {"medical", "long_term_disability", "accident"}


def move(pay_date, to):
    assert PayDate.objects.filter(date=pay_date).update(date=to)
    catalog.mark_edited()


def test_a_first_pay_date_that_is_moved_into_the_year_before_takes_the_new_years_deductions(employer, hire):
    employer("hospital")
    move("2027-01-01", "2026-12-31")
    Desk(hire(**{"class": "union"}, pay_frequency="biweekly")).submit(medical="PPO", healthcare_fsa=2700)

    assert paycheck("2026-12-31") == {"medical": ("31.56", "add"), "healthcare_fsa": ("100.00", "add")}
    assert paycheck("2027-01-15") == {"medical": ("31.56", "same"), "healthcare_fsa": ("100.00", "same")}


def test_a_last_pay_date_that_is_moved_into_the_next_year_takes_the_old_years_deductions(alex):
    add_next_year()
    move("2027-12-31", "2028-01-03")
    desk = Desk(alex)
    desk.submit(medical=PPO)
    desk.on("11-05").submit(medical="EPO_VALUE")

    assert paycheck("2028-01-03") == {"medical": ("80.00", "same")}
    assert paycheck("2028-01-15") == {"medical": ("45.00", "change")}


def test_a_july_plan_year_runs_through_january_and_stops_in_july(employer, hire):
    employer("state-college")
    add_next_year("2027-05-03", "2027-05-21")
    Desk(hire(**{"class": "twelve_month"}), "2026-05-08").submit(medical="SAVER")

    assert paycheck("2027-01-15") == paycheck("2027-06-30") == {"medical": ("60.00", "same")}
    assert paycheck("2027-07-15") == {"medical": ("0.00", "stop")}
    assert roster("2027-06-30", "medical")[0]["starts_on"] == "2026-07-01"


def test_the_roster_lists_only_those_insured_and_gives_a_carrier_its_own(employer, hire):
    employer("software")
    desk = Desk(hire(hire_date=date(2027, 1, 4)), "01-05")
    desk.submit("new_hire", medical="PPO", people=[SPOUSE, CHILD], life=50_000, spouse_life=50_000, child_life=10_000)

    insured = roster("2027-02-01", "spouse_life", "child_life")
    assert [(row["name"], Decimal(row["coverage_amount"]), row["tier"]) for row in insured] == [
        ("Sam", 10_000, ""),
        ("Morgan", 30_000, ""),
    ]
    assert {row["benefit"] for row in roster("2027-02-01", "carrier:NATIONAL")} == {"medical"}
    with pytest.raises(CommandError, match=r"It has: .*carrier:NATIONAL"):
        roster("2027-02-01", "carrier:OTHER")

    plan = Plan.objects.get(code="BASIC")
    plan.carrier = Plan.objects.get(code="PPO").carrier
    plan.save()
    assert {row["benefit"] for row in roster("2027-02-01", "carrier:NATIONAL")} == {"medical", "basic_life"}
