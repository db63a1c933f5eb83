"""One message, parsed."""

from dataclasses import dataclass
from itertools import groupby

from .clauses import Clause, Mood, split_clauses
from .lexicon import Lexicon
from .mood import assign_moods, ends_in_a_tag
from .terms import Term, read_terms
from .tokens import normalise

#: No one says this much in one answer. The bound keeps the work small whatever is pasted in.
MOST_TERMS = 300


@dataclass(frozen=True, slots=True)
class Message:
    source: str
    terms: list[Term]  # with the punctuation, which clauses leave out
    clauses: list[Clause]
    tags: frozenset[str]
    is_too_long: bool = False
    #: The clauses of each sentence that ends in a tag: "I can waive it, right", "it's covered, isn't it".
    checks: tuple[Clause, ...] = ()

    def __contains__(self, tag: str) -> bool:
        return tag in self.tags

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def find(self, *tags: str) -> list[Term]:
        return [term for term in self.terms if term.is_any(*tags)] if self.has(*tags) else []

    def says(self, *texts: str) -> bool:
        return any(term.text in texts for term in self.terms)

    @property
    def unread(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.unread]

    def in_mood(self, *moods: Mood) -> list[Clause]:
        return [clause for clause in self.clauses if clause.mood in moods]

    @property
    def asks(self) -> bool:
        """Whether any part of it is put as a question, even a polite request."""
        return bool(self.says("?") or self.questions or self.checks)

    @property
    def questions(self) -> list[Clause]:
        return self.in_mood(Mood.QUESTION, Mood.WHAT_IF)

    def quote(self, first: Term, last: Term) -> str:
        return self.source[first.start : last.end]


def parse(text: str, lexicon: Lexicon) -> Message:
    """A message too long to account for parses as an empty one, since its unread end might take back the rest."""
    source = normalise(text)
    terms = read_terms(source, lexicon)
    if len(terms) > MOST_TERMS:
        return Message(source, [], [], frozenset(), is_too_long=True)
    clauses = split_clauses(terms)
    assign_moods(clauses)
    sentences = (list(group) for _, group in groupby(clauses, key=lambda clause: clause.sentence))
    checks = tuple(clause for sentence in sentences if ends_in_a_tag(sentence) for clause in sentence)
    return Message(source, terms, clauses, frozenset().union(*(clause.tags for clause in clauses)), checks=checks)
