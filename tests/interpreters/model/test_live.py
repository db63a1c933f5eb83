"""The only test that calls a real model. It runs when OPENAI_API_KEY is set, and costs about 45 calls."""

import pytest
from django.conf import settings as configured

from enrollment.models import ModelCall, Record
from enrollment.replay import output, runner, scenario


@pytest.mark.live
@pytest.mark.skipif(
    not configured.LIVE_OPENAI_API_KEY, reason="OPENAI_API_KEY is not set, so there is no model to call"
)
def test_a_real_model_guides_and_grades_the_22_turns(demo, settings):
    settings.OPENAI_API_KEY = settings.LIVE_OPENAI_API_KEY
    report = runner.run(scenario.read(scenario.DEFAULT_FILE)[0], interpreter="model", judged=True)

    assert report.passed, output.as_transcript(report)
    assert Record.objects.get(public_id=report.turns[-1].state["record"]["id"])
    # The built-in interpreter can pass on its own, so this shows that the model did the reading.
    assert ModelCall.objects.filter(purpose="read", outcome="used").count() >= 20
