"""How far each eligible employee has got with one plan year. Previews never count."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When

from enrollment.engine import Step
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.journey import BENEFITS
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.review import CompletedStep
from enrollment.models import ChatSession, CoverageEnding, CoverageLine, Record
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules import eligibility
from policy.rules.benefits import Benefit, Plan
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import Code, Status
from policy.rules.dates import DAY

AnyEmployee = TypeVar("AnyEmployee", bound=Employee)

_STEPS: Sequence[type] = BenefitsFlow.step_classes
#: The steps where a conversation can wait, in the order that they are asked.
STEP_TITLES = {step.name: step.title for step in _STEPS if issubclass(step, Step)}
#: Records that never count, because HR denied their life event or the one that they build on.
DENIED = Q(event_decision__approved=False) | Q(waits_for__event_decision__approved=False)


class ProgressStage(Code):
    NOT_STARTED = "not_started", "Not started"
    IN_PROGRESS = "in_progress", "In progress"
    SUBMITTED = "submitted", "Submitted"
    CHANGED = "changed", "Changed, not resubmitted"
    DEFAULTED = "defaulted", "Given the default"


UNFINISHED = (ProgressStage.NOT_STARTED, ProgressStage.IN_PROGRESS, ProgressStage.CHANGED)


@dataclass(frozen=True)
class Season:
    """One plan year's enrollment, as it stands today."""

    plan_year: PlanYear
    today: date
    catalog: Catalog

    @classmethod
    def all(cls) -> list["Season"]:
        """The latest first."""
        employer = Employer.load()
        catalog, today = catalogs.current(employer), employer.today()
        return [cls(plan_year, today, catalog) for plan_year in reversed(list(catalog.years.values()))]

    @classmethod
    def of(cls, year: str | None = None) -> "Season | None":
        """Without a year that is on file, it is the latest to have opened, or else the first that will."""
        seasons = cls.all()
        asked = [each for each in seasons if str(each.plan_year.year) == year]
        opened = [each for each in seasons if each.plan_year.enrollment_opens <= each.today]
        return next(iter(asked or opened or seasons[::-1]), None)

    @property
    def plan_year_id(self) -> int:
        return self.catalog.year_ids[self.plan_year.year]

    def plan_id(self, benefit: Benefit, plan: Plan) -> int:
        return self.catalog.plan_ids[self.plan_year.year, benefit.code, plan.code]

    def eligible(self, employees: QuerySet[AnyEmployee]) -> QuerySet[AnyEmployee]:
        """`eligibility.check_employee`, as a query."""
        working = employees.exclude(status=Status.TERMINATED).exclude(termination_date__lt=self.today)
        working = working.exclude(
            employee_class__in=[each.code for each in self.plan_year.classes if not each.eligible]
        )
        return working.filter(hire_date__lte=self.today, weekly_hours__gte=self.plan_year.minimum_hours)

    def people(self) -> QuerySet[Any]:
        return self.eligible(Employee.objects.order_by()).annotate(stage=self.stage())

    def stage(self) -> Case:
        enrolled = Q(pk__in=self.records().values("employee"))
        chose = Q(pk__in=self.records().exclude(source=Record.Source.DEFAULT).values("employee"))
        changing = Q(pk__in=self.sessions().filter(has_unsubmitted_answers=True).values("employee"))
        return Case(
            When(changing & enrolled, then=Value(ProgressStage.CHANGED.value)),
            When(chose, then=Value(ProgressStage.SUBMITTED.value)),
            When(enrolled, then=Value(ProgressStage.DEFAULTED.value)),
            When(pk__in=self.sessions().values("employee"), then=Value(ProgressStage.IN_PROGRESS.value)),
            default=Value(ProgressStage.NOT_STARTED.value),
        )

    def counts(self) -> dict[ProgressStage, int]:
        found = dict(self.people().values_list("stage").annotate(Count("pk")))
        return {stage: found.get(stage.value, 0) for stage in ProgressStage}

    def records(self) -> QuerySet[Record]:
        """A denied life event is no enrollment, and someone rehired enrolls afresh. Giving notice undoes nothing."""
        endings = CoverageEnding.objects.filter(voided_on=None).exclude(
            reason=CoverageEnding.Reason.LEFT, event_date__gte=self.today
        )
        ended = endings.filter(employee=OuterRef("employee"), through_record__gte=OuterRef("sequence"))
        return Record.objects.filter(~Exists(ended), plan_year=self.plan_year_id).exclude(DENIED)

    def sessions(self) -> QuerySet[ChatSession]:
        """Conversations that are under way. One has no plan year until the employee says why they came."""
        about_this_year = Q(plan_year=self.plan_year_id) | Q(plan_year=None, step=EligibilityStep.name)
        sessions = ChatSession.objects.filter(about_this_year, flow=BENEFITS, is_current=True, version__gt=0)
        return sessions.exclude(step=CompletedStep.name)

    def new_hires(self) -> list[int]:
        """The primary keys of those who may still enroll in this plan year as new hires."""
        recent = self.eligible(Employee.objects.filter(hire_date__gte=self._earliest_new_hire))
        return [each.pk for each in recent if eligibility.first_year(self.catalog, each.snapshot()) is self.plan_year]

    @property
    def _earliest_new_hire(self) -> date:
        return self.today - self.plan_year.new_hire_days * DAY

    def owed_the_default(self) -> int:
        """How many have let their deadline pass, and have none of what is given to people who do nothing."""
        plan_year = self.plan_year
        gives_something = any(benefit.automatic or benefit.default for benefit in plan_year.benefits)
        if not (gives_something and plan_year.enrollment_closes < self.today <= plan_year.ends_on):
            return 0
        # A default never reaches back over coverage that has ended, so HR has a task for those people.
        ended = CoverageLine.objects.current().filter(
            plan_year=self.plan_year_id, ends_on__gte=F("employee__hire_date")
        )
        late = self.eligible(Employee.objects.filter(hire_date__lt=self._earliest_new_hire))
        late = late.exclude(pk__in=self.records().values("employee")).exclude(pk__in=ended.values("employee"))
        return sum(eligibility.first_start(plan_year, each.snapshot()) <= plan_year.ends_on for each in late.iterator())

    def unfinished_sessions(self) -> QuerySet[ChatSession]:
        return self.sessions().filter(employee__in=self.people().filter(stage__in=UNFINISHED).values("pk"))

    @property
    def coverage_day(self) -> date:
        """The day of the plan year that is nearest to today."""
        return self.plan_year.nearest_day(self.today)

    def lines(self) -> QuerySet[CoverageLine]:
        return CoverageLine.objects.in_force_on(self.coverage_day).order_by()
