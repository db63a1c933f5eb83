"""The X12 834, version 005010X220A1."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache

from enrollment.exports.carriers import numbers
from enrollment.exports.carriers.changes import ENDINGS, Action, Entry, Notice
from enrollment.exports.carriers.members import SUBSCRIBER, Address, Details, Household, Member, Reason, Span
from enrollment.exports.carriers.parties import Parties
from policy.rules import codes

VERSION = "005010X220A1"
#: The most that the implementation guide allows in one transaction set.
MOST_MEMBERS = 10_000
LINES = {
    codes.MEDICAL: "HLT",
    codes.DENTAL: "DEN",
    codes.VISION: "VIS",
    codes.SHORT_TERM_DISABILITY: "STD",
    codes.LONG_TERM_DISABILITY: "LTD",
}
RELATIONSHIPS = {"employee": "18", "spouse": "01", "child": "19", "domestic_partner": "53"}
AUDIT = "030"
ACTIONS = {Action.ADD: "021", Action.CHANGE: "001", Action.END: "024", Action.CANCEL: "024", Action.REINSTATE: "025"}
REASONS = {
    Reason.ENROLLMENT: "28",
    Reason.BIRTH: "02",
    Reason.ADOPTION: "05",
    Reason.MARRIAGE: "32",
    Reason.JOB_ENDED: "08",
    Reason.DIVORCE: "01",
    Reason.DEATH: "03",
    Reason.COVERAGE_ENDED: "07",
    Reason.REINSTATED: "41",
    Reason.PLAN: "22",
    Reason.TIER: "29",
    Reason.IDENTITY: "25",
    Reason.ADDRESS: "43",
    Reason.DETAILS: "33",
    None: "AI",
}
#: What Unicode does not break down into a plain character and an accent.
PLAIN = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Þ": "TH", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Ħ": "H"}
    | dict.fromkeys("’‘ʻʼ`", "'")
    | dict.fromkeys("‐‑–—", "-")
)


@lru_cache(maxsize=4096)
def text(value: str, most: int) -> str:
    """In capitals, with no accent and no delimiter."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", value).upper()).translate(PLAIN)
    return " ".join(re.sub(r"""[^A-Z0-9!"&'()+,./;?=#%@_-]""", " ", bare).split())[:most].rstrip()


def segment(*elements: str) -> str:
    return "*".join(elements).rstrip("*") + "~\n"


def day(value: date) -> str:
    return value.isoformat().replace("-", "")


def lacking(parties: Parties) -> Iterator[str]:
    """The settings without which there can be no file."""
    if not re.fullmatch(r"[0-9]{9}", parties.employer_tax_id):
        yield "your company's nine-digit tax ID"
    if not re.fullmatch(r"[0-9]{9}", parties.tax_id):
        yield "the carrier's nine-digit tax ID"
    if not text(parties.group_number, 50):
        yield "your group number with the carrier"


@dataclass(frozen=True)
class X12:
    parties: Parties
    as_of: date
    changes_only: bool

    def carries(self, benefit: str) -> bool:
        return benefit in LINES

    def with_numbers(self, part: str, ssns: dict[str, str]) -> str:
        """Where a number is left out, so is its qualifier."""
        return re.sub(r"\*{4,}34\*~", "~", numbers.fill(part, ssns))

    def household(self, employee_id: str, notices: list[Notice], held: Household, home: Address) -> str:
        return "".join(each for notice in notices for each in self._member(employee_id, notice, held, home))

    def _member(self, employee_id: str, notice: Notice, held: Household, home: Address) -> Iterator[str]:
        details, was, is_subscriber = notice.details, notice.was, notice.is_subscriber
        action, reason = notice.summary
        why = (ACTIONS[action], REASONS[reason]) if self.changes_only else (AUDIT, "XN")
        status = ("TE" if _has_left(held) else "AC") if is_subscriber else ""
        who = "Y" if is_subscriber else "N", RELATIONSHIPS[details.relationship]
        yield segment("INS", *who, *why, "A", "", "", status, "", "Y" if details.disabled else "")
        yield segment("REF", "0F", text(employee_id, 50))
        if self.parties.group_reference == "1L":
            yield segment("REF", "1L", text(self.parties.group_number, 50))
        if details.dependent_id:
            yield segment("REF", "23", str(details.dependent_id))
        if details.hire_date:
            yield segment("DTP", "336", "D8", day(details.hire_date))
        if family_ends_on := self.changes_only and _family_ends_on(notice, held):
            yield segment("DTP", "357", "D8", day(family_ends_on))

        ssn = ("", "", "", "34", numbers.mark(details.ssn)) if details.ssn else ()
        yield segment("NM1", "IL", "1", *_name(details), *ssn)
        has_moved_home = was and any(was.address) and not any(details.address)
        yield from _address(home if has_moved_home else details.address)
        yield _birth(details)
        if details.salary:
            yield segment("ICM", "7", f"{details.salary.normalize():f}")
        if self.changes_only and was and notice.what_differs is Reason.IDENTITY:
            yield segment("NM1", "70", "1", *_name(was))
            yield _birth(was)
        for entry in () if family_ends_on else notice.entries:
            if entry.action is not Action.SAME or not self.changes_only:
                yield from self._coverage(entry)

    def _coverage(self, entry: Entry) -> Iterator[str]:
        span, action = entry.span, ACTIONS[entry.action] if self.changes_only else AUDIT
        yield segment("HD", action, "", LINES[span.benefit], text(span.code, 50), self.parties.level(entry))
        if entry.terms.starts_on != span.starts_on and not (self.changes_only and entry.action in ENDINGS):
            yield segment("DTP", "303", "D8", day(entry.terms.starts_on))
        yield segment("DTP", "348", "D8", day(span.starts_on))
        if last_day := self.parties.last_day(entry):
            yield segment("DTP", "349", "D8", day(last_day))

    def whole(self, parts: Iterable[tuple[int, str]], number: int, at: datetime) -> Iterator[str]:
        """The envelope, around parts that each come with their count of members."""
        parties, control = self.parties, f"{number:09}"
        sender = parties.sender_qualifier, text(parties.sender_id, 15).ljust(15)
        receiver = parties.receiver_qualifier, text(parties.receiver_id, 15).ljust(15)
        stamp = f"{at:%y%m%d}", f"{at:%H%M}", "^", "00501", control, "0", "T" if parties.is_test else "P", ":"
        yield segment("ISA", "00", " " * 10, "00", " " * 10, *sender, *receiver, *stamp)
        names = text(parties.application_sender, 15), text(parties.application_receiver, 15)
        yield segment("GS", "BE", *names, f"{at:%Y%m%d}", f"{at:%H%M}", str(number), "X", VERSION)
        sets = members = segments = 0
        for count, part in parts:
            if not sets or members + count > MOST_MEMBERS:
                yield from [segment("SE", str(segments + 1), f"{sets:04}")] * bool(sets)
                sets += 1
                header = list(self._header(f"{sets:04}", number, at))
                members, segments = 0, len(header)
                yield from header
            members, segments = members + count, segments + part.count("~")
            yield part
        yield segment("SE", str(segments + 1), f"{sets:04}")
        yield segment("GE", str(sets), str(number))
        yield segment("IEA", "1", control)

    def _header(self, control: str, number: int, at: datetime) -> Iterator[str]:
        parties = self.parties
        kind = "2" if self.changes_only else parties.full_file_code
        yield segment("ST", "834", control, VERSION)
        yield segment("BGN", "00", f"{number}-{control}", f"{at:%Y%m%d}", f"{at:%H%M}", "", "", "", kind)
        if parties.group_reference == "38":
            yield segment("REF", "38", text(parties.group_number, 50))
        yield segment("DTP", "007", "D8", day(self.as_of))
        yield segment("N1", "P5", text(parties.employer, 60), "FI", parties.employer_tax_id)
        yield segment("N1", "IN", text(parties.name, 60), "FI", parties.tax_id)


def _last_span(members: Iterable[Member]) -> Span | None:
    spans = (span for member in members for span in member.spans if span.benefit in LINES)
    return max(spans, key=lambda span: span.ends_on, default=None)


def _has_left(held: Household) -> bool:
    last = _last_span([held[SUBSCRIBER]] if SUBSCRIBER in held else [])
    return last is not None and last.ended_by in (Reason.JOB_ENDED, Reason.DEATH)


def _family_ends_on(notice: Notice, held: Household) -> date | None:
    """One date may stand for a leaver's every plan only if nobody in the family is covered after it."""
    if not notice.is_subscriber or (last := _last_span(held.values())) is None:
        return None
    endings = {(each.action, each.reason, each.span.ends_on) for each in notice.entries if each.action != Action.SAME}
    return last.ends_on if endings == {(Action.END, Reason.JOB_ENDED, last.ends_on)} else None


def _name(details: Details) -> tuple[str, str]:
    """The last name is the one that is required, so someone's only name goes there."""
    last = text(details.last_name, 60)
    return (last, text(details.first_name, 35)) if last else (text(details.first_name, 60) or "UNKNOWN", "")


def _address(address: Address) -> Iterator[str]:
    street, city = text(address.address_1, 55), text(address.city, 30)
    if address.is_whole and street and len(city) > 1:
        yield segment("N3", street, text(address.address_2, 55))
        yield segment("N4", city, address.state, address.zip)


def _birth(details: Details) -> str:
    return segment("DMG", "D8", day(details.birth_date), details.sex or "U")
