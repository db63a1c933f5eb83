"""Tell a decision from a question, a what-if, a musing, a condition or a report."""

import re
from itertools import dropwhile, groupby, pairwise

from .clauses import Clause, Mood
from .cues import CHOICES, CHOOSING, NEGATIONS, VERBS, Cue
from .terms import EDGE, Term, at

_LEAD_INS = (
    Cue.AND, Cue.BUT, Cue.SO, Cue.OR, Cue.BECAUSE, Cue.FILLER, Cue.GREETING, Cue.THANKS, Cue.RETRACT, Cue.APPROVE,
    Cue.YES, Cue.PLEASE, Cue.NOW, Cue.ALSO,
)  # fmt: skip
_OPEN_MOODS = (Mood.QUESTION, Mood.WHAT_IF, Mood.MUSING)
_MODALS = ("can", "could", "may", "would", "will")
_ADVICE = ("pick", "choose", "take", "go with", "do", "get", "select", "prefer")
_TAG = re.compile(
    r" (?:is|are|am|do|does|can|will|would) (?:(?:not )?(?:i|we|they)|not it)$| or (?:not|no|what)$"
    r"|(?<!\bis)(?<!\bare)(?<!look)(?<!looks)(?<!sounds)(?<!seems)(?<!\ball)(?<!about)(?<!yes) (?:right|correct)$"
)


def assign_moods(clauses: list[Clause]) -> None:
    for _, group in groupby(clauses, key=lambda clause: clause.sentence):
        sentence = list(group)
        is_request = False
        for clause in sentence:
            head = _head(clause)
            if _is_request(clause, head, polite=any(Cue.PLEASE in other for other in sentence)):
                is_request = True
                clause.use(Cue.HAVE)
            else:
                clause.mood = _own_mood(clause, head, is_first=clause is sentence[0])
        for previous, clause in pairwise(sentence):
            if clause.mood is Mood.DECISION and _continues(previous, clause):
                clause.mood = previous.mood
            elif _ends_a_refusal(clause, sentence):
                clause.mood = Mood.DECISION
        if (sentence[0].asked or _ends_in_question(sentence)) and not is_request:
            _make_question(sentence)
        _apply_conditions(sentence, clauses)
        for clause in dropwhile(lambda clause: Cue.SUPPOSE not in clause, sentence):
            clause.mood = Mood.QUESTION if clause.mood is Mood.QUESTION else Mood.WHAT_IF


def _head(clause: Clause) -> list[Term]:
    """The clause from its first word of substance."""
    return list(dropwhile(lambda term: term.is_any(*_LEAD_INS) and Cue.PERSON not in term, clause.terms))


def ends_in_a_tag(sentence: list[Clause]) -> bool:
    words = " ".join(term.text for clause in sentence for term in clause.terms)
    is_set_off = len(sentence) > 1 and len(sentence[-1].terms) == 1
    return bool(_TAG.search(words)) or (
        is_set_off and words.endswith((" right", " correct")) and Cue.YES not in sentence[-2]
    )


def _is_request(clause: Clause, head: list[Term], *, polite: bool) -> bool:
    """ "Could you change it to 40?" has the form of a question and the force of an instruction."""
    modal, subject = at(head, 0).text, at(head, 1)
    if modal not in _MODALS or not (clause.chooses or Cue.HAVE in clause or clause.says("help")):
        return False
    if clause.has(Cue.ASK, Cue.WH, Cue.LATER, Cue.OR, Cue.HEDGE, Cue.PAST) or clause.says("still", "even"):
        return False
    if Cue.YOU in subject:
        if at(head, 2).text in ("get", "have") and not (polite or clause.has(Cue.US, Cue.MY)):
            return False  # "can you get one without the other" asks about anyone
        return polite or modal in ("can", "could") or not clause.says(*_ADVICE)
    if Cue.ME not in subject or modal in ("would", "will"):
        return False
    if polite:
        return True
    if clause.has(Cue.EXCEPT, Cue.PERSON, Cue.BOTH, *NEGATIONS) or clause.says("with", "on", "only"):
        return False
    if subject.text == "we":
        return clause.has(Cue.CHANGE, Cue.DROP) or clause.says("make", "go with", "do")
    return Cue.OPTION in clause and clause.says("have", "get", "go with") and not clause.says("for")


def _own_mood(clause: Clause, head: list[Term], *, is_first: bool) -> Mood:
    if Cue.SUPPOSE in clause or Cue.IF in clause.terms[0] or Cue.IF in at(head, 0):
        return Mood.WHAT_IF
    if _is_question(clause, head, is_first=is_first):
        return Mood.QUESTION
    if Cue.HEARSAY in clause:
        return Mood.OTHERS
    only_lacks = Cue.HAVE in clause and clause.terms[-1].text == "yet" and not clause.has(Cue.HEDGE, *CHOICES)
    if only_lacks and Cue.PERSON in clause:  # "we don't have children yet"
        return Mood.STATEMENT
    if clause.has(Cue.HEDGE, Cue.HOLD):
        return Mood.MUSING
    if Cue.PAST in clause:
        return Mood.PAST
    if _is_about_others(head):
        return Mood.OTHERS
    if Cue.BECAUSE in clause.terms[0] or _is_statement(clause):
        return Mood.STATEMENT
    offers_either = Cue.OR in clause and not clause.has(*NEGATIONS, Cue.DROP, Cue.EXCEPT)
    only_admires = clause.says("looks", "look") and clause.has(*CHOICES) and not clause.chooses
    return Mood.MUSING if offers_either or only_admires or Cue.LATER in clause else Mood.DECISION


def _is_question(clause: Clause, head: list[Term], *, is_first: bool) -> bool:
    if Cue.ASK in clause:
        return True
    first, last = at(head, 0), clause.terms[-1]
    if last.text == "right" and Cue.BE in clause and clause.before(last).is_any(*CHOICES, Cue.MOST):
        return True  # "that's the most right"
    if Cue.WH in next(dropwhile(lambda term: Cue.PREPOSITION in term, head), EDGE):
        is_relative = clause.index > 0 and first.text in ("which", "who", "when") and not clause.asked
        return not is_relative or (Cue.AUXILIARY in at(head, 1) and (is_first or first.text == "when"))
    opens_with_verb = first.is_any(Cue.AUXILIARY, Cue.HAVE) and Cue.PERSON not in first
    return opens_with_verb and clause.before(first).text not in ("there", "here") and _is_inverted(clause, head)


def _is_inverted(clause: Clause, head: list[Term]) -> bool:
    """Whether the verb that opens the clause is followed by its subject, as in a question."""
    verb, subject = head[0], at(head, 1)
    if subject.is_any(Cue.ME, Cue.YOU, Cue.THEY):
        return True
    if verb.text in ("would", "does", "will") and subject.text.endswith("ing") and subject.is_any(*CHOOSING):
        return not clause.terms[0].is_any(Cue.SO)  # "would dropping it save much", but "and so does saving"
    if subject is EDGE or Cue.HAVE in verb or subject.is_any(Cue.NOT, Cue.APPROVE, Cue.PREPOSITION, *VERBS):
        return False
    if verb.text == "do":  # "do the blue one" is an instruction
        return any(term.is_any(Cue.VERB, Cue.HAVE) or term.text in ("cover", "need", "count") for term in head[2:])
    if (Cue.ALSO_A_NAME in verb or verb.text == "did") and subject.is_any(Cue.UNKNOWN, Cue.NUMBER):
        return False  # "will smith", "did 500 last year"
    if clause.index == 0 or clause.asked:
        return True
    # The subject may be in the clause before: "My wife, Jo, was born in May", "and so are the kids".
    is_noun = subject.is_any(Cue.IT, Cue.MY, *CHOICES) or subject.text in ("the", "there", "dr")
    return is_noun and not clause.terms[0].is_any(Cue.SO, Cue.AND)


def _is_about_others(head: list[Term]) -> bool:
    """Whether the subject is someone other than the speaker: "my brother has", "she wants", "Kim's plan is"."""
    has_subject = False
    for term in head:
        if term.is_any(Cue.PERSON, Cue.THEY):
            has_subject = True
        elif has_subject and term.text == "'s":
            return True
        elif term.is_any(*VERBS) or _looks_like_a_verb(term):
            return has_subject
        elif not term.is_any(Cue.MY, Cue.THEIR, Cue.AND, Cue.FILLER, Cue.UNKNOWN, Cue.BOTH, Cue.ALSO, Cue.ONLY):
            return False
        elif Cue.UNKNOWN in term and term.is_capitalised and len(head) > 2:
            has_subject = has_subject or at(head, head.index(term) + 1).is_any(Cue.VERB, Cue.HAVE)
    return False


def _looks_like_a_verb(term: Term) -> bool:
    """An unknown word that is inflected like one, or a flow's own phrase that opens in the past tense."""
    first_word = term.text.partition(" ")[0]
    endings = ("s", "ed") if Cue.UNKNOWN in term else ("ed",) if " " in term.text else ()
    return term.typed.islower() and first_word.endswith(endings)


def _is_statement(clause: Clause) -> bool:
    terms = clause.terms
    if Cue.ELSEWHERE in clause and not clause.has(Cue.DROP, *NEGATIONS):
        return True
    for index, term in enumerate(terms):
        before, after = at(terms, index - 1), at(terms, index + 1)
        if term.is_any(*CHOOSING):
            return _only_describes(term, clause)
        is_foretold = Cue.UNKNOWN in term and before.text in _MODALS and at(terms, index - 2).is_any(*CHOICES)
        if is_foretold or _is_stating_verb(term, before, after):
            return True
    approves = any(Cue.APPROVE in term for term in terms[1:]) or [term.text for term in terms[-2:]] == ["it", "is"]
    return Cue.OBJECT in clause or (Cue.BE in clause and not approves)


def _only_describes(verb: Term, clause: Clause) -> bool:
    """Whether a verb of choosing has a thing for its subject: "adding him costs more", "this would give us"."""
    before = clause.before(verb)
    if verb.text.endswith("ing") and (before is EDGE or before.is_any(Cue.BUT, Cue.AND)):
        return Cue.VERB in clause
    if verb.text.endswith("ing") and Cue.BE in before and Cue.UNKNOWN in clause.before(verb, 2):
        return True  # "her job is dropping it"
    if verb.text == "cover" and before.text == "should" and Cue.NUMBER in clause.before(verb, 2):
        return False  # "500 should cover the file" settles on 500
    return Cue.AUXILIARY in before and Cue.BE not in before and clause.before(verb, 2).is_any(*CHOICES)


def _is_stating_verb(term: Term, before: Term, after: Term) -> bool:
    if Cue.HAVE in term:
        return after.text != "to"
    if Cue.UNKNOWN in term:  # "the blue one frightens me"
        return before.is_any(*CHOICES) and term.text.endswith(("s", "ed")) and after is not EDGE
    is_noun = before.is_any(Cue.MY, Cue.NUMBER, Cue.PREPOSITION) or before.text in ("the", "a")
    is_noun |= Cue.FILLER in term and Cue.OPTION in before  # "double pay"
    approves = Cue.APPROVE in term and (after is EDGE or after.is_any(Cue.PREPOSITION, Cue.APPROVE))  # "works for me"
    return Cue.VERB in term and not (is_noun or approves)


def _continues(previous: Clause, clause: Clause) -> bool:
    """Whether a clause with no mood of its own goes on with the one before: a list, or a second verb."""
    opener = clause.terms[0]
    if previous.mood is Mood.DECISION or opener.is_any(Cue.BUT, Cue.SO, Cue.RETRACT) or clause.has(Cue.NOW, Cue.PLEASE):
        return False
    if previous.mood is Mood.PAST and not previous.has(*CHOICES, Cue.ME, Cue.PERSON, Cue.IT, *VERBS):
        return True  # "Last year, ..."
    if clause.has_verb:
        return Cue.AND in opener and Cue.ME not in clause and not clause.says("let us") and previous.mood in _OPEN_MOODS
    if previous.mood in _OPEN_MOODS:
        return not clause.has(Cue.YES, Cue.APPROVE) and (Cue.NO not in clause or clause.has(*CHOICES))
    if clause.has(Cue.US, Cue.ONLY, Cue.YES):
        return False
    if previous.mood is Mood.OTHERS and Cue.PERSON in clause and Cue.ALSO in clause:
        return True  # "my wife opted out, my son too"
    last = previous.terms[-1]
    if previous.mood is Mood.PAST and previous.has(*CHOICES):
        return True
    return (last.is_any(*CHOICES) and clause.has(*CHOICES)) or (Cue.PERSON in last and Cue.PERSON in clause)


def _ends_a_refusal(clause: Clause, sentence: list[Clause]) -> bool:
    """The "or" of "I don't want this, that, or the other" offers no alternative."""
    if clause.mood is not Mood.MUSING or Cue.OR not in clause or clause.has_verb or clause.has(Cue.HEDGE, Cue.HOLD):
        return False
    earlier = [other for other in sentence if other.index < clause.index][-2:]
    return any(other.mood is Mood.DECISION and other.has(*NEGATIONS, Cue.DROP) for other in earlier)


def _ends_in_question(sentence: list[Clause]) -> bool:
    """The question mark is often left out."""
    return sentence[-1].mood is Mood.QUESTION and Cue.ASK not in sentence[-1]


def _make_question(sentence: list[Clause]) -> None:
    """A question mark covers its sentence, but for a full instruction that a real question follows."""
    has_question = any(clause.mood in (Mood.QUESTION, Mood.WHAT_IF) for clause in sentence)
    for clause in sentence:
        if clause.mood is Mood.DECISION and not (has_question and clause.chooses):
            clause.mood = Mood.QUESTION
    if not has_question:
        sentence[-1].mood = Mood.QUESTION


def _apply_conditions(sentence: list[Clause], clauses: list[Clause]) -> None:
    condition = next((c for c in sentence if c.mood is Mood.WHAT_IF and Cue.IF in c), None)
    if condition is None:
        return
    earlier = [clause for clause in sentence if clause.index < condition.index]
    if earlier and Cue.BECAUSE in earlier[-1] and len(earlier[-1].terms) == 1:
        for clause in sentence[len(earlier) :]:  # "... because if I fall ill, I want it" is only a reason
            clause.mood = Mood.STATEMENT
        return
    stands_alone = all(clause is condition or not clause.unread for clause in sentence) and not condition.asked
    reach = [clause for clause in clauses if clause.sentence == condition.sentence - 1] if stands_alone else []
    for clause in [*reach, *sentence]:
        if clause.index > condition.index and Cue.SO in clause.terms[0]:
            break
        clause.conditional = True
        if clause.mood is Mood.DECISION:
            clause.mood = Mood.CONDITION
