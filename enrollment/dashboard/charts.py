from dataclasses import dataclass

from django.db.models import Count

from enrollment.dashboard.links import people_url
from enrollment.dashboard.progress import STEP_TITLES, ProgressStage, Season
from policy.models import Employee
from policy.rules.codes import PEOPLE

OTHER_BENEFITS = "Other benefits"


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


def stages(season: Season, counts: dict[ProgressStage, int]) -> dict[ProgressStage, Bar]:
    return {
        stage: Bar(stage.label, count, sum(counts.values()), people_url(season, stage=stage))
        for stage, count in counts.items()
        if count or stage is not ProgressStage.DEFAULTED
    }


def take_up(season: Season, enrolled: int) -> list[Bar]:
    lines = season.lines().filter(employee__in=season.eligible(Employee.objects.all()))
    counts = {(benefit, plan): n for benefit, plan, n in lines.values_list("benefit", "plan").annotate(Count("pk"))}
    bars, others = [], []
    for benefit in season.plan_year.benefits:
        if benefit.kind == PEOPLE:
            for plan in benefit.plans:
                plan_id = season.plan_id(benefit, plan)
                if (count := counts.get((benefit.code, plan_id), 0)) or not plan.retired:
                    bars.append(Bar(plan.name, count, enrolled, people_url(season, has=plan_id), benefit.name))
        elif count := sum(n for (code, _), n in counts.items() if code == benefit.code):
            others.append(Bar(benefit.name, count, enrolled, people_url(season, has=benefit.code), OTHER_BENEFITS))
    return bars + others


def stalls(season: Season) -> list[Bar]:
    counts = dict(season.unfinished_sessions().values_list("step").annotate(Count("pk")))
    return [
        Bar(title, counts[step], sum(counts.values()), people_url(season, step=step))
        for step, title in STEP_TITLES.items()
        if step in counts
    ]
