"""What goes into each account on a pay date, for the bank or the administrator that holds it."""

from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from enrollment.models import CoverageLine, Paycheck
from enrollment.payroll import loading, runs
from enrollment.payroll.book import Book
from enrollment.payroll.rows import ROWS
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules import employer_money
from policy.rules.codes import ACCOUNTS, HSA, MEDICAL
from policy.rules.elections import HsaFacts
from policy.rules.money import ZERO


class AccountRow(NamedTuple):
    employee_id: str
    benefit: str
    #: None for an HSA that only the employer pays into.
    annual_goal: Decimal | None
    employee: Decimal
    employer: Decimal


def rows(day: date, paychecks: Iterable[Paycheck], *, preview: bool = False) -> Iterator[AccountRow]:
    taken: dict[int, dict[str, AccountRow]] = {}
    for paycheck in paychecks:
        for row in ROWS.validate_json(paycheck.rows):
            if (code := row.charge.benefit) in ACCOUNTS and row.amount:
                found = AccountRow(paycheck.employee_code, code, row.annual_goal, row.amount, ZERO)
                taken.setdefault(paycheck.employee_id, {})[code] = found
    for employee, book, deposits in with_deposits(previewing=day if preview else None):
        own = taken.get(employee.pk, {})
        if day in deposits and day >= book.cutover:
            mine = own.get(HSA) or AccountRow(employee.employee_id, HSA, None, ZERO, ZERO)
            own[HSA] = mine._replace(employer=deposits[day])
        yield from (own[code] for code in ACCOUNTS if code in own)


def with_deposits(*, previewing: date | None = None) -> Iterator[tuple[Employee, Book, dict[date, Decimal]]]:
    """Everyone's book, with what the employer puts into their HSA on each pay date."""
    catalog, export_days = catalogs.current(), runs.export_days(previewing=previewing)
    for batch in loading.every_book(catalog):
        # A book has the facts only of those who pay in themselves.
        lines = CoverageLine.objects.filter(employee__in=[each for each, _ in batch], benefit__in=(MEDICAL, HSA))
        given = lines.values_list("employee", "plan_year__year", "record__content__elections__hsa_facts")
        facts = {(pk, year): each for pk, year, each in given.order_by("record_id")}
        for employee, book in batch:
            deposits: dict[date, Decimal] = {}
            known_on = partial(book.worked_out_on, export_days)
            for year, booked in book.booked.items():
                own = HsaFacts.model_validate(facts.get((employee.pk, year)) or {})
                deposits |= employer_money.hsa_deposits(booked, catalog.years[year], own, known_on)
            yield employee, book, deposits
