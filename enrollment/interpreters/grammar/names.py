"""People's names, in any script and any case. A name is what stands where a name belongs and is no other word."""

from dataclasses import dataclass

from .cues import VERBS, Cue
from .message import Message
from .terms import EDGE, Term, at
from .tokens import word_set

_MOST_WORDS = 6
_PARTICLES = word_set("de del la las los da das dos di du van von der den bin ibn al el le y st")
_SUFFIXES = word_set("jr sr ii iii iv")
_TITLES = word_set("dr mr mrs ms miss")
_NEVER = (Cue.STOP, Cue.COMMA, Cue.NUMBER, Cue.DATE, Cue.RATIO, Cue.CODE, Cue.REDACTED, Cue.AND, Cue.THEIR)
_GRAMMAR = (
    Cue.RELATIVE, Cue.ME, Cue.US, Cue.MY, Cue.THEY, Cue.IT, Cue.PREPOSITION, Cue.NO, Cue.NOT, Cue.YES, Cue.TOPIC,
    Cue.RETRACT, Cue.PLEASE, Cue.THANKS, Cue.BUT, Cue.ALSO, *VERBS,
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    terms: tuple[Term, ...]
    #: Capitals, or a script without them, mark it as a name. In lower case only its place does.
    is_marked: bool

    @property
    def is_full(self) -> bool:
        return len(self.text.split()) > 1 or (len(self.text) > 1 and ord(self.text[0]) >= 0x2E80)


def find_names(message: Message, *keywords: str) -> list[Name]:
    """Every run of terms that could be a name. Terms with a tag among `keywords` are never part of one."""
    names, terms, index = [], message.terms, 0
    while index < len(terms):
        end = _end_of_name(message, index, keywords)
        if index < end <= index + _MOST_WORDS:
            names.append(_name(message, terms[index:end]))
        index = max(end, index + 1)
    return names


def _end_of_name(message: Message, start: int, keywords: tuple[str, ...]) -> int:
    terms = message.terms
    if not _starts_name(terms, start, keywords):
        return start
    end, is_marked = start + 1, _is_marked(terms[start])
    while True:
        term, following = at(terms, end), at(terms, end + 1)
        if term is EDGE or term.is_any(*_NEVER) or (term.is_any(*keywords) and not term.mended):
            if Cue.COMMA in term and following.text in _SUFFIXES:
                return end + 2
            return end
        if term[Cue.PERSON] and terms[start][Cue.PERSON]:
            return end
        is_joined = term.start == terms[end - 1].end + 1 and not term.typed.islower() and len(term.typed) == 1
        if message.source[terms[end - 1].end : term.start] == "-" and Cue.RELATIVE not in term:
            fits = True  # "Soo-jin"
        elif is_marked and term.text in _PARTICLES:
            fits = _is_marked(following) or following.text in _PARTICLES or _is_marked(term)
        elif is_marked:
            fits = (is_joined and _is_marked(following)) or _continues_marked(term)
        else:
            could_be = _is_nameless(term) or (Cue.ALSO_A_NAME in term and not term.is_any(*_GRAMMAR))
            fits = could_be and not _is_marked(term)
        if not fits:
            return end
        end += 1


def _starts_name(terms: list[Term], index: int, keywords: tuple[str, ...]) -> bool:
    term, before, following = terms[index], at(terms, index - 1), at(terms, index + 1)
    if term.is_any(*_NEVER, Cue.RELATIVE, *keywords) or term.text in _TITLES:
        return False
    if _is_nameless(term):
        return term.typed[0].isalpha()
    is_mid_sentence = before is not EDGE and Cue.STOP not in before
    if Cue.ALSO_A_NAME in term:
        has_surname = _is_nameless(following) and _is_marked(following) == _is_marked(term)
        return has_surname or (term.is_capitalised and (is_mid_sentence or following.is_any(Cue.DATE, Cue.NUMBER)))
    return term.is_capitalised and Cue.RELATIVE in before and not term.is_any(*_GRAMMAR) and _is_marked(following)


def _continues_marked(term: Term) -> bool:
    if term.typed.isupper() or not _is_marked(term):
        return _is_marked(term) and _is_nameless(term)
    return " " not in term.text and (Cue.ALSO_A_NAME in term or not term.is_any(*_GRAMMAR))


def _is_nameless(term: Term) -> bool:
    """Whether it is no word of the lexicon, or only the name of someone already known."""
    is_known_person = Cue.PERSON in term and bool(term[Cue.PERSON])
    return Cue.UNKNOWN in term or is_known_person or (term.mended and term.is_capitalised and Cue.RELATIVE not in term)


def _is_marked(term: Term) -> bool:
    return term.typed[:1].isalpha() and not term.typed[0].islower()


def _name(message: Message, terms: list[Term]) -> Name:
    typed = message.quote(terms[0], terms[-1]).removesuffix("'s")
    if terms[-1].text in _SUFFIXES and message.source[terms[-1].end : terms[-1].end + 1] == ".":
        typed += "."
    words = typed.split()
    if typed.islower() or typed.isupper():
        words = [_capitalised(word, inner=0 < n < len(words) - 1) for n, word in enumerate(words)]
    return Name(" ".join(words), tuple(terms), is_marked=_is_marked(terms[0]))


def _capitalised(word: str, *, inner: bool) -> str:
    if inner and word.lower() in _PARTICLES:
        return word.lower()
    if word.lower().startswith("mc"):
        return "Mc" + word[2:].title()
    return word.upper() if word.lower() in ("ii", "iii", "iv") else word.title()
