"""Terms -> clauses. People leave out punctuation, so a conjunction or a new subject also starts one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile

from .ambiguity import is_boundary, settle_senses
from .cues import CHOICES, CHOOSING, NEGATIONS, VERBS, Cue
from .terms import EDGE, Term, at

_LONGEST_PURPOSE = 8
_ALTERING = (*NEGATIONS, Cue.NUMBER, Cue.OPTION, Cue.OR, Cue.DATE, Cue.DROP, Cue.EXCEPT)


class Mood(Enum):
    DECISION = auto()
    MUSING = auto()
    CONDITION = auto()  # a decision that hangs on an "if"
    QUESTION = auto()
    WHAT_IF = auto()
    STATEMENT = auto()  # how things are for the speaker
    OTHERS = auto()  # what someone else has, does or says
    PAST = auto()


@dataclass(slots=True, eq=False)
class Clause:
    terms: list[Term]
    sentence: int
    index: int = 0
    asked: bool = False  # its sentence ends in a question mark
    conditional: bool = False  # it hangs on an "if", whatever its mood
    mood: Mood = Mood.DECISION
    tags: set[str] = field(default_factory=set)

    def __contains__(self, tag: str) -> bool:
        return tag in self.tags

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def says(self, *texts: str) -> bool:
        return any(term.text in texts for term in self.terms)

    def find(self, *tags: str) -> list[Term]:
        return [term for term in self.terms if term.is_any(*tags)] if self.has(*tags) else []

    @property
    def relations(self) -> set[str]:
        return {term[Cue.RELATIVE] for term in self.find(Cue.RELATIVE)}

    def use(self, *tags: str) -> None:
        use(self.find(*tags))

    def before(self, term: Term, distance: int = 1) -> Term:
        return self.after(term, -distance)

    def after(self, term: Term, distance: int = 1) -> Term:
        return EDGE if term is EDGE else at(self.terms, self.terms.index(term) + distance)

    @property
    def unread(self) -> list[Term]:
        return [term for term in self.terms if term.is_unread]

    @property
    def has_verb(self) -> bool:
        return not self.tags.isdisjoint(VERBS)

    @property
    def chooses(self) -> bool:
        return not self.tags.isdisjoint(CHOOSING)

    @property
    def is_lone_no(self) -> bool:
        unread = [term.text for term in self.unread if Cue.OBJECT not in term]
        return len(unread) == 1 and unread[0] in ("no", "nope", "nah", "not")

    @property
    def retracts(self) -> bool:
        """Whether it takes back what was said before it, if anything was."""
        return self.has(Cue.RETRACT, Cue.CANCEL) or self.is_lone_no

    def excuse_purpose(self) -> None:
        """Account for a closing "for the flexibility", which explains a choice and cannot alter it."""
        last = max((n for n, term in enumerate(self.terms) if term.used), default=len(self.terms))
        tail = self.terms[last + 1 :]
        opener = next((term for term in tail if term.is_unread or term.text in ("for", "to", "with")), None)
        could_alter = any(term.is_any(*_ALTERING) or term.text == "be" for term in tail)
        if opener and not opener.is_unread and len(tail) <= _LONGEST_PURPOSE and not could_alter:
            use(tail)


def use(terms: Iterable[Term]) -> None:
    for term in terms:
        if term is not EDGE:
            term.used = True


_OPENERS = frozenset({Cue.BUT, Cue.SO, Cue.BECAUSE, Cue.SUPPOSE, Cue.CANCEL, Cue.RETRACT})
_EMBEDS = frozenset({Cue.HEARSAY, Cue.HEDGE, Cue.ASK, Cue.WH, Cue.SUPPOSE})
_ANSWERS = (Cue.YES, Cue.NO, Cue.NONE, Cue.DROP)


def split_clauses(terms: list[Term]) -> list[Clause]:
    terms = list(_labels_joined(terms))
    terms = [term for index, term in enumerate(terms) if not _only_sets_off(terms, index)]
    settle_senses(terms)
    clauses: list[Clause] = []
    current, sentence_start = Clause([], 0), 0

    def close(sentence: int) -> Clause:
        if current.terms:
            current.index = len(clauses)
            clauses.append(current)
        return Clause([], sentence)

    for index, term in enumerate(terms):
        if Cue.STOP in term:
            current = close(current.sentence + 1)
            for clause in clauses[sentence_start:]:
                clause.asked = term.text == "?"
            sentence_start = len(clauses)
        elif Cue.COMMA in term:
            current = close(current.sentence)
        else:
            if current.terms and _opens_clause(terms, index, current):
                current = close(current.sentence)
            current.terms.append(term)
            current.tags.update(term.senses)
    close(0)
    return clauses


def _labels_joined(terms: list[Term]) -> Iterator[Term]:
    """Drop the mark in "gift wrap, no" and "gift wrap? yes", where it joins a label to its answer."""
    is_label = True
    for index, term in enumerate(terms):
        if is_boundary(term):
            answered = at(terms, index + 1).is_any(*_ANSWERS) and is_boundary(at(terms, index + 2))
            joins = is_label and answered and term.text in ",?" and Cue.TOPIC in at(terms, index - 1)
            is_label = True
            if joins:
                continue
        elif not term.is_any(Cue.TOPIC, Cue.FILLER, Cue.AND, Cue.PREPOSITION):
            is_label = False
        yield term


def _only_sets_off(terms: list[Term], index: int) -> bool:
    """Whether a comma parts a value from what qualifies it, as in "200, per month" and "no milk, for the kids"."""
    if Cue.COMMA not in terms[index]:
        return False
    before, after = at(terms, index - 1), at(terms, index + 1)
    if Cue.PERIOD in before and Cue.NUMBER in after and is_boundary(at(terms, index - 2)):
        return True
    if not before.is_any(*CHOICES, Cue.PERIOD) or not after.is_any(Cue.PERIOD, Cue.PREPOSITION):
        return False
    tail = list(takewhile(lambda term: not is_boundary(term), terms[index + 1 :]))
    is_last = Cue.COMMA not in at(terms, index + 1 + len(tail))
    stands_alone = any(term.is_any(Cue.NUMBER, Cue.OPTION, *_ANSWERS, *VERBS) for term in tail)
    return not stands_alone and (is_last or Cue.PERIOD in after)


def _opens_clause(terms: list[Term], index: int, current: Clause) -> bool:
    term, before, after = terms[index], terms[index - 1], at(terms, index + 1)
    if not _OPENERS.isdisjoint(term.senses):
        return True
    if Cue.IF in term:
        return not current.has(Cue.HEDGE, Cue.ASK)
    if Cue.AND in term:
        return _starts_a_sentence(terms, index + 1, current)
    if term.text == "then" and current.chooses and after.is_any(Cue.SUBMIT, *CHOOSING):
        return True
    if Cue.NOW in term:
        return Cue.PAST in current and not is_boundary(after)
    if Cue.WH in term:
        return Cue.AUXILIARY in after and current.has(*CHOICES) and not current.has(*_EMBEDS)
    if Cue.NO in before and all(other.is_any(Cue.FILLER, Cue.OBJECT) for other in current.terms[:-1]):
        return term.is_any(Cue.ME, Cue.ONLY, Cue.IT, *CHOOSING) or term.text == "the"
    if before.text == ":":
        is_lone_no = len(current.terms) == 2 and Cue.NO in current.terms[0]
        return is_lone_no or (current.has_verb and not current.has(Cue.TOPIC))
    return _is_new_subject(term, before, after, current)


def _is_new_subject(term: Term, before: Term, after: Term, current: Clause) -> bool:
    """ "My wife has one I want my own" is two clauses. "She said I should" and "the one I want" are not."""
    opens = term.text.startswith(("let us", "it makes")) or (
        term.text == "it" and Cue.BECAUSE in current and Cue.BE in after
    )
    opens |= Cue.ME in term and after.is_any(*VERBS) and before.text not in ("that", "one", "than")
    opens &= not (Cue.CHANGE in current and Cue.OPTION in before and Cue.HAVE in after)  # "swap the one we have"
    opens &= not (Cue.MOST in current and after.text == "can")  # "the most I can get"
    if not opens or current.has(*_EMBEDS) or before.is_any(Cue.AND, Cue.AUXILIARY):
        return False
    is_preamble = any(Cue.BECAUSE not in other for other in current.unread)  # "with the new car"
    if Cue.BECAUSE in current and Cue.NUMBER in before:
        return True  # "since they give 500 I'll add 900"
    return current.has_verb or (is_preamble and not current.has(*CHOICES, Cue.PERSON, Cue.IF, Cue.PAST, Cue.PERIOD))


def _starts_a_sentence(terms: list[Term], index: int, current: Clause) -> bool:
    while at(terms, index).text in ("then", "also", "please", "just", "maybe"):
        index += 1
    first = at(terms, index)
    if first.text in ("he", "she", "they"):
        return True
    if Cue.ME in first:  # "my wife and I" is one subject
        return current.has_verb or current.has(Cue.ME, *CHOICES)
    if first.is_any(Cue.NONE, Cue.WH, Cue.ASK, Cue.NOW, *VERBS) and Cue.PERSON not in first:
        return True
    has_recipient = current.says("for") and current.terms[-1].is_any(Cue.US, Cue.PERSON, Cue.RELATED)
    if has_recipient and first.is_any(Cue.TOPIC, Cue.OPTION):
        return True  # "this for the family and that for me"
    subject = index + first.is_any(Cue.MY, Cue.FILLER)
    has_subject = at(terms, subject).is_any(Cue.PERSON, Cue.THEY, Cue.IT, Cue.TOPIC)
    return has_subject and current.has_verb and at(terms, subject + 1).is_any(*VERBS)
