"""XLSX workbooks, measured before they are opened."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from policy.directory.census.problems import BadFile
from policy.directory.census.sheets import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    TOP_ROWS,
    NumericCell,
    Sheet,
    too_many_rows,
)

MOST_UNPACKED = 200 * MEGABYTE
# Worksheets are streamed, but openpyxl holds the other parts in memory at many times their size.
MOST_SHARED_TEXT = 40 * MEGABYTE
MOST_OTHER_XML = 8 * MEGABYTE
LAST_EXCEL_ROW = 1_048_576
HAS_A_VALUE = re.compile(rb"</(?:\w+:)?[vt]>")


def sheets(data: bytes) -> list[Sheet]:
    import openpyxl  # It takes a quarter of a second, which CSV files and the chat need not pay.

    with _reading():
        _measure(zipfile.ZipFile(io.BytesIO(data)))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        visible = (tab for tab in book.worksheets if tab.sheet_state == "visible")
        return [Sheet(partial(_rows, tab), tab.title, book.epoch.date()) for tab in visible]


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


def _measure(archive: zipfile.ZipFile) -> None:
    """zipfile never unpacks more than a part's declared size, so the declared sizes can be trusted."""
    parts = archive.infolist()
    tabs = [part for part in parts if re.search(r"worksheets/[^/]+$", part.filename)]
    text = [part for part in parts if "sharedstrings" in part.filename.lower()]
    loaded = [part for part in parts if re.search(r"(styles|workbook|_types\]|theme\d*)\.xml|\.rels", part.filename)]
    for group, most in ((parts, MOST_UNPACKED), (text, MOST_SHARED_TEXT), (loaded, MOST_OTHER_XML)):
        if sum(part.file_size for part in group) > most:
            raise BadFile("The workbook unpacks to far more than can be read safely. Save the one tab as CSV.")
    for part in tabs:
        rows = 0
        with archive.open(part) as stream:
            while chunk := stream.read(MEGABYTE):
                # The piece after a chunk's last row is left out, so this may count a few short, never over.
                rows += sum(1 for piece in chunk.split(b"row>")[:-1] if HAS_A_VALUE.search(piece))
                if rows > MOST_ROWS + TOP_ROWS:
                    raise too_many_rows()


def _rows(tab: Any) -> Iterator[list[str]]:
    with _reading():
        # Some systems declare the wrong extent, and openpyxl would stop reading there.
        tab.reset_dimensions()
        for number, cells in enumerate(tab.iter_rows(), 1):
            if number > LAST_EXCEL_ROW:
                raise too_many_rows()
            yield [_text(cell) for cell in cells[:MOST_COLUMNS]]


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
