"""The HSA, the healthcare FSAs and dependent care."""

from datetime import date
from decimal import Decimal

from enrollment.engine.markdown import bullets, escape, folded, listing, paragraphs, sentences
from enrollment.guide.presenter import phrases
from policy.rules import dependent_care, hsa, offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import (
    DEPENDENT_CARE,
    HEALTH_ACCOUNTS,
    HSA,
    LIMITED_FSA,
    HsaBar,
    HsaQuestion,
    Relationship,
    mid_sentence,
)
from policy.rules.dates import DAY, add_months, long_date
from policy.rules.elections import Elections
from policy.rules.kinds import account
from policy.rules.money import dollars, round_dollars
from policy.rules.refusals import Reason
from policy.rules.wording import REASONS

USE_OR_LOSE = "Money that you don't spend by the plan's deadline is lost, so choose what you're sure to use."


def amount(case: Case, code: str, annual: Decimal, until: date | None = None) -> str:
    text = phrases.year_and_paycheck(annual, case.account_per_paycheck(code, annual, until))
    if (left := len(case.dates_left(code, until))) < len(case.pay_dates):
        text += f" over the {phrases.count(left, 'pay date')} {f'through {long_date(until)}' if until else 'left'}"
    if taken := case.taken(code):
        text += f", after the {dollars(taken)} already put in"
    return text


def saved(case: Case, elections: Elections, code: str, name: str) -> str:
    if annual := elections.amount(code):
        warning = care_warning(case, elections) if code == DEPENDENT_CARE else ""
        until = account.last_day(case, elections, code)
        priced = amount(account.funded(case, elections, code), code, annual, until)
        return sentences(f"**{escape(name)}**: {priced}.", warning)
    if code == HSA and hsa.is_available(case, elections):
        deposit = account.hsa_deposit(case, elections)
        still = f"Your employer's {round_dollars(deposit)} still goes in." if deposit else ""
        return sentences("You'll add nothing to the HSA.", still)
    return f"No {escape(mid_sentence(name))}."


def room(case: Case, elections: Elections, benefit: Benefit) -> str:
    """How much this employee may put in."""
    if benefit.code == HSA:
        return hsa_room(case, elections)
    if benefit.code == DEPENDENT_CARE:
        return care_room(case, elections)
    most = round_dollars(account.most(case, elections, benefit.code))
    return f"The {escape(benefit.phrase)} limit is **{most}** a year."


def instead(case: Case, elections: Elections) -> str:
    """The health accounts that they can have, for someone who asked for one that they cannot."""
    accounts = (each for each in case.plan_year.benefits if each.code in HEALTH_ACCOUNTS)
    ways = [
        f"up to {dollars(account.most(case, elections, each.code))} in the {escape(each.phrase)}"
        for each in accounts
        if offers.is_open(case, elections, each)
    ]
    return f"You can put {listing(ways)}." if ways else ""


def hsa_room(case: Case, elections: Elections) -> str:
    first, *later = account.hsa_allowances(case, elections)
    most, deposit = round_dollars(account.most(case, elections, HSA)), account.hsa_deposit(case, elections)
    if later:
        limits = listing(f"{round_dollars(each.limit)} for {_months(each)} of {each.year}" for each in (first, *later))
        limit = f"HSA limits go by calendar year, and yours are {limits}"
    else:
        limit = f"Your {first.year} HSA limit is {round_dollars(first.limit)}"
        limit += f" for {_months(first)}" if first.months < 12 else ""
        if first.catch_up:
            limit += f", including a {round_dollars(first.catch_up)} catch-up from age {hsa.CATCH_UP_AGE}"
    others = [f"your employer puts in {round_dollars(deposit)}"] if deposit else []
    others += [f"your spouse puts in {round_dollars(first.spouse_contributes)}"] if first.spouse_contributes else []
    if account.hsa_room_beside_spouse(case, elections) is not None:
        return f"{limit}. You share it with your spouse, who also works here, so you can add up to **{most}**."
    if not others:
        return f"{limit}. You can add up to **{most}**."
    return f"{limit}. {phrases.capitalized(listing(others))}, so you can add up to **{most}**."


def _months(allowance: hsa.Allowance) -> str:
    return phrases.count(allowance.months, "eligible month")


def hsa_offer(case: Case, elections: Elections) -> str:
    limited = case.plan_year.by_code.get(LIMITED_FSA)
    has_partner = any(each.relationship is Relationship.DOMESTIC_PARTNER for each in elections.people or ())
    return paragraphs(
        sentences(
            "This plan comes with a health savings account (HSA): pre-tax money for medical costs, yours to keep.",
            hsa_room(case, elections),
        ),
        folded(
            "Medicare, or some other coverage, rules out an HSA",
            "Tell me if any of these is true of you:",
            bullets(bar.label for bar in HsaBar),
            "A spouse's own HSA shares your family limit." if elections.people and not has_partner else "",
            "You can also add a limited-purpose FSA, for dental and vision."
            if limited and offers.is_open(case, elections, limited)
            else "",
        ),
    )


def ask_hsa_question(case: Case, topic: HsaQuestion) -> str:
    plan_year = case.plan_year
    if topic is HsaQuestion.MEDICARE:
        by = long_date(add_months(plan_year.ends_on + DAY, hsa.LOOK_BACK_MONTHS))
        return f"Are you on Medicare, or will you apply for it or for Social Security before {by}?"
    last_day = long_date(plan_year.starts_on - DAY)
    return f"Will any money be left in your {plan_year.year - 1} healthcare FSA after {last_day}?"


def why_hsa_question(topic: HsaQuestion) -> str:
    if topic is HsaQuestion.MEDICARE:
        return (
            f"Medicare ends HSA contributions. After {hsa.MEDICARE_AGE}, Part A reaches back up to "
            f"{hsa.LOOK_BACK_MONTHS} months from the day you apply, and Social Security starts it too."
        )
    return (
        "Money that carries over in a general healthcare FSA rules out an HSA for the year, and money in a grace "
        f"period rules out the first {hsa.GRACE_MONTHS} months. HR can tell you whether your FSA has either."
    )


def reaching_back(applies_on: date, starts_on: date) -> str:
    return (
        f"If you apply on {long_date(applies_on)}, Part A reaches back to **{long_date(starts_on)}**, so I've counted "
        "from then. If your card shows a later date, give me that one."
    )


def fsa_offer(case: Case, elections: Elections, benefit: Benefit) -> str:
    limit = round_dollars(account.most(case, elections, benefit.code))
    kind, costs = (
        ("limited-purpose", "dental and vision")
        if benefit.code == LIMITED_FSA
        else ("healthcare", "medical, dental and vision")
    )
    return sentences(
        hsa_ruled_out(case, elections),
        f"A {kind} FSA sets aside up to **{limit}** a year before tax, for {costs} costs.",
        USE_OR_LOSE,
    )


def hsa_ruled_out(case: Case, elections: Elections) -> str:
    bars = hsa.bars(case, elections.hsa_facts)
    if not bars or not hsa.has_eligible_plan(case, elections) or not hsa.is_offered(case, elections):
        return ""
    return (
        f"You can keep your medical plan, but you can't have an HSA or the employer's deposit. "
        f"This rules it out: {listing(bar.phrase for bar in bars)}."
    )


def hsa_excess(case: Case, elections: Elections) -> str:
    excess = account.hsa_excess(case, elections)
    if not excess:
        return ""
    return (
        f"With this change, what is already in your HSA is {dollars(excess)} over this year's limit. "
        "Ask your HSA provider to return the excess before you file your taxes."
    )


def care_explanation(case: Case, elections: Elections) -> str:
    # Before any of the employee's own caps, so that the text stays the same while they answer.
    limit = round_dollars(account.most(case, Elections(people=elections.people), DEPENDENT_CARE))
    points = [
        f"It is for a child under {dependent_care.CHILD_AGE_LIMIT}, or a spouse or dependent who can't care for "
        "themself. They don't have to be on your medical plan.",
        "It is not a healthcare FSA, and can't pay medical or dental bills.",
        "The limit is lower if your spouse earns less than it, or you file taxes separately. Tell me if so.",
        "A spouse must work, look for work, study full time or need care, and you share one legal limit with them.",
    ]
    return paragraphs(
        f"A **dependent-care FSA** sets aside up to **{limit}** a year before tax for care that lets you work, such "
        f"as day care or day camp. {USE_OR_LOSE}",
        folded("Who qualifies, and what it can pay for", bullets(points)),
    )


def care_room(case: Case, elections: Elections) -> str:
    names = listing(escape(each.name) for each in dependent_care.qualifying_people(case, elections))
    limit = round_dollars(account.most(case, elections, DEPENDENT_CARE))
    if dependent_care.cap(case, elections)[1] is Reason.SPOUSE_AT_HOME:
        return REASONS[Reason.SPOUSE_AT_HOME]
    if not names:
        return f"The dependent-care limit is **{limit}** a year, but so far I know of nobody who qualifies."
    return f"You can put up to **{limit}** a year toward care for {names}."


def ask_care_amount(elections: Elections) -> str:
    about_spouse = "Tell me first if your spouse doesn't work, or has such an account too."
    return sentences(
        "How much would you like to set aside for dependent care for the year? “None” is fine too.",
        about_spouse if dependent_care.assumes_spouse_works(elections) else "",
    )


def care_warning(case: Case, elections: Elections) -> str:
    until, age = dependent_care.qualifies_until(case, elections), dependent_care.CHILD_AGE_LIMIT
    assumes = "Dependent care assumes that your spouse works and has no such account too. Tell me if that is wrong."
    return sentences(
        f"Your child turns {age} on {long_date(until)}, and care from then on won't qualify." if until else "",
        assumes if dependent_care.assumes_spouse_works(elections) else "",
    )
