import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from policy.commands import DatabaseCommand
from policy.plan_file import importing, reading
from policy.plan_file.importing import Difference, Preview
from policy.rules.problems import Problem


class Command(DatabaseCommand):
    help = "Show what a plan file would change. With --apply, save all of it or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--apply", action="store_true", help="save the changes")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        path, preview = options["file"], None
        try:
            plan_file = reading.read(path)
            reason = f"Imported from {path.name}"
            preview = importing.apply(plan_file, reason=reason) if options["apply"] else importing.preview(plan_file)
            errors = preview.errors
        except reading.Unusable as unusable:
            errors = unusable.problems
        if options["json"]:
            self.stdout.write(
                json.dumps(_as_json(preview, errors, applied=options["apply"] and not errors), default=str)
            )
        if errors or preview is None:
            raise CommandError(f"{path} cannot be used, so nothing was saved.\n{reading.Unusable(errors)}")
        if not options["json"]:
            self._describe(preview, applied=options["apply"])

    def _describe(self, preview: Preview, *, applied: bool) -> None:
        self.stdout.write(f"{preview.plan_file.employer.name}, plan year {preview.year}")
        for difference in preview.differences:
            self.stdout.write(f"  {_in_words(difference)}")
        for warning in preview.warnings:
            self.stdout.write(f"Warning: {warning}")
        if not preview.differences:
            self.stdout.write("No changes: the file matches what is on file.")
        else:
            self.stdout.write("Saved." if applied else "Nothing was saved. Add --apply to save these changes.")


def _in_words(difference: Difference) -> str:
    place = ", ".join(difference.place)
    old, new = (importing.shown(value) for value in (difference.old, difference.new))
    if isinstance(difference.old or difference.new, dict) and difference.action != "change":
        return f"{difference.action.capitalize()} {place}"
    return f"Set {place} to {new}" if difference.old is None else f"Change {place} from {old} to {new}"


def _as_json(preview: Preview | None, errors: list[Problem], *, applied: bool) -> dict[str, Any]:
    def problem(each: Problem) -> dict[str, str]:
        return {"place": ", ".join(each.place), "cause": each.cause}

    differences = preview.differences if preview and not errors else []
    return {
        "year": preview and preview.year,
        "applied": applied,
        "changes": [{"action": x.action, "place": ", ".join(x.place), "old": x.old, "new": x.new} for x in differences],
        "warnings": [problem(each) for each in preview.warnings] if preview else [],
        "errors": [problem(each) for each in errors],
    }
