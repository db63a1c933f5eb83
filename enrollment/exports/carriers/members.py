"""A carrier's members, as it is told of them. Sent files store these as JSON arrays, so add fields only at the end."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from pydantic import TypeAdapter

from policy.directory.ssns import EMPLOYEE

#: The last day of coverage that has no known end.
OPEN = date.max


class Reason(StrEnum):
    ENROLLMENT = "enrollment"
    BIRTH = "birth"
    ADOPTION = "adoption"
    MARRIAGE = "marriage"
    JOB_ENDED = "job_ended"
    DIVORCE = "divorce"
    DEATH = "death"
    COVERAGE_ENDED = "coverage_ended"
    REINSTATED = "reinstated"
    PLAN = "plan"
    TIER = "tier"
    IDENTITY = "identity"
    ADDRESS = "address"
    DETAILS = "details"


class Address(NamedTuple):
    address_1: str = ""
    address_2: str = ""
    city: str = ""
    state: str = ""
    zip: str = ""

    @property
    def is_whole(self) -> bool:
        return all((self.address_1, self.city, self.state, self.zip))


class Details(NamedTuple):
    first_name: str
    last_name: str
    birth_date: date
    sex: str
    relationship: str
    #: Blank for a dependent who lives with the employee.
    address: Address
    #: The ID of the `Ssn` row, and never the number.
    ssn: int | None = None
    dependent_id: int | None = None
    disabled: bool = False
    hire_date: date | None = None
    #: Only for a carrier whose benefit goes by pay.
    salary: Decimal | None = None

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".rstrip()

    @property
    def identity(self) -> tuple[str, str, date, str]:
        return self.first_name, self.last_name, self.birth_date, self.sex


class Terms(NamedTuple):
    """What can change while someone stays on a plan. Only the subscriber has a tier."""

    starts_on: date
    tier: str = ""
    #: The tier as X12 names it.
    level: str = ""
    amount: Decimal | None = None


class Span(NamedTuple):
    """One person's unbroken time on one plan."""

    benefit: str
    plan: str
    #: The carrier's own code for the plan, with any subgroup.
    code: str
    terms: tuple[Terms, ...]
    ends_on: date = OPEN
    began_by: Reason = Reason.ENROLLMENT
    ended_by: Reason = Reason.COVERAGE_ENDED
    goes_by_pay: bool = False

    @property
    def starts_on(self) -> date:
        return self.terms[0].starts_on

    @property
    def key(self) -> tuple[str, str, date]:
        return self.benefit, self.plan, self.starts_on

    def terms_from(self, day: date) -> list[Terms]:
        """Those in force on that day, and any later."""
        begun = sum(each.starts_on <= day for each in self.terms)
        return list(self.terms[max(begun - 1, 0) :])


class Member(NamedTuple):
    details: Details
    spans: tuple[Span, ...]


#: By each dependent's key, after the subscriber.
Household = dict[str, Member]
SUBSCRIBER = EMPLOYEE
#: By employee ID, which is how a carrier knows them.
HOUSEHOLDS = TypeAdapter(dict[str, Household])
