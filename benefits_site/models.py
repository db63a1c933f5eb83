from django.db import models

from policy.models import Employee


class SignInLink(models.Model):
    """A link that has been mailed and not yet used. Only a digest is kept, so a backup signs nobody in."""

    digest = models.CharField(max_length=64, unique=True)
    employee = models.ForeignKey(Employee, models.CASCADE, related_name="+")
    address = models.EmailField()
    next_page = models.CharField(max_length=500, blank=True)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"


class Allowance(models.Model):
    """How much of a rate limit has been used. It is a row so that every process counts together."""

    digest = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
