"""A plan that the employee and some of their household are on, such as medical, dental or legal.

A backdated change can start before a record that is already there. For the days in between it applies only its own
differences, so a June birth does not bring forward a marriage or a divorce that takes effect in July.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from policy.rules import hsa
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import MEDICAL, PEOPLE, Basis, Event, Relationship, mid_sentence
from policy.rules.dates import DAY
from policy.rules.elections import Elections, Person
from policy.rules.household import MOST_PEOPLE
from policy.rules.identity import ids_of
from policy.rules.kinds.base import Kind, as_covered, roles
from policy.rules.life_events import Change
from policy.rules.lines import Covered, Line, joined, line_on
from policy.rules.problems import Problem, named
from policy.rules.wording import listing


class PeopleKind(Kind):
    code = PEOPLE
    label = "A plan for the employee and their family, such as medical or dental"
    keys = frozenset({"covers", "child_age_limit", "tiers"})
    plan_keys = frozenset({"terms", "hsa_deposit"})
    bases = (Basis.FLAT, Basis.MEMBER, Basis.PER_100_OF_PAY)

    def problems(self, plan_year: PlanYear, benefit: Benefit) -> Iterator[Problem]:
        tiers = plan_year.tiers_of(benefit)
        partners = (False, True) if benefit.dependents.keys() - {Relationship.CHILD} else (False,)
        counts = range(MOST_PEOPLE + 1 if Relationship.CHILD in benefit.dependents else 1)
        households = ((partner, children) for children in counts for partner in partners)
        for partner, children in households:
            if not any(tier.fits(partner=partner, children=children) for tier in tiers):
                who = f"{'a' if partner else 'no'} spouse or partner and {children} child{'ren' * (children != 1)}"
                yield Problem(("tiers",), f"no tier in “{benefit.tiers}” fits an employee with {who}")
                break
        for plan in benefit.plans:
            place = (named("plan", plan.code), "hsa_deposit")
            if plan.hsa_deposit is not None and benefit.code != MEDICAL:
                yield Problem(place, "only a medical plan can be HSA-eligible")
            elif plan.hsa_deposit is not None and len(plan.hsa_deposit) not in (1, len(tiers)):
                yield Problem(place, f"it has {len(plan.hsa_deposit)} figures, and there are {len(tiers)} tiers")

    def changes(self, case: Case, elections: Elections, benefit: Benefit) -> Iterator[Change]:
        held, new = case.held_choice(benefit.code), elections.choice(benefit.code)
        if benefit.code in elections.choices and new != held:
            yield Change.SWITCH_PLAN if held and new else Change.JOIN_PLAN if new else Change.LEAVE_PLAN
        if elections.people is not None:
            before = {each.id: each for each in case.covered(case.held, benefit)} if case.held else {}
            for each in case.covered(elections, benefit):
                was = before.pop(each.id, None)
                if was is None or was.relationship is not each.relationship:
                    yield Change.ADD_CHILD if each.is_child else Change.ADD_PARTNER
            yield from (Change.DROP_CHILD if each.is_child else Change.DROP_PARTNER for each in before.values())

    def is_changed(self, case: Case, elections: Elections, benefit: Benefit) -> bool:
        if case.held is None or super().is_changed(case, elections, benefit):
            return True
        if _newborns_left_out(case, elections, benefit):
            return True
        meanwhile = _held_meanwhile(case, benefit)
        if meanwhile and roles(case.covered(case.held, benefit)) != roles(case.covered(elections, benefit)):
            return True
        line = case.held_line(benefit.code)
        if line is None or benefit.code != MEDICAL:
            return False
        # Whatever rules out the HSA also ends the employer's deposit, which the medical line carries.
        until = case.plan_year.hsa_last_day(elections.hsa_facts)
        if hsa.is_available(case, elections) and case.settled_on <= (until or date.max):
            return not line.hsa_deposits or line.hsa_until != until
        return bool(line.hsa_deposits)

    def line(self, case: Case, elections: Elections, benefit: Benefit) -> Line:
        line = super().line(case, elections, benefit)
        held = case.held_line(benefit.code) if case.held else None
        if held and held.plan_code == line.plan_code:
            # Those who stay on a plan are not charged as a year older because someone joins them.
            ages = {(person.id, person.birth_date): person.age for person in held.people}
            people = tuple(each.but(age=ages.get((each.id, each.birth_date), each.age)) for each in line.people)
            line = line.but(age=held.age, people=people) if held.age and line.age else line
            # Only a new plan or new people bring a new price.
            if not super().is_changed(case, elections, benefit) and held.tiers == line.tiers:
                line = line.but(rate=held.rate, rates_per_year=held.rates_per_year, covered_pay=held.covered_pay)
        plan = benefit.plan(line.plan_code)
        if plan and plan.hsa_deposit and hsa.is_available(case, elections):
            deposits = plan.hsa_deposit * (len(line.tiers) // len(plan.hsa_deposit))
            return line.but(hsa_deposits=deposits, hsa_until=case.plan_year.hsa_last_day(elections.hsa_facts))
        return line

    def lines(self, case: Case, elections: Elections, benefit: Benefit) -> list[Line]:
        new = self.line(case, elections, benefit) if elections.takes(benefit.code) else None
        held, day = case.held, case.start_of(benefit.code)
        if held is None or case.settled_on <= day:
            return [new] if new else []
        is_repriced = benefit.code in case.priced_for and super().is_changed(case, elections, benefit)
        is_switch = is_repriced or held.choice(benefit.code) != elections.choice(benefit.code)
        newborns, after = _newborns_left_out(case, elections, benefit), case.covered(elections, benefit)
        before = tuple(person for person in case.covered(held, benefit) if person.id not in ids_of(newborns))
        if new is None:
            kept = [] if is_switch else _held_meanwhile(case, benefit)
            return [_with_differences(case, benefit, line, before, after) for line in kept]

        # Someone who is added must be covered from the start, even on a plan that the employee was to join later.
        fills_gaps = is_switch or bool(ids_of(after) - ids_of(before))
        found: list[Line] = []
        for line in _held_meanwhile(case, benefit):
            found += new.within(day, line.starts_on - DAY) if fills_gaps else []
            if is_switch:
                [line] = new.but(people=_rated_for(case, benefit, new, line.people)).within(
                    line.starts_on, line.ends_on
                )
            elif line.plan_code == new.plan_code and held.hsa_facts != elections.hsa_facts:
                line = line.but(hsa_deposits=new.hsa_deposits, hsa_until=new.hsa_until)
            found.append(_with_differences(case, benefit, line, before, after))
            day = line.ends_on + DAY
        return joined(found + new.within(day if fills_gaps else case.settled_on))

    def describe(self, line: Line, elections: Elections) -> str:
        if len(line.people) < len(elections.people or ()):
            return f"{line.plan_name}, for {listing(['you', *(person.name for person in line.people)])}"
        return f"{line.plan_name}, {mid_sentence(line.tier.name)}"


def _newborns_left_out(case: Case, elections: Elections, benefit: Benefit) -> list[Person]:
    """A baby who was first added with some later change is still owed coverage from birth."""
    start = case.start_of(benefit.code)
    if case.window.event is not Event.BIRTH or case.settled_on <= start or not elections.takes(benefit.code):
        return []
    line = line_on(case.holding.lines, benefit.code, start)
    covered = ids_of(line.people) if line else set()
    born = (person for person in case.covered(elections, benefit) if person.birth_date == case.window.event_date)
    return [person for person in born if person.id not in covered]


def _held_meanwhile(case: Case, benefit: Benefit) -> list[Line]:
    own = sorted((line for line in case.holding.lines if line.benefit == benefit.code), key=lambda line: line.starts_on)
    return [part for line in own for part in line.within(case.start_of(benefit.code), case.settled_on - DAY)]


def _rated_for(case: Case, benefit: Benefit, line: Line, people: Sequence[Person]) -> tuple[Covered, ...]:
    by_member = line.rate is not None and line.rate.basis is Basis.MEMBER
    return tuple(as_covered(case, benefit, person, by_member=by_member) for person in people)


def _with_differences(
    case: Case, benefit: Benefit, line: Line, before: tuple[Person, ...], after: tuple[Person, ...]
) -> Line:
    """The line, with the differences between `before` and `after` made to its people."""
    gone = ids_of(before) - ids_of(after)
    found = {person.id: person for person in line.people if person.id not in gone}
    for person in (each for each in after if each.role not in roles(before)):
        if person.id in found or person.id not in ids_of(before):
            if not person.is_child:
                found = {key: each for key, each in found.items() if each.is_child}
            [found[person.id]] = _rated_for(case, benefit, line, [person])
    return line.but(people=tuple(found.values()))
