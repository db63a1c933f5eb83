"""A pay run's deductions as a file, in the standard layout or a saved one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from enrollment.models import Layout, Paycheck
from enrollment.payroll.entries import in_file_order
from enrollment.payroll.rows import ROWS, Action
from policy.rules.codes import TaxTreatment
from policy.rules.money import ZERO
from policy.rules.payroll import Charge
from policy.rules.wording import listing


class BadLayout(ValueError):
    pass


class PayrollRow(NamedTuple):
    employee_id: str
    name: str
    pay_date: str
    deduction_code: str
    benefit: str
    amount: Decimal
    tax_treatment: TaxTreatment
    annual_goal: Decimal | None
    action: Action
    # Only in a saved layout.
    first_name: str
    last_name: str


STANDARD_COLUMNS = PayrollRow._fields[: PayrollRow._fields.index("first_name")]
STANDARD = Layout(name="Standard", columns="\n".join(STANDARD_COLUMNS))


class Column(NamedTuple):
    heading: str
    #: A field of `PayrollRow`, or None for text that is the same in every row.
    source: str | None
    text: str = ""


def layout_named(name: str | None) -> Layout:
    """Raises `BadLayout`."""
    if name is None or name.casefold() == STANDARD.name.casefold():
        return STANDARD
    saved = {each.name.casefold(): each for each in Layout.objects.all()}
    if (layout := saved.get(name.strip().casefold())) is None:
        known = f"The saved ones are: {', '.join(map(str, saved.values()))}." if saved else "None has been saved yet."
        raise BadLayout(f"There is no layout named “{name}”. {known}")
    columns_of(layout.columns)
    return layout


def columns_of(text: str) -> list[Column]:
    """A line is `amount`, `amount = Heading`, or `"fixed text" = Heading`. Raises `BadLayout`."""
    columns = []
    for line in filter(None, map(str.strip, text.replace("“", '"').replace("”", '"').splitlines())):
        if line.startswith('"'):
            fixed, is_closed, rest = line[1:].partition('"')
            before, _, heading = rest.partition("=")
            if not is_closed or before.strip():
                raise BadLayout(f'Write fixed text as "text" = Heading, which “{line}” is not.')
            columns.append(Column(heading.strip(), None, fixed))
            continue
        name, _, heading = map(str.strip, line.partition("="))
        if (source := "_".join(name.lower().split())) not in PayrollRow._fields:
            raise BadLayout(f"There is no column “{name}”. The columns are {listing(PayrollRow._fields)}.")
        columns.append(Column(heading or source, source))
    if "amount" not in (each.source for each in columns):
        raise BadLayout("A payroll file needs the amount column.")
    return columns


def header(layout: Layout) -> list[str]:
    return [each.heading for each in columns_of(layout.columns)] if layout.has_headings else []


def cells(pay_date: date, paychecks: Iterable[Paycheck], layout: Layout) -> Iterator[Sequence[object]]:
    columns = columns_of(layout.columns)
    for row in rows(pay_date.strftime(layout.date_format), paychecks):
        if not (layout.changes_only and row.action is Action.SAME):
            yield [getattr(row, each.source) if each.source else each.text for each in columns]


def rows(pay_date: str, paychecks: Iterable[Paycheck]) -> Iterator[PayrollRow]:
    for paycheck in paychecks:
        names = paycheck.first_name, paycheck.last_name
        for (benefit, tax, is_cash), code, amount, goal, action in ROWS.validate_json(paycheck.rows):
            if not is_cash:
                who = paycheck.employee_code, " ".join(names)
                yield PayrollRow(*who, pay_date, code, benefit, amount, tax, goal, action, *names)


@dataclass
class Totals:
    """Control totals, for checking that the payroll system took in the whole file."""

    label: str
    rows: int = 0
    amount: Decimal = ZERO
    actions: Counter[Action] = field(default_factory=Counter)
    #: One for each deduction code and tax treatment.
    parts: list["Totals"] = field(default_factory=list)

    @classmethod
    def of(cls, paychecks: Iterable[Paycheck]) -> "Totals":
        whole, parts = cls("Total"), {}
        for row in rows("", paychecks):
            key = in_file_order(Charge(row.benefit, row.tax_treatment)), row.deduction_code
            if key not in parts:
                parts[key] = cls(f"{row.deduction_code}, {row.tax_treatment.phrase}")
            for totals in (whole, parts[key]):
                totals.rows += 1
                totals.amount += row.amount
                totals.actions[row.action] += 1
        whole.parts = [parts[key] for key in sorted(parts)]
        return whole
