from datetime import date
from decimal import Decimal

import pytest

from policy.rules import payroll
from policy.rules.codes import STANDARD_BENEFITS
from policy.rules.lines import Covered, Line
from policy.rules.payroll import Booked
from policy.rules.timing import Schedule
from tests.policy.rules.cases import CHILD, PARTNER, PLAN_YEAR, SPOUSE, Year, day, deductions

FSA = "healthcare_fsa"
NEXT_YEAR = PLAN_YEAR.but(starts_on=date(2028, 1, 1))


def book(code, starts="01-01", ends="12-31", *, known="2026-11-05", until=None, paid="semimonthly", **fields):
    kind, name = STANDARD_BENEFITS[code]
    line = Line(benefit=code, name=name, kind=kind, tax="pre_tax", starts_on=day(starts), ends_on=day(ends), **fields)
    return Booked(line, paid, day(known), day(until))


def premium(monthly, *dates, **options):
    return book("medical", *dates, rate={"employee": monthly}, **options)


def amounts(booked, code, plan_year=PLAN_YEAR):
    found = deductions(booked, plan_year, NEXT_YEAR)
    return [each.amount for each in found if each.benefit == code]


def runs(*pairs):
    return [Decimal(amount) for count, amount in pairs for _ in range(count)]


@pytest.mark.parametrize(
    ("frequency", "first", "count"),
    [("weekly", "01-01", 53), ("biweekly", "01-01", 27), ("biweekly", "01-08", 26), ("semimonthly", None, 24)],
)
def test_real_pay_dates_are_counted_and_the_year_equals_the_election(frequency, first, count):
    plan_year = PLAN_YEAR.but(schedules=(Schedule(name="Pay", frequency=frequency, first_pay_date=day(first)),))

    taken = amounts([book(FSA, annual=1000, paid=frequency)], FSA, plan_year)

    assert (len(taken), sum(taken)) == (count, 1000)


@pytest.mark.parametrize(
    ("annual", "starts", "paid", "expected"),
    [
        (500, "01-01", "biweekly", runs((25, "19.23"), (1, "19.25"))),
        (200, "01-16", "semimonthly", runs((22, "8.70"), (1, "8.60"))),
        ("0.10", "01-01", "semimonthly", runs((1, "0.10"))),
        ("0.12", "01-01", "semimonthly", runs((12, "0.01"))),
        (100, "12-25", "biweekly", [100]),
    ],
)
def test_the_last_pay_date_takes_the_difference(annual, starts, paid, expected):
    assert amounts([book(FSA, starts, annual=annual, paid=paid)], FSA) == expected


def test_a_change_spreads_only_what_is_left():
    year = Year(medical="hdhp", hsa=3000)

    statement = year.change("no_event", "04-30", hsa=2600)

    assert statement.quote("hsa").per_paycheck == 100
    assert amounts(year.booked, "hsa") == runs((8, 125), (16, 100))


@pytest.mark.parametrize(
    ("starts", "ends", "count"), [("07-15", "12-31", 12), ("07-16", "12-31", 11), ("01-01", "01-14", 0)]
)
def test_a_premium_is_due_on_each_covered_pay_date_and_is_not_squeezed(starts, ends, count):
    assert amounts([premium(200, starts, ends)], "medical") == runs((count, 100))


@pytest.mark.parametrize(
    ("approved", "arrears"), [("02-15", []), ("02-16", [80]), ("02-28", [80]), ("03-01", [160]), ("2028-01-03", [1760])]
)
def test_a_birth_approved_late_makes_arrears_and_leaves_closed_dates_alone(approved, arrears):
    booked = [
        premium(200, until=approved),
        premium(200, "01-01", "01-31", known=approved),
        premium(360, "02-01", known=approved),
    ]

    assert amounts(booked, None) == arrears
    assert sum(amounts(booked, "medical")) + sum(arrears) == 2 * 100 + 22 * 180


def test_a_termination_entered_late_pays_back_premiums_and_accounts():
    booked = [
        *(premium(200, until="04-20"), premium(200, "01-01", "03-31", known="04-20")),
        *(book(FSA, annual=1200, until="04-20"), book(FSA, "01-01", "03-31", annual=1200, known="04-20")),
    ]

    assert amounts(booked, None) == [-100]
    assert amounts(booked, FSA) == runs((7, 50), (1, -50))


def test_an_election_lowered_and_approved_late_pays_back_what_went_beyond_it():
    booked = [
        book(FSA, annual=1200, until="09-01"),
        book(FSA, "01-01", "06-30", annual=1200, known="09-01"),
        book(FSA, "07-01", annual=650, known="09-01"),
    ]

    assert amounts(booked, FSA) == runs((16, 50), (1, -150))
    assert sum(payroll.contributions(booked, PLAN_YEAR, FSA).values()) == 650


def test_missed_pay_dates_are_spread_and_not_left_for_the_last():
    booked = [
        book(FSA, annual=1200, until="03-10"),
        book(FSA, "01-01", "03-31", annual=1200, known="03-10", until="07-01"),
        book(FSA, annual=1200, known="07-01"),
    ]

    assert amounts(booked, FSA) == runs((6, 50), (12, 75))


def test_a_new_pay_frequency_applies_from_the_day_it_is_known():
    booked = [
        *(premium(200, until="07-01"), premium(200, known="07-01", paid="monthly")),
        *(book(FSA, annual=1200, until="07-01"), book(FSA, annual=1200, known="07-01", paid="monthly")),
    ]

    assert amounts(booked, "medical") == runs((12, 100), (6, 200))
    assert amounts(booked, FSA) == runs((12, 50), (6, 100))
    assert amounts(booked, None) == []


@pytest.mark.parametrize(
    ("people", "pre_tax", "post_tax"),
    [
        ([SPOUSE], 200, 0),
        ([PARTNER], 100, 100),
        ([PARTNER, CHILD], 180, 100),
        ([PARTNER.model_copy(update={"tax_dependent": True})], 200, 0),
    ],
)
def test_a_domestic_partners_share_is_post_tax(people, pre_tax, post_tax):
    [rate] = PLAN_YEAR.plan("medical", "ppo").rates
    booked = [book("medical", rate=rate, people=[Covered(**vars(each)) for each in people])]

    found = {each.tax_treatment: each.amount for each in deductions(booked, PLAN_YEAR)}

    assert (found["pre_tax"], found.get("post_tax", 0)) == (pre_tax, post_tax)


def test_life_and_disability_are_post_tax_and_the_rest_pre_tax():
    year = Year(medical="hdhp", dental="basic", hsa=100, life=1, short_term_disability=True)

    found = {each.benefit: each.tax_treatment for each in deductions(year.booked, PLAN_YEAR)}

    assert {benefit for benefit, tax in found.items() if tax == "post_tax"} == {"life", "short_term_disability"}
    assert len(found) == 5


def test_a_first_pay_date_moved_into_december_still_pays_for_january():
    regular = PLAN_YEAR.pay_dates["semimonthly"]
    moved = Schedule(name="Pay", frequency="semimonthly", dates=[date(2026, 12, 31), *regular[1:]])
    year = Year(PLAN_YEAR.but(schedules=(moved,)), medical="ppo", healthcare_fsa=1200)

    found = deductions(year.booked, year.plan_year)

    assert [each.amount for each in found if each.pay_date == date(2026, 12, 31)] == [100, 50]
    assert sum(each.amount for each in found) == 24 * year.entries[0].statement.total == 3600
