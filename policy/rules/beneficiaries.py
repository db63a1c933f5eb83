"""Who receives the life benefit. Primary and contingent shares each total 100% on their own."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from policy.rules.case import Case
from policy.rules.dates import age_on
from policy.rules.elections import Share
from policy.rules.household import MOST_PEOPLE, PARTNER_AGES, check_listed_once
from policy.rules.money import CENT, down_to_cents
from policy.rules.refusals import Reason, Refused

WHOLE = Decimal(100)
ADULT_AGE = 18


def check(case: Case, shares: Sequence[Share]) -> None:
    if len(shares) > MOST_PEOPLE:
        raise Refused(Reason.TOO_MANY_PEOPLE, count=len(shares), most=MOST_PEOPLE)
    check_listed_once(shares)
    for share in shares:
        if not 0 < share.percent <= WHOLE or share.percent % CENT:
            raise Refused(Reason.SHARE_OUT_OF_RANGE, name=share.name, percent=share.percent)
        if (born := share.birth_date) and born > case.today:
            raise Refused(Reason.BORN_IN_FUTURE, name=share.name, born=born)
        if born and (age := age_on(born, case.today)) >= PARTNER_AGES.stop:
            raise Refused(Reason.UNLIKELY_AGE, name=share.name, born=born, age=age, relationship="beneficiary")
        # A child can share a parent's name, so only an unexplained match is refused.
        if share.name.casefold() == case.employee.name.casefold() and share.relationship == "other":
            raise Refused(Reason.OWN_BENEFICIARY, name=share.name)
    total = sum((share.percent for share in shares), Decimal(0))
    if total != WHOLE:
        raise Refused(Reason.SHARES_TOTAL, shares=list(shares), total=total)


def equal_parts(whole: Decimal, count: int) -> list[Decimal]:
    """The first part takes the odd hundredths, so that thirds still add up."""
    part = down_to_cents(whole / count)
    return [whole - part * (count - 1), *[part] * (count - 1)]


def without(shares: Sequence[Share], gone: Collection[str]) -> tuple[Share, ...]:
    """The others take up the shares of those with these IDs in proportion, as an insurer would have it."""
    rest = [each for each in shares if each.id not in gone]
    total = sum(each.percent for each in rest)
    raised = [each.but(percent=down_to_cents(each.percent * WHOLE / total)) for each in rest[1:]]
    return (*(each.but(percent=WHOLE - sum(other.percent for other in raised)) for each in rest[:1]), *raised)


def minors(case: Case, shares: Sequence[Share]) -> list[Share]:
    """Beneficiaries known to be under age. They may be named, with a warning."""
    young = (each for each in shares if each.birth_date and age_on(each.birth_date, case.starts_on) < ADULT_AGE)
    return list({each.id: each for each in young}.values())
