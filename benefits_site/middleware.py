from collections.abc import Callable
from urllib.parse import urlsplit, urlunsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django_htmx.http import HttpResponseClientRedirect

View = Callable[[HttpRequest], HttpResponse]


def private_pages(get_response: View) -> View:
    """No browser or proxy keeps a page, so Back shows nothing after signing out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def full_page_sign_in(get_response: View) -> View:
    """htmx would follow a redirect to the sign-in form and draw it inside the chat. Send the whole page instead."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 302 or request.META.get("HTTP_HX_REQUEST") != "true":
            return response
        target = urlsplit(response["Location"]).path
        if target not in map(resolve_url, (settings.LOGIN_URL, "admin:login", "second-factor")):
            return response
        return HttpResponseClientRedirect(redirect_to_login(_page_shown(request), target).url)

    return middleware


def _page_shown(request: HttpRequest) -> str:
    try:
        page = urlsplit(request.headers.get("HX-Current-URL", ""))
    except ValueError:
        return "/"
    return urlunsplit(("", "", page.path or resolve_url(settings.LOGIN_REDIRECT_URL), page.query, ""))
