"""HR sees the reminder and who would get it, then sends it."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.filters import season_of
from enrollment.dashboard import reminders
from enrollment.dashboard.links import admin_url, people_url
from enrollment.dashboard.progress import Season
from enrollment.guide.presenter.phrases import count
from enrollment.models import Reminder
from enrollment.notifications import addresses
from policy.models import Employer


def view(site: ListAdmin[Any], request: HttpRequest) -> HttpResponse:
    require(request, "enrollment.add_reminder")
    season = season_of(request)
    if request.method == "POST":
        _send(request, season)
        return redirect(admin_url("enrollment_reminders", year=season.plan_year.year))
    return site.page(request, "reminders", "Send a reminder", **_context(season))


def _context(season: Season) -> dict[str, Any]:
    due, today = reminders.due(season), Reminder.objects.filter(sent_on=season.today)
    first = due.first()
    return {
        "season": season,
        "due": due.count(),
        "reminded": today.filter(failed=False).count(),
        "failed": today.filter(failed=True).select_related("employee").order_by("id"),
        "unreachable": reminders.unfinished(season).filter(addresses.unreachable()).count(),
        "unreachable_url": people_url(season, stage="unfinished", email="unusable"),
        "sample": first and reminders.message_for(season, first, Employer.load()),
        "prints_mail": settings.EMAIL_BACKEND.endswith("console.EmailBackend"),
    }


def _send(request: HttpRequest, season: Season) -> None:
    sending = reminders.ReminderRound(season, staff(request))
    try:
        finished = reminders.send_without_waiting(sending)
    except reminders.MailServerDown as error:
        messages.error(request, f"{error} Sent so far: {sending.sent:,}. Ask IT to check it, then send the rest.")
        return
    if not finished:
        messages.success(request, "The reminders are going out. Reload this page to see how many are left.")
    elif sending.sent:
        messages.success(request, f"Sent {count(sending.sent, 'reminder')}.")
    else:
        messages.warning(request, "No reminder was sent.")
