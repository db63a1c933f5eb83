from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import migrations
from django.db.models import Q
from django.utils import timezone

BATCH = 1000
TIMES_A_YEAR = {"weekly": 52, "biweekly": 26, "semimonthly": 24, "monthly": 12}


def open_the_books(apps, schema_editor):
    """List the past pay dates. `payroll.runs.close_after_upgrade` then works them out, as `migrate` finishes."""
    employer = apps.get_model("policy", "Employer").objects.first()
    if employer is None:
        return
    today = timezone.now().astimezone(ZoneInfo(employer.time_zone)).date()
    if settings.DEMO and employer.is_demo and employer.demo_date:
        today = employer.demo_date
    PayRun, Balance, Task = (apps.get_model("enrollment", name) for name in ("PayRun", "Balance", "Task"))

    days = set(apps.get_model("policy", "PayDate").objects.filter(date__lt=today).values_list("date", flat=True))
    PayRun.objects.bulk_create(PayRun(pay_date=day, is_current=True, before_upgrade=True) for day in sorted(days))

    enrolled = apps.get_model("policy", "Employee").objects.filter(records__isnull=False).distinct()
    Balance.objects.bulk_create(
        (
            Balance(
                employee_id=pk,
                gross_pay=[[today.isoformat(), f"{salary / TIMES_A_YEAR[frequency]:.2f}"]] if salary else [],
            )
            for pk, salary, frequency in enrolled.values_list("pk", "annual_salary", "pay_frequency")
        ),
        batch_size=BATCH,
    )

    # Pay runs settle what arose after the last of those dates, so HR must not also do it by hand.
    last = max(days, default=date.min)
    settled = Q(cause__contains=":frequency:", due_on__gt=last) | Q(cause__contains=":shortfall:", opened_on__gt=last)
    Task.objects.filter(settled, kind="payroll", done_on=None).update(done_on=today, withdrawn=True)


class Migration(migrations.Migration):
    dependencies = [("enrollment", "0010_pay_runs"), ("policy", "0008_pay_runs")]

    operations = [migrations.RunPython(open_the_books, migrations.RunPython.noop)]
