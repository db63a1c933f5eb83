"""What a load balancer and a visitor are told when the database is away."""

import shutil
import sys
from pathlib import Path

from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views import defaults
from django.views.decorators.http import require_safe

from benefits_site.models import Allowance
from enrollment.jobs import schedule

#: With less, a small write may still fit where a submit does not.
LEAST_FREE_BYTES = 4 * 1024 * 1024
OUTAGE = "Benefits Guide can't reach its database right now. Your earlier answers are saved. Try again in a minute."


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """It fails only when this server cannot take a turn. The chat works without the model and without the worker."""
    try:
        if _disk_is_full():
            return JsonResponse({"status": "disk full"}, status=503)
        late = schedule.late()
        # A database that is full or read-only still answers a query.
        probe = Allowance(digest="health", expires_at=timezone.now())
        Allowance.objects.bulk_create(
            [probe], update_conflicts=True, unique_fields=["digest"], update_fields=["expires_at"]
        )
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "database unavailable"}, status=503)
    return JsonResponse({"status": "ok", **dict.fromkeys(late, "late")})


def _disk_is_full() -> bool:
    if connection.vendor != "sqlite":
        return False
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_FREE_BYTES


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler500, which unlike a middleware also hears of a failure to load or save the sign-in."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    headers = {"Retry-After": "30"}
    if request.headers.get("HX-Request") == "true":
        return HttpResponse(OUTAGE, "text/plain; charset=utf-8", status=503, headers=headers)
    return HttpResponse(render_to_string("site/unavailable.html", {"explanation": OUTAGE}), status=503, headers=headers)
