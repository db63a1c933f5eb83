"""The closed vocabularies. Their values are stored and exported, so they never change."""

from enum import StrEnum
from typing import Self

#: What a tool call and a scenario's state give in place of a plan's code.
WAIVED = "waived"
#: What the payroll file gives in place of a benefit's code, for premiums owed from earlier paychecks.
ARREARS = "arrears"

# The kinds of benefit, which `policy.rules.kinds` implements. A surcharge or a credit is a line, but no benefit.
PEOPLE, AMOUNT, PAY, ACCOUNT = "people", "amount", "pay", "account"
ADJUSTMENT = "adjustment"

# The benefits that federal law has rules for. Any other code is the employer's own.
MEDICAL, DENTAL, VISION, LIFE = "medical", "dental", "vision", "life"
HSA, HEALTHCARE_FSA, LIMITED_FSA, DEPENDENT_CARE = "hsa", "healthcare_fsa", "limited_fsa", "dependent_care"
SHORT_TERM_DISABILITY, LONG_TERM_DISABILITY = "short_term_disability", "long_term_disability"
HEALTH_PLANS = (MEDICAL, DENTAL, VISION)
HEALTH_ACCOUNTS = (HSA, HEALTHCARE_FSA, LIMITED_FSA)
ACCOUNTS = (*HEALTH_ACCOUNTS, DEPENDENT_CARE)
#: The codes that mean the same at every employer, each with its kind and its usual name.
STANDARD_BENEFITS = {
    MEDICAL: (PEOPLE, "Medical"),
    HSA: (ACCOUNT, "HSA"),
    HEALTHCARE_FSA: (ACCOUNT, "Healthcare FSA"),
    LIMITED_FSA: (ACCOUNT, "Limited-purpose FSA"),
    DENTAL: (PEOPLE, "Dental"),
    VISION: (PEOPLE, "Vision"),
    LIFE: (AMOUNT, "Supplemental life"),
    SHORT_TERM_DISABILITY: (PAY, "Short-term disability"),
    LONG_TERM_DISABILITY: (PAY, "Long-term disability"),
    DEPENDENT_CARE: (ACCOUNT, "Dependent-care FSA"),
}


def mid_sentence(name: str) -> str:
    """A name as it reads in the middle of a sentence. An abbreviation keeps its capitals."""
    first_word = name.partition(" ")[0]
    keeps_capital = first_word[1:] != first_word[1:].lower() or first_word == "Medicaid"
    return name if keeps_capital else name[:1].lower() + name[1:]


class Code(StrEnum):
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
        return mid_sentence(self.label)


class HouseholdShape(Code):
    """Who needs coverage, before anyone is named. A benefit's own tiers decide the price."""

    EMPLOYEE_ONLY = "employee_only", "Employee only"
    EMPLOYEE_SPOUSE = "employee_spouse", "Employee + spouse"
    EMPLOYEE_CHILDREN = "employee_children", "Employee + children"
    FAMILY = "family", "Family"

    @property
    def has_partner(self) -> bool:
        return self in (HouseholdShape.EMPLOYEE_SPOUSE, HouseholdShape.FAMILY)

    @property
    def has_children(self) -> bool:
        return self in (HouseholdShape.EMPLOYEE_CHILDREN, HouseholdShape.FAMILY)

    @classmethod
    def covering(cls, *, partner: bool, children: bool) -> "HouseholdShape":
        if partner:
            return cls.FAMILY if children else cls.EMPLOYEE_SPOUSE
        return cls.EMPLOYEE_CHILDREN if children else cls.EMPLOYEE_ONLY


class Insured(Code):
    EMPLOYEE = "employee", "The employee"
    PARTNER = "partner", "Their spouse or partner"
    CHILDREN = "children", "Their children"


class Ends(Code):
    END_OF_MONTH = "end_of_month", "At the end of that month"
    LAST_DAY = "last_day", "On the last day worked"


class AgeOf(Code):
    EMPLOYEE = "employee", "The employee's age"
    INSURED = "insured", "The insured spouse's or partner's age"


class AgeOn(Code):
    YEAR_START = "year_start", "The plan year's first day"
    COVERAGE_START = "coverage_start", "The day that coverage starts"


class Basis(Code):
    FLAT = "flat", "A flat amount"
    PER_1000 = "per_1000", "Per $1,000 of coverage"
    PER_100_OF_PAY = "per_100_of_pay", "Per $100 of monthly pay"
    PER_10_OF_BENEFIT = "per_10_of_benefit", "Per $10 of weekly benefit"
    MEMBER = "member", "For each person, at their own age"


class StartsOn(Code):
    THAT_DAY = "that_day", "On that day"
    FIRST_OF_MONTH_ON_OR_AFTER = "first_of_month_on_or_after", "On the 1st of the month on or after that day"
    FIRST_OF_NEXT_MONTH = "first_of_next_month", "On the 1st of the next month"


class EventStart(Code):
    FIRST_OF_NEXT_MONTH = "first_of_next_month", "On the 1st of the month after the request"
    REQUEST_DATE = "request_date", "On the day of the request"
    EVENT_DATE = "event_date", "On the day of the event"


class DefaultElection(Code):
    KEEP = "keep", "Keep last year's plans"
    WAIVE = "waive", "Keep nothing"


class Relationship(Code):
    SPOUSE = "spouse", "Spouse"
    DOMESTIC_PARTNER = "domestic_partner", "Domestic partner"
    CHILD = "child", "Child"


class Event(Code):
    OPEN_ENROLLMENT = "open_enrollment", "Open enrollment"
    NEW_HIRE = "new_hire", "New hire"
    MARRIAGE = "marriage", "Marriage"
    DIVORCE = "divorce", "Divorce"
    BIRTH = "birth", "Birth"
    ADOPTION = "adoption", "Adoption"
    DEATH_OF_DEPENDENT = "death_of_dependent", "Death of a dependent"
    LOSS_OF_COVERAGE = "loss_of_coverage", "Loss of other coverage"
    MEDICAID_CHIP = "medicaid_chip", "Medicaid or CHIP change"
    NEW_PARTNERSHIP = "new_partnership", "New domestic partnership"
    PARTNERSHIP_ENDED = "partnership_ended", "End of a domestic partnership"
    CHILD_INELIGIBLE = "child_ineligible", "End of a child's eligibility"
    GAINED_COVERAGE = "gained_coverage", "Start of other coverage"
    MEDICARE = "medicare", "Start of Medicare"
    MOVE = "move", "Move to a new address"
    COURT_ORDER = "court_order", "Court order to cover a child"
    CARE_CHANGE = "care_change", "Change in care costs or provider"
    CHILD_TURNED_13 = "child_turned_13", "Child's 13th birthday"
    NEWLY_ELIGIBLE = "newly_eligible", "Change of hours or job class"
    NO_EVENT = "no_event", "HSA or beneficiary change"

    @property
    def is_life_event(self) -> bool:
        return self not in (Event.OPEN_ENROLLMENT, Event.NEW_HIRE, Event.NO_EVENT)


SEPARATIONS = (Event.DIVORCE, Event.PARTNERSHIP_ENDED)
#: Events after which someone leaves the household.
PARTINGS = (*SEPARATIONS, Event.DEATH_OF_DEPENDENT, Event.CHILD_INELIGIBLE)


class Status(Code):
    ACTIVE = "active", "Active"
    LEAVE = "leave", "On leave"
    TERMINATED = "terminated", "Terminated"


class Frequency(Code):
    WEEKLY = "weekly", "Weekly"
    BIWEEKLY = "biweekly", "Every two weeks"
    SEMIMONTHLY = "semimonthly", "Twice a month"
    MONTHLY = "monthly", "Monthly"

    @property
    def times_a_year(self) -> int:
        return {"weekly": 52, "biweekly": 26, "semimonthly": 24, "monthly": 12}[self.value]


class Period(Code):
    YEAR = "year", "A year"
    MONTH = "month", "A month"
    PAYCHECK = "paycheck", "A paycheck"
    HALF_MONTH = "half_month", "Twice a month"
    TWO_WEEKS = "two_weeks", "Every two weeks"
    WEEK = "week", "A week"


class Use(Code):
    LOW = "low", "Low"
    MODERATE = "moderate", "Moderate"
    HIGH = "high", "High"


class Prescriptions(Code):
    RARELY = "rarely", "Rarely"
    SOMETIMES = "sometimes", "Sometimes"
    REGULARLY = "regularly", "Regularly"


class Priority(Code):
    LOW_PREMIUM = "low_premium", "A low paycheck cost"
    LOW_COST_OF_CARE = "low_cost_of_care", "Low costs when getting care"
    HSA_SAVING = "hsa_saving", "Saving in an HSA"


class HsaBar(Code):
    MEDICARE = "medicare", "Being enrolled in Medicare"
    OTHER_COVERAGE = "other_coverage", "Having other coverage that is not a high-deductible plan"
    TAX_DEPENDENT = "tax_dependent", "Being someone's tax dependent"
    GENERAL_FSA = "general_fsa", "A general healthcare FSA, yours or your spouse's"


class HsaQuestion(Code):
    MEDICARE = "medicare", "Medicare"
    FSA_LEFTOVER = "fsa_leftover", "Money left in last year's FSA"


class FsaLeftover(Code):
    NONE = "none", "Nothing will be left"
    CARRYOVER = "carryover", "Some will carry over"
    GRACE_PERIOD = "grace_period", "Some is left for a grace period"


class SpouseWork(Code):
    WORKS = "works", "Works, or is looking for work"
    STUDENT = "student", "Is a full-time student"
    UNABLE = "unable", "Can't care for themself"
    STAYS_HOME = "stays_home", "Doesn't work"


class TaxTreatment(Code):
    PRE_TAX = "pre_tax", "Pre-tax"
    POST_TAX = "post_tax", "Post-tax"
