"""Emailing the people who have not finished, at most once a day each."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import Season
from enrollment.ledger import standing as standings
from enrollment.models import Reminder
from enrollment.notifications import addresses, mail, outbox
from policy.jobs import running
from policy.jobs.work import Work
from policy.models import Employer, Job
from policy.rules.standing import YearState

#: By then it may speak of a deadline that has passed.
WORTH_SENDING = timedelta(days=1)


def start(season: Season, by: User | None = None) -> Job:
    year = season.plan_year.year
    return running.start(Reminding, f"Reminders for {year}", key=str(year), by=by, year=year)


class Reminding(Work):
    @cached_property
    def season(self) -> Season:
        return next(each for each in Season.all() if each.plan_year.year == self.arguments["year"])

    def items(self) -> Iterable[int]:
        return due(self.season).values_list("pk", flat=True)

    def do(self, items: list[int]) -> dict[str, int]:
        """Each piece is chosen afresh, so someone who has submitted meanwhile is left out."""
        season, employer = self.season, Employer.load()
        people = {mail.reminder_key(each.pk): each for each in due(season, items)}
        Reminder.objects.bulk_create(
            Reminder(employee_id=each.pk, sent_on=season.today, sent_by_id=self.job.started_by_id)
            for each in people.values()
        )
        outbox.withdraw(*people)
        messages = _messages(season, list(people.values()), employer)
        outbox.post_each(
            outbox.draft(message, each, key=key, bulk=True, lifetime=WORTH_SENDING)
            for (key, each), message in zip(people.items(), messages, strict=True)
        )
        return {"reminded": len(people)}

    def finish(self) -> str:
        count = self.totals()["reminded"]
        return f"{count:,} {pluralize(count, 'reminder is on its,reminders are on their')} way."

    def next_url(self) -> str:
        return admin_url("enrollment_reminders", year=self.arguments["year"])


def unfinished(season: Season, among: Iterable[int] | None = None) -> QuerySet[Any]:
    """Those who can still do something about it."""
    if among is None:
        return season.unfinished().exclude(pk__in=season.refused_unfinished)
    people = season.unfinished().filter(pk__in=among)
    return people.exclude(pk__in=season.refused(people))


def anyone_unfinished(season: Season) -> bool:
    """The first few nearly always settle it."""
    people = season.unfinished()
    return any(map(season.is_open_to, people[:20])) or any(map(season.is_open_to, people[20:]))


def due(season: Season, among: Iterable[int] | None = None) -> QuerySet[Any]:
    reminded = Reminder.objects.filter(sent_on=season.today).values("employee")
    return unfinished(season, among).exclude(addresses.unreachable()).exclude(pk__in=reminded)


def message_for(season: Season, employee: Any, employer: Employer) -> EmailMessage:
    """The employee comes from `unfinished`."""
    return next(_messages(season, [employee], employer))


def _messages(season: Season, people: Sequence[Any], employer: Employer) -> Iterator[EmailMessage]:
    """Nobody gets two in a day, so each names any other year that they must choose."""
    for employee, standing in zip(people, standings.of_each(people, season.catalog, season.today), strict=True):
        window = standing.opening_for(season.plan_year.year)
        others = [
            each for each in standing.openings if each != window and standing.state_of(each.year) is YearState.OPEN
        ]
        yield mail.compose("reminder", employee, employer, window=window, others=others, stage=employee.stage)
