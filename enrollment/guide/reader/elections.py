"""Plans, amounts and waivers, for any benefit."""

from collections.abc import Sequence

from enrollment.guide.reader.amounts import Quantity, find_quantities, pick_of, sells_multiples, takes_quantity
from enrollment.guide.reader.benefit_names import Named, open_plans
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import OneOf, Pick
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.tools.questions import AskPlanTerm, ComparePlans, PriceAccount, PriceCover
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Clause,
    Cue,
    Mention,
    Mood,
    Relation,
    Stance,
    Term,
    Unit,
    cues_in,
    stance_of,
    take_stances,
    use,
)
from policy.rules.codes import ACCOUNTS, AMOUNT, DEPENDENT_CARE, HEALTH_PLANS, MEDICAL, WAIVED, Insured

_INSURED = {Relation.SPOUSE: Insured.PARTNER, Relation.PARTNER: Insured.PARTNER, Relation.CHILD: Insured.CHILDREN}
_ON_TOPIC = (Cue.TOPIC, Cue.RELATED, Cue.PERIOD)
_HEALTH_COST_IS_NOT_CARE = (
    "That is a healthcare expense, so I haven't saved it. A dependent-care FSA pays only for care that lets you work, "
    "such as day care. Medical, dental and vision costs belong in an HSA or a healthcare FSA."
)
_OWN_MONEY_ONLY = "I haven't saved that. Please give only what comes from your own pay, without your employer's money."


class Elections:
    def __init__(self, context: ReadingContext, named: list[Named]) -> None:
        self.context, self.ballot, self.everything_named = context, context.ballot, named
        for clause in context.choosing:
            _read_drop_as_lower(clause)
        self.quantities = [each for clause in context.choosing for each in find_quantities(clause)]
        unused = [each for each in named if each.clause in context.choosing and not each.terms[0].used]
        self.named = [each for each in unused if not self._is_a_purpose(each)]
        self.mentions: dict[Named | Quantity, Mention] = {}

    def vote(self) -> None:
        subjects = {each: codes for each in self.quantities if (codes := self._subjects(each))}
        for thing in sorted([*self.named, *subjects], key=lambda each: each.terms[0].start):
            is_specific = isinstance(thing, Quantity) or thing.is_a_plan
            self.mentions[thing] = Mention(thing.clause, thing.terms, specific=is_specific)
        take_stances(list(self.mentions.values()))
        for named in self.named:
            self._vote_on_name(named, subjects)
        for quantity, codes in subjects.items():
            self._vote_on_quantity(quantity, codes)
        for thing, mention in self.mentions.items():
            if mention.stance is Stance.UNCLEAR:
                for term in thing.terms:
                    term.used = False
            elif isinstance(thing, Quantity):
                thing.fill(self.context)
            else:
                self.context.fill(Slot.PLAN if thing.is_a_plan else Slot.NAME, thing.terms)
        for clause in self.context.choosing:
            if all(mention.clause is not clause for mention in self.mentions.values()):
                self._vote_on_bare_answer(clause)
        self._vote_on_the_others()

    def _cast(
        self, picks: Sequence[Pick], clause: Clause, *, sure: bool, bare: bool = False, implied: bool = False
    ) -> None:
        benefits = tuple(dict.fromkeys(each.benefit for each in picks))
        value = picks[0] if len(picks) == 1 else OneOf(tuple(picks))
        slot, refuses = benefits[0] if len(benefits) == 1 else benefits, all(each.is_waiver for each in picks)
        self.ballot.cast(slot, value, clause, sure=sure, refuses=refuses, bare=bare, implied=implied)

    # Names

    def _is_a_purpose(self, named: Named) -> bool:
        """In "$500 for glasses and dental", dental is what the money is for."""
        sums = [each for each in self.quantities if each.clause is named.clause and not each.is_multiple]
        purposes = [term for term in named.clause.terms if term.text in ("for", "toward", "towards", "cover")]
        if not (sums and purposes and sums[0].terms[0].start < purposes[0].start < named.terms[0].start):
            return False
        return not named.is_a_plan and set(named.benefits) <= set(HEALTH_PLANS)

    def _vote_on_name(self, named: Named, subjects: dict[Quantity, list[str]]) -> None:
        mention, clause = self.mentions[named], named.clause
        if any(each.clause is clause and not set(codes).isdisjoint(named.benefits) for each, codes in subjects.items()):
            return  # the amount says what is wanted of it
        codes = self._for_whom(named.benefits, named.terms[-1], clause)
        is_of_someone = Cue.PERSON in clause.before(named.terms[0], 2) and clause.before(named.terms[0]).text == "'s"
        takes_someone_off = mention.stance is Stance.REFUSE and any(Cue.PERSON in term for term in clause.unread)
        if not codes or is_of_someone or (takes_someone_off and clause.has(Cue.OFF, Cue.FROM)):
            mention.stance = Stance.UNCLEAR
        sure, is_a_plan = named.sure and codes == named.benefits, named.is_a_plan and codes == named.benefits
        if mention.stance is Stance.REFUSE:
            # "No premium dental" refuses a plan and not the benefit, unless it is the only one or the one held.
            is_the_only = all(len(open_plans(code, self.context)) < 2 for code in codes)
            is_held = any(self.context.elections.choice(each.benefit).plan == each.plan for each in named.meanings)
            if is_a_plan and not is_the_only:
                codes, sure = codes if is_held and Cue.DROP in clause else [], False
            is_all = len(codes) == 1 or named.has(Word.EVERY_KIND) or named.terms[0].text == "disability"
            for group in ([code] for code in codes) if is_all else [codes]:
                self._cast([Pick(code, WAIVED) for code in group], clause, sure=sure, implied=is_a_plan)
        elif mention.stance is Stance.KEEP and not is_a_plan and all(map(self.context.elections.takes, codes)):
            for code in codes:
                self.ballot.cast(code, OneOf(), clause, implied=True)
        elif mention.stance in (Stance.TAKE, Stance.KEEP) and not (
            mention.stance is Stance.KEEP and (Cue.CHANGE in clause or clause.says("leave", "leaving"))
        ):
            if is_a_plan:
                self._cast([self._plan(*each) for each in named.meanings], clause, sure=sure, bare=not sure)
            elif codes:
                for group in ([code] for code in codes) if named.has(Word.EVERY_KIND) else [codes]:
                    picks = [pick for code in group for pick in self._wanted(code)]
                    self._cast(picks, clause, sure=sure, implied=len(picks) > 1 or picks[0].is_bare)

    def _plan(self, code: str, plan: str) -> Pick:
        """An amount of coverage is chosen by its size, so its only plan's name says no more than its own."""
        is_only_a_name = takes_quantity(code, None, self.context) and len(open_plans(code, self.context)) < 2
        return Pick(code) if is_only_a_name else Pick(code, plan)

    def _wanted(self, code: str) -> list[Pick]:
        return [self._plan(code, plan.code) for plan in open_plans(code, self.context)] or [Pick(code)]

    def _for_whom(self, codes: list[str], last: Term, clause: Clause) -> list[str]:
        """ "1x for my wife" is about the benefit that insures her, if there is one, and never the employee's own."""
        benefits = self.context.plan_year.benefits
        if not any(each.code in codes and each.kind == AMOUNT for each in benefits):
            return codes
        tail = [term for term in clause.terms if term.start > last.start and not term.is_any(Cue.FILLER, Cue.MY)]
        tail = [term for term in tail if Word.USUAL_NAME not in term and term.text != "of"]
        if len(tail) < 2 or tail[0].text not in ("for", "on") or Cue.PERSON not in tail[1]:
            return codes
        relation = tail[1][Cue.RELATIVE] or self.context.people.get(tail[1][Cue.PERSON], "")
        insuring = [
            each.code for each in benefits if relation in _INSURED and each.insures is _INSURED[Relation(relation)]
        ]
        use(tail[1:2] if insuring else ())
        return [code for code in codes if code in insuring] or insuring

    # Amounts

    def _subjects(self, quantity: Quantity) -> list[str]:
        """The benefits that an amount may be for: the one named with it, or else the one under discussion."""
        context, clause, start = self.context, quantity.clause, quantity.terms[0].start

        def fitting(codes: Sequence[str]) -> list[str]:
            codes = [code for code in codes if takes_quantity(code, quantity, context)]
            is_small = quantity.is_multiple or 0 < (quantity.value or 0) < 10
            return [code for code in codes if is_small and sells_multiples(code, context)] or codes

        beside = [each for each in self.named if each.clause is clause and fitting(each.benefits)]
        if beside:
            first = next(each for each in self.quantities if each.clause is clause)
            later = [each for each in beside if each.terms[0].start > start]
            earlier = [each for each in reversed(beside) if each not in later]
            leads = first.terms[0].start < beside[0].terms[0].start or clause.after(quantity.terms[-1]).text in (
                "in",
                "into",
                "of",
            )
            named = (later + earlier if leads else earlier + later)[0]
            # "2x life and $20,000" names one benefit for two amounts, so the second is only supposed.
            quantity.sure &= named.sure
            return self._for_whom(
                fitting(named.benefits), max(named.terms[-1], quantity.terms[-1], key=lambda t: t.start), clause
            )
        if context.asked == [DEPENDENT_CARE] and _is_for_health_costs(clause):
            raise Unusable(_HEALTH_COST_IS_NOT_CARE)
        near = [each for each in self.everything_named if each.clause.index < clause.index][-1:]
        near = [each for each in near if each.clause in context.choosing or not context.asked]
        is_a_correction = context.message.clauses[0].has(Cue.RETRACT)
        guesses = (
            [code for each in near for code in each.benefits],
            context.recent if is_a_correction else (),
            context.in_discussion,
            [each.code for each in context.flow.open_benefits() if not each.automatic]
            if quantity.terms[0].is_in(Unit.TIMES)
            else (),
            [code for code in ACCOUNTS if context.elections.takes(code)]
            if context.is_changing and clause.chooses and not clause.has(Cue.UNKNOWN)
            else (),
        )
        place, codes = next(((n, found) for n, each in enumerate(guesses) if (found := fitting(each))), (0, []))
        if quantity.is_multiple:
            codes = [code for code in codes if sells_multiples(code, context)] or codes
        # A correction could be to the last answer, or a first answer to the open question.
        is_plain = (
            place == 2 or (place < 2 and fitting(context.asked) in ([], codes)) or (place == 3 and quantity.is_multiple)
        )
        quantity.sure &= is_plain
        return self._for_whom(codes, quantity.terms[-1], clause)

    def _vote_on_quantity(self, quantity: Quantity, codes: list[str]) -> None:
        clause, mention = quantity.clause, self.mentions[quantity]
        if Word.EMPLOYER in clause and clause.says("including", "include", "counting", "minus", "less"):
            if quantity is self.quantities[-1] or self.quantities[-1].clause is clause:
                raise Unusable(_OWN_MONEY_ONLY)
            return
        own = [self.mentions[each] for each in self.named if each.clause is clause and codes[0] in each.benefits]
        if mention.stance is Stance.TAKE or (mention.stance is Stance.KEEP and not clause.has(*NEGATIONS)):
            read = [pick_of(quantity, code, self.context) for code in codes]
            picks = [pick for pick, _ in read if pick]
            if not picks or any(each.stance in (Stance.REFUSE, Stance.PASS_OVER) for each in own):
                mention.stance = Stance.UNCLEAR
                return
            for each in own:  # after "no this,", a name with an amount is no part of the refusal
                each.stance = Stance.TAKE
            sure = all(is_plain for _, is_plain in read) and (quantity.sure or len(codes) > 1)
            is_telling = own or quantity.terms[0].is_in(Unit.TIMES) or (quantity.period and clause.chooses)
            self._cast(
                picks,
                clause,
                sure=sure,
                bare=not is_telling and not (codes == self.context.asked and self.context.message.has(*_ON_TOPIC)),
            )
        elif own:
            mention.stance = Stance.UNCLEAR if Cue.DROP in clause else mention.stance

    # Answers that name nothing

    def _vote_on_bare_answer(self, clause: Clause) -> None:
        """ "None", "waive both" and "I'll take it" are about what was named just before, or else the open question."""
        context, cues = self.context, [cue for cue in cues_in(clause.terms) if not cue.used]
        stance = stance_of(cues)
        if not (cues or clause.has(Cue.BOTH, Cue.ALL)) or clause.has(Cue.REST, Cue.PERSON, Cue.SUBMIT, Cue.CHANGE):
            return
        earlier = [each for each in self.everything_named if each.clause.index < clause.index]
        before = [each for each in earlier if each.clause is earlier[-1].clause]
        is_about_them = bool(before) and (
            (clause.has(Cue.IT, Cue.THEM, Cue.BOTH, Cue.SO) and not clause.retracts) or Cue.SO in clause
        )
        if self.ballot.votes and not (is_about_them and before[0] not in self.named):
            return
        codes = [code for each in before for code in each.benefits] if is_about_them else context.asked
        if is_about_them and context.asked and set(codes).isdisjoint(context.asked):
            codes = context.asked
        extent = clause.find(Cue.BOTH, Cue.ALL) + [
            term for term in clause.find(Cue.NUMBER) if term.number and term.number.value == len(codes) > 1
        ]
        if stance is Stance.REFUSE:
            if (
                not context.message.has(*_ON_TOPIC, Cue.PERSON, Cue.NUMBER)
                and len(context.message.find(Cue.UNKNOWN)) > 1
                and Cue.IT in clause
            ):
                return  # "I don't like this song, skip it"
            says_so = clause.has(Cue.DROP, Cue.NONE, Cue.WANT)
            if codes == [MEDICAL] and (not says_so or Cue.APPROVE in clause):
                return
            is_plain = codes != [MEDICAL] or clause.says("waive", "decline", "opt out")
            picks = [[Pick(code, WAIVED)] for code in codes]
        elif stance is Stance.TAKE and Cue.IT in clause and Cue.WANT in clause and (meant := self._it(before, clause)):
            picks, is_plain = [[meant]], False
        elif stance is Stance.TAKE and (extent or Cue.YES in clause or (Cue.IT in clause and Cue.WANT in clause)):
            picks = [self._wanted(code) for code in codes]
            is_plain = bool(extent) or (len(codes) == 1 and Cue.YES in clause)
            if not extent and len(codes) > 1:
                return
        else:
            return
        if picks:
            use([*cues, *extent])
            context.fill(Slot.YES, clause.find(Cue.YES) if not extent and clause.terms[0].is_any(Cue.YES) else ())
        for each in picks:
            self._cast(each, clause, sure=is_plain and not is_about_them, bare=not is_about_them, implied=len(each) > 1)

    def _it(self, before: list[Named], clause: Clause) -> Pick | None:
        """The one plan or amount that was mentioned just now, or priced in the last turn."""
        context = self.context
        plans = [each for named in before if named.is_a_plan for each in named.meanings]
        if len(plans) == 1:
            return self._plan(*plans[0])
        sums = [each for other in context.message.clauses[: clause.index] for each in find_quantities(other)]
        if len(sums) == 1 and len(context.asked) == 1 and takes_quantity(context.asked[0], sums[0], context):
            return pick_of(sums[0], context.asked[0], context)[0]
        match call := context.last_call:
            case ComparePlans(plans=[plan]) | AskPlanTerm(plans=[plan]):
                return Pick(call.benefit, plan)
            case PriceCover() if call.multiple or call.amount:
                return Pick(call.benefit, multiple=call.multiple, amount=call.amount)
            case PriceAccount():
                return Pick(call.account, amount=call.amount, per=call.per, maximum=call.maximum)
        return None

    def _vote_on_the_others(self) -> None:
        """ "Vision only" and "skip the rest" answer for what was asked about and not named."""
        context, offered = self.context, self.context.plan_year.by_code
        sized = {vote.slot for vote in self.ballot.votes}
        others = [code for code in context.asked if code not in sized]
        if Cue.BOTH in context.message and len(others) < 2:
            others = (
                [code for code in context.asked if not takes_quantity(code, None, context)]
                if context.message.has(Cue.RETRACT)
                else others
            )
        for named in self.named:
            mention = self.mentions[named]
            if mention.only and mention.stance is Stance.TAKE and not set(named.benefits).isdisjoint(context.asked):
                kinds = {offered[code].kind for code in named.benefits}
                for code in (each for each in others if each in offered and offered[each].kind in kinds):
                    self._cast(
                        [Pick(code, WAIVED)],
                        named.clause,
                        sure=named.has(Cue.TOPIC) or " " in named.terms[0].text,
                        implied=True,
                    )
        for clause in context.choosing if self.ballot.votes else ():
            rest = [term for term in clause.find(Cue.REST, Word.NOTHING_ELSE) if not term.text.startswith("that")]
            cues = [cue for cue in cues_in(clause.terms) if not cue.used]
            extent = [term for term in clause.find(Cue.BOTH, Cue.ALL) if not term.used]
            is_for_others = len(others) == 2 if Cue.BOTH in clause else Cue.EXCEPT in clause
            if extent and is_for_others and (Cue.EXCEPT in clause or not clause.has(*NEGATIONS, Cue.DROP)):
                use(extent)  # "3x and both", "everything but vision"
                for code in others:
                    self._cast(self._wanted(code), clause, sure=False, implied=True)
            elif rest and others and (stance_of(cues) is Stance.REFUSE or Word.NOTHING_ELSE in rest[0]):
                use(cues)
                context.fill(Slot.REST, rest)
                for code in others:
                    self._cast([Pick(code, WAIVED)], clause, sure=True, implied=True)


def _is_for_health_costs(clause: Clause) -> bool:
    """ "$2,000 for my wife's dental", in answer to the dependent-care question."""
    is_health = Word.HEALTH_COST in clause or clause.says(*HEALTH_PLANS)
    return (
        is_health
        and clause.mood is Mood.DECISION
        and clause.says("for", "toward", "towards")
        and Word.CARE_COST not in clause
    )


def _read_drop_as_lower(clause: Clause) -> None:
    """ "Drop life to 2x" waives nothing."""
    has_a_target = any(clause.before(term).text in ("to", "by") for term in clause.find(Cue.NUMBER, Cue.OPTION))
    for term in clause.find(Cue.DROP) if has_a_target else ():
        if term.text == "drop":
            term.senses = {Cue.CHANGE: "", Cue.LESS: ""}
            clause.tags = {tag for each in clause.terms for tag in each.senses}
