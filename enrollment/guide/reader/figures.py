"""Questions whose answer is a figure from the catalog or from the employee's own choices."""

from decimal import Decimal

from enrollment.engine import Tool
from enrollment.engine.repairs import ShowSummary
from enrollment.guide.presenter.plans import PlanTerm
from enrollment.guide.steps.beneficiaries import BeneficiaryStep
from enrollment.guide.steps.help import (
    AskAccountLimit,
    AskDeadline,
    AskPlanTerm,
    AskTotal,
    ExplainFit,
    PriceAccount,
    PriceLife,
    ShowYearlyCosts,
)
from enrollment.guide.steps.preferences import PreferencesStep
from enrollment.interpreters.grammar import Cue, Unit, read_amounts
from policy.rules.codes import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit, Period

from .question import Question
from .tags import Feature, Word

WITH_PLANS = (*HEALTH_PLANS, *DISABILITY)
_PLAN_TERMS = {
    Feature.DEDUCTIBLE: (Benefit.MEDICAL, PlanTerm.DEDUCTIBLE),
    Feature.OUT_OF_POCKET: (Benefit.MEDICAL, PlanTerm.OUT_OF_POCKET_MAXIMUM),
    Feature.COINSURANCE: (Benefit.MEDICAL, PlanTerm.COINSURANCE),
    Feature.PRESCRIPTIONS: (Benefit.MEDICAL, PlanTerm.PRESCRIPTIONS),
    Feature.NETWORK: (Benefit.MEDICAL, PlanTerm.NETWORK),
    Feature.ORTHODONTIA: (Benefit.DENTAL, PlanTerm.ORTHODONTIA),
}
_SMALLEST_AMOUNT = 10
#: Nobody means $3,000 from each paycheck by "what is 3000 per paycheck?".
_LARGEST_PER_PERIOD = 1000


def read_figures(question: Question, *, has_entry: bool) -> list[Tool]:
    """`has_entry` means that the glossary answers this very question, so a figure must be plainly asked for."""
    if Feature.DEADLINE in question.features:
        return _deadline(question)
    return (
        _own_choices(question)
        or _life(question, has_entry=has_entry)
        or _account(question, has_entry=has_entry)
        or _advice(question)
        or _plan_terms(question)
    )


def _deadline(question: Question) -> list[Tool]:
    is_about_an_event = question.has(Word.EVENT) and not question.says("open enrollment")
    return [] if is_about_an_event or question.says("miss", "missed", "after") else [AskDeadline()]


def _own_choices(question: Question) -> list[Tool]:
    scene = question.scene
    asks_who = question.says("who") and question.has(Word.BENEFICIARY) and question.has(Cue.MY) and question.has(Cue.BE)
    asks_what_i_did = question.says("did") and question.has(Cue.ME) and question.has(Cue.WANT)
    if (asks_who or asks_what_i_did) and not question.features:
        return [ShowSummary()]
    if not (question.asks_price or question.says("total")) or scene.elections.medical is None:
        return []
    is_interim = scene.is_changing and question.says("until", "pending", "approved", "before")
    is_all = question.says("total", "altogether", "so far", "everything", "all") or scene.is_changing
    return [AskTotal()] if is_interim or (is_all and not question.subjects and not question.has(Cue.NUMBER)) else []


def _life(question: Question, *, has_entry: bool) -> list[Tool]:
    is_life = Benefit.LIFE in question.benefits
    multiples = {t.number.value for t in question.asked.terms if t.number and t.number.unit is Unit.TIMES}
    multiples |= {Decimal(term[Word.MULTIPLE]) for term in question.asked.find(Word.MULTIPLE) if is_life}
    if multiples and (is_life or not question.subjects):
        return [PriceLife(multiple=multiples.pop() if len(multiples) == 1 else None)]
    wants_table = question.asks_price or question.has(Cue.MOST, Cue.NUMBER)
    wants_table |= question.says("how much", "options") and not has_entry
    return [PriceLife()] if is_life and wants_table and (question.subjects or not has_entry) else []


def _account(question: Question, *, has_entry: bool) -> list[Tool]:
    asked = question.asked
    account = next((benefit.value for benefit in question.named or question.benefits if benefit in ACCOUNTS), None)
    employer_gives = Word.EMPLOYER in asked and not question.says("leave", "see", "quit")
    employer_gives &= question.has(Cue.WANT, Cue.VERB) or question.says("how much") or len(asked.unread) <= 2
    if employer_gives and (account or question.is_about_medical):
        return [AskAccountLimit.model_validate({"account": account or Benefit.HSA.value})]
    if account is None or question.says("age", "turn", "turns", "old"):
        return []

    amount = next((each for each in read_amounts(asked) if each.value >= _SMALLEST_AMOUNT), None)
    if amount and (question.asks_price or not has_entry):
        is_per_period = asked.after(amount.terms[0]) in amount.terms and amount.value < _LARGEST_PER_PERIOD
        per = amount.period if is_per_period and amount.period in list(Period) else None
        return [PriceAccount.model_validate({"account": account, "amount": amount.value, "per": per})]
    if question.asks_price and question.scene.elections.takes(Benefit(account)) and not question.has(Cue.MOST):
        return [ShowSummary()]
    wants_most = Cue.MOST in asked and not question.says("people")
    if wants_most and question.asks_price:
        return [PriceAccount.model_validate({"account": account, "maximum": True})]
    how_much_can = question.says("how much", "how high") and question.says("can", "allowed")
    wants_limit = wants_most or how_much_can or question.says("limit", "limits", "cap")
    return [AskAccountLimit.model_validate({"account": account})] if wants_limit else []


def _advice(question: Question) -> list[Tool]:
    scene = question.scene
    if not question.is_about_medical or scene.is_at(BeneficiaryStep):
        return []
    asks_which = question.says("which", "what") and question.says("should", "best")
    is_about_plans = bool(question.benefits) or question.has(Word.COVERAGE) or scene.is_at(PreferencesStep)
    if is_about_plans and (asks_which or Feature.ADVICE in question.features):
        return [ExplainFit()]
    if Feature.ESTIMATE in question.features:
        most = AskPlanTerm.model_validate({**question.about(Benefit.MEDICAL), "term": PlanTerm.OUT_OF_POCKET_MAXIMUM})
        return [most, ShowYearlyCosts()] if question.says("worst case", "bad year") else [ShowYearlyCosts()]
    # The lowest premium is often not the cheapest year.
    wants_cheapest = question.says("cheapest", "cheaper") and len(question.features) == 1
    return [*_plan_terms(question), ShowYearlyCosts()] if wants_cheapest and not question.has(Cue.PERIOD) else []


def _plan_terms(question: Question) -> list[Tool]:
    benefits = [benefit for benefit in question.benefits if benefit in WITH_PLANS]
    wanted = _features_wanted(question)
    if Benefit.HSA in question.named and (question.plans or question.says("which")):
        wanted.append((Benefit.MEDICAL, PlanTerm.HSA))
    if Feature.DOCUMENT in question.features:
        wanted += [(benefit, PlanTerm.DOCUMENT) for benefit in benefits or [Benefit.MEDICAL]]
    # "How much does it pay?" is about the benefit and not its price.
    asks_payout = question.says("pay", "get", "give", "cover", "replace") and benefits != [Benefit.MEDICAL]
    if not wanted and question.asks_price and not asks_payout:
        in_general = not question.benefits and question.has(Word.COVERAGE, Word.FAMILY, Cue.RELATIVE, Word.ONESELF)
        wanted = [(benefit, PlanTerm.COST) for benefit in ([Benefit.MEDICAL] if in_general else benefits)]
    last = question.scene.last_call
    if not wanted and isinstance(last, AskPlanTerm) and question.plans and len(question.asked.unread) <= 1:
        wanted = [(question.plans[0].benefit, last.term)]  # "and the EPO?"
    return [AskPlanTerm.model_validate({**question.about(benefit), "term": term}) for benefit, term in wanted]


def _features_wanted(question: Question) -> list[tuple[Benefit, PlanTerm]]:
    wanted = [term for feature, term in _PLAN_TERMS.items() if feature in question.features]
    if Benefit.MEDICAL in question.benefits:
        return wanted
    if Benefit.DENTAL in question.benefits:
        wanted = [each for each in wanted if each[0] is Benefit.DENTAL]
        return wanted or [(Benefit.DENTAL, PlanTerm.ANNUAL_MAXIMUM)] * question.has(Cue.MOST)
    # Of an account, "does it pay for braces?" is not about a plan's terms.
    is_about_spending = any(benefit in ACCOUNTS for benefit in question.benefits)
    return [] if is_about_spending and not question.says("which", "what", "how much") else wanted
