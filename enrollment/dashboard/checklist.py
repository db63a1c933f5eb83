"""What must be in place before anyone can enroll."""

from dataclasses import dataclass

from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import Season
from enrollment.engine.markdown import listing
from policy.models import Employee, Employer
from policy.rules.codes import Benefit, Frequency, Status


@dataclass(frozen=True)
class Item:
    title: str
    advice: str
    done: bool
    #: Blank until an earlier item is done.
    url: str


def items(season: Season | None) -> list[Item]:
    employer, plan_year = Employer.load(), season.plan_year if season else None
    staff = Employee.objects.exclude(status=Status.TERMINATED).order_by()
    frequencies = set(staff.values_list("pay_frequency", flat=True).distinct())
    without = [each for each in Frequency if each in frequencies and not (plan_year and plan_year.pay_dates.get(each))]
    return [
        Item(
            "Name your company",
            "Employees see its name and HR's email address. Deadlines follow its time zone.",
            bool(employer.hr_email),
            admin_url("policy_employer_change", Employer.ID),
        ),
        Item(
            "Add a plan year",
            "It holds the open enrollment dates and the account limits.",
            plan_year is not None,
            admin_url("policy_planyear_change", plan_year.id) if plan_year else admin_url("policy_planyear_add"),
        ),
        Item(
            "Add your plans and rates",
            "Nobody can enroll until the year has a medical plan.",
            bool(plan_year and plan_year.offered(Benefit.MEDICAL)),
            admin_url("policy_plan_add", plan_year=plan_year.id) if plan_year else "",
        ),
        Item(
            "Import your census",
            "Upload the employee list as your HR system exports it.",
            bool(frequencies),
            admin_url("policy_employee_import"),
        ),
        Item(
            "Add pay calendars",
            f"Employees who are paid {listing((each.phrase for each in without), 'or')} cannot enroll without one."
            if without
            else "Each pay frequency needs its real pay dates.",
            bool(plan_year and plan_year.pay_dates) and not without,
            admin_url("policy_paycalendar_add", plan_year=plan_year.id) if plan_year else "",
        ),
    ]
