"""Which benefit or plan a run of words means, when the same words can fit several."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import MEDICAL_PLAN_TYPES, NAMES, Feature, Trait, Word
from enrollment.guide.reader.shapes import Slot
from enrollment.interpreters.grammar import EDGE, NEGATIONS, Clause, Cue, Mood, Term
from policy.rules import statement
from policy.rules.benefits import Benefit, Plan
from policy.rules.codes import DENTAL, MEDICAL, PEOPLE
from policy.rules.elections import Choice
from policy.rules.refusals import Refused

_BENEFIT_WITH = {
    **dict.fromkeys((Trait.HSA, Trait.LOW_DEDUCTIBLE, Trait.LOW_MAXIMUM, Trait.NETWORK_ONLY), MEDICAL),
    Trait.RECOMMENDED: MEDICAL,
    Trait.ORTHODONTIA: DENTAL,
}
_LENGTHS = ("short", "long")
_IN_A_LIST = (
    *NAMES, *NEGATIONS, Cue.WANT, Cue.DROP, Cue.KEEP, Cue.YES, Cue.AND, Cue.OR, Cue.BUT, Cue.ONLY, Cue.EXCEPT, Cue.OFF,
    Cue.PLEASE, Cue.NUMBER, Cue.PREPOSITION, Word.COVERAGE,
)  # fmt: skip
_UNKNOWN = Decimal("Infinity")


class Meaning(NamedTuple):
    benefit: str
    #: Blank for the benefit as a whole.
    plan: str = ""


@dataclass(eq=False)
class Named:
    """Neighbouring words that name one thing. With several meanings, the employee must say which."""

    clause: Clause
    terms: list[Term]
    meanings: list[Meaning]
    #: Nothing had to be supposed to reach these meanings.
    sure: bool = True

    @property
    def benefits(self) -> list[str]:
        return list(dict.fromkeys(each.benefit for each in self.meanings))

    @property
    def is_a_plan(self) -> bool:
        return all(each.plan for each in self.meanings)

    def fill(self, context: ReadingContext) -> None:
        context.fill(Slot.CONTINUED, self.terms[1:])
        context.fill(Slot.PLAN if self.is_a_plan else Slot.NAME, self.terms[:1])

    def has(self, tag: str) -> bool:
        return any(tag in term for term in self.terms)


def find_named(context: ReadingContext) -> list[Named]:
    found = [named for clause in context.message.clauses for named in _runs(clause)]
    for named in found:
        others = [each for each in found if each is not named and not each.is_a_plan and not each.has(Word.TRAIT)]
        beside = [code for each in others if each.clause is named.clause for code in each.benefits]
        elsewhere = [code for each in others for code in each.benefits]
        if named.meanings:
            _settle(named, beside, elsewhere, context)
        if traits := [Trait(term[Word.TRAIT]) for term in named.terms if _is_trait(term)]:
            _apply_traits(named, traits, beside, found, context)
    return [named for named in found if named.meanings and not _is_a_stray(named, found, context)]


def _is_a_stray(named: Named, found: list[Named], context: ReadingContext) -> bool:
    """ "Standard" or "recommended", far from any talk of that benefit, is just a word."""
    topics = [code for each in found if each.has(Cue.TOPIC) for code in each.benefits]
    is_expected = context.is_changing or not set(named.benefits).isdisjoint((*context.asked, *context.recent, *topics))
    is_vague = not any(_is_distinctive(term) and not _is_trait(term) for term in named.terms)
    return is_vague and not is_expected and (Cue.UNKNOWN in named.clause or named.has(Word.FEATURE))


def _meanings(term: Term, *tags: str) -> list[Meaning]:
    """A whole name wins over the same words as part of another. A benefit takes in its own plans."""
    tags = tags or ((Word.WHOLE_NAME,) if Word.WHOLE_NAME in term else NAMES)
    keys = dict.fromkeys(key for tag in tags for key in term.values(tag))
    found = [Meaning(*key.split(":", 1)) for key in keys]
    return [each for each in found if not each.plan or f"{each.benefit}:" not in keys]


def _is_trait(term: Term) -> bool:
    return Word.TRAIT in term and not term.is_any(*NAMES)


def _runs(clause: Clause) -> list[Named]:
    runs: list[Named] = []
    for term in clause.find(*NAMES, Word.TRAIT):
        is_a_feature = Word.TRAIT not in term and term[Word.FEATURE] not in ("", Feature.PRICE)  # "deductible"
        is_an_adjective = term.text in _LENGTHS and not _is_listed(term, clause)
        if (
            term.used
            or is_a_feature
            or is_an_adjective
            or (Word.COMMON in term and not _stands_as_a_name(term, clause))
        ):
            continue
        own, last = _meanings(term), runs[-1] if runs and clause.before(term) is runs[-1].terms[-1] else None
        both = [
            Meaning(one.benefit, one.plan or other.plan)
            for one in (last.meanings if last else ())
            for other in own
            if one.benefit == other.benefit and (one.plan == other.plan or not (one.plan and other.plan))
        ]
        if last and (both or not own or not last.meanings):
            last.terms.append(term)
            last.meanings = both or own or last.meanings
        else:
            runs.append(Named(clause, [term], own))
    return runs


def _stands_as_a_name(term: Term, clause: Clause) -> bool:
    """ "The Plus plan" and "Plus, please" name a plan. "Dental plus vision" does not."""
    before, after = clause.before(term), clause.after(term)
    opens = before is EDGE or before.text in ("the", "to", ":") or before.is_any(Cue.WANT, Word.USUAL_NAME)
    closes = after is EDGE or after.is_any(Cue.PLEASE, Cue.AND, Cue.BE) or after.text in ("plan", "one", "option")
    is_of_it = any(each.benefit == other.benefit for each in _meanings(after) for other in _meanings(term))
    return opens and (closes or is_of_it)


def _is_listed(term: Term, clause: Clause) -> bool:
    """ "Yes to short, skip long" names benefits. "Too short" and "long day" do not."""
    before, after = clause.before(term), clause.after(term)
    opens = before is EDGE or before.text in ("the", ":") or before.is_any(*_IN_A_LIST)
    return opens and (after is EDGE or after.text in ("one", ":") or after.is_any(*_IN_A_LIST, Cue.ALSO, Cue.BE))


def _settle(named: Named, beside: list[str], elsewhere: list[str], context: ReadingContext) -> None:
    def keep(test: Callable[[Meaning], object]) -> None:
        if len(named.meanings) > 1:
            named.meanings = [each for each in named.meanings if test(each)] or named.meanings

    def is_open(meaning: Meaning) -> bool:
        is_undecided = meaning.benefit not in context.elections.choices
        return is_undecided or any(each.code == meaning.benefit for each in context.flow.open_benefits())

    def is_a_choice(code: str) -> bool:
        return code in offered and not offered[code].automatic

    offered = context.plan_year.by_code
    usual = [each.benefit for term in named.terms for each in _meanings(term, Word.USUAL_NAME)]
    is_usual = any(each.benefit in usual for each in named.meanings)
    keep(lambda each: each.benefit in offered)
    keep(lambda each: each.plan and each.benefit in beside)
    keep(is_open)
    keep(lambda each: is_a_choice(each.benefit))
    if not named.has(Word.EVERY_KIND):
        keep(lambda each: each.benefit in context.asked)
        keep(lambda each: each.plan and each.benefit in elsewhere)
        keep(lambda each: each.benefit in usual)
    keep(lambda each: not each.plan or any(plan.code == each.plan for plan in open_plans(each.benefit, context)))

    if is_usual and any(map(is_a_choice, usual)) and set(usual).isdisjoint(named.benefits):
        named.sure = False  # "life", when the question is about a spouse's and the employee has their own
    if named.terms[-1].text.endswith(" plus") and named.clause.after(named.terms[-1]).is_any(*NAMES):
        named.sure = False  # "dental plus vision", where a plan is called Dental Plus
    if named.terms[0].text in (*_LENGTHS, "eye", "health") and len(named.terms) == 1 and not elsewhere:
        named.sure &= Word.COVERAGE in named.clause.after(named.terms[0])  # "so long"
    if len(named.terms) == 1 and not _is_distinctive(named.terms[0]):
        named.sure &= not set(named.benefits).isdisjoint((*context.asked, *context.recent, *elsewhere))


def _is_distinctive(term: Term) -> bool:
    """Whether it names a benefit or a plan wherever it is said. "Basic" and "standard" do not."""
    if term.is_any(Word.COMMON, Cue.RELATED):
        return False
    is_a_medical_plan = term.text in MEDICAL_PLAN_TYPES and any(each.benefit == MEDICAL for each in _meanings(term))
    return term.is_any(Word.WHOLE_NAME, Word.USUAL_NAME) or " " in term.text or is_a_medical_plan


def open_plans(code: str, context: ReadingContext) -> list[Plan]:
    benefit = context.plan_year.by_code.get(code)
    if benefit is None:
        return []
    is_drafted = context.flow.has_case and context.flow.case.plan_year is context.plan_year
    return (context.flow.plans_of(benefit) if is_drafted else []) or benefit.current_plans


def _apply_traits(
    named: Named, traits: list[Trait], beside: list[str], found: list[Named], context: ReadingContext
) -> None:
    implied = [_BENEFIT_WITH[trait] for trait in traits if trait in _BENEFIT_WITH]
    scope = named.benefits or implied or beside or context.in_discussion
    if named.clause.mood is not Mood.QUESTION and traits == [Trait.RECOMMENDED] and Cue.PERSON in named.clause:
        return  # someone else's advice
    comparable = [code for code in scope if len(open_plans(code, context)) > (not implied)]
    if named.meanings and named.is_a_plan and len(named.meanings) == 1:
        named.sure &= traits == [Trait.HSA]  # "the cheaper PPO" may have the wrong name or the wrong price
        return
    if len(comparable) != 1:
        named.sure &= bool(named.meanings) and traits == [Trait.HSA]
        return
    benefit, wanted = context.plan_year.by_code[comparable[0]], {each.plan for each in named.meanings} - {""}
    plans = [plan for plan in open_plans(benefit.code, context) if not wanted or plan.code in wanted]
    mentioned = {each.plan for other in found if other is not named for each in other.meanings}
    for trait in traits:
        plans = _with_trait(plans, trait, benefit, mentioned, context)
    named.meanings = [Meaning(benefit.code, plan.code) for plan in plans]
    # A medical plan can be the cheapest by the paycheck and not by the year, and "a low deductible" is only a wish.
    is_exact = any(term.text.startswith("lowest") and Word.TRAIT in term for term in named.terms)
    is_exact = Trait.CHEAPEST not in traits and is_exact if benefit.code == MEDICAL else Trait.CHEAPEST in traits
    named.sure &= is_exact or set(traits) <= {Trait.HSA, Trait.RECOMMENDED}


def _with_trait(
    plans: list[Plan], trait: Trait, benefit: Benefit, mentioned: Collection[str], context: ReadingContext
) -> list[Plan]:
    def lowest(score: Callable[[Plan], Decimal]) -> list[Plan]:
        scores = [score(plan) for plan in plans]
        return [plan for plan, own in zip(plans, scores, strict=True) if own == min(scores)]

    def first_of(pair: tuple[object, object] | None) -> Decimal:
        return pair[0] if pair and isinstance(pair[0], Decimal) else _UNKNOWN

    match trait:
        case Trait.CHEAPEST:
            return lowest(lambda plan: _price(benefit, plan, context))
        case Trait.DEAREST | Trait.RICHEST:
            is_plain = trait is Trait.DEAREST or benefit.code != MEDICAL  # no medical plan is simply the best
            return lowest(lambda plan: -_price(benefit, plan, context)) if is_plain else plans
        case Trait.LOW_DEDUCTIBLE:
            return lowest(lambda plan: first_of(plan.terms.deductible))
        case Trait.LOW_MAXIMUM:
            return lowest(lambda plan: first_of(plan.terms.out_of_pocket))
        case Trait.HSA:
            return [plan for plan in plans if plan.hsa_eligible]
        case Trait.NETWORK_ONLY:
            return [plan for plan in plans if not plan.terms.out_of_network]
        case Trait.ORTHODONTIA:
            return [plan for plan in plans if plan.terms.orthodontia_percent]
        case Trait.RECOMMENDED:
            return [plan for plan in plans if plan.code == context.flow.recommended_plan()]
        case Trait.OTHER:
            held = context.elections.choice(benefit.code).plan
            return [plan for plan in plans if plan.code not in mentioned and plan.code != held]


def _price(benefit: Benefit, plan: Plan, context: ReadingContext) -> Decimal:
    if benefit.kind != PEOPLE or not context.flow.knows_household:
        return _UNKNOWN
    try:
        case, elections = context.flow.about(context.plan_year.year)
        return statement.price_option(case, elections, benefit, Choice(plan=plan.code)).per_paycheck
    except Refused:
        return _UNKNOWN
