import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from enrollment.guide.tools.elections import Submit
from policy.models import DeductionCode, Employee
from tests.chat import FAMILY, SINGLE, Chat
from tests.exports.files import output, paycheck, payroll
from tests.policy.admin.pages import edit


def test_drafts_and_previews_are_never_exported(chat, hr_user):
    chat.send(*FAMILY)
    Chat("E-3107", previewed_by=hr_user).send(*SINGLE, Submit())

    assert output("export_payroll", "--pay-date=2027-04-30").count("\n") == 1


@pytest.mark.parametrize("text", ["=SUM(A1:A9)", "+1", "-Al", "@Al", "\t=1", "\r\n=1"])
def test_text_never_becomes_a_formula(family, text):
    Employee.objects.filter(employee_id="E-1042").update(employee_id=text, first_name=text, last_name='Ñ, "Jr"')
    DeductionCode.objects.update(code=text)

    row, safe = payroll("2027-01-15")[0], "'" + text.strip()
    assert (row["employee_id"], row["name"], row["deduction_code"]) == (safe, f'{safe} Ñ, "Jr"', safe)


def test_money_owed_back_stays_a_number(chat, alex, hr_client, set_date):
    chat.submit(*SINGLE)
    set_date("2027-07-20")
    edit(hr_client, alex, status="terminated", termination_date="2027-06-09")

    assert paycheck("2027-07-31") == {"medical": ("0.00", "stop"), "arrears": ("-80.00", "add")}


def test_a_preview_writes_nothing(family):
    with CaptureQueriesContext(connection) as queries:
        assert "MED" in output("export_payroll", "--pay-date=2027-01-15", "--preview")

    assert not [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("2027-01-14", "January 14, 2027 is not a pay date. Did you mean 2027-01-08 or 2027-01-15?"),
        ("2031-01-15", "January 15, 2031 is not a pay date. Did you mean 2027-12-31?"),
        ("2027-02-30", "“2027-02-30” is not a date. Write it as YYYY-MM-DD"),
        ("1/15/27", "“1/15/27” is not a date"),
    ],
)
def test_a_date_that_is_no_pay_date_is_refused(demo, day, message):
    with pytest.raises(CommandError) as refusal:
        payroll(day)

    assert message in str(refusal.value)


def test_an_empty_database_says_what_is_missing(db):
    with pytest.raises(CommandError, match="no pay calendar yet"):
        payroll("2027-01-15")
