"""How far each eligible employee has got with one plan year. Previews never count."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When

from enrollment.engine import Step
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.journey import BENEFITS
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.review import CompletedStep
from enrollment.models import ChatSession, CoverageEnding, CoverageLine, Record, Reminder
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules.benefits import Benefit, Plan
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import Code, Status
from policy.rules.dates import DAY
from policy.rules.standing import Standing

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

    def standing_of(self, employee: Employee) -> Standing:
        """Without their records, which have no say in who may enroll and until when."""
        return Standing(catalog=self.catalog, employee=employee.snapshot(), today=self.today)

    def is_open_to(self, employee: Employee) -> bool:
        return self.standing_of(employee).opening_for(self.plan_year.year) is not None

    def refused(self, people: QuerySet[Any]) -> list[int]:
        """The primary keys of those whom the chat would not let enroll in this plan year today."""
        return [each.pk for each in people if not self.is_open_to(each)]

    @cached_property
    def refused_unfinished(self) -> list[int]:
        return self.refused(self.unfinished())

    def eligible(self, employees: QuerySet[AnyEmployee]) -> QuerySet[AnyEmployee]:
        """Hours, class and employment are a query, so that thousands can be counted. The standing judges the dates."""
        return self._qualified(employees).exclude(pk__in=self._never_covered)

    def _qualified(self, employees: QuerySet[AnyEmployee]) -> QuerySet[AnyEmployee]:
        has_left = Q(status=Status.TERMINATED, termination_date=None) | Q(termination_date__lt=self.today)
        excluded = Q(employee_class__in=[each.code for each in self.plan_year.classes if not each.eligible])
        working = employees.exclude(has_left).exclude(excluded)
        return working.filter(hire_date__lte=self.today, weekly_hours__gte=self.plan_year.minimum_hours)

    @cached_property
    def _never_covered(self) -> list[int]:
        """Those who leave before their coverage for this year could start, or whose wait outlasts it."""
        longest_wait = max((each.waiting_days for each in self.plan_year.start_rules), default=0) + 31
        unusual = Q(termination_date__isnull=False) | Q(hire_date__gte=self.plan_year.ends_on - longest_wait * DAY)
        people = self._qualified(Employee.objects.filter(unusual))
        return [each.pk for each in people if self.standing_of(each).misses_year(self.plan_year.year)]

    def unfinished(self) -> QuerySet[Any]:
        """Outside open enrollment, only a recent hire can have a window of their own."""
        people = self.people().filter(stage__in=UNFINISHED).order_by("pk")
        return people if self.plan_year.is_open(self.today) else people.filter(hire_date__gte=self._earliest_new_hire)

    def people(self) -> QuerySet[Any]:
        return self.eligible(Employee.objects.order_by()).annotate(stage=self.stage())

    def stage(self) -> Case:
        enrolled = Q(pk__in=self.records().values("employee"))
        chose = Q(pk__in=self.records().filter(source__in=Record.CHOSEN).values("employee"))
        changing = Q(pk__in=self.sessions().filter(has_unsubmitted_answers=True).values("employee"))
        return Case(
            When(changing & chose, then=Value(ProgressStage.CHANGED.value)),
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
        return late.exclude(pk__in=self.records().values("employee")).exclude(pk__in=ended.values("employee")).count()

    def unfinished_sessions(self) -> QuerySet[ChatSession]:
        return self.sessions().filter(employee__in=self.people().filter(stage__in=UNFINISHED).values("pk"))

    @property
    def coverage_day(self) -> date:
        """The day of the plan year that is nearest to today."""
        return self.plan_year.nearest_day(self.today)

    def covered(self) -> int:
        """How many of the eligible have any coverage, now or to come. A waiver or an empty default gives none."""
        lines = CoverageLine.objects.current().filter(plan_year=self.plan_year_id, ends_on__gte=self.coverage_day)
        holders = lines.filter(benefit__in=list(self.plan_year.by_code)).values("employee")
        return self.eligible(Employee.objects.filter(pk__in=holders)).count()

    def last_reminded(self) -> date | None:
        """A reminder belongs to the latest plan year whose enrollment had opened."""
        following = self.catalog.years.get(self.plan_year.year + 1)
        days = (self.plan_year.enrollment_opens, following.enrollment_opens - DAY if following else self.today)
        return Reminder.objects.filter(sent_on__range=days).order_by("sent_on").values_list("sent_on", flat=True).last()

    def lines(self) -> QuerySet[CoverageLine]:
        return CoverageLine.objects.in_force_on(self.coverage_day).order_by()
