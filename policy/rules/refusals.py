"""Why a rule said no. The presenter words each reason."""

from enum import Enum, auto


class Reason(Enum):
    NO_PLAN_YEAR = auto()
    NO_PLANS = auto()
    NO_PAY_CALENDAR = auto()
    NOT_EMPLOYED = auto()
    NOT_YET_HIRED = auto()
    TOO_FEW_HOURS = auto()
    WINDOW_NOT_OPEN = auto()
    WINDOW_CLOSED = auto()
    NEW_HIRE_TOO_LATE = auto()
    EVENT_TOO_LATE = auto()
    EVENT_IN_FUTURE = auto()
    EVENT_UNDATED = auto()
    NOTHING_TO_CHANGE = auto()
    HIRED_AFTER_YEAR = auto()
    LEAVING_BEFORE_START = auto()

    BORN_IN_FUTURE = auto()
    UNLIKELY_AGE = auto()
    CHILD_TOO_OLD = auto()
    TWO_PARTNERS = auto()
    REPEATED_NAME = auto()
    TOO_MANY_PEOPLE = auto()
    UNKNOWN_PERSON = auto()
    EX_SPOUSE_COVERED = auto()

    UNKNOWN_PLAN = auto()
    NOT_OFFERED = auto()
    LIFE_MULTIPLE = auto()
    LIFE_AMOUNT = auto()

    NEGATIVE_AMOUNT = auto()
    NEGATIVE_EARNINGS = auto()
    FRACTION_OF_CENT = auto()
    NO_PAY_DATES_LEFT = auto()
    BELOW_TAKEN = auto()
    HSA_NEEDS_PLAN = auto()
    HSA_RULED_OUT = auto()
    OVER_HSA_LIMIT = auto()
    GENERAL_FSA_WITH_HSA = auto()
    LIMITED_FSA_NEEDS_PLAN = auto()
    TWO_HEALTHCARE_FSAS = auto()
    OVER_FSA_LIMIT = auto()
    NO_QUALIFYING_PERSON = auto()
    OVER_CARE_LIMIT = auto()
    OVER_SPOUSE_EARNINGS = auto()
    OVER_SEPARATE_LIMIT = auto()

    SHARES_TOTAL = auto()
    SHARE_OUT_OF_RANGE = auto()
    OWN_BENEFICIARY = auto()

    NEEDS_LIFE_EVENT = auto()
    DOES_NOT_FIT_EVENT = auto()
    UNANSWERED = auto()


class Refused(Exception):
    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts
