"""The worker: a django-q2 cluster, which also runs the schedule."""

import multiprocessing
from typing import Any

from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone
from django_q.cluster import Cluster
from django_q.models import OrmQ
from django_q.signals import post_spawn

from enrollment.jobs import schedule
from enrollment.notifications import delivery
from policy.jobs import tasks


def run() -> None:
    """Works until it is sent SIGTERM or SIGINT."""
    schedule.install()
    _disconnect()
    post_spawn.connect(_take_over)
    # django-q2 forks. Locks made for any other method have names, which a killed worker would leave behind.
    if "fork" in multiprocessing.get_all_start_methods():
        multiprocessing.set_start_method("fork", force=True)
    cluster = Cluster()
    cluster.start()
    cluster.sentinel.join()
    if cluster.sentinel.exitcode:
        raise CommandError("The worker stopped unexpectedly.")


def _take_over(**signal: Any) -> None:
    """A new process may be replacing one that was killed. Every task is safe to repeat, so none waits out its lock."""
    OrmQ.objects.filter(lock__gt=timezone.now()).update(lock=timezone.now())
    delivery.release()
    tasks.enqueue(schedule.every_minute)


def _disconnect() -> None:
    """Forked processes must share no connection, and a pool's threads do not survive a fork."""
    connection.close()
    if "pool" in connection.settings_dict["OPTIONS"]:
        connection.close_pool()  # type: ignore[attr-defined]
        del connection.settings_dict["OPTIONS"]["pool"]
        # Otherwise each look at the queue would connect afresh.
        connection.settings_dict |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
