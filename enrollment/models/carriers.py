from django.db import models
from django.urls import reverse
from simple_history.models import HistoricalRecords

from policy.models import Carrier
from policy.rules.dates import long_date


class CarrierFile(models.Model):
    """Every file that was made, sent or not, so that no control number is used twice."""

    class Format(models.TextChoices):
        X12 = "834", "X12 834"
        CSV = "csv", "CSV"

    carrier = models.ForeignKey(Carrier, models.PROTECT, related_name="files")
    number = models.PositiveIntegerField("control number")
    format = models.CharField(max_length=3, choices=Format)
    as_of = models.DateField()
    changes_only = models.BooleanField()
    with_ssns = models.BooleanField()
    is_test = models.BooleanField()
    # A `Parties`.
    parties = models.JSONField()
    # The sent file that it was compared with, and the day of the first file in that series.
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    since = models.DateField()
    made_at = models.DateTimeField(auto_now_add=True)
    made_by = models.CharField(max_length=200)
    # How many members it lists, by action. None until it is finished, and again once it is discarded.
    counts = models.JSONField(null=True)
    sent_at = models.DateTimeField(null=True)
    sent_by = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-id"]
        default_permissions = ["view", "add"]
        constraints = [models.UniqueConstraint(fields=["carrier", "number"], name="control_number_once_a_carrier")]

    def __str__(self) -> str:
        return f"{self.kind} {self.number} for {self.carrier}, as of {long_date(self.as_of)}"

    def get_absolute_url(self) -> str:
        return reverse("admin:enrollment_carrierfile_change", args=[self.pk])

    @property
    def kind(self) -> str:
        return "Changes file" if self.changes_only else "Full file"

    @property
    def members(self) -> int:
        return sum((self.counts or {}).values())

    @property
    def file_name(self) -> str:
        return f"{self.carrier.code}-{self.as_of}-{self.number}.{self.format}"


class CarrierFilePart(models.Model):
    """A file's share for one range of employees. The same employee is in the same `position` in every file."""

    file = models.ForeignKey(CarrierFile, models.CASCADE, related_name="parts")
    position = models.PositiveIntegerField()
    counts = models.JSONField()
    # Compressed, with a mark in place of each Social Security number.
    text = models.BinaryField()
    # Those numbers, encrypted.
    sealed = models.TextField(blank=True)
    # Each member who lacks something, as a `Gap`.
    gaps = models.JSONField()
    # Compressed: what the carrier holds once it has this file. It is emptied when a later file is sent.
    held = models.BinaryField()

    class Meta:
        default_permissions = ()
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["file", "position"], name="one_part_a_position")]

    def __str__(self) -> str:
        return f"Part {self.position} of file {self.file_id}"


class SsnExport(models.Model):
    """Puts each handing out of Social Security numbers in the audit trail."""

    file = models.CharField(max_length=200)
    taken_by = models.CharField(max_length=200)
    numbers = models.PositiveIntegerField("how many")

    history = HistoricalRecords()

    class Meta:
        default_permissions = ()
        verbose_name = "export of Social Security numbers"
        verbose_name_plural = "exports of Social Security numbers"

    def __str__(self) -> str:
        return self.file
