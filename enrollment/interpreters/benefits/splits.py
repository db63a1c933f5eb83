"""Pair people with percentages. It only reads: whether they add up is for the rules to say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from enrollment.interpreters.grammar import WHOLE, Clause, Cue
from policy.rules.beneficiaries import equal_parts

from .answers import Heir
from .words import Word


class Rest(Enum):
    REST = auto()


@dataclass(frozen=True)
class Portion:
    percent: Decimal | Rest
    clause: Clause
    each: bool = False


@dataclass(frozen=True)
class Split:
    shares: dict[Heir, Decimal]
    sure: bool


@dataclass
class _Group:
    heirs: list[Heir] = field(default_factory=list)
    portions: list[Portion] = field(default_factory=list)
    share_first: bool = False


def divide(
    items: Sequence[Heir | Portion],
    standing: dict[Heir, Decimal],
    excluded: Sequence[Heir],
    *,
    is_even: bool,
    is_mending: bool,
    adds: bool,
    is_sole: bool,
) -> Split:
    """The split that `items` describe. `standing` is the one before it, which a partial answer amends."""
    items = _without_announcement(items)
    heirs = [item for item in items if isinstance(item, Heir) and item not in excluded]
    portions = [item for item in items if isinstance(item, Portion)]
    kept = {heir: share for heir, share in standing.items() if heir not in excluded}
    if not heirs:
        return _for_same_people(portions, kept, is_even=is_even, was_cut=len(kept) < len(standing))
    freed = [share for heir, share in standing.items() if heir not in kept]
    if len(heirs) == len(freed) == 1 and [portion.percent for portion in portions] in ([], freed):
        return Split(kept | {heirs[0]: kept.get(heirs[0], 0) + freed[0]}, sure=True)  # "give Sam's share to Riley"
    if not portions:
        heirs = list(dict.fromkeys([*kept, *heirs] if adds else heirs))
        return Split(
            dict(zip(heirs, equal_parts(WHOLE, len(heirs)), strict=True)),
            (len(heirs) == 1 and (is_sole or len(standing) < 2)) or (len(heirs) > 1 and is_even and not adds),
        )

    pairs, sure = _pair([item for item in items if item not in excluded], heirs, portions)
    given = {heir: percent for heir, percent in pairs if isinstance(percent, Decimal)}
    takers = [heir for heir, percent in pairs if percent is Rest.REST]
    sure &= len({heir for heir, _ in pairs}) == len(pairs)
    is_whole = sum(given.values()) == WHOLE or (bool(takers) and bool(given))
    if not is_whole and (is_mending or takers or (kept and len(given) == 1)):
        if (adds and set(given) & set(kept)) or any(
            portion.clause.has(Cue.MORE, Cue.REST) or portion.clause.says("other") for portion in portions
        ):
            given = {heir: share + kept.get(heir, 0) for heir, share in given.items()}
            for portion in portions:
                portion.clause.use(Cue.MORE)
        merged = {heir: share for heir, share in kept.items() if heir not in takers} | given
        # A full new list that is wrong again is refused as it was given.
        given = merged if takers or len(given) == 1 or sum(merged.values()) == WHOLE else given
    if takers:
        left = WHOLE - sum(given.values())
        given |= dict(zip(takers, equal_parts(left, len(takers)), strict=True))
    return Split({heir: share for heir, share in given.items() if share or len(given) == 1}, sure)


def _without_announcement(items: Sequence[Heir | Portion]) -> Sequence[Heir | Portion]:
    """ "Add Riley: Morgan 50, Riley 50" names Riley once too often."""
    while len(items) > 2 and isinstance(items[0], Heir) and isinstance(items[1], Heir) and items[0] in items[1:]:
        items = items[1:]
    return items


def _for_same_people(portions: list[Portion], kept: dict[Heir, Decimal], *, is_even: bool, was_cut: bool) -> Split:
    """ "Make that 75 and 25", or "split it evenly", of people who were just named."""
    percents = [portion.percent for portion in portions if isinstance(portion.percent, Decimal)]
    if kept and len(percents) == len(kept):
        return Split(dict(zip(kept, percents, strict=True)), sure=not was_cut)
    if kept and len(percents) == 1 and portions[0].each:
        return Split(dict.fromkeys(kept, percents[0]), sure=True)
    if kept and not portions and (is_even or was_cut):
        return Split(dict(zip(kept, equal_parts(WHOLE, len(kept)), strict=True)), sure=is_even)
    return Split({}, sure=False)


def _pair(
    items: Sequence[Heir | Portion], heirs: list[Heir], portions: list[Portion]
) -> tuple[list[tuple[Heir, Decimal | Rest]], bool]:
    if len(heirs) == len(portions) and not any(portion.each for portion in portions):
        return [(heir, portion.percent) for heir, portion in zip(heirs, portions, strict=True)], True
    pairs: list[tuple[Heir, Decimal | Rest]] = []
    sure = True
    for group in _groups(items):
        percents = [portion.percent for portion in group.portions]
        if len(percents) == len(group.heirs):
            pairs += zip(group.heirs, percents, strict=True)
        elif not percents:
            pairs += [(heir, Rest.REST) for heir in group.heirs]
            sure = False
        elif group.heirs and _is_total_then_parts(percents, len(group.heirs)):
            pairs += zip(group.heirs, _parts(percents, len(group.heirs)), strict=True)
        elif group.heirs and len(percents) == 1:
            portion, percent = group.portions[0], percents[0]
            if portion.each or isinstance(percent, Rest):
                pairs += [(heir, percent) for heir in group.heirs]
            else:
                pairs += zip(group.heirs, equal_parts(percent, len(group.heirs)), strict=True)
                sure &= portion.clause.has(Cue.EVENLY, Word.SPLIT) or _said_evenly(items)
        else:
            sure = False
    return pairs, sure


def _said_evenly(items: Sequence[Heir | Portion]) -> bool:
    return any(isinstance(item, Portion) and Cue.EVENLY in item.clause for item in items)


def _is_total_then_parts(percents: list[Decimal | Rest], count: int) -> bool:
    """ "Everything to the kids, 50/50" or "the rest to the kids, 20 each"."""
    return len(percents) in (2, count + 1) and (
        percents[0] is Rest.REST or percents[0] == _sum(_parts(percents, count))
    )


def _parts(percents: list[Decimal | Rest], count: int) -> list[Decimal | Rest]:
    return percents[1:] if len(percents) == count + 1 else percents[1:] * count


def _sum(percents: list[Decimal | Rest]) -> Decimal:
    return sum((percent for percent in percents if isinstance(percent, Decimal)), Decimal(0))


def _groups(items: Sequence[Heir | Portion]) -> list[_Group]:
    """People with the shares that go with them, whether the shares come before or after."""
    groups = [_Group(share_first=isinstance(items[0], Portion))]
    for item in items:
        group = groups[-1]
        if isinstance(item, Heir):
            if group.portions and not group.share_first:
                groups.append(_Group())
            groups[-1].heirs.append(item)
        else:
            is_full = group.share_first or (
                group.portions and (len(group.portions) >= len(group.heirs) or group.portions[0].each)
            )
            if group.heirs and is_full:
                groups.append(_Group(share_first=True))
            groups[-1].portions.append(item)
    if len(groups) > 1 and not groups[-1].heirs:
        last, before = groups[-1], groups[-2]
        percents = [portion.percent for portion in (*before.portions, *last.portions)]
        if _is_total_then_parts(percents, len(before.heirs)):
            before.portions += groups.pop().portions
        elif len(before.heirs) > 1:  # "50 to Jo, Sam and Riley 25 each"
            before.heirs, last.heirs = before.heirs[:1], before.heirs[1:]
    return groups
