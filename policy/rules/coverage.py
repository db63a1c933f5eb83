"""Dated coverage lines, worked out from an employee's records and the decisions made about them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from policy.rules.case import Approval
from policy.rules.codes import Benefit
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.statement import Statement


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
        changed, eve = entry.statement.changed, entry.statement.starts_on - DAY
        lines = [
            (record_id, kept)
            for record_id, line in lines
            for kept in (line.within(last=eve) if line.benefit in changed else [line])
        ]
        for line in (*entry.statement.interim, *(quote.line for quote in entry.statement.quotes)):
            if line.benefit in changed:
                lines += [(entry.record_id, piece) for piece in _dated(line, entry, approvals)]
    hsa_spans = _hsa_spans(line for _, line in lines)
    return [(record_id, part) for record_id, line in lines for part in _lawful(line, hsa_spans)]


def _dated(line: Line, entry: Entry, approvals: Sequence[Approval]) -> Iterator[Line]:
    pieces = _with_approvals(line, approvals) if line.benefit is Benefit.LIFE else line.pieces()
    for piece in pieces:
        if line.benefit is Benefit.LIFE and entry.evidence_closed:
            piece = piece.but(requested_cover=piece.cover_in_force)
            if not piece.cover_in_force:
                continue
        yield from piece.within(last=entry.last_day or piece.ends_on)


def _with_approvals(line: Line, approvals: Sequence[Approval]) -> Iterator[Line]:
    first = line.starts_on
    for approval in sorted(approvals, key=lambda each: each.starts_on):
        cover = min(approval.cover, line.requested_cover)
        if cover > line.cover_in_force and approval.applies_from(line.starts_on):
            yield from line.within(first, approval.starts_on - DAY)
            first, line = max(first, approval.starts_on), line.but(cover_in_force=cover)
    yield from line.within(first)


def _hsa_spans(lines: Iterable[Line]) -> list[tuple[date, date]]:
    """The unbroken stretches of medical coverage that allows an HSA."""
    spans: list[tuple[date, date]] = []
    for first, last in sorted((line.starts_on, line.ends_on) for line in lines if line.hsa_deposits):
        if spans and spans[-1][1] + DAY == first:
            first = spans.pop()[0]
        spans.append((first, last))
    return spans


def _lawful(line: Line, hsa_spans: Sequence[tuple[date, date]]) -> list[Line]:
    """However records overlap, an HSA runs only within those stretches, and a general FSA only outside them."""
    if line.benefit is Benefit.HSA:
        return [part for first, last in hsa_spans for part in line.within(first, min(last, line.hsa_until or last))]
    if line.benefit is Benefit.HEALTHCARE_FSA:
        firsts = [date.min, *(last + DAY for _, last in hsa_spans)]
        lasts = [*(first - DAY for first, _ in hsa_spans), date.max]
        return [part for first, last in zip(firsts, lasts, strict=True) for part in line.within(first, last)]
    return [line]
