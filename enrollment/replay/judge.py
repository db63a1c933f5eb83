"""A model grades a reply against its turn's rubric."""

import json
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from enrollment.engine import Tool
from enrollment.interpreters.model.caller import Caller, is_paused
from enrollment.interpreters.model.exchange import Failure, Outcome, Request, Said
from enrollment.interpreters.model.prompts import prompt
from enrollment.models import ModelCall


class Grade(Tool):
    """Give the reason in one sentence, then the verdict."""

    reason: str
    passed: bool


@dataclass(frozen=True)
class Verdict:
    passed: bool
    reason: str


def judge(flow: str, step: str, *, said: str, reply: str, rubric: str) -> Verdict:
    """A reply that could not be graded has not passed."""
    from enrollment.interpreters.model import client

    if is_paused():
        return Verdict(False, "not graded: the model could not be reached just before")
    material = json.dumps({"message": said, "reply": reply, "rubric": rubric}, ensure_ascii=False)
    tools = (client.schema(Grade, Grade.tool_name),)
    request = Request(
        prompt(Path(__file__).parent, "judge"), (Said("user", material),), tools, must_call=True, temperature=0
    )
    caller = Caller(flow)
    try:
        answer, row = caller.ask(request, tier="intake", step=step, purpose=ModelCall.Purpose.JUDGE)
        try:
            grade = Grade.model_validate_json(answer.calls[0].arguments if answer.calls else "")
        except ValidationError:
            row.outcome = Outcome.INVALID_ARGUMENTS
            raise Failure(Outcome.INVALID_ARGUMENTS) from None
    except Failure as failure:
        return Verdict(False, f"not graded: {str(failure).lower()}; check_model says more")
    finally:
        ModelCall.objects.bulk_create(caller.calls)
    return Verdict(grade.passed, grade.reason)
