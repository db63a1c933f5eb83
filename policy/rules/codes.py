"""The closed vocabularies. Their values are stored and exported, so they never change."""

from enum import StrEnum
from typing import Self

WAIVED = "waived"


class Term(StrEnum):
    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label
        return member

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]

    @property
    def phrase(self) -> str:
        """The label as it reads in the middle of a sentence."""
        keeps_capital = self.label.startswith(("HSA", "Medicaid"))
        return self.label if keeps_capital else self.label[0].lower() + self.label[1:]


class Tier(Term):
    EMPLOYEE_ONLY = "employee_only", "Employee only"
    EMPLOYEE_SPOUSE = "employee_spouse", "Employee + spouse"
    EMPLOYEE_CHILDREN = "employee_children", "Employee + children"
    FAMILY = "family", "Family"

    @property
    def has_partner(self) -> bool:
        return self in (Tier.EMPLOYEE_SPOUSE, Tier.FAMILY)

    @property
    def has_children(self) -> bool:
        return self in (Tier.EMPLOYEE_CHILDREN, Tier.FAMILY)

    @classmethod
    def covering(cls, *, partner: bool, children: bool) -> "Tier":
        if partner:
            return cls.FAMILY if children else cls.EMPLOYEE_SPOUSE
        return cls.EMPLOYEE_CHILDREN if children else cls.EMPLOYEE_ONLY


class Benefit(Term):
    MEDICAL = "medical", "Medical"
    HSA = "hsa", "HSA"
    HEALTHCARE_FSA = "healthcare_fsa", "Healthcare FSA"
    LIMITED_FSA = "limited_fsa", "Limited-purpose FSA"
    DENTAL = "dental", "Dental"
    VISION = "vision", "Vision"
    LIFE = "life", "Supplemental life"
    SHORT_TERM_DISABILITY = "short_term_disability", "Short-term disability"
    LONG_TERM_DISABILITY = "long_term_disability", "Long-term disability"
    DEPENDENT_CARE = "dependent_care", "Dependent-care FSA"


HEALTH_PLANS = (Benefit.MEDICAL, Benefit.DENTAL, Benefit.VISION)
DISABILITY = (Benefit.SHORT_TERM_DISABILITY, Benefit.LONG_TERM_DISABILITY)
HEALTH_ACCOUNTS = (Benefit.HSA, Benefit.HEALTHCARE_FSA, Benefit.LIMITED_FSA)
ACCOUNTS = (*HEALTH_ACCOUNTS, Benefit.DEPENDENT_CARE)
POST_TAX = (Benefit.LIFE, *DISABILITY)


class Relationship(Term):
    SPOUSE = "spouse", "Spouse"
    DOMESTIC_PARTNER = "domestic_partner", "Domestic partner"
    CHILD = "child", "Child"


class Event(Term):
    OPEN_ENROLLMENT = "open_enrollment", "Open enrollment"
    NEW_HIRE = "new_hire", "New hire"
    MARRIAGE = "marriage", "Marriage"
    DIVORCE = "divorce", "Divorce"
    BIRTH = "birth", "Birth"
    ADOPTION = "adoption", "Adoption"
    DEATH_OF_DEPENDENT = "death_of_dependent", "Death of a dependent"
    LOSS_OF_COVERAGE = "loss_of_coverage", "Loss of other coverage"
    MEDICAID_CHIP = "medicaid_chip", "Medicaid or CHIP change"
    NO_EVENT = "no_event", "HSA or beneficiary change"

    @property
    def is_life_event(self) -> bool:
        return self not in (Event.OPEN_ENROLLMENT, Event.NEW_HIRE, Event.NO_EVENT)


class Status(Term):
    ACTIVE = "active", "Active"
    LEAVE = "leave", "On leave"
    TERMINATED = "terminated", "Terminated"


class Frequency(Term):
    WEEKLY = "weekly", "Weekly"
    BIWEEKLY = "biweekly", "Every two weeks"
    SEMIMONTHLY = "semimonthly", "Twice a month"
    MONTHLY = "monthly", "Monthly"


class Period(Term):
    YEAR = "year", "A year"
    MONTH = "month", "A month"
    PAYCHECK = "paycheck", "A paycheck"
    HALF_MONTH = "half_month", "Twice a month"
    TWO_WEEKS = "two_weeks", "Every two weeks"
    WEEK = "week", "A week"


class Use(Term):
    LOW = "low", "Low"
    MODERATE = "moderate", "Moderate"
    HIGH = "high", "High"


class Prescriptions(Term):
    RARELY = "rarely", "Rarely"
    SOMETIMES = "sometimes", "Sometimes"
    REGULARLY = "regularly", "Regularly"


class Priority(Term):
    LOW_PREMIUM = "low_premium", "A low paycheck cost"
    LOW_COST_OF_CARE = "low_cost_of_care", "Low costs when getting care"
    HSA_SAVING = "hsa_saving", "Saving in an HSA"


class HsaBar(Term):
    MEDICARE = "medicare", "Being enrolled in Medicare"
    OTHER_COVERAGE = "other_coverage", "Having other coverage that is not a high-deductible plan"
    TAX_DEPENDENT = "tax_dependent", "Being someone's tax dependent"
    GENERAL_FSA = "general_fsa", "A general healthcare FSA, yours or your spouse's"


class TaxTreatment(Term):
    PRE_TAX = "pre_tax", "Pre-tax"
    POST_TAX = "post_tax", "Post-tax"
