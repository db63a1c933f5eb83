"""Laying later corrections over a record: new prices from a date, and a start that moves with the hire date."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal

from policy.rules import adjustments
from policy.rules.case import Case, Window
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, ADJUSTMENT, Event
from policy.rules.dates import DAY
from policy.rules.elections import Employee
from policy.rules.kinds import KINDS
from policy.rules.kinds.base import Kind
from policy.rules.lines import Line, joined
from policy.rules.money import ZERO
from policy.rules.refusals import Refused
from policy.rules.statement import Statement

#: The fields of a line that set its price.
TERMS = ("rate", "rates_per_year", "tiers", "tax", "covered_pay", "percent", "hsa_deposits", "is_credit", "toward")

# Prices. A new price is a line, of which only the benefit, the plan, the first day and the terms count.


def repriced(line: Line, prices: Iterable[Line]) -> list[Line]:
    """`prices` come oldest first."""
    parts = [line]
    for price in (each for each in prices if (each.benefit, each.plan_code) == (line.benefit, line.plan_code)):
        before = [kept for part in parts for kept in part.within(last=price.starts_on - DAY)]
        parts = joined(before + [_on_terms(each, price) for each in line.within(price.starts_on)])
    return parts


def _on_terms(line: Line, price: Line) -> Line:
    terms = {name: getattr(price, name) for name in TERMS}
    # Whether a line allows an HSA is no part of its price.
    terms["hsa_deposits"] = line.hsa_deposits and (price.hsa_deposits or (ZERO,) * len(price.tiers))
    if price.age and not line.age:
        ages = {person.id: person.age for person in price.people}
        terms |= {"age": price.age, "people": tuple(x.but(age=ages.get(x.id, x.age)) for x in line.people)}
    return line.but(**terms)


def new_prices(
    statement: Statement, earlier: Sequence[Line], old: PlanYear, new: PlanYear, first: date, *, exactly: bool
) -> Iterator[Line]:
    """For the statement's own lines whose price the edit changes. With `exactly`, only those at the old price."""
    for line in (each for each in _lines(statement) if each.benefit in statement.changed and each.ends_on >= first):
        was, now = _price_in(old, statement, line), _price_in(new, statement, line)
        if now is None or (was and _on_terms(line, was) == _on_terms(line, now)):
            continue
        held = [part for each in repriced(line, earlier) for part in each.within(first)]
        is_meant = not exactly or (was is not None and all(_on_terms(each, was) == each for each in held))
        if is_meant and any(_on_terms(each, now) != each for each in held):
            yield now.but(starts_on=first)


def _price_in(plan_year: PlanYear, statement: Statement, line: Line) -> Line | None:
    """The line as this plan year would have priced it, on the details that the employee had then."""
    case, benefit = _case(plan_year, statement.employee, line.starts_on), plan_year.by_code.get(line.benefit)
    if line.kind == ADJUSTMENT:
        return next((adjustments.line_of(case, x) for x in plan_year.adjustments if x.code == line.benefit), None)
    if benefit and benefit.plan(line.plan_code):
        choice = statement.elections.choice(line.benefit).but(plan=line.plan_code)
        with suppress(Refused):
            return KINDS[benefit.kind].line(case, statement.elections.choosing(line.benefit, choice), benefit)
    return None


def _case(plan_year: PlanYear, employee: Employee, day: date) -> Case:
    window = Window(year=plan_year.year, event=Event.NO_EVENT, starts_on=day)
    return Case(plan_year=plan_year, employee=employee, today=day, window=window)


def _lines(statement: Statement) -> list[Line]:
    return [*statement.interim, *(quote.line for quote in statement.quotes)]


# Start dates


def is_timed_by_hire(statement: Statement, plan_year: PlanYear) -> bool:
    """Whether the employee was new enough for their hire date to have decided when something starts."""
    waits = (plan_year.cover_starts(statement.employee, each.code) for each in plan_year.benefits)
    return statement.event is Event.NEW_HIRE or any(day >= plan_year.starts_on for day in waits)


def new_starts(statement: Statement, plan_year: PlanYear, hired: date, submitted_on: date) -> dict[str, date]:
    """By code, the first days that this hire date moves. Accounts never start before they were elected."""
    about = {each.code: each.about for each in plan_year.adjustments}

    def after_the_wait(employee: Employee, code: str) -> date:
        return max(plan_year.starts_on, *(plan_year.cover_starts(employee, each) for each in about.get(code, [code])))

    found = {}
    for line in reversed(_lines(statement)):
        code = line.benefit
        was, now = (after_the_wait(x, code) for x in (statement.employee, statement.employee.but(hire_date=hired)))
        earliest = min(submitted_on, line.starts_on) if code in ACCOUNTS else date.min
        found[code] = max(now, earliest if line.starts_on <= was else line.starts_on), line.starts_on
    return {code: day for code, (day, was) in found.items() if day != was}


def moved(statement: Statement, starts: Mapping[str, date]) -> Statement:
    """A line that would start after it ends is left so, and covers no day."""
    firsts = {line.benefit: line.starts_on for line in reversed(_lines(statement))}

    def move(line: Line) -> Line:
        day = starts.get(line.benefit, line.starts_on)
        return line.but(starts_on=day if line.starts_on == firsts[line.benefit] else max(day, line.starts_on))

    days = {code: starts.get(code) or statement.start_of(code) for code in statement.changed}
    starts_on = min((day for code, day in days.items() if code in firsts), default=statement.starts_on)
    return statement.but(
        starts_on=starts_on,
        later_starts={code: day for code, day in days.items() if day != starts_on},
        quotes=tuple(quote.but(line=move(quote.line)) for quote in statement.quotes),
        interim=tuple(map(move, statement.interim)),
    )


# The statement


def restated(
    statement: Statement,
    lines: Sequence[Line],
    plan_year: PlanYear,
    employee: Employee,
    accounts: Mapping[str, Decimal],
) -> Statement:
    """At the prices that `lines` end on, over the employee's pay dates. `accounts` has what a paycheck puts in each."""
    case = _case(plan_year, employee, statement.starts_on)
    last = {(line.benefit, line.plan_code): line for line in sorted(lines, key=lambda line: line.starts_on)}
    quotes, own = [], []
    for quote in statement.quotes:
        line = _on_terms(quote.line, last.get((quote.line.benefit, quote.line.plan_code), quote.line))
        if line.kind == ADJUSTMENT:
            own.append(line)
        elif line.is_account:
            amount = accounts.get(line.benefit, quote.per_paycheck)
            quotes.append(quote.but(per_paycheck=amount, per_paycheck_now=amount))
        else:
            quotes.append(Kind().quote(case, line).but(needs_evidence=quote.needs_evidence))
    pairs = zip(statement.quotes, quotes, strict=False)
    scales = (new.line.hsa_deposit / old.line.hsa_deposit for old, new in pairs if old.line.hsa_deposit)
    return statement.but(
        quotes=(*quotes, *adjustments.quotes(case, own, quotes)),
        employee=statement.employee.but(pay_frequency=employee.pay_frequency),
        employer_hsa_deposit=statement.employer_hsa_deposit * next(scales, 1),
    )
