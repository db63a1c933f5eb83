import pytest

from policy.directory.signals import employment_changed
from policy.models import Employee, EmployeeClass, Fact, PlanYear
from tests.chat import SINGLE
from tests.policy.admin.pages import edit, errors
from tests.policy.census.files import csv_of, fault, person, read, run


@pytest.fixture
def groups(demo):
    year = PlanYear.objects.get()
    EmployeeClass.objects.create(plan_year=year, code="ft", name="Full-time staff")
    EmployeeClass.objects.create(plan_year=year, code="temp", name="Temporary", eligible=False)
    Fact.objects.create(plan_year=year, code="wellness_done", name="Did the screening")
    Fact.objects.create(plan_year=year, code="tobacco", name="Tobacco", question="Do you use tobacco?")


@pytest.fixture
def changed():
    heard = []

    def listen(sender, employee_ids, **signal):
        heard.extend(employee_ids)

    employment_changed.connect(listen)
    yield heard
    employment_changed.disconnect(listen)


@pytest.mark.parametrize("written", ["ft", "FT", "Full-time staff", "full time STAFF"])
def test_a_class_is_known_by_its_code_or_its_name(groups, written):
    assert read(csv_of(person(Class=written)))[0]["class"] == "ft"


def test_an_unknown_class_names_the_known_ones(groups):
    assert "Use Full-time staff (ft) or Temporary (temp)" in fault(csv_of(person(Class="Intern"))).message


def test_a_class_column_is_ignored_where_there_are_no_classes(demo):
    report = run(csv_of(person(Class="Exempt")))
    assert (report.errors, report.ignored) == ([], ["Class"])


@pytest.mark.parametrize(
    ("written", "meant"),
    [("02134", "02134"), ("2134", "02134"), ("601", "00601"), ("2134.0", "02134"), ("97201-1234", "97201"),
     ("972011234", "97201"), ("21341234", "02134"), ("02134 1234", "02134")],
)  # fmt: skip
def test_zip_codes_as_spreadsheets_leave_them(db, written, meant):
    assert read(csv_of(person(Zip=written)))[0]["zip"] == meant


@pytest.mark.parametrize("written", ["12", "123456", "K1A 0B1", "00000"])
def test_what_is_no_zip_code_is_refused(db, written):
    assert "not a ZIP code" in fault(csv_of(person(Zip=written))).message


def test_hrs_facts_are_columns_and_one_left_out_is_kept(groups):
    report = run(csv_of(person(wellness_done="Yes", tobacco="Yes")), apply=True)
    assert report.ignored == ["tobacco"]
    assert not run(csv_of(person())).changed
    assert Employee.objects.get(employee_id="E-1").facts == {"wellness_done": True}
    run(csv_of(person(wellness_done="")), apply=True)
    assert Employee.objects.get(employee_id="E-1").facts == {}
    assert "not Yes or No" in fault(csv_of(person(wellness_done="soon"))).message


@pytest.mark.parametrize("column", [{"Class": "ft"}, {"Zip": "97201"}, {"State": "WA"}, {"wellness_done": "Y"}])
def test_a_change_to_what_rates_go_by_is_announced(groups, changed, column):
    run(csv_of(person()), apply=True)
    run(csv_of(person(**column)), apply=True)
    assert changed == [Employee.objects.get(employee_id="E-1").pk]


def test_the_preview_warns_of_a_class_that_ends_coverage(chat, groups, alex):
    chat.submit(*SINGLE)
    row = {name: getattr(alex, name) for name in person()}
    assert "ends coverage for Alex Rivera" in run(csv_of(row | {"class": "temp"})).notes["class"]


def test_the_employees_page_has_them_too(hr_client, groups, alex, changed):
    assert edit(hr_client, alex).status_code == 302
    assert changed == []
    assert errors(edit(hr_client, alex, employee_class="intern", zip="972")).keys() == {"employee_class", "zip"}
    edit(hr_client, alex, employee_class="ft", zip="97201-1234", facts=["wellness_done"])
    assert (alex.employee_class, alex.zip, alex.facts, changed) == ("ft", "97201", {"wellness_done": True}, [alex.pk])


@pytest.mark.parametrize("name", ["Ñ", "Ñu", "É", "Peña", "Ø", "Å"])
def test_valid_utf_8_is_never_read_as_anything_else(db, name):
    assert read(csv_of(person(last_name=name)))[0]["last_name"] == name
