"""Who lacks something that a carrier needs. The file is made all the same: one blank should not hold up everyone."""

from collections.abc import Iterator
from typing import NamedTuple

from enrollment.exports.carriers import x12
from enrollment.exports.carriers.members import Details


class Gap(NamedTuple):
    employee: int
    employee_id: str
    name: str
    relationship: str
    lacks: str


def lacking(details: Details, *, has_no_ssn: bool, is_x12: bool) -> Iterator[str]:
    if not details.sex:
        yield "sex"
    if (details.dependent_id is None or any(details.address)) and not details.address.is_whole:
        names = {"address_1": "street address", "city": "city", "state": "state", "zip": "ZIP code"}
        blanks = [label for name, label in names.items() if not getattr(details.address, name)]
        yield from ["home address"] if len(blanks) == len(names) else blanks
    if has_no_ssn:
        yield "Social Security number"
    names_given = filter(None, (details.first_name, details.last_name, details.address.address_1, details.address.city))
    if is_x12 and not all(x12.text(each, 60) for each in names_given):
        yield "a name and address in Latin letters"
