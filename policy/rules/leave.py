"""A leave of absence, as coverage and payroll see it (Reg. §1.125-3)."""

from datetime import date

from policy.rules.codes import Code
from policy.rules.values import Frozen

USUAL_PAYCHECKS = 4


class Repayment(Code):
    """How the premiums of unpaid dates are paid."""

    CATCH_UP = "catch_up", "Caught up after the return"
    AHEAD = "ahead", "Paid ahead, before the leave"
    BILLED = "billed", "Billed, and paid by check"


class Leave(Frozen):
    starts_on: date
    #: The last day away. None until it is known.
    ends_on: date | None = None
    entered_on: date
    is_paid: bool = False
    repayment: Repayment = Repayment.CATCH_UP
    #: How many paychecks the missed premiums are spread over, ahead or afterward.
    paychecks: int = USUAL_PAYCHECKS
    #: The benefits that the employee gives up while away.
    dropped: tuple[str, ...] = ()
    #: A healthcare FSA's election falls by what the leave missed. Otherwise later paychecks make it up.
    prorates_fsa: bool = False

    @property
    def last_day(self) -> date:
        return self.ends_on or date.max

    def covers(self, day: date) -> bool:
        return self.starts_on <= day <= self.last_day

    def is_unpaid_on(self, day: date) -> bool:
        return not self.is_paid and self.covers(day)
