"""The limits that two employees share when they are married to each other (IRC §223(b)(5) and §129(a)(2))."""

from decimal import Decimal

from policy.rules import hsa
from policy.rules.case import Case, Holding, SharedUse
from policy.rules.catalog import PlanYear
from policy.rules.codes import DEPENDENT_CARE, HSA, MEDICAL, Relationship
from policy.rules.elections import Elections, Employee, is_employee
from policy.rules.money import ZERO


def names_as_spouse(elections: Elections | None, employee: Employee) -> bool:
    people = (elections and elections.people) or ()
    return any(each.relationship is Relationship.SPOUSE and is_employee(each, employee) for each in people)


def use_of(holding: Holding, employee: Employee) -> SharedUse:
    """A catch-up is each spouse's own, so it is no part of what they share."""
    elections, plan_year = holding.elections, holding.plan_year
    if elections is None or plan_year is None:
        return SharedUse(employee=employee)
    lines, facts = [line for line in holding.lines if line.benefit == MEDICAL], elections.hsa_facts
    catch_up = hsa.allowance(lines, plan_year, plan_year.year, employee.birth_date, facts).catch_up
    return SharedUse(
        employee=employee,
        hsa=max(elections.amount(HSA) + hsa.employer_deposit(lines, plan_year, facts) - catch_up, ZERO),
        has_family_plan=any(line.hsa_deposits and line.people for line in lines),
        dependent_care=elections.amount(DEPENDENT_CARE),
    )


def used_by_spouse(case: Case, elections: Elections) -> SharedUse | None:
    """Only when each names the other. Otherwise anyone could learn, or use up, a co-worker's limit by naming them."""
    used = case.history.spouse_uses.get(case.plan_year.year)
    return used if used and names_as_spouse(elections, used.employee) else None


def family_limit(plan_year: PlanYear) -> Decimal:
    return plan_year.limit("hsa_limit_family", plan_year.hsa_limits.hsa_limit_family)
