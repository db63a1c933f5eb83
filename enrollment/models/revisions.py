from datetime import date
from functools import cached_property

from django.db import models

from enrollment.models.records import Record
from policy.models import SetupEdit
from policy.rules.lines import Line
from policy.rules.statement import Statement


class Revision(models.Model):
    """What an edit to the set-up, or a new hire date, changed about one record. The record stays as submitted."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="revisions")
    # Undoing the edit deletes its revisions.
    edit = models.ForeignKey(SetupEdit, models.PROTECT, null=True, related_name="revisions")
    made_on = models.DateField()
    # See `policy.rules.revising` for both of these.
    new_prices = models.JSONField(default=list)
    new_starts = models.JSONField(default=dict)
    # The hire date that `new_starts` follows. The latest revision that has one replaces the earlier ones' starts.
    hire_date = models.DateField(null=True)
    # The new `Statement`. It is only shown: coverage lines come from the record and the fields above.
    content = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Revision of {self.record}"

    @cached_property
    def prices(self) -> list[Line]:
        return [Line.model_validate(each) for each in self.new_prices]

    @property
    def starts(self) -> dict[str, date]:
        return {code: date.fromisoformat(day) for code, day in self.new_starts.items()}

    @cached_property
    def statement(self) -> Statement:
        return Statement.model_validate(self.content)
