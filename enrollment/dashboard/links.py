from django.urls import reverse

from enrollment.dashboard.progress import Season


def admin_url(name: str, *args: object, **query: object) -> str:
    return reverse(f"admin:{name}", args=args, query=query)


def people_url(season: Season, **filters: object) -> str:
    return admin_url("enrollment_progress_changelist", year=season.plan_year.year, **filters)
