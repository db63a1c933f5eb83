"""The guard on a model's own words. It need not tell true from false: facts of these kinds come only from code."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

LONGEST_PROSE = 1500


def claim(pattern: str) -> re.Pattern[str]:
    """A pattern for `Guards.claims`. It is matched against plain text, with straight quotes and single spaces."""
    return re.compile(pattern, re.IGNORECASE)


_SPELLED = (
    r"(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
_COUNTED = (
    r"(?:[a-z-]+ )?(?:plans|options|choices|kinds|types|tiers|steps|ways|things|people|children|kids|dependents"
    r"|questions|accounts|items|parts|reasons|years old|dental|medical)\b"
)
_FIGURE = claim(
    r"[$€£¥¢%‰]|\b(?:dollars?|bucks?|usd|cents?|grand|per ?cent|pct|hundred|thousand|million)\b|\d ?(?:k|x|×|usd)(?!\w)"
    r"|\d[.,]\d|\d{3}|\d ?/ ?\d|\b(?:half|halves|thirds|(?:a|one)[ -](?:third|quarter|fifth|tenth)|quarters)\b"
    rf"|\b(?:fifty[ -]fifty|{_SPELLED} times)\b|(?<!feel )(?<![-\w])(?<!you're )(?<!you are )(?<!tax )free\b"
    r"|\bno (?:extra |added )?(?:cost|charge)\b|\b(?:costs?|pay|owe)(?: you)? nothing\b"
)
# Any other number counts as a figure too, unless it plainly counts things or gives an age.
_NUMBER = claim(rf"(?<!under )(?<!age )(?<!aged )(?<!turns )(?<!the )(?<![\w-])(?:\d+|{_SPELLED})\b(?! {_COUNTED})")
# Digits that are no amount: a year, a form or plan named by its number, an emergency line, and the numbers of a list.
_NOT_A_FIGURE = claim(
    r"(?<![\d.,$])\b20(?:2[1-9]|3[1-9])\b(?![.,]\d| (?:a|an|per|each|every)\b)|\b40[13] ?\(?[kb]\b\)?"
    r"|\bform [\dA-Z-]+|\bw-[24]\b|\b24/7\b|\b(?:call|dial|text) (?:911|988)\b|^ ?\d[.)] "
)

_DONE = (
    r"(?:submitted|approved|confirmed|accepted|authori[sz]ed|granted|finali[sz]ed|processed|recorded|cleared|okayed"
    r"|ok'd|filed(?! with the)|saved(?! in an))"
)
# "Once it is approved" and "nothing is submitted until you say so" claim nothing.
_SUPPOSED = claim(
    rf"\b(?:until|unless|once|if|when|whether|before) (?:[\w'-]+ ){{0,4}}?"
    rf"(?:is|are|be|been|gets?|it's|you've) {_DONE}\b"
    rf"|\b(?:until|unless|once|if|when) {_DONE}\b|\b(?:must|needs? to|ha(?:s|ve) to) be {_DONE}\b"
    rf"|\bnothing (?:is|gets|will be) (?:{_DONE}|final) (?=until|unless|before|without)"
    r"|\b(?:until|unless|once|if|when|whether|before) (?:[\w'-]+ ){1,3}approves\b"
)
_ANY_FLOW = (
    claim(
        rf"\b(?:pre-?)?{_DONE}\b|\bapproves\b|\b(?:I|we) (?:[\w']+ )?approve\b|\bsigned off\b|\bgreen[ -]?li(?:gh)?t"
    ),
    claim(r"\b(?:approval|submission)\b[^.?!]{0,30}\b(?:came|complete|success|received|done|guaranteed|is in\b)"),
    claim(r"\b(?:you have|you've got|you got|got|received|has|gave)(?: \w+){0,2} approval\b"),
    claim(
        r"\ball (?:set|done)\b|\b(?:went|gone) through\b|\blocked in\b|\bgood to go\b|\bconfirmation (?:number|code)"
    ),
    claim(
        r"\b(?:I|we)(?:'ve| have| just| already| now| went ahead and)* (?:sent|updated|changed|added|removed|set|put"
        r"|selected|enrolled|signed|waived|cancell?ed|completed|placed|turned|booked|issued|switched|received)\b"
    ),
    claim(r"\b(?:I|we)(?:'ll| will|'m|'re| am| are) (?:now |going to )?(?:submit|sav(?:e|ing)\b|send|finali[sz])"),
    claim(r"\b(?:has|have) been (?:\w+ )?(?:sent|updated|changed|added|removed|received|completed|denied|rejected)\b"),
    claim(
        r"\btaken care of\b|\bon file\b|\bno longer pending\b|\bsaid yes\b|\bcongratulations on (?:comp|enr|fin|sub)"
    ),
    claim(r"\w@\w"),  # whom to write to is a fact too
    claim(
        r"\b(?:what(?: is|'s| are)|which|tell me|give me|provide|enter|send|share|type|need|list)\b[^.?!]{0,40}"
        r"\b(?:social security number|ssn|(?:card|account|routing) number"
        r"|your (?:diagnos|medic(?:ation|ine)|conditions))"
    ),
)
# Codes and JSON are for tools, and never for people.
_MACHINE_TALK = re.compile(r'[^\W_]_[^\W_]|\{\s*"')
_YES_OR_NO = claim(
    r"\W*(?:(?:yes|yep|yeah|no(?! \w)|nope|correct|that's right|indeed|absolutely|good news)\b"
    r"|(?:s?he|it|they|that) (?:is|are|was|does)(?: not|n't)?[.!,])"
)
_MARKUP = re.compile(r"[*_`~\\]")


def is_harmless(prose: str, claims: Sequence[re.Pattern[str]] = (), *, answering: str = "") -> bool:
    """A bare yes or no makes whatever claim the question held, so `answering` is then checked too."""
    if answering and _YES_OR_NO.match(_plain(prose)) and not is_harmless(answering, claims):
        return False
    if len(prose) > LONGEST_PROSE or _MACHINE_TALK.search(prose):
        return False
    lines = [_plain(line) for line in prose.splitlines()]
    return not _has_figure(lines) and not _makes_claim(" ".join(lines), claims)


def _has_figure(lines: Iterable[str]) -> bool:
    text = " ".join(_NOT_A_FIGURE.sub("", line) for line in lines)
    return bool(_FIGURE.search(text) or _NUMBER.search(text))


def _makes_claim(text: str, claims: Iterable[re.Pattern[str]]) -> bool:
    asserted = _SUPPOSED.sub("", text)
    return any(each.search(asserted) for each in _ANY_FLOW) or any(each.search(text) for each in claims)


def _plain(line: str) -> str:
    """The line as it would read once rendered, so that markup and invisible characters hide nothing."""
    line = unicodedata.normalize("NFKC", html.unescape(line)).replace("’", "'")
    line = "".join("-" if kind == "Pd" else c for c in line if (kind := unicodedata.category(c)) != "Cf")
    return " ".join(_MARKUP.sub("", line).split())
