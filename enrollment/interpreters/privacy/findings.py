from enum import Enum
from typing import NamedTuple

REMOVED = "[removed]"


class Secret(Enum):
    """The value is how the user is told of it."""

    SSN = "a Social Security number"
    ID_NUMBER = "an identity number"
    CARD = "card details"
    BANK = "bank details"
    PASSWORD = "a password or PIN"
    PAY = "your pay"
    CONDITION = "a health condition"
    MEDICINE = "a medicine's name"
    #: A pregnancy, a symptom or a kind of care, in everyday words.
    HEALTH_DETAIL = "a health detail"


class Finding(NamedTuple):
    start: int
    end: int
    secret: Secret
