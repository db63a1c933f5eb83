"""Opens every page of the admin as a member of the HR group."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch

from benefits_site.benchmark.database import hr_user
from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import ProgressStage
from enrollment.models import Record


class Cost(NamedTuple):
    queries: int
    cpu_seconds: float


def measure(visits: int = 2) -> dict[str, Cost]:
    user = hr_user()
    return costs_of(_pages(user), user, visits)


def costs_of(pages: Iterable[tuple[str, str]], user: User, visits: int = 2) -> dict[str, Cost]:
    """Gives the cost of the last visit to each page, as the first also compiles its templates."""
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    costs = {}
    for name, url in pages:
        for _visit in range(visits - 1):
            client.get(url, follow=True)
        began = time.process_time()
        with CaptureQueriesContext(connection) as queries:
            status = client.get(url, follow=True).status_code
        if status != HTTPStatus.OK:
            raise RuntimeError(f"{url} answered {status}.")
        costs[name] = Cost(len(queries), time.process_time() - began)
    return costs


def _pages(user: User) -> Iterator[tuple[str, str]]:
    yield "Dashboard", admin_url("index")
    request = RequestFactory().get("/")
    request.user = user
    apps = (app for label in ("enrollment", "policy") for app in admin.site.get_app_list(request, label))
    for page in (page for app in apps for page in app["models"]):
        name, options = str(page["name"]), page["model"]._meta
        yield name, page["admin_url"]
        with suppress(NoReverseMatch):
            admin_url(f"{options.app_label}_{options.model_name}_change", 1)
            if row := admin.site.get_model_admin(page["model"]).get_queryset(request).order_by("pk").first():
                yield f"{name}: one", admin_url(f"{options.app_label}_{options.model_name}_change", row.pk)
    record = Record.objects.earliest("pk")
    yield (
        "Enrollment progress: not started",
        admin_url("enrollment_progress_changelist", stage=ProgressStage.NOT_STARTED),
    )
    yield "Enrollment progress: no unique email", admin_url("enrollment_progress_changelist", email="unusable")
    yield "Records: search", admin_url("enrollment_record_changelist", q=record.employee.last_name)
    yield "Reminders", admin_url("enrollment_reminders")
    yield "Census import", admin_url("policy_employee_import")
    yield "Preview the chat", admin_url("enrollment_preview", record.employee_id)
    yield "Coverage on any date", admin_url("enrollment_coverage", record.employee_id)
    yield "Correction", admin_url("enrollment_correction", record.employee_id)
