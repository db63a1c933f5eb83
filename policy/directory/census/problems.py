import re
from dataclasses import dataclass

SSN = re.compile(r"(?<![\w-])\d{3}([-. ])\d{2}\1\d{4}(?![\w-])")
# Wider than SSN: a spreadsheet drops the hyphens, and then the leading zeros.
MIGHT_BE_SSN = re.compile(r"\d{3}\W\d{2}\W\d{4}|\d{7,}")
LONGEST_QUOTE = 60


@dataclass(frozen=True, slots=True)
class FileProblem:
    #: As HR sees it in the spreadsheet. None when the fault is not in one row.
    row: int | None
    column: str | None
    message: str

    def __str__(self) -> str:
        place = ", ".join(filter(None, [f"Row {self.row}" if self.row else "", self.column]))
        return f"{place}: {self.message}" if place else self.message


class BadFile(Exception):
    """The file cannot be read any further."""

    def __init__(self, message: str, row: int | None = None) -> None:
        super().__init__(message)
        self.problem = FileProblem(row, None, message)


class BadValue(Exception):
    """Its message follows the quoted value, as in: “TBD” is not a number."""


def safe(text: str) -> str:
    """Text from a file, fit to be shown: short, on one line, and with nothing that could be an SSN."""
    line = MIGHT_BE_SSN.sub("•••", " ".join(text.split()))
    line = "".join(letter if letter.isprintable() else "\ufffd" for letter in line[: LONGEST_QUOTE + 1])
    return line if len(line) <= LONGEST_QUOTE else f"{line[: LONGEST_QUOTE - 1]}…"


def quoted(text: str) -> str:
    return f"“{safe(text)}”"
