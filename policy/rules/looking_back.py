"""The days before a change was asked for."""

from policy.rules.case import Case
from policy.rules.codes import TaxTreatment
from policy.rules.dates import DAY
from policy.rules.elections import Elections
from policy.rules.identity import ids_of
from policy.rules.lines import Line, LookBack, line_on
from policy.rules.money import ZERO


def without_the_dead(case: Case, elections: Elections, code: str) -> list[Line]:
    """The held lines from the day after a death until the rest of the change starts. Empty if they were on none.

    A line that insured only them is kept with nobody on it, which covers no day.
    """
    first = case.window.removed_from
    if first is None or case.held is None or elections.people is None:
        return []
    dead = (ids_of(case.held.people or ()) | set(case.window.people or ())) - ids_of(elections.people)
    last = case.start_of(code) - DAY
    own = sorted((line for line in case.holding.lines if line.benefit == code), key=lambda line: line.starts_on)
    parts = [part for line in own for part in line.within(first, last)]
    if not any(dead & ids_of(part.people) for part in parts):
        return []
    return [part.but(people=tuple(each for each in part.people if each.id not in dead)) for part in parts]


def after_tax(case: Case, line: Line) -> Line:
    """What a request adds to the premiums of earlier days is post-tax."""
    asked_on = case.window.post_tax_before
    if asked_on is None or line.starts_on >= asked_on or line.is_account or line.tax is TaxTreatment.POST_TAX:
        return line
    held = line_on(case.holding.lines, line.benefit, line.starts_on)
    pre_tax = held.premium.employee - held.partner_premium if held else ZERO
    if held and held.look_back and line.starts_on < held.look_back.asked_on:
        pre_tax = min(pre_tax, held.look_back.pre_tax)
    return line.but(look_back=LookBack(asked_on=asked_on, pre_tax=pre_tax))
