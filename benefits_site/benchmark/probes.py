"""What a benchmark's server has beside the site: a yardstick view, and meters. No deployment serves these."""

import json
import sys
import time

from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone

from benefits_site import urls
from benefits_site.benchmark.job import peak_megabytes
from benefits_site.middleware import View
from benefits_site.models import Allowance


@login_required
def one_insert(request: HttpRequest) -> HttpResponse:
    Allowance.objects.create(digest=request.POST["request_key"], expires_at=timezone.now())
    return HttpResponse("Saved")


def usage(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {"cpu": time.process_time(), "megabytes": peak_megabytes(), "has_model": "fastembed" in sys.modules}
    )


def meter(get_response: View) -> View:
    """When asked, reports a request's CPU time, and every statement that SQLite ran for it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_METER" not in request.META:
            return get_response(request)
        statements: list[str] = []
        connection.ensure_connection()
        database = connection.connection
        database.set_trace_callback(lambda sql: statements.append(sql.split(maxsplit=1)[0]))
        began = time.thread_time()
        response = get_response(request)
        response["Meter"] = json.dumps({"cpu": time.thread_time() - began, "statements": statements})
        database.set_trace_callback(None)
        return response

    return middleware


handler500 = urls.handler500
urlpatterns = [*urls.urlpatterns, path("one-insert/", one_insert), path("usage/", usage)]
