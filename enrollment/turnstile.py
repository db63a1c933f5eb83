"""A process works on one chat turn at a time, so that in a rush the first to come is the first to finish.

Python runs only one thread at once. Left to share it, fifty turns would all take as long as the fifty together.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

#: A turn that is held up, perhaps by the database, keeps the others waiting no longer than this.
LONGEST_WAIT_SECONDS = 1
_lock = threading.Lock()


class _Thread(threading.local):
    holds_it = False


_this = _Thread()


def _enter() -> None:
    _this.holds_it = _lock.acquire(timeout=LONGEST_WAIT_SECONDS)


def _leave() -> None:
    if _this.holds_it:
        _this.holds_it = False
        _lock.release()


@contextmanager
def one_at_a_time() -> Iterator[None]:
    _enter()
    try:
        yield
    finally:
        _leave()


@contextmanager
def stepping_aside() -> Iterator[None]:
    """For a wait within a turn, such as on a model."""
    was_inside = _this.holds_it
    _leave()
    try:
        yield
    finally:
        if was_inside:
            _enter()
