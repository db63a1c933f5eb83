"""Dated coverage lines, worked out from an employee's records and the decisions made about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from policy.rules.case import Approval
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.statement import Statement
from policy.rules.terms import Benefit


@dataclass(frozen=True)
class Entry:
    """A record that counts."""

    record_id: int
    statement: Statement
    #: The last day of cover, if the employee has left or lost eligibility since submitting it.
    last_day: date | None = None
    #: The insurer denied the extra life cover that it asked for, or the request was withdrawn.
    evidence_closed: bool = False


def timeline(entries: Iterable[Entry], approvals: Sequence[Approval]) -> list[tuple[int, Line]]:
    """One plan year's lines, each with its record's ID. Entries come oldest first; lines never overlap."""
    lines: list[tuple[int, Line]] = []
    for entry in entries:
        changed, start = entry.statement.changed, entry.statement.starts_on
        lines = [
            (record_id, kept)
            for record_id, line in lines
            for kept in (_until(line, start - DAY) if line.benefit in changed else [line])
        ]
        for quote in entry.statement.quotes:
            if quote.line.benefit in changed:
                lines += [(entry.record_id, line) for line in _dated(quote.line, entry, approvals)]
    return lines


def _dated(line: Line, entry: Entry, approvals: Sequence[Approval]) -> Iterator[Line]:
    if line.benefit is Benefit.LIFE and entry.evidence_closed:
        line = line.but(requested_cover=line.cover_in_force)
    pieces = _with_approvals(line, approvals) if line.benefit is Benefit.LIFE else _with_children_ageing_out(line)
    for piece in pieces:
        yield from _until(piece, entry.last_day or piece.ends_on)


def _until(line: Line, last_day: date) -> list[Line]:
    if last_day < line.starts_on or line.ends_on < line.starts_on:
        return []
    return [line if last_day >= line.ends_on else line.but(ends_on=last_day)]


def _with_approvals(line: Line, approvals: Sequence[Approval]) -> Iterator[Line]:
    for approval in sorted(approvals, key=lambda each: each.starts_on):
        cover = min(approval.cover, line.requested_cover)
        if cover > line.cover_in_force:
            yield from _until(line, approval.starts_on - DAY)
            line = line.but(starts_on=max(line.starts_on, approval.starts_on), cover_in_force=cover)
    yield line


def _with_children_ageing_out(line: Line) -> Iterator[Line]:
    for last_day in sorted({person.last_day for person in line.people if person.last_day}):
        yield from _until(line, last_day)
        staying = tuple(person for person in line.people if person.last_day != last_day)
        line = line.but(starts_on=max(line.starts_on, last_day + DAY), people=staying)
    yield line
