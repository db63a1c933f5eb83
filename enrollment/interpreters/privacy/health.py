"""Diagnoses and medicines: by word list, by the stems of drug names, and by the words around them."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from enrollment.interpreters.privacy.findings import Finding, Secret

_LISTS = {
    name: [entry.strip() for entry in entries.split(",")]
    for name, entries in tomllib.loads(Path(__file__).with_name("health.toml").read_text(encoding="utf-8")).items()
}
_WORD = re.compile(r"\w+(?:['’]s\b)?")
_PHRASES = {
    tuple(entry.replace("'", "").split()): secret
    for name, secret in (("conditions", Secret.CONDITION), ("medicines", Secret.MEDICINE))
    for entry in _LISTS[name]
}
_FIRST_WORDS = frozenset(phrase[0] for phrase in _PHRASES)
_LONGEST_PHRASE = max(map(len, _PHRASES))
_MEDICINE_STEMS, _CONDITION_STEMS = tuple(_LISTS["medicine_endings"]), tuple(_LISTS["condition_endings"])
_STEMS = _MEDICINE_STEMS + _CONDITION_STEMS
_SHORTEST_STEMMED = 8
_DOUBTFUL_MEDICINES = frozenset(_LISTS["medicines_that_are_also_names"])
_DOUBTFUL_CONDITIONS = frozenset(entry.replace("'", "") for entry in _LISTS["conditions_that_are_also_words"])
_WORTH_A_LOOK = _FIRST_WORDS | _DOUBTFUL_MEDICINES | _DOUBTFUL_CONDITIONS
# Most messages hold none of these, and need no closer look.
_BARE_WORD = re.compile(r"\w+")
_BARE_FORMS = _WORTH_A_LOOK | {word.removesuffix("s") for word in _WORTH_A_LOOK}

_TAKES = re.compile(
    r"\b(?:takes?|taking|took|uses?|using|prescribed|refills?(?: of| for)?|(?:prescription|rx) (?:for|of)"
    r"|(?:am|is|are|was|been|['’]m|['’]s|['’]re) on)\s+$",
    re.IGNORECASE,
)
_GOES_ON_AS_A_PERSON = re.compile(r"\s+(?:(?:off|out|to|from|as|and \w+ (?:off|out))\b|[A-Z][a-z])")
_HAS = re.compile(r"\b(?:has|have|had|having|got|(?:suffers?|suffering) from|living with)\s+(?:an?\s+)?$", re.I)
_GOES_ON_AS_A_POSSESSIVE = re.compile(r"\.? +(?!(?:and|but|so|which|too|now|since|in|last|for|that|as)\b)\w")
_NAMES_A_PLACE = re.compile(r"(?: (?:care|treatment))? (?:cent(?:er|re)|institute|clinic|hospital|society)\b", re.I)
_GRADE = re.compile(r"\b(?:type|stage)[ -](?:[1-4]|i{1,3}|iv|one|two|three|four)[ -]$", re.IGNORECASE)
_PLAIN_WORD = r"(?!(?:and|but|so|in|on|at|last|this|since|when|which|that|a|an|the|my|of|is|i|we|takes?|has|have)\b)"
_DIAGNOSED = re.compile(
    rf"\bdiagnos(?:ed (?:with|as)|is (?:of|is)) (?:an? )?(?P<secret>(?:{_PLAIN_WORD}[^\W\d][\w'’-]* ?){{1,3}})(?<! )",
    re.IGNORECASE,
)
_NAMED_DISEASE = re.compile(rf"\b{_PLAIN_WORD}(?!any\b|chronic\b)[\w'’]+ (?:disease|syndrome|disorder)\b", re.I)
_DOSE = re.compile(
    rf"(?:\b{_PLAIN_WORD}[^\W\d]{{5,30}} )?\b\d{{1,5}}(?:\.\d+)? ?(?:mg|mcg|milligrams?)\b(?: of {_PLAIN_WORD}\w+)?",
    re.IGNORECASE,
)
_BY_CONTEXT = (
    (("diagnos",), _DIAGNOSED, Secret.CONDITION),
    (("disease", "syndrome", "disorder"), _NAMED_DISEASE, Secret.CONDITION),
    (("mg", "mcg", "milligram"), _DOSE, Secret.MEDICINE),
)


def find(text: str) -> Iterator[Finding]:
    lowered = text.lower()
    for cues, pattern, secret in _BY_CONTEXT:
        if any(cue in lowered for cue in cues):
            yield from (Finding(*match.span(match.lastgroup or 0), secret) for match in pattern.finditer(text))
    words = _BARE_WORD.findall(lowered)
    if not _BARE_FORMS.isdisjoint(words) or any(word.endswith(_STEMS) for word in words):
        yield from _listed(text)


def _listed(text: str) -> Iterator[Finding]:
    matches = list(_WORD.finditer(text))
    words = [match.group().lower().replace("'", "").replace("’", "") for match in matches]
    for index, word in enumerate(words):
        if word not in _WORTH_A_LOOK and matches[index].group()[-2:-1] in ("'", "’"):
            word = words[index] = word[:-1]
        if word not in _WORTH_A_LOOK and not word.endswith(_STEMS):
            continue
        start = matches[index].start()
        before = text[max(start - 30, 0) : start]
        length, secret = _phrase(words[index : index + _LONGEST_PHRASE])
        end = matches[index + length - 1].end()
        secret = secret or _by_stem(word) or _by_neighbours(word, text[start:end], before, text[end : end + 30])
        if secret and not _NAMES_A_PLACE.match(text, end):
            grade = _GRADE.search(before)
            yield Finding(start - len(grade.group()) if grade else start, end, secret)


def _phrase(words: list[str]) -> tuple[int, Secret | None]:
    for length in range(len(words), 0, -1):
        if secret := _PHRASES.get(tuple(words[:length])):
            return length, secret
    return 1, None


def _by_stem(word: str) -> Secret | None:
    if len(word) < _SHORTEST_STEMMED or not word.endswith(_STEMS):
        return None
    return Secret.MEDICINE if word.endswith(_MEDICINE_STEMS) else Secret.CONDITION


def _by_neighbours(word: str, typed: str, before: str, after: str) -> Secret | None:
    """Allegra is a medicine in "I take Allegra", and a daughter in "take Allegra off the plan"."""
    if word in _DOUBTFUL_MEDICINES and _TAKES.search(before) and not _GOES_ON_AS_A_PERSON.match(after):
        return Secret.MEDICINE
    if word in _DOUBTFUL_CONDITIONS and _HAS.search(before):
        is_acronym = typed.isupper() or typed.islower()
        return Secret.CONDITION if is_acronym or not _GOES_ON_AS_A_POSSESSIVE.match(after) else None
    return Secret.CONDITION if typed == "AIDS" and not before.lower().endswith("hearing ") else None
