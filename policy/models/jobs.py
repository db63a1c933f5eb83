from django.conf import settings
from django.db import models
from django.urls import reverse


class Job(models.Model):
    """One run of some long work. `policy.jobs.running` writes it."""

    #: The dotted path of its `Work` class.
    work = models.CharField(max_length=200)
    #: Of the jobs with one `work` and `key`, only one is unfinished at a time.
    key = models.CharField(max_length=100, blank=True)
    title = models.CharField(max_length=300)
    arguments = models.JSONField(default=dict)
    #: Counts its tasks, so that one which the queue delivers twice starts no second chain of them.
    turn = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    #: None until its items have been listed.
    total = models.PositiveIntegerField(null=True)
    outcome = models.TextField(blank=True)
    failed = models.BooleanField(default=False)
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ["view"]
        verbose_name = "background job"
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["work", "key"], condition=models.Q(finished_at=None), name="one_unfinished_job"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("admin:policy_job_change", args=[self.pk])

    @property
    def progress(self) -> str:
        if self.finished_at:
            return "Stopped" if self.failed else "Finished"
        return "Waiting to start" if self.total is None else f"{self.done:,} of {self.total:,} done"


class JobPiece(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces")
    #: Emptied once the piece is done, since an import's items are personal data.
    items = models.JSONField()
    is_done = models.BooleanField(default=False)
    output = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Piece {self.pk}"
