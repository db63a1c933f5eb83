"""A benefit as one plan year offers it. The fields are the plan file's keys: see docs/plan-file.md."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, StringConstraints, Tag

from policy.rules import codes
from policy.rules.codes import AgeOf, AgeOn, Ends, Insured, Relationship, TaxTreatment
from policy.rules.conditions import ALWAYS, Condition
from policy.rules.rates import Rate
from policy.rules.services import Services
from policy.rules.values import (
    Age,
    Frozen,
    Label,
    Money,
    Multiple,
    Name,
    Paragraph,
    Percent,
    Sentence,
    Slug,
    TimesAYear,
)

UNLIMITED = "unlimited"
Maximum = Annotated[
    Annotated[Money, Tag("(number)")] | Annotated[Literal["unlimited"], Tag("(unlimited)")],
    Discriminator(lambda value: "(unlimited)" if value == UNLIMITED else "(number)"),
]
Positive = Annotated[Money, Field(gt=0)]
WebAddress = Annotated[str, StringConstraints(pattern=r"^(https?://[^\s\x00]+)?$", max_length=500)]


def _for_both(value: Any) -> Any:
    return (value, value) if value == UNLIMITED else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value,)


class Terms(Frozen):
    """What a plan pays for. None is not on file. A pair is for one person, then for a family."""

    deductible: tuple[Money, Money] | None = None
    out_of_pocket: Annotated[tuple[Maximum, Maximum], BeforeValidator(_for_both)] | None = None
    #: The member's share.
    coinsurance: Percent | None = None
    out_of_network: bool = False
    prescriptions: Sentence = ""
    annual_maximum: Maximum | None = None
    orthodontia_percent: Percent | None = None
    orthodontia_maximum: Maximum | None = None


class Plan(Frozen):
    code: Slug
    name: Name
    #: Other names that employees use for it.
    aliases: tuple[Name, ...] = ()
    summary: Sentence = ""
    document_url: WebAddress = ""
    #: Nobody new can choose it.
    retired: bool = False
    when: Condition = ALWAYS
    carrier: Slug | None = None
    #: The carrier's own code for it, and what is added to that for each class.
    carrier_code: Label = ""
    subgroups: dict[Slug, Annotated[Label, Field(max_length=20)]] = {}
    #: Last year's plans whose members it takes over.
    replaces: tuple[Slug, ...] = ()
    terms: Terms = Terms()
    services: Services = {}
    #: The employer's, for a full year: one figure, or one for each tier. A plan that has it is HSA-eligible.
    hsa_deposit: Annotated[tuple[Money, ...], BeforeValidator(_as_list)] | None = None
    percent: Annotated[Percent, Field(gt=0)] | None = None
    most_weekly: Positive | None = None
    most_monthly: Positive | None = None
    rates: Annotated[tuple[Rate, ...], Field(max_length=100)] = ()

    @property
    def hsa_eligible(self) -> bool:
        return self.hsa_deposit is not None


class AmountRule(Frozen):
    """The amounts of cover on sale: one of `multiples`, `step` and `choices`, within the bounds."""

    multiples: tuple[Multiple, ...] = ()
    step: Annotated[Money, Field(ge=100)] | None = None
    choices: tuple[Positive, ...] = ()
    round_up_to: Positive | None = None
    least: Money | None = None
    most: Positive | None = None
    most_multiple: Multiple | None = None
    #: By benefit code: a percentage of that benefit's elected amount.
    most_percent_of: dict[Slug, Annotated[Decimal, Field(gt=0, le=1000)]] = {}


class Guarantee(Frozen):
    """How much is issued with no evidence of insurability."""

    amount: Money | None = None
    multiple: Annotated[Decimal, Field(ge=0, le=20, decimal_places=2)] | None = None
    #: The most that anyone but a new hire may add to what they hold.
    later: Money | None = None


class Reduction(Frozen):
    age: Age
    to_percent: Annotated[Percent, Field(gt=0)]


class AccountLimits(Frozen):
    """An employer's own figures, where they are lower than the law's. Each has its ceiling's name."""

    hsa_limit_single: Money | None = None
    hsa_limit_family: Money | None = None
    hsa_catch_up: Money | None = None
    dependent_care_separate_limit: Money | None = None


INSURED_RELATIONSHIPS = {
    Insured.EMPLOYEE: (),
    Insured.PARTNER: (Relationship.SPOUSE, Relationship.DOMESTIC_PARTNER),
    Insured.CHILDREN: (Relationship.CHILD,),
}


class Benefit(Frozen):
    model_config = ConfigDict(validate_by_name=True)

    code: Slug
    name: Name
    kind: Slug
    aliases: tuple[Name, ...] = ()
    summary: Sentence = ""
    #: Blank leaves the one on file.
    deduction_code: Label = ""
    when: Condition = ALWAYS
    tax: TaxTreatment | None = None
    automatic: bool = False
    default: Slug | None = None
    ends: Ends = Ends.END_OF_MONTH
    beneficiaries: bool = False
    group_term_life: bool = False
    covers: dict[Relationship, Condition] | None = None
    child_age_limit: Annotated[int, Field(ge=1, le=40)] | None = None
    tiers: Slug | None = None
    rates_per_year: TimesAYear = 12
    age_of: AgeOf = AgeOf.EMPLOYEE
    age_on: AgeOn = AgeOn.YEAR_START
    insures: Insured = Insured.EMPLOYEE
    amount: AmountRule | None = None
    guaranteed: Guarantee | None = None
    reductions: tuple[Reduction, ...] = ()
    most: Money | None = None
    limits: AccountLimits = AccountLimits()
    plans: Annotated[tuple[Plan, ...], Field(alias="plan", max_length=50)] = ()

    @property
    def phrase(self) -> str:
        return codes.mid_sentence(self.name)

    @property
    def tax_treatment(self) -> TaxTreatment:
        is_pre_tax = self.code in (*codes.HEALTH_PLANS, *codes.ACCOUNTS)
        return self.tax or (TaxTreatment.PRE_TAX if is_pre_tax else TaxTreatment.POST_TAX)

    @property
    def has_beneficiaries(self) -> bool:
        return self.beneficiaries or self.code == codes.LIFE

    @cached_property
    def dependents(self) -> dict[Relationship, Condition]:
        """Who besides the employee may be on it, and when."""
        possible = tuple(Relationship) if self.kind == codes.PEOPLE else INSURED_RELATIONSHIPS[self.insures]
        if self.covers is None:
            return dict.fromkeys(possible, ALWAYS)
        return {each: self.covers[each] for each in possible if each in self.covers}

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """Those that decide who may have it, on which plan, and with whom."""
        return (self.when, *self.dependents.values(), *(plan.when for plan in self.plans))

    @cached_property
    def depends_on(self) -> frozenset[str]:
        """The benefits that must be decided before this one can be offered."""
        conditions = (*self.conditions, *(rate.when for plan in self.plans for rate in plan.rates))
        others = {code for condition in conditions for code in condition.benefits}
        others.update(self.amount.most_percent_of if self.amount else ())
        others.update([codes.MEDICAL] if self.code in codes.HEALTH_ACCOUNTS else ())
        return frozenset(others - {self.code})

    @property
    def current_plans(self) -> list[Plan]:
        return [plan for plan in self.plans if not plan.retired]

    def plan(self, code: str | None) -> Plan | None:
        """The plan with this code, even if it is retired."""
        return self._plans_by_code.get(code or "")

    @cached_property
    def _plans_by_code(self) -> dict[str, Plan]:
        return {plan.code: plan for plan in self.plans}


class Adjustment(Frozen):
    """A surcharge if the rate is positive, and a credit if it is negative."""

    code: Slug
    name: Name
    deduction_code: Label = ""
    when: Condition = ALWAYS
    rate: Annotated[Decimal, Field(ge=-1_000_000, le=1_000_000, decimal_places=6)]
    rates_per_year: TimesAYear = 12
    #: The benefits whose deductions a credit pays toward. With none, it is paid as cash.
    toward: tuple[Slug, ...] = ()
    notice: Paragraph = ""
    tobacco: bool = False

    @property
    def about(self) -> set[str]:
        """The codes of the benefits that it starts and ends with."""
        return self.when.benefits or set(self.toward[:1]) or {codes.MEDICAL}
