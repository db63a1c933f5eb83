"""What enrollment has built on HR's rows, read through reverse relations since policy cannot import it."""

from policy.models import Employee, Plan


def people_with_records_of(plan: Plan) -> int:
    return plan.record_uses.values("record__employee_id").distinct().count()


def anyone_has_coverage() -> bool:
    return Employee.objects.filter(coverage_lines__isnull=False).exists()


def covered_employee_ids() -> set[str]:
    return set(Employee.objects.filter(coverage_lines__isnull=False).order_by().values_list("employee_id", flat=True))
