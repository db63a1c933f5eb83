"""HR's own matches of headings, kept for the next file of the same kind."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction

from policy.directory.census.headings import IGNORE, Column, Layout, key
from policy.directory.census.problems import MIGHT_BE_SSN
from policy.models import ColumnMatch

LONGEST_HEADING = 200


def recall(kind: str, headings: Iterable[str] | None = None) -> dict[str, str]:
    """Meanings by heading. With no `headings` it gives them all, by `key`, which is what `table.find` needs."""
    known = dict(ColumnMatch.objects.filter(kind=kind).values_list("heading", "meaning"))
    return known if headings is None else {each: known[key(each)] for each in headings if key(each) in known}


@transaction.atomic
def remember(kind: str, meanings: Mapping[str, str]) -> None:
    """A blank meaning forgets the heading. Headings that are not mentioned keep theirs."""
    by_key = {key(heading): meaning for heading, meaning in meanings.items()}
    ColumnMatch.objects.filter(kind=kind, heading__in=[each for each in by_key if not by_key[each]]).delete()
    ColumnMatch.objects.bulk_create(
        (
            ColumnMatch(kind=kind, heading=heading, meaning=meaning)
            for heading, meaning in by_key.items()
            if meaning and 0 < len(heading) <= LONGEST_HEADING and not MIGHT_BE_SSN.search(heading)
        ),
        update_conflicts=True,
        unique_fields=["kind", "heading"],
        update_fields=["meaning"],
    )


def own_matches(layout: Layout, headings: Sequence[str], columns: Sequence[Column]) -> dict[str, str]:
    """For `remember`: each column's meaning, or blank where the layout would find the same by itself."""
    unaided, _ = layout.match(headings, {})
    differing = [(ours, theirs) for ours, theirs in zip(unaided, columns, strict=True) if ours.field != theirs.field]
    moved = {theirs.field for _, theirs in differing}
    meanings = dict.fromkeys((column.key for column in columns), "")
    for ours, theirs in differing:
        if theirs.field:
            meanings[theirs.key] = theirs.field.name
        # A column that only gave way to another must still count in a file that lacks the other.
        elif ours.field not in moved:
            meanings[theirs.key] = IGNORE
    return meanings
