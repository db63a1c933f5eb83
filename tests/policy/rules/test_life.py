from dataclasses import replace
from decimal import Decimal

import pytest

from policy.rules import coverage, life
from policy.rules.case import Approval, History
from policy.rules.codes import Benefit
from policy.rules.refusals import Reason
from policy.rules.statement import Pending, verify
from tests.policy.rules.cases import TERMS, case, day, elect, outcome


@pytest.mark.parametrize(
    ("multiple", "allowed"), [("-1", False), ("0", True), ("1.5", False), ("3", True), ("3.0", True), ("4", False)]
)
def test_whole_multiples_up_to_the_most(multiple, allowed):
    assert outcome(life.check, case(), Decimal(multiple)) is (None if allowed else Reason.LIFE_MULTIPLE)


def test_an_amount_must_be_a_multiple_of_salary():
    assert life.multiple_for(case(), Decimal(150000)) == 2
    assert outcome(life.multiple_for, case(), Decimal(150001)) is Reason.LIFE_AMOUNT


@pytest.mark.parametrize(("multiple", "pending"), [(2, ()), (3, (Pending.EVIDENCE_OF_INSURABILITY,))])
def test_evidence_is_needed_only_above_the_guaranteed_amount(multiple, pending):
    assert verify(case(), elect(life=multiple)).pending == pending


def test_only_the_coverage_in_force_is_deducted():
    now = case(plan_year=replace(TERMS, life_max_multiple=4), pay_frequency="monthly")

    quote = verify(now, elect(life=4)).quote(Benefit.LIFE)

    assert (quote.line.requested_cover, quote.line.cover_in_force) == (300000, 150000)
    assert (quote.per_paycheck_now, quote.per_paycheck) == (15, 30)


@pytest.mark.parametrize(
    ("approval", "in_force", "pending"),
    [
        (Approval(day("2026-03-01"), Decimal(20000)), 20000, True),
        (Approval(day("2026-03-01"), Decimal(30000)), 30000, False),
        (Approval(day("2026-03-01"), Decimal(40000)), 30000, False),
        (Approval(day("2026-03-01"), Decimal(30000), last_day=day("2026-12-31")), 10000, True),
    ],
)
def test_what_was_approved_before_stays_in_force(approval, in_force, pending):
    plan_year = replace(TERMS, life_guaranteed_multiple=1)

    statement = verify(
        case(plan_year=plan_year, history=History(approvals=(approval,)), annual_salary=10000), elect(life=3)
    )

    assert (statement.quote(Benefit.LIFE).line.cover_in_force, bool(statement.pending)) == (in_force, pending)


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
    entry = coverage.Entry(1, verify(case(), elect(life=3)), evidence_closed=closed)
    approvals = [Approval(day(approved_from), Decimal(225000))] if approved_from else []

    lines = [line for _, line in coverage.timeline([entry], approvals)]

    assert [(f"{line.starts_on:%m-%d}", line.cover_in_force, line.requested_cover) for line in lines] == expected
