"""Tell a decision from a question, a what-if, a musing, a condition or a report."""

import re
from itertools import dropwhile, pairwise, takewhile

from .clauses import Clause, Mood, asks_directly
from .cues import CHOICES, CHOOSING, NEGATIONS, VERBS, Cue
from .terms import Term, at

_LEAD_INS = (
    Cue.AND, Cue.BUT, Cue.SO, Cue.OR, Cue.BECAUSE, Cue.FILLER, Cue.GREETING, Cue.THANKS, Cue.RETRACT, Cue.APPROVE,
    Cue.YES, Cue.PLEASE, Cue.NOW, Cue.ALSO, Cue.PREPOSITION,
)  # fmt: skip
_OPEN_MOODS = (Mood.QUESTION, Mood.WHAT_IF, Mood.MUSING)
_TAG = re.compile(
    r" (?:is|are|am|do|does|can|will|would) (?:(?:not )?(?:i|we|you|they)|not it)$| or (?:not|no|what)$"
    r"| (?:does|can|will|would) it$"
    r"|(?<!\bis)(?<!\bare)(?<!look)(?<!looks)(?<!sounds)(?<!seems)(?<!feels)"
    r"(?<!\ball)(?<!about)(?<!yes) (?:right|correct)$"
)


def assign_moods(sentence: list[Clause]) -> None:
    is_polite = any(Cue.PLEASE in clause for clause in sentence)
    requests = [clause for clause in sentence if _is_request(clause, is_polite=is_polite)]
    for clause in sentence:
        clause.mood = Mood.DECISION if clause in requests else _own_mood(clause)
    for previous, clause in pairwise(sentence):
        if clause.mood is Mood.DECISION and _continues(previous, clause):
            clause.mood = previous.mood
    moods = [clause.mood for clause in sentence]
    for clause in (each for each in sentence if each.mood is Mood.DECISION and each not in requests):
        # A question mark covers its sentence, but for a full instruction that a real question follows.
        is_asked = (clause.asked and not requests) or moods[-1] is Mood.QUESTION
        if Mood.WHAT_IF in moods and Cue.SO not in clause:
            clause.mood = Mood.WHAT_IF if any(Cue.SUPPOSE in each for each in sentence) else Mood.CONDITION
        elif is_asked and not (Mood.QUESTION in moods and clause.chooses):
            clause.mood = Mood.QUESTION
    if sentence[-1].asked and not requests and Mood.QUESTION not in moods and Mood.WHAT_IF not in moods:
        sentence[-1].mood = Mood.QUESTION


def ends_in_a_tag(sentence: list[Clause]) -> bool:
    words = " ".join(term.text for clause in sentence for term in clause.terms)
    is_set_off = len(sentence) > 1 and len(sentence[-1].terms) == 1 and Cue.YES not in sentence[-2]
    tags = ("right", "correct", "eh", *(("yes", "yeah", "no") if sentence[0].says("can", "is", "are") else ()))
    ends_by_asking = sentence[-1].terms[-1].text in ("what", "how much", "huh")  # "and I'd save what"
    ends_by_asking |= len(sentence) > 1 and [term.text for term in sentence[-1].terms] == ["is", "it"]
    return bool(_TAG.search(words)) or ends_by_asking or (is_set_off and sentence[-1].says(*tags))


def _head(clause: Clause) -> list[Term]:
    """The clause from its first word of substance."""
    return list(dropwhile(lambda term: term.is_any(*_LEAD_INS) and Cue.PERSON not in term, clause.terms))


def _is_request(clause: Clause, *, is_polite: bool) -> bool:
    """ "Could you change it to 40?" has the form of a question and the force of an instruction."""
    modal, subject = (at(_head(clause), index) for index in (0, 1))
    if modal.text not in ("can", "could", "may", "would", "will") or not clause.has(Cue.HAVE, Cue.MOST, *CHOOSING):
        return False
    if clause.has(Cue.ASK, Cue.WH, Cue.LATER, Cue.OR, Cue.HEDGE, Cue.PAST) or clause.says("still", "even", "anyone"):
        return False
    if clause.says("confirm") and clause.has(Cue.BE, Cue.HAVE):
        return False
    if Cue.YOU in subject:  # "would you pick it?" and "can you get one?" only ask
        only_asks = modal.text in ("would", "will") or (clause.says("get", "have") and not clause.has(Cue.US, Cue.MY))
        is_for_them = any(Cue.WANT in each and {"me", "us"} & {*each.text.split()} for each in clause.terms)
        return is_polite or is_for_them or clause.has(Cue.CHANGE, Cue.DROP) or not only_asks
    names_its_choice = Cue.OPTION in clause and clause.says("have", "get", "go with", "do")
    is_plain = names_its_choice or (subject.text == "we" and (clause.has(Cue.CHANGE, Cue.DROP) or clause.says("make")))
    return Cue.ME in subject and modal.text not in ("would", "will") and (is_polite or is_plain)


def _own_mood(clause: Clause) -> Mood:
    head = _head(clause)
    if Cue.SUPPOSE in clause or Cue.IF in at(head, 0):
        return Mood.WHAT_IF
    is_relative = clause.index and at(head, 0).text in ("which", "who", "whose", "when") and not clause.asked
    is_relative = is_relative and not asks_directly(at(head, 0), at(head, 1))
    if Cue.ASK in clause or (Cue.WH in at(head, 0) and not is_relative) or _is_inverted(clause, head):
        return Mood.QUESTION
    if Cue.HEARSAY in clause:
        return Mood.OTHERS
    if Cue.HEDGE in clause or (Cue.HOLD in clause and Cue.HAVE not in clause):
        return Mood.MUSING
    if Cue.PAST in clause:
        return Mood.PAST
    verb = next((term for term in head if _is_a_verb(term, clause)), None)
    subject = list(takewhile(lambda term: term is not verb and not _ends_a_subject(term), head if verb else ()))
    if any(term.is_any(Cue.PERSON, Cue.THEY) for term in subject) and not any(Cue.ME in term for term in subject):
        return Mood.OTHERS
    if Cue.BECAUSE in clause.terms[0] or _only_states(clause, verb):
        return Mood.STATEMENT
    return Mood.MUSING if clause.leaves_a_choice or Cue.LATER in clause else Mood.DECISION


def _ends_a_subject(term: Term) -> bool:
    return Cue.PREPOSITION in term and term.text != "of"


def _is_inverted(clause: Clause, head: list[Term]) -> bool:
    """Whether a verb opens the clause and its subject follows, as in a question."""
    verb, subject = at(head, 0), at(head, 1)
    if not verb.is_any(Cue.AUXILIARY, Cue.HAVE) or Cue.PERSON in verb or clause.before(verb).text in ("there", "here"):
        return False
    if at(head, 1 + (Cue.NOT in subject)).is_any(Cue.ME, Cue.YOU, Cue.THEY):
        return True
    if verb.text in ("do", "did"):  # "do the blue one", "did 500 last year"
        return Cue.NOT not in subject and any(
            term.is_any(Cue.VERB, Cue.HAVE) or term.text in ("cover", "need", "count", "qualify") for term in head[2:]
        )
    has_subject = subject.text and not subject.is_any(Cue.NOT, Cue.APPROVE, Cue.PREPOSITION, Cue.BE, Cue.HAVE)
    # Later in a message the subject may be in the clause before: "My wife, Jo, was born in May".
    is_noun = subject.is_any(Cue.IT, Cue.MY, *CHOICES) or subject.text in ("the", "there", "either", "any")
    is_opening = clause.index == 0 or clause.asked or (is_noun and not clause.terms[0].is_any(Cue.SO, Cue.AND))
    return bool(has_subject) and is_opening and Cue.HAVE not in verb


def _is_a_verb(term: Term, clause: Clause) -> bool:
    """An unknown word counts if it is inflected like one, after what could be its subject: "the tea tastes odd"."""
    before = clause.before(term)
    if Cue.UNKNOWN in term:
        return term.typed.islower() and term.text.endswith(("s", "ed")) and before.is_any(Cue.PERSON, *CHOICES)
    is_noun = term.is_any(Cue.VERB) and (before.is_any(Cue.MY, Cue.NUMBER, Cue.PREPOSITION) or before.text == "the")
    return (term.is_any(*VERBS) and not is_noun) or (term.text == "'s" and Cue.PERSON in before)


def _only_states(clause: Clause, verb: Term | None) -> bool:
    if Cue.ELSEWHERE in clause and not clause.has(Cue.DROP, *NEGATIONS):
        return True
    if verb and verb.text.endswith("ing") and clause.before(verb).text in ("", "but", "and"):
        return Cue.VERB in clause  # "adding him costs more"
    if clause.chooses or (any(Cue.APPROVE in term for term in clause.terms[1:]) and not (verb and Cue.HAVE in verb)):
        return False
    words = [term.text for term in clause.terms]
    it_is = words[-2:] == ["it", "is"] or (words[:3] == ["so", "it", "is"] and Cue.UNKNOWN not in clause)
    states = verb is not None and (Cue.UNKNOWN in verb or clause.has(Cue.VERB, Cue.HAVE, Cue.BE))
    return Cue.OBJECT in clause or (states and not it_is)


def _continues(previous: Clause, clause: Clause) -> bool:
    """Whether a clause with no mood of its own goes on with the one before, as an item of its list."""
    if clause.has(Cue.BUT, Cue.SO, Cue.RETRACT, Cue.NOW, Cue.PLEASE, Cue.ONLY, Cue.YES, Cue.US):
        return False
    if previous.mood is Mood.PAST and not previous.has(*CHOICES, Cue.PERSON, Cue.ME, Cue.IT, Cue.RETRACT, *VERBS):
        return True  # "Last year, ..."
    if clause.has_verb:
        is_open = previous.mood in _OPEN_MOODS or Cue.HEARSAY in previous
        return Cue.AND in clause.terms[0] and Cue.ME not in clause and is_open
    is_a_list = any(kind in previous.terms[-1] and kind in clause for kind in (Cue.PERSON, *CHOICES))
    is_a_list |= previous.mood in (Mood.PAST, Mood.OTHERS) and previous.terms[-1].is_any(*CHOICES) and Cue.NO in clause
    return is_a_list or (previous.mood in _OPEN_MOODS and not clause.has(Cue.APPROVE, Cue.NO))
