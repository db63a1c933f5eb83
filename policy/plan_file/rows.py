"""Writing a plan file to the rows that the admin edits. Only a row that differs is saved, so history stays true."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import JSONField, Model

from policy import catalog, models
from policy.audit import history
from policy.plan_file.format import PlanFile
from policy.rules import codes
from policy.rules.catalog import PlanYear
from policy.rules.ceilings import KNOWN_CEILINGS
from policy.rules.values import Frozen

Row = TypeVar("Row", bound=Model)
SHORT_DEDUCTION_CODES = {
    codes.MEDICAL: "MED",
    codes.DENTAL: "DEN",
    codes.VISION: "VIS",
    codes.HEALTHCARE_FSA: "FSA",
    codes.LIMITED_FSA: "LFSA",
    codes.DEPENDENT_CARE: "DCFSA",
    codes.SHORT_TERM_DISABILITY: "STD",
    codes.LONG_TERM_DISABILITY: "LTD",
}


def usual_deduction_code(code: str) -> str:
    return SHORT_DEDUCTION_CODES.get(code, code.upper()[:30])


def columns_of(value: Frozen, model: type[Model]) -> dict[str, Any]:
    """The other way from `catalog.keys_of`."""
    stored, found = value.model_dump(mode="json", exclude_defaults=True), {}
    for field in model._meta.concrete_fields:
        if field.name in type(value).model_fields and not field.is_relation:
            plain = getattr(value, field.name)
            if isinstance(field, JSONField):
                found[field.name] = stored.get(field.name, field.get_default())
            else:
                found[field.name] = "" if plain is None and not field.null else plain
    return found


def save(plan_file: PlanFile, cause: history.Cause) -> None:
    """Call it inside a transaction, with a file that `importing.preview` has passed."""
    details = {name: value or "" for name, value in plan_file.employer}
    arrears_code = details.pop("arrears_code")
    _put(models.Employer, [{"id": models.Employer.ID, **details}], ["id"], cause)
    if arrears_code:
        _put(models.DeductionCode, [{"benefit": codes.ARREARS, "code": arrears_code}], ["benefit"], cause)
    ceilings = KNOWN_CEILINGS | {each.year: each for each in plan_file.ceilings}
    _put(models.LegalCeilings, map(dict, ceilings.values()), ["year"], cause)
    save_plan_year(plan_file.plan_year, cause)
    answers = (dict(each) | {"phrases": "\n".join(each.phrases)} for each in plan_file.answers)
    _put(models.Answer, answers, ["topic"], cause)
    _save_providers(plan_file, cause)
    catalog.mark_edited()


def save_plan_year(plan_year: PlanYear, cause: history.Cause) -> models.PlanYear:
    settings = columns_of(plan_year, models.PlanYear) | {
        "year": plan_year.year,
        "start_month": plan_year.starts_on.month,
    }
    [row] = _put(models.PlanYear, [settings], ["year"], cause)

    def put_list(model: type[Row], values: Sequence[Frozen], key: str, **own: Sequence[Any]) -> list[Row]:
        wanted = (
            columns_of(value, model) | {"position": index} | {name: each[index] for name, each in own.items()}
            for index, value in enumerate(values)
        )
        return _put(model, wanted, [key], cause, within={"plan_year_id": row.pk})

    put_list(models.EmployeeClass, plan_year.classes, "code")
    put_list(models.Fact, plan_year.facts, "code")
    put_list(models.StartRule, plan_year.start_rules, "position")
    put_list(models.Adjustment, plan_year.adjustments, "code")
    tier_lists = (
        {"name": name, "position": index, "tiers": [tier.to_json() for tier in tiers]}
        for index, (name, tiers) in enumerate(plan_year.tiers.items())
    )
    _put(models.TierList, tier_lists, ["name"], cause, within={"plan_year_id": row.pk})

    keys = [each.key for each in plan_year.schedules]
    for calendar in put_list(models.PayCalendar, plan_year.schedules, "code", code=keys):
        days = ({"date": day} for day in plan_year.pay_dates[calendar.code])
        _put(models.PayDate, days, ["date"], cause, within={"calendar_id": calendar.pk})

    deductions = (
        {"benefit": x.code, "code": x.deduction_code or usual_deduction_code(x.code)} for x in plan_year.deducted
    )
    _put(models.DeductionCode, deductions, ["benefit"], cause)
    carriers = {x.code: x.pk for x in _put(models.Carrier, map(dict, plan_year.carriers), ["code"], cause)}
    benefit_ids = [
        models.Benefit.objects.update_or_create(code=each.code, defaults={"kind": each.kind})[0].pk
        for each in plan_year.benefits
    ]
    offerings = put_list(models.Offering, plan_year.benefits, "benefit_id", benefit_id=benefit_ids)
    for offering, benefit in zip(offerings, plan_year.benefits, strict=True):
        plans = (
            columns_of(plan, models.Plan) | {"position": index, "carrier_id": carriers.get(plan.carrier or "")}
            for index, plan in enumerate(benefit.plans)
        )
        _put(models.Plan, plans, ["code"], cause, within={"offering_id": offering.pk})
    catalog.mark_edited()
    return row


def _put(
    model: type[Row],
    wanted: Iterable[dict[str, Any]],
    keys: Sequence[str],
    cause: history.Cause,
    *,
    within: dict[str, Any] | None = None,
) -> list[Row]:
    """Add or update rows, known by `keys`. With `within`, those rows of that parent that are not wanted are deleted."""
    wanted = [columns | (within or {}) for columns in wanted]
    on_file = {tuple(getattr(row, key) for key in keys): row for row in model._default_manager.filter(**within or {})}
    rows, added, changed = [], [], []
    for columns in wanted:
        row = on_file.pop(tuple(columns[key] for key in keys), None)
        if row is None:
            added.append(row := model(**columns))
        elif any(getattr(row, name) != value for name, value in columns.items()):
            vars(row).update(columns)
            changed.append(row)
        rows.append(row)
    for row in on_file.values() if within else ():
        row._change_reason = cause.reason  # type: ignore[attr-defined]
        row.delete()
    history.update(changed, [name for name in wanted[0] if name != "id"] if wanted else [], cause)
    history.create(added, cause)
    return rows


def _save_providers(plan_file: PlanFile, cause: history.Cause) -> None:
    """Other years' networks stay as they are, as does a provider whom the file does not name."""
    year, network = plan_file.plan_year.year, models.Provider.plans.through
    medical = models.Plan.objects.filter(offering__plan_year__year=year, offering__benefit__code=codes.MEDICAL)
    plan_ids = dict(medical.values_list("code", "pk"))
    on_file = {each.name: each for each in models.Provider.objects.prefetch_related("plans")}
    added, changed, links = [], [], []
    for entry in plan_file.providers:
        row, wanted = on_file.get(entry.name), {plan_ids[code] for code in entry.plans}
        if row is None:
            added.append(row := models.Provider(name=entry.name, specialty=entry.specialty))
        elif row.specialty != entry.specialty or wanted != {plan.pk for plan in row.plans.all()} & {*plan_ids.values()}:
            row.specialty = entry.specialty
            changed.append(row)
        else:
            continue
        links += [(row, plan_id) for plan_id in wanted]
    models.Provider.objects.bulk_create(added)
    models.Provider.objects.bulk_update(changed, ["specialty"])
    network.objects.filter(provider__in=changed, plan__in=plan_ids.values()).delete()
    network.objects.bulk_create(network(provider=row, plan_id=plan_id) for row, plan_id in links)
    history.record(added, cause, added=True)
    history.record(changed, cause, added=False)
