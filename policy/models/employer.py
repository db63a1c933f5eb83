from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from simple_history.models import HistoricalRecords


class Employer(models.Model):
    """The one row that describes this installation."""

    ID = 1

    name = models.CharField(max_length=120, default="Your employer")
    hr_email = models.EmailField("HR email", blank=True, help_text="Shown to employees who need to reach HR.")
    hr_phone = models.CharField("HR phone", max_length=40, blank=True)
    time_zone = models.CharField(
        max_length=64, default="America/New_York", help_text="Deadlines run to midnight in this time zone."
    )
    tax_id = models.CharField("tax ID (EIN)", max_length=30, blank=True)
    keeps_ssns = models.BooleanField(
        "keep Social Security numbers",
        default=False,
        help_text="For carriers' files only. They are encrypted, so have the key backed up before you turn this on.",
    )
    deduction_cap = models.PositiveSmallIntegerField(
        "most that a paycheck gives up",
        default=50,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text="A percentage of gross pay, which is estimated from salary. The rest is carried to later paychecks.",
    )
    arrears_under_own_code = models.BooleanField("put arrears under the code of what they are for", default=False)
    # Blank stands for the standard wording.
    agreement = models.TextField("salary-reduction agreement", blank=True)
    is_demo = models.BooleanField(default=False, editable=False)
    demo_date = models.DateField(null=True, editable=False)
    # Changes in the same transaction as any catalog row, which is how every process knows to reload.
    catalog_version = models.CharField(max_length=32, blank=True, editable=False)
    # The last day on which the rule of who may have benefits can have been edited.
    eligibility_edited_on = models.DateField(null=True, editable=False)

    history = HistoricalRecords(excluded_fields=["catalog_version", "eligibility_edited_on", "demo_date"])

    class Meta:
        verbose_name_plural = "employer"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def load(cls) -> "Employer":
        """The row, or its defaults on a database that has none yet."""
        # Every turn asks, and building this query would take the ORM longer than running it.
        found = cls.objects.raw("SELECT * FROM policy_employer WHERE id = %s", [cls.ID])
        return next(iter(found), None) or cls(pk=cls.ID)

    def today(self, now: datetime | None = None) -> date:
        """The business date."""
        if settings.DEMO and self.is_demo and self.demo_date:
            return self.demo_date
        return (now or timezone.now()).astimezone(ZoneInfo(self.time_zone)).date()
