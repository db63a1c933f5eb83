from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from simple_history.models import HistoricalRecords

from policy.models import Employee
from policy.rules.consent import SignInMethod


class Document(models.Model):
    """A plan document or a notice. It names its year and plan by code, so that it outlasts any edit to the set-up."""

    title = models.CharField(max_length=120)
    year = models.PositiveSmallIntegerField("plan year")
    #: Both are blank for a document that is about no one plan.
    benefit = models.CharField(max_length=40, blank=True)
    plan = models.CharField(max_length=40, blank=True)
    is_withdrawn = models.BooleanField("withdrawn", default=False)
    must_acknowledge = models.BooleanField("must be acknowledged before Submit", default=False)

    history = HistoricalRecords()

    class Meta:
        ordering = ["-year", "title"]
        verbose_name = "plan document"
        constraints = [models.UniqueConstraint(fields=["year", "benefit", "plan", "title"], name="document_once")]

    def __str__(self) -> str:
        return f"{self.title} ({self.year})"


class DocumentVersions(models.Manager["DocumentVersion"]):
    def get_queryset(self) -> models.QuerySet["DocumentVersion"]:
        return super().get_queryset().select_related("document").defer("content")

    def current(self) -> models.QuerySet["DocumentVersion"]:
        """The latest of each document that is not withdrawn."""
        later = self.filter(document=models.OuterRef("document"), number__gt=models.OuterRef("number"))
        return self.filter(~models.Exists(later), document__is_withdrawn=False).order_by("document__title")


class DocumentVersion(models.Model):
    """One upload. Its file is never changed, and is kept in the database so that a backup holds it."""

    document = models.ForeignKey(Document, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    key = models.UUIDField(default=uuid4, unique=True)
    pages = models.PositiveIntegerField()
    uploaded_at = models.DateTimeField(auto_now_add=True)
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: Whether all its passages have their vectors.
    is_indexed = models.BooleanField(default=False)
    content = models.BinaryField()

    objects = DocumentVersions()

    class Meta:
        ordering = ["-number"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="document_version_once")]

    def __str__(self) -> str:
        return f"{self.document}, version {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.key])


class DocumentPassage(models.Model):
    version = models.ForeignKey(DocumentVersion, models.CASCADE, related_name="passages")
    page = models.PositiveIntegerField()
    text = models.TextField()
    vector = models.BinaryField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Page {self.page} of {self.version}"


class NoticeReceipt(models.Model):
    """When one employee was first offered, first opened and acknowledged one version. No time is ever overwritten."""

    employee = models.ForeignKey(Employee, models.CASCADE, related_name="notice_receipts", db_index=False)
    version = models.ForeignKey(DocumentVersion, models.PROTECT, related_name="receipts")
    offered_at = models.DateTimeField()
    opened_at = models.DateTimeField(null=True)
    acknowledged_at = models.DateTimeField(null=True)
    #: When they acknowledged it.
    signed_in_with = models.CharField(max_length=20, choices=SignInMethod.choices(), blank=True)

    class Meta:
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["employee", "version"], name="one_receipt_a_version")]

    def __str__(self) -> str:
        return f"{self.employee}: {self.version}"
