"""The review, the receipt, and what an employee has now."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from enrollment.engine.markdown import bullets, escape, folded, listing, paragraphs, sentences, table
from enrollment.guide.presenter import accounts, household, phrases
from policy.rules import beneficiaries, imputed
from policy.rules.case import Case
from policy.rules.codes import ADJUSTMENT, DEPENDENT_CARE, LIFE, mid_sentence
from policy.rules.dates import long_date
from policy.rules.elections import Elections, Person, Share
from policy.rules.lines import Line
from policy.rules.money import dollars, round_dollars, to_cents
from policy.rules.statement import Pending, Statement, StatementRow

TAXED_COVER = {
    imputed.Income.GROUP_TERM_LIFE: f"your group life coverage above {round_dollars(Decimal(imputed.TAX_FREE_COVER))}",
    imputed.Income.PARTNER: "what your employer pays to cover someone who is not your tax dependent",
    imputed.Income.DEPENDENT_LIFE: "the life coverage that your employer provides for your family",
}


def elections_table(statement: Statement, before: Statement | None = None, *, changed_only: bool = False) -> str:
    was = {row.benefit: row for row in before.rows()} if before else {}
    rows = statement.rows()
    shown = {row.benefit for row in rows}
    # What this change ends has no row of its own if it is no longer offered.
    rows += [
        StatementRow(row.benefit, row.name, "Ends", is_waived=True)
        for row in was.values()
        if row.quote and row.benefit not in shown and row.benefit in statement.changed
    ]
    lines = []
    for row in (each for each in rows if each.benefit in statement.changed or not changed_only):
        choice = escape(row.choice)
        if before and row.benefit in statement.changed:
            earlier = was[row.benefit].choice if row.benefit in was else "none"
            choice = f"**{choice}** (changed{'' if earlier == row.choice else f' from: {escape(earlier)}'})"
        lines.append([escape(row.name), choice, dollars(row.per_paycheck)])
    lines.append(["**Total**", "For all your benefits" if changed_only else "", f"**{dollars(statement.total)}**"])
    return table(["Benefit", "Your choice", "Per paycheck"], lines)


def has_cover(statement: Statement) -> bool:
    return any(quote.line.kind != ADJUSTMENT for quote in statement.quotes)


def _waivers(case: Case, statement: Statement) -> str:
    """Said in so many words, when nothing is left but what everyone is given."""
    taken = [each for each in case.plan_year.benefits if statement.elections.takes(each.code)]
    if not all(each.automatic for each in taken) or all(each.automatic for each in case.plan_year.benefits):
        return ""
    given = listing(map(phrases.benefit, taken))
    return (
        f"You are waiving every benefit, so you will have **no coverage** from {long_date(statement.starts_on)}"
        f"{given and f', apart from {given}, which you get automatically'}. "
        "Joining later takes a life event or the next open enrollment."
    )


def by_month_and_year(case: Case, statement: Statement) -> tuple[str, str]:
    """The total for a month, and for the year or what is left of it, at the same amount each paycheck."""
    dates, left, total = len(case.pay_dates), statement.pay_dates_left, statement.total
    period = "a year" if left >= dates else f"over the {phrases.count(left, 'paycheck')} left"
    return f"{dollars(to_cents(total * dates / 12))} a month", f"about {round_dollars(round(total * left, 0))} {period}"


def _cost(case: Case, statement: Statement) -> str:
    return f"That is {listing(by_month_and_year(case, statement))}." if statement.total > 0 else ""


def what_extra_coverage_awaits(statement: Statement) -> str:
    is_approved = not any(quote.needs_evidence for quote in statement.quotes)
    return "the approved extra coverage starts" if is_approved else "the insurer approves the extra coverage"


def total(statement: Statement) -> str:
    until = f"Until {what_extra_coverage_awaits(statement)}, it is **{dollars(statement.total_now)}**."
    return sentences(
        f"Your choices come to **{dollars(statement.total)}** a paycheck.",
        until if statement.total_now != statement.total else "",
    )


def people(elections: Elections, before: Elections | None = None, *, changed_only: bool = False) -> str:
    def line(label: str, field: str, text: str) -> str:
        changed = before is not None and getattr(before, field) != getattr(elections, field)
        is_shown = changed or (text and not changed_only)
        return f"**{label}{' (changed)' if changed else ''}:** {text or 'none'}" if is_shown else ""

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
    return [*_pending(statement), *_timing(statement), *_small_print(statement)]


def _pending(statement: Statement) -> list[str]:
    found = [_evidence(statement)]
    if Pending.LIFE_EVENT_APPROVAL in statement.pending:
        found.append(
            "**Pending:** HR must approve your life event before this reaches payroll. Any premiums for coverage "
            "that has already started are then caught up in one paycheck."
        )
    if Pending.DISABLED_CHILD_REVIEW in statement.pending:
        found.append("**Pending:** HR will review coverage for your disabled child past the age limit.")
    for each in statement.corrections:
        was = f"{escape(each.was.name)}, born {long_date(each.was.birth_date)}"
        found.append(f"This corrects the details of {escape(each.name)} in every year. They were: {was}.")
    return list(filter(None, found))


def _timing(statement: Statement) -> list[str]:
    lines, found = [quote.line for quote in statement.quotes], []
    new = [line for line in lines if line.benefit in statement.changed]
    for day in sorted(
        {line.starts_on for line in new if line.starts_on > statement.starts_on and not statement.interim}
    ):
        names = listing(escape(mid_sentence(line.name)) for line in new if line.starts_on == day)
        found.append(f"Starting later, on {long_date(day)}: {names}.")
    return [*found, *_aging_out(lines)]


def _small_print(statement: Statement) -> list[str]:
    lines, found = [quote.line for quote in statement.quotes], []
    new = [line for line in lines if line.benefit in statement.changed]
    if days := [
        line.look_back.asked_on for line in new if line.look_back and line.premium.employee > line.look_back.pre_tax
    ]:
        found.append(f"What this adds to your premiums for the days before {long_date(max(days))} is taken after tax.")
    taxed = [
        each for line in lines if line.partner_premium for each in line.people if each.taxed_from <= line.starts_on
    ]
    for who in dict.fromkeys(escape(each.name) if each.is_child else "Your domestic partner" for each in taxed):
        found.append(f"{who}'s share of the premiums is taken after tax.")
    found += _imputed_income(statement)
    found += [f"**{escape(line.name)}:** {escape(line.notice)}" for line in lines if line.notice]
    return found


def _imputed_income(statement: Statement) -> Iterator[str]:
    for source, lines in imputed.by_source(quote.line for quote in statement.quotes).items():
        month = imputed.a_month(source, lines, statement.employee.birth_date, statement.starts_on.year)
        start = f"**Imputed income:** {TAXED_COVER[source]}"
        if month is None:
            yield f"{start} is taxed as pay. Your employer's cost is not on file, so ask HR how much that is."
        elif amount := to_cents(month):
            yield f"{start} adds {dollars(amount)} a month to your taxable pay. Only the tax on it comes out."


def _evidence(statement: Statement) -> str:
    amounts = [quote.line for quote in statement.quotes if quote.line.amount]
    parts = []
    for line in (quote.line for quote in statement.quotes if quote.needs_evidence):
        name = "life coverage" if line.benefit == LIFE and len(amounts) == 1 else escape(mid_sentence(line.name))
        parts.append(f"{name} above {round_dollars(line.cover_in_force)}" if line.cover_in_force else name)
    if not parts:
        return ""
    return (
        f"**Pending:** {listing(parts)} {'needs' if len(parts) == 1 else 'need'} evidence of insurability. Until the "
        f"insurer approves it, your total is **{dollars(statement.total_now)}** a paycheck."
    )


def _aging_out(lines: Sequence[Line]) -> Iterator[str]:
    """Benefits can have different age limits, so they are named when a child stays on some."""
    ending = {(person.id, person.last_day): person.name for line in lines for person in line.people}
    for (key, last_day), name in ending.items():
        if last_day:
            own = [line for line in lines if any((each.id, each.last_day) == (key, last_day) for each in line.people)]
            is_all = sum(each == key for each, _ in ending) == 1
            which = "" if is_all else f" for {listing(escape(mid_sentence(line.name)) for line in own)}"
            yield f"{escape(name)} reaches the age limit{which}, and is covered until {long_date(last_day)}."


def shares(named: Sequence[Share], *, contingent: bool) -> str:
    label = "Contingent beneficiaries" if contingent else "Beneficiaries"
    return f"**{label}**: {listing(map(phrases.share, named)) or 'none'}."


def is_a_dependent(person: Person) -> str:
    return (
        f"That beneficiary is {phrases.person(person)}, from your household. If you meant someone else, give me the "
        "whole split again, with that person's name and relationship."
    )


def minors_warning(case: Case, shares: Sequence[Share]) -> str:
    names = [share.name for share in beneficiaries.minors(case, shares)]
    if not names:
        return ""
    return (
        f"{listing(map(escape, names))} {'is' if len(names) == 1 else 'are'} under {beneficiaries.ADULT_AGE}. Insurers "
        "don't pay a minor directly, so the money would wait for a guardian unless you name a trust."
    )


def _deduction_dates(case: Case) -> str:
    """What "a year" and "a paycheck" mean, where that is not the calendar year and every paycheck in it."""
    plan_year, dates, found = case.plan_year, len(case.pay_dates), []
    if len(plan_year.calendar_years) > 1:
        first, last = long_date(plan_year.starts_on), long_date(plan_year.ends_on)
        found.append(f"The {plan_year.year} plan year runs from {first} to {last}.")
    if dates < case.employee.pay_frequency.times_a_year:
        found.append(f"Not every paycheck has a deduction: a full year's cost is spread over {dates} of them.")
    return sentences(*found)


def review(case: Case, statement: Statement, before: Statement | None, *remarks: str) -> str:
    elections = statement.elections
    care = accounts.care_warning(case, elections) if elections.takes(DEPENDENT_CARE) else ""
    waivers = _waivers(case, statement)
    whole = elections_table(statement, before)
    is_brief = before or (waivers and not statement.quotes)
    return paragraphs(
        f"Here is your {statement.plan_year} {'change' if before else 'enrollment'}, "
        f"starting {long_date(statement.starts_on)}.",
        waivers,
        "" if is_brief else whole,
        elections_table(statement, before, changed_only=True) if before and statement.changed else "",
        _cost(case, statement),
        people(elections, before.elections if before else None, changed_only=bool(is_brief)),
        *_pending(statement),
        *_timing(statement),
        sentences(care, accounts.hsa_excess(case, elections)),
        household.still_beneficiaries(before.elections, elections) if before else "",
        *remarks,
        folded("All your benefits", whole, people(elections)) if is_brief else "",
        folded("Taxes, dates and other details", *_small_print(statement), _deduction_dates(case)),
    )


def receipt(record_id: str, case: Case, statement: Statement) -> str:
    price = f"at **{dollars(statement.total)}** a paycheck as elected"
    if statement.total < 0:
        price = f"and adds **{dollars(-statement.total)}** to each paycheck as elected"
    elif not statement.quotes:
        price = "and nothing comes out of your pay"
    return paragraphs(
        f"**Submitted.** Your confirmation number is **{record_id}**.",
        _waivers(case, statement),
        sentences(f"It takes effect on {long_date(statement.starts_on)}, {price}.", _cost(case, statement)),
        *_pending(statement),
        folded("Taxes, dates and other details", *_timing(statement), *_small_print(statement)),
    )
