"""Issuing and closing pay runs. What was last exported for a pay date is what payroll took."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, Sum
from django.utils import timezone

from enrollment.models import Balance, Paycheck, PayRun
from enrollment.payroll import balances, loading
from enrollment.payroll.entries import ENTRIES, Entry
from enrollment.payroll.loading import Runs
from enrollment.payroll.rows import ROWS, Action, Codes
from policy import catalog as catalogs
from policy.commands import needs_migrating
from policy.models import Employee, Employer
from policy.rules.catalog import Catalog
from policy.rules.dates import long_date
from policy.rules.money import ZERO

#: Employees to a query and to a transaction, so that memory stays flat and no chat waits long for the database.
BATCH = 200


class NotAPayDate(ValueError):
    pass


@dataclass(frozen=True)
class Issued:
    run: PayRun
    #: False if the run was closed, or if someone else exported it at the same time.
    is_new: bool = False
    replaced: PayRun | None = None


def run_of(day: date) -> PayRun | None:
    return PayRun.objects.current().filter(pay_date=day).first()


def check(day: date) -> None:
    """Raises `NotAPayDate`."""
    days = catalogs.current().pay_dates
    if day in days or PayRun.objects.current().filter(pay_date=day, is_final=True).exists():
        return
    before = max((each for each in days if each < day), default=None)
    after = min((each for each in days if each > day), default=None)
    nearest = " or ".join(each.isoformat() for each in (before, after) if each)
    advice = f"Did you mean {nearest}?" if nearest else "There is no pay calendar yet."
    raise NotAPayDate(f"{long_date(day)} is not a pay date. {advice}")


# Reading


def stored(run: PayRun, **conditions: object) -> Iterator[Paycheck]:
    """In the order of employee IDs."""
    rows, last = run.paychecks.filter(**conditions).defer("entries").order_by("employee_code"), ""
    while batch := list(rows.filter(employee_code__gt=last)[:BATCH]):
        yield from batch
        last = batch[-1].employee_code


def export_days(*, previewing: date | None = None) -> dict[date, date]:
    """The day on which each pay date was last exported. A preview of one that is still open looks past that."""
    exported = PayRun.objects.current().exclude(exported_on=None)
    if previewing and previewing >= Employer.load().today():
        exported = exported.exclude(pay_date=previewing)
    return {day: on for day, on in exported.values_list("pay_date", "exported_on") if on}


def preview(day: date) -> Iterator[Paycheck]:
    """What exporting now would give. It stores nothing."""
    run = run_of(day)
    if run and (run.is_closed or (run.exported_at and day < Employer.load().today())):
        return stored(run)
    return _work_out(day, catalogs.current())


def _work_out(day: date, catalog: Catalog) -> Iterator[Paycheck]:
    runs, codes, last = Runs.load(catalog), Codes(catalog), ""
    everyone = Balance.objects.select_related("employee").order_by("employee__employee_id")
    while batch := list(everyone.filter(employee__employee_id__gt=last)[:BATCH]):
        for row, book in zip(batch, loading.books_of(batch, catalog, runs), strict=True):
            if day > book.through and day in book.paydays:
                previous = book.reach(day).last_paycheck
                yield from _paycheck(row.employee, previous, book.work_out(day), codes)
        last = batch[-1].employee.employee_id


def _paycheck(employee: Employee, previous: list[Entry], entries: list[Entry], codes: Codes) -> Iterator[Paycheck]:
    """There is none for someone who has nothing to take and nothing to stop."""
    if (rows := codes.rows(previous, entries)) or entries:
        yield Paycheck(
            employee_id=employee.pk,
            employee_code=employee.employee_id,
            first_name=employee.first_name,
            last_name=employee.last_name,
            entries=ENTRIES.dump_json(entries).decode(),
            rows=ROWS.dump_json(rows).decode(),
            amount=sum((row.amount for row in rows if not row.charge.is_cash), ZERO),
            has_changed=any(row.action is not Action.SAME for row in rows),
        )


# Issuing


def export(day: date, by: str) -> Issued:
    """Store the run, or replace it until its date has passed. Raises `NotAPayDate` before anything is stored."""
    check(day)
    today = Employer.load().today()
    close(today)
    seen = run_of(day)
    if seen and seen.is_final:
        return Issued(seen)
    # It is written a piece at a time beside the current run, which it then replaces in one short transaction.
    draft = PayRun.objects.create(pay_date=day)
    try:
        paychecks = _work_out(day, catalogs.current())
        while batch := list(islice(paychecks, BATCH)):
            for each in batch:
                each.run = draft
            Paycheck.objects.bulk_create(batch)
        _add_up(draft)
        issued = _make_current(draft, seen, by)
    finally:
        PayRun.objects.filter(pk=draft.pk, exported_at=None).delete()
    if issued.run.is_final:
        close(Employer.load().today())
    return issued


@transaction.atomic
def _make_current(draft: PayRun, seen: PayRun | None, by: str) -> Issued:
    _lock_runs()
    if (current := run_of(draft.pay_date)) and (current != seen or current.is_final):
        return Issued(current)
    PayRun.objects.current().filter(pay_date=draft.pay_date).update(is_current=False)
    draft.is_current, draft.exported_at, draft.exported_by = True, timezone.now(), by
    draft.exported_on = Employer.load().today()
    draft.save(update_fields=["is_current", "exported_at", "exported_on", "exported_by"])
    return Issued(draft, is_new=True, replaced=seen)


def _add_up(run: PayRun) -> None:
    sums = run.paychecks.aggregate(
        people=Count("pk"), people_changed=Count("pk", filter=Q(has_changed=True)), amount=Sum("amount", default=ZERO)
    )
    PayRun.objects.filter(pk=run.pk).update(**sums)


def _lock_runs() -> None:
    """A pay date may have no run to lock yet, so the employer's row stands for them all."""
    Employer.objects.select_for_update().filter(pk=Employer.ID).first()


# Closing


def is_behind(today: date) -> bool:
    """Whether `close` has anything to do."""
    is_closed = dict(PayRun.objects.current().filter(pay_date__lt=today).values_list("pay_date", "is_closed"))
    past = (day for day in catalogs.current().pay_dates if day < today)
    return not all(is_closed.get(day) for day in (*past, *is_closed))


def close(today: date) -> None:
    """Close every pay date before today. Safe to repeat, to interrupt, and to run twice at once."""
    begin_closing(today)
    if not (closing := _closing(today)):
        return
    behind = Balance.objects.exclude(through__gte=max(closing)).order_by("pk").values_list("pk", flat=True)
    last = 0
    while employee_ids := list(behind.filter(pk__gt=last)[:BATCH]):
        close_for(employee_ids, today)
        last = employee_ids[-1]
    for run in (each for each in closing.values() if not each.exported_at):
        _add_up(run)
    PayRun.objects.filter(pk__in=[run.pk for run in closing.values()]).update(is_closed=True)
    Paycheck.objects.filter(run__in=PayRun.objects.filter(pay_date__in=closing, is_current=False)).delete()


def begin_closing(today: date) -> None:
    """Give each past pay date a run, which nothing can replace from now on."""
    pay_dates, past = catalogs.current().pay_dates, PayRun.objects.current().filter(pay_date__lt=today)
    is_final = dict(past.values_list("pay_date", "is_final"))
    missing = [PayRun(pay_date=day, is_current=True) for day in pay_dates if day < today and day not in is_final]
    if missing or not all(is_final.values()):
        with transaction.atomic():
            _lock_runs()
            past.filter(is_final=False).exclude(pay_date__in=pay_dates).update(is_current=False)
            PayRun.objects.bulk_create(missing, ignore_conflicts=True)
            past.filter(is_final=False).update(is_final=True)


def _closing(today: date) -> dict[date, PayRun]:
    runs = PayRun.objects.current().filter(is_final=True, is_closed=False, pay_date__lt=today)
    return {run.pay_date: run for run in runs}


@transaction.atomic
def close_for(employee_ids: Sequence[int], today: date) -> None:
    """One short piece of `close`: add the runs that are closing to these employees' totals."""
    if not (closing := _closing(today)):
        return
    employees, catalog = Employee.objects.select_for_update().order_by("pk").in_bulk(employee_ids), catalogs.current()
    runs, codes, paychecks = Runs.load(catalog), Codes(catalog), []
    rows = list(Balance.objects.filter(pk__in=employee_ids))
    for row in rows:
        row.employee = employees[row.pk]
    for row, book in zip(rows, loading.books_of(rows, catalog, runs), strict=True):
        for day in (day for day in book.days_ahead() if day in closing):
            previous, entries = book.last_paycheck, book.pay(day)
            if not closing[day].exported_at:
                for paycheck in _paycheck(row.employee, previous, entries, codes):
                    paycheck.run = closing[day]
                    paychecks.append(paycheck)
        book.through = max(book.through, *closing)
        balances.carry_forward(row, book, today)
    Paycheck.objects.bulk_create(paychecks, batch_size=BATCH)
    balances.save(rows)


def close_after_upgrade(plan: Sequence[object] = (), **signal: Any) -> None:
    """Runs after migrating. The migration lists the past pay dates, and working them out needs the current models."""
    if plan and not needs_migrating() and PayRun.objects.filter(before_upgrade=True, is_closed=False).exists():
        close(Employer.load().today())
