"""Benefits, what each plan year offers of them, and their plans. A JSON field holds its plan file key's value."""

from django.core.validators import URLValidator
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.carriers import Carrier
from policy.models.fields import between, code_field, condition_field, money_field, percent_field
from policy.models.plan_years import PlanYear, PlanYearPart
from policy.rules.codes import AgeOf, AgeOn, Ends, Insured, TaxTreatment
from policy.rules.kinds import KINDS


def kind_choices() -> list[tuple[str, str]]:
    return [(kind.code, kind.label) for kind in KINDS.values()]


class Benefit(models.Model):
    """What never changes about a benefit. Records and payroll name it by its code in every year."""

    code = code_field(unique=True)
    kind = models.CharField(max_length=20, choices=kind_choices)

    class Meta:
        default_permissions = ()
        verbose_name = "benefit code"

    def __str__(self) -> str:
        return self.code


class TierList(PlanYearPart):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="tier_lists")
    name = code_field("A short name for the list, such as “three”.")
    tiers = models.JSONField(default=list)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        verbose_name = "list of tiers"
        verbose_name_plural = "lists of tiers"
        constraints = [models.UniqueConstraint(fields=["plan_year", "name"], name="tier_list_once_a_year")]

    def __str__(self) -> str:
        return f"{self.name} ({self.plan_year})"


class Offering(PlanYearPart):
    """A benefit as one plan year offers it. HR knows it simply as a benefit."""

    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="offerings")
    benefit = models.ForeignKey(Benefit, models.PROTECT, related_name="offerings")
    name = models.CharField(max_length=80)
    aliases = models.JSONField("other names", default=list, blank=True, help_text="What else employees call it.")
    summary = models.CharField(max_length=200, blank=True, help_text="One sentence on what it is for.")
    when = condition_field("who may have it")
    tax = models.CharField(
        max_length=10,
        blank=True,
        choices=TaxTreatment.choices(),
        help_text="Left blank, medical, dental, vision and accounts are pre-tax, and all else is post-tax.",
    )
    automatic = models.BooleanField(default=False, help_text="Everyone who qualifies has it, and cannot waive it.")
    default = models.CharField(
        "default plan", max_length=40, blank=True, help_text="For someone who does nothing, if it is open to them."
    )
    ends = models.CharField(
        "when someone leaves, it ends", max_length=20, choices=Ends.choices(), default=Ends.END_OF_MONTH.value
    )
    beneficiaries = models.BooleanField("it is paid to beneficiaries", default=False)
    group_term_life = models.BooleanField("it is group-term life insurance", default=False)
    covers = models.JSONField("who else may be on it", null=True, blank=True)
    child_age_limit = models.PositiveSmallIntegerField(
        "children are covered until age",
        null=True,
        blank=True,
        validators=between(1, 40),
        help_text="Left blank, it is the plan year's.",
    )
    tiers = models.CharField(max_length=40, blank=True, help_text="Left blank, it has the usual four.")
    rates_per_year = models.PositiveSmallIntegerField(
        "times a year that a rate is charged", default=12, validators=between(1, 53), help_text="12 for monthly rates."
    )
    age_of = models.CharField("rates go by", max_length=10, choices=AgeOf.choices(), default=AgeOf.EMPLOYEE.value)
    age_on = models.CharField("ages are as of", max_length=20, choices=AgeOn.choices(), default=AgeOn.YEAR_START.value)
    insures = models.CharField(max_length=10, choices=Insured.choices(), default=Insured.EMPLOYEE.value)
    amount = models.JSONField("amounts on sale", null=True, blank=True)
    guaranteed = models.JSONField("issued without evidence of insurability", null=True, blank=True)
    reductions = models.JSONField("reductions for age", default=list, blank=True)
    most = money_field("most a year", null=True, blank=True, help_text="Left blank, it is the legal ceiling.")
    limits = models.JSONField("your own lower limits", default=dict, blank=True)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        verbose_name = "benefit"
        constraints = [models.UniqueConstraint(fields=["plan_year", "benefit"], name="benefit_once_a_year")]

    def __str__(self) -> str:
        return f"{self.name} ({self.plan_year})"


class Plan(PlanYearPart):
    offering = models.ForeignKey(Offering, models.CASCADE, related_name="plans", verbose_name="benefit")
    name = models.CharField(max_length=80)
    code = code_field()
    aliases = models.JSONField("other names", default=list, blank=True, help_text="What else employees call it.")
    summary = models.CharField(
        max_length=200, blank=True, help_text="Terms that have no field here, such as “60% of pay for 12 weeks”."
    )
    document_url = models.URLField(
        "official document", max_length=500, blank=True, validators=[URLValidator(schemes=["https", "http"])]
    )
    retired = models.BooleanField(default=False, help_text="Nobody new can choose it. People who have it keep it.")
    when = condition_field("who may choose it")
    carrier = models.ForeignKey(Carrier, models.PROTECT, null=True, blank=True, related_name="plans")
    carrier_code = models.CharField(
        "the carrier's code for it", max_length=30, blank=True, help_text="For its files. If blank, the plan's code."
    )
    subgroups = models.JSONField(default=dict, blank=True)
    replaces = models.JSONField(default=list, blank=True, help_text="Last year's plans whose members it takes over.")
    terms = models.JSONField(default=dict, blank=True)
    services = models.JSONField(default=dict, blank=True)
    hsa_deposit = models.JSONField("employer's yearly HSA deposit", null=True, blank=True)
    percent = percent_field("pay replaced (%)", null=True, blank=True)
    most_weekly = money_field("most it pays a week", null=True, blank=True)
    most_monthly = money_field("most it pays a month", null=True, blank=True)
    # One field, since the rows are edited, checked and audited together, as a rate sheet is.
    rates = models.JSONField(default=list)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        constraints = [
            models.UniqueConstraint(fields=["offering", "code"], name="plan_code_once_a_benefit"),
            models.UniqueConstraint(fields=["offering", "name"], name="plan_name_once_a_benefit"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.offering.plan_year})"


class Adjustment(PlanYearPart):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="adjustments")
    name = models.CharField(max_length=80)
    code = code_field()
    when = condition_field("who it applies to")
    rate = models.DecimalField(
        max_digits=13,
        decimal_places=6,
        validators=between(-1_000_000, 1_000_000),
        help_text="Positive for a surcharge, and negative for a credit.",
    )
    rates_per_year = models.PositiveSmallIntegerField(
        "times a year that the rate applies", default=12, validators=between(1, 53), help_text="12 for a monthly rate."
    )
    toward = models.JSONField(
        "it pays toward", default=list, blank=True, help_text="A credit with none chosen is paid as taxable cash."
    )
    notice = models.TextField(max_length=1500, blank=True, help_text="Employees see it wherever they see the amount.")
    tobacco = models.BooleanField("it is for tobacco use", default=False)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        verbose_name = "surcharge or credit"
        verbose_name_plural = "surcharges and credits"
        constraints = [models.UniqueConstraint(fields=["plan_year", "code"], name="adjustment_once_a_year")]

    def __str__(self) -> str:
        return f"{self.name} ({self.plan_year})"
