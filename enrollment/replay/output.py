"""A replay's report, for programs or for people."""

import json
from dataclasses import asdict
from textwrap import indent

from enrollment.replay.runner import Report


def as_json(report: Report) -> str:
    return json.dumps({"name": report.name, "passed": report.passed, "turns": [*map(asdict, report.turns)]})


def as_transcript(report: Report) -> str:
    lines = [f"=== {report.name}", ""]
    for number, turn in enumerate(report.turns, 1):
        lines += [f"[{'FAIL' if turn.failures else 'ok'}] {number}. > {turn.say}", "", indent(turn.reply, "    "), ""]
        lines += [f"    ! {failure}" for failure in turn.failures]
        lines += [f"    Judge: {turn.verdict.reason}"] if turn.verdict and turn.verdict.passed else []
        lines += [f"    (now at {turn.step})", ""]
    held = sum(not turn.failures for turn in report.turns)
    lines.append(f"{'Passed' if report.passed else 'FAILED'}: {held} of {len(report.turns)} turns held.")

    state = dict(report.turns[-1].state)
    if priced := state.get("lines"):
        state["lines"] = "".join(f"\n    {code}: {_pairs(figures)}" for code, figures in priced.items())
    if "record" in state:
        state["record"] = state.pop("record") or "none submitted"
    lines += [f"  {key}: {_text(value)}" for key, value in state.items() if value not in (None, [])]
    return "\n".join([*lines, ""])


def _pairs(figures: dict[str, object]) -> str:
    return ", ".join(f"{key} {value}" for key, value in figures.items() if value is not None)


def _text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    return ", ".join(map(_text, value.values())) if isinstance(value, dict) else str(value)
