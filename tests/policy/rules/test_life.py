from decimal import Decimal

import pytest

from policy.rules import coverage, offers
from policy.rules.case import Approval, History
from policy.rules.elections import Choice
from policy.rules.refusals import Reason
from policy.rules.statement import Pending, verify
from tests.policy.rules.cases import PLAN_YEAR, case, day, elect, outcome, with_benefit


def approved(starts_on, amount, **more):
    return Approval(benefit="life", starts_on=starts_on, amount=amount, **more)


@pytest.mark.parametrize(
    ("multiple", "allowed"), [("-1", False), ("0", True), ("1.5", False), ("3", True), ("3.0", True), ("4", False)]
)
def test_whole_multiples_up_to_the_most(multiple, allowed):
    assert outcome(verify, case(), elect(life=Decimal(multiple))) is (None if allowed else Reason.MULTIPLE_NOT_SOLD)


def test_an_amount_must_be_a_multiple_of_salary():
    def take(amount):
        return offers.take(case(), elect(), PLAN_YEAR.by_code["life"], Choice(amount=amount))

    assert take(150000) == Choice(plan="life", multiple=2)
    assert outcome(take, 150001) is Reason.AMOUNT_NOT_SOLD


@pytest.mark.parametrize(("multiple", "pending"), [(2, ()), (3, (Pending.EVIDENCE_OF_INSURABILITY,))])
def test_evidence_is_needed_only_above_the_guaranteed_amount(multiple, pending):
    assert verify(case(), elect(life=multiple)).pending == pending


def test_only_the_coverage_in_force_is_deducted():
    now = case(plan_year=with_benefit("life", amount={"multiples": [4]}), pay_frequency="monthly")

    quote = verify(now, elect(life=4)).quote("life")

    assert (quote.line.cover, quote.line.cover_in_force) == (300000, 150000)
    assert (quote.per_paycheck_now, quote.per_paycheck) == (15, 30)


@pytest.mark.parametrize(
    ("approval", "in_force", "pending"),
    [
        (approved(day("2026-03-01"), Decimal(20000)), 20000, True),
        (approved(day("2026-03-01"), Decimal(30000)), 30000, False),
        (approved(day("2026-03-01"), Decimal(40000)), 30000, False),
        (approved(day("2026-03-01"), Decimal(30000), last_day=day("2026-12-31")), 10000, True),
    ],
)
def test_what_was_approved_before_stays_in_force(approval, in_force, pending):
    plan_year = with_benefit("life", guaranteed={"multiple": 1})

    statement = verify(
        case(plan_year=plan_year, history=History(approvals=(approval,)), annual_salary=10000), elect(life=3)
    )

    assert (statement.quote("life").line.cover_in_force, bool(statement.pending)) == (in_force, pending)


@pytest.mark.parametrize(
    ("approved_from", "closed", "expected"),
    [
        (None, False, [("01-01", 150000, 225000)]),
        (None, True, [("01-01", 150000, 150000)]),
        ("01-01", False, [("01-01", 225000, 225000)]),
        ("03-01", False, [("01-01", 150000, 225000), ("03-01", 225000, 225000)]),
        ("2028-01-01", False, [("01-01", 150000, 225000)]),
        # Last year's request was approved after this year's was made and then withdrawn.
        ("2026-12-01", True, [("01-01", 225000, 225000)]),
    ],
)
def test_lines_follow_the_decision(approved_from, closed, expected):
    entry = coverage.Entry(1, verify(case(), elect(life=3)), evidence_closed={"life"} if closed else set())
    approvals = [approved(day(approved_from), Decimal(225000))] if approved_from else []

    lines = [line for _, line in coverage.timeline([entry], approvals)]

    assert [(f"{line.starts_on:%m-%d}", line.cover_in_force, line.cover) for line in lines] == expected
