"""The employee's first screen: where they stand, and the ways from there into the chat."""

from dataclasses import dataclass
from datetime import date
from typing import cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from enrollment import turns
from enrollment.engine import Tool
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.journey import BENEFITS
from enrollment.guide.presenter import eligibility
from enrollment.guide.steps.review import CompletedStep
from enrollment.guide.tools.elections import DiscardDraft, MakeChange
from enrollment.guide.tools.household import StateReason
from enrollment.ledger.standing import today_of
from enrollment.models import ChatSession
from enrollment.views import coverage, documents, statement, updates
from enrollment.views.access import own_employee, still_employed
from enrollment.views.chat import resume
from policy.models import Employee
from policy.rules import standing_words
from policy.rules.case import Window
from policy.rules.codes import Event
from policy.rules.standing import Standing, YearState

DISCARDED = "Your draft is discarded. Nothing that you submitted has changed."
MOVED_ON = "Your draft has changed since that page was shown, so it was not discarded."


@dataclass(frozen=True)
class Opening:
    window: Window
    title: str
    time_left: str
    is_submitted: bool


@dataclass(frozen=True)
class Draft:
    session: ChatSession
    #: None once it can no longer be submitted.
    window: Window | None
    title: str
    text: str


class OccasionForm(forms.Form):
    event = forms.TypedChoiceField(choices=Event.choices(), coerce=Event, required=False, empty_value=None)
    plan_year = forms.IntegerField(min_value=date.min.year, max_value=date.max.year, required=False)


@require_safe
@own_employee
def show(request: HttpRequest, employee: Employee) -> HttpResponse:
    standing, file = today_of(employee)
    has_left = employee.has_left
    chat, ending, news = (
        None if has_left else _chat_under_way(employee),
        standing.ending,
        updates.listed(file, standing),
    )
    draft = chat and _draft(*chat)
    context = {
        "standing": standing,
        "has_left": has_left,
        "draft": draft,
        "waiting_occasions": chat[1].waiting_occasions() if chat else [],
        "openings": [each for each in _openings(standing) if not _is_drafted(each.window, draft)],
        "years": coverage.years(standing),
        "people": coverage.people(standing),
        "pay": coverage.pay(standing),
        "last_paychecks": standing_words.last_paychecks(standing) if ending else [],
        "designation": file.designation if _has_life_cover(standing) else None,
        "statements": [
            (record, statement.mark(record, file, standing), file.restatement(record))
            for record in reversed(file.records)
        ],
        "uploads_due": [each for each in news if each.wants_upload],
        "updates": [each for each in news if not each.wants_upload],
        "has_news": updates.has_news(news, standing.today),
        "documents": [] if has_left else documents.offer(employee, standing),
    }
    if ending and ending.costs_coverage:
        context["ending"] = [standing_words.why_it_ends(standing, ending), *standing_words.last_days(standing, ending)]
        context["next_steps"] = list(standing_words.what_comes_next(standing, ending))
    return render(request, "benefits/home.html", context)


def _has_life_cover(standing: Standing) -> bool:
    return any(line.has_beneficiaries for line in (*standing.in_force, *standing.coming))


def _openings(standing: Standing) -> list[Opening]:
    return [
        Opening(
            window,
            standing_words.opening(window),
            standing_words.time_left(window.deadline, standing.today) if window.deadline else "",
            standing.state_of(window.year) is not YearState.OPEN,
        )
        for window in standing.openings
    ]


def _is_drafted(window: Window, draft: Draft | None) -> bool:
    return bool(draft and draft.window and draft.window.unrestricted and draft.window.year == window.year)


def _chat_under_way(employee: Employee) -> tuple[ChatSession, BenefitsFlow] | None:
    session = employee.chat_sessions.filter(flow=BENEFITS, is_current=True, version__gt=0).first()
    return (session, cast(BenefitsFlow, turns.load(session))) if session else None


def _draft(session: ChatSession, flow: BenefitsFlow) -> Draft | None:
    if not flow.has_unsubmitted_answers:
        return None
    if not flow.has_case:
        return Draft(session, None, "Answers that were not submitted", flow.why_unsubmitted())
    window = flow.case.window
    stands = "What you have now stands until you do." if flow.case.held else ""
    return Draft(session, window, eligibility.reason(window), f"Nothing in it counts until you submit it. {stands}")


@require_POST
@own_employee
@still_employed
def begin(request: HttpRequest, employee: Employee) -> HttpResponse:
    """Opens the chat on an occasion. With none, the chat asks what has happened."""
    form, screen = OccasionForm(request.POST), resume(BENEFITS, employee)
    if form.is_valid():
        session, calls = screen.session, list[Tool]()
        if session.step == CompletedStep.name and screen.flow.has_more_to_do:
            calls.append(MakeChange())
        elif session.step == CompletedStep.name:
            session = turns.start(BENEFITS, employee).session
        try:
            for call in (*calls, StateReason(**form.cleaned_data)):
                turns.take(session, call)
        except turns.TooFast as too_fast:
            messages.warning(request, str(too_fast))
    return redirect(f"{reverse('chat')}#latest")


@require_POST
@own_employee
@still_employed
def discard(request: HttpRequest, employee: Employee) -> HttpResponse:
    """Only the draft that the page showed, so an old tab never discards later answers."""
    chat = _chat_under_way(employee)
    draft = chat and _draft(*chat)
    if draft and request.POST.get("seen") == f"{draft.session.key}/{draft.session.version}":
        is_taken = turns.take(draft.session, DiscardDraft(), rate_limited=False).status is turns.Status.TAKEN
        messages.info(request, DISCARDED if is_taken else MOVED_ON)
    elif draft:
        messages.warning(request, MOVED_ON)
    return redirect("benefits")
