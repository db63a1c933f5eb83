"""Laying a file's cover over what is on file. It replaces what was imported, and never what someone has submitted."""

from dataclasses import dataclass, field

from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import Record
from enrollment.moving_in.cover import Cover
from enrollment.moving_in.names import CONTINGENT, PRIMARY
from policy.audit.changes import FieldChange
from policy.rules.codes import Status
from policy.rules.dates import long_date
from policy.rules.identity import ids_of
from policy.rules.lines import Line
from policy.rules.money import ZERO, dollars, plain
from policy.rules.revising import TERMS
from policy.rules.statement import Statement
from policy.rules.wording import listing

BENEFICIARIES = {PRIMARY: "Beneficiaries", CONTINGENT: "Contingent beneficiaries"}


@dataclass
class Outcome:
    #: None if no record is needed.
    statement: Statement | None = None
    #: From an earlier import, or from the default.
    changes: list[FieldChange] = field(default_factory=list)
    #: What of the file is not used, and why.
    passed_over: str = ""
    #: The codes of the benefits that stay as they were submitted.
    kept: frozenset[str] = frozenset()


def outcome(cover: Cover) -> Outcome:
    file, statement, employee, year = cover.file, cover.statement, cover.employee, cover.plan_year.year
    if not file.records:
        return Outcome(statement)
    records = file.of_year(year, RecordState.IN_FORCE)
    own = [each for each in records if each.source not in (Record.Source.IMPORT, Record.Source.DEFAULT)]
    earlier = next((each for each in reversed(records) if each not in own), None)
    kept = frozenset(code for each in own for code in each.statement.changed)
    if (own or file.waiting(year)) and (earlier is None or earlier.source != Record.Source.IMPORT):
        everything = frozenset(statement.changed)
        return Outcome(passed_over=f"{employee.name} has enrolled here for {year}, and that stands.", kept=everything)

    before = file.statement(earlier) if earlier else None
    has_named = _has_named_beneficiaries(file)
    # HR's new rates start on a date, which importing the same cover again must not move.
    repriced = {line.benefit for each in records for line in file.prices(each)}
    steady = kept | {code for code in repriced if before and _unpriced(before, code) == _unpriced(statement, code)}
    changes = _changes(before, statement, steady | (BENEFICIARIES.keys() if has_named else set())) if before else []
    names = [each.name for each in cover.plan_year.benefits if each.code in kept] + ["beneficiaries"] * has_named
    note = f"What {employee.name} has since submitted stands: {listing(names)}." if names else ""
    if before and not changes:
        return Outcome(passed_over=note, kept=kept)
    if file.waiting(year):
        return Outcome(passed_over=f"{employee.name} has a life event waiting. Decide it, then import again.")
    if earlier and file.last_day(earlier) and not (employee.termination_date or employee.status is Status.TERMINATED):
        return Outcome(passed_over=f"{employee.name}'s imported coverage has since ended. Enter a correction instead.")

    if has_named and (named := file.designation):
        statement = statement.but(elections=statement.elections.but(**{x: getattr(named, x) for x in BENEFICIARIES}))
    if before and (own or steady):
        statement = _keeping(cover, statement, before, file.shown(records[-1]), steady)
    if before:
        statement = _reaching_back(statement, file.without(file.endings).holding(cover.plan_year).lines)
    return Outcome(statement, changes, note, kept)


def _has_named_beneficiaries(file: EmployeeFile) -> bool:
    """Whether the employee has, or HR for them. They belong to no year."""
    before = None
    for record in (each for each in file.records if each.statement.has_beneficiaries):
        now = [(each.id, each.percent) for each in record.statement.elections.shares]
        if record.source in (Record.Source.CHAT, Record.Source.HR) and now and now != before:
            return True
        before = now
    return False


def _keeping(cover: Cover, new: Statement, before: Statement, latest: Statement, kept: frozenset[str]) -> Statement:
    """The file's statement, with these benefits and the changes to the household as they have been submitted."""
    held = cover.file.holding(cover.plan_year).elections or latest.elections
    quotes = [x for x in new.quotes if x.line.benefit not in kept] + [
        x for x in latest.quotes if x.line.benefit in kept
    ]
    on_lines = ids_of(person for quote in quotes for person in quote.line.people)
    imported, staying = ids_of(before.elections.people or ()), ids_of(held.people or ())
    people = {each.id: each for each in held.people or () if each.id in on_lines or each.id not in imported}
    people |= {each.id: each for each in new.elections.people or () if each.id in staying | (on_lines - imported)}
    choices = {code: held.choice(code) if code in kept else each for code, each in new.elections.choices.items()}
    elections = held.but(people=tuple(people.values()), choices=choices, covers={})
    covers = {
        line.benefit: tuple(person.id for person in line.people)
        for line in (quote.line for quote in quotes if quote.line.benefit in cover.plan_year.by_code)
        if ids_of(cover.case.coverable(elections, cover.plan_year.by_code[line.benefit])) - ids_of(line.people)
    }
    return new.but(
        elections=elections.but(covers=covers, **{name: getattr(new.elections, name) for name in BENEFICIARIES}),
        offered=tuple(dict(new.offered + latest.offered).items()),
        quotes=tuple(quotes),
        interim=(*(x for x in new.interim if x.benefit not in kept), *(x for x in before.interim if x.benefit in kept)),
        changed=tuple(code for code in new.changed if code not in kept),
    )


def _reaching_back(statement: Statement, held: tuple[Line, ...]) -> Statement:
    """A later start, or a benefit that the file no longer has, must undo the earlier lines from their first day."""
    starts = {code: statement.start_of(code) for code in statement.changed}
    for line in (each for each in held if each.benefit in starts):
        starts[line.benefit] = min(starts[line.benefit], line.starts_on)
    first = min(starts.values(), default=statement.starts_on)
    return statement.but(starts_on=first, later_starts={code: day for code, day in starts.items() if day > first})


def _lines(statement: Statement, code: str) -> list[Line]:
    return [line for line in (*statement.interim, *(each.line for each in statement.quotes)) if line.benefit == code]


def _unpriced(statement: Statement, code: str) -> list[Line]:
    return [line.but(**dict.fromkeys(TERMS)) for line in _lines(statement, code)]


def _changes(before: Statement, after: Statement, kept: frozenset[str]) -> list[FieldChange]:
    old, new = _described(before, kept), _described(after, kept)
    changes = []
    for label in old | new:
        (was, old_text), (now, new_text) = (each.get(label, (None, "none")) for each in (old, new))
        if was != now:
            text = f"{new_text}, with other prices, dates or details" if old_text == new_text else new_text
            changes.append(FieldChange(label, old_text, text))
    return changes


def _described(statement: Statement, left_out: frozenset[str]) -> dict[str, tuple[object, str]]:
    """Each part of an import by its label: the value to compare, and the words to show."""
    found: dict[str, tuple[object, str]] = {}
    names = {}
    for row in statement.rows():
        names[row.benefit] = row.name
        if row.quote and row.benefit not in left_out:
            lines = _lines(statement, row.benefit)
            found[row.name] = lines, f"{row.choice}, from {long_date(lines[0].began_on())}"
    for name, label in BENEFICIARIES.items():
        if (shares := getattr(statement.elections, name)) and name not in left_out:
            found[label] = shares, listing(f"{each.name} {plain(each.percent)}%" for each in shares)
    if imported := statement.imported:
        for code, parts in imported.paid_before.items():
            found[f"Paid into {names.get(code, code)}"] = parts, dollars(sum((part for _, part in parts), ZERO))
        if imported.cutover:
            found["Cutover"] = imported.cutover, long_date(imported.cutover)
    return found
