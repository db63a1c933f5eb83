from enum import Enum
from typing import NamedTuple

REMOVED = "[removed]"


class Secret(Enum):
    """The value is how the user is told of it."""

    SSN = "a Social Security number"
    CARD = "card details"
    BANK = "bank details"
    CONDITION = "a health condition"
    MEDICINE = "a medicine's name"


class Finding(NamedTuple):
    start: int
    end: int
    secret: Secret
