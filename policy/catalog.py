"""Rows in, one frozen catalog out. Each process keeps the latest until HR edits something."""

import dataclasses
import secrets
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db.models import Model
from django.db.models.signals import m2m_changed, post_delete, post_save

from policy import models
from policy.rules.catalog import Answer, Catalog, Plan, PlanYear, Provider
from policy.rules.codes import Benefit, Frequency, Tier, Use

CATALOG_MODELS = (
    models.Employer,
    models.PlanYear,
    models.Plan,
    models.PayCalendar,
    models.PayDate,
    models.Provider,
    models.Answer,
)

_latest = Catalog(version="none yet")


def current(employer: models.Employer | None = None) -> Catalog:
    """Pass a freshly loaded employer, if there is one to hand, to save a query."""
    global _latest
    employer = employer or models.Employer.load()
    catalog = _latest
    # An edit that commits while the rows are being read changes the version, so half an edit is never kept.
    while catalog.version != employer.catalog_version:
        catalog = _read(employer)
        employer = models.Employer.load()
    _latest = catalog
    return catalog


def mark_edited(**signal: Any) -> None:
    """Signals call this. After a bulk write, which sends none, call it inside the same transaction."""
    version = secrets.token_hex(16)
    if not models.Employer.objects.filter(pk=models.Employer.ID).update(catalog_version=version):
        models.Employer.objects.bulk_create([models.Employer(pk=models.Employer.ID, catalog_version=version)])


def watch_for_edits() -> None:
    for model in CATALOG_MODELS:
        post_save.connect(mark_edited, model)
        if model is not models.Employer:
            post_delete.connect(mark_edited, model)
    m2m_changed.connect(mark_edited, models.Provider.plans.through)


def _read(employer: models.Employer) -> Catalog:
    plans = defaultdict(list)
    for plan in models.Plan.objects.order_by("id"):
        plans[plan.plan_year_id].append(_plan(plan))
    pay_dates: dict[int, dict[str, list[date]]] = defaultdict(lambda: defaultdict(list))
    for year_id, frequency, day in models.PayDate.objects.values_list(
        "calendar__plan_year", "calendar__frequency", "date"
    ):
        pay_dates[year_id][frequency].append(day)
    networks = defaultdict(set)
    for provider_id, plan_id in models.Provider.plans.through.objects.values_list("provider_id", "plan_id"):
        networks[provider_id].add(plan_id)

    return Catalog(
        version=employer.catalog_version,
        employer=employer.name,
        hr_email=employer.hr_email,
        hr_phone=employer.hr_phone,
        years={row.year: _year(row, plans[row.pk], pay_dates[row.pk]) for row in models.PlanYear.objects.all()},
        providers=tuple(
            Provider(name=name, specialty=specialty, plan_ids=frozenset(networks[pk]))
            for pk, name, specialty in models.Provider.objects.values_list("pk", "name", "specialty")
        ),
        answers=tuple(
            Answer(**_fields(Answer, row, phrases=_items(row.phrases.splitlines())))
            for row in models.Answer.objects.all()
        ),
    )


def _plan(row: models.Plan) -> Plan:
    rates = {tier: getattr(row, f"rate_{tier}") for tier in Tier}
    return Plan(**_fields(Plan, row, benefit=Benefit(row.benefit), aliases=_items(row.aliases.split(",")), rates=rates))


def _year(row: models.PlanYear, plans: list[Plan], pay_dates: dict[str, list[date]]) -> PlanYear:
    care_costs = {use: getattr(row, f"care_cost_{use}") for use in Use}
    calendars = {Frequency(frequency): tuple(days) for frequency, days in pay_dates.items()}
    return PlanYear(**_fields(PlanYear, row, plans=tuple(plans), care_costs=care_costs, pay_dates=calendars))


def _fields(frozen: type, row: Model, **converted: object) -> dict[str, Any]:
    """A frozen class names its fields as the model does, apart from those that need converting."""
    names = (field.name for field in dataclasses.fields(frozen))
    return {name: converted[name] if name in converted else getattr(row, name) for name in names}


def _items(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(text.strip() for text in texts if text.strip())
