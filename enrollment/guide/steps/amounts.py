"""What the account steps share: an amount for a period, and the form that asks for one."""

from decimal import Decimal

from enrollment.engine import Field, Tool
from enrollment.engine.tools import Number
from policy.rules import accounts
from policy.rules.case import Case
from policy.rules.codes import Benefit, Period
from policy.rules.elections import Elections
from policy.rules.money import dollars

PERIODS = tuple((period.value, period.phrase) for period in (Period.YEAR, Period.MONTH, Period.PAYCHECK))


class AmountTool(Tool):
    """Code does the multiplication, never a model."""

    amount: Number | None = None
    per: Period | None = None
    maximum: bool | None = None

    def yearly(self, case: Case, elections: Elections, account: Benefit) -> Decimal | None:
        """With no period the amount is for the year, as the question said."""
        if self.amount is not None:
            until = accounts.last_day(case, elections, account)
            return case.yearly(account, self.amount, self.per or Period.YEAR, until)
        return accounts.most(case, elections, account) if self.maximum else None

    def describe_amount(self) -> str:
        if self.amount is None:
            return "the most allowed" if self.maximum else "an amount to be decided"
        return f"{dollars(self.amount)} {(self.per or Period.YEAR).phrase}"


def amount_fields(current: Decimal | None) -> tuple[Field, ...]:
    return (
        Field("amount", "Amount", "money", value=f"{current:.2f}" if current else "", required=True),
        Field("per", "How often", "select", PERIODS, Period.YEAR.value, required=True),
    )
