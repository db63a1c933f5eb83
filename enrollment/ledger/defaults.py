"""Closing the window: a record for each eligible person who did nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, QuerySet

from enrollment.ledger import records
from enrollment.ledger.booking import lock_each
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.ledger.records import Submission
from enrollment.models import CoverageLine, Record
from policy import catalog as catalogs
from policy import models
from policy.models import Employee
from policy.rules import default_election, eligibility
from policy.rules.case import Case, History
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ADJUSTMENT, HSA, DefaultElection, Event, Status, mid_sentence
from policy.rules.dates import DAY, long_date
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.identity import ids_of
from policy.rules.lines import Line
from policy.rules.money import plain, round_dollars
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Statement, verify
from policy.rules.wording import Wording, listing

NOT_ELIGIBLE = (*eligibility.ABOUT_THE_EMPLOYEE, Reason.HIRED_AFTER_YEAR, Reason.LEAVING_BEFORE_START)


@dataclass(frozen=True)
class Proposal:
    employee: Employee
    #: None for someone who is passed over for now.
    submission: Submission | None = None
    #: The coverage that they or their dependents would lose, and why.
    losses: list[str] = field(default_factory=list)
    #: What else changes, or why they are passed over.
    notes: list[str] = field(default_factory=list)


def proposals(year: models.PlanYear, today: date, among: list[int]) -> Iterator[Proposal]:
    """It writes nothing, and makes the same number of queries for any number of people."""
    return _proposals(year, today, list(Employee.objects.filter(pk__in=among)), EmployeeFile.of_each(among))


def _proposals(
    year: models.PlanYear, today: date, people: list[Employee], files: dict[int, EmployeeFile]
) -> Iterator[Proposal]:
    catalog = catalogs.current()
    # Reading them all first is quicker than switching between reading and pricing.
    for employee, file, history in list(histories(people, files, catalog, today)):
        if proposal := _propose(employee, file, history, year, catalog, today):
            yield proposal


def histories(
    people: list[Employee], files: dict[int, EmployeeFile], catalog: Catalog, today: date
) -> Iterator[tuple[Employee, EmployeeFile, History]]:
    """All that renewing each of them takes, in one query at most."""
    # A plan year that shares a calendar year with the one before also shares that year's HSA limit.
    hsa_lines = defaultdict(list)
    if any(each.starts_on.month != 1 for each in catalog.years.values()):
        for row in CoverageLine.objects.filter(employee__in=people, benefit=HSA):
            hsa_lines[row.employee_id].append(row)
    for employee in people:
        file = files.get(employee.pk) or EmployeeFile(employee.pk)
        yield employee, file, file.history(catalog, today, hsa_lines.pop(employee.pk, ()))


def check_closed(year: models.PlanYear, today: date) -> None:
    if today <= year.enrollment_closes:
        raise ValidationError(f"Open enrollment runs through {long_date(year.enrollment_closes)}.")


def nothing_to_keep(year: models.PlanYear) -> str:
    """A warning for an employer's first open enrollment, in which “keep” would drop everyone's coverage."""
    if year.default_election != DefaultElection.KEEP or Record.objects.filter(plan_year__year=year.year - 1).exists():
        return ""
    return (
        f"The default keeps last year's plans, but no {year.year - 1} elections are on file, so nobody keeps anything. "
        "If people have coverage in another system, import their elections first."
    )


@transaction.atomic
def apply(year: models.PlanYear, today: date, among: list[int], **origin: object) -> list[Record]:
    """Safe to repeat: whoever has an election by now is left alone."""
    check_closed(year, today)
    employees, files = lock_each(among), EmployeeFile.of_each(among)
    submissions = [each.submission for each in _proposals(year, today, employees, files) if each.submission]
    return records.store(submissions, employees, files, source=Record.Source.DEFAULT, **origin)


def without_an_election(year: models.PlanYear) -> QuerySet[Employee]:
    """Everyone who may need the default. Records from before a rehire, and life events, are judged in `_propose`."""
    chosen = year.records.filter(submitted_on__gte=F("employee__hire_date"), needs_approval=False, waits_for=None)
    # Not a correlated subquery, which SQLite would answer by walking the whole year's records for each person.
    has_left = Q(status=Status.TERMINATED, termination_date=None) | Q(termination_date__lt=year.starts_on)
    return Employee.objects.exclude(has_left).exclude(pk__in=chosen.values("employee"))


def _propose(
    employee: Employee, file: EmployeeFile, history: History, year: models.PlanYear, catalog: Catalog, today: date
) -> Proposal | None:
    plan_year, snapshot = catalog.years[year.year], employee.snapshot()
    if history.of(year.year).elections:
        if any(not file.last_day(record) for record in file.of_year(year.year, RecordState.IN_FORCE)):
            return None
        return Proposal(employee, notes=[f"A {year} life event is waiting. Decide it first."])
    as_new_hire = eligibility.new_hire_deadline(plan_year, snapshot)
    is_new_hire = as_new_hire > year.enrollment_closes
    is_first_year = is_new_hire and eligibility.first_year(catalog, snapshot) is plan_year
    request = Request(event=Event.NEW_HIRE if is_first_year else Event.OPEN_ENROLLMENT, plan_year=year.year)
    try:
        day = max(today, year.enrollment_opens)
        window = eligibility.decide(catalog, snapshot, request, day, history, late_ok=True, by_hr=True)
    except Refused as refused:
        if refused.reason is Reason.NO_PAY_CALENDAR:
            return Proposal(employee, notes=[f"{year} has no pay calendar for their pay frequency."])
        return None if refused.reason in NOT_ELIGIBLE else Proposal(employee, notes=[Wording().reason(refused)])

    # A default must never reach back over coverage that has ended since.
    if any(line.ends_on >= window.starts_on for line in history.of(year.year).lines):
        return None
    if is_new_hire and as_new_hire >= today:
        return Proposal(employee, notes=[f"A new hire, who may enroll through {long_date(as_new_hire)}."])
    if file.of_year(year.year - 1, RecordState.WAITING):
        return Proposal(employee, notes=[f"A {year.year - 1} life event is waiting. Decide it first."])

    case = Case(plan_year=plan_year, employee=snapshot, today=today, window=window, history=history)
    last_year = history.of(year.year - 1)
    default = default_election.decide(case, last_year.elections)
    try:
        statement = verify(case, default.elections, needs_beneficiaries=False)
    except Refused as refused:
        why = f"Last year's elections no longer pass the rules. {Wording().reason(refused)} Enter a correction."
        return Proposal(employee, notes=[why])
    proposal = Proposal(employee, Submission(employee.pk, case, statement, len(file.records) + 1))
    if last_year.elections:
        held = [line for line in last_year.lines if line.covers(plan_year.starts_on - DAY)]
        proposal.losses.extend(losses(plan_year, held, statement, default.lost))
        proposal.notes.extend(changes(last_year.elections, held, statement))
    proposal.notes.extend(f"{each.line.name} needs EOI." for each in statement.quotes if each.needs_evidence)
    return proposal


def losses(plan_year: PlanYear, held: list[Line], statement: Statement, lost: dict[str, Refused]) -> Iterator[str]:
    """`held` is what is in force on last year's last day."""
    dropped: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for line in (each for each in held if not each.is_account and each.kind != ADJUSTMENT):
        quote, name = statement.quote(line.benefit), mid_sentence(line.name)
        if line.benefit in lost:
            why = Wording().reason(lost[line.benefit])
            if lost[line.benefit].reason in (Reason.PLAN_GONE, Reason.UNKNOWN_PLAN):
                plan = "it" if quote else line.plan_name
                why = f"{plan} is not open to them in {plan_year.year}, and nothing replaces it."
            yield f"Loses {line.plan_name if quote else name}: {why}"
        elif quote is None:
            yield f"Loses {name}: the default keeps nothing."
        if quote:
            staying = ids_of(quote.line.people)
            for person in (each for each in line.people if each.id not in staying):
                ages_out = plan_year.ages_out_on(person, plan_year.by_code[line.benefit])
                why = "over the age limit" if ages_out and ages_out <= quote.line.starts_on else "not on the default"
                dropped[person.id, person.name, why].append(name)
    for (_, person_name, why), names in dropped.items():
        yield f"{person_name} loses {listing(names)}: {why}."


def changes(last_year: Elections, held: list[Line], statement: Statement) -> Iterator[str]:
    now = statement.elections
    if ended := [mid_sentence(line.name) for line in held if line.is_account and not now.takes(line.benefit)]:
        yield f"Ends: {', '.join(ended)}."
    for line in (quote.line for quote in statement.quotes if last_year.takes(quote.line.benefit)):
        before, after = last_year.choice(line.benefit), now.choice(line.benefit)
        if after.multiple and after.multiple < before.multiple:
            yield f"{line.name} drops to {plain(after.multiple)}× salary, the most allowed."
        elif after.amount and after.amount < before.amount:
            yield f"{line.name} drops to {round_dollars(after.amount)}, the most allowed."
        if before.plan and after.plan != before.plan:
            yield f"{line.name} moves to {line.plan_name}."
