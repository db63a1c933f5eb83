"""Copying a plan year into the next."""

from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from django.db import transaction
from django.db.models import Model

from policy import catalog
from policy.audit import history
from policy.models import LegalCeilings, PayCalendar, Plan, PlanYear, Provider
from policy.rules.codes import Frequency
from policy.rules.money import round_dollars
from policy.setup import calendars, ceilings

Row = TypeVar("Row", bound=Model)


@dataclass
class Copy:
    plan_year: PlanYear
    #: Where the copy differs from its source, for HR to look at.
    warnings: list[str] = field(default_factory=list)


@transaction.atomic
def copy_into_next_year(source: PlanYear, enrollment_opens: date, enrollment_closes: date) -> Copy:
    cause = history.Cause(f"Copied from {source.year}")
    year = source.year + 1
    copy = Copy(_clone(source, year=year, enrollment_opens=enrollment_opens, enrollment_closes=enrollment_closes))
    legal = ceilings.on_file(year)
    if legal:
        _lower_limits(copy, legal)
    history.create([copy.plan_year], cause)

    plans = {plan.pk: _clone(plan, plan_year_id=copy.plan_year.pk) for plan in source.plans.filter(retired=False)}
    for plan in plans.values():
        if legal and any(ceilings.of_plan(plan, legal)):
            plan.retired = True
            copy.warnings.append(
                f"{plan.name} is outside the {year} bounds for an HSA-eligible plan, so it was copied as retired. "
                "Correct its terms and clear “Retired” to offer it."
            )
    history.create(list(plans.values()), cause)
    _copy_networks(plans, cause)

    for calendar in source.pay_calendars.prefetch_related("dates"):
        if days := [each.date for each in calendar.dates.all()]:
            [new] = history.create([PayCalendar(plan_year=copy.plan_year, frequency=calendar.frequency)], cause)
            calendars.fill(new, calendars.Pattern.behind(Frequency(calendar.frequency), days), cause)
    catalog.mark_edited()
    return copy


def _clone(row: Row, **changes: object) -> Row:
    values = {each.attname: getattr(row, each.attname) for each in row._meta.fields if not each.primary_key}
    return type(row)(**values | changes)


def _lower_limits(copy: Copy, legal: LegalCeilings) -> None:
    for breach in ceilings.of_limits(copy.plan_year, legal):
        setattr(copy.plan_year, breach.field, breach.bound)
        label = getattr(PlanYear, breach.field).field.verbose_name
        copy.warnings.append(f"The {label} was lowered to the legal ceiling of {round_dollars(breach.bound)}.")


def _copy_networks(copy_of: dict[int, Plan], cause: history.Cause) -> None:
    network = Provider.plans.through
    links = list(network.objects.filter(plan__in=copy_of).values_list("provider_id", "plan_id"))
    for batch in history.batches(links):
        network.objects.bulk_create(network(provider_id=provider, plan=copy_of[plan]) for provider, plan in batch)
    for providers in history.batches(list(Provider.objects.filter(plans__in=copy_of).distinct())):
        history.record(providers, cause, added=False)
