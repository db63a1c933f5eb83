"""Terms -> clauses. People leave out punctuation, so a conjunction or a new subject also starts one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from .cues import CHOICES, CHOOSING, NEGATIONS, VERBS, Cue
from .terms import EDGE, Term, at

_LONGEST_PURPOSE = 8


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

    def use(self, *tags: str) -> None:
        use(self.find(*tags))

    def before(self, term: Term, distance: int = 1) -> Term:
        return at(self.terms, self.terms.index(term) - distance)

    def after(self, term: Term, distance: int = 1) -> Term:
        return at(self.terms, self.terms.index(term) + distance)

    @property
    def unread(self) -> list[Term]:
        return [term for term in self.terms if term.is_unread]

    @property
    def has_verb(self) -> bool:
        return not self.tags.isdisjoint(VERBS)

    @property
    def chooses(self) -> bool:
        return not self.tags.isdisjoint(CHOOSING)

    def excuse_purpose(self) -> None:
        """Account for a closing "for the flexibility" or "to cover braces", which explains a choice and cannot alter it."""
        last = max((n for n, term in enumerate(self.terms) if term.used), default=len(self.terms))
        tail = self.terms[last + 1 :]
        opens = next((n for n, term in enumerate(tail) if term.is_unread or term.text in ("for", "to", "with")), None)
        if opens is None or tail[opens].is_unread:
            return
        if len(tail) <= _LONGEST_PURPOSE and not any(
            term.is_any(*NEGATIONS, Cue.NUMBER, Cue.OPTION, Cue.OR, Cue.DATE, Cue.ONLY) for term in tail[opens:]
        ):
            use(tail)


def use(terms: Iterable[Term]) -> None:
    for term in terms:
        if term is not EDGE:
            term.used = True


_BREAKS = (Cue.STOP, Cue.COMMA)
_OPENERS = (Cue.BUT, Cue.SO, Cue.BECAUSE, Cue.SUPPOSE, Cue.CANCEL, Cue.RETRACT)
_EMBEDS = frozenset({Cue.HEARSAY, Cue.HEDGE, Cue.ASK, Cue.WH, Cue.SUPPOSE})
_ANSWERS = (Cue.YES, Cue.NO, Cue.NONE, Cue.DROP)


def split_clauses(terms: list[Term]) -> list[Clause]:
    terms = list(_labels_joined(terms))
    _settle_ambiguous_words(terms)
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


def _ends_clause(term: Term) -> bool:
    return term is EDGE or term.is_any(*_BREAKS)


def _labels_joined(terms: list[Term]) -> Iterator[Term]:
    """Drop the mark in "gift wrap, no" and "gift wrap? yes", where it joins a label to its answer."""
    is_label = True
    for index, term in enumerate(terms):
        if term.is_any(*_BREAKS):
            answered = at(terms, index + 1).is_any(*_ANSWERS) and _ends_clause(at(terms, index + 2))
            joins = is_label and answered and term.text in ",?" and Cue.TOPIC in at(terms, index - 1)
            is_label = True
            if joins:
                continue
        elif not term.is_any(Cue.TOPIC, Cue.FILLER, Cue.AND, Cue.PREPOSITION):
            is_label = False
        yield term


def _settle_ambiguous_words(terms: list[Term]) -> None:
    for index, term in enumerate(terms):
        before, after = at(terms, index - 1), at(terms, index + 1)
        if Cue.NO in term and _is_correction(terms, index):
            term.senses = {Cue.RETRACT: "", Cue.CANCEL: ""}
        elif term.text in ("actually", "rather") and (before.is_any(Cue.ME, *VERBS) or _ends_clause(after)):
            term.senses = term.senses if _ends_clause(before) and after is not EDGE else {Cue.FILLER: ""}
        elif term.text in ("wait", "sorry") and before.is_any(Cue.PREPOSITION, Cue.NOT, Cue.BE):
            term.senses = {Cue.UNKNOWN: ""}
        elif term.text == "'s" and (
            after.is_any(Cue.PREPOSITION, Cue.NOT, Cue.APPROVE) or after.text.endswith(("ed", "ing", "got"))
        ):
            term.senses = {Cue.BE: "", Cue.AUXILIARY: ""}
        elif term.text == "do" and after.is_any(Cue.NOT, Cue.ME, Cue.YOU):
            term.senses = {Cue.AUXILIARY: ""}
        elif term.text == "but" and (before.is_any(Cue.ALL, Cue.NONE, Cue.REST) or before.text == "anything"):
            term.senses = term.senses if after.is_any(Cue.ME, *VERBS, *NEGATIONS) else {Cue.EXCEPT: ""}
        elif (
            Cue.ALSO_A_NAME in term
            and Cue.RELATIVE not in term
            and term.is_capitalised
            and _is_beside_a_name(before, after)
        ):
            term.senses = {Cue.PERSON: term[Cue.PERSON]} if term[Cue.PERSON] else {Cue.UNKNOWN: ""}
        elif term.is_capitalised and Cue.UNKNOWN in before and before.is_capitalised and _could_be_a_surname(term):
            term.senses = {Cue.UNKNOWN: ""}
        elif Cue.PERSON in term and Cue.AUXILIARY in term and before.is_any(Cue.ME, Cue.IT, Cue.THEY):
            term.senses = {Cue.AUXILIARY: ""}


def _could_be_a_surname(term: Term) -> bool:
    is_open_class = term.is_any(Cue.WANT, Cue.VERB, Cue.FILLER, Cue.HEDGE, Cue.APPROVE, Cue.OBJECT, Cue.PAST)
    return is_open_class and " " not in term.text and not term.is_any(Cue.TOPIC, Cue.OPTION, Cue.AUXILIARY)


def _is_beside_a_name(before: Term, after: Term) -> bool:
    has_first_name = Cue.UNKNOWN in before and before.is_capitalised
    has_surname = after.is_any(Cue.UNKNOWN, Cue.ALSO_A_NAME) and after.is_capitalised and Cue.RELATIVE not in after
    return has_first_name or has_surname or Cue.RELATIVE in before


def _is_correction(terms: list[Term], index: int) -> bool:
    """Whether a "no" takes back what came before it, as in "40, no 45", and does not refuse what follows."""
    before = at(terms, index - 1 - (Cue.COMMA in at(terms, index - 1)))
    after = at(terms, index + 1)
    if before is EDGE or " " in terms[index].text or after.is_any(Cue.TOPIC, Cue.PERSON, Cue.RELATED, Cue.UNKNOWN):
        return False
    if Cue.RETRACT in before or Cue.RETRACT in after or after.text in ("make", "let us"):
        return True
    return any(kind in before and kind in after for kind in (Cue.NUMBER, Cue.DATE))


def _opens_clause(terms: list[Term], index: int, current: Clause) -> bool:
    term, before, after = terms[index], terms[index - 1], at(terms, index + 1)
    if term.is_any(*_OPENERS):
        return True
    if Cue.IF in term:
        return not current.has(Cue.HEDGE, Cue.ASK)
    if Cue.AND in term:
        return _starts_a_sentence(terms, index + 1, current)
    if Cue.NOW in term:
        return Cue.PAST in current and not _ends_clause(after)
    if Cue.WH in term:
        return Cue.AUXILIARY in after and current.has(*CHOICES) and not current.has(*_EMBEDS)
    if Cue.NO in before and all(Cue.FILLER in other for other in current.terms[:-1]):
        return term.is_any(Cue.ME, Cue.ONLY, Cue.IT, *CHOOSING) or term.text == "the"
    if before.text == ":":
        return current.has_verb and not current.has(Cue.TOPIC)
    is_preamble = any(not other.is_any(Cue.BECAUSE, Cue.IF) for other in current.unread)  # "with the new car"
    has_content = current.has_verb or (is_preamble and not current.has(*CHOICES, Cue.PERSON, Cue.IF, Cue.PAST))
    if not has_content or not current.tags.isdisjoint(_EMBEDS) or before.is_any(Cue.AND, Cue.AUXILIARY):
        return False
    if term.text.startswith(("let us", "it makes")) or (
        term.text == "it" and Cue.BECAUSE in current and Cue.BE in after
    ):
        return True
    return Cue.ME in term and after.is_any(*VERBS) and before.text not in ("that", "one", "than")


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
    if (
        first.is_any(Cue.TOPIC, Cue.OPTION)
        and current.says("for")
        and current.terms[-1].is_any(Cue.US, Cue.PERSON, Cue.RELATED)
    ):
        return True  # "this for the family and that for me"
    subject = index + first.is_any(Cue.MY, Cue.FILLER)
    has_subject = at(terms, subject).is_any(Cue.PERSON, Cue.THEY, Cue.IT, Cue.TOPIC)
    return has_subject and current.has_verb and at(terms, subject + 1).is_any(*VERBS)
