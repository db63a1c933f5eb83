"""What each release stored still opens, whole. Add a file for a release that changes a format, and edit none."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from enrollment import turns
from enrollment.engine import Position
from enrollment.models import CoverageLine, Record, StepState
from enrollment.replay.expectations import matches


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def stored(request):
    return json.loads(request.param.read_text())


def keeps_everything(model, content):
    return matches(content, model.model_dump(mode="json"))


def test_sessions_resume_with_the_same_answers(stored, chat):
    session = chat.session
    for saved in stored["sessions"]:
        session.position = saved["position"]
        session.step_states.all().delete()
        StepState.objects.bulk_create(StepState(session=session, step=k, data=v) for k, v in saved["steps"].items())

        flow = turns.load(session)

        assert matches(saved["state"], chat.state)
        assert keeps_everything(Position.model_validate(saved["position"]), saved["position"])
        assert all(keeps_everything(flow.steps[step].state, data) for step, data in saved["steps"].items())
        assert len(flow.revive(flow.position.deferred)) == len(flow.position.deferred)


def test_a_record_keeps_its_prices(stored):
    record = stored["record"]

    statement = Record(content=record["content"]).statement

    assert keeps_everything(statement, record["content"])
    assert (statement.total, statement.total_now) == (Decimal(record["total"]), Decimal(record["total_now"]))


def test_coverage_lines_keep_their_tier_and_premium(stored):
    for row in stored["lines"]:
        line = CoverageLine(content=row["content"]).line

        assert keeps_everything(line, row["content"])
        assert (line.tier, line.monthly) == (row["tier"], Decimal(row["monthly"]))
