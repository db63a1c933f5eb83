"""Nothing is saved on the strength of something that has changed since it was read."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.html import strip_tags

from enrollment import turns
from enrollment.models import Email, Record
from policy.directory.signals import employment_changed
from policy.models import DeductionCode, Employee, Offering, PayCalendar, Plan
from tests.chat import SINGLE
from tests.ledger.desk import set_rates
from tests.policy.admin.pages import Inputs, edit, rates, send, url_of


def text(page):
    return strip_tags(page.text)


def test_an_old_page_cannot_undo_a_raise_and_says_what_changed(hr_client, alex):
    opened = hr_client.get(url_of(alex))
    edit(hr_client, alex, annual_salary="90000")

    invalid = send(hr_client, opened, first_name="")
    refused = send(hr_client, opened, first_name="Alexis", _edits='{"first_name": "Alexis"}')

    alex.refresh_from_db()
    assert (invalid.status_code, refused.status_code, alex.first_name, alex.annual_salary) == (409, 409, "Alex", 90000)
    assert "hr-test" in text(refused)
    assert "Annual salary: from 78,000.00 to 90,000.00" in text(refused)
    assert "Alexis" in Inputs(refused.text).sent["_edits"][0]

    send(hr_client, refused, first_name="Alexis")
    alex.refresh_from_db()
    assert (alex.first_name, alex.annual_salary) == ("Alexis", 90000)


def test_a_page_that_came_back_with_an_error_is_as_old_as_it_was(hr_client, alex):
    with_error = send(hr_client, hr_client.get(url_of(alex)), first_name="")
    Employee.objects.filter(pk=alex.pk).update(status="terminated")

    assert "What changed: Status." in text(send(hr_client, with_error, first_name="Alex"))


def test_the_set_up_pages_watch_all_that_they_write(hr_client, demo):
    plan, benefit = Plan.objects.get(code="HDHP_HSA"), Offering.objects.get(benefit__code="dental")
    calendar = PayCalendar.objects.first()
    pages = [hr_client.get(url_of(row)) for row in (plan, benefit, calendar)]
    edit(hr_client, plan, **rates("1", "2", "3", "4"))
    DeductionCode.objects.filter(benefit="dental").update(code="TEETH")
    edit(hr_client, calendar, **{"dates-5-DELETE": "on"})

    assert [send(hr_client, page).status_code for page in pages] == [409] * 3


def test_every_change_form_carries_what_it_showed(client, demo):
    client.force_login(User.objects.create_superuser("root"))
    checked = set()
    for model, model_admin in admin.site._registry.items():
        name = f"{model._meta.app_label}_{model._meta.model_name}_change"
        is_form = any(each.name == name and "object_id" in str(each.pattern) for each in model_admin.get_urls())
        if is_form and (row := model._default_manager.first()):
            assert 'name="_seen"' in client.get(reverse(f"admin:{name}", args=[row.pk])).text, name
            checked.add(model)
    assert {User, Employee, Plan} < checked


def terminate(chat):
    Employee.objects.filter(pk=chat.employee.pk).update(status="terminated", termination_date="2026-11-04")
    employment_changed.send(Employee, employee_ids=[chat.employee.pk])


def reprice(chat):
    for plan in Plan.objects.filter(offering__benefit__code="medical"):
        set_rates(plan.code, [123, 200, 300, 400])


def move(chat):
    Employee.objects.filter(pk=chat.employee.pk).update(zip="10001")


@pytest.mark.parametrize(
    ("change", "records", "words"),
    [(terminate, 0, "employment has ended"), (reprice, 0, "$61.50"), (move, 1, "Submitted")],
)
def test_a_submit_is_judged_on_what_stands_when_it_commits(chat, monkeypatch, change, records, words):
    chat.send(*SINGLE)
    # The last thing that a turn does before it would wait for a model.
    monkeypatch.setattr(turns, "is_wanted", lambda *_: change(chat))

    result = turns.take(chat.session, "submit")

    assert (Record.objects.count(), Email.objects.count()) == (records, records)
    assert result.status is turns.Status.TAKEN
    assert words in result.reply
