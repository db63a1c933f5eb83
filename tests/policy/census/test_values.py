import pytest

from tests.policy.census.files import csv_of, fault, person, read, run

pytestmark = pytest.mark.usefixtures("demo")

SPELLINGS = {
    ("birth_date", "1964-07-10"): "7/10/64|07-10-1964|1964/7/10|19640710|10-Jul-64|July 10, 1964|10 JULY 1964|23568"
    "|1964-07-10T00:00:00Z|7/10/1964 12:00:00 AM|Friday, July 10, 1964",
    ("birth_date", "2001-05-26"): "5/26/01|05.26.2001",
    ("hire_date", "2027-06-14"): "6/14/27",
    ("annual_salary", "91500.00"): "$91,500.00|91500.00 USD|USD 91,500|91 500|91'500|91.500,00|$91,500/yr|９１５００",
    ("weekly_hours", "37.50"): "37.5|3.75E+01|37,5|37.500|37:30|37.5 hrs|37.5 hours per week",
    ("weekly_hours", "29.99"): "29.999",
    ("status", "terminated"): "T|Inactive|Voluntarily Terminated|T - Terminated",
    ("status", "leave"): "l|Leave of Absence|ON LEAVE",
    ("pay_frequency", "biweekly"): "B|Bi-Weekly|Every other week|26",
    ("pay_frequency", "semimonthly"): "S|Semi Monthly|Twice per month",
    ("state", "NY"): "ny|N.Y.|NEW YORK|NY - New York",
    ("state", ""): "N/A|NULL|-",
    ("email", "ana@example.com"): "Ana@Example.com",
    ("last_name", "Null"): "Null",
}


@pytest.mark.parametrize(("field", "meaning"), SPELLINGS)
def test_ordinary_spellings(field, meaning):
    texts = SPELLINGS[field, meaning].split("|")
    people = read(csv_of(*(person(**{"employee_id": f"N{number}", field: text}) for number, text in enumerate(texts))))
    assert dict(zip(texts, (each[field] for each in people), strict=True)) == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("birth_date", "28/02/1979", "has the day first"),
        ("birth_date", "10.07.1964", "day or the month first"),
        ("birth_date", "July 1964", "not a whole date"),
        ("birth_date", "1964", "not a whole date"),
        ("birth_date", "1/1/1900", "126 years old"),
        ("birth_date", "1964-07-09T23:00:00Z", "time zone"),
        ("hire_date", "2062-01-01", "more than 2 years away"),
        ("annual_salary", "91.500", "could mean 91,500 or 91.500"),
        ("annual_salary", "3519.23", "pay per paycheck"),
        ("annual_salary", "0", "under the minimum wage"),
        ("annual_salary", "(91,500)", "negative"),
        ("annual_salary", "€91500", "US dollars"),
        ("annual_salary", "7,625/month", "yearly amount"),
        ("annual_salary", "inf", "yearly amount"),
        ("annual_salary", "#REF!", "spreadsheet's error"),
        ("annual_salary", "", "is needed"),
        ("annual_salary", "N/A", "only “N/A”"),
        ("annual_salary", "9.15E+04", "may have rounded it"),
        ("weekly_hours", "80", "per pay period (two weeks), not per week"),
        ("weekly_hours", "75", "per pay period"),
        ("weekly_hours", "0.8", "share of full time"),
        ("status", "A - Terminated", "not a known status"),
        ("pay_frequency", "Bi-Monthly", "twice a month or every two months"),
        ("employee_id", "1.23E+11", "rewritten as a number"),
        ("first_name", "An\0a", "control character"),
        ("first_name", "A" * 81, "longer than 80"),
        ("email", "ana@", "not one email address"),
        ("state", "Ontario", "not a US state"),
    ],
)
def test_a_doubtful_value_is_refused_with_its_row_column_and_cause(field, text, cause):
    problem = fault(csv_of(person(**{field: text})))
    assert (problem.row, problem.column) == (2, field)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Silva,  Ana M. ", "Ana", "Silva"),
        ("de la Cruz, Mary Ann", "Mary Ann", "de la Cruz"),
        ("King, Martin L, Jr.", "Martin", "King Jr."),
        ("Ana M Silva", "Ana", "Silva"),
    ],
)
def test_a_name_in_one_column(text, first, last):
    [each] = read(csv_of(person(first_name=None, last_name=None, Name=text)))
    assert (each["first_name"], each["last_name"]) == (first, last)


def test_a_long_name_with_no_comma_is_not_split_by_guessing():
    assert "Last, First" in fault(csv_of(person(first_name=None, last_name=None, Name="Ruth van der Berg"))).message


def test_a_heading_can_say_that_the_day_comes_first():
    [each] = read(csv_of(person(birth_date=None, **{"DOB (DD/MM/YYYY)": "10.07.1964"})))
    assert each["birth_date"] == "1964-07-10"


@pytest.mark.parametrize("salary", ["", "0.00", None])
def test_an_hourly_rate_makes_a_yearly_salary(salary):
    [each] = read(csv_of(person(annual_salary=salary, hourly_rate="$25.125", weekly_hours="32")))
    assert each["annual_salary"] == "41808.00"


def test_a_blank_rehire_date_falls_back_to_the_hire_date():
    people = read(csv_of(person(rehire_date="2024-05-01"), person(employee_id="E-2", rehire_date="")))
    assert [each["hire_date"] for each in people] == ["2024-05-01", "2020-01-06"]


def test_two_columns_for_one_field_need_a_choice():
    data = csv_of(person(DOB="1990-01-01"))
    assert "“birth_date” and “DOB”" in fault(data).message
    assert read(data, columns={"dob": "birth_date"})[0]["birth_date"] == "1990-01-01"
    assert read(data, columns={"dob": "ignore"})[0]["birth_date"] == "1988-04-02"


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"columns": {"Badge": "employee_id"}}, "no column headed “Badge”"),
        ({"columns": {"status": "mood"}}, "no field called “mood”"),
        ({"defaults": {"birth_date": "1990-01-01"}}, "cannot have a default"),
        ({"defaults": {"state": "Narnia"}}, "The default “Narnia” is not a US state"),
        ({"defaults": {"termination_date": "soon"}}, "The default “soon” is not a whole date"),
    ],
)
def test_a_bad_choice_is_reported_once(choices, message):
    problems = run(csv_of(person(), person(employee_id="E-2")), **choices).errors
    assert sum(message in problem.message for problem in problems) == 1
