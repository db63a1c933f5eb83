"""The review, the receipt, and what an employee has now."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences, table
from enrollment.guide.presenter import accounts, phrases
from policy.rules import beneficiaries
from policy.rules.case import Case
from policy.rules.codes import ACCOUNTS, HEALTH_ACCOUNTS, HEALTH_PLANS, Benefit
from policy.rules.dates import long_date
from policy.rules.elections import Elections, Share
from policy.rules.money import ZERO, dollars, round_dollars
from policy.rules.statement import Pending, Statement


@dataclass(frozen=True)
class Row:
    """One benefit in a statement. `choice` is plain text, so pages and emails can use it too."""

    benefit: Benefit
    choice: str
    per_paycheck: Decimal


def rows(statement: Statement) -> list[Row]:
    """Every answered benefit. Of the health accounts, only those that are taken."""
    elections = statement.elections
    found = []
    for benefit in Benefit:
        if quote := statement.quote(benefit):
            found.append(Row(benefit, _choice(statement, benefit), quote.per_paycheck))
        elif benefit is Benefit.HSA and statement.employer_hsa_deposit and elections.hsa is not None:
            found.append(Row(benefit, f"Only the employer's {round_dollars(statement.employer_hsa_deposit)}", ZERO))
        elif _shows_as_waived(statement, benefit):
            found.append(Row(benefit, "Waived", ZERO))
    return found


def _shows_as_waived(statement: Statement, benefit: Benefit) -> bool:
    if benefit not in HEALTH_ACCOUNTS:
        return statement.elections.choice(benefit) is not None
    declined_all = all(statement.elections.choice(account) == 0 for account in HEALTH_ACCOUNTS)
    return benefit is Benefit.HEALTHCARE_FSA and declined_all and not statement.employer_hsa_deposit


def _choice(statement: Statement, benefit: Benefit) -> str:
    line = next(quote.line for quote in statement.quotes if quote.line.benefit is benefit)
    if benefit in ACCOUNTS:
        deposit = statement.employer_hsa_deposit if benefit is Benefit.HSA else ZERO
        return f"{dollars(line.annual)} a year" + (
            f", plus {round_dollars(deposit)} from your employer" if deposit else ""
        )
    if benefit is Benefit.LIFE:
        return f"{statement.elections.life}× salary, {round_dollars(line.requested_cover)}"
    if benefit not in HEALTH_PLANS:
        return "Elected"
    if len(line.people) < len(statement.elections.people or ()):
        return f"{line.plan_name}, for {listing(['you', *(person.name for person in line.people)])}"
    return f"{line.plan_name}, {line.tier.phrase}"


def elections_table(statement: Statement, before: Statement | None = None) -> str:
    was = {row.benefit: row for row in rows(before)} if before else {}
    now = {row.benefit: row for row in rows(statement)}
    lines = []
    for benefit in Benefit:
        dropped = before is not None and before.quote(benefit) is not None and benefit in statement.changed
        row = now.get(benefit) or (Row(benefit, "Waived", ZERO) if dropped else None)
        if row is None:
            continue
        choice = escape(row.choice)
        if before and benefit in statement.changed:
            earlier = was[benefit].choice if benefit in was else "Waived"
            choice += " **(changed)**" if earlier == row.choice else f" **(changed from: {escape(earlier)})**"
        lines.append([benefit.label, choice, dollars(row.per_paycheck)])
    lines.append(["**Total**", "", f"**{dollars(statement.total)}**"])
    return table(["Benefit", "Your choice", "Per paycheck"], lines)


def people(elections: Elections, before: Elections | None = None) -> str:
    def line(label: str, field: str, text: str) -> str:
        changed = before is not None and getattr(before, field) != getattr(elections, field)
        return f"**{label}{' (changed)' if changed else ''}:** {text or 'none'}" if text or changed else ""

    household = listing(["you", *map(phrases.person, elections.people or ())]) if elections.people is not None else ""
    lines = [
        line("Household", "people", household),
        line("Beneficiaries", "beneficiaries", listing(map(phrases.share, elections.beneficiaries))),
        line(
            "Contingent beneficiaries",
            "contingent_beneficiaries",
            listing(map(phrases.share, elections.contingent_beneficiaries)),
        ),
    ]
    return bullets(filter(None, lines))


def notes(statement: Statement) -> list[str]:
    """What is pending, and what will change by itself during the year."""
    found = []
    life = statement.quote(Benefit.LIFE)
    if life and Pending.EVIDENCE_OF_INSURABILITY in statement.pending:
        found.append(
            f"**Pending:** life coverage above {round_dollars(life.line.cover_in_force)} needs evidence of "
            f"insurability. Until the insurer approves it, your total is **{dollars(statement.total_now)}** a paycheck."
        )
    if Pending.LIFE_EVENT_APPROVAL in statement.pending:
        found.append(
            "**Pending:** HR must approve your life event before this reaches payroll. Any premiums for coverage "
            "that has already started are then caught up in one paycheck."
        )
    covered = {person.name: person for quote in statement.quotes for person in quote.line.people}
    for person in covered.values():
        if person.last_day:
            found.append(
                f"{escape(person.name)} reaches the age limit, and is covered until {long_date(person.last_day)}."
            )
    if any(quote.line.partner_monthly for quote in statement.quotes):
        found.append("Your domestic partner's share of the premiums is taken after tax.")
    return found


def minors_warning(case: Case, elections: Elections, shares: Sequence[Share]) -> str:
    names = [name for name in beneficiaries.minors(case, elections) if any(share.name == name for share in shares)]
    if not names:
        return ""
    return (
        f"{listing(map(escape, names))} {'is' if len(names) == 1 else 'are'} under {beneficiaries.ADULT_AGE}. Insurers "
        "don't pay a minor directly, so the money would wait for a guardian unless you name a trust."
    )


def former_partner_warning(before: Elections, elections: Elections) -> str:
    """Taking someone off the plans does not take them off the life insurance, which people forget."""
    staying = {person.name for person in elections.people or ()}
    gone = {person.name for person in before.people or () if person.name not in staying and not person.is_child}
    named = (share.name for share in (*elections.beneficiaries, *elections.contingent_beneficiaries))
    name = next((name for name in named if name in gone), None)
    return f"{escape(name)} is still a beneficiary of your life insurance. You can change that too." if name else ""


def review(case: Case, statement: Statement, before: Statement | None) -> str:
    elections = statement.elections
    care = accounts.care_warning(case, elections) if elections.dependent_care else ""
    return paragraphs(
        f"Here is your {statement.plan_year} enrollment, starting {long_date(statement.starts_on)}.",
        elections_table(statement, before),
        people(elections, before.elections if before else None),
        *notes(statement),
        sentences(care, accounts.hsa_excess(case, elections)),
        former_partner_warning(before.elections, elections) if before else "",
        "**This change is not submitted yet.** Your current benefits stand until it is."
        if before
        else "**Nothing is submitted yet.**",
    )


def receipt(record_id: str, statement: Statement) -> str:
    return paragraphs(
        f"**Submitted.** Your confirmation number is **{record_id}**.",
        f"It takes effect on {long_date(statement.starts_on)}, at "
        f"**{dollars(statement.total)}** a paycheck as elected.",
        *notes(statement),
    )
