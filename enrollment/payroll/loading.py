"""Reading employees' books, a few hundred at a time and with no open cursor, so memory stays flat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Case, F, JSONField, Q, TextField, When
from django.db.models.fields.json import KeyTransform
from django.db.models.functions import Cast

from enrollment.models import Balance, CoverageLine, Paycheck, PayRun, Settlement
from enrollment.payroll.book import Book
from enrollment.payroll.entries import ENTRIES, TOTALS, Entry, Item, Settled, Total
from enrollment.payroll.limits import Facts
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.codes import DEPENDENT_CARE, HSA, Frequency, TaxTreatment
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents
from policy.rules.payroll import Booked, Charge
from policy.rules.timing import MOVED_AT_MOST

#: Stands in for the wage of someone who has hours on file and no salary.
MINIMUM_WAGE = Decimal("7.25")


@dataclass(frozen=True)
class Runs:
    """Where payroll stands for the whole company."""

    closed_through: date
    #: The first day after the runs of the release that stored none.
    since: date
    #: The primary key of each open run that has been exported, by pay date.
    exported: dict[date, int]

    @classmethod
    def load(cls, catalog: Catalog) -> "Runs":
        fields = ("pk", "pay_date", "is_final", "is_closed", "before_upgrade", "exported_at")
        runs = list(PayRun.objects.current().values_list(*fields, named=True))
        closed_through = max((run.pay_date for run in runs if run.is_closed), default=date.min)
        since = max((run.pay_date + DAY for run in runs if run.before_upgrade), default=date.min)
        # The run of a pay date that has since been moved gives way to that of the new date.
        exported = {
            run.pay_date: run.pk
            for run in runs
            if run.exported_at and run.pay_date > closed_through and (run.is_final or run.pay_date in catalog.pay_dates)
        }
        return cls(closed_through, since, exported)


def gross_pay(employee: Employee) -> Decimal:
    yearly = employee.annual_salary or employee.weekly_hours * Frequency.WEEKLY.times_a_year * MINIMUM_WAGE
    return to_cents(Decimal(yearly) / Frequency(employee.pay_frequency).times_a_year)


def book_of(employee: Employee, catalog: Catalog, *, every_year: bool = False) -> Book:
    runs = Runs.load(catalog)
    balance = Balance.objects.filter(employee=employee).first() or Balance()
    balance.employee = employee
    return books_of([balance], catalog, runs, every_year=every_year)[0]


def every_book(catalog: Catalog, size: int = 200) -> Iterator[list[tuple[Employee, Book]]]:
    """With every year's lines, a batch at a time, in the order of employee IDs."""
    runs, last = Runs.load(catalog), ""
    everyone = Balance.objects.select_related("employee").order_by("employee__employee_id")
    while batch := list(everyone.filter(employee__employee_id__gt=last)[:size]):
        books = books_of(batch, catalog, runs, every_year=True)
        yield [(row.employee, book) for row, book in zip(batch, books, strict=True)]
        last = batch[-1].employee.employee_id


def books_of(balances: Sequence[Balance], catalog: Catalog, runs: Runs, *, every_year: bool = False) -> list[Book]:
    """In the same order. Load `runs` before the balances, so that a run which closes meanwhile is in one of them."""
    this_year = 0
    if runs.closed_through > date.min and not every_year:
        this_year = catalog.year_of(runs.closed_through - MOVED_AT_MOST)
    first_open = {each.pk: min(each.open_since or this_year, this_year) for each in balances}
    # The year before shares a calendar year's limits, and gives the schedule of someone who has since stopped.
    booked, facts = _lines(list(first_open), min(first_open.values(), default=0) - 1)
    exported = _exported(list(first_open), runs)
    settlements = _settlements([each.pk for each in balances if each.has_settlements])
    return [
        Book(
            catalog=catalog,
            born=each.employee.birth_date,
            booked=booked[each.pk],
            gross_pay=[(date.fromisoformat(day), Decimal(amount)) for day, amount in each.gross_pay]
            or [(date.min, gross_pay(each.employee))],
            facts=facts[each.pk],
            settlements=settlements[each.pk],
            exported={day: exported.get((each.pk, run), []) for day, run in runs.exported.items()},
            since=runs.since,
            first_open_year=first_open[each.pk],
            through=max(each.through or date.min, runs.closed_through),
            totals={(total.item, total.year): total for total in TOTALS.validate_json(each.totals)},
            last_paycheck=ENTRIES.validate_json(each.last_paycheck),
        )
        for each in balances
    ]


def _lines(
    employee_ids: list[int], first_year: int
) -> tuple[dict[int, dict[int, list[Booked]]], dict[int, dict[int, list[tuple[date, Facts]]]]]:
    elections = KeyTransform("elections", "record__content")
    has_limit = Q(benefit__in=(HSA, DEPENDENT_CARE))
    rows = CoverageLine.objects.filter(employee__in=employee_ids).annotate(
        # The content stays text, since pydantic reads that faster than it reads what `json` has parsed.
        text=Cast("content", TextField()),
        year=F("plan_year__year"),
        **{
            name: Case(When(has_limit, then=KeyTransform(name, elections)), output_field=JSONField())
            for name in Facts.model_fields
        },
    )
    columns = ("employee", "year", "benefit", "text", "schedule", "recorded_on", "replaced_on", *Facts.model_fields)
    booked: dict[int, dict[int, list[Booked]]] = {pk: {} for pk in employee_ids}
    facts: dict[int, dict[int, list[tuple[date, Facts]]]] = {pk: {} for pk in employee_ids}
    for row in rows.filter(year__gte=first_year).order_by("recorded_on", "record_id", "id").values_list(*columns):
        pk, year, benefit, text, schedule, recorded_on, replaced_on, *given = row
        booked[pk].setdefault(year, []).append(
            Booked(Line.model_validate_json(text), schedule, recorded_on, replaced_on)
        )
        if benefit in (HSA, DEPENDENT_CARE):
            known = {name: value for name, value in zip(Facts.model_fields, given, strict=True) if value}
            facts[pk].setdefault(year, []).append((recorded_on, Facts.model_validate(known)))
    return booked, facts


def _exported(employee_ids: list[int], runs: Runs) -> dict[tuple[int, int], list[Entry]]:
    rows = Paycheck.objects.filter(run__in=runs.exported.values(), employee__in=employee_ids)
    return {(pk, run): ENTRIES.validate_json(text) for pk, run, text in rows.values_list("employee", "run", "entries")}


def _settlements(employee_ids: list[int]) -> dict[int, list[Settled]]:
    found = defaultdict(list)
    for row in Settlement.objects.filter(employee__in=employee_ids).select_related("run"):
        amounts = {
            Settlement.Kind.NOT_TAKEN: (-row.amount, ZERO),
            Settlement.Kind.CHECK: (row.amount, ZERO),
            Settlement.Kind.WRITE_OFF: (ZERO, row.amount),
        }
        paid, forgiven = amounts[Settlement.Kind(row.kind)]
        item, year = item_of(row), (row.run.pay_date if row.run else row.recorded_on).year
        found[row.employee_id].append(Settled(row.recorded_on, Total(item, year, paid, forgiven)))
        if row.voided_on:
            found[row.employee_id].append(Settled(row.voided_on, Total(item, year, -paid, -forgiven)))
    return found


def item_of(row: Settlement) -> Item:
    return Item(row.plan_year, Charge(row.benefit, TaxTreatment(row.tax_treatment), row.is_cash))
