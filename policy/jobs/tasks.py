"""Handing a function to the worker."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.tasks import async_task

logger = logging.getLogger(__name__)

LATE = timedelta(minutes=2)


class TaskFailed(Exception):
    pass


def path_of(named: Callable[..., Any]) -> str:
    return f"{named.__module__}.{named.__qualname__}"


def enqueue(function: Callable[..., None], *arguments: Any) -> None:
    """The task is a row, so it commits or rolls back with the caller's transaction. It must be safe to repeat."""
    async_task(path_of(run), path_of(function), *arguments)


def run(path: str, *arguments: Any) -> None:
    """django-q2 logs and stores an error's text, which may quote personal data, so it is told only the type."""
    try:
        import_string(path)(*arguments)
    except Exception as error:
        logger.exception("%s failed, and will be tried again", path)
        raise TaskFailed(type(error).__name__) from None


def worker_is_late() -> bool:
    """A task's lock is the time from which a worker may take it."""
    return bool(OrmQ.objects.filter(lock__lt=timezone.now() - LATE).exists())
