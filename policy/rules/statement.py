"""Elections, priced. A record stores its statement whole, so later edits to the catalog never reach it."""

import hashlib
from datetime import date
from decimal import Decimal
from enum import StrEnum

from policy.rules import accounts, beneficiaries, health_plans, household, hsa, life, life_events, plans
from policy.rules.case import Case
from policy.rules.codes import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit, Event
from policy.rules.elections import Elections, Employee, Frozen
from policy.rules.lines import Line, line_on
from policy.rules.money import ZERO
from policy.rules.refusals import Reason, Refused


class Pending(StrEnum):
    EVIDENCE_OF_INSURABILITY = "EVIDENCE_OF_INSURABILITY"
    LIFE_EVENT_APPROVAL = "LIFE_EVENT_APPROVAL"


class Quote(Frozen):
    line: Line
    per_paycheck: Decimal
    #: Without cover that waits for evidence of insurability.
    per_paycheck_now: Decimal


class Statement(Frozen):
    plan_year: int
    employee: Employee
    event: Event
    event_date: date | None = None
    starts_on: date
    elections: Elections
    quotes: tuple[Quote, ...]
    #: The benefits whose lines this supersedes. The others carry forward with their prices and EOI state.
    changed: tuple[Benefit, ...]
    #: For a backdated change: health plan lines for the days before a later record starts.
    interim: tuple[Line, ...] = ()
    pending: tuple[Pending, ...] = ()
    employer_hsa_deposit: Decimal = ZERO
    pay_dates_left: int

    @property
    def total(self) -> Decimal:
        return sum((quote.per_paycheck for quote in self.quotes), ZERO)

    @property
    def total_now(self) -> Decimal:
        return sum((quote.per_paycheck_now for quote in self.quotes), ZERO)

    @property
    def status(self) -> str:
        return "submitted_with_pending_requirements" if self.pending else "submitted"

    def quote(self, benefit: Benefit) -> Quote | None:
        return next((quote for quote in self.quotes if quote.line.benefit is benefit), None)


def record_id(statement: Statement, sequence: int) -> str:
    """Derived from the content and from its place among the employee's records, so a repeat has the same ID."""
    content = f"{sequence}:{statement.model_dump_json()}".encode()
    return f"BEN-{statement.plan_year}-{hashlib.sha256(content).hexdigest()[:10].upper()}"


def price(case: Case, elections: Elections) -> Statement:
    """Price whatever is answered. The answers must already have passed their rules."""
    changed = [benefit for benefit in Benefit if _is_changed(case, elections, benefit)]
    quotes = [quote(case, elections, benefit) for benefit in Benefit if elections.takes(benefit)]
    pending = [Pending.EVIDENCE_OF_INSURABILITY for each in quotes if life.needs_evidence(case, each.line)]
    if case.window.needs_approval or (case.holding.awaits_hr and changed):
        pending.append(Pending.LIFE_EVENT_APPROVAL)
    has_hsa = hsa.is_available(case, elections)
    return Statement(
        plan_year=case.plan_year.year,
        employee=case.employee,
        event=case.window.event,
        event_date=case.window.event_date,
        starts_on=case.starts_on,
        elections=elections,
        quotes=tuple(quotes),
        changed=tuple(changed),
        interim=tuple(line for each in changed if each in HEALTH_PLANS for line in _interim(case, elections, each)),
        pending=tuple(pending),
        employer_hsa_deposit=hsa.allowance(case, elections).employer_deposit if has_hsa else ZERO,
        pay_dates_left=case.pay_dates_left,
    )


def quote(case: Case, elections: Elections, benefit: Benefit) -> Quote:
    carried = None if _is_changed(case, elections, benefit) else line_on(case.holding.lines, benefit, case.settled_on)
    line = carried or _new_line(case, elections, benefit)
    if benefit in ACCOUNTS:
        spread = case.account_per_paycheck(benefit, line.annual, line.hsa_until)
        amount = case.next_contribution(benefit) if carried else spread
        return Quote(line=line, per_paycheck=amount, per_paycheck_now=amount)
    return Quote(
        line=line,
        per_paycheck=case.premium_per_paycheck(line.monthly_as_elected),
        per_paycheck_now=case.premium_per_paycheck(line.monthly),
    )


def verify(case: Case, elections: Elections) -> Statement:
    """Check every rule at once. Whatever becomes a record passes here first: the chat's, HR's and the defaults."""
    unanswered = [benefit for benefit in Benefit if elections.choice(benefit) is None]
    if unanswered or elections.people is None:
        raise Refused(Reason.UNANSWERED, missing=unanswered or ["who is covered"])
    household.check(case, elections.people)
    household.check_fits_divorce(case, elections.people)
    for benefit in filter(elections.takes, Benefit):
        if benefit in HEALTH_PLANS:
            plans.choose(case, benefit, str(elections.choice(benefit)))
        elif benefit in DISABILITY:
            plans.disability(case, benefit)
        elif benefit in ACCOUNTS:
            accounts.check(case, elections, benefit, elections.amount(benefit))
    if elections.healthcare_fsa and elections.limited_fsa:
        raise Refused(Reason.TWO_HEALTHCARE_FSAS)
    if life.check(case, elections.life or 0):
        beneficiaries.check(case, elections.beneficiaries)
    if elections.contingent_beneficiaries:
        beneficiaries.check(case, elections.contingent_beneficiaries)
    life_events.check(case, elections)
    return price(case, elections)


def _is_changed(case: Case, elections: Elections, benefit: Benefit) -> bool:
    if benefit in case.brought_forward:
        return True
    if benefit in HEALTH_PLANS:
        return health_plans.is_changed(case, elections, benefit, has_hsa=hsa.is_available(case, elections))
    if case.held is None:
        return True
    if elections.choice(benefit) is None:
        return False
    if benefit in ACCOUNTS:
        return accounts.is_changed(case, elections, benefit, elections.amount(benefit))
    return life_events.differs(case.held, elections, benefit)


def _new_line(case: Case, elections: Elections, benefit: Benefit) -> Line:
    if benefit is Benefit.LIFE:
        return life.line(case, elections.life or 0)
    if benefit in HEALTH_PLANS:
        return health_plans.lines(case, elections, benefit, has_hsa=hsa.is_available(case, elections))[-1]
    line = Line(benefit=benefit, starts_on=case.starts_on, ends_on=case.plan_year.ends_on)
    if benefit in ACCOUNTS:
        return line.but(annual=elections.amount(benefit), hsa_until=accounts.last_day(case, elections, benefit))
    plan = plans.disability(case, benefit)
    return line.but(plan_code=plan.code, plan_name=plan.name, rates=dict(plan.rates))


def _interim(case: Case, elections: Elections, benefit: Benefit) -> list[Line]:
    if case.settled_on == case.starts_on:
        return []
    lines = health_plans.lines(case, elections, benefit, has_hsa=hsa.is_available(case, elections))
    return lines[:-1] if elections.takes(benefit) else lines
