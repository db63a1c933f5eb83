"""A file that cannot be used names the place and the cause."""

import io
import tomllib

import pytest

from policy.plan_file import reading
from tests.employers import NAMES, edited, plans_of, text_of

TOBACCO = """
[[fact]]
code = "smokes"
name = "Uses tobacco"
question = "Do you use tobacco?"

[[adjustment]]
code = "tobacco"
name = "Tobacco surcharge"
when = {{ takes = "medical", facts = {{ smokes = true }} }}
tobacco = true
{}
"""
SOFTWARE_FAULTS = [
    (("minimum_hours", "minimum_hour"), "year: unknown key “minimum_hour”; did you mean “minimum_hours”?"),
    (("coinsurance = 20", "coinsurence = 20"), "plan “HDHP”, terms: unknown key “coinsurence”; did you mean"),
    (("format = 1", "format = 2"), "format: it should be 1"),
    (("format = 1", "format = "), "not valid TOML: Invalid value (at line 3"),
    (("starts_on = 2027-01-01", "starts_on = 2027-01-15"), "starts_on: a plan year starts on the 1st"),
    (("new_hire_days = 30", "new_hire_days = 9999999"), "new_hire_days: it must be at most 365"),
    (("closes = 2026-11-16", "closes = 2026-11-01"), "closes before it opens"),
    (("America/Los_Angeles", "Pacific"), "time_zone: “Pacific” is not a time zone"),
    (("[0, 42, 32, 70]", "[0, 42, 32]"), "plan “HDHP”, rates row 1, employee: it has 3 figures, and there are 4 tiers"),
    (("[0, 42, 32, 70]", '[0, "$42", 32, 70]'), "rates row 1, employee, item 2: it should be a number"),
    (("[0, 42, 32, 70]", "[0, nan, 32, 70]"), "employee, item 2: it should be a number"),
    (("[0, 42, 32, 70]", "[0, -42, 32, 70]"), "it must be at least 0"),
    (("[0, 42, 32, 70]", "[700, 42, 32, 70]"), "rates row 1: a share is more than the total"),
    (("employee = [0, 42, 32, 70], ", ""), "rates row 1: give two of employee, employer and total"),
    (("[0.09, 0.11, ", "[0.11, "), "plan “VOL”, rates row 1, employee: it has 9 figures, and there are 10 ages"),
    (("ages = [0, 30, 35", "ages = [25, 30, 35"), "no band fits someone under 25"),
    (("ages = [0, 30, 35", "ages = [0, 35, 30"), "the ages must rise"),
    (("[1200, 1500, 1500, 1500]", "[1200, 1500]"), "hsa_deposit: it has 2 figures, and there are 4 tiers"),
    (("[1200, 1500, 1500, 1500]", "[5000, 5000, 5000, 5000]"), "hsa_deposit: it is above the HSA limit"),
    (("deductible = [2000, 3500]", "deductible = [2000]"), "deductible: it needs two figures"),
    (("deductible = [2000, 3500]", "deductible = [1000, 3500]"), "single deductible must be at least $1,750"),
    (("out_of_pocket = [4000, 8000]", 'out_of_pocket = "unlimited"'), "maximum must be at most $8,700"),
    (("most = 3300", "most = 3501"), "benefit “healthcare_fsa”, most: $3,501 is above the legal ceiling of $3,500"),
    (('state = ["CA"]', 'state = ["California"]'), "“California” is not a state's two-letter postal code"),
    (('state = ["CA"]', 'class = ["union"]'), "when, class: no class has the code “union”"),
    (('state = ["CA"]', "facts = { fit = true }"), "no fact has the code “fit”"),
    (('carrier = "NATIONAL"', 'carrier = "LOCAL"'), "no carrier has the code “LOCAL”; there is NATIONAL"),
    (('default = "HDHP"', 'default = "GOLD"'), "default: no plan has the code “GOLD”"),
    (('default = "HDHP"', "child_age_limit = 19"), "must cover children until they are 26"),
    (('default = "HDHP"', "amount = { choices = [1] }"), "amount: it does not apply to a benefit of the kind “people”"),
    (('tiers = "one"', 'tiers = "two"'), "no list of tiers has the code “two”"),
    (
        ('name = "You and your family"', 'name = "Two", dependents = 1'),
        "fits an employee with no spouse or partner and 0",
    ),
    (('takes = "life"', 'takes = "legal"'), "takes: “legal” must come earlier"),
    (('takes = "life"', 'takes = "pets"'), "takes: no benefit has the code “pets”"),
    (("{ life = 100 }", "{ lives = 100 }"), "no earlier benefit has the code “lives”"),
    (('tax = "post_tax"\ninsures', 'tax = "pre_tax"\ninsures'), "benefit “spouse_life”, tax: coverage on a spouse"),
    (('kind = "account"', 'kind = "people"'), "benefit “hsa”, kind: it must be account"),
    (('code = "hsa"', 'code = "commuter"'), "an account is one of hsa"),
    (('code = "legal"', 'code = "dental"'), "“dental” is there twice"),
    (('code = "legal"', 'code = "arrears"'), "that code is reserved"),
    (('code = "PPO"', 'code = "HDHP"'), "two have the code “HDHP”"),
    (("step = 10000, ", ""), "give exactly one of multiples, step and choices"),
    (('basis = "per_1000", employee = 0,', 'basis = "member", employee = 0,'), "“member” does not suit this kind"),
    (("percent = 66.7, ", ""), "plan “LTD”, percent: give the percentage"),
    (('"semimonthly"', '"biweekly"'), "first_pay_date: pay that comes every two weeks needs one pay date"),
    (("rate = -300", 'rate = 300\ntoward = ["dental"]'), "only a credit"),
    (('on = "that_day"', 'on = "that_day"\nwaiting_days = 91'), "waiting_days may be at most 90"),
    (('on = "that_day"', 'on = "first_of_next_month"\nwaiting_days = 60'), "waiting_days may be at most 59"),
    (('on = "that_day"', 'on = "first_of_month_on_or_after"\nwaiting_days = 61'), "waiting_days may be at most 60"),
]


@pytest.mark.parametrize(("edit", "message"), SOFTWARE_FAULTS)
def test_a_fault_is_named_with_its_place(edit, message):
    with pytest.raises(reading.Unusable) as raised:
        edited("software", edit)

    assert message in str(raised.value)


def test_a_person_whom_no_rate_row_fits_is_described():
    with pytest.raises(reading.Unusable, match=r"no row fits an employee working 30 hours a week and paid \$90,001"):
        edited("state-college", ("{ employee = [368.22", "{ when = { hours_under = 25 }, employee = [368.22"))


@pytest.mark.parametrize(
    "edit",
    [
        ("{ employee = [368.22", "{ when = { salary_from = 90001 }, employee = [368.22"),
        ("{ employee = [368.22", '{ when = { class = ["nine_month", "twelve_month"] }, employee = [368.22'),
        ('on = "that_day"', 'on = "that_day"\nwaiting_days = 180'),
        (
            'on = "first_of_next_month"',
            'on = "first_of_month_on_or_after"\nwaiting_days = 88\norientation_month = true',
        ),
        ("out_of_pocket = [5250, 10500]", 'out_of_pocket = [5250, "unlimited"]'),
    ],
)
def test_what_only_looks_like_a_fault_is_taken(edit):
    assert edited("state-college", edit).plan_year.year == 2026


@pytest.mark.parametrize(
    ("keys", "message"),
    [("rate = 50", "needs a notice"), ('rate = 320.01\nnotice = "Join the program."', "allows $320.00")],
)
def test_a_tobacco_surcharge_is_held_to_the_law(keys, message):
    with pytest.raises(reading.Unusable) as raised:
        edited("software", then=TOBACCO.format(keys))

    assert message in str(raised.value)
    assert edited("software", then=TOBACCO.format('rate = 320\nnotice = "Join the program."'))


def test_an_enrollment_that_runs_into_the_year_is_a_warning():
    [warning] = reading.problems(edited("software", ("closes = 2026-11-16", "closes = 2027-01-10")))

    assert warning.is_warning
    assert "still open when the plan year starts" in warning.cause


@pytest.mark.parametrize("name", NAMES)
def test_a_file_saved_by_notepad_reads_the_same(name):
    data = text_of(name).replace("\n", "\r\n").encode("utf-8-sig")

    assert reading.read_whole(io.BytesIO(data)).plan_year == plans_of(name).plan_year


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "format: it is required"),
        ('name = "Muñoz"'.encode("cp1252"), "line 1 is not UTF-8"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
    ],
)
def test_what_is_no_plan_file_at_all(data, message):
    with pytest.raises(reading.Unusable, match=message):
        reading.read(io.BytesIO(data))


def test_a_file_past_the_limit_is_refused_unparsed(monkeypatch):
    monkeypatch.setattr(tomllib, "loads", None)

    with pytest.raises(reading.Unusable, match="larger than the limit of 1 MB"):
        reading.read(io.BytesIO(b"#" * (reading.MOST_BYTES + 1)))
