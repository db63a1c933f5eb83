"""Emailing the people who have not finished, at most once a day each."""

import logging
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.core.mail import EmailMessage, get_connection
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet

from enrollment.dashboard.progress import UNFINISHED, Season
from enrollment.models import Reminder
from enrollment.notifications import addresses, delivery, mail
from policy.models import Employee, Employer
from policy.rules import eligibility

logger = logging.getLogger(__name__)

# Mail servers limit how many messages one connection may carry.
BATCH = 50
SECONDS_BEFORE_ANSWERING = 5


class MailServerDown(Exception):
    """Nobody was skipped: whoever has not had a reminder is still due one."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The mail server could not be used ({cause}).")


@dataclass
class ReminderRound:
    """One pass over the people who are due a reminder."""

    season: Season
    by: User | None = None
    sent: int = 0
    refused: int = 0

    def steps(self) -> Iterator[None]:
        """Sends one batch a step. Each is chosen afresh, so someone who submits meanwhile is left out."""
        employer, pks = Employer.load(), list(due(self.season).values_list("pk", flat=True))
        for start in range(0, len(pks), BATCH):
            if start:
                yield
            try:
                with get_connection() as server:
                    for employee in list(due(self.season).filter(pk__in=pks[start : start + BATCH])):
                        self._remind(employee, employer, server)
            except OSError as error:
                raise MailServerDown(type(error).__name__) from error

    def _remind(self, employee: Any, employer: Employer, server: Any) -> None:
        message = message_for(self.season, employee, employer)
        if not self._claim(employee):
            return
        message.connection = server
        result = delivery.send(message, "a reminder")
        if result.sent:
            self.sent += 1
            return
        Reminder.objects.filter(employee=employee, sent_on=self.season.today).update(failed=True)
        if result.server_is_down:
            raise MailServerDown(result.error)
        self.refused += 1

    def _claim(self, employee: Employee) -> bool:
        """Of two people who press Send at once, only one gets each employee."""
        today = self.season.today
        try:
            with transaction.atomic():
                Reminder.objects.filter(employee=employee, sent_on=today, failed=True).delete()
                Reminder.objects.create(employee=employee, sent_on=today, sent_by=self.by)
        except IntegrityError:
            return False
        return True


def unfinished(season: Season) -> QuerySet[Any]:
    """Those who can still do something about it: everyone in open enrollment, and otherwise new hires."""
    plan_year, people = season.plan_year, season.people().filter(stage__in=UNFINISHED)
    if plan_year.is_open(season.today):
        return people
    return people.filter(pk__in=season.new_hires())


def due(season: Season) -> QuerySet[Any]:
    reminded = Reminder.objects.filter(sent_on=season.today, failed=False).values("employee")
    return unfinished(season).exclude(addresses.unreachable()).exclude(pk__in=reminded)


def message_for(season: Season, employee: Any, employer: Employer) -> EmailMessage:
    """The employee comes from `unfinished`."""
    plan_year = season.plan_year
    as_new_hire = eligibility.new_hire_deadline(plan_year, employee.snapshot())
    deadline = plan_year.enrollment_closes if plan_year.is_open(season.today) else as_new_hire
    return mail.compose("reminder", employee, employer, year=plan_year.year, stage=employee.stage, deadline=deadline)


def send_without_waiting(sending: ReminderRound) -> bool:
    """Says whether all were sent. Thousands take minutes, so after a few seconds a thread takes over."""
    steps, answer_at = sending.steps(), time.monotonic() + SECONDS_BEFORE_ANSWERING
    for _ in steps:
        if time.monotonic() >= answer_at:
            threading.Thread(target=_finish, args=[steps], name="reminders", daemon=True).start()
            return False
    return True


def _finish(steps: Iterator[None]) -> None:
    try:
        list(steps)
    except MailServerDown as error:
        logger.error("Reminders stopped. %s", error)
    finally:
        connection.close()
