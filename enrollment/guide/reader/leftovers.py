"""Withdraws a vote when the words left over in its own clause may say the opposite.

Any word may be praise or scorn, so only the kinds that are known to be harmless are let pass.
"""

from itertools import takewhile

from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.sizes import SIZES
from enrollment.guide.tools.household import AddPeople, StateReason
from enrollment.interpreters.grammar import CHOICES, NEGATIONS, WHOLE, Clause, Cue, Message, Mood, Term

EXCLUDING = (*NEGATIONS, Cue.DROP, Cue.OFF, Cue.EXCEPT, Cue.INSTEAD_OF)
_REVERSING = (*EXCLUDING, Cue.OBJECT, Cue.HEARSAY, Cue.IF, Cue.DOUBT, Cue.HOLD, Cue.WH, Cue.FRACTION, Cue.LESS)
_FOR_A_WHILE = ("during", "until", "till", "through", "starting", "months", "weeks", "every", "per")
_HARMLESS = (
    Cue.RELATED, Cue.HAVE, Cue.THEY, Cue.THEIR, Cue.VERB, Cue.BECAUSE, Cue.PERSON, Cue.DATE, Cue.ALL, Cue.REST,
    Cue.SUBMIT, Word.LABEL, Word.COUNT, Word.BENEFIT,
)  # fmt: skip
_STATING = (Cue.VERB, Cue.AUXILIARY)
_CHOSEN = (*CHOICES, Cue.MOST, Cue.PERSON, Word.SELF, Word.FAMILY, Word.SHARE)


def withdraw_doubtful(context: ReadingContext) -> None:
    message, votes = context.message, context.ballot.votes
    # "The PPO has my doctor, I'll take it" chooses what it has remarked on.
    taken_up = last_taken_up(message)
    remarks = [each for each in message.clauses[taken_up:] if _is_a_remark(each)]
    # "PPO, HDHP, EPO" lists plans, and chooses none.
    bare = [each for each in message.clauses if all(Word.PLAN in term for term in each.terms)]
    subjects = [benefits(each.terms[0]) for each in bare]
    if not any(each.retracts for each in message.clauses):
        remarks += [each for each, subject in zip(bare, subjects, strict=True) if subjects.count(subject) > 1]
    remarked = {term for clause in remarks for term in found_in(clause)}
    of_another = _said_of_others(message.clauses[taken_up:])
    for vote in votes[:]:
        is_a_story = isinstance(vote.value, StateReason | AddPeople)
        is_remarked = not (is_a_story or remarked.isdisjoint(vote.clause.terms))
        is_anothers = not (isinstance(vote.value, AddPeople) or of_another.isdisjoint(vote.clause.terms))
        is_partial = vote.refuses and any(x.denies_in_part for x in message.clauses if vote.clause.terms[0] in x.terms)
        is_reversed = is_partial or any(_may_reverse(term, vote.clause) for term in vote.clause.terms)
        if vote in votes and (is_remarked or is_anothers or is_reversed):
            # It may have been a correction, so what it may have corrected does not stand in for it.
            start = vote.clause.terms[0].start
            earlier = [x for x in votes if x.clause.terms[0].start < start and not is_anothers]
            earlier = [x for x in earlier if x.slot == vote.slot or context.ballot.is_corrected(x.clause, vote.clause)]
            votes[:] = [each for each in votes if each is not vote and each not in earlier]


def found_in(clause: Clause) -> list[Term]:
    return [term for term in clause.find(*_CHOSEN, Word.EVENT) if term.used]


def last_taken_up(message: Message) -> int:
    """The index of the last clause that chooses "it", where that can be only one thing; or else 0."""
    for clause in reversed(message.in_mood(Mood.DECISION)):
        named = {
            tuple(benefits(x)) or x.value
            for x in message.find(Word.MEANING, Word.MONEY)
            if x.start < clause.terms[0].start
        }
        is_chosen = Cue.IT in clause and clause.has(Cue.WANT, Cue.KEEP, Cue.DROP, Cue.SO)
        if is_chosen and not (clause.unread or clause.has(*CHOICES)) and len(named) < 2:
            return clause.index
    return 0


def _said_of_others(clauses: list[Clause]) -> set[Term]:
    """A subject carries over an "and": "Kim dropped dental and cut life"."""
    terms, is_anothers = set[Term](), False
    for clause in clauses:
        goes_on = Cue.AND in clause.terms[0] and clause.has_verb and not clause.has(Cue.ME, Cue.US, Cue.PLEASE)
        is_anothers = _has_another_subject(clause) or (is_anothers and goes_on)
        terms.update(clause.terms if is_anothers else ())
    return terms


def _has_another_subject(clause: Clause) -> bool:
    """ "The neighbors put in 400", "Morgan might take it", "most people go with it"."""
    if clause.terms[0].text in ("everybody", "everyone") and clause.unread and clause.has_verb:
        return True
    lead = Clause(list(takewhile(lambda each: each not in found_in(clause), clause.terms)))
    if len(lead.terms) < 2 or lead.has(Cue.ME, Cue.US, Cue.PLEASE) or clause.has(Word.ANY_NAME, Cue.DATE, Cue.HEARSAY):
        return False
    if lead.says("gets") and Cue.THEY in lead and any(0 < each.value <= WHOLE for each in clause.terms):
        return False
    first, second = lead.terms[:2]
    is_a_noun = first.text in ("the", "my", "our", "ours") and second.is_any(Cue.UNKNOWN, Cue.PERSON, *_STATING)
    is_a_name = first.text == "hr" or (first.is_any(Cue.UNKNOWN, Cue.PERSON) and first.is_capitalised)
    return (is_a_noun or is_a_name or Cue.THEY in Clause(lead.unread)) and (lead.has_verb or len(lead.unread) > 1)


def _is_a_remark(clause: Clause) -> bool:
    """Whether it only talks about what was found in it: "the PPO scares me", "I hesitate to take the PPO"."""
    if not (found := found_in(clause)):
        return False
    lead = Clause([term for term in clause.terms if term.start < found[0].start])
    tail = Clause([term for term in clause.terms if term.start > found[-1].start])
    ending = [term for term in tail.terms if Cue.NOT not in term][-2:]
    if (ending[1:] and Cue.ME in ending[0] and Cue.AUXILIARY in ending[1]) or lead.says("the same", "same"):
        return True  # "long term I don't" and "the same for vision" lean on another clause
    if clause.terms[-1].text == "with":
        return True  # as does "basic with"
    if any(Word.SELF in term and Cue.VERB in clause.before(term) for term in found):
        return True  # "my son needs me"
    if _runs_two_together(clause) or not all(_is_harmless(term, clause, found) for term in clause.unread):
        return True
    return _is_led_astray(lead, found[0]) or _goes_on(tail, found[-1])


def _is_harmless(term: Term, clause: Clause, found: list[Term]) -> bool:
    """An unknown word may only say what a sum is for, or that it can be afforded: "I can swing 50 for summer camp"."""
    if Cue.UNKNOWN not in term:
        is_of_a_split = term.is_any(Word.SHARE, Cue.KEEP, Cue.THEM) and Cue.PERSON in Clause(found)
        is_for_another = Cue.NUMBER in term and clause.after(term).text == "for" and Cue.PERSON in clause.after(term, 3)
        is_a_leaning = Cue.HEDGE in term and term.start < found[0].start
        return term.is_any(*_HARMLESS) or is_of_a_split or is_for_another or is_a_leaning
    since = Clause([each for each in clause.terms if found[-1].start < each.start < term.start])
    is_a_purpose = found[-1].is_any(Word.MONEY, Cue.MOST) and since.says("for", "with", "w") and Cue.BE not in since
    return is_a_purpose or (Word.MONEY in found[0] and clause.before(term).text == "can") or term.text == "better"


def _runs_two_together(clause: Clause) -> bool:
    """With no mark between two statements, a benefit may belong to either: "skip it dental I need"."""
    has_two_objects = any(Cue.DROP in clause.before(x) and Cue.TOPIC in clause.after(x) for x in clause.find(Cue.IT))
    has_two_verbs = len(clause.find(Cue.BE)) > 1 and len(clause.find(Cue.TOPIC)) > 1 and Cue.AND not in clause
    return has_two_objects or has_two_verbs


def _is_led_astray(lead: Clause, first: Term) -> bool:
    """Whether something else is the subject."""
    is_anothers = Clause(lead.unread).has(Cue.PERSON) and not (lead.chooses or Cue.PERSON in first)
    is_anothers |= Word.MONEY in first and (Word.PLAN_TERM in Clause(lead.unread) and not lead.chooses)
    # "My boss takes the PPO", "cut her HSA"
    is_anothers |= Cue.PERSON not in first and Clause(lead.unread).has(Cue.THEIR, Cue.VERB) and Cue.ME not in lead
    if is_anothers or (lead.says("will be") and lead.unread):
        return True  # "braces will be 2500"
    if lead.says("except", "except for"):  # "all good except life" finds fault with it, and does not waive it
        return Cue.APPROVE in lead or not lead.has(Cue.ALL, Cue.NONE, Cue.WANT)
    is_theirs = lead.has(Cue.ME, Cue.IT) or lead.chooses or Cue.PERSON in first
    return Cue.BE in lead and bool(lead.unread) and not is_theirs


def _goes_on(tail: Clause, last: Term) -> bool:
    """Whether what follows it says something about it, and not just what it is for."""
    if tail.unread and Cue.BE in tail.terms[0]:
        return Cue.APPROVE not in tail
    said = [term for term in tail.unread if term.is_any(Cue.PERSON, Word.PLAN_TERM, Word.EMPLOYER)]
    before = Clause([term for term in tail.terms if said and term.start < said[0].start])
    is_its_purpose = before.says("for", "with", "w", "cover") or before.has(Cue.APPROVE, Cue.ME)
    return bool(said and not is_its_purpose) or (Word.MEANING in last and Clause(tail.terms[:1]).says("could", "may"))


def _may_reverse(term: Term, said: Clause) -> bool:
    """Whether a word may undo what was found beside it."""
    before, is_a_sum = said.before(term), Word.MONEY in said and Word.MEMBER not in said
    if is_a_sum and (term.text in _FOR_A_WHILE or (term.is_unread and term.is_any(Cue.PERIOD, Cue.EACH))):
        return True  # "200 a month for six months" is not 2,400
    if is_a_sum and Cue.REST in term and said.after(term).text == "of":
        return True
    if Word.MULTIPLE in term and said.after(term, 1 + (said.after(term).text == "the")).is_any(*SIZES):
        return True  # "double the 2x"
    if Word.MULTIPLE in before and Cue.PERIOD in term and term.text not in ("annual", "yearly"):
        return True  # "3x a week", but not "3x annual pay"
    # "HR said I must do open enrollment"
    is_their_errand = Cue.HEARSAY in term and Cue.ME in said.after(term) and said.says("open enrollment")
    return term.is_unread and term.is_any(*_REVERSING) and not is_their_errand
