"""Pair people with percentages. It only reads: whether they add up is for the rules to say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from enrollment.interpreters.grammar import WHOLE, Clause, Cue
from policy.rules.beneficiaries import equal_parts

from .answers import Heir
from .tags import Word

Shares = dict[Heir, Decimal]
#: None stands for "the rest".
Percent = Decimal | None


@dataclass(frozen=True)
class Portion:
    percent: Percent
    clause: Clause
    each: bool = False


@dataclass
class Passage:
    """What has been said of one list of beneficiaries since the last correction, in the order that it was said."""

    items: list[Heir | Portion] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    excluded: list[Heir] = field(default_factory=list)
    #: It named a share only to turn it down: "not 100 to Jo".
    denies_a_share: bool = False

    def name(self, heirs: Iterable[Heir]) -> None:
        """ "The kids, Sam and Riley" and "my wife, Morgan" name each person twice."""
        last_share = max((n for n, item in enumerate(self.items) if isinstance(item, Portion)), default=-1)
        self.items += [heir for heir in heirs if heir not in self.items[last_share + 1 :]]

    def has(self, *tags: str) -> bool:
        return any(clause.has(*tags) for clause in self.clauses)

    def says(self, *texts: str) -> bool:
        return any(clause.says(*texts) for clause in self.clauses)


@dataclass(frozen=True)
class Split:
    shares: Shares
    sure: bool


@dataclass
class _Group:
    """People with the shares that go with them."""

    heirs: list[Heir] = field(default_factory=list)
    portions: list[Portion] = field(default_factory=list)
    share_first: bool = False


def divide(passage: Passage, standing: Shares, *, is_mending: bool) -> Split:
    """The split that the passage describes. `standing` is the one before it, which a partial answer amends."""
    items = _without_announcement([item for item in passage.items if item not in passage.excluded])
    heirs = [item for item in items if isinstance(item, Heir)]
    percents = [item.percent for item in items if isinstance(item, Portion)]
    kept = {heir: share for heir, share in standing.items() if heir not in passage.excluded}
    freed = [share for heir, share in standing.items() if heir not in kept]
    if passage.says("swap", "flip") and not percents and len(standing) == 2 and set(heirs) == set(standing):
        return Split(dict(zip(standing, reversed(standing.values()), strict=True)), sure=not passage.excluded)
    if not heirs:
        return _for_same_people(passage, percents, kept, was_cut=bool(freed))
    if len(heirs) == len(freed) == 1 and percents in ([], freed):  # "give Sam's share to Riley"
        return Split(kept | {heirs[0]: kept.get(heirs[0], 0) + freed[0]}, sure=True)
    if not percents and passage.denies_a_share and not passage.has(Cue.EVENLY, Word.SPLIT):
        return Split({}, sure=False)
    if not percents:
        return _without_shares(passage, heirs, kept, standing)

    pairs, sure = _pair(items, passage)
    given = {heir: percent for heir, percent in pairs if percent is not None}
    takers = [heir for heir, percent in pairs if percent is None]
    is_whole = sum(given.values()) == WHOLE or bool(takers and given)
    if not is_whole and (is_mending or takers or (kept and len(given) == 1)):
        given = _amended(passage, {heir: share for heir, share in kept.items() if heir not in takers}, given)
    given |= _evenly(WHOLE - sum(given.values()), takers)
    shares = {heir: share for heir, share in given.items() if share or len(given) == 1}
    return Split(shares, sure and len(dict(pairs)) == len(pairs))


def _evenly(total: Decimal, heirs: Sequence[Heir]) -> Shares:
    return dict(zip(heirs, equal_parts(total, len(heirs)), strict=True)) if heirs else {}


def _without_announcement(items: list[Heir | Portion]) -> list[Heir | Portion]:
    """ "Add Riley: Morgan 50, Riley 50" names Riley once too often, and so does "I meant Riley, 100 to Riley"."""
    if len(items) == 3 and items[0] == items[2] and isinstance(items[0], Heir):
        return items[1:]
    while len(items) > 2 and isinstance(items[0], Heir) and isinstance(items[1], Heir) and items[0] in items[1:]:
        items = items[1:]
    return items


def _for_same_people(passage: Passage, percents: list[Percent], kept: Shares, *, was_cut: bool) -> Split:
    """ "Make that 75 and 25", or "split it evenly", of people who were just named."""
    numbers = [percent for percent in percents if percent is not None]
    is_even = passage.has(Cue.EVENLY, Word.SPLIT)
    if kept and len(numbers) == len(kept):
        return Split(dict(zip(kept, numbers, strict=True)), sure=not was_cut)
    if len(numbers) == 1 and passage.has(Cue.EACH):
        return Split(dict.fromkeys(kept, numbers[0]), sure=True)
    return Split(_evenly(WHOLE, list(kept)) if not percents and (is_even or was_cut) else {}, sure=is_even)


def _without_shares(passage: Passage, heirs: list[Heir], kept: Shares, standing: Shares) -> Split:
    """One name gets everything, unless it might be joining others. Several share equally only if that was said."""
    adds = bool(standing) and (passage.says("add") or passage.has(Cue.ALSO))
    everyone = list(dict.fromkeys([*kept, *heirs] if adds else heirs))
    is_even = passage.has(Cue.EVENLY) or (passage.has(Word.SPLIT) and not passage.has(Cue.THEIR))
    if len(everyone) == 1 and is_even:  # "split it with Sam" leaves out who else
        return Split({}, sure=False)
    if len(everyone) == 1:
        return Split({everyone[0]: WHOLE}, sure=len(standing) < 2 or passage.has(Cue.ONLY, Cue.CHANGE))
    return Split(_evenly(WHOLE, everyone), sure=is_even and not adds)


def _amended(passage: Passage, kept: Shares, given: Shares) -> Shares:
    """ "Make Morgan 70" replaces one share, and "the other 10 to Sam" adds to one."""
    if passage.says("add", "other") or passage.has(Cue.MORE, Cue.REST):
        given = {heir: share + kept.get(heir, 0) for heir, share in given.items()}
        for clause in passage.clauses:
            clause.use(Cue.MORE)
    merged = kept | given
    # A full new list that is wrong again is refused as it was given.
    return merged if len(given) <= 1 or sum(merged.values()) == WHOLE else given


def _pair(items: list[Heir | Portion], passage: Passage) -> tuple[list[tuple[Heir, Percent]], bool]:
    heirs = [item for item in items if isinstance(item, Heir)]
    portions = [item for item in items if isinstance(item, Portion)]
    is_one_each = len(heirs) == len(portions) and not any(portion.each for portion in portions)
    pairs: list[tuple[Heir, Percent]] = []
    sure = True
    for group in [_Group(heirs, portions)] if is_one_each else _groups(items):
        percents, is_clear = _spread(group, is_even=passage.has(Cue.EVENLY))
        pairs += zip(group.heirs, percents, strict=False)
        sure &= is_clear
    return pairs, sure


def _spread(group: _Group, *, is_even: bool) -> tuple[Sequence[Percent], bool]:
    """A share for each of the group's people, and whether the words left no doubt of it."""
    percents, count = [portion.percent for portion in group.portions], len(group.heirs)
    if len(percents) == count:
        return percents, True
    if not percents:
        return [None] * count, False
    if count and (parts := _parts_of_total(percents, count)):
        return parts, True
    if count == 0 or len(percents) > 1:
        return [], False
    (portion,) = group.portions
    if portion.each or portion.percent is None:
        return [portion.percent] * count, True
    return equal_parts(portion.percent, count), is_even or Word.SPLIT in portion.clause


def _parts_of_total(percents: list[Percent], count: int) -> list[Percent]:
    """ "Everything to the kids, 50/50" and "the rest to the kids, 20 each" give a total and then its parts."""
    total, *parts = percents
    parts = parts * count if len(parts) == 1 else parts
    adds_up = total is None or total == sum(part or 0 for part in parts)
    return parts if len(parts) == count and adds_up else []


def _groups(items: list[Heir | Portion]) -> list[_Group]:
    """Shares come before their people or after them, and one message may do both."""
    groups = [_Group(share_first=isinstance(items[0], Portion))]
    for item in items:
        group = groups[-1]
        if isinstance(item, Heir):
            if group.portions and not group.share_first:
                groups.append(_Group())
            groups[-1].heirs.append(item)
        else:
            is_full = len(group.portions) >= len(group.heirs) or any(portion.each for portion in group.portions)
            if group.heirs and (group.share_first or is_full):
                groups.append(_Group(share_first=True))
            groups[-1].portions.append(item)
    if len(groups) > 1 and not groups[-1].heirs:
        before, last = groups[-2:]
        if _parts_of_total([portion.percent for portion in (*before.portions, *last.portions)], len(before.heirs)):
            before.portions += groups.pop().portions
        elif len(before.heirs) > 1:  # "50 to Jo, Sam and Riley 25 each", or "20 each to Sam and Riley, Jo the rest"
            cut = -1 if any(portion.each for portion in before.portions) else 1
            before.heirs, last.heirs = before.heirs[:cut], before.heirs[cut:]
    return groups
