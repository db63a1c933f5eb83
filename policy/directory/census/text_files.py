"""CSV and TSV, in the encodings and with the separators that Excel and HR systems use."""

import csv
import io
import math
import re
from collections.abc import Iterator
from functools import partial

import charset_normalizer

from policy.directory.census.problems import BadFile
from policy.directory.census.sheets import MOST_ROWS, TOP_ROWS, Sheet, too_many_rows

SEPARATORS = ",\t;|"
# Only what US systems write. With every encoding to choose from, Muñoz is read as Muńoz.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
SAVE_AGAIN = "In Excel, save it as “CSV UTF-8” or as an .xlsx workbook."
SEPARATOR_LINE = re.compile(r'"?sep=([,;|:\t])"?[,;]*(?:\r\n|\r|\n)', re.IGNORECASE)
LINE_WITH_A_VALUE = re.compile(r"\w[^\r\n]*")


def sheets(data: bytes) -> list[Sheet]:
    """One reading for each separator that the file might use. Its headings decide between them."""
    # With its usual threshold, a table that is full of separators would be too messy to count as text.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    # Its ranking can put cp1252 above UTF-8, which text is never valid in by chance. UTF-16 is, but has zero bytes.
    in_utf_8 = (each for each in readings if "utf_8" in each.could_be_from_charset and b"\0" not in data)
    decoded = next(in_utf_8, readings.best())
    if decoded is None:
        raise BadFile(f"The file is not text in an encoding that can be read. {SAVE_AGAIN}")
    text, separators = str(decoded).replace("\r\r\n", "\n").rstrip("\x1a"), SEPARATORS
    if text.lstrip().startswith("<"):
        raise BadFile(f"This is a web page or XML, whatever its name says. {SAVE_AGAIN}")
    # Excel obeys this line and does not show it, so it is not a row.
    if declared := SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1]
    found = [Sheet(partial(_rows, text, each)) for each in separators if each in text] or [
        Sheet(partial(_rows, text, ","))
    ]
    if sum(1 for _ in LINE_WITH_A_VALUE.finditer(text)) > MOST_ROWS + TOP_ROWS:
        raise too_many_rows()
    return found


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    number = lines = 0
    try:
        for number, cells in enumerate(reader, 1):
            if reader.line_num > lines + 1 and _swallows_rows(cells, separator):
                raise _unclosed_quote(number)
            lines = reader.line_num
            yield cells
    except csv.Error:
        raise _unclosed_quote(number + 1) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A cell may hold line breaks, but not a line with as many separators as a row has."""
    least = max(len(cells) - 1, 3)
    return any(cell.partition("\n")[2].count(separator) >= least for cell in cells)


def _unclosed_quote(row: int) -> BadFile:
    return BadFile('A quotation mark (") is opened here and not closed, so it swallows the rows below it.', row)
