import json
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from policy.commands import DatabaseCommand, iso_date
from policy.edits import proposals, rehearsal, work
from policy.jobs import running
from policy.models import Employer
from policy.plan_file import importing, reading
from policy.plan_file.importing import Difference, Preview
from policy.rules.catalog import PlanYear
from policy.rules.money import dollars
from policy.rules.problems import Problem
from policy.setup import affordability, reach


class Command(DatabaseCommand):
    help = "Show what a plan file would change, and whom it would reach. With --apply, save all of it or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--apply", action="store_true", help="save the changes")
        parser.add_argument(
            "--rates-from", type=iso_date, metavar="DATE", help="reprice those already enrolled from this day"
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        path, preview = options["file"], None
        renewal: dict[str, Any] | None = None
        people: list[work.Reached] = []
        try:
            plan_file = reading.read(path)
            reason = f"Imported from {path.name}"
            preview = importing.preview(plan_file)
            if preview.reaches_from:
                people = self._follow(
                    preview, preview.reaches_from, reason, options["rates_from"], apply=options["apply"]
                )
            elif options["apply"]:
                preview = importing.apply(plan_file, reason=reason)
            errors = preview.errors
            if not errors:
                preview.warnings.extend(affordability.warnings(preview.plan_file.plan_year))
                renewal = self._rehearse(preview, path.name)
        except reading.Unusable as unusable:
            errors = unusable.problems
        if options["json"]:
            result = _as_json(preview, errors, applied=options["apply"] and not errors)
            reached = [{"employee": x["name"], "group": x["group"], "effects": x["notes"]} for x in people]
            self.stdout.write(json.dumps(result | {"people": reached, "renewal": renewal}, default=str))
        if errors or preview is None:
            raise CommandError(f"{path} cannot be used, so nothing was saved.\n{reading.Unusable(errors)}")
        if not options["json"]:
            self._describe(preview, people, renewal, applied=options["apply"])

    def _follow(
        self, preview: Preview, old: PlanYear, title: str, rates_from: date | None, *, apply: bool
    ) -> list[work.Reached]:
        """Works out whom the file reaches. With `apply`, it is then saved as an edit that the admin can undo."""
        new = preview.plan_file.plan_year
        if rates_from and new.nearest_day(rates_from) != rates_from:
            raise reading.Unusable.because(f"--rates-from must be from {new.starts_on} to {new.ends_on}")
        if not rates_from and reach.repriced(old, new):
            cause = (
                "people who have already enrolled keep the rates that they enrolled at. If this corrects a mistake, "
                f"say from when with --rates-from, such as --rates-from {new.starts_on}"
            )
            preview.warnings.append(Problem(("rates",), cause))
        edit = proposals.propose(title, old, new, None, plan_file=preview.plan_file.to_json(), rates_from=rates_from)
        try:
            if edit.preview:
                self.run_job(edit.preview)
            people = work.people(edit)
            if apply:
                self.run_job(proposals.confirm(edit, None))
        except ValidationError as error:
            raise reading.Unusable.because(error.messages[0]) from error
        finally:
            if not edit.saved_on:
                proposals.discard(edit)
        return people

    def _rehearse(self, preview: Preview, source: str) -> dict[str, Any] | None:
        """What today's members would pay, if the file is for the year that they renew into."""
        draft = preview.plan_file.plan_year
        if rehearsal.why_not(draft, Employer.load().today()):
            return None
        job = running.run_here(rehearsal.start(draft, source), self.report)
        if job.failed:
            # The file may be saved by now, so the command has not failed.
            preview.warnings.append(Problem((), f"the renewal could not be rehearsed. {job.outcome}"))
            return None
        result = rehearsal.Rehearsal(job).result()
        job.delete()
        return {
            "members": len(result.members),
            "pay_more": sum(each.change > 0 for each in result.members),
            "no_plan": [{"employee": each.name, "effects": each.losses} for each in result.stranded],
            "unpriced": [{"employee": each.name, "effects": each.notes} for each in result.unpriced],
            "benefits": [_totals(each) | {"code": each.code} for each in result.benefits(draft)],
            "totals": [_totals(each) for each in result.totals()],
        }

    def _describe(
        self, preview: Preview, people: list[work.Reached], renewal: dict[str, Any] | None, *, applied: bool
    ) -> None:
        self.stdout.write(f"{preview.plan_file.employer.name}, plan year {preview.year}")
        for difference in preview.differences:
            self.stdout.write(f"  {_in_words(difference)}")
        for group, label in work.GROUPS.items():
            if own := [each for each in people if each["group"] == group]:
                self.stdout.write(f"{label}: {len(own):,}")
                self.stdout.write("\n".join(f"  {each['name']}: {' '.join(each['notes'])}" for each in own))
        if renewal:
            self.stdout.write("\n".join(_renewal_in_words(renewal, preview.year)))
        for warning in preview.warnings:
            self.stdout.write(f"Warning: {warning}")
        if not preview.differences:
            self.stdout.write("No changes: the file matches what is on file.")
        elif applied and people:
            self.stdout.write("Saved. Notices wait an hour. To undo it, see Set-up edits in the admin.")
        else:
            self.stdout.write("Saved." if applied else "Nothing was saved. Add --apply to save these changes.")


def _totals(row: rehearsal.Row) -> dict[str, Any]:
    return {"name": row.name, "now": dict(row.now), "draft": dict(row.then)}


def _renewal_in_words(renewal: dict[str, Any], year: int) -> Iterator[str]:
    yield f"Members who would renew: {renewal['members']:,}, of whom {renewal['pay_more']:,} would pay more"
    yield f"A year's cost, now and in {year}, if they keep their choices:"
    for row in (*renewal["benefits"], *renewal["totals"]):
        employees, employer = (
            " to ".join("unknown" if row[when][who] is None else dollars(row[when][who]) for when in ("now", "draft"))
            for who in ("employees", "employer")
        )
        yield f"{'  ' * (1 + ('code' in row))}{row['name']}: employees {employees}; employer {employer}"
    for key, label in {"no_plan": "No plan to move to", "unpriced": "Cannot be priced, so in no total"}.items():
        if renewal[key]:
            yield f"{label}: {len(renewal[key]):,}"
            yield from (f"  {each['employee']}: {' '.join(each['effects'])}" for each in renewal[key])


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
