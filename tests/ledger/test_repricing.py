"""HR enters the same elections again, to price them on the employee's details as they now are."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from enrollment.ledger import corrections
from enrollment.ledger.employee_file import EmployeeFile
from policy.rules.eligibility import Request
from tests.employers import edited
from tests.ledger.desk import Desk, elect
from tests.policy.rules.cases import SPOUSE, day

CREDIT = '[[adjustment]]\ncode = "gym"\nname = "Gym credit"\nwhen = { facts = { wellness = true } }\nrate = -20'
USUAL, WELL = Decimal("228.59"), Decimal("126.96")


@pytest.fixture
def desk(employer, hire):
    employer(edited("university", then=CREDIT))
    desk = Desk(hire(**{"class": "staff"}, pay_frequency="monthly"))
    desk.submit(medical="COPAY", life=1)
    return desk.on("2027-06-10")


@pytest.fixture
def correct(desk, hr_user):
    def enter(event="no_event", starts_on=None, **changes):
        file, request = EmployeeFile.of(desk.employee.pk), Request(event=event, plan_year=2027)
        case = corrections.open_case(desk.employee, file, request, desk.today, late_ok=True, starts_on=day(starts_on))
        return corrections.submit(file, case, elect(case, **changes), by=hr_user, reason="Wellness").statement

    return enter


def monthly_medical(desk):
    lines = desk.case("no_event").holding.lines
    return [(line.starts_on, line.premium.employee / 12) for line in lines if line.benefit == "medical"]


def test_a_credit_earned_in_mid_year_moves_only_the_prices_that_it_decides(desk, correct):
    desk.edit(facts={"wellness": True}, annual_salary=120000)

    statement = correct()

    assert (statement.changed, statement.quote("gym").per_paycheck) == (("medical", "gym"), -20)
    assert monthly_medical(desk) == [(day("01-01"), USUAL), (day("06-11"), WELL)]
    with pytest.raises(ValidationError, match="Nothing differs"):
        correct()


def test_the_employees_own_change_keeps_the_price_and_hr_can_still_go_back_before_it(desk, correct):
    desk.edit(facts={"wellness": True})
    desk.approve(desk.submit("marriage", "06-05", life=2))
    assert monthly_medical(desk) == [(day("01-01"), USUAL)]

    correct("open_enrollment", starts_on="04-01")

    assert monthly_medical(desk) == [(day("01-01"), USUAL), (day("04-01"), WELL)]


def test_a_correction_of_something_else_keeps_the_price(desk, correct):
    desk.edit(facts={"wellness": True})

    assert "medical" not in correct("open_enrollment", vision="VIS").changed


def test_a_new_price_does_not_bring_a_later_change_forward(desk, correct):
    desk.approve(desk.submit("marriage", "06-05", people=[SPOUSE]))
    desk.edit(facts={"wellness": True})

    assert correct("open_enrollment", starts_on="04-01").changed == ("gym",)
