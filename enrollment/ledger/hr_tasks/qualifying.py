"""Who no longer qualifies for what they hold, or has come to qualify for what is given unasked.

A move or a new class changes no coverage by itself. HR decides what replaces it, and from when.
"""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from enrollment.ledger.employee_file import RecordState
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Task
from policy.rules import adjustments, coverage, offers
from policy.rules.case import Case, History, Holding, Window
from policy.rules.catalog import PlanYear
from policy.rules.codes import Event, mid_sentence
from policy.rules.elections import Elections
from policy.rules.lines import Line

CORRECTION = "enter a correction to their open enrollment, with the day that it should start"


def of_each_year(situation: Situation) -> Iterator[Task]:
    catalog = situation.catalog
    for year, booked in situation.booked.items():
        if catalog.years[year].ends_on < situation.today or year in catalog.unready:
            continue
        entries = situation.file.entries(year, RecordState.IN_FORCE)
        running = [entry for entry in entries if not entry.last_day]
        if not running:
            continue
        lines = tuple(each.line for each in booked if each.replaced_on is None)
        elections = coverage.held_elections(running, lines)
        case = _as_things_stand(situation, catalog.years[year], Holding(elections=elections, lines=lines))
        quoted = {quote.line.benefit: quote.line for quote in running[-1].statement.quotes}
        for code, what in _no_longer(case, elections, quoted):
            yield situation.task(
                Task.Kind.REVIEW,
                f"no longer qualifies:{year}:{code}",
                f"They no longer meet the {year} conditions for {what}. It goes on until you act. If their details "
                f"are right, ask what they want now, and {CORRECTION}.",
            )
        for code, name in _newly(case, elections, quoted):
            yield situation.task(
                Task.Kind.REVIEW,
                f"now qualifies:{year}:{code}",
                f"They now meet the {year} conditions for {name}, which applies to everyone who does. It does not "
                f"start until you {CORRECTION}.",
            )


def _as_things_stand(situation: Situation, plan_year: PlanYear, holding: Holding) -> Case:
    window = _no_event(plan_year.year, plan_year.nearest_day(situation.today))
    history = History(years={plan_year.year: holding})
    return Case(plan_year=plan_year, employee=situation.snapshot, today=situation.today, window=window, history=history)


@lru_cache
def _no_event(year: int, day: date) -> Window:
    return Window(year=year, event=Event.NO_EVENT, starts_on=day)


def _no_longer(case: Case, elections: Elections, quoted: dict[str, Line]) -> Iterator[tuple[str, str]]:
    for benefit in case.plan_year.benefits:
        if not ((line := quoted.get(benefit.code)) and elections.takes(benefit.code)):
            continue
        plan, conditions = benefit.plan(line.plan_code), benefit.dependents
        if not case.holds(benefit.when, elections):
            yield benefit.code, benefit.phrase
        elif plan and not case.holds(plan.when, elections):
            yield benefit.code, f"{plan.name} ({benefit.phrase})"
        else:
            for person in line.people:
                if person.relationship not in conditions or not case.holds(conditions[person.relationship], elections):
                    yield f"{benefit.code}:{person.relationship}", f"a {person.relationship.phrase} on {benefit.phrase}"
    for adjustment in case.plan_year.adjustments:
        if adjustment.code in quoted and not case.holds(adjustment.when, elections):
            yield adjustment.code, f"the {mid_sentence(adjustment.name)}"


def _newly(case: Case, elections: Elections, quoted: dict[str, Line]) -> Iterator[tuple[str, str]]:
    for benefit in case.plan_year.benefits:
        if benefit.automatic and benefit.code not in quoted and offers.is_open(case, elections, benefit):
            yield benefit.code, benefit.phrase
    for adjustment in case.plan_year.adjustments:
        is_due = adjustment.code not in quoted and case.holds(adjustment.when, elections)
        if is_due and adjustments.starts_on(case, adjustment) <= case.plan_year.ends_on:
            yield adjustment.code, f"the {mid_sentence(adjustment.name)}"
