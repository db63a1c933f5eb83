"""What an employee does with a request. Each raises `formats.Refused`, and then nothing has changed."""

import hashlib
from datetime import date

from django.db import transaction

from enrollment.ledger import booking
from enrollment.models import ProofFile, ProofRequest
from enrollment.proofs import formats, reminders

MOST_FILES = 5


def add(request: ProofRequest, content: bytes, today: date) -> None:
    """It is taken after the deadline too. The same file twice, as from a second tap, counts once."""
    found, preview = formats.check(content)
    digest = hashlib.sha256(content).hexdigest()
    with transaction.atomic():
        _lock(request)
        files = request.files.filter(returned_on=None)
        if files.filter(digest=digest).exists():
            return
        if files.count() >= MOST_FILES:
            raise formats.Refused(f"One request takes up to {MOST_FILES} files. Remove one first.")
        request.files.create(
            format=found, size=len(content), digest=digest, uploaded_on=today, preview=preview, content=content
        )
        if request.status != ProofRequest.Status.UPLOADED:
            _move(request, ProofRequest.Status.UPLOADED, today)


@transaction.atomic
def remove(file: ProofFile, today: date) -> None:
    request = file.request
    _lock(request)
    files = request.files.filter(returned_on=None)
    if files.filter(pk=file.pk).delete()[0] and not files.exists():
        _move(request, ProofRequest.Status.NEEDED, today)


def _lock(request: ProofRequest) -> None:
    booking.lock(request.employee_id)
    request.refresh_from_db()
    if not request.is_open:
        raise formats.Refused("This request has just been closed, so its files cannot change.")


def _move(request: ProofRequest, status: ProofRequest.Status, today: date) -> None:
    request.move_to(status, today)
    reminders.withdraw(request)
    booking.rebook(request.employee_id, today)
