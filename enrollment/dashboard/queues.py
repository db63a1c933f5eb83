"""Work that is waiting for HR."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Count, Min, QuerySet
from django.http import HttpRequest

from enrollment.dashboard.links import admin_url
from enrollment.models import EvidenceRequest, Question, Record, Task
from enrollment.presenter.words import count
from policy.rules.dates import long_date


@dataclass(frozen=True)
class Queue:
    label: str
    count: int
    detail: str
    url: str


def waiting(request: HttpRequest, today: date) -> list[Queue]:
    evidence = EvidenceRequest.objects.filter(decision=None)
    events = Record.objects.filter(needs_approval=True, event_decision=None)
    queues: list[tuple[str, str, str, QuerySet[Any], str]] = [
        ("EOI items", "evidencerequest", "view_evidencerequest", evidence, "record__submitted_on"),
        ("Life events", "lifeevent", "view_eventdecision", events, "submitted_on"),
        ("Questions", "question", "view_question", Question.objects.filter(answered_on=None), "asked_on"),
        ("Tasks", "task", "view_task", Task.objects.filter(done_on=None), "due_on"),
    ]
    found, installed = [], {model._meta.model_name for model in admin.site._registry}
    for label, page, permission, rows, dated_by in queues:
        if request.user.has_perm(f"enrollment.{permission}") and page in installed:
            total, first = rows.aggregate(total=Count("pk"), first=Min(dated_by)).values()
            describe = _due if rows.model is Task else _waited
            detail = describe(first, today) if total else "None waiting"
            found.append(Queue(label, total, detail, admin_url(f"enrollment_{page}_changelist")))
    return found


def _waited(since: date, today: date) -> str:
    return f"The oldest has waited {count((today - since).days, 'day')}" if since < today else "New today"


def _due(day: date, today: date) -> str:
    return f"Overdue since {long_date(day)}" if day < today else f"The next is due {long_date(day)}"
