"""The filters that several lists share, and those of the progress list."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from enrollment.dashboard.progress import STEP_TITLES, UNFINISHED, ProgressStage, Season
from enrollment.notifications import addresses
from policy.rules.codes import PEOPLE


class ConditionFilter(admin.SimpleListFilter):
    #: By the value in the URL: the label, and the rows that it keeps.
    conditions: dict[str, tuple[str, Q]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        _, condition = self.conditions.get(self.value() or "", ("", Q()))
        return queryset.filter(condition)


class QueueFilter(ConditionFilter):
    """Starts on its first choice, where another filter would start on "All"."""

    title = "status"
    parameter_name = "show"

    def value(self) -> str:
        return super().value() or next(iter(self.conditions))

    def choices(self, changelist: Any) -> Iterator[Any]:
        choices = super().choices(changelist)
        next(choices)
        return choices


class StepFilter(ConditionFilter):
    title = parameter_name = "step"
    conditions = {step: (title, Q(step=step)) for step, title in STEP_TITLES.items()}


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
        **{stage.value: (stage.label, Q(stage=stage)) for stage in ProgressStage},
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


class UnusableEmailFilter(ConditionFilter):
    title = parameter_name = "email"
    conditions = {"unusable": ("Missing or shared", addresses.unreachable())}
