"""Numbers, amounts, percentages, dates, names and typos."""

from datetime import date
from decimal import Decimal

import pytest

from enrollment.interpreters.grammar import ENGLISH, Cue, Unit, find_names, parse, percentages, phrases, read_amounts

TODAY = date(2026, 11, 5)
SHOP = ENGLISH.plus(phrases("refund, jacket, warranty, tsa, usa", Cue.TOPIC))


def terms(text):
    return parse(text, SHOP).terms


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$2,500.50", "2500.50", Unit.MONEY),
        ("2500$", "2500", Unit.MONEY),
        ("6.5k", "6500", Unit.PLAIN),
        ("two grand", "2000", Unit.PLAIN),
        ("twenty five hundred bucks", "2500", Unit.MONEY),
        ("two fifty", "250", Unit.PLAIN),
        ("four and a half thousand", "4500", Unit.PLAIN),
        ("one thousand two hundred and fifty", "1250", Unit.PLAIN),
        ("a trillion dollars", "1000000000000", Unit.MONEY),
        ("-$500", "-500", Unit.MONEY),
        ("seventy percent", "70", Unit.PERCENT),
        ("3x", "3", Unit.TIMES),
        ("x2", "2", Unit.TIMES),
        ("\u0663\u0660\u0660\u0660", "3000", Unit.PLAIN),
    ],
)
def test_a_number_is_one_term(text, value, unit):
    (term,) = terms(text)
    assert (term.number.value, term.number.unit) == (Decimal(value), unit)


@pytest.mark.parametrize("text", ["w2", "E-1042", "5:30", "a couple thousand", "the blue one"])
def test_what_only_looks_like_a_number_is_no_amount(text):
    assert read_amounts(parse(text, SHOP).clauses[0]) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("200", [(200, "")]),
        ("$200/mo", [(200, "month")]),
        ("every month 200", [(200, "month")]),
        ("200 a month for the year", [(200, "month")]),
        ("175 twice a month", [(175, "half_month")]),
        ("50 each time I get paid", [(50, "paycheck")]),
        ("100 a week or 5000 annually", [(100, "week"), (5000, "year")]),
    ],
)
def test_each_amount_takes_its_own_period(text, expected):
    assert [(each.value, each.period) for each in read_amounts(parse(text, SHOP).clauses[0])] == expected


@pytest.mark.parametrize(("text", "doubtful"), [("1.500", True), ("5", True), ("$5", False), ("1.5k", False)])
def test_an_amount_that_reads_two_ways_is_doubtful(text, doubtful):
    assert read_amounts(parse(text, SHOP).clauses[0])[0].doubtful is doubtful


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("70%", [70]),
        ("half", [50]),
        ("60/20/20", [60, 20, 20]),
        ("1/4", [25]),
        ("1/20", [5]),
        ("40/60", [40, 60]),
        ("1/3", [Decimal("33.33")]),
        ("$70", []),
    ],
)
def test_percentages(text, shares):
    assert list(percentages(terms(text)[0])) == shares


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("4/10/2018", date(2018, 4, 10)),
        ("2018-04-10", date(2018, 4, 10)),
        ("4/5/68", date(1968, 4, 5)),
        ("1/9/08", date(2008, 1, 9)),
        ("Sept. 8, 1987", date(1987, 9, 8)),
        ("the 2nd of June 1985", date(1985, 6, 2)),
        ("june fifth nineteen eighty eight", date(1988, 6, 5)),
        ("march twenty first two thousand seventeen", date(2017, 3, 21)),
        ("3 days ago", date(2026, 11, 2)),
    ],
)
def test_dates(text, day):
    assert terms(text)[-1].date.on(TODAY) == day


@pytest.mark.parametrize(
    ("text", "is_complete"), [("March 12", False), ("April 2018", False), ("2/30/2018", True), ("13/45/2020", True)]
)
def test_a_partial_or_impossible_date_is_no_day(text, is_complete):
    (term,) = terms(text)
    assert (term.date.on(TODAY), term.date.is_complete, term.typed) == (None, is_complete, text)


def test_the_likeliest_year_is_the_latest_that_is_past():
    assert terms("December 1")[0].date.likeliest(TODAY) == date(2025, 12, 1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("my sister Inés Rivera-López", ["Inés Rivera-López"]),
        ("my wife jen o'malley", ["Jen O'Malley"]),
        ("my son JOHN DOE III", ["John Doe III"]),
        ("my husband Robert van der Berg", ["Robert van der Berg"]),
        ("my son Will Young and my daughter Hope Price", ["Will Young", "Hope Price"]),
        ("my husband Dr. James Carter Jr.", ["James Carter Jr."]),
        ("my wife 李娜", ["李娜"]),
        ("my wife प्रिया शर्मा", ["प्रिया शर्मा"]),
        ("I will take it", []),
    ],
)
def test_names(text, names):
    assert [name.text for name in find_names(parse(text, SHOP))] == names


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("refnud", "refund"), ("warrnty", "warranty"), ("jaclet", "jacket"), ("anualy", "annually"), ("Refnud", "refund")],
)
def test_a_slip_of_the_finger_is_mended(typed, meant):
    assert [(term.text, term.typed) for term in terms(typed)] == [(meant, typed)]


@pytest.mark.parametrize("word", ["summit", "conform", "racket", "psa", "sent", "Jackert", "amya"])
def test_real_words_names_and_acronyms_are_left_alone(word):
    assert [term.mended for term in terms(word)] == [False]
