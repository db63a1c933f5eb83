"""What enrollment has built on HR's rows, read through reverse relations since policy cannot import it."""

from policy.models import Employee, PayCalendar, Plan, PlanYear
from policy.rules.codes import Benefit


def people_with_records_of(plan: Plan) -> int:
    return plan.record_uses.values("record__employee_id").distinct().count()


def people_with_life_coverage(plan_year: PlanYear) -> int:
    return plan_year.coverage_lines.filter(benefit=Benefit.LIFE).values("employee_id").distinct().count()


def anyone_is_paid_by(calendar: PayCalendar) -> bool:
    return calendar.plan_year.coverage_lines.filter(pay_frequency=calendar.frequency).exists()


def anyone_has_coverage() -> bool:
    return Employee.objects.filter(coverage_lines__isnull=False).exists()


def covered_employee_ids() -> set[str]:
    return set(Employee.objects.filter(coverage_lines__isnull=False).order_by().values_list("employee_id", flat=True))
