"""Starting a long job, and doing it piece by piece. Any number of processes may work on one job at once."""

import logging
import time
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from policy.jobs import tasks
from policy.jobs.work import Stop, Work
from policy.models import Job, JobPiece

logger = logging.getLogger(__name__)

#: After this long a task hands on to a new one, at the back of the queue.
TASK_SECONDS = 2
#: A writer that waits for SQLite's lock looks again every 0.1 s, and would miss a shorter gap.
SHORTEST_PAUSE = 0.11
PIECES_AT_ONCE = 5


@transaction.atomic
def start(
    work: type[Work],
    title: str,
    *,
    key: str = "",
    by: User | None = None,
    items: Iterable[Any] | None = None,
    **arguments: Any,
) -> Job:
    """Queues the work. If it is under way already with this key, that job is returned instead."""
    details = {"title": title[:300], "started_by": by, "arguments": arguments}
    job, is_new = Job.objects.get_or_create(work=tasks.path_of(work), key=key, finished_at=None, defaults=details)
    if is_new:
        if items is not None:
            _cut_into_pieces(work(job), items)
        tasks.enqueue(advance, job.pk, job.turn)
    return job


def jobs_of(work: type[Work]) -> QuerySet[Job]:
    return Job.objects.filter(work=tasks.path_of(work))


def work_of(job: Job) -> Work:
    work: type[Work] = import_string(job.work)
    return work(job)


def run_here(job: Job, report: Callable[[str], object] = lambda progress: None) -> Job:
    """Does the job in this process, so a command needs no worker. If it is interrupted, a worker finishes it."""
    while not run_for(job, TASK_SECONDS):
        report(f"{job}: {job.progress}")
    return job


def advance(pk: int, turn: int) -> None:
    """The worker's task."""
    this_turn = Job.objects.filter(pk=pk, turn=turn)
    if (job := this_turn.first()) and not run_for(job, TASK_SECONDS):
        with transaction.atomic():
            if this_turn.update(turn=F("turn") + 1):
                tasks.enqueue(advance, pk, turn + 1)


def run_for(job: Job, seconds: float) -> bool:
    """Starts no piece after that long, and says whether the job has ended. A page may call it, to end a small job."""
    work, until = work_of(job), time.monotonic() + seconds
    try:
        while not job.finished_at and time.monotonic() < until:
            _step(work)
    except (OperationalError, InterfaceError):
        # The database is away or busy. The queue tries again.
        raise
    except Stop as stop:
        _fail(job, str(stop))
    except Exception as error:
        logger.exception("Job %s stopped", job.pk)
        _fail(job, f"It stopped on an unexpected {type(error).__name__}. What was done is kept. Start it again.")
    return job.finished_at is not None


def _step(work: Work) -> None:
    job, began = work.job, time.monotonic()
    if job.total is None:
        items = list(work.items())
        with transaction.atomic():
            if _lock(job) and job.total is None:
                _cut_into_pieces(work, items)
        return
    piece = job.pieces.filter(is_done=False).first()
    output = work.do(piece.items) if piece and not work.writes else None
    with transaction.atomic():
        if not _lock(job):
            return
        if piece is None:
            job.outcome, job.finished_at = work.finish(), timezone.now()
        elif job.pieces.filter(pk=piece.pk, is_done=False).exists():
            output = work.do(piece.items) if work.writes else output
            job.pieces.filter(pk=piece.pk).update(is_done=True, items=[], output=output)
            job.done += len(piece.items)
        job.save()
    if work.writes and connection.vendor == "sqlite" and job.done != job.total:
        time.sleep(max(SHORTEST_PAUSE, time.monotonic() - began))


def _lock(job: Job) -> bool:
    """Brings the job up to date, and says whether it is still unfinished."""
    job.refresh_from_db(from_queryset=Job.objects.select_for_update())
    return job.finished_at is None


def _cut_into_pieces(work: Work, items: Iterable[Any]) -> None:
    """A few at a time, as an import's items are too large to hold several copies of."""
    job, left = work.job, iter(items)
    pieces = (JobPiece(job=job, items=own) for own in iter(lambda: list(islice(left, work.piece_size)), []))
    job.total = 0
    while some := list(islice(pieces, PIECES_AT_ONCE)):
        job.total += sum(len(piece.items) for piece in JobPiece.objects.bulk_create(some))
    job.save()


@transaction.atomic
def _fail(job: Job, why: str) -> None:
    if _lock(job):
        job.failed, job.outcome, job.finished_at = True, why, timezone.now()
        job.save()
        job.pieces.filter(is_done=False).delete()
