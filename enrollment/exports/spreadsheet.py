import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Protocol

from policy.rules.text import one_line

FORMULA_MARKS = ("=", "+", "-", "@")


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def write(file: Writable, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    if header:
        writer.writerow(map(_text, header))
    # Most of a large file's text repeats, such as the names of plans.
    text = lru_cache(1024)(_text)
    writer.writerows([text(each) if isinstance(each, str) else _figure(each) for each in row] for row in rows)


def _text(value: str) -> str:
    """A spreadsheet must not take it for a formula."""
    text = one_line(value)
    return f"'{text}" if text.startswith(FORMULA_MARKS) else text


def _figure(value: object) -> object:
    """A negative amount stays a number."""
    return f"{value:.2f}" if isinstance(value, Decimal) else value
