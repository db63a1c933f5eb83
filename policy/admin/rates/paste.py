"""Putting a block of cells from a spreadsheet into a grid: all of it, or none and the reason."""

import csv
import io
import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from policy.admin.editing.fields import read_number
from policy.admin.rates import labels
from policy.admin.rates.grid import FIGURE_NAMES, MOST_BANDS, WAYS, Axis, Cell, Grid, figure_in
from policy.audit.values import rate_figure
from policy.rules.rates import Tier
from policy.rules.wording import listing

MOST_CHARACTERS = 50_000


class BadPaste(Exception):
    pass


@dataclass(frozen=True)
class PastedCell:
    """One pasted cell. It counts from 1, as HR would."""

    text: str
    row: int
    column: int

    def refusal(self, cause: str) -> BadPaste:
        return BadPaste(f"Row {self.row}, column {self.column} of what you pasted: {cause}.")

    @property
    def quoted(self) -> str:
        return f"“{self.text[:40]}”"

    @property
    def is_words(self) -> bool:
        return bool(self.text.strip("$- ")) and read_number(self.text) is None


#: What one side of the block runs along, and the place on that axis of each of its lines.
Side = tuple[Axis, list[Any]]


def paste(grid: Grid, text: str, rates_per_year: int, at: Cell | None = None, *, on_ages: bool = False) -> Grid:
    """Headings say where figures go. Without them the block goes down and across from `at`, as in a spreadsheet."""
    grid, rows = deepcopy(grid), _block(text, rates_per_year, grid.tiers)
    heads = rows.pop(0) if len(rows) > 1 and _is_heading(rows[0], grid.tiers) else []
    says_age = bool(heads) and bool(re.search(r"\bages?\b", heads[0].text, re.IGNORECASE))
    has_labels = on_ages or any(row[0].is_words for row in rows) or (says_age and len(heads) > 1)
    names = [row.pop(0) for row in rows] if has_labels else []
    heads = heads[1:] if has_labels else heads

    down = _labelled(grid, names, are_ages=on_ages or says_age)
    across = _labelled(grid, heads, are_ages=False)
    if down and across and down[0] is across[0]:
        raise heads[0].refusal("the headings across and the headings down name the same thing")
    if not rows[0]:
        if down and down[0] is Axis.BAND:
            return grid
        raise BadPaste("What you pasted has no figures.")
    start = at if at in set(grid.wanted()) else None
    origin = start or (grid.figures[0], 0, 0)
    # A heading that means nothing may be a figure in words, such as “Free”, so what is under it must fill the grid.
    whole = start is None or (bool(heads) and not across)
    down, across = _fitted(grid, origin, (len(rows), len(rows[0])), [down, across], whole=whole)

    found = {}
    for down_index, row in enumerate(rows):
        for across_index, each in enumerate(row):
            place: list[Any] = list(origin)
            for side, index in ((down, down_index), (across, across_index)):
                if side:
                    place[side[0]] = side[1][index]
            try:
                found[place[0], place[1], place[2]] = (figure_in(each.text, place[0]), each)
            except ValueError as error:
                raise each.refusal(str(error) if each.text else "it is empty; enter 0 if nothing is paid") from None
    for (name, band, column), (total, each) in found.items():
        shares = [found.get((share, band, column)) for share in ("employee", "employer")]
        if name == "total" and all(shares) and total != sum(share[0] for share in shares if share):
            raise each.refusal(f"the total, {each.quoted}, is not the employee's and the employer's shares together")
    grid.cells |= {cell: rate_figure(number, cell[0]) for cell, (number, _) in found.items()}
    return grid


def _block(text: str, rates_per_year: int, tiers: Sequence[Tier]) -> list[list[PastedCell]]:
    """A rectangle, without empty lines, empty columns or a title."""
    if len(text) > MOST_CHARACTERS:
        raise BadPaste(f"What you pasted is over {MOST_CHARACTERS:,} characters. Copy just one plan's rates.")
    if "\t" not in text:
        # Copied from a PDF or an email.
        text = re.sub(r" {2,}| (?=\$)", "\t", "\n".join(line.strip() for line in text.splitlines()))
    lines = [
        [" ".join(cell.split()) for cell in line] for line in csv.reader(io.StringIO(text, newline=""), "excel-tab")
    ]
    filled = [(number, line) for number, line in enumerate(lines, 1) if any(line)]
    if not filled:
        raise BadPaste("Copy the rates in your spreadsheet, then paste them here.")
    for cell in (PastedCell(each, number, column) for number, line in filled for column, each in enumerate(line, 1)):
        if (times := labels.period(cell.text)) and rates_per_year not in times:
            raise cell.refusal(
                f"it says {cell.quoted}, but this benefit's rates are charged {rates_per_year} times a year. "
                "Paste the rates for that period, or change it on the benefit's page"
            )
    while len(filled) > 2 and _is_title(filled[0][1], filled[1][1], tiers):
        del filled[0]
    width, first = max(len(line) for _, line in filled), filled[0][1]
    if len(first) == width - 1 and all(PastedCell(each, 0, 0).is_words for each in first):
        first.insert(0, "")  # The empty corner above the row headings was left out.
    used = sorted({column for _, line in filled for column, each in enumerate(line) if each})
    if len(filled) > MOST_BANDS + 1 or len(used) > MOST_BANDS + 1:
        raise BadPaste(f"What you pasted has more than {MOST_BANDS} rows or columns. Copy just one plan's rates.")
    return [[PastedCell(line[c] if c < len(line) else "", number, c + 1) for c in used] for number, line in filled]


def _is_title(line: list[str], below: list[str], tiers: Sequence[Tier]) -> bool:
    is_alone = PastedCell(line[0], 0, 0).is_words and not any(line[1:]) and any(below[1:])
    return is_alone and not _names_a_row(line[0], tiers)


def _names_a_row(text: str, tiers: Sequence[Tier]) -> bool:
    """A row that starts with a tier or an age band holds figures, so it is never taken for headings."""
    return bool(labels.band(text)) or labels.tier(text, tiers) is not None


def _is_heading(row: list[PastedCell], tiers: Sequence[Tier]) -> bool:
    if len(row) == 1:
        return row[0].is_words and not labels.band(row[0].text)
    if all(labels.tier(each.text, tiers) is not None or labels.figure(each.text) for each in row):
        return True
    filled = [each for each in row[1:] if each.text]
    # Of ages across, some may be bare numbers.
    has_ages = any(each.is_words and labels.band(each.text) for each in filled)
    return has_ages or (bool(filled) and all(each.is_words for each in filled) and not _names_a_row(row[0].text, tiers))


def _labelled(grid: Grid, heads: Sequence[PastedCell], *, are_ages: bool) -> Side | None:
    """Reshapes the grid to suit the headings. A lone heading that is not recognized, such as “Rate”, is ignored."""
    if not heads:
        return None
    tiers = grid.tiers if grid.may_have_tiers else ()
    readings: dict[Axis, list[Any]] = {
        Axis.FIGURE: [labels.figure(each.text) for each in heads],
        Axis.TIER: [labels.tier(each.text, tiers) for each in heads],
        Axis.BAND: [labels.band(each.text) for each in heads],
    }
    axis = Axis.BAND if are_ages else min(readings, key=lambda each: readings[each].count(None))
    found = readings[axis]
    if found == [None] and not are_ages:
        return None
    for index, (head, meaning) in enumerate(zip(heads, found, strict=True)):
        if meaning is None:
            kinds = {
                Axis.FIGURE: "a share, such as “Employee” or “Total”",
                Axis.BAND: "an age band, such as “30-34”",
                **({Axis.TIER: f"one of the tiers ({', '.join(tier.name for tier in tiers)})"} if tiers else {}),
            }
            expected = (
                kinds[axis] if are_ages or any(each is not None for each in found) else listing(kinds.values(), "or")
            )
            raise head.refusal(f"{head.quoted} is not {expected}")
        if meaning in found[:index]:
            raise head.refusal(f"{head.quoted} means the same as {heads[found.index(meaning)].quoted}")
    if axis is Axis.BAND:
        return axis, _set_bands(grid, heads, found)
    if axis is Axis.TIER:
        grid.same_for_tiers = False
    elif not set(found) <= set(grid.figures):
        _set_way(grid, heads, found)
    return axis, found


def _set_way(grid: Grid, heads: Sequence[PastedCell], figures: list[str]) -> None:
    ways = [code for code, way in WAYS.items() if not way.zero]
    given = (code for code in ways if set(WAYS[code].figures) <= set(figures))
    holding = (code for code in ways if set(figures) <= set(WAYS[code].figures))
    way = next(given, None) or next(holding, None)
    if way is None or len(WAYS[way].figures) < min(len(figures), 2):
        raise heads[0].refusal(f"{listing(FIGURE_NAMES[each].lower() for each in figures)} need the total beside them")
    grid.way = way


def _set_bands(grid: Grid, heads: Sequence[PastedCell], bands: list[labels.Band]) -> list[int]:
    starts: list[int] = []
    follows: int | None = 0
    for head, band in zip(heads, bands, strict=True):
        first = (
            follows if band.first is None or (band.is_over and follows in (band.first, band.first + 1)) else band.first
        )
        if first is None or (band.is_over and first != follows):
            raise head.refusal(f"it is not clear at what age {head.quoted} starts; write it like “70+” or “30-34”")
        if starts and (first <= starts[-1] or follows not in (None, first)):
            raise head.refusal(f"{head.quoted} does not start where the band before it ends")
        if band.last is not None and band.last < first:
            raise head.refusal(f"{head.quoted} ends before it starts")
        starts.append(first)
        follows = None if band.last is None else band.last + 1
    ages = [str(age) for age in starts]
    if set(ages) <= set(grid.ages) and starts[0] > 0:
        return [grid.ages.index(age) for age in ages]
    if ages != grid.ages:
        # Figures for other bands must not pass for these bands' own.
        grid.ages, grid.cells = ages, {cell: text for cell, text in grid.cells.items() if grid.is_pair(cell[0])}
    return list(range(len(ages)))


def _fitted(
    grid: Grid, origin: Cell, sizes: tuple[int, int], sides: list[Side | None], *, whole: bool
) -> list[Side | None]:
    """A side with no headings runs as the grid does, or else along the one other axis that it fills exactly."""
    name = origin[0]
    places: dict[Axis, list[Any]] = {
        Axis.FIGURE: [each for each in grid.figures if grid.is_pair(each) == grid.is_pair(name)],
        Axis.BAND: list(grid.bands(name)),
        Axis.TIER: list(range(len(grid.columns(name)))),
    }
    drawn = (Axis.FIGURE, Axis.TIER) if grid.is_pair(name) else grid.axes()
    for axes in (drawn, drawn[::-1]):
        found = list(sides)
        for index, axis in enumerate(axes):
            if found[index] or sizes[index] == 1:
                continue
            room = places[axis][places[axis].index(origin[axis]) :]
            fits = len(room) == sizes[index] or (len(room) > sizes[index] and axes == drawn and not whole)
            if not fits or any(side and side[0] is axis for side in sides):
                break
            found[index] = (axis, room)
        else:
            return found
    room_down, room_across = (len(places[axis]) - places[axis].index(origin[axis]) for axis in drawn)
    raise BadPaste(
        f"You pasted figures {sizes[0]} down and {sizes[1]} across, and from “{grid.name_of(origin)}” the grid has "
        f"room for {room_down} down and {room_across} across. Copy the headings too, so that each figure has its place."
    )
