"""What HR should know or decide about someone's dependents."""

from collections.abc import Iterator, Sequence

from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Record, Task
from policy.rules import spouses
from policy.rules.case import SharedUse
from policy.rules.catalog import PlanYear
from policy.rules.codes import Relationship, mid_sentence
from policy.rules.dates import birthday, long_date
from policy.rules.identity import ids_of
from policy.rules.money import dollars
from policy.rules.statement import Pending
from policy.rules.wording import listing


def of_corrected_birth_dates(situation: Situation) -> Iterator[Task]:
    by_hr = (Record.Source.HR, Record.Source.IMPORT)
    for record in (each for each in situation.file.records if each.source not in by_hr):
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


def of_coworkers(situation: Situation) -> Iterator[Task]:
    """One task a year for each dependent who works here, since neither employee is shown the other's elections."""
    file, catalog = situation.file, situation.catalog
    for person, other in situation.coworkers:
        theirs = EmployeeFile.of(other.pk)
        for plan_year in (catalog.years[year] for year in file.years):
            own = file.holding(plan_year)
            if plan_year.ends_on < situation.today or not (own.elections and own.elections.person(person.id)):
                continue
            held = theirs.holding(plan_year)
            plans = {line.benefit: mid_sentence(line.name) for line in own.lines if person.id in ids_of(line.people)}
            twice = [name for code, name in plans.items() if held.elections and held.elections.takes(code)]
            found = [f"They are covered twice, on {listing(twice)}."] if twice else []
            if person.relationship is Relationship.SPOUSE:
                uses = spouses.use_of(own, situation.snapshot), spouses.use_of(held, other.snapshot())
                found += _over_shared_limits(plan_year, uses)
            yield situation.task(
                Task.Kind.REVIEW,
                # Something new to see opens a new task, even if HR has done the first.
                f"co-worker:{plan_year.year}:{other.pk}:{len(found)}",
                " ".join(
                    [
                        f"{person.name}, their {person.relationship.phrase} in {plan_year.year}, has the name and "
                        f"birth date of the employee {other.name} ({other.employee_id}).",
                        *found,
                        "Check that the plans allow what each has elected.",
                    ]
                ),
            )


def _over_shared_limits(plan_year: PlanYear, uses: Sequence[SharedUse]) -> Iterator[str]:
    over = sum(each.hsa for each in uses) - spouses.family_limit(plan_year)
    if over > 0 and any(each.has_family_plan for each in uses):
        yield f"With the employer's deposits, their HSAs are {dollars(over)} over the family limit that they share."
    over = sum(each.dependent_care for each in uses) - plan_year.limit("dependent_care_limit")
    if over > 0:
        yield f"Their dependent-care accounts are {dollars(over)} over the limit that they share."
