from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from pydantic import ValidationError

from policy import catalog
from policy.admin import samples
from policy.admin.carriers import SubgroupsPart
from policy.admin.editing import fields
from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import RowForm, Section
from policy.admin.editing.pages import PlanYearPartAdmin
from policy.admin.plan_parts import DepositPart, TermsPart
from policy.admin.plan_services import ServicesPart
from policy.admin.rates.editor import RatesPart
from policy.models import Carrier, Offering, Plan, PlanYear, TierList
from policy.rules import benefits
from policy.rules import catalog as rules
from policy.rules.codes import MEDICAL, PEOPLE
from policy.rules.kinds import KINDS
from policy.setup.places import setup_url, url

#: Beside the rates and who may choose it, a price goes by these.
PRICED_FIELDS = ("percent", "most_weekly", "most_monthly")
ABOUT_SERVICES = (
    "Copy these from the Summary of Benefits and Coverage, and the chat can answer “Is an MRI covered?”. Figures "
    "are for care in network. The chat says that a blank is not on file. Add your own services in the last rows."
)


class PlanForm(RowForm[Plan]):
    aliases = fields.aliases()
    unique = ["name", "code"]
    sections = [
        Section("The plan", ["name", "code", "carrier", "when", "retired"]),
        Section("Rates", ["rates"]),
        Section("What it pays", ["percent", "most_weekly", "most_monthly", "terms", "hsa_deposit"]),
        Section("Services", ["services"], ABOUT_SERVICES, folded=True),
        Section("In the carrier's files", ["carrier_code", "subgroups"], folded=True),
        Section("Last year's members", ["replaces"], folded=True),
        Section("For the chat", ["summary", "aliases", "document_url"], folded=True),
    ]

    class Meta(RowForm.Meta):
        model = Plan
        exclude = ["offering", "position"]

    @cached_property
    def year(self) -> rules.PlanYear:  # type: ignore[override]
        return catalog.current().years[self.instance.offering.plan_year.year]

    def build(self) -> None:
        row = self.instance
        benefit = self.benefit = self.year.by_code[row.offering.benefit.code]
        earlier = self.year.benefits[: self.year.benefits.index(benefit)]
        not_applicable = {key for kind in KINDS.values() for key in kind.plan_keys} - KINDS[benefit.kind].plan_keys
        not_applicable |= set() if benefit.code == MEDICAL else {"hsa_deposit"}
        not_applicable |= set() if benefit.kind == PEOPLE or row.services else {"services"}
        not_applicable |= set() if Carrier.objects.exists() else {"carrier", "carrier_code", "subgroups"}
        not_applicable |= set() if self.year.classes or row.subgroups else {"subgroups"}
        not_applicable |= {"retired"} if self.adding else set()
        every_part = {
            "when": ConditionPart(self, "when", row.when, "Who may choose it", earlier=earlier, own=benefit),
            "rates": RatesPart(self, row.rates, benefit, earlier),
            "terms": TermsPart(self, row.terms, benefit.code),
            "services": ServicesPart(self, row.services, benefit.code),
            "subgroups": SubgroupsPart(self, "subgroups", row.subgroups),
            "hsa_deposit": DepositPart(self, row.hsa_deposit, self.year.tiers_of(benefit)),
        }
        self.parts = {name: part for name, part in every_part.items() if name not in not_applicable}
        self.fields = {name: field for name, field in self.fields.items() if name not in not_applicable}
        self.people = 0 if self.adding else row.record_uses.values("record__employee_id").distinct().count()
        if "carrier" in self.fields:
            self.fields["carrier"].empty_label = "None"  # type: ignore[attr-defined]
        self.fields["code"].disabled = bool(self.people)
        self.initial |= {"aliases": row.aliases, "replaces": row.replaces}

        last_year = catalog.current().years.get(self.year.year - 1)
        before = last_year.by_code.get(benefit.code) if last_year else None
        names = {code: code for code in row.replaces} | {x.code: x.name for x in (before.plans if before else ())}
        if choices := [(code, name) for code, name in names.items() if code != row.code or code in row.replaces]:
            help_text = "Those who do nothing move to this plan. A plan that keeps its code keeps its members anyway."
            self.fields["replaces"] = fields.ticks("It takes over the members of", choices, help_text=help_text)

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if {"name", "aliases", "retired"} & {*self.changed_data} and not given.get("retired") and not self.errors:
            own = _normalized(given["name"], *given["aliases"])
            for other in self.siblings().filter(retired=False):
                if shared := own & _normalized(other.name, *other.aliases):
                    message = f"“{min(shared)}” also means {other}, so the chat could not tell them apart."
                    self.add_error("aliases", message)
                    break
        return given

    def as_it_stands(self) -> benefits.Plan | str:
        """The plan to price, saved or not, or else what is still needed for that."""
        if not self.is_bound:
            return self.benefit.plan(self.instance.code) or "Enter or paste the rates to see a price."
        for part in (self.parts["rates"], self.parts["when"]):
            if not part.is_valid():
                return part.first_error() or "Enter or paste the rates to see a price."
        if wrong := self.errors.keys() & PRICED_FIELDS:
            return f"Correct “{self.fields[min(wrong)].label}” to see a price."
        keys = {name: self.cleaned_data.get(name) for name in PRICED_FIELDS}
        keys |= {"code": "sample", "name": " ".join(self.data.get("name", "").split())[:80] or "This plan"}
        try:
            return benefits.Plan.model_validate(keys | {name: self.parts[name].value() for name in ("rates", "when")})
        except ValidationError:
            return "A figure is out of bounds. Save to see which."


def _normalized(*names: str) -> set[str]:
    return {" ".join(name.lower().split()) for name in names}


@admin.register(Plan)
class PlanAdmin(PlanYearPartAdmin[Plan]):
    row_form = PlanForm
    template = "plan/edit"
    section = "benefits"

    def edited_with(self, row: Plan) -> Iterable[Any]:
        """These decide what each cell of the rate grid means."""
        return [row.offering, *TierList.objects.filter(plan_year=row.offering.plan_year_id)]

    def year_of(self, request: HttpRequest, row: Any) -> PlanYear:
        year: PlanYear = row.offering.plan_year
        return year

    def new_row(self, request: HttpRequest) -> Plan | HttpResponse:
        wanted = request.GET.get("offering", "")
        offering = next((each for each in _with_plans(Offering.objects.all()) if str(each.pk) == wanted), None)
        return _new_plan(offering) if offering else super().new_row(request)

    def new_part(self, request: HttpRequest, year: PlanYear) -> Plan | HttpResponse:
        offerings = _with_plans(year.offerings.all())
        if chosen := next((each for each in offerings if each.benefit.code == request.GET.get("benefit")), None):
            return _new_plan(chosen)
        if not offerings:
            return redirect(url("offering_add", plan_year=year.pk))
        links = [(each.name, url("plan_add", offering=each.pk)) for each in offerings]
        home = setup_url(year.year, self.section)
        return self.page(request, "plan/choose_benefit", f"Add a plan to {year}", year=year, home=home, links=links)

    def title(self, row: Plan) -> str:
        return str(row) if row.pk else f"Add a plan to {row.offering}"

    def extras(self, request: HttpRequest, form: PlanForm) -> dict[str, Any]:
        sample = samples.SampleForm(form.year, request.POST, form.benefit, form.benefit.plan(form.instance.code))
        return {"sample": sample, "prices": samples.price_plan(sample, form.benefit, form.as_it_stands())}

    def has_delete_permission(self, request: HttpRequest, obj: Plan | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.record_uses.exists())


def _with_plans(offerings: Any) -> list[Offering]:
    return [each for each in offerings.select_related("benefit", "plan_year") if KINDS[each.benefit.kind].bases]


def _new_plan(offering: Offering) -> Plan:
    """Most benefits have one plan, which goes by the benefit's own name."""
    is_only = offering.benefit.code != MEDICAL and not offering.plans.exists()
    return Plan(offering=offering, name=offering.name if is_only else "")
