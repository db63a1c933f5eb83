"""A small grammar of the English that people type into a chat. It knows no flow's subject.

A flow adds its own words to `ENGLISH` and calls `parse`. It may then match the terms against a `Shape`, or look for
what it knows in each clause. What it finds goes on a `Ballot`, which applies self-correction.
"""

from .amounts import WHOLE, Amount, percentages, read_amounts
from .answers import Consent, consent, yes_or_no
from .ballot import Ballot
from .clauses import Clause, Mood, use
from .cues import CHOICES, CHOOSING, NEGATIONS, Cue
from .english import ENGLISH
from .lexicon import Entry, Lexicon, phrases, words_of
from .message import Message, parse
from .names import Name, find_names
from .numbers import Unit
from .relatives import Relation
from .repairs import read_repair, read_small_talk
from .shape import Shape
from .stance import Mention, Stance, take_stances
from .terms import EDGE, Term, at
from .tokens import word_set

__all__ = [
    "CHOICES", "CHOOSING", "EDGE", "ENGLISH", "NEGATIONS", "WHOLE", "Amount", "Ballot", "Clause", "Consent", "Cue",
    "Entry", "Lexicon", "Mention", "Message", "Mood", "Name", "Relation", "Shape", "Stance", "Term", "Unit", "at",
    "consent", "find_names", "parse", "percentages", "phrases", "read_amounts", "read_repair", "read_small_talk",
    "take_stances", "use", "word_set", "words_of", "yes_or_no",
]  # fmt: skip
