"""A request that has to wait for a model claims its turn first, so that a repeat of it makes no second call."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Q
from django.utils import timezone

from enrollment.interpreters.model.interpreter import release_connection
from enrollment.journeys import Conflict
from enrollment.models import ChatSession

POLL_SECONDS = 0.2
#: How long after the deadline a claim is taken to be that of a process that died.
GRACE_SECONDS = 3


@contextmanager
def claimed(session: ChatSession, request_key: str, pace: dict[str, Any]) -> Iterator[None]:
    """Wait for any earlier copy of this request. Raises `Conflict` if the turn has been taken meanwhile.

    A different request does not wait: whichever writes first wins, and its write ends the claim.
    `pace` is stored at once, so that the rate limit counts messages that are still with the model.
    """
    this_turn = ChatSession.objects.filter(pk=session.pk, version=session.version)
    while not this_turn.exclude(_held_by(request_key)).update(
        claimed_by=request_key, claimed_at=timezone.now(), **pace
    ):
        if not this_turn.exists():
            raise Conflict
        release_connection()
        time.sleep(POLL_SECONDS)
    try:
        yield
    except Exception:
        with suppress(DatabaseError):
            this_turn.filter(claimed_by=request_key).update(claimed_by="")
        raise


def _held_by(request_key: str) -> Q:
    lapsed = timezone.now() - timedelta(seconds=settings.MODEL_DEADLINE_SECONDS + GRACE_SECONDS)
    return Q(claimed_by=request_key, claimed_at__gt=lapsed) if request_key else Q()
