"""Diagnoses, medicines and symptoms, by word list. A word's ending is no evidence, since names end in every way."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from enrollment.interpreters.privacy.findings import Finding, Secret


def _plural(word: str) -> str:
    if word.endswith("is"):
        return f"{word[:-2]}es"
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "sh", "ch")) else f"{word}s"


_LISTS = {
    name: [" ".join(entry.replace("'", "").split()) for entry in entries.split(",")]
    for name, entries in tomllib.loads(Path(__file__).with_name("health.toml").read_text(encoding="utf-8")).items()
}
_WORD = re.compile(r"\w+(?:['’]s\b)?")
_KINDS = {"conditions": Secret.CONDITION, "medicines": Secret.MEDICINE, "details": Secret.HEALTH_DETAIL}
_PHRASES = {
    tuple(form.split()): secret
    for name, secret in _KINDS.items()
    for entry in _LISTS[name]
    for form in (entry, _plural(entry))
}
_LONGEST_PHRASE = max(map(len, _PHRASES))
_DOUBTFUL_MEDICINES = frozenset(_LISTS["medicines_that_are_also_names"])
_SURNAMES = frozenset(_LISTS["conditions_that_are_also_names"])
_DOUBTFUL_CONDITIONS = _SURNAMES | frozenset(_LISTS["conditions_that_are_also_words"])
_WORTH_A_LOOK = frozenset(phrase[0] for phrase in _PHRASES) | _DOUBTFUL_MEDICINES | _DOUBTFUL_CONDITIONS
# Most messages hold none of these, and need no closer look. A phrase's longest word is taken to be its rarest.
_CUES = {max(phrase, key=len) for phrase in _PHRASES} | _DOUBTFUL_MEDICINES | _DOUBTFUL_CONDITIONS
_CUES |= {word.removesuffix("s") for word in _CUES}

_TAKES = re.compile(
    r"\b(?:takes?|taking|took|uses?|using|prescribed|refills?(?: of| for)?|(?:prescription|rx) (?:for|of)"
    r"|(?:am|is|are|was|been|im|['’]m|['’]s|['’]re) on)\s+$",
    re.IGNORECASE,
)
_GOES_ON_AS_A_PERSON = re.compile(r"\s+(?:(?:off|out|to|from|as|and \w+ (?:off|out))\b|[A-Z][a-z])")
_HAS = re.compile(
    r"\b(?:has|have|had|having|got|gets?|(?:suffer(?:s|ed|ing)?|died|dying) (?:from|of)|suffered|living with|survived"
    r"|found|an? bad)"
    r"\s+(?:(?:an?|another|two|mini|bad|mild|minor|major|constant|early)\s+)*$",
    re.IGNORECASE,
)
_WHOSE = re.compile(r"(?:\b(?:my|his|her|their|(?:after|since|from|before) (?:an?|the))|\w['’]s)\s+(?:\w+ )?$", re.I)
_GOES_ON_AS_A_POSSESSIVE = re.compile(r"\.? +(?!(?:and|but|so|which|too|now|since|in|last|for|that|as)\b)\w")
_GRADE = re.compile(r"\b(?:type|stage)[ -](?:[1-4]|i{1,3}|iv|one|two|three|four)[ -]$", re.IGNORECASE)
#: Written just so, these are nothing else.
_ACRONYMS = {"AIDS": Secret.CONDITION, "PrEP": Secret.MEDICINE}


def find(text: str, bare_words: set[str]) -> Iterator[Finding]:
    """`bare_words` are those of the text, in lower case."""
    if _CUES.isdisjoint(bare_words):
        return
    matches = list(_WORD.finditer(text))
    words = [_listed_form(match.group()) for match in matches]
    for index, word in enumerate(words):
        if word not in _WORTH_A_LOOK:
            continue
        start = matches[index].start()
        before = text[max(start - 40, 0) : start]
        length, secret = _phrase(words[index : index + _LONGEST_PHRASE])
        end = matches[index + length - 1].end()
        if secret := secret or _by_neighbours(word, text[start:end], before, text[end : end + 30]):
            grade = _GRADE.search(before)
            yield Finding(start - len(grade.group()) if grade else start, end, secret)


def _listed_form(typed: str) -> str:
    """The ending of "Crohn's" is part of the term, and that of "Humira's" is not."""
    word, apostrophe, ending = typed.lower().replace("’", "'").partition("'")
    return word + ending if apostrophe and word + ending in _WORTH_A_LOOK else word


def _phrase(words: list[str]) -> tuple[int, Secret | None]:
    for length in range(len(words), 0, -1):
        if secret := _PHRASES.get(tuple(words[:length])):
            return length, secret
    return 1, None


def _by_neighbours(word: str, typed: str, before: str, after: str) -> Secret | None:
    """Allegra is a medicine in "I take Allegra", and a daughter in "take Allegra off the plan"."""
    if before.lower().endswith("hearing "):
        return None
    if word in _DOUBTFUL_MEDICINES and _TAKES.search(before) and not _GOES_ON_AS_A_PERSON.match(after):
        return Secret.MEDICINE
    if word in _DOUBTFUL_CONDITIONS:
        may_be_a_name = not (typed.isupper() or typed.islower())
        if _HAS.search(before) and not (may_be_a_name and _GOES_ON_AS_A_POSSESSIVE.match(after)):
            return Secret.CONDITION
        # "Her Parkinson's" is a condition, but "my son Addison's" is a son.
        owner = _WHOSE.search(before)
        if (
            owner
            and typed != "Ms"
            and (len(owner.group().split()) == 1 or (not may_be_a_name and word not in _SURNAMES))
        ):
            return Secret.CONDITION
    return _ACRONYMS.get(typed)
