"""Who a rule applies to. Every `when` in a plan file is one of these."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from policy.rules.elections import Employee
from policy.rules.states import STATES
from policy.rules.values import Frozen, Hours, Money, Slug


def _state(code: str) -> str:
    if code.upper() not in STATES:
        raise ValueError(f"“{code}” is not a state's two-letter postal code")
    return code.upper()


State = Annotated[str, AfterValidator(_state)]
ZipStart = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,5}$")]


class Condition(Frozen):
    """All that is given must hold, so an empty one holds for everyone."""

    model_config = ConfigDict(validate_by_name=True)

    classes: Annotated[tuple[Slug, ...], Field(alias="class")] = ()
    state: tuple[State, ...] = ()
    not_state: tuple[State, ...] = ()
    zip: tuple[ZipStart, ...] = ()
    hours_from: Hours | None = None
    hours_under: Hours | None = None
    salary_from: Money | None = None
    salary_under: Money | None = None
    facts: dict[Slug, bool] = {}
    takes: Slug | None = None
    waives: Slug | None = None
    covers_partner: Slug | None = None

    @cached_property
    def is_empty(self) -> bool:
        return self == ALWAYS

    def __hash__(self) -> int:
        """Pydantic deep-copies a default that has no hash, which would copy `ALWAYS` for every line that is read."""
        return hash((self.classes, self.state, self.takes, frozenset(self.facts.items())))

    @property
    def benefits(self) -> set[str]:
        """The codes of the benefits whose elections it looks at."""
        return {code for code in (self.takes, self.waives, self.covers_partner) if code}

    def fits_job(self, employee: Employee) -> bool:
        """The part that looks at class, home, hours and pay."""
        return (
            (not self.classes or employee.employee_class in self.classes)
            and (not self.state or employee.state in self.state)
            and employee.state not in self.not_state
            and (not self.zip or employee.zip.startswith(self.zip))
            and (self.hours_from is None or employee.weekly_hours >= self.hours_from)
            and (self.hours_under is None or employee.weekly_hours < self.hours_under)
            and (self.salary_from is None or employee.annual_salary >= self.salary_from)
            and (self.salary_under is None or employee.annual_salary < self.salary_under)
        )

    def fits(self, employee: Employee, answers: Mapping[str, bool] | None = None) -> bool:
        """All but the part about elections, which `Case.holds` adds. A fact that is not set is false."""
        if self.is_empty:
            return True
        facts = {**employee.facts, **(answers or {})} if self.facts else {}
        return self.fits_job(employee) and all(facts.get(code, False) == value for code, value in self.facts.items())


ALWAYS = Condition()
