"""One audit: read their file, find each row's employee, and set the figures side by side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache

from enrollment.reconciliation import causes
from enrollment.reconciliation.columns import Matcher
from enrollment.reconciliation.differences import Difference, Doubt, Kind
from enrollment.reconciliation.people import Directory, Named
from enrollment.reconciliation.subjects import Bill, Figures, Register, Subject
from enrollment.reconciliation.their_file import Charge, TheirFile
from policy.directory.census import remembered, table
from policy.directory.census.headings import IGNORE, key
from policy.directory.census.problems import BadFile, safe
from policy.rules.codes import ARREARS
from policy.rules.money import ZERO
from policy.rules.wording import listing


class Audit:
    def __init__(
        self, subject: Subject, columns: Mapping[str, str], codes: Mapping[str, str], *, carried_over: bool = False
    ) -> None:
        """`columns` and `codes` are HR's own matches: a field for a heading, and a benefit for a code.

        They add to those that are remembered, and a blank one forgets. If they are `carried_over` from an earlier
        upload, a heading that this file lacks is no fault.
        """
        self.subject, self.matcher, self.carried_over = subject, Matcher(subject), carried_over
        self.said = {subject.kind: columns, f"{subject.kind}:codes": codes}
        all_columns, all_codes = (self._with_remembered(*each) for each in self.said.items())
        self.file = TheirFile(subject, all_columns, all_codes)
        self.report = self.file.report
        #: The largest first.
        self.differences: list[Difference] = []
        #: Each doubtful match, whether or not the figures agree.
        self.doubts: list[Doubt] = []
        #: What limits the result.
        self.warnings: list[str] = []
        self.people = self.agreed = self.unpriced = 0
        self.our_total = self.their_total = ZERO

    @property
    def too_much(self) -> Decimal:
        return sum((each.over for each in self.differences if each.over > 0), ZERO)

    @property
    def too_little(self) -> Decimal:
        return -sum((each.over for each in self.differences if each.over < 0), ZERO)

    @property
    def at_stake(self) -> Decimal:
        return self.too_much + self.too_little

    @property
    def unrecognized(self) -> list[str]:
        """The codes and the columns of money that are no benefit's, unless HR has said so."""
        codes = (each.text for each in self.file.codes.values() if not (each.benefits or each.is_chosen))
        return [*codes, *self.file.columns.unknown]

    def run(self, data: bytes) -> "Audit":
        """A file with any error is not compared, since a row that was left out would show as missing."""
        try:
            found = table.find(data, self.matcher.layout, self.file.chosen)
            kept = {*map(key, found.headings), *(() if self.carried_over else self.said[self.subject.kind])}
            self.file.chosen = {each: name for each, name in self.file.chosen.items() if kept & {each, key(each)}}
            self.file.read(found, self.matcher)
        except BadFile as fault:
            self.report.errors.append(fault.problem)
        if not self.report.errors:
            self._compare(self._on_this_bill(self.subject.ours()))
            for kind, said in self.said.items():
                remembered.remember(kind, said)
        return self

    def _with_remembered(self, kind: str, said: Mapping[str, str]) -> dict[str, str]:
        known, overruled = {IGNORE, *self.matcher.layout.by_name}, set(map(key, said))
        taken = self.matcher.own.by_name.keys() & said.values()
        recalled = {
            e: name for e, name in remembered.recall(kind).items() if name in known - taken and e not in overruled
        }
        return recalled | {each: name for each, name in said.items() if name}

    def _on_this_bill(self, ours: Figures) -> Figures:
        """A carrier may bill each line of coverage apart, so one that has no column is not everyone's missing."""
        listed = {code for _, benefits in self.file.columns.by_benefit for code in benefits}
        absent = {code for own in ours.values() for code in own} - listed
        if not (isinstance(self.subject, Bill) and listed and absent):
            return ours
        names = listing(sorted(self.subject.benefits.get(code, code) for code in absent))
        self.warnings.append(f"The bill has no column for {names}, so that was not compared.")
        kept = {pk: {code: own[code] for code in own if code in listed} for pk, own in ours.items()}
        return {pk: own for pk, own in kept.items() if own}

    def _compare(self, ours: Figures) -> None:
        self.warnings += self.file.warnings
        self.our_total = sum((each or ZERO for own in ours.values() for each in own.values()), ZERO)
        if self.file.is_mostly_negative and self.our_total > 0 and isinstance(self.subject, Register):
            self.file.turn_signs()
        self.their_total = sum((each.amount or ZERO for each in self.file.charges), ZERO)
        directory = Directory()
        find = cache(directory.find)
        theirs: dict[str, list[Charge]] = defaultdict(list)
        strangers: dict[Named, list[Charge]] = defaultdict(list)
        for charge in self.file.charges:
            employee = find(charge.who).employee
            (theirs[employee.employee_id] if employee else strangers[charge.who]).append(charge)
        for who, row in {each.who: each.row for each in reversed(self.file.charges)}.items():
            if (match := find(who)).doubt:
                taken_for = match.employee.employee_id if match.employee else None
                self.doubts.append(Doubt(row, safe(who.name) or who.shown_id, taken_for, match.doubt))
        self.doubts.sort(key=lambda each: each.row)

        for employee_id in sorted(ours.keys() | theirs.keys()):
            charges, employee = theirs.get(employee_id, []), directory.by_id.get(employee_id)
            doubt = next(filter(None, (find(each.who).doubt for each in charges)), "")
            own = self._as_coded(employee_id, ours.get(employee_id, {}), charges)
            self._add(own, charges, employee_id, employee.name if employee else "", doubt, is_on_file=bool(employee))
        for who, charges in strangers.items():
            self._add({}, charges, who.shown_id, safe(who.name), find(who).doubt, is_on_file=False)
        self.differences.sort(key=lambda each: -each.at_stake)
        causes.explain(self.differences, self.subject, theirs.keys())
        if self.unpriced:
            self.warnings.append(
                f"The employer's cost is unknown for {self.unpriced:,} of the bill's charges. Those people are "
                "covered, but their amounts could not be checked.",
            )

    def _as_coded(
        self, employee_id: str, own: dict[str, Decimal | None], charges: list[Charge]
    ) -> dict[str, Decimal | None]:
        """Arrears that were sent under a benefit's code come back as part of that benefit."""
        coded = self.subject.arrears.get(employee_id) if isinstance(self.subject, Register) else None
        if not coded or any(ARREARS in (each.benefits or ()) for each in charges):
            return own
        moved = {code: (own.get(code) or ZERO) + amount for code, amount in coded.items()}
        return own | moved | {ARREARS: (own[ARREARS] or ZERO) - sum(coded.values())}

    def _add(
        self,
        own: dict[str, Decimal | None],
        charges: list[Charge],
        employee_id: str,
        name: str,
        doubt: str,
        *,
        is_on_file: bool,
    ) -> None:
        count = len(self.differences)
        for benefits, group in self._groups(own, charges):
            figures = [own[code] for code in benefits if code in own]
            ours = sum(filter(None, figures), ZERO) if figures and None not in figures else None
            theirs = sum((each.amount or ZERO for each in group), ZERO) if group else None
            if None in figures and group:
                self.unpriced += 1
            elif None in figures or (ours or ZERO) != (theirs or ZERO):
                kind = Kind.MISSING if not group else Kind.AMOUNT if figures else Kind.EXTRA
                label = listing([self.subject.benefits.get(code, code) for code in benefits]) or "Not stated"
                rows = sorted({each.row for each in group})
                found = Difference(kind, employee_id, name, is_on_file, benefits, label, ours, theirs, rows, doubt)
                found.is_blank = bool(group) and all(each.amount is None for each in group)
                self.differences.append(found)
        self.people += 1
        self.agreed += count == len(self.differences)

    def _groups(
        self, own: Mapping[str, object], charges: list[Charge]
    ) -> Iterator[tuple[tuple[str, ...], list[Charge]]]:
        """A charge that could be for several benefits is for those that the person has and no other charge names."""
        groups: dict[tuple[str, ...], list[Charge]] = {}
        left = list(own)
        usual = self.subject.carried if isinstance(self.subject, Bill) else []
        by_meaning: dict[frozenset[str] | None, list[Charge]] = defaultdict(list)
        for charge in charges:
            by_meaning[charge.benefits].append(charge)
        for meaning in sorted(by_meaning, key=lambda each: len(each or self.subject.benefits)):
            held = tuple(code for code in left if meaning is None or code in meaning)
            left = [code for code in left if code not in held]
            possible = sorted(meaning or usual, key=lambda code: (code not in own, code not in usual, code))
            fallback = tuple(possible[:1] if meaning or len(possible) == 1 else ())
            groups.setdefault(held or fallback, []).extend(by_meaning[meaning])
        yield from groups.items()
        yield from (((code,), []) for code in left)
