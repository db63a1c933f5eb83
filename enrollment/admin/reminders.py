"""HR sees the reminder and who would get it, then sends it."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.filters import season_of
from enrollment.dashboard import reminders
from enrollment.dashboard.links import people_url
from enrollment.dashboard.progress import Season
from enrollment.models import Reminder
from enrollment.notifications import addresses
from policy.admin import jobs
from policy.models import Employer


def view(site: ListAdmin[Any], request: HttpRequest) -> HttpResponse:
    require(request, "enrollment.add_reminder")
    season = season_of(request)
    if request.method == "POST":
        return jobs.follow(request, reminders.start(season, staff(request)))
    return site.page(request, "reminders", "Send a reminder", **_context(season))


def _context(season: Season) -> dict[str, Any]:
    due, today = reminders.due(season), Reminder.objects.filter(sent_on=season.today)
    first = due.first()
    return {
        "season": season,
        "due": due.count(),
        "reminded": today.count(),
        "unreachable": reminders.unfinished(season).filter(addresses.unreachable()).count(),
        "unreachable_url": people_url(season, stage="unfinished", email="unusable"),
        "sample": first and reminders.message_for(season, first, Employer.load()),
        "prints_mail": settings.EMAIL_BACKEND.endswith("console.EmailBackend"),
    }
