"""What an employee signs by submitting, and what they are asked and told if they waive medical coverage."""

from policy.rules.case import Case
from policy.rules.catalog import Catalog
from policy.rules.codes import MEDICAL, Code
from policy.rules.statement import Statement
from policy.rules.text import one_line
from policy.rules.values import Frozen
from policy.rules.wording import listing

STANDARD_AGREEMENT = (
    "I choose the benefits shown, and turn down any that are waived. I authorize my employer to reduce my pay by my "
    "share of their cost, before tax where the plan and the law allow, including missed amounts and changes in cost. "
    "I can't change a pre-tax choice during the plan year unless the plan permits it, as after a life event, and I "
    "may lose unused money in any spending account. What I have stated is true."
)


class WaiverReason(Code):
    OTHER_EMPLOYER = "other_employer", "On a family or other job's plan"
    COST = "cost", "Costs too much"
    GOVERNMENT = "government", "On Medicare, Medicaid or TRICARE"
    INDIVIDUAL = "individual", "On an individual plan"
    OTHER = "other", "Another reason"


class SignInMethod(Code):
    EMAIL_LINK = "email_link", "An emailed link"
    SSO = "sso", "Single sign-on"
    PRINTED_CODE = "printed_code", "A printed code"
    PASSWORD = "password", "A password"
    SECOND_FACTOR = "password_and_code", "A password and a second factor"
    DEMO = "demo", "The demo's one-click sign-in"


class Terms(Frozen):
    """The words above Submit, in plain text with a line for each paragraph."""

    agreement: str
    #: Only for someone who is waiving medical coverage.
    waiver_notice: str = ""


def as_shown(words: str) -> str:
    """Without the spacing and the hidden characters that no page would show."""
    return "\n".join(filter(None, map(one_line, words.splitlines())))


def terms(catalog: Catalog, case: Case, statement: Statement) -> Terms:
    return Terms(
        agreement=as_shown(catalog.agreement) or STANDARD_AGREEMENT,
        waiver_notice=special_enrollment_notice(catalog, case) if is_new_waiver(case, statement) else "",
    )


def waives_medical(statement: Statement) -> bool:
    return MEDICAL in dict(statement.offered) and not statement.elections.takes(MEDICAL)


def is_new_waiver(case: Case, statement: Statement) -> bool:
    """A later change in the plan year, such as of a beneficiary, does not waive medical again."""
    return waives_medical(statement) and (case.held is None or case.held.takes(MEDICAL))


def special_enrollment_notice(catalog: Catalog, case: Case) -> str:
    """The rights that 29 CFR 2590.701-6(c) has a plan describe, with this plan year's deadlines."""
    plan_year, ways = case.plan_year, listing(filter(None, [catalog.hr_email, catalog.hr_phone]), "or")
    return as_shown(
        "If you waive medical for yourself or a dependent because of other health coverage, you may be able to join "
        "later if that coverage is lost or an employer stops paying toward it. You may also be able to join, with "
        "your dependents, after a marriage, birth, adoption or placement for adoption. "
        f"Ask within {plan_year.life_event_days} days.\n"
        f"You have {plan_year.medicaid_days} days after losing Medicaid or CHIP, or qualifying for their help with "
        f"premiums. To ask, report a life event here or contact HR{ways and f' at {ways}'}."
    )
