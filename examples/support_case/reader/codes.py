"""Order numbers, ZIP codes, email addresses and charge IDs, which are known by their shape."""

import re

from ..tools import VerifyOrder

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,30}(?:\.[\w-]{1,12}){1,2}")
_CHARGE = re.compile(r"\bch[-#\s]{0,2}[0-9]{1,12}\b", re.IGNORECASE)
_OURS = re.compile(r"\b(?:rma|esc)[-\s]?[0-9]+", re.IGNORECASE)
_ORDER = re.compile(
    r"\bnw[-#\s]{0,3}[0-9]{1,12}\b | (?<![\w$.,-])[0-9]{6}\b(?![.,][0-9]) | \b[a-z]{2,3}-[0-9]{4,12}\b",
    re.IGNORECASE | re.VERBOSE,
)
_ZIP = re.compile(r"(?<![\w$.-])[0-9]{5}(?:-[0-9]{4})?\b(?![.,][0-9])")
# A number of the wrong length is still taken if it is labeled, so that the reply can say what is wrong with it.
_LABEL = r"(?:\s(?:number|no\.?|code|is)){0,2}[\s:#]{1,3}"
_LABELED_ORDER = re.compile(rf"\border{_LABEL}([0-9]{{3,12}})\b", re.IGNORECASE)
_LABELED_ZIP = re.compile(rf"\bzip{_LABEL}([0-9]{{1,12}})\b", re.IGNORECASE)


def take_charges(text: str) -> tuple[list[str], str]:
    """The charge IDs in the text, and the text with a plain word in the place of each."""
    return _CHARGE.findall(text), _CHARGE.sub("charge", _OURS.sub("it", text))


def take_order(text: str, *, expected: bool) -> tuple[VerifyOrder | None, str]:
    """What the text says to identify an order, and the rest of it. Of two ZIP codes the last counts: one try each."""
    email, rest = _take(text, _EMAIL)
    number, rest = _take(rest, _ORDER, _LABELED_ORDER)
    zip_code, rest = _take(rest, _ZIP, _LABELED_ZIP)
    if number or (expected and (email or zip_code)):
        return VerifyOrder(order_number=number, email=email, zip_code=zip_code), rest
    return None, text


def _take(text: str, *patterns: re.Pattern[str]) -> tuple[str | None, str]:
    for pattern in patterns:
        if found := pattern.findall(text):
            return found[-1], pattern.sub(" ", text)
    return None, text
