"""One employee's rows, as the statement that a record holds.

Cover on file is a fact, so the rules price it and do not judge it. What they would refuse is kept, with a warning. What
cannot be kept as it is raises `Fault`.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, TypeVar

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.moving_in import people
from enrollment.moving_in.columns import MOST_MULTIPLE, Fault, Row
from enrollment.moving_in.names import CONTINGENT, PRIMARY, Names
from policy.directory.census.problems import BadValue, quoted
from policy.rules import adjustments, default_election, household, hsa
from policy.rules.benefits import Benefit
from policy.rules.case import Case, History, Window
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNT, ADJUSTMENT, AMOUNT, HEALTHCARE_FSA, HSA, MEDICAL, Event, Insured
from policy.rules.conditions import Condition
from policy.rules.dates import DAY, long_date
from policy.rules.elections import WAIVER, Choice, Elections, Employee, Person
from policy.rules.identity import ids_of
from policy.rules.kinds import KINDS
from policy.rules.kinds.amount import NO_RULE, elected
from policy.rules.kinds.base import open_plans
from policy.rules.lines import Line, PaidBefore, Quote
from policy.rules.money import ZERO, to_cents
from policy.rules.refusals import Refused
from policy.rules.statement import Imported, Statement, offered
from policy.rules.wording import Wording, listing

Value = TypeVar("Value")
EMPLOYEE = ""


@cache
def whole_year(starts_on: date) -> Window:
    return Window(year=starts_on.year, event=Event.OPEN_ENROLLMENT, starts_on=starts_on, unrestricted=True)


@dataclass(frozen=True)
class Move:
    """What is the same for everyone in a file."""

    plan_year: PlanYear
    cutover: date
    today: date

    @cached_property
    def names(self) -> Names:
        return Names(self.plan_year)

    @cached_property
    def first_day(self) -> date:
        """The day on which the file's cover is in force."""
        return self.plan_year.nearest_day(self.cutover)


class Cover:
    def __init__(self, move: Move, employee: Employee, rows: Sequence[Row], file: EmployeeFile) -> None:
        self.move, self.plan_year, self.employee = move, move.plan_year, employee
        first = move.plan_year.starts_on
        self.case = Case(plan_year=move.plan_year, employee=employee, today=first, window=whole_year(first))
        self.file = file
        #: By the code of the benefit, the adjustment or the kind of beneficiary.
        self.rows: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            self.rows[_read(row, "benefit", move.names.code, row.benefit)].append(row)
        covered = (row for code, own in self.rows.items() if code in self.plan_year.by_code for row in own)
        others = [row for row in covered if not row.is_waiver and not people.is_own(row, employee)]
        #: By row number, for the rows that are a dependent's.
        self.person_on = people.dependents(others, file, max(move.today, move.cutover))
        #: By benefit code and person's ID.
        self.starts: dict[str, dict[str, date | None]] = {}
        self.paid: dict[str, PaidBefore] = {}
        self.elections = self._elections()

    # What was elected

    def _elections(self) -> Elections:
        family = tuple({each.id: each for _, each in sorted(self.person_on.items())}.values())
        named = {name: people.shares(self.rows[name], family) for name in (PRIMARY, CONTINGENT) if name in self.rows}
        choices: dict[str, Choice] = {}
        elections = Elections(people=family, **named).but(choices=choices)
        for adjustment in self.plan_year.adjustments:
            if any(not row.is_waiver and row.deduction != 0 for row in self.rows.get(adjustment.code, ())):
                elections = self._answering(elections, adjustment.when)
        for benefit in self.plan_year.decision_order:
            rows = self.rows.get(benefit.code, [])
            taken = [row for row in rows if not row.is_waiver]
            choices[benefit.code] = self._choice(elections, benefit, taken) if taken else WAIVER
            if choices[benefit.code]:
                elections = self._with_people(elections, benefit, taken)
            elif benefit.automatic:
                choices[benefit.code] = default_election.given(self.case, elections, benefit)
        return elections

    def _answering(self, elections: Elections, condition: Condition) -> Elections:
        """Someone who has what depends on one of the employer's questions has given that answer."""
        if not condition.facts:
            return elections
        asked = {each.code for each in self.plan_year.facts if each.question}
        answers = {code: answer for code, answer in condition.facts.items() if code in asked}
        return elections.but(facts=answers | elections.facts)

    def _choice(self, elections: Elections, benefit: Benefit, rows: list[Row]) -> Choice:
        amount, multiple = _agreed(rows, "amount"), _agreed(rows, "multiple")
        if benefit.kind == ACCOUNT:
            return self._account(benefit, rows, amount, multiple)
        plan = self._plan(elections, benefit, rows)
        if benefit.kind != AMOUNT:
            return _only_a_plan(plan)
        rule = benefit.amount or NO_RULE
        if amount == 0:
            return WAIVER
        if amount and amount <= MOST_MULTIPLE:
            raise Fault(
                rows[0], "amount", f"{amount:.0f} is too little for dollars. Write a multiple as {amount:.0f}x."
            )
        if multiple and not self.employee.annual_salary:
            raise Fault(rows[0], "amount", f"{self.employee.name} has no salary on file. Give the amount in dollars.")
        if multiple:
            choice = Choice(plan=plan, multiple=multiple)
            return choice if rule.multiples else Choice(plan=plan, amount=elected(self.case, benefit, choice))
        on_sale = [Choice(plan=plan, multiple=each) for each in sorted(rule.multiples)]
        if amount:
            same = (each for each in on_sale if elected(self.case, benefit, each) == amount)
            return next(same, Choice(plan=plan, amount=amount))
        on_sale += (Choice(plan=plan, amount=each) for each in rule.choices)
        if len(on_sale) != 1:
            raise Fault(rows[0], "amount", f"{benefit.name} needs an amount, in dollars or as a multiple such as 2x.")
        return on_sale[0]

    def _plan(self, elections: Elections, benefit: Benefit, rows: list[Row]) -> str:
        def code_of(text: str) -> str:
            return self.move.names.plan(benefit, text)

        codes = [_read(row, "plan", code_of, row.plan or row.benefit) for row in rows]
        if len(set(codes)) > 1:
            codes = [_agreed([row._replace(plan=code) for row, code in zip(rows, codes, strict=True)], "plan")]
        if codes[0]:
            return codes[0]
        plans = benefit.plans if len(benefit.plans) == 1 else open_plans(self.case, elections, benefit)
        if len(plans) != 1:
            names = listing([plan.name for plan in plans or benefit.plans], "or")
            raise Fault(rows[0], "plan", f"Say which plan of {benefit.name} it is: {names}.")
        return plans[0].code

    def _account(self, benefit: Benefit, rows: list[Row], amount: Decimal | None, multiple: Decimal | None) -> Choice:
        paid = _agreed(rows, "paid_so_far")
        if multiple or (
            not amount and (paid or _agreed(rows, "deduction") or (amount is None and benefit.code != HSA))
        ):
            raise Fault(rows[0], "amount", f"{benefit.name} needs the year's election in dollars.")
        if not amount:
            return WAIVER
        start, cutover = _agreed(rows, "starts_on") or self.case.start_of(benefit.code), self.move.cutover
        earlier = [day for day in self.old_pay_dates if day >= start]
        if paid is None and earlier and cutover <= self.plan_year.ends_on:
            message = f"Say what was paid into {benefit.name} before {long_date(cutover)}, even if it is 0. "
            raise Fault(rows[0], "paid_so_far", message + "Payroll would otherwise take the whole election again.")
        if paid and not self.old_pay_dates:
            message = f"No pay date of {self.plan_year.year} is before the cutover, so nothing can have been paid yet."
            raise Fault(rows[0], "paid_so_far", message)
        if paid := amount if paid is None and earlier else paid:
            self.paid[benefit.code] = self._by_calendar_year(paid, earlier or self.old_pay_dates)
        return Choice(amount=amount)

    @cached_property
    def old_pay_dates(self) -> Sequence[date]:
        cutover = self.move.cutover
        days = self.case.pay_dates
        return days[: bisect_left(days, cutover)] if cutover > self.plan_year.starts_on else ()

    def _by_calendar_year(self, paid: Decimal, days: Sequence[date]) -> PaidBefore:
        """The file has one figure for the plan year, which is taken to have been paid evenly."""
        first, last = self.plan_year.starts_on, self.plan_year.ends_on
        new_year = date(last.year, 1, 1)
        later = to_cents(paid * sum(day >= new_year for day in days) / len(days)) if new_year > first else ZERO
        return tuple(part for part in ((first, paid - later), (new_year, later)) if part[1])

    # Who is on it

    def _with_people(self, elections: Elections, benefit: Benefit, rows: list[Row]) -> Elections:
        own = [row for row in rows if row.number not in self.person_on]
        starts = self.starts[benefit.code] = {EMPLOYEE: _agreed(own, "starts_on")}
        on_it = {self.person_on[row.number]: row for row in rows if row.number in self.person_on}
        if not own and benefit.insures is Insured.EMPLOYEE:
            raise Fault(rows[0], "employee_id", f"{self.employee.name} needs a row of their own for {benefit.name}.")
        if not on_it and benefit.insures is not Insured.EMPLOYEE:
            on_it = dict.fromkeys(self.case.coverable(elections, benefit), own[0])
            if not on_it:
                raise Fault(own[0], "relationship", f"{benefit.name} needs a row for each person whom it insures.")
        plan = benefit.plan(elections.choice(benefit.code).plan)
        conditions = (benefit.dependents.get(each.relationship) for each in on_it)
        for condition in filter(None, (benefit.when, plan.when if plan else None, *conditions)):
            elections = self._answering(elections, condition)
        coverable = ids_of(self.case.coverable(elections, benefit))
        for person, row in on_it.items():
            if person.id not in coverable:
                raise self._not_coverable(person, benefit, row)
            starts[person.id] = row.starts_on
        for row in (row for row in rows if row.starts_on and row.starts_on > self.plan_year.ends_on):
            raise Fault(
                row, "starts_on", f"This is after the {self.plan_year.year} plan year, which is being imported."
            )
        if len(on_it) == len(coverable):
            return elections
        return elections.but(covers=elections.covers | {benefit.code: tuple(each.id for each in on_it)})

    def _not_coverable(self, person: Person, benefit: Benefit, row: Row) -> Fault:
        if person.relationship in benefit.dependents and (day := self.plan_year.last_day_for(person, benefit)):
            return Fault(
                row,
                "birth_date",
                f"{person.name} passed the age limit of {self.plan_year.age_limit(benefit)} for {benefit.name} on "
                f"{long_date(day)}. Delete the row and tell the carrier. For a disabled child, put Yes in a “disabled” "
                "column, and have the plan year keep disabled children.",
            )
        message = f"As {benefit.name} is set up, it cannot cover {self.employee.name}'s {person.relationship.phrase}."
        return Fault(row, "relationship", message)

    # What it costs

    @cached_property
    def statement(self) -> Statement:
        case, elections, plan_year = self.case, self.elections, self.plan_year
        lines: dict[str, list[Line]] = {}
        try:
            taken = [KINDS[x.kind].line(case, elections, x) for x in plan_year.benefits if elections.takes(x.code)]
        except Refused as refused:
            raise Fault(self.row_of(MEDICAL), "plan", Wording().reason(refused)) from None
        applying, _ = adjustments.lines(case, elections)
        for line in (*taken, *applying):
            lines[line.benefit] = self._dated(line, lines)
        self._check_the_hsa(lines)
        quotes = [self._quote(lines[each.benefit][-1]) for each in taken]
        quotes += adjustments.quotes(case, [lines[each.benefit][-1] for each in applying], quotes)
        first_days = {code: own[0].starts_on for code, own in lines.items()}
        starts_on = min(first_days.values(), default=plan_year.starts_on)
        medical = [piece for line in lines.get(MEDICAL, ()) if line.hsa_deposits for piece in line.pieces()]
        known = replace(case, history=History(people=self.file.people)) if self.file.records else None
        return Statement(
            plan_year=plan_year.year,
            employee=self.employee,
            event=case.window.event,
            starts_on=starts_on,
            later_starts={code: day for code, day in first_days.items() if day > starts_on},
            elections=elections,
            offered=offered(case, elections),
            quotes=tuple(quotes),
            changed=tuple(each.code for each in plan_year.deducted),
            interim=tuple(line for own in lines.values() for line in own[:-1]),
            employer_hsa_deposit=hsa.employer_deposit(medical, plan_year, elections.hsa_facts) if medical else ZERO,
            pay_dates_left=len(self.new_pay_dates),
            corrections=household.corrections(known, elections) if known else (),
            imported=Imported(cutover=self.move.cutover if self.old_pay_dates else None, paid_before=self.paid),
        )

    def _dated(self, line: Line, earlier: dict[str, list[Line]]) -> list[Line]:
        """A line for each day on which someone joined."""
        year_start = self.plan_year.starts_on
        if line.kind == ADJUSTMENT:
            about = next(each.about for each in self.plan_year.adjustments if each.code == line.benefit)
            days = [earlier[code][0].starts_on for code in about if code in earlier]
            return [line.but(starts_on=max(days, default=line.starts_on))]
        given = self.starts.get(line.benefit)
        if given is None:
            return [line.but(amount_in_force=line.amount)]
        own = given[EMPLOYEE] or line.starts_on
        if own > line.ends_on:
            raise Fault(self.row_of(line.benefit), "starts_on", "Their wait outlasts the plan year. Give a start date.")
        starts = {
            who: max(day or own, own if line.insures is Insured.EMPLOYEE else date.min) for who, day in given.items()
        }
        if line.insures is not Insured.EMPLOYEE:
            starts[EMPLOYEE] = min(starts[each.id] for each in line.people)
        began = {who: day for who, day in starts.items() if day < year_start}
        began |= {each.id: each.birth_date for each in line.people if began.get(each.id, date.max) < each.birth_date}
        if began or line.amount_in_force != line.amount:
            line = line.but(amount_in_force=line.amount, began=tuple(began.items()))
        if line.benefit == MEDICAL and self.elections.takes(HEALTHCARE_FSA):
            line = line.but(hsa_deposits=())
        firsts = sorted({max(day, year_start) for day in starts.values()})
        if firsts == [line.starts_on]:
            return [line]
        return [
            line.but(starts_on=first, ends_on=last, people=tuple(x for x in line.people if starts[x.id] <= first))
            for first, last in zip(firsts, [*(day - DAY for day in firsts[1:]), line.ends_on], strict=True)
        ]

    def _check_the_hsa(self, lines: dict[str, list[Line]]) -> None:
        if HSA not in lines or any(line.hsa_deposits for line in lines.get(MEDICAL, ())):
            return
        if self.elections.takes(HEALTHCARE_FSA):
            why = "cannot have an HSA beside a general healthcare FSA. If the FSA is a limited one, name it so"
        elif hsa.has_eligible_plan(self.case, self.elections):
            why = "is not offered an HSA as it is set up"
        else:
            why = "is on no medical plan that allows an HSA"
        raise Fault(self.row_of(HSA), "benefit", f"{self.employee.name} {why}.")

    def _quote(self, line: Line) -> Quote:
        if not line.is_account:
            return KINDS[line.kind].quote(self.case, line)
        missed = 0 if line.starts_on == self.plan_year.starts_on else bisect_left(self.new_pay_dates, line.starts_on)
        days = len(self.new_pay_dates) - missed
        left = max(line.annual - sum(part for _, part in self.paid.get(line.benefit, ())), ZERO)
        amount = to_cents(left / days) if days else ZERO
        return Quote(line=line, per_paycheck=amount, per_paycheck_now=amount)

    @property
    def new_pay_dates(self) -> Sequence[date]:
        return self.case.pay_dates[len(self.old_pay_dates) :]

    def row_of(self, code: str) -> Row:
        """A benefit's first row, or else the employee's."""
        return (self.rows.get(code) or next(iter(self.rows.values()), [Row(0, code)]))[0]


@cache
def _only_a_plan(code: str) -> Choice:
    return Choice(plan=code)


def _read(row: Row, field: str, parse: Callable[[str], Value], text: str) -> Value:
    try:
        return parse(text)
    except BadValue as fault:
        raise Fault(row, field, f"{quoted(text)} {fault}") from None


def _agreed(rows: Sequence[Row], field: str) -> Any:
    """The value that a benefit's rows give. A family's rows may repeat it, or leave it blank or zero."""
    if len(rows) == 1:
        return getattr(rows[0], field)
    given = [row for row in rows if getattr(row, field) is not None]
    filled = [row for row in given if getattr(row, field)] or given
    for row in filled[1:]:
        if getattr(row, field) != getattr(filled[0], field):
            column = "amount" if field == "multiple" else field
            raise Fault(row, column, f"Row {filled[0].number} says otherwise for the same employee and benefit.")
    return getattr(filled[0], field) if filled else None
