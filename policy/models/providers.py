from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.benefits import Plan


class Provider(models.Model):
    name = models.CharField(max_length=120, unique=True, help_text="As employees know it, such as “Dr. Ana Silva”.")
    specialty = models.CharField(max_length=80, blank=True)
    plans = models.ManyToManyField(
        Plan,
        blank=True,
        related_name="providers",
        limit_choices_to={"offering__benefit__code": "medical"},
        verbose_name="in network for",
    )

    history = HistoricalRecords(m2m_fields=[plans])

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
