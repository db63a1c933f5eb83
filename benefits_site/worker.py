"""The worker: a django-q2 cluster, which also runs the schedule. `processes.Child` runs it, and restarts it."""

import gc
import logging
import multiprocessing
import signal
import sys
import threading
import time
import uuid
from typing import Any

from django.db import DatabaseError, connection
from django.utils import timezone
from django_q.cluster import Sentinel
from django_q.models import OrmQ

from benefits_site import processes
from enrollment.jobs import schedule
from enrollment.notifications import delivery
from policy.jobs import tasks

logger = logging.getLogger(__name__)

OUTAGE_SECONDS = 5
#: What django-q2 sets a process's timer to when it retires after its quota of tasks.
RETIRED = -2


class Cluster(Sentinel):  # type: ignore[misc]
    def reincarnate(self, process: Any) -> None:
        """A process that is killed may hold a lock on the cluster's pipes for ever, so all must start afresh."""
        if process in self.pool and process.timer.value == RETIRED:
            super().reincarnate(process)
            return
        for child in multiprocessing.active_children():
            child.kill()
        sys.exit(1)


def child() -> processes.Child:
    return processes.Child(tasks.path_of(run))


def run() -> None:
    """On SIGTERM, it finishes the tasks in hand."""
    _connect_without_a_pool()
    try:
        _take_over()
    except DatabaseError:
        logger.exception("The worker cannot use the database")
        time.sleep(OUTAGE_SECONDS)
        sys.exit(1)
    # django-q2 forks. Locks made for any other method have names, which a killed worker would leave behind.
    if "fork" in multiprocessing.get_all_start_methods():
        multiprocessing.set_start_method("fork", force=True)
    # The collector would otherwise write to every page that the forked processes share.
    gc.freeze()
    stopping = threading.Event()
    cluster = Cluster(stopping, threading.Event(), uuid.uuid4(), start=False)
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    cluster.start()


def _take_over() -> None:
    """It may be replacing one that was killed. Every task is safe to repeat, so none need wait out its lock."""
    schedule.install()
    OrmQ.objects.filter(lock__gt=timezone.now()).update(lock=timezone.now())
    delivery.release()
    tasks.enqueue(schedule.every_minute)


def _connect_without_a_pool() -> None:
    """A pool's threads and connections do not survive a fork. Each process keeps one connection instead."""
    if connection.settings_dict["OPTIONS"].pop("pool", None):
        connection.settings_dict |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
