import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from policy import catalog
from policy.demo import demo_data
from policy.models import Employee, Employer, Plan, PlanYear
from tests.chat import SINGLE, Chat
from tests.employers import FOLDER, NAMES, USUAL_EMPLOYEE, text_of

pytestmark = pytest.mark.django_db


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(text, name="plans.toml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", NAMES)
def test_each_employer_imports_round_trips_and_prices_its_cases(name, saved):
    plans, cases = FOLDER / f"{name}.toml", FOLDER / f"{name}.cases.json"
    from_the_file = run("quote", cases, "--plans", plans, "--json")
    assert "Nothing was saved" in run("import_plans", plans)
    assert not PlanYear.objects.exists()

    run("import_plans", plans, "--apply")
    exported = saved(run("export_plans", "--year", PlanYear.objects.get().year))

    assert run("quote", cases, "--json") == run("quote", cases, "--plans", exported, "--json") == from_the_file
    for path in (plans, exported):
        assert json.loads(run("import_plans", path, "--json"))["changes"] == []
    for line, case in zip(from_the_file.splitlines(), json.loads(cases.read_text()), strict=True):
        result = json.loads(line)
        assert {key: result[key] for key in case["expect"]} == case["expect"]


def test_the_demo_is_a_plan_file_with_everything_that_hr_set(demo, saved):
    exported = run("export_plans", "--year", 2027)

    assert "Dr. Thuy Nguyễn" in exported
    assert "No changes" in run("import_plans", demo_data.PLANS)
    assert "No changes" in run("import_plans", saved(exported))


def test_a_missed_expectation_exits_1(saved):
    [case, *_] = json.loads((FOLDER / "city.cases.json").read_text())
    del case["expect"]["lines"]["basic_life"]

    with pytest.raises(CommandError, match="1 of 1 cases missed") as raised:
        run("quote", saved(json.dumps(case), "cases.json"), "--plans", FOLDER / "city.toml")
    assert raised.value.returncode == 1


def test_a_case_that_cannot_be_read_is_named(saved):
    path = saved(json.dumps([{"name": "Pat", "today": "soon", "employee": {"salary": 1}}]), "cases.json")

    with pytest.raises(CommandError) as raised:
        run("quote", path, "--plans", FOLDER / "city.toml")
    assert "case “Pat”, today: it should be a date" in str(raised.value)
    assert "unknown key “salary”; did you mean “annual_salary”?" in str(raised.value)
    assert "it is empty" not in str(raised.value)


def test_a_code_in_a_case_that_nothing_defines_is_warned_of(saved):
    case = {"today": "2026-11-05", "employee": USUAL_EMPLOYEE | {"facts": {"welness": True}}, "held": {"lfie": 1}}
    errors = io.StringIO()

    call_command(
        "quote", saved(json.dumps(case), "cases.json"), plans=FOLDER / "city.toml", stdout=io.StringIO(), stderr=errors
    )

    assert errors.getvalue().splitlines() == [
        "Warning: case 1: employee, facts: no fact has the code “welness”",
        "Warning: case 1: held: no benefit has the code “lfie”",
    ]


def test_the_preview_shows_just_what_differs_and_only_that_is_saved(saved):
    run("import_plans", FOLDER / "software.toml", "--apply")
    before = Plan.history.count()
    path = saved(text_of("software", ("[98, 384, 316, 588]", "[99, 384, 316, 588]")))

    assert "plan “PPO”, rates row 1, employee from [98, 384, 316, 588] to [99, 384, 316, 588]" in run(
        "import_plans", path
    )
    run("import_plans", path, "--apply")

    assert Plan.history.count() == before + 1
    assert catalog.current().years[2027].plan("medical", "PPO").rates[0].employee[0] == 99


def test_a_file_that_cannot_be_used_saves_nothing_and_says_so_in_json(saved):
    path, out = saved(text_of("software", ('default = "HDHP"', 'default = "GOLD"'))), io.StringIO()

    with pytest.raises(CommandError, match="nothing was saved"):
        call_command("import_plans", str(path), "--apply", "--json", stdout=out)

    result = json.loads(out.getvalue())
    assert (result["applied"], result["errors"][0]["place"]) == (False, "benefit “medical”, default")
    assert (PlanYear.objects.count(), Employer.load().name) == (0, "Your employer")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('code = "PPO_STANDARD"', 'code = "PPO_NEW"', "plan “PPO_STANDARD”: people have it"),
        ('frequency = "semimonthly"', 'frequency = "monthly"', "people are paid by it"),
        ("starts_on = 2027-01-01", "starts_on = 2027-02-01", "the plan year cannot move"),
    ],
)
def test_what_people_hold_cannot_be_taken_away(demo, saved, old, new, message):
    Chat().submit(*SINGLE)
    text = demo_data.PLANS.read_text()
    text = "format = 1\n" + text[text.index("[employer]") :].replace(old, new)

    with pytest.raises(CommandError, match=message):
        run("import_plans", saved(text), "--apply")


def test_the_preview_names_those_whom_a_new_hours_rule_would_cut_off(demo, saved):
    Chat().submit(*SINGLE)

    preview = run(
        "import_plans", saved(demo_data.PLANS.read_text().replace("minimum_hours = 30", "minimum_hours = 45"))
    )

    assert "Lose coverage: 1\n  Alex Rivera (E-1042): Loses medical" in preview


def test_plan_years_cannot_overlap():
    run("import_plans", FOLDER / "state-college.toml", "--apply")

    with pytest.raises(CommandError, match="the 2026 plan year starts in July"):
        run("import_plans", FOLDER / "software.toml", "--apply")


def test_a_year_that_is_not_on_file(demo):
    with pytest.raises(CommandError, match=r"no 2030 plan year\. On file: 2027"):
        run("export_plans", "--year", 2030)


def test_a_demo_of_another_employer_has_nobody_unless_asked_and_keeps_all_but_its_date():
    run("load_demo", "--plans", FOLDER / "state-college.toml")
    assert (Employee.objects.count(), Employer.load().demo_date) == (0, date(2026, 5, 8))

    run("load_demo", "--today", "2026-09-01", "--people", 5)
    assert (Employee.objects.count(), Employer.load().demo_date) == (0, date(2026, 9, 1))
    with pytest.raises(CommandError, match="already holds a demo of Ridgeway State College"):
        run("load_demo", "--plans", FOLDER / "city.toml")


@pytest.mark.parametrize("name", NAMES)
def test_invented_people_can_enroll(name):
    run("load_demo", "--plans", FOLDER / f"{name}.toml", "--people", 12)

    assert Employee.objects.values("email").distinct().count() == 12
    for employee in Employee.objects.all()[:4]:
        Chat(employee.employee_id).advance_to("household")


def test_two_thirds_of_pay_is_kept_to_four_places(saved):
    run("import_plans", saved(text_of("software", ("percent = 66.7,", "percent = 66.6667,"))), "--apply")
    assert "percent = 66.6667" in run("export_plans", "--year", PlanYear.objects.get().year)
