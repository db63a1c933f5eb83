"""What the employee is waiting for from HR, and what HR has said."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from enrollment.engine.markdown import digest
from enrollment.ledger.employee_file import EmployeeFile, RecordState, evidence_decision
from enrollment.models import ChatSession, EvidenceDecision, Question, Record
from enrollment.views.access import own_session
from policy.models import Employer
from policy.rules.dates import long_date
from policy.rules.money import round_dollars

#: News is unfolded for this long, and listed for that long.
FRESH, KEPT = timedelta(days=7), timedelta(days=365)


@dataclass(frozen=True)
class Update:
    day: date
    title: str
    text: str
    #: What the employee had asked.
    question: str = ""
    is_waiting: bool = False


@require_safe
@own_session
def refresh(request: HttpRequest, session: ChatSession) -> HttpResponse:
    if session.employee_id is None:
        raise Http404
    context = context_for(session, EmployeeFile.of(session.employee_id), Employer.load().today())
    if context["digest"] == request.GET.get("shown"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "chat/benefits/updates.html", context)


def context_for(session: ChatSession, file: EmployeeFile, today: date) -> dict[str, Any]:
    found = list(map(_about_question, Question.objects.filter(employee_id=file.employee_id)))
    for record in file.records:
        found += _about_record(record, file)
    listed = [each for each in reversed(found) if each.is_waiting or today - each.day <= KEPT]
    news = [each for each in listed if not each.is_waiting and today - each.day <= FRESH]
    listed.sort(key=lambda each: (each in news, each.is_waiting, each.day), reverse=True)
    return {"session": session, "updates": listed, "has_news": bool(news), "digest": digest(repr(listed))}


def _about_question(question: Question) -> Update:
    if question.answer:
        day = question.answered_on or question.asked_on
        return Update(day, f"HR answered your question {question.ticket}", question.answer, question.text)
    title = f"Question {question.ticket} is with HR"
    return Update(question.asked_on, title, "Their answer will appear here.", question.text, is_waiting=True)


def _about_record(record: Record, file: EmployeeFile) -> Iterator[Update]:
    change, standing = f"Your change {record.public_id}", file.states[record.pk]
    heirs_stand = standing is RecordState.DENIED and file.changes_beneficiaries(record)
    aside = " The beneficiaries that you named with it need no approval, so they stand." if heirs_stand else ""
    if decision := getattr(record, "event_decision", None):
        if not decision.approved:
            title, text = "HR did not approve your life event", f"{change} does not take effect.{aside}"
        elif standing is RecordState.IN_FORCE:
            title, text = "HR approved your life event", f"{change} takes effect from {long_date(record.starts_on)}."
        else:
            title, text = "HR approved your life event", f"{change} also depends on an earlier life event."
        yield Update(decision.decided_on, title, f"{text} HR's note: {decision.note}" if decision.note else text)
    elif record.needs_approval and standing is RecordState.WAITING:
        text = f"{change} reaches payroll once HR approves it. They may ask you for a document."
        yield Update(record.submitted_on, "Your life event is with HR", text, is_waiting=True)
    elif standing is RecordState.DENIED and record.statement.changed:
        text = f"{change} was built on a life event that HR did not approve. You can make it again.{aside}"
        yield Update(record.submitted_on, "A change did not take effect", text)
    if hasattr(record, "evidence_request") and standing is not RecordState.DENIED:
        yield _about_evidence(record)


def _about_evidence(record: Record) -> Update:
    request, decision = record.evidence_request, evidence_decision(record)
    requested, meanwhile = round_dollars(request.requested_cover), round_dollars(request.cover_in_force)
    if decision is None:
        text = (
            f"You asked for {requested}, which needs evidence of insurability. "
            f"Until it is approved, you are covered and charged for {meanwhile}."
        )
        return Update(record.submitted_on, "Your extra life coverage is waiting for approval", text, is_waiting=True)
    if decision.approved_from:
        text = (
            f"Your life coverage is {requested} from {long_date(decision.approved_from)}. Your deduction changes then."
        )
        return Update(decision.decided_on, "Your extra life coverage was approved", text)
    if decision.outcome == EvidenceDecision.Outcome.DENIED:
        text = f"The request for {requested} was denied. Your coverage of {meanwhile} stays, and you pay only for that."
        return Update(decision.decided_on, "Your extra life coverage was not approved", text)
    text = f"The request for {requested} is closed, and you are not charged for it."
    return Update(decision.decided_on, "Your request for extra life coverage was withdrawn", text)
