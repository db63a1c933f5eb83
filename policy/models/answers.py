from django.db import models
from simple_history.models import HistoricalRecords


class Answer(models.Model):
    topic = models.SlugField(max_length=60, unique=True)
    question = models.CharField("term or question", max_length=200)
    benefit = models.CharField(
        max_length=40, blank=True, help_text="If it is about one benefit. Nobody is given it who is not offered that."
    )
    phrases = models.TextField(help_text="Words that employees use when they ask about it, one phrase a line.")
    text = models.TextField("answer", max_length=1500)

    history = HistoricalRecords()

    class Meta:
        ordering = ["question"]
        verbose_name = "glossary answer"

    def __str__(self) -> str:
        return self.question
