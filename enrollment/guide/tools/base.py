"""What the tools share. A tool's docstring is what a model reads."""

from decimal import Decimal

from enrollment.engine import Tool
from enrollment.engine.tools import Number
from policy.rules.case import Case
from policy.rules.codes import Period
from policy.rules.elections import Elections
from policy.rules.kinds import account
from policy.rules.money import dollars


class YearTool(Tool):
    """`plan_year` is set only when the employee names a year, and is then obeyed."""

    plan_year: int | None = None

    def for_year(self, text: str) -> str:
        return f"{text}, for {self.plan_year}" if self.plan_year else text


class AmountTool(YearTool):
    """Code does the multiplication, never a model."""

    amount: Number | None = None
    per: Period | None = None
    maximum: bool | None = None

    def yearly(self, case: Case, elections: Elections, code: str) -> Decimal | None:
        """With no period the amount is for the year, as the question said."""
        if self.amount is not None:
            until = account.last_day(case, elections, code)
            return account.funded(case, elections, code).yearly(code, self.amount, self.per or Period.YEAR, until)
        return account.most(case, elections, code) if self.maximum else None

    def describe_amount(self) -> str:
        if self.amount is None:
            return self.for_year("the most allowed" if self.maximum else "an amount to be decided")
        return self.for_year(f"{dollars(self.amount)} {(self.per or Period.YEAR).phrase}")
