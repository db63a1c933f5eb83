"""What happens by the clock, and whether it is happening."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django_q.models import Schedule

from enrollment.answers import documents
from enrollment.jobs import daily, purging
from enrollment.notifications import delivery
from policy.jobs import running, tasks
from policy.models import Employer

#: A daily job that has failed is started again after this long, and one that is still going is late.
PATIENCE = timedelta(hours=1)
#: Out of the way of the keys that the database gives to any other app's schedules.
ROW = -1


def install() -> None:
    details = {"func": tasks.path_of(tasks.run), "args": repr(tasks.path_of(every_minute)), "name": "Every minute"}
    timing = {"schedule_type": Schedule.MINUTES, "minutes": 1, "next_run": timezone.now() + timedelta(minutes=1)}
    # By its key, so that hosts which start together make one row.
    Schedule.objects.update_or_create(pk=ROW, defaults=details | timing)


def every_minute() -> None:
    """Daily work follows the business date, so it runs just after the employer's midnight, or on a late start."""
    tasks.enqueue(delivery.deliver)
    today = Employer.load().today()
    stands = Q(failed=False) | Q(finished_at__gt=timezone.now() - PATIENCE)
    for work, start in ((daily.DailyRun, daily.start), (purging.Purge, purging.start)):
        if not running.jobs_of(work).filter(stands, key=str(today)).exists():
            start(today)
    documents.index_waiting()


def late() -> dict[str, str]:
    """What to tell HR, under "worker" and "schedule". It is empty when all is well."""
    now, found = timezone.now(), {}
    is_ticking = Schedule.objects.filter(next_run__gt=now - tasks.LATE).exists()
    if tasks.worker_is_late() or not is_ticking:
        found["worker"] = "The background worker is late, so email, sign-in links and long jobs are waiting."
    last = running.jobs_of(daily.DailyRun).first()
    if not is_ticking or (last and (last.failed or (last.finished_at is None and last.started_at < now - PATIENCE))):
        found["schedule"] = "The daily run is late, so coverage that should have ended may not have."
    return found
