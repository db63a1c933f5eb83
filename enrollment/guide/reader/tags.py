"""What a word can mean in benefits enrollment."""

from enum import StrEnum, auto

from policy.rules.codes import Benefit


class Word(StrEnum):
    BENEFIT = auto()  # carries a Benefit, or one of the loose names below
    PLAN = auto()  # carries "benefit:code"
    EVERYDAY = auto()  # a word of a plan's name that is also ordinary English, such as "value"
    TRAIT = auto()  # picks a plan by what it is like
    MULTIPLE = auto()  # carries a multiple of salary
    SALARY = auto()
    GUARANTEED = auto()
    NOTHING_ELSE = auto()
    COVERAGE = auto()
    HEALTH_COST = auto()
    CARE_COST = auto()
    EMPLOYER = auto()
    ENROLLMENT = auto()
    THIS_YEAR = auto()
    LAST_TIME = auto()
    EVENT = auto()  # carries an Event
    FAMILY = auto()
    EVERYONE = auto()
    ONESELF = auto()
    COUPLE = auto()
    BORN = auto()
    LABEL = auto()  # introduces a detail of a person, as on a form
    SURNAME = auto()
    DISABLED = auto()
    BENEFICIARY = auto()
    CONTINGENT = auto()
    PRIMARY = auto()
    SPLIT = auto()
    ENTITY = auto()  # an estate, a trust or a charity
    HSA_BAR = auto()  # carries an HsaBar
    FILES_SEPARATELY = auto()
    EARNS = auto()
    STEP = auto()  # carries the name of a step
    DOCTOR = auto()
    FEATURE = auto()  # carries a Feature
    HR = auto()


class Feature(StrEnum):
    """What can be asked about a plan or an account."""

    PRICE = auto()
    DEDUCTIBLE = auto()
    OUT_OF_POCKET = auto()
    COINSURANCE = auto()
    PRESCRIPTIONS = auto()
    NETWORK = auto()
    ORTHODONTIA = auto()
    DOCUMENT = auto()
    ESTIMATE = auto()
    ADVICE = auto()
    DEADLINE = auto()


NOT_IN_A_NAME = (Word.BORN, Word.LABEL, Word.BENEFICIARY, Word.CONTINGENT, Word.PRIMARY, Word.BENEFIT, Word.SPLIT)
ANY_FSA, ANY_ACCOUNT, ANY_DISABILITY = "fsa", "account", "disability"
BOTH_DISABILITY = f"{Benefit.SHORT_TERM_DISABILITY}|{Benefit.LONG_TERM_DISABILITY}"
