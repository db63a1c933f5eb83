import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from policy import catalog as catalogs
from policy.commands import DatabaseCommand
from policy.plan_file import quotes, reading

COLUMNS = ("starts_on", "plan", "tier", "cover", "cover_in_force", "employee", "employer")


class Command(DatabaseCommand):
    help = "Price invented people by the rules that a submission passes, and check any expected figures. Saves nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("cases", type=Path, metavar="CASES.json")
        parser.add_argument("--plans", type=Path, metavar="FILE", help="a plan file; default: the plans on file")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each case")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return not options.get("plans")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            path = options["plans"]
            catalog = reading.read_whole(path).catalog() if path else catalogs.current()
            cases = quotes.read_cases(path := options["cases"])
        except reading.Unusable as unusable:
            raise CommandError(f"{path} cannot be used.\n{unusable}") from None

        missed = 0
        for case in cases:
            result = quotes.result(catalog, case)
            self.stdout.write(json.dumps(result) if options["json"] else _as_table(result))
            for unused in quotes.unused_codes(catalog, case):
                self.stderr.write(f"Warning: {case.name}: {unused}")
            misses = quotes.misses(case.expect, result) if case.expect else []
            for miss in misses:
                self.stderr.write(f"{case.name}: {miss}")
            missed += bool(misses)
        if missed:
            raise CommandError(f"{missed} of {len(cases)} cases missed what they expected.")


def _as_table(result: quotes.Json) -> str:
    if result["refused"]:
        return f"{result['name']}: refused ({result['refused']}). {result['reason']}\n"
    lines = (
        [code, *(line.get(key, "") or ("unknown" if key in line else "") for key in COLUMNS)]
        for code, line in result["lines"].items()
    )
    rows = [["", *COLUMNS], *lines]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows)
    return "\n  ".join([f"{result['name']}: {result['total']} a paycheck", *table]) + "\n\n"
