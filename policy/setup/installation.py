"""Rows that every installation starts with. HR may edit or delete them, so they are installed only once."""

from typing import Any

from django.db import transaction

from policy import catalog, models
from policy.audit import history
from policy.rules.ceilings import KNOWN_CEILINGS
from policy.rules.codes import ARREARS
from policy.setup.default_answers import DEFAULT_ANSWERS


@transaction.atomic
def install(**signal: Any) -> None:
    if models.Employer.objects.exists():
        return
    cause = history.Cause("Installed")
    history.create([models.LegalCeilings(**dict(each)) for each in KNOWN_CEILINGS.values()], cause)
    history.create([models.DeductionCode(benefit=ARREARS, code=ARREARS.upper())], cause)
    history.create(
        [
            models.Answer(
                topic=each.topic,
                question=each.question,
                benefit=each.benefit,
                phrases="\n".join(each.phrases),
                text=each.text,
            )
            for each in DEFAULT_ANSWERS
        ],
        cause,
    )
    catalog.mark_edited()
