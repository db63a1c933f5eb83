"""How much: a sum for an account, or an amount of coverage, and the benefit that it is for."""

from collections.abc import Sequence
from decimal import Decimal

from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import Pick, cast, is_sized
from enrollment.guide.tools.base import AmountTool
from enrollment.guide.tools.questions import LookUp
from enrollment.interpreters.grammar import Amount, Clause, Cue, Message, Term, Unit, read_amounts, use
from policy.rules.codes import ACCOUNTS, AMOUNT, HSA, WAIVED, Period

SIZES = (Word.MONEY, Word.MULTIPLE, Cue.MOST, Word.GUARANTEED)
TIMES_A_YEAR = {"": 1, "year": 1, "month": 12, "week": 52}
EXTRA = ("extra", "additional")
_ADDING = ("add", "double", "triple")
_EXPENSES = ("daycare", "day care", "childcare", "child care")
_LARGEST_MULTIPLE, _LEAST_FOR_A_YEAR, _LEAST_COVERAGE, _FEWEST_PERIODS = 9, 50, 500, 4


def sizes_in(said: Clause) -> list[Amount]:
    multiples = [
        Amount(Decimal(term[Word.MULTIPLE]), "", (term,)) for term in said.find(Word.MULTIPLE) if not term.used
    ]
    most = [term for term in said.find(Cue.MOST, Word.GUARANTEED) if not term.used]
    amounts = [each for each in read_amounts(said) if Word.MONEY in each.terms[0]]
    found = sorted([*amounts, *multiples], key=lambda each: each.terms[0].start)
    may_be_a_name = bool(most) and most[0].typed == "Max" and most[0].start > 0
    return found or ([Amount(Decimal(-1), "", tuple(most), may_be_a_name)] if most else [])


def take_size(size: Amount, first: Amount, names: list[Term], said: Clause, context: ReadingContext) -> Term | None:
    """Returns the name that the size went with. A sentence puts each size before its benefit, or each after it."""
    term = size.terms[0]
    fitting = [name for name in names if _fitting(size, benefits(name), context)]
    later, earlier = [each for each in fitting if each.start > term.start], [e for e in fitting if e.start < term.start]
    leads = fitting and (first.terms[0].start < fitting[0].start or said.after(size.terms[-1]).text in ("in", "into"))
    name = next(iter(later + earlier[::-1] if leads else earlier[::-1] + later), None)
    if name:
        codes, sure = _fitting(size, benefits(name), context), name.is_any(Word.BENEFIT, Word.PLAN)
    else:
        codes, sure = _unnamed_subject(size, context)
    if (Word.MONEY in term or term.text.endswith("limit")) and set(codes) <= set(ACCOUNTS):
        # "I need 500" may ask for money, "give me the limit" for a figure, and "daycare at 1200" may say what it costs.
        asks_for_it = not name and said.says("need", "want", "give", "get", "have") and not said.says("to")
        is_a_cost = not said.chooses and any(said.says("at") or each.text in _EXPENSES for each in earlier)
        sure &= not (asks_for_it or is_a_cost)
    is_open = Word.MONEY in term and size.value and not size.period and codes and codes[0] in ACCOUNTS
    if is_open and (rate := _rate_nearby(term, codes[0], context)):
        # In "200 a month, no, 250" the period carries over. In "it's 200 a week, so 1,600" the larger sum is a total.
        is_a_total = size.value >= rate.value * _FEWEST_PERIODS
        size, sure = Amount(size.value, "" if is_a_total else rate.period, size.terms), False
    read = [each for code in codes if (each := _sized(code, size, said, context))]
    if read:
        use(size.terms)
        cast([pick for pick, _ in read], said, context, sure=sure and all(is_plain for _, is_plain in read))
    return name if read else None


def give_period(said: Clause, context: ReadingContext) -> None:
    """ "Per month", by itself, is about the sum of the last turn."""
    last, period = context.last_turn, said.find(Cue.PERIOD)[0][Cue.PERIOD]
    sums = [each.amount for each in last.calls if isinstance(each, AmountTool) and each.amount]
    if len(sums) == len(last.benefits) == 1 and period in list(Period) and Word.MONEY not in context.message:
        cast([Pick(last.benefits[0], amount=sums[0], per=Period(period))], said, context, sure=False)


def _rate_nearby(term: Term, code: str, context: ReadingContext) -> Amount | None:
    """A sum for part of a year, in this message or in the last about this account."""
    message, last = context.message, next((x for x in context.last_turn.calls if getattr(x, "per", None)), None)
    periods = [each for each in message.find(Cue.PERIOD) if message.after(each).text != "of"]  # "a quarter of it"
    periods = [each for each in periods if message.before(each).text not in ("the", "my")]  # "my paycheck is small"
    periods = [each for each in periods if not message.before(each).is_any(Cue.UNKNOWN, Cue.NOT)]  # "two days a week"
    follows_a_sum = (each for each in periods if Word.MONEY in message.before(each))
    periods = [each for each in periods if each.start < term.start] + [*follows_a_sum, *_said_apart(periods, message)]
    if nearest := min(periods, key=lambda each: (each.start > term.start, abs(each.start - term.start)), default=None):
        rate = Amount(message.before(nearest).value or term.value, nearest[Cue.PERIOD], ())
        nearest.used |= nearest in _said_apart(periods, message)
    elif isinstance(last, AmountTool | LookUp) and last.per and code in (context.last_turn.benefits or [code]):
        rate = Amount(last.amount or term.value, last.per, ())
    else:
        return None
    return None if rate.period == Period.YEAR else rate


def _said_apart(periods: list[Term], message: Message) -> list[Term]:
    """Those in a clause that says nothing else: "200. That's per month"."""
    alone = (clause.unread for clause in message.clauses if Cue.NOT not in clause)
    return [unread[0] for unread in alone if len(unread) == 1 and unread[0] in periods]


def _fitting(size: Amount, codes: Sequence[str], context: ReadingContext) -> list[str]:
    is_a_multiple = Word.MULTIPLE in size.terms[0]
    codes = [code for code in codes if is_sized(code, context)]
    codes = [code for code in codes if not (is_a_multiple if code in ACCOUNTS else size.period)]
    rules = {code: context.offered[code].amount for code in codes if code in context.offered}
    multiples = [code for code, rule in rules.items() if rule and rule.multiples]
    return multiples if multiples and (is_a_multiple or 0 < size.value <= _LARGEST_MULTIPLE) else codes


def _unnamed_subject(size: Amount, context: ReadingContext) -> tuple[list[str], bool]:
    message, asked = context.message, _fitting(size, context.in_discussion, context)
    named = [term for term in message.find(Word.MEANING) if term.start < size.terms[0].start and term.used]
    since = (term for term in message.unread if named and named[-1].start < term.start < size.terms[0].start)
    if not asked and any(term.is_any(Word.MEANING, Word.MONEY) for term in since):
        return [], False  # it may be about the one that came between
    named = named or ([] if asked else message.find(Word.MEANING))
    corrected = context.corrected if Cue.UNKNOWN not in message and (asked or Cue.RETRACT in message) else []
    if codes := _fitting(size, benefits(named[-1]) if named else corrected, context):
        return codes, asked == codes or (not asked and Cue.RETRACT in message)
    last, position = context.last_turn, context.flow.position
    raised = [code for code in last.benefits if code not in asked and (last.was_an_aside or position.last_call_refused)]
    if raised := _fitting(size, raised, context):  # either we asked how much, or it may be for either
        return (raised, True) if position.asked else ([*raised, *asked], False)
    if asked:
        return asked, True
    if size.terms[0].is_in(Unit.TIMES):
        return _fitting(size, [each.code for each in context.flow.open_benefits() if not each.automatic], context), True
    held = [code for code in ACCOUNTS if context.is_changing and context.elections.takes(code)]
    return _fitting(
        size, held if message.has(Cue.CHANGE, Cue.WANT) and Cue.UNKNOWN not in message else [], context
    ), False


def _sized(code: str, size: Amount, said: Clause, context: ReadingContext) -> tuple[Pick, bool] | None:
    """The pick, and whether it is just what was said."""
    term, value = size.terms[0], size.value
    if term.is_any(Cue.MOST, Word.GUARANTEED):
        is_plain = not (size.doubtful or _may_ask_the_limit(term, said))
        return (Pick(code, maximum=True), is_plain) if code in ACCOUNTS else (_most(code, said, context), False)
    # "1,500 is enough" may be said of what the employer gives.
    is_given = code == HSA or (
        code not in ACCOUNTS and any(x.automatic and x.kind == AMOUNT for x in context.offered.values())
    )
    context.is_in_doubt |= is_given and said.says("enough", "plenty", "stick with")
    if value == 0:
        return Pick(code, WAIVED), True
    is_joined_by_plus = context.message.before(term).text == "plus" and said.before(term).text != "plus"
    if is_joined_by_plus and context.holds(code):
        return None  # "the same plus 500"
    if context.had_last_year(code):
        if said.says(*_ADDING):
            return None
        context.is_in_doubt |= said.has(Cue.MORE, Cue.LESS)
    is_taken_off = said.after(term).text == "off"
    is_relative = is_taken_off or said.after(term).is_any(Cue.MORE, Cue.LESS) or said.before(term).text == "by"
    if is_relative and not (code in ACCOUNTS and context.elections.amount(code)):
        return None
    if code not in ACCOUNTS:
        return _coverage(code, size, said, context)
    is_a_total = said.says("too") or any(each.text == "to" and each.start < term.start for each in said.terms)
    is_added = said.before(term).text in ("by", "add", "plus") or (said.has(Cue.MORE, Cue.LESS) and not is_a_total)
    if (is_added or is_taken_off) and (held := context.elections.amount(code)):
        said.use(Cue.MORE, Cue.LESS)
        change = -value if Cue.LESS in said or said.says("down", "drop") or is_taken_off else value
        return (Pick(code, amount=held + change), False) if size.period in ("", Period.YEAR) else None
    if size.period == "quarter":
        return Pick(code, amount=value * 4), False
    is_small = not size.period and term.is_in(Unit.PLAIN) and value < _LEAST_FOR_A_YEAR
    if is_small and Cue.UNKNOWN in context.message:
        return None  # "I'm in a meeting, give me 15"
    is_odd = is_small or (not size.period and term.text in (str(context.today.year), str(context.plan_year.year)))
    is_plain = not (size.doubtful or is_odd or _may_be_a_part(size, code, said, context))
    return Pick(code, amount=value, per=Period(size.period) if size.period else None), is_plain


def _may_ask_the_limit(most: Term, said: Clause) -> bool:
    """As it would be typed into a search box: "2027 HSA max", "IRS limit"."""
    is_a_noun = Word.MEANING in said.before(most) or Word.YEAR in said or most.text.startswith("irs")
    return (
        is_a_noun or said.says("contribution") or (most.text == "maximum" and Word.MEANING in said)
    ) and not said.chooses


def _coverage(code: str, size: Amount, said: Clause, context: ReadingContext) -> tuple[Pick, bool] | None:
    term, value, held = size.terms[0], size.value, context.elections.choice(code)
    is_on_top = said.says(*_ADDING) or any(each.text.startswith(EXTRA) for each in said.terms)
    may_be_added = bool(held) and is_on_top and said.before(term).text != "to"
    if Word.MULTIPLE in term or (term.is_in(Unit.PLAIN) and 0 < value <= _LARGEST_MULTIPLE):
        is_plain = Word.MULTIPLE in term and not (may_be_added or _is_backwards(value, held.multiple, said))
        pick, is_lower = Pick(code, multiple=value), value < held.multiple
    else:
        is_plain = not (size.doubtful or may_be_added or _is_backwards(value, held.amount, said))
        pick, is_lower = Pick(code, amount=value), value < held.amount
    is_too_small = pick.amount is not None and value < _LEAST_COVERAGE
    return None if is_too_small or (may_be_added and is_lower) else (pick, is_plain)


def _may_be_a_part(size: Amount, code: str, said: Clause, context: ReadingContext) -> bool:
    """Of what is held, and so no new total: "500 of my HSA", "also put in 500", or 300 in place of 6,000."""
    held = context.elections.amount(code)
    may_top_up = context.plan_year.starts_on <= context.today or len(context.message.find(Word.MEANING)) > 1
    is_added = Cue.ALSO in said or said.says("throw") or (may_top_up and said.says("put", "deposit", "contribute"))
    is_added &= said.before(size.terms[0]).text != "to"
    may_be_a_rate = not size.period and size.value * _FEWEST_PERIODS <= held
    # A year's worth of "200 a paycheck" is not known here, so it cannot be checked against "raise".
    times = TIMES_A_YEAR.get(size.period)
    is_backwards = _is_backwards(size.value * times, held, said) if times else said.has(Cue.MORE, Cue.LESS)
    return said.after(size.terms[-1]).text == "of" or bool(held and (is_backwards or is_added or may_be_a_rate))


def _is_backwards(value: Decimal, held: Decimal, said: Clause) -> bool:
    """ "Raise it to 500", from 6,000."""
    return bool(held) and (Cue.MORE if value < held else Cue.LESS) in said


def _most(code: str, said: Clause, context: ReadingContext) -> Pick:
    benefit = context.offered.get(code)
    options = context.flow.options_of(benefit) if benefit and context.flow.has_case else []
    if benefit and Word.GUARANTEED in said and (limit := benefit.guaranteed):
        is_plain = limit.amount is None and limit.later is None
        options = [each for each in options if is_plain and limit.multiple and 0 < each.multiple <= limit.multiple]
    most = max(options, key=lambda each: (each.multiple, each.amount), default=None)
    return Pick(code, multiple=most.multiple or None, amount=most.amount or None) if most else Pick(code)
