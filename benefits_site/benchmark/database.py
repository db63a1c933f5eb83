"""Filling the benchmark's database, and reading it back. `Deployment.run` calls each in a process of its own."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from benefits_site.benchmark.company import PREFIX
from benefits_site.benchmark.script import SCENARIO
from benefits_site.sign_in.accounts import user_for
from enrollment.hr_site.group import HR_GROUP
from enrollment.models import ChatSession, CoverageLine, Message, ModelCall, Record
from policy.models import Employee, Employer, Job


def seed(count: int) -> list[str]:
    """Add copies of the scenario's employee, and return a sign-in cookie for each."""
    call_command("load_demo", verbosity=0)
    employee, cookies = Employee.objects.get(employee_id=SCENARIO.employee), []
    with transaction.atomic():
        for number in range(count):
            employee.pk, employee.employee_id, employee.email = None, f"B-{number}", f"b{number}@juniper.example"
            Employee.objects.bulk_create([employee])
            cookies.append(_cookie_of(user_for(employee)))
    return cookies


def _cookie_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def hr_user() -> User:
    user, _ = User.objects.get_or_create(username="benchmark", is_staff=True)
    user.groups.add(Group.objects.get(name=HR_GROUP))
    return user


def sign_in_hr() -> str:
    return _cookie_of(hr_user())


def set_date(day: str) -> None:
    Employer.objects.update(demo_date=day)


def purge_all_but(key: str) -> None:
    ChatSession.objects.exclude(key=key).update(last_active_at=timezone.now() - timedelta(days=365))
    call_command("purge_transcripts")


def audit_jobs() -> dict[str, Any]:
    saves = Counter(Employee.history.values_list("id", flat=True))
    defaults = Counter(Record.objects.filter(source=Record.Source.DEFAULT).values_list("employee", flat=True))
    # The default passes over someone whose life event is waiting.
    waiting = set(Record.objects.filter(needs_approval=True).values_list("employee", flat=True))
    people = Employee.objects.filter(employee_id__startswith=PREFIX).values_list("pk", "email")
    return {
        "failed": Job.objects.filter(failed=True).count(),
        "people": [
            {"email": email, "saves": saves[pk], "defaults": defaults[pk], "is_owed": pk not in waiting}
            for pk, email in people
        ],
    }


def audit() -> dict[str, Any]:
    chats: dict[int, dict[str, Any]] = defaultdict(lambda: {"said": [], "answered": [], "records": []})
    for session in ChatSession.objects.all():
        chats[session.pk] |= {"key": str(session.key), "version": session.version, "step": session.step}
    for pk, turn, role, text in Message.objects.values_list("session", "turn", "role", "text"):
        if role == Message.Role.USER:
            chats[pk]["said"].append([turn, text])
        else:
            chats[pk]["answered"].append(turn)
    lines = Counter(CoverageLine.objects.values_list("record", flat=True))
    for record, session_id in Record.objects.values_list("pk", "session"):
        chats[session_id]["records"].append(lines[record])
    return {
        "chats": {chat["key"]: chat for chat in chats.values()},
        "model_calls": Counter(ModelCall.objects.values_list("outcome", flat=True)),
    }
