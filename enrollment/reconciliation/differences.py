"""What an audit finds."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from policy.rules.money import ZERO


class Kind(StrEnum):
    EXTRA = "extra"
    MISSING = "missing"
    AMOUNT = "amount"


@dataclass(frozen=True)
class Doubt:
    """A match that HR should check."""

    row: int
    #: As the file gives it.
    name: str
    #: Whom it was taken for, if anyone.
    employee_id: str | None
    reason: str


@dataclass
class Difference:
    kind: Kind
    #: The file's own, for someone who is not on file.
    employee_id: str
    name: str
    is_on_file: bool
    #: More than one where the file has a single figure for several. Empty if it does not say which.
    benefits: tuple[str, ...]
    benefit_name: str
    #: None on the side that has no row. Ours is also None where the employer's cost is unknown.
    ours: Decimal | None
    theirs: Decimal | None
    rows: list[int] = field(default_factory=list)
    doubt: str = ""
    #: The file has the row, with no amount in it.
    is_blank: bool = False
    cause: str = ""
    #: The employee's primary key, for a link.
    pk: int | None = None

    @property
    def over(self) -> Decimal:
        """Negative when too little was taken or billed."""
        return (self.theirs or ZERO) - (self.ours or ZERO)

    @property
    def at_stake(self) -> Decimal:
        return abs(self.over)

    @property
    def is_unpriced(self) -> bool:
        return self.ours is None and self.kind is not Kind.EXTRA

    def as_json(self) -> dict[str, object]:
        ours, theirs = (None if each is None else f"{each:.2f}" for each in (self.ours, self.theirs))
        return {
            "employee_id": self.employee_id or None,
            "benefit": "+".join(self.benefits) or None,
            "ours": "" if self.is_unpriced else ours,
            "theirs": theirs,
            "name": self.name,
            "kind": self.kind,
            "cause": self.cause,
            "doubt": self.doubt or None,
            "rows": self.rows,
        }
