"""What a plan file would change, and saving all of it or nothing."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from policy import catalog as catalogs
from policy.audit import history
from policy.models import Employer
from policy.plan_file import reading, rows, writing
from policy.plan_file.format import AnswerEntry, PlanFile
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.ceilings import KNOWN_CEILINGS
from policy.rules.problems import Problem, Severity, named
from policy.setup import edits, reach

#: The key that tells apart the entries of each list that has one.
KNOWN_BY = {"schedule": "name", "provider": "name", "answer": "topic", "ceilings": "year"} | dict.fromkeys(
    ("carrier", "class", "fact", "benefit", "plan", "adjustment"), "code"
)
#: In these lists the order decides something.
ORDERED = ("schedule", "benefit", "plan", "adjustment", "class", "fact")


@dataclass(frozen=True)
class Difference:
    place: tuple[str, ...]
    #: None for something that is added, and `new` is None for something that is removed or left to its default.
    old: Any
    new: Any

    @property
    def action(self) -> str:
        return "add" if self.old is None else "remove" if self.new is None else "change"


@dataclass(frozen=True)
class Preview:
    #: The file, with what it leaves out taken from the database.
    plan_file: PlanFile
    differences: list[Difference]
    errors: list[Problem]
    warnings: list[Problem]
    #: The plan year on file, if the changes to it may reach people. They then go through `policy.edits`.
    reaches_from: PlanYear | None = None

    @property
    def year(self) -> int:
        return self.plan_file.plan_year.year

    @property
    def fingerprint(self) -> str:
        """Ties Apply to the preview that HR saw."""
        return hashlib.sha256(repr(self.differences).encode()).hexdigest()


def preview(plan_file: PlanFile) -> Preview:
    employer = Employer.load()
    catalog, year = catalogs.current(employer), plan_file.plan_year.year
    before, after = _before(plan_file, employer, catalog), _completed(plan_file, employer, catalog)
    old = catalog.years.get(year)
    found = reading.problems(after)
    if not any(each.severity is Severity.BROKEN for each in found):
        found += edits.problems(catalog, after.plan_year)
    # What the admin has already let stand, such as a benefit that has no plan yet, does not stop a file that keeps it.
    stands = reading.problems(before) if old else []
    errors = [each for each in found if not each.is_warning and each not in stands]
    was, now = writing.as_tables(before), writing.as_tables(after)
    if old is None:
        del was["year"]
    reaches_from = old if old and not errors and reach.candidates(old, after.plan_year) else None
    warnings = [each for each in found if each not in errors]
    return Preview(after, list(differences((), was, now)), errors, warnings, reaches_from)


@transaction.atomic
def apply(plan_file: PlanFile, *, reason: str = "Imported from a plan file", fingerprint: str | None = None) -> Preview:
    """Raises `Unusable`. With a fingerprint, the changes must be the ones that were previewed."""
    # Edits to the catalog take turns at this row.
    list(Employer.objects.select_for_update())
    found = preview(plan_file)
    if found.errors:
        raise reading.Unusable(found.errors)
    if fingerprint not in (None, found.fingerprint):
        raise reading.Unusable.because("the file or the plans have changed since the preview, so look at it again")
    if found.differences:
        rows.save(found.plan_file, history.Cause(reason))
    return found


def _before(plan_file: PlanFile, employer: Employer, catalog: Catalog) -> PlanFile:
    """What is on file. Of the providers and the glossary, which a file only adds to, just those that it names."""
    year, any_year = plan_file.plan_year.year, next(iter(catalog.years.values()), None)
    names, topics = {each.name for each in plan_file.providers}, {each.topic for each in plan_file.answers}
    shared: dict[str, Any] = {name: getattr(any_year, name, ()) for name in ("carriers", "ceilings")}
    empty = PlanFile.model_construct(
        format=1, employer=writing.employer_details(employer, catalog), year=plan_file.year, **shared
    )
    return (writing.on_file(year) or empty).but(
        providers=tuple(each for each in writing.provider_entries(catalog, year) if each.name in names),
        answers=tuple(AnswerEntry.model_construct(**vars(each)) for each in catalog.glossary if each.topic in topics),
    )


def _completed(plan_file: PlanFile, employer: Employer, catalog: Catalog) -> PlanFile:
    """Carriers, ceilings, deduction codes and the employer's details outlast a year, so a file takes none away."""
    any_year = next(iter(catalog.years.values()), None)
    details = {name: value or None for name, value in plan_file.employer if value is not None}
    carriers = {each.code for each in plan_file.carriers}
    years = {each.year for each in plan_file.ceilings}
    percents = {each.year: each.affordability_percent for each in getattr(any_year, "ceilings", ())}
    ceilings = (
        x.but(affordability_percent=x.affordability_percent or percents.get(x.year)) for x in plan_file.ceilings
    )

    def with_code(each: Any) -> Any:
        on_file = catalog.deduction_codes.get(each.code) or rows.usual_deduction_code(each.code)
        return each.but(deduction_code=each.deduction_code or on_file)

    return plan_file.but(
        employer=writing.employer_details(employer, catalog).but(**details),
        carriers=(*(x for x in getattr(any_year, "carriers", ()) if x.code not in carriers), *plan_file.carriers),
        ceilings=(
            *(x for x in getattr(any_year, "ceilings", ()) if x.year not in years),
            *(x for x in ceilings if x != KNOWN_CEILINGS.get(x.year)),
        ),
        schedules=plan_file.plan_year.schedules,
        benefits=tuple(map(with_code, plan_file.benefits)),
        adjustments=tuple(map(with_code, plan_file.adjustments)),
        providers=tuple(each.but(plans=tuple(sorted(set(each.plans)))) for each in plan_file.providers),
    )


def differences(place: tuple[str, ...], old: dict[str, Any], new: dict[str, Any]) -> Iterator[Difference]:
    for key in dict.fromkeys([*new, *old]):
        was, now = old.get(key), new.get(key)
        # A condition's `class` is a list of codes, and not of tables.
        if key in KNOWN_BY and isinstance(either := was or now, list) and isinstance(either[0], dict):
            olds, news = ({str(each[KNOWN_BY[key]]): each for each in entries or ()} for entries in (was, now))
            for name in dict.fromkeys([*news, *olds]):
                if name in olds and name in news:
                    yield from differences((*place, named(key, name)), olds[name], news[name])
                else:
                    yield Difference((*place, named(key, name)), olds.get(name), news.get(name))
            kept, moved = [each for each in olds if each in news], [each for each in news if each in olds]
            if key in ORDERED and kept != moved:
                yield Difference((*place, f"order of each {key}"), kept, moved)
        elif isinstance(was, dict) and isinstance(now, dict):
            yield from differences((*place, key), was, now)
        elif key == "rates" and was and now and len(was) == len(now):
            for number, (one, other) in enumerate(zip(was, now, strict=True), 1):
                yield from differences((*place, f"rates row {number}"), one, other)
        elif was != now:
            yield Difference((*place, key), was, now)


def shown(value: Any) -> str:
    """One side of a difference, in plain text."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {shown(each)}" for key, each in value.items()) or "everyone"
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return "the default" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
