"""Emailing the people who have not finished, at most once a day each."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.db.models import QuerySet

from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import UNFINISHED, Season
from enrollment.models import Reminder
from enrollment.notifications import addresses, mail, outbox
from policy.jobs import running
from policy.jobs.work import Work
from policy.models import Employer, Job
from policy.rules import eligibility

#: By then it may speak of a deadline that has passed.
WORTH_SENDING = timedelta(days=1)


def start(season: Season, by: User | None = None) -> Job:
    year = season.plan_year.year
    return running.start(Reminding, f"Reminders for {year}", key=str(year), by=by, year=year)


class Reminding(Work):
    piece_size = 100

    @cached_property
    def season(self) -> Season:
        return next(each for each in Season.all() if each.plan_year.year == self.arguments["year"])

    def items(self) -> Iterable[int]:
        return due(self.season).values_list("pk", flat=True)

    def do(self, items: list[int]) -> dict[str, int]:
        """Each piece is chosen afresh, so someone who has submitted meanwhile is left out."""
        season, employer = self.season, Employer.load()
        people = {mail.reminder_key(each.pk): each for each in due(season).filter(pk__in=items)}
        Reminder.objects.bulk_create(
            Reminder(employee_id=each.pk, sent_on=season.today, sent_by_id=self.job.started_by_id)
            for each in people.values()
        )
        outbox.withdraw(*people)
        outbox.post_each(
            outbox.draft(message_for(season, each, employer), each, key=key, bulk=True, lifetime=WORTH_SENDING)
            for key, each in people.items()
        )
        return {"reminded": len(people)}

    def finish(self) -> str:
        return f"Reminders put in the outbox: {self.totals()['reminded']:,}."

    def next_url(self) -> str:
        return admin_url("enrollment_reminders", year=self.arguments["year"])


def unfinished(season: Season) -> QuerySet[Any]:
    """Those who can still do something about it: everyone in open enrollment, and otherwise new hires."""
    plan_year, people = season.plan_year, season.people().filter(stage__in=UNFINISHED)
    if plan_year.is_open(season.today):
        return people
    return people.filter(pk__in=season.new_hires())


def due(season: Season) -> QuerySet[Any]:
    reminded = Reminder.objects.filter(sent_on=season.today).values("employee")
    return unfinished(season).exclude(addresses.unreachable()).exclude(pk__in=reminded)


def message_for(season: Season, employee: Any, employer: Employer) -> EmailMessage:
    """The employee comes from `unfinished`."""
    plan_year = season.plan_year
    as_new_hire = eligibility.new_hire_deadline(plan_year, employee.snapshot())
    deadline = plan_year.enrollment_closes if plan_year.is_open(season.today) else as_new_hire
    return mail.compose("reminder", employee, employer, year=plan_year.year, stage=employee.stage, deadline=deadline)
