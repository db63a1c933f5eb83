"""Trying a draft of next year's plans on today's members, as a job that saves nothing but its own result."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, cast

from django.contrib.auth.models import User
from django.dispatch import Signal
from django.urls import reverse
from pydantic import TypeAdapter

from policy import catalog as catalogs
from policy.jobs import running
from policy.jobs.work import Stop, Work
from policy.models import Employee, Employer, Job
from policy.rules.catalog import PlanYear
from policy.rules.checks import plan_year as checks
from policy.rules.codes import ACCOUNTS, DefaultElection
from policy.rules.dates import long_date
from policy.rules.renewal import Cost

#: Sent with `draft` and `employee_ids`. The ledger answers with a `Result`, and changes nothing.
rehearsed = Signal()


class Member(NamedTuple):
    pk: int
    name: str
    #: For one ordinary paycheck, without accounts.
    now: Decimal
    then: Decimal
    #: Whole sentences: the coverage that has no plan to move to, and what else changes.
    losses: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def change(self) -> Decimal:
        return self.then - self.now


class Row(NamedTuple):
    """A year's cost, as things stand and under the draft."""

    name: str
    now: Cost
    then: Cost
    #: The benefit's or the adjustment's. Blank for a sum.
    code: str = ""

    @property
    def employees_change(self) -> Decimal:
        return self.then.employees - self.now.employees

    @property
    def employer_change(self) -> Decimal | None:
        now, then = self.now.employer, self.then.employer
        return None if now is None or then is None else then - now


@dataclass
class Result:
    members: list[Member] = field(default_factory=list)
    #: Members whom the draft cannot price, with the reason in `notes`. They are in no total.
    unpriced: list[Member] = field(default_factory=list)
    #: The members' costs, by code.
    rows: dict[str, Row] = field(default_factory=dict)
    #: Those who have no coverage now and would be given some, and its cost.
    joiners: int = 0
    joiners_cost: Cost = field(default_factory=Cost)

    def add(self, row: Row) -> None:
        was = self.rows.get(row.code)
        self.rows[row.code] = row._replace(now=was.now + row.now, then=was.then + row.then) if was else row

    @property
    def stranded(self) -> list[Member]:
        return [each for each in self.members if each.losses]

    def benefits(self, draft: PlanYear) -> list[Row]:
        """In the draft's order, with accounts last."""
        order = [*(each.code for each in draft.deducted), *sorted(self.rows)]
        return sorted(self.rows.values(), key=lambda each: (each.code in ACCOUNTS, order.index(each.code)))

    def totals(self) -> list[Row]:
        """The last is the whole."""
        premiums = [each for each in self.rows.values() if each.code not in ACCOUNTS]
        accounts = [each for each in self.rows.values() if each.code in ACCOUNTS]
        parts = [_sum("Premiums, surcharges and credits", premiums), _sum("HSAs and FSAs", accounts)]
        if self.joiners:
            parts.append(Row(f"Defaults for {self.joiners:,} with no coverage now", Cost(), self.joiners_cost))
        return [*parts, _sum("Total", parts)]


RESULT = TypeAdapter(Result)


def _sum(name: str, rows: list[Row]) -> Row:
    return Row(name, sum((each.now for each in rows), Cost()), sum((each.then for each in rows), Cost()))


def why_not(draft: PlanYear, today: date) -> str:
    """Blank if it can be rehearsed."""
    if draft.starts_on <= today:
        return f"The {draft.year} plan year began on {long_date(draft.starts_on)}, so it is too late to rehearse it."
    if not Employee.objects.filter(records__plan_year__year=draft.year - 1).exists():
        return f"It is for {draft.year}, and nobody has {draft.year - 1} elections on file to renew."
    if checks.is_broken(checks.problems(draft)):
        return f"The {draft.year} plans cannot be priced until their set-up is complete."
    return ""


def start(draft: PlanYear, source: str, by: User | None = None) -> Job:
    title = f"Rehearsal of {draft.year}, from {source}"
    return running.start(Rehearsal, title, key=secrets.token_hex(8), by=by, draft=draft.to_json())


class Rehearsal(Work):
    piece_size = 100
    writes = False

    @cached_property
    def draft(self) -> PlanYear:
        return PlanYear.model_validate(self.arguments["draft"])

    def items(self) -> Iterable[int]:
        return Employee.objects.exclude(termination_date__lt=self.draft.starts_on).values_list("pk", flat=True)

    def do(self, items: list[int]) -> Any:
        if self.draft.year - 1 not in catalogs.current().years:
            raise Stop(f"The {self.draft.year - 1} plan year was deleted.")
        [(_, result)] = rehearsed.send(Employer, draft=self.draft, employee_ids=items)
        return RESULT.dump_python(cast(Result, result), mode="json")

    def finish(self) -> str:
        return "The rehearsal is ready. Nothing was saved."

    def next_url(self) -> str:
        return reverse("admin:enrollment_rehearsal_result", args=[self.job.pk])

    def result(self) -> Result:
        whole = Result()
        for part in map(RESULT.validate_python, self.outputs()):
            whole.members += part.members
            whole.unpriced += part.unpriced
            whole.joiners += part.joiners
            whole.joiners_cost += part.joiners_cost
            for row in part.rows.values():
                whole.add(row)
        return whole

    def assumptions(self) -> Iterator[str]:
        yield (
            f"Everyone keeps their choices as far as {self.draft.year} allows, at their new age and today's pay. "
            "FSAs go to zero until they are elected again."
        )
        if self.draft.default_election is not DefaultElection.KEEP:
            yield "Your default keeps nothing, so this holds only for those who enroll again."
