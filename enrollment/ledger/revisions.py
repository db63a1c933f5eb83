"""Revising records after the fact: for an edit to the set-up, or for a hire date that moves."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from django.dispatch import Signal

from enrollment.ledger import endings
from enrollment.ledger.employee_file import COUNTING, EmployeeFile, RecordState
from enrollment.models import CoverageEnding, Record, Revision
from policy.models import Employee, SetupEdit
from policy.rules import coverage, revising
from policy.rules.catalog import Catalog
from policy.rules.statement import Statement

#: Sent once lines follow new revisions, with `today`, `why`, and `before`: each employee's earlier `figures`, by key.
changed = Signal()


def latest_records(file: EmployeeFile, year: int) -> list[Record]:
    """The one in force, and any that wait for HR."""
    return [*file.of_year(year, RecordState.IN_FORCE)[-1:], *file.waiting(year)]


def figures(file: EmployeeFile) -> str:
    """A digest of what the employee's statements tell them of dates and money."""
    shown = [_figures(file.shown(record)) for year in file.years for record in latest_records(file, year)]
    return hashlib.blake2s(repr(shown).encode(), digest_size=8).hexdigest()


def _figures(statement: Statement) -> list[str]:
    amounts = (f"{x.per_paycheck:.2f} {x.line.starts_on} {x.line.tax} {x.line.percent:.2f}" for x in statement.quotes)
    return [*amounts, f"{statement.employer_hsa_deposit:.2f}"]


def for_edit(
    employee: Employee, file: EmployeeFile, edit: SetupEdit, catalog: Catalog, today: date, *, moves_dates: bool
) -> EmployeeFile:
    """The file as the edit leaves it. Its new revisions are unsaved. `catalog` has the plan year as edited."""
    year, first, is_undoing = edit.new.year, edit.rates_from, edit.undoes_id is not None
    if is_undoing:
        file = replace(file, revisions=[each for each in file.revisions if each.edit_id != edit.undoes_id])
    drafts = []
    for record in file.of_year(year, *COUNTING):
        statement, earlier = file.statement(record), file.prices(record)
        # An undo also reprices those who enrolled while the edit stood.
        prices = revising.new_prices(statement, earlier, edit.old, edit.new, first, exactly=is_undoing) if first else ()
        drafts.append(Revision(record=record, edit=edit, made_on=today, new_prices=[x.to_json() for x in prices]))
    return _restated(employee, file, drafts, catalog, today, moves_dates=moves_dates)


def follow_hire_date(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> bool:
    """A new hire's coverage moves with their start date. Says whether it did."""
    hired = employee.first_hired_on or employee.hire_date
    if file.hired_on(file.records[-1]) == hired:
        return False
    own = list(_since_last_hired(employee, file))
    if not own or not revising.is_timed_by_hire(own[0].statement, catalog.years[own[0].statement.plan_year]):
        return False
    drafts = []
    for record in own:
        plan_year = catalog.years[record.statement.plan_year]
        starts = revising.new_starts(record.statement, plan_year, hired, record.submitted_on)
        stored = {code: day.isoformat() for code, day in starts.items()}
        drafts.append(Revision(record=record, made_on=today, hire_date=hired, new_starts=stored))
    _restated(employee, file, drafts, catalog, today, moves_dates=True)
    Revision.objects.bulk_create(drafts)
    return True


def _since_last_hired(employee: Employee, file: EmployeeFile) -> Iterator[Record]:
    left = CoverageEnding.Reason.LEFT
    current = endings.current(employee, file, left)
    earlier = (each for each in file.endings if each.reason == left and not each.voided_on and each != current)
    through = max((each.through_record for each in earlier), default=0)
    return (record for record in file.records if record.sequence > through)


def _restated(
    employee: Employee, file: EmployeeFile, drafts: list[Revision], catalog: Catalog, today: date, *, moves_dates: bool
) -> EmployeeFile:
    """Gives a draft its new statement, where that differs. The file gains the drafts that say anything."""
    revised, snapshot = replace(file, revisions=[*file.revisions, *drafts]), employee.snapshot()
    for draft in drafts:
        record, plan_year = draft.record, catalog.years[draft.record.statement.plan_year]
        has_pay_dates = plan_year.dates_of(plan_year.schedule_key(snapshot))
        if record not in latest_records(file, plan_year.year) or not has_pay_dates:
            continue
        entries = [each for each in revised.entries(plan_year.year, *COUNTING) if each.record_id <= record.pk]
        lines = [line for _, line in coverage.timeline(entries, file.approvals)]
        accounts = {each.line.benefit: each.per_paycheck for each in file.shown(record).quotes if each.line.is_account}
        if moves_dates and accounts:
            holding = revised.history(catalog, today).of(plan_year.year)
            for code, was in accounts.items():
                first = max(today, revised.statement(record).start_of(code))
                coming = holding.contributions(code, snapshot, today).items()
                accounts[code] = next((amount for day, amount in coming if day >= first), was)
        statement = revising.restated(revised.statement(record), lines, plan_year, snapshot, accounts)
        if _figures(statement) != _figures(file.shown(record)):
            draft.content = statement.to_json()
    return replace(file, revisions=[*file.revisions, *(x for x in drafts if x.content or x.new_prices or x.hire_date)])
