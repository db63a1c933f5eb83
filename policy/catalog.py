"""Rows in, one frozen catalog out. Each process keeps the latest until HR edits something."""

import secrets
import threading
from collections import defaultdict
from datetime import date
from typing import Any

from django.db.models import Model, prefetch_related_objects
from django.db.models.signals import m2m_changed, post_delete, post_save

from policy import models
from policy.rules.benefits import Adjustment, Benefit, Plan
from policy.rules.catalog import Carrier, Catalog, EmployeeClass, Fact, GlossaryEntry, PlanYear, Provider, YearSettings
from policy.rules.ceilings import KNOWN_CEILINGS, Ceilings
from policy.rules.checks import plan_year as checks
from policy.rules.timing import Schedule, StartRule
from policy.rules.values import Frozen

CATALOG_MODELS = (
    *(models.Employer, models.PlanYear, models.LegalCeilings, models.EmployeeClass, models.Fact, models.StartRule),
    *(models.TierList, models.Offering, models.Plan, models.Adjustment, models.Carrier, models.DeductionCode),
    *(models.PayCalendar, models.PayDate, models.Provider, models.Answer),
)
PARTS_OF_A_YEAR = (
    *("classes", "facts", "start_rules", "tier_lists", "adjustments", "pay_calendars__dates"),
    *("offerings__benefit", "offerings__plans__carrier"),
)

_latest = Catalog(version="none yet")
_reading = threading.Lock()


def current(employer: models.Employer | None = None) -> Catalog:
    """Pass a freshly loaded employer, if there is one to hand, to save a query."""
    global _latest
    employer = employer or models.Employer.load()
    if (catalog := _latest).version == employer.catalog_version:
        return catalog
    # One thread reads it for all. Each chat would otherwise keep a copy of its own, and be slow to compare it.
    with _reading:
        catalog = _latest
        # An edit that commits while the rows are being read changes the version, so half an edit is never kept.
        while catalog.version != employer.catalog_version:
            catalog = _read(employer)
            employer = models.Employer.load()
        _latest = catalog
    return catalog


def mark_edited(sender: type[Model] | None = None, **signal: Any) -> None:
    """Signals call this. After a bulk write, which sends none, call it inside the same transaction."""
    marks: dict[str, object] = {"catalog_version": secrets.token_hex(16)}
    if sender in (None, models.PlanYear, models.EmployeeClass):
        marks["eligibility_edited_on"] = models.Employer.load().today()
    if not models.Employer.objects.filter(pk=models.Employer.ID).update(**marks):
        models.Employer.objects.bulk_create([models.Employer(pk=models.Employer.ID, **marks)])


def watch_for_edits() -> None:
    for model in CATALOG_MODELS:
        post_save.connect(mark_edited, model)
        if model is not models.Employer:
            post_delete.connect(mark_edited, model)
    m2m_changed.connect(mark_edited, models.Provider.plans.through)


def _read(employer: models.Employer) -> Catalog:
    deduction_codes = dict(models.DeductionCode.objects.values_list("benefit", "code"))
    rows = list(models.PlanYear.objects.order_by("year"))
    prefetch_related_objects(rows, *PARTS_OF_A_YEAR)
    shared = {
        "carriers": [keys_of(row, Carrier) for row in models.Carrier.objects.all()],
        "ceilings": [
            ceilings
            for row in models.LegalCeilings.objects.order_by("year")
            if (ceilings := Ceilings.model_validate(keys_of(row, Ceilings))) != KNOWN_CEILINGS.get(row.year)
        ],
    }
    years = {row.year: PlanYear.model_validate(_plan_year(row, deduction_codes) | shared) for row in rows}
    networks = defaultdict(set)
    links = models.Provider.plans.through.objects.values_list(
        "provider", "plan__offering__plan_year__year", "plan__code"
    )
    for provider_id, year, code in links:
        networks[provider_id].add((year, code))
    return Catalog(
        version=employer.catalog_version,
        employer=employer.name,
        hr_email=employer.hr_email,
        hr_phone=employer.hr_phone,
        agreement=employer.agreement,
        years=years,
        unready=frozenset(year for year, each in years.items() if checks.is_broken(checks.problems(each))),
        providers=tuple(
            Provider(name=name, specialty=specialty, plans=frozenset(networks[pk]))
            for pk, name, specialty in models.Provider.objects.values_list("pk", "name", "specialty")
        ),
        glossary=tuple(map(_glossary_entry, models.Answer.objects.all())),
        deduction_codes=deduction_codes,
        eligibility_edited_on=employer.eligibility_edited_on,
        deduction_cap=employer.deduction_cap,
        arrears_under_own_code=employer.arrears_under_own_code,
        year_ids={row.year: row.pk for row in rows},
        plan_ids={
            (row.year, offering.benefit.code, plan.code): plan.pk
            for row in rows
            for offering in row.offerings.all()
            for plan in offering.plans.all()
        },
    )


def keys_of(row: Model, value: type[Frozen]) -> dict[str, Any]:
    """A row's columns that have the names of that value's fields. A blank one is left to the value's default."""
    columns = {each.name for each in row._meta.concrete_fields if not each.is_relation} & value.model_fields.keys()
    return {name: found for name in columns if (found := getattr(row, name)) not in (None, "")}


def _plan_year(row: models.PlanYear, deduction_codes: dict[str, str]) -> dict[str, Any]:
    def paid(code: str) -> dict[str, str]:
        return {"code": code, "deduction_code": deduction_codes.get(code, "")}

    return keys_of(row, YearSettings) | {
        "starts_on": row.starts_on,
        "classes": [keys_of(each, EmployeeClass) for each in row.classes.all()],
        "facts": [keys_of(each, Fact) for each in row.facts.all()],
        "start_rules": [keys_of(each, StartRule) for each in row.start_rules.all()],
        "schedules": [_schedule(each, row.starts_on) for each in row.pay_calendars.all()],
        "tiers": {each.name: each.tiers for each in row.tier_lists.all()},
        "adjustments": [keys_of(each, Adjustment) | paid(each.code) for each in row.adjustments.all()],
        "benefits": [
            keys_of(each, Benefit)
            | paid(each.benefit.code)
            | {
                "kind": each.benefit.kind,
                "plans": [keys_of(p, Plan) | {"carrier": p.carrier and p.carrier.code} for p in each.plans.all()],
            }
            for each in row.offerings.all()
        ],
    }


def _schedule(row: models.PayCalendar, starts_on: date) -> Schedule:
    dates = [each.date for each in row.dates.all()]
    return Schedule.model_validate(keys_of(row, Schedule) | {"dates": dates}).at_its_shortest(starts_on)


def _glossary_entry(row: models.Answer) -> GlossaryEntry:
    phrases = tuple(filter(None, map(str.strip, row.phrases.splitlines())))
    return GlossaryEntry(topic=row.topic, question=row.question, phrases=phrases, text=row.text, benefit=row.benefit)
