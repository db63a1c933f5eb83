import io
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from enrollment.dashboard.links import admin_url
from enrollment.exports import earnings, year_end
from enrollment.guide.presenter import review
from policy import catalog as catalogs
from tests.admin.visits import text
from tests.exports.files import output, read
from tests.exports.test_any_employer import take_everything
from tests.ledger.desk import PPO, Desk


def test_a_companys_premiums_accounts_earnings_and_w2s(company, hr_client):
    assert output("export_premiums", "--month=2027-07", "--carrier=national").splitlines() == [
        "employee_id,benefit,plan_code,tier,coverage_amount,employee,employer,total",
        "T-1,medical,PPO,employee_children,,316.00,1268.00,1584.00",
        "T-1,dental,PLUS,employee_children,,55.00,82.00,137.00",
        "T-2,medical,HDHP,employee_spouse,,42.00,1366.00,1408.00",
        "T-4,medical,PPO,employee_only,,98.00,782.00,880.00",
    ]
    assert output("export_accounts", "--pay-date=2027-07-31").splitlines()[1:] == ["T-2,hsa,2400.00,100.00,62.50"]
    assert output("export_earnings", "--pay-date=2027-07-31").splitlines()[1:4] == [
        "T-1,group_term_life,imputed,14.38",
        "T-2,group_term_life,imputed,6.25",
        "T-2,partner_coverage,imputed,363.00",
    ]
    year_end = output("export_year_end", "--year=2027")
    assert year_end.splitlines()[1:4] == [
        "T-1,Ana Muñoz,0.00,345.00,0.00,19008.00,0.00",
        "T-2,Ben O'Hara,0.00,150.00,3900.00,16896.00,8712.00",
        "T-3,Cy Young,0.00,60.75,0.00,5280.00,0.00",
    ]

    paychecks = Counter()
    for row in (row for day in catalogs.current().pay_dates for row in earnings.rows(day, [])):
        paychecks[row.employee_id] += row.amount
    assert paychecks == {
        e["employee_id"]: Decimal(e["w2_box_12_c"]) + Decimal(e["other_imputed"]) for e in read(year_end)
    }

    notes = " ".join(review.notes(company[1].employee.records.get().statement))
    assert "above $50,000 adds $12.50 a month" in notes
    assert "not your tax dependent adds $726.00 a month" in notes

    page = text(hr_client.get(admin_url("enrollment_moneyfiles_premiums", month="2027-07-01")))
    assert "National PPO 2 $414.00 $2,050.00 $2,464.00" in page
    assert "Box 12 W, HSA 1 $3,900.00" in text(hr_client.get(admin_url("enrollment_moneyfiles_year_end", year=2027)))
    download = hr_client.post(admin_url("enrollment_moneyfiles_pay_date"), {"pay_date": "2027-07-31"})
    assert b"T-2,hsa,2400.00,100.00,62.50" in download.getvalue()
    for command in (["export_premiums", "--month=2031-01"], ["export_year_end", "--year=2031"]):
        with pytest.raises(CommandError, match="No plan year"):
            output(*command)


def test_an_unknown_employer_cost_is_blank_and_said(alex):
    Desk(alex).submit(medical=PPO)
    out, said = io.StringIO(), io.StringIO()
    call_command("export_year_end", "--year=2027", stdout=out, stderr=said)
    assert read(out.getvalue())[0]["w2_box_12_dd"] == ""
    assert "The employer's cost is unknown in 1 row" in said.getvalue()
    assert output("export_premiums", "--month=2027-03").endswith(",160.00,,\n")


def test_a_change_after_the_export_leaves_the_file_and_is_caught_up(company):
    def imputed(day, *options):
        return read(output("export_earnings", f"--pay-date={day}", *options))[0]["amount"]

    assert imputed("2027-07-31") == "14.38"
    company[0].on("07-25").edit(status="terminated", termination_date="07-15")
    # Six months and 15 days of 31 come to $186.41, and thirteen paychecks carried $186.94.
    assert imputed("2027-07-31", "--preview") == "-0.53"
    assert (imputed("2027-07-31"), imputed("2027-08-15")) == ("14.38", "-14.91")


def test_a_plan_year_that_starts_in_july_is_split_by_calendar_year(employer, hire):
    plan_year = employer("state-college")
    classes = [each.code for each in plan_year.classes if each.eligible]
    employee = hire(**{"class": classes[0]} if classes else {}, pay_frequency=plan_year.schedules[0].frequency)
    take_everything(Desk(employee, plan_year.enrollment_opens), None)
    years = [read(output("export_year_end", f"--year={year}"))[0] for year in plan_year.calendar_years]
    # $1,000 in each account and an $840 deposit, over eight pay dates in the fall and ten in the spring.
    assert [(each["w2_box_10"], each["w2_box_12_w"], each["w2_box_12_dd"]) for each in years] == [
        ("444.48", "817.84", "17551.68"),
        ("555.52", "1022.16", "17551.68"),
    ]
    assert "stop at June 30, 2027" in year_end.gap(2027)


def test_a_year_that_began_in_another_system_is_whole(employer):
    employer("software", "2027-07-06")
    files = Path(__file__).parent.parent / "moving_in"
    output("import_census", files / "switch-census.csv", "--apply")
    output("import_elections", files / "switch-elections.csv", "--cutover=2027-07-01", "--apply")
    # Twice salary is $200,000 at 45 and $160,000 at 32. The HSA has $3,000 of Tomas's and $1,200 of the employer's.
    year = read(output("export_year_end", "--year=2027"))
    assert [(each["w2_box_12_c"], each["w2_box_12_w"]) for each in year] == [("270.00", "0.00"), ("105.60", "4200.00")]
    for command in ("export_accounts", "export_earnings"):
        assert read(output(command, "--pay-date=2027-06-30")) == []
    assert "H-2,hsa,3000.00,125.00,50.00" in output("export_accounts", "--pay-date=2027-07-15")
    assert "H-1,group_term_life,imputed,11.25" in output("export_earnings", "--pay-date=2027-07-15")
