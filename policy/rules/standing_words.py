"""A standing in plain sentences, so that the page, the chat and email all say the same."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from policy.rules.case import Window
from policy.rules.codes import ADJUSTMENT, HEALTH_PLANS, HSA, MEDICAL, DefaultElection, Event, mid_sentence
from policy.rules.dates import long_date
from policy.rules.lines import Line
from policy.rules.money import dollars
from policy.rules.standing import Ending, Paycheck, Standing, YearState
from policy.rules.wording import Wording, listing

WAYS_IN = "Joining now takes a life event, such as a marriage, a birth or losing other coverage."


class Status(NamedTuple):
    label: str
    sentence: str
    #: Whether they are covered as they chose to be.
    is_settled: bool = False


def status(standing: Standing, year: int) -> Status:
    state, plan_year = standing.state_of(year), standing.catalog.years[year]
    if state is YearState.ENDED and standing.ending:
        return _ended(standing, standing.ending, year)
    if state is YearState.ENROLLED:
        start = min(line.starts_on for line in standing.lines_of(year))
        if start > standing.today:
            return Status("Enrolled", f"Your coverage starts on {long_date(start)}.", True)
        return Status("Enrolled", f"This plan year runs through {long_date(plan_year.ends_on)}.", True)
    if state is YearState.WAIVED:
        return Status("No coverage", f"You waived every benefit, so you have no {year} coverage.")
    if state is YearState.DEFAULTED and standing.has_coverage(year):
        return Status("Given the default", f"You did not submit, so you have the default for {year}.")
    if state is YearState.DEFAULTED:
        return Status("No coverage", f"You did not submit, so you have no {year} coverage. {WAYS_IN}")
    if state is YearState.WAITING:
        return Status("Waiting for HR", f"Your {year} coverage is not in force until HR approves your life event.")
    if state is YearState.OPEN:
        return Status("Not submitted yet", f"You have not submitted your {year} choices. {_if_nothing(standing, year)}")
    if deadline := standing.missed_deadline(year):
        closed = f"Enrollment for {year} closed on {long_date(deadline)}, and you did not submit."
        return Status("Not enrolled", f"{closed} You have no {year} coverage unless HR applies a default. {WAYS_IN}")
    refused = standing.why_closed(year)
    return Status("Not eligible" if standing.refusal else "Not open", Wording().reason(refused) if refused else "")


def _if_nothing(standing: Standing, year: int) -> str:
    plan_year = standing.catalog.years[year]
    if plan_year.default_election is DefaultElection.KEEP and standing.history.of(year - 1).elections:
        return f"If you don't, HR carries over what it can of your {year - 1} choices. An FSA never carries over."
    if any(each.automatic or each.default for each in plan_year.benefits):
        return "If you don't, you get only what your employer gives by default."
    return f"If you don't, you will have no {year} coverage."


def _ended(standing: Standing, ending: Ending, year: int) -> Status:
    if not standing.has_coverage(year):
        return Status("No coverage", f"You have no {year} coverage. {why_it_ends(standing, ending)}")
    last_day = max(line.ends_on for line in standing.lines_of(year))
    if last_day < standing.today:
        return Status("Ended", f"Your {year} coverage ended on {long_date(last_day)}.")
    return Status("Ending", f"Your {year} coverage runs through {long_date(last_day)}.")


def why_it_ends(standing: Standing, ending: Ending) -> str:
    day = long_date(ending.event_date)
    if ending.is_leaving:
        return f"Your employment {'ended' if ending.event_date < standing.today else 'ends'} on {day}."
    return Wording().reason(standing.refusal) if standing.refusal else f"You stopped being eligible on {day}."


def last_days(standing: Standing, ending: Ending) -> list[str]:
    """The last day of coverage, and of each benefit that the ending stops sooner."""
    if not ending.costs_coverage:
        return []
    if ending.last_day is None:
        return ["The benefits that you chose will not start, and you pay nothing for them."]
    sooner: dict[date, list[str]] = defaultdict(list)
    for line in _last_lines(standing, ending):
        sooner[line.ends_on].append(mid_sentence(line.name))
    sooner.pop(ending.last_day, None)
    tense = "was" if ending.last_day < standing.today else "is"
    return [
        f"Your last day of coverage {tense} {long_date(ending.last_day)}.",
        *(f"For {listing(names)}, it is {long_date(day)}." for day, names in sorted(sooner.items())),
    ]


def _last_lines(standing: Standing, ending: Ending) -> list[Line]:
    latest = {line.benefit: line for line in sorted(standing.on_file.lines, key=lambda line: line.ends_on)}
    return [line for line in latest.values() if line.ends_on >= ending.event_date and line.kind != ADJUSTMENT]


def what_comes_next(standing: Standing, ending: Ending) -> Iterator[str]:
    lines = _last_lines(standing, ending)
    if plans := [mid_sentence(line.name) for line in lines if line.benefit in HEALTH_PLANS]:
        yield (
            f"You may be able to keep {listing(plans)} at your own cost, under COBRA or your state's law. "
            "Watch for a notice with the price and the deadline, and ask HR if none comes."
        )
    if any(line.benefit == MEDICAL for line in lines):
        yield (
            "Losing medical coverage gives you 60 days to buy a plan at HealthCare.gov, and usually 30 days to join "
            "a spouse's or a new employer's."
        )
    if any(line.benefit == HSA for line in standing.on_file.lines):
        yield "The money in your HSA stays yours."
    if accounts := [mid_sentence(line.name) for line in lines if line.is_account and line.benefit != HSA]:
        yield f"Ask HR for the last day to send claims to your {listing(accounts)}. What is not claimed is lost."
    if any(line.has_beneficiaries for line in lines):
        yield "Life insurance can often be turned into a policy of your own, but only for about a month. Ask HR soon."


def approved(standing: Standing, change: str, starts_on: date) -> str:
    """What an approval means, which for a leaver may be little or nothing. `change` is the sentence's subject."""
    ending = standing.ending
    if ending is None:
        return f"{change} takes effect from {long_date(starts_on)}."
    if ending.last_day is None or ending.last_day < starts_on:
        return f"{change} would have started on {long_date(starts_on)}, after your coverage ends, so it has no effect."
    return f"{change} counts from {long_date(starts_on)} to your last day of coverage, {long_date(ending.last_day)}."


def paycheck(check: Paycheck) -> str:
    day, total = long_date(check.pay_date), check.total
    takes = f"takes {dollars(total)}" if total >= 0 else f"pays you back {dollars(-total)}"
    if check.catch_up > 0:
        return f"Your {day} paycheck {takes}, of which {dollars(check.catch_up)} catches up on earlier coverage."
    if check.catch_up < 0:
        return f"Your {day} paycheck {takes}, counting a refund of {dollars(-check.catch_up)}."
    return f"Your {day} paycheck {takes}."


def last_paychecks(standing: Standing) -> list[str]:
    """For someone whose coverage is ending."""
    checks, rest = standing.paychecks(), standing.after_last_paycheck
    found = [f"The last deduction is on {long_date(checks[-1].pay_date)}."] if checks else []
    if rest > 0:
        found.append(f"Premiums of {dollars(rest)} fall after your last paycheck. HR will tell you how they are paid.")
    elif rest < 0:
        found.append(f"You are owed {dollars(-rest)} after your last paycheck. HR will tell you how it is paid.")
    return found


def opening(window: Window) -> str:
    if window.event is Event.OPEN_ENROLLMENT:
        return f"Open enrollment for {window.year}"
    return f"New-hire enrollment for {window.year}"


def time_left(deadline: date, today: date) -> str:
    days = (deadline - today).days
    return "Last day" if days == 0 else "1 day left" if days == 1 else f"{days} days left"
