"""The lines that a change makes for medical, dental or vision.

A backdated change can start before a record that is already there. For the days in between it applies only its own
differences, so a June birth does not bring forward a marriage or a divorce that takes effect in July.
"""

from collections.abc import Sequence

from policy.rules import life_events, plans
from policy.rules.case import Case
from policy.rules.codes import Benefit, Event, Tier
from policy.rules.dates import DAY
from policy.rules.elections import Elections, Person
from policy.rules.lines import Covered, Line, line_on


def is_changed(case: Case, elections: Elections, benefit: Benefit, *, has_hsa: bool) -> bool:
    held = case.held
    if held is None:
        return True
    if elections.choice(benefit) is None:
        return False
    if life_events.differs(held, elections, benefit) or _newborns_left_out(case, elections, benefit):
        return True
    if set(held.covered(benefit)) != set(elections.covered(benefit)) and _held_meanwhile(case, benefit):
        return True
    line = line_on(case.holding.lines, benefit, case.settled_on)
    if line is None or benefit is not Benefit.MEDICAL:
        return False
    # Whatever rules out the HSA also ends the employer's deposit, which the medical line carries.
    until = elections.hsa_facts.last_day(case.plan_year.year)
    if has_hsa and case.settled_on <= (until or case.settled_on):
        return not line.hsa_deposits or line.hsa_until != until
    return bool(line.hsa_deposits)


def lines(case: Case, elections: Elections, benefit: Benefit, *, has_hsa: bool) -> list[Line]:
    """From the day the change starts, in order. If the plan is taken, the last runs to the end of the year."""
    new = _new_line(case, elections, benefit, has_hsa) if elections.takes(benefit) else None
    held = case.held
    if held is None or case.settled_on == case.starts_on:
        return [new] if new else []

    is_switch = held.choice(benefit) != elections.choice(benefit)
    newborns, after = _newborns_left_out(case, elections, benefit), elections.covered(benefit)
    before = tuple(person for person in held.covered(benefit) if person not in newborns)
    if new is None:
        kept = [] if is_switch else _held_meanwhile(case, benefit)
        return [line.but(people=_adjusted(case, line.people, before, after)) for line in kept]

    # Someone who is added must be covered from the start, even on a plan that the employee was to join later.
    gone = [person for person in before if person not in after]
    fills_gaps = is_switch or any(_earlier_self(person, gone) is None for person in after if person not in before)
    found: list[Line] = []
    day = case.starts_on
    for line in _held_meanwhile(case, benefit):
        found += new.within(day, line.starts_on - DAY) if fills_gaps else []
        if is_switch:
            [line] = new.but(people=line.people).within(line.starts_on, line.ends_on)
        elif line.plan_code == new.plan_code and held.hsa_facts != elections.hsa_facts:
            line = line.but(hsa_deposits=new.hsa_deposits, hsa_until=new.hsa_until)
        found.append(line.but(people=_adjusted(case, line.people, before, after)))
        day = line.ends_on + DAY
    return _joined(found + new.within(day if fills_gaps else case.settled_on))


def _newborns_left_out(case: Case, elections: Elections, benefit: Benefit) -> list[Person]:
    """A baby who was first added with some later change is still owed coverage from birth."""
    if case.window.event is not Event.BIRTH or case.settled_on == case.starts_on or not elections.takes(benefit):
        return []
    line = line_on(case.holding.lines, benefit, case.starts_on)
    covered = {person.name for person in line.people} if line else set()
    born = (person for person in elections.covered(benefit) if person.birth_date == case.window.event_date)
    return [person for person in born if person.name not in covered]


def _new_line(case: Case, elections: Elections, benefit: Benefit, has_hsa: bool) -> Line:
    plan = plans.choose(case, benefit, str(elections.choice(benefit)))
    has_hsa = has_hsa and plan.hsa_eligible
    # Only a new plan or new people bring a new price.
    is_same = case.held is not None and not life_events.differs(case.held, elections, benefit)
    carried = line_on(case.holding.lines, benefit, case.settled_on) if is_same else None
    return Line(
        benefit=benefit,
        starts_on=case.starts_on,
        ends_on=case.plan_year.ends_on,
        plan_code=plan.code,
        plan_name=plan.name,
        rates=dict((carried if carried and carried.plan_code == plan.code else plan).rates),
        people=tuple(_covered(case, person) for person in elections.covered(benefit)),
        hsa_deposits={tier: plan.hsa_deposit(tier) for tier in Tier} if has_hsa else {},
        hsa_until=elections.hsa_facts.last_day(case.plan_year.year) if has_hsa else None,
    )


def _covered(case: Case, person: Person) -> Covered:
    return Covered(**vars(person), last_day=case.plan_year.last_day_for(person))


def _held_meanwhile(case: Case, benefit: Benefit) -> list[Line]:
    own = sorted((line for line in case.holding.lines if line.benefit is benefit), key=lambda line: line.starts_on)
    return [part for line in own for part in line.within(case.starts_on, case.settled_on - DAY)]


def _earlier_self(person: Person, before: Sequence[Person]) -> Person | None:
    """The same person, though their name or their birth date may have been corrected."""
    alike = (
        each for each in before if (each.birth_date, each.relationship) == (person.birth_date, person.relationship)
    )
    return next((each for each in before if each.name == person.name), None) or next(alike, None)


def _adjusted(
    case: Case, people: tuple[Covered, ...], before: tuple[Person, ...], after: tuple[Person, ...]
) -> tuple[Covered, ...]:
    """`people`, with the differences between `before` and `after`."""
    gone = [person for person in before if person not in after]
    found = {person.name: person for person in people}
    for person in gone:
        found.pop(person.name, None)
    for person in (each for each in after if each not in before):
        earlier = _earlier_self(person, gone)
        if earlier is None or any(each.name == earlier.name for each in people):
            if not person.is_child:
                found = {name: each for name, each in found.items() if each.is_child}
            found[person.name] = _covered(case, person)
    return tuple(found.values())


def _joined(lines: list[Line]) -> list[Line]:
    """Neighbors that differ only in their dates become one line."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        stretched = line.but(starts_on=last.starts_on)
        is_alike = last.but(ends_on=line.ends_on, people=line.people) == stretched
        if is_alike and set(last.people) == set(line.people) and last.ends_on + DAY == line.starts_on:
            joined[-1] = stretched
        else:
            joined.append(line)
    return joined
