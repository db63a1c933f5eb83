from dataclasses import dataclass

from django.db.models import Count

from enrollment.dashboard.links import people_url
from enrollment.dashboard.progress import STEP_TITLES, Season, Stage
from policy.models import Employee
from policy.rules.codes import HEALTH_PLANS, Benefit

OTHER_BENEFITS = "Accounts, life and disability"


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    #: The count that would fill the bar.
    whole: int
    url: str
    group: str = ""

    @property
    def percent(self) -> int:
        """Only everyone is 100%."""
        if self.count >= self.whole:
            return 100 if self.count else 0
        return min(round(100 * self.count / self.whole), 99)


def stages(season: Season, counts: dict[Stage, int]) -> dict[Stage, Bar]:
    return {
        stage: Bar(stage.label, count, sum(counts.values()), people_url(season, stage=stage))
        for stage, count in counts.items()
        if count or stage is not Stage.DEFAULTED
    }


def take_up(season: Season, enrolled: int) -> list[Bar]:
    lines = season.lines().filter(employee__in=season.eligible(Employee.objects.all()))
    counts = {(benefit, plan): n for benefit, plan, n in lines.values_list("benefit", "plan").annotate(Count("pk"))}
    bars = []
    for benefit in HEALTH_PLANS:
        for plan in season.plan_year.plans:
            count = counts.get((benefit, plan.id), 0)
            if plan.benefit is benefit and (count or not plan.retired):
                bars.append(Bar(plan.name, count, enrolled, people_url(season, has=plan.id), benefit.label))
    for benefit in Benefit:
        count = sum(n for (each, _), n in counts.items() if each == benefit)
        if count and benefit not in HEALTH_PLANS:
            bars.append(Bar(benefit.label, count, enrolled, people_url(season, has=benefit), OTHER_BENEFITS))
    return bars


def stalls(season: Season) -> list[Bar]:
    counts = dict(season.unfinished_sessions().values_list("step").annotate(Count("pk")))
    return [
        Bar(title, counts[step], sum(counts.values()), people_url(season, step=step))
        for step, title in STEP_TITLES.items()
        if step in counts
    ]
