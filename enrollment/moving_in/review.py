"""What HR should see before applying: deductions that are not payroll's, and cover that is unusual."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from enrollment.moving_in.columns import Fault
from enrollment.moving_in.cover import Cover
from enrollment.moving_in.names import PRIMARY
from policy.rules import eligibility, offers
from policy.rules.benefits import Benefit
from policy.rules.codes import ADJUSTMENT, HEALTHCARE_FSA, HSA, MEDICAL
from policy.rules.dates import long_date
from policy.rules.kinds import account
from policy.rules.lines import WHOLE, Line
from policy.rules.money import ZERO, dollars, plain, round_dollars
from policy.rules.payroll import premiums_on
from policy.rules.refusals import Refused
from policy.rules.wording import Wording


@dataclass(frozen=True, slots=True)
class Difference:
    row: int
    employee_id: str
    name: str
    benefit: str
    benefit_name: str
    ours: Decimal
    theirs: Decimal

    def __str__(self) -> str:
        figures = f"payroll takes {dollars(self.theirs)}, and we would take {dollars(self.ours)}"
        return f"Row {self.row}: {self.name} ({self.employee_id}), {self.benefit_name}: {figures}"


def differences(cover: Cover) -> Iterator[Difference]:
    """For the first paycheck after the cutover, or the first that a benefit reaches."""
    employee, ours = cover.employee, None
    for each in cover.plan_year.deducted:
        if not (given := [row for row in cover.rows.get(each.code, ()) if row.deduction is not None]):
            continue
        quote = cover.statement.quote(each.code)
        if quote and quote.line.is_account and not cover.new_pay_dates:
            continue
        ours = ours or _paycheck(cover)
        amounts = [row.deduction for row in given if row.deduction]
        # A family's rows may each repeat the whole deduction, or each have their own part.
        readings = [amounts[0] if len(set(amounts)) == 1 else sum(amounts, ZERO), sum(amounts, ZERO)]
        if quote and quote.line.is_credit:
            readings = [-abs(reading) for reading in readings]
        if ours[each.code] not in readings:
            who = given[0].number, employee.employee_id, employee.name
            yield Difference(*who, each.code, each.name, ours[each.code], readings[0])


def _paycheck(cover: Cover) -> dict[str, Decimal]:
    found: dict[str, Decimal] = defaultdict(lambda: ZERO)
    statement, day = cover.statement, cover.move.first_day
    if cover.employee.has_left(day):
        return found
    day = cover.plan_year.nearest_day(next(iter(cover.new_pay_dates), day))
    lines = [*statement.interim, *(quote.line for quote in statement.quotes)]
    pieces = [piece for line in lines if line.covers(day) for piece in line.pieces()]
    is_as_quoted = pieces == lines and not any(line.kind == ADJUSTMENT for line in lines)
    for charge, amount in () if is_as_quoted else premiums_on(pieces, day, len(cover.case.pay_dates)).items():
        found[charge.benefit] += amount
    for quote in statement.quotes:
        if is_as_quoted or quote.line.is_account or quote.line.toward or statement.start_of(quote.line.benefit) > day:
            found[quote.line.benefit] = quote.per_paycheck
    return found


def warnings(cover: Cover) -> Iterator[Fault]:
    """None of these stops the import."""
    employee, plan_year, name = cover.employee, cover.plan_year, cover.employee.name
    if left := employee.termination_date:
        yield Fault(cover.row_of(""), "employee_id", f"{name}'s coverage ends with their job, on {long_date(left)}.")
    elif employee.has_left(cover.move.today):
        yield Fault(cover.row_of(""), "employee_id", f"{name} has left, so their coverage ends with this month.")
    elif eligibility.why_excluded(plan_year, employee):
        message = f"{name}'s hours or class rule out benefits, so their coverage ends with this month. If that is wrong"
        yield Fault(cover.row_of(""), "employee_id", f"{message}, correct the census before you apply this.")
    for line in (quote.line for quote in cover.statement.quotes if quote.line.kind != ADJUSTMENT):
        if line.benefit in cover.starts:
            yield from _of_a_benefit(cover, plan_year.by_code[line.benefit], line)
        elif line.benefit in cover.rows:
            yield Fault(cover.row_of(line.benefit), "plan", f"{line.name} is automatic, so {name} is given it.")
    for each in plan_year.adjustments:
        if any(row.deduction != 0 for row in cover.rows.get(each.code, ())) and not cover.statement.quote(each.code):
            yield Fault(cover.row_of(each.code), "benefit", f"{each.name} does not apply to {name} as it is set up.")
    if cover.elections.shares and not cover.statement.has_beneficiaries:
        yield Fault(cover.row_of(PRIMARY), "benefit", f"{name} has nothing that is paid to beneficiaries.")


def _of_a_benefit(cover: Cover, benefit: Benefit, line: Line) -> Iterator[Fault]:
    case, elections, name = cover.case, cover.elections, cover.employee.name
    row, choice = cover.row_of(benefit.code), elections.choice(benefit.code)
    try:
        if line.is_account:
            offers.check_open(case, elections, benefit)
        else:
            offers.take(case, elections, benefit, choice)
    except Refused as refused:
        message = f"{name} keeps {benefit.name} as the file has it, but could not choose it today, and would be told: "
        yield Fault(row, "amount" if line.amount else "benefit", f"{message}“{Wording().reason(refused)}”")
    if line.is_account and line.annual > (most := account.most(case, elections, benefit.code)):
        effect = "It is kept" if benefit.code == HEALTHCARE_FSA else "It is kept, but payroll stops at the limit"
        yield Fault(row, "amount", f"{name}'s {dollars(line.annual)} is over their limit of {dollars(most)}. {effect}.")
    if (paid := sum((part for _, part in cover.paid.get(benefit.code, ())), ZERO)) > line.annual:
        message = f"{name} has paid {dollars(paid)}, which is more than they elected. Nothing is taken or paid back."
        yield Fault(row, "paid_so_far", message)
    if benefit.code == HSA and cover.statement.start_of(HSA) < (start := cover.statement.start_of(MEDICAL)):
        yield Fault(row, "starts_on", f"{name}'s HSA starts with their medical plan, on {long_date(start)}.")
    if row.multiple and line.amount < row.multiple * cover.employee.annual_salary:
        message = f"{plain(row.multiple)}× {name}'s salary stops at the plan's most, {round_dollars(line.amount)}."
        yield Fault(row, "amount", message)
    if line.reduced_to < WHOLE and row.amount:
        message = f"{name}'s {round_dollars(line.amount)} is reduced to {round_dollars(line.cover)} for age."
        yield Fault(row, "amount", f"{message} If the file's figure is already reduced, give the one before that.")
    rows = {cover.person_on[x.number].id: x for x in cover.rows[benefit.code] if x.number in cover.person_on}
    for person in line.people:
        if person.id not in rows:
            yield Fault(row, "relationship", f"No row says whom {benefit.name} insures, so {person.name} is put on it.")
        elif person.last_day and person.last_day < cover.move.first_day:
            message = f"{person.name} passed the age limit, so {benefit.name} ended on {long_date(person.last_day)}."
            yield Fault(rows[person.id], "birth_date", f"{message} Tell the carrier, and offer COBRA if it is due.")
