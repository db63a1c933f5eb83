"""People's names, less what HR's systems add to them."""

import re

from policy.directory.census.problems import BadValue
from policy.directory.census.sheets import SuspectCell
from policy.directory.census.text_values import SUFFIX, name

INITIAL = re.compile(r"[^\W\d]\.?")
REMARK = re.compile(
    r"\s*(\([^()]*\)|\[[^\[\]]*\]|\*+)|(?<=\s)\"[^\"]*\"|\s-+\s(?i:on leave|leave|loa|termed|terminated)$"
)
CREDENTIALS = [
    "RN",
    "LPN",
    "LVN",
    "CNA",
    "CMA",
    "NP",
    "FNP",
    "APRN",
    "CRNA",
    "DNP",
    "BSN",
    "MSN",
    "DDS",
    "DMD",
    "DVM",
    "DPT",
    "PT",
    "OT",
    "OTR",
    "RT",
    "RD",
    "RPH",
    "PHD",
    "PHARMD",
    "PSYD",
    "EDD",
    "JD",
    "ESQ",
    "CPA",
    "CFA",
    "CFP",
    "MBA",
    "MPH",
    "MS",
    "MSW",
    "LCSW",
    "LMFT",
    "LPC",
    "PE",
    "PMP",
    "PHR",
    "SPHR",
    "EMT",
    "PA-C",
    "FNP-C",
    "NP-C",
    "SHRM-CP",
    "SHRM-SCP",
]
#: These count only in capitals, in a name that is not all in capitals.
ALSO_NAMES = ("DO", "MA", "MD", "PA", "BA")
#: What stands in for the name that someone lacks.
NO_NAME = frozenset({".", "fnu", "lnu", "nfn", "nln"})
# A letter that was lost on saving, or one from a Mac file read as Windows text.
DAMAGE = re.compile(r"[?ƒ„…†‡ˆ‰‹›˜•™¿¡§¶]|[a-z]šr|^[-'][a-z]")


def one_part(text: str) -> str:
    """A first name or a last, from a column of its own."""
    return name(", ".join(_parts(text, least_words=1)))


def full_name(text: str) -> tuple[str, str]:
    """The first name and the last. A middle initial is dropped, and a suffix stays with the last name."""
    parts = _parts(text, least_words=2)
    suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 2:
        last, given = parts[0], parts[1].split()
        if len(given) > 1 and SUFFIX.fullmatch(given[-1]):
            suffixes.append(given.pop())
    elif len(parts) == 1 and len(words := parts[0].split()) == 1:
        return name(" ".join([*words, *suffixes])), ""
    elif len(parts) == 1 and all(map(INITIAL.fullmatch, words[1:-1])):
        last, given = words[-1], words[:-1]
    else:
        raise BadValue("does not show which part is the last name. Write it as “Last, First”.")
    if len(given) > 1 and INITIAL.fullmatch(given[-1]) and not INITIAL.fullmatch(given[0]):
        given.pop()
    return name(" ".join(given)), name(" ".join([last, *suffixes]))


def has_credentials(text: str) -> bool:
    return " " in text and len(" ".join(_parts(text, least_words=1)).split()) < len(text.replace(",", " ").split())


def looks_damaged(text: str) -> bool:
    return isinstance(text, SuspectCell) or bool(DAMAGE.search(text))


def is_damaged_form(text: str, whole: str) -> bool:
    """Whether the two differ only where `whole` has a letter outside ASCII, as “?ukasz” does from “Łukasz”."""
    return len(text) == len(whole) and all(a == b or not b.isascii() for a, b in zip(text, whole, strict=True))


def _parts(text: str, least_words: int) -> list[str]:
    """What the commas separate, without notes in brackets, or credentials that follow enough of a name."""
    parts = [part.split() for part in REMARK.sub("", text).split(",") if part.strip()]
    for words in reversed(parts):
        while len(words) > (words is parts[0]) and sum(map(len, parts)) > least_words:
            letters = words[-1].replace(".", "")
            # Md and Ma are names, where MD and PhD are not.
            is_credential = letters.upper() in CREDENTIALS and (letters == "Esq" or not letters.istitle())
            if not (is_credential or (letters in ALSO_NAMES and not text.isupper())):
                break
            words.pop()
    return [" ".join(words) for words in parts if words]
