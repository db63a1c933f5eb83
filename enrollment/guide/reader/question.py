"""What a question is about: which benefits, plans and terms it names or leans on."""

from functools import cached_property

from enrollment.interpreters.grammar import Clause, Cue, Message, Relation, Term
from policy.rules.catalog import Plan
from policy.rules.codes import HEALTH_PLANS, Benefit, Tier

from .picks import benefits_in
from .plans import candidates, is_distinctive, plan_runs
from .scene import Scene
from .tags import Feature, Word

_FEATURE_OF_TRAIT = {
    "low_deductible": Feature.DEDUCTIBLE,
    "low_maximum": Feature.OUT_OF_POCKET,
    "orthodontia": Feature.ORTHODONTIA,
    "network_only": Feature.NETWORK,
    "cheapest": Feature.PRICE,
    "dearest": Feature.PRICE,
    "recommended": Feature.ADVICE,
    "richest": Feature.ADVICE,
}


class Question:
    def __init__(self, message: Message, scene: Scene, clauses: list[Clause]) -> None:
        self.message, self.scene = message, scene
        #: All that was asked, as one clause.
        self.asked = Clause([term for clause in clauses for term in clause.terms], sentence=0)
        self.asked.tags = {tag for clause in clauses for tag in clause.tags}
        # In "The PPO looks good. What's its deductible?" the subject is outside the question.
        context = clauses if self.asked.has(Word.BENEFIT, Word.PLAN) else message.clauses
        for term in message.terms:
            term.used = False
        self.named = list(dict.fromkeys(benefit for clause in context for benefit in benefits_in(clause, scene)))
        self.plans: list[Plan] = []
        for clause in context:
            for run in plan_runs(clause):
                self._add_plans(run, clause)
        terms = [term for term in self.asked.terms if not term.used]
        self.features = {term[Word.FEATURE] or _FEATURE_OF_TRAIT.get(term[Word.TRAIT], "") for term in terms} - {""}
        #: The benefits that it names, itself or through a plan.
        self.subjects = list(dict.fromkeys([*(plan.benefit for plan in self.plans), *self.named]))
        #: Those, or else the ones under discussion.
        self.benefits = self.subjects or list(scene.open or scene.focus)

    def _add_plans(self, run: list[Term], clause: Clause) -> None:
        run = [term for term in run if Word.PLAN in term or term[Word.TRAIT] == "hsa"]
        nearby = (*self.named, *self.scene.open)
        if not run or (Word.FEATURE in run[0] and Benefit.DENTAL not in nearby):  # "the premium" is a price
            return
        anywhere = HEALTH_PLANS if is_distinctive(run) or Word.COVERAGE in clause.after(run[-1]) else ()
        scopes = (self.named, self.scene.open, anywhere)
        found = next(filter(None, (candidates(run, self.scene, scope) for scope in scopes)), [])
        self.plans += [plan for plan in found if plan not in self.plans]
        for term in run:
            term.used = bool(found)

    def says(self, *texts: str) -> bool:
        return self.asked.says(*texts)

    def has(self, *tags: str) -> bool:
        return self.asked.has(*tags)

    @property
    def is_about_medical(self) -> bool:
        return self.benefits in ([], [Benefit.MEDICAL])

    @cached_property
    def asks_price(self) -> bool:
        if self.says("when", "how long"):
            return False
        if Feature.PRICE in self.features or any(t[Cue.PERIOD] != "year" for t in self.asked.find(Cue.PERIOD)):
            return True
        asks_how_much = self.says("how much") and not self.says("should", "can", "need")
        return not self.features and (asks_how_much or (self.says("pay") and self.has(Cue.ME)))

    @cached_property
    def asks_meaning(self) -> bool:
        """ "What is a deductible?", as against "what is the deductible?"."""
        words = " ".join(term.text for term in self.asked.terms).split()
        is_indefinite = words[:2] in (["what", "is"], ["what", "are"]) and words[2:3] not in (["the"], ["my"])
        compares_terms = self.has(Cue.ASK) and len(self.features) > 1
        return (
            is_indefinite
            or compares_terms
            or self.says("mean", "means", "meaning", "define", "explain", "stand", "work")
        )

    def about(self, benefit: Benefit) -> dict[str, object]:
        """The arguments that say which plans, and for whom."""
        plans = [plan.code for plan in self.plans if plan.benefit is benefit]
        if not plans and self.says("my", "our") and benefit in HEALTH_PLANS and self.scene.elections.takes(benefit):
            plans = [str(self.scene.elections.choice(benefit))]
        return {"benefit": benefit.value, "plans": plans or None, "tier": self._tier()}

    def _tier(self) -> Tier | None:
        asked = self.asked
        if Word.FAMILY in asked:
            return Tier.FAMILY
        kinds = asked.relations
        is_a_list = asked.has(Cue.US, Word.ONESELF) and Cue.AND in asked
        if kinds and (is_a_list or self.scene.tier is None):
            has_partner = not kinds.isdisjoint((Relation.SPOUSE, Relation.PARTNER))
            return Tier.covering(partner=has_partner, children=Relation.CHILD in kinds)
        following = [asked.after(only) for only in asked.find(Cue.ONLY)]
        is_only_me = Cue.US in asked and any(Cue.US in term or term.text in ("for", "cover") for term in following)
        return Tier.EMPLOYEE_ONLY if is_only_me or Word.ONESELF in asked else None
