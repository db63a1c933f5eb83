"""What one employee was offered and held in each calendar month, for a 1095-C."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from policy.rules.affordability import FULL_TIME_HOURS, SelfOnly, monthly_pay, most_affordable
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import MEDICAL, Ends, Relationship
from policy.rules.dates import DAY, month_end
from policy.rules.elections import Employee
from policy.rules.employment import Job, Spell
from policy.rules.lines import Line, line_on


class Facts(NamedTuple):
    """Of a day, or of every day in a month. None is unknown, or for the cost, that there was no offer."""

    full_time: bool
    offered: bool | None = None
    offered_to_spouse: bool | None = None
    offered_to_children: bool | None = None
    enrolled: bool | None = None
    lowest_self_only_cost: Decimal | None = None
    in_waiting_period: bool | None = None
    affordable: bool | None = None


@dataclass
class _Offer:
    """An unbroken time in which they are eligible for medical coverage, by one plan year's rules."""

    spell: Spell
    eligible_from: date
    starts_on: date
    #: The last day on which their job qualifies, and the last day of the coverage that runs on from it.
    eligible_until: date
    ends_on: date
    jobs: list[tuple[date, Job]]

    def job_on(self, day: date) -> Job:
        return next((job for first, job in reversed(self.jobs) if first <= day), self.jobs[0][1])


class Months:
    """One calendar year. Every plan year starts on a 1st, so a month lies within one."""

    def __init__(self, catalog: Catalog, year: int) -> None:
        self.months = [(date(year, month, 1), month_end(date(year, month, 1))) for month in range(1, 13)]
        self.prices = {each.year: SelfOnly(each) for each in catalog.years.values() if year in each.calendar_years}
        self.catalog = catalog

    def of(
        self, spells: Sequence[Spell], medical: Sequence[Line], resumed_on: Collection[date]
    ) -> Iterator[tuple[date, Facts]]:
        """Each month with a day of employment. `resumed_on` are the rehires that brought their elections back."""
        own = [line for line in medical if not line.survivors_only]
        offers = {year: _offers(prices, spells, resumed_on) for year, prices in self.prices.items()}
        spans = [
            *((line.starts_on, line.ends_on) for line in own),
            *((first, last) for spell in spells for first, last, _ in spell.parts()),
            *((each.starts_on, each.ends_on) for of_year in offers.values() for each in of_year),
        ]
        turns = {first for first, _ in spans} | {last + DAY for _, last in spans if last < date.max}
        facts, known_for = Facts(False), None
        for first, last in self.months:
            if not any(each.first <= last and first <= each.last for each in spells):
                known_for = None
                continue
            year, days = self.catalog.year_of(first), []
            for day in [first, *sorted(each for each in turns if first < each <= last)]:
                # Nothing changes between one turn and the next.
                if day in turns or known_for != year:
                    prices, known_for = self.prices.get(year), year
                    facts = _on(day, spells, prices, offers.get(year, []), line_on(own, MEDICAL, day))
                days.append(facts)
            yield first, _of_every(days) if days[1:] else facts


def _offers(prices: SelfOnly, spells: Sequence[Spell], resumed_on: Collection[date]) -> list[_Offer]:
    ends_with_the_job = prices.medical is not None and prices.medical.ends is Ends.LAST_DAY
    found: list[_Offer] = []
    for spell in spells:
        last_day = spell.last if spell.ended_by_death or ends_with_the_job else month_end(spell.last)
        for first, last, job in spell.parts():
            if prices.lowest(job.employee) is None:
                continue
            ends_on = min(month_end(last + DAY), last_day) if last < spell.last else last_day
            offer = found[-1] if found else None
            # Hours that come back before a day of coverage is lost start no new wait.
            if offer and offer.spell is spell and first - DAY <= offer.ends_on:
                offer.eligible_until, offer.ends_on = last, ends_on
                offer.jobs.append((first, job))
                continue
            if offer and first in resumed_on:
                starts_on = max(first, offer.starts_on)
            else:
                starts_on = prices.plan_year.cover_starts(job.employee.but(hire_date=first), MEDICAL)
            found.append(_Offer(spell, first, starts_on, last, ends_on, [(first, job)]))
    return found


def _on(
    day: date, spells: Sequence[Spell], prices: SelfOnly | None, offers: Sequence[_Offer], held: Line | None
) -> Facts:
    spell = next((each for each in spells if each.first <= day <= each.last), None)
    full_time = spell is not None and spell.job_on(day).employee.weekly_hours >= FULL_TIME_HOURS
    if prices is None:
        return Facts(full_time)
    plan_year, percent = prices.plan_year, prices.plan_year.affordability_percent
    offer = next((each for each in offers if each.starts_on <= day <= each.ends_on), None)
    if offer is None and held is None:
        is_waiting = any(x.eligible_from <= day < x.starts_on and day <= x.eligible_until for x in offers)
        return Facts(full_time, False, False, False, False, None, is_waiting, None if percent is None else False)

    # Coverage that they hold was offered, whatever today's rules say of that day.
    source = offer or spell or next((each for each in reversed(spells) if each.first <= day), spells[0])
    job = source.job_on(day)
    costs = [prices.lowest(job.employee), prices.on_their_plan(job.employee, held) if held else None]
    cost = min(each for each in costs if each is not None)
    # A raise counts from the next plan year, and a cut at once.
    jobs = (job, source.job_on(max(plan_year.starts_on, offer.starts_on)) if offer else job)
    pay = min(monthly_pay(each.employee, is_hourly=job.is_hourly) for each in jobs)
    return Facts(
        full_time=full_time,
        offered=True,
        offered_to_spouse=_may_cover(plan_year, job.employee, Relationship.SPOUSE, held),
        offered_to_children=_may_cover(plan_year, job.employee, Relationship.CHILD, held),
        enrolled=held is not None,
        lowest_self_only_cost=cost,
        in_waiting_period=False,
        affordable=None if percent is None else cost <= most_affordable(pay, percent),
    )


def _may_cover(plan_year: PlanYear, employee: Employee, relationship: Relationship, held: Line | None) -> bool:
    """An offer that depends on the employee's answer, as about a spouse's own plan, is an offer."""
    if held and any(each.relationship is relationship for each in held.people):
        return True
    condition = plan_year.by_code[MEDICAL].dependents.get(relationship)
    if condition is None:
        return False
    asked = {each.code for each in plan_year.facts if each.question}
    return condition.fits(employee, {code: value for code, value in condition.facts.items() if code in asked})


def _of_every(days: Sequence[Facts]) -> Facts:
    """A flag holds if it does on each day, and the cost is the highest of them."""
    found: dict[str, Any] = {}
    for name, values in zip(Facts._fields, zip(*days, strict=True), strict=True):
        found[name] = None if None in values else max(values) if name == "lowest_self_only_cost" else all(values)
    return Facts(**found)
