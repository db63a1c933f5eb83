"""XLSX workbooks, measured before they are opened."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import repeat
from typing import Any

from policy.directory.census.problems import BadFile
from policy.directory.census.sheets import (
    LAST_EXCEL_COLUMN,
    LAST_EXCEL_ROW,
    MEGABYTE,
    MOST_COLUMNS,
    TOP_ROWS,
    NumericCell,
    Sheet,
    TooWide,
    UncomputedCell,
    too_many_rows,
)

MOST_UNPACKED = 200 * MEGABYTE
# Worksheets are streamed, but openpyxl holds the other parts in memory at many times their size.
MOST_SHARED_TEXT = 40 * MEGABYTE
MOST_OTHER_XML = 8 * MEGABYTE
#: Empty cells past the last column that is read: a few rows that were formatted from end to end.
MOST_SPARE_CELLS = 4 * LAST_EXCEL_COLUMN
HAS_A_VALUE = re.compile(rb"</(?:\w+:)?[vt]>")
CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")
FORMULA = re.compile(rb"</(?:\w+:)?f>")


def sheets(data: bytes, most_rows: int) -> list[Sheet]:
    import openpyxl  # It takes a quarter of a second, which CSV files and the chat need not pay.

    with _reading():
        has_formulas = _measure(zipfile.ZipFile(io.BytesIO(data)), most_rows)
        load = partial(openpyxl.load_workbook, read_only=True, keep_links=False)
        book = load(io.BytesIO(data), data_only=True)
        # openpyxl gives a cell's value or its formula, never both.
        formulas = load(io.BytesIO(data)) if has_formulas else None
        return [
            Sheet(partial(_rows, tab, formulas and formulas[tab.title], most_rows), tab.title, book.epoch.date())
            for tab in book.worksheets
            if tab.sheet_state == "visible"
        ]


@contextmanager
def _reading() -> Iterator[None]:
    # Its warnings are about styles, or else quote a cell's value.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        yield
    except BadFile:
        raise
    # A damaged workbook can raise nearly anything, from zipfile, zlib, the XML parser or openpyxl itself.
    except Exception:
        raise BadFile("This is not an Excel workbook, or it is damaged. Save it again as .xlsx or CSV.") from None


def _measure(archive: zipfile.ZipFile, most_rows: int) -> bool:
    """Refuses a workbook that is too large, and tells whether it has formulas."""
    # zipfile never unpacks more than a part's declared size, so the declared sizes can be trusted.
    parts = archive.infolist()
    tabs = [part for part in parts if re.search(r"worksheets/[^/]+$", part.filename)]
    text = [part for part in parts if "sharedstrings" in part.filename.lower()]
    loaded = [part for part in parts if re.search(r"(styles|workbook|_types\]|theme\d*)\.xml|\.rels", part.filename)]
    for group, most in ((parts, MOST_UNPACKED), (text, MOST_SHARED_TEXT), (loaded, MOST_OTHER_XML)):
        if sum(part.file_size for part in group) > most:
            raise BadFile("The workbook unpacks to far more than can be read safely. Save the one tab as CSV.")
    has_formulas = False
    for part in tabs:
        rows = cells = spare = 0
        with archive.open(part) as stream:
            while chunk := stream.read(MEGABYTE):
                has_formulas = has_formulas or bool(FORMULA.search(chunk))
                # A tag that a chunk cuts in two is missed, so this may count a few short.
                *ended, unfinished = chunk.split(b"row>")
                for piece in ended:
                    rows += bool(HAS_A_VALUE.search(piece))
                    if cells or piece.count(b"<") > MOST_COLUMNS:
                        spare += max(cells + len(CELL.findall(piece)) - MOST_COLUMNS, 0)
                        cells = 0
                cells += len(CELL.findall(unfinished))
                if spare + cells > MOST_SPARE_CELLS:
                    raise TooWide
                if rows > most_rows + TOP_ROWS:
                    raise too_many_rows(most_rows)
    return has_formulas


def _rows(tab: Any, with_formulas: Any, most_rows: int) -> Iterator[list[str]]:
    with _reading():
        written = _cells(with_formulas) if with_formulas else repeat(())
        for number, (cells, formulas) in enumerate(zip(_cells(tab), written, strict=False), 1):
            if number > LAST_EXCEL_ROW:
                raise too_many_rows(most_rows)
            if any(cell.value is not None for cell in cells[MOST_COLUMNS:]):
                raise TooWide(number)
            texts = [_text(cell) for cell in cells[:MOST_COLUMNS]]
            for index, formula in enumerate(formulas[:MOST_COLUMNS]):
                # A formula that came to empty text is stored with the type "str".
                if formula.data_type == "f" and not texts[index] and cells[index].data_type != "str":
                    texts[index] = UncomputedCell(formula.coordinate)
            yield texts


def _cells(tab: Any) -> Any:
    # Some systems declare the wrong extent, and openpyxl would stop reading there.
    tab.reset_dimensions()
    return tab.iter_rows()


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, time):
        return value.strftime("%H:%M")
    shown_as = cell.number_format or ""
    if "%" in shown_as:
        return f"{value:.0%}"
    # An ID such as 007003 is often the number 7003 with a format that pads it.
    if re.fullmatch("0+", shown_as) and value == int(value):
        return NumericCell(str(int(value)).zfill(len(shown_as)))
    return NumericCell(value if isinstance(value, int) else f"{value:.6f}".rstrip("0").rstrip("."))
