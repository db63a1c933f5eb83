"""Holds the ACA and COBRA files to the roster, for one employee whose random years have been lived."""

from datetime import date
from functools import cache

from enrollment.exports import aca, cobra, roster
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import Dependent
from policy import catalog as catalogs
from policy.rules.codes import HEALTH_PLANS, MEDICAL
from policy.rules.dates import DAY, birthday, month_end

FAMILY_EVENTS = ("divorce", "partnership_ended", "child_ineligible")


def check_filings(employee, *, reads_every_day=False):
    """Every day is compared. Unless `reads_every_day`, the roster is read again only where a line starts or ends."""
    years = list(catalogs.current().years.values())
    first, last = years[0].starts_on, years[-1].ends_on
    lines = employee.coverage_lines.current().filter(benefit__in=HEALTH_PLANS)
    turns = {first, *(day for each in lines for day in (each.starts_on, each.ends_on + DAY))}

    @cache
    def read(day):
        rows = (row for row in roster.rows(day, HEALTH_PLANS) if row.employee_id == employee.employee_id)
        return {(row.benefit, row.dependent_id): row for row in rows}

    def as_of(day):
        return day if reads_every_day and day <= years[0].ends_on else max(each for each in turns if each <= day)

    on = {day: read(as_of(day)) for day in (first + offset * DAY for offset in range((last - first).days + 1))}
    check_aca(employee, on)
    check_cobra(employee, on)


def check_aca(employee, on):
    years = {day.year for day in on}
    rows = {row.month: row for year in years for row in aca.rows(year) if row.employee_id == employee.employee_id}
    for first in (day for day in on if day.day == 1):
        days = [on[first + offset * DAY] for offset in range(month_end(first).day)]
        covered, row = [(MEDICAL, None) in each for each in days], rows.get(f"{first:%Y-%m}")
        if employee.hire_date <= month_end(first) and first <= (employee.termination_date or date.max):
            assert row or employee.termination_date < employee.hire_date, first
        if row is None:
            assert not any(covered), first
            continue
        assert first <= (employee.termination_date or date.max)
        assert row.enrolled == ("yes" if all(covered) else "no"), row
        assert row.offered == "yes" or not all(covered), row
        assert row.in_waiting_period == "no" or not any(covered), row
        assert (row.offered == "yes") == (row.lowest_self_only_cost is not None), row
        for relationship, flag in {"spouse": row.offered_to_spouse, "child": row.offered_to_children}.items():
            has_one = (any(x.benefit == MEDICAL and x.relationship == relationship for x in y.values()) for y in days)
            assert flag == "yes" or not (all(has_one) and all(covered)), row


def check_cobra(employee, on):
    rows = [row for row in cobra.rows(min(on), max(on)) if row.employee_id == employee.employee_id]
    file, keys = EmployeeFile.of(employee.pk), dict(Dependent.objects.values_list("pk", "key"))
    for day, members in on.items():
        for who, was in members.items():
            if who in on.get(day + DAY, ()):
                continue
            seen = (day, was.benefit, was.name, was.birth_date, was.relationship, was.plan_code, was.tier)
            row = next((each for each in rows if _as_on_the_roster(each) == seen), None)
            events = _events(file, keys.get(was.dependent_id), was, day)
            assert bool(row) == bool(events), (was, day, events, row)
            if row:
                assert (row.event, row.event_date) in events, (row, events)
                rows.remove(row)
    assert not rows, "These people do not leave the roster then."


def _as_on_the_roster(row):
    return row.last_covered_day, row.benefit, row.name, row.birth_date, row.relationship, row.plan_code, row.tier


def _events(file, key, was, day):
    """What could have taken this person off the plan after that day."""
    found, household, plan_year = set(), {}, catalogs.current().year_on(day)
    for ending in file.endings:
        if ending.last_day == day and (ending.rehired_on or not ending.voided_on):
            names = ["termination"] if ending.reason == "left" else ["reduction_of_hours", "loss_of_eligibility"]
            found |= {(name, ending.event_date) for name in names}
    grown = birthday(was.birth_date, plan_year.age_limit(plan_year.by_code[was.benefit]))
    if was.relationship == "child" and month_end(grown) == day:
        found.add(("aged_out", grown))
    for record in (each for each in file.records if file.states[each.pk] is RecordState.IN_FORCE):
        statement, year = record.statement, record.statement.plan_year
        had, household[year] = household.get(year, household.get(year - 1)), statement.elections.person(key)
        if had and not household[year] and record.event_date and record.event_date - DAY <= day <= statement.last_start:
            if record.event == "death_of_dependent":
                return set()
            found |= {(record.event, record.event_date)} if record.event in FAMILY_EVENTS else set()
    return found
