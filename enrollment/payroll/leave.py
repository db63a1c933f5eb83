"""When the premiums that an unpaid leave missed are deducted."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from enrollment.payroll.entries import Item, Settled
from policy.rules.leave import Leave, Repayment
from policy.rules.money import ZERO, to_cents
from policy.rules.payroll import Amounts, Costs


def held_back(costs: Costs, day: date, paydays: Sequence[date], settlements: Sequence[Settled]) -> Amounts:
    """The part of each balance that this paycheck leaves for later. It is negative for what is paid ahead."""
    held: Amounts = defaultdict(Decimal)
    for leave in (each for each in costs.leaves if not each.is_paid):
        if not (share := _share_held(leave, costs, day, paydays)):
            continue
        for charge, missed in costs.premiums(leave.starts_on, leave.last_day).items():
            item = Item(costs.plan_year.year, charge)
            own = (each.total for each in settlements if leave.starts_on <= each.recorded_on <= day)
            settled = sum((max(each.paid, ZERO) + each.forgiven for each in own if each.item == item), ZERO)
            if missed > settled:
                held[charge] += to_cents((missed - settled) * share)
    return held


def _share_held(leave: Leave, costs: Costs, day: date, paydays: Sequence[date]) -> Decimal:
    # One plan year's pay may not buy the next one's coverage, so what cannot be paid ahead is caught up.
    ahead = [each for each in costs.days if leave.entered_on <= each < leave.starts_on][-leave.paychecks :]
    if leave.repayment is Repayment.AHEAD and ahead:
        return -Decimal(sum(each <= day for each in ahead)) / len(ahead) if day < leave.starts_on else ZERO
    if day < leave.starts_on:
        return ZERO
    if leave.repayment is Repayment.BILLED:
        return Decimal(1)
    since_return = sum(leave.last_day < each <= day for each in paydays)
    return Decimal(max(leave.paychecks - since_return, 0)) / leave.paychecks
