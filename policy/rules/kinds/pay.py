"""Cover for a percentage of pay, such as disability insurance."""

from collections.abc import Iterator
from decimal import Decimal

from policy.rules.benefits import Benefit, Plan
from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import PAY, Basis
from policy.rules.elections import Elections
from policy.rules.kinds.base import Kind
from policy.rules.lines import WHOLE, Line
from policy.rules.money import plain
from policy.rules.problems import Problem, named


class PayKind(Kind):
    code = PAY
    label = "A percentage of pay, such as disability insurance"
    plan_keys = frozenset({"percent", "most_weekly", "most_monthly"})
    bases = (Basis.FLAT, Basis.PER_100_OF_PAY, Basis.PER_10_OF_BENEFIT)

    def problems(self, plan_year: PlanYear, benefit: Benefit) -> Iterator[Problem]:
        for plan in benefit.plans:
            place = named("plan", plan.code)
            if plan.most_weekly and plan.most_monthly:
                yield Problem(
                    (place, "most_weekly"), "give the most that it pays by the week or by the month, not both"
                )
            is_needed = (
                plan.most_weekly or plan.most_monthly or any(each.basis is not Basis.FLAT for each in plan.rates)
            )
            if is_needed and plan.percent is None:
                yield Problem((place, "percent"), "give the percentage of pay that the plan replaces")

    def line(self, case: Case, elections: Elections, benefit: Benefit) -> Line:
        line = super().line(case, elections, benefit)
        plan = benefit.plan(line.plan_code)
        if plan is None or plan.percent is None:
            return line
        return line.but(percent=plan.percent, covered_pay=_covered_pay(plan, plan.percent, case.employee.annual_salary))

    def describe(self, line: Line, elections: Elections) -> str:
        plan = "" if line.plan_name == line.name else line.plan_name
        share = f"{plain(line.percent)}% of pay" if line.percent else ""
        return ", ".join(filter(None, [plan, share])) or "Elected"


def _covered_pay(plan: Plan, percent: Decimal, salary: Decimal) -> Decimal:
    """It stops at the yearly pay that earns the largest benefit."""
    most = plan.most_weekly * 52 if plan.most_weekly else (plan.most_monthly or 0) * 12
    return min(salary, most * WHOLE / percent) if most else salary
