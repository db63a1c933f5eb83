"""Filling the benchmark's database, and reading it back. `Deployment.run` calls each in a process of its own."""

from collections import Counter, defaultdict
from typing import Any

from django.core.management import call_command
from django.db import transaction
from django.test import Client

from benefits_site.benchmark.script import SCENARIO
from benefits_site.sign_in.accounts import user_for
from enrollment.models import ChatSession, CoverageLine, Message, ModelCall, Record
from policy.models import Employee


def seed(count: int) -> list[str]:
    """Add copies of the scenario's employee, and return a sign-in cookie for each."""
    call_command("load_demo", verbosity=0)
    employee, cookies = Employee.objects.get(employee_id=SCENARIO.employee), []
    with transaction.atomic():
        for number in range(count):
            employee.pk, employee.employee_id, employee.email = None, f"B-{number}", f"b{number}@juniper.example"
            Employee.objects.bulk_create([employee])
            client = Client()
            client.force_login(user_for(employee))
            cookies.append(client.cookies["sessionid"].value)
    return cookies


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
