"""What the employee is waiting for from HR, and what HR has said."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from enrollment.engine.markdown import digest
from enrollment.guide.steps.review import CompletedStep
from enrollment.ledger.employee_file import EmployeeFile, RecordState, coverage_name, evidence_decision, requested_line
from enrollment.ledger.standing import today_of
from enrollment.models import ChatSession, EvidenceDecision, EvidenceRequest, ProofRequest, Question, Record
from enrollment.views.access import own_session
from policy.rules import standing_words
from policy.rules.dates import long_date
from policy.rules.money import round_dollars
from policy.rules.standing import Standing, YearState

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
    #: A label and an address.
    link: tuple[str, str] | None = None
    wants_upload: bool = False


@require_safe
@own_session
def refresh(request: HttpRequest, session: ChatSession) -> HttpResponse:
    if session.employee is None:
        raise Http404
    context = context_for(session, *today_of(session.employee))
    if context["digest"] == request.GET.get("shown"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "chat/benefits/updates.html", context)


def context_for(session: ChatSession, standing: Standing, file: EmployeeFile) -> dict[str, Any]:
    """For the strip above the chat."""
    openings = list(_other_openings(session, standing))
    found = [*openings, *listed(file, standing)]
    context = {"updates": found, "has_news": has_news(found, standing.today), "digest": digest(repr(found))}
    return context | {
        "is_preview": session.previewed_by_id is not None,
        "has_ended": session.step == CompletedStep.name,
    }


def listed(file: EmployeeFile, standing: Standing) -> list[Update]:
    """What they must upload first, then news, then what still waits, then the rest."""
    today = standing.today
    found = list(map(_about_question, Question.objects.filter(employee_id=file.employee_id)))
    for record in file.records:
        found += _about_event(record, file, standing)
    asked = (each for each in file.evidence_requests if file.states[each.record_id] is not RecordState.DENIED)
    found += about_evidence(asked, file)
    found += _about_proof(file, today)
    kept = (each for each in reversed(found) if each.is_waiting or today - each.day <= KEPT)
    return sorted(kept, key=lambda x: (x.wants_upload, _is_news(x, today), x.is_waiting, x.day), reverse=True)


def has_news(found: Iterable[Update], today: date) -> bool:
    return any(_is_news(each, today) for each in found)


def _is_news(update: Update, today: date) -> bool:
    return not update.is_waiting and today - update.day <= FRESH


def _other_openings(session: ChatSession, standing: Standing) -> Iterator[Update]:
    """A new conversation offers each of them itself, but one that is under way is about one plan year."""
    for window in standing.openings if session.plan_year_id and session.version else ():
        is_in_hand = standing.catalog.year_ids[window.year] == session.plan_year_id
        if window.deadline and not is_in_hand and standing.state_of(window.year) is YearState.OPEN:
            title = f"{standing_words.opening(window)} is on until {long_date(window.deadline)}"
            text = f"This conversation does not enroll you for {window.year}. You can start that from Your benefits."
            yield Update(standing.today, title, text)


def _about_question(question: Question) -> Update:
    if question.answer:
        day = question.answered_on or question.asked_on
        return Update(day, f"HR answered your question {question.ticket}", question.answer, question.text)
    title = f"Question {question.ticket} is with HR"
    return Update(question.asked_on, title, "Their answer will appear here.", question.text, is_waiting=True)


def _about_proof(file: EmployeeFile, today: date) -> Iterator[Update]:
    for proof in ProofRequest.objects.filter(employee=file.employee_id).reverse() if file.records else ():
        day, note = proof.status_since, f" HR's note: {proof.note}" if proof.note else ""
        url = f"{reverse('proof')}#for-{proof.pk}"
        if proof.status == ProofRequest.Status.NEEDED:
            due = f"{'. It was due on' if proof.is_overdue(today) else ', by'} {long_date(proof.due_on)}"
            title, text = f"HR needs a document for {proof.subject}", f"Upload {proof.document}{due}.{note}"
            yield Update(day, title, text, is_waiting=True, link=("Upload it", url), wants_upload=True)
        elif proof.status == ProofRequest.Status.UPLOADED:
            title, text = f"Your document for {proof.subject} is with HR", "Their decision will appear here."
            yield Update(day, title, text, is_waiting=True, link=("See what you sent", url))
        elif proof.status == ProofRequest.Status.APPROVED:
            title, text = f"HR approved the document for {proof.subject}", f"Nothing more is needed for it.{note}"
            yield Update(day, title, text, link=("See your documents", url))
        elif proof.status == ProofRequest.Status.CLOSED:
            title = f"HR is no longer asking for a document for {proof.subject}"
            yield Update(day, title, f"You need not send one.{note}")


def _about_event(record: Record, file: EmployeeFile, standing: Standing) -> Iterator[Update]:
    change, state = f"Your change {record.public_id}", file.states[record.pk]
    beneficiaries_stand = state is RecordState.DENIED and file.changes_beneficiaries(record)
    aside = " The beneficiaries that you named with it need no approval, so they stand." if beneficiaries_stand else ""
    if decision := getattr(record, "event_decision", None):
        if not decision.approved:
            title, text = "HR did not approve your life event", f"{change} does not take effect.{aside}"
        elif state is RecordState.IN_FORCE:
            title, text = "HR approved your life event", standing_words.approved(standing, change, record.starts_on)
        else:
            title, text = "HR approved your life event", f"{change} also depends on an earlier life event."
        yield Update(decision.decided_on, title, f"{text} HR's note: {decision.note}" if decision.note else text)
    elif record.needs_approval and state is RecordState.WAITING:
        text = f"{change} reaches payroll once HR approves it. They may ask you for a document."
        yield Update(record.submitted_on, "Your life event is with HR", text, is_waiting=True)
    elif state is RecordState.DENIED and record.statement.changed:
        text = f"{change} was built on a life event that HR did not approve. You can make it again.{aside}"
        yield Update(record.submitted_on, "A change did not take effect", text)


def about_evidence(requests: Iterable[EvidenceRequest], file: EmployeeFile) -> list[Update]:
    """One notice for each amount asked for, though a renewal may have asked for it again."""
    found: dict[tuple[str, str, Decimal], Update] = {}
    for request in requests:
        decision, line = evidence_decision(request), requested_line(request)
        is_granted = any(each.applies_to(line) and each.amount >= request.requested_cover for each in file.approvals)
        # What the ledger withdrew had been overtaken by an approval, a later change or an ending, which tell their own.
        if not (decision.automatic if decision else is_granted):
            found[request.benefit, request.insured, request.requested_cover] = _about_request(request, file)
    return list(found.values())


def _about_request(request: EvidenceRequest, file: EmployeeFile) -> Update:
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
        if (file.last_day(request.record) or date.max) < decision.approved_from:
            text = "Your coverage ends before the approval starts, so nothing changes."
        return Update(decision.decided_on, f"Your request for {coverage} was approved", text)
    if decision.outcome == EvidenceDecision.Outcome.DENIED:
        rest = f"Your coverage of {meanwhile} stays, and you pay only for that."
        text = f"The request for {requested} was denied. {rest if line.cover_in_force else 'You pay nothing for it.'}"
        return Update(decision.decided_on, f"Your request for {coverage} was not approved", text)
    text = f"The request for {requested} is closed, and you are not charged for it."
    return Update(decision.decided_on, f"Your request for {coverage} was withdrawn", text)
