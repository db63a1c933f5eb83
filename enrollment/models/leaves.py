from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models import Employee
from policy.rules import leave
from policy.rules.dates import long_date


class Leave(models.Model):
    """A leave of absence. Its reason is never kept. One employee's leaves do not overlap."""

    employee = models.ForeignKey(Employee, models.CASCADE, related_name="leaves")
    starts_on = models.DateField("first day away")
    ends_on = models.DateField("last day away", null=True, blank=True, help_text="Leave it blank until you know.")
    is_paid = models.BooleanField("they are paid while away, so deductions go on", default=False)
    repayment = models.CharField(
        "missed premiums are", max_length=20, choices=leave.Repayment.choices(), default=leave.Repayment.CATCH_UP.value
    )
    paychecks = models.PositiveSmallIntegerField(
        "over this many paychecks",
        default=leave.USUAL_PAYCHECKS,
        validators=[MinValueValidator(1), MaxValueValidator(52)],
        help_text="For paying ahead or catching up.",
    )
    dropped = models.JSONField("dropped for the leave", default=list, blank=True)
    prorates_fsa = models.BooleanField(
        "prorate their healthcare FSA",
        default=False,
        help_text="The election falls by what the leave missed. Otherwise later paychecks make it up.",
    )
    entered_on = models.DateField(editable=False)
    # It is what a status of "On leave" stands for. With no last day, it ends when that status does.
    follows_status = models.BooleanField(default=False, editable=False)

    history = HistoricalRecords(excluded_fields=["follows_status"])

    class Meta:
        ordering = ["starts_on"]

    def __str__(self) -> str:
        return f"Leave of {self.employee} from {long_date(self.starts_on)}"

    @property
    def terms(self) -> leave.Leave:
        return leave.Leave.model_validate(self, from_attributes=True)
