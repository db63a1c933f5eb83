"""What each step stores: what the employee said, which may no longer hold."""

from collections.abc import Collection
from datetime import date, datetime
from decimal import Decimal
from typing import Any, ClassVar

from pydantic import ConfigDict

from enrollment.engine import State
from enrollment.engine.tools import Arguments, ShortText, StoredCall
from policy.rules.codes import Event, HouseholdShape, Relationship
from policy.rules.consent import WaiverReason
from policy.rules.dates import long_date
from policy.rules.elections import CareFacts, Choice, HsaFacts, Person, Preferences, Share
from policy.rules.eligibility import Request
from policy.rules.identity import SUFFIXES
from policy.rules.plan_fit import Evaluation
from policy.rules.statement import Statement
from policy.rules.values import Frozen


class StepState(State):
    """An unknown key is an error, so that a renamed field cannot lose an answer in silence."""

    model_config = ConfigDict(extra="forbid")
    #: The name of the step that owns it.
    step: ClassVar[str]


class PersonFields(Arguments):
    name: ShortText | None = None
    last_name: ShortText | None = None
    name_is_whole: bool | None = None
    relationship: Relationship | None = None
    birth_date: date | None = None
    disabled: bool | None = None
    tax_dependent: bool | None = None


class PersonDetails(PersonFields):
    """Only what the employee said. Never work out a birth date from an age, or a last name from anyone else's.

    `name` is as they gave it, and `last_name` is for one given by itself. Set `name_is_whole` if they say that there
    is no last name, and `is_someone_else` if they say that this is not a person already saved. `plans` are benefit
    codes, only if they limit which plans this person joins.
    """

    is_someone_else: bool | None = None
    plans: list[ShortText] | None = None

    @property
    def whole_name(self) -> str:
        return " ".join(filter(None, [self.name, self.last_name]))

    @property
    def lacks_last_name(self) -> bool:
        words = [each for each in self.whole_name.split() if each.casefold().rstrip(".") not in SUFFIXES]
        return bool(self.name) and len(words) == 1 and not self.name_is_whole

    @property
    def facts(self) -> dict[str, Any]:
        """What was said of them besides their name, as `Person` has it."""
        return self.model_dump(include={"relationship", "birth_date", "disabled", "tax_dependent"}, exclude_none=True)

    def as_person(self, taken: Collection[str] = ()) -> Person | None:
        """None while a detail is missing."""
        if not (self.name and self.relationship and self.birth_date) or self.lacks_last_name:
            return None
        return Person.named(self.name, self.last_name, taken=taken, **self.facts)

    def describe(self) -> str:
        born = f"born {long_date(self.birth_date)}" if self.birth_date else ""
        disabled, tax_dependent = self.disabled and "disabled", self.tax_dependent and "my tax dependent"
        name = self.whole_name if self.name else self.last_name and f"last name {self.last_name}"
        parts = [name, self.relationship and self.relationship.phrase, born, disabled, tax_dependent]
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
    #: People who still lack a detail, or the answer to a question about them.
    unfinished: tuple[PersonDetails, ...] = ()
    children_expected: int = 0
    #: A spouse or a domestic partner, if they said which before giving a name.
    partner_expected: Relationship | None = None
    spouse_has_other_cover: bool | None = None
    covers: dict[str, tuple[str, ...]] = {}
    #: The IDs of new people, until the employee says which plans they join.
    joining: tuple[str, ...] = ()
    #: A life event reopens a household that was filled in from the record.
    awaits_event_changes: bool = False

    def missing(self) -> list[PersonDetails]:
        """The people still to be described, with whatever is known of them."""
        known = [*(each.relationship for each in self.people), *(each.relationship for each in self.unfinished)]
        missing = list(self.unfinished)
        if self.tier and self.tier.has_partner and all(each is Relationship.CHILD for each in known):
            missing.insert(0, PersonDetails(relationship=self.partner_expected or Relationship.SPOUSE))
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

    waiver_reason: WaiverReason | None = None
    #: The versions of documents that were acknowledged in this conversation.
    acknowledged: tuple[int, ...] = ()
    confirmed_at: datetime | None = None
    #: A digest of the review that was confirmed.
    confirmed_review: str = ""


class SubmittedRecord(Frozen):
    id: str
    statement: Statement


class CommitState(StepState):
    step = "commit"

    enrollment_record: SubmittedRecord | None = None
