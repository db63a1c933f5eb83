"""Finding the table in a file: its sheet, its heading row, and the rows of data below."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from policy.directory.census import text_files, workbooks
from policy.directory.census.headings import Layout, key
from policy.directory.census.problems import BadFile, quoted
from policy.directory.census.sheets import (
    LAST_EXCEL_ROW,
    TOP_ROWS,
    Sheet,
    SuspectCell,
    TooWide,
    check_size,
    too_many_rows,
)

OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "a compressed archive",
}
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
TYPOGRAPHY = INVISIBLE | str.maketrans("‘’ʼ´“”‐‑–—−", "''''\"\"-----")
MARK_IN_A_WORD = re.compile(r"[A-Za-z][–—][a-z]|[a-z][‘’“”][a-z]")
KEPT_AS_TEXT = re.compile(r'="(.*)"')
DATE_OR_LONG_NUMBER = re.compile(r"\W*(\d\W*){5,}|.*\d[-/]\w+[-/]\d.*")
RULE = re.compile(r"[-=_*~+:| ]*")
#: A tab with this many known headings is surely a table to import.
SURE = 4


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    heading_row: int
    headings: list[str]
    recognized: int
    most_rows: int

    @cached_property
    def _columns(self) -> int:
        """Columns with no heading included."""
        return len(next(islice(self.sheet.rows(), self.heading_row - 1, None)))

    def overflows(self, cells: list[str]) -> bool:
        """Whether a separator inside a value has pushed this row's cells to the right."""
        return not self.sheet.tab and len(cells) > self._columns and any(cells[len(self.headings) :])

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row below the headings with its number, less blank rows, ruled lines and repeats of the headings."""
        count = 0
        for number, raw in islice(enumerate(self.sheet.rows(), 1), self.heading_row, None):
            if number > LAST_EXCEL_ROW:
                raise too_many_rows(self.most_rows)
            if not any(raw):
                continue
            cells = [cell and tidy(cell) for cell in raw]
            if RULE.fullmatch("".join(cells)) or _trimmed(cells) == self.headings:
                continue
            if (count := count + 1) > self.most_rows:
                raise too_many_rows(self.most_rows)
            yield number, cells


def tidy(cell: str) -> str:
    if type(cell) is not str or (cell.isascii() and cell.isalnum()):
        return cell
    is_suspect = False
    if not cell.isascii():
        is_suspect = bool(MARK_IN_A_WORD.search(cell))
        cell = unicodedata.normalize("NFC", cell.translate(TYPOGRAPHY))
        # Only the wide forms: full NFKC would also rewrite the marks that give a wrong encoding away.
        cell = re.sub("[\uff01-\uff5e]", lambda wide: unicodedata.normalize("NFKC", wide[0]), cell)
    cell = " ".join(cell.split())
    if is_suspect:
        return SuspectCell(cell)
    # Both are ways of telling Excel to keep leading zeros.
    if cell.startswith("=") and (kept := KEPT_AS_TEXT.fullmatch(cell)):
        return kept[1].strip()
    return cell[1:] if cell.startswith("'") and cell[1:].isdigit() else cell


def find(data: bytes, layout: Layout, chosen_headings: Collection[str]) -> Table:
    check_size(len(data))
    for start, description in OTHER_FORMATS.items():
        if data.startswith(start):
            raise BadFile(f"This is {description}. Save it as CSV or as an .xlsx workbook with no password.")
    read = workbooks.sheets if data.startswith(b"PK\x03\x04") else text_files.sheets
    sheets = read(data, layout.most_rows)
    chosen = {key(heading) for heading in chosen_headings}
    tables = [table for sheet in sheets if (table := _table_in(sheet, layout, chosen))]
    if not tables:
        raise BadFile("The file is empty, or has no row of column headings at the top.")
    if len(tabs := [quoted(each.sheet.tab) for each in tables if each.sheet.tab and each.recognized >= SURE]) > 1:
        raise BadFile(f"The tabs {' and '.join(tabs)} could each be the one to import. Save each as its own file.")
    table = max(tables, key=lambda each: (each.recognized, len(each.headings)))
    _check_above(table)
    return table


def _table_in(sheet: Sheet, layout: Layout, chosen: set[str]) -> Table | None:
    top = _top(sheet)
    widest = max(map(_width, top), default=0)
    candidates = []
    for number, cells in enumerate(top, 1):
        recognized = sum(layout.recognizes(cell) or key(cell) in chosen for cell in cells if cell)
        if recognized > 1 or (cells and _width(cells) * 2 >= widest and not _looks_like_data(cells)):
            candidates.append(Table(sheet, number, cells, recognized, layout.most_rows))
    return max(candidates, key=lambda each: each.recognized, default=None)


def _top(sheet: Sheet) -> list[list[str]]:
    top = []
    try:
        for cells in islice(sheet.rows(), TOP_ROWS):
            top.append(_trimmed([tidy(cell) for cell in cells]))
    except BadFile as fault:
        # This may only be the wrong separator. If it is the right one, reading the rows raises it again.
        if sheet.tab or isinstance(fault, TooWide):
            raise
    return top


def _check_above(table: Table) -> None:
    """Sorting a sheet can carry its headings down into the data."""
    for number, cells in enumerate(_top(table.sheet)[: table.heading_row - 1], 1):
        if _width(cells) >= max(SURE, _width(table.headings) * 0.75) and _looks_like_data(cells):
            raise BadFile(f"This looks like data, but it is above the headings in row {table.heading_row}.", number)


def _looks_like_data(cells: list[str]) -> bool:
    return any("@" in cell or DATE_OR_LONG_NUMBER.fullmatch(cell[:100]) for cell in cells)


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]
