"""Choosing a plan by its code."""

from policy.rules.case import Case
from policy.rules.catalog import Plan
from policy.rules.refusals import Reason, Refused
from policy.rules.terms import Benefit


def choose(case: Case, benefit: Benefit, code: str) -> Plan:
    """A retired plan stays open to those who already hold it."""
    plan = case.terms.plan(benefit, code)
    if plan and (not plan.retired or (case.held and case.held.choice(benefit) == code)):
        return plan
    offered = [plan.name for plan in case.terms.offered(benefit)]
    if not offered:
        raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.terms.year)
    raise Refused(Reason.UNKNOWN_PLAN, name=plan.name if plan else code, benefit=benefit, offered=offered)


def disability(case: Case, benefit: Benefit) -> Plan:
    """Each kind of disability cover is a yes or a no to one plan."""
    held = [line.plan_code for line in case.holding.lines if line.benefit is benefit]
    kept = case.terms.plan(benefit, held[-1]) if held and case.held and case.held.takes(benefit) else None
    plan = kept or next(iter(case.terms.offered(benefit)), None)
    if plan is None:
        raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.terms.year)
    return plan
