"""One message, parsed."""

from dataclasses import dataclass

from .clauses import Clause, Mood, split_clauses
from .cues import Cue
from .lexicon import Lexicon
from .mood import asks_permission, assign_moods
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

    def leaning(self, *also: Mood) -> list[Clause]:
        """Clauses that may hold a choice. The ballot saves only the decided ones, and offers the others."""
        moods = (Mood.DECISION, Mood.MUSING, Mood.CONDITION, *also)
        return [c for c in self.clauses if c.mood in moods or (c.mood is Mood.QUESTION and asks_permission(c))]

    def has_unread_item(self, listed: list[Clause]) -> bool:
        """Whether the list that these clauses make has another item that nobody could read: "me, Jo, and the kids"."""
        sentences = {clause.sentence for clause in listed}
        for clause in self.clauses:
            is_near = clause.sentence in sentences or clause.has(Cue.AND, Cue.ALSO)
            is_item = is_near and clause not in listed and not clause.has_verb
            follows_a_relative = clause.index > 0 and Cue.RELATIVE in self.clauses[clause.index - 1].terms[-1]
            names_the_one_before = follows_a_relative and not clause.has(Cue.AND, Cue.ALSO)
            is_unknown = 0 < len(clause.unread) <= 2 and all(Cue.UNKNOWN in term for term in clause.unread)
            if is_item and is_unknown and not (names_the_one_before and clause.unread[0].is_capitalised):
                return True
        return False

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
    return Message(source, terms, clauses, frozenset().union(*(clause.tags for clause in clauses)))
