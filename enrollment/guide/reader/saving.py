"""Cuts a message into the statements of `shapes.py`, and has each one read."""

import re
from itertools import pairwise

from enrollment.guide.reader import elections, household
from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.shapes import CLOSING, JOINING, OPENING, ROWS, Row
from enrollment.guide.reader.sizes import SIZES
from enrollment.interpreters.grammar import Clause, Cue, Message, Mood, Term, use

Statement = tuple[Row, Clause]
_LONGEST_ENDING = 4
_QUOTATION = re.compile(r'["“][^"“”]+["”]')


def read_whole(context: ReadingContext) -> bool:
    """Whether the message fits the shapes from end to end, and each statement in it has had its vote."""
    message, votes = context.message, context.ballot.votes
    trails_off = message.source.rstrip().endswith("..")
    if message.asks or trails_off or quotes_a_part(message) or not (statements := _cut(context)):
        return False
    # In "hi Morgan" and "sorry Morgan, the kids", Morgan is spoken to.
    is_addressed = any(
        Cue.PERSON in message.after(term) for term in message.find(Cue.GREETING, Cue.THANKS, Cue.RETRACT)
    )
    if is_addressed or any(_runs_on(one, other, context) for one, other in pairwise(statements)):
        return False
    if any(said.denies_in_part or said.leaves_a_choice for _, said in statements):
        return False
    for row, said in statements:
        before = len(votes)
        if row.read:
            row.read(said, context)
            if len(votes) == before:
                return False
    if any(_takes_back(said, context) for row, said in statements if not row.read):
        return False
    use(message.terms)
    # A reading that is in doubt may have been cut in the wrong places, unless it is all one statement.
    return bool(votes) and (len(statements) == 1 or context.ballot.count().sure)


def read_ending(context: ReadingContext) -> bool:
    """Whether the message ends in a decision that fits the shapes: "...so family coverage, please". It is only offered.

    Nothing comes after it to take it back, so it is enough that it does not lean on what comes before.
    """
    whole = context.message
    is_open = whole.asks or whole.has(Cue.HOLD, Cue.LATER, Cue.DOUBT, Cue.EXCEPT) or quotes_a_part(whole)
    for clause in () if is_open else whole.clauses[1:][-_LONGEST_ENDING:]:
        start = whole.terms.index(clause.terms[0])
        ending = Message(whole.terms[start:], whole.source)
        if _stands_apart(clause, ending, whole):
            context.start(ending)
            fits = read_whole(context)
            context.message = whole
            if fits:
                return True
            context.start(whole)
    return False


def _stands_apart(first: Clause, ending: Message, whole: Message) -> bool:
    opens = Cue.STOP in whole.before(first.terms[0]) and first.chooses and first.mood is Mood.DECISION
    is_decided = opens or (Cue.SO in first and not elections.is_only_a_name(first))
    says_what = ending.has(Word.MEANING, *SIZES, Cue.PERSON, Word.SELF, Word.FAMILY, Cue.SUBMIT)
    lacks_its_period = Word.MONEY in ending and Cue.PERIOD in whole and Cue.PERIOD not in ending
    return is_decided and says_what and not (lacks_its_period or first.says("then"))


def quotes_a_part(message: Message) -> bool:
    """Words in quotation marks may be someone else's, or mockery."""
    source = message.source.strip(" .!")
    return bool(_QUOTATION.search(source)) and not _QUOTATION.fullmatch(source)


def _takes_back(remark: Clause, context: ReadingContext) -> bool:
    """ "Leave dental alone" may stand beside a change to something else, and not beside one to dental."""
    picks = [pick for vote in context.ballot.votes if isinstance(vote.value, tuple) for pick in vote.value]
    if Cue.NOT in remark and not picks:
        return True  # "submit, not the HDHP"
    kept = {code for term in remark.find(Word.BENEFIT) for code in benefits(term)}
    return any(pick.benefit in kept for pick in picks)


def _cut(context: ReadingContext) -> list[Statement]:
    """The fewest statements that make it up, so that a list stays with its verb. In a tie the earlier row wins."""
    terms, rows = context.message.terms, [row for row in ROWS if row.when(context)]
    before: dict[int, list[Statement]] = {start: [] for start in OPENING.ends(terms)}
    whole: list[list[Statement]] = []
    for start in range(len(terms)):
        for row in rows if start in before else ():
            for end in (each for each in row.shape.ends(terms, start) if each > start):
                statements = [*before[start], (row, Clause(terms[start:end]))]
                if len(terms) in CLOSING.ends(terms, end):
                    whole.append(statements)
                for following in (*JOINING.ends(terms, end), *[end] * _needs_no_joint(terms, start, end)):
                    if following not in before or len(statements) < len(before[following]):
                        before[following] = statements
    return min(whole, key=len, default=[])


def _needs_no_joint(terms: list[Term], start: int, end: int) -> bool:
    """A run of labels with answers, or of refusals, needs no commas: "life 2x STD yes", "no dental no vision"."""
    first, last, rest = terms[start], terms[end - 1], terms[end : end + 3]
    is_answered = Word.BENEFIT in first and last.is_any(Cue.YES, Cue.NO, Word.MULTIPLE)
    if is_answered and len(rest) > 1 and Word.BENEFIT in rest[0]:
        return rest[1].is_any(Cue.YES, Cue.NO)
    is_refused_next = len(rest) > 1 and rest[0].text == "no" and Word.BENEFIT in rest[1]
    return is_refused_next and (first.text == "no" or Word.PLAN in last) and not rest[-1].is_any(Cue.YES, Cue.NO)


def _runs_on(one: Statement, other: Statement, context: ReadingContext) -> bool:
    """Whether a statement may be part of the one before: "no dental and vision", "all of us but the kids"."""
    (first_row, first), (row, said) = one, other
    joint = Clause([term for term in context.message.terms if first.terms[-1].start < term.start < said.terms[0].start])
    is_bare = not (said.has_verb or said.has(Cue.YES, Cue.NO, Cue.NOT, Cue.NONE, Cue.ONLY))
    if (joint.says("but") and is_bare) or (Cue.ONLY in said and (joint.says("but") or first.says("same", "the same"))):
        return True
    if joint.says("with"):  # "premium with vision", and not "500 with dental" or "not the PPO with vision"
        is_a_plan = first_row.read is elections.take and first.has(Word.PLAN, Word.MULTIPLE) and Cue.NOT not in first
        return not (is_a_plan and elections.is_only_a_name(said))
    if Cue.AND in joint and Word.MONEY in first and Word.MONEY in said and Word.MEANING not in said:
        return row.read is elections.take  # "500 plus 500" is a sum
    # A name by itself takes its sense from a refusal beside it: "waive: STD; LTD", "STD, LTD: none".
    name_first, name_next = (x.read is elections.take and elections.is_only_a_name(each) for x, each in (one, other))
    refuses_after = row.read is elections.answer or (row.read is elections.waive and Word.BENEFIT in said.terms[0])
    if name_first and refuses_after and not joint.has(Cue.STOP, Cue.YES):
        return True
    if name_next and first_row.read in (elections.waive, elections.answer) and Cue.YES not in first:
        return True
    if first_row.read is elections.answer and row.read not in (elections.take, elections.waive, elections.answer):
        return True  # the "no" of "no, I'm not on Medicare" waives nothing
    readers = {first_row.read, row.read}
    if household.cover_people in readers and readers & {elections.take, elections.waive}:
        # "No medical and no dental for Jo", "take Sam off dental, vision too": the people may go with both.
        return Cue.STOP not in joint or (row.read is not household.cover_people and not said.has(Word.PLAN, *SIZES))
    is_open_list = first_row.read is not elections.take and (
        first.has(Cue.DROP, Cue.NOT) or first.terms[0].is_any(Cue.NO, Cue.NONE)
    )
    is_plainly_new = Cue.STOP in joint or (Cue.NO in first and said.has(Word.PLAN, *SIZES))
    return is_open_list and is_bare and row.read is elections.take and not is_plainly_new
