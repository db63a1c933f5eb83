"""Answering an admin request in the worker. The request and its answer wait in a job, encrypted.

The worker puts the request through the whole site, so sign-in and permissions are checked as for any other.
"""

import base64
import json
import secrets
import zlib
from datetime import timedelta
from functools import cache
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone
from django.utils.crypto import salted_hmac

from policy.jobs import running
from policy.jobs.work import Stop, Work
from policy.models import Job

#: An export counts as what payroll took, so one must not happen long after HR has stopped waiting for it.
MOST_WAIT = timedelta(minutes=10)
KEPT_FOR = timedelta(hours=1)
HEADERS = ("Content-Type", "Content-Disposition", "Location")
TOO_LATE = (
    "It was not ready within ten minutes, so it was given up. Try again. "
    "If the company or the file is very large, ask IT to run the command for it."
)


class Replayed(HttpRequest):
    #: The token was checked when the request first came.
    csrf_processing_done = True
    scheme = "https"


class SlowPage(Work):
    piece_size = 1
    writes = False

    def do(self, items: list[Any]) -> dict[str, str]:
        if timezone.now() - self.job.started_at > MOST_WAIT:
            raise Stop(TOO_LATE)
        response: Any = _site().get_response(_request_in(items[0]))
        body = response.getvalue()
        if file := getattr(response, "file_to_stream", None):
            file.close()
        told = response.cookies.get(CookieStorage.cookie_name)
        headers = {name: response[name] for name in HEADERS if name in response}
        return _sealed({"status": response.status_code, "headers": headers, "messages": told and told.value}, body)

    def finish(self) -> str:
        return "It is ready, for whoever asked for it."

    def next_url(self) -> str:
        return f"{self.arguments['page']}{'&' if '?' in self.arguments['page'] else '?'}job={self.job.pk}"

    def answer(self) -> HttpResponse:
        head, body = _opened(self.outputs()[0])
        response = HttpResponse(body, status=head["status"], headers=head["headers"])
        if head["messages"]:
            secure = bool(settings.SESSION_COOKIE_SECURE)
            response.set_cookie(CookieStorage.cookie_name, head["messages"], secure=secure, httponly=True)
        return response


def start(request: HttpRequest, title: str, by: User) -> Job:
    expired().delete()
    upload, query = request.FILES.get("file"), request.GET.copy()
    query.pop("job", None)
    head = {
        "method": request.method,
        "path": request.path,
        "path_info": request.path_info,
        "query": query.urlencode(),
        "form": request.POST.urlencode(),
        "file": upload and upload.name,
        "asked_with": request.headers.get("X-Requested-With", ""),
        "cookies": {name: request.COOKIES.get(name, "") for name in _cookie_names()},
    }
    item = _sealed(head, upload.read() if upload else b"")
    page = f"{request.path}?{query.urlencode()}".removesuffix("?")
    return running.start(SlowPage, title, key=secrets.token_hex(), by=by, items=[item], page=page)


def expired() -> QuerySet[Job]:
    return running.jobs_of(SlowPage).filter(started_at__lt=timezone.now() - KEPT_FOR)


def _cookie_names() -> tuple[str, str]:
    return settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME


def _request_in(item: dict[str, str]) -> Replayed:
    (head, upload), request = _opened(item), Replayed()
    request.method, request.path, request.path_info = head["method"], head["path"], head["path_info"]
    vars(request).update(GET=QueryDict(head["query"]), POST=QueryDict(head["form"]), COOKIES=head["cookies"])
    request.META = {
        "HTTP_HOST": "localhost",
        "SCRIPT_NAME": request.path.removesuffix(request.path_info),
        "HTTP_X_REQUESTED_WITH": head["asked_with"],
        "QUERY_STRING": head["query"],
    }
    if head["file"]:
        request.FILES["file"] = SimpleUploadedFile(head["file"], upload)
    return request


@cache
def _site() -> WSGIHandler:
    return WSGIHandler()


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac(__name__, "key", algorithm="sha256").digest()))


def _sealed(head: dict[str, Any], body: bytes) -> dict[str, str]:
    parts = {"head": json.dumps(head).encode(), "body": zlib.compress(body, level=1)}
    return {name: _cipher().encrypt(part).decode() for name, part in parts.items()}


def _opened(sealed: dict[str, str]) -> tuple[dict[str, Any], bytes]:
    return json.loads(_cipher().decrypt(sealed["head"])), zlib.decompress(_cipher().decrypt(sealed["body"]))
