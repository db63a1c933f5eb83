import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from policy.models import Employee, Plan
from tests.chat import FAMILY
from tests.views.visitor import Visitor


@pytest.fixture
def url(chat):
    return reverse("statement", args=[chat.submit(*FAMILY).public_id])


def test_it_shows_the_record_whatever_changes_later(alex, url):
    Employee.objects.filter(pk=alex.pk).update(annual_salary=200_000)
    plan = Plan.objects.get(code="HDHP_HSA")
    plan.name = "Renamed"
    plan.save()
    text = Visitor(alex, url=url).page.text
    for expected in ("HSA Advantage HDHP, family$125.00", "$234,000", "Total as elected$566.03", "$562.91"):
        assert expected in text
    assert "Sam RiveraChildApril 10, 2018Medical, dental, vision" in text
    assert "Morgan RiveraSpousePrimary70%" in text


def test_only_the_employee_and_hr_can_open_it(client, url, hr_user):
    assert client.get(url).url == f"/sign-in/?next={url}"
    assert Visitor(Employee.objects.get(employee_id="E-3107"), url=url).page.status == 404
    assert Visitor(user=User.objects.create_user("clerk", is_staff=True), url=url).page.status == 404
    assert Visitor(user=hr_user, url=url).page.status == 200
