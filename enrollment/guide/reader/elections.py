"""Plans, amounts and waivers, for any benefit."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

from enrollment.engine import Tool
from enrollment.guide.reader.benefit_names import benefits, meanings
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.tools import elections as tools
from enrollment.guide.tools.questions import LookUp
from enrollment.interpreters.grammar import Amount, Clause, Cue, Term, Unit, read_amounts, use
from policy.rules.codes import ACCOUNTS, AMOUNT, DEPENDENT_CARE, HEALTH_ACCOUNTS, HSA, LIFE, MEDICAL, WAIVED, Period

SIZES = (Word.MONEY, Word.MULTIPLE, Cue.MOST, Word.GUARANTEED)
_EXPENSES = ("daycare", "day care", "childcare", "child care")
_LARGEST_MULTIPLE, _LEAST_FOR_A_YEAR, _LEAST_COVERAGE, _FEWEST_PERIODS = 9, 50, 500, 6


class Pick(NamedTuple):
    """With only its benefit, the employee wants it and has not said how much."""

    benefit: str
    #: A plan's code, or `WAIVED`.
    plan: str | None = None
    multiple: Decimal | None = None
    amount: Decimal | None = None
    per: Period | None = None
    maximum: bool | None = None


def take(said: Clause, context: ReadingContext) -> None:
    """Plans and amounts."""
    for term in said.find(Word.MEANING, *SIZES):
        term.used |= is_a_contrast(term, said)
    names = [term for term in said.find(Word.MEANING) if not term.used]
    for one, other in pairwise(names):  # "the premium for vision" is not two choices
        joint = Clause([term for term in said.terms if one.start < term.start < other.start])
        if {*benefits(one)}.isdisjoint(benefits(other)) and not joint.has(Cue.AND, Cue.OR, Cue.COMMA, Cue.YES, *SIZES):
            context.is_in_doubt = True
            if joint.says("for", "on", "of", "to", ":"):
                return
    sizes = _sizes(said)
    sized = [_take_size(size, sizes[0], names, said, context) for size in sizes]
    for name in (each for each in names if each not in sized):
        is_a_plan, sure = Cue.OPTION in name, not sizes and (Word.BENEFIT in name or Word.PLAN in name)
        for group in _groups(name):
            plans = [each for each in meanings(name) if each.benefit in group]
            picks = [_pick(*each, context) for each in plans] if is_a_plan else ways_to_take(group, context)
            if Cue.CHANGE in said and not is_a_plan and picks[0].plan and context.elections.takes(group[0]):
                picks.append(Pick(group[0], WAIVED))  # "change my vision" has not said how
            cast(picks, said, context, sure=sure, implied=not is_a_plan and (len(picks) > 1 or not picks[0].plan))
    use(names)
    if (Cue.ONLY in said and not sizes and not said.has(Cue.PERSON, Cue.ME, Cue.WANT)) or said.says("only"):
        # "Vision only" waives whatever else of that kind was asked about. "Just the basic" may only be modest.
        kinds = {context.offered[code].kind for name in names for code in benefits(name) if code in context.asked}
        _waive_the_others({each for each in context.asked if context.offered[each].kind in kinds}, said, context)


def is_a_contrast(term: Term, said: Clause) -> bool:
    """What follows "from", "not" or "instead of" is named only to be passed over."""
    lead = said.before(term, 1 + (said.before(term).text == "the"))
    return lead.is_any(Cue.FROM, Cue.NOT, Cue.INSTEAD_OF) or (lead.text in ("swap", "replace") and Cue.OPTION in term)


def _waive_the_others(codes: set[str], said: Clause, context: ReadingContext) -> None:
    """What was taken before an "only" is in doubt, and a correction between the two takes it back."""
    votes = context.ballot.votes
    others = {frozenset([code]) for code in codes} - {vote.slot for vote in votes if vote.clause is said}
    for vote in [each for each in votes if each.slot in others and not each.refuses]:
        context.is_in_doubt = True
        if context.ballot.is_corrected(vote.clause, said):
            votes.remove(vote)
    for code in (each for each in context.asked if each in codes):
        cast([Pick(code, WAIVED)], said, context, sure=Cue.TOPIC in said, implied=True, unless_voted=True)


def waive(said: Clause, context: ReadingContext) -> None:
    for name in said.find(Word.MEANING):
        # "No premium dental" refuses a plan and not the benefit, unless it is the only one or the one held.
        is_one_of_several = Cue.OPTION in name and any(len(context.plans(code)) > 1 for code in benefits(name))
        is_held = any(context.elections.choice(each.benefit).plan == each.plan for each in meanings(name))
        groups = [[code] for code in benefits(name)] if name.text == "disability" else _groups(name)
        for group in groups if not is_one_of_several or (is_held and Cue.DROP in said) else ():
            picks = [Pick(code, WAIVED) for code in group]
            cast(picks, said, context, sure=not is_one_of_several, implied=Cue.OPTION in name)
        name.used = True


def answer(said: Clause, context: ReadingContext) -> None:
    """A bare answer such as "none", "both" or "yes" applies to the question just asked."""
    message, codes = context.message, [] if HSA in context.asked and context.flow.hsa_question() else context.asked
    is_alone = not message.has(Word.MEANING, *SIZES, Cue.PERSON, Cue.RETRACT)
    if said.has(Cue.NO, Cue.NOT, Cue.NONE, Cue.DROP) or said.says("nothing else"):
        # Going without a medical plan is too much to read into a "no".
        is_faint = codes == [MEDICAL] and not said.says("waive", "decline", "opt out", "opting out")
        sure = (is_alone or Cue.REST in said) and not is_faint and Cue.YES not in message
        sure &= not (said.says("both") and len(codes) > 2)
        is_faint |= message.has(Cue.RETRACT, Cue.YES)  # "actually no" and "yes, no" are about something else
        for code in codes if not is_faint or said.has(Cue.DROP, Cue.NONE, Cue.WANT) else ():
            cast([Pick(code, WAIVED)], said, context, sure=sure, implied=True, unless_voted=True)
    elif said.has(Cue.BOTH, Cue.ALL) or len(codes) == 1:
        for code in codes:
            sure = is_alone and (Cue.BOTH not in said or len(codes) == 2)
            cast(ways_to_take([code], context), said, context, sure=sure, implied=True, unless_voted=True)


def cast(
    picks: list[Pick], said: Clause, context: ReadingContext, *, unless_voted: bool = False, **marks: bool
) -> None:
    """Several picks are alternatives."""
    key = frozenset(each.benefit for each in picks)
    if not (unless_voted and any(vote.slot == key for vote in context.ballot.votes)):
        is_bare = not said.has(Word.BENEFIT, Word.PLAN, Word.MULTIPLE)
        refuses = all(each.plan == WAIVED for each in picks)
        context.ballot.cast(key, tuple(picks), said, refuses=refuses, bare=is_bare, **marks)


def last_priced(context: ReadingContext) -> Pick | None:
    """The one plan or amount that the last question was about."""
    call, codes = context.flow.last_call, context.recent or context.asked[:1]
    if not isinstance(call, LookUp) or len(codes) != 1 or len(call.plans or ()) > 1:
        return None
    pick = Pick(codes[0], next(iter(call.plans or ()), None), call.multiple, call.amount, call.per)
    return pick if pick.plan or pick.multiple or pick.amount else None


def ways_to_take(codes: list[str], context: ReadingContext) -> list[Pick]:
    return [
        _pick(code, plan, context) for code in codes for plan in [each.code for each in context.plans(code)] or [""]
    ]


def _groups(name: Term) -> list[list[str]]:
    """ "Both disability plans" means each benefit that it fits. Other words mean one of them."""
    return [[code] for code in benefits(name)] if Word.EVERY_KIND in name else [benefits(name)]


def _pick(code: str, plan: str, context: ReadingContext) -> Pick:
    """An amount of coverage is chosen by its size, unless only one is on sale."""
    rule = context.offered[code].amount if code in context.offered else None
    named = plan if plan and (len(context.plans(code)) > 1 or not is_sized(code, context)) else None
    if rule and not rule.step and len(rule.choices) + len(rule.multiples) == 1:
        return Pick(code, named, next(iter(rule.multiples), None), next(iter(rule.choices), None))
    return Pick(code, named)


def is_sized(code: str, context: ReadingContext) -> bool:
    return code in ACCOUNTS or (context.offered[code].kind == AMOUNT if code in context.offered else code == LIFE)


def _sizes(said: Clause) -> list[Amount]:
    multiples = [
        Amount(Decimal(term[Word.MULTIPLE]), "", (term,)) for term in said.find(Word.MULTIPLE) if not term.used
    ]
    most = [term for term in said.find(Cue.MOST, Word.GUARANTEED) if not term.used]
    amounts = [each for each in read_amounts(said) if Word.MONEY in each.terms[0]]
    found = sorted([*amounts, *multiples], key=lambda each: each.terms[0].start)
    may_be_a_name = bool(most) and most[0].typed == "Max" and most[0].start > 0
    return found or ([Amount(Decimal(-1), "", tuple(most), may_be_a_name)] if most else [])


def _fitting(size: Amount, codes: Sequence[str], context: ReadingContext) -> list[str]:
    is_a_multiple = Word.MULTIPLE in size.terms[0]
    codes = [code for code in codes if is_sized(code, context)]
    codes = [code for code in codes if not (is_a_multiple if code in ACCOUNTS else size.period)]
    rules = {code: context.offered[code].amount for code in codes if code in context.offered}
    multiples = [code for code, rule in rules.items() if rule and rule.multiples]
    return multiples if multiples and (is_a_multiple or 0 < size.value <= _LARGEST_MULTIPLE) else codes


def _take_size(size: Amount, first: Amount, names: list[Term], said: Clause, context: ReadingContext) -> Term | None:
    """Returns the name that the size went with. A sentence puts each size before its benefit, or each after it."""
    term, message = size.terms[0], context.message
    fitting = [name for name in names if _fitting(size, benefits(name), context)]
    later, earlier = [each for each in fitting if each.start > term.start], [e for e in fitting if e.start < term.start]
    leads = fitting and (first.terms[0].start < fitting[0].start or said.after(size.terms[-1]).text in ("in", "into"))
    name = next(iter(later + earlier[::-1] if leads else earlier[::-1] + later), None)
    if name:
        codes, sure = _fitting(size, benefits(name), context), name.is_any(Word.BENEFIT, Word.PLAN)
    else:
        codes, sure = _unnamed_subject(size, context)
    if Word.MONEY in term and set(codes) <= set(ACCOUNTS):
        # "I need 500" may ask for money, and "daycare at 1200" may say what it costs.
        asks_for_it = not name and said.says("need", "want", "give", "get", "have") and not said.says("to")
        is_a_cost = not said.chooses and any(said.says("at") or each.text in _EXPENSES for each in earlier)
        sure &= not (asks_for_it or is_a_cost)
    # In "200 a month, no, 250" the period carries over. In "it's 200 a week, so 1,600" the larger sum is a total.
    before = (each for each in message.find(Cue.PERIOD) if each.start < term.start)
    periods = [each for each in before if message.after(each).text != "of"]  # "a quarter of it"
    if periods and not (size.period or name) and Word.MONEY in term and codes and codes[0] in ACCOUNTS:
        period, rate = periods[-1][Cue.PERIOD], message.before(periods[-1]).value
        is_a_total = 0 < rate * _FEWEST_PERIODS <= size.value
        size, sure = Amount(size.value, "" if is_a_total else period, size.terms), sure and period == Period.YEAR
    read = [each for code in codes if (each := _sized(code, size, said, context))]
    if read:
        use(size.terms)
        cast([pick for pick, _ in read], said, context, sure=sure and all(is_plain for _, is_plain in read))
    return name if read else None


def _unnamed_subject(size: Amount, context: ReadingContext) -> tuple[list[str], bool]:
    message, asked = context.message, _fitting(size, context.in_discussion, context)
    named = [term for term in message.find(Word.MEANING) if term.start < size.terms[0].start and term.used]
    since = (term for term in message.unread if named and named[-1].start < term.start < size.terms[0].start)
    if not asked and any(term.is_any(Word.MEANING, Word.MONEY) for term in since):
        return [], False  # it may be about the one that came between
    named = named or ([] if asked else message.find(Word.MEANING))
    corrected = context.recent if Cue.RETRACT in message.clauses[0] and Cue.UNKNOWN not in message else []
    if codes := _fitting(size, benefits(named[-1]) if named else corrected, context):
        return codes, asked == codes or (not asked and Cue.RETRACT in message)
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
        return (
            (Pick(code, maximum=True), not size.doubtful) if code in ACCOUNTS else (_most(code, said, context), False)
        )
    if value == 0:
        return Pick(code, WAIVED), True
    if code not in ACCOUNTS:
        if Word.MULTIPLE in term or (term.is_in(Unit.PLAIN) and 0 < value <= _LARGEST_MULTIPLE):
            may_be_added = said.says("add") and context.elections.takes(code)
            return Pick(code, multiple=value), Word.MULTIPLE in term and not may_be_added
        return (Pick(code, amount=value), not size.doubtful) if value >= _LEAST_COVERAGE else None
    is_a_total = said.says("too") or any(each.text == "to" and each.start < term.start for each in said.terms)
    is_added = said.before(term).text in ("by", "add", "plus") or (said.has(Cue.MORE, Cue.LESS) and not is_a_total)
    if is_added and (held := context.elections.amount(code)):
        said.use(Cue.MORE, Cue.LESS)
        change = -value if Cue.LESS in said or said.says("down", "drop") else value
        return (Pick(code, amount=held + change), False) if size.period in ("", Period.YEAR) else None
    if size.period == "quarter":
        return Pick(code, amount=value * 4), False
    is_a_year = term.text in (str(context.today.year), str(context.plan_year.year))
    is_odd = not size.period and (is_a_year or (term.is_in(Unit.PLAIN) and value < _LEAST_FOR_A_YEAR))
    is_plain = not (size.doubtful or is_odd or _may_be_a_part(size, context.elections.amount(code), said))
    return Pick(code, amount=value, per=Period(size.period) if size.period else None), is_plain


def _may_be_a_part(size: Amount, held: Decimal, said: Clause) -> bool:
    """Of what is held, and so no new total: "500 of my HSA", "also put in 500", "raise it to 500" from 6,000."""
    is_added = Cue.ALSO in said or said.says("throw")
    is_backwards = not size.period and (Cue.MORE if size.value < held else Cue.LESS) in said
    is_a_total = said.before(size.terms[0]).text == "to"
    return said.after(size.terms[-1]).text == "of" or bool(held and (is_backwards or (is_added and not is_a_total)))


def _most(code: str, said: Clause, context: ReadingContext) -> Pick:
    benefit = context.offered.get(code)
    options = context.flow.options_of(benefit) if benefit and context.flow.has_case else []
    if benefit and Word.GUARANTEED in said and (limit := benefit.guaranteed):
        is_plain = limit.amount is None and limit.later is None
        options = [each for each in options if is_plain and limit.multiple and 0 < each.multiple <= limit.multiple]
    most = max(options, key=lambda each: (each.multiple, each.amount), default=None)
    return Pick(code, multiple=most.multiple or None, amount=most.amount or None) if most else Pick(code)


def to_calls(picks: Sequence[Pick], year: int | None) -> list[Tool]:
    """In the order of the steps, since the medical plan decides which account is open."""
    own = {each.benefit: _own_call(each, year) for each in picks}
    general = [
        tools.BenefitChoice(benefit=each.benefit, plan=each.plan, multiple=each.multiple, amount=each.amount)
        for each in picks
        if not own[each.benefit]
    ]
    together = tools.ElectBenefits(choices=general, plan_year=year) if general else None
    return list(filter(None, [*map(own.get, (MEDICAL, *HEALTH_ACCOUNTS)), together, own.get(DEPENDENT_CARE)]))


def _own_call(pick: Pick, year: int | None) -> Tool | None:
    fields: dict[str, Any] = {"plan_year": year} | (
        {"account": pick.benefit} if pick.benefit in HEALTH_ACCOUNTS else {}
    )
    amount = fields | {"amount": pick.amount, "per": pick.per, "maximum": pick.maximum}
    is_waiver = pick.plan == WAIVED
    if pick.benefit == MEDICAL:
        return (
            tools.WaiveMedical(**fields) if is_waiver else tools.ChooseMedicalPlan(plan=pick.plan or MEDICAL, **fields)
        )
    if pick.benefit == DEPENDENT_CARE:
        return tools.WaiveDependentCare(**fields) if is_waiver else tools.ElectDependentCare(**amount)
    if pick.benefit in HEALTH_ACCOUNTS:
        return tools.WaiveAccount(**fields) if is_waiver else tools.ElectAccount(**amount)
    return None
