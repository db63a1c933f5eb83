"""The side panel of the benefits chat: where the employee stands, and what they have chosen."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.presenter.phrases import count
from enrollment.guide.states import SubmittedRecord
from enrollment.guide.steps.base import BenefitsStep
from enrollment.guide.steps.review import EnrollmentReviewStep
from policy.rules.dates import long_date
from policy.rules.money import ZERO, dollars
from policy.rules.statement import StatementRow


@dataclass(frozen=True)
class Line:
    text: str
    cost: str = ""


@dataclass(frozen=True)
class Stage:
    step: str
    title: str
    lines: tuple[Line, ...]
    is_done: bool
    is_current: bool
    may_change: bool


@dataclass(frozen=True, kw_only=True)
class Standing:
    year: str
    status: str
    #: Whether there is something that the employee has yet to submit.
    is_unfinished: bool = False
    detail: str = ""
    total: str = ""
    total_note: str = ""
    #: Without coverage that waits for the insurer, if that differs.
    total_now: str = ""
    deadline: str = ""
    time_left: str = ""
    done: str = ""
    stages: str = ""


def stages(flow: BenefitsFlow) -> list[Stage]:
    steps = [step for step in flow.steps.values() if isinstance(step, BenefitsStep)]
    if flow.record:
        # The window may have closed since, so nothing here may depend on there being a case.
        found = [(step, _lines(step)) for step in steps]
        return [Stage(step.name, step.heading(), lines, True, False, False) for step, lines in found if lines]
    if flow.has_ended:
        return []
    if not flow.has_case:
        return [
            Stage(step.name, step.heading(), (), False, step is flow.current, False) for step in steps if step.applies()
        ]
    return [_stage(flow, step) for step in steps if step.applies() or (flow.rows() and step.rows())]


def _stage(flow: BenefitsFlow, step: BenefitsStep[Any]) -> Stage:
    is_current, is_done = step is flow.current, step.is_complete()
    if isinstance(step, EnrollmentReviewStep):
        is_done = not flow.has_changes()
        may_open = not is_done
    else:
        may_open = is_done
    may_change = may_open and not is_current and flow.may_visit(step)
    return Stage(step.name, step.heading(), _lines(step), is_done, is_current, may_change)


def _lines(step: BenefitsStep[Any]) -> tuple[Line, ...]:
    if rows := step.rows() if step.flow.rows() else []:
        is_alone = len(rows) == 1 and rows[0].name == step.heading()
        return tuple(
            Line(_row_text(row, alone=is_alone), dollars(row.per_paycheck) if row.per_paycheck else "") for row in rows
        )
    answer = step.answer() if step.flow.has_case else ""
    return (Line(answer),) if answer else ()


def _row_text(row: StatementRow, *, alone: bool) -> str:
    return row.choice if alone or row.name.lower() in row.choice.lower() else f"{row.name}: {row.choice}"


def standing(flow: BenefitsFlow, progress: list[Stage]) -> Standing:
    if flow.record:
        return _submitted(flow.record, is_preview=flow.context.preview)
    plan_year, today = flow.plan_year, flow.context.today
    year = str(plan_year.year) if plan_year else ""
    stands = "What you submitted earlier stands." if flow.is_enrolled else ""
    if flow.has_ended:
        return Standing(year=year, status="Enrollment isn't open to you", detail=stands)
    if not flow.has_case:
        closes = plan_year.enrollment_closes if plan_year and plan_year.is_open(today) else None
        return Standing(
            year=year,
            status="Enrolled" if stands else "Not submitted yet",
            is_unfinished=not stands,
            detail=stands,
            total="" if stands else dollars(ZERO),
            total_note="so far",
            deadline=f"Open enrollment ends {long_date(closes)}" if closes else "",
            time_left=_time_left(closes, today),
            done="0",
            stages=str(len(progress)),
        )

    held, statement, deadline = flow.held_statement(), flow.statement(), flow.case.window.deadline
    is_unfinished = flow.has_changes()
    if held is None:
        status, detail = "Not submitted yet", ""
    elif is_unfinished:
        status = "Unsubmitted change"
        detail = f"Your current enrollment stands, at {dollars(held.total)} a paycheck, until you submit this change."
    else:
        status, detail = "Enrolled", "Your enrollment stands, with no unsubmitted change."
    return Standing(
        year=year,
        status=status,
        is_unfinished=is_unfinished,
        detail=detail,
        total=dollars(statement.total),
        total_note="" if all(stage.is_done for stage in progress[:-1]) else "so far",
        total_now=dollars(statement.total_now) if statement.total_now != statement.total else "",
        deadline=f"{'Submit' if is_unfinished else 'Change'} by {long_date(deadline)}" if deadline else "",
        time_left=_time_left(deadline, today),
        done=str(sum(stage.is_done for stage in progress)),
        stages=str(len(progress)) if is_unfinished else "",
    )


def _submitted(record: SubmittedRecord, *, is_preview: bool) -> Standing:
    statement = record.statement
    return Standing(
        year=str(statement.plan_year),
        status="Preview finished" if is_preview else "Submitted",
        detail="No record was created." if is_preview else f"Confirmation number {record.id}",
        total=dollars(statement.total),
        total_note="as elected",
        deadline=f"Starts {long_date(statement.starts_on)}",
    )


def _time_left(deadline: date | None, today: date) -> str:
    if deadline is None:
        return ""
    return "Last day" if deadline == today else f"{count((deadline - today).days, 'day')} left"
