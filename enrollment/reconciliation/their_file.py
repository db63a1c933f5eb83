"""Reading a register or a bill into charges: who, for what, and how much."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from enrollment.reconciliation import cells
from enrollment.reconciliation.columns import MONEY, WHAT, WHO, Columns, Matcher
from enrollment.reconciliation.people import Named
from enrollment.reconciliation.subjects import Bill, Subject
from policy.directory.census import table
from policy.directory.census.dates import DateStyle
from policy.directory.census.headings import IGNORE, key
from policy.directory.census.problems import BadFile, FileProblem, safe
from policy.directory.census.report import ImportReport
from policy.directory.census.rows import FileRow, is_total
from policy.rules.money import ZERO

SAMPLE = 200
#: What a bill lists among its members.
SUMMARY = re.compile(
    r"((previous|prior|new|ending|current) (balance|charges|premiums?)|balance( forward| due)?|payments?( received)?"
    r"|(total )?(amount|premium) due|(admin\w*|billing|late) fees?|adjustments?|(grand )?totals?\b.*):?",
    re.IGNORECASE,
)


class Charge(NamedTuple):
    row: int
    who: Named
    #: The benefits that it may be for. None if the file does not say.
    benefits: frozenset[str] | None
    #: None for a blank.
    amount: Decimal | None


@dataclass
class Code:
    """One way in which the file names a benefit."""

    text: str
    key: str
    benefits: frozenset[str]
    #: HR has said what it is, if only that it is none of ours.
    is_chosen: bool


@dataclass
class TheirFile:
    subject: Subject
    #: HR's own matches, from a heading to a field's name and from a code to a benefit's.
    chosen: Mapping[str, str]
    chosen_codes: Mapping[str, str]
    report: ImportReport = field(default_factory=ImportReport)
    charges: list[Charge] = field(default_factory=list)
    codes: dict[str, Code] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    columns: Columns = field(default_factory=lambda: Columns([], {}, [], [], []))

    def read(self, found: table.Table, matcher: Matcher) -> None:
        """Raises `BadFile`. Faults in single rows go to the report."""
        self.columns = matcher.match(found.headings, [row for _, row in islice(found.rows(), SAMPLE)], self.chosen)
        self.report.columns = self.columns.every
        self.report.errors += (FileProblem(found.heading_row, None, fault) for fault in self.columns.faults)
        if self.report.errors:
            return
        self.epoch, self.set_aside = found.sheet.epoch, Counter[str]()
        self.skipped: list[int] = []
        self.titles = 0
        named = self.columns.named | {f"{column.index}": column for column, _ in self.columns.by_benefit}
        self.money = [name for name in named if name in MONEY or name.isdigit()]
        rows = (FileRow(number, row, named, {}, matcher.layout, self.report) for number, row in found.rows())
        for row, who, title in self._peoples_rows(rows):
            if found.overflows(row.cells):
                message = "This row has more cells than there are headings. Put quotes around a value with a comma."
                self.report.refuse(FileProblem(row.number, None, message))
            elif self._is_for_this_period(row):
                self.charges += self._charges(row, who, title)
        self._sum_up(found.heading_row)

    def _peoples_rows(self, rows: Iterator[FileRow]) -> Iterator[tuple[FileRow, Named, str]]:
        """Each with its employee, who may be named only in a row above, and the title of the section that it is in."""
        above: Named | None = None
        title = ""
        for row in rows:
            filled = list(filter(None, row.cells))
            labels = [filled[0], *(row.cell(name) for name in (*WHO, *WHAT))]
            if (first := row.cell("first_name")) and (last := row.cell("last_name")):
                # Sum is also a surname.
                labels = [f"{first} {last}" if each in (first, last) else each for each in labels]
            has_money, says_what = any(map(row.cell, self.money)), any(map(row.cell, WHAT))
            if any(is_total(each) or SUMMARY.fullmatch(each) for each in labels):
                above = None
                self.skipped += [row.number] * has_money
            elif len(filled) == 1 and not has_money:
                self.titles += 1
                if title or self.subject.vocabulary.in_value(filled[0]):
                    title = filled[0]
                above = self._named(row, None) if any(map(row.cell, WHO)) and not title else None
            elif any(map(row.cell, WHO)):
                above = self._named(row, above)
                # Where rows name their benefit, one that names only a person heads the rows below it.
                if has_money or says_what or not self.columns.named.keys() & WHAT:
                    yield row, above, title
            elif above and (says_what or row.cell("relationship")):
                yield row, above, title
            else:
                above = None
                self.skipped += [row.number] * has_money

    def _named(self, row: FileRow, above: Named | None) -> Named:
        employee_id = row.optional("employee_id", cells.employee_id) or ""
        parts = ["first_name", "last_name"] if row.cell("last_name") else ["full_name"]
        name = " ".join(filter(None, (row.optional(part, cells.name) for part in parts)))
        if row.optional("relationship", cells.is_a_dependent):
            # The name and the birth date are a dependent's, unless the heading says that the name is not.
            is_employees = re.search("subscriber|employee", row.columns[parts[0]].key) if name else None
            if above and employee_id in ("", above.employee_id) and (not is_employees or name == above.name):
                return above
            return Named(employee_id, name if is_employees or not employee_id else "", None)
        style = DateStyle(self.subject.day.year, self.epoch, row.heading("birth_date"))
        return Named(employee_id, name, row.optional("birth_date", style.read))

    def _is_for_this_period(self, row: FileRow) -> bool:
        style = DateStyle(self.subject.day.year + 10, self.epoch, row.heading("period"))
        day = row.optional("period", lambda text: cells.period(text, style, self.subject.day))
        if day is None or self.subject.day <= day <= self.subject.last_day:
            return True
        self.set_aside[f"{day:%B %Y}" if isinstance(self.subject, Bill) else f"{day:%B} {day.day}, {day.year}"] += 1
        return False

    def _charges(self, row: FileRow, who: Named, title: str) -> Iterator[Charge]:
        for column, benefits in self.columns.by_benefit:
            if amount := row.optional(f"{column.index}", cells.money):
                yield Charge(row.number, who, benefits, amount)
        if self.columns.by_benefit:
            return
        texts = [text for name in WHAT if (text := row.cell(name))] or ([title] if title else [])
        code = self._code(texts) if texts else None
        if code and not code.benefits and not isinstance(self.subject, Bill):
            # The rest of a register may hold anything, such as hours or percentages.
            return
        amount = self._amount(row)
        if code is None or code.benefits:
            yield Charge(row.number, who, code.benefits if code else None, amount)
        elif not code.is_chosen:
            # Whatever a carrier calls it, it is charging for it.
            yield Charge(row.number, who, None, amount)

    def _amount(self, row: FileRow) -> Decimal | None:
        if "amount" in row.columns:
            return row.optional("amount", cells.money)
        shares = [row.optional(name, cells.money) for name in self.money]
        return sum(filter(None, shares), ZERO) if any(each is not None for each in shares) else None

    def _code(self, texts: list[str]) -> Code:
        text = " / ".join(dict.fromkeys(texts))
        if text not in self.codes:
            chosen = {key(each): name for each, name in self.chosen_codes.items()}
            said = next((chosen[key(each)] for each in (text, *texts) if key(each) in chosen), None)
            if said == IGNORE or said in self.subject.benefits:
                benefits = frozenset({said} - {IGNORE})
            else:
                said, benefits = None, self.subject.vocabulary.in_values(texts)
            self.codes[text] = Code(safe(text), key(text), benefits, is_chosen=said is not None)
        return self.codes[text]

    def _sum_up(self, heading_row: int) -> None:
        report, periods = self.report, ", ".join(each for each, _ in self.set_aside.most_common(6))
        if self.set_aside and not self.charges and not report.errors:
            raise BadFile(f"Every row is for another date: {periods}. Check the date that you chose.")
        if self.set_aside:
            count = self.set_aside.total()
            self.warnings.append(f"Not compared: {count:,} row{'s' * (count > 1)} for {periods}.")
        if self.codes and not self.charges and not report.errors:
            raise BadFile("None of the file's codes was recognized as one of your benefits. Say which they are.")
        if (self.skipped or self.titles) and not self.charges and not report.errors:
            raise BadFile("No row below the headings names an employee.", heading_row)
        if not self.charges:
            self.warnings.append("The file has no amounts below its headings, so everyone shows as missing.")
        if self.skipped:
            numbers = ", ".join(map(str, self.skipped[:10])) + " and more" * (len(self.skipped) > 10)
            report.note("skipped", f"Skipped as a total, or as nobody's: row{'s' * (len(self.skipped) > 1)} {numbers}.")
        signs = Counter(each.amount > 0 for each in self.charges if each.amount)
        self.is_mostly_negative = signs[False] > signs[True]

    def turn_signs(self) -> None:
        self.charges = [each._replace(amount=each.amount and -each.amount) for each in self.charges]
        self.report.note("signs", "The file shows what it takes as negative amounts, so each sign was reversed.")
