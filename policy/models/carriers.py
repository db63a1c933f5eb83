from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.fields import code_field

QUALIFIERS = {
    "30": "30, a tax ID",
    "ZZ": "ZZ, agreed between you",
    "01": "01, a D-U-N-S number",
    "33": "33, an NAIC code",
}


def _id_field(label: str, blank_means: str) -> "models.CharField[Any, Any]":
    plain = RegexValidator(r"^[A-Za-z0-9 ._/-]{2,15}\Z", "Enter 2 to 15 letters and digits.")
    return models.CharField(label, max_length=15, blank=True, validators=[plain], help_text=f"If blank, {blank_means}.")


def _choice_field(label: str, choices: dict[str, str]) -> "models.CharField[Any, Any]":
    return models.CharField(label, max_length=3, choices=choices, default=next(iter(choices)))


class Carrier(models.Model):
    name = models.CharField(max_length=80)
    code = code_field("For choosing its files, such as “NATIONAL”.", unique=True)
    tax_id = models.CharField("tax ID", max_length=30, blank=True)
    group_number = models.CharField("your group number", max_length=30, blank=True)

    # The rest belongs to no plan year, so a plan file neither holds nor resets it.
    accounts = models.JSONField("accounts that it holds", default=list, blank=True)
    is_test = models.BooleanField(
        "mark its files as tests (ISA15)",
        default=True,
        help_text="A carrier does not load test files, so the first real one lists everyone again.",
    )
    sender_qualifier = _choice_field("kind of sender ID (ISA05)", QUALIFIERS)
    sender_id = _id_field("sender ID (ISA06)", "your tax ID")
    receiver_qualifier = _choice_field("kind of receiver ID (ISA07)", QUALIFIERS)
    receiver_id = _id_field("receiver ID (ISA08)", "the carrier's tax ID")
    application_sender = _id_field("application sender (GS02)", "the sender ID")
    application_receiver = _id_field("application receiver (GS03)", "the receiver ID")
    full_file_code = _choice_field("a full file is (BGN08)", {"4": "4, to verify", "RX": "RX, to replace"})
    group_reference = _choice_field(
        "the group number goes in", {"38": "REF 38, once a file", "1L": "REF 1L, with each member"}
    )
    one_dependent_code = _choice_field("a tier of one dependent is (HD05)", {"E1D": "E1D", "TWO": "TWO"})
    cancels_the_day_before = models.BooleanField(
        "end coverage that was never in force on the day before its start",
        default=False,
        help_text="Otherwise it ends on its start date.",
    )
    first_control_number = models.PositiveIntegerField(
        "lowest control number (ISA13)",
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(900_000_000)],
        help_text="If another system has sent them files under your ID, enter a number above its last.",
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
