"""What a question is about: which benefits, plans and terms it names or leans on."""

from functools import cached_property
from typing import Any

from enrollment.guide.reader.benefit_names import Meaning, Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Feature, Trait, Word
from enrollment.interpreters.grammar import Clause, Cue, Relation
from policy.rules.codes import ACCOUNTS, HEALTH_PLANS, MEDICAL, HouseholdShape

_FEATURE_OF_TRAIT: dict[str, str] = {
    Trait.LOW_DEDUCTIBLE: Feature.DEDUCTIBLE,
    Trait.LOW_MAXIMUM: Feature.OUT_OF_POCKET,
    Trait.ORTHODONTIA: Feature.ORTHODONTIA,
    Trait.NETWORK_ONLY: Feature.NETWORK,
    Trait.CHEAPEST: Feature.PRICE,
    Trait.DEAREST: Feature.PRICE,
    Trait.RECOMMENDED: Feature.ADVICE,
    Trait.RICHEST: Feature.ADVICE,
}


class Question:
    def __init__(self, context: ReadingContext, named: list[Named], clauses: list[Clause]) -> None:
        self.context, self.message = context, context.message
        #: All that was asked, as one clause.
        self.asked = Clause([term for clause in clauses for term in clause.terms], sentence=0)
        self.asked.tags = {tag for clause in clauses for tag in clause.tags}
        for term in self.message.terms:
            term.used = term in context.slots and term.text == str(context.year)
        named = [each for each in named if not _is_a_term(each)]
        # In "The PPO looks good. What's its deductible?" the subject is outside the question.
        named = [each for each in named if each.clause in clauses] or named
        meanings = list(dict.fromkeys(meaning for each in named for meaning in each.meanings))
        self.named = [each.benefit for each in meanings if not each.plan]
        self.plans: list[Meaning] = [each for each in meanings if each.plan]
        for term in (term for each in named if each.is_a_plan for term in each.terms):
            term.used = term[Word.TRAIT] != Trait.RECOMMENDED
        terms = [term for term in self.asked.terms if not term.used]
        self.features = {term[Word.FEATURE] or _FEATURE_OF_TRAIT.get(term[Word.TRAIT], "") for term in terms} - {""}
        #: The benefits that it names, itself or through a plan.
        self.subjects = list(dict.fromkeys([*(each.benefit for each in self.plans), *self.named]))
        #: Those, or else the ones under discussion.
        self.benefits = self.subjects or context.in_discussion
        self.with_plans = [code for code in self.benefits if code not in ACCOUNTS]

    def says(self, *texts: str) -> bool:
        return self.asked.says(*texts)

    def has(self, *tags: str) -> bool:
        return self.asked.has(*tags)

    @property
    def is_about_medical(self) -> bool:
        return self.benefits in ([], [MEDICAL])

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

    def about(self, benefit: str) -> dict[str, Any]:
        """The arguments that say which plans, and for whom."""
        plans = [each.plan for each in self.plans if each.benefit == benefit]
        if not plans and self.says("my", "our") and benefit in HEALTH_PLANS and self.context.elections.takes(benefit):
            plans = [self.context.elections.choice(benefit).plan]
        return {"benefit": benefit, "plans": plans or None, "tier": self._tier(), "plan_year": self.context.year}

    def _tier(self) -> HouseholdShape | None:
        asked = self.asked
        if Word.FAMILY in asked:
            return HouseholdShape.FAMILY
        kinds = asked.relations
        is_a_list = asked.has(Cue.US, Word.ONESELF) and Cue.AND in asked
        if kinds and (is_a_list or self.context.household.tier is None):
            has_partner = not kinds.isdisjoint((Relation.SPOUSE, Relation.PARTNER))
            return HouseholdShape.covering(partner=has_partner, children=Relation.CHILD in kinds)
        following = [asked.after(only) for only in asked.find(Cue.ONLY)]
        is_only_me = Cue.US in asked and any(Cue.US in term or term.text in ("for", "cover") for term in following)
        return HouseholdShape.EMPLOYEE_ONLY if is_only_me or Word.ONESELF in asked else None


def _is_a_term(named: Named) -> bool:
    """In a question, "the copay" and "the premium" are terms of any plan, though a plan may be called that."""
    tags = (Word.HEALTH_COST,) if named.sure else (Word.HEALTH_COST, Word.FEATURE, Word.TRAIT, Word.COMMON)
    return all(term.is_any(*tags) for term in named.terms)
