import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from policy.models import PlanYear
from policy.rules.elections import Share
from tests.ledger.desk import PPO, Desk, queries_for
from tests.policy.rules.cases import person


@pytest.fixture
def desk(alex):
    desk = Desk(alex)
    desk.submit(medical=PPO, life=1, people=[person("Jo Rivera", "child", "2001-07-17")])
    return desk


@pytest.fixture
def page(alex):
    return reverse("admin:enrollment_coverage", args=[alex.pk])


@pytest.mark.parametrize(
    ("on", "medical", "paycheck"),
    [
        ("2026-12-31", [], "148.12"),
        ("2027-07-31", ["Standard PPO, employee + children"], "148.12"),
        ("2027-08-01", ["Standard PPO, employee only"], "83.12"),
        ("9999-12-31", [], "0.00"),
    ],
)
def test_coverage_and_the_next_paycheck_as_of_a_date(hr_client, desk, page, on, medical, paycheck):
    context = hr_client.get(page, {"on": on}).context

    assert [words for row, words in context["in_force"] if row.benefit == "medical"] == medical
    assert str(context["total"]) == paycheck


def test_it_opens_on_the_first_day_of_coverage_and_names_a_bad_date(hr_client, desk, page):
    shown = hr_client.get(page, {"on": "2027-02-30"}).text

    assert "Enter a valid date" in shown
    assert "In force on January 1, 2027" in shown
    assert "With Jo Rivera" in shown


def test_beneficiaries_are_those_of_that_day(hr_client, desk, page):
    before = queries_for(hr_client, page)
    desk.on("05-03").submit("no_event", beneficiaries=[Share.named("Ann Lee", relationship="other", percent=100)])

    assert "Ann Lee" not in hr_client.get(page, {"on": "2027-05-02"}).text
    assert "Ann Lee" in hr_client.get(page, {"on": "2027-05-03"}).text
    assert queries_for(hr_client, page) == before


def test_someone_with_no_record_can_be_enrolled(hr_client, page):
    shown = hr_client.get(page).text

    assert "Alex has no coverage on this date" in shown
    assert "Enroll Alex" in shown


@pytest.mark.parametrize("name", ["coverage", "correction", "defaults"])
def test_other_staff_are_kept_out(client, alex, name):
    client.force_login(User.objects.create_user("clerk", is_staff=True))
    url = reverse(f"admin:enrollment_{name}", args=[PlanYear.objects.get().pk if name == "defaults" else alex.pk])

    assert client.get(url).status_code == client.post(url).status_code == 403
