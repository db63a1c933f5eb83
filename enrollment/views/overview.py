"""The side panel of the benefits chat: where the employee stands, and what they have chosen."""

from dataclasses import dataclass
from typing import Any

from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.presenter import review
from enrollment.guide.states import SubmittedRecord
from enrollment.guide.steps.base import BenefitsStep, changeable_steps
from enrollment.guide.steps.review import EnrollmentReviewStep
from policy.rules import standing_words
from policy.rules.dates import long_date
from policy.rules.money import dollars
from policy.rules.standing import Standing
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
class Summary:
    year: str
    status: str
    #: Whether the employee has something to submit, or does not have the coverage that they chose.
    is_unfinished: bool = False
    is_draft: bool = False
    detail: str = ""
    total: str = ""
    total_note: str = ""
    by_month_and_year: tuple[str, ...] = ()
    #: When some coverage is not yet in force: the total with or without it, in words.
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
    if not flow.has_case and not flow.context.standing.openings:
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
        # Someone who is enrolled is offered only what their reason for coming lets them change.
        may_open = is_done and (not flow.case.held or step in changeable_steps(flow))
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


def summary(flow: BenefitsFlow, progress: list[Stage]) -> Summary:
    if flow.record:
        return _submitted(flow.record, is_preview=flow.context.preview)
    standing = flow.context.standing
    if not flow.has_case:
        return _on_file(standing, progress)
    held, statement, window = flow.held_statement(), flow.statement(), flow.case.window
    is_unfinished, is_settled = flow.has_changes(), False
    if held is None:
        status, detail = "Not submitted yet", ""
    elif is_unfinished:
        status = "Unsubmitted change"
        detail = f"Your current enrollment stands, at {dollars(held.total)} a paycheck, until you submit this change."
    else:
        status, detail, is_settled = standing_words.status(standing, window.year)
    # A draft leads with what was asked for, and coverage that is held with what is being paid.
    awaited = review.what_extra_coverage_awaits(statement)
    total, other = statement.total, f"{dollars(statement.total_now)} until {awaited}"
    if not is_unfinished:
        total, other = statement.total_now, f"{dollars(statement.total)} once {awaited}"
    deadline, is_running = window.deadline, total == statement.total and not standing.ending
    return Summary(
        year=str(window.year),
        status=status,
        is_unfinished=not is_settled,
        is_draft=is_unfinished,
        detail=detail,
        total=dollars(total),
        total_note="" if all(stage.is_done for stage in progress[:-1]) else "so far",
        by_month_and_year=review.by_month_and_year(flow.case, statement) if statement.total > 0 and is_running else (),
        total_now=other if statement.total_now != statement.total else "",
        deadline=f"{'Submit' if is_unfinished else 'Change'} by {long_date(deadline)}" if deadline else "",
        time_left=standing_words.time_left(deadline, standing.today) if deadline else "",
        done=str(sum(stage.is_done for stage in progress)),
        stages=str(len(progress)) if is_unfinished else "",
    )


def _on_file(standing: Standing, progress: list[Stage]) -> Summary:
    """While no occasion is in hand."""
    window = next(iter(standing.openings), None)
    if (year := window.year if window else next(iter(standing.years), None)) is None:
        return Summary(year="", status="Not open")
    status, deadline = standing_words.status(standing, year), window.deadline if window else None
    check = standing.next_paycheck if standing.ending else None
    return Summary(
        year=str(year),
        status=status.label,
        is_unfinished=not status.is_settled,
        detail=status.sentence,
        total=dollars(check.total) if check else "",
        deadline=f"Submit by {long_date(deadline)}" if deadline else "",
        time_left=standing_words.time_left(deadline, standing.today) if deadline else "",
        done="0",
        stages=str(len(progress)) if window and progress else "",
    )


def _submitted(record: SubmittedRecord, *, is_preview: bool) -> Summary:
    statement = record.statement
    return Summary(
        year=str(statement.plan_year),
        status="Preview finished" if is_preview else "Submitted",
        detail="No record was created." if is_preview else f"Confirmation number {record.id}",
        total=dollars(statement.total),
        total_note="as elected",
        deadline=f"Starts {long_date(statement.starts_on)}",
    )
