"""The reference family's year, file by file."""

from decimal import Decimal

from enrollment.models import CoverageLine, Record
from tests.chat import SINGLE, Chat, family_turns
from tests.exports.files import decide, output, paycheck, payroll, totals, year_of_files
from tests.policy.admin.pages import edit

JANUARY_15 = """\
employee_id,name,pay_date,deduction_code,benefit,amount,tax_treatment,annual_goal,action
E-1042,Alex Rivera,2027-01-15,MED,medical,125.00,pre_tax,,add
E-1042,Alex Rivera,2027-01-15,HSA,hsa,229.17,pre_tax,5500.00,add
E-1042,Alex Rivera,2027-01-15,DEN,dental,48.00,pre_tax,,add
E-1042,Alex Rivera,2027-01-15,VIS,vision,12.00,pre_tax,,add
E-1042,Alex Rivera,2027-01-15,LIFE,life,6.24,post_tax,,add
E-1042,Alex Rivera,2027-01-15,STD,short_term_disability,7.50,post_tax,,add
E-1042,Alex Rivera,2027-01-15,LTD,long_term_disability,10.00,post_tax,,add
E-1042,Alex Rivera,2027-01-15,DCFSA,dependent_care,125.00,pre_tax,3000.00,add
"""


def life_in(files):
    return [(row["amount"], row["action"]) for rows in files.values() for row in rows if row["benefit"] == "life"]


def test_after_the_22_turns_the_24_files_add_up_to_each_election(chat):
    chat.send(*(turn.say for turn in family_turns()))
    files = year_of_files()

    assert output("export_payroll", "--pay-date=2027-01-15") == JANUARY_15
    assert sum(Decimal(row["amount"]) for row in files["2027-01-15"]) == Decimal("562.91")
    assert len(files) == 24
    assert totals(files) == {
        "medical": "3000.00",
        "hsa": "5500.00",
        "dental": "1152.00",
        "vision": "288.00",
        "life": "149.76",
        "short_term_disability": "180.00",
        "long_term_disability": "240.00",
        "dependent_care": "3000.00",
    }
    assert life_in(files) == [("6.24", "add"), *[("6.24", "same")] * 23]
    assert paycheck("2027-12-31")["hsa"] == ("229.09", "change")


def test_approval_from_march_1_is_deducted_from_the_march_15_file_on(family, set_date):
    set_date("2027-02-10")
    decide("approved", "2027-03-01")

    before, after = [("6.24", "add"), *[("6.24", "same")] * 3], [("9.36", "change"), *[("9.36", "same")] * 19]
    assert life_in(year_of_files()) == before + after
    assert Record.objects.get().content == family.content


def test_a_denial_leaves_the_guaranteed_amount(family):
    decide("denied")

    assert {amount for amount, _ in life_in(year_of_files())} == {"6.24"}


def test_a_late_approval_leaves_past_files_alone_and_makes_arrears_once(family, set_date):
    past = {day: payroll(day) for day in ("2027-03-15", "2027-03-31")}
    set_date("2027-04-05")
    decide("approved", "2027-03-01")

    assert {day: payroll(day) for day in past} == past
    assert paycheck("2027-04-15")["arrears"] == ("6.24", "add")
    assert paycheck("2027-04-30")["arrears"] == ("0.00", "stop")
    assert "arrears" not in paycheck("2027-05-15")


def test_approved_coverage_survives_a_raise(family, alex, hr_client, set_date):
    decide("approved", "2027-01-01")
    set_date("2027-05-01")
    edit(hr_client, alex, annual_salary="120000")

    assert alex.annual_salary == 120000
    assert paycheck("2027-05-15")["life"] == ("9.36", "same")


def test_each_deduction_has_a_coverage_line_behind_it(family, alex, hr_client, set_date):
    Chat("E-3107").submit(*SINGLE)
    set_date("2027-06-10")
    edit(hr_client, alex, status="terminated", termination_date="2027-06-09")

    rows = [row for paid in ("semimonthly", "biweekly") for file in year_of_files(2027, paid).values() for row in file]
    deducted = {(row["employee_id"], row["benefit"], row["pay_date"]) for row in rows if row["action"] != "stop"}
    assert len(deducted) == 12 * 8 + 26
    for employee_id, benefit, day in deducted:
        assert CoverageLine.objects.in_force_on(day).filter(employee__employee_id=employee_id, benefit=benefit).exists()
