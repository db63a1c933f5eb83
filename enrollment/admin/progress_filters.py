from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest

from enrollment.admin.parts import ConditionFilter, QueueFilter
from enrollment.dashboard.progress import STEP_TITLES, UNFINISHED, Season, Stage
from enrollment.notifications import addresses
from policy.rules.codes import PEOPLE


def season_of(request: HttpRequest) -> Season:
    season = Season.of(request.GET.get("year"))
    if season is None:
        raise Http404("There is no plan year.")
    return season


class SeasonFilter(ConditionFilter):
    """Its choices depend on the plan year that is being looked at."""

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.conditions = self.conditions_in(season_of(request))
        return super().lookups(request, model_admin)

    def conditions_in(self, season: Season) -> dict[str, tuple[str, Q]]:
        raise NotImplementedError


class YearFilter(SeasonFilter, QueueFilter):
    """The list itself applies the year."""

    title = "plan year"
    parameter_name = "year"

    def conditions_in(self, season: Season) -> dict[str, tuple[str, Q]]:
        self.shown = str(season.plan_year.year)
        return {str(each.plan_year.year): (str(each.plan_year.year), Q()) for each in Season.all()}

    def value(self) -> str:
        return self.shown


class StageFilter(ConditionFilter):
    title = "progress"
    parameter_name = "stage"
    conditions = {
        **{stage.value: (stage.label, Q(stage=stage)) for stage in Stage},
        "unfinished": ("Everyone unfinished", Q(stage__in=UNFINISHED)),
    }


class WaitingAtFilter(SeasonFilter):
    title = "step"
    parameter_name = "step"

    def conditions_in(self, season: Season) -> dict[str, tuple[str, Q]]:
        return {
            step: (title, Q(stage__in=UNFINISHED, pk__in=season.sessions().filter(step=step).values("employee")))
            for step, title in STEP_TITLES.items()
        }


class CoverageFilter(SeasonFilter):
    title = "coverage"
    parameter_name = "has"

    def conditions_in(self, season: Season) -> dict[str, tuple[str, Q]]:
        def holding(**line: object) -> Q:
            return Q(pk__in=season.lines().filter(**line).values("employee"))

        found = {}
        for benefit in season.plan_year.benefits:
            if benefit.kind != PEOPLE:
                found[benefit.code] = (benefit.name, holding(benefit=benefit.code))
                continue
            for plan in benefit.plans:
                plan_id = season.plan_id(benefit, plan)
                found[str(plan_id)] = (plan.name, holding(plan=plan_id))
        return found


class EmailFilter(ConditionFilter):
    title = parameter_name = "email"
    conditions = {"unusable": ("Missing or shared", addresses.unreachable())}
