"""Elections that a person must look at, because no rule can tell what the employee wants."""

from collections.abc import Iterator

from enrollment.ledger import endings
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.ledger.hr_tasks.situation import USUAL_TIME, Situation
from enrollment.models import CoverageEnding, Record, Task
from policy.rules.codes import HSA, Event, Status
from policy.rules.dates import DAY, long_date
from policy.rules.identity import ids_of

REVIEW = Task.Kind.REVIEW
ELIGIBLE_AGAIN = "eligible again"


def of_next_year(situation: Situation) -> Iterator[Task]:
    """This year's benefits changed after next year's were chosen.

    Choosing those again settles it, unless they still leave out someone who came, or have someone who went.
    """
    file = situation.file
    for year in file.years:
        chosen = file.of_year(year + 1, RecordState.IN_FORCE, RecordState.WAITING)
        # Changing only an HSA or the beneficiaries does not count as choosing again.
        chosen = [each for each in chosen if each.event != Event.NO_EVENT]
        if not chosen or file.last_day(chosen[-1]):
            continue
        then, before = _household(chosen[-1]), set[str]()
        for record in file.of_year(year, RecordState.IN_FORCE):
            now = _household(record)
            moved, before = now ^ before, now
            matters = set(record.statement.changed) - {HSA} or (record.event != Event.NO_EVENT and now != then)
            if (record.pk > chosen[-1].pk and matters) or (record.pk > chosen[0].pk and moved & (now ^ then)):
                missing = f" It leaves out {_names(file, now - then)}." if now - then else ""
                extra = f" It still has {_names(file, then - now)}." if then - now else ""
                yield situation.task(
                    REVIEW,
                    f"next year:{record.pk}",
                    f"The {year} benefits changed ({Event(record.event).phrase}, {record}) after the {year + 1} "
                    f"election was made.{missing}{extra} Ask whether {year + 1} should change too.",
                    max(min(situation.today + USUAL_TIME, situation.catalog.years[year].ends_on), situation.today),
                )


def _household(record: Record) -> set[str]:
    return ids_of(record.statement.elections.people or ())


def _names(file: EmployeeFile, ids: set[str]) -> str:
    names = {each.id: each.name for record in file.records for each in file.statement(record).elections.people or ()}
    return ", ".join(sorted(names[each] for each in ids))


def of_records_built_on_a_denial(situation: Situation) -> Iterator[Task]:
    file = situation.file
    for record in file.records:
        is_void = record.waits_for_id and file.states[record.waits_for_id] is RecordState.DENIED
        if is_void and (record.statement.changed or record.needs_approval):
            yield situation.task(
                REVIEW,
                f"fell:{record.pk}",
                f"{record} ({Event(record.event).phrase}, submitted on {long_date(record.submitted_on)}) built on a "
                "life event that was denied, so it never took effect. If it still holds, enter it as a correction.",
            )


def of_employment(situation: Situation) -> Iterator[Task]:
    employee, file, today = situation.employee, situation.file, situation.today
    for ending in file.endings:
        is_termination = ending.reason == CoverageEnding.Reason.LEFT
        if ending.voided_on and ending.rehired_on:
            gap = f" They had none after {long_date(ending.last_day)}." * (ending.rehired_on > ending.last_day + DAY)
            yield situation.task(
                REVIEW,
                f"rehired:{ending.pk}",
                f"They left on {long_date(ending.event_date)} and were rehired on {long_date(ending.rehired_on)}, so "
                f"their earlier coverage is back.{gap} Tell the carriers, and whoever administers COBRA.",
            )
        elif is_termination and ending.voided_on and endings.has_cost_coverage(ending, file, ending.voided_on):
            yield situation.task(
                REVIEW,
                f"reinstated:{ending.pk}",
                f"The termination on {long_date(ending.event_date)} was undone, so coverage is back from "
                f"{long_date(ending.last_day + DAY)} and missed premiums become arrears. Tell the carriers, and "
                "withdraw any COBRA notice. If this is a rehire, enter the termination again, then the new hire date.",
            )
    if employee.status == Status.TERMINATED:
        return

    latest, hours = file.records[-1], endings.by_eligibility(employee, file)
    if hours and not endings.is_excluded(employee, file, situation.catalog, today):
        yield situation.task(
            REVIEW,
            f"{ELIGIBLE_AGAIN}:{hours.pk}",
            f"Coverage ended on {long_date(hours.last_day)} because of their hours or their class, and they are "
            "now eligible again. Offer coverage, and enter the answer as a correction. If it ended by mistake, "
            "restore it.",
        )
    is_explained = any(each.rehired_on == employee.hire_date for each in file.endings)
    if not file.last_day(latest) and employee.hire_date > latest.submitted_on and not is_explained:
        has_moved = file.hired_on(latest) == employee.hire_date
        effect = "moved with it, and earlier premiums are paid back. Tell the carriers" if has_moved else "run on"
        yield situation.task(
            REVIEW,
            f"hire date:{employee.hire_date}",
            f"The hire date is now {long_date(employee.hire_date)}, after they enrolled, but no termination was "
            f"entered and coverage has {effect}. If they left and came back, enter the earlier hire date with the "
            "termination, then the new hire date.",
        )
