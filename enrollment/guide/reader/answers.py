"""What readers vote for, before it becomes tool calls. A benefit is its own slot on the ballot."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from policy.rules.codes import Period

#: What a tool takes as a name.
LONGEST_NAME = 120


class Slot(Enum):
    EVENT = auto()
    TIER = auto()
    DEPENDENTS = auto()
    MEMBERS = auto()
    HSA_FACT = auto()
    CARE_FACT = auto()
    CARE_PERSON = auto()
    BENEFICIARIES = auto()
    CONTINGENTS = auto()


class Answer(Enum):
    TAKEN = auto()
    WAIVED = auto()
    #: Wanted, but with no plan or amount given.
    UNSPECIFIED = auto()
    KEPT = auto()


@dataclass(frozen=True)
class Sum:
    """Two sums that come to the same in a year agree, as in "$250 a paycheck, so $6,000". None is the most allowed."""

    amount: Decimal | None = field(compare=False)
    per: Period = field(compare=False)
    yearly: Decimal | None


@dataclass(frozen=True)
class Multiple:
    times: Decimal


@dataclass(frozen=True)
class Cover:
    dollars: Decimal


@dataclass(frozen=True)
class Heir:
    """A beneficiary. With no name, `called` is the word that was used, such as "sister"."""

    name: str
    relationship: str = field(compare=False)
    sure: bool = field(default=True, compare=False)
    called: str = ""
