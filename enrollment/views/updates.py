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
from enrollment.ledger.employee_file import EmployeeFile, RecordState, coverage_name, evidence_decision, requested_line
from enrollment.models import ChatSession, EvidenceDecision, EvidenceRequest, Question, Record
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
    beneficiaries_stand = standing is RecordState.DENIED and file.changes_beneficiaries(record)
    aside = " The beneficiaries that you named with it need no approval, so they stand." if beneficiaries_stand else ""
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
    if standing is not RecordState.DENIED:
        yield from map(_about_evidence, file.requests_of(record))


def _about_evidence(request: EvidenceRequest) -> Update:
    decision, line, coverage = evidence_decision(request), requested_line(request), coverage_name(request)
    requested, meanwhile = round_dollars(line.cover), round_dollars(line.cover_in_force)
    if decision is None:
        in_force = f"you are covered and charged for {meanwhile}"
        if request.insured or not line.cover_in_force:
            in_force = f"{meanwhile} is in force, and you pay only for that"
        text = f"You asked for {requested}, which needs evidence of insurability. Until it is approved, {in_force}."
        title = f"Your request for {coverage} is waiting for approval"
        return Update(request.record.submitted_on, title, text, is_waiting=True)
    if decision.approved_from:
        text = f"Your {coverage} is {requested} from {long_date(decision.approved_from)}. Your deduction changes then."
        return Update(decision.decided_on, f"Your request for {coverage} was approved", text)
    if decision.outcome == EvidenceDecision.Outcome.DENIED:
        rest = f"Your coverage of {meanwhile} stays, and you pay only for that."
        text = f"The request for {requested} was denied. {rest if line.cover_in_force else 'You pay nothing for it.'}"
        return Update(decision.decided_on, f"Your request for {coverage} was not approved", text)
    text = f"The request for {requested} is closed, and you are not charged for it."
    return Update(decision.decided_on, f"Your request for {coverage} was withdrawn", text)
