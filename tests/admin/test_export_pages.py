import codecs

from enrollment.dashboard.links import admin_url
from tests.admin.visits import text
from tests.chat import FAMILY
from tests.exports.files import output


def test_the_downloads_are_the_commands_files(hr_client, chat):
    chat.submit(*FAMILY)

    payroll = hr_client.get(admin_url("enrollment_export_payroll", pay_date="2027-01-15"))
    assert payroll["Content-Disposition"] == 'attachment; filename="payroll-2027-01-15.csv"'
    assert payroll.getvalue().decode() == output("export_payroll", "--pay-date=2027-01-15")

    roster = hr_client.get(admin_url("enrollment_export_roster", as_of="2027-01-01", only="life", for_excel="on"))
    assert roster.getvalue() == codecs.BOM_UTF8 + output("export_roster", "--as-of=2027-01-01", "--only=life").encode()


def test_totals_say_what_payroll_should_take(hr_client, chat):
    chat.submit(*FAMILY)

    page = text(hr_client.get(admin_url("enrollment_export_payroll", pay_date="2027-01-15", totals="")))
    for words in ("8 added, 0 changed, 0 stopped", "can still change it", "LIFE, post-tax 1 $6.24", "Total 8 $562.91"):
        assert words in page


def test_the_next_pay_date_is_offered(hr_client, set_date):
    set_date("2027-01-09")

    assert 'value="2027-01-15" selected' in hr_client.get(admin_url("enrollment_export_changelist")).text


def test_a_bad_date_is_explained(hr_client, demo):
    for page, query, words in [
        ("payroll", {"pay_date": "2027-01-14"}, "2027-01-14 is not a pay date"),
        ("roster", {"as_of": "2027-02-30"}, "Enter a valid date"),
        ("roster", {"as_of": "2026-11-05", "everyone": "on"}, "There is no 2026 plan year"),
        ("roster", {"as_of": "2027-01-01"}, "Which carrier is it for?"),
    ]:
        assert words in text(hr_client.get(admin_url(f"enrollment_export_{page}", **query)))
