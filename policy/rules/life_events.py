"""What each life event permits, for whom, and from which day. docs/rules.md gives the authority for each row.

The HSA amount and the beneficiaries need no event: they may change on any day.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import DEPENDENT_CARE, HEALTH_PLANS, HEALTHCARE_FSA, LIMITED_FSA, Event, Relationship
from policy.rules.dates import DAY
from policy.rules.elections import Elections, Employee, Person
from policy.rules.identity import ids_of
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
    RAISE_CARE = "raise dependent care"
    LOWER_CARE = "lower dependent care"
    PROTECTION = "change life or disability coverage"
    ANSWER = "change that answer"


class Reach(Enum):
    """The benefits whose election may change."""

    EVERY_BENEFIT = auto()
    HEALTH = auto()
    #: Those whose plans on offer to this employee have changed.
    NEW_OFFERS = auto()


class Start(Enum):
    """Whatever is not named here starts on the employer's usual day after the request."""

    USUAL = auto()
    HEALTH_PLANS_ON_THE_DAY = auto()
    REMOVAL_THE_NEXT_DAY = auto()
    AFTER_THE_WAIT = auto()


@dataclass(frozen=True)
class Rule:
    permits: set[Change]
    #: What HR usually asks to see.
    proof: str
    reach: Reach = Reach.EVERY_BENEFIT
    start: Start = Start.USUAL
    #: Whom it brings into the household.
    brings: Relationship | None = None
    #: Who may stop being eligible through it. That can be reported however late.
    ends: tuple[Relationship, ...] = ()
    #: Nobody may be added or dropped but the people whom it happened to.
    only_its_people: bool = False
    #: The plan year's setting for the days to report it. None for no deadline.
    days: str | None = "life_event_days"
    #: So that there is neither a gap nor an overlap.
    may_be_ahead: bool = False


SPOUSE, PARTNER, CHILD = Relationship.SPOUSE, Relationship.DOMESTIC_PARTNER, Relationship.CHILD
ADDS, DROPS = {Change.ADD_PARTNER, Change.ADD_CHILD}, {Change.DROP_PARTNER, Change.DROP_CHILD}
_PLANS = {Change.JOIN_PLAN, Change.SWITCH_PLAN, Change.LEAVE_PLAN}
_FSA, _CARE = {Change.RAISE_FSA, Change.LOWER_FSA}, {Change.RAISE_CARE, Change.LOWER_CARE}
_STATUS = _CARE | {Change.PROTECTION, Change.ANSWER}
_GAINING = _STATUS | ADDS | {Change.JOIN_PLAN, Change.SWITCH_PLAN, Change.RAISE_FSA}
# The employee and the children may have been on the plan of the spouse who has gone.
_LOSING = _STATUS | DROPS | _FSA | {Change.ADD_CHILD, Change.JOIN_PLAN}

RULES: dict[Event, Rule] = {
    # A marriage can also bring other coverage, so it allows leaving this one.
    Event.MARRIAGE: Rule(set(Change), "a marriage certificate", brings=SPOUSE),
    Event.BIRTH: Rule(
        _GAINING, "a birth certificate or the hospital's record", start=Start.HEALTH_PLANS_ON_THE_DAY, brings=CHILD
    ),
    Event.ADOPTION: Rule(
        _GAINING, "the adoption or placement papers", start=Start.HEALTH_PLANS_ON_THE_DAY, brings=CHILD
    ),
    Event.DIVORCE: Rule(_LOSING, "the divorce decree", ends=(SPOUSE,)),
    Event.DEATH_OF_DEPENDENT: Rule(
        _LOSING, "a death certificate", start=Start.REMOVAL_THE_NEXT_DAY, ends=(SPOUSE, PARTNER, CHILD)
    ),
    Event.NEW_PARTNERSHIP: Rule(
        ADDS | {Change.PROTECTION, Change.ANSWER}, "the registration, or an affidavit", brings=PARTNER
    ),
    Event.PARTNERSHIP_ENDED: Rule(
        DROPS | {Change.PROTECTION, Change.ANSWER}, "a signed statement that it has ended", ends=(PARTNER,)
    ),
    Event.CHILD_INELIGIBLE: Rule(
        {Change.DROP_CHILD, Change.LOWER_FSA, Change.LOWER_CARE}, "a signed statement of the reason", ends=(CHILD,)
    ),
    Event.LOSS_OF_COVERAGE: Rule(
        _GAINING, "a letter from the other plan, with the last day of coverage", may_be_ahead=True
    ),
    Event.GAINED_COVERAGE: Rule(
        DROPS | {Change.LEAVE_PLAN, Change.ANSWER},
        "a letter from the other plan, with who is on it and from when",
        reach=Reach.HEALTH,
        only_its_people=True,
        may_be_ahead=True,
    ),
    Event.MEDICAID_CHIP: Rule(
        ADDS | DROPS | _PLANS | {Change.ANSWER},
        "the state's notice",
        reach=Reach.HEALTH,
        days="medicaid_days",
        may_be_ahead=True,
    ),
    Event.MEDICARE: Rule(
        DROPS | {Change.SWITCH_PLAN, Change.LEAVE_PLAN, Change.LOWER_FSA, Change.ANSWER},
        "the Medicare card",
        reach=Reach.HEALTH,
        only_its_people=True,
        may_be_ahead=True,
    ),
    Event.COURT_ORDER: Rule(
        {Change.ADD_CHILD, Change.JOIN_PLAN},
        "the order",
        reach=Reach.HEALTH,
        brings=CHILD,
        only_its_people=True,
        days=None,
    ),
    Event.MOVE: Rule(_PLANS, "the new address in the directory", reach=Reach.NEW_OFFERS),
    Event.CARE_CHANGE: Rule(_CARE, "the provider's notice or bill", may_be_ahead=True),
    Event.CHILD_TURNED_13: Rule({Change.LOWER_CARE}, "the child's birth date", may_be_ahead=True),
    # Someone who had no coverage enrolls as a new hire does, with no restriction.
    Event.NEWLY_ELIGIBLE: Rule(
        set(Change) - DROPS,
        "their hours and class in the directory's history",
        reach=Reach.NEW_OFFERS,
        start=Start.AFTER_THE_WAIT,
        days="new_hire_days",
    ),
}
#: The accounts that each change is about. A refusal does not list one that the employer lacks.
_ACCOUNTS = dict.fromkeys(_FSA, (HEALTHCARE_FSA, LIMITED_FSA)) | dict.fromkeys(_CARE, (DEPENDENT_CARE,))
_BOTH_WAYS = (
    (ADDS, "add someone"),
    (DROPS, "drop someone"),
    (_FSA, "change a healthcare FSA"),
    (_CARE, "change dependent care"),
)
#: A child born this close to a birth, and not with it, most likely has a mistyped date.
_PREGNANCY = 270 * DAY


def benefits_in_reach(
    rule: Rule, plan_year: PlanYear, employee: Employee, earlier: Iterable[Employee]
) -> frozenset[str] | None:
    """None for all of them. `earlier` is the employee as their records have them."""
    if rule.reach is not Reach.NEW_OFFERS:
        return frozenset((*HEALTH_PLANS, HEALTHCARE_FSA, LIMITED_FSA)) if rule.reach is Reach.HEALTH else None

    def offered(benefit: Benefit, someone: Employee) -> list[str]:
        plans = (plan.code for plan in benefit.plans if plan.when.fits_job(someone))
        return [benefit.code, *plans] if benefit.when.fits_job(someone) else []

    return frozenset(
        each.code for was in earlier for each in plan_year.benefits if offered(each, was) != offered(each, employee)
    )


def permitted(case: Case) -> list[Change]:
    """What this occasion allows, of what the employer offers."""
    window, rule = case.window, RULES.get(case.window.event)
    permits = set(Change) if window.unrestricted else rule.permits if rule else set()
    if window.is_late:
        permits = permits & DROPS
    offered = case.plan_year.by_code.keys()
    return [each for each in Change if each in permits and not offered.isdisjoint(_ACCOUNTS.get(each, offered))]


def in_words(changes: Sequence[Change]) -> list[str]:
    """What goes both ways is said once."""
    pairs = {change: words for both, words in _BOTH_WAYS if both <= set(changes) for change in both}
    return list(dict.fromkeys(pairs.get(each, each.value) for each in changes if each is not Change.ANSWER))


def require(case: Case, change: Change, benefit: Benefit | None = None) -> None:
    window, plan_year = case.window, case.plan_year
    if window.unrestricted:
        return
    if window.event is Event.NO_EVENT:
        raise Refused(Reason.NEEDS_LIFE_EVENT, change=change.value, days=plan_year.life_event_days)
    if change not in (allowed := permitted(case)):
        if window.is_late:
            raise Refused(Reason.ONLY_REMOVAL_IS_LATE, change=change.value, event=window.event)
        raise Refused(Reason.DOES_NOT_FIT_EVENT, change=change.value, event=window.event, allowed=in_words(allowed))
    if change in _PLANS and not window.includes_employee:
        raise Refused(Reason.NOT_ITS_PERSON, event=window.event, names=["you"], people=())
    if benefit is None or change in ADDS | DROPS:
        return
    if window.benefits is not None and benefit.code not in window.benefits:
        reached = [each for each in plan_year.benefits if each.code in window.benefits and each.plans]
        raise Refused(Reason.BENEFIT_OUTSIDE_EVENT, benefit=benefit, event=window.event, reached=reached)
    if (start := case.asked_from(benefit.code)) > plan_year.ends_on:
        raise Refused(Reason.STARTS_NEXT_YEAR, benefit=benefit, start=start, year=plan_year.year)


# Whom it is about


def check_who_stays(case: Case, people: Iterable[Person]) -> None:
    """Refuse anyone whom the event has made ineligible, or who does not match it."""
    window, held = case.window, case.held or Elections()
    if (rule := RULES.get(window.event)) is None:
        return
    for person in people:
        before = held.person(person.id)
        is_former_partner = before is not None and rule.ends == (before.relationship,) and not before.is_child
        if is_former_partner or (rule.ends and person.id in (window.people or ())):
            raise Refused(Reason.NO_LONGER_ELIGIBLE, name=person.name, event=window.event)
        if rule.brings in (SPOUSE, PARTNER) and person.relationship not in (rule.brings, CHILD):
            raise Refused(Reason.WRONG_PARTNER, name=person.name, event=window.event, relationship=rule.brings)
        is_added_at_birth = window.event is Event.BIRTH and person.is_child and before is None
        if is_added_at_birth and window.event_date and DAY < abs(person.birth_date - window.event_date) < _PREGNANCY:
            raise Refused(Reason.NOT_THE_NEWBORN, name=person.name, born=person.birth_date, date=window.event_date)


def check_who_changes(case: Case, elections: Elections) -> None:
    """Until the event's people have been named, they are whoever is added or dropped."""
    named = case.window.people
    if named is not None and (others := [each for each in affected(case, elections) if each.id not in named]):
        names = [each.name for each in others]
        raise Refused(Reason.NOT_ITS_PERSON, event=case.window.event, names=names, people=tuple(others))


def affected(case: Case, elections: Elections) -> list[Person]:
    """Those who are added or dropped in a way that the event permits only for its own people."""
    window, held = case.window, case.held or Elections(people=())
    rule = RULES.get(window.event)
    if rule is None or window.unrestricted or elections.people is None or not (rule.only_its_people or rule.ends):
        return []
    if rule.brings:
        return _joining(case, held, elections)
    # When the employee leaves a plan for Medicare, the family has no way to stay on it.
    as_held = window.event is Event.MEDICARE and window.includes_employee
    return _joining(case, elections.but(choices=held.choices | ({} if as_held else elections.choices)), held)


def _joining(case: Case, before: Elections, after: Elections) -> list[Person]:
    """Those who come into the household, or onto a health plan."""
    found = {each.id: each for each in after.people or () if before.person(each.id) is None}
    for benefit in case.plan_year.benefits:
        if benefit.code in HEALTH_PLANS and after.takes(benefit.code):
            already = ids_of(case.covered(before, benefit)) if before.takes(benefit.code) else set()
            found |= {each.id: each for each in case.covered(after, benefit) if each.id not in already}
    return list(found.values())


def check_has_its_child(case: Case, elections: Elections) -> None:
    """A birth, an adoption or a court order is about a child, who must be in the household by the end."""
    window, rule = case.window, RULES.get(case.window.event)
    if rule is None or rule.brings is not CHILD or window.unrestricted:
        return
    if not any(CHILD in each.dependents for each in case.plan_year.benefits):
        return
    children = [each for each in elections.people or () if each.is_child]
    if window.event is Event.BIRTH:
        own = [each for each in children if each.birth_date == window.event_date]
    else:
        new = ids_of(_joining(case, case.held or Elections(), elections)) | set(window.people or ())
        own = [each for each in children if each.id in new and each.birth_date <= (window.event_date or case.today)]
    if not own:
        reason = Reason.NEEDS_NEWBORN if window.event is Event.BIRTH else Reason.NEEDS_CHILD
        raise Refused(reason, event=window.event, date=window.event_date)
