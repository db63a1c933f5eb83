"""One message, parsed."""

from dataclasses import dataclass
from itertools import groupby

from .clauses import Clause, Mood, Span, split_clauses
from .cues import CHOOSING, Cue
from .lexicon import Lexicon
from .mood import assign_moods, ends_in_a_tag
from .terms import EDGE, Term, read_terms
from .tokens import normalise

#: No one says this much in one answer. The bound keeps the work small whatever is pasted in.
MOST_TERMS = 300
_BEFORE_AND = (Cue.COMMA, Cue.STOP, Cue.FILLER, Cue.APPROVE, Cue.THANKS, Cue.RETRACT, Cue.YES)


@dataclass(eq=False)
class Message(Span):
    """Its terms have the punctuation, which its clauses leave out."""

    source: str
    is_too_long: bool = False

    def __post_init__(self) -> None:
        self.clauses = split_clauses(self.terms)
        #: The clauses of each sentence that ends in a tag: "I can waive it, right", "it's covered, isn't it".
        self.checks: list[Clause] = []
        for _, group in groupby(self.clauses, key=lambda clause: clause.sentence):
            assign_moods(sentence := list(group))
            self.checks += sentence if ends_in_a_tag(sentence) else []
            if Cue.IF in sentence[-1] and not (sentence[-1].asked or any(each.unread for each in sentence[:-1])):
                for clause in self.in_mood(Mood.DECISION):  # "I'll take it. But only if it's hot."
                    clause.mood = Mood.CONDITION if clause.sentence == sentence[0].sentence - 1 else clause.mood
        super().__post_init__()

    def in_mood(self, *moods: Mood) -> list[Clause]:
        return [clause for clause in self.clauses if clause.mood in moods]

    @property
    def asks(self) -> bool:
        """Whether any part of it is put as a question, even a polite request."""
        return bool(self.says("?") or self.questions or self.checks)

    @property
    def goes_on(self) -> bool:
        """Whether it adds to what was said before it: "OK, and tea", "tea too"."""
        opener = next((each for each in self.terms if not each.is_any(*_BEFORE_AND)), EDGE)
        ends = Clause([each.terms[-1] for each in self.clauses])
        return Cue.AND in opener or Cue.ALSO in ends or (Cue.ALSO in opener and not self.has(*CHOOSING))

    @property
    def questions(self) -> list[Clause]:
        return self.in_mood(Mood.QUESTION, Mood.WHAT_IF)

    def quote(self, first: Term, last: Term) -> str:
        return self.source[first.start : last.end]


def parse(text: str, lexicon: Lexicon) -> Message:
    """A message too long to account for parses as an empty one, since its unread end might take back the rest."""
    source = normalise(text)
    terms = read_terms(source, lexicon)
    return Message(terms, source) if len(terms) <= MOST_TERMS else Message([], source, is_too_long=True)
