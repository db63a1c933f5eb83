"""HR records that a deduction was not taken, was paid by check, or is written off. The next run follows."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from enrollment.models import Balance, PayRun, Settlement
from enrollment.payroll import balances, loading
from enrollment.payroll.entries import ENTRIES, Item, Part
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules.codes import ACCOUNTS
from policy.rules.money import ZERO, dollars

Kind = Settlement.Kind


def taken_in(run: PayRun, employee: Employee) -> dict[Item, Decimal]:
    """What a run counts as taken, less what HR has already said was not."""
    found: dict[Item, Decimal] = defaultdict(Decimal)
    for text in run.paychecks.filter(employee=employee).values_list("entries", flat=True):
        for entry in (each for each in ENTRIES.validate_json(text) if each.part is not Part.LAPSED):
            found[entry.item] += entry.amount
    for row in run.settlements.filter(employee=employee, voided_on=None):
        found[loading.item_of(row)] -= row.amount
    return {item: amount for item, amount in found.items() if amount}


def owed(employee: Employee, today: date) -> dict[Item, Decimal]:
    return loading.book_of(employee, catalogs.current(), every_year=True).reach(today).balance(today)


@transaction.atomic
def record(
    employee: Employee,
    kind: Kind,
    amounts: dict[Item, Decimal],
    *,
    today: date,
    run: PayRun | None = None,
    reason: str = "",
    by: User | None = None,
) -> None:
    """An amount has the sign of the deduction or the balance that it is part of. Raises `ValidationError`."""
    employee = _lock(employee)
    if not any(amounts.values()):
        raise ValidationError("Enter an amount for at least one benefit.")
    if kind is Kind.WRITE_OFF and not reason.strip():
        raise ValidationError("A write-off needs a reason.")
    if kind is Kind.NOT_TAKEN and not (run and run.is_closed):
        raise ValidationError("That pay date has not passed. Until it has, export its file again instead.")
    most = taken_in(run, employee) if run else owed(employee, today)
    for item, amount in ((item, amount) for item, amount in amounts.items() if amount):
        limit = most.get(item, ZERO)
        if not min(limit, ZERO) <= amount <= max(limit, ZERO):
            what = "the paycheck took" if run else "is owed"
            raise ValidationError(f"{dollars(abs(amount))} is more than the {dollars(abs(limit))} that {what}.")
        if kind is Kind.WRITE_OFF and amount < 0:
            raise ValidationError("Money that is owed to an employee cannot be written off.")
        if kind is Kind.CHECK and item.charge.benefit in ACCOUNTS and amount > 0:
            room = loading.book_of(employee, catalogs.current(), every_year=True).reach(today).room(item, today)
            if amount > room:
                raise ValidationError(f"The account's limit leaves room for only {dollars(room)}.")
        Settlement.objects.create(
            employee=employee,
            kind=kind,
            run=run,
            plan_year=item.plan_year,
            **item.charge._asdict(),
            amount=amount,
            reason=reason,
            recorded_on=today,
            recorded_by=by,
        )
        Balance.objects.filter(employee=employee).update(has_settlements=True)
    balances.follow([employee], [employee.pk], catalogs.current(), today)


@transaction.atomic
def take_back(settlement: Settlement, today: date) -> None:
    """For one that was entered by mistake. The audit trail keeps it."""
    employee = _lock(settlement.employee)
    settlement.refresh_from_db()
    if settlement.voided_on is None:
        settlement.voided_on = today
        settlement.save()
        balances.follow([employee], [employee.pk], catalogs.current(), today)


def _lock(employee: Employee) -> Employee:
    return Employee.objects.select_for_update().get(pk=employee.pk)
