"""Holding an edit of rows to the checks that a plan file passes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction

from policy import catalog as catalogs
from policy.models import Employer
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.checks import law
from policy.rules.checks import plan_year as checks
from policy.rules.problems import Problem, Severity
from policy.setup import edits

#: Problems, each with its plan year.
Found = list[tuple[int, Problem]]


class RefusedEdit(Exception):
    def __init__(self, found: Found) -> None:
        self.found = found


@dataclass
class Edit:
    #: The places of plans that the edit knowingly leaves without rates, for HR to enter next.
    unpriced: list[tuple[str, ...]] = field(default_factory=list)
    #: What is new and did not stop the edit. It is filled in when the block ends.
    warnings: Found = field(default_factory=list)


def problems(catalog: Catalog, plan_year: PlanYear) -> list[Problem]:
    return [*checks.problems(plan_year), *edits.problems(catalog, plan_year)]


@contextmanager
def checked() -> Iterator[Edit]:
    """Undoes the block with `RefusedEdit`, or with pydantic's `ValidationError` if its rows cannot be read at all.

    A problem that was already there stops nothing, so that HR can mend one thing at a time.
    """
    with transaction.atomic():
        # Edits to the catalog take turns at this row.
        list(Employer.objects.select_for_update())
        before, edit, refused = catalogs.current(), Edit(), []
        # These read the rows, so they cannot wait until it is known which years the edit changes.
        stood = {year: edits.problems(before, each) for year, each in before.years.items()}
        yield edit
        after = catalogs.current()
        for year, new in after.years.items():
            if new == (old := before.years.get(year)):
                continue
            known = [*checks.problems(old), *stood[year]] if old else []
            for problem in problems(before, new):
                if problem in known or problem.place[:2] in edit.unpriced:
                    continue
                # The law's checks wait for a year that can be priced, so mending one may bring an old breach to light.
                came_to_light = year in before.unready and year not in after.unready and problem in law.problems(new)
                if problem.severity in (Severity.BROKEN, Severity.REFUSED) and not came_to_light:
                    refused.append((year, problem))
                elif problem.severity is not Severity.INCOMPLETE:
                    edit.warnings.append((year, problem))
        if refused:
            raise RefusedEdit(refused)
