"""Carrying a life event into a later plan year that is already elected."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from policy.rules import default_election, offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case, History, Window
from policy.rules.catalog import Catalog
from policy.rules.codes import ACCOUNT, HSA
from policy.rules.elections import WAIVER, Choice, Elections, Employee, Person
from policy.rules.identity import ids_of
from policy.rules.kinds import KINDS
from policy.rules.life_events import RULES
from policy.rules.refusals import Refused
from policy.rules.statement import Statement, price, verify


@dataclass(frozen=True)
class Carried:
    case: Case
    before: Statement
    after: Statement


def carry(
    catalog: Catalog,
    employee: Employee,
    today: date,
    history: History,
    event: Statement,
    before: Elections | None,
    *,
    chosen_since: frozenset[int] = frozenset(),
) -> Iterator[Carried]:
    """Each later year that the event changes. `before` is what the employee held in the event's own year.

    A year in `chosen_since` was elected with the event in mind, so it only loses those who are no longer eligible.
    """
    for year, plan_year in catalog.years.items():
        if year <= event.plan_year or event.event not in RULES or history.of(year).elections is None:
            continue
        window = Window(
            year=year,
            event=event.event,
            event_date=event.event_date,
            starts_on=plan_year.starts_on,
            unrestricted=True,
            accounts_from=plan_year.nearest_day(today),
            people=event.event_people,
        )
        case = Case(plan_year=plan_year, employee=employee, today=today, window=window, history=history)
        held, was, now = case.held or Elections(), before or Elections(), event.elections
        if year in chosen_since:
            elections = _without(held, was, now) if RULES[event.event].ends else held
        else:
            elections = _with_choices(case, _with_people(case, _without(held, was, now), was, event), was, now)
        if overstaying := _overstaying(case, was, event):
            window = replace(window, starts_on=case.settled_on, looks_forward_to=case.settled_on)
            case = replace(case, window=replace(window, removed_from=plan_year.starts_on, people=overstaying))
        elif elections == held:
            continue
        try:
            after = verify(case, _within_the_rules(case, elections), needs_beneficiaries=False)
            as_elected = price(case, held)
        except Refused:
            # HR gets a task to go over that year with the employee.
            continue
        if after.changed or after.elections.people != held.people:
            yield Carried(case, as_elected, after)


def _overstaying(case: Case, was: Elections, event: Statement) -> tuple[str, ...]:
    """Those who are no longer eligible, and whom that year has dropped already, but only from some later day."""
    if not RULES[event.event].ends:
        return ()
    gone = ids_of(was.people or ()) - ids_of(event.elections.people or ())
    covered = ids_of(each for line in case.holding.lines for each in line.people)
    return tuple(sorted((gone & covered) - ids_of((case.held and case.held.people) or ())))


def _counterpart(person: Person, elections: Elections) -> Person | None:
    """Someone who was entered afresh for the other year has another ID there."""
    alike = (each for each in elections.people or () if each.birth_date == person.birth_date)
    return elections.person(person.id) or next((each for each in alike if each.first_name == person.first_name), None)


def _without(held: Elections, was: Elections, now: Elections) -> Elections:
    gone = [_counterpart(each, held) for each in was.people or () if now.person(each.id) is None]
    return held.but(people=tuple(each for each in held.people or () if each not in gone))


def _with_people(case: Case, held: Elections, was: Elections, event: Statement) -> Elections:
    """Those whom the event added, married, or put on or off a plan."""
    people, covers = {each.id: each for each in held.people or ()}, dict(held.covers)
    for person in event.elections.people or ():
        earlier, there = was.person(person.id), _counterpart(person, held)
        if earlier is None and there is None:
            is_too_old = case.plan_year.has_outgrown(person, case.starts_on)
            there = None if is_too_old else people.setdefault(person.id, person)
        elif there and earlier and earlier.relationship is not person.relationship:
            people[there.id] = there.but(relationship=person.relationship)
        if there is None:
            continue
        for code in (each.code for each in case.plan_year.benefits if each.dependents):
            is_on = person.id in event.elections.covers.get(code, (person.id,))
            if earlier is None or is_on != (person.id in was.covers.get(code, (person.id,))):
                others = tuple(each for each in covers.get(code, people) if each != there.id)
                if code in covers or not is_on:
                    covers[code] = (*others, there.id) if is_on else others
    return held.but(people=tuple(people.values()), covers=covers)


def _with_choices(case: Case, held: Elections, was: Elections, now: Elections) -> Elections:
    """A plan follows the event unless something else was chosen for that year. An account is elected by the year."""
    facts = {code: answer for code, answer in now.facts.items() if was.facts.get(code) != answer}
    held = held.but(facts=held.facts | facts)
    if now.hsa_facts.medicare_from != was.hsa_facts.medicare_from or now.hsa_facts.bars != was.hsa_facts.bars:
        bars = {"bars": now.hsa_facts.bars, "medicare_from": now.hsa_facts.medicare_from}
        held = held.but(hsa_facts=held.hsa_facts.but(**bars))
    for benefit in case.plan_year.decision_order:
        old, new = (default_election.carried_over(case, held, benefit, e.choice(benefit.code)) for e in (was, now))
        if benefit.kind != ACCOUNT and old != new and held.choice(benefit.code) == old:
            held = held.choosing(benefit.code, new)
    return held


def _within_the_rules(case: Case, said: Elections) -> Elections:
    """What the event has ruled out ends, and what it has left too high comes down."""
    elections = said.but(choices={})
    for benefit in case.plan_year.decision_order:
        elections = elections.choosing(benefit.code, _nearest(case, elections, benefit, said.choice(benefit.code)))
    return elections


def _nearest(case: Case, elections: Elections, benefit: Benefit, wanted: Choice) -> Choice:
    def candidates() -> Iterator[Choice]:
        yield wanted
        if benefit.kind != ACCOUNT or benefit.code == HSA:
            yield KINDS[benefit.kind].renew(case, elections, benefit, wanted)
        yield case.held_choice(benefit.code)

    for choice in candidates() if wanted else ():
        try:
            return offers.take(case, elections, benefit, choice)
        except Refused:
            continue
    return default_election.given(case, elections, benefit) if benefit.automatic else WAIVER
