"""The files that have been made: reading one out, and recording that it was sent."""

import json
import zlib
from collections.abc import Iterator
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from enrollment.exports.carriers.gaps import Gap
from enrollment.exports.carriers.parties import Parties
from enrollment.exports.carriers.sheet import Sheet
from enrollment.exports.carriers.x12 import X12
from enrollment.models import CarrierFile, CarrierFilePart, SsnExport
from policy.directory.vault import Vault
from policy.models import Carrier, Employer, Ssn

#: For each carrier. Most files that are never marked as sent were only made to be looked at.
DRAFTS_KEPT = 5


class NoFile(ValueError):
    """The message is for HR."""


def writer_of(file: CarrierFile) -> X12 | Sheet:
    writer = X12 if file.format == CarrierFile.Format.X12 else Sheet
    return writer(Parties.model_validate(file.parties), file.as_of, file.changes_only)


def last_sent(carrier: Carrier, *, is_test: bool) -> CarrierFile | None:
    """Test files are a series of their own, since a carrier does not load them."""
    return carrier.files.filter(is_test=is_test).exclude(sent_at=None).first()


def is_overtaken(file: CarrierFile) -> bool:
    last = last_sent(file.carrier, is_test=file.is_test)
    return (last and last.pk) != file.follows_id


def gaps_in(file: CarrierFile) -> Iterator[Gap]:
    parts = file.parts.values_list("gaps", flat=True).iterator(chunk_size=10)
    return (Gap(*each) for part in parts for each in part)


def text_of(file: CarrierFile, *, ssns_for: str | None) -> Iterator[str]:
    """`ssns_for` is whoever takes the Social Security numbers, for the audit trail. With None they are left out."""
    writer, employer = writer_of(file), Employer.load()
    vault = Vault() if file.with_ssns and ssns_for and employer.keeps_ssns else None

    def opened(sealed: str) -> dict[str, str]:
        return dict(json.loads((vault and sealed and vault.open(sealed)) or "{}"))

    if vault and ssns_for and (count := sum(len(opened(sealed)) for [sealed] in _each(file, "sealed"))):
        SsnExport.objects.create(file=str(file), taken_by=ssns_for[:200], numbers=count)
    parts = (
        (sum(counts.values()), writer.with_numbers(zlib.decompress(text).decode(), opened(sealed)))
        for counts, text, sealed in _each(file, "counts", "text", "sealed")
    )
    return writer.whole(parts, file.number, file.made_at.astimezone(ZoneInfo(employer.time_zone)))


def _each(file: CarrierFile, *columns: str) -> Iterator[tuple[Any, ...]]:
    """One part at a time, with no open cursor. A part that is discarded meanwhile raises, so no file comes short."""
    for pk in list(file.parts.values_list("pk", flat=True)):
        yield CarrierFilePart.objects.values_list(*columns).get(pk=pk)


@transaction.atomic
def mark_sent(file: CarrierFile, by: str) -> None:
    """The next file is compared with this one. Marking it twice changes nothing."""
    Carrier.objects.select_for_update().get(pk=file.carrier_id)
    file.refresh_from_db()
    if file.sent_at:
        return
    if is_overtaken(file):
        raise NoFile(f"Another file has been marked as sent to {file.carrier} since this one was made. Make a new one.")
    if not file.members:
        raise NoFile("This file is empty or was discarded. Make a new one.")
    file.sent_at, file.sent_by = timezone.now(), by[:200]
    file.save(update_fields=["sent_at", "sent_by"])
    CarrierFilePart.objects.filter(file=file.follows_id).update(held=b"")
    _discard(file.carrier.files.filter(sent_at=None, is_test=file.is_test))


@transaction.atomic
def forget_ssns() -> None:
    Ssn.objects.all().delete()
    CarrierFilePart.objects.update(sealed="")


def discard_old_drafts(carrier: Carrier) -> None:
    drafts = carrier.files.filter(sent_at=None, counts__isnull=False).values_list("pk", flat=True)
    _discard(carrier.files.filter(pk__in=list(drafts[DRAFTS_KEPT:])))


def _discard(drafts: QuerySet[CarrierFile]) -> None:
    CarrierFilePart.objects.filter(file__in=drafts).delete()
    drafts.update(counts=None)
