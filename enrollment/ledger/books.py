"""Reading one employee's records and decisions."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from enrollment.models import CoverageEnding, CoverageLine, EvidenceDecision, Record
from policy.rules import coverage, payroll
from policy.rules.case import Approval, History, Holding
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.coverage import Entry
from policy.rules.dates import DAY
from policy.rules.elections import Elections
from policy.rules.money import ZERO
from policy.rules.terms import ACCOUNTS, Benefit


class Standing(Enum):
    IN_FORCE = auto()
    WAITING = auto()
    DENIED = auto()


@dataclass
class Books:
    employee_id: int
    records: list[Record]
    endings: list[CoverageEnding]

    @classmethod
    def of(cls, employee_id: int) -> "Books":
        records = Record.objects.filter(employee_id=employee_id)
        # Most people who are chatting have no record, and finding that out should cost the least.
        if not records.exists():
            return cls(employee_id, [], [])
        return cls(
            employee_id,
            list(records.select_related("event_decision", "evidence_request__decision")),
            list(CoverageEnding.objects.filter(employee_id=employee_id)),
        )

    @cached_property
    def standings(self) -> dict[int, Standing]:
        found: dict[int, Standing] = {}
        for record in self.records:
            decision = getattr(record, "event_decision", None)
            own = Standing.WAITING if record.needs_approval else Standing.IN_FORCE
            if decision:
                own = Standing.IN_FORCE if decision.approved else Standing.DENIED
            inherited = found[record.waits_for_id] if record.waits_for_id else Standing.IN_FORCE
            found[record.pk] = max(own, inherited, key=lambda standing: standing.value)
        return found

    @property
    def years(self) -> list[int]:
        return sorted({record.statement.plan_year for record in self.records})

    def of_year(self, year: int, *standings: Standing) -> list[Record]:
        return [
            each for each in self.records if each.statement.plan_year == year and self.standings[each.pk] in standings
        ]

    @cached_property
    def approvals(self) -> tuple[Approval, ...]:
        return tuple(
            Approval(decision.approved_from, decision.request.requested_cover)
            for record in self.records
            if (decision := evidence_decision(record)) and decision.approved_from
        )

    def last_day(self, record: Record) -> date | None:
        return min((each.last_day for each in self.endings if record.sequence <= each.through_record), default=None)

    def entries(self, year: int, *standings: Standing) -> list[Entry]:
        return [
            Entry(
                record.pk,
                record.statement,
                self.last_day(record),
                evidence_closed=bool((decision := evidence_decision(record)) and not decision.approved_from),
            )
            for record in self.of_year(year, *standings)
        ]

    def history(self, catalog: Catalog, today: date) -> History:
        """What the rules need: this plan year, the last, and any to come."""
        years = [year for year in self.years if year >= today.year - 1 and year in catalog.years]
        holdings = {year: self._holding(catalog.years[year], today) for year in years}
        return History(years=holdings, approvals=self.approvals)

    def _holding(self, terms: PlanYear, today: date) -> Holding:
        entries = self.entries(terms.year, Standing.IN_FORCE, Standing.WAITING)
        if not entries:
            return Holding()
        latest = entries[-1]
        return Holding(
            elections=None if latest.last_day else self._elections(terms, entries),
            starts_on=max(entry.statement.starts_on for entry in entries),
            lines=tuple(line for _, line in coverage.timeline(entries, self.approvals)),
            taken=self._taken(terms, today),
            per_paycheck={quote.line.benefit: quote.per_paycheck for quote in latest.statement.quotes},
            awaits_hr=bool(self.of_year(terms.year, Standing.WAITING)),
        )

    def _elections(self, terms: PlanYear, entries: list[Entry]) -> Elections:
        elections = entries[-1].statement.elections
        if not elections.life:
            return elections
        # Beneficiaries need no approval and belong to no year, so the latest designation stands.
        named = next(each.statement.elections for each in reversed(self.records) if each.statement.elections.life)
        elections = elections.but(
            beneficiaries=named.beneficiaries, contingent_beneficiaries=named.contingent_beneficiaries
        )
        life_entry = next(entry for entry in reversed(entries) if Benefit.LIFE in entry.statement.changed)
        if life_entry.evidence_closed and terms.life_guaranteed_multiple:
            # After a denial the employee holds the guaranteed amount, and asking for more again is a change.
            return elections.but(life=min(elections.life or 0, terms.life_guaranteed_multiple))
        return elections

    def _taken(self, terms: PlanYear, today: date) -> dict[Benefit, Decimal]:
        taken = dict.fromkeys(ACCOUNTS, ZERO)
        if today > terms.starts_on:
            rows = CoverageLine.objects.filter(employee_id=self.employee_id, plan_year=terms.id, benefit__in=ACCOUNTS)
            for deduction in payroll.deductions([row.booked for row in rows], terms.pay_dates, through=today - DAY):
                if deduction.benefit:
                    taken[deduction.benefit] += deduction.amount
        return taken


def evidence_decision(record: Record) -> EvidenceDecision | None:
    return getattr(getattr(record, "evidence_request", None), "decision", None)
