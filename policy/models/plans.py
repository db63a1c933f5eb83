from django.core.validators import URLValidator
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.fields import money_field, percent_field
from policy.models.plan_years import PlanYear
from policy.rules.codes import DISABILITY, HEALTH_PLANS

PLAN_BENEFITS = [(benefit.value, benefit.label) for benefit in (*HEALTH_PLANS, *DISABILITY)]


class Plan(models.Model):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="plans")
    benefit = models.CharField(max_length=30, choices=PLAN_BENEFITS)
    name = models.CharField(max_length=80)
    code = models.SlugField(max_length=40, help_text="Keep it the same from year to year. Employees never see it.")
    aliases = models.CharField(
        "other names", max_length=200, blank=True, help_text="What else employees call it, separated by commas."
    )
    summary = models.CharField(
        max_length=200, blank=True, help_text="Terms that have no field here, such as “60% of pay for 12 weeks”."
    )
    document_url = models.URLField(
        "official document", max_length=500, blank=True, validators=[URLValidator(schemes=["https", "http"])]
    )
    retired = models.BooleanField(default=False, help_text="Nobody new can choose it. People who have it keep it.")

    # Each is the employee's share per month, and is named for its tier.
    rate_employee_only = money_field("employee-only rate")
    rate_employee_spouse = money_field("employee + spouse rate")
    rate_employee_children = money_field("employee + children rate")
    rate_family = money_field("family rate")

    deductible_single = money_field("deductible, single", default=0)
    deductible_family = money_field("deductible, family", default=0)
    out_of_pocket_single = money_field("out-of-pocket maximum, single", default=0)
    out_of_pocket_family = money_field("out-of-pocket maximum, family", default=0)
    coinsurance_percent = percent_field("coinsurance (%)", default=0, help_text="The employee's share.")
    prescriptions = models.CharField(max_length=80, blank=True)
    out_of_network = models.BooleanField("covers care out of network", default=False)
    hsa_eligible = models.BooleanField("HSA-eligible", default=False)
    hsa_deposit_single = money_field("employer's yearly HSA deposit, single", default=0)
    hsa_deposit_family = money_field("employer's yearly HSA deposit, any other tier", default=0)

    annual_maximum = money_field("most it pays a year", default=0)
    orthodontia_percent = percent_field("orthodontia paid (%)", default=0)
    orthodontia_maximum = money_field("orthodontia lifetime maximum", default=0)

    history = HistoricalRecords()

    class Meta:
        ordering = ["plan_year", "id"]
        constraints = [
            models.UniqueConstraint(fields=["plan_year", "benefit", "code"], name="plan_code_once_a_year"),
            models.UniqueConstraint(fields=["plan_year", "benefit", "name"], name="plan_name_once_a_year"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.plan_year})"
