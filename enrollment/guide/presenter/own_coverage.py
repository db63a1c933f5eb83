"""Answers about what the employee has, has chosen, and would be given."""

from collections.abc import Collection, Iterable

from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from enrollment.guide.presenter import phrases, review
from policy.rules import default_election, standing_words
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import ADJUSTMENT, PEOPLE, Ends, Event
from policy.rules.dates import long_date
from policy.rules.elections import Elections
from policy.rules.lines import Line
from policy.rules.money import dollars, round_dollars, to_cents
from policy.rules.standing import Standing
from policy.rules.statement import Statement, price


def coverage(standing: Standing, draft: Statement | None, codes: Collection[str], year: int | None) -> str:
    """What is on file, then what is only chosen. No `codes` means all, and no `year` from today on."""
    lines = standing.lines_of(year) if year else [*standing.in_force, *standing.coming]
    held = [_held(each) for each in lines if each.kind != ADJUSTMENT and (not codes or each.benefit in codes)]
    chosen = [
        f"**{escape(row.name)}**: {escape(row.choice)}{_who(row.quote.line) if row.quote else ''}."
        for row in (draft.rows() if draft and year in (None, draft.plan_year) else ())
        if not codes or row.benefit in codes
    ]
    waiting = any(map(standing.awaits_hr, standing.years))
    return paragraphs(
        paragraphs("You have this on file:", bullets(held)) if held else "",
        f"You have chosen this for {draft.plan_year}, but it is **not submitted yet**:" if draft and chosen else "",
        bullets(chosen),
        "" if held or chosen else "I have no such coverage on file for you, and you have not chosen it here.",
        "A change that waits for HR's approval is not included." * waiting,
    )


def _held(line: Line) -> str:
    what = escape(line.plan_name)
    if line.is_account or line.amount:
        what = f"{round_dollars(line.annual)} for the year" if line.is_account else round_dollars(line.cover_in_force)
    sooner = (
        f"{escape(each.name)} is covered through {long_date(each.last_day)}."
        for each in line.people
        if each.last_day and each.last_day < line.ends_on
    )
    days = f"from {long_date(line.starts_on)} through {long_date(line.ends_on)}"
    return sentences(f"**{escape(line.name)}**: {what}{_who(line)}, {days}.", *sooner)


def _who(line: Line) -> str:
    names = ["you"] * (line.kind == PEOPLE and not line.survivors_only) + [escape(each.name) for each in line.people]
    return f", for {listing(names)}" if names else ""


def status(standing: Standing, year: int, *, has_draft: bool) -> str:
    years = sorted({year, *standing.years})
    found = (standing_words.status(standing, each) for each in years)
    return paragraphs(
        bullets(f"**{year}: {each.label}.** {escape(each.sentence)}" for year, each in zip(years, found, strict=True)),
        "Your answers in this chat are saved, but **not submitted yet**." * has_draft,
    )


def beneficiaries(elections: Elections) -> str:
    if not elections.beneficiaries:
        return "You have not named any beneficiaries."
    contingent = listing(map(phrases.share, elections.contingent_beneficiaries))
    return sentences(
        f"Your beneficiaries are {listing(map(phrases.share, elections.beneficiaries))}.",
        contingent and f"Your contingent beneficiaries are {contingent}.",
    )


def total(case: Case, statement: Statement) -> str:
    yearly = statement.total * len(case.pay_dates)
    return sentences(
        review.total(statement),
        f"As elected, that is {dollars(to_cents(yearly / 12))} a month, or {dollars(yearly)} a year at that rate.",
    )


def if_nothing_is_done(case: Case) -> str:
    year = case.plan_year.year
    if case.held is not None:
        return f"What is on file for {year} stands. Anything that you change here counts only once you submit it."
    if case.window.event not in (Event.OPEN_ENROLLMENT, Event.NEW_HIRE):
        return f"You would have no coverage for {year}."
    default = price(case, default_election.decide(case, case.history.of(year - 1).elections).elections)
    if not review.has_cover(default):
        return f"If you submit nothing, you will have **no coverage** for {year}."
    return paragraphs(
        f"If you submit nothing, HR's default gives you this for {year}:", review.elections_table(default)
    )


def ends_on_leaving(standing: Standing, benefits: Iterable[Benefit]) -> str:
    if standing.ending:
        return escape(sentences(*standing_words.last_days(standing, standing.ending)))
    insured = [each for each in benefits if each.plans]
    words = {Ends.END_OF_MONTH: "At the end of the month in which you leave", Ends.LAST_DAY: "On your last day of work"}
    groups = {when: [escape(each.phrase) for each in insured if each.ends is ends] for ends, when in words.items()}
    return bullets(f"{when}, these end: {listing(names)}." for when, names in groups.items() if names)


def next_deduction(standing: Standing, case: Case, draft: Statement | None) -> str:
    if draft and (check := standing.first_paycheck(draft)):
        return f"If you submit what you have chosen so far: {standing_words.paycheck(check)}"
    if standing.next_paycheck:
        return standing_words.paycheck(standing.next_paycheck)
    first = next(iter(case.dates_left()), None) if standing.opening_for(case.plan_year.year) else None
    return f"If you enroll now, the first deduction is on {long_date(first)}." if first else ""
