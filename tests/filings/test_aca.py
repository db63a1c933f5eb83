from datetime import date

import pytest
from django.core.management import CommandError

from enrollment.dashboard.links import admin_url
from enrollment.models import Leave
from policy.models import Employee, LegalCeilings, Plan
from tests.exports.files import output, read
from tests.ledger.desk import HDHP, PPO, Desk, set_rates
from tests.moving_in import files as moving_in
from tests.policy.census.files import csv_of, run
from tests.policy.census.files import person as census_row
from tests.policy.rules.cases import person

COLUMNS = (
    "employee_id,month,full_time,offered,offered_to_spouse,offered_to_children,enrolled,lowest_self_only_cost,"
    "in_waiting_period,affordable"
)


def months(employee, *columns, year=2027):
    """For each column, a character for each month: y, n, ? for blank, or a dot where there is no row."""
    rows = read(output("export_aca", f"--year={year}"))
    own = {int(row["month"][5:]): row for row in rows if row["employee_id"] == employee.employee_id}
    return ["".join((own[n][name] or "?")[0] if n in own else "." for n in range(1, 13)) for name in columns]


def costs(employee, year=2027):
    rows = read(output("export_aca", f"--year={year}"))
    return [row["lowest_self_only_cost"] for row in rows if row["employee_id"] == employee.employee_id]


def test_a_whole_year_and_the_page_gives_the_same_file(desk, hr_client):
    desk.submit(medical=PPO)
    text = output("export_aca", "--year=2027")

    assert text.splitlines()[:2] == [COLUMNS, "E-1042,2027-01,yes,yes,yes,yes,yes,70.00,no,"]
    assert "E-2040,2027-12,no,no,no,no,no,,no," in text
    assert "E-5220" not in text
    assert hr_client.get(admin_url("enrollment_filings_aca", year=2027)).getvalue().decode() == text
    with pytest.raises(CommandError, match="No plan year has a day in 2030"):
        output("export_aca", "--year=2030")


def test_a_mid_month_hire_waits_and_a_mid_month_leaver_is_covered_to_its_end(employer, hire):
    employer("hospital")
    desk = Desk(hire(hire_date="2027-03-15", pay_frequency="biweekly", **{"class": "union"})).on("2027-03-20")
    desk.submit("new_hire", medical="PPO")
    desk.on("2027-09-20").edit(status="terminated", termination_date="2027-09-10", weekly_hours=0)

    assert months(desk.employee, "full_time", "in_waiting_period", "offered", "enrolled") == [
        "..nyyyyyn...",
        "..nynnnnn...",
        "..nnyyyyy...",
        "..nnyyyyy...",
    ]
    assert costs(desk.employee) == ["", "", *["71.00"] * 5]


@pytest.mark.parametrize("elected", [{}, {"medical": PPO}])
def test_hours_count_from_the_day_that_they_changed(desk, elected):
    if elected:
        desk.submit(**elected)
    desk.on("2027-04-10").edit(weekly_hours=20)
    desk.on("2027-08-01").edit(weekly_hours=35)

    assert months(desk.employee, "full_time", "offered", "in_waiting_period", "enrolled") == [
        "yyynnnnyyyyy",
        "yyyynnnnyyyy",
        "nnnnnnnynnnn",
        "yyyynnnnnnnn" if elected else "n" * 12,
    ]


def test_a_census_is_dated_by_the_business_day(set_date):
    for day, hours in {"2026-11-05": "40", "2027-06-15": "20"}.items():
        set_date(day)
        run(csv_of(census_row(employee_id="N-1", weekly_hours=hours)), apply=True)
    assert months(Employee.objects.get(employee_id="N-1"), "full_time", "offered") == ["yyyyynnnnnnn", "yyyyyynnnnnn"]


@pytest.mark.parametrize(
    ("back", "offered", "enrolled"),
    [("2027-04-01", "yyyyyyyyyyyy", "yyyyyyyyyyyy"), ("2027-07-01", "yyy...nyyyyy", "yyy...nnnnnn")],
)
def test_a_rehire_keeps_the_earlier_months_and_waits_only_after_a_long_break(desk, back, offered, enrolled):
    desk.submit(medical=PPO)
    desk.on("2027-03-20").leave("2027-03-19")
    desk.on(back).edit(status="active", termination_date=None, hire_date=back)
    assert months(desk.employee, "offered", "enrolled") == [offered, enrolled]


def test_a_corrected_or_cancelled_hire_leaves_no_months_behind(demo):
    desk = Desk(Employee.objects.get(employee_id="E-4415")).on("2027-06-20")
    desk.edit(hire_date="2027-08-01")
    assert months(desk.employee, "offered") == [".......nyyyy"]
    desk.leave("2027-07-15")
    assert months(desk.employee, "offered") == ["." * 12]


def test_a_leave_keeps_hours_and_the_offer_even_if_coverage_is_dropped(desk):
    desk.submit(medical=PPO)
    dates = {"starts_on": date(2027, 4, 1), "ends_on": date(2027, 6, 30)}
    Leave.objects.create(employee=desk.employee, entered_on=date(2027, 4, 1), dropped=["medical"], **dates)
    desk.on("2027-04-01").edit(status="leave", weekly_hours=0, annual_salary=0)
    desk.on("2027-07-01").edit(status="active", weekly_hours=40, annual_salary=78000)
    assert months(desk.employee, "full_time", "offered", "enrolled") == ["y" * 12, "y" * 12, "yyynnnyyyyyy"]


def test_a_death_ends_the_employees_own_coverage_that_day(desk):
    desk.submit(medical=PPO, people=[person("Sam Rivera", "spouse", "1987-03-12")])
    desk.on("2027-05-12").edit(status="terminated", termination_date="2027-05-10", deceased=True)
    assert months(desk.employee, "offered", "enrolled") == ["yyyyn......."] * 2


def test_months_outside_every_plan_year_are_blank_and_the_percentage_goes_by_the_plan_year(employer, hire):
    year = employer("state-college")
    who = hire(annual_salary=200000, pay_frequency=year.schedules[0].frequency, **{"class": year.classes[0].code})
    assert months(who, "full_time", "offered", "affordable") == ["y" * 12, *["yyyyyy??????"] * 2]
    assert months(who, "offered", year=2026) == ["??????yyyyyy"]


def test_affordability_goes_by_130_hours_or_the_salary_and_a_raise_waits_for_next_year(desk):
    ceilings = LegalCeilings.objects.get(year=2027)
    ceilings.affordability_percent = 5
    ceilings.save()
    # $70 is exactly 5% of $1,400 a month.
    desk.edit(annual_salary=16800)
    assert months(desk.employee, "affordable") == ["y" * 12]
    desk.edit(is_hourly=True)
    desk.on("2027-06-01").edit(annual_salary=90000)
    assert months(desk.employee, "affordable") == ["n" * 12]


def test_the_cost_follows_the_rates_that_someone_keeps(desk):
    desk.submit(medical=HDHP)
    set_rates(HDHP, [100, 170, 150, 250])
    assert {*costs(desk.employee)} == {"70.00"}
    assert {*costs(Employee.objects.get(employee_id="E-3107"))} == {"90.00"}


def test_an_allowance_is_taken_off_the_cost(employer, hire):
    employer("city")
    assert {*costs(hire())} == {"0.00"}


def test_imported_coverage_counts_from_its_own_start(employer):
    employer("software", today="2027-06-25")
    output("import_census", moving_in.CENSUS, "--apply")
    moving_in.run()
    assert months(Employee.objects.get(employee_id="H-1"), "enrolled") == ["y" * 12]


def test_a_year_that_cannot_be_priced_gets_no_file(demo, hr_client):
    plan = Plan.objects.get(code=PPO)
    plan.rates = []
    plan.save()
    assert "The 2027 plans cannot be priced" in hr_client.get(admin_url("enrollment_filings_aca", year=2027)).text
