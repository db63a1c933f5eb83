"""What someone who does nothing is given."""

from dataclasses import dataclass, field

from policy.rules import offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import DefaultElection
from policy.rules.elections import WAIVER, Choice, Elections
from policy.rules.kinds import KINDS
from policy.rules.kinds.base import open_plans
from policy.rules.refusals import Reason, Refused


@dataclass(frozen=True)
class Default:
    elections: Elections
    #: By benefit code: why last year's choice could not be kept. An FSA, which never is, has no entry.
    lost: dict[str, Refused] = field(default_factory=dict)


def decide(case: Case, last_year: Elections | None) -> Default:
    """Last year's choices if HR keeps them, as far as this year's rules allow; then each benefit's `default`."""
    plan_year = case.plan_year
    kept = last_year if last_year and plan_year.default_election is DefaultElection.KEEP else Elections()
    people = (p for p in kept.people or () if not plan_year.has_outgrown(p, case.starts_on))
    # Beneficiaries belong to no year, so they stand even when nothing else is kept.
    named = {name: getattr(last_year or kept, name) for name in ("beneficiaries", "contingent_beneficiaries")}
    elections, lost = kept.but(people=tuple(people), choices={}, **named), {}
    for code in filter(kept.takes, kept.choices.keys() - plan_year.by_code.keys()):
        lost[code] = Refused(Reason.NOT_OFFERED, benefit=code.replace("_", " "), year=plan_year.year)

    for benefit in plan_year.decision_order:
        code, choice = benefit.code, WAIVER
        if kept.takes(code):
            try:
                offers.check_open(case, elections, benefit)
                carried = carried_over(case, elections, benefit, kept.choice(code))
                if choice := KINDS[benefit.kind].renew(case, elections, benefit, carried):
                    choice = offers.take(case, elections, benefit, choice)
            except Refused as refused:
                choice, lost[code] = WAIVER, refused
        # Someone who turned a benefit down last year is not put on its default plan.
        if not choice and (benefit.automatic or code in lost or code not in kept.choices):
            choice = given(case, elections, benefit)
            if choice and not benefit.automatic and code not in lost and elections.people:
                elections = elections.but(covers=elections.covers | {code: ()})
        elections = elections.choosing(code, choice)
    return Default(elections, lost)


def carried_over(case: Case, elections: Elections, benefit: Benefit, last_year: Choice) -> Choice:
    """Last year's choice, on the plan that has taken over its members if its own is gone."""
    plans = open_plans(case, elections, benefit)
    if not last_year.plan or any(plan.code == last_year.plan for plan in plans):
        return last_year
    successor = next((plan for plan in plans if last_year.plan in plan.replaces), None)
    return last_year.but(plan=successor.code) if successor else last_year


def given(case: Case, elections: Elections, benefit: Benefit) -> Choice:
    """The least of a benefit's default plan if it is open to them, or else of an automatic benefit."""
    if not (benefit.default or benefit.automatic) or not offers.is_open(case, elections, benefit):
        return WAIVER
    options = KINDS[benefit.kind].options(case, elections, benefit)
    preferred = [each for each in options if each.plan == benefit.default]
    return next(iter(preferred or (options if benefit.automatic else ())), WAIVER)
