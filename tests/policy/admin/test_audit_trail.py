from django.contrib.auth.models import User
from django.urls import reverse

from enrollment.models import EventDecision
from policy.audit.changes import FieldChange
from policy.models import Plan, Provider
from tests.policy.admin.pages import edit, url_of
from tests.policy.census.files import upload


def trail(client, **query):
    return [entry for entry, _ in client.get(reverse("admin:policy_audit"), query).context["rows"]]


def test_an_edit_shows_who_what_and_the_old_value(hr_client, ppo):
    edit(hr_client, ppo, **{"rates-0-employee-0-3": 1460})
    entry = trail(hr_client)[0]
    assert (entry.who, entry.action, entry.name) == ("hr-test", "Changed", "Standard PPO (2027)")
    assert entry.changes == [FieldChange("Rates, employee pays, Family", "440.00", "1,460.00")]


def test_saving_without_a_change_leaves_no_entry(hr_client, hr_user, ppo):
    edit(hr_client, ppo)
    edit(hr_client, Provider.objects.first(), plans=list(Provider.objects.first().plans.values_list("pk", flat=True)))
    assert trail(hr_client, user=hr_user.pk) == []


def test_a_change_of_networks_is_one_entry(hr_client, hr_user, ppo):
    epo = Plan.objects.get(code="EPO_VALUE")
    edit(hr_client, Provider.objects.get(name="Dr. Vikram Patel"), plans=[epo.pk])
    [entry] = trail(hr_client, user=hr_user.pk)
    assert entry.changes == [FieldChange("In network for", "Standard PPO (2027)", "Value EPO (2027)")]


def test_an_import_is_one_entry_that_opens_into_its_rows(hr_client, demo):
    upload(hr_client, "clean.csv", apply=True)
    entry = trail(hr_client)[0]
    assert (entry.who, entry.count, entry.reason) == ("hr-test", 4, "Census import of clean.csv")
    rows = trail(hr_client, kind=entry.kind, at=entry.at.isoformat())
    assert [row.name for row in rows][:2] == ["Inés Muñoz (E-7001)", "D'Andre O'Neil-Park (E-7002)"]


def test_another_apps_decisions_appear(hr_client, ppo_record):
    EventDecision.objects.create(record=ppo_record, approved=True, decided_on=ppo_record.submitted_on)
    [entry] = trail(hr_client, kind="enrollment.eventdecision")
    assert ppo_record.public_id in entry.name
    assert FieldChange("Approved", None, "Yes") in entry.changes


def test_deleted_rows_keep_their_history(hr_client, year):
    hr_client.post(url_of(year, "delete"), {"post": "yes"})
    assert trail(hr_client, kind="policy.planyear")[0].action == "Deleted"
    assert "Standard PPO" in [entry.name for entry in trail(hr_client, kind="policy.plan")]
    assert len(trail(hr_client)) == 50


def test_a_rows_history_button_shows_only_that_row(hr_client, ppo):
    page = hr_client.get(url_of(ppo, "history"), follow=True)
    assert [entry.name for entry, _ in page.context["rows"]] == ["Standard PPO (2027)"]


def test_dates_filter_it_and_a_bad_one_is_explained(hr_client, demo):
    assert trail(hr_client, until="2001-01-01") == []
    assert trail(hr_client, since="2001-01-01") != []
    assert "Enter a valid date" in hr_client.get(reverse("admin:policy_audit"), {"since": "soon"}).text


def test_staff_outside_hr_see_none_of_the_extra_pages(client, year):
    client.force_login(User.objects.create_user("clerk", is_staff=True))
    urls = [reverse(f"admin:policy_{name}") for name in ("audit", "employee_import", "provider_import", "plan_add")]
    assert {client.get(url).status_code for url in [*urls, url_of(year, "copy")]} == {403}
