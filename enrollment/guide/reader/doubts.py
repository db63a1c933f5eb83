"""When a reading is not even offered, because the words that it leaves out may say the opposite."""

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.shapes import Slot
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mood, Term, Vote
from enrollment.interpreters.grammar.tokens import UNCLEAR

_REVERSING = (*NEGATIONS, Cue.DROP, Cue.OFF, Cue.EXCEPT, Cue.INSTEAD_OF, Cue.OBJECT, Cue.HEARSAY, Cue.IF, Cue.DOUBT)
_FOR_A_WHILE = ("during", "until", "till", "through", "starting", "months", "weeks")
_RESIZING = (Cue.FRACTION, Cue.LESS, Cue.AS_IS, Cue.LIKEWISE)


def is_in_doubt(vote: Vote, context: ReadingContext) -> bool:
    clause, message = vote.clause, context.message
    if clause.conditional or clause in message.checks or _is_only_asked(clause, context):
        return True
    # One reading may span clauses, as a person's details do, and a "don't" in any of them is about it all.
    if any(_is_reversed(each.clause, context) for each in context.ballot.votes if each.value is vote.value):
        return True
    others = [each for each in context.ballot.votes if each is not vote]
    if any(_disagree(vote, each) for each in others if each.clause is clause):
        return True
    if any(each.value == vote.value and Cue.DOUBT in each.clause for each in others) and not clause.chooses:
        return True  # "a plan like the HDHP but cheaper"
    if clause.mood is Mood.MUSING and any(Cue.HEDGE in each for each in message.clauses if each is not clause):
        return not any(each.clause.mood is Mood.DECISION for each in others) and bool(clause.unread)
    return False


def is_taken_back(context: ReadingContext) -> bool:
    """Whether a clause that chose nothing withdraws or alters those that did: "just kidding", "that's per month"."""
    voted = {vote.clause for vote in context.ballot.votes}
    last = max(voted, key=lambda each: each.index)
    refuses = all(vote.refuses for vote in context.ballot.votes if vote.clause is last)
    for clause in context.message.clauses:
        is_about_another = clause.index > 0 and Cue.TOPIC in clause and clause not in voted
        if Cue.HOLD in clause and not clause.has(Cue.HAVE, Cue.SUBMIT) and not is_about_another:
            return True
        if clause.index > last.index and Cue.IT in clause and is_about_another and clause.has(Cue.BE) and not refuses:
            return True  # "that's for the FSA"
        if clause.index <= last.index or is_about_another or clause in context.message.questions:
            continue
        unread = clause.unread
        says_no = bool(unread) and all(term.is_any(*NEGATIONS, Cue.DROP, Cue.OFF, Cue.HEDGE) for term in unread)
        is_a_period = any(term[Cue.PERIOD] not in ("", "year") for term in unread) and not clause.has(
            Cue.NUMBER, *NEGATIONS
        )
        if Cue.RETRACT in clause or (says_no and not refuses) or (is_a_period and Slot.MONEY in context.slots.values()):
            return True
    return False


def _is_only_asked(clause: Clause, context: ReadingContext) -> bool:
    """ "Could I have the PPO?" is a request. "Can I have it while on Medicare?" is a question."""
    sentence = [each for each in context.message.clauses if each.sentence == clause.sentence]
    if any(each.mood is Mood.WHAT_IF for each in sentence):
        return True
    asks_beside = (
        any(each.mood is Mood.QUESTION for each in sentence) and clause.mood is Mood.DECISION and clause.chooses
    )
    return clause.asked and not asks_beside and any(each.unread or each.mood is not Mood.DECISION for each in sentence)


def _is_reversed(clause: Clause, context: ReadingContext) -> bool:
    first = next((term for term in clause.terms if term in context.slots), None)
    return any(_may_reverse(term, first, clause, context) for term in clause.unread)


def _may_reverse(term: Term, first: Term | None, clause: Clause, context: ReadingContext) -> bool:
    slot_before = context.slots.get(clause.before(term))
    if term.text in _FOR_A_WHILE and any(context.slots.get(each) is Slot.PERIOD for each in clause.terms):
        return True  # "200 a month for six months" is not 2,400
    if Cue.UNKNOWN in term:  # "a short term rental"
        return term.text == UNCLEAR or (slot_before is Slot.NAME and term.typed.islower() and not term.mended)
    if Word.FEATURE in term:  # a reason in "the PPO for the network", but a question in "the PPO deductible"
        return slot_before in (Slot.NAME, Slot.PLAN, Slot.CONTINUED) or not (clause.chooses or clause.says("for"))
    if term.is_any(Cue.PERSON, Cue.THEY):  # "my coworker dropped vision" is about someone else
        is_before = first is not None and term.start < first.start
        return is_before and not clause.says("for") and Slot.EVENT not in context.slots.values()
    is_beside_a_sum = any(context.slots.get(each) in (Slot.MONEY, Slot.MOST, Slot.SHARE) for each in clause.terms)
    is_asking = Cue.WH in term and term is clause.terms[-1]  # "family coverage is how much"
    return is_asking or term.is_any(*_REVERSING, Cue.PAST) or (is_beside_a_sum and term.is_any(*_RESIZING))


def _disagree(one: Vote, other: Vote) -> bool:
    return one.slot == other.slot and one.value != other.value and not (one.implied or other.implied)
