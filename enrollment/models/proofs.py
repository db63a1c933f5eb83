"""Documents that show a dependent or a life event to be real. They are not HR's plan documents."""

from datetime import date
from uuid import uuid4

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from simple_history.models import HistoricalRecords

from enrollment.models.coverage import Dependent
from enrollment.models.records import Record
from policy.models import Employee
from policy.rules.codes import Event, Relationship


class ProofSettings(models.Model):
    """The one row that says what needs a document. Until HR saves it, nothing does."""

    ID = 1

    relationships = models.JSONField("new dependents", default=list, blank=True)
    events = models.JSONField("life events", default=list, blank=True)
    days_to_upload = models.PositiveSmallIntegerField(
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(365)],
        help_text="From the day of submitting. When they run out you get a task, and coverage does not change.",
    )
    days_kept = models.PositiveSmallIntegerField(
        "days to keep a file",
        default=90,
        validators=[MinValueValidator(1), MaxValueValidator(3650)],
        help_text="From your decision. This applies to files that are already decided too. The decision is kept.",
    )

    history = HistoricalRecords()

    class Meta:
        default_permissions = ["change"]
        verbose_name = verbose_name_plural = "proof settings"

    def __str__(self) -> str:
        return "Proof settings"

    @classmethod
    def load(cls) -> "ProofSettings":
        return cls.objects.filter(pk=cls.ID).first() or cls(pk=cls.ID)


class ProofRequests(models.Manager["ProofRequest"]):
    def get_queryset(self) -> models.QuerySet["ProofRequest"]:
        return super().get_queryset().select_related("dependent")


class ProofRequest(models.Model):
    """One document that an employee owes HR. Nothing that happens to it changes coverage."""

    class Status(models.TextChoices):
        NEEDED = "needed", "Waiting for the employee"
        UPLOADED = "uploaded", "To review"
        APPROVED = "approved", "Approved"
        CLOSED = "closed", "Closed by HR"
        # By the ledger, which opens it again if its cause returns.
        WITHDRAWN = "withdrawn", "No longer needed"

    OPEN = (Status.NEEDED, Status.UPLOADED)

    employee = models.ForeignKey(Employee, models.PROTECT, related_name="proof_requests")
    record = models.ForeignKey(Record, models.PROTECT, related_name="proof_requests")
    #: It is about a life event or a dependent, never both.
    event = models.CharField(max_length=30, choices=Event.choices(), blank=True)
    dependent = models.ForeignKey(Dependent, models.PROTECT, null=True, related_name="+")
    #: The one to be shown. A partner who becomes a spouse is asked about again.
    relationship = models.CharField(max_length=20, choices=Relationship.choices(), blank=True)
    #: As it reads after "Upload", such as "a marriage certificate".
    document = models.CharField(max_length=120)
    status = models.CharField(max_length=10, choices=Status, default=Status.NEEDED)
    note = models.CharField("HR's note", max_length=500, blank=True)
    due_on = models.DateField("deadline")
    status_since = models.DateField()
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reminded_on = models.DateField(null=True)

    objects = ProofRequests()
    history = HistoricalRecords(excluded_fields=["reminded_on"])

    class Meta:
        ordering = ["id"]
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return f"Proof for {self.record}"

    @property
    def subject(self) -> str:
        """As it reads after "for", such as "Sam Rivera" or "the marriage"."""
        return str(self.dependent) if self.dependent else f"the {Event(self.event).phrase}"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    def is_overdue(self, today: date) -> bool:
        return self.status == self.Status.NEEDED and self.due_on < today

    def move_to(self, status: "ProofRequest.Status", today: date) -> None:
        self.status, self.status_since = status, today
        self.save()


class ProofFiles(models.Manager["ProofFile"]):
    def get_queryset(self) -> models.QuerySet["ProofFile"]:
        return super().get_queryset().defer("content", "preview")


class ProofFile(models.Model):
    """One upload, kept in the database so that a backup holds it. The name that it came with is not kept."""

    class Format(models.TextChoices):
        PDF = "pdf", "PDF"
        JPEG = "jpeg", "JPEG"
        PNG = "png", "PNG"
        HEIC = "heic", "HEIC"

    request = models.ForeignKey(ProofRequest, models.PROTECT, related_name="files")
    key = models.UUIDField(default=uuid4, unique=True)
    format = models.CharField(max_length=4, choices=Format)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    uploaded_on = models.DateField()
    #: When HR asked for another in its place.
    returned_on = models.DateField(null=True)
    #: A small JPEG of a photo, since most browsers cannot show HEIC. Empty for a PDF.
    preview = models.BinaryField()
    # Last, since SQLite reads through a long value to reach the columns after it.
    content = models.BinaryField()

    objects = ProofFiles()

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"proof-{self.request_id}-{self.pk}.{self.format}"

    def get_absolute_url(self) -> str:
        return reverse("proof-file", args=[self.key])

    @property
    def is_photo(self) -> bool:
        return self.format != self.Format.PDF
