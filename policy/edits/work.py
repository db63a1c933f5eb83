"""The two jobs of an edit: finding whom it reaches, and bringing their coverage into step once it is saved."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Any, TypedDict

from django.dispatch import Signal

from policy.jobs.work import Stop, Work
from policy.models import SetupEdit
from policy.setup import reach

#: Sent with `edit` and `employee_ids`. The ledger answers with a list of `Reached`, and changes nothing.
previewed = Signal()
#: Sent with `edit` and `employee_ids`, in a transaction, for each few of those whom a saved edit may reach.
applied = Signal()
#: Sent with `edit` in the transaction that saves it, while the plan year is still as it was.
saving = Signal()

GROUPS = {
    "lose": "Lose coverage",
    "gain": "Get coverage back",
    "pay": "Pay a different amount",
    "other": "Change only in eligibility",
}


class Reached(TypedDict):
    pk: int
    name: str
    #: One of `GROUPS`.
    group: str
    #: Whole sentences, with dates and amounts.
    notes: list[str]


def people(edit: SetupEdit) -> list[Reached]:
    """As its preview found them, with the most serious first."""
    found: Iterable[Reached] = chain.from_iterable(Preview(edit.preview).outputs()) if edit.preview else ()
    order = list(GROUPS)
    return sorted(found, key=lambda each: (order.index(each["group"]), each["name"]))


class _ForAnEdit(Work):
    @cached_property
    def edit(self) -> SetupEdit:
        if (edit := SetupEdit.objects.filter(pk=self.arguments["edit"]).first()) is None:
            raise Stop("The edit was discarded.")
        return edit

    def next_url(self) -> str:
        return SetupEdit(pk=self.arguments["edit"]).get_absolute_url()


class Preview(_ForAnEdit):
    writes = False

    def do(self, items: list[int]) -> Any:
        [(_, found)] = previewed.send(SetupEdit, edit=self.edit, employee_ids=items)
        return found

    def finish(self) -> str:
        return "The preview is ready."


class Apply(_ForAnEdit):
    piece_size = 15

    def items(self) -> Iterable[int]:
        edit = self.edit
        revised = edit.undoes.revisions.values_list("record__employee", flat=True) if edit.undoes else ()
        return sorted({*reach.candidates(edit.old, edit.new), *revised})

    def do(self, items: list[int]) -> None:
        # An edit can be undone while it is still being applied.
        if SetupEdit.objects.filter(pk=self.edit.pk, is_undone=False).exists():
            applied.send(SetupEdit, edit=self.edit, employee_ids=items)

    def finish(self) -> str:
        return "The edit was undone." if self.edit.undoes_id else "The edit was saved."
