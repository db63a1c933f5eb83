"""One employee's deductions, for them and for HR to read."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby, takewhile

from enrollment.models import Settlement
from enrollment.payroll import loading
from enrollment.payroll.entries import ENTRIES, Item, deductions, in_file_order
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.dates import DAY
from policy.rules.money import ZERO
from policy.rules.payroll import Deduction


@dataclass
class ToDate:
    """One benefit in one plan year. What it cost is what was paid, what was forgiven and the balance together."""

    item: Item
    name: str
    paid: Decimal = ZERO
    forgiven: Decimal = ZERO
    balance: Decimal = ZERO

    @property
    def cost(self) -> Decimal:
        return self.paid + self.forgiven + self.balance


@dataclass(frozen=True)
class PaycheckShown:
    pay_date: date
    deductions: list[tuple[str, Deduction]]

    @property
    def total(self) -> Decimal:
        return sum((each.amount for _, each in self.deductions if not each.is_cash), ZERO)


@dataclass(frozen=True)
class Account:
    to_date: list[ToDate]
    #: Newest first.
    past: list[PaycheckShown]
    next: PaycheckShown | None
    settlements: list[tuple[str, Settlement]]

    @property
    def balance(self) -> Decimal:
        return sum((each.balance for each in self.to_date), ZERO)

    @property
    def owed_back(self) -> Decimal:
        return -self.balance


def every_deduction(employee: Employee, catalog: Catalog) -> list[Deduction]:
    """By pay date: what the closed runs took, and then what the others will."""
    book = loading.book_of(employee, catalog)
    closed = employee.paychecks.filter(run__is_current=True, run__pay_date__lte=book.through).order_by("run__pay_date")
    past = [
        deductions(day, ENTRIES.validate_json(text)) for day, text in closed.values_list("run__pay_date", "entries")
    ]
    return [*(each for own in past for each in own), *book.forecast(book.through + DAY)]


def to_date(employee: Employee, catalog: Catalog, today: date) -> list[ToDate]:
    """For the pay dates before today. The latest plan year comes first."""
    book = loading.book_of(employee, catalog, every_year=True).reach(today)
    paid: dict[Item, Decimal] = defaultdict(Decimal)
    forgiven: dict[Item, Decimal] = defaultdict(Decimal)
    for total in book.totals_on(today):
        paid[total.item] += total.paid
        forgiven[total.item] += total.forgiven
    balance = book.balance(today)
    items = sorted(paid | balance, key=lambda item: (-item.plan_year, in_file_order(item.charge)))
    found = (
        ToDate(item, catalog.name_of(item.charge.benefit), paid[item], forgiven[item], balance.get(item, ZERO))
        for item in items
    )
    return [each for each in found if each.paid or each.forgiven or each.balance]


def account(employee: Employee, catalog: Catalog, today: date) -> Account:
    paychecks = [
        PaycheckShown(day, [(catalog.name_of(each.benefit), each) for each in own])
        for day, own in groupby(every_deduction(employee, catalog), lambda each: each.pay_date)
    ]
    past = list(takewhile(lambda each: each.pay_date < today, paychecks))
    return Account(
        to_date=to_date(employee, catalog, today),
        past=past[::-1],
        next=next(iter(paychecks[len(past) :]), None),
        settlements=[
            (catalog.name_of(each.benefit), each)
            for each in employee.settlements.filter(voided_on=None).select_related("run", "recorded_by")
        ],
    )
