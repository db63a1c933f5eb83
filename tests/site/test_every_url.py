"""Walks every URL as each kind of visitor, with one employee's data behind it."""

import re
from datetime import date
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib.admindocs.views import simplify_regex
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from benefits_site.sign_in.accounts import user_for
from enrollment.answers import documents
from enrollment.dashboard import reminders
from enrollment.dashboard.progress import Season
from enrollment.engine.repairs import AskPerson
from enrollment.models import Document, DocumentVersion, Layout, Leave, Record, SpecialCode, Task, UnansweredQuestion
from enrollment.payroll import runs
from policy import catalog
from policy.edits import proposals, rehearsal
from policy.models import Employee, Job, PlanYear
from tests.carriers.conftest import add_carrier
from tests.carriers.edi import run
from tests.chat import FAMILY
from tests.reports.conftest import add_broker
from tests.site.url_rules import BROKER, COLLEAGUE, EVERYONE, HR, NOBODY, OWNER, RULES, STAFF

SAID_IN_CHAT = "zebra crossing"
PRIVATE = ["Morgan Rivera", "Riley", "566.03", "78,000", "78000", "1985-08-22", "ASKED OF HR", "UPLOADED"]
# Three times the salary, as life insurance.
PRIVATE += ["234,000", "234000"]
SIGN_IN_PAGES = {"/sign-in/", "/admin/login/"}
# Where a route's number is not that of the model in its path.
ROW_OF = {"/employee/<": Employee, "/progress/<": Employee, "/household/<": Employee, "/defaults/<": PlanYear}
ROW_OF |= {"/rehearsal/<": Job}


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = str(each.pattern)
        route = prefix + (simplify_regex(route).removeprefix("/") if "(?P<" in route else route)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route


@pytest.fixture
def address_of(chat):
    """Alex has chatted, asked HR something, and submitted. Gives the address of Alex's row for a route."""
    chat.send(SAID_IN_CHAT, AskPerson(question="ASKED OF HR"))
    record, day = chat.submit(*FAMILY), date(2026, 11, 5)
    Record.objects.update(needs_approval=True, event="birth", event_date=day)
    Task.objects.create(cause="walk", kind="review", employee=chat.employee, opened_on=day, due_on=day)
    UnansweredQuestion.note("is the gym free", had_offers=False)
    version = documents.add_version(Document.objects.create(title="Guide", year=2027), b"%PDF-", ["Text"])
    DocumentVersion.objects.filter(pk=version.pk).update(key=chat.session.key)
    proof = record.proof_requests.create(employee=chat.employee, event="birth", due_on=day, status_since=day)
    upload = {"content": b"UPLOADED", "preview": b"UPLOADED"}
    proof.files.create(key=chat.session.key, format="png", size=8, uploaded_on=day, **upload)
    rehearsal.start(catalog.current().years[2027], "the walk")
    reminders.start(Season.of(None))
    runs.export(date(2027, 1, 15), "HR")
    Leave.objects.create(employee=chat.employee, starts_on=day, entered_on=day)
    year = catalog.current().years[2027]
    proposals.propose("Nothing", year, year, None)
    add_carrier()
    run("--mark-sent", format="csv")
    Layout.objects.create(name="Short", columns="amount")
    SpecialCode.objects.create(benefit="medical", plan="HDHP_HSA", code="HD")
    values = {"key": chat.session.key, "public_id": record.public_id, "app_label": "policy", "url": "missing/"}

    def row(route):
        model = next((model for part, model in ROW_OF.items() if part in route), None)
        if model is None and route.startswith("admin/r/"):
            return 1
        model = model or apps.get_model(*route.split("/")[1:3])
        return model.objects.order_by("pk").values_list("pk", flat=True).first() or 1

    return lambda route: "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(values.get(part[1]) or row(route)), route)


@pytest.fixture
def browser_of(alex, hr_user):
    users = {
        OWNER: user_for(alex),
        COLLEAGUE: user_for(Employee.objects.get(employee_id="E-3107")),
        STAFF: User.objects.create_user("new-staff", is_staff=True),
        HR: hr_user,
        BROKER: add_broker(),
    }

    def sign_in(visitor):
        client = Client()
        if visitor != NOBODY:
            client.force_login(users[visitor])
        return client

    return sign_in


def visit(client, method, address):
    """Follows one admin page to another. Whatever the request did, such as signing out, is undone."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        response = getattr(client, method)(address, {"employee": "E-2040"} if method == "post" else None)
        while response.status_code == 302 and re.match("/admin/(policy|enrollment|auth|support_case)/", response.url):
            response = client.get(response.url)
        response.body = response.getvalue().decode()
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def is_turned_away(response, address):
    sent_to = urlsplit(response.get("Location", "")).path
    if address.endswith("/logout/"):
        return response.status_code != 302
    if address.endswith("/history/") and sent_to:
        # Django answers this with the admin's first page when the row is missing.
        return sent_to in {"/admin/", *SIGN_IN_PAGES}
    return response.status_code in (403, 404) or sent_to in SIGN_IN_PAGES


def test_every_url_has_a_rule_and_every_rule_a_url():
    assert set(routes()) == set(RULES), "Say who may use each URL in tests/site/url_rules.py."


@pytest.mark.parametrize("visitor", sorted(EVERYONE))
def test_each_visitor_sees_only_what_they_should(visitor, address_of, browser_of):
    client, wrong = browser_of(visitor), []
    for route in dict.fromkeys(routes()):
        address, is_allowed = address_of(route), visitor in RULES.get(route, ())
        responses = {"get": visit(client, "get", address)}
        if not is_allowed or responses["get"].status_code == 405:
            responses["post"] = visit(client, "post", address)
        if is_allowed and visitor == BROKER and "/report/" in route:
            responses["download"] = visit(client, "get", f"{address}?download")
        answered = {method: response for method, response in responses.items() if response.status_code != 405}
        assert answered, address
        hidden = {OWNER: [], HR: [SAID_IN_CHAT]}.get(visitor, [SAID_IN_CHAT, *PRIVATE])
        for method, response in answered.items():
            faults = [f"shows {secret!r}" for secret in hidden if secret in response.body]
            if is_turned_away(response, address) == is_allowed:
                faults.append(f"answers {response.status_code}")
            if "no-store" not in response["Cache-Control"] or "'none'" not in response["Content-Security-Policy"]:
                faults.append("may be cached, or has no policy")
            wrong += [f"{method.upper()} {address} {fault}" for fault in faults]
    assert not wrong, "\n".join(wrong)


def test_the_walk_would_notice_private_data(address_of, browser_of):
    chat_page = browser_of(OWNER).get(address_of("chat/<uuid:key>/")).text
    assert all(secret in chat_page for secret in (SAID_IN_CHAT, "Morgan Rivera", "566.03", "ASKED OF HR"))


def test_a_broker_changes_nothing_and_cannot_look_people_up(address_of, browser_of):
    client = browser_of(BROKER)
    assert all(each.partition(".")[2].startswith("view_") for each in add_broker().get_all_permissions())
    assert client.post(address_of("admin/policy/plan/<path:object_id>/change/")).status_code == 403
    asked = {"app_label": "enrollment", "model_name": "leave", "field_name": "employee", "term": "Alex"}
    assert [browser_of(each).get("/admin/autocomplete/", asked).status_code for each in (HR, BROKER)] == [200, 403]
