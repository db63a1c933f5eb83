"""Plans, amounts and waivers that a message names, for any benefit."""

from collections.abc import Sequence

from enrollment.guide.reader.amounts import Quantity, find_quantities, pick_of, sells_multiples, takes_quantity
from enrollment.guide.reader.benefit_names import Named, open_plans
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.everyday import ON_TOPIC, Word
from enrollment.guide.reader.picks import OneOf, Pick
from enrollment.guide.reader.voting import cast, pick_of_plan, ways_to_take
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mention, Relation, Stance, Term, Unit, take_stances
from policy.rules.codes import ACCOUNTS, AMOUNT, DEPENDENT_CARE, HEALTH_PLANS, WAIVED, Insured

_INSURED: dict[str, Insured] = {
    Relation.SPOUSE: Insured.PARTNER,
    Relation.PARTNER: Insured.PARTNER,
    Relation.CHILD: Insured.CHILDREN,
}
_FOR = ("for", "toward", "towards", "cover")
_HEALTH_COST_IS_NOT_CARE = (
    "That is a healthcare expense, so I haven't saved it. A dependent-care FSA pays only for care that lets you work, "
    "such as day care. Medical, dental and vision costs belong in an HSA or a healthcare FSA."
)
_OWN_MONEY_ONLY = "I haven't saved that. Please give only what comes from your own pay, without your employer's money."


class ElectionReader:
    def __init__(self, context: ReadingContext, named: list[Named]) -> None:
        self.context, self.everything_named = context, named
        for clause in context.choosing:
            _read_drop_as_lower(clause)
        self.quantities = [each for clause in context.choosing for each in find_quantities(clause)]
        unused = [each for each in named if each.clause in context.choosing and not each.terms[0].used]
        self.named = [each for each in unused if not self._is_a_purpose(each)]
        #: The benefits that each amount may be for.
        self.subjects = {each: codes for each in self.quantities if (codes := self._subjects(each))}
        things: list[Named | Quantity] = [*self.named, *self.subjects]
        self.mentions = {
            each: Mention(each.clause, each.terms, specific=isinstance(each, Quantity) or each.is_a_plan)
            for each in sorted(things, key=lambda each: each.terms[0].start)
        }

    def vote(self) -> None:
        take_stances(list(self.mentions.values()))
        for named in self.named:
            sized = (codes for each, codes in self.subjects.items() if each.clause is named.clause)
            if all(set(codes).isdisjoint(named.benefits) for codes in sized):
                self._vote_on_name(named, self.mentions[named])
        for quantity, codes in self.subjects.items():
            self._vote_on_quantity(quantity, codes, self.mentions[quantity])
        for thing, mention in self.mentions.items():
            if mention.stance is Stance.UNCLEAR:
                for term in thing.terms:
                    term.used = False
            else:
                thing.fill(self.context)
                is_the_only = mention.only and mention.stance is Stance.TAKE and Cue.PERSON not in thing.clause
                if is_the_only and isinstance(thing, Named):
                    self._waive_its_like(thing)

    # Names

    def _is_a_purpose(self, named: Named) -> bool:
        """In "$500 for dental work", dental is what the money is for."""
        sums = (each.terms[0] for each in self.quantities if each.clause is named.clause and not each.is_multiple)
        purposes = [term for term in named.clause.terms if term.text in _FOR]
        follows = any(term.start < purpose.start < named.terms[0].start for term in sums for purpose in purposes)
        return follows and not named.is_a_plan and set(named.benefits) <= set(HEALTH_PLANS)

    def _vote_on_name(self, named: Named, mention: Mention) -> None:
        context, clause, first = self.context, named.clause, named.terms[0]
        codes = self._for_whom(named.benefits, named.terms[-1], clause)
        is_of_someone = clause.before(first).text == "'s" and Cue.PERSON in clause.before(first, 2)
        is_of_someone |= Cue.MY in clause.before(first) and Cue.BE in clause.after(first) and not clause.chooses
        takes_someone_off = clause.has(Cue.OFF, Cue.FROM) and any(Cue.PERSON in term for term in clause.unread)
        is_left_alone = mention.stance is Stance.KEEP and (Cue.CHANGE in clause or clause.says("leave", "leaving"))
        sure, is_a_plan = named.sure and codes == named.benefits, named.is_a_plan and codes == named.benefits
        # "No disability" refuses every kind. "Disability" alone does not take every kind.
        is_each = named.has(Word.EVERY_KIND) or (mention.stance is Stance.REFUSE and first.text == "disability")
        groups = [[code] for code in codes] if is_each else [codes]
        is_a_contrast = context.is_changing and clause.terms[0].text == "not" and not clause.chooses  # ", not the HSA"
        if not codes or is_of_someone or takes_someone_off or (is_a_contrast and not is_a_plan):
            mention.stance = Stance.UNCLEAR
        elif mention.stance is Stance.REFUSE:
            # "No premium dental" refuses a plan and not the benefit, unless it is the only one or the one held.
            is_one_of_several = is_a_plan and any(len(open_plans(code, context)) > 1 for code in codes)
            is_held = any(context.elections.choice(each.benefit).plan == each.plan for each in named.meanings)
            for group in groups if not is_one_of_several or (is_held and Cue.DROP in clause) else ():
                picks = [Pick(code, WAIVED) for code in group]
                cast(context, picks, clause, sure=sure and not is_one_of_several, implied=is_a_plan)
        elif mention.stance is Stance.KEEP and not is_a_plan and all(map(context.elections.takes, codes)):
            for code in codes:
                context.ballot.cast(code, OneOf(), clause, implied=True)
        elif mention.stance in (Stance.TAKE, Stance.KEEP) and not is_left_alone:
            if is_a_plan:
                picks = [pick_of_plan(each.benefit, each.plan, context) for each in named.meanings]
                cast(context, picks, clause, sure=sure, bare=not sure)
            for group in () if is_a_plan else groups:
                picks = [pick for code in group for pick in ways_to_take(code, context)]
                if Cue.CHANGE in clause and not picks[0].is_bare and context.elections.takes(group[0]):
                    picks.append(Pick(group[0], WAIVED))
                cast(context, picks, clause, sure=sure, implied=len(picks) > 1 or picks[0].is_bare)

    def _waive_its_like(self, named: Named) -> None:
        """ "Vision only" waives whatever else of that kind was asked about."""
        context, offered = self.context, self.context.plan_year.by_code
        kinds = {offered[code].kind for code in named.benefits if code in context.asked and code in offered}
        sure = named.has(Cue.TOPIC) or " " in named.terms[0].text  # "just the basic" may only be modest
        for code in context.unanswered():
            if code in offered and offered[code].kind in kinds:
                cast(context, [Pick(code, WAIVED)], named.clause, sure=sure, implied=True)

    def _for_whom(self, codes: list[str], last: Term, clause: Clause) -> list[str]:
        """ "1x for my wife" is about the benefit that insures her, if there is one, and never the employee's own."""
        benefits = self.context.plan_year.benefits
        skipped = (Cue.FILLER, Cue.MY, Word.USUAL_NAME)
        tail = [term for term in clause.terms if term.start > last.start and not term.is_any(*skipped)]
        is_for_someone = len(tail) > 1 and tail[0].text in ("for", "on") and Cue.PERSON in tail[1]
        if not is_for_someone or not any(each.code in codes and each.kind == AMOUNT for each in benefits):
            return codes
        relation = tail[1][Cue.RELATIVE] or self.context.people.get(tail[1][Cue.PERSON], "")
        insuring = [each.code for each in benefits if each.insures is _INSURED.get(relation)]
        tail[1].used = bool(insuring)
        return [code for code in codes if code in insuring] or insuring

    # Amounts

    def _fitting(self, quantity: Quantity, codes: Sequence[str]) -> list[str]:
        codes = [code for code in codes if takes_quantity(code, quantity, self.context)]
        return [code for code in codes if quantity.may_be_a_multiple and sells_multiples(code, self.context)] or codes

    def _subjects(self, quantity: Quantity) -> list[str]:
        clause, last = quantity.clause, quantity.terms[-1]
        beside = [each for each in self.named if each.clause is clause and self._fitting(quantity, each.benefits)]
        if not beside:
            return self._for_whom(self._unnamed_subjects(quantity), last, clause)
        # A sentence puts each amount before its benefit, or each after it.
        first = next(each for each in self.quantities if each.clause is clause)
        leads = first.terms[0].start < beside[0].terms[0].start or clause.after(last).text in ("in", "into", "of")
        later = [each for each in beside if each.terms[0].start > quantity.terms[0].start]
        earlier = [each for each in reversed(beside) if each not in later]
        named = (later + earlier if leads else earlier + later)[0]
        quantity.sure &= named.sure
        end = named.terms[-1] if named in later else last
        return self._for_whom(self._fitting(quantity, named.benefits), end, clause)

    def _unnamed_subjects(self, quantity: Quantity) -> list[str]:
        context, clause = self.context, quantity.clause
        is_for_health = (Word.HEALTH_COST in clause or clause.says(*HEALTH_PLANS)) and Word.CARE_COST not in clause
        if context.asked == [DEPENDENT_CARE] and is_for_health and clause.says(*_FOR):
            raise Unusable(_HEALTH_COST_IS_NOT_CARE)
        before = [each for each in self.everything_named if each.clause.index < clause.index][-1:]
        just_named = [
            c for each in before if each.clause in context.choosing or not context.asked for c in each.benefits
        ]
        corrected = context.recent if Cue.RETRACT in context.message.clauses[0] else []
        if codes := self._fitting(quantity, just_named) or self._fitting(quantity, corrected):
            # It could be about those, or a first answer to the open question.
            quantity.sure &= self._fitting(quantity, context.asked) in ([], codes)
            return codes
        if codes := self._fitting(quantity, context.in_discussion):
            return codes
        if quantity.terms[0].is_in(Unit.TIMES):
            return self._fitting(quantity, [each.code for each in context.flow.open_benefits() if not each.automatic])
        quantity.sure = False
        may_change = context.is_changing and clause.chooses and Cue.UNKNOWN not in clause
        return self._fitting(quantity, [code for code in ACCOUNTS if may_change and context.elections.takes(code)])

    def _vote_on_quantity(self, quantity: Quantity, codes: list[str], mention: Mention) -> None:
        context, clause = self.context, quantity.clause
        if Word.EMPLOYER in clause and clause.says("including", "include", "counting", "minus", "less"):
            if self.quantities[-1].clause is clause:
                raise Unusable(_OWN_MONEY_ONLY)
            return
        names = [self.mentions[each] for each in self.named if each.clause is clause and codes[0] in each.benefits]
        if mention.stance is not Stance.TAKE and (mention.stance is not Stance.KEEP or clause.has(*NEGATIONS)):
            mention.stance = Stance.UNCLEAR if names and Cue.DROP in clause else mention.stance
            return
        read = [pick_of(quantity, code, context) for code in codes]
        picks = [pick for pick, _ in read if pick]
        if not picks or any(each.stance in (Stance.REFUSE, Stance.PASS_OVER) for each in names):
            mention.stance = Stance.UNCLEAR
            return
        for each in names:  # after "no this,", a name with an amount is no part of the refusal
            each.stance = Stance.TAKE
        sure = all(is_plain for _, is_plain in read) and (quantity.sure or len(codes) > 1)
        is_telling = names or quantity.terms[0].is_in(Unit.TIMES) or (quantity.period and clause.chooses)
        is_expected = codes == context.asked and context.message.has(*ON_TOPIC)
        cast(context, picks, clause, sure=sure, bare=not (is_telling or is_expected))


def _read_drop_as_lower(clause: Clause) -> None:
    """ "Drop life to 2x" waives nothing."""
    if any(clause.before(term).text in ("to", "by") for term in clause.find(Cue.NUMBER, Cue.OPTION)):
        for term in (each for each in clause.terms if each.text == "drop"):
            term.senses = {Cue.CHANGE: "", Cue.LESS: ""}
        clause.tags = {tag for each in clause.terms for tag in each.senses}
