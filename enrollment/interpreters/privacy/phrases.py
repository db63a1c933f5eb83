"""Secrets that no list could hold, found by the words around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enrollment.interpreters.privacy.findings import Finding, Secret

#: The next word is not one that only joins a sentence together.
PLAIN_WORD = (
    r"(?!(?:and|but|so|in|on|at|to|for|with|last|this|since|when|which|that|who|a|an|the|my|his|her|our|of|is|was|i|we"
    r"|it|takes?|uses?|needs?|gets?|got|has|have|had)\b)"
)


class _Phrase(NamedTuple):
    #: It is tried only on a message that has one of these words.
    cues: frozenset[str]
    pattern: re.Pattern[str]
    secret: Secret


def _phrase(secret: Secret, cues: str, pattern: str) -> _Phrase:
    """What is removed is the pattern's group, or all of it if it has none."""
    return _Phrase(frozenset(cues.split()), re.compile(pattern, re.IGNORECASE), secret)


_TERM = rf"{PLAIN_WORD}[^\W\d][\w'’-]*"
_WHOSE = r"(?:my|his|her|their|the)"
_BODY = (
    r"(?:(?:lower|upper|left|right) )?(?:back|neck|chest|knee|hip|shoulder|joint|stomach|belly|head|heart|lung|kidney"
    r"|liver|bladder|bowel|thyroid|prostate|leg|arm|wrist|ankle|elbow|hand|foot|feet|tooth|teeth|jaw|ear|eye|skin|nerve"
    r"|pelvic|abdominal|spine|rib|throat|breathing|acl|meniscus|rotator cuff)s?"
)
_TROUBLES = "pain pains ache aches problem problems issue issues trouble injury infection infections spasms replacement"
_BABY = r"(?:(?:a|an?other|our|my|her) (?:\w+ )?(?:baby|child|kid|boy|girl|son|daughter|one)|twins|triplets)\b"
_BE = r"(?:\b(?:am|is|are|be|im)|['’](?:m|s|re))"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WHEN = (
    rf"(?: (?:in|on|around|this|next|early|late|mid|any|the))* (?:{_MONTH}(?: \d\d?(?:st|nd|rd|th)?\b)?|\d[\d/]*|\w+)"
)

_HEALTH = (
    _phrase(
        Secret.CONDITION,
        "diagnosed diagnosis",
        rf"\bdiagnos(?:ed (?:with|as)|is (?:of|is)) (?:an? )?({_TERM}(?: {_TERM}){{0,2}})",
    ),
    _phrase(
        Secret.CONDITION,
        "disease diseases syndrome syndromes disorder disorders",
        rf"\b{PLAIN_WORD}(?!any\b|chronic\b)[\w'’]+ (?:disease|syndrome|disorder)s?\b",
    ),
    _phrase(
        Secret.CONDITION,
        "rehab treated recovering addicted hospitalized",
        rf"\b(?:(?:rehab|treated|hospitalized) for|recovering from|addicted to) (?:an? )?({_TERM})",
    ),
    _phrase(
        Secret.MEDICINE,
        "prescribed",
        rf"\bprescribed (?:me |him |her |them )?(?!by\b|drugs?\b|medic|meds\b|any|some|me\b|him\b|them\b)({_TERM})",
    ),
    _phrase(
        Secret.HEALTH_DETAIL,
        "expecting",
        rf"\bexpecting(?: {_BABY}| (?:our|my|her) (?:first|second|third)\b(?! \w+(?<! in))"
        rf"|(?<!was expecting)(?<!were expecting)(?= *(?:[.,!;]|$)| (?:in|and|so|but|again|next|soon"
        r"|this (?!to\b|would\b|will\b)\w+)\b))",
    ),
    _phrase(
        Secret.HEALTH_DETAIL,
        "having have",
        rf"(?:{_BE} (?:also )?|(?:going|about|planning|hoping) to |\bwill |['’]ll )(hav(?:ing|e) "
        r"(?:(?:a|an?other|our|my|her) (?:\w+ )?baby|twins|triplets)\b)(?! (?:covered|added|on my)\b)",
    ),
    _phrase(
        Secret.HEALTH_DETAIL,
        "due",
        rf"\b(?:(?:baby|twins)(?:['’]s| is| are)? due|(?:i|she|we|wife|partner|spouse) ?{_BE} due"
        rf"(?= (?:in|on|around|this|next|any|{_MONTH})\b)"
        rf"|(?:my|her|our|baby['’]s|wife['’]s) due date(?: is)?)(?:{_WHEN})?",
    ),
    _phrase(
        Secret.HEALTH_DETAIL,
        "way coming arriving",
        r"\b(?:baby|twins|little one)(?:['’]s| is| are)? (?:on the way|coming|arriving)\b",
    ),
    _phrase(Secret.HEALTH_DETAIL, "pregnant along", r"\b\w+ (?:weeks?|months?) (?:pregnant|along)\b"),
    _phrase(Secret.HEALTH_DETAIL, "trying", rf"\btrying (?:to conceive|(?:for|to have) {_BABY})"),
    _phrase(Secret.HEALTH_DETAIL, "giving give", rf"(?:{_BE}|\bwill|\bto|['’]ll) (giv(?:ing|e) birth)\b"),
    _phrase(Secret.HEALTH_DETAIL, "maternity", r"\b(?:my|her|on|taking|start(?:s|ing)?) (maternity leave)\b"),
    _phrase(
        Secret.HEALTH_DETAIL,
        f"{_TROUBLES} surgery",
        rf"\b{_BODY} (?:{'|'.join(_TROUBLES.split())})\b"
        rf"|\b(?:pains?|problems?|trouble|issues) (?:in|with) {_WHOSE} {_BODY}\b"
        r"|\b(?:trouble|problems) (?:breathing|sleeping|swallowing|walking|hearing|conceiving)\b"
        rf"|\b{_BODY}(?= surgery\b)",
    ),
    _phrase(
        Secret.HEALTH_DETAIL,
        "hurt hurts hurting aches aching killing swollen numb sore",
        rf"\b{_BODY} (?:(?:is|are|has|have|been|keeps?|really|still|always|goes|feels?) )*"
        r"(?:hurts?|hurting|aches|aching|killing me|swollen|numb|sore)\b",
    ),
    _phrase(
        Secret.HEALTH_DETAIL,
        "broke broken tore torn sprained fractured injured hurt bad sore swollen",
        rf"\b(?:broken?|tore|torn|sprained|fractured|injured|hurt|bad|sore|swollen) (?:{_WHOSE} |an? )?{_BODY}\b",
    ),
)
_HEALTH_CUES = frozenset(cue for each in _HEALTH for cue in each.cues)
_DOSE = re.compile(
    rf"(?:\b{PLAIN_WORD}[^\W\d]{{5,30}} )?\b\d{{1,5}}(?:\.\d+)? ?(?:mg|mcg|milligrams?)\b(?: of {PLAIN_WORD}\w+)?",
    re.IGNORECASE,
)

_PASSWORD_WORDS = "password passwords passcode passphrase passwd pwd pw"
_PASSWORD = rf"\b(?:{'|'.join(_PASSWORD_WORDS.split())})"
_ODD_WORD = r"(?=\S*(?:[\d@#$%^&*_+=~]|[!?]\w))\S*[^\s.,;]"
_ABOUT_A_PASSWORD = (
    r"(?:not|no|wrong|expired|incorrect|invalid|locked|lost|broken|required|needed|too|still|being|reset|different"
    r"|correct[.,]|missing|working|changed|forgotten|what|where|how|can)(?!\w)"
)
_OTHERS = (
    _phrase(
        Secret.PASSWORD,
        _PASSWORD_WORDS,
        rf"{_PASSWORD}(?: (?:for|to|on|at)(?: [\w.@]+){{1,3}}?)?(?: is:?| was|['’]s| ?[:=]| -) ?"
        rf"(\"[^\"]+\"|“[^”]+”|{_ODD_WORD}|(?!{_ABOUT_A_PASSWORD}){_TERM}(?: {_TERM}){{0,5}})",
    ),
    _phrase(Secret.PASSWORD, _PASSWORD_WORDS, rf"{_PASSWORD}(?: to)? ({_ODD_WORD})"),
    _phrase(Secret.PASSWORD, f"{_PASSWORD_WORDS} pin", rf"(?<!\S)({_ODD_WORD}) is my (?:\w+ )?(?:{_PASSWORD}|pin)\b"),
    _phrase(
        Secret.PAY,
        "make earn making earning paid salary income pay wage",
        r"(?:(?<!can )(?<!ould )(?<!do )(?<!may )\bi(?:['’]m| am)? (?:only |now |currently )?"
        r"(?:make|earn|making|earning|get paid|(?<=m )paid)"
        r"|\bmy (?:annual |yearly |base )?(?:salary|income|pay|wage)(?: is| of|:))"
        r" (?:(?:about|around|only|roughly|just|over|under|now) )*"
        r"(?=\$|[\d,]{4}|[\d.]+(?:k| ?(?:an|per|/) ?h))(\$?\d\d[\d,]*(?:\.\d+)?k?)(?![\w%]|,\d)(?<!,)",
    ),
)
_OTHER_CUES = frozenset(cue for each in _OTHERS for cue in each.cues)


def find_health(text: str, words: set[str]) -> Iterator[Finding]:
    """`words` are those of the text, in lower case."""
    if not _HEALTH_CUES.isdisjoint(words):
        yield from _find(_HEALTH, text, words)
    if "mg" in (lowered := text.lower()) or "mcg" in lowered or "milligram" in lowered:
        yield from (Finding(*match.span(), Secret.MEDICINE) for match in _DOSE.finditer(text))


def find_others(text: str, words: set[str]) -> Iterator[Finding]:
    if not _OTHER_CUES.isdisjoint(words):
        yield from _find(_OTHERS, text, words)


def _find(phrases: Sequence[_Phrase], text: str, words: set[str]) -> Iterator[Finding]:
    for cues, pattern, secret in phrases:
        if not cues.isdisjoint(words):
            yield from (Finding(*match.span(pattern.groups), secret) for match in pattern.finditer(text))
