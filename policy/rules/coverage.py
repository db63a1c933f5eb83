"""Dated coverage lines, worked out from an employee's records and the decisions made about them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from policy.rules import revising
from policy.rules.case import Approval
from policy.rules.codes import HEALTH_PLANS, HEALTHCARE_FSA, HSA, Ends
from policy.rules.dates import DAY
from policy.rules.elections import WAIVER, Elections
from policy.rules.leave import Leave
from policy.rules.lines import Line
from policy.rules.statement import Statement


@dataclass(frozen=True)
class Break:
    """The time between leaving and a rehire that brought the same elections back."""

    last_day_worked: date
    last_day: date
    back_on: date

    def around(self, line: Line) -> list[Line]:
        last = self.last_day_worked if line.ends is Ends.LAST_DAY else self.last_day
        return [line] if self.back_on <= last + DAY else line.within(last=last) + line.within(self.back_on)


@dataclass(frozen=True)
class Entry:
    """A record that counts."""

    record_id: int
    statement: Statement
    #: The last day of cover, if the employee has left or lost eligibility since submitting it.
    last_day: date | None = None
    #: If they have left. Some benefits end then, and do not run on to `last_day`.
    last_day_worked: date | None = None
    died_on: date | None = None
    #: The benefits for which the insurer denied the extra cover that it asked for, or the request was withdrawn.
    evidence_closed: frozenset[str] = frozenset()
    #: What HR has repriced since, oldest first.
    prices: Sequence[Line] = ()
    breaks: Sequence[Break] = ()

    def last_day_of(self, line: Line) -> date:
        return (line.ends is Ends.LAST_DAY and self.last_day_worked) or self.last_day or line.ends_on


def timeline(
    entries: Iterable[Entry], approvals: Sequence[Approval], leaves: Sequence[Leave] = ()
) -> list[tuple[int, Line]]:
    """One plan year's lines, each with its record's ID. Entries come oldest first; lines never overlap."""
    lines: list[tuple[int, Line]] = []
    imported = None
    for entry in entries:
        imported = entry.statement.imported or imported
        changed, start_of = entry.statement.changed, entry.statement.start_of
        lines = [
            (record_id, kept)
            for record_id, line in lines
            for kept in (line.within(last=start_of(line.benefit) - DAY) if line.benefit in changed else [line])
        ]
        for line in (*entry.statement.interim, *(quote.line for quote in entry.statement.quotes)):
            if line.benefit in changed:
                for part in _dated(line.within(start_of(line.benefit)), entry, approvals):
                    lines.append((entry.record_id, part))
    if imported:
        lines = [(record_id, imported.on(line)) for record_id, line in lines]
    for leave in leaves:
        lines = [(record_id, part) for record_id, line in lines for part in _around(leave, line)]
    hsa_spans = _hsa_spans(line for _, line in lines)
    lines = [(record_id, part) for record_id, line in lines for part in _lawful(line, hsa_spans)]
    # A statement's line can be a copy of one that was held, with the leaves of that time.
    own = tuple(leaves)
    return [(record_id, line if line.leaves == own else line.but(leaves=own)) for record_id, line in lines]


def _around(leave: Leave, line: Line) -> list[Line]:
    """Coverage that is dropped for a leave comes back afterward as it was."""
    if line.benefit not in leave.dropped:
        return [line]
    return line.within(last=leave.starts_on - DAY) + (line.within(leave.ends_on + DAY) if leave.ends_on else [])


def held_elections(entries: Sequence[Entry], lines: Sequence[Line]) -> Elections:
    """The latest entry's. After a denial the employee holds what stayed in force, and asking again is a change."""
    elections = entries[-1].statement.elections
    for code in {code for entry in entries for code in entry.evidence_closed if elections.takes(code)}:
        asked = next((entry for entry in reversed(entries) if code in entry.statement.changed), entries[0])
        if code not in asked.evidence_closed:
            continue
        own = [line for line in lines if line.benefit == code and line.ends_on >= asked.statement.starts_on]
        choice, salary = elections.choice(code), asked.statement.employee.annual_salary
        if not own:
            choice = WAIVER
        elif choice.multiple:
            choice = choice.but(multiple=min(Decimal(math.ceil(own[-1].amount_in_force / salary)), choice.multiple))
        else:
            choice = choice.but(amount=own[-1].amount_in_force)
        elections = elections.choosing(code, choice)
    return elections


def _dated(parts: list[Line], entry: Entry, approvals: Sequence[Approval]) -> list[Line]:
    """A record's line, cut up by all that has happened since. Usually nothing has."""
    if entry.prices:
        parts = [x for part in parts for x in revising.repriced(part, entry.prices)]
    for each in entry.breaks:
        parts = [x for part in parts for x in each.around(part)]
    if approvals:
        parts = [x for part in parts for x in _with_approvals(part, approvals)]
    parts = [x for part in parts for x in part.pieces()]
    if parts and parts[0].benefit in entry.evidence_closed:
        parts = [part.but(amount=part.amount_in_force) for part in parts if part.amount_in_force]
    if entry.last_day or entry.last_day_worked:
        parts = [x for part in parts for x in part.within(last=entry.last_day_of(part))]
    if entry.died_on:
        parts = [x for part in parts for x in _after_death(part, entry.died_on)]
    return parts


def _after_death(line: Line, died_on: date) -> Iterator[Line]:
    """The family keeps its health plans for as long as a leaver's would, with no paycheck to charge."""
    yield from line.within(last=died_on)
    if line.people and line.benefit in HEALTH_PLANS:
        yield from line.but(survivors_only=True, rate=None, hsa_deposits=(), look_back=None).within(died_on + DAY)


def _with_approvals(line: Line, approvals: Sequence[Approval]) -> Iterator[Line]:
    first = line.starts_on
    for approval in sorted(approvals, key=lambda each: each.starts_on):
        amount = min(approval.amount, line.amount)
        if amount > line.amount_in_force and approval.applies_to(line):
            yield from line.within(first, approval.starts_on - DAY)
            first, line = max(first, approval.starts_on), line.but(amount_in_force=amount)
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
    if line.benefit == HSA:
        return [part for first, last in hsa_spans for part in line.within(first, min(last, line.hsa_until or last))]
    if line.benefit == HEALTHCARE_FSA:
        firsts = [date.min, *(last + DAY for _, last in hsa_spans)]
        lasts = [*(first - DAY for first, _ in hsa_spans), date.max]
        return [part for first, last in zip(firsts, lasts, strict=True) for part in line.within(first, last)]
    return [line]
