"""Supplemental life cover, and how much of it waits for evidence of insurability (EOI)."""

from decimal import Decimal

from policy.rules.case import Approval, Case
from policy.rules.codes import Benefit
from policy.rules.lines import Line
from policy.rules.money import ZERO
from policy.rules.refusals import Reason, Refused


def check(case: Case, multiple: Decimal | int) -> int:
    most = case.plan_year.life_max_multiple
    is_held = case.held is not None and case.held.life == multiple
    if not is_held and (not 0 <= multiple <= most or multiple != int(multiple)):
        raise Refused(Reason.LIFE_MULTIPLE, multiple=Decimal(multiple), most=most)
    return int(multiple)


def multiple_for(case: Case, cover: Decimal) -> int:
    amounts = [case.employee.annual_salary * multiple for multiple in range(case.plan_year.life_max_multiple + 1)]
    if cover not in amounts:
        raise Refused(Reason.LIFE_AMOUNT, amount=cover, amounts=amounts[1:])
    return amounts.index(cover)


def line(case: Case, multiple: int) -> Line:
    """In force is the greater of the guaranteed amount and what the insurer approved before."""
    salary = case.employee.annual_salary
    approved = [each.cover for each in _approvals(case) if each.starts_on <= case.starts_on]
    assured = max([salary * case.plan_year.life_guaranteed_multiple, *approved])
    return Line(
        benefit=Benefit.LIFE,
        starts_on=case.starts_on,
        ends_on=case.plan_year.ends_on,
        requested_cover=salary * multiple,
        cover_in_force=min(salary * multiple, assured),
        rate_per_thousand=case.plan_year.life_rate_per_thousand,
    )


def needs_evidence(case: Case, cover: Line) -> bool:
    approved = max((each.cover for each in _approvals(case)), default=ZERO)
    return cover.requested_cover > max(cover.cover_in_force, approved)


def _approvals(case: Case) -> list[Approval]:
    return [each for each in case.history.approvals if each.applies_from(case.starts_on)]
