from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.fields import money_field

YEAR_RANGE = [MinValueValidator(2000), MaxValueValidator(2200)]


class PlanYear(models.Model):
    class Default(models.TextChoices):
        KEEP = "keep", "Keep last year's plans"
        WAIVE = "waive", "Waive everything"

    year = models.PositiveSmallIntegerField(
        unique=True, validators=YEAR_RANGE, help_text="Coverage runs from January 1 to December 31."
    )
    enrollment_opens = models.DateField("open enrollment opens")
    enrollment_closes = models.DateField("open enrollment closes", help_text="The whole of this day is included.")
    default_election = models.CharField(
        "for people who do nothing",
        max_length=10,
        choices=Default,
        default=Default.KEEP,
        help_text="FSAs always go to zero.",
    )

    minimum_hours = models.DecimalField(
        "minimum weekly hours",
        max_digits=5,
        decimal_places=2,
        default=30,
        validators=[MinValueValidator(0), MaxValueValidator(79)],
    )
    new_hire_days = models.PositiveSmallIntegerField("days for a new hire to enroll", default=30)
    life_event_days = models.PositiveSmallIntegerField(
        "days to report a life event", default=30, validators=[MinValueValidator(30)]
    )
    medicaid_days = models.PositiveSmallIntegerField(
        "days to report a Medicaid or CHIP change", default=60, validators=[MinValueValidator(60)]
    )
    child_age_limit = models.PositiveSmallIntegerField(
        "children are covered until age", default=26, validators=[MinValueValidator(26), MaxValueValidator(40)]
    )
    keeps_disabled_children = models.BooleanField("disabled adult children stay covered", default=False)

    hsa_limit_single = money_field("HSA limit, employee only", help_text="Employee and employer together.")
    hsa_limit_family = money_field("HSA limit, any other tier", help_text="Employee and employer together.")
    hsa_catch_up = money_field("HSA catch-up from age 55", default=1000)
    healthcare_fsa_limit = money_field("healthcare FSA limit", help_text="General or limited-purpose.")
    dependent_care_limit = money_field("dependent-care FSA limit")
    dependent_care_separate_limit = money_field("dependent-care limit, married filing separately")

    life_max_multiple = models.PositiveSmallIntegerField(
        "most life coverage, in times salary", default=3, validators=[MaxValueValidator(10)]
    )
    life_guaranteed_multiple = models.PositiveSmallIntegerField(
        "guaranteed life coverage, in times salary", default=2, help_text="More needs evidence of insurability."
    )
    life_rate_per_thousand = models.DecimalField(
        "life rate per $1,000 a month", max_digits=7, decimal_places=4, validators=[MinValueValidator(Decimal(0))]
    )

    care_cost_low = money_field("one person's care in a low year", default=500)
    care_cost_moderate = money_field("one person's care in a moderate year", default=3000)
    care_cost_high = money_field("one person's care in a high year", default=15000)

    history = HistoricalRecords()

    class Meta:
        ordering = ["-year"]

    def __str__(self) -> str:
        return str(self.year)


class LegalCeilings(models.Model):
    """The federal figures for a year. An employer may set less, never more."""

    year = models.PositiveSmallIntegerField(unique=True, validators=YEAR_RANGE)
    hsa_limit_single = money_field("HSA, self-only")
    hsa_limit_family = money_field("HSA, family")
    hsa_catch_up = money_field("HSA catch-up")
    hdhp_deductible_single = money_field("HDHP minimum deductible, self-only")
    hdhp_deductible_family = money_field("HDHP minimum deductible, family")
    hdhp_out_of_pocket_single = money_field("HDHP out-of-pocket maximum, self-only")
    hdhp_out_of_pocket_family = money_field("HDHP out-of-pocket maximum, family")
    healthcare_fsa_limit = money_field("healthcare FSA")
    dependent_care_limit = money_field("dependent care")
    dependent_care_separate_limit = money_field("dependent care, married filing separately")

    history = HistoricalRecords()

    class Meta:
        ordering = ["-year"]
        verbose_name = verbose_name_plural = "legal ceilings"

    def __str__(self) -> str:
        return f"Legal ceilings for {self.year}"
