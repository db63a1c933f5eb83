"""Find the benefits that a clause mentions, each with the plan, amount or multiple that goes with it."""

from dataclasses import dataclass, field
from decimal import Decimal

from enrollment.interpreters.grammar import Amount, Clause, Cue, Mention, Term, Unit, read_amounts, use
from policy.rules.catalog import Plan
from policy.rules.terms import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit, Period

from .answers import Cover, Multiple, Sum
from .plans import adjacent_topics, candidates, is_distinctive, plan_runs, priced_at
from .scene import Scene
from .sums import most_allowed, sum_of
from .words import ANY_ACCOUNT, ANY_DISABILITY, ANY_FSA, Word

_PRICED = (*ACCOUNTS, Benefit.LIFE)
_LARGEST_MULTIPLE = 20


@dataclass(slots=True)
class Pick:
    mention: Mention
    benefits: tuple[Benefit, ...]
    value: object = None
    #: The plans that the words could mean, when they do not settle on one.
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
    if term.text in ("short", "long") and not (scene.is_changing or set(DISABILITY) & set(scene.open)):
        return ()
    return tuple(map(Benefit, term.values(Word.BENEFIT)))


def benefits_in(clause: Clause, scene: Scene) -> list[Benefit]:
    return list(dict.fromkeys(benefit for term in clause.find(Word.BENEFIT) for benefit in benefits_of(term, scene)))


class Picker:
    """Reads one clause. `recent` holds the benefits of the clause before, which a bare value may belong to."""

    def __init__(self, clause: Clause, scene: Scene, recent: tuple[Benefit, ...]) -> None:
        self.clause, self.scene, self.recent = clause, scene, recent
        self.topics = self._topics()
        self.bound: set[Term] = set()
        self.picks: list[Pick] = []

    def read(self) -> list[Pick]:
        self._hsa_as_a_plan()
        for run in plan_runs(self.clause):
            self._plan(run)
        self._plans_by_price()
        self._multiples()
        self._amounts()
        for term, benefits in self.topics.items():
            if term not in self.bound:
                is_counted = len(term.values(Word.BENEFIT)) > 1 or Cue.BOTH in self.clause.before(term)
                mention = Mention(self.clause, [term], specific=is_counted)
                is_vague = term[Word.BENEFIT] == ANY_ACCOUNT or term.text in ("short", "long")
                self.picks.append(Pick(mention, benefits, bare=is_vague, loose=len(benefits) > 1 and not is_counted))
        self._collectives()
        return sorted(self.picks, key=lambda pick: pick.mention.terms[0].start)

    def _topics(self) -> dict[Term, tuple[Benefit, ...]]:
        topics = {}
        for term in self.clause.find(Word.BENEFIT):
            if term[Word.BENEFIT] in (ANY_ACCOUNT, ANY_FSA) and self.clause.before(term)[Word.BENEFIT] in (
                *ACCOUNTS,
                ANY_FSA,
            ):
                term.used = term[Word.BENEFIT] == ANY_ACCOUNT or Benefit.HSA not in self.clause.before(term).text
            elif term.text in ("health", "medical") and self.clause.after(term).is_any(Cue.UNKNOWN, Cue.RELATED):
                continue  # "health scare"
            elif not term.used and (benefits := benefits_of(term, self.scene)):
                topics[term] = benefits
        return topics

    def _hsa_as_a_plan(self) -> None:
        """Asked which plan, "the HSA" is the plan that comes with one."""
        if self.scene.open != (Benefit.MEDICAL,) or self.clause.has(
            Cue.OPTION, Cue.NUMBER, Cue.MOST, Cue.NOT, Cue.DROP
        ):
            return
        for term in [term for term, benefits in self.topics.items() if benefits == (Benefit.HSA,)]:
            if self.clause.before(term).text == "the":
                del self.topics[term]
                term.senses = {Word.TRAIT: "hsa", Cue.OPTION: ""}
                self.clause.tags.update(term.senses)

    def _add(self, terms: list[Term], benefit: Benefit, value: object, *, sure: bool = True) -> Pick:
        """Record a value, joined to the word for its benefit if the clause has one that is free."""
        lead = self.clause.before(terms[0])
        while Cue.FILLER in lead:
            lead = self.clause.before(lead)
        topic = next((t for t, benefits in self.topics.items() if benefits == (benefit,)), None)
        pick = Pick(Mention(self.clause, terms, specific=True), (benefit,), value, sure=sure, bare=topic is None)
        if lead.is_any(Cue.FROM, Cue.INSTEAD_OF) or (lead.text == "to" and self.picks and self.clause.says("prefer")):
            use([lead, *terms])  # named only for contrast
            return pick
        if topic and topic not in self.bound:
            self.bound.add(topic)
            pick.mention.terms = sorted([*terms, topic], key=lambda term: term.start)
        self.picks.append(pick)
        return pick

    def _plan(self, run: list[Term]) -> None:
        named = [b for benefits in self.topics.values() for b in benefits if b in HEALTH_PLANS]
        beside = adjacent_topics(run, self.clause)
        scopes = [self.topics[topic] for topic in beside if topic in self.topics]
        if is_distinctive(run) or self.clause.after(run[-1]) not in beside:  # "premium vision" is no dental plan
            scopes += [tuple(named), self.scene.open, self.recent, self.scene.focus]
        if is_distinctive(run) or (Word.PLAN in run[0] and self._names_a_plan_outright(run)):
            scopes.append(HEALTH_PLANS)
        plans = next(filter(None, (candidates(run, self.scene, scope) for scope in scopes)), [])
        if len({plan.benefit for plan in plans}) == 1:
            pick = self._add(run, plans[0].benefit, plans[0].code if len(plans) == 1 else None)
            pick.plans, pick.bare = plans, pick.bare and not is_distinctive(run)

    def _plans_by_price(self) -> None:
        for amount in read_amounts(self.clause):
            term, noun = amount.terms[0], self.clause.after(amount.terms[-1])
            is_a_plan = self.clause.before(term).text == "the" and (
                noun.text in ("one", "plan", "option") or noun in self.topics
            )
            if is_a_plan and len(plans := priced_at(amount.value, self.scene)) == 1:
                self._add([term], plans[0].benefit, plans[0].code).plans = plans
                use(amount.terms)

    def _names_a_plan_outright(self, run: list[Term]) -> bool:
        return Cue.CHANGE in self.clause or (Cue.WANT in self.clause and Word.COVERAGE in self.clause.after(run[-1]))

    def _multiples(self) -> None:
        clause, scene = self.clause, self.scene
        is_named = (Benefit.LIFE,) in self.topics.values()
        is_about_life = (
            is_named
            or Benefit.LIFE in (*scene.open, *self.recent, *(() if scene.open else scene.focus))
            or Word.SALARY in clause
        )
        has_account = any(benefits[0] in ACCOUNTS for benefits in self.topics.values())
        for term in clause.terms:
            number = term.number
            if Cue.LEAST in term and is_named and not clause.has(Cue.NUMBER):
                self._add([term], Benefit.LIFE, Multiple(Decimal(1)))
            if term.used or not (number or term.is_any(Word.MULTIPLE, Word.GUARANTEED)):
                continue
            if number and number.unit is Unit.TIMES:
                is_multiple = is_about_life or "x" in term.text.split()
            elif number:
                is_alone = Cue.NUMBER in term or (is_named and Word.BENEFIT not in clause.after(term))
                is_small = number.unit is Unit.PLAIN and number.value <= _LARGEST_MULTIPLE
                is_multiple = is_about_life and is_alone and is_small and not has_account
            else:
                is_multiple = is_about_life and not has_account
            if is_multiple and Word.GUARANTEED in term and clause.has(Cue.NUMBER, Word.MULTIPLE):
                term.used = True
            elif is_multiple:
                if Word.GUARANTEED in term:
                    clause.use(Cue.MOST)
                given = term[Word.MULTIPLE] or scene.terms.life_guaranteed_multiple
                pick = self._add([term], Benefit.LIFE, Multiple(number.value if number else Decimal(given)))
                pick.bare &= not (number and number.unit is Unit.TIMES)
                term.used = True

    def _amounts(self) -> None:
        amounts: list[Amount | Term] = [*read_amounts(self.clause)]
        mosts = [term for term in self.clause.find(Cue.MOST) if not term.used]
        if mosts and any(pick.benefits == (Benefit.LIFE,) for pick in self.picks):
            use(mosts if Multiple(Decimal(self.scene.terms.life_max_multiple)) == self.picks[-1].value else ())
        else:
            amounts += mosts
        if not amounts:
            self._rescale()
            return
        amounts.sort(key=lambda amount: (amount if isinstance(amount, Term) else amount.terms[0]).start)
        named = [found[0] for term, found in self.topics.items() if found[0] in _PRICED and term not in self.bound]
        named = list(dict.fromkeys(named))
        if len(named) == len(amounts):
            owners = named
        elif len(named) > 1:
            owners = [self._nearest(amount) for amount in amounts]
        elif owner := next(iter(named), None) or self._unnamed_owner():
            owners = [owner] * len(amounts)
        else:
            return
        for amount, owner in zip(amounts, owners, strict=True):
            self._amount(amount, owner, sure=len(named) in (0, 1, len(amounts)))
        if owners[0] in ACCOUNTS:
            self._drop_purposes()

    def _amount(self, amount: Amount | Term, owner: Benefit, *, sure: bool) -> None:
        value: object
        if isinstance(amount, Term):
            most = Multiple(Decimal(self.scene.terms.life_max_multiple))
            self._add([amount], owner, most if owner is Benefit.LIFE else most_allowed(owner, self.scene), sure=sure)
            self.clause.use(Cue.PERIOD, Cue.OFF if self.clause.says("out") else Cue.MOST)
            return
        if owner is Benefit.LIFE:
            value, is_plain = self._cover(amount.value), not amount.period and not amount.doubtful
        else:
            value, is_plain = sum_of(amount, owner, self.clause, self.scene)
        self._add([amount.terms[0]], owner, value, sure=sure and is_plain)
        use(amount.terms)

    def _rescale(self) -> None:
        """ "Cut the HSA in half", "double my HSA"."""
        held = [found[0] for found in self.topics.values() if self.scene.elections.amount(found[0])]
        for term in self.clause.terms if len(held) == 1 else ():
            is_half = term[Cue.FRACTION] == "50" and self.clause.before(term).text in ("in", "by")
            if is_half or term.text == "double":
                yearly = self.scene.elections.amount(held[0]) * (Decimal("0.5") if is_half else 2)
                self._add([term], held[0], Sum(yearly, Period.YEAR, yearly))

    def _cover(self, dollars: Decimal) -> Multiple | Cover:
        salary = self.scene.employee.annual_salary
        return Multiple(dollars // salary) if salary and not dollars % salary else Cover(dollars)

    def _nearest(self, amount: Amount | Term) -> Benefit:
        place = (amount if isinstance(amount, Term) else amount.terms[0]).start
        priced = [term for term, benefits in self.topics.items() if benefits[0] in _PRICED]
        return self.topics[min(priced, key=lambda term: abs(term.start - place))][0]

    def _unnamed_owner(self) -> Benefit | None:
        for scope in (self.recent, self.scene.open or self.scene.focus):
            if len(priced := [benefit for benefit in scope if benefit in _PRICED]) == 1:
                return priced[0]
        return None

    def _drop_purposes(self) -> None:
        """In "$500 for dental work" the benefit says what the money is for. It is not being chosen."""
        is_purpose = False
        for term in self.clause.terms:
            is_purpose |= term.text in ("for", "toward", "towards", "cover")
            term.used |= is_purpose and term.is_any(Word.HEALTH_COST, Word.CARE_COST, Cue.PERSON, Cue.THEIR)
            if is_purpose and term in self.topics and term not in self.bound and self.topics[term][0] in HEALTH_PLANS:
                self.bound.add(term)
                term.used = True

    def _collectives(self) -> None:
        clause = self.clause
        for term in clause.find(Cue.BOTH, Cue.ALL, Cue.REST, Cue.NONE):
            following = clause.after(term)
            while following.text in ("the", "of", "my", "for"):
                following = clause.after(following)
            if (
                following.is_any(Word.BENEFIT, Word.PLAN, Cue.NUMBER, Cue.MOST)
                and (following.used or Word.BENEFIT in following or Word.PLAN in following)
                and clause.after(term).text != "at"
            ) or Word.BENEFIT in clause.before(term):
                term.used |= Cue.NONE not in term
                continue
            scope = self.recent if len(self.recent) > 1 and Cue.BOTH in term else self.scene.open
            if term.used or len(scope) < 2 or following.is_any(Cue.PERSON, Cue.US):
                continue
            if Cue.NONE not in term or Cue.EXCEPT in clause:
                self.picks.append(
                    Pick(Mention(clause, [term], specific=Cue.BOTH in term), scope, bare=True, loose=True)
                )
