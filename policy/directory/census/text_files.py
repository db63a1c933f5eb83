"""CSV and TSV, in the encodings and with the separators that Excel and HR systems use."""

import csv
import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

import charset_normalizer

from policy.directory.census.problems import BadFile
from policy.directory.census.sheets import LAST_EXCEL_COLUMN, MOST_COLUMNS, TOP_ROWS, Sheet, TooWide, too_many_rows

SEPARATORS = ",\t;|"
# Only what US systems write. With every encoding to choose from, Muñoz is read as Muńoz.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SAVE_AGAIN = "In Excel, save it as “CSV UTF-8” or as an .xlsx workbook."
SEPARATOR_LINE = re.compile(r'"?sep=([,;|:\t])"?[,;]*(?:\r\n|\r|\n)', re.IGNORECASE)
LINE = re.compile(r".*\n|.+")
LINE_WITH_A_VALUE = re.compile(r"\w.*")


def sheets(data: bytes, most_rows: int) -> list[Sheet]:
    """One reading for each separator that the file might use. Its headings decide between them."""
    # With its usual threshold, a table that is full of separators would be too messy to count as text.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # Its ranking can put cp1252 above UTF-8, which text is never valid in by chance. UTF-16 is, but has zero bytes.
    in_utf_8 = (each for each in readings if "utf_8" in each.could_be_from_charset and b"\0" not in data)
    decoded = next(in_utf_8, readings.best())
    if decoded is None:
        raise BadFile(f"The file is not text in an encoding that can be read. {SAVE_AGAIN}")
    text, separators = str(decoded).rstrip("\x1a"), SEPARATORS
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    if text.lstrip().startswith("<"):
        raise BadFile(f"This is a web page or XML, whatever its name says. {SAVE_AGAIN}")
    # Excel obeys this line and does not show it, so it is not a row.
    if declared := SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1]
    found = [Sheet(partial(_rows, text, each)) for each in separators if each in text] or [
        Sheet(partial(_rows, text, ","))
    ]
    if next(islice(LINE_WITH_A_VALUE.finditer(text), most_rows + TOP_ROWS, None), None):
        raise too_many_rows(most_rows)
    return found


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    number = lines = separators = 0

    def measured_lines() -> Iterator[str]:
        """The csv module would build a row of any width before we saw it."""
        nonlocal separators
        for line in LINE.finditer(text):
            separators += text.count(separator, *line.span())
            if separators > LAST_EXCEL_COLUMN:
                raise TooWide(number + 1)
            yield line[0]

    reader = csv.reader(measured_lines(), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if reader.line_num > lines + 1 and _swallows_rows(cells, separator):
                raise _unclosed_quote(number)
            if any(cells[MOST_COLUMNS:]):
                raise TooWide(number)
            lines, separators = reader.line_num, 0
            yield cells[:MOST_COLUMNS]
    except csv.Error:
        raise _unclosed_quote(number + 1) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A cell may hold line breaks, but not a line with as many separators as a row has."""
    least = max(len(cells) - 1, 3)
    return any(cell.partition("\n")[2].count(separator) >= least for cell in cells)


def _unclosed_quote(row: int) -> BadFile:
    return BadFile('A quotation mark (") is opened here and not closed, so it swallows the rows below it.', row)
