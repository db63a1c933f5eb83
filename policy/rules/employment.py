"""An employee's spells of employment, and their job on each day, from what the directory has said over time."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from policy.rules.codes import Status
from policy.rules.dates import DAY
from policy.rules.elections import Employee


@dataclass(frozen=True)
class Job:
    """The directory's entry for someone, from the business day on which it was saved."""

    since: date
    employee: Employee
    is_hourly: bool = False
    has_died: bool = False
    #: The first and last day of their latest leave.
    leave: tuple[date, date] | None = None


@dataclass
class Spell:
    """From one hire date to the termination after it."""

    first: date
    last: date = date.max
    ended_by_death: bool = False
    #: In order. The first holds from the hire date, whenever it was entered.
    jobs: list[Job] = field(default_factory=list)

    def job_on(self, day: date) -> Job:
        return self.jobs[max(bisect_right(self.jobs, day, key=lambda each: each.since) - 1, 0)]

    def parts(self) -> Iterator[tuple[date, date, Job]]:
        """Each job, with its first and last day."""
        firsts = sorted({self.first, *(each.since for each in self.jobs if self.first < each.since <= self.last)})
        for first, last in zip(firsts, [*(day - DAY for day in firsts[1:]), self.last], strict=True):
            yield first, last, self.job_on(first)


def spells(entries: Sequence[Job], covered: Collection[tuple[date, date]] = ()) -> list[Spell]:
    """`entries` come oldest first. `covered` are the first and last days of their own coverage."""
    found: list[Spell] = []
    leaves = {each.leave[0]: each.leave[1] for each in entries if each.leave}
    for entry in entries:
        employee, hired = entry.employee, entry.employee.hire_date
        spell = Spell(hired)
        # A new hire date is a correction, unless they had left before it or had coverage over a month before it.
        while found and found[-1].last >= hired:
            old = found[-1]
            if any(max(first, old.first) <= min(last, hired - 32 * DAY) for first, last in covered):
                old.last = hired - DAY
            else:
                spell.jobs = found.pop().jobs + spell.jobs
        if found and found[-1].first == hired:
            spell.jobs = found.pop().jobs
        has_left = employee.status is Status.TERMINATED
        spell.last = employee.termination_date or (_marked_as_left(entries, entry) if has_left else date.max)
        spell.ended_by_death = entry.has_died
        # HR systems often show no hours or pay for someone who has left.
        if not (has_left and spell.jobs):
            spell.jobs = [*(each for each in spell.jobs if each.since < entry.since), entry]
        found.append(spell)
    for spell in found:
        spell.jobs = list(_through_leaves(spell.jobs, leaves))
    return [each for each in found if each.first <= each.last]


def _marked_as_left(entries: Sequence[Job], entry: Job) -> date:
    """The last day of someone terminated with no date. If they were never on file as working, they have none."""
    alike = [each for each in entries if each.employee.hire_date == entry.employee.hire_date]
    working = [each for each in alike if each.employee.status is not Status.TERMINATED]
    if not working:
        return entry.employee.hire_date - DAY
    return next((each.since for each in alike[alike.index(working[-1]) + 1 :]), entry.since)


def _through_leaves(jobs: Sequence[Job], leaves: dict[date, date]) -> Iterable[Job]:
    """Someone on leave keeps their usual hours and pay until they are back, as they keep their coverage."""
    usual = next((each.employee for each in jobs if each.employee.weekly_hours), jobs[0].employee)
    for job, following in zip(jobs, [*(each.since for each in jobs[1:]), date.max], strict=True):
        away = [last for first, last in leaves.items() if first <= job.since <= last]
        away_until = date.max if job.employee.status is Status.LEAVE else max(away, default=None)
        if away_until is None or job.employee.weekly_hours >= usual.weekly_hours:
            usual = job.employee
            yield job
            continue
        pay = max(usual.annual_salary, job.employee.annual_salary)
        yield replace(job, employee=job.employee.but(weekly_hours=usual.weekly_hours, annual_salary=pay))
        if away_until < following - DAY:
            usual = job.employee
            yield replace(job, since=away_until + DAY)
