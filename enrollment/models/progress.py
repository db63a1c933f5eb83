from django.conf import settings
from django.db import models

from policy.models import Employee


class Progress(Employee):
    """Gives the list of who has enrolled a permission and a place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "enrollment progress"


class Reminder(models.Model):
    """Written with its email, so the constraint keeps any process from sending a second that day."""

    employee = models.ForeignKey(Employee, models.CASCADE, related_name="reminders", db_index=False)
    sent_on = models.DateField(db_index=True)
    sent_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ["add"]
        constraints = [models.UniqueConstraint(fields=["employee", "sent_on"], name="one_reminder_a_day")]

    def __str__(self) -> str:
        return f"Reminder of {self.sent_on}"
