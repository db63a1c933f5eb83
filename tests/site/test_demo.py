from datetime import date

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from benefits_site.sign_in.accounts import DEMO_BACKEND
from policy.models import Employee, Employer

DEMO_ACTIONS = {
    "/demo/employee/": {"employee": "E-1042"},
    "/demo/hr/": {},
    "/demo/date/": {"date": "2027-03-01"},
}


def test_the_first_page_offers_each_employee_by_name_and_hr(client, demo):
    page = client.get("/").text
    assert all(employee.name in page for employee in Employee.objects.all())
    assert "Sign in as HR" in page
    assert "November 5, 2026" in page


def test_one_click_signs_in_as_the_same_user_each_time(client, alex):
    assert client.post("/demo/employee/", {"employee": "E-1042"}).url == "/benefits/"
    first = get_user(client)
    client.post("/sign-out/")
    assert get_user(client).is_anonymous
    client.post("/demo/employee/", {"employee": "E-1042"})
    assert get_user(client) == first
    assert (first.employee, first.is_staff, first.has_usable_password()) == (alex, False, False)


def test_hr_has_the_groups_rights_and_no_password(client, demo):
    assert client.post("/demo/hr/").url == "/admin/"
    user = get_user(client)
    assert [group.name for group in user.groups.all()] == ["HR"]
    assert (user.is_staff, user.is_superuser, user.has_usable_password()) == (True, False, False)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/chat/?a=1", "/chat/?a=1"),
        ("/admin/", "/benefits/"),
        ("//other.example/", "/benefits/"),
        ("home", "/benefits/"),
    ],
)
def test_signing_in_goes_on_to_a_page_of_this_site(client, demo, wanted, reached):
    assert client.post("/demo/employee/", {"employee": "E-1042", "next": wanted}).url == reached


def test_an_unknown_employee_is_not_found(client, demo):
    assert client.post("/demo/employee/", {"employee": "E-0"}).status_code == 404


def test_the_visitor_moves_the_business_date(client, demo):
    assert client.post("/demo/date/", {"date": "2027-03-01", "next": "/admin/"}).url == "/admin/"
    assert Employer.load().today() == date(2027, 3, 1)


@pytest.mark.parametrize("day", ["", "2027-02-30", "9999-12-31", "soon"])
def test_an_unusable_date_is_explained_and_changes_nothing(client, demo, day):
    response = client.post("/demo/date/", {"date": day})
    assert response.status_code == 400
    assert "Choose a real date" in response.text
    assert Employer.load().today() == date(2026, 11, 5)


@pytest.mark.parametrize("real", ["process", "database"])
def test_nothing_of_the_demo_is_offered_unless_both_are_a_demo(client, demo, settings, real):
    if real == "process":
        settings.DEMO = False
    else:
        Employer.objects.update(is_demo=False)
    page = client.get("/", follow=True).text
    assert "Work email address" in page
    assert "Alex" not in page
    assert "Change date" not in page
    assert [client.post(url, data).status_code for url, data in DEMO_ACTIONS.items()] == [404] * 3
    assert get_user(client).is_anonymous
    assert Employer.load().today() != date(2026, 11, 5)


def test_a_one_click_sign_in_ends_with_demo_mode(client, demo, settings):
    client.post("/demo/hr/")
    settings.AUTHENTICATION_BACKENDS = [name for name in settings.AUTHENTICATION_BACKENDS if name != DEMO_BACKEND]
    assert client.get("/admin/").status_code == 302


@pytest.mark.parametrize("command", ["demo", "load_demo"])
def test_a_database_with_real_data_is_refused(demo, command):
    Employer.objects.update(is_demo=False, name="A real employer")
    with pytest.raises(CommandError, match="holds data and is not a demo"):
        call_command(command)
    assert Employer.load().name == "A real employer"


@pytest.mark.parametrize(
    "set_up", [lambda: User.objects.create_user("hr"), lambda: Employer(pk=Employer.ID, name="Acme").save()]
)
def test_a_database_that_is_only_partly_set_up_is_refused_too(db, set_up):
    set_up()
    with pytest.raises(CommandError, match="not a demo"):
        call_command("load_demo")
