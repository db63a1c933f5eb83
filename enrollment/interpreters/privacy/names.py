"""A health word is no secret where it is a name, or part of one: a person's, a place's or a benefit's."""

import re
from collections.abc import Iterable, Iterator

from enrollment.interpreters.privacy.findings import Finding, Secret
from enrollment.interpreters.privacy.phrases import PLAIN_WORD

_WORD = re.compile(r"[^\W_]+")
_NAMES_A_PLACE = re.compile(
    r"(?: (?:care|treatment|research))? (?:cent(?:er|re)|institute|clinic|hospital|society|associat(?:es|ion)"
    r"|foundation)\b",
    re.IGNORECASE,
)
_NAMES_A_BENEFIT = re.compile(r"(?: care)? (?:plan|insurance|cover(?:age)?|policy|program|benefit|rider)s?\b", re.I)
_STATEMENT = re.compile(r"(?:(?!\b(?:because|since)\b)(?:[^.;!?\n]|\.\d))+", re.IGNORECASE)
_CHOOSING = frozenset(
    _WORD.findall(
        "i we d ll m me us my our would will do don t like want need take add elect choose pick get keep give put "
        "sign up enroll in on off waive decline drop skip remove cancel switch change yes no not none both neither nor "
        "and or but plus also too just only all please thanks ok okay actually instead the a of to for at with x k "
        "times salary family spouse wife husband kids children how much what s is does cost costs about tell compare"
    )
)
# "My cancer" is a diagnosis, whatever the benefits are called.
_OWNED = re.compile(r"\b(?:my|our|with|\w+['’]s(?<!what.s)|(?:i['’]?m|we['’]re))\s+$", re.IGNORECASE)

_RELATIVE = r"(?:wife|husband|spouse|partner|(?:step)?(?:son|daughter|child)|mother|father|mom|dad|brother|sister)"
_NEVER_A_NAME = (
    r"(?!(?:pregnant|diabetic|asthmatic|autistic|epileptic|bipolar|depressed|severe|chronic|mild|bad|type|stage"
    r"|does|do|are|will|can|what|about|after|covers?|covered|treatment|care)\b)"
)
_NAME_WORD = rf"(?i:{PLAIN_WORD}{_NEVER_A_NAME})[^\W\d_][\w-]*(?:['’](?!s\b)\w+)?"
_CAPITALISED = rf"(?=[^\Wa-z\d_]){_NAME_WORD}"
_INTRODUCED = rf"(?i:\b(?:{_RELATIVE}(?: is)?,?|named|called|name is|married|dr\.?|mrs?\.?)|% (?:to|for))"
_DETAILS = rf"(?i:,? \(?(?:born|dob|\d\d?[/.-]\d\d?[/.-]\d|\d{{4}}-\d\d-|\d+ ?%|(?:my )?{_RELATIVE}\b))"
_PEOPLE = (
    re.compile(rf"{_INTRODUCED} (?P<name>{_CAPITALISED}(?: {_CAPITALISED}){{1,3}})"),
    re.compile(rf"(?i:\b(?:named|name is|dr\.?)|% (?:to|for)) (?P<name>{_NAME_WORD})"),
    re.compile(rf"\b(?P<name>{_CAPITALISED}(?: {_CAPITALISED}){{1,3}})(?={_DETAILS})"),
    re.compile(rf"(?i:\b{_RELATIVE}),? (?P<name>{_NAME_WORD}(?: {_NAME_WORD}){{1,2}}?)(?={_DETAILS})"),
    re.compile(rf"(?i:\b{_RELATIVE}),? (?P<name>{_CAPITALISED})(?={_DETAILS})"),
)
# A condition is not written with a capital, as a brand of medicine is, so for one a full name needs no introduction.
_FULL_NAME = re.compile(rf"(?<!\w)(?i:(?<!has )(?<!have )(?<!had )(?<!with )){_CAPITALISED}(?: {_CAPITALISED})+")


def outside_names(text: str, findings: Iterable[Finding], known: Iterable[str]) -> Iterator[Finding]:
    names = {tuple(_WORD.findall(name.lower())) for name in known}
    vocabulary = {word for name in names for word in name}
    people = [match.span("name") for pattern in _PEOPLE for match in pattern.finditer(text)]
    full_names = [match.span() for match in _FULL_NAME.finditer(text)]
    for finding in findings:
        start, end, secret = finding
        words = tuple(_WORD.findall(text[start:end].lower()))
        spans = people + full_names if secret is not Secret.MEDICINE and text[start:end].istitle() else people
        is_a_person = len(words) == 1 and any(first <= start and end <= last for first, last in spans)
        is_known = vocabulary.issuperset(words) and (
            _NAMES_A_BENEFIT.match(text, end)
            or _is_in_longer_name(text, finding, words, names)
            or _is_being_chosen(text, finding, vocabulary)
        )
        if not (is_a_person or is_known or _NAMES_A_PLACE.match(text, end)):
            yield finding


def _is_in_longer_name(text: str, finding: Finding, words: tuple[str, ...], names: set[tuple[str, ...]]) -> bool:
    longer = (name for name in names if len(name) > len(words) and words[0] in name)
    written = (match for name in longer for match in re.finditer(r"[\W_]+".join(name), text, re.IGNORECASE))
    return any(match.start() <= finding.start and finding.end <= match.end() for match in written)


def _is_being_chosen(text: str, finding: Finding, vocabulary: set[str]) -> bool:
    """ "Yes to cancer, no to accident" holds only names and words of choosing, as "I have cancer" does not."""
    statement = next((each.group() for each in _STATEMENT.finditer(text) if each.end() >= finding.end), text)
    words = {word for word in _WORD.findall(statement.lower()) if not word[0].isdigit()} - _CHOOSING
    is_plain = vocabulary.issuperset(words) and not any(re.fullmatch(r"ha(?:s|d|ve)|am|got", word) for word in words)
    return is_plain and not _OWNED.search(text, max(finding.start - 30, 0), finding.start)
