from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from enrollment.dashboard.links import admin_url
from enrollment.jobs import purging
from enrollment.models import PayRun, Record
from policy.admin import waiting
from policy.models import JobPiece
from tests.admin.visits import text
from tests.moving_in.conftest import harbor  # noqa: F401
from tests.moving_in.files import PAYCHECK, amounts_in, edited, run
from tests.worker import run_queue

pytestmark = pytest.mark.usefixtures("harbor")
FETCH = {"X-Requested-With": "fetch"}


@pytest.fixture(autouse=True)
def every_company_is_large(monkeypatch):
    monkeypatch.setattr(waiting, "MOST_EMPLOYEES", 0)


def value_of(name, page):
    return page.text.partition(f'name="{name}" value="')[2].partition('"')[0]


def ask_for_payroll(client):
    return client.post(admin_url("enrollment_export_payroll"), {"pay_date": "2027-07-15"}).url


def test_the_worker_previews_and_applies_a_file_that_waits_encrypted(hr_client):
    def send(**data):
        data |= {"cutover": "2027-07-01", "file": SimpleUploadedFile("e.csv", edited().encode())}
        url = hr_client.post(admin_url("enrollment_import_elections"), data, headers=FETCH)["Location"]
        assert hr_client.get(url, headers=FETCH).status_code == 202
        assert "Calloway" not in str(list(JobPiece.objects.values()))
        run_queue()
        assert "Calloway" not in str(list(JobPiece.objects.values()))
        assert not JobPiece.objects.exclude(items=[])
        return hr_client.get(url, headers=FETCH)

    preview = send()
    assert "Every deduction in the file is the same as ours." in text(preview)
    applied = send(apply=value_of("apply", preview))
    assert (applied.status_code, Record.objects.count()) == (204, 2)
    assert "The elections were imported: 2 new" in text(hr_client.get(applied["Location"]))


def test_a_download_waits_and_is_only_for_whoever_asked(hr_client, hr_user, admin_user):
    run()
    url = ask_for_payroll(hr_client)
    assert hr_client.get(url)["Refresh"] == "1"
    run_queue()
    assert hr_client.get(url)["Refresh"] == f"0; url={url}&save"
    assert amounts_in(hr_client.get(f"{url}&save").text) == PAYCHECK
    assert PayRun.objects.get(pay_date="2027-07-15").exported_by

    other = Client()
    other.force_login(admin_user)
    assert other.get(f"{url}&save").url == admin_url("index")
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert hr_client.get(f"{url}&save").url == admin_url("index")
        assert purging.spent(90)["jobs"].count() == 1


def test_a_form_on_a_page_that_the_worker_drew_can_be_sent(hr_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(hr_user)
    client.get(admin_url("index"))
    url = client.get(admin_url("enrollment_export_changelist")).url
    run_queue()
    token = value_of("csrfmiddlewaretoken", client.get(url))
    assert client.post(admin_url("enrollment_export_payroll"), {}).status_code == 403
    assert client.post(admin_url("enrollment_export_payroll"), {"csrfmiddlewaretoken": token}).status_code == 302
    # The past pay dates are closed now, so the page needs no worker.
    assert client.get(admin_url("enrollment_export_changelist")).status_code == 200


def test_nothing_is_exported_late_or_without_the_right(hr_client, hr_user):
    url = ask_for_payroll(hr_client)
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        run_queue()
        assert "it was given up" in text(hr_client.get(url, follow=True))
    url = ask_for_payroll(hr_client)
    User.objects.get(pk=hr_user.pk).groups.clear()
    run_queue()
    assert hr_client.get(url).status_code == 403
    assert not PayRun.objects.exclude(exported_at=None)
