"""What HR should know or decide about someone's dependents."""

from collections.abc import Iterator

from enrollment.ledger.employee_file import RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Record, Task
from policy.rules.dates import birthday, long_date
from policy.rules.statement import Pending


def of_corrected_birth_dates(situation: Situation) -> Iterator[Task]:
    for record in (each for each in situation.file.records if each.source != Record.Source.HR):
        for person in record.statement.corrections:
            if person.birth_date != person.was.birth_date:
                yield situation.task(
                    Task.Kind.REVIEW,
                    f"birth date:{record.pk}:{person.id}",
                    f"{person.name}'s birth date was corrected from {long_date(person.was.birth_date)} to "
                    f"{long_date(person.birth_date)} ({record}). Every year's coverage and roster now has it. Check "
                    "it against a document, and check any life insurance of theirs that is priced by age.",
                )


def of_disabled_children(situation: Situation) -> Iterator[Task]:
    """One task for each child, however many records name them."""
    file, seen = situation.file, set[str]()
    for record in file.records:
        statement = file.statement(record)
        if Pending.DISABLED_CHILD_REVIEW not in statement.pending or file.states[record.pk] is RecordState.DENIED:
            continue
        plan_year = situation.catalog.years[statement.plan_year]
        limit = plan_year.age_limit()
        if plan_year.keeps_disabled_children:
            action = "They are covered meanwhile. Ask for proof, and remove them by a correction if there is none."
        else:
            action = (
                "The plan year does not keep disabled children, so they are on no plan past that age. Check the "
                "plan documents and state law. If they must be covered, turn that setting on and enter a correction."
            )
        for child in statement.elections.people or ():
            is_over = child.is_child and birthday(child.birth_date, limit) <= plan_year.ends_on
            if is_over and child.disabled and child.id not in seen:
                seen.add(child.id)
                yield situation.task(
                    Task.Kind.REVIEW,
                    f"disabled child:{child.id}",
                    f"{child.name}, born {long_date(child.birth_date)}, is named as a disabled child past the age "
                    f"limit of {limit} ({record}). {action}",
                )
