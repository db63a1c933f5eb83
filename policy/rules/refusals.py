"""Why a rule said no. `policy.rules.wording` puts each reason into words."""

from enum import Enum, auto


class Reason(Enum):
    NO_PLAN_YEAR = auto()
    NO_PLANS = auto()
    NO_PAY_CALENDAR = auto()
    NOT_READY = auto()
    UNKNOWN_CLASS = auto()
    NO_RATE = auto()

    NOT_EMPLOYED = auto()
    NOT_YET_HIRED = auto()
    TOO_FEW_HOURS = auto()
    CLASS_NOT_ELIGIBLE = auto()
    WINDOW_NOT_OPEN = auto()
    WINDOW_CLOSED = auto()
    NEW_HIRE_TOO_LATE = auto()
    EVENT_TOO_LATE = auto()
    EVENT_IN_FUTURE = auto()
    EVENT_UNDATED = auto()
    NOTHING_TO_CHANGE = auto()
    YEAR_NOT_OPEN = auto()
    HIRED_AFTER_YEAR = auto()
    LEAVING_BEFORE_START = auto()

    BORN_IN_FUTURE = auto()
    UNLIKELY_AGE = auto()
    CHILD_TOO_OLD = auto()
    TWO_PARTNERS = auto()
    REPEATED_NAME = auto()
    TOO_MANY_PEOPLE = auto()
    UNKNOWN_PERSON = auto()
    SOMEONE_ELSE = auto()
    NOT_COVERABLE = auto()

    UNKNOWN_PLAN = auto()
    PLAN_GONE = auto()
    NOT_OFFERED = auto()
    NEEDS_BENEFIT = auto()
    NEEDS_WAIVER = auto()
    NEEDS_PARTNER_ON = auto()
    NOBODY_TO_INSURE = auto()
    STILL_WAITING = auto()
    AUTOMATIC = auto()
    HAS_OWN_STEP = auto()
    WHICH_OPTION = auto()
    NO_AMOUNT_TO_CHOOSE = auto()
    MULTIPLE_NOT_SOLD = auto()
    AMOUNT_NOT_SOLD = auto()
    AMOUNT_OFF_STEPS = auto()
    OVER_SHARE_OF_BENEFIT = auto()

    NEGATIVE_AMOUNT = auto()
    NEGATIVE_EARNINGS = auto()
    FRACTION_OF_CENT = auto()
    NO_PAY_DATES_LEFT = auto()
    BELOW_TAKEN = auto()
    NEEDS_HSA_PLAN = auto()
    HSA_RULED_OUT = auto()
    OVER_HSA_LIMIT = auto()
    OVER_SHARED_HSA_LIMIT = auto()
    GENERAL_FSA_WITH_HSA = auto()
    TWO_HEALTHCARE_FSAS = auto()
    OVER_ACCOUNT_LIMIT = auto()
    OVER_CALENDAR_YEAR = auto()
    NO_QUALIFYING_PERSON = auto()
    OVER_CARE_LIMIT = auto()
    OVER_SPOUSE_EARNINGS = auto()
    OVER_SEPARATE_LIMIT = auto()
    OVER_JOINT_LIMIT = auto()
    SPOUSE_AT_HOME = auto()

    SHARES_TOTAL = auto()
    SHARE_OUT_OF_RANGE = auto()
    OWN_BENEFICIARY = auto()
    NOT_NAMED = auto()

    NEEDS_LIFE_EVENT = auto()
    DOES_NOT_FIT_EVENT = auto()
    BENEFIT_OUTSIDE_EVENT = auto()
    ONLY_REMOVAL_IS_LATE = auto()
    STARTS_NEXT_YEAR = auto()
    SAME_PLANS_ON_OFFER = auto()
    NO_LONGER_ELIGIBLE = auto()
    WRONG_PARTNER = auto()
    ALREADY_HAS_PARTNER = auto()
    OTHER_RELATIONSHIP = auto()
    NOT_ITS_PERSON = auto()
    NOT_THE_NEWBORN = auto()
    NEEDS_NEWBORN = auto()
    NEEDS_CHILD = auto()
    UNANSWERED = auto()


class Refused(Exception):
    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts
        #: The code of the benefit whose choice was refused, once `offers` has seen it.
        self.benefit = ""
