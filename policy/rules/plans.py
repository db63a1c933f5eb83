"""Choosing a plan by its code."""

from policy.rules.case import Case
from policy.rules.catalog import Plan
from policy.rules.codes import Benefit
from policy.rules.refusals import Reason, Refused


def choose(case: Case, benefit: Benefit, code: str) -> Plan:
    """A retired plan stays open to those who already hold it."""
    plan = case.plan_year.plan(benefit, code)
    if plan and (not plan.retired or (case.held and case.held.choice(benefit) == code)):
        return plan
    offered = [plan.name for plan in case.plan_year.offered(benefit)]
    if not offered:
        raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.plan_year.year)
    raise Refused(Reason.UNKNOWN_PLAN, name=plan.name if plan else code, benefit=benefit, offered=offered)


def disability(case: Case, benefit: Benefit) -> Plan:
    """Each kind of disability cover is a yes or a no to one plan."""
    held = [line.plan_code for line in case.holding.lines if line.benefit is benefit]
    kept = case.plan_year.plan(benefit, held[-1]) if held and case.held and case.held.takes(benefit) else None
    plan = kept or next(iter(case.plan_year.offered(benefit)), None)
    if plan is None:
        raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.plan_year.year)
    return plan
