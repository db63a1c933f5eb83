"""The conversations that must always replay."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


@pytest.mark.parametrize("path", sorted((TESTS / "scenarios").glob("*.json")), ids=lambda path: path.name)
def test_a_scenario_file_replays_clean(replay, path):
    run = replay(path, "--json")
    missed = [(report["name"], turn["say"], turn["failures"]) for report in run.reports for turn in report["turns"]]
    assert [each for each in missed if each[2]] == []
    assert run.status == 0, run.error


def test_with_no_file_and_no_set_up_the_22_turns_replay_and_nothing_is_written(tmp_path):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("BENEFITS_", "OPENAI_", "DJANGO_"))}
    environment = inherited | {"BENEFITS_DATA_DIR": str(tmp_path), "BENEFITS_ENV_FILE": os.devnull}
    command = [sys.executable, TESTS.parent / "manage.py", "replay_scenario", "--json"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["passed"], len(report["turns"])) == (True, 22)
    assert report["turns"][-1]["state"]["record"]["id"].startswith("BEN-2027-")
    assert list(tmp_path.iterdir()) == []
