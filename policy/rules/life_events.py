"""Which changes fit which event. The HSA amount and the beneficiaries may change on any day."""

from collections.abc import Iterator
from enum import StrEnum

from policy.rules.case import Case
from policy.rules.codes import DISABILITY, HEALTH_PLANS, Benefit, Event
from policy.rules.elections import NOTHING, Elections
from policy.rules.refusals import Reason, Refused


class Change(StrEnum):
    ADD_PARTNER = "add a spouse or partner"
    ADD_CHILD = "add a child"
    DROP_PARTNER = "drop a spouse or partner"
    DROP_CHILD = "drop a child"
    JOIN_PLAN = "join a plan"
    SWITCH_PLAN = "switch plans"
    LEAVE_PLAN = "leave a plan"
    RAISE_FSA = "raise a healthcare FSA"
    LOWER_FSA = "lower a healthcare FSA"
    DEPENDENT_CARE = "change dependent care"
    PROTECTION = "change life or disability coverage"


_ANY_EVENT = {Change.DEPENDENT_CARE, Change.PROTECTION}
# The employee and the children may have been on the plan of the spouse who has gone.
_LOSING = _ANY_EVENT | {Change.DROP_PARTNER, Change.ADD_CHILD, Change.JOIN_PLAN, Change.RAISE_FSA, Change.LOWER_FSA}
_GAINING = _ANY_EVENT | {Change.ADD_PARTNER, Change.ADD_CHILD, Change.JOIN_PLAN, Change.SWITCH_PLAN, Change.RAISE_FSA}

FITS: dict[Event, set[Change]] = {
    Event.NO_EVENT: set(),
    # Marriage and Medicaid can also bring other cover, so they allow leaving this one.
    Event.MARRIAGE: set(Change),
    Event.MEDICAID_CHIP: set(Change) - {Change.RAISE_FSA, Change.LOWER_FSA},
    Event.BIRTH: _GAINING,
    Event.ADOPTION: _GAINING,
    Event.LOSS_OF_COVERAGE: _GAINING,
    Event.DIVORCE: _LOSING,
    Event.DEATH_OF_DEPENDENT: _LOSING | {Change.DROP_CHILD},
}


def check(case: Case, elections: Elections) -> None:
    """Unanswered elections are passed over, so a draft can be checked as it grows."""
    if case.window.unrestricted:
        return
    for change in between(case.held or NOTHING, elections):
        require(case, change)


def require(case: Case, change: Change) -> None:
    event = case.window.event
    if case.window.unrestricted or change in FITS[event]:
        return
    if event is Event.NO_EVENT:
        raise Refused(Reason.NEEDS_LIFE_EVENT, change=change.value, days=case.plan_year.life_event_days)
    allowed = [each.value for each in Change if each in FITS[event]]
    raise Refused(Reason.DOES_NOT_FIT_EVENT, change=change.value, event=event, allowed=allowed)


def differs(held: Elections, elections: Elections, benefit: Benefit) -> bool:
    if held.choice(benefit) != elections.choice(benefit):
        return True
    on_a_plan = benefit in HEALTH_PLANS and held.takes(benefit)
    return on_a_plan and set(held.covered(benefit)) != set(elections.covered(benefit))


def between(held: Elections, new: Elections) -> Iterator[Change]:
    answered = [benefit for benefit in Benefit if new.choice(benefit) is not None]
    for benefit in HEALTH_PLANS:
        if benefit in answered and new.choice(benefit) != held.choice(benefit):
            both = held.takes(benefit) and new.takes(benefit)
            yield Change.SWITCH_PLAN if both else Change.JOIN_PLAN if new.takes(benefit) else Change.LEAVE_PLAN
        if new.people is not None:
            before, after = set(held.covered(benefit)), set(new.covered(benefit))
            yield from (Change.ADD_CHILD if each.is_child else Change.ADD_PARTNER for each in after - before)
            staying = {each.name for each in after}
            dropped = (each for each in before if each.name not in staying)
            yield from (Change.DROP_CHILD if each.is_child else Change.DROP_PARTNER for each in dropped)

    for account in (Benefit.HEALTHCARE_FSA, Benefit.LIMITED_FSA):
        # A limited-purpose FSA ends by itself with the plan that it goes with.
        ends_with_plan = account is Benefit.LIMITED_FSA and new.medical != held.medical and not new.takes(account)
        if account in answered and new.amount(account) != held.amount(account) and not ends_with_plan:
            yield Change.RAISE_FSA if new.amount(account) > held.amount(account) else Change.LOWER_FSA
    if Benefit.DEPENDENT_CARE in answered and new.dependent_care != held.dependent_care:
        yield Change.DEPENDENT_CARE
    if any(each in answered and new.choice(each) != held.choice(each) for each in (Benefit.LIFE, *DISABILITY)):
        yield Change.PROTECTION
