"""Identity, card and bank numbers, and PINs: by their shape, or by the words that introduce them."""

import re
from collections.abc import Iterator

from enrollment.interpreters.privacy.findings import Finding, Secret

_GAP = r"[\s.\-\u2010-\u2015\u2212]"
# Digits that follow a currency sign or continue an ID, a date or a decimal are something else.
_START = r"(?<![\w$])(?<!\$ )(?<![A-Z]-)(?<!\d[-/.,])"
_END = r"(?!\d|[-/]\d|\.\d\d?\b|\s?(?:%|dollars|bucks))"
_LINK = r"(?:[\s:=#,.()-]|'s|’s|\b(?:numbers?|num|no|is|was|are|it|its|ends|ending|in|with|last|four|digits)\b){0,16}"


def _run(least: int) -> str:
    return rf"(?P<secret>\d(?:[ \-]?\d){{{least - 1},24}})(?![\d/%]|,\d{{3}})"


def _labelled(labels: str, secret: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{labels}){_LINK}{secret}", re.IGNORECASE)


_HAS_DIGITS = re.compile(r"\d(?:\W{0,3}\d\W{0,3}\d|[ -]?[A-Za-z]{2}\d\d)")
_LONG_RUN = re.compile(rf"\d(?:(?:{_GAP}{{1,3}}|/)?\d){{8}}")
_SHAPES = (
    (Secret.SSN, re.compile(r"(?<![\d$])(?<!\d-)\d{3} ?([-./\u2010-\u2015\u2212]) ?\d\d ?\1 ?\d{4}(?!-?\d)")),
    (Secret.SSN, re.compile(rf"{_START}\d{{3}}[\s-]?\d\d[\s-]?\d{{4}}{_END}")),
    (Secret.CARD, re.compile(rf"{_START}\d{{4}}(?:{_GAP}{{1,3}}\d{{4}}){{3}}{_END}")),
    (Secret.CARD, re.compile(rf"{_START}\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}{_END}")),
    (Secret.CARD, re.compile(rf"{_START}\d{{13,19}}{_END}")),
    (Secret.BANK, re.compile(rf"{_START}\d{{11,12}}{_END}")),
    (Secret.BANK, re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b")),
)
_LABEL = re.compile(
    r"ss|social|tin|tax|card|visa|amex|cv|code|exp|routing|aba|acc|checking|savings|bank|iban|pin|otp|licen|medica|mbi"
)
_DOCUMENT_NUMBER = r"(?P<secret>[A-Z]{0,3}-?\d(?:[ -]?\d){5,18}[A-Z]?\d?)(?![\w/%]|,\d{3})"
# A Medicare number has letters and digits in fixed places, so it needs no label.
_MEDICARE_NUMBER = re.compile(r"\b[1-9][A-Z][A-Z\d]\d[ -]?[A-Z][A-Z\d]\d[ -]?[A-Z]{2}\d\d\b", re.IGNORECASE)
_LABELLED = (
    (Secret.SSN, _labelled(r"ssn|ss ?#|social(?: security)?|itin|tax(?:payer)? id", _run(9))),
    (Secret.SSN, _labelled(r"ssn|social security (?:number|no)|my social(?! security)", _run(4))),
    (Secret.ID_NUMBER, _labelled(r"passport|driver['’]?s? licen[cs]e|licen[cs]e (?:number|no|#)", _DOCUMENT_NUMBER)),
    (Secret.ID_NUMBER, _labelled(r"medica(?:re|id) (?:card )?(?:number|num|no|id|#)|mbi", _DOCUMENT_NUMBER)),
    (Secret.PASSWORD, _labelled(r"pin(?: code)?(?: for(?: \w+){1,3}?)?|otp|(?:verification|login|2fa) code", _run(4))),
    (Secret.CARD, _labelled(r"card|visa|mastercard|amex", _run(12))),
    (Secret.CARD, _labelled(r"cvv2?|cvc|security code", _run(3))),
    (Secret.CARD, _labelled(r"exp|expiry|expires|expiration(?: date)?", r"(?P<secret>[01]\d/(?:20)?[2-4]\d)(?![\d/])")),
    (Secret.BANK, _labelled(r"routing|aba|iban|(?:account|acct)\.? ?(?:number|num|no\.|#)", _run(4))),
    (Secret.BANK, _labelled(r"account|acct|checking|savings|bank", r"(?P<secret>\d(?:-?\d){6,24})")),
)
_AN_ID = re.compile(r"\b(?:employee|staff|badge|order|tracking|ticket)(?: id| number| no\.?)?(?: is|:)? #?$", re.I)


def find(text: str) -> Iterator[Finding]:
    if not _HAS_DIGITS.search(text):
        return
    yield from (Finding(*match.span(), Secret.ID_NUMBER) for match in _MEDICARE_NUMBER.finditer(text))
    if _LABEL.search(text.lower()):
        for secret, pattern in _LABELLED:
            yield from (Finding(*match.span("secret"), secret) for match in pattern.finditer(text))
    if _LONG_RUN.search(text):
        for secret, pattern in _SHAPES:
            for match in pattern.finditer(text):
                if not _is_amount_or_id(match):
                    yield Finding(*match.span(), secret)


def _is_amount_or_id(match: re.Match[str]) -> bool:
    """Round figures, a held-down key and a ZIP+4 have the length of a secret without being one."""
    written = match.group()
    groups = re.findall(r"\d+", written)
    if len(groups) > 1:
        lengths = [*map(len, groups)]
        are_round = all(group.endswith("0") and group[0] != "0" for group in groups)
        return lengths == [5, 4] or (are_round and not (lengths == [3, 2, 4] and written.count("-") == 2))
    is_round = len(written.rstrip("0")) <= 3 or len(set(written)) == 1
    return is_round or bool(_AN_ID.search(match.string[max(match.start() - 30, 0) : match.start()]))
