"""Questions whose answer is a figure from the catalog or from the employee's own choices."""

import re

from enrollment.engine import Tool
from enrollment.engine.repairs import ShowSummary
from enrollment.guide.presenter.plans import PlanTerm
from enrollment.guide.reader.amounts import find_quantities, sells_multiples, takes_quantity
from enrollment.guide.reader.everyday import Feature, Word
from enrollment.guide.reader.question_subject import Question
from enrollment.guide.states import BeneficiaryState, PreferencesState
from enrollment.guide.tools.questions import (
    AskAccountLimit,
    AskDeadline,
    AskPlanTerm,
    AskTotal,
    ExplainFit,
    PriceAccount,
    PriceCover,
    ShowYearlyCosts,
)
from enrollment.interpreters.grammar import Cue, read_amounts
from policy.rules.codes import ACCOUNTS, DENTAL, HSA, MEDICAL, Period

_PLAN_TERMS = {
    Feature.DEDUCTIBLE: (MEDICAL, PlanTerm.DEDUCTIBLE),
    Feature.OUT_OF_POCKET: (MEDICAL, PlanTerm.OUT_OF_POCKET_MAXIMUM),
    Feature.COINSURANCE: (MEDICAL, PlanTerm.COINSURANCE),
    Feature.PRESCRIPTIONS: (MEDICAL, PlanTerm.PRESCRIPTIONS),
    Feature.NETWORK: (MEDICAL, PlanTerm.NETWORK),
    Feature.ORTHODONTIA: (DENTAL, PlanTerm.ORTHODONTIA),
}
_SMALLEST_AMOUNT, _SMALLEST_COVERAGE = 10, 1000
#: Nobody means $3,000 from each paycheck by "what is 3000 per paycheck?".
_LARGEST_PER_PERIOD = 1000


def read_figures(question: Question, *, has_entry: bool) -> list[Tool]:
    """`has_entry` means that the glossary answers this very question, so a figure must be plainly asked for."""
    if Feature.DEADLINE in question.features:
        return _deadline(question)
    return (
        _own_choices(question)
        or _coverage_amount(question, has_entry=has_entry)
        or _account(question, has_entry=has_entry)
        or _advice(question)
        or _plan_terms(question)
    )


def _deadline(question: Question) -> list[Tool]:
    is_about_an_event = question.has(Word.EVENT) and not question.says("open enrollment")
    return (
        []
        if is_about_an_event or question.says("miss", "missed", "after")
        else [AskDeadline(plan_year=question.context.year)]
    )


def _own_choices(question: Question) -> list[Tool]:
    context = question.context
    asks_who = question.says("who") and question.has(Word.BENEFICIARY) and question.has(Cue.MY) and question.has(Cue.BE)
    asks_what_i_did = question.says("did") and question.has(Cue.ME) and question.has(Cue.WANT)
    opening = " ".join(term.text for term in question.asked.terms[:3])
    asks_what_i_have = opening == "do i have" and len(question.asked.unread) == 2 and bool(question.named)
    asks_what_i_have &= set(question.named) <= context.elections.choices.keys()
    if (asks_who or asks_what_i_did or asks_what_i_have) and not question.features:
        return [ShowSummary()]
    if not (question.asks_price or question.says("total")) or MEDICAL not in context.elections.choices:
        return []
    is_interim = context.is_changing and question.says("until", "pending", "approved", "before")
    is_all = question.says("total", "altogether", "so far", "everything", "all") or context.is_changing
    return (
        [AskTotal(plan_year=question.context.year)]
        if is_interim or (is_all and not question.subjects and not question.has(Cue.NUMBER))
        else []
    )


def _coverage_amount(question: Question, *, has_entry: bool) -> list[Tool]:
    context = question.context
    codes = [code for code in question.with_plans if takes_quantity(code, None, context)]
    sizes = [each for each in find_quantities(question.asked) if each.value and not each.period]
    multiples = {each.value for each in sizes if each.is_multiple and (codes or Word.MULTIPLE not in each.terms[0])}
    if multiples and not question.subjects:
        codes = [
            each.code
            for each in context.plan_year.benefits
            if sells_multiples(each.code, context) and not each.automatic
        ]
    wants_table = question.asks_price or question.has(Cue.MOST, Cue.NUMBER)
    wants_table |= question.says("how much", "options") and not has_entry
    if not codes or not (multiples or (wants_table and (question.subjects or not has_entry))):
        return []
    amounts = {each.value for each in sizes if each.value and each.value >= _SMALLEST_COVERAGE}
    multiple, amount = (each.pop() if len(each) == 1 else None for each in (multiples, amounts))
    return [
        PriceCover(benefit=codes[0], multiple=multiple, amount=None if multiple else amount, plan_year=context.year)
    ]


def _account(question: Question, *, has_entry: bool) -> list[Tool]:
    asked = question.asked
    account = next((benefit for benefit in question.named or question.benefits if benefit in ACCOUNTS), None)
    employer_gives = Word.EMPLOYER in asked and not question.says("leave", "see", "quit")
    employer_gives &= question.has(Cue.WANT, Cue.VERB) or question.says("how much") or len(asked.unread) <= 2
    if employer_gives and (account or question.is_about_medical):
        return [AskAccountLimit.model_validate({"plan_year": question.context.year, "account": account or HSA})]
    if account is None or question.says("age", "turn", "turns", "old"):
        return []

    # A number that runs on into a letter is the name of something, such as form 1095-C.
    source = question.message.source
    amounts = (each for each in read_amounts(asked) if not re.match(r"-?[^\W\d]|\(", source[each.terms[0].end :]))
    amount = next(
        (each for each in amounts if each.value >= _SMALLEST_AMOUNT and not asked.says("where", "form")), None
    )
    if amount and (question.asks_price or not has_entry):
        is_per_period = asked.after(amount.terms[0]) in amount.terms and amount.value < _LARGEST_PER_PERIOD
        per = amount.period if is_per_period and amount.period in list(Period) else None
        return [
            PriceAccount.model_validate(
                {"plan_year": question.context.year, "account": account, "amount": amount.value, "per": per}
            )
        ]
    if question.asks_price and question.context.elections.takes(account) and not question.has(Cue.MOST):
        return [ShowSummary()]
    wants_most = Cue.MOST in asked and not question.says("people")
    if wants_most and question.asks_price:
        return [PriceAccount.model_validate({"plan_year": question.context.year, "account": account, "maximum": True})]
    how_much_can = question.says("how much", "how high") and question.says("can", "allowed")
    wants_limit = wants_most or how_much_can or question.says("limit", "limits", "cap")
    return (
        [AskAccountLimit.model_validate({"plan_year": question.context.year, "account": account})]
        if wants_limit
        else []
    )


def _advice(question: Question) -> list[Tool]:
    context = question.context
    if not question.is_about_medical or context.is_at(BeneficiaryState):
        return []
    asks_which = question.says("which", "what") and question.says("should", "best")
    is_about_plans = bool(question.benefits) or question.has(Word.COVERAGE) or context.is_at(PreferencesState)
    if is_about_plans and (asks_which or Feature.ADVICE in question.features):
        return [ExplainFit()]
    if Feature.ESTIMATE in question.features:
        most = AskPlanTerm.model_validate({**question.about(MEDICAL), "term": PlanTerm.OUT_OF_POCKET_MAXIMUM})
        return (
            [most, ShowYearlyCosts(plan_year=question.context.year)]
            if question.says("worst case", "bad year")
            else [ShowYearlyCosts(plan_year=question.context.year)]
        )
    # The lowest premium is often not the cheapest year.
    wants_cheapest = question.says("cheapest", "cheaper") and len(question.features) == 1
    return (
        [*_plan_terms(question), ShowYearlyCosts(plan_year=question.context.year)]
        if wants_cheapest and not question.has(Cue.PERIOD)
        else []
    )


def _plan_terms(question: Question) -> list[Tool]:
    benefits = question.with_plans
    wanted = _features_wanted(question)
    if HSA in question.named and (question.plans or question.says("which")):
        wanted.append((MEDICAL, PlanTerm.HSA))
    if Feature.DOCUMENT in question.features:
        wanted += [(benefit, PlanTerm.DOCUMENT) for benefit in benefits or [MEDICAL]]
    # "How much does it pay?" is about the benefit and not its price.
    asks_payout = question.says("pay", "get", "give", "cover", "replace") and benefits != [MEDICAL]
    if not wanted and question.asks_price and not asks_payout:
        in_general = not question.benefits and question.has(Word.COVERAGE, Word.FAMILY, Cue.RELATIVE, Word.ONESELF)
        wanted = [(benefit, PlanTerm.COST) for benefit in ([MEDICAL] if in_general else benefits)]
    last = question.context.last_call
    if not wanted and isinstance(last, AskPlanTerm) and question.plans and len(question.asked.unread) <= 1:
        wanted = [(question.plans[0].benefit, last.term)]  # "and the EPO?"
    return [AskPlanTerm.model_validate({**question.about(benefit), "term": term}) for benefit, term in wanted]


def _features_wanted(question: Question) -> list[tuple[str, PlanTerm]]:
    wanted = [term for feature, term in _PLAN_TERMS.items() if feature in question.features]
    if MEDICAL in question.benefits:
        return wanted
    if DENTAL in question.benefits:
        wanted = [each for each in wanted if each[0] == DENTAL]
        return wanted or [(DENTAL, PlanTerm.ANNUAL_MAXIMUM)] * question.has(Cue.MOST)
    # Of an account, "does it pay for braces?" is not about a plan's terms.
    is_about_spending = any(benefit in ACCOUNTS for benefit in question.benefits)
    return [] if is_about_spending and not question.says("which", "what", "how much") else wanted
