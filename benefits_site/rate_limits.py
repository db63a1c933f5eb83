from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from benefits_site.models import Allowance


def spend(key: str, limit: int, period: timedelta) -> bool:
    """Use one of `limit` tries, or say that none is left. The period runs from the first try."""
    now = timezone.now()
    digest = salted_hmac("benefits_site.rate_limits", key, algorithm="sha256").hexdigest()
    Allowance.objects.bulk_create([Allowance(digest=digest, expires_at=now + period)], ignore_conflicts=True)
    allowance = Allowance.objects.filter(digest=digest)
    allowance.filter(expires_at__lte=now).update(used=0, expires_at=now + period)
    return bool(allowance.filter(used__lt=limit).update(used=F("used") + 1))
