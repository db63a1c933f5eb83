"""Employees who have coverage that is paid to beneficiaries, now or to come, and have named nobody."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet

from enrollment.dashboard.charts import Bar
from enrollment.models import CoverageLine, Record, RecordPlan
from enrollment.reports.shared import BY_NAME, WHO, from_cents, full_name, nameable_lines
from policy.rules.catalog import Catalog


class MissingRow(NamedTuple):
    employee_id: str
    name: str
    benefits: str
    #: None if they are covered already.
    starts_on: date | None
    #: Of all those benefits together. None for a reader who may not see pay.
    coverage_amount: Decimal | None


@dataclass
class MissingBeneficiaries:
    catalog: Catalog
    today: date
    sees_pay: bool

    @cached_property
    def _plans(self) -> list[int]:
        years = self.catalog.years.values()
        payable = {(year.year, benefit.code) for year in years for benefit in year.paid_to_beneficiaries}
        return [pk for key, pk in self.catalog.plan_ids.items() if key[:2] in payable]

    @property
    def _lines(self) -> QuerySet[CoverageLine]:
        lines = nameable_lines(self.catalog, sees_pay=self.sees_pay)
        return lines.filter(plan__in=self._plans, ends_on__gte=self.today)

    @property
    def _without(self) -> QuerySet[Record]:
        """As in `EmployeeFile.designation`, the latest record with such coverage decides, approved or not."""
        uses = RecordPlan.objects.filter(plan__in=self._plans).values("record__employee")
        latest = Record.objects.filter(pk__in=uses.annotate(last=Max("record")).values("last"))
        return latest.filter(content__elections__beneficiaries__0__isnull=True)

    @cached_property
    def employees(self) -> list[int]:
        """Their primary keys, in order of name."""
        covered = self._without.filter(employee__in=self._lines.values("employee"))
        return list(covered.order_by(*BY_NAME).values_list("employee", flat=True))

    @cached_property
    def named(self) -> Bar:
        """Those who have named someone, out of all who need to."""
        covered = self._lines.values("employee").distinct().count()
        return Bar("Have named a beneficiary", covered - len(self.employees), covered, "")

    def rows(self, employees: Collection[int] | None = None) -> Iterator[tuple[int, MissingRow]]:
        """Each with its employee's primary key."""
        whose = Q(employee__in=self._without.values("employee") if employees is None else employees)
        lines = self._lines.filter(whose)
        found = lines.order_by(*BY_NAME, "starts_on", "pk").values_list(*WHO, "benefit", "starts_on", "amount_cents")
        for (pk, employee_id, *name), own in groupby(found.iterator(), lambda each: each[:4]):
            # Each benefit's first line is the one in force, or the next to start.
            first: dict[str, tuple[date, int]] = {}
            for *_, code, starts_on, cents in own:
                first.setdefault(code, (starts_on, cents))
            amount = from_cents(sum(cents for _, cents in first.values())) if self.sees_pay else None
            benefits, starts_on = ", ".join(map(self.catalog.name_of, first)), min(first.values())[0]
            to_come = starts_on if starts_on > self.today else None
            yield pk, MissingRow(employee_id, full_name(*name), benefits, to_come, amount)
