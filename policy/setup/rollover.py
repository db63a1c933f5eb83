"""Copying a plan year into the next."""

from dataclasses import dataclass
from datetime import date

from django.db import transaction

from policy import catalog, models
from policy.audit import history
from policy.plan_file import rows
from policy.rules.benefits import Benefit
from policy.rules.dates import add_months
from policy.setup import calendars


@dataclass
class Copy:
    plan_year: models.PlanYear
    #: Where the copy differs from its source, for HR to look at.
    warnings: list[str]


@transaction.atomic
def copy_into_next_year(source: models.PlanYear, enrollment_opens: date, enrollment_closes: date) -> Copy:
    cause, old = history.Cause(f"Copied from {source.year}"), catalog.current().years[source.year]
    new = old.but(
        starts_on=add_months(old.starts_on, 12),
        enrollment_opens=enrollment_opens,
        enrollment_closes=enrollment_closes,
        schedules=tuple(calendars.a_year_on(each, old.starts_on) for each in old.schedules),
        benefits=tuple(map(_still_on_offer, old.benefits)),
    )
    row = rows.save_plan_year(new, cause)
    _copy_networks(source, row, cause)
    catalog.mark_edited()
    return Copy(row, [])


def _still_on_offer(benefit: Benefit) -> Benefit:
    return benefit.but(plans=tuple(plan.but(replaces=()) for plan in benefit.current_plans))


def _copy_networks(source: models.PlanYear, copy: models.PlanYear, cause: history.Cause) -> None:
    network, plans = models.Provider.plans.through, models.Plan.objects
    copies = plans.filter(offering__plan_year=copy).values_list("offering__benefit", "code", "pk")
    copy_of = {(benefit, code): pk for benefit, code, pk in copies}
    old = network.objects.filter(plan__offering__plan_year=source)
    links = [
        network(provider_id=provider, plan_id=copy_of[benefit, code])
        for provider, benefit, code in old.values_list("provider", "plan__offering__benefit", "plan__code")
        if (benefit, code) in copy_of
    ]
    for batch in history.batches(links):
        network.objects.bulk_create(batch)
    for providers in history.batches(list(models.Provider.objects.filter(plans__in=copy_of.values()).distinct())):
        history.record(providers, cause, added=False)
