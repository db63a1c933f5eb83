"""What a reader may know besides the words: the open question, the catalog and the answers so far."""

from decimal import Decimal
from functools import cached_property

from enrollment.steps.ancillary import AncillaryBenefitsStep
from enrollment.steps.base import ElectionStep
from enrollment.steps.beneficiaries import BeneficiaryStep
from enrollment.steps.dependent_care import ElectDependentCare
from enrollment.steps.flow import BenefitsFlow
from enrollment.steps.health_account import ElectAccount, HealthAccountStep
from enrollment.steps.help import AskAccountLimit, AskPlanTerm, ComparePlans, PriceAccount, PriceLife
from enrollment.steps.household import HouseholdStep
from enrollment.steps.plan_evaluation import PlanEvaluationStep
from policy.rules.catalog import PlanYear
from policy.rules.terms import ACCOUNTS, Benefit

from .answers import Heir


class Scene:
    def __init__(self, flow: BenefitsFlow, terms: PlanYear) -> None:
        self.flow, self.terms = flow, terms
        self.step = flow.position.step
        self.today, self.employee = flow.context.today, flow.context.employee
        self.case = flow.case if flow.has_case else None
        self.elections = flow.elections
        self.household = flow[HouseholdStep].state
        self.tier = self.household.tier

    def is_at(self, step: type[object]) -> bool:
        return isinstance(self.flow.current, step)

    @cached_property
    def open(self) -> tuple[Benefit, ...]:
        """The benefits that the open question asks about, and so those that a bare answer is for."""
        step = self.flow.current
        if isinstance(step, HealthAccountStep):
            return (step.main_account,)
        if isinstance(step, AncillaryBenefitsStep):
            return () if step.is_complete() else tuple(step.asking_about())
        return step.benefits if isinstance(step, ElectionStep) else ()

    @property
    def open_account(self) -> Benefit | None:
        return next((benefit for benefit in self.open if benefit in ACCOUNTS), None)

    @property
    def is_changing(self) -> bool:
        """Every answer is in, so whatever is said about a benefit is a change to it."""
        return not self.open and self.elections.dental is not None and self.elections.life is not None

    @property
    def fsa_meant(self) -> Benefit:
        """What "my FSA" means."""
        if self.open_account is Benefit.DEPENDENT_CARE and not self.elections.takes(Benefit.HEALTHCARE_FSA):
            return Benefit.DEPENDENT_CARE
        held = (Benefit.HEALTHCARE_FSA, Benefit.LIMITED_FSA, Benefit.DEPENDENT_CARE)
        has_hsa = self.is_changing and self.elections.takes(Benefit.HSA)
        return next((fsa for fsa in held[: 3 if has_hsa else 2] if self.elections.takes(fsa)), Benefit.HEALTHCARE_FSA)

    @cached_property
    def focus(self) -> tuple[Benefit, ...]:
        """The benefit that the last message asked about, or was refused for."""
        call, was_refused = self.flow.last_call, self.flow.position.last_call_refused
        if isinstance(call, AskAccountLimit | PriceAccount):
            return (Benefit(call.account),)
        if isinstance(call, ComparePlans | AskPlanTerm):
            return (Benefit(call.benefit),)
        if isinstance(call, PriceLife):
            return (Benefit.LIFE,)
        if was_refused and isinstance(call, ElectAccount) and call.account:
            return (Benefit(call.account),)
        return (Benefit.DEPENDENT_CARE,) if was_refused and isinstance(call, ElectDependentCare) else ()

    @property
    def plan_in_view(self) -> str | None:
        call = self.flow.last_call
        is_about_one = isinstance(call, ComparePlans | AskPlanTerm) and len(call.plans or ()) == 1
        return getattr(call, "plans", [None])[0] if is_about_one and self.focus == (Benefit.MEDICAL,) else None

    @property
    def recommended(self) -> str | None:
        evaluation = self.flow[PlanEvaluationStep].state.evaluation
        return evaluation.plan if evaluation else None

    @cached_property
    def people(self) -> dict[str, str]:
        """The relationship of everyone named so far, by name."""
        heirs = self.flow[BeneficiaryStep].state
        return {
            **{share.name: share.relationship for share in (*heirs.primary, *heirs.contingent, *heirs.refused)},
            **{each.name: each.relationship or "" for each in self.household.unfinished if each.name},
            **{person.name: person.relationship for person in self.household.people},
        }

    @property
    def children_by_age(self) -> list[str]:
        children = sorted((each for each in self.household.people if each.is_child), key=lambda each: each.birth_date)
        return [child.name for child in children]

    @property
    def split_was_refused(self) -> bool:
        return bool(self.flow[BeneficiaryStep].state.refused)

    @property
    def is_naming_contingents(self) -> bool:
        return self.split_was_refused and self.flow[BeneficiaryStep].state.refused_is_contingent

    def shares(self, *, contingent: bool) -> dict[Heir, Decimal]:
        """The split that a partial answer amends: the one just refused, or else the one saved."""
        state = self.flow[BeneficiaryStep].state
        saved = state.contingent if contingent else state.primary
        shares = state.refused if state.refused and state.refused_is_contingent == contingent else saved
        return {Heir(share.name, share.relationship): share.percent for share in shares}
