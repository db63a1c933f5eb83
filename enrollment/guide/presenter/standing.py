"""What the chat says of where the employee stands."""

from enrollment.engine.markdown import bullets, escape, folded, paragraphs, sentences
from enrollment.guide.presenter import eligibility, review
from policy.rules import standing_words
from policy.rules.case import Case
from policy.rules.dates import long_date
from policy.rules.money import CENT
from policy.rules.refusals import Reason, Refused
from policy.rules.standing import Standing, YearState
from policy.rules.statement import Pending, Statement
from policy.rules.wording import Wording


def hello(standing: Standing) -> str:
    return (
        f"Hi {escape(standing.employee.first_name)}, I'm your benefits guide. Type in your own words or use the "
        "buttons. Nothing is final until you submit."
    )


def greeting(standing: Standing) -> str:
    """For someone who holds nothing that they could change."""
    if standing.refusal:
        return paragraphs(f"Hi {escape(standing.employee.first_name)}.", _ending(standing))
    missed = (year for year in standing.years if standing.state_of(year) is YearState.MISSED)
    return paragraphs(
        hello(standing),
        _ending(standing),
        *(escape(standing_words.status(standing, year).sentence) for year in missed),
        _openings(standing) if len(standing.openings) > 1 else "",
    )


def welcome_back(standing: Standing, case: Case, held: Statement) -> str:
    year, name = held.plan_year, escape(standing.employee.first_name)
    state, has_cover = standing.state_of(year), review.has_cover(held)
    is_plain = state is YearState.ENROLLED or (state is YearState.WAIVED and has_cover)
    details = (review.elections_table(held), review.people(held.elections), *review.notes(held))
    others, is_next_year_open = _openings(standing, besides=year), standing.opening_for(year + 1) is not None
    return paragraphs(
        sentences(
            f"Welcome back, {name}.",
            "" if is_plain or standing.ending else escape(standing_words.status(standing, year).sentence),
        ),
        _ending(standing),
        folded(f"Here is what you have for {year}", *details) if has_cover else "",
        "That includes your last change, which is waiting for HR to approve the life event." * case.holding.awaits_hr,
        eligibility.what_may_change(case) if has_cover or case.window.unrestricted else "",
        sentences(others, "Say “open enrollment” to choose afresh, or “same as last year”." * is_next_year_open),
    )


def _ending(standing: Standing) -> str:
    if (ending := standing.ending) is None:
        return ""
    # The refusal that follows gives the reason.
    why = "" if standing.refusal else standing_words.why_it_ends(standing, ending)
    return paragraphs(
        escape(sentences(why, *standing_words.last_days(standing, ending))),
        folded("What comes next", bullets(map(escape, standing_words.what_comes_next(standing, ending)))),
    )


def _openings(standing: Standing, besides: int | None = None) -> str:
    return sentences(
        *(
            f"**{standing_words.opening(window)}** is on until {long_date(window.deadline)}."
            for window in standing.openings
            if window.year != besides and window.deadline
        )
    )


def unsubmitted(standing: Standing, refused: Refused, year: int | None) -> str:
    """In plain text."""
    if refused.reason not in (Reason.WINDOW_CLOSED, Reason.NEW_HIRE_TOO_LATE):
        return sentences("These answers were not submitted.", Wording().reason(refused))
    closed = Wording().format("Enrollment closed on {deadline}, and these answers were not submitted.", **refused.facts)
    state = standing.state_of(year) if year and year in standing.catalog.years else None
    if year and state is YearState.DEFAULTED:
        return sentences(closed, standing_words.status(standing, year).sentence)
    return sentences(closed, "What you submitted earlier stands." * (state in (YearState.ENROLLED, YearState.WAIVED)))


def first_paycheck(standing: Standing, statement: Statement) -> str:
    """Said only when it is not the usual amount, as when coverage has begun and must be caught up."""
    plan_year = standing.catalog.years[statement.plan_year]
    if standing.today < plan_year.starts_on or not statement.changed:
        return ""
    check, nothing_left = standing.first_paycheck(statement), ""
    if not statement.pay_dates_left and any(quote.line.is_account for quote in statement.quotes):
        nothing_left = f"No {plan_year.year} paycheck is left after this starts, so your accounts show $0.00."
    cash = sum(quote.per_paycheck_now for quote in statement.quotes if quote.line.is_cash)
    if check is None or abs(check.total + cash - statement.total_now) <= CENT * len(statement.quotes):
        return nothing_left
    provided = "That is if HR has approved the change by then." * (Pending.LIFE_EVENT_APPROVAL in statement.pending)
    return sentences(nothing_left, f"**{standing_words.paycheck(check)}**", provided)
