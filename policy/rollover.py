"""Copying a plan year into the next."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import transaction

from policy import catalog, models
from policy.audit import history
from policy.plan_file import rows
from policy.rules.benefits import Benefit
from policy.rules.catalog import PlanYear
from policy.rules.checks import law
from policy.rules.codes import HSA
from policy.rules.dates import add_months
from policy.rules.kinds.account import CEILINGS
from policy.rules.money import round_dollars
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
    )
    warnings: list[str] = []
    new = new.but(benefits=tuple(_within_ceilings(new, each, warnings) for each in new.benefits))
    new = new.but(benefits=tuple(_still_on_offer(new, each, warnings) for each in new.benefits))
    row = rows.save_plan_year(new, cause)
    _copy_networks(source, row, cause)
    catalog.mark_edited()
    return Copy(row, warnings)


def _within_ceilings(plan_year: PlanYear, benefit: Benefit, warnings: list[str]) -> Benefit:
    legal = plan_year.ceilings_on_file.get(plan_year.year)
    if legal is None or benefit.code not in CEILINGS:
        return benefit

    def lowered(figure: Decimal | None, ceiling: Decimal) -> Decimal | None:
        if figure is None or figure <= ceiling:
            return figure
        warnings.append(f"Your {benefit.phrase} limit was lowered to the legal ceiling of {round_dollars(ceiling)}.")
        return ceiling

    most = getattr(legal, CEILINGS[benefit.code][0]) + (legal.hsa_catch_up if benefit.code == HSA else 0)
    limits = {name: lowered(figure, getattr(legal, name)) for name, figure in benefit.limits}
    return benefit.but(most=lowered(benefit.most, most), limits=benefit.limits.but(**limits))


def _still_on_offer(plan_year: PlanYear, benefit: Benefit, warnings: list[str]) -> Benefit:
    plans = []
    for plan in benefit.current_plans:
        is_unlawful = plan.hsa_eligible and not all(each.is_warning for each in law.hdhp(plan_year, plan))
        plans.append(plan.but(replaces=(), retired=is_unlawful))
        if is_unlawful:
            warnings.append(
                f"{plan.name} is outside the {plan_year.year} bounds for an HSA-eligible plan, so it was copied as "
                "retired. Correct its deductible or out-of-pocket maximum, and clear “Retired” to offer it."
            )
    default = next((plan.code for plan in plans if plan.code == benefit.default), None)
    return benefit.but(plans=tuple(plans), default=default)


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
