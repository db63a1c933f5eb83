"""People's names, in any script and any case. A name is a run of words that are no other word, or have capitals."""

from dataclasses import dataclass

from .cues import VERBS, Cue
from .message import Message
from .terms import Term, at
from .tokens import word_set

_MOST_WORDS = 6
_PARTICLES = word_set("de del la las los da das dos di du van von der den bin ibn al el le y st")
_SUFFIXES = word_set("jr sr ii iii iv")
_ALSO_NAMES = word_set("will may max bill hope mark long short price love best good do an he so son can june ty")
_GRAMMAR = (
    Cue.RELATIVE, Cue.ME, Cue.US, Cue.MY, Cue.THEY, Cue.THEIR, Cue.IT, Cue.PREPOSITION, Cue.NO, Cue.NOT, Cue.YES,
    Cue.TOPIC, Cue.RETRACT, Cue.PLEASE, Cue.THANKS, Cue.AND, Cue.BUT, Cue.ALSO, Cue.NUMBER, Cue.DATE, Cue.CODE, *VERBS,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    terms: tuple[Term, ...]
    #: Capitals, or a script without them, mark it as a name. In lower case only its place does.
    is_marked: bool

    @property
    def length(self) -> int:
        """In words, without initials, particles and suffixes. Chinese and Korean write both names as one word."""
        first, *others = (word.strip(".,").lower() for word in self.text.split())
        rest = [word for word in others if len(word) > 1 and word not in _SUFFIXES]
        return 1 + (ord(first[0]) >= 0x2E80 and not others) + len(set(rest[:-1]) - _PARTICLES) + bool(rest)


def find_names(message: Message, *keywords: str) -> list[Name]:
    """Every run of terms that could be a name. Terms with a tag among `keywords` are never part of one."""
    names, terms, start = [], message.terms, 0
    while start < len(terms):
        end = start + _starts_name(terms[start], at(terms, start - 1), at(terms, start + 1), keywords)
        while end > start and _continues_name(message, terms[start], end, keywords):
            end += 1
        if start < end <= start + _MOST_WORDS:
            typed = message.quote(terms[start], terms[end - 1]).removesuffix("'s")
            typed += "." * (terms[end - 1].text in _SUFFIXES and message.source.startswith(".", terms[end - 1].end))
            text = " ".join(map(_capitalised, typed.split()) if typed.islower() or typed.isupper() else typed.split())
            names.append(Name(text, tuple(terms[start:end]), _is_marked(terms[start])))
        start = max(end, start + 1)
    return names


def _starts_name(term: Term, before: Term, after: Term, keywords: tuple[str, ...]) -> bool:
    if term.is_any(Cue.RELATIVE, *keywords) or term.text in ("dr", "mr", "mrs", "ms", "miss"):
        return False
    if _is_no_word(term):
        return term.typed[0].isalpha()
    has_surname = term.is_capitalised and after.is_capitalised and (_is_no_word(after) or after.text in _ALSO_NAMES)
    return has_surname and (term.text in _ALSO_NAMES or (Cue.RELATIVE in before and not term.is_any(*_GRAMMAR)))


def _continues_name(message: Message, first: Term, index: int, keywords: tuple[str, ...]) -> bool:
    term, after = at(message.terms, index), at(message.terms, index + 1)
    gap = message.source[message.terms[index - 1].end : term.start]
    if Cue.COMMA in term or term.text in _SUFFIXES:
        return term.text in _SUFFIXES or after.text in _SUFFIXES
    if not term.typed[:1].isalpha() or (term[Cue.PERSON] and first[Cue.PERSON]):
        return False
    if term.text in _PARTICLES and _is_marked(first):
        return _is_marked(term) or _is_marked(after) or after.text in _PARTICLES
    is_initial = len(term.typed) == 1 and term.typed.isupper() and after.is_capitalised
    if _is_no_word(term) or is_initial:
        return _is_marked(term) == _is_marked(first) or gap == "-"
    if Cue.RELATIVE in term and "\t" in gap:
        return False  # the next cell of a pasted table
    is_free = " " not in term.text and (term.text in _ALSO_NAMES or not term.is_any(*_GRAMMAR, *keywords))
    return is_free and term.is_capitalised and _is_marked(first)


def _is_no_word(term: Term) -> bool:
    """Whether the lexicon lacks it, or has it only as the name of someone already known."""
    return Cue.UNKNOWN in term or bool(term[Cue.PERSON]) or (term.mended and term.is_capitalised)


def _is_marked(term: Term) -> bool:
    return term.typed[:1].isalpha() and not term.typed[0].islower()


def _capitalised(word: str) -> str:
    if word.lower().startswith("mc"):
        return "Mc" + word[2:].title()
    return word.upper() if word.lower() in ("ii", "iii", "iv") else word.title()
