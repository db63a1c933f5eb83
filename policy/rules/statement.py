"""Elections, priced. A record stores its statement whole, so later edits to the catalog never reach it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

from pydantic import Field, field_validator
from pydantic_core import to_json

from policy.rules import adjustments, beneficiaries, household, life_events, offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import ACCOUNTS, ADJUSTMENT, HEALTH_ACCOUNTS, HSA, Event
from policy.rules.elections import Choice, Elections, Employee
from policy.rules.identity import Correction
from policy.rules.kinds import KINDS
from policy.rules.kinds.account import hsa_deposit
from policy.rules.lines import Line, PaidBefore, Quote, joined, quote_from_json
from policy.rules.looking_back import after_tax, without_the_dead
from policy.rules.money import ZERO, round_dollars
from policy.rules.refusals import Reason, Refused
from policy.rules.values import Frozen, Stored


class Pending(StrEnum):
    EVIDENCE_OF_INSURABILITY = "EVIDENCE_OF_INSURABILITY"
    LIFE_EVENT_APPROVAL = "LIFE_EVENT_APPROVAL"
    DISABLED_CHILD_REVIEW = "DISABLED_CHILD_REVIEW"


@dataclass(frozen=True)
class StatementRow:
    """One benefit or adjustment, in plain text, so that the chat, pages and emails can all show it."""

    benefit: str
    name: str
    choice: str
    per_paycheck: Decimal = ZERO
    #: None for a benefit that is not taken.
    quote: Quote | None = None
    is_waived: bool = False


class Imported(Frozen):
    """What an old system leaves to payroll. It holds for the whole plan year, whatever is changed later."""

    #: None if the old system had none of the plan year's pay dates.
    cutover: date | None = None
    #: By account.
    paid_before: dict[str, PaidBefore] = Field(default_factory=dict)

    def on(self, line: Line) -> Line:
        paid = self.paid_before.get(line.benefit, ())
        is_right = (line.cutover, line.paid_before) == (self.cutover, paid)
        return line if is_right else line.but(cutover=self.cutover, paid_before=paid)


class Statement(Stored):
    plan_year: int
    employee: Employee
    event: Event
    event_date: date | None = None
    #: The IDs of the dependents whom a life event happened to, if the employee named them.
    event_people: tuple[str, ...] | None = None
    #: When the first of its changes starts.
    starts_on: date
    #: By code: when each change starts that does not look back as far.
    later_starts: dict[str, date] = Field(default_factory=dict)
    elections: Elections
    #: The code and the name of each benefit that the employee was offered and answered, in order.
    offered: tuple[tuple[str, str], ...] = ()
    quotes: tuple[Quote, ...]
    #: The codes whose lines this supersedes. The others carry forward with their prices and their evidence.
    changed: tuple[str, ...]
    #: For a backdated change: lines for the days before a later record starts.
    interim: tuple[Line, ...] = ()
    pending: tuple[Pending, ...] = ()
    employer_hsa_deposit: Decimal = ZERO
    pay_dates_left: int
    #: The names and birth dates that it puts right, in earlier records too.
    corrections: tuple[Correction, ...] = ()
    imported: Imported | None = None

    @field_validator("quotes", mode="before")
    @classmethod
    def share_quotes(cls, quotes: Any) -> Any:
        is_stored = isinstance(quotes, list) and all(isinstance(each, dict) for each in quotes)
        return [quote_from_json(to_json(each)) for each in quotes] if is_stored else quotes

    @property
    def total(self) -> Decimal:
        return sum((quote.per_paycheck for quote in self.quotes), ZERO)

    @property
    def total_now(self) -> Decimal:
        return sum((quote.per_paycheck_now for quote in self.quotes), ZERO)

    @property
    def status(self) -> str:
        return "submitted_with_pending_requirements" if self.pending else "submitted"

    @property
    def has_beneficiaries(self) -> bool:
        """Whether any of its benefits is paid to beneficiaries."""
        return any(quote.line.has_beneficiaries for quote in self.quotes)

    @property
    def last_start(self) -> date:
        return max([self.starts_on, *self.later_starts.values()])

    def start_of(self, code: str) -> date:
        return self.later_starts.get(code, self.starts_on)

    def quote(self, code: str) -> Quote | None:
        return next((quote for quote in self.quotes if quote.line.benefit == code), None)

    def corrected(self, corrections: Sequence[Correction]) -> "Statement":
        return self.but(
            elections=self.elections.corrected(corrections),
            quotes=tuple(quote.but(line=quote.line.corrected(corrections)) for quote in self.quotes),
            interim=tuple(line.corrected(corrections) for line in self.interim),
        )

    def rows(self) -> list[StatementRow]:
        found = []
        for code, name in self.offered:
            deposit = round_dollars(self.employer_hsa_deposit) if code == HSA and self.employer_hsa_deposit else ""
            if quote := self.quote(code):
                text = KINDS[quote.line.kind].describe(quote.line, self.elections)
                text += f", plus {deposit} from your employer" if deposit else ""
                found.append(StatementRow(code, name, text, quote.per_paycheck, quote))
            elif deposit:
                found.append(StatementRow(code, name, f"Only the employer's {deposit}"))
            else:
                found.append(StatementRow(code, name, "Waived", is_waived=True))
        for quote in (each for each in self.quotes if each.line.kind == ADJUSTMENT):
            line = quote.line
            text = "Paid to you as taxable pay" if line.is_cash else "Credit" if line.is_credit else "Surcharge"
            found.append(StatementRow(line.benefit, line.name, text, quote.per_paycheck, quote))
        return found


def record_id(statement: Statement, sequence: int) -> str:
    """Derived from the content and from its place among the employee's records, so a repeat has the same ID."""
    return id_of_content(statement.to_json(), sequence)


def id_of_content(content: dict[str, Any], sequence: int) -> str:
    digest = hashlib.sha256(b"%d:%b" % (sequence, to_json(content)))
    return f"BEN-{content['plan_year']}-{digest.hexdigest()[:10].upper()}"


def price(case: Case, elections: Elections) -> Statement:
    """Price whatever is answered. The answers must already have passed `offers.settle`."""
    answered = [benefit for benefit in case.plan_year.benefits if benefit.code in elections.choices]
    changed, quotes, interim, corrections = [], [], [], household.corrections(case, elections)
    starts: dict[str, date] = {}
    for benefit in answered:
        kind, code = KINDS[benefit.kind], benefit.code
        is_taken, earlier = elections.takes(code), without_the_dead(case, elections, code)
        is_changed = bool(earlier) or code in case.brought_forward or kind.is_changed(case, elections, benefit)
        changed += [code] if is_changed else []
        if not is_changed and (held := is_taken and case.held_line(code)):
            quotes.append(kind.quote(case, held.corrected(corrections), is_held=True))
            continue
        lines = [after_tax(case, line.corrected(corrections)) for line in kind.lines(case, elections, benefit)]
        if earlier:
            lines = joined([*earlier, *lines])
        if is_changed:
            starts[code] = earlier[0].starts_on if earlier else _start(case, code)
        if is_taken:
            quotes.append(kind.quote(case, lines.pop()))
        interim += lines if is_changed else []
    own, moved = adjustments.lines(case, elections)
    own = [after_tax(case, line) if line.benefit in moved else line for line in own]
    quotes += adjustments.quotes(case, own, quotes)
    for each in (each for each in case.plan_year.adjustments if each.code in moved):
        # One that has ended goes with the coverage that it was about.
        has_ended = all(line.benefit != each.code for line in own)
        about = (starts.get(code, _start(case, code)) if has_ended else _start(case, code) for code in each.about)
        starts[each.code] = max(about)
    starts_on = min(starts.values(), default=case.starts_on)
    if case.window.looks_forward_to is None:
        starts_on = case.starts_on

    pending = [Pending.EVIDENCE_OF_INSURABILITY] if any(quote.needs_evidence for quote in quotes) else []
    if case.window.needs_approval or (case.holding.awaits_hr and changed):
        pending.append(Pending.LIFE_EVENT_APPROVAL)
    if any(household.needs_review(case, each) for each in elections.people or ()):
        pending.append(Pending.DISABLED_CHILD_REVIEW)
    return Statement(
        plan_year=case.plan_year.year,
        employee=case.employee,
        event=case.window.event,
        event_date=case.window.event_date,
        event_people=case.window.people,
        starts_on=starts_on,
        later_starts={code: day for code, day in starts.items() if day > starts_on},
        elections=elections,
        offered=offered(case, elections),
        quotes=tuple(quotes),
        changed=(*changed, *moved),
        interim=tuple(interim),
        pending=tuple(pending),
        employer_hsa_deposit=hsa_deposit(case, elections),
        pay_dates_left=len(case.dates_left()),
        corrections=corrections,
    )


def _start(case: Case, code: str) -> date:
    """From when the held line gives way. A waiting period is left out, as nothing is held during one."""
    accounts_from = case.window.accounts_from if code in ACCOUNTS else None
    start = max(case.asked_from(code), accounts_from or case.starts_on)
    # A removal from the year's last day has no earlier days to look back over, and must still reach that one.
    is_in_the_year = code == HSA or case.window.removed_from == case.plan_year.ends_on
    return min(start, case.plan_year.ends_on) if is_in_the_year else start


def price_option(case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> Quote:
    """What one choice would cost beside the other elections. The choice that is held keeps its price."""
    kind, elections = KINDS[benefit.kind], elections.choosing(benefit.code, choice)
    held = case.held and case.held_line(benefit.code)
    if held and not kind.is_changed(case, elections, benefit):
        return kind.quote(case, held, is_held=True)
    return kind.quote(case, kind.line(case, elections, benefit))


def offered(case: Case, elections: Elections) -> tuple[tuple[str, str], ...]:
    """A statement's rows. Of the health accounts that are not taken, only the one that goes with the medical plan."""
    has_account = any(map(elections.takes, HEALTH_ACCOUNTS))
    main = None if elections.takes(HSA) else offers.main_account(case, elections)

    def is_shown(benefit: Benefit) -> bool:
        if elections.takes(benefit.code):
            return True
        if benefit.code in HEALTH_ACCOUNTS:
            return benefit is main and (benefit.code == HSA or not has_account)
        return offers.is_open(case, elections, benefit)

    return tuple((x.code, x.name) for x in case.plan_year.benefits if x.code in elections.choices and is_shown(x))


def verify(case: Case, elections: Elections, *, needs_beneficiaries: bool = True) -> Statement:
    """Check every rule at once. Whatever becomes a record passes here first: the chat's, HR's and the defaults."""
    plan_year = case.plan_year
    if elections.people is None:
        raise Refused(Reason.UNANSWERED, missing=["who is covered"])
    household.check(case, elections.people)
    life_events.check_who_stays(case, elections.people)
    for code in filter(elections.takes, elections.choices.keys() - plan_year.by_code.keys()):
        refused = Refused(Reason.NOT_OFFERED, benefit=code.replace("_", " "), year=plan_year.year)
        refused.benefit = code
        raise refused
    elections, problems = offers.settle(case, elections)
    if problems:
        raise next(iter(problems.values()))
    if unanswered := [benefit for benefit in plan_year.benefits if benefit.code not in elections.choices]:
        raise Refused(Reason.UNANSWERED, missing=unanswered)

    # Coverage that everyone is given starts whether or not they have named anyone.
    payable = [each for each in plan_year.paid_to_beneficiaries if elections.takes(each.code)]
    if not payable:
        elections = elections.but(beneficiaries=(), contingent_beneficiaries=())
    elif elections.beneficiaries or (needs_beneficiaries and not all(each.automatic for each in payable)):
        beneficiaries.check(case, elections.beneficiaries)
    if elections.contingent_beneficiaries:
        beneficiaries.check(case, elections.contingent_beneficiaries)
    offers.check_changes(case, elections)
    life_events.check_has_its_child(case, elections)
    return price(case, elections)


def differences(before: Statement | None, after: Statement) -> list[tuple[str, str, str]]:
    """Each thing that changes, with what it was and what it becomes."""
    rows = [each.rows() if each else [] for each in (before, after)]
    was, now = ({row.name: row.choice for row in each if not row.is_waived} for each in rows)
    # A surcharge or a credit is never chosen, so it is never waived.
    without = {
        row.name: "None" if row.quote and row.quote.line.kind == ADJUSTMENT else "Waived" for row in rows[1] + rows[0]
    }
    found = [(label, was.get(label, absent), now.get(label, absent)) for label, absent in without.items()]
    old, new = (
        ", ".join(f"{person.name} ({person.relationship.phrase})" for person in people or ()) or "None"
        for people in (before and before.elections.people, after.elections.people)
    )
    return [(label, first, second) for label, first, second in (("Dependents", old, new), *found) if first != second]
