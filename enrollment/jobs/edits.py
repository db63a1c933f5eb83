"""What an edit to the set-up does to people. The preview and the saving work it out in the same way."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import groupby, zip_longest
from typing import Any

from enrollment.ledger import booking, endings, paychecks, revisions
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import Balance, Revision
from enrollment.notifications import mail
from enrollment.payroll import loading, runs
from enrollment.payroll.book import Book
from policy import catalog as catalogs
from policy.edits.work import Reached
from policy.models import Employee, Employer, SetupEdit
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ADJUSTMENT, mid_sentence
from policy.rules.dates import long_date
from policy.rules.eligibility import why_excluded
from policy.rules.lines import Line
from policy.rules.money import ZERO, dollars
from policy.rules.wording import listing

WHY = {
    False: "HR has changed the rates or the pay dates behind your deductions.",
    True: "HR has taken back a recent change to the rates or the pay dates behind your deductions.",
}


def preview(edit: SetupEdit, employee_ids: Sequence[int], **signal: Any) -> list[Reached]:
    """Receives `policy.edits.work.previewed`."""
    today, employees = Employer.load().today(), Employee.objects.in_bulk(employee_ids)
    old, new = _catalog_with(edit.old), _catalog_with(edit.new)
    files, stored = EmployeeFile.of_each(employee_ids), Balance.objects.in_bulk(employee_ids)
    balances = [stored.get(pk) or Balance() for pk in files]
    for pk, balance in zip(files, balances, strict=True):
        balance.employee = employees[pk]
    books = dict(zip(files, loading.books_of(balances, old, loading.Runs.load(old), every_year=True), strict=True))
    found = []
    for pk, employee in employees.items():
        notes = []
        if file := files.get(pk):
            after = _edited(employee, file, edit, new, today)
            was, now = (_Side(employee, *each, books[pk], today) for each in ((file, old), (after, new)))
            notes = list(_differences(was, now, edit.new.year))
        if notes := notes or list(_eligibility(employee, edit)):
            found.append(Reached(pk=pk, name=str(employee), group=notes[0][0], notes=[text for _, text in notes]))
    return found


def prepare(edit: SetupEdit, **signal: Any) -> None:
    """Receives `policy.edits.work.saving`."""
    mail.hold_longer()
    if edit.old.schedules != edit.new.schedules:
        # Past pay dates that nobody exported must close by the calendars as they were.
        runs.close(Employer.load().today())


def apply(edit: SetupEdit, employee_ids: Sequence[int], **signal: Any) -> None:
    """Receives `policy.edits.work.applied`."""
    today, catalog = Employer.load().today(), catalogs.current()
    employees, files = booking.lock_each(employee_ids), EmployeeFile.of_each(employee_ids)
    before, added, restored = {}, [], []
    for employee in (each for each in employees if each.pk in files):
        file = files[employee.pk]
        after = _revised(employee, file, edit, catalog, today)
        added += [each for each in after.revisions if each.pk is None]
        if revisions.figures(file) != revisions.figures(after):
            before[employee.pk] = revisions.figures(file)
        if ending := endings.lifted_by(edit, employee, file, catalog, today):
            ending.save()
            restored.append(employee.pk)
    if edit.undoes:
        edit.undoes.revisions.filter(record__employee__in=employee_ids).delete()
    Revision.objects.bulk_create(added)
    booking.rebook_each(list(files), today)
    if restored:
        mail.send_endings(restored, today)
    mail.send_revisions(before, today, WHY[edit.undoes_id is not None])


def _catalog_with(plan_year: PlanYear) -> Catalog:
    catalog = catalogs.current()
    return replace(catalog, years={**catalog.years, plan_year.year: plan_year})


def _revised(employee: Employee, file: EmployeeFile, edit: SetupEdit, catalog: Catalog, today: date) -> EmployeeFile:
    snapshot = employee.snapshot()
    was, now = (each.dates_of(each.schedule_key(snapshot)) for each in (edit.old, edit.new))
    return revisions.for_edit(employee, file, edit, catalog, today, moves_dates=was != now)


def _edited(employee: Employee, file: EmployeeFile, edit: SetupEdit, catalog: Catalog, today: date) -> EmployeeFile:
    """With the endings too, which `booking` sees to when the edit is saved."""
    file = _revised(employee, replace(file, endings=list(map(copy, file.endings))), edit, catalog, today)
    ending = endings.lifted_by(edit, employee, file, catalog, today) or endings.for_eligibility(
        employee, file, catalog, today
    )
    return replace(file, endings=[*file.endings, ending] if ending and not ending.pk else file.endings)


@dataclass
class _Side:
    """One employee, without the edit or with it."""

    employee: Employee
    file: EmployeeFile
    catalog: Catalog
    book: Book
    today: date

    def lines(self) -> list[Line]:
        return [line for year in self.file.years for _, line in self.file.timeline(year)]

    def paychecks(self, year: int) -> list[tuple[date, Decimal]]:
        """Those from today on that take or give anything."""
        book = self.book
        exported = {day: entries for day, entries in book.exported.items() if day in self.catalog.pay_dates}
        book = replace(book, catalog=self.catalog, totals=dict(book.totals), exported=exported)
        for own in (self.file.entries(each, RecordState.IN_FORCE) for each in self.file.years if each >= year):
            book = paychecks.supposing(book, self.employee, self.file, own, self.today) if own else book
        by_date = groupby(book.forecast(self.today), lambda each: each.pay_date)
        return [(day, sum((each.amount for each in own), ZERO)) for day, own in by_date]


def _differences(was: _Side, now: _Side, year: int) -> Iterator[tuple[str, str]]:
    """Each is a group and a sentence."""
    before, after = was.lines(), now.lines()
    old, new = ({x.name: x.ends_on for x in sorted(own, key=_end) if x.kind != ADJUSTMENT} for own in (before, after))
    lost = sorted((new.get(name, date.min), name) for name, day in old.items() if new.get(name, date.min) < day)
    for day, own in groupby(lost, lambda each: each[0]):
        names = listing(mid_sentence(name) for _, name in own)
        yield "lose", f"Loses {names} " + ("before the start." if day == date.min else f"after {long_date(day)}.")
    if gained := [mid_sentence(name) for name, day in new.items() if old.get(name, date.min) < day]:
        yield "gain", f"Gets {listing(gained)} back, with no gap."

    for record in revisions.latest_records(now.file, year):
        first, second = was.file.shown(record), now.file.shown(record)
        for one, other in zip(first.quotes, second.quotes, strict=True):
            if one.per_paycheck != other.per_paycheck:
                amounts = f"{dollars(one.per_paycheck)} to {dollars(other.per_paycheck)}"
                yield "pay", f"{one.line.name} goes from {amounts} a paycheck."
            elif one.line.tax != other.line.tax:
                yield "pay", f"{one.line.name} becomes {other.line.tax.phrase}."
        if first.employer_hsa_deposit != second.employer_hsa_deposit:
            amounts = f"{dollars(first.employer_hsa_deposit)} to {dollars(second.employer_hsa_deposit)}"
            yield "pay", f"The employer's HSA deposit goes from {amounts}."
    if before != after or was.catalog.years[year].schedules != now.catalog.years[year].schedules:
        yield from _money(was.paychecks(year), now.paychecks(year))
    yield from _conditions(was, now, year, [line for line in after if line.ends_on >= now.today])


def _end(line: Line) -> date:
    return line.ends_on


def _money(old: list[tuple[date, Decimal]], new: list[tuple[date, Decimal]]) -> Iterator[tuple[str, str]]:
    """A pay date that only moves changes nobody's paycheck."""
    if all(one and other and one[1] == other[1] for one, other in zip_longest(old, new)):
        return
    was, now = dict(old), dict(new)
    day = min(day for day in was | now if was.get(day, ZERO) != now.get(day, ZERO))
    amounts = f"{dollars(now.get(day, ZERO))} instead of {dollars(was.get(day, ZERO))}"
    more = sum(now.values(), ZERO) - sum(was.values(), ZERO)
    in_all = f" In all they pay {dollars(abs(more))} {'more' if more > 0 else 'less'}." if more else ""
    yield "pay", f"The paycheck of {long_date(day)} takes {amounts}.{in_all}"


def _conditions(was: _Side, now: _Side, year: int, lines: list[Line]) -> Iterator[tuple[str, str]]:
    employee, records = now.employee.snapshot(), revisions.latest_records(now.file, year)
    facts = records[0].statement.elections.facts if records else {}

    def qualifies(side: _Side, line: Line) -> bool:
        plan_year = side.catalog.years[year]
        own = [*(x for x in plan_year.deducted if x.code == line.benefit), plan_year.plan(line.benefit, line.plan_code)]
        return all(each.when.fits(employee, facts) for each in own if each)

    held = (line for line in lines if now.catalog.year_of(line.starts_on) == year)
    for name in dict.fromkeys(x.plan_name or x.name for x in held if qualifies(was, x) and not qualifies(now, x)):
        yield "other", f"No longer qualifies for {name}. It goes on, and HR gets a task to review it."


def _eligibility(employee: Employee, edit: SetupEdit) -> Iterator[tuple[str, str]]:
    """For someone whose coverage stays as it is, or who has none."""
    was, now = (why_excluded(each, employee.snapshot()) is None for each in (edit.old, edit.new))
    if was != now:
        yield "other", "Becomes eligible for benefits." if now else "Is no longer eligible for benefits."
