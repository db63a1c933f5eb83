"""What a reader may know besides the words: the open question, the catalog and the answers so far."""

from decimal import Decimal
from functools import cached_property

from enrollment.engine import Tool
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.steps.ancillary import AncillaryBenefitsStep, ElectAncillary
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.steps.beneficiaries import BeneficiaryStep, NameBeneficiaries
from enrollment.guide.steps.dependent_care import ElectDependentCare
from enrollment.guide.steps.health_account import ElectAccount, HealthAccountStep, WaiveAccount
from enrollment.guide.steps.help import AskAccountLimit, AskPlanTerm, ComparePlans, PriceAccount, PriceLife
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.medical_plan import ChooseMedicalPlan
from enrollment.guide.steps.plan_evaluation import PlanEvaluationStep
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, HEALTH_PLANS, Benefit, Period

from .answers import Heir, Multiple, Sum


class Scene:
    def __init__(self, flow: BenefitsFlow, terms: PlanYear) -> None:
        self.flow, self.terms = flow, terms
        self.step = flow.current
        self.today, self.employee = flow.context.today, flow.context.employee
        self.case = flow.case if flow.has_case else None
        self.elections = flow.elections
        self.household = flow[HouseholdStep].state
        self.tier = self.household.tier

    def is_at(self, step: type[object]) -> bool:
        return isinstance(self.step, step)

    @cached_property
    def open(self) -> tuple[Benefit, ...]:
        """The benefits that the open question asks about, and so those that a bare answer is for."""
        step = self.step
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
        is_asked_for_people = self.is_at(HouseholdStep) or self.is_at(BeneficiaryStep)
        return not (self.open or is_asked_for_people) and self.elections.dental is not None

    @property
    def fsa_meant(self) -> Benefit:
        """What "my FSA" means."""
        if self.open_account is Benefit.DEPENDENT_CARE and not self.elections.takes(Benefit.HEALTHCARE_FSA):
            return Benefit.DEPENDENT_CARE
        held = (Benefit.HEALTHCARE_FSA, Benefit.LIMITED_FSA, Benefit.DEPENDENT_CARE)
        has_hsa = self.is_changing and self.elections.takes(Benefit.HSA)
        return next((fsa for fsa in held[: 3 if has_hsa else 2] if self.elections.takes(fsa)), Benefit.HEALTHCARE_FSA)

    @cached_property
    def last_call(self) -> Tool | None:
        return self.flow.last_call

    @cached_property
    def focus(self) -> tuple[Benefit, ...]:
        """The benefit that the last message asked about, or was refused for."""
        call, was_refused = self.last_call, self.flow.position.last_call_refused
        if isinstance(call, AskAccountLimit | PriceAccount):
            return (Benefit(call.account),)
        if isinstance(call, ComparePlans | AskPlanTerm):
            return (Benefit(call.benefit),)
        if isinstance(call, PriceLife):
            return (Benefit.LIFE,)
        if was_refused and isinstance(call, ElectAccount) and call.account:
            return (Benefit(call.account),)
        if was_refused and isinstance(call, ElectDependentCare):
            return (Benefit.DEPENDENT_CARE,)
        return AncillaryBenefitsStep.benefits if self.is_at(AncillaryBenefitsStep) and not self.open else ()

    @cached_property
    def just_priced(self) -> tuple[Benefit, object] | None:
        """The one choice that the last message asked about, which "I'll take it" would mean."""
        call = self.last_call
        if isinstance(call, ComparePlans | AskPlanTerm) and call.plans and len(call.plans) == 1:
            return (self.focus[0], call.plans[0]) if self.focus[0] in HEALTH_PLANS else None
        if isinstance(call, PriceLife) and call.multiple:
            return Benefit.LIFE, Multiple(call.multiple)
        if isinstance(call, PriceAccount):
            return self.focus[0], Sum(call.amount, call.per or Period.YEAR, call.amount)
        return None

    @cached_property
    def just_answered(self) -> tuple[Benefit, ...]:
        """The benefits that the last message decided, which "actually..." would correct."""
        call = None if self.flow.position.last_call_refused else self.last_call
        if isinstance(call, ElectAccount | WaiveAccount):
            return (Benefit(call.account) if call.account else self.flow[HealthAccountStep].main_account,)
        if isinstance(call, ElectAncillary):
            given = call.model_dump(exclude_none=True)
            return tuple(
                each for each in AncillaryBenefitsStep.benefits if any(name.startswith(each) for name in given)
            )
        return (Benefit.MEDICAL,) if isinstance(call, ChooseMedicalPlan) else ()

    @property
    def just_named_heirs(self) -> bool:
        return isinstance(self.last_call, NameBeneficiaries)

    @property
    def awaits_people(self) -> bool:
        expects_more = self.household.awaits_event_changes or bool(self.flow[HouseholdStep].missing())
        return self.is_at(HouseholdStep) and expects_more

    @property
    def awaits_a_relationship(self) -> bool:
        return self.is_at(HouseholdStep) and any(each.relationship is None for each in self.household.unfinished)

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
