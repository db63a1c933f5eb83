"""Withdraws an offer that the message as a whole does not stand behind, though the offer's own words are plain."""

from itertools import pairwise

from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.elections import Pick
from enrollment.guide.reader.everyday import Word
from enrollment.interpreters.grammar import CHOICES, NEGATIONS, Clause, Cue, Message, Mood, Term
from policy.rules.codes import WAIVED

_EXCLAMATIONS = ("sure", "right", "wow", "great", "ah", "oh", "yeah", "perfect", "what")
_CHOSEN = (*CHOICES, Cue.MOST, Word.SELF, Word.FAMILY)


def withdraw_unmeant(context: ReadingContext) -> None:
    message, votes = context.message, context.ballot.votes
    voted = {term for vote in votes for term in vote.clause.terms}
    voting = (clause for clause in message.clauses if not voted.isdisjoint(clause.terms))
    unmeant = {term for clause in voting if not _is_asserted(clause, message) for term in clause.terms}
    votes[:] = [vote for vote in votes if unmeant.isdisjoint(vote.clause.terms)]
    picks = [pick for vote in votes if isinstance(vote.value, tuple) for pick in vote.value]
    is_qualified = any(_qualifies_a_benefit(picks, each) for each in message.clauses)
    if picks and (is_qualified or _goes_on_to_choose(picks, context) or _gives_two_sums(context)):
        votes.clear()


def _is_asserted(clause: Clause, message: Message) -> bool:
    """It is not if the words around it deny it, suppose it or mock it, or if it is about someone else."""
    sentence = [each for each in message.clauses if each.sentence == clause.sentence]
    earlier, later = sentence[: sentence.index(clause)], message.clauses[clause.index + 1 :]
    if clause.mood is Mood.MUSING and (Cue.PAST in clause or any(Cue.IF in each for each in sentence)):
        return False
    if clause.says("would") and any(each.mood is Mood.QUESTION and not each.asked for each in earlier):
        return False  # "were it only me I'd take it"
    if any(_weighs_against(each, clause) for each in later if each in sentence):
        return False
    is_mocked = (
        earlier
        and earlier[0].terms[0].text in _EXCLAMATIONS
        and not (clause.has(Cue.ME, Cue.PLEASE) or any(each.has(*_CHOSEN) for each in earlier))
        and any(each.unread and not each.has(*_CHOSEN) for each in later)
    )
    return not (is_mocked or _has_another_subject(clause) or (earlier and _hangs_on(clause, earlier[-1], message)))


def _weighs_against(later: Clause, clause: Clause) -> bool:
    """ "Me and my wife, or all of us", "it looks cheap but I'm nervous"."""
    if Cue.OR in later.terms[0]:
        return not (later.retracts or later.has(*NEGATIONS))
    return Cue.BUT in later.terms[0] and clause.says("looks", "look", "seems", "sounds", "sound") and not clause.chooses


def _has_another_subject(clause: Clause) -> bool:
    """ "The neighbors put in 400", "Morgan might take it"."""
    verb = next(iter(clause.find(Cue.WANT, Cue.DROP)), None)
    lead = Clause(clause.terms[: clause.terms.index(verb)] if verb else [])
    is_a_noun = any(Cue.UNKNOWN in each and lead.before(each).text in ("the", "my") for each in lead.terms[1:2])
    return (is_a_noun or Cue.PERSON in Clause(lead.unread)) and not lead.has(Cue.ME, Cue.US, Cue.PLEASE, *CHOICES)


def _hangs_on(clause: Clause, lead: Clause, message: Message) -> bool:
    """With no mark between them: "there's no way I can max it out", "don't assume I want both"."""
    runs_on = Cue.ME in clause.terms[0] and message.before(clause.terms[0]) is lead.terms[-1]
    ends_in_a_verb = Cue.UNKNOWN in lead.terms[-1] and Cue.PREPOSITION not in lead
    return runs_on and not lead.has(*_CHOSEN) and (Cue.OBJECT in lead or ends_in_a_verb)


def _goes_on_to_choose(picks: list[Pick], context: ReadingContext) -> bool:
    """Whether a later choice or correction gave no vote, so that what was found may no longer be wanted."""
    message, votes = context.message, context.ballot.votes
    voted = {term for vote in votes for term in vote.clause.terms}
    first, last = (end(term.start for term in voted) for end in (min, max))
    sums = {pick.amount for pick in picks if pick.amount or pick.maximum}
    is_retracted = False
    for clause in (each for each in message.clauses if each.terms[-1].start >= first):
        is_retracted |= clause.retracts and clause.terms[0].start > last
        if Cue.KEEP in clause or not (is_retracted or clause.mood is Mood.DECISION):
            continue
        for term in (each for each in clause.terms if not _is_a_contrast(each, clause)):
            is_another_sum = sums and Word.MONEY in term and Word.COUNT not in term and term.value not in sums
            is_the_same_benefit = any(pick.benefit in benefits(term) for pick in picks)
            is_a_choice = is_retracted and term.is_any(*CHOICES)
            is_a_choice |= is_the_same_benefit and (clause.chooses or Cue.OPTION in term)
            is_a_choice |= term.is_any(Cue.DROP, Cue.NO) and Cue.BOTH in clause
            if (is_a_choice or is_another_sum) and term not in voted:
                return True
            if is_another_sum and len(clause.find(Word.MONEY)) > 1:
                return True
    return False


def _gives_two_sums(context: ReadingContext) -> bool:
    """For one benefit, with nothing to say that the second replaces the first: "75 a check, I get 24 of them"."""
    sums = [vote for vote in context.ballot.votes if isinstance(vote.value, tuple) and vote.value[0].amount]
    return any(
        one.slot == other.slot
        and one.value != other.value
        and not (context.ballot.is_corrected(one.clause, other.clause) or other.clause.has(Cue.SO, Cue.BUT))
        and bool(other.clause.unread)
        for one, other in pairwise(sums[-2:])
    )


def _is_a_contrast(term: Term, clause: Clause) -> bool:
    return any(clause.before(term, distance).is_any(Cue.NOT, Cue.FROM, Cue.INSTEAD_OF) for distance in (1, 2))


def _qualifies_a_benefit(picks: list[Pick], clause: Clause) -> bool:
    """ "Disability is not for me, either kind", "of the two disabilities, the long one"."""
    names = [{*benefits(each)} for each in clause.find(Word.MEANING)]
    if any(part < {*benefits(whole)} for whole in clause.find(Word.EVERY_KIND) for part in names):
        return True
    is_refused = clause.mood is Mood.STATEMENT and Cue.TOPIC in clause.terms[0] and Cue.NOT in clause
    return is_refused and any(pick.plan != WAIVED and pick.benefit in benefits(clause.terms[0]) for pick in picks)
