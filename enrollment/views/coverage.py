"""A standing, laid out for the employee's page: each plan year's coverage, who is on it, and the next paycheck."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from policy.rules import standing_words
from policy.rules.codes import ADJUSTMENT, PEOPLE, mid_sentence
from policy.rules.dates import DAY, long_date
from policy.rules.elections import Elections
from policy.rules.kinds import KINDS
from policy.rules.lines import Line
from policy.rules.money import dollars, round_dollars
from policy.rules.standing import Paycheck, Standing, YearState
from policy.rules.wording import listing

#: The last paycheck of an account takes up its rounding, which is not worth announcing.
SMALLEST_CHANGE = Decimal(1)


@dataclass(frozen=True)
class Row:
    name: str
    detail: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Year:
    year: int
    status: standing_words.Status
    rows: list[Row]
    awaits_hr: bool
    #: The names of the benefits, for a year that they have yet to choose.
    on_offer: list[str]


def years(standing: Standing) -> list[Year]:
    """A year that is not theirs is left out, unless there is no other to show."""
    own = [year for year in standing.years if standing.state_of(year) is not YearState.CLOSED]
    is_ending = standing.ending and standing.ending.costs_coverage
    return [_year(standing, year) for year in own or ([] if is_ending else standing.years[-1:])]


def _year(standing: Standing, year: int) -> Year:
    benefits = standing.catalog.years[year].benefits if standing.state_of(year) is YearState.OPEN else ()
    on_offer = [each.name for each in benefits if each.when.fits_job(standing.employee)]
    rows = list(_rows(standing, year))
    return Year(year, standing_words.status(standing, year), rows, standing.awaits_hr(year), on_offer)


def _rows(standing: Standing, year: int) -> Iterator[Row]:
    plan_year, by_benefit = standing.catalog.years[year], defaultdict(list)
    for line in sorted(standing.lines_of(year), key=lambda line: line.starts_on):
        if line.ends_on >= standing.today:
            by_benefit[line.benefit].append(line)
    first_day = max(standing.today, min((line.starts_on for line in standing.lines_of(year)), default=date.min))
    last_day = min(plan_year.ends_on, (standing.ending and standing.ending.last_day) or date.max)
    for code in dict.fromkeys([*plan_year.by_code, *by_benefit]):
        if lines := by_benefit.get(code):
            asked = [f"{round_dollars(lines[-1].cover)} if the insurer approves it."] * standing.awaits_insurer(
                lines[-1]
            )
            yield Row(lines[0].name, _describe(lines[0]), (*_changes(lines, first_day, last_day), *asked))


def _describe(line: Line) -> str:
    if line.kind == PEOPLE:
        names = [person.first_name for person in line.people]
        names = names if len(set(names)) == len(names) else [person.name for person in line.people]
        return f"{line.plan_name}, for {listing(['you', *names])}"
    if line.kind == ADJUSTMENT:
        return f"A {'credit' if line.is_credit else 'surcharge'} of {dollars(line.premium.employee)} a year"
    if line.amount and not line.amount_in_force:
        return "Not in force yet"
    return KINDS[line.kind].describe(line.but(amount=line.amount_in_force), Elections())


def _changes(lines: Sequence[Line], first_day: date, last_day: date) -> Iterator[str]:
    """What is to come for one benefit, beyond what the whole year's heading says."""
    if lines[0].starts_on > first_day:
        yield f"Starts on {long_date(lines[0].starts_on)}."
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        has_gap = following.starts_on > line.ends_on + DAY if following else line.ends_on < last_day
        if has_gap:
            yield f"Ends on {long_date(line.ends_on)}."
        if following and (has_gap or _describe(following) != _describe(line)):
            yield f"From {long_date(following.starts_on)}: {_describe(following)}."


def people(standing: Standing) -> list[Row]:
    """Everyone who is covered now or will be, and everyone else in the household."""
    lines = [*standing.in_force, *standing.coming]
    households = (standing.history.of(year).elections for year in standing.years if not standing.awaits_hr(year))
    everyone = {person.id: person for each in households if each for person in each.people or ()}
    everyone |= {person.id: person for line in lines for person in line.people}
    rows = []
    for person in everyone.values():
        own = [line for line in lines if any(each.id == person.id for each in line.people)]
        detail = f"{person.relationship.label}, born {long_date(person.birth_date)}"
        rows.append(Row(person.name, detail, (_covered_for(own, lines, standing.today),)))
    return rows


def _covered_for(own: Sequence[Line], lines: Sequence[Line], today: date) -> str:
    if not own:
        return "Not on any plan."
    first, last = min(line.starts_on for line in own), max(line.ends_on for line in own)
    names = listing(dict.fromkeys(mid_sentence(line.name) for line in own if line.covers(max(first, today))))
    since = f" from {long_date(first)}" if first > today else ""
    until = f" through {long_date(last)}" if last < max(line.ends_on for line in lines) else ""
    return f"On {names}{since}{until}."


@dataclass(frozen=True)
class Pay:
    next: Paycheck
    parts: list[tuple[str, Decimal]]
    #: The first later paycheck that differs.
    then: Paycheck | None


def pay(standing: Standing) -> Pay | None:
    if not (checks := standing.paychecks()):
        return None
    first, parts = checks[0], defaultdict[str, Decimal](Decimal)
    names = {line.benefit: line.name for line in standing.on_file.lines}
    for each in (each for each in first.deductions if each.benefit):
        parts[names.get(each.benefit or "", "Earlier coverage")] += each.amount
    if first.catch_up:
        parts["Catch-up for earlier coverage" if first.catch_up > 0 else "Refund"] = first.catch_up
    then = next((each for each in checks if abs(each.total - first.total) >= SMALLEST_CHANGE), None)
    return Pay(first, list(parts.items()), then)
