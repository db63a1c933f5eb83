"""What a spouse, Medicare or last year's FSA does to an account's limit."""

from datetime import date
from decimal import Decimal

import pytest

from enrollment import turns
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    DescribeCare,
    ElectAccount,
    ElectDependentCare,
    ReportHsaFacts,
    SameAsLastYear,
    WaiveDependentCare,
)
from enrollment.guide.tools.household import AddPeople
from policy.models import Employee
from policy.rules import hsa
from tests.chat import SINGLE, Chat
from tests.ledger.desk import Desk, add_next_year
from tests.views.visitor import Visitor

HDHP, MOST = ChooseMedicalPlan(plan="HDHP_HSA"), ElectAccount(maximum=True)


def married_to(employee):
    return AddPeople(people=[{"name": employee.name, "relationship": "spouse", "birth_date": employee.birth_date}])


def test_married_coworkers_share_the_family_limit_and_hr_is_told(chat, alex):
    dana = Employee.objects.get(employee_id="E-3107")
    chat.submit(*SINGLE, married_to(dana), HDHP, ElectAccount(amount=5321))
    assert "the employee Dana Okafor (E-3107)" in Desk(alex).tasks()[0].detail

    chat = Chat("E-3107")
    assert "also works here" not in chat.send(*SINGLE, HDHP)
    reply = chat.send(married_to(alex), ElectAccount(amount=1680))
    assert "who also works here. The most you can put in is **$1,679.00**" in reply
    assert not any(figure in reply for figure in ("5,321", "6,821"))
    chat.submit(MOST)

    [task] = Desk(dana).tasks()
    assert "covered twice, on medical" in task.detail
    assert "over the family limit" not in task.detail


def test_naming_a_coworker_tells_nothing_of_their_hsa_but_hr_sees_the_excess(chat, alex):
    dana = Employee.objects.get(employee_id="E-3107")
    chat.submit(*SINGLE, HDHP, MOST)

    record = Chat("E-3107").submit(*SINGLE, married_to(alex), HDHP, MOST)

    assert record.statement.elections.amount("hsa") == 8500
    assert "$4,500.00 over the family limit" in Desk(dana).tasks()[0].detail


@pytest.mark.parametrize(
    ("facts", "refusal"),
    [
        ({"spouse_work": "stays_home"}, "lets both spouses work"),
        ({"spouse_work": "student"}, "**$3,000.00**"),
        ({"spouse_contributes": 5000}, "share one legal limit for dependent care. The most you can put in is **$2,500"),
    ],
)
def test_a_spouses_work_and_own_account_cap_dependent_care(chat, facts, refusal):
    assert "if your spouse doesn't work" in chat.advance_to("dependent_care").reply

    assert refusal in chat.send(DescribeCare(**facts), ElectDependentCare(amount=5000))
    assert chat.state["dependent_care_annual"] is None

    chat.send(DescribeCare(spouse_earnings=40_000), ElectDependentCare(amount=2500))
    assert chat.state["dependent_care_annual"] == "2500.00"


def test_everyone_who_is_named_for_care_is_kept_until_removed(chat):
    chat.send(*SINGLE, DescribeCare(name="Kit Lee", birth_date=date(2022, 5, 1)))

    assert "care for Kit Lee and Rosa Lee." in chat.send(DescribeCare(name="Rosa Lee", needs_care=True))
    assert "care for Rosa Lee." in chat.send(DescribeCare(name="Kit", remove=True))


@pytest.mark.parametrize(
    ("born", "applies_on", "starts_on"),
    [
        ("1959-03-10", "2027-10-15", "2027-04-01"),
        ("1959-03-10", "2028-02-01", "2027-08-01"),
        ("1962-08-10", "2027-10-15", "2027-08-01"),
        ("1962-08-01", "2027-10-15", "2027-07-01"),
        ("1980-03-10", "2027-10-01", "2027-10-01"),
    ],
)
def test_part_a_reaches_back_six_months_but_not_before_65(born, applies_on, starts_on):
    assert hsa.part_a_starts(date.fromisoformat(born), date.fromisoformat(applies_on)).isoformat() == starts_on


def test_someone_over_65_is_asked_about_medicare_and_the_limit_follows(demo, hire):
    chat = Chat(hire(birth_date="1959-03-10").employee_id)
    assert "before July 1, 2028?" in chat.send(*SINGLE, HDHP)

    assert "reaches back to **April 1, 2027**" in chat.send(ReportHsaFacts(medicare_from=date(2027, 10, 15)))
    chat.send(MOST)

    # Three months of $4,500 and the $1,000 catch-up, less three of the employer's $750.
    assert (chat.step, chat.state["account_annual"]) == ("review", "1187.50")


def test_unticking_medicare_in_the_form_takes_it_back(chat, alex):
    chat.advance_to("health_account").send(ReportHsaFacts(medicare_from=date(2027, 7, 1)))

    Visitor(alex).fill("report_hsa_facts", {"true_of_them[]": []})

    chat.session.refresh_from_db()
    assert turns.load(chat.session).elections.hsa_facts.to_json() == {}


def test_money_left_in_last_years_fsa_is_asked_about_and_the_hsa_follows(chat, alex, set_date):
    chat.submit(*SINGLE, ElectAccount(amount=1200))
    add_next_year()
    set_date("2027-11-05")
    chat = Chat()
    assert "left in your 2027 healthcare FSA" in chat.send(SameAsLastYear(), HDHP)
    assert "can't have an HSA" in chat.send(ReportHsaFacts(fsa_leftover="carryover"))

    assert "9 eligible months" in chat.send(ReportHsaFacts(fsa_leftover="grace_period"))
    quote = chat.submit(MOST, WaiveDependentCare()).statement.quote("hsa")

    assert (quote.line.starts_on, quote.line.annual) == (date(2028, 4, 1), Decimal("2812.50"))
    assert Desk(alex).paycheck("2028-04-15")["hsa"] == quote.per_paycheck == Decimal("156.25")
