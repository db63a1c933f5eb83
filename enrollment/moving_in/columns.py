"""The columns of an elections file, and one row's cells as values."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from enrollment.moving_in.names import is_waiver
from policy.directory.census import dates, numbers, text_values
from policy.directory.census.headings import SSN_FIELD, Column, ImportField, Layout, key
from policy.directory.census.problems import BadValue, quoted
from policy.directory.census.rows import FileRow
from policy.directory.census.sheets import NumericCell
from policy.directory.vault import Vault
from policy.models.people import ADDRESS
from policy.rules.codes import Relationship
from policy.rules.dates import long_date
from policy.rules.identity import split_name
from policy.rules.money import to_cents

MOST_ROWS = 400_000
LAYOUT = Layout(
    [
        ImportField(
            "employee_id",
            "Employee ID",
            "employee number, employee no, emp id, emp no, emp number, ee id, eeid, associate id, worker id",
            "id, subscriber id",
            required=True,
        ),
        ImportField(
            "benefit",
            "Benefit",
            "benefit type, benefit name, benefit code, plan type, line of coverage",
            "coverage type, product, coverage",
            required=True,
            has_default=True,
        ),
        ImportField("plan", "Plan", "plan name, plan code, benefit plan", "option, plan option, election"),
        ImportField(
            "relationship", "Relationship", "relation, relationship to employee, relationship code, member type"
        ),
        ImportField("first_name", "First name", "dependent first name, member first name", "first, given name"),
        ImportField("last_name", "Last name", "dependent last name, member last name", "last, surname"),
        ImportField("full_name", "Whole name", "dependent name, member name", "name"),
        ImportField("birth_date", "Birth date", "date of birth, dob, dependent dob, dependent birth date", "birthday"),
        ImportField("sex", "Sex", "gender, dependent gender"),
        ImportField(SSN_FIELD, "Social Security number", "social security number, dependent ssn, member ssn"),
        ImportField(
            "starts_on",
            "Start date",
            "start date, effective date, coverage start, coverage start date, coverage effective date, "
            "original effective date, coverage begin date",
            "effective, start",
            has_default=True,
        ),
        ImportField(
            "ends_on", "End date", "end date, coverage end, coverage end date, coverage termination date", "term date"
        ),
        ImportField(
            "amount",
            "Amount",
            "coverage amount, benefit amount, annual election, election amount, annual amount, annual goal, volume",
        ),
        ImportField(
            "paid_so_far",
            "Paid so far",
            "ytd, year to date, ytd contribution, ytd contributions, ytd amount, paid to date, ytd deductions",
        ),
        ImportField(
            "deduction",
            "Deduction",
            "deduction amount, payroll deduction, per pay deduction, per paycheck, per pay period, cost per pay",
            "employee cost, ee cost",
        ),
        ImportField("percent", "Percent", "percentage, pct, share, beneficiary percent, allocation"),
        ImportField("disabled", "Disabled child", "is disabled, disabled dependent, handicapped"),
        ImportField("tax_dependent", "Tax dependent"),
        ImportField("address_1", "Address", "address, address line 1, street, street address"),
        ImportField("address_2", "Address, second line", "address line 2"),
        ImportField("city", "City"),
        ImportField("state", "State"),
        ImportField("zip", "ZIP code", "zip code, postal code"),
    ],
    most_rows=MOST_ROWS,
)

SELF = "self"
DISABLED_CHILD = "disabled child, disabled dependent, handicapped dependent, incapacitated child"
RELATIONSHIP_WORDS = {
    SELF: "employee, ee, emp, e, subscriber, sub, insured, primary, 18",
    Relationship.SPOUSE: "wife, husband, sp, sps, spo, legal spouse, common law spouse, 01, 1",
    Relationship.DOMESTIC_PARTNER: "partner, dp, life partner, civil union partner, registered domestic partner, 53",
    Relationship.CHILD: "son, daughter, ch, chd, c, kid, dependent child, natural child, biological child, stepchild, "
    "stepson, stepdaughter, adopted child, foster child, ward, legal ward, 19, " + DISABLED_CHILD,
}
RELATIONSHIPS = {
    key(word): str(each) for each, words in RELATIONSHIP_WORDS.items() for word in (each, *words.split(","))
}
DISABLED_WORDS = frozenset(map(key, DISABLED_CHILD.split(",")))
MULTIPLE = re.compile(
    r"(?:([\d.,]+) ?(?:x|×|times)|[x×] ?([\d.,]+))(?: ?(?:annual |base )*(?:salary|pay|earnings))?", re.IGNORECASE
)
MOST_MULTIPLE = 20
MOST_REMEMBERED = 20_000
#: Systems write these for a date that there is none of.
REAL_YEARS = range(1901, 2200)


class Row(NamedTuple):
    """A benefit and a plan stay as written, since the whole file decides which plan year they belong to."""

    number: int
    benefit: str
    plan: str = ""
    #: `SELF`, a `Relationship`, blank, or else as written.
    relationship: str = ""
    first_name: str = ""
    last_name: str = ""
    birth_date: date | None = None
    starts_on: date | None = None
    ends_on: date | None = None
    amount: Decimal | None = None
    multiple: Decimal | None = None
    paid_so_far: Decimal | None = None
    deduction: Decimal | None = None
    percent: Decimal | None = None
    disabled: bool = False
    tax_dependent: bool | None = None
    #: What only carriers need, by field.
    details: tuple[tuple[str, str], ...] = ()
    sealed_ssn: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def is_waiver(self) -> bool:
        return is_waiver(self.plan)


class Fault(Exception):
    """One employee's rows cannot be used."""

    def __init__(self, row: Row, field: str, message: str) -> None:
        super().__init__(message)
        self.row, self.field = row.number, field


class RowReader:
    def __init__(self, first_row: FileRow, today: date, epoch: date) -> None:
        def day(name: str, years_ahead: int) -> Callable[[str], date | None]:
            style = dates.DateStyle(today.year + years_ahead, epoch, first_row.heading(name))
            return lambda text: (
                found if text.strip("0/-. :") and (found := style.read(text)).year in REAL_YEARS else None
            )

        readers: dict[str, Callable[[str], Any]] = {
            "benefit": _words,
            "plan": _words,
            "relationship": _relationship,
            "first_name": text_values.name,
            "last_name": text_values.name,
            "full_name": text_values.name,
            "birth_date": day("birth_date", 1),
            "starts_on": day("starts_on", 5),
            "ends_on": day("ends_on", 5),
            "amount": _amount,
            "paid_so_far": _dollars,
            "deduction": _deduction,
            "percent": lambda text: numbers.number(text.removesuffix("%").strip(), "a percentage, such as 50"),
            "disabled": text_values.yes_or_no,
            "tax_dependent": text_values.yes_or_no,
            "sex": text_values.sex,
            **dict.fromkeys(("address_1", "address_2", "city"), text_values.address_line),
            "state": text_values.state,
            "zip": text_values.zip_code,
        }
        self.vault = Vault() if SSN_FIELD in first_row.columns else None
        # Most cells repeat, so each field remembers what it has read, and the rows then share their values.
        self.fields: list[tuple[str, Column | None, Callable[[str], Any], dict[str, Any]]] = [
            (name, first_row.columns.get(name), read, {})
            for name, read in readers.items()
            if name in first_row.columns or name in first_row.defaults
        ]

    def read(self, row: FileRow) -> Row:
        values, cells = {}, row.cells
        for name, column, read, known in self.fields:
            text = cells[column.index] if column and column.index < len(cells) else ""
            if not text and name not in row.defaults:
                continue
            value = known.get(text) if type(text) is str else None
            if value is None:
                value = row.optional(name, read)
                if type(text) is str and len(known) < MOST_REMEMBERED:
                    known[text] = value
            if value is not None:
                values[name] = value
        self._ask_to_check_a_date(row, values)
        if (whole := values.pop("full_name", None)) and "first_name" not in values:
            last, comma, first = str(whole).partition(",")
            is_reversed = comma and not text_values.SUFFIX.fullmatch(first.strip())
            names = (first.strip(), last.strip()) if is_reversed else split_name(last + first)
            values["first_name"], values["last_name"] = names
        if amount := values.pop("amount", None):
            values.update([amount])
        if values.get("relationship") == Relationship.CHILD and key(row.cell("relationship")) in DISABLED_WORDS:
            values["disabled"] = True
        ssn = row.sealed_ssn(self.vault) if self.vault else ""
        details = tuple((name, values.pop(name)) for name in ("sex", *ADDRESS) if name in values)
        if "benefit" not in values and not (row.cell("benefit") or "benefit" in row.defaults):
            row.required("benefit", _words)
        return Row(row.number, values.pop("benefit", ""), details=details, sealed_ssn=ssn, **values)

    def _ask_to_check_a_date(self, row: FileRow, values: dict[str, Any]) -> None:
        for name in ("birth_date", "starts_on"):
            if "dates" not in row.report.notes and name in values and dates.could_be_day_first(text := row.cell(name)):
                read_as = long_date(values[name])
                row.report.note("dates", f"Check one date: {quoted(text)} in row {row.number} was read as {read_as}.")


def _words(text: str) -> str:
    return text_values.plain_text(text, 200)


def _relationship(text: str) -> str:
    return RELATIONSHIPS.get(key(text)) or text_values.plain_text(text, 40).lower()


def _dollars(text: str) -> Decimal:
    digits = numbers.DOLLARS.sub("", numbers.A_YEAR.sub("", text))
    if numbers.POINT_THEN_THREE.fullmatch(digits) and not isinstance(text, NumericCell):
        raise BadValue(f"could mean {digits.replace('.', ',')} or {digits}. Write it without the point.")
    return to_cents(numbers.number(digits, "an amount in US dollars, such as 2400"))


def _deduction(text: str) -> Decimal:
    """A credit is negative."""
    return -_dollars(re.sub(r"[-() ]", "", text)) if numbers.NEGATIVE.fullmatch(text) else _dollars(text)


def _amount(text: str) -> tuple[str, Decimal | str] | None:
    """The field of `Row` that it belongs in, and its value. A percentage of pay is the plan's to say."""
    if is_waiver(text):
        return "plan", "waived"
    if found := MULTIPLE.fullmatch(text):
        multiple = numbers.number(found[1] or found[2], "a multiple of salary, such as 3x")
        if multiple > MOST_MULTIPLE:
            raise BadValue(f"is more than {MOST_MULTIPLE} times salary.")
        return ("multiple" if multiple else "amount"), multiple
    if text[-1] in "kK":
        return "amount", _dollars(text[:-1].strip()) * 1000
    return None if text.endswith("%") else ("amount", _dollars(text))
