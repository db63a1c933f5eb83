from django.contrib import admin
from django.http import HttpRequest

from policy.admin.base import CheckedForm, PolicyAdmin
from policy.admin.columns import money_column
from policy.models import LegalCeilings, PlanYear
from policy.rules.money import round_dollars
from policy.setup import ceilings


class LegalCeilingsForm(CheckedForm[LegalCeilings]):
    def check(self, row: LegalCeilings) -> None:
        self.require_order("hsa_limit_single", "hsa_limit_family")
        self.require_order("hdhp_deductible_single", "hdhp_deductible_family")
        self.require_order("hdhp_deductible_single", "hdhp_out_of_pocket_single")
        self.require_order("hdhp_deductible_family", "hdhp_out_of_pocket_family")
        self.require_order("hdhp_out_of_pocket_single", "hdhp_out_of_pocket_family")
        self.require_order("dependent_care_separate_limit", "dependent_care_limit")

        plan_year = PlanYear.objects.filter(year=row.year).first()
        if plan_year is None:
            return
        breaches = [(f"The {row.year} plan year", breach) for breach in ceilings.of_limits(plan_year, row)]
        for plan in plan_year.plans.filter(retired=False):
            breaches += [(f"{plan}, which is HSA-eligible,", breach) for breach in ceilings.of_plan(plan, row)]
        for owner, breach in breaches:
            self.refuse(
                breach.ceiling_field,
                f"{owner} has {round_dollars(breach.amount)} here. If this figure is right, first change that to "
                f"{breach.allowed}.",
            )


@admin.register(LegalCeilings)
class LegalCeilingsAdmin(PolicyAdmin[LegalCeilings]):
    form = LegalCeilingsForm
    set_once = ("year",)
    list_display = [
        "year",
        *(
            money_column(LegalCeilings, name)
            for name in ("hsa_limit_single", "hsa_limit_family", "healthcare_fsa_limit", "dependent_care_limit")
        ),
    ]
    fieldsets = [
        (
            None,
            {
                "fields": ["year"],
                "description": "The federal figures, in dollars a year. Confirm them against the IRS's announcements. "
                "Your own limits are on the plan year's page, and may be lower but never higher.",
            },
        ),
        ("HSA", {"fields": ["hsa_limit_single", "hsa_limit_family", "hsa_catch_up"]}),
        (
            "What makes a plan HSA-eligible",
            {
                "fields": [
                    "hdhp_deductible_single",
                    "hdhp_deductible_family",
                    "hdhp_out_of_pocket_single",
                    "hdhp_out_of_pocket_family",
                ]
            },
        ),
        ("FSAs", {"fields": ["healthcare_fsa_limit", "dependent_care_limit", "dependent_care_separate_limit"]}),
    ]

    def has_delete_permission(self, request: HttpRequest, obj: LegalCeilings | None = None) -> bool:
        return False
