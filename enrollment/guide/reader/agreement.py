"""Withdraws the whole offer unless the rest of the message stands behind it."""

from itertools import combinations

from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.elections import Pick, is_a_contrast
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.leftovers import found_in, takes_it_up
from enrollment.guide.reader.saving import quotes_a_part
from enrollment.guide.tools.household import AddPeople, ChooseTier, StateReason
from enrollment.interpreters.grammar import CHOICES, NEGATIONS, Clause, Cue, Mood
from enrollment.interpreters.grammar.ballot import Vote
from policy.rules.codes import WAIVED

_EXCLAMATIONS = ("wow", "great", "ah", "oh", "yeah", "sure", "right", "perfect", "what", "yeah right", "as if")
_TOO_EMPHATIC = ("obviously", "totally", "clearly", "naturally", "apparently", "oh sure")
_IN_A_REASON = (Cue.PERSON, Cue.THEM, Cue.ME, Cue.NOT, Cue.NO, Cue.RELATED, Cue.VERB, Cue.TOPIC, Cue.THANKS)
_STANDS_ALONE = (Cue.SO, Cue.BUT, Cue.NOW, Cue.PLEASE, Cue.RETRACT, Cue.AND, Cue.NO)


def withdraw_unmeant(context: ReadingContext) -> None:
    votes = context.ballot.votes
    votes[:] = [vote for vote in votes if vote.clause.mood is not Mood.MUSING] or votes
    if votes and _Offer(context).is_in_doubt():
        votes.clear()


class _Offer:
    def __init__(self, context: ReadingContext) -> None:
        self.message, self.ballot, self.votes = context.message, context.ballot, context.ballot.votes
        self.terms = {term for vote in self.votes for term in vote.clause.terms}
        self.picks: list[Pick] = [pick for each in self.votes if isinstance(each.value, tuple) for pick in each.value]
        #: The clauses that it comes from, and the others.
        self.own = [each for each in self.message.clauses if not self.terms.isdisjoint(found_in(each) or each.terms)]
        self.others = [each for each in self.message.clauses if each not in self.own]

    def is_in_doubt(self) -> bool:
        # People tell a story around a life event or a new dependent, and are sincere about both.
        is_a_story = all(isinstance(vote.value, StateReason | AddPeople) for vote in self.votes)
        # "I think it's the PPO, so do that" chooses what it has only mused on.
        taken_up = max((each.index for each in self.message.clauses if takes_it_up(each)), default=0)
        return (
            quotes_a_part(self.message)
            or self._wavers()
            or any(self._is_supposed(each) for each in self.own if each.index >= taken_up)
            or (is_a_story and self._is_retold())
            or (not is_a_story and any(self._is_mocked(each) or self._is_adrift(each) for each in self.own))
            or self._leaves_someone_out()
            or self._leaves_a_date_out()
            or self._leaves_arithmetic_out()
            or self._answers_twice()
            or self._goes_on_to_choose()
            or self._answers_for_another()
            or self._is_qualified()
        )

    def _sentence(self, clause: Clause) -> tuple[list[Clause], list[Clause]]:
        """The clauses before it, and those after."""
        sentence = [each for each in self.message.clauses if each.sentence == clause.sentence]
        return sentence[: sentence.index(clause)], sentence[sentence.index(clause) + 1 :]

    # Whether they mean it

    def _wavers(self) -> bool:
        """A later doubt that names no other benefit is about this: "1500, I dunno", "me and my wife, or all of us"."""
        for clause in self.message.clauses[self.own[-1].index :] if self.own else ():
            if Cue.OR in clause.terms[0] and not (clause.retracts or clause.has(*NEGATIONS)):
                return True
            if clause.mood is Mood.QUESTION or (clause in self.others and clause.has(Cue.TOPIC, Cue.BECAUSE)):
                continue
            is_ongoing = any(clause.before(each).text == "still" and each.text.endswith("ing") for each in clause.terms)
            is_put_off = Cue.HOLD in clause and Cue.HAVE not in clause
            is_put_off |= clause is self.message.clauses[-1] and clause.terms[-1].text.startswith("hm")
            if is_ongoing or is_put_off or Cue.DOUBT in clause or clause.says("no way", "thinking"):
                return True
        return False

    def _is_supposed(self, clause: Clause) -> bool:
        """ "Were it only me I'd take it", "it looks cheap but I'm nervous"."""
        earlier, later = self._sentence(clause)
        if clause.mood is Mood.MUSING:
            return Cue.PAST in clause or any(each.unread for each in earlier + later)
        is_weighed = clause.says("looks", "look", "seems", "sounds", "sound") and any(Cue.BUT in x for x in later)
        is_inverted = any(x.terms[0].text in ("should", "were") or x.mood is Mood.QUESTION for x in earlier)
        is_unreal = earlier and clause.says("would") and Cue.SO not in clause
        return bool(is_unreal or (is_inverted and not clause.asked) or (is_weighed and not clause.chooses))

    def _is_mocked(self, clause: Clause) -> bool:
        """By an exclamation, unless they say that it is they who choose it: "wow, 5,000", "the EPO, yuck"."""
        if clause.has(Cue.ME, Cue.PLEASE, Cue.SO):
            return False
        beside = [each for each in self.others if not each.asked]
        opening = (each for each in (clause, *beside) if each.index <= self.own[0].index or not each.says("oh"))
        is_exclaimed = any(each.terms[0].text in _EXCLAMATIONS for each in opening)
        if is_exclaimed and self.message.unread and not any(each.retracts for each in beside):
            return True
        later = [each for each in beside if each.index > self.own[-1].index and not clause.chooses]
        after = later[:1] + [each for each in later[-1:] if len(each.terms) == 1]
        is_an_outburst = any(Cue.UNKNOWN in x and len(x.terms) <= 3 and not x.has(*_IN_A_REASON) for x in after)
        is_an_outburst &= not all(each.refuses for each in self.votes)  # scorn suits a refusal
        words = [term.text for each in self.message.clauses for term in each.terms]
        return is_an_outburst or any(word in _TOO_EMPHATIC for word in words[:-1])

    def _is_retold(self) -> bool:
        """What follows a name or an event with no verb says what it really is: "we adopted in May, a beagle"."""
        told = [each for each in self.own if each.has(Cue.PERSON, Word.EVENT)]
        for clause in self.message.clauses[told[0].index :] if told else ():
            last = clause.terms[-1]
            is_a_noun = Cue.UNKNOWN in last and clause.before(last).text in ("", "a") and not clause.chooses
            is_called_off = Cue.BUT in clause and clause.has(Cue.OFF, Cue.DROP, Cue.CANCEL)
            if Word.PET in clause or (clause in self.others and (is_a_noun or is_called_off)):
                return True
        return False

    def _is_adrift(self, clause: Clause) -> bool:
        """With no verb or "so" of its own, it belongs to the words before it: "in a perfect world, 7,000"."""
        earlier, _ = self._sentence(clause)
        if not earlier or (lead := earlier[-1]) in self.own or lead.retracts:
            return False
        runs_on = self.message.before(clause.terms[0]) is lead.terms[-1]
        if Cue.ME in clause.terms[0] and runs_on:
            ends_in_a_verb = Cue.UNKNOWN in lead.terms[-1] and Cue.PREPOSITION not in lead
            return ends_in_a_verb or Cue.OBJECT in lead  # "don't assume I want both"
        if clause.terms[0].text.endswith(("to be", "have been")) and runs_on:
            return Cue.UNKNOWN in lead  # "this job was supposed to be short term"
        stands_alone = clause.chooses or clause.has(*_STANDS_ALONE) or lead.has(*NEGATIONS)
        stands_alone |= lead.chooses and lead.mood is Mood.DECISION and lead.has(Cue.ME, Cue.PLEASE)
        goes_on = any(each.retracts or each in self.own for each in earlier)
        return lead.has(Cue.UNKNOWN, Cue.OBJECT, Cue.HEARSAY, Cue.IF) and not (stands_alone or goes_on)

    # Whether it is all that they said

    def _leaves_someone_out(self) -> bool:
        """Whether a relative who may belong on the list has gone unused."""
        tiers = [each.clause for each in self.votes if isinstance(each.value, ChooseTier)]
        if all(each.has(Word.SELF, Word.FAMILY, Cue.THEM) or Cue.ME in each.terms[-1] for each in tiers):
            return False
        unread = (term for each in self.message.clauses if not each.has(Cue.OFF, *NEGATIONS) for term in each.unread)
        return any(Cue.RELATIVE in term for term in unread)

    def _leaves_a_date_out(self) -> bool:
        """Whether a birth date, or a correction to one, has gone unused."""
        message, calls = self.message, [each.value for each in self.votes if isinstance(each.value, AddPeople)]
        dates = [each for each in message.find(Cue.DATE) if each.date and each.date.is_complete]
        if not (calls and dates):
            return False
        if corrections := message.find(Cue.RETRACT):
            is_last = corrections[-1].start > dates[-1].start
            numbers = (each for each in message.find(Cue.NUMBER) if is_last and each.start > corrections[-1].start)
            return not all(each.used for each in (dates[-1], *numbers))
        is_denied = any(each.retracts and each.terms[0].start < dates[-1].start for each in message.clauses)
        return is_denied or len(dates) > sum(bool(each.birth_date) for call in calls for each in call.people)

    def _leaves_arithmetic_out(self) -> bool:
        """ "Take the 4,000 and halve it", "2,000, less what the company gives"."""
        sums = [term.start for term in self.terms if Word.MONEY in term and any(pick.amount for pick in self.picks)]
        later = Clause([term for term in self.message.unread if sums and term.start > max(sums)])
        if any(pick.per for pick in self.picks) and later.says("months", "weeks", "until"):
            return True
        return later.has(Cue.FRACTION, Cue.EXCEPT) or later.says("double", "twice", "triple", "halve", "doubled")

    def _answers_twice(self) -> bool:
        """With nothing to say that the last answer replaces the first: "75 a check, I get 24 of them"."""
        votes = sorted((each for each in self.votes if not each.implied), key=lambda each: each.clause.terms[0].start)
        last = {each.slot: each for each in votes}
        for one, other in combinations(votes, 2):
            said = other.clause
            replaces = said.has(Cue.SO, Cue.BUT, Cue.NOW, Cue.CHANGE) or said.says("make")
            is_added = (said.unread or said.has(Cue.AND, Cue.ALSO)) and not self.ballot.is_corrected(one.clause, said)
            if other is last[one.slot] and one.value != other.value and is_added and not replaces:
                return True
        return False

    def _goes_on_to_choose(self) -> bool:
        """Whether a later choice or correction gave no vote, so that what was found may no longer be wanted."""
        first, last = (end(term.start for term in self.terms) for end in (min, max))
        sums = {pick.amount for pick in self.picks if pick.amount or pick.maximum}
        is_retracted = False
        if self.own and Cue.SO in self.own[-1] and self.picks and all(self._is_said_again(vote) for vote in self.votes):
            first = self.own[-1].terms[0].start
        for clause in (each for each in self.message.clauses if each.terms[-1].start >= first):
            is_retracted |= clause.retracts and clause.terms[0].start > first
            if Cue.KEEP in clause and clause in self.others and self._is_about_it(clause):
                return True  # "drop it, no, leave it"
            if is_retracted and Cue.NONE in clause and not clause.has(*CHOICES):
                return True  # "both, no, neither"
            is_the_last_word = is_retracted and (clause.terms[-1].start > last or clause.has(Word.PLAN, Word.MONEY))
            if Cue.KEEP in clause or not (is_the_last_word or clause.mood is Mood.DECISION):
                continue
            for term in (each for each in clause.terms if not is_a_contrast(each, clause)):
                is_another_sum = sums and Word.MONEY in term and Word.COUNT not in term and term.value not in sums
                is_the_same_benefit = any(pick.benefit in benefits(term) for pick in self.picks)
                is_a_choice = is_retracted and term.is_any(*(CHOICES if term.start > last else [Cue.TOPIC, Cue.OPTION]))
                is_a_choice |= is_the_same_benefit and (clause.chooses or Cue.OPTION in term)
                is_a_choice |= term.is_any(Cue.DROP, Cue.NO) and Cue.BOTH in clause
                if (is_a_choice or is_another_sum) and term not in self.terms:
                    return True
                if is_another_sum and len(clause.find(Word.MONEY)) > 1:
                    return True
        return False

    def _is_said_again(self, vote: Vote) -> bool:
        return any(each.slot == vote.slot and each.clause.terms[-1] in self.own[-1].terms for each in self.votes)

    def _is_about_it(self, clause: Clause) -> bool:
        named = {code for term in clause.find(Word.MEANING) for code in benefits(term)}
        is_it = Cue.IT in clause and any(Cue.DROP in each for each in self.own)
        return is_it or any(pick.benefit in named for pick in self.picks)

    def _answers_for_another(self) -> bool:
        """Whether a bare answer and a benefit's name have come apart: "short term, no need", "none. But vision..."."""
        for clause in (each for each in self.own if all(Word.BENEFIT in term for term in each.terms)):
            if any(each.has(*NEGATIONS) and not each.has(*CHOICES) for each in self._sentence(clause)[1][:1]):
                return True
        bare = {each.slot: each.clause.terms[-1].start for each in self.votes if each.bare and each.implied}
        unread = (term for each in self.others for term in each.unread)
        sentences = {each.sentence for each in self.own}
        beside = (term for each in self.others if each.sentence in sentences for term in each.unread)
        is_apart = any(x.start > bare.get(frozenset(benefits(x)), x.start) for x in unread)
        return len(bare) > 1 and (is_apart or any(term.is_any(Cue.OPTION, Word.MULTIPLE) for term in beside))

    def _is_qualified(self) -> bool:
        """ "That's per month", "that's for the FSA", "disability is not for me", "of the two, the long one"."""
        taken = {pick.benefit for pick in self.picks if pick.plan != WAIVED}
        for clause in self.message.clauses:
            names, opener, unread = clause.find(Word.MEANING), clause.terms[0], Clause(clause.unread)
            if any({*benefits(part)} < {*benefits(whole)} for whole in clause.find(Word.EVERY_KIND) for part in names):
                return True
            is_stated = clause.mood is Mood.STATEMENT
            if is_stated and Cue.NOT in clause and Cue.TOPIC in opener and not taken.isdisjoint(benefits(opener)):
                return True
            is_a_period = Word.MONEY in self.message and any(x[Cue.PERIOD] not in ("", "year") for x in unread.terms)
            is_for_another = is_stated and Cue.IT in opener and unread.has(Cue.TOPIC, Word.CONTINGENT)
            follows = any(not vote.refuses and vote.clause.terms[0].start <= opener.start for vote in self.votes)
            is_a_reason = clause.has(Cue.NUMBER, Cue.OBJECT, *NEGATIONS) or (is_a_period and Cue.RELATED in clause)
            if (is_a_period or is_for_another) and follows and not is_a_reason:
                return True
        return False
