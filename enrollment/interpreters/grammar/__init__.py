"""A small grammar of the English that people type into a chat. It knows no flow's subject.

A flow adds its own words to `ENGLISH`, calls `parse`, and has its readers mark the terms that they use and vote
on a `Ballot`. The ballot is sure only when every word that could change the meaning has been accounted for.
"""

from .amounts import Amount, read_amounts
from .answers import Consent, consent, yes_or_no
from .ballot import Ballot, Result, Vote
from .clauses import Clause, Mood, use
from .cues import CHOICES, NEGATIONS, Cue
from .dates import WrittenDate
from .english import ENGLISH
from .lexicon import Entry, Lexicon, literal, phrases, words_of
from .message import Message, parse
from .names import Name, find_names
from .numbers import Unit
from .offers import choose_offer
from .relatives import Relation
from .repairs import read_repair, read_small_talk
from .shape import Shape
from .shares import WHOLE, percentages
from .stance import Mention, Stance, cues_in, stance_of, take_stances
from .terms import EDGE, Term, at
from .tokens import word_set

__all__ = [
    "CHOICES", "EDGE", "ENGLISH", "NEGATIONS", "WHOLE", "Amount", "Ballot", "Clause", "Consent", "Cue",
    "Entry", "Lexicon", "Mention", "Message", "Mood", "Name", "Relation", "Result", "Shape", "Stance", "Term", "Unit",
    "Vote", "WrittenDate", "at", "choose_offer", "consent", "cues_in", "find_names", "literal", "parse", "percentages",
    "phrases", "read_amounts", "read_repair", "read_small_talk", "stance_of", "take_stances", "use", "word_set",
    "words_of", "yes_or_no",
]  # fmt: skip
