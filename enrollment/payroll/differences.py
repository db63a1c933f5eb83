"""How one issue of a run differs from another."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from enrollment.models import Paycheck, PayRun
from enrollment.payroll import runs
from enrollment.payroll.rows import ROWS, Row


class Difference(NamedTuple):
    paycheck: Paycheck
    #: None on the side that has no such row.
    old: Row | None
    new: Row | None
    row: Row


def between(run: PayRun, paychecks: Iterable[Paycheck]) -> Iterator[Difference]:
    """From a stored run to these paychecks."""
    unmatched, paychecks = set(run.paychecks.values_list("employee", flat=True)), iter(paychecks)
    while batch := list(islice(paychecks, runs.BATCH)):
        own = run.paychecks.filter(employee__in=[each.employee_id for each in batch])
        before = dict(own.values_list("employee", "rows"))
        unmatched -= before.keys()
        for each in batch:
            yield from _of(each, before.get(each.employee_id, "[]"), each.rows)
    if unmatched:
        for each in (each for each in runs.stored(run) if each.employee_id in unmatched):
            yield from _of(each, each.rows, "[]")


def _of(paycheck: Paycheck, before: str, now: str) -> Iterator[Difference]:
    if before != now:
        old, new = ({(row.charge, row.code): row for row in ROWS.validate_json(text)} for text in (before, now))
        for key, row in (old | new).items():
            if old.get(key) != new.get(key):
                yield Difference(paycheck, old.get(key), new.get(key), row)
