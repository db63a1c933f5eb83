"""Who loses a health plan through an event that calls for a COBRA notice, for whoever administers COBRA."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q

from enrollment.exports import roster
from enrollment.exports.carriers.reading import address_of
from enrollment.ledger.employee_file import EmployeeFile, RecordState, earliest_last_day
from enrollment.models import CoverageEnding, CoverageLine, Dependent, LifeEvent
from enrollment.payroll.entries import sort_key
from policy import catalog as catalogs
from policy.directory import job_history
from policy.models import Employee, Employer
from policy.rules import continuation
from policy.rules.catalog import Catalog
from policy.rules.codes import HEALTH_PLANS, Code, Ends, Event
from policy.rules.continuation import Loss
from policy.rules.dates import DAY, long_date
from policy.rules.eligibility import why_excluded
from policy.rules.employment import Job
from policy.rules.lines import Line
from policy.rules.refusals import Reason


class Cause(Code):
    TERMINATION = "termination", "Employment ended"
    HOURS = "reduction_of_hours", "Hours were reduced"
    ELIGIBILITY = "loss_of_eligibility", "No longer eligible"
    DEATH = "death", "The employee died"
    DIVORCE = "divorce", "Divorce"
    PARTNERSHIP_ENDED = "partnership_ended", "Partnership ended"
    CHILD_INELIGIBLE = "child_ineligible", "Child is no longer eligible"
    AGED_OUT = "aged_out", "Child reached the age limit"


REPORTED = {
    Event.DIVORCE: Cause.DIVORCE,
    Event.PARTNERSHIP_ENDED: Cause.PARTNERSHIP_ENDED,
    Event.CHILD_INELIGIBLE: Cause.CHILD_INELIGIBLE,
}
#: Survivors stay on a plan for at most this long, on a line that has no price.
RUNS_ON = 31 * DAY


class CobraRow(NamedTuple):
    employee_id: str
    name: str
    relationship: str
    birth_date: date
    address_1: str
    address_2: str
    city: str
    state: str
    zip: str
    event: str
    event_date: date
    last_covered_day: date
    benefit: str
    plan_code: str
    tier: str
    #: Both shares. None where the rates do not give the employer's.
    monthly_premium: Decimal | None


def rows(first: date, last: date) -> Iterator[CobraRow]:
    """By the last covered day. Raises `NoSuchCoverage` at once, and not at the first row."""
    if last < first:
        raise roster.NoSuchCoverage(f"The last day, {long_date(last)}, is before the first, {long_date(first)}.")
    catalog = catalogs.current()
    years = [each for each in catalog.years.values() if each.starts_on <= last and first <= each.ends_on]
    if not years:
        raise roster.NoSuchCoverage(f"No plan year has a day from {long_date(first)} to {long_date(last)}.")
    return _rows(catalog, max(first, years[0].starts_on), min(last, years[-1].ends_on))


def notes() -> Iterator[str]:
    if count := LifeEvent.objects.waiting().filter(event__in=REPORTED).count():
        yield (
            f"{count:,} life event{' that ends' if count == 1 else 's that end'} someone's eligibility "
            f"{'is' if count == 1 else 'are'} waiting for a decision. Nobody is in this file until theirs is approved."
        )


def _rows(catalog: Catalog, first: date, last: date) -> Iterator[CobraRow]:
    employer = Employer.load()
    near = Q(ends_on__range=(first - RUNS_ON, last)) | Q(starts_on__range=(first, last + DAY))
    for batch in roster.lines_by_employee(CoverageLine.objects.current().filter(near, benefit__in=HEALTH_PLANS)):
        losing = [(who, lines, lost) for who, lines in batch if (lost := [*continuation.losses(lines, first, last)])]
        employees = [employee for employee, _, _ in losing]
        files = EmployeeFile.of_each([each.pk for each in employees])
        jobs = job_history.of_each([each for each in employees if files[each.pk].endings], employer)
        dependents = {(each.employee_id, each.key): each for each in Dependent.objects.filter(employee__in=employees)}
        for employee, lines, lost in losing:
            causes = _Causes(files[employee.pk], jobs.get(employee.pk, []), catalog, employer.today())
            for loss in sorted(lost, key=lambda each: (each.line.ends_on, sort_key(each.line.benefit))):
                if cause := causes.of(loss):
                    dependent = dependents[employee.pk, loss.person.id] if loss.person else None
                    yield _row(employee, dependent, loss, lines, *cause)


def _row(
    employee: Employee, dependent: Dependent | None, loss: Loss, lines: Sequence[Line], happened: date, cause: Cause
) -> CobraRow:
    line, who = loss.line, loss.person or employee
    priced = (each for each in reversed(lines) if each.benefit == line.benefit and each.starts_on <= line.starts_on)
    premium = next((each.but(people=line.people).monthly_premium.whole for each in priced if each.rate), None)
    return CobraRow(
        employee.employee_id,
        who.name,
        loss.person.relationship if loss.person else "employee",
        who.birth_date,
        *address_of(dependent if dependent and any(address_of(dependent)) else employee),
        event=cause,
        event_date=happened,
        last_covered_day=line.ends_on,
        benefit=line.benefit,
        plan_code=line.plan_code,
        tier=line.tier.code,
        monthly_premium=premium,
    )


@dataclass
class _Causes:
    file: EmployeeFile
    jobs: Sequence[Job]
    catalog: Catalog
    today: date

    def of(self, loss: Loss) -> tuple[date, Cause] | None:
        """The first event behind it. None for someone who died, was dropped by choice or did not enroll again."""
        day, reported = loss.line.ends_on, list(self._reported(loss))
        has_died = any(each.by_death and each.event_date == day and not each.voided_on for each in self.file.endings)
        if (loss.person is None and has_died) or any(event is Event.DEATH_OF_DEPENDENT for _, event in reported):
            return None
        found = [*((happened, REPORTED[event]) for happened, event in reported), *self._endings(loss.line)]
        if loss.person:
            plan_year = self.catalog.years[self.catalog.year_of(day)]
            birthday = continuation.aged_out_on(plan_year, loss.line, loss.person, goes_on=False)
            # Until the next plan year begins, they may yet be enrolled for it.
            if birthday and birthday <= max(day, self.today):
                found.append((birthday, Cause.AGED_OUT))
        return min(found, default=None)

    def _endings(self, line: Line) -> Iterator[tuple[date, Cause]]:
        # A rehire that brings elections back voids the ending, and still leaves the days between uncovered.
        for ending in (each for each in self.file.endings if each.rehired_on or not each.voided_on):
            if line.ends_on == (earliest_last_day(ending) if line.ends is Ends.LAST_DAY else ending.last_day):
                yield ending.event_date, self._cause(ending)

    def _cause(self, ending: CoverageEnding) -> Cause:
        if ending.reason == CoverageEnding.Reason.LEFT:
            return Cause.DEATH if ending.by_death else Cause.TERMINATION
        job = next((each for each in reversed(self.jobs) if each.since <= ending.event_date), self.jobs[0])
        plan_year = self.catalog.years[self.catalog.year_of(ending.last_day)]
        refused = why_excluded(plan_year, job.employee)
        has_fewer_hours = any(each.employee.weekly_hours > job.employee.weekly_hours for each in self.jobs)
        return (
            Cause.HOURS if refused and refused.reason is Reason.TOO_FEW_HOURS and has_fewer_hours else Cause.ELIGIBILITY
        )

    def _reported(self, loss: Loss) -> Iterator[tuple[date, Event]]:
        """The life events that took this dependent out of the household, and had happened by then."""
        if loss.person is None:
            return
        records = [each for each in self.file.records if self.file.states[each.pk] is RecordState.IN_FORCE]
        for index, record in enumerate(records):
            event, happened = Event(record.event), record.event_date
            if happened is None or event not in (*REPORTED, Event.DEATH_OF_DEPENDENT):
                continue
            statement = record.statement
            earlier = [each.statement for each in records[:index] if each.plan_year_id == record.plan_year_id]
            before = (earlier or [each.statement for each in records[:index]])[-1:]
            was_there = any(each.elections.person(loss.person.id) for each in before)
            is_gone = statement.elections.person(loss.person.id) is None
            if was_there and is_gone and happened - DAY <= loss.line.ends_on <= statement.last_start:
                yield happened, event
