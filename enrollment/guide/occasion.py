"""Why the employee is here, and for which plan year. Every other answer is judged by that."""

from functools import lru_cache
from typing import TypeVar, cast

from enrollment.engine import Flow, Position, Tool, derived
from enrollment.engine.flow import Json
from enrollment.engine.tools import StoredCall
from enrollment.guide.context import Context
from enrollment.guide.states import EligibilityState, StepState
from policy.rules import codes, eligibility
from policy.rules.case import Case, Window
from policy.rules.catalog import PlanYear
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.refusals import Refused

StateT = TypeVar("StateT", bound=StepState)
#: How many results each of the guide's caches keeps between turns.
REMEMBERED = 256
#: How many occasions may wait behind the one in hand.
MOST_KEPT = 8


@lru_cache(REMEMBERED)
def _reused(case: Case) -> Case:
    """An equal case from an earlier turn, which has already worked out its dates."""
    return case


class Occasion(Flow):
    def __init__(
        self, context: Context, position: Position | None = None, saved: dict[str, Json] | None = None
    ) -> None:
        super().__init__(position, saved)
        self.context = context
        # The context holds for the whole turn, so a request is decided once however often the state changes.
        self._decisions: dict[Request, Case | Refused] = {}

    def state(self, kind: type[StateT]) -> StateT:
        return cast(StateT, self.state_of(self.steps[kind.step]))

    def save(self, kind: type[StepState], **changes: object) -> None:
        self.steps[kind.step].save(**changes)

    @derived
    def request(self) -> Request | None:
        return self.state(EligibilityState).request or self.context.request or self.standing_request()

    def take_up_later(self, call: Tool) -> None:
        stored, later = StoredCall.of(call), self.state(EligibilityState).later
        self.save(EligibilityState, later=(*(each for each in later if each != stored), stored)[-MOST_KEPT:])

    def waiting_occasions(self) -> list[str]:
        return [call.describe(self) for call in self.revive(self.state(EligibilityState).later)]

    @property
    def has_more_to_do(self) -> bool:
        return super().has_more_to_do or bool(self.state(EligibilityState).later)

    def forget(self) -> None:
        """After a break, an answer that was held back lasts only if the occasion that it was given for does."""
        super().forget()
        if self.state(EligibilityState).request is None or not self.has_case:
            self.position.deferred = []

    def standing_request(self, year: int | None = None) -> Request | None:
        context = self.context
        return eligibility.standing_request(context.catalog, context.employee, context.today, context.history, year)

    def decide(self, request: Request) -> Case | Refused:
        if request not in self._decisions:
            found = self.context.standing.decide(request)
            if isinstance(found, Refused):
                self._decisions[request] = found
            else:
                self._decisions[request] = _reused(self._case(self.context.catalog.years[found.year], found))
        return self._decisions[request]

    @derived
    def decision(self) -> Case | Refused | None:
        request = self.request()
        return self.context.standing.refusal if request is None else self.decide(request)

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

    @property
    def plan_year(self) -> PlanYear | None:
        """The plan year under discussion, even before the employee has said why they came."""
        return self.case.plan_year if self.has_case else self.context.catalog.year_of_interest(self.context.today)

    @property
    def is_enrolled(self) -> bool:
        """Whether the employee has a record for this plan year or a later one."""
        current = self.context.catalog.year_of(self.context.today)
        return any(holding.elections for year, holding in self.context.history.years.items() if year >= current)

    def last_year(self) -> Elections | None:
        return self.context.history.of(self.case.plan_year.year - 1).elections if self.has_case else None

    # Names, as that plan year has them

    def _named_year(self, year: int | None) -> PlanYear | None:
        return self.context.catalog.years.get(year or 0) or self.plan_year

    def benefit_name(self, code: str, year: int | None = None) -> str:
        years = filter(None, (self._named_year(year), *reversed(list(self.context.catalog.years.values()))))
        usual = codes.STANDARD_BENEFITS[code][1] if code in codes.STANDARD_BENEFITS else code.replace("_", " ")
        return next((each.by_code[code].name for each in years if code in each.by_code), usual)

    def plan_name(self, benefit: str, code: str, year: int | None = None) -> str:
        """Employees never see a code, even of a plan that HR has deleted."""
        years = filter(None, (self._named_year(year), *reversed(list(self.context.catalog.years.values()))))
        plans = (each.plan(benefit, code) for each in years)
        return next((plan.name for plan in plans if plan), "plan that is not on offer")
