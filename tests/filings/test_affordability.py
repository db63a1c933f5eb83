from decimal import Decimal

import pytest
from django.contrib.auth.models import Permission, User

from enrollment.dashboard.links import admin_url
from policy import catalog
from policy.models import Employee, LegalCeilings, PlanYear
from policy.plan_file import importing, writing
from policy.rules.ceilings import KNOWN_CEILINGS
from policy.setup import affordability
from tests.exports.files import output
from tests.policy.admin.pages import edit
from tests.policy.census.files import csv_of, person, run


def test_set_up_names_those_over_the_percentage_once_it_is_entered(demo, hr_client, client, tmp_path):
    # 3.5% of $2,000 a month is the cheapest plan's $70. At $15 an hour, 130 hours come to $1,950.
    pay = {"At": ("24000", "", "30"), "Under": ("23999", "", "30"), "Hourly": ("", "15", "40"), "Part": ("", "8", "29")}
    rows = (
        person(employee_id=name, last_name=name, email="", annual_salary=a, hourly_rate=b, weekly_hours=c)
        for name, (a, b, c) in pay.items()
    )
    assert run(csv_of(*rows), apply=True).errors == []
    set_up = admin_url("policy_planyear_changelist")
    assert "The 2027 percentage is not entered yet" in hr_client.get(set_up).text

    edit(hr_client, LegalCeilings.objects.get(year=2027), affordability_percent="3.5")

    found = affordability.people(catalog.current().years[2027])
    assert [(each.name.split()[1], each.most) for each in found] == [("Hourly", 68.25), ("Under", Decimal("69.99"))]
    (tmp_path / "plans.toml").write_text(output("export_plans", "--year=2027"))
    listed = hr_client.get(admin_url("policy_planyear_affordability", PlanYear.objects.get().pk)).text
    for text in (hr_client.get(set_up).text, listed, output("import_plans", tmp_path / "plans.toml")):
        assert "for 2 full-time employees" in text
        assert all(each.name in text for each in found)

    reader = User.objects.create_user("reader", is_staff=True)
    reader.user_permissions.add(Permission.objects.get(codename="view_planyear"))
    client.force_login(reader)
    assert "naffordable" not in client.get(set_up).text


def test_a_plan_year_that_starts_in_2026_has_its_percentage(employer):
    assert employer("agency").affordability_percent == Decimal("9.96")


def test_a_plan_file_keeps_a_percentage_that_it_leaves_out(demo):
    for percent in (Decimal(10), None):
        ceilings = (KNOWN_CEILINGS[2027].but(affordability_percent=percent),)
        importing.apply(writing.on_file(2027).but(ceilings=ceilings))
        assert catalog.current().years[2027].affordability_percent == 10


@pytest.mark.parametrize(
    ("columns", "is_hourly"),
    [
        ({"annual_salary": "80000"}, True),
        ({"annual_salary": "80000", "hourly_rate": ""}, False),
        ({"annual_salary": None, "Pay rate": "7000", "Paid per": "Month"}, False),
        ({"annual_salary": "52000", "Pay type": "Salaried, exempt"}, False),
        ({"annual_salary": "52000", "Pay type": "Commission"}, True),
    ],
)
def test_a_census_says_who_is_paid_by_the_hour(demo, columns, is_hourly):
    for given in ({"annual_salary": "", "hourly_rate": "25"}, columns):
        assert run(csv_of(person(employee_id="N-1", weekly_hours="40", **given)), apply=True).errors == []
    assert Employee.objects.get(employee_id="N-1").is_hourly is is_hourly
