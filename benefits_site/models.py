from django.conf import settings
from django.db import models

from policy.models import Employee


class SignInLink(models.Model):
    """A mailed link, or with no address a printed code. Only a digest is kept, so a backup signs nobody in."""

    digest = models.CharField(max_length=64, unique=True)
    employee = models.ForeignKey(Employee, models.CASCADE, related_name="+")
    address = models.EmailField()
    next_page = models.CharField(max_length=500, blank=True)
    expires_at = models.DateTimeField(db_index=True)
    # A digest that tells the browser which used it from any other.
    used_by = models.CharField(max_length=64, blank=True, default="")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"


class Identity(models.Model):
    """An account at the company's sign-on provider, and the user that it signs in."""

    issuer = models.CharField(max_length=500)
    subject = models.CharField(max_length=255)
    for_hr = models.BooleanField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The link stands while this is still the address that we have for them, whatever the provider has.
    address = models.EmailField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject", "for_hr"], name="one_user_an_identity"),
            models.UniqueConstraint(fields=["issuer", "user", "for_hr"], name="one_identity_a_user"),
        ]

    def __str__(self) -> str:
        return f"Identity {self.pk}"


class Allowance(models.Model):
    """How much of a rate limit has been used. It is a row so that every process counts together."""

    digest = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
