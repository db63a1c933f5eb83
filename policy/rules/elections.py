"""What an employee chooses, and the facts about them that rules use. Records store these as JSON."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Protocol

from pydantic import Field

from policy.rules.codes import (
    Frequency,
    HouseholdShape,
    HsaBar,
    HsaQuestion,
    Prescriptions,
    Priority,
    Relationship,
    SpouseWork,
    Status,
    Use,
)
from policy.rules.identity import Born, Named, are_similar
from policy.rules.money import ZERO
from policy.rules.values import Frozen

TAXED_AGE = 27


class Employee(Frozen):
    employee_id: str
    first_name: str
    last_name: str
    birth_date: date
    #: After a short break that gave them their elections back, it is the one from before, and `rehired_on` is set.
    hire_date: date
    rehired_on: date | None = None
    status: Status
    termination_date: date | None = None
    weekly_hours: Decimal
    annual_salary: Decimal
    pay_frequency: Frequency
    state: str = ""
    zip: str = ""
    employee_class: str = ""
    #: The employer's own facts about them, by code.
    facts: dict[str, bool] = Field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".rstrip()

    def has_left(self, today: date) -> bool:
        """HR systems often mark someone as terminated when they give notice, so a date outranks the status."""
        return self.termination_date < today if self.termination_date else self.status is Status.TERMINATED

    def last_day_employed(self, today: date) -> date:
        """So far: today, unless they have left."""
        return min(today, self.termination_date or today)


class Person(Born):
    """A dependent."""

    relationship: Relationship
    #: Unable to care for or support themself.
    disabled: bool = False
    #: None until it is asked. It matters for a domestic partner, and for a child from the year they turn 27.
    tax_dependent: bool | None = None

    @property
    def is_child(self) -> bool:
        return self.relationship is Relationship.CHILD

    @property
    def taxed_from(self) -> date:
        """The day from which their part of a premium cannot be pre-tax (IRC §105(b))."""
        if self.is_child and self.tax_dependent is False:
            return date(self.birth_date.year + TAXED_AGE, 1, 1)
        return date.min if self.relationship is Relationship.DOMESTIC_PARTNER and not self.tax_dependent else date.max

    @property
    def role(self) -> tuple[str, Relationship, bool, date]:
        """Who they are to a plan. A change in this starts on a date, where a correction has always been true."""
        return self.id, self.relationship, self.disabled, self.taxed_from


class NameAndBirthDate(Protocol):
    @property
    def first_name(self) -> str: ...
    @property
    def last_name(self) -> str: ...
    @property
    def birth_date(self) -> date: ...


def is_employee(person: Person, employee: NameAndBirthDate) -> bool:
    """Whether a dependent is this employee. A last name changes with a marriage, and a first name gets shortened."""
    if person.birth_date != employee.birth_date:
        return False
    is_same_first = person.first_name.casefold().split()[:1] == employee.first_name.casefold().split()[:1]
    is_same_last = person.last_name.casefold() == employee.last_name.casefold()
    return (is_same_first and (is_same_last or not person.is_child)) or (
        is_same_last and are_similar(person.first_name, employee.first_name)
    )


def shape_of(people: Iterable[Person]) -> HouseholdShape:
    kinds = {person.is_child for person in people}
    return HouseholdShape.covering(partner=False in kinds, children=True in kinds)


class Preferences(Frozen):
    use: Use | None = None
    prescriptions: Prescriptions | None = None
    out_of_network: bool | None = None
    priorities: tuple[Priority, ...] = ()


class HsaFacts(Frozen):
    bars: tuple[HsaBar, ...] = ()
    #: Medicare that starts during the year rules out only the months from then.
    medicare_from: date | None = None
    #: Spouses share one family limit.
    spouse_contributes: Decimal = ZERO
    #: The last day on which money left in last year's general FSA can still be spent, which rules out those months.
    fsa_until: date | None = None
    #: By topic: the plan year for which that question was last answered.
    asked_for: dict[HsaQuestion, int] = Field(default_factory=dict)

    def __hash__(self) -> int:
        """Pydantic deep-copies a default that has no hash."""
        return hash((self.bars, self.medicare_from))


class CarePerson(Named):
    """Someone whose care the dependent-care FSA may pay for, and who is on no plan."""

    needs_care: bool = False


class CareFacts(Frozen):
    """Qualifying people who are not in the household, and what caps the account."""

    people: tuple[CarePerson, ...] = ()
    spouse_earnings: Decimal | None = None
    files_separately: bool = False
    spouse_work: SpouseWork | None = None
    #: To a dependent-care account of their own, for the year.
    spouse_contributes: Decimal = ZERO


class Share(Named):
    """A beneficiary, and their part. One who is in the household has the same ID there."""

    relationship: str
    percent: Decimal


class Choice(Frozen):
    """One benefit's election. With nothing set it is a waiver, and is false."""

    plan: str = ""
    #: Of salary, for an amount of cover that is sold that way.
    multiple: Decimal = ZERO
    #: Any other amount of cover, or an account's yearly sum.
    amount: Decimal = ZERO

    def __bool__(self) -> bool:
        return bool(self.plan or self.multiple or self.amount)


WAIVER = Choice()


class Elections(Frozen):
    #: None until the employee has said who is in the household.
    people: tuple[Person, ...] | None = None
    spouse_has_other_cover: bool | None = None
    #: By benefit code. A missing one is unanswered: a draft has gaps, and a record has every benefit of its year.
    choices: dict[str, Choice] = Field(default_factory=dict)
    #: By benefit code: the IDs of the people on it. A benefit with no list has everyone whom it can cover.
    covers: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    #: The employee's answers to the employer's own questions, by the fact's code.
    facts: dict[str, bool] = Field(default_factory=dict)
    hsa_facts: HsaFacts = HsaFacts()
    care_facts: CareFacts = CareFacts()
    beneficiaries: tuple[Share, ...] = ()
    contingent_beneficiaries: tuple[Share, ...] = ()

    def __hash__(self) -> int:
        return hash((len(self.people or ()), frozenset(self.choices)))

    def choice(self, code: str) -> Choice:
        """An unanswered benefit reads as a waiver. Ask `choices` to tell the two apart."""
        return self.choices.get(code, WAIVER)

    def takes(self, code: str) -> bool:
        return bool(self.choices.get(code))

    def amount(self, code: str) -> Decimal:
        return self.choice(code).amount

    def choosing(self, code: str, choice: Choice) -> "Elections":
        return self.but(choices=self.choices | {code: choice})

    def person(self, person_id: str) -> Person | None:
        return next((each for each in self.people or () if each.id == person_id), None)

    @property
    def shares(self) -> tuple[Share, ...]:
        return (*self.beneficiaries, *self.contingent_beneficiaries)

    def corrected(self, corrections: Sequence[Named]) -> "Elections":
        return self.but(
            people=self.people and tuple(each.corrected(corrections) for each in self.people),
            beneficiaries=tuple(each.corrected(corrections) for each in self.beneficiaries),
            contingent_beneficiaries=tuple(each.corrected(corrections) for each in self.contingent_beneficiaries),
        )
