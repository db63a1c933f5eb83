"""The chat page and its turns, for any registered flow."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from enrollment import turns, turnstile
from enrollment.engine.repairs import AskPerson
from enrollment.guide.journey import BENEFITS
from enrollment.journeys import Moment, journey
from enrollment.models import ChatSession
from enrollment.views import posted
from enrollment.views.access import (
    is_htmx,
    is_replaced,
    own_employee,
    own_session,
    page_url,
    remember,
    sign_in_method,
    still_employed,
)
from enrollment.views.controls import Attempt
from enrollment.views.screen import Screen
from policy.models import Employee

STALE = (
    "This chat had moved on, perhaps in another tab, so I didn't apply that. "
    "You're now up to date. Send it again if you still want to."
)
REPLACED = "A newer conversation was started, perhaps in another tab, so I didn't apply that. Here is the newer one."


@require_safe
@own_employee
@still_employed
def home(request: HttpRequest, employee: Employee) -> HttpResponse:
    return resume(BENEFITS, employee).page(request)


@require_safe
@own_session
def show(request: HttpRequest, session: ChatSession) -> HttpResponse:
    if session.employee and is_replaced(session):
        return redirect(page_url(resume(session.flow, session.employee).session))
    return Screen(session, turns.load(session)).page(request)


@require_POST
@turnstile.one_at_a_time()
@own_session
def take_turn(request: HttpRequest, session: ChatSession) -> HttpResponse:
    if session.employee and is_replaced(session):
        return _to_newer(request, resume(session.flow, session.employee))
    seen = posted.seen_version(request.POST)
    if seen is None:
        notice = "That didn't say which version of the chat it answers, so I didn't apply it. Please send it again."
        return _not_taken(request, session, session.version, HTTPStatus.BAD_REQUEST, notice)
    try:
        message = posted.message(request.POST, session.flow)
        result = turns.take(
            session,
            message,
            seen_version=seen,
            request_key=posted.request_key(request.POST),
            signed_in_with=sign_in_method(request),
        )
    except posted.Invalid as invalid:
        return _not_taken(request, session, seen, HTTPStatus.UNPROCESSABLE_ENTITY, invalid=invalid)
    except turns.TooFast as too_fast:
        return _not_taken(request, session, seen, HTTPStatus.TOO_MANY_REQUESTS, str(too_fast))
    except turns.Rejected as rejected:
        return _not_taken(request, session, seen, HTTPStatus.UNPROCESSABLE_ENTITY, str(rejected))
    if result.status is turns.Status.STALE:
        return _not_taken(request, result.session, seen, HTTPStatus.CONFLICT, STALE)
    return _taken(request, result, seen)


@require_POST
@own_session
def restart(request: HttpRequest, session: ChatSession) -> HttpResponse:
    """Only a conversation that has ended gives way, so a second click or an old tab loses no answers."""
    if not is_replaced(session) and turns.load(session).has_ended:
        session = turns.start(
            session.flow, session.employee, previewed_by=session.previewed_by, preview_request=session.preview_request
        ).session
        if session.employee is None:
            remember(request, session)
    return redirect(page_url(session))


def resume(flow_name: str, employee: Employee) -> Screen:
    """The employee's current conversation, or a new one if it has nothing to resume, and is idle or out of date."""
    if session := employee.chat_sessions.filter(flow=flow_name, is_current=True).first():
        moment = Moment.current()
        flow = turns.load(session, moment)
        is_under_way = session.version > 0 and flow.has_more_to_do
        if is_under_way or not (turns.has_expired(session, moment) or journey(flow_name).is_outdated(session, flow)):
            return Screen(session, flow)
    result = turns.start(flow_name, employee)
    return Screen(result.session, result.flow)


def _taken(request: HttpRequest, result: turns.Result, seen: int) -> HttpResponse:
    session, position = result.session, result.flow.position
    # A form whose answer the rules refused stays filled in, so that one mistake does not cost the rest.
    saved = posted.to_save(request.POST)[: result.taken if result.status is turns.Status.TAKEN else None]
    left = [each for each in posted.entries(request.POST) if each.is_edited and each not in saved]
    screen = Screen(session, result.flow, Attempt(left))
    if not is_htmx(request):
        return screen.page(request) if left else redirect(f"{page_url(session)}#latest")
    is_next = session.version == seen + 1
    response = screen.changes(request, result.messages if is_next else session.messages.filter(turn__gt=seen))
    if position.last_call and position.last_call.tool == AskPerson.tool_name:
        trigger_client_event(response, "asked-person")
    return response


def _not_taken(
    request: HttpRequest,
    session: ChatSession,
    seen: int,
    status: HTTPStatus,
    notice: str = "",
    invalid: posted.Invalid | None = None,
) -> HttpResponse:
    screen = Screen(session, turns.load(session), Attempt.of(request.POST, invalid), notice)
    if is_htmx(request):
        return screen.changes(request, session.messages.filter(turn__gt=seen, turn__lte=session.version), status)
    return screen.page(request, status)


def _to_newer(request: HttpRequest, newer: Screen) -> HttpResponse:
    if is_htmx(request):
        messages.warning(request, REPLACED)
        return HttpResponseClientRedirect(page_url(newer.session))
    return Screen(newer.session, newer.flow, Attempt.of(request.POST), REPLACED).page(request, HTTPStatus.CONFLICT)
