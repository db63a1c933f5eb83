"""Who loses health coverage in a way that calls for a COBRA notice."""

from collections.abc import Iterator

from enrollment.ledger.employee_file import RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import CoverageEnding, Task
from policy.rules.codes import HEALTH_PLANS, Benefit, Event, Relationship
from policy.rules.dates import DAY, birthday, long_date

CONTINUED = (*HEALTH_PLANS, Benefit.HEALTHCARE_FSA, Benefit.LIMITED_FSA)
#: From an event that the employer knows of by itself.
AFTER_EMPLOYMENT_EVENT = 30 * DAY
#: From the day on which the plan learns of a change in the family.
AFTER_FAMILY_EVENT = 14 * DAY


def for_endings(situation: Situation) -> Iterator[Task]:
    # Two endings in one month make one task, and the earlier event, which sets the date, comes last to win.
    for ending in sorted(situation.file.endings, key=lambda each: each.event_date, reverse=True):
        if ending.voided_on or ending.event_date > situation.today:
            continue
        lines = [row.line for row in situation.current_rows if row.benefit in CONTINUED]
        if lost := [line for line in lines if line.ends_on == ending.last_day]:
            what = "Employment ended" if ending.reason == CoverageEnding.Reason.LEFT else "Hours fell under the rule"
            people = dict.fromkeys([situation.employee.name, *(each.name for line in lost for each in line.people)])
            yield situation.task(
                Task.Kind.COBRA,
                f"ended:{ending.last_day}",
                f"{what} on {long_date(ending.event_date)}. The last day of coverage is {long_date(ending.last_day)}. "
                f"Plans: {', '.join(line.plan_name or line.benefit.label for line in lost)}. "
                f"People: {', '.join(people)}.",
                ending.event_date + AFTER_EMPLOYMENT_EVENT,
            )


def for_children(situation: Situation) -> Iterator[Task]:
    for row in situation.current_rows:
        plan_year = situation.catalog.years[row.starts_on.year]
        for child in row.line.people:
            ages_out = birthday(child.birth_date, plan_year.child_age_limit)
            # A January 1 birthday ends coverage with the old year, as the child cannot be enrolled in the new one.
            with_the_year = row.ends_on == plan_year.ends_on and plan_year.ages_out_on(child) == plan_year.ends_on + DAY
            if ages_out <= situation.today and (child.last_day == row.ends_on or with_the_year):
                yield situation.task(
                    Task.Kind.COBRA,
                    f"aged out:{child.name}:{row.ends_on}",
                    f"{child.name} turned {plan_year.child_age_limit} on {long_date(ages_out)}. "
                    f"Their last day of coverage is {long_date(row.ends_on)}.",
                    ages_out + AFTER_FAMILY_EVENT,
                )


def for_divorces(situation: Situation) -> Iterator[Task]:
    file = situation.file
    for record in file.records:
        if record.event != Event.DIVORCE or file.states[record.pk] is not RecordState.IN_FORCE:
            continue
        last_day, staying = record.starts_on - DAY, {each.name for each in record.statement.elections.people or ()}
        for person in (each for row in situation.current_rows if row.ends_on == last_day for each in row.line.people):
            if person.relationship is Relationship.SPOUSE and person.name not in staying:
                yield situation.task(
                    Task.Kind.COBRA,
                    f"divorce:{record.pk}",
                    f"After the divorce on {long_date(record.event_date or last_day)}, the last day of coverage for "
                    f"{person.name} is {long_date(last_day)}. Send the notice to their own address.",
                    record.submitted_on + AFTER_FAMILY_EVENT,
                )
