"""HR's side of an edit that reaches people, and the hour that its notices wait."""

from django.utils import timezone

from enrollment.models import Email
from policy.models import Plan, PlanYear
from tests.ledger.desk import PPO
from tests.policy.admin import pages


def shown(client, response):
    assert "/setupedit/" in response.url, "It was saved with no preview."
    return client.get(response.url)


def press(client, page, action, **changes):
    return client.get(pages.send(client, page, do=action, **changes).url)


def set_hours(client, hours):
    return shown(client, pages.edit(client, PlanYear.objects.get(year=2027), minimum_hours=hours))


def set_rate(client, rate):
    return shown(client, pages.edit(client, Plan.objects.get(code=PPO), **pages.rates(rate)))


def undo(client, page):
    return press(client, press(client, page, "undo"), "confirm")


def notes(page, employee):
    return " ".join(note for each in page.context["people"] if each["pk"] == employee.pk for note in each["notes"])


def let_the_hour_pass():
    Email.objects.update(due_at=timezone.now())
