"""What an employee chooses, and the facts about them that rules use. Records store these as JSON."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from policy.rules.codes import (
    WAIVED,
    Benefit,
    Frequency,
    HsaBar,
    Prescriptions,
    Priority,
    Relationship,
    Status,
    Tier,
    Use,
)
from policy.rules.dates import DAY
from policy.rules.money import ZERO


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Employee(Frozen):
    employee_id: str
    first_name: str
    last_name: str
    birth_date: date
    hire_date: date
    status: Status
    termination_date: date | None = None
    weekly_hours: Decimal
    annual_salary: Decimal
    pay_frequency: Frequency

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}"

    def last_day_employed(self, today: date) -> date:
        """So far: today, unless they have left."""
        return min(today, self.termination_date or today)


class Person(Frozen):
    name: str
    relationship: Relationship
    birth_date: date
    #: Unable to care for or support themself.
    disabled: bool = False
    #: For a domestic partner, whose share is otherwise post-tax.
    tax_dependent: bool = False

    @property
    def is_child(self) -> bool:
        return self.relationship is Relationship.CHILD


def tier_of(people: Iterable[Person]) -> Tier:
    kinds = {person.is_child for person in people}
    return Tier.covering(partner=False in kinds, children=True in kinds)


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

    def last_day(self, year: int) -> date | None:
        """The last day on which money may go in, if Medicare starts by the end of this year."""
        if self.medicare_from is None or self.medicare_from.year > year:
            return None
        return max(self.medicare_from.replace(day=1), date(year, 1, 1)) - DAY


class CareFacts(Frozen):
    """A qualifying person who is not in the household, and what caps the account."""

    name: str | None = None
    birth_date: date | None = None
    needs_care: bool = False
    spouse_earnings: Decimal | None = None
    files_separately: bool = False


class Share(Frozen):
    name: str
    relationship: str
    percent: Decimal


class Elections(Frozen):
    """None is unanswered. A draft has gaps; a record has none. A field that holds a benefit is named for it."""

    people: tuple[Person, ...] | None = None
    spouse_has_other_cover: bool | None = None
    #: For medical, dental or vision: the names of people in the household who are not on that plan.
    left_off: dict[Benefit, tuple[str, ...]] = {}

    medical: str | None = None
    dental: str | None = None
    vision: str | None = None

    hsa: Decimal | None = None
    healthcare_fsa: Decimal | None = None
    limited_fsa: Decimal | None = None
    hsa_facts: HsaFacts = HsaFacts()

    #: A multiple of salary.
    life: int | None = None
    short_term_disability: bool | None = None
    long_term_disability: bool | None = None
    beneficiaries: tuple[Share, ...] = ()
    contingent_beneficiaries: tuple[Share, ...] = ()

    dependent_care: Decimal | None = None
    care_facts: CareFacts = CareFacts()

    def choice(self, benefit: Benefit) -> str | Decimal | int | bool | None:
        value: str | Decimal | int | bool | None = getattr(self, benefit)
        return value

    def takes(self, benefit: Benefit) -> bool:
        value = self.choice(benefit)
        return bool(value) and value != WAIVED

    def amount(self, account: Benefit) -> Decimal:
        value = self.choice(account)
        return value if isinstance(value, Decimal) else ZERO

    def covered(self, benefit: Benefit) -> tuple[Person, ...]:
        """Who would be on this plan with the employee, if it is taken."""
        return tuple(person for person in self.people or () if person.name not in self.left_off.get(benefit, ()))

    def but(self, **changes: object) -> "Elections":
        return self.model_copy(update=changes)


NOTHING = Elections(
    people=(),
    medical=WAIVED,
    dental=WAIVED,
    vision=WAIVED,
    hsa=ZERO,
    healthcare_fsa=ZERO,
    limited_fsa=ZERO,
    life=0,
    short_term_disability=False,
    long_term_disability=False,
    dependent_care=ZERO,
)
