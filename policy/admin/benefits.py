"""A benefit's page. It has the fields that its kind takes, so a new kind needs no page of its own."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from policy import models
from policy.admin import benefit_parts as parts
from policy.admin.editing import fields
from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import DeductedForm, Section, TablePart
from policy.admin.editing.pages import PlanYearPartAdmin
from policy.admin.tiers import carry_rates_over
from policy.models import DeductionCode, Offering, PlanYear, TierList
from policy.rules.benefits import INSURED_RELATIONSHIPS, AccountLimits
from policy.rules.codes import HEALTH_PLANS, HSA, LIFE, STANDARD_BENEFITS, Insured
from policy.rules.kinds import KINDS
from policy.rules.kinds.account import CEILINGS
from policy.rules.rates import STANDARD_TIERS, Tier
from policy.setup.checked import Edit
from policy.setup.places import url
from policy.setup.tiers import PRESETS

#: These mean nothing to a kind of benefit that has no plans.
FOR_PLANS = {"automatic", "default", "tax", "rates_per_year", "age_on", "beneficiaries"}
ORDER = list(STANDARD_BENEFITS)


class BenefitForm(DeductedForm[Offering]):
    code = forms.SlugField(max_length=40, help_text="Keep it the same from year to year. Employees never see it.")
    aliases = fields.aliases()
    sections = [
        Section("The benefit", ["name", "code", "insures", "default", "when", "automatic", "beneficiaries"]),
        Section("Who is covered", ["tiers", "covers", "child_age_limit"]),
        Section("Coverage", ["amount", "guaranteed", "reductions", "group_term_life"]),
        Section("Limits", ["most", "limits"]),
        Section(
            "Rates and payroll", ["rates_per_year", "age_of", "age_on", "tax", "deduction_code", "ends"], folded=True
        ),
        Section("For the chat", ["summary", "aliases"], folded=True),
    ]

    class Meta(DeductedForm.Meta):
        model = Offering
        exclude = ["plan_year", "benefit", "position"]
        labels = {"most": "The most a year ($)"}

    def build(self) -> None:
        row = self.instance
        code, self.kind = row.benefit.code, KINDS[row.benefit.kind]
        not_applicable = {key for kind in KINDS.values() for key in kind.keys} - self.kind.keys
        not_applicable |= set() if self.kind.bases else FOR_PLANS
        self.initial |= {"code": code, "aliases": row.aliases}
        self.fields["code"].disabled = bool(code)
        self.show_deduction_code(code)
        self.was = self.year.by_code.get(code)
        benefits = self.year.benefits
        at = next((i for i, each in enumerate(benefits) if each is self.was or self._is_ahead_of(each.code)), None)
        earlier = benefits[:at]

        self.covers = parts.CoversPart(self, row.covers, earlier)
        guarantee = parts.GuaranteePart(self, "guaranteed", row.guaranteed, "Issued without evidence of insurability")
        ceiling_of_most, lower_limits = CEILINGS.get(code, ("", ()))
        every_part = {
            "when": ConditionPart(self, "when", row.when, "Who may have it", earlier=earlier),
            "covers": self.covers,
            "amount": parts.AmountPart(self, row.amount, [each for each in earlier if each.kind == self.kind.code]),
            "guaranteed": guarantee,
            "reductions": TablePart(
                self, "reductions", row.reductions, "Reductions for age", parts.ReductionRow, "Of the amount elected."
            ),
            **({"limits": parts.LimitsPart(self, row.limits, lower_limits)} if lower_limits else {}),
        }
        if ceiling_of_most:
            parts.show_ceiling(self.fields["most"], self, ceiling_of_most, "hsa_catch_up" if code == HSA else "")
        plans = [(each.code, each.name) for each in self.was.plans] if self.was else []
        self._choose("default", [("", "None"), *plans])
        lists = {"": STANDARD_TIERS, **PRESETS, **self.year.tiers}
        self._choose("tiers", [(name, _in_words(tiers)) for name, tiers in lists.items()])
        self.fields["rates_per_year"].help_text = "12 for monthly rates. Changing it does not convert the rates."
        self.fields["tiers"].help_text = "Each tier has its own rate."
        not_applicable |= set() if plans else {"default"}
        not_applicable |= {"beneficiaries"} if code in HEALTH_PLANS and not row.beneficiaries else set()
        if code == LIFE:
            # It is always the employee's own, and always has beneficiaries.
            not_applicable |= {"insures", "covers", "child_age_limit", "age_of", "beneficiaries"}
        self.parts = {name: part for name, part in every_part.items() if name not in not_applicable}
        self.fields = {name: field for name, field in self.fields.items() if name not in not_applicable}

    def _choose(self, name: str, choices: list[tuple[str, str]]) -> None:
        old = self.fields[name]
        self.fields[name] = forms.ChoiceField(label=old.label, help_text=old.help_text, choices=choices, required=False)

    def _is_ahead_of(self, other: str) -> bool:
        """The standard benefits are added in their usual order."""
        code = self.instance.benefit.code
        return self.adding and code in ORDER and other in ORDER and ORDER.index(code) < ORDER.index(other)

    def goes_before(self, other: Offering) -> bool:
        return self._is_ahead_of(other.benefit.code)

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if self.adding and (code := given.get("code")):
            known = models.Benefit.objects.filter(code__iexact=code, offerings__isnull=False).first()
            if other := self.siblings().filter(benefit__code__iexact=code).first():
                self.add_error("code", f"{other} already has this code.")
            elif known and (known.code, known.kind) != (code, self.kind.code):
                self.add_error("code", "Another plan year has a different benefit with this code. Choose another.")
        if given.get("insures"):
            self.covers.possible = INSURED_RELATIONSHIPS[Insured(given["insures"])]
        return given

    def refuse(self, place: Sequence[str], message: str) -> None:
        is_a_limit = bool(place) and place[0] in AccountLimits.model_fields
        super().refuse(("limits", *place) if is_a_limit else place, message)

    def write(self, edit: Edit) -> None:
        row, code = self.instance, self.cleaned_data["code"]
        if self.adding:
            row.benefit, _ = models.Benefit.objects.update_or_create(code=code, defaults={"kind": self.kind.code})
        tiers = {"": STANDARD_TIERS, **PRESETS, **self.year.tiers}[row.tiers]
        if row.tiers and row.tiers not in self.year.tiers:
            stored = [each.to_json() for each in tiers]
            TierList.objects.create(
                plan_year=row.plan_year, name=row.tiers, tiers=stored, position=len(self.year.tiers)
            )
        super().write(edit)
        self.write_deduction_code(code)
        if self.was and "tiers" in self.changed_data:
            carry_rates_over(self, edit, [self.was], tiers)


def _in_words(tiers: tuple[Tier, ...]) -> str:
    return f"{len(tiers)}: {', '.join(each.name for each in tiers)}"


@admin.register(Offering)
class BenefitAdmin(PlanYearPartAdmin[Offering]):
    row_form = BenefitForm
    section = "benefits"

    def edited_with(self, row: Offering) -> Iterable[Any]:
        return DeductionCode.objects.filter(benefit=row.benefit.code)

    def new_part(self, request: HttpRequest, year: PlanYear) -> Offering | HttpResponse:
        taken = set(year.offerings.values_list("benefit__code", flat=True))
        standard = {code: each for code, each in STANDARD_BENEFITS.items() if code not in taken}
        own_kinds = {code: kind for code, kind in KINDS.items() if kind.bases}
        code, kind = request.GET.get("code", ""), request.GET.get("kind", "")
        if code in standard:
            kind, name = standard[code]
            benefit = models.Benefit(code=code, kind=kind)
            return Offering(plan_year=year, benefit=benefit, name=name)
        if kind in own_kinds:
            return Offering(plan_year=year, benefit=models.Benefit(kind=kind))
        return self.page(
            request,
            "offering/choose",
            f"Add a benefit to {year}",
            year=year,
            home=self.home(request, Offering(plan_year=year)),
            standard=[
                (name, url("offering_add", plan_year=year.pk, code=code)) for code, (_, name) in standard.items()
            ],
            kinds=[(each.label, url("offering_add", plan_year=year.pk, kind=code)) for code, each in own_kinds.items()],
        )

    def title(self, row: Offering) -> str:
        return str(row) if row.pk else f"Add {row.name or 'a benefit of your own'}"

    def after_adding(self, request: HttpRequest, row: Offering) -> str:
        if KINDS[row.benefit.kind].bases and request.user.has_perm("policy.add_plan"):
            return url("plan_add", offering=row.pk)
        return self.home(request, row)

    def has_delete_permission(self, request: HttpRequest, obj: Offering | None = None) -> bool:
        in_use = obj and obj.plans.filter(record_uses__isnull=False).exists()
        return super().has_delete_permission(request, obj) and not in_use
