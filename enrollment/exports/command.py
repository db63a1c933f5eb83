"""What `export_payroll` and `export_roster` share."""

import io
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.core.management.base import BaseCommand

from enrollment.exports import spreadsheet
from policy.commands import reachable


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a date. Write it as YYYY-MM-DD, such as 2027-01-15") from None


class ExportCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        with reachable():
            return super().execute(*args, **options)

    def write_csv(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        # Windows would write a redirected file in its own code page, which lacks some letters of people's names.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        spreadsheet.write(self.stdout, header, rows)
