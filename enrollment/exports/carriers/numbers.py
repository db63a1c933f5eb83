"""A kept file has a mark where each Social Security number goes. The numbers are kept apart, encrypted."""

import re
from collections.abc import Mapping

MARK = re.compile(r"\0(\d+)\0")


def mark(ssn: int | None) -> str:
    return f"\0{ssn}\0" if ssn else ""


def fill(text: str, numbers: Mapping[str, str]) -> str:
    """A mark with no number is left blank, which leaves a valid file."""
    return MARK.sub(lambda found: numbers.get(found[1], ""), text)
