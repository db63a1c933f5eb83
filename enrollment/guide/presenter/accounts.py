"""The HSA, the healthcare FSAs and dependent care."""

from datetime import date
from decimal import Decimal

from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from enrollment.guide.presenter import phrases
from policy.rules import accounts, dependent_care, hsa
from policy.rules.case import Case
from policy.rules.codes import Benefit, HsaBar
from policy.rules.dates import long_date
from policy.rules.elections import Elections
from policy.rules.money import dollars, round_dollars

USE_OR_LOSE = "Money that you don't spend by the plan's deadline is lost, so choose what you're sure to use."


def amount(case: Case, account: Benefit, annual: Decimal, until: date | None = None) -> str:
    text = phrases.year_and_paycheck(annual, case.account_per_paycheck(account, annual, until))
    if (left := case.pay_dates_until(until)) < len(case.pay_dates):
        text += f" over the {phrases.count(left, 'pay date')} {f'through {long_date(until)}' if until else 'left'}"
    if taken := case.taken(account):
        text += f", after the {dollars(taken)} already put in"
    return text


def saved(case: Case, elections: Elections, account: Benefit) -> str:
    annual = elections.amount(account)
    if annual:
        warning = care_warning(case, elections) if account is Benefit.DEPENDENT_CARE else ""
        until = accounts.last_day(case, elections, account)
        return sentences(f"Saved. **{account.label}**: {amount(case, account, annual, until)}.", warning)
    if account is Benefit.HSA and hsa.is_available(case, elections):
        deposit = hsa.allowance(case, elections).employer_deposit
        still = f"Your employer's {round_dollars(deposit)} still goes in." if deposit else ""
        return sentences("Saved: you'll add nothing to the HSA.", still)
    return f"Saved: no {account.phrase}."


def hsa_room(case: Case, elections: Elections) -> str:
    allowed = hsa.allowance(case, elections)
    limit = f"Your {case.plan_year.year} HSA limit is {round_dollars(allowed.limit)}"
    if allowed.months < 12:
        limit += f" for {phrases.count(allowed.months, 'eligible month')}"
    if allowed.catch_up:
        limit += f", including a {round_dollars(allowed.catch_up)} catch-up from age {hsa.CATCH_UP_AGE}"
    others = f"Your employer puts in {round_dollars(allowed.employer_deposit)}"
    if allowed.spouse_contributes:
        others += f" and your spouse {round_dollars(allowed.spouse_contributes)}"
    return f"{limit}. {others}, so you can add up to **{round_dollars(allowed.most)}**."


def hsa_offer(case: Case, elections: Elections) -> str:
    return paragraphs(
        sentences(
            "This plan comes with a health savings account (HSA): pre-tax money for medical costs, yours to keep.",
            hsa_room(case, elections),
        ),
        "Tell me if any of these is true of you, as each rules out an HSA:",
        bullets(bar.label for bar in HsaBar),
        "A spouse's own HSA shares your family limit. You can also add a limited-purpose FSA, for dental and vision.",
    )


def fsa_offer(case: Case, elections: Elections) -> str:
    limit = round_dollars(accounts.most(case, elections, Benefit.HEALTHCARE_FSA))
    return sentences(
        hsa_ruled_out(case, elections),
        f"A healthcare FSA sets aside up to **{limit}** a year before tax, for medical, dental and vision costs.",
        USE_OR_LOSE,
    )


def hsa_ruled_out(case: Case, elections: Elections) -> str:
    bars = hsa.bars(case, elections.hsa_facts)
    if not bars or not hsa.has_eligible_plan(case, elections):
        return ""
    return (
        f"You can keep your medical plan, but you can't have an HSA or the employer's deposit. "
        f"This rules it out: {listing(bar.phrase for bar in bars)}."
    )


def hsa_excess(case: Case, elections: Elections) -> str:
    excess = hsa.excess(case, elections)
    if not excess:
        return ""
    return (
        f"With this change, what is already in your HSA is {dollars(excess)} over this year's limit. "
        "Ask your HSA provider to return the excess before you file your taxes."
    )


def care_explanation(case: Case) -> str:
    points = [
        f"It is for a child under {dependent_care.CHILD_AGE_LIMIT}, or a spouse or dependent who can't care for "
        "themself. They don't have to be on your medical plan.",
        "It is not a healthcare FSA, and can't pay medical or dental bills.",
        USE_OR_LOSE,
        "The limit is lower if your spouse earns less than it, or you file taxes separately. Tell me if so.",
    ]
    return paragraphs(
        f"A **dependent-care FSA** sets aside up to **{round_dollars(case.plan_year.dependent_care_limit)}** a year "
        "before tax for care that lets you work, such as day care or day camp.",
        bullets(points),
    )


def care_room(case: Case, elections: Elections) -> str:
    names = listing(escape(name) for name in dependent_care.qualifying_people(case, elections))
    limit = round_dollars(accounts.most(case, elections, Benefit.DEPENDENT_CARE))
    if not names:
        return f"The dependent-care limit is **{limit}** a year, but so far I know of nobody who qualifies."
    return f"You can put up to **{limit}** a year toward care for {names}."


def care_warning(case: Case, elections: Elections) -> str:
    until = dependent_care.qualifies_until(case, elections)
    if until is None:
        return ""
    return (
        f"Your child turns {dependent_care.CHILD_AGE_LIMIT} on {long_date(until)}, and care from then on won't qualify."
    )
