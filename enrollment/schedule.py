"""What happens by the clock."""

from django_q.models import Schedule

from enrollment.notifications import delivery
from policy.jobs import tasks

NAME = "Every minute"


def install() -> None:
    details = {"func": tasks.path_of(tasks.run), "args": repr(tasks.path_of(every_minute)), "name": NAME}
    # By its key, so that workers which start together make one row.
    Schedule.objects.update_or_create(pk=1, defaults=details | {"schedule_type": Schedule.MINUTES, "minutes": 1})


def every_minute() -> None:
    tasks.enqueue(delivery.deliver)
