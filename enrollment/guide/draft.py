"""The application as it stands, assembled from step state and checked and priced afresh."""

from collections.abc import Callable
from typing import Any

from enrollment.engine import Flow, Position, Step, derived
from enrollment.engine.flow import Json
from enrollment.guide.presenter import ancillary, plans, review
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.steps.commit import CommitEnrollmentStep, SubmittedRecord
from enrollment.guide.steps.context import Context
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.household import HouseholdStep
from policy.rules import eligibility, plan_fit, statement
from policy.rules.case import Case, Window
from policy.rules.catalog import PlanYear
from policy.rules.codes import Benefit, Event, Tier
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Statement


class Draft(Flow):
    def __init__(
        self, context: Context, position: Position | None = None, saved: dict[str, Json] | None = None
    ) -> None:
        super().__init__(position, saved)
        self.context = context
        self._problems: dict[str, Refused] = {}

    # Why the employee is here

    @derived
    def request(self) -> Request | None:
        context = self.context
        stated = self[EligibilityStep].state.request
        return stated or eligibility.standing_request(context.catalog, context.employee, context.today, context.history)

    def pin_request(self) -> None:
        """A change that has begun keeps its reason, so that a window which closes meanwhile is noticed."""
        if self[EligibilityStep].state.request is None:
            self[EligibilityStep].save(request=self.request())

    @derived
    def decision(self) -> Case | Refused | None:
        context, request = self.context, self.request()
        if request is None:
            return None
        try:
            window = eligibility.decide(context.catalog, context.employee, request, context.today, context.history)
        except Refused as refused:
            return refused
        return self._case(context.catalog.years[window.year], window)

    def _case(self, plan_year: PlanYear, window: Window) -> Case:
        context = self.context
        return Case(
            plan_year=plan_year, employee=context.employee, today=context.today, window=window, history=context.history
        )

    @property
    def has_case(self) -> bool:
        return isinstance(self.decision(), Case)

    @property
    def case(self) -> Case:
        case = self.decision()
        if not isinstance(case, Case):
            raise LookupError("There is no case until the employee has been found eligible.")
        return case

    def case_for_questions(self) -> Case:
        """The case, or before there is one, the coming plan year from its first day."""
        if self.has_case:
            return self.case
        context = self.context
        plan_year = context.catalog.year_of_interest(context.today)
        if plan_year is None:
            raise Refused(Reason.NO_PLAN_YEAR, year=context.today.year)
        if not plan_year.pay_dates.get(context.employee.pay_frequency):
            raise Refused(Reason.NO_PAY_CALENDAR, year=plan_year.year, frequency=context.employee.pay_frequency)
        window = Window(
            year=plan_year.year, event=Event.OPEN_ENROLLMENT, starts_on=plan_year.starts_on, unrestricted=True
        )
        return self._case(plan_year, window)

    @property
    def is_enrolled(self) -> bool:
        """Whether the employee has a record for this plan year or a later one."""
        years = self.context.history.years
        return any(holding.elections for year, holding in years.items() if year >= self.context.today.year)

    def last_year(self) -> Elections | None:
        return self.context.history.of(self.case.plan_year.year - 1).elections if self.has_case else None

    # What they have chosen

    @property
    def record(self) -> SubmittedRecord | None:
        return self[CommitEnrollmentStep].state.enrollment_record

    @property
    def elections(self) -> Elections:
        """The answers that still hold."""
        return self._assemble()

    @derived
    def _assemble(self) -> Elections:
        self._problems = {}
        if self.record:
            return self.record.statement.elections
        elections = Elections()
        for step in self.steps.values() if self.has_case else ():
            if isinstance(step, ElectionStep):
                elections = step.add_to(elections)
        return elections

    def still_holds(self, step: Step[Any], rule: Callable[..., object], *arguments: object) -> bool:
        """Run a rule over a saved answer, and keep the reason if it now fails."""
        try:
            rule(*arguments)
        except Refused as refused:
            self._problems.setdefault(step.name, refused)
            return False
        return True

    def problem(self, step: Step[Any]) -> Refused | None:
        """Why the step's saved answer no longer holds."""
        self._assemble()
        return self._problems.get(step.name)

    @property
    def knows_household(self) -> bool:
        return self.has_case and self[HouseholdStep].knows_everyone()

    @property
    def chosen_tier(self) -> Tier | None:
        return self[HouseholdStep].state.tier

    def has_changes(self) -> bool:
        held, elections = self.case.held, self.elections
        if held is None or self.statement().changed:
            return True
        named = (elections.beneficiaries, elections.contingent_beneficiaries, elections.people, elections.hsa_facts)
        return named != (held.beneficiaries, held.contingent_beneficiaries, held.people, held.hsa_facts)

    # What it costs

    @derived
    def statement(self) -> Statement:
        return self.record.statement if self.record else statement.price(self.case, self.elections)

    @derived
    def held_statement(self) -> Statement | None:
        return statement.price(self.case, self.case.held) if self.case.held else None

    @derived
    def rows(self) -> list[review.Row]:
        return review.rows(self.statement()) if self.record or self.has_case else []

    @derived
    def estimates(self) -> list[plan_fit.Estimate]:
        return plan_fit.estimate(self.case, self.elections)

    def price_of(self, benefit: Benefit) -> str:
        """A read-back of one plan or of life cover, or nothing if it is not taken."""
        if not self.elections.takes(benefit):
            return ""
        quote = statement.quote(self.case, self.elections, benefit)
        if benefit is Benefit.LIFE:
            return ancillary.life_cover(self.case, self.elections.life or 0, quote.line)
        return f"{plans.chosen(self.case, quote)}."

    # The catalog

    @property
    def plan_year(self) -> PlanYear | None:
        """The plan year under discussion, even before the employee has said why they came."""
        return self.case.plan_year if self.has_case else self.context.catalog.year_of_interest(self.context.today)

    def plan_name(self, benefit: Benefit, code: str) -> str:
        plan = self.plan_year.plan(benefit, code) if self.plan_year else None
        return plan.name if plan else code

    def plan_facts(self, benefit: Benefit) -> list[Json]:
        """Enough for a model to tell plans apart. It is given no prices, because it may never state one."""
        return [
            {"benefit": benefit.value, "code": plan.code, "name": plan.name, "other_names": list(plan.aliases)}
            | (
                {"hsa_eligible": plan.hsa_eligible, "out_of_network": plan.out_of_network}
                if benefit is Benefit.MEDICAL
                else {}
            )
            for plan in (self.plan_year.offered(benefit) if self.plan_year else ())
        ]
