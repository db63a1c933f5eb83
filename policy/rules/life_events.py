"""Which changes fit which event. The HSA amount and the beneficiaries may change on any day."""

from enum import StrEnum

from policy.rules.case import Case
from policy.rules.codes import DEPENDENT_CARE, HEALTHCARE_FSA, LIMITED_FSA, Event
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
    ANSWER = "change that answer"


_ANY_EVENT = {Change.DEPENDENT_CARE, Change.PROTECTION, Change.ANSWER}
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


#: A refusal lists what an event does allow, and leaves out whatever this employer does not offer.
NEEDS = {
    Change.RAISE_FSA: {HEALTHCARE_FSA, LIMITED_FSA},
    Change.LOWER_FSA: {HEALTHCARE_FSA, LIMITED_FSA},
    Change.DEPENDENT_CARE: {DEPENDENT_CARE},
}


def require(case: Case, change: Change) -> None:
    event = case.window.event
    if case.window.unrestricted or change in FITS[event]:
        return
    if event is Event.NO_EVENT:
        raise Refused(Reason.NEEDS_LIFE_EVENT, change=change.value, days=case.plan_year.life_event_days)
    offered = set(case.plan_year.by_code)
    listed = (each for each in Change if each is not Change.ANSWER and offered & NEEDS.get(each, offered))
    allowed = [each.value for each in listed if each in FITS[event]]
    raise Refused(Reason.DOES_NOT_FIT_EVENT, change=change.value, event=event, allowed=allowed)
