"""What a life event means for the employee."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from policy.rules import life_events
from policy.rules.case import Case, Window
from policy.rules.codes import Event
from policy.rules.dates import DAY, long_date
from policy.rules.life_events import RULES, Change
from policy.rules.money import dollars
from policy.rules.next_year import Carried
from policy.rules.statement import differences

#: How the chat offers each event, in the order of the list.
HAPPENED = {
    Event.MARRIAGE: "I got married",
    Event.BIRTH: "I had a baby",
    Event.ADOPTION: "I adopted a child",
    Event.DIVORCE: "I got divorced",
    Event.DEATH_OF_DEPENDENT: "Someone in my family died",
    Event.NEW_PARTNERSHIP: "I began a domestic partnership",
    Event.PARTNERSHIP_ENDED: "My domestic partnership ended",
    Event.LOSS_OF_COVERAGE: "One of us lost other coverage",
    Event.GAINED_COVERAGE: "One of us gained other coverage",
    Event.MEDICAID_CHIP: "One of us gained or lost Medicaid or CHIP",
    Event.MEDICARE: "One of us started Medicare",
    Event.MOVE: "I moved",
    Event.NEWLY_ELIGIBLE: "My hours or job class changed",
    Event.COURT_ORDER: "A court ordered me to cover a child",
    Event.CHILD_INELIGIBLE: "A child is no longer eligible",
    Event.CARE_CHANGE: "The cost or provider of dependent care changed",
    Event.CHILD_TURNED_13: "A child turned 13",
}
WHO = {
    Event.DEATH_OF_DEPENDENT: "Who has died?",
    Event.DIVORCE: "Which children, if any, are your former spouse's alone, not yours by birth or adoption?",
    Event.PARTNERSHIP_ENDED: "Which children, if any, are your former partner's alone, not yours by birth or adoption?",
    Event.CHILD_INELIGIBLE: "Which child is no longer eligible?",
    Event.GAINED_COVERAGE: "Who is on the other coverage? Only they can leave your plans.",
    Event.MEDICARE: "Who has started Medicare?",
}
#: Asked when a change touches someone whom the event was not said to be about. Nobody is asked this of a death.
ALSO = {
    Event.DIVORCE: "A divorce lets you drop only a child who is your former spouse's alone. Is that true of {names}?",
    Event.PARTNERSHIP_ENDED: "You can drop only a child who is your former partner's alone. Is that true of {names}?",
    Event.CHILD_INELIGIBLE: "You can drop only a child who is no longer eligible. Is that true of {names}?",
    Event.GAINED_COVERAGE: "Only those who join the other coverage can leave your plans. Is that true of {names}?",
    Event.MEDICARE: "Only those who have started Medicare can change plans. Is that true of {names}?",
    Event.COURT_ORDER: "You can add only a child whom the order names. Is that true of {names}?",
}


def noted(case: Case, reason: str) -> str:
    window = case.window
    allowed = life_events.in_words(life_events.permitted(case))
    is_narrow = not (window.unrestricted or window.is_late) and Change.PROTECTION not in RULES[window.event].permits
    return sentences(
        "I'm so sorry." if window.event is Event.DEATH_OF_DEPENDENT else "",
        f"I've noted your life event: **{reason}**.",
        f"It lets you {listing(allowed, 'or')}." if is_narrow and allowed else "",
        _starts(case),
        f"You have until **{long_date(window.deadline)}** to submit." if window.deadline else "",
        "The time for other changes has passed, but anyone who is no longer eligible must still come off your plans."
        if window.is_late
        else "",
        "HR will need to approve the event." if window.needs_approval else "",
    )


def _starts(case: Case) -> str:
    window = case.window
    start, forward = window.starts_on, max(window.looks_forward_to or window.starts_on, window.starts_on)
    others = "" if window.is_late else f"Any other change starts on {long_date(forward)}."
    if window.removed_from:
        return sentences(f"Their coverage and its cost end on {long_date(last_covered_day(window))}.", others)
    if RULES[window.event].ends:
        return f"The last day of coverage for anyone who leaves your plans is {long_date(last_covered_day(window))}."
    if window.health_looks_back:
        return sentences(f"Health coverage starts on {long_date(start)}.", others * (forward > start))
    if life_events.ADDS & RULES[window.event].permits:
        return f"New coverage starts on {long_date(forward)}."
    return f"A change takes effect on {long_date(forward)}."


def last_covered_day(window: Window) -> date:
    return (window.removed_from or max(window.looks_forward_to or window.starts_on, window.starts_on)) - DAY


def still_to_submit(occasions: Sequence[str]) -> str:
    return f"**Not submitted yet:** {listing(map(escape, occasions))}." if occasions else ""


def carried(years: Iterable[Carried], *, awaits_hr: bool) -> str:
    when = "Once HR approves it, this" if awaits_hr else "This"
    return paragraphs(
        *(
            paragraphs(
                f"**{when} also changes the {each.after.plan_year} election:**",
                bullets(map(escape, _differences(each))),
            )
            for each in years
        )
    )


def _differences(year: Carried) -> Iterator[str]:
    for label, was, now in differences(year.before, year.after):
        yield f"{label}: {now} (was {was})."
    if year.before.total != year.after.total:
        yield f"Each paycheck: {dollars(year.after.total)} (was {dollars(year.before.total)})."
