from enrollment.engine.markdown import listing, sentences
from enrollment.guide.presenter import life_events, phrases
from policy.rules import hsa
from policy.rules.case import Case, Window
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import MEDICAL, Event
from policy.rules.dates import long_date
from policy.rules.eligibility import enrollment_deadline


def reason(window: Window) -> str:
    if window.event_date:
        return f"{window.event.label} on {long_date(window.event_date)}"
    return f"{window.year} {window.event.phrase}" if window.event is Event.OPEN_ENROLLMENT else window.event.label


def accepted(case: Case) -> str:
    window = case.window
    if window.event is Event.NO_EVENT:
        return f"For {window.year}: {what_may_change(case)}"
    if window.event.is_life_event:
        return life_events.noted(case, reason(window))
    if window.event is Event.OPEN_ENROLLMENT:
        return sentences(f"You're eligible for {window.year} open enrollment.", dates(case))
    return sentences("Welcome aboard! You're eligible to enroll as a new hire.", dates(case))


def kept_for_later(first: Window, second: Window) -> str:
    by = f", which you have until **{long_date(second.deadline)}** to submit" if second.deadline else ""
    return (
        f"I've kept both. Let's finish **{reason(first)}** first, and then go on to **{reason(second)}**{by}. "
        "If you don't want the first, discard it, and I'll go straight on."
    )


def dates(case: Case) -> str:
    window, medical = case.window, case.start_of(MEDICAL)
    start = f"Coverage starts on {long_date(window.starts_on)}"
    if MEDICAL in case.plan_year.by_code and medical > window.starts_on:
        start = f"Medical coverage starts on {long_date(medical)} (some benefits on {long_date(window.starts_on)})"
    return (
        f"{start}, and you have until **{long_date(window.deadline)}** to submit." if window.deadline else f"{start}."
    )


def enrollment_dates(plan_year: PlanYear) -> str:
    return (
        f"Open enrollment for {plan_year.year} runs from {long_date(plan_year.enrollment_opens)} through "
        f"**{long_date(plan_year.enrollment_closes)}**, for coverage that starts on {long_date(plan_year.starts_on)}."
    )


def next_year(catalog: Catalog, case: Case, *, enrolled: bool) -> str:
    """What someone who changes this plan year should know, once the next is open for enrollment."""
    plan_year = catalog.years.get(case.plan_year.year + 1)
    if plan_year is None or case.today < plan_year.enrollment_opens:
        return ""
    deadline = enrollment_deadline(plan_year, case.employee)
    if enrolled or case.today > deadline:
        return ""
    year = case.plan_year.year
    return f"This is for {year} only. You have until **{long_date(deadline)}** to enroll for {year + 1}."


def what_may_change(case: Case) -> str:
    if case.window.unrestricted and case.window.deadline:
        return f"Until {long_date(case.window.deadline)} you can change any of it."
    correct = "You can correct a dependent's name or birth date at any time." if case.held and case.held.people else ""
    if not (any_day := listing(f"your {each}" for each in changeable_any_day(case))):
        return sentences("A change takes a life event, such as a marriage or a birth.", correct)
    return sentences(
        f"{phrases.capitalized(any_day)} can change on any day.", correct, "Anything else takes a life event."
    )


def changeable_any_day(case: Case) -> list[str]:
    held = case.held
    if held is None:
        return []
    has_beneficiaries = any(each.has_beneficiaries and held.takes(each.code) for each in case.plan_year.benefits)
    return ["HSA amount"] * hsa.is_available(case, held) + ["beneficiaries"] * has_beneficiaries
