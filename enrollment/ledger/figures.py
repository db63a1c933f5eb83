"""The columns of a coverage line that let reports work in SQL."""

from collections import defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from django.db import transaction

from enrollment.models import CoverageLine
from policy.commands import needs_migrating
from policy.rules.lines import Line
from policy.rules.money import to_cents

BATCH = 500


class Figures(NamedTuple):
    lives: int
    members: str
    amount_cents: int
    employee_cents: int
    employer_cents: int | None
    deposit_cents: int


def of(line: Line) -> Figures:
    members, (employee, employer) = line.members, line.monthly_premium
    return Figures(
        lives=len(members),
        members=",".join(sorted(each or CoverageLine.SELF for each in members)),
        amount_cents=_cents(line.annual or line.cover_in_force),
        employee_cents=_cents(-employee if line.is_credit else employee),
        employer_cents=None if employer is None else _cents(employer),
        deposit_cents=_cents(line.hsa_deposit),
    )


def _cents(amount: Decimal) -> int:
    return int(to_cents(amount) * 100)


def fill_after_upgrade(**signal: Any) -> None:
    """Runs after migrating, since pricing a line needs the current rules. If it is cut short, `migrate` resumes it."""
    if needs_migrating():
        return
    unfilled, last = CoverageLine.objects.filter(lives=None).only("content"), 0
    while rows := list(unfilled.filter(pk__gt=last)[:BATCH]):
        alike = defaultdict(list)
        for row in rows:
            alike[of(row.line)].append(row.pk)
        with transaction.atomic():
            for figures, row_ids in alike.items():
                CoverageLine.objects.filter(pk__in=row_ids).update(**figures._asdict())
        last = rows[-1].pk
