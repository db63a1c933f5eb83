"""The steps from an empty installation to a previewed chat, and how far one plan year has got."""

from dataclasses import dataclass

from django.urls import reverse

from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules.catalog import PlanYear
from policy.rules.codes import MEDICAL, Frequency, Status
from policy.rules.kinds import KINDS
from policy.rules.wording import listing
from policy.setup.places import setup_url, url


@dataclass(frozen=True)
class SetupStep:
    key: str
    title: str
    advice: str
    done: bool
    #: Blank until an earlier step is done.
    url: str
    #: People can enroll without it.
    optional: bool = False


def frequencies_without_a_calendar(plan_year: PlanYear | None) -> list[Frequency]:
    staff = Employee.objects.exclude(status=Status.TERMINATED).order_by()
    paid = set(staff.values_list("pay_frequency", flat=True).distinct())
    have = {each.frequency for each in plan_year.schedules} if plan_year else set()
    return [each for each in Frequency if each in paid - have]


def steps(plan_year: PlanYear | None) -> list[SetupStep]:
    employer = Employer.load()
    catalog, without = catalogs.current(employer), frequencies_without_a_calendar(plan_year)
    has_staff = Employee.objects.exclude(status=Status.TERMINATED).exists()
    benefits = plan_year.benefits if plan_year else ()
    is_priced = (
        plan_year is not None
        and plan_year.year not in catalog.unready
        and bool(benefits)
        and all(
            each.current_plans if each.code == MEDICAL else each.plans for each in benefits if KINDS[each.kind].bases
        )
    )

    def in_year(key: str, title: str, advice: str, done: object, *, optional: bool = False) -> SetupStep:
        return SetupStep(key, title, advice, bool(done), setup_url(plan_year.year, key) if plan_year else "", optional)

    return [
        SetupStep(
            "employer",
            "Name your company",
            "Employees see its name and HR's email address. Deadlines follow its time zone."
            if employer.name == Employer().name
            else f"{employer.name} still needs HR's email address, which employees see.",
            bool(employer.hr_email),
            url("employer_change", Employer.ID),
        ),
        SetupStep(
            "year",
            "Add a plan year",
            "It holds the day that coverage starts and the open enrollment dates.",
            plan_year is not None,
            url("planyear_change", catalog.year_ids[plan_year.year]) if plan_year else url("planyear_add"),
        ),
        in_year(
            "classes",
            "Classes and facts",
            "Only if some employees have different benefits or rates, as by job class or tobacco use.",
            plan_year and (plan_year.classes or plan_year.facts),
            optional=True,
        ),
        in_year(
            "waiting",
            "Waiting periods",
            "With none, a new hire's coverage starts on the 1st of the month after hire.",
            plan_year and plan_year.start_rules,
            optional=True,
        ),
        in_year(
            "calendars",
            "Add pay calendars",
            f"Employees who are paid {listing((each.phrase for each in without), 'or')} cannot enroll without one."
            if without
            else "Each pay frequency needs its real pay dates.",
            plan_year and plan_year.schedules and not without,
        ),
        in_year(
            "benefits",
            "Add your plans and rates",
            "Nobody can enroll until the year has its benefits, and medical has a plan.",
            is_priced,
        ),
        in_year(
            "adjustments",
            "Surcharges and credits",
            "Only if you have any, such as a tobacco surcharge or a credit for waiving medical.",
            plan_year and plan_year.adjustments,
            optional=True,
        ),
        SetupStep(
            "people",
            "Import your census",
            "Upload the employee list as your HR system exports it.",
            has_staff,
            url("employee_import"),
        ),
        SetupStep(
            "preview",
            "Preview the chat",
            "Enroll as any employee, before the window opens. Nothing is recorded.",
            plan_year is not None
            and Employee.objects.filter(chat_sessions__preview_request__plan_year=plan_year.year).exists(),
            reverse("admin:enrollment_preview_start", query={"year": plan_year.year})
            if plan_year and has_staff
            else "",
            optional=True,
        ),
    ]
