from django.conf import settings
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models import Employee


class WithoutEmail(Employee):
    """Gives the list of who needs a letter a permission and a place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = "person without email"
        verbose_name_plural = "people without email"


class SignInLetter(models.Model):
    """That HR printed a one-time code for someone. It holds no form of the code, and outlasts it."""

    employee = models.ForeignKey(Employee, models.CASCADE, related_name="+")
    printed_at = models.DateTimeField()
    printed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        default_permissions = ["add"]
        verbose_name = "sign-in letter"

    def __str__(self) -> str:
        return f"Sign-in letter for {self.employee}"
