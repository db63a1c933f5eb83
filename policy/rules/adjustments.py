"""Surcharges and credits. Nobody chooses one: it follows from their elections."""

from collections.abc import Sequence
from datetime import date

from policy.rules.benefits import Adjustment
from policy.rules.case import Case
from policy.rules.codes import ADJUSTMENT, TaxTreatment
from policy.rules.elections import Elections
from policy.rules.lines import Line, Quote
from policy.rules.money import ZERO
from policy.rules.rates import Rate


def lines(case: Case, elections: Elections) -> tuple[list[Line], list[str]]:
    """Those that apply, and the codes of those that this change starts or ends."""
    found, changed = [], []
    for adjustment in case.plan_year.adjustments:
        applies, held = case.holds(adjustment.when, elections), case.held and case.held_line(adjustment.code)
        if case.held is None or adjustment.code in case.brought_forward:
            is_changed = True
        else:
            # In mid-year only the employee's own change moves one, and not an edit that HR has made since.
            before = case.as_priced(adjustment.code)
            is_due = case.window.unrestricted or applies != before.holds(adjustment.when, case.held)
            is_changed = is_due and applies != bool(held)
        if is_changed:
            changed.append(adjustment.code)
            line = line_of(case, adjustment)
            found += [line] if applies and line.starts_on <= line.ends_on else []
        elif held:
            found.append(held)
    return found, changed


def starts_on(case: Case, adjustment: Adjustment) -> date:
    """It starts with the coverage that it is about."""
    return max(map(case.start_of, adjustment.about))


def line_of(case: Case, adjustment: Adjustment) -> Line:
    is_credit = adjustment.rate < 0
    return Line(
        benefit=adjustment.code,
        name=adjustment.name,
        kind=ADJUSTMENT,
        tax=TaxTreatment.POST_TAX if is_credit else TaxTreatment.PRE_TAX,
        starts_on=starts_on(case, adjustment),
        ends_on=case.plan_year.ends_on,
        rate=Rate(employee=abs(adjustment.rate)),
        rates_per_year=adjustment.rates_per_year,
        is_credit=is_credit,
        toward=adjustment.toward,
        notice=adjustment.notice,
    )


def quotes(case: Case, own: Sequence[Line], benefits: Sequence[Quote]) -> list[Quote]:
    """An allowance pays no more than is left of the deductions that it is toward."""
    elected = {quote.line.benefit: quote.per_paycheck for quote in benefits}
    now = {quote.line.benefit: quote.per_paycheck_now for quote in benefits}
    found = []
    for line in own:
        amounts = [case.per_paycheck(line.premium.employee)] * 2
        for index, left in enumerate((elected, now) if line.toward else ()):
            paid = ZERO
            for code in (each for each in line.toward if each in left):
                part = min(amounts[index] - paid, left[code])
                left[code], paid = left[code] - part, paid + part
            amounts[index] = paid
        as_elected, in_force = (ZERO - each if line.is_credit else each for each in amounts)
        found.append(Quote(line=line, per_paycheck=as_elected, per_paycheck_now=in_force))
    return found
