import pytest

from enrollment.models import ChatSession
from enrollment.replay import scenario
from enrollment.replay.expectations import matches
from tests.employers import FOLDER, USUAL_EMPLOYEE

STATE_KEYS = """event coverage_tier dependents recommended_plan medical_plan account_type account_annual dental vision
life_multiple short_term_disability long_term_disability beneficiaries dependent_care_annual per_paycheck_total
per_paycheck_now pending record"""
ENROLL_ALONE = [
    {"say": text}
    for text in (
        *("open enrollment", "just me", "skip", "the PPO", "none", "no dental or vision", "none of it", "none"),
        "submit",
    )
]
HELLO = {"turns": [{"say": "hello"}]}


def test_json_gives_one_line_a_scenario_with_every_field(replay):
    first = {"name": "First", "turns": [{"say": "Open enrollment. My SSN is 219-09-9999"}]}
    run = replay([first, HELLO], HELLO, "--json")
    assert run.status == 0
    assert [(report["name"], report["passed"]) for report in run.reports][:2] == [
        ("First", True),
        ("case0.json #2", True),
    ]
    assert len(run.reports) == 3

    (turn,) = run.turns
    assert turn["say"] == "Open enrollment. My SSN is [removed]"
    assert (turn["step"], turn["completed"], turn["model_calls"], turn["failures"]) == ("household", False, 0, [])
    assert "November 20" in turn["reply"]
    assert turn["ms"] > 0
    assert set(turn["state"]) >= set(STATE_KEYS.split())
    assert [key for key, value in turn["state"].items() if value not in (None, [])] == ["event"]


def test_a_miss_is_reported_and_the_replay_goes_on(replay):
    expect = {
        "step": "review",
        "says": ["OPEN ENROLL", "pony"],
        "never_says": ["HELLO"],
        "state": {"event": "birth", "x": 1},
    }
    run = replay({"turns": [{"say": "hello", "expect": expect}, {"say": "open enrollment"}]}, "--json")
    assert (run.status, run.reports[0]["passed"]) == (1, False)
    kinds = [failure.split(":")[0] for failure in run.turns[0]["failures"]]
    assert kinds == ["step", "says", "never_says", "state.event", "state.x"]
    assert 'expected "birth", got null' in run.turns[0]["failures"][3]
    assert run.turns[1]["step"] == "household"


def test_the_transcript_marks_each_turn_goes_on_after_the_end_and_ends_with_the_record(replay):
    run = replay({"turns": [*ENROLL_ALONE, {"say": "hello", "expect": {"step": "review"}}]})
    assert run.status == 1
    assert "[ok] 9. > submit" in run.out
    assert "[FAIL] 10. > hello" in run.out
    assert run.out.strip().splitlines()[-1].strip().startswith("record: BEN-2027-")


def test_each_scenario_starts_fresh_but_a_new_session_keeps_the_records(replay):
    returns = {"turns": [*ENROLL_ALONE, {"say": "hello", "new_session": True}]}
    run = replay([returns, {"turns": [{"say": "hello", "new_session": True}]}], "--json")
    submitted, came_back = run.turns[-2:]
    assert submitted["completed"]
    assert (submitted["state"]["account_annual"], submitted["state"]["beneficiaries"]) == ("0.00", None)
    assert "Here is what you have" in came_back["reply"]
    assert came_back["state"]["record"] is None
    assert "Here is what you have" not in run.reports[1]["turns"][0]["reply"]
    assert not ChatSession.objects.exists()


def test_a_turn_can_wait_and_move_the_date(replay):
    turns = [
        {"say": "open enrollment"},
        {"say": "hello", "wait_minutes": 44, "expect": {"never_says": ["You were away"]}},
        {"say": "hello", "wait_minutes": 46, "expect": {"says": ["You were away"]}},
        {"say": "hello", "today": "2026-11-21", "expect": {"step": "ineligible"}},
        {"say": "open enrollment", "expect": {"step": "ineligible"}},
    ]
    run = replay({"turns": turns})
    assert run.status == 0, run.out


def test_there_is_no_rate_limit_and_a_rejected_message_is_a_turn(replay, settings):
    settings.CHAT_MESSAGES_PER_MINUTE = 1
    run = replay({"turns": [{"say": "hello"}, {"say": ""}, {"say": "open enrollment"}]}, "--json")
    assert "empty" in run.turns[1]["reply"]
    assert run.turns[2]["step"] == "household"


def test_keep_leaves_the_result_in_demo_mode_only(replay, settings):
    assert replay(HELLO, "--keep").status == 0
    assert ChatSession.objects.count() == 1
    settings.DEMO = False
    assert replay(HELLO, "--keep") == (2, "", "--keep works in demo mode only. Set BENEFITS_DEMO=1.")


def test_a_kept_submit_prints_only_json(replay, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert replay({"turns": ENROLL_ALONE}, "--keep", "--json").turns[-1]["completed"]
    assert "Subject:" not in capsys.readouterr().out


def test_a_real_database_is_never_used_unasked(replay, settings):
    settings.THROWAWAY = False
    assert replay(HELLO).status == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"turns": [', "not valid JSON"),
        (b"\xff\xfe{}", "UTF-8"),
        ([], "holds no scenario"),
        ([3], "[0]: should be an object"),
        ({}, "turns: is required"),
        ({"turns": []}, "turns: List should have at least 1 item"),
        ({"turns": [{"say": 5}]}, "turns[0].say: Input should be a valid string"),
        ([HELLO, {"turns": [{"say": "hi", "expect": {"sais": []}}]}], "[1].turns[0].expect.sais: unknown field"),
        ({"turns": [{"say": "hi", "wait_minutes": -1}]}, "turns[0].wait_minutes"),
        (HELLO | {"today": "2026-02-30"}, "today: day"),
        (HELLO | {"flow": "payroll"}, "flow: there is no flow named 'payroll'"),
        (HELLO | {"employee": "E-0"}, "employee: the demo has no employee 'E-0'"),
    ],
)
def test_an_unusable_file_is_named_with_its_field_and_cause_before_anything_runs(replay, content, cause):
    run = replay(HELLO, content, "--json")
    assert (run.status, run.out) == (2, "")
    assert "case1.json" in run.error
    assert cause in run.error


def test_a_missing_file(replay, tmp_path):
    assert replay(tmp_path / "gone.json") == (2, "", f"{tmp_path / 'gone.json'}: No such file or directory")


def test_the_defaults():
    read = scenario.Scenario.model_validate(HELLO)
    assert (read.flow, read.employee, read.today) == ("benefits", "E-1042", None)


@pytest.mark.parametrize(
    ("expected", "actual", "holds"),
    [
        ({"a": 1}, {"a": 1, "b": 2}, True),
        ({"a": None}, {}, False),
        ([{"a": 2}, {"a": 1}], [{"a": 1, "b": 0}, {"a": 2}], True),
        ([{}, {"a": 1}], [{"a": 1}, {"a": 2}], True),
        ([{"a": 1}, {"a": 1}], [{"a": 1}, {"a": 2}], False),
        ([{"a": 1}], [{"a": 1}, {"a": 2}], False),
        (70, 70.0, True),
        (1, True, False),
        ("70.00", 70, False),
    ],
)
def test_state_is_compared_on_the_keys_given_and_lists_in_any_order(expected, actual, holds):
    assert matches(expected, actual) is holds


def test_a_scenario_may_name_a_plan_file_and_invent_its_employee(replay):
    employee = USUAL_EMPLOYEE | {"class": "staff", "pay_frequency": "monthly", "facts": {"wellness": True}}
    lines = {"medical": {"plan": "COPAY", "tier": "employee_only", "employee": "126.96", "employer": "889.36"}}
    turns = [{"say": text} for text in ("open enrollment", "just me", "skip")]
    turns.append({"say": "the Copay Plan", "expect": {"state": {"lines": lines}}})
    other = {"plans": str(FOLDER / "university.toml"), "employee": employee, "turns": turns}

    run = replay(
        [other, {"turns": ENROLL_ALONE}, {"plans": str(FOLDER / "state-college.toml"), "turns": turns[:1]}], "--json"
    )

    assert run.status == 0, run.error
    assert run.reports[1]["turns"][-1]["state"]["medical_plan"] == "PPO_STANDARD"
    assert "July 1, 2026" in run.reports[2]["turns"][0]["reply"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"plans": "missing.toml"}, "plans: missing.toml: No such file"),
        ({"employee": {"age": 3}}, "employee.age: unknown"),
    ],
)
def test_an_unusable_plan_file_or_employee_replays_nothing(replay, fields, message):
    run = replay([HELLO, HELLO | fields])

    assert (run.status, run.out) == (2, "")
    assert message in run.error
