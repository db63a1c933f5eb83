"""From a problem's place in a plan file to the admin page where it is corrected."""

from dataclasses import dataclass

from django.db.models import Model
from django.urls import reverse
from django.utils.text import capfirst

from policy import models
from policy.rules.problems import Problem, named
from policy.setup import describe

Place = tuple[str, ...]
#: The part of the Set-up page for a problem that is about a whole list.
SECTIONS = {"class": "classes", "fact": "classes", "schedule": "calendars", "benefit": "benefits"}


def url(page: str, *args: object, **query: object) -> str:
    return reverse(f"admin:policy_{page}", args=args, query=query)


def url_of(row: Model, page: str = "change") -> str:
    return url(f"{row._meta.model_name}_{page}", row.pk)


def setup_url(year: int, section: str = "") -> str:
    return reverse("admin:policy_planyear_changelist", query={"year": year}, fragment=section or None)


def place_of(row: Model) -> Place | None:
    match row:
        case models.PlanYear():
            return ("year",)
        case models.Offering():
            return (named("benefit", row.benefit.code),)
        case models.Plan():
            return (named("benefit", row.offering.benefit.code), named("plan", row.code))
        case models.Adjustment():
            return (named("adjustment", row.code),)
        case models.PayCalendar():
            return (named("schedule", row.name),)
        case models.TierList():
            return (named("tiers", row.name),)
        case models.StartRule():
            return (f"start rule {list(row.plan_year.start_rules.all()).index(row) + 1}",)
    return None


@dataclass(frozen=True)
class Notice:
    where: str
    cause: str
    url: str
    is_warning: bool


class Places:
    def __init__(self, year: int) -> None:
        self.year = year
        row = (
            models.PlanYear.objects.filter(year=year)
            .prefetch_related("offerings__benefit", "offerings__plans", "start_rules")
            .first()
        )
        rows: list[Model] = []
        if row:
            rows += [row, *row.offerings.all(), *(plan for each in row.offerings.all() for plan in each.plans.all())]
            rows += [*row.adjustments.all(), *row.pay_calendars.all(), *row.tier_lists.all(), *row.start_rules.all()]
        self.rows = {place_of(each): each for each in rows}

    def name(self, place: Place) -> str:
        rows = (self.rows.get(place[: end + 1]) for end in range(len(place)))
        names = (getattr(row, "name", "") or describe.key(part) for row, part in zip(rows, place, strict=True))
        return str(capfirst(" › ".join(dict.fromkeys(names))))

    def notice(self, problem: Problem) -> Notice:
        return Notice(self.name(problem.place), describe.cause(problem.cause), self._url(problem), problem.is_warning)

    def _url(self, problem: Problem) -> str:
        place = problem.place
        row = self.rows.get(place[:2]) or self.rows.get(place[:1])
        if isinstance(row, models.Offering) and place[1:] == ("plan",):
            return url("plan_add", offering=row.pk)
        if row:
            return url_of(row)
        if place == ("ceilings",):
            on_file = models.LegalCeilings.objects.filter(year=self.year).exists()
            return url("legalceilings_add", year=self.year + on_file)
        if place == ("deduction_code",):
            return url("deductioncode_changelist")
        return setup_url(self.year, SECTIONS.get(place[0], "") if place else "")
