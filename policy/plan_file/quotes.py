"""Pricing invented people by the rules that a submission passes. Nothing is saved."""

import json
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from pydantic import ConfigDict, Field, ValidationError

from policy.plan_file.reading import MEGABYTE, Unusable, explain, text_of
from policy.rules import default_election, eligibility, household, offers, wording
from policy.rules.benefits import Benefit
from policy.rules.case import Approval, Case, History
from policy.rules.catalog import Catalog
from policy.rules.codes import ADJUSTMENT, PEOPLE, WAIVED, Event, Frequency, Insured, Relationship, Status
from policy.rules.conditions import State
from policy.rules.elections import WAIVER, CareFacts, Choice, Elections, Employee, HsaFacts, Person
from policy.rules.eligibility import Request
from policy.rules.money import to_cents
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Statement, verify
from policy.rules.values import Day, Frozen, Hours, Money, Name, Paragraph

MOST_BYTES = 10 * MEGABYTE
LifeDate = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2200, 12, 31))]
Amount = Annotated[Decimal, Field(ge=-1_000_000_000, le=1_000_000_000)]
Json = dict[str, Any]


class InventedEmployee(Frozen):
    model_config = ConfigDict(validate_by_name=True)

    employee_id: Annotated[Name, Field(max_length=40)] = "SAMPLE-1"
    #: The whole name, in place of the next two.
    name: Name | None = None
    first_name: Name = "Sample"
    last_name: Name = "Employee"
    birth_date: LifeDate
    hire_date: LifeDate
    status: Status = Status.ACTIVE
    termination_date: LifeDate | None = None
    weekly_hours: Hours
    annual_salary: Money
    pay_frequency: Frequency
    state: State | None = None
    zip: Annotated[str, Field(pattern=r"^[0-9]{5}(-?[0-9]{4})?$")] | None = None
    employee_class: Annotated[Name | None, Field(alias="class", max_length=40)] = None
    facts: dict[str, bool] = {}

    def snapshot(self) -> Employee:
        given = {name: value for name, value in self if value is not None and name != "name"}
        if self.name:
            first, _, last = self.name.rpartition(" ")
            given |= {"first_name": first or last, "last_name": last if first else ""}
        return Employee(**given | {"zip": (self.zip or "")[:5]})


class InventedPerson(Frozen):
    name: str
    relationship: Relationship
    birth_date: LifeDate
    disabled: bool = False
    tax_dependent: bool = False

    def person(self) -> Person:
        return Person.named(**dict(self))


class Asked(Frozen):
    plan: str = ""
    covers: tuple[str, ...] | None = None
    amount: Amount | None = None
    multiple: Amount | None = None


class QuoteCase(Frozen):
    name: Paragraph = ""
    today: Day
    event: Event = Event.OPEN_ENROLLMENT
    event_date: Day | None = None
    plan_year: int | None = None
    employee: InventedEmployee
    household: tuple[InventedPerson, ...] = ()
    #: By benefit code: the cover approved earlier.
    held: dict[str, Money] = {}
    choices: dict[str, Asked] = {}
    hsa_facts: HsaFacts = HsaFacts()
    care_facts: CareFacts = CareFacts()
    expect: Json | None = None


class _CaseList(Frozen):
    case: Annotated[tuple[QuoteCase, ...], Field(min_length=1)]


def read_cases(source: Path | BinaryIO) -> list[QuoteCase]:
    """A file holds one case or a list of them."""
    try:
        content = json.loads(text_of(source, MOST_BYTES), parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise Unusable.because(f"it is not valid JSON: {error}") from None
    wrapped = {"case": content if isinstance(content, list) else [content]}
    try:
        cases = _CaseList.model_validate(wrapped).case
    except ValidationError as error:
        raise Unusable(explain(error, wrapped, _CaseList)) from None
    return [each.but(name=each.name or f"case {number}") for number, each in enumerate(cases, 1)]


def unused_codes(catalog: Catalog, asked: QuoteCase) -> list[str]:
    """What the case says under a code that no plan year has. A typing slip there would change a price in silence."""
    years = catalog.years.values()
    facts = asked.employee.facts.keys() - {fact.code for each in years for fact in each.facts}
    benefits = asked.held.keys() - {code for each in years for code in each.by_code}
    return [
        *(f"employee, facts: no fact has the code “{code}”" for code in sorted(facts)),
        *(f"held: no benefit has the code “{code}”" for code in sorted(benefits)),
    ]


def open_case(catalog: Catalog, asked: QuoteCase) -> Case:
    """Raises `Refused` if they cannot enroll."""
    employee = asked.employee.snapshot()
    request = Request(event=asked.event, event_date=asked.event_date, plan_year=asked.plan_year)
    window = eligibility.decide(catalog, employee, request, asked.today, History())
    plan_year = catalog.years[window.year]
    partner = next((person for each in asked.household if not (person := each.person()).is_child), None)
    approvals = tuple(
        Approval(
            benefit=code,
            starts_on=date.min,
            amount=amount,
            partner=partner if plan_year.by_code[code].insures is Insured.PARTNER else None,
        )
        for code, amount in asked.held.items()
        if code in plan_year.by_code
    )
    history = History(approvals=approvals)
    return Case(plan_year=plan_year, employee=employee, today=asked.today, window=window, history=history)


def household_of(case: Case, asked: QuoteCase) -> Elections:
    """The case's people and facts, with nothing chosen. A child too old for every benefit is simply on none."""
    everyone = [each.person() for each in asked.household]
    people = [each for each in everyone if not case.plan_year.has_outgrown(each, case.starts_on)]
    household.check(case, people)
    return Elections(people=tuple(people), hsa_facts=asked.hsa_facts, care_facts=asked.care_facts)


def price(catalog: Catalog, asked: QuoteCase) -> Statement:
    """Raises `Refused`, with the benefit's code if it is about one."""
    case = open_case(catalog, asked)
    elections = household_of(case, asked)
    for benefit in case.plan_year.decision_order:
        code, wanted = benefit.code, asked.choices.get(benefit.code)
        if wanted is None or wanted.plan == WAIVED or 0 in (wanted.amount, wanted.multiple):
            is_given = benefit.automatic and wanted is None
            choice = (
                default_election.given(case, elections, benefit) if is_given else offers.waive(case, elections, benefit)
            )
        else:
            if wanted.covers is not None:
                elections = offers.cover(case, elections, benefit, _called(wanted.covers, asked, benefit))
            choice = Choice(plan=wanted.plan, amount=wanted.amount or 0, multiple=wanted.multiple or 0)
            choice = offers.take(case, elections, benefit, choice) or WAIVER
        elections = elections.choosing(code, choice)
    for code in asked.choices.keys() - case.plan_year.by_code.keys():
        elections = elections.choosing(code, Choice(plan=code))
    return verify(case, elections, needs_beneficiaries=False)


def _called(names: Sequence[str], asked: QuoteCase, benefit: Benefit) -> list[Person]:
    for name in set(names) - {each.name for each in asked.household}:
        refused = Refused(Reason.NOT_COVERABLE, name=name, benefit=benefit)
        refused.benefit = benefit.code
        raise refused
    return [each.person() for each in asked.household if each.name in names]


def result(catalog: Catalog, asked: QuoteCase) -> Json:
    try:
        statement = price(catalog, asked)
    except Refused as refused:
        return {"name": asked.name, "refused": refused.benefit or "eligibility", "reason": wording.explain(refused)}
    return {"name": asked.name, "refused": None, "lines": lines_of(statement), "total": f"{statement.total_now:.2f}"}


def lines_of(statement: Statement) -> Json:
    """Each line's figures for one ordinary deduction date, as `quote` and a scenario's state give them."""
    found = {}
    for quote in statement.quotes:
        line, figures = quote.line, dict[str, str | None]()
        if line.kind != ADJUSTMENT:
            figures["starts_on"] = line.starts_on.isoformat()
        if line.plan_code:
            figures["plan"] = line.plan_code
        if line.kind == PEOPLE:
            figures["tier"] = line.tier.code
        if line.amount:
            figures |= {"cover": str(to_cents(line.cover)), "cover_in_force": str(to_cents(line.cover_in_force))}
        figures["employee"] = f"{quote.per_paycheck_now:.2f}"
        if line.rate and line.kind != ADJUSTMENT:
            figures["employer"] = None if (part := quote.employer_per_paycheck) is None else f"{part:.2f}"
        found[line.benefit] = figures
    return found


def misses(expected: Any, actual: Any, path: str = "") -> list[str]:
    """Only the keys that are expected are compared, except that `lines` must have no other benefit."""
    if not isinstance(expected, dict) or not isinstance(actual, dict):
        is_number = isinstance(expected, Decimal | int) and not isinstance(expected, bool)
        wanted = f"{expected:.2f}" if is_number else expected
        return (
            []
            if wanted == actual
            else [f"{path}: expected {json.dumps(wanted, default=str)}, got {json.dumps(actual)}"]
        )
    keys = dict.fromkeys([*expected, *(actual if path == "lines" else ())])
    return [miss for key in keys for miss in misses(expected.get(key), actual.get(key), f"{path}.{key}".lstrip("."))]
