from typing import Any

from django import forms

from policy.admin.base import CheckedForm
from policy.models import Plan
from policy.models.plans import PLAN_BENEFITS
from policy.rules.codes import DISABILITY, WAIVED, Benefit, Tier
from policy.rules.money import round_dollars
from policy.setup import ceilings

RATES = [f"rate_{tier}" for tier in Tier]
COST_SHARING = ["deductible_single", "deductible_family", "out_of_pocket_single", "out_of_pocket_family"]
#: More than any carrier quotes for a month, so it is a yearly figure or a slipped decimal point.
HIGHEST_RATE = 10_000


class BenefitForm(forms.Form):
    """Asked first, because it decides which terms the plan's page shows."""

    benefit = forms.ChoiceField(label="Which benefit is it for?", choices=PLAN_BENEFITS, widget=forms.RadioSelect)


class PlanForm(CheckedForm[Plan]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if RATES[0] in self.fields and RATES[1] not in self.fields:
            self.fields[RATES[0]].label = "Monthly rate"
        if self.instance.pk is None:
            # A zero left in by accident would make this look like the best plan on offer.
            for name in self.fields.keys() & {*COST_SHARING, "coinsurance_percent", "annual_maximum"}:
                self.initial[name] = None

    def check(self, row: Plan) -> None:
        if row.benefit in DISABILITY:
            for name in RATES[1:]:
                setattr(row, name, row.rate_employee_only)
        self._check_identity(row)
        for name in self.fields.keys() & RATES:
            if getattr(row, name) > HIGHEST_RATE:
                self.refuse(name, f"That is over ${HIGHEST_RATE:,}. Enter the employee's share for one month.")
        if row.benefit == Benefit.MEDICAL:
            self._check_medical(row)
        if row.benefit == Benefit.DENTAL and row.orthodontia_maximum and not row.orthodontia_percent:
            self.refuse("orthodontia_percent", "Enter the share that the plan pays, or set the maximum to 0.")

    def _check_identity(self, row: Plan) -> None:
        if row.code.lower() == WAIVED:
            self.refuse("code", f"“{WAIVED}” stands for no plan at all. Choose another code.")
        for other in row.plan_year.plans.filter(benefit=row.benefit).exclude(pk=row.pk):
            if other.code.lower() == row.code.lower():
                self.refuse("code", f"{other} already has this code.")
            if _called(row.name) & _called(other.name):
                self.refuse("name", f"{other} already has this name.")
            elif not other.retired and (shared := _names(row) & _names(other)):
                self.refuse("aliases", f"“{min(shared)}” also means {other}, so the chat could not tell them apart.")
            if row.benefit in DISABILITY and not row.retired and not other.retired:
                self.refuse("retired", f"Employees say yes or no to one such plan a year. Retire {other} first.")

    def _check_medical(self, row: Plan) -> None:
        self.require_order("deductible_single", "deductible_family")
        self.require_order("out_of_pocket_single", "out_of_pocket_family")
        year = row.plan_year
        for tier in ("single", "family"):
            self.require_order(f"deductible_{tier}", f"out_of_pocket_{tier}")
            deposit, limit = getattr(row, f"hsa_deposit_{tier}"), getattr(year, f"hsa_limit_{tier}")
            if deposit and not row.hsa_eligible:
                self.refuse(f"hsa_deposit_{tier}", "Only an HSA-eligible plan can have a deposit.")
            elif deposit > limit:
                self.refuse(f"hsa_deposit_{tier}", f"This is more than your HSA limit of {round_dollars(limit)}.")
        if legal := ceilings.on_file(year.year):
            for breach in ceilings.of_plan(row, legal):
                self.refuse(breach.field, f"For a plan to be HSA-eligible in {year}, this must be {breach.allowed}.")


def _called(*names: str) -> set[str]:
    return {" ".join(name.lower().split()) for name in names} - {""}


def _names(plan: Plan) -> set[str]:
    return _called(plan.name, *plan.aliases.split(","))
