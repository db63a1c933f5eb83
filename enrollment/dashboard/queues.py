"""Work that is waiting for HR."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import Season
from enrollment.guide.presenter.phrases import count
from enrollment.models import (
    Email,
    EvidenceRequest,
    LifeEvent,
    ModelCall,
    ProofRequest,
    Question,
    Task,
    UnansweredQuestion,
)
from policy.models import Job
from policy.rules.dates import long_date

FAILED_CALL = ~Q(outcome__in=(ModelCall.Outcome.USED, ModelCall.Outcome.ASKED_FIRST, ModelCall.Outcome.REPLACED))


@dataclass(frozen=True)
class Queue:
    label: str
    count: int
    detail: str
    url: str


def waiting(request: HttpRequest, today: date) -> list[Queue]:
    evidence = EvidenceRequest.objects.filter(decision=None)
    queues: list[tuple[str, str, str, QuerySet[Any], str]] = [
        ("EOI items", "evidencerequest", "view_evidencerequest", evidence, "record__submitted_on"),
        ("Life events", "lifeevent", "view_eventdecision", LifeEvent.objects.waiting(), "submitted_on"),
        ("Questions", "question", "view_question", Question.objects.filter(answered_on=None), "asked_on"),
        ("Tasks", "task", "view_task", Task.objects.filter(done_on=None), "due_on"),
    ]
    found = []
    for label, page, permission, rows, dated_by in queues:
        if request.user.has_perm(f"enrollment.{permission}"):
            total, first = rows.aggregate(total=Count("pk"), first=Min(dated_by)).values()
            describe = _due if rows.model is Task else _waited
            detail = describe(first, today) if total else "None waiting"
            found.append(Queue(label, total, detail, admin_url(f"enrollment_{page}_changelist")))
    if request.user.has_perm("enrollment.view_proofrequest"):
        found += _proof_to_review(today)
    if request.user.has_perm("enrollment.view_unansweredquestion") and (total := UnansweredQuestion.objects.count()):
        url = admin_url("enrollment_unansweredquestion_changelist")
        found.append(Queue("Unanswered in the chat", total, "Answer each once, for everyone", url))
    if request.user.has_perms(["enrollment.add_record", "enrollment.view_record"]):
        found += _owed_the_default()
    if request.user.has_perm("policy.view_job") and (jobs := list(Job.objects.filter(finished_at=None))):
        found.append(
            Queue("Jobs under way", len(jobs), f"{jobs[0]}: {jobs[0].progress}", admin_url("policy_job_changelist"))
        )
    if request.user.has_perm("enrollment.view_email"):
        found += _mail_trouble()
    if request.user.has_perm("enrollment.view_modelcall"):
        found += _model_trouble()
    return found


def _proof_to_review(today: date) -> list[Queue]:
    uploaded = ProofRequest.objects.filter(status=ProofRequest.Status.UPLOADED)
    total, first = uploaded.aggregate(total=Count("pk"), first=Min("status_since")).values()
    url = admin_url("enrollment_proofrequest_changelist", show="uploaded")
    return [Queue("Proof to review", total, _waited(first, today), url)] if total else []


def _owed_the_default() -> list[Queue]:
    """A queue for each year in which someone is owed it, since they have no coverage at all until HR applies it."""
    return [
        Queue(
            f"Waiting for the {season.plan_year.year} default",
            total,
            "No automatic or default coverage until you apply it",
            admin_url("enrollment_defaults", season.plan_year_id),
        )
        for season in reversed(Season.all())
        if (total := season.owed_the_default())
    ]


def _mail_trouble() -> list[Queue]:
    troubled = Email.objects.filter(status__in=(Email.Status.FAILED, Email.Status.WAITING)).exclude(problem="")
    counts = troubled.order_by("status").values_list("status").annotate(Count("pk"), Max("problem"))
    labels = {"failed": "Email not delivered", "waiting": "Email being tried again"}
    return [
        Queue(labels[status], total, problem, admin_url("enrollment_email_changelist", show=status))
        for status, total, problem in counts
    ]


def _model_trouble() -> list[Queue]:
    """Shown only where a language model is in use."""
    calls = ModelCall.objects.filter(at__gte=timezone.now() - timedelta(days=1))
    total, failed = calls.aggregate(total=Count("pk"), failed=Count("pk", filter=FAILED_CALL)).values()
    url = admin_url("enrollment_modelcall_changelist")
    return [Queue("Failed model calls", failed, f"Of {total:,} in the last 24 hours", url)] if total else []


def _waited(since: date, today: date) -> str:
    return f"The oldest has waited {count((today - since).days, 'day')}" if since < today else "New today"


def _due(day: date, today: date) -> str:
    return f"Overdue since {long_date(day)}" if day < today else f"The next is due {long_date(day)}"
