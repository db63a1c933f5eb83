"""What carriers need to know about a person, and the rules do not."""

from typing import Any

from django.core.validators import RegexValidator
from django.db import models


class Sex(models.TextChoices):
    FEMALE = "F", "Female"
    MALE = "M", "Male"
    UNKNOWN = "U", "Other or not given"


#: The fields of a home address, on an employee and on a dependent.
ADDRESS = ("address_1", "address_2", "city", "state", "zip")


def sex_field() -> "models.CharField[Any, Any]":
    return models.CharField(max_length=1, choices=Sex, blank=True)


def address_field(label: str) -> "models.CharField[Any, Any]":
    return models.CharField(label, max_length=100, blank=True)


def zip_field() -> "models.CharField[Any, Any]":
    five_digits = RegexValidator(r"^[0-9]{5}\Z", "Enter five digits.")
    return models.CharField("home ZIP code", max_length=5, blank=True, validators=[five_digits])


class Ssn(models.Model):
    """Read and written through `policy.directory.ssns`. It has no history, on purpose.

    A corrected number gets a new row, so the ID tells that it changed without telling what it is.
    """

    employee = models.ForeignKey("policy.Employee", models.CASCADE, related_name="+")
    # A dependent's `key`, or blank for the employee.
    person = models.CharField(max_length=20, blank=True)
    sealed = models.TextField()

    class Meta:
        verbose_name = "Social Security number"
        default_permissions = ()
        permissions = [("export_ssn", "Can export Social Security numbers to carriers")]
        constraints = [models.UniqueConstraint(fields=["employee", "person"], name="one_ssn_a_person")]

    def __str__(self) -> str:
        return f"Social Security number {self.pk}"
