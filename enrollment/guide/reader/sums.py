"""An amount for an account, as it was said: per period, relative to the present one, or the most allowed."""

from decimal import Decimal

from enrollment.interpreters.grammar import Amount, Clause, Cue, use
from policy.rules import accounts
from policy.rules.codes import Benefit, Period

from .answers import Sum
from .scene import Scene
from .tags import Word

_QUARTERS = 4


def most_allowed(account: Benefit, scene: Scene) -> Sum:
    most = accounts.most(scene.case, scene.elections, account) if scene.case and scene.elections.medical else None
    return Sum(None, Period.YEAR, most)


def sum_of(amount: Amount, account: Benefit, clause: Clause, scene: Scene) -> tuple[Sum, bool]:
    """The sum, and whether it is plain enough to save."""
    value, is_plain = amount.value, not amount.doubtful
    if amount.period == "quarter":
        value, per = value * _QUARTERS, Period.YEAR
    else:
        per = Period(amount.period or Period.YEAR)
    use(term for term in clause.terms if term.text in ("limit", "cap"))  # "the 5000 limit"
    if Cue.ROUGHLY in clause:
        clause.use(Cue.ROUGHLY)
        is_plain &= clause.chooses
    lead = (clause.before(amount.terms[0], 2).text, clause.before(amount.terms[0]).text)
    is_a_bound = lead[1] == "under" or (
        lead == ("up", "to") and not clause.has(Cue.CHANGE, Word.BENEFIT) and not clause.says("it", "go")
    )
    restates_the_limit = clause.index == 0 and Cue.SO in clause and clause.says("can")
    is_plain &= not (is_a_bound or restates_the_limit)
    # "$9,000 with the company's part" is not what the employee would pay in.
    is_plain &= Word.EMPLOYER not in clause

    present = scene.elections.amount(account)
    yearly = scene.case.yearly(account, value, per) if scene.case else value
    direction, is_explicit = _direction(amount, clause, has_present=bool(present))
    if direction:
        changed = present + direction * yearly
        return Sum(changed, Period.YEAR, changed), is_plain and is_explicit and bool(present) and per is Period.YEAR
    return Sum(value, per, yearly), is_plain and not _contradicts_verb(yearly, present, clause)


def _direction(amount: Amount, clause: Clause, *, has_present: bool) -> tuple[int, bool]:
    """1 or -1 if the amount is a difference and not the new total; and whether the words leave no doubt of it."""
    term = amount.terms[0]
    before, after = clause.before(term), clause.after(term)
    beside = [word for word in (before, after) if word.is_any(Cue.MORE, Cue.LESS) and Cue.CHANGE not in word]
    if beside and clause.after(after).text != "than" and after.text != "than":
        use(beside)
        return (1 if Cue.MORE in beside[0] else -1), True
    if before.text == "by":
        falls = clause.has(Cue.LESS, Cue.DROP) or clause.says("down")
        clause.use(Cue.DROP)
        return (-1 if falls else 1), falls or Cue.MORE in clause or clause.says("up")
    if has_present and (Cue.OFF in after or Cue.FROM in after or Cue.DROP in before) and amount.value:
        clause.use(Cue.OFF, Cue.DROP)
        return -1, Cue.OFF in after and after.text == "off"
    return (1, False) if has_present and before.text == "add" else (0, True)


def _contradicts_verb(yearly: Decimal, present: Decimal, clause: Clause) -> bool:
    """ "Raise it 500", when it stands at 6,000, does not mean 500."""
    return bool(present) and ((Cue.MORE in clause and yearly < present) or (Cue.LESS in clause and yearly > present))
