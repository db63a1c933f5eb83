"""Sends a scenario's turns through the same service as the chat page."""

import time
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from enrollment import turns
from enrollment.engine import Found
from enrollment.engine.markdown import bullets, paragraphs
from enrollment.engine.repairs import AskPerson
from enrollment.journeys import Moment, journey
from enrollment.models import ChatSession
from enrollment.replay.expectations import failures
from enrollment.replay.judge import Verdict, judge
from enrollment.replay.scenario import Scenario, ScriptedTurn
from policy.demo import demo_data, people
from policy.models import Employee, Employer


@dataclass
class TurnReport:
    say: str
    reply: str
    step: str
    completed: bool
    state: dict[str, Any]
    model_calls: int
    ms: float
    failures: list[str]
    #: None unless a judge was asked for and the turn has a rubric.
    verdict: Verdict | None = None
    #: The outcome and the text. None if nothing was asked.
    answer: dict[str, str] | None = None


@dataclass
class Report:
    name: str
    turns: list[TurnReport]

    @property
    def passed(self) -> bool:
        return not any(turn.failures for turn in self.turns)


def run(scenario: Scenario, *, interpreter: str | None = None, judged: bool = False) -> Report:
    """Replay against the configured database, which must already hold the demo data."""
    this_journey = journey(scenario.flow)
    employee = _employee(scenario) if this_journey.needs_employee else None
    today = scenario.today or (scenario.plans and Employer.load().demo_date) or this_journey.demo_date
    session = turns.start(scenario.flow, employee, today=today).session

    reports = []
    for scripted in scenario.turns:
        today, greeting = scripted.today or today, ""
        if scripted.new_session:
            opened = turns.start(scenario.flow, employee, today=today)
            session, greeting = opened.session, opened.reply
        session.last_active_at -= timedelta(minutes=scripted.wait_minutes)
        report = _take(session, scripted, today, greeting, interpreter)
        if judged and scripted.rubric:
            _grade(scenario.flow, report, scripted.rubric)
        reports.append(report)
    return Report(scenario.name, reports)


def _employee(scenario: Scenario) -> Employee:
    """Another employer's demo has nobody in it, so the usual demo's people can be named there too."""
    if isinstance(scenario.employee, str):
        wanted = next((each for each in people.juniper_staff() if each.employee_id == scenario.employee), None)
        employee_id = scenario.employee
    else:
        wanted = scenario.employee.snapshot()
        employee_id = wanted.employee_id
        Employee.objects.filter(employee_id=employee_id).update(**demo_data.fields_of(wanted))
    if wanted and not Employee.objects.filter(employee_id=employee_id).exists():
        demo_data.hire([wanted])
    return Employee.objects.get(employee_id=employee_id)


def _grade(flow: str, report: TurnReport, rubric: str) -> None:
    report.verdict = judge(flow, report.step, said=report.say, reply=report.reply, rubric=rubric)
    if not report.verdict.passed:
        report.failures.insert(0, f"rubric: {report.verdict.reason}")


def _take(
    session: ChatSession, scripted: ScriptedTurn, today: date, greeting: str, interpreter: str | None
) -> TurnReport:
    began, answer = time.perf_counter(), None
    try:
        result = turns.take(session, scripted.say, today=today, rate_limited=False, interpreter=interpreter)
        said, reply, flow, model_calls = result.said, result.reply, result.flow, result.model_calls
        answer = _answer(result)
    except turns.Rejected as rejected:
        said, reply, flow, model_calls = "", str(rejected), turns.load(session, Moment.current(today)), 0
    ms = round((time.perf_counter() - began) * 1000, 1)

    reply, step, state = paragraphs(greeting, reply), flow.position.step, journey(session.flow).state_view(flow)
    missed = failures(scripted.expect, step=step, reply=reply, state=state)
    return TurnReport(said, reply, step, flow.has_ended, state, model_calls, ms, missed, answer=answer)


def _answer(result: turns.Result) -> dict[str, str] | None:
    """Offered questions are buttons on the page, and so are added to the text here."""
    if not result.answers:
        return None
    offers = (call for each in result.answers for call in each.offers if not isinstance(call, AskPerson))
    text = paragraphs(*(each.text for each in result.answers), bullets(call.describe(result.flow) for call in offers))
    best = next(found for found in Found if any(each.found is found for each in result.answers))
    return {"outcome": best.value, "text": text}
