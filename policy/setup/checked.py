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
from policy.rules.problems import Problem, Severity, named
from policy.setup import edits, reach
from policy.setup.tiers import is_unpriced

ProblemsByYear = list[tuple[int, Problem]]


class RefusedEdit(Exception):
    def __init__(self, found: ProblemsByYear) -> None:
        self.found = found


class ReachesPeople(Exception):
    """The edit is sound, but HR must first see whom it reaches."""

    def __init__(self, old: PlanYear, new: PlanYear) -> None:
        self.old, self.new = old, new


@dataclass
class Edit:
    #: The places of plans that the edit knowingly leaves without rates, for HR to enter next.
    unpriced: list[tuple[str, ...]] = field(default_factory=list)
    #: What is new and did not stop the edit. It is filled in when the block ends.
    warnings: ProblemsByYear = field(default_factory=list)


def problems(catalog: Catalog, plan_year: PlanYear) -> list[Problem]:
    return [*_own_problems(plan_year), *edits.problems(catalog, plan_year)]


def _own_problems(plan_year: PlanYear) -> list[Problem]:
    """Unlike `checks.problems`, it checks the law even while rates are missing, as after a change of tiers."""
    found = checks.problems(plan_year)
    if not checks.is_broken(found) or _is_broken_beyond_rates(plan_year, found):
        return found
    return [*found, *_legal_problems(plan_year)]


def _legal_problems(plan_year: PlanYear) -> list[Problem]:
    # Only a tobacco surcharge is measured against the rates, and that check passes over a retired plan.
    benefits = tuple(
        benefit.but(plans=tuple(plan.but(retired=True) if is_unpriced(plan) else plan for plan in benefit.plans))
        for benefit in plan_year.benefits
    )
    breaches = [*law.problems(plan_year.but(adjustments=())), *law.problems(plan_year.but(benefits=benefits))]
    return list(dict.fromkeys(breaches))


def _is_broken_beyond_rates(plan_year: PlanYear, found: list[Problem]) -> bool:
    """Whether anything is broken other than a plan that has no rates."""
    unpriced = [
        (named("benefit", benefit.code), named("plan", plan.code))
        for benefit in plan_year.benefits
        for plan in benefit.plans
        if is_unpriced(plan)
    ]
    return checks.is_broken(each for each in found if each.place[:2] not in unpriced)


@contextmanager
def checked() -> Iterator[Edit]:
    """Undoes the block with `RefusedEdit` or `ReachesPeople`, or with pydantic's `ValidationError` for unreadable rows.

    A problem that was already there stops nothing, so that HR can correct one thing at a time.
    """
    with transaction.atomic():
        # Locking this row makes edits to the catalog run one at a time.
        list(Employer.objects.select_for_update())
        before, edit, refused = catalogs.current(), Edit(), []
        # These read the rows, so they cannot wait until it is known which years the edit changes.
        edit_problems = {year: edits.problems(before, each) for year, each in before.years.items()}
        yield edit
        after = catalogs.current()
        for year, new in after.years.items():
            if new == (old := before.years.get(year)):
                continue
            known = [*_own_problems(old), *edit_problems[year]] if old else []
            # Correcting a year that the law's checks could not read may show a breach that was there all along.
            was_unchecked = (
                old and _is_broken_beyond_rates(old, known) and not _is_broken_beyond_rates(new, checks.problems(new))
            )
            for problem in problems(before, new):
                if problem in known or problem.place[:2] in edit.unpriced:
                    continue
                is_old_breach = was_unchecked and problem in _legal_problems(new)
                if problem.severity in (Severity.BROKEN, Severity.REFUSED) and not is_old_breach:
                    refused.append((year, problem))
                elif problem.severity is not Severity.INCOMPLETE:
                    edit.warnings.append((year, problem))
        if refused:
            raise RefusedEdit(refused)
        for year, new in after.years.items():
            if (old := before.years.get(year)) and reach.candidates(old, new):
                raise ReachesPeople(old, new)
