"""What each step stores: what the employee said, which may no longer hold."""

from datetime import date, datetime
from decimal import Decimal
from typing import ClassVar

from pydantic import ConfigDict

from enrollment.engine import State
from enrollment.engine.tools import Arguments, ShortText, StoredCall
from policy.rules.codes import Event, HouseholdShape, Relationship
from policy.rules.dates import long_date
from policy.rules.elections import CareFacts, Choice, HsaFacts, Person, Preferences, Share
from policy.rules.eligibility import Request
from policy.rules.plan_fit import Evaluation
from policy.rules.statement import Statement
from policy.rules.values import Frozen


class StepState(State):
    """An unknown key is an error, so that a renamed field cannot lose an answer in silence."""

    model_config = ConfigDict(extra="forbid")
    #: The name of the step that owns it.
    step: ClassVar[str]


class PersonDetails(Arguments):
    """Only what the employee said. Never work out a birth date from an age."""

    name: ShortText | None = None
    relationship: Relationship | None = None
    birth_date: date | None = None
    disabled: bool | None = None
    tax_dependent: bool | None = None

    def describe(self) -> str:
        born = f"born {long_date(self.birth_date)}" if self.birth_date else ""
        disabled, tax_dependent = self.disabled and "disabled", self.tax_dependent and "my tax dependent"
        parts = [self.name, self.relationship and self.relationship.phrase, born, disabled, tax_dependent]
        return ", ".join(part for part in parts if part)


class EligibilityState(StepState):
    step = "eligibility"

    request: Request | None = None
    #: A life event that still needs its date, and whom it was said to be about.
    undated: Event | None = None
    about: tuple[PersonDetails, ...] | None = None
    includes_me: bool | None = None
    #: Other occasions that were mentioned. Each is taken up when the one before it is submitted or discarded.
    later: tuple[StoredCall, ...] = ()


class HouseholdState(StepState):
    step = "household"

    tier: HouseholdShape | None = None
    people: tuple[Person, ...] = ()
    #: People who still lack a name, a relationship or a birth date.
    unfinished: tuple[PersonDetails, ...] = ()
    children_expected: int = 0
    spouse_has_other_cover: bool | None = None
    covers: dict[str, tuple[str, ...]] = {}
    #: A life event reopens a household that was filled in from the record.
    awaits_event_changes: bool = False

    def missing(self) -> list[PersonDetails]:
        """The people still to be described, with whatever is known of them."""
        known = [*(each.relationship for each in self.people), *(each.relationship for each in self.unfinished)]
        missing = list(self.unfinished)
        if self.tier and self.tier.has_partner and all(each is Relationship.CHILD for each in known):
            missing.insert(0, PersonDetails(relationship=Relationship.SPOUSE))
        if self.tier and self.tier.has_children:
            children = sum(each in (Relationship.CHILD, None) for each in known)
            missing += [PersonDetails(relationship=Relationship.CHILD)] * (max(self.children_expected, 1) - children)
        return missing


class AboutYouState(StepState):
    step = "about_you"

    #: By the fact's code.
    answers: dict[str, bool] = {}


class PreferencesState(StepState):
    step = "preferences"

    preferences: Preferences | None = None


class PlanEvaluationState(StepState):
    step = "plan_evaluation"

    evaluation: Evaluation | None = None


class MedicalPlanState(StepState):
    step = "medical_plan"

    #: A plan's code, or "waived".
    selected_plan: str | None = None


class HealthAccountState(StepState):
    step = "health_account"

    #: Yearly amounts. One that no longer holds stays until the step is answered again, to say why it reopened.
    amounts: dict[str, Decimal] = {}
    facts: HsaFacts = HsaFacts()


class AncillaryState(StepState):
    step = "ancillary"

    choices: dict[str, Choice] = {}


class BeneficiaryState(StepState):
    step = "beneficiaries"

    primary: tuple[Share, ...] = ()
    contingent: tuple[Share, ...] = ()
    #: The last split that did not total 100%, so that the next message can mend it.
    refused: tuple[Share, ...] = ()
    refused_is_contingent: bool = False


class DependentCareState(StepState):
    step = "dependent_care"

    annual: Decimal | None = None
    facts: CareFacts = CareFacts()


class ReviewState(StepState):
    step = "review"

    confirmed_at: datetime | None = None
    #: A digest of the review that was confirmed.
    confirmed_review: str = ""


class SubmittedRecord(Frozen):
    id: str
    statement: Statement


class CommitState(StepState):
    step = "commit"

    enrollment_record: SubmittedRecord | None = None
