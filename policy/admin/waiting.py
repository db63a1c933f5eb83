"""Admin views whose work grows with the company. In a large one the worker answers, while HR sees a progress bar."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from policy.admin import jobs
from policy.directory.census.sheets import MOST_BYTES
from policy.jobs import running, slow_pages
from policy.models import Employee, Job

View = TypeVar("View", bound=Callable[..., Any])
#: Up to these, the slowest page takes about a second.
MOST_EMPLOYEES, MOST_UPLOADED_BYTES = 500, 100_000


def in_the_background(
    title: str, when: Callable[[HttpRequest], object] = lambda request: True
) -> Callable[[View], View]:
    """For a `ModelAdmin`'s view. `when` says whether a request asks for the long work, which must be safe to repeat."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(site: admin.ModelAdmin[Any], request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method == "GET" and "job" in request.GET:
                return _answer(site, request)
            if isinstance(request, slow_pages.Replayed) or not (when(request) and _is_large(request)):
                return view(site, request, *args, **kwargs)
            job = slow_pages.start(request, title, cast(User, request.user))
            return _not_yet(job) if is_fetch(request) else redirect(running.work_of(job).next_url())

        return cast(View, wrapper)

    return decorate


def has_a_file(request: HttpRequest) -> bool:
    """One that is over the limit is refused at once."""
    return "file" in request.FILES and _uploaded_bytes(request) <= MOST_BYTES


def is_fetch(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def finished(request: HttpRequest, done: HttpResponse) -> HttpResponse:
    # fetch() would follow a redirect out of sight, and use up the message.
    if is_fetch(request):
        done.status_code = HTTPStatus.NO_CONTENT
    return done


def _uploaded_bytes(request: HttpRequest) -> int:
    return sum(each.size or 0 for each in request.FILES.getlist("file")[-1:])


def _is_large(request: HttpRequest) -> bool:
    return _uploaded_bytes(request) > MOST_UPLOADED_BYTES or Employee.objects.count() > MOST_EMPLOYEES


def _answer(site: admin.ModelAdmin[Any], request: HttpRequest) -> HttpResponse:
    own = running.jobs_of(slow_pages.SlowPage).filter(started_by=request.user.pk).exclude(pk__in=slow_pages.expired())
    asked = request.GET["job"]
    job = own.filter(pk=int(asked)).first() if asked.isdecimal() and len(asked) < 19 else None
    if job is None:
        messages.warning(request, "That result is no longer kept. Ask for it again.")
        return finished(request, redirect("admin:index"))
    if job.failed:
        return finished(request, redirect(job))
    context = site.admin_site.each_context(request) | {"opts": site.opts, "title": job.title}
    page = TemplateResponse(request, "admin/policy/job/waiting.html", context | jobs.progress_context(job))
    if not job.finished_at:
        page["Refresh"] = "1"
        return _not_yet(job) if is_fetch(request) else page
    work = slow_pages.SlowPage(job)
    answer = work.answer()
    if "Content-Disposition" not in answer or "save" in request.GET:
        return answer
    # A browser that is sent a file stays on the page that it was showing, which should no longer say to wait.
    context["file_url"] = f"{work.next_url()}&save"
    page = TemplateResponse(request, "admin/policy/job/waiting.html", context)
    page["Refresh"] = f"0; url={context['file_url']}"
    return page


def _not_yet(job: Job) -> HttpResponse:
    """For import.js, which shows the text and asks again."""
    is_late = jobs.progress_context(job)["worker_is_late"]
    text = "The background worker is not running, so this is waiting. Ask IT to start it." if is_late else ""
    headers = {"Location": running.work_of(job).next_url(), "Content-Type": "text/plain; charset=utf-8"}
    return HttpResponse(text, status=HTTPStatus.ACCEPTED, headers=headers)
