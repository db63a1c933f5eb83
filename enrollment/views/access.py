"""Whose conversation is whose."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from django_otp import DEVICE_ID_SESSION_KEY

from enrollment.guide.journey import BENEFITS
from enrollment.models import ChatSession
from policy.models import Employee
from policy.rules.consent import SignInMethod

EmployeeView = Callable[[HttpRequest, Employee], HttpResponse]

REMEMBERED = "chat_sessions"
MOST_REMEMBERED = 20
#: A preview shows the employee's salary and what they have elected.
TO_PREVIEW = ("policy.view_employee", "enrollment.view_record")
HAS_LEFT = (
    "The chat is closed now that your employment has ended. Your statements are here, and HR can answer questions."
)


def hr_may(request: HttpRequest, *permissions: str) -> bool:
    """A group's rights outlast its member's staff status, and count for nothing without it."""
    return request.user.is_staff and request.user.has_perms(permissions)


def sign_in_method(request: HttpRequest) -> str:
    """Django keeps the backend that signed them in. Each one but its own, for passwords, has a `sign_in_method`."""
    if BACKEND_SESSION_KEY not in request.session:
        return ""
    password = SignInMethod.SECOND_FACTOR if DEVICE_ID_SESSION_KEY in request.session else SignInMethod.PASSWORD
    return getattr(import_string(request.session[BACKEND_SESSION_KEY]), "sign_in_method", password)


def remember(request: HttpRequest, session: ChatSession) -> None:
    """Let this browser back into a conversation that has no employee."""
    request.session[REMEMBERED] = [*request.session.get(REMEMBERED, []), str(session.key)][-MOST_REMEMBERED:]


def remembered(request: HttpRequest, flow_name: str) -> ChatSession | None:
    """The latest conversation of that flow which this browser started."""
    return ChatSession.objects.filter(flow=flow_name, key__in=request.session.get(REMEMBERED, [])).order_by("pk").last()


def is_replaced(session: ChatSession) -> bool:
    """Whether its employee has since begun another."""
    return session.employee_id is not None and session.previewed_by_id is None and not session.is_current


def page_url(session: ChatSession) -> str:
    if session.flow == BENEFITS and session.previewed_by_id is None:
        return reverse("chat")
    return reverse("chat-session", args=[session.key])


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def own_employee(view: EmployeeView) -> Callable[[HttpRequest], HttpResponse]:
    """Give the view the signed-in employee. The response is never cached."""

    @never_cache
    @login_required
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if employee := getattr(request.user, "employee", None):
            return view(request, employee)
        return render(request, "chat/no_employee.html", status=HTTPStatus.FORBIDDEN)

    return checked


def still_employed(view: EmployeeView) -> EmployeeView:
    """Under `own_employee`, for a way into the chat. A leaver keeps only their statements and their standing."""

    @wraps(view)
    def checked(request: HttpRequest, employee: Employee) -> HttpResponse:
        return _chat_is_closed(request) if employee.has_left else view(request, employee)

    return checked


def _chat_is_closed(request: HttpRequest) -> HttpResponse:
    messages.info(request, HAS_LEFT)
    return HttpResponseClientRedirect(reverse("benefits")) if is_htmx(request) else redirect("benefits")


def own_session(view: Callable[[HttpRequest, ChatSession], HttpResponse]) -> Callable[..., HttpResponse]:
    """Turn the key in the URL into a session that the visitor may use. The response is never cached."""

    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, key: UUID) -> HttpResponse:
        try:
            session = ChatSession.objects.select_related("employee__coworker_spouse").get(key=key)
        except ChatSession.DoesNotExist:
            raise Http404 from None
        if session.employee is None:
            allowed = str(key) in request.session.get(REMEMBERED, [])
        elif not request.user.is_authenticated:
            to_sign_in = redirect_to_login(page_url(session))
            # htmx would follow an ordinary redirect, and put the sign-in form inside the chat.
            return HttpResponseClientRedirect(to_sign_in.url) if is_htmx(request) else to_sign_in
        elif session.previewed_by_id is not None:
            allowed = request.user.pk == session.previewed_by_id and hr_may(request, *TO_PREVIEW)
        else:
            allowed = request.user.pk == session.employee.user_id
            if allowed and session.employee.has_left:
                return _chat_is_closed(request)
        if not allowed:
            raise Http404
        return view(request, session)

    return checked
