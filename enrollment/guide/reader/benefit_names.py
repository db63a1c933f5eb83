"""Which benefit or plan a run of words means, when the same words can fit several."""

from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import NAMES, PLAN_TYPES, Word
from enrollment.guide.states import PreferencesState
from enrollment.interpreters.grammar import EDGE, NEGATIONS, Clause, Cue, Relation, Term
from policy.rules import statement
from policy.rules.benefits import Plan
from policy.rules.codes import ACCOUNTS, DENTAL, MEDICAL, PEOPLE, Insured
from policy.rules.elections import Choice
from policy.rules.refusals import Refused

_BENEFIT_WITH = dict.fromkeys(("hsa", "deductible", "out_of_pocket", "recommended"), MEDICAL) | {"orthodontia": DENTAL}
_IN_A_LIST = (*NAMES, *NEGATIONS, Cue.WANT, Cue.DROP, Cue.YES, Cue.AND, Cue.OR, Cue.BUT, Cue.ONLY, Cue.PLEASE, Cue.BE)
_ACCEPTING = ("go with", "going with", "take", "taking", "do", "choose", "pick", "accept", "stick with")
_UNKNOWN = Decimal("Infinity")


class Meaning(NamedTuple):
    benefit: str
    #: Blank for the benefit as a whole.
    plan: str = ""


def meanings(term: Term, *tags: str) -> list[Meaning]:
    """A benefit takes in its own plans."""
    keys = dict.fromkeys(key for tag in tags or (Word.MEANING,) for key in term.values(tag))
    found = [Meaning(*key.split(":", 1)) for key in keys]
    return [each for each in found if not each.plan or f"{each.benefit}:" not in keys]


def benefits(term: Term) -> list[str]:
    return list(dict.fromkeys(each.benefit for each in meanings(term)))


def find_benefit_names(context: ReadingContext, taken: Collection[Term]) -> Iterator[tuple[list[Term], dict[str, str]]]:
    """Each run of terms that names one thing, with the senses that it has as a whole."""
    runs = [run for clause in context.message.clauses for run in _runs(clause, taken)]
    for term in context.message.find(Cue.RELATIVE):  # "20,000 for my wife", when the question is about her life
        insured = Insured.CHILDREN if term[Cue.RELATIVE] == Relation.CHILD else Insured.PARTNER
        codes = [code for code in context.asked if context.offered[code].insures is insured]
        if (
            codes
            and Cue.NUMBER in context.message.before(term, 3)
            and term[Cue.RELATIVE] in ("child", "spouse", "partner")
        ):
            yield [term], {Word.MEANING: f"{codes[0]}:", Cue.TOPIC: ""}
    for term in context.message.find(Cue.NUMBER):  # "the $155 one"
        if context.message.after(term).text in ("one", "plan", "option") and (
            priced := _priced_at(term.value, context)
        ):
            yield [term], {Word.MEANING: "|".join(map(":".join, priced)), Cue.OPTION: ""}
    mentioned: set[str] = set()
    for terms, found in runs:
        # "For dental, the PPO" has its benefit just before it, and "the PPO for dental" just after.
        near = [context.message.after(terms[0], -n) for n in (1, 2, 3, 4)]
        joint = context.message.after(terms[-1])
        near += [
            context.message.after(terms[-1], n) for n in (2, 3) if Cue.PREPOSITION in joint and joint.text != "with"
        ]
        near = near[: next((n for n, term in enumerate(near[:4]) if term.is_any(Cue.AND, Cue.STOP)), 4)] + near[4:]
        beside = [each.benefit for term in near for each in meanings(term, Word.USUAL_NAME)]
        found, sure = _narrowed(terms, found, beside, context)
        if trait := next((term[Word.TRAIT] for term in terms if Word.TRAIT in term and not term.is_any(*NAMES)), ""):
            found, sure = _described(terms, found, trait, beside, mentioned, context)
        if (
            context.household.joining
            and found
            and all(context.elections.choice(x.benefit).plan == x.plan for x in found)
        ):
            found, sure = [Meaning(each.benefit) for each in found], True  # the plan that someone is to join
        mentioned.update(each.plan for each in found)
        if found:
            slot, role = (Word.PLAN, Cue.OPTION) if all(each.plan for each in found) else (Word.BENEFIT, Cue.TOPIC)
            tags = [role, *[slot] * sure, *[Word.EVERY_KIND] * any(Word.EVERY_KIND in term for term in terms)]
            tags += [Word.WITH_BENEFIT] * any(_says_its_benefit(term, found[0].benefit, context) for term in terms)
            yield terms, {Word.MEANING: "|".join(map(":".join, found))} | dict.fromkeys(tags, "")


def _says_its_benefit(term: Term, code: str, context: ReadingContext) -> bool:
    words = context.offered[code].name.lower().split() if code in context.offered else []
    return Word.USUAL_NAME in term or not {*term.text.split()}.isdisjoint(words)


def _runs(clause: Clause, taken: Collection[Term]) -> list[tuple[list[Term], list[Meaning]]]:
    runs: list[tuple[list[Term], list[Meaning]]] = []
    for term in (each for each in clause.find(*NAMES, Word.TRAIT) if each not in taken and _is_a_name(each, clause)):
        # A whole name wins over the same words as part of another.
        own = meanings(term, Word.WHOLE_NAME) or meanings(term, *NAMES)
        terms, earlier = runs[-1] if runs and clause.before(term) is runs[-1][0][-1] else ([], [])
        both = [
            Meaning(one.benefit, one.plan or other.plan)
            for one in earlier
            for other in own
            if one.benefit == other.benefit and (one.plan == other.plan or not (one.plan and other.plan))
        ]
        if terms and (both or not own or not earlier):
            runs[-1] = [*terms, term], both or own or earlier
        else:
            runs.append(([term], own))
    return runs


def _is_a_name(term: Term, clause: Clause) -> bool:
    """ "The Plus plan" and "skip long" name things. "Dental plus vision", "long day" and "the deductible" do not."""
    before, after = clause.before(term), clause.after(term)
    opens = before is EDGE or before.text in ("the", "to", ":", "on") or before.is_any(*_IN_A_LIST, Word.MULTIPLE)
    closes = after is EDGE or after.text in ("plan", "one", "option", ":") or after.is_any(*_IN_A_LIST)
    if Word.COMMON in term and after.is_any(*NAMES):
        return not before.is_any(*NAMES) and {each.benefit for each in meanings(term, *NAMES)} >= {
            each.benefit for each in meanings(after, *NAMES)
        }
    if Word.COMMON in term or term.text in ("short", "long"):
        return opens and (closes or Word.COVERAGE in after)
    if before.text in ("good", "great", "best") and not term.is_any(Cue.TOPIC, Word.WHOLE_NAME):
        return False  # "good value"
    describes = before.is_any(Cue.SO, Cue.BUT) or after.is_any(Cue.UNKNOWN, Cue.RELATED, Cue.NUMBER, Cue.RATIO)
    is_an_adjective = describes and not term.is_any(*NAMES) and " " not in term.text
    return not is_an_adjective and term.text not in ("deductible", "network")


def _narrowed(
    terms: list[Term], found: list[Meaning], beside: list[str], context: ReadingContext
) -> tuple[list[Meaning], bool]:
    """The meanings that are likeliest here, and whether nothing had to be supposed to reach them."""
    offered, usual = context.offered, {each.benefit for term in terms for each in meanings(term, Word.USUAL_NAME)}
    is_any_kind = all(Word.EVERY_KIND not in term for term in terms)
    theirs = {each.code for each in context.flow.open_benefits()} if len(found) > 1 else set()
    tests: tuple[Callable[[Meaning], object], ...] = (
        lambda each: each.benefit in offered and not offered[each.benefit].automatic,
        lambda each: each.plan and each.benefit in beside,
        lambda each: each.benefit in theirs or each.benefit not in context.elections.choices,
        lambda each: is_any_kind and each.benefit in context.corrected,
        lambda each: is_any_kind and each.benefit in context.asked,
        lambda each: each.benefit in usual,
        lambda each: not each.plan or any(plan.code == each.plan for plan in context.plans(each.benefit)),
    )
    fitting = {each.benefit for each in found}
    for test in tests if len(found) > 1 else ():
        found = list(filter(test, found)) or found
    codes, first = {each.benefit for each in found}, terms[0]
    is_expected = not codes.isdisjoint((*context.asked, *context.last_turn.benefits, *beside))
    # "Basic" and "standard" name a plan only where its benefit is the subject.
    is_distinctive = len(terms) > 1 or " " in first.text or (first.text in PLAN_TYPES and MEDICAL in codes)
    is_distinctive |= first.is_any(Word.WHOLE_NAME, Word.USUAL_NAME) and not first.is_any(Word.COMMON, Cue.RELATED)
    if not (is_expected or is_distinctive or context.is_changing) and (
        context.message.has(Cue.UNKNOWN, Cue.VERB) or Word.PLAN_TERM in first
    ):
        return [], False
    # "Life" may be the employee's own, though the question is about a spouse's.
    is_anothers = usual.isdisjoint(codes) and any(code in offered and not offered[code].automatic for code in usual)
    # "The FSA" is not plainly the one for dependent care, nor the other just after that was chosen.
    may_be_the_other = usual.isdisjoint(codes) or fitting & {*context.last_turn.benefits}
    is_anothers |= bool(usual & {*ACCOUNTS} and may_be_the_other and not is_expected)
    may_be_two = terms[-1].text.endswith(" plus") and context.message.after(terms[-1]).is_any(*NAMES)
    may_be_two |= first.text == "plus" and len(terms) > 1 and Cue.COMMA in context.message.before(first)
    is_an_adjective = terms[-1].text in ("short", "long", "eye", "health") and len(context.message.terms) < 3
    # "The dental premium" and "the premium for dental" may be its price.
    is_of_something = len(terms) > 1 or context.message.after(terms[-1]).text in ("for", "on", "of")
    is_of_something |= context.message.says("need")
    is_a_term = Word.PLAN_TERM in terms[-1] and is_of_something
    # "Keep my disability" may be the coverage that is free, and "sorry, the HMO" may be for either question.
    is_free = context.message.has(Cue.KEEP, Cue.ONLY) and Word.MULTIPLE not in context.message
    is_free &= any(code in offered and offered[code].automatic for code in fitting)
    is_either = fitting & {*context.corrected} and fitting & {*context.asked} - {*context.corrected} and not beside
    # Asked about dental and vision, "standard" may be the plainer dental plan and not the only vision plan.
    is_the_only_plan = len(context.asked) > 1 and all(x.plan and len(context.plans(x.benefit)) == 1 for x in found)
    is_either = is_either or (is_the_only_plan and not (is_distinctive or beside))
    is_in_doubt = is_anothers or may_be_two or is_an_adjective or is_a_term or is_free or is_either
    return found, (is_expected or is_distinctive) and not is_in_doubt


def _described(
    terms: list[Term], found: list[Meaning], trait: str, beside: list[str], mentioned: set[str], context: ReadingContext
) -> tuple[list[Meaning], bool]:
    """The plans that words such as "the cheaper one" describe."""
    is_advice = terms[-1].text.endswith(("recommendation", "suggestion")) or terms[0].text.startswith("what ")
    may_ask = is_advice and not context.message.says(*_ACCEPTING)
    if may_ask and not context.message.after(terms[-1]).is_any(Cue.APPROVE, Cue.BE):
        return [], False  # "I need a recommendation" asks for one
    scope = [each.benefit for each in found] or ([_BENEFIT_WITH[trait]] if trait in _BENEFIT_WITH else beside)
    corrected = [] if scope else [code for code in context.corrected if len(context.plans(code)) > 1]
    scope = scope or corrected or context.in_discussion
    codes = [code for code in dict.fromkeys(scope) if len(context.plans(code)) > 1]
    if len(codes) != 1 or (len(found) == 1 and found[0].plan):
        plans = [plan for each in found for plan in context.plans(each.benefit) if plan.code == each.plan]
        if trait == "hsa" and not all(plan.hsa_eligible for plan in plans):
            return [], False  # "the high deductible PPO" is not the PPO
        return found, trait == "hsa"  # "the cheaper PPO" may have the wrong name or the wrong price
    code, held = codes[0], context.elections.choice(codes[0]).plan
    scores: dict[str, Callable[[Plan], Any]] = {
        "cheapest": lambda plan: _price(code, plan, context),
        "dearest": lambda plan: code != MEDICAL and -_price(code, plan, context),  # no medical plan is simply the best
        "middle": lambda plan: (
            [plan] != sorted(context.plans(code), key=lambda each: _price(code, each, context))[1:-1]
        ),
        "deductible": lambda plan: (plan.terms.deductible or [_UNKNOWN])[0],
        "out_of_pocket": lambda plan: (plan.terms.out_of_pocket or [_UNKNOWN])[0],
        "hsa": lambda plan: not plan.hsa_eligible,
        "orthodontia": lambda plan: not plan.terms.orthodontia_percent,
        "recommended": lambda plan: plan.code != context.flow.recommended_plan(),
        "other": lambda plan: plan.code in mentioned or plan.code == held,
    }
    plans = [plan for plan in context.plans(code) if {each.plan for each in found} & {"", plan.code} or not found]
    scored = [(scores[trait](plan), Meaning(code, plan.code)) for plan in plans]
    best = [meaning for score, meaning in scored if score is not True and score == min(scored)[0]]
    # A medical plan can be the cheapest by the paycheck and not by the year, and "a low deductible" is only a wish.
    is_exact = code != MEDICAL if trait == "cheapest" else any(term.text.startswith("lowest") for term in terms)
    is_a_wish = context.is_at(PreferencesState) or (corrected and context.asked and code not in context.asked)
    return best, (is_exact or trait in ("hsa", "recommended")) and not (is_a_wish or may_ask)


def _priced_at(per_paycheck: Decimal, context: ReadingContext) -> list[Meaning]:
    plans = ((code, plan) for code in context.asked for plan in context.plans(code))
    return [Meaning(code, plan.code) for code, plan in plans if 0 < _price(code, plan, context) == per_paycheck]


def _price(code: str, plan: Plan, context: ReadingContext) -> Decimal:
    benefit = context.offered[code]
    if benefit.kind != PEOPLE or not context.flow.knows_household:
        return _UNKNOWN
    try:
        case, elections = context.flow.about(context.plan_year.year)
        return statement.price_option(case, elections, benefit, Choice(plan=plan.code)).per_paycheck
    except Refused:
        return _UNKNOWN
