"""What a user can see of a database. It goes only through what every release keeps, so any release can run it."""

import re
from html import unescape
from io import StringIO

from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from enrollment import turns
from enrollment.engine.repairs import Undo
from enrollment.journeys import journey
from enrollment.models import ChatSession, Task
from policy.models import Employer


def printed(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue().splitlines()


def payroll(day):
    return printed("export_payroll", f"--pay-date={day}")


def roster(day):
    return printed("export_roster", f"--as-of={day}")


def hr_client():
    client = Client()
    client.force_login(User.objects.get(username="hr"), "django.contrib.auth.backends.ModelBackend")
    return client


def statement(client, record_id):
    """The page's text, with a line for each heading, row or paragraph, less the mark of how it stands today."""
    page = client.get(f"/statements/{record_id}/").content.decode()
    article = " ".join(re.search(r"<article.*</article>", page, re.DOTALL).group().split())
    article = re.sub(r'<span class="badge.*?</h1>( <p class="notice warning">.*?</p>)?', "</h1>", article, count=1)
    blocks = re.split(r"</(?:tr|p|div|h\d)>", article)
    return [text for block in blocks if (text := unescape(" ".join(re.sub(r"<[^>]+>", " ", block).split())))]


def tasks():
    fields = ("cause", "kind", "detail", "opened_on", "due_on", "done_on", "withdrawn")
    return [[str(value) for value in row] for row in Task.objects.order_by("cause").values_list(*fields)]


def tasks_after_daily_run(day):
    Employer.objects.update(demo_date=day)
    printed("run_daily")
    return tasks()


def resume(key):
    """As if its user had only just left it, since a chat that has been idle forgets what it proposed."""
    ChatSession.objects.filter(key=key).update(last_active_at=timezone.now())
    return ChatSession.objects.get(key=key)


def chat(session):
    flow = turns.load(session)
    return {"step": flow.position.step, "state": journey(session.flow).state_view(flow)}


def after(session, message):
    turns.take(session, message, rate_limited=False)
    return chat(session)


def undoing(session):
    """The chat after each undo, for as far back as it goes."""
    return [after(session, Undo()) for _ in session.position.get("undo", ())]
