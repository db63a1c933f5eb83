"""What every kind of file is read into, and how much of one is too much."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from policy.directory.census.problems import BadFile

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_ROWS = 100_000
MOST_COLUMNS = 500
#: Excel can save empty cells as far as its own last row and column.
LAST_EXCEL_ROW, LAST_EXCEL_COLUMN = 1_048_576, 16_384
#: The headings must be among this many rows at the top.
TOP_ROWS = 50
EXCEL_EPOCH = date(1899, 12, 30)


class NumericCell(str):
    """A workbook's numeric cell, in which a point is certainly a decimal point."""

    __slots__ = ()


class UncomputedCell(str):
    """The name, such as K2, of a workbook's cell that has a formula and no stored value."""

    __slots__ = ()


class SuspectCell(str):
    """Text that had a long dash or a curly quote inside a word, which is how a Mac's ñ, ó and í reach Windows."""

    __slots__ = ()


class TooWide(BadFile):
    def __init__(self, row: int | None = None) -> None:
        super().__init__(f"The file has more than {MOST_COLUMNS} columns. Delete those that are not needed.", row)


@dataclass(frozen=True)
class Sheet:
    """A workbook's tab, or a text file split on one possible separator."""

    #: Every row from the first, blank ones included, so that counting them gives the spreadsheet's row numbers.
    rows: Callable[[], Iterator[list[str]]]
    tab: str = ""
    #: The day from which its serial dates count.
    epoch: date = EXCEL_EPOCH


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadFile(f"The file is over {MOST_BYTES // MEGABYTE} MB. Leave out unused columns, or split it in two.")


def too_many_rows(most: int) -> BadFile:
    return BadFile(f"The file has more than {most:,} rows. Split it, and import each part.")
