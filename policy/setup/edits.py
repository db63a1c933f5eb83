"""What an edit to a plan year would upset: other years, and what people already hold.

A plan file and the admin pass the same checks. Enrollment's rows are read through reverse relations, since policy
cannot import it.
"""

from collections.abc import Iterator
from datetime import date

from policy import models
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import Status
from policy.rules.dates import long_date
from policy.rules.problems import Problem, Severity, named

MOST_NAMED = 5


def problems(catalog: Catalog, new: PlanYear) -> list[Problem]:
    """`catalog` is as it stands before the edit."""
    found = [*_against_other_years(catalog, new), *_classes(new)]
    old, row = catalog.years.get(new.year), models.PlanYear.objects.filter(year=new.year).first()
    if old and row and row.records.exists():
        found += [*_in_use(row, old, new), *_pay_dates(row, old, new)]
    return found


def first_open_day() -> date:
    """Pay dates before this one are closed. None are until someone has coverage."""
    anyone_has_coverage = models.Employee.objects.filter(coverage_lines__isnull=False).exists()
    return models.Employer.load().today() if anyone_has_coverage else date.min


def _refused(cause: str, *place: str) -> Problem:
    return Problem(place, cause, Severity.REFUSED)


def _against_other_years(catalog: Catalog, new: PlanYear) -> Iterator[Problem]:
    others = [each for each in catalog.years.values() if each.year != new.year]
    if others and (other := others[0]).starts_on.month != new.starts_on.month:
        cause = f"the {other.year} plan year starts in {other.starts_on:%B}, and all plan years must start in one month"
        yield _refused(cause, "year", "starts_on")
    kinds = {benefit.code: benefit.kind for each in others for benefit in each.benefits}
    for benefit in new.benefits:
        if kinds.get(benefit.code, benefit.kind) != benefit.kind:
            cause = f"in another year this code has the kind “{kinds[benefit.code]}”; give a new benefit a new code"
            yield _refused(cause, named("benefit", benefit.code), "kind")
    last_year = catalog.years.get(new.year - 1)
    for before in last_year.benefits if last_year else ():
        plans = new.by_code[before.code].current_plans if before.code in new.by_code else []
        carried = {code for plan in plans for code in (plan.code, *plan.replaces)}
        for plan in (each for each in before.current_plans if each.code not in carried and new.benefits):
            cause = f"no plan takes over from last year's {plan.name}, so its members lose it unless they enroll"
            yield Problem((named("benefit", before.code),), cause, Severity.WARNING)
        for plan in plans:
            for code in (each for each in plan.replaces if not before.plan(each)):
                place = (named("benefit", before.code), named("plan", plan.code), "replaces")
                yield _refused(f"last year has no plan with the code “{code}”", *place)


def _classes(new: PlanYear) -> Iterator[Problem]:
    if not new.classes:
        return
    staff = models.Employee.objects.exclude(status=Status.TERMINATED).order_by()
    strangers = staff.exclude(employee_class__in=[each.code for each in new.classes])
    if count := strangers.count():
        cause = f"{count:,} of the employees on file {'is' if count == 1 else 'are'} in none of these classes"
        yield Problem(("class",), cause, Severity.WARNING)


def _in_use(row: models.PlanYear, old: PlanYear, new: PlanYear) -> Iterator[Problem]:
    if new.starts_on != old.starts_on:
        yield _refused("people have enrolled, so the plan year cannot move", "year", "starts_on")
    chosen = models.Plan.objects.filter(offering__plan_year=row, record_uses__isnull=False)
    plans = set(chosen.values_list("offering__benefit__code", "code"))
    held = {*row.coverage_lines.order_by().values_list("benefit", flat=True).distinct(), *(code for code, _ in plans)}
    for benefit in (each for each in old.benefits if each.code in held):
        place, kept = named("benefit", benefit.code), new.by_code.get(benefit.code)
        if kept is None:
            yield _refused(
                "people have it, so it cannot be removed; retire its plans, or leave it out of next year", place
            )
        elif (kept.kind, kept.insures) != (benefit.kind, benefit.insures):
            yield _refused("people have it, so its kind and whom it insures cannot change", place)
        else:
            for plan in (
                each for each in benefit.plans if (benefit.code, each.code) in plans and not kept.plan(each.code)
            ):
                yield _refused("people have it, so it cannot be removed; retire it", place, named("plan", plan.code))
    for code in held & {each.code for each in old.adjustments} - {each.code for each in new.adjustments}:
        yield _refused("people have it, so it cannot be removed until next year", named("adjustment", code))


def _pay_dates(row: models.PlanYear, old: PlanYear, new: PlanYear) -> Iterator[Problem]:
    first_open = first_open_day()
    used = set(row.coverage_lines.order_by().values_list("schedule", flat=True).distinct())
    for schedule in old.schedules:
        place, saved, wanted = (
            named("schedule", schedule.name),
            old.pay_dates[schedule.key],
            new.pay_dates.get(schedule.key),
        )
        if wanted is None:
            if schedule.key in used:
                cause = (
                    f"people are paid by it, so it must stay. If it was only renamed, give it code = “{schedule.key}”"
                )
                yield _refused(cause, place)
            continue
        for day in sorted(each for each in {*saved} ^ {*wanted} if each < first_open)[:MOST_NAMED]:
            cause = f"{long_date(day)} has passed. People have coverage, so past pay dates are closed and cannot change"
            yield _refused(cause, place)
        if len(wanted) != len(saved) and any(day < first_open for day in saved):
            cause = (
                f"paychecks already issued were worked out from {len(saved)} pay dates a year, so there must still be "
                f"{len(saved)}. You can move a date that has not passed"
            )
            yield _refused(cause, place)
