"""What a load balancer and a visitor are told when the database is away."""

import sys

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.http import require_safe

from policy.models import Employer

OUTAGE = "Benefits Guide can't reach its database right now. Your earlier answers are saved. Try again in a minute."


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """The model is left out: the chat works without it."""
    try:
        Employer.objects.exists()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "database unavailable"}, status=503)
    return JsonResponse({"status": "ok"})


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which unlike a middleware also hears of a failure to load or save the sign-in."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    headers = {"Retry-After": "30"}
    if request.headers.get("HX-Request") == "true":
        return HttpResponse(OUTAGE, "text/plain; charset=utf-8", status=503, headers=headers)
    return HttpResponse(render_to_string("site/unavailable.html", {"explanation": OUTAGE}), status=503, headers=headers)
