import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Protocol

from policy.rules.text import one_line

FORMULA_MARKS = ("=", "+", "-", "@")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write(file: Writable, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    if header:
        writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    """A spreadsheet must not take text for a formula. A negative amount stays a number."""
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    if isinstance(value, str):
        text = one_line(value)
        return f"'{text}" if text.startswith(FORMULA_MARKS) else text
    return value
