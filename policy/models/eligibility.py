"""Who gets what, and from when."""

from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.fields import between, code_field, condition_field
from policy.models.plan_years import PlanYear, PlanYearPart
from policy.rules.codes import StartsOn


class EmployeeClass(PlanYearPart):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=80)
    code = code_field("As the census's “class” column has it.")
    eligible = models.BooleanField("eligible for benefits", default=True)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        verbose_name = "class of employees"
        verbose_name_plural = "classes of employees"
        constraints = [models.UniqueConstraint(fields=["plan_year", "code"], name="class_code_once_a_year")]

    def __str__(self) -> str:
        return f"{self.name} ({self.plan_year})"


class Fact(PlanYearPart):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="facts")
    name = models.CharField(max_length=80)
    code = code_field("The heading of its column in the census.")
    question = models.CharField(
        max_length=200, blank=True, help_text="A yes-or-no question for the chat. Leave it blank if HR sets the fact."
    )

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        constraints = [models.UniqueConstraint(fields=["plan_year", "code"], name="fact_code_once_a_year")]

    def __str__(self) -> str:
        return f"{self.name} ({self.plan_year})"


class StartRule(PlanYearPart):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="start_rules")
    when = condition_field("who it applies to")
    benefits = models.JSONField(default=list, blank=True, help_text="With none chosen, it is for every benefit.")
    waiting_days = models.PositiveSmallIntegerField("days after hire", default=0, validators=between(0, 730))
    on = models.CharField(
        "coverage then starts", max_length=30, choices=StartsOn.choices(), default=StartsOn.FIRST_OF_NEXT_MONTH.value
    )
    orientation_month = models.BooleanField("the wait includes a one-month orientation", default=False)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        verbose_name = "waiting period"

    def __str__(self) -> str:
        return f"{self.waiting_days} days, then {StartsOn(self.on).phrase} ({self.plan_year})"
