"""Find the benefits that a clause mentions, each with the plan that goes with it."""

from dataclasses import dataclass, field

from enrollment.interpreters.grammar import Clause, Cue, Mention, Term, read_amounts, use, word_set
from policy.rules.catalog import Plan
from policy.rules.codes import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit

from .plans import adjacent_topics, candidates, is_distinctive, plan_runs, priced_at
from .scene import Scene
from .tags import ANY_ACCOUNT, ANY_DISABILITY, ANY_FSA, Word

#: Disability, but only where disability is being discussed.
_CLIPPED_TERMS = ("short", "long")
_COMPARATIVES = word_set("cheaper pricier fancier nicer smaller lower higher bigger more less upgrade downgrade")


@dataclass(slots=True)
class Pick:
    mention: Mention
    benefits: tuple[Benefit, ...]
    value: object = None
    #: The plans that the words could mean.
    plans: list[Plan] = field(default_factory=list)
    sure: bool = True
    #: No benefit was named: the open question supplied it.
    bare: bool = False
    #: It comes from a collective word, such as "both" or "disability".
    loose: bool = False


def benefits_of(term: Term, scene: Scene) -> tuple[Benefit, ...]:
    name = term[Word.BENEFIT]
    if name == ANY_DISABILITY:
        return DISABILITY
    if name == ANY_ACCOUNT:
        return (scene.open_account,) if scene.open_account else ()
    if name == ANY_FSA:
        return (scene.fsa_meant,)
    if term.text in _CLIPPED_TERMS and not scene.is_changing and set(DISABILITY).isdisjoint(scene.open):
        return ()
    return tuple(map(Benefit, term.values(Word.BENEFIT)))


def benefits_in(clause: Clause, scene: Scene) -> list[Benefit]:
    return list(dict.fromkeys(benefit for term in clause.find(Word.BENEFIT) for benefit in benefits_of(term, scene)))


class Picker:
    """Collects one clause's picks. `recent` holds the benefits of the clause before, which a bare value may be for."""

    def __init__(self, clause: Clause, scene: Scene, recent: tuple[Benefit, ...]) -> None:
        self.clause, self.scene, self.recent = clause, scene, recent
        self._settle_the_hsa()
        #: The words that name a benefit.
        self.topics = {
            term: benefits
            for term in clause.find(Word.BENEFIT)
            if self._is_topic(term) and (benefits := benefits_of(term, scene))
        }
        #: Those of them that already belong to a pick.
        self.bound: set[Term] = set()
        self.picks: list[Pick] = []

    def _settle_the_hsa(self) -> None:
        """Asked which plan, "the HSA" is the plan that comes with one."""
        clause = self.clause
        if self.scene.open != (Benefit.MEDICAL,) or clause.has(Cue.OPTION, Cue.NUMBER, Cue.MOST, Cue.NOT, Cue.DROP):
            return
        for term in clause.find(Word.BENEFIT):
            if term[Word.BENEFIT] == Benefit.HSA and clause.before(term).text == "the":
                term.senses = {Word.TRAIT: "hsa", Cue.OPTION: ""}
                clause.tags.update(term.senses)

    def _is_topic(self, term: Term) -> bool:
        if term[Word.BENEFIT] == ANY_ACCOUNT and self.clause.before(term)[Word.BENEFIT] in (*ACCOUNTS, ANY_FSA):
            term.used = True  # "FSA account"
        is_adjective = term.text in ("health", "medical") and self.clause.after(term).is_any(Cue.UNKNOWN, Cue.RELATED)
        # "Long term I'd like 3x" is about the future.
        is_adverb = term.text.endswith(" term") and Cue.ME in self.clause.after(term) and Cue.NUMBER in self.clause
        return not (term.used or is_adjective or is_adverb)

    def names(self, benefit: Benefit) -> bool:
        return (benefit,) in self.topics.values()

    def add(self, terms: list[Term], benefit: Benefit, value: object, *, sure: bool = True) -> Pick:
        """Record a value, joined to the word for its benefit if the clause has one that is free."""
        topic = next((term for term, benefits in self.topics.items() if benefits == (benefit,)), None)
        pick = Pick(Mention(self.clause, terms, specific=True), (benefit,), value, sure=sure, bare=topic is None)
        lead = self.clause.before(terms[0])
        while Cue.FILLER in lead:
            lead = self.clause.before(lead)
        if lead.is_any(Cue.FROM, Cue.INSTEAD_OF) or (lead.text == "to" and self.picks and self.clause.says("prefer")):
            use([lead, *terms])  # named only for contrast
            return pick
        if topic and topic not in self.bound:
            self.bound.add(topic)
            pick.mention.terms = sorted([*terms, topic], key=lambda term: term.start)
        self.picks.append(pick)
        return pick

    def pick_plans(self) -> None:
        for run in plan_runs(self.clause):
            plans = next(filter(None, (candidates(run, self.scene, scope) for scope in self._scopes(run))), [])
            if len({plan.benefit for plan in plans}) == 1:
                pick = self.add(run, plans[0].benefit, plans[0].code if len(plans) == 1 else None)
                pick.plans, pick.bare = plans, pick.bare and not is_distinctive(run)
                pick.sure = Word.PLAN in run[0] or is_distinctive(run) or self._singles_out(run[0], plans[0])
        for amount in read_amounts(self.clause):
            term, noun = amount.terms[0], self.clause.after(amount.terms[-1])
            has_noun = noun.text in ("one", "plan", "option") or noun in self.topics
            if (
                has_noun
                and self.clause.before(term).text == "the"
                and len(plans := priced_at(amount.value, self.scene)) == 1
            ):
                self.add([term], plans[0].benefit, plans[0].code).plans = plans
                use(amount.terms)

    def _singles_out(self, trait: Term, plan: Plan) -> bool:
        """ "A low deductible" is a wish and not a plan, and "the cheaper one" picks only out of two."""
        is_comparative = trait.text.partition(" ")[0] in _COMPARATIVES
        is_one_of_many = is_comparative and len(self.scene.terms.offered(plan.benefit)) > 2
        return self.clause.before(trait).text != "a" and not is_one_of_many

    def _scopes(self, run: list[Term]) -> list[tuple[Benefit, ...]]:
        """Where to look for the plan, nearest first. An everyday word such as "basic" needs something to lean on."""
        clause, scene = self.clause, self.scene
        beside, following = adjacent_topics(run, clause), clause.after(run[-1])
        scopes = [self.topics[topic] for topic in beside if topic in self.topics]
        if is_distinctive(run) or following not in beside:  # "premium vision" is no dental plan
            named = tuple(benefit for benefits in self.topics.values() for benefit in benefits)
            scopes += [named, scene.open, self.recent, scene.focus]
        is_called_a_plan = Cue.CHANGE in clause or (Cue.WANT in clause and Word.COVERAGE in following)
        if is_distinctive(run) or (Word.PLAN in run[0] and is_called_a_plan):
            scopes.append(HEALTH_PLANS)
        return scopes

    def finish(self) -> list[Pick]:
        """Add the benefits that were named with no value, and those that "both" or "the rest" stands for."""
        clause = self.clause
        for term, benefits in self.topics.items():
            if term not in self.bound:
                is_counted = len(term.values(Word.BENEFIT)) > 1 or (len(benefits) > 1 and clause.says("both"))
                use(clause.find(Cue.BOTH) if is_counted else ())
                is_vague = term[Word.BENEFIT] == ANY_ACCOUNT or term.text in _CLIPPED_TERMS
                mention = Mention(clause, [term], specific=is_counted)
                self.picks.append(Pick(mention, benefits, bare=is_vague, loose=len(benefits) > 1 and not is_counted))
        for term in clause.find(Cue.BOTH, Cue.ALL, Cue.REST, Cue.NONE):
            scope = self.recent if len(self.recent) > 1 and Cue.BOTH in term else self.scene.open
            if self._stands_alone(term) and len(scope) > 1 and (Cue.NONE not in term or Cue.EXCEPT in clause):
                self.picks.append(
                    Pick(Mention(clause, [term], specific=Cue.BOTH in term), scope, bare=True, loose=True)
                )
        return sorted(self.picks, key=lambda pick: pick.mention.terms[0].start)

    def _stands_alone(self, collective: Term) -> bool:
        """In "both dental and vision" and "the whole 5k" it only introduces what follows."""
        following = self.clause.after(collective)
        while following.text in ("the", "of", "my", "for"):
            following = self.clause.after(following)
        if following.is_any(Word.BENEFIT, Word.PLAN, Cue.NUMBER) or Word.BENEFIT in self.clause.before(collective):
            collective.used |= Cue.NONE not in collective
            return False
        if Cue.ALL in collective and Cue.BE in self.clause.before(collective):  # "basic is all"
            return False
        return not collective.used and not following.is_any(Cue.PERSON, Cue.US)
