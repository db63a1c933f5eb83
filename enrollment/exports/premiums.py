"""What each plan costs for a month, as known now. A carrier bills for whoever is covered on the 1st."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from enrollment.exports import roster
from enrollment.models import CoverageLine
from enrollment.payroll.entries import sort_key
from policy import catalog as catalogs
from policy.rules.catalog import Carrier, PlanYear
from policy.rules.codes import ACCOUNTS, PEOPLE
from policy.rules.lines import Line
from policy.rules.money import ZERO


class PremiumRow(NamedTuple):
    employee_id: str
    benefit: str
    plan_code: str
    tier: str
    coverage_amount: Decimal | None
    employee: Decimal
    #: Both are None where the rates do not give the employer's share.
    employer: Decimal | None
    total: Decimal | None


@dataclass
class PlanTotal:
    name: str
    carrier: str = ""
    people: int = 0
    employee: Decimal = ZERO
    employer: Decimal | None = ZERO

    @property
    def total(self) -> Decimal | None:
        return None if self.employer is None else self.employee + self.employer

    def add(self, row: PremiumRow) -> None:
        self.people += 1
        self.employee += row.employee
        self.employer = None if self.employer is None or row.employer is None else self.employer + row.employer


def plan_year_of(month: date) -> PlanYear:
    """Raises `NoSuchCoverage`."""
    if (plan_year := catalogs.current().year_on(month)) is None:
        raise roster.NoSuchCoverage(f"No plan year includes {month:%B %Y}, so nobody is covered then.")
    return plan_year


def carriers_of(plan_year: PlanYear) -> list[Carrier]:
    return [each for each in plan_year.carriers if f"carrier:{each.code}" in roster.carriers_in(plan_year)]


def carrier_named(plan_year: PlanYear, code: str) -> Carrier:
    """Raises `NoSuchCoverage`."""
    used = carriers_of(plan_year)
    if found := next((each for each in used if code.casefold() in (each.code.casefold(), each.name.casefold())), None):
        return found
    known = f"These have: {', '.join(each.code for each in used)}." if used else "No plan names its carrier yet."
    raise roster.NoSuchCoverage(f"“{code}” has no plan in {plan_year.year}. {known}")


def rows(month: date, carrier: str | None = None) -> Iterator[PremiumRow]:
    """Raises `NoSuchCoverage` at once, and not at the first row."""
    plan_year = plan_year_of(month)
    lines = CoverageLine.objects.in_force_on(month).exclude(benefit__in=ACCOUNTS)
    if carrier:
        lines = lines.filter(roster.conditions_in(plan_year)[f"carrier:{carrier_named(plan_year, carrier).code}"])
    return (
        row_of(employee.employee_id, line)
        for batch in roster.lines_by_employee(lines)
        for employee, own in batch
        for line in sorted(own, key=lambda each: sort_key(each.benefit))
        if line.members
    )


def row_of(employee_id: str, line: Line) -> PremiumRow:
    shares = line.monthly_premium
    tier, cover = line.tier.code if line.kind == PEOPLE else "", line.cover_in_force if line.amount else None
    return PremiumRow(employee_id, line.benefit, roster.plan_code_of(line), tier, cover, *shares, shares.whole)


def by_carrier(month: date, found: Iterable[PremiumRow]) -> list[tuple[PlanTotal, list[PlanTotal]]]:
    """Each carrier's sum, with its plans'."""
    plan_year = plan_year_of(month)
    names = {each.code: each.name for each in plan_year.carriers}
    carriers: dict[str, tuple[PlanTotal, dict[tuple[object, ...], PlanTotal]]] = {}
    for row in found:
        plan = plan_year.plan(row.benefit, row.plan_code or row.benefit)
        code = (plan and plan.carrier) or ""
        whole, plans = carriers.setdefault(code, (PlanTotal(names.get(code, "No carrier named"), code), {}))
        whole.add(row)
        name = plan.name if plan else row.plan_code
        plans.setdefault((sort_key(row.benefit), name), PlanTotal(name)).add(row)
    ordered = sorted(carriers.values(), key=lambda each: (not each[0].carrier, each[0].name))
    return [(whole, [plans[key] for key in sorted(plans)]) for whole, plans in ordered]
