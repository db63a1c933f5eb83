"""Six fictional employers of different shapes. Their expected prices were worked out by a separate program."""

import io
from functools import cache
from pathlib import Path

from policy.plan_file import reading

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.toml"))
USUAL_EMPLOYEE = {
    "employee_id": "T-1",
    "name": "Robin Vale",
    "birth_date": "1985-03-02",
    "hire_date": "2020-01-06",
    "weekly_hours": 40,
    "annual_salary": 80000,
    "pay_frequency": "semimonthly",
    "state": "OR",
}


@cache
def plans_of(name):
    return reading.read_whole(FOLDER / f"{name}.toml")


def text_of(name, *edits, then=""):
    """An employer's file with each (old, new) pair applied once, and `then` added at its end."""
    text = (FOLDER / f"{name}.toml").read_text()
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new, 1)
    return f"{text}\n{then}"


def edited(name, *edits, then=""):
    return reading.read_whole(io.BytesIO(text_of(name, *edits, then=then).encode()))
