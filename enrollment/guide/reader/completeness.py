"""Whether what would be offered is all that was said about it, with no person, date or correction left out."""

from itertools import combinations, takewhile

from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.elections import is_a_contrast
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.offer import Offer
from enrollment.guide.tools.household import AddPeople, ChooseTier, StateReason
from enrollment.interpreters.grammar import CHOICES, NEGATIONS, Clause, Cue, Mood
from policy.rules.codes import WAIVED, HouseholdShape

_ORDINALS = ("first", "second", "last", "former", "latter")
_RELATING = ("of", "under", "over", "above", "below", "on top of", "off", "from", "to")
_MULTIPLYING = ("double", "twice", "triple", "halve")


def is_complete(offer: Offer) -> bool:
    return not (
        _is_overruled(offer)
        or _leaves_an_order_unread(offer)
        or _mistakes_the_household(offer)
        or _leaves_a_date_out(offer)
        or _leaves_arithmetic_out(offer)
        or _describes_what_is_named(offer)
        or _answers_twice(offer)
        or _goes_on_to_choose(offer)
        or _answers_for_another(offer)
        or _is_qualified(offer)
    )


def _leaves_an_order_unread(offer: Offer) -> bool:
    """One that is tied to the choice, and is about no other benefit: "the max, and knock a bit off"."""
    if not offer.own or all(isinstance(each.value, StateReason) for each in offer.votes):
        return False
    for clause in (each for each in offer.others if each.index > offer.own[0].index):
        opener = next((term for term in clause.terms if Cue.FILLER not in term), clause.terms[0])
        is_tied = opener.is_any(Cue.AND, Cue.BUT, Cue.WH, Cue.EXCEPT)
        is_an_order = clause.mood is Mood.DECISION or clause.says("gets")
        # "I travel, and need the network" has only left out its subject.
        is_an_order &= not (Cue.AND in opener and clause.after(opener).text in ("need", "want"))
        if is_tied and is_an_order and clause.unread and not clause.has(Cue.TOPIC, Cue.SUBMIT, Cue.ME):
            return True
    return False


def _is_overruled(offer: Offer) -> bool:
    """By a later order about it that gave no vote: "halve it", "pass on the second", "just the short one"."""
    refuses = all(vote.refuses for vote in offer.votes)
    for clause in offer.message.clauses[offer.own[0].index :] if offer.own and offer.picks else ():
        is_declined = {Cue.BUT, Cue.ME, Cue.NOT} <= clause.tags and not clause.has(*CHOICES, Cue.RELATED)
        is_taken = {Cue.SO, Cue.WANT, Cue.IT} <= clause.tags and not clause.has(Cue.DROP, Cue.OFF, *NEGATIONS)
        if clause in offer.others and (is_taken if refuses else is_declined):
            return True
        for term in clause.terms:
            before, ends = clause.before(term), clause.after(term).text in ("", "one", "and")
            if term.text in _ORDINALS and before.text == "the" and ends and len(offer.picks) > 1:
                return True
            is_an_order = Cue.IT in term and clause in offer.others and not clause.has(Cue.ME, Cue.THEY, Cue.BE)
            if is_an_order and ((Cue.UNKNOWN in before and ends) or (refuses and before.text == "add")):
                return True
    is_narrowed = any(x.says("only") for x in offer.own[-1:]) or any(Cue.REVERSE in x for x in offer.message.clauses)
    is_corrected = len(offer.own) > 1 and offer.ballot.is_corrected(offer.own[0], offer.own[-1])
    return is_corrected and is_narrowed and not all(map(offer.is_said_again, offer.votes))


def _mistakes_the_household(offer: Offer) -> bool:
    """Whether a relative who may belong on the list has gone unused, or one who may not is on it."""
    tiers = [each.clause for each in offer.votes if isinstance(each.value, ChooseTier)]
    is_smaller = any(isinstance(x.value, ChooseTier) and x.value.tier != HouseholdShape.FAMILY for x in offer.votes)
    if is_smaller and Word.ANY_NAME in Clause(offer.message.unread) and Word.FAMILY in offer.message:
        return True
    elsewhere = (x for x in offer.message.clauses if x.says("on") and {Cue.THEIR, Word.COVERAGE} <= x.tags)
    if tiers and not is_smaller and any(not x.has(Cue.PAST, Cue.OFF, Word.EVENT, *NEGATIONS) for x in elsewhere):
        return True  # "a wife and two kids, all on her plan"
    if all(each.has(Word.SELF, Word.FAMILY, Cue.THEM) or Cue.ME in each.terms[-1] for each in tiers):
        return False
    unread = (term for each in offer.message.clauses if not each.has(Cue.OFF, *NEGATIONS) for term in each.unread)
    return any(Cue.RELATIVE in term for term in unread)


def _leaves_a_date_out(offer: Offer) -> bool:
    """Whether a birth date, or a correction to one, has gone unused."""
    message, calls = offer.message, [each.value for each in offer.votes if isinstance(each.value, AddPeople)]
    dates = [each for each in message.find(Cue.DATE) if each.date and each.date.is_complete]
    if not (calls and dates):
        return False
    if late := [each for each in message.clauses if each.retracts and each.terms[0].start > dates[-1].start]:
        mended = [each for each in message.find(Cue.NUMBER, Cue.PERSON) if each.start > late[-1].terms[0].start]
        return not (mended and all(each.used for each in mended))
    if any(Cue.NO in message.after(each) and Cue.NUMBER in message.after(each, 3) for each in dates):
        return True  # "3/14/91 no the 24th"
    if Cue.RETRACT in message:
        return not dates[-1].used
    is_denied = any(each.retracts and each.terms[0].start < dates[-1].start for each in message.clauses)
    return is_denied or len(dates) > sum(bool(each.birth_date) for call in calls for each in call.people)


def _leaves_arithmetic_out(offer: Offer) -> bool:
    """ "Take the 4,000 and halve it", "500 under that", "300 a month, for nine months"."""
    message, sums = offer.message, offer.message.find(Word.MONEY, Cue.MOST)
    last = next((term for term in reversed(sums) if term in offer.terms), None)
    if not (last and any(pick.amount or pick.maximum for pick in offer.picks)):
        return False
    is_a_sum = Cue.AND in message.before(last) and message.before(last, 2).is_any(Word.MONEY, Cue.PERIOD, Cue.PERSON)
    is_added = message.before(last).text == "add" or (is_a_sum and len(set(offer.picks)) == 1)
    if is_added and last is not sums[0] and Word.EMPLOYER not in message:
        return True
    if any(message.after(x).text in _RELATING and Cue.IT in message.after(x, 2) for x in sums[sums.index(last) :]):
        return True
    later = Clause(message.terms[message.terms.index(last) + 1 :])
    unread = Clause(later.unread)
    is_multiplied = any(x.text in _MULTIPLYING and Cue.IT in later.after(x) for x in unread.terms)
    is_for_a_while = any(pick.per for pick in offer.picks) and unread.says("months", "weeks", "until")
    is_cut_short = any(x.text.startswith("00") for x in later.terms)  # "3, 000"
    return is_for_a_while or is_cut_short or Cue.FRACTION in later or Cue.EXCEPT in unread or is_multiplied


def _describes_what_is_named(offer: Offer) -> bool:
    """ "The HDHP is out, so the cheapest" does not mean the cheapest of all."""
    described = {each[Word.MEANING] for each in offer.terms if Cue.OPTION in each and Word.PLAN not in each}
    return any(
        Word.PLAN in each and each[Word.MEANING] in described for clause in offer.others for each in clause.terms
    )


def _answers_twice(offer: Offer) -> bool:
    """With nothing to say that the last answer replaces the first: "75 a check, I get 24 of them"."""
    votes = sorted((each for each in offer.votes if not each.implied), key=lambda each: each.clause.terms[0].start)
    last = {each.slot: each for each in votes}
    for one, other in combinations(votes, 2):
        said = other.clause
        replaces = said.has(Cue.SO, Cue.BUT, Cue.NOW, Cue.CHANGE) or said.says("make")
        is_added = (said.unread or said.has(Cue.AND, Cue.ALSO)) and not offer.ballot.is_corrected(one.clause, said)
        if other is last[one.slot] and one.value != other.value and is_added and not replaces:
            return True
    return False


def _goes_on_to_choose(offer: Offer) -> bool:
    """Whether a later choice or correction gave no vote, so that what was found may no longer be wanted."""
    first, last = (end(term.start for term in offer.terms) for end in (min, max))
    sums = {pick.amount for pick in offer.picks if pick.amount or pick.maximum}
    is_retracted = False
    if offer.own and Cue.SO in offer.own[-1] and offer.picks and all(offer.is_said_again(vote) for vote in offer.votes):
        first = offer.own[-1].terms[0].start
    for clause in (each for each in offer.message.clauses if each.terms[-1].start >= first):
        is_retracted |= clause.retracts and clause.terms[0].start > first
        if Cue.KEEP in clause and clause in offer.others and _is_about_it(offer, clause):
            return True  # "drop it, no, leave it"
        if is_retracted and Cue.NONE in clause and not clause.has(*CHOICES):
            return True  # "both, no, neither"
        is_the_last_word = is_retracted and (clause.terms[-1].start > last or clause.has(Word.PLAN, Word.MONEY))
        is_the_last_word |= clause.has(Word.YEAR, Cue.NOW) and Cue.OPTION in clause  # "for 2027 it's basic"
        if Cue.KEEP in clause or not (is_the_last_word or clause.mood is Mood.DECISION):
            continue
        for term in (each for each in clause.terms if not is_a_contrast(each, clause)):
            is_another_sum = sums and Word.MONEY in term and Word.COUNT not in term and term.value not in sums
            is_the_same_benefit = any(pick.benefit in benefits(term) for pick in offer.picks)
            is_a_choice = is_retracted and term.is_any(*(CHOICES if term.start > last else [Cue.TOPIC, Cue.OPTION]))
            is_a_choice |= is_the_same_benefit and (clause.chooses or Cue.OPTION in term)
            is_a_choice |= clause.retracts and is_retracted and Cue.NUMBER in term and term.is_unread
            is_a_choice |= term.is_any(Cue.DROP, Cue.NO) and Cue.BOTH in clause
            if (is_a_choice or is_another_sum) and term not in offer.terms:
                return True
            if is_another_sum and len(clause.find(Word.MONEY)) > 1:
                return True
    return False


def _is_about_it(offer: Offer, clause: Clause) -> bool:
    named = {code for term in clause.find(Word.MEANING) for code in benefits(term)}
    is_it = Cue.IT in clause and any(Cue.DROP in each for each in offer.own)
    is_changed = offer.is_changing or any(pick.plan == WAIVED or not pick.plan for pick in offer.picks)
    return is_it or (is_changed and any(pick.benefit in named for pick in offer.picks))


def _answers_for_another(offer: Offer) -> bool:
    """Whether a bare answer and a benefit's name have come apart: "short term, no need", "none. But vision..."."""
    for clause in (each for each in offer.own if all(Word.BENEFIT in term for term in each.terms)):
        later = [each for each in offer.around(clause)[1] if each in offer.others]
        if any(each.unread and Cue.BECAUSE not in each for each in later):
            return True
        if any(Cue.TOPIC in x.terms[0] and x.terms[-1].is_any(*NEGATIONS, Cue.DROP) for x in offer.around(clause)[1]):
            return True  # "short term, long term: none"
    bare = {each.slot: each.clause.terms[-1].start for each in offer.votes if each.bare and each.implied}
    unread = (term for each in offer.others for term in each.unread)
    sentences = {each.sentence for each in offer.own}
    beside = (term for each in offer.others if each.sentence in sentences for term in each.unread)
    is_apart = any(x.start > bare.get(frozenset(benefits(x)), x.start) for x in unread)
    return len(bare) > 1 and (is_apart or any(term.is_any(Cue.OPTION, Word.MULTIPLE) for term in beside))


def _is_qualified(offer: Offer) -> bool:
    """ "That's per month", "that's for the FSA", "disability is not for me", "of the two, the long one"."""
    taken = {pick.benefit for pick in offer.picks if pick.plan != WAIVED}
    for clause in offer.message.clauses:
        names, opener, unread = clause.find(Word.MEANING), clause.terms[0], Clause(clause.unread)
        if any({*benefits(part)} < {*benefits(whole)} for whole in clause.find(Word.EVERY_KIND) for part in names):
            return True
        is_stated = clause.mood is Mood.STATEMENT
        if is_stated and Cue.NOT in clause and Cue.TOPIC in opener and not taken.isdisjoint(benefits(opener)):
            return True
        is_a_period = Word.MONEY in offer.message and any(x[Cue.PERIOD] not in ("", "year") for x in unread.terms)
        is_for_another = is_stated and Cue.IT in opener and unread.has(Cue.TOPIC, Word.CONTINGENT)
        follows = any(not vote.refuses and vote.clause.terms[0].start <= opener.start for vote in offer.votes)
        lead = Clause(list(takewhile(lambda each: Cue.PERIOD not in each, clause.terms)))
        is_a_reason = clause.has(Cue.NUMBER, Cue.OBJECT) or lead.has(*NEGATIONS)
        is_a_reason |= is_a_period and Cue.RELATED in clause
        if (is_a_period or is_for_another) and follows and not is_a_reason:
            return True
    return False
