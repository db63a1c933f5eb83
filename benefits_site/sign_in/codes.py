"""One-time codes on printed letters. Each is a sign-in link with no address, and a token short enough to type."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from textwrap import wrap

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from benefits_site import rate_limits
from benefits_site.models import SignInLink
from benefits_site.sign_in import links
from enrollment.jobs import purging
from enrollment.ledger.booking import lock, lock_each
from enrollment.models import ChatSession, SignInLetter
from policy.audit import history
from policy.directory import sign_ins
from policy.models import Employee

#: Crockford's base 32. Sixteen of them are 80 bits, too many to guess at the form or from a backup's digests.
ALPHABET, LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 16
LOOKALIKES = str.maketrans("OIL", "011")


def may_have_one(employee: Employee) -> bool:
    """Not someone who shares an address: HR could bring that about unnoticed, by giving theirs to another person."""
    return not employee.email and not employee.deceased


def working() -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(address="", used_by="", expires_at__gt=timezone.now())


@transaction.atomic
def issue(employee_ids: Sequence[int], by: User) -> list[tuple[SignInLetter, str]]:
    """A letter and its code, as printed, for each who may have one. Their earlier codes stop working."""
    people, now = [each for each in lock_each(employee_ids) if may_have_one(each)], timezone.now()
    expires_at = now + timedelta(days=settings.SIGN_IN_CODE_DAYS)
    codes = {each: "".join(secrets.choice(ALPHABET) for _ in range(LENGTH)) for each in people}
    SignInLink.objects.filter(employee__in=people).delete()
    SignInLink.objects.bulk_create(
        SignInLink(digest=links.digest_of(code), employee=each, expires_at=expires_at) for each, code in codes.items()
    )
    letters = [SignInLetter(employee=each, printed_at=now, printed_by=by, expires_at=expires_at) for each in people]
    history.create(letters, history.Cause("Printed", user=by))
    return [(each, "-".join(wrap(codes[each.employee], 4))) for each in letters]


def as_issued(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper().translate(LOOKALIKES)


def may_try(client: str) -> bool:
    return rate_limits.spend(f"client {client}", settings.SIGN_IN_LINKS_PER_CLIENT, links.LIMIT_PERIOD)


def find(code: str) -> SignInLink | None:
    live = SignInLink.objects.filter(digest=links.digest_of(code), address="", expires_at__gt=timezone.now())
    link = live.select_related("employee").first()
    return link if link and may_have_one(link.employee) else None


@transaction.atomic
def use(link: SignInLink, browser: str) -> bool:
    """HR has seen the code, so it opens nothing that was said in a chat before, and nobody else stays signed in."""
    if not (may_have_one(lock(link.employee_id)) and links.claim(link, browser)):
        return False
    letter = SignInLetter.objects.filter(employee=link.employee_id).last()
    if letter and letter.used_at is None:
        letter.used_at = timezone.now()
        letter.save()
    sign_ins.sign_out([link.employee_id])
    for session in ChatSession.objects.filter(employee=link.employee_id, is_current=True, version__gt=0):
        purging.delete_messages(session)
    return True
