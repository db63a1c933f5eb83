from typing import Any

from django.http import HttpRequest

from enrollment.dashboard import charts, queues, reminders
from enrollment.dashboard.links import people_url
from enrollment.dashboard.progress import ProgressStage, Season
from enrollment.jobs import schedule
from enrollment.notifications import addresses
from policy.models import Employer
from policy.setup import checklist


def context(request: HttpRequest) -> dict[str, Any]:
    found: dict[str, Any] = {"queues": queues.waiting(request, Employer.load().today())}
    found["late"] = schedule.late().values()
    if not request.user.has_perm("enrollment.view_progress"):
        return found
    season = Season.of(request.GET.get("year"))
    items = [each for each in checklist.steps(season.plan_year if season else None) if not each.optional]
    found["checklist"] = [] if all(item.done for item in items) else items
    return found | _enrollment(season) if season else found


def _enrollment(season: Season) -> dict[str, Any]:
    counts, plan_year, today = season.counts(), season.plan_year, season.today
    eligible = sum(counts.values())
    undecided, enrolled = counts[ProgressStage.NOT_STARTED] + counts[ProgressStage.IN_PROGRESS], season.covered()
    return {
        "season": season,
        "years": [each.plan_year.year for each in reversed(Season.all())],
        "days_until_open": (plan_year.enrollment_opens - today).days,
        "days_left": (plan_year.enrollment_closes - today).days,
        "enrolled": charts.Bar("Enrolled", enrolled, eligible, people_url(season)),
        "undecided": undecided,
        "without_coverage": max(eligible - undecided - enrolled, 0),
        "stages": charts.stages(season, counts).items(),
        "take_up": charts.take_up(season, enrolled),
        "stalls": charts.stalls(season),
        "unreachable": season.people().filter(addresses.unreachable()).count(),
        "unreachable_url": people_url(season, email="unusable"),
        "can_remind": reminders.anyone_unfinished(season),
        "last_reminded": season.last_reminded(),
    }
