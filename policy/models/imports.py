from django.db import models


class ColumnMatch(models.Model):
    """What HR once said that a heading means. Read and written through `policy.directory.census.remembered`."""

    kind = models.CharField("kind of file", max_length=100)
    heading = models.CharField(max_length=200)
    meaning = models.CharField(max_length=200)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "heading"], name="one_meaning_a_heading")]

    def __str__(self) -> str:
        return f"{self.heading} is {self.meaning}"
