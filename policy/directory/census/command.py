"""What the commands that import a spreadsheet share."""

import json
from argparse import ArgumentTypeError
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from policy.commands import DatabaseCommand
from policy.directory.census.importer import Choices, Importer, NotSaved
from policy.directory.census.problems import FileProblem
from policy.directory.census.report import ImportItem, ImportReport
from policy.directory.census.sheets import MOST_BYTES

LISTED = 50


def default_pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as FIELD=VALUE, such as pay_frequency=biweekly")
    return name.strip(), value


def column_pair(text: str) -> tuple[str, str]:
    heading, equals, name = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError('write it as HEADER=FIELD, such as "Badge=employee_id"')
    return heading, name.strip()


def choices_in(options: dict[str, Any]) -> Choices:
    return Choices(dict(options["column"]), dict(options["default"]))


class ImportCommand(DatabaseCommand):
    importer: type[Importer]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV or XLSX file")
        parser.add_argument("--apply", action="store_true", help="save the changes; without it, only preview them")
        parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
        for flag, pair, metavar, meaning in (
            ("--default", default_pair, "FIELD=VALUE", "a value for wherever the file has none"),
            ("--column", column_pair, "HEADER=FIELD", "say what a column holds, or leave it out with HEADER=ignore"),
        ):
            parser.add_argument(flag, action="append", type=pair, default=[], metavar=metavar, help=meaning)

    def make_importer(self, options: dict[str, Any]) -> Importer:
        return self.importer(choices_in(options), self.report)

    def handle(self, *args: Any, **options: Any) -> None:
        importer = self.make_importer(options)
        path: Path = options["file"]
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            importer.report.refuse(FileProblem(None, None, f"Cannot open {path}: {error.strerror}."))
        else:
            try:
                importer.run(data, path.name, apply=options["apply"])
            except NotSaved as error:
                raise CommandError(error) from error

        report = importer.report
        if options["json"]:
            self._print_json(importer, report)
        else:
            self._print_text(importer, report, limit=None if options["verbosity"] > 1 else LISTED)
        if count := len(report.errors):
            raise CommandError(f"{count:,} error{'s' * (count > 1)}. Nothing was imported.")

    def _print_json(self, importer: Importer, report: ImportReport) -> None:
        counts = {name: len(getattr(report, name)) for name in ("new", "changed", "unchanged", "absent")}
        result = {
            importer.noun: [importer.as_json(item) for item in report.items],
            "errors": [asdict(problem) for problem in report.errors],
            "counts": counts,
            "ignored_columns": report.ignored,
            "losing_coverage": report.losing_coverage,
            "notes": list(report.notes.values()),
            "applied": report.applied,
        }
        result |= {name: [asdict(each) for each in found] for name, found in report.findings().items()}
        self.stdout.write(json.dumps(result, default=str))

    def _print_text(self, importer: Importer, report: ImportReport, limit: int | None) -> None:
        if (losing := report.losing_coverage) and not report.errors:
            self._list("Losing coverage", len(losing), losing)
        if report.ignored:
            self._print(f"Ignored columns: {', '.join(report.ignored)}")
        for note in report.notes.values():
            self._print(f"Note: {note}")
        for problem in report.errors:
            self._print(str(problem))
        if report.missing:
            self._print(
                f"Use --column HEADER=FIELD or --default FIELD=VALUE. Fields: {', '.join(importer.layout.by_name)}."
            )
        if report.errors:
            return
        new, changed, absent = report.new, report.changed, report.absent
        self._list("New", len(new), [f"{item.name}: {importer.summary(item)}" for item in new[:limit]])
        self._list("Changed", len(changed), [_changes(item) for item in changed[:limit]])
        self._print(f"Unchanged: {len(report.unchanged):,}")
        self._list("Absent from the file, and left as they are", len(absent), absent[:limit])
        for name, found in report.findings().items():
            self._list(name.capitalize(), len(found), [str(each) for each in found[:limit]])
        if not report.has_work:
            self._print("There is nothing to change.")
        else:
            self._print("Imported." if report.applied else "This is a preview. Add --apply to save it.")

    def _list(self, title: str, count: int, lines: list[str]) -> None:
        self._print(f"{title}: {count:,}")
        for line in lines:
            self._print(f"  {line}")
        if count > len(lines):
            self._print(f"  and {count - len(lines):,} more (--verbosity 2 lists them all)")

    def _print(self, line: str) -> None:
        # A Windows console may have no letter for a name, and that must not look like a failed import.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(line.encode(encoding, "replace").decode(encoding))


def _changes(item: ImportItem) -> str:
    return f"{item.name}: " + "; ".join(f"{each.label} from {each.old} to {each.new}" for each in item.changes)
