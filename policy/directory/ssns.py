"""Social Security numbers. One is sealed as soon as it is read, and travels only in that form."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import transaction

from policy.directory.vault import Vault
from policy.models import Employer, Ssn

#: An employee's primary key, and a dependent's `key` or else `EMPLOYEE`.
Who = tuple[int, str]
EMPLOYEE = ""


class BadSsn(ValueError):
    """The message follows the name of a column or a field, and never quotes the number."""


class Kept(NamedTuple):
    id: int
    number: str

    def __repr__(self) -> str:
        return masked(self.number)


def parse(text: str, *, from_a_file: bool = False) -> str:
    """The nine digits. A spreadsheet drops up to two leading zeros, but a person who types eight has missed one."""
    text = text.strip()
    if from_a_file and (whole := re.fullmatch(r"'?([0-9]{7,9})(\.0+)?", text)):
        text = whole[1].zfill(9)
    digits = re.sub(r"[-.\s\u2010-\u2015\u2212]", "", text)
    if re.fullmatch(r"[*xX•#]+[0-9]{0,4}", digits):
        raise BadSsn("is masked. Give all nine digits, or leave it blank.")
    if not re.fullmatch(r"[0-9]{9}", digits):
        raise BadSsn("must have nine digits.")
    if digits[:3] in ("000", "666") or digits[3:5] == "00" or digits[5:] == "0000" or digits == "9" * 9:
        raise BadSsn("is not a number that is ever issued. Leave it blank if there is none.")
    return digits


def masked(number: str) -> str:
    return f"•••-••-{number[-4:]}"


def of(employee_ids: Iterable[int]) -> dict[Who, Kept]:
    """These households' numbers. One whose key is lost counts as missing."""
    rows = list(Ssn.objects.filter(employee__in=employee_ids).values_list("employee", "person", "pk", "sealed"))
    if not rows:
        return {}
    vault = Vault()
    return {(who, key): Kept(pk, number) for who, key, pk, sealed in rows if (number := vault.open(sealed))}


def differing(sealed: Mapping[Who, str]) -> list[Who]:
    """Those for whom `store` would change something."""
    if not sealed:
        return []
    vault, kept = Vault(), of({employee for employee, _ in sealed})
    return [who for who, each in sealed.items() if who not in kept or kept[who].number != vault.open(each)]


@transaction.atomic
def store(sealed: Mapping[Who, str]) -> list[Who]:
    """Keep a batch of numbers from `Vault.seal`, and return those who had another or none."""
    if not sealed or not Employer.load().keeps_ssns:
        return []
    changed = differing(sealed)
    rows = Ssn.objects.filter(employee__in={employee for employee, _ in changed})
    ids = {(employee, person): pk for employee, person, pk in rows.values_list("employee", "person", "pk")}
    Ssn.objects.filter(pk__in=[ids[who] for who in changed if who in ids]).delete()
    Ssn.objects.bulk_create(Ssn(employee_id=who[0], person=who[1], sealed=sealed[who]) for who in changed)
    return changed
