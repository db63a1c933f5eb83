from datetime import date

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import MONTHS
from simple_history.models import HistoricalRecords

from policy.models.fields import between, money_field
from policy.rules.codes import DefaultElection, EventStart

YEAR_RANGE = [MinValueValidator(2000), MaxValueValidator(2200)]


class PlanYear(models.Model):
    """Its fields have the names of `policy.rules.catalog.YearSettings`."""

    year = models.PositiveSmallIntegerField(
        unique=True, validators=YEAR_RANGE, help_text="The year in which it starts."
    )
    start_month = models.PositiveSmallIntegerField(
        "starts on the 1st of", choices=list(MONTHS.items()), default=1, help_text="It runs for twelve months."
    )
    enrollment_opens = models.DateField("open enrollment opens")
    enrollment_closes = models.DateField("open enrollment closes", help_text="The whole of this day is included.")
    default_election = models.CharField(
        "for people who do nothing",
        max_length=10,
        choices=DefaultElection.choices(),
        default=DefaultElection.KEEP.value,
        help_text="FSAs always go to zero. Automatic benefits and default plans are given either way.",
    )

    minimum_hours = models.DecimalField(
        "minimum weekly hours", max_digits=5, decimal_places=2, default=30, validators=between(0, 79)
    )
    new_hire_days = models.PositiveSmallIntegerField(
        "days for a new hire to enroll", default=30, validators=between(0, 365)
    )
    life_event_days = models.PositiveSmallIntegerField(
        "days to report a life event", default=30, validators=between(30, 365)
    )
    medicaid_days = models.PositiveSmallIntegerField(
        "days to report a Medicaid or CHIP change", default=60, validators=between(60, 365)
    )
    life_event_start = models.CharField(
        "a life event's change starts",
        max_length=20,
        choices=EventStart.choices(),
        default=EventStart.FIRST_OF_NEXT_MONTH.value,
        help_text="A birth or an adoption always counts from its own day.",
    )
    child_age_limit = models.PositiveSmallIntegerField(
        "children are covered until age", default=26, validators=between(26, 40)
    )
    keeps_disabled_children = models.BooleanField("disabled adult children stay covered", default=False)

    care_cost_low = money_field("one person's care in a low year", default=500)
    care_cost_moderate = money_field("one person's care in a moderate year", default=3000)
    care_cost_high = money_field("one person's care in a high year", default=15000)

    history = HistoricalRecords()

    class Meta:
        ordering = ["-year"]

    def __str__(self) -> str:
        return str(self.year)

    @property
    def starts_on(self) -> date:
        return date(self.year, self.start_month, 1)


class PlanYearPart(models.Model):
    """A row of one of a plan year's ordered lists. Its fields have the names of its keys in a plan file."""

    position = models.PositiveSmallIntegerField("place in the list", default=0)

    class Meta:
        abstract = True
        ordering = ["position", "id"]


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
    affordability_percent = models.DecimalField(
        "affordability percentage", max_digits=4, decimal_places=2, null=True, blank=True, validators=between(1, 20)
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["-year"]
        verbose_name = verbose_name_plural = "legal ceilings"

    def __str__(self) -> str:
        return f"Legal ceilings for {self.year}"
