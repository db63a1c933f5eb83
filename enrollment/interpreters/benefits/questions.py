"""Turn a question into the look-ups that answer it. None of them saves anything."""

from enrollment.engine import Tool
from enrollment.engine.repairs import ShowSummary
from enrollment.interpreters.grammar import Clause, Cue, Message, Mood, Term, Unit, read_amounts
from enrollment.presenter.plans import PlanTerm
from enrollment.steps.beneficiaries import BeneficiaryStep
from enrollment.steps.help import (
    AskAccountLimit,
    AskDeadline,
    AskPlanTerm,
    AskTotal,
    ComparePlans,
    ExplainFit,
    LookUp,
    PriceAccount,
    PriceLife,
    ShowYearlyCosts,
)
from policy.rules.catalog import Plan
from policy.rules.terms import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit, Period, Tier

from . import glossary
from .picks import benefits_of
from .plans import candidates, is_distinctive, plan_runs
from .providers import find_provider
from .scene import Scene
from .words import Feature, Word

_PLAN_TERMS = {
    Feature.DEDUCTIBLE: (Benefit.MEDICAL, PlanTerm.DEDUCTIBLE),
    Feature.OUT_OF_POCKET: (Benefit.MEDICAL, PlanTerm.OUT_OF_POCKET_MAXIMUM),
    Feature.COINSURANCE: (Benefit.MEDICAL, PlanTerm.COINSURANCE),
    Feature.PRESCRIPTIONS: (Benefit.MEDICAL, PlanTerm.PRESCRIPTIONS),
    Feature.NETWORK: (Benefit.MEDICAL, PlanTerm.NETWORK),
    Feature.ORTHODONTIA: (Benefit.DENTAL, PlanTerm.ORTHODONTIA),
}
_FEATURE_OF_TRAIT = {
    "low_deductible": Feature.DEDUCTIBLE,
    "low_maximum": Feature.OUT_OF_POCKET,
    "orthodontia": Feature.ORTHODONTIA,
    "cheapest": Feature.PRICE,
    "dearest": Feature.PRICE,
    "recommended": Feature.ADVICE,
    "richest": Feature.ADVICE,
}
_WITH_PLANS = (*HEALTH_PLANS, *DISABILITY)
_MOST_ANSWERS = 3
_LARGEST_PER_PERIOD = 1000


def read_questions(message: Message, scene: Scene, clauses: list[Clause]) -> list[Tool]:
    for clause in clauses:
        for term in clause.terms:
            term.used = False
    question = _Question(message, scene, clauses)
    if provider := find_provider(message, scene, question.plans):
        return [provider]
    return question.answers()[:_MOST_ANSWERS]


class _Question:
    def __init__(self, message: Message, scene: Scene, clauses: list[Clause]) -> None:
        self.message, self.scene = message, scene
        self.asked = Clause([term for clause in clauses for term in clause.terms], 0)
        self.asked.tags = {tag for clause in clauses for tag in clause.tags}
        self.is_what_if = any(clause.mood is Mood.WHAT_IF for clause in clauses)
        # "The PPO looks good. What's its deductible?"
        context = clauses if self.asked.has(Word.BENEFIT, Word.PLAN) else message.clauses
        self.named = list(
            dict.fromkeys(b for c in context for t in c.find(Word.BENEFIT) for b in benefits_of(t, scene))
        )
        self.plan_words: set[Term] = set()
        self.plans = self._plans(context)
        terms = [term for term in self.asked.terms if term not in self.plan_words]
        self.features = {term[Word.FEATURE] or _FEATURE_OF_TRAIT.get(term[Word.TRAIT], "") for term in terms} - {""}
        self.subjects = list(dict.fromkeys([*(plan.benefit for plan in self.plans), *self.named]))
        self.topic = self.subjects or list(scene.open or scene.focus)

    def _plans(self, clauses: list[Clause]) -> list[Plan]:
        plans: list[Plan] = []
        for clause in clauses:
            for run in plan_runs(clause):
                run = [term for term in run if Word.PLAN in term or term[Word.TRAIT] == "hsa"]
                is_price = run and Word.FEATURE in run[0] and Benefit.DENTAL not in (*self.named, *self.scene.open)
                if run and not is_price:
                    scopes = (
                        self.named,
                        self.scene.open,
                        HEALTH_PLANS if is_distinctive(run) or Word.COVERAGE in clause.after(run[-1]) else (),
                    )
                    found = next(filter(None, (candidates(run, self.scene, scope) for scope in scopes)), [])
                    plans += [plan for plan in found if plan not in plans]
                    self.plan_words.update(run if found else ())
        return plans

    def answers(self) -> list[Tool]:
        catalog, asked = self.scene.flow.context.catalog, self.asked
        about = ["beneficiary"] if self.scene.is_at(BeneficiaryStep) else self.scene.open or self.scene.focus
        match = glossary.best_match(asked.terms, self.named or ([] if self.plans else about), catalog)
        entry: list[Tool] = [LookUp(topic=match.topic)] if match else []
        is_specific = bool(match and match.is_specific)
        if figures := self._figures(is_specific=is_specific):
            defines = self._asks_meaning() and not self.plans
            return (
                [*entry, *figures]
                if defines
                else [*figures, *entry]
                if is_specific and not self._is_about_price()
                else figures
            )
        overview = self._overview()
        if entry and (is_specific or not overview):
            return (
                [*entry, *overview]
                if self.plans
                or (
                    set(self.subjects or self.topic) & {*DISABILITY, Benefit.DENTAL, Benefit.VISION}
                    and not self.scene.is_changing
                )
                else entry
            )
        if overview:
            return (
                [*entry, *overview] if self._asks_meaning() or not set(self.topic).isdisjoint(DISABILITY) else overview
            )
        if about and all(
            term.is_any(Cue.WH, Cue.ASK)
            or term.text in ("mean", "work", "means", "counts", "count", "covers", "qualifies")
            for term in asked.unread
        ):
            topic = glossary.about(about[0], catalog)
            return [LookUp(topic=topic)] if topic and asked.has(Cue.WH, Cue.ASK) else []
        is_real_question = asked.has(Cue.WH, Cue.ASK, Cue.AUXILIARY, Cue.SUPPOSE, Cue.RELATED, Word.BENEFIT)
        return [LookUp(question=self.message.source.strip())] if is_real_question else []

    def _asks_meaning(self) -> bool:
        words = " ".join(term.text for term in self.asked.terms).split()
        is_what_is = words[:2] == ["what", "is"] and "the" not in words[:3] and "my" not in words[:3]
        return (
            is_what_is
            or self.asked.says("mean", "means", "meaning", "define", "explain", "stand", "work")
            or (Cue.ASK in self.asked and len(self.features) > 1)
        )

    def _is_about_price(self) -> bool:
        asked = self.asked
        if asked.says("when", "how long"):
            return False
        per_period = any(term[Cue.PERIOD] != "year" for term in asked.find(Cue.PERIOD))
        return (
            Feature.PRICE in self.features
            or (asked.says("pay") and Cue.ME in asked and not self.features)
            or per_period
            or (asked.says("how much") and not self.features and not asked.says("should", "can", "need"))
        )

    def _figures(self, *, is_specific: bool) -> list[Tool]:
        """Answers that are numbers from the catalog."""
        asked, features = self.asked, self.features
        if Feature.DEADLINE in features:
            return (
                []
                if asked.says("miss", "missed", "after")
                or (asked.has(Word.EVENT) and not asked.says("open enrollment"))
                else [AskDeadline()]
            )
        if self._asks_what_was_chosen():
            return [ShowSummary()]
        if self._asks_total():
            return [AskTotal()]
        if life := self._life(is_specific=is_specific):
            return life
        if account := self._account(is_specific=is_specific):
            return account
        is_medical = self.topic in ([], [Benefit.MEDICAL]) and not self.scene.is_at(BeneficiaryStep)
        wants_advice = Feature.ADVICE in features or (
            asked.says("should", "best") and asked.says("which", "what") and asked.has(Cue.WANT, Word.COVERAGE, Cue.BE)
        )
        if is_medical and wants_advice and (self.topic or Word.COVERAGE in asked):
            return [ExplainFit()]
        if is_medical and (
            Feature.ESTIMATE in features
            or (asked.says("cheapest", "cheaper") and not asked.has(Cue.PERIOD) and len(features) == 1)
        ):
            return [ShowYearlyCosts()] if Feature.ESTIMATE in features else [*self._terms(), ShowYearlyCosts()]
        return self._terms()

    def _asks_what_was_chosen(self) -> bool:
        asked = self.asked
        is_mine = Cue.MY in asked and Cue.BE in asked and asked.has(Word.BENEFICIARY) and asked.says("who")
        did_choose = asked.says("did") and Cue.ME in asked and Cue.WANT in asked
        return (is_mine or did_choose) and not self.features

    def _asks_total(self) -> bool:
        asked = self.asked
        is_all = asked.says("total", "altogether", "so far", "everything", "all") and not self.plans
        is_interim = asked.says("until", "pending", "approved", "before") and self.scene.is_changing
        is_bare = self.scene.is_changing and not self.subjects and not asked.has(Cue.NUMBER)
        wants_figure = self._is_about_price() or asked.says("total")
        return wants_figure and (
            is_interim or ((is_all or is_bare) and not self.subjects and self.scene.elections.medical is not None)
        )

    def _life(self, *, is_specific: bool) -> list[Tool]:
        asked = self.asked
        multiples = [t.number.value for t in asked.find(Cue.NUMBER) if t.number and t.number.unit is Unit.TIMES]
        multiples += [int(term[Word.MULTIPLE]) for term in asked.find(Word.MULTIPLE) if Benefit.LIFE in self.topic]  # type: ignore[misc]
        is_life = Benefit.LIFE in self.subjects or (not self.subjects and Benefit.LIFE in self.topic)
        if multiples and (is_life or not self.subjects):
            return [PriceLife(multiple=multiples[0] if len(set(multiples)) == 1 else None)]
        wants_table = (
            self._is_about_price()
            or asked.has(Cue.MOST, Cue.NUMBER)
            or (asked.says("how much", "options") and not is_specific)
        )
        return [PriceLife()] if is_life and wants_table and (self.subjects or not is_specific) else []

    def _account(self, *, is_specific: bool) -> list[Tool]:
        asked = self.asked
        accounts = [benefit for benefit in self.named or self.topic if benefit in ACCOUNTS]
        gives = Word.EMPLOYER in asked and (
            asked.says("how much") or asked.has(Cue.WANT, Cue.VERB) or asked.says("match", "contribution")
        )
        if gives and not asked.says("leave", "see", "quit") and (accounts or self.topic in ([], [Benefit.MEDICAL])):
            return [AskAccountLimit.model_validate({"account": (accounts or [Benefit.HSA])[0].value})]
        if not accounts:
            return []
        account = accounts[0].value
        amounts = [
            amount
            for amount in read_amounts(asked)
            if amount.value >= 10 and not asked.says("age", "turn", "turns", "old")
        ]
        if amounts and (self._is_about_price() or not is_specific):
            period = amounts[0].period if asked.after(amounts[0].terms[0]) in amounts[0].terms else ""
            # Nobody means $3,000 each paycheck by "what is 3000 per paycheck?".
            per = Period(period) if period in list(Period) and amounts[0].value < _LARGEST_PER_PERIOD else None
            return [PriceAccount.model_validate({"account": account, "amount": amounts[0].value, "per": per})]
        if Cue.MOST in asked and self._is_about_price():
            return [PriceAccount.model_validate({"account": account, "maximum": True})]
        wants_limit = (
            asked.says("limit", "limits", "cap")
            or (Cue.MOST in asked and not asked.says("people"))
            or (asked.says("how much") and asked.says("can", "allowed"))
        )
        return [AskAccountLimit.model_validate({"account": account})] if wants_limit and not asked.says("age") else []

    def _terms(self) -> list[Tool]:
        wanted = [_PLAN_TERMS[feature] for feature in _PLAN_TERMS if feature in self.features]
        benefits = [benefit for benefit in self.topic if benefit in _WITH_PLANS]
        if (
            any(benefit in ACCOUNTS for benefit in self.named or self.topic)
            and not self.plans
            and Benefit.MEDICAL not in self.topic
            and not self.asked.says("which", "my", "our")
        ):
            wanted = [each for each in wanted if each[1] is PlanTerm.DEDUCTIBLE and self.asked.says("what", "how much")]
        elif Benefit.DENTAL in benefits and Benefit.MEDICAL not in benefits:
            wanted = [each for each in wanted if each[0] is Benefit.DENTAL]
            wanted += [(Benefit.DENTAL, PlanTerm.ANNUAL_MAXIMUM)] if Cue.MOST in self.asked and not wanted else []
        if Benefit.HSA in self.named and (self.plans or self.asked.says("which")):
            wanted.append((Benefit.MEDICAL, PlanTerm.HSA))
        if Feature.DOCUMENT in self.features:
            wanted += [(benefit, PlanTerm.DOCUMENT) for benefit in benefits or [Benefit.MEDICAL]]
        if (
            self._is_about_price()
            and not wanted
            and not (self.asked.says("pay", "get", "cover") and set(benefits) - {Benefit.MEDICAL})
        ):
            is_in_general = not self.topic and (self.asked.has(Word.COVERAGE, Word.FAMILY, Cue.RELATIVE, Word.ONESELF))
            wanted = [(benefit, PlanTerm.COST) for benefit in benefits or [Benefit.MEDICAL] * is_in_general]
        return [AskPlanTerm.model_validate({**self._about(benefit), "term": term}) for benefit, term in wanted]

    def _overview(self) -> list[Tool]:
        """The terms of whichever plans the question is about."""
        asked = self.asked
        benefits = [benefit for benefit in self.topic if benefit in _WITH_PLANS]
        is_about_plans = asked.has(Word.COVERAGE, Cue.ASK, Word.HEALTH_COST) or asked.says(
            "options", "differ", "which", "covers", "pay", "percent", "how long"
        )
        if not benefits and not self.topic and Word.COVERAGE in asked and asked.says("plans", "options"):
            benefits = [Benefit.MEDICAL]
        if not (self.subjects or is_about_plans):
            return []
        if not self.subjects and asked.says("glasses", "contacts", "frames", "lenses") and Benefit.VISION in benefits:
            benefits = [Benefit.VISION]
        return [ComparePlans.model_validate(self._about(benefit)) for benefit in benefits]

    def _about(self, benefit: Benefit) -> dict[str, object]:
        plans = [plan.code for plan in self.plans if plan.benefit is benefit]
        if (
            not plans
            and self.asked.says("my", "our")
            and self.scene.elections.takes(benefit)
            and benefit in HEALTH_PLANS
        ):
            plans = [str(self.scene.elections.choice(benefit))]
        return {"benefit": benefit.value, "plans": plans or None, "tier": self._tier()}

    def _tier(self) -> Tier | None:
        asked = self.asked
        if Word.FAMILY in asked:
            return Tier.FAMILY
        kinds = {term[Cue.RELATIVE] for term in asked.find(Cue.RELATIVE)}
        is_listed = (asked.has(Cue.US, Word.ONESELF) and Cue.AND in asked) or self.scene.tier is None
        if kinds and is_listed:
            return Tier.covering(partner=bool(kinds & {"spouse", "partner"}), children="child" in kinds)
        is_alone = Word.ONESELF in asked or (
            any(Cue.US in asked.after(only) or asked.after(only).text == "for" for only in asked.find(Cue.ONLY))
            and Cue.US in asked
        )
        return Tier.EMPLOYEE_ONLY if is_alone else None
