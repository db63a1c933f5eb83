"""Text -> tokens: one spelling for each word and mark, with its place in what was typed."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

REDACTED = "[removed]"
#: Stands for a sign that may be an answer, such as a dash or a picture after a label.
UNCLEAR = "[?]"


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    JOINED = auto()  # 4/10/2018 or 60/40: only the reader knows which it wants
    CODE = auto()  # an ID, an email address or a time of day
    MARK = auto()


@dataclass(slots=True)
class Token:
    text: str
    kind: Kind
    start: int
    end: int


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# `\w` leaves out the combining marks that many scripts write their vowels with.
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0eff\u1000-\u109f])"
_YES, _NO = "✓✔✅☑", "👎❌✗✘✖❎🚫⛔🙅"
_FRIENDLY = "😀-😏🙂🙏🤗🥰☺❤♥💙💚💜🎉✨👋👌👏🙌💪🦷👓👦-👪👶🏻-🏿♀♂"
_IRONIC = "🙄🙃😒🤡"
_SIGNS = f"{_YES}{_NO}👍🤔{_IRONIC}{_FRIENDLY}"
# Any other picture may be the answer, as may a dash or a blank after a label, so each counts as an unknown word.
_PICTURE = r"[\u2600-\u27bf\U0001f300-\U0001faff]"
_TOKEN = re.compile(
    rf"""
      (?P<CODE>(?<![\w.+-])[\w.+-]{{1,64}}@[\w-]{{1,64}}(?:\.[\w-]{{1,24}})+ | \b[a-z]{{1,2}}-[0-9]{{4,}}\b
               | \b(?!x[0-9])(?:[a-z]{{1,2}}|[a-z]-)[0-9]+\b | [0-9]{{1,2}}:[0-9]{{2}}\b)
    | (?P<DOTTED>\b(?:[a-z]\.){{2,}}[a-z]?\b\.?)
    | (?P<WORD>\[removed\] | \b(?:w/o|b/c|n/a)\b | \bw/ | \b[0-9]+\([a-z]\) | {_LETTER}+(?:'{_LETTER}+)*)
    | (?P<JOINED>[0-9]{{1,4}}(?:[/-][0-9]{{1,4}})+(?![0-9]|[,.][0-9]) | [0-9]{{1,4}}\.[0-9]{{1,2}}\.[0-9]{{1,4}})
    | (?P<DECIMAL_COMMA>(?<![0-9,.])[0-9],[0-9](?=k\b))
    | (?P<NUMBER>(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]+)(?:\.[0-9]+)? | (?<![\w.])\.[0-9]+)
    | (?P<MINUS>(?<![^\s$(])-(?=\$?[0-9]))
    | (?P<UNCLEAR>(?: :[ ]?-+ | (?<=\w[ ])-+) (?=[ ]?(?:[,;]|$)) | :[ ]-+(?=\n) | (?<=\w):$
                  | (?<=[^\s][ ])-(?=[a-z]) | (?<=\bno)\.(?=[a-z]) | (?![{_SIGNS}➡]){_PICTURE})
    | (?P<MARK>\.{{2,}} | [-=]+> | [→➡] | (?<=\s)[-/]+ | -{{2,}} | -(?=\s(?!and[ ]|or[ ])) | [?!]+
               | [\n.,;:/()|$%&+=~<>€£¥×{_YES}{_NO}👍🤔{_IRONIC}])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"(?<!\S)([0-9])[.)](?= +[^\W\d])")
_OPTIONAL_PLURAL = re.compile(r"(?<=[a-z])\((s|ren)\)")
_PLAIN_CHARACTERS = str.maketrans(
    {"\u2019": "'", "\u2018": "'", "\u02bc": "'", "`": "'", "\u2013": "-", "\u2212": "-", "\u2014": " - "}
    | {"\u2044": "/", "\u3002": ".", "\u3001": ",", "\u2022": ";", "\u200b": "", "\ufeff": ""}
)
_MARKS = {
    "(": ",", ")": ",", "|": ";", "\n": ";", "=": ":", "&": "and", "+": "plus", "~": "about", "×": "x",
    "👍": "ok", "🤔": "maybe", **dict.fromkeys(_YES, "yes"), **dict.fromkeys(_NO, "no"),
    **dict.fromkeys(_IRONIC, "kidding"),
}  # fmt: skip
_SHORT_FORMS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "ain't": "is not", "aint": "is not", "dont": "do not", "doesnt": "does not", "didnt": "did not",
    "isnt": "is not", "arent": "are not", "wasnt": "was not", "wouldnt": "would not", "shouldnt": "should not",
    "couldnt": "could not", "havent": "have not", "hasnt": "has not", "im": "i am", "ive": "i have",
    "ill": "i will", "weve": "we have", "youre": "you are", "theyre": "they are",
    "theyll": "they will", "itll": "it will", "thatll": "that will", "whatevers": "whatever is",
    "let's": "let us", "lets": "let us", "oughta": "should",
    "lemme": "let me", "gimme": "give me", "wanna": "want to", "gonna": "going to", "gotta": "have to",
    "outta": "out of", "imma": "i will", "dunno": "do not know", "idk": "i do not know", "u": "you", "ur": "your",
    "w/": "with", "w/o": "without", "b/c": "because", "its": "it is", "hes": "he is", "shes": "she is",
    "thats": "that is", "whats": "what is", "wats": "what is", "hows": "how is", "whos": "who is", "wat": "what",
    "theres": "there is", "whens": "when is", "wheres": "where is", "heres": "here is", "teh": "the",
    "shud": "should", "jus": "just",
}  # fmt: skip
_ENDINGS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'d": "would", "'m": "am", "'s": "'s"}
_TAKES_IS = word_set("it that what there here he she who how when where everything everyone")
_ABBREVIATIONS = word_set("dep ea dr jr sr mr mrs ms st vs approx jan feb mar apr jun jul aug sep sept oct nov dec")


def normalise(text: str) -> str:
    """The text with one form of each quote, dash and digit. Letters and their accents are kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_CHARACTERS))
        text = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), text)
    text = _OPTIONAL_PLURAL.sub(r"\1", text)
    is_numbered_list = "1" in text and _LIST_NUMBER.findall(text)[:2] == ["1", "2"]
    return _LIST_NUMBER.sub(";", text) if is_numbered_list else text


def fold(word: str) -> str:
    """A word without case or accents, so that "Ines" finds "Inés"."""
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFD", word.casefold()) if not "\u0300" <= c <= "\u036f")


def tokenize(source: str) -> list[Token]:
    """The tokens of normalised text. A hyphen inside a word only separates: "short-term" is two words."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(source):
        group, text, (start, end) = match.lastgroup, match.group(), match.span()
        if group == "WORD":
            words = _written_out(fold(text), after=tokens[-1].text if tokens else "")
            tokens.extend(Token(word, Kind.WORD, start, end) for word in words if word)
        elif group == "DOTTED":
            tokens.append(Token(text.replace(".", "").lower(), Kind.WORD, start, end))
        elif group == "DECIMAL_COMMA":
            tokens.append(Token(text.replace(",", "."), Kind.NUMBER, start, end))
        elif group == "UNCLEAR":
            tokens.append(Token(UNCLEAR, Kind.WORD, start, end))
        elif group == "MINUS":
            tokens.append(Token("minus", Kind.WORD, start, end))
        elif group == "MARK":
            if not (text == "." and tokens and _is_abbreviation(tokens[-1])):
                mark = _mark(text, spaced=source[start - 1 : start].isspace())
                tokens.append(Token(mark, Kind.WORD if mark.isalpha() else Kind.MARK, start, end))
        elif group:
            tokens.append(Token(text.lower(), Kind[group], start, end))
    _settle_n(tokens)
    return tokens


def _settle_n(tokens: list[Token]) -> None:
    """A lone "n" is "and" between two things. Beside a "y", after a label or with nothing after it, it is "no"."""
    places = [index for index, token in enumerate(tokens) if token.text == "n"]
    is_an_answer = bool(places) and any(token.text == "y" for token in tokens)
    for index in places:
        is_last = index + 1 == len(tokens) or tokens[index + 1].kind is Kind.MARK
        is_an_answer |= is_last or tokens[index - 1].text == ":"
    for index in places:
        tokens[index].text = "no" if is_an_answer else "and"


def _written_out(word: str, *, after: str) -> Iterator[str]:
    if word == "years" and after in ("next", "this", "last"):
        word = "year's"
    is_a_verb = word == "lets" and after in ("that", "which", "it")
    if word in _SHORT_FORMS and not is_a_verb:
        yield from _SHORT_FORMS[word].split()
        return
    if "'" in word:
        for ending, meaning in _ENDINGS.items():
            if word.endswith(ending) and (stem := word.removesuffix(ending)):
                yield stem
                yield "is" if ending == "'s" and stem in _TAKES_IS else meaning
                return
    yield word


def _is_abbreviation(token: Token) -> bool:
    is_initial = len(token.text) == 1 and token.text not in "ikx"
    return token.kind is Kind.WORD and (is_initial or token.text in _ABBREVIATIONS)


def _mark(text: str, *, spaced: bool) -> str:
    if "?" in text:
        return "?"
    if text in "→➡" or (text.endswith(">") and len(text) > 1):
        return "to"
    if text.startswith(("..", "-")):
        return ","
    if text.startswith("!"):
        return "."
    if text.startswith("/"):
        return "//" if spaced else "/"
    return _MARKS.get(text, text)
