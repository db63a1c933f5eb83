"""IDs, names, addresses and the words for a status, a pay frequency, a state, and yes and no."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from policy.directory.census.headings import key
from policy.directory.census.problems import BadValue
from policy.models.people import Sex
from policy.rules.codes import Frequency, Status
from policy.rules.states import STATES
from policy.rules.text import one_line

DECEASED_WORDS = "deceased, died, dead, death, terminated deceased, terminated death"
STATUS_WORDS = {
    Status.ACTIVE: "a, act, active employee, employed, current, future start, new hire, rehired",
    Status.LEAVE: "l, loa, leave of absence, on leave of absence, paid leave, unpaid leave, medical leave, "
    "parental leave, maternity leave, military leave, fmla",
    Status.TERMINATED: "t, term, termed, inactive, voluntarily terminated, involuntarily terminated, "
    "terminated for cause, separated, resigned, retired, " + DECEASED_WORDS,
}
FREQUENCY_WORDS = {
    Frequency.WEEKLY: "w, wk, wkly, every week, once a week, 52",
    Frequency.BIWEEKLY: "b, bw, biwkly, every other week, every 2 weeks, fortnightly, 26",
    Frequency.SEMIMONTHLY: "s, sm, twice per month, twice monthly, 24",
    Frequency.MONTHLY: "m, every month, once a month, once per month, 12",
}
STATUSES = {
    key(word): each.value for each, words in STATUS_WORDS.items() for word in (each, each.label, *words.split(","))
}
FREQUENCIES = {
    key(word): each.value for each, words in FREQUENCY_WORDS.items() for word in (each, each.label, *words.split(","))
}
STATE_CODES = {key(word): code for code, name in STATES.items() for word in (code, name, f"US-{code}")} | {
    "washingtondc": "DC",
    "usvirginislands": "VI",
}

PAY_UNIT_WORDS = {
    "hour": "h, hr, hourly",
    "week": "wk, weekly",
    "two weeks": "biweekly, every other week, every 2 weeks",
    "half a month": "semimonthly, twice per month, twice a month",
    "month": "mo, monthly",
    "quarter": "quarterly",
    "year": "y, yr, yearly, annual, annually, annum, salary, salaried",
    "pay period": "period, paycheck",
}
PAY_UNITS = {
    key(per + word): unit
    for unit, words in PAY_UNIT_WORDS.items()
    for word in (unit, *words.split(","))
    for per in ("", "per")
}
SEX_WORDS = {
    Sex.FEMALE: "female, woman",
    Sex.MALE: "male, man",
    Sex.UNKNOWN: "x, n, o, unknown, other, nonbinary, unspecified, not specified, undisclosed, not disclosed, "
    "not declared, undeclared, declined, decline to state, decline to answer, prefer not to say, prefer not to answer",
}
SEXES = {key(word): each.value for each, words in SEX_WORDS.items() for word in (each, each.label, *words.split(","))}

YES = frozenset({"y", "yes", "x", "t", "true", "1"})
NO = frozenset({"n", "no", "f", "false", "0"})
TICKS = frozenset("✓✔☑")

SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
# UTF-8 read as Windows text, a letter replaced when it was saved, or a symbol from a Mac or DOS code page.
GARBLED = re.compile(
    r"[ÃÂ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ•˜™š›œžŸ\"'-]|á[º»]|â€|Å[\xa1-\xbf‚„™›]|\ufffd|\w\?+\w"
    r"|[a-z][ŽŒŠŸ‚ƒ„…†‡ˆ‰‹›˜•\xa1-\xa8]"
)
MANGLED_NUMBER = re.compile(r"\d(\.\d+)?E\+\d+|\d+\.0+|\d{1,3}(,\d{3})+", re.IGNORECASE)


def employee_id(text: str) -> str:
    if MANGLED_NUMBER.fullmatch(text):
        raise BadValue("is an ID that a spreadsheet has rewritten as a number. Format the column as text.")
    return plain_text(text, 40)


def plain_text(text: str, longest: int) -> str:
    if len(text) > longest:
        raise BadValue(f"is longer than {longest} characters.")
    if GARBLED.search(text):
        raise BadValue("has a garbled letter. Export the file again as “CSV UTF-8” or as an .xlsx workbook.")
    return one_line(text)


def name(text: str) -> str:
    if not any(map(str.isalpha, one_line(text))) or re.search(r"\d{7}", text):
        raise BadValue("is not a name.")
    return plain_text(text, 80)


def email(text: str) -> str:
    address = plain_text(text, 254).lower().removeprefix("mailto:")
    try:
        validate_email(address)
    except ValidationError:
        raise BadValue("is not one email address.") from None
    return address


def is_deceased(status: str) -> bool:
    return key(status) in map(key, DECEASED_WORDS.split(","))


def status(text: str) -> str:
    return _look_up(text, STATUSES, "is not a known status. Use Active, Leave or Terminated.")


def pay_frequency(text: str) -> str:
    if key(text) == "bimonthly":
        raise BadValue("can mean twice a month or every two months. Use Semimonthly, Biweekly or Monthly.")
    return _look_up(text, FREQUENCIES, "is not a known pay frequency. Use Weekly, Biweekly, Semimonthly or Monthly.")


def pay_unit(text: str) -> str:
    return _look_up(text, PAY_UNITS, "does not give a year's pay. Use Hour, Week, Month, Year or Pay period.")


def sex(text: str) -> str:
    return _look_up(text, SEXES, "is not a known sex. Use F, M or U.")


def address_line(text: str) -> str:
    if re.fullmatch(r"\d{7,9}", text):
        raise BadValue("is not part of an address.")
    return plain_text(text, 100)


def state(text: str) -> str:
    return _look_up(text, STATE_CODES, "is not a US state or territory. Use its name or its two letters.")


def zip_code(text: str) -> str:
    """A spreadsheet drops up to two leading zeros, from five digits or from nine. No ZIP code starts with three."""
    found = re.fullmatch(r"([0-9]{3,5})(?:\.0+|\s*[-–\s]\s*[0-9]{4}|-|[0-9]{4})?", text)
    if found is None or found[1].zfill(5).startswith("000"):
        raise BadValue("is not a ZIP code. Give five digits, or ZIP+4.")
    return found[1].zfill(5)


def yes_or_no(text: str) -> bool:
    if text not in TICKS and key(text) not in YES | NO:
        raise BadValue("is not Yes or No.")
    return key(text) not in NO


def _look_up(text: str, meanings: dict[str, str], otherwise: str) -> str:
    if found := meanings.get(key(text)):
        return found
    # A code with its description, such as "A - Active", counts when the two agree.
    both = {meanings.get(key(part)) for part in re.split(r" - |: |\(", text)}
    if len(both) == 1 and (found := both.pop()):
        return found
    raise BadValue(otherwise)
