from decimal import Decimal

import pytest

from policy.admin.rates.grid import Grid
from policy.admin.rates.paste import BadPaste, paste
from policy.rules.codes import Basis
from policy.rules.rates import STANDARD_TIERS
from policy.setup.tiers import PRESETS

BY_TIER = {"employee": [90, 210, 190, Decimal("1234.5")]}
BY_AGE = {"ages": [0, 30, 35], "employee": [1, 2, 3]}


def pasted(text, tiers=STANDARD_TIERS, at=None, **settings):
    """`|` stands for a tab, and `;` for a new line."""
    grid = paste(Grid(tiers, **settings), text.replace("|", "\t").replace(";", "\r\n"), 12, at)
    keys, errors = grid.read(12)
    assert errors == {}
    return {name: value for name, value in keys.items() if name != "basis" and value != []}


@pytest.mark.parametrize(
    "text",
    [
        "90|210|190|1234.5",
        "$90.00| $210.00 |$190|$1,234.50;",
        "90;210;190;1,234.50",
        "Employee Only|Employee + Spouse|Employee + Child(ren)|Family;90|210|190|1234.5",
        "Family|1234.5;EE|90;EE & SP|210;EE + Children|190",
        "2027 rates;Tier|Monthly cost;Employee|90;Employee/Spouse|210;Employee/Children|190;Employee + Family|1234.5",
        "EO|ES|EC|EF;Gold PPO|90|210|190|1234.5",
        "Employee only $90.00;Employee plus spouse $210.00;Employee plus children $190.00;Family $1,234.50",
        "||;|90||210|190|1234.5;;",
    ],
)
def test_tiers_in_any_layout(text):
    assert pasted(text) == BY_TIER


@pytest.mark.parametrize(
    "text",
    [
        "Under 30|1;30-34|2;35+|3",
        "Age|Rate per $1,000;<30|1;30 – 34|2;35 and over|3",
        "29 & under|1;30 to 34|2;Over 34|3",
        "Under 30|1;Under 35|2;Over 35|3",
        "Age|Employee;0|1;30|2;35|3",
        "Under 30|30-34|35+;1|2|3",
    ],
)
def test_age_bands_in_any_layout(text):
    assert pasted(text, ()) == BY_AGE


def test_ages_by_tiers_either_way_round():
    expected = {"ages": [0, 40], "employee": [[1, 2], [3, 4]]}
    assert pasted("|Single|Family;Under 40|1|2;40+|3|4", PRESETS["two"]) == expected
    assert pasted("|Under 40|40+;Family|2|4;Single|1|3", PRESETS["two"]) == expected


def test_headings_say_whose_share_each_figure_is():
    sheet = "Tier|Total premium|Employer pays|Employee pays;Employee only|500|400|100;Family|1,500|1,500|$ -"
    assert pasted(sheet, PRESETS["two"]) == {"employee": [100, 0], "employer": [400, 1500]}
    sheet = "|Total|Employer %;Employee only|500|80%;Family|1500|62.5%"
    assert pasted(sheet, PRESETS["two"]) == {"total": [500, 1500], "employer_percent": [80, Decimal("62.5")]}


def test_a_block_goes_down_and_across_from_the_cell_that_it_is_pasted_into():
    cells = {("employee", 0, column): "1" for column in range(4)}
    assert pasted("7|8", at=("employee", 0, 1), cells=cells) == {"employee": [1, 7, 8, 1]}


def test_a_figure_in_words_is_not_taken_for_a_heading():
    with pytest.raises(BadPaste, match="Copy the headings too"):
        pasted("Free;2;3", (), at=("employee", 0, 0), ages=["0", "30", "40"])


def test_rates_by_member_keep_their_two_percentages():
    cells = {("employer_percent", 0, 0): "75", ("employer_percent", 0, 1): "50"}
    found = pasted("0-14|300;15|330;16+|400", basis=Basis.MEMBER, way="total_percent", cells=cells)
    assert found == {"ages": [0, 15, 16], "total": [300, 330, 400], "employer_percent": [75, 50]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("90|210|1.234,50|4", "Row 1, column 3 .* is not a number"),
        ("90|(210)|190|4", "Row 1, column 2 .* is not a number"),
        ("Single|90;Family|N/A", "Row 2, column 2 .* “N/A” is not a number"),
        ("Single|No cost;Family|90", "Row 1, column 2 .* “No cost” is not a number"),
        ("Single|;EE + SP|80;Family|90", "Row 1, column 2 .* empty"),
        ("Single|90;Family|", "Row 2, column 2 .* empty"),
        ("Single|90;Employee + 1|100;Family|200", "Row 2, column 1 .* not one of the tiers"),
        ("Single|90;EE|100", "Row 2, column 1 .* means the same as “Single”"),
        ("Under 30|1;35-39|2", "Row 2, column 1 .* does not start where"),
        ("Under 30|1;30-Apr|2;35+|3", "Row 2, column 1 .* not an age band"),
        ("0|1;Over 70|2", "Row 2, column 1 .* not clear at what age"),
        ("|Total|Employer|Employee;Family|100|80|30", "Row 2, column 2 .* the total"),
        ("|Total|Employer %;Family|100|0.8", "Row 2, column 3 .* could be 0.8% or 80%"),
        ("Tier|Biweekly cost;Single|90;Family|100", "Row 1, column 2 .* 12 times a year"),
        ("|Gold|Silver;Single|90|80;Family|100|90", "Row 1, column 2 .* “Gold” is not"),
        ("1|2|3", "1 down and 3 across"),
        ("1|2|3|4|5", "1 down and 5 across"),
        (" ", "Copy the rates"),
        ("1;" * 30_000, "over 50,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_anything_unclear_is_refused_by_its_cell(text, message):
    with pytest.raises(BadPaste, match=message):
        pasted(text)
