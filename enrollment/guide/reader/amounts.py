"""How much: a sum for an account, or a multiple or an amount of coverage."""

from dataclasses import dataclass
from decimal import Decimal

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import Pick
from enrollment.guide.reader.shapes import Slot
from enrollment.interpreters.grammar import Clause, Cue, Term, Unit, read_amounts, use
from policy.rules.codes import ACCOUNTS, AMOUNT, LIFE, WAIVED, Period

_LARGEST_MULTIPLE, _LEAST_COVERAGE = 9, 500
_QUARTERS, _LEAST_FOR_A_YEAR = 4, 50


@dataclass(eq=False)
class Quantity:
    """With no value, it is the most that can be had."""

    clause: Clause
    terms: list[Term]
    value: Decimal | None = None
    is_multiple: bool = False
    period: str = ""
    sure: bool = True

    @property
    def may_be_a_multiple(self) -> bool:
        return self.is_multiple or (self.terms[0].is_in(Unit.PLAIN) and 0 < (self.value or 0) <= _LARGEST_MULTIPLE)

    def fill(self, context: ReadingContext) -> None:
        slot = Slot.MOST if self.value is None else Slot.MULTIPLE if self.is_multiple else Slot.MONEY
        context.fill(Slot.PERIOD, self.terms[1:])
        context.fill(slot, self.terms[:1])
        context.excuse(self.clause.find(Cue.ROUGHLY))


def find_quantities(clause: Clause) -> list[Quantity]:
    found = [
        Quantity(clause, list(each.terms), each.value, period=each.period, sure=not each.doubtful)
        for each in read_amounts(clause)
    ]
    taken = {term for each in found for term in each.terms}
    for term in (each for each in clause.terms if not each.used and each not in taken):
        if term.number and term.is_in(Unit.TIMES) and Cue.NUMBER in term:
            found.append(Quantity(clause, [term], term.number.value, is_multiple=True))
        elif Word.MULTIPLE in term:
            found.append(Quantity(clause, [term], Decimal(term[Word.MULTIPLE]), is_multiple=True))
    if not found and (most := [term for term in clause.find(Cue.MOST, Word.GUARANTEED) if not term.used]):
        may_be_a_name = Cue.ALSO_A_NAME in most[0] and most[0].is_capitalised and most[0].start > 0  # "thanks, Max"
        found.append(Quantity(clause, most, sure=not may_be_a_name))
    use(term for term in clause.find(Cue.ALL) if Cue.NUMBER in clause.after(term))  # "the whole five thousand"
    return sorted(found, key=lambda each: each.terms[0].start)


def takes_quantity(code: str, quantity: Quantity | None, context: ReadingContext) -> bool:
    if code in ACCOUNTS:
        return not (quantity and quantity.is_multiple)
    benefit = context.plan_year.by_code.get(code)
    return (benefit.kind == AMOUNT if benefit else code == LIFE) and not (quantity and quantity.period)


def sells_multiples(code: str, context: ReadingContext) -> bool:
    benefit = context.plan_year.by_code.get(code)
    return bool(benefit and benefit.amount and benefit.amount.multiples)


def pick_of(quantity: Quantity, code: str, context: ReadingContext) -> tuple[Pick | None, bool]:
    """The pick, and whether it is just what was said."""
    value = quantity.value
    if value == 0:
        return Pick(code, WAIVED), True
    if code in ACCOUNTS:
        return (Pick(code, maximum=True), True) if value is None else _contribution(quantity, value, code, context)
    if value is None:
        return _most_coverage(quantity, code, context), False
    if quantity.is_multiple or (quantity.may_be_a_multiple and sells_multiples(code, context)):
        return Pick(code, multiple=value), quantity.is_multiple
    return (Pick(code, amount=value) if value >= _LEAST_COVERAGE else None), quantity.sure


def _contribution(quantity: Quantity, value: Decimal, code: str, context: ReadingContext) -> tuple[Pick | None, bool]:
    clause, term, held = quantity.clause, quantity.terms[0], context.elections.amount(code)
    before, after = clause.before(term), clause.after(term)
    is_added = before.text in ("by", "another", "extra", "add", "plus") or after.text in ("more", "less", "extra")
    is_added |= Cue.CHANGE in clause and clause.has(Cue.MORE, Cue.LESS) and not clause.says("to", "at")
    if held and (is_added or clause.says("top")):
        use([before, after])
        change = -value if Cue.LESS in clause or clause.says("down") else value
        return (Pick(code, amount=held + change) if quantity.period in ("", Period.YEAR) else None), False
    if quantity.period == "quarter":
        return Pick(code, amount=value * _QUARTERS), False
    pick = Pick(code, amount=value, per=Period(quantity.period) if quantity.period else None)
    is_a_year = term.text in (str(context.today.year), str(context.plan_year.year))
    is_odd = is_a_year or (term.is_in(Unit.PLAIN) and 0 < value < _LEAST_FOR_A_YEAR)
    return pick, quantity.sure and not (is_odd and not quantity.period)


def _most_coverage(quantity: Quantity, code: str, context: ReadingContext) -> Pick | None:
    benefit = context.plan_year.by_code.get(code)
    if benefit is None or not context.flow.has_case:
        return Pick(code)
    options = context.flow.options_of(benefit)
    if any(Word.GUARANTEED in term for term in quantity.terms) and (limit := benefit.guaranteed):
        is_plain = limit.amount is None and limit.later is None
        options = [each for each in options if is_plain and limit.multiple and 0 < each.multiple <= limit.multiple]
    most = max(options, key=lambda each: (each.multiple, each.amount), default=None)
    return Pick(code, multiple=most.multiple or None, amount=most.amount or None) if most else Pick(code)
