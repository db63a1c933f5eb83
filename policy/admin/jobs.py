"""Long jobs, and how far each has come."""

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django_q import admin as queue_admin

from policy.admin.base import PolicyAdmin
from policy.jobs import running, tasks
from policy.models import Employee, Job

#: A job with more items, or in a larger company if they are not yet listed, is left to the worker.
MOST_IN_THE_REQUEST = 200

# These pages would let an administrator run any function, and show nothing that HR can use.
admin.site.unregister([queue_admin.Schedule, queue_admin.Success, queue_admin.Failure, queue_admin.OrmQ])


def ends_in_the_request(job: Job) -> bool:
    size = Employee.objects.count() if job.total is None else job.total
    return size <= MOST_IN_THE_REQUEST and running.run_for(job, settings.JOB_SECONDS_IN_A_REQUEST)


def follow(request: HttpRequest, job: Job) -> HttpResponse:
    """The answer to a request that started a job: its outcome if it is small, or else its progress."""
    if not ends_in_the_request(job) or job.failed:
        return redirect(job)
    messages.success(request, job.outcome)
    return redirect(running.work_of(job).next_url() or job)


def progress_context(job: Job) -> dict[str, object]:
    """For `admin/policy/job/progress.html`, on a page that is passed through `keep_fresh`."""
    return {"job": job, "worker_is_late": not job.finished_at and tasks.worker_is_late()}


def keep_fresh(response: HttpResponse, job: Job) -> HttpResponse:
    if not job.finished_at:
        response["Refresh"] = "2"
    return response


@admin.register(Job)
class JobAdmin(PolicyAdmin[Job]):
    list_display = ["title", "progress", "started_at", "started_by", "outcome"]
    list_select_related = ["started_by"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.extra_url("", self.changelist_view, "job_changelist"),
            self.extra_url("<int:pk>/", self.job_view, "job_change"),
        ]

    def job_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        job = self.find(request, pk)
        if job.started_by != request.user:
            self.require(request, "view_job")
        next_url = running.work_of(job).next_url()
        return keep_fresh(self.page(request, "job/page", job.title, next_url=next_url, **progress_context(job)), job)
