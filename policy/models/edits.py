from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse

from policy.models.jobs import Job
from policy.rules.catalog import PlanYear


class SetupEdit(models.Model):
    """An edit to a plan year that may reach people. It waits here until HR confirms it, and stays to be undone."""

    title = models.CharField("edit", max_length=300)
    # The whole plan year, as the rules read it.
    before = models.JSONField()
    after = models.JSONField()
    # An imported file also holds what is no part of a plan year, such as providers.
    plan_file = models.JSONField(null=True)
    undoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="undoings")

    # New rates reach those already enrolled from this day. With none, they keep the rates that they have.
    rates_from = models.DateField(null=True)
    # Whether coverage that the old rule of eligibility ended comes back for the days that were lost.
    restores = models.BooleanField(default=True)

    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)
    # The business date on which it was confirmed.
    saved_on = models.DateField(null=True)
    is_undone = models.BooleanField(default=False)
    # Its outputs say whom the edit reaches.
    preview = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    applying = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ["view", "change"]
        verbose_name = "set-up edit"
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("admin:policy_setupedit_change", args=[self.pk])

    @cached_property
    def old(self) -> PlanYear:
        return PlanYear.model_validate(self.before)

    @cached_property
    def new(self) -> PlanYear:
        return PlanYear.model_validate(self.after)
