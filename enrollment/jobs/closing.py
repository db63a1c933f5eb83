"""Closing a window: previewing the default for everyone who did nothing, and applying it."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.template.defaultfilters import pluralize
from django.urls import reverse

from enrollment.ledger import defaults
from enrollment.notifications import mail
from policy.jobs import running
from policy.jobs.work import Stop, Work
from policy.models import Employer, Job, PlanYear


def preview(year: PlanYear, by: User) -> Job:
    """It replaces the year's earlier previews."""
    running.jobs_of(Preview).filter(key=str(year.pk), finished_at__isnull=False).delete()
    seen = {"default": year.default_election, "catalog": Employer.load().catalog_version}
    return running.start(Preview, f"Preview of the {year} default", key=str(year.pk), by=by, seen=seen)


def apply(year: PlanYear, by: User | None = None) -> Job:
    """Raises `ValidationError` while the window is open."""
    defaults.check_closed(year, Employer.load().today())
    return running.start(Apply, f"The {year} default", key=str(year.pk), by=by, default=year.default_election)


class _ForThoseWithoutAnElection(Work):
    piece_size = 100

    def year_and_today(self) -> tuple[PlanYear, date]:
        if (year := PlanYear.objects.filter(pk=int(self.job.key)).first()) is None:
            raise Stop("The plan year was deleted.")
        return year, Employer.load().today()

    def items(self) -> Iterable[int]:
        return defaults.without_an_election(self.year_and_today()[0]).values_list("pk", flat=True)

    def next_url(self) -> str:
        return reverse("admin:enrollment_defaults", args=[self.job.key])


class Preview(_ForThoseWithoutAnElection):
    writes = False

    def do(self, items: list[int]) -> list[dict[str, Any]]:
        return [_in_words(each) for each in defaults.proposals(*self.year_and_today(), items)]

    def finish(self) -> str:
        return "The preview is ready."

    def next_url(self) -> str:
        return f"{super().next_url()}?preview={self.job.pk}"


def _in_words(proposal: defaults.Proposal) -> dict[str, Any]:
    statement = proposal.submission.statement if proposal.submission else None
    return {
        "pk": proposal.employee.pk,
        "name": str(proposal.employee),
        "group": "later" if statement is None else "keep" if statement.quotes else "waive",
        "losses": proposal.losses,
        "notes": proposal.notes,
        "benefits": [f"{row.name}: {row.choice}" for row in statement.rows() if row.quote] if statement else [],
        "total": str(statement.total if statement else 0),
    }


class Apply(_ForThoseWithoutAnElection):
    def do(self, items: list[int]) -> dict[str, int]:
        year, today = self.year_and_today()
        try:
            if year.default_election != self.arguments["default"]:
                raise ValidationError("The default was changed meanwhile. Preview it again.")
            records = defaults.apply(year, today, items, entered_by_id=self.job.started_by_id)
        except ValidationError as error:
            raise Stop(f"It stopped after {self._people()}. {error.message}") from error
        mail.send_receipts(records)
        return {"applied": len(records)}

    def finish(self) -> str:
        if not self.totals():
            return "Nobody was left who needed the default."
        return f"The default now applies to {self._people()}."

    def _people(self) -> str:
        count = self.totals()["applied"]
        return f"{count:,} {pluralize(count, 'person,people')}"
