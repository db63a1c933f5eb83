"""Rows that every installation starts with. What HR has edited or deleted is never put back."""

from collections import defaultdict
from typing import Any

from django.db import transaction

from policy import catalog, models
from policy.audit import history
from policy.rules.ceilings import KNOWN_CEILINGS
from policy.rules.codes import ARREARS
from policy.setup.default_answers import DEFAULT_ANSWERS

#: The reasons in a row's history that mean it was not HR who wrote it.
INSTALLED, EXAMPLES_ADDED = "Installed", "New example questions installed"


@transaction.atomic
def install(**signal: Any) -> None:
    """Runs after every migration."""
    if not models.Employer.objects.exists():
        cause = history.Cause(INSTALLED)
        history.create([models.LegalCeilings(**dict(each)) for each in KNOWN_CEILINGS.values()], cause)
        history.create([models.DeductionCode(benefit=ARREARS, code=ARREARS.upper())], cause)
        catalog.mark_edited()
    _update_glossary()


def _update_glossary() -> None:
    """An entry that HR never touched follows the release. One that it edited gains only examples that it never had."""
    past_phrases, edited = defaultdict(set), set()
    for topic, phrases, reason in models.Answer.history.values_list("topic", "phrases", "history_change_reason"):
        past_phrases[topic].update(phrases.splitlines())
        if reason not in (INSTALLED, EXAMPLES_ADDED):
            edited.add(topic)

    on_file = {row.topic: row for row in models.Answer.objects.all()}
    added, replaced, extended = [], [], []
    for entry in DEFAULT_ANSWERS:
        row, columns = on_file.get(entry.topic), vars(entry) | {"phrases": "\n".join(entry.phrases)}
        if row is None:
            if entry.topic not in past_phrases:
                added.append(models.Answer(**columns))
        elif entry.topic in edited:
            if new := [each for each in entry.phrases if each not in past_phrases[entry.topic]]:
                row.phrases = "\n".join([*row.phrases.splitlines(), *new])
                extended.append(row)
        elif not columns.items() <= vars(row).items():
            replaced.append(models.Answer(pk=row.pk, **columns))

    cause = history.Cause(INSTALLED)
    history.create(added, cause)
    history.update(replaced, ["question", "benefit", "phrases", "text"], cause)
    history.update(extended, ["phrases"], history.Cause(EXAMPLES_ADDED))
    if added or replaced or extended:
        catalog.mark_edited()
