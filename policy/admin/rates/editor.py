"""The part of a plan's form that edits its rates. Each button redraws it on the server, so it works with no script."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import FormPart, NestingForm
from policy.admin.rates.grid import FIGURE_NAMES, MOST_BANDS, PERCENT, WAYS, Axis, Cell, Grid
from policy.admin.rates.paste import BadPaste, paste
from policy.rules.benefits import Benefit
from policy.rules.codes import Basis
from policy.rules.kinds import KINDS
from policy.rules.rates import FIGURES, Rate
from policy.setup import describe

MOST_SETS = 100
CELL = re.compile(rf"({'|'.join(FIGURES)})-([0-9]{{1,3}})-([0-9]{{1,2}})")
REDRAWS = {"data-redraws": True}


@dataclass(frozen=True)
class GridInput:
    name: str
    label: str
    value: str
    is_wrong: bool


class RateSet(FormPart):
    """One row of a plan file's `rates`."""

    way = forms.ChoiceField(
        label="Your rate sheet gives",
        choices=[(code, way.label) for code, way in WAYS.items()],
        widget=forms.Select(REDRAWS),
    )
    basis = forms.ChoiceField(label="Each rate is", widget=forms.Select(REDRAWS))
    same_for_tiers = forms.BooleanField(
        label="The same for every tier", required=False, widget=forms.CheckboxInput(REDRAWS)
    )

    def __init__(self, parent: "RatesPart", key: str, stored: Any, *, is_new: bool = False) -> None:
        super().__init__(parent, key, stored)
        benefit, kind = parent.benefit, KINDS[parent.benefit.kind]
        self.key, self.benefit, self.is_new = key, benefit, is_new
        self.pasted = self.paste_error = self.notice = ""
        self.cell_errors: dict[Cell | int, str] = {}
        self.fields["basis"].choices = [(each.value, each.label) for each in kind.bases]  # type: ignore[attr-defined]
        tiers = self.year.tiers_of(benefit) if "tiers" in kind.keys else ()
        usual = Basis.PER_1000 if Basis.PER_1000 in kind.bases else kind.bases[0]
        self.saved = Grid.of(Rate.model_validate(stored) if stored else Rate(basis=usual), tiers)
        self.is_bound = self.is_bound and not is_new
        self.grid = self._as_typed(self.saved) if self.is_bound else self.saved
        self.when = self.parts["when"] = ConditionPart(
            self, "when", (stored or {}).get("when", {}), "Who these rates are for", earlier=parent.earlier, own=benefit
        )
        self.show_grid_settings()

    def _as_typed(self, saved: Grid) -> Grid:
        start = f"{self.prefix}-"
        typed = {name.removeprefix(start): str(self.data[name]).strip() for name in self.data if name.startswith(start)}
        bases = {each.value: each for each in KINDS[self.benefit.kind].bases}
        self.pasted = self.data.get(self.add_prefix("paste"), "")
        return Grid(
            saved.tiers,
            bases.get(typed.get("basis", ""), saved.basis),
            typed["way"] if typed.get("way") in WAYS else saved.way,
            "same_for_tiers" in typed,
            [typed[name] for band in range(MOST_BANDS) if (name := f"age-{band}") in typed],
            {cell: text for name, text in typed.items() if (cell := _cell(name))},
        )

    def show_grid_settings(self) -> None:
        settings = {"way": self.grid.way, "basis": self.grid.basis.value, "same_for_tiers": self.grid.same_for_tiers}
        self.initial = settings
        self.data = {self.add_prefix(name): value for name, value in settings.items()}

    def do(self, action: str, argument: str) -> None:
        if action == "add_band":
            self.grid.add_band()
        elif action == "remove_band" and argument.isdecimal():
            self.grid.remove_band(int(argument[:3]))
        elif action == "paste":
            target = argument.removeprefix(f"{self.prefix}-")
            try:
                self.grid = paste(
                    self.grid,
                    self.pasted,
                    self.benefit.rates_per_year,
                    _cell(target),
                    on_ages=target.startswith("age-"),
                )
                self.pasted, self.notice = "", "The rates were pasted. Check them, then save."
            except BadPaste as error:
                self.paste_error = str(error)
        self.show_grid_settings()

    def clean(self) -> dict[str, Any]:
        self.keys, self.cell_errors = self.grid.read(self.benefit.rates_per_year)
        if not self._grid_has_changed() and all(self.grid.cells.get(cell) for cell in self.grid.wanted()):
            self.cell_errors = {}
        messages = list(self.cell_errors.values())
        for message in messages[:3]:
            self.add_error(None, message)
        if len(messages) > 3:
            self.add_error(None, f"In all, {len(messages)} cells are marked.")
        return self.cleaned_data

    def forget_errors(self) -> None:
        super().forget_errors()
        self.cell_errors = {}

    def _grid_has_changed(self) -> bool:
        def content(grid: Grid) -> object:
            return grid.basis, grid.way, grid.ages, {cell: grid.cells.get(cell, "") for cell in grid.wanted()}

        return not self.stored or content(self.grid) != content(self.saved)

    def has_changed(self) -> bool:
        return self._grid_has_changed() or self.when.has_changed()

    def value(self) -> Any:
        if not self.has_changed():
            return self.stored
        keys = self.keys if self._grid_has_changed() else self.stored
        return Rate.model_validate(keys | {"when": self.when.value()}).to_json()

    def tables(self) -> Iterator[dict[str, Any]]:
        """Usually one. With both ages and tiers there is one for each figure."""
        grid = self.grid
        figures = [name for name in grid.figures if not grid.is_pair(name)]
        down, across = grid.axes()
        if down is Axis.FIGURE:
            yield self._by_figure(figures)
        elif across is Axis.FIGURE:
            yield self._by_age("", [FIGURE_NAMES[name] for name in figures], [(name, 0) for name in figures])
        else:
            for name in figures:
                columns = [(name, column) for column in range(len(grid.tiers))]
                yield self._by_age(FIGURE_NAMES[name], grid.columns(name), columns, edits_ages=name == figures[0])
        if PERCENT in grid.figures and grid.is_pair(PERCENT):
            yield self._by_figure([PERCENT])

    def _by_figure(self, figures: list[str]) -> dict[str, Any]:
        heads = self.grid.columns(figures[0])
        rows = [
            {"head": FIGURE_NAMES[name], "cells": [self._input((name, 0, column)) for column in range(len(heads))]}
            for name in figures
        ]
        return {"heads": [head or "Rate" for head in heads], "rows": rows}

    def _by_age(
        self, caption: str, heads: list[str], columns: list[tuple[str, int]], *, edits_ages: bool = True
    ) -> dict[str, Any]:
        rows = [
            {
                "head": age,
                "age": edits_ages
                and GridInput(
                    self.add_prefix(f"age-{band}"), f"Age band {band + 1} starts at", age, band in self.cell_errors
                ),
                "cells": [self._input((name, band, column)) for name, column in columns],
            }
            for band, age in enumerate(self.grid.ages)
        ]
        return {"caption": caption, "corner": "From age", "heads": heads, "rows": rows, "edits_ages": edits_ages}

    def _input(self, cell: Cell) -> GridInput:
        name = self.add_prefix("-".join(map(str, cell)))
        return GridInput(name, self.grid.name_of(cell), self.grid.cells.get(cell, ""), cell in self.cell_errors)

    @cached_property
    def out_of_sight(self) -> list[tuple[str, str]]:
        """Cells that a change of settings has hidden, so that changing back loses nothing."""
        wanted = set(self.grid.wanted())
        hidden = {cell: text for cell, text in self.grid.cells.items() if text and cell not in wanted}
        return [(self.add_prefix("-".join(map(str, cell))), text) for cell, text in hidden.items()]


class RatesPart(FormPart):
    template = "admin/policy/parts/rates.html"

    def __init__(self, parent: NestingForm, stored: Any, benefit: Benefit, earlier: Sequence[Benefit]) -> None:
        super().__init__(parent, "rates", stored)
        self.benefit, self.earlier = benefit, earlier
        saved = {str(index): each for index, each in enumerate(stored)}
        # A set keeps its key when it moves, so that its inputs keep their names.
        sent = re.findall(r"[0-9]{1,4}", self.data.get("rates", ""))[:MOST_SETS]
        self.sets = [RateSet(self, key, saved.get(key)) for key in dict.fromkeys(sent or saved or ["0"])]
        self._do(*[*self.data.get("do", "").split(":"), "", ""][:3])
        self.parts = {each.key: each for each in self.sets}

    def _do(self, action: str, key: str, argument: str) -> None:
        chosen = next((each for each in self.sets if each.key == key), None)
        if action == "add_set" and len(self.sets) < MOST_SETS:
            new = RateSet(self, str(max(len(self.stored), *(int(x.key) + 1 for x in self.sets))), None, is_new=True)
            last = self.sets[-1].grid
            new.grid = Grid(last.tiers, last.basis, last.way, last.same_for_tiers, list(last.ages))
            new.show_grid_settings()
            # The last set is usually for everyone else, and the first that fits wins.
            self.sets.insert(len(self.sets) - (not self.sets[-1].when.is_narrowed), new)
        elif chosen and action == "remove_set" and len(self.sets) > 1:
            self.sets.remove(chosen)
        elif chosen and action == "move_up":
            at = self.sets.index(chosen)
            self.sets.insert(max(at - 1, 0), self.sets.pop(at))
        elif chosen:
            chosen.do(action, argument)

    def clean(self) -> dict[str, Any]:
        if all(each.is_valid() for each in self.sets) and self.has_changed():
            for number, each in enumerate(self.sets[:-1], 1):
                if not each.when.is_narrowed:
                    cause = f"Set {number} is for everyone, so nobody would get the sets below it. Say who it is for."
                    each.when.add_error(None, cause)
        return self.cleaned_data

    @property
    def period(self) -> str:
        return describe.period(self.benefit.rates_per_year)

    def value(self) -> Any:
        return [each.value() for each in self.sets]

    def has_changed(self) -> bool:
        return bool(self.value() != self.stored)

    def refuse(self, place: Sequence[str], message: str) -> None:
        by_place = {f"rates row {number}": each for number, each in enumerate(self.sets, 1)}
        if place and place[0] in by_place:
            by_place[place[0]].refuse(place[1:], message)
        else:
            self.add_error(None, message)


def _cell(name: str) -> Cell | None:
    found = CELL.fullmatch(name)
    return (found[1], int(found[2]), int(found[3])) if found else None
