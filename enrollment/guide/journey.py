"""The benefits journey: what the enrollment flow reads from the database, and what it stores."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from enrollment.answers import documents
from enrollment.engine import Effect, Position, Reading
from enrollment.engine.flow import Json
from enrollment.guide import reader as reader
from enrollment.guide.context import Acknowledge, Context, CreateRecord, NoteUnanswered, OpenQuestion
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.guards import BenefitsGuards
from enrollment.guide.state_view import state_view
from enrollment.guide.states import ReviewState
from enrollment.guide.steps import tickets
from enrollment.journeys import Conflict, Journey, Moment, Outdated
from enrollment.ledger import coworkers, notices, records
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.ledger.standing import standing_of
from enrollment.models import ChatSession, Question, Record, UnansweredQuestion
from enrollment.notifications import mail
from enrollment.proofs import reminders
from policy import catalog as catalogs
from policy.demo import demo_data
from policy.models import Employee
from policy.rules.case import History
from policy.rules.codes import Event
from policy.rules.eligibility import Request
from policy.rules.standing import OnFile

BENEFITS = "benefits"


def context_for(employee: Employee, moment: Moment, **session: Any) -> Context:
    catalog = catalogs.current(moment.employer)
    if any(each.starts_on <= moment.today for each in catalog.years.values()):
        # Once a plan year has begun nearly everyone has a record, so asking first would only add a query.
        file = EmployeeFile.of_each([employee.pk]).get(employee.pk) or EmployeeFile(employee.pk)
    else:
        file = EmployeeFile.of(employee.pk)
    standing = standing_of(employee, file.as_told(moment.today), catalog, moment.today)
    return Context(
        catalog=catalog,
        employee=standing.employee,
        today=moment.today,
        now=moment.now,
        history=coworkers.with_spouse(standing.history, employee, catalog, moment.today),
        on_file=standing.on_file,
        records=len(file.records),
        library=documents.library(catalog),
        tickets_today=lambda: Question.waiting_from(employee, moment.today),
        signed_in_with=moment.signed_in_with,
        **session,
    )


def _staged(context: Context, request: Request) -> Context:
    """HR previews an occasion whenever it likes, so the date, and a new hire's start, are made to suit it."""
    plan_year, employee = context.catalog.years.get(request.plan_year or 0), context.employee
    # Payroll knows only the real date, so a staged one has no paychecks to show.
    context = replace(context, on_file=replace(context.on_file, forecast=OnFile().forecast))
    if plan_year is None:
        return replace(context, request=request)
    if request.event is Event.OPEN_ENROLLMENT:
        today = min(max(context.today, plan_year.enrollment_opens), plan_year.enrollment_closes)
    else:
        today = context.today if plan_year.starts_on <= context.today <= plan_year.ends_on else plan_year.starts_on
    if request.event is Event.NEW_HIRE:
        context, employee = replace(context, history=History(), on_file=OnFile()), employee.but(hire_date=today)
    request = request.but(event_date=request.event_date or today) if request.event.is_life_event else request
    return replace(
        context, today=today, employee=employee.but(hire_date=min(employee.hire_date, today)), request=request
    )


def _owner(session: ChatSession) -> Employee:
    if session.employee is None:
        raise ValueError("A benefits session belongs to an employee.")
    return session.employee


class BenefitsJourney(Journey[BenefitsFlow]):
    prompts = Path(__file__).parent / "prompts"
    guards = BenefitsGuards()
    needs_employee = True
    demo_date = demo_data.DEMO_DATE

    def flow(
        self, session: ChatSession, position: Position | None, saved: dict[str, Json], moment: Moment
    ) -> BenefitsFlow:
        preview = session.previewed_by_id is not None
        employee = _owner(session)
        acknowledged = cache(lambda: set(notices.acknowledged(employee.pk).values_list("version", flat=True)))
        context = context_for(
            employee,
            moment,
            session_key=str(session.key),
            preview=preview,
            acknowledged=tuple if preview else acknowledged,
        )
        if session.preview_request:
            context = _staged(context, Request.model_validate(session.preview_request))
        return BenefitsFlow(context, position, saved)

    def read(self, text: str, flow: BenefitsFlow) -> Reading:
        return tickets.awaited(text, reader.read(text, flow), flow)

    def apply(self, effect: Effect, session: ChatSession, flow: BenefitsFlow) -> None:
        employee = _owner(session)
        if isinstance(effect, OpenQuestion):
            Question.objects.create(
                ticket=effect.ticket, employee=employee, step=effect.step, text=effect.text, asked_on=flow.context.today
            )
        elif isinstance(effect, NoteUnanswered):
            UnansweredQuestion.note(effect.text, had_offers=effect.had_offers)
        elif isinstance(effect, Acknowledge):
            notices.acknowledge(employee.pk, effect.versions, flow.context.now, flow.context.signed_in_with)
        elif isinstance(effect, CreateRecord):
            # HR may have required a notice since the turn began.
            if catalogs.current().version != flow.context.catalog.version:
                raise Outdated
            try:
                record = records.submit(
                    employee.pk,
                    flow.case,
                    effect.statement,
                    sequence=effect.sequence,
                    source=Record.Source.CHAT,
                    session=session,
                    signed_in_with=flow.context.signed_in_with,
                    waiver_reason=effect.waiver_reason,
                    **effect.terms.model_dump(),
                )
            except records.Outdated as outdated:
                raise Outdated from outdated
            except records.Overtaken as overtaken:
                raise Conflict from overtaken
            mail.send_receipt(record)
            reminders.ask(record)

    def note_shown(self, session: ChatSession, flow: BenefitsFlow) -> None:
        if flow.current.name == ReviewState.step and not flow.context.preview:
            notices.offer(_owner(session).pk, [each.id for each in flow.notices()], flow.context.now)

    def state_view(self, flow: BenefitsFlow) -> Json:
        return state_view(flow)

    def load_demo(self) -> None:
        demo_data.load()

    def is_outdated(self, session: ChatSession, flow: BenefitsFlow) -> bool:
        if flow.record:
            return flow.record_is_overtaken
        return session.version == 0 and not session.messages.filter(text__startswith=flow.greeting()).exists()

    def session_fields(self, flow: BenefitsFlow) -> dict[str, Any]:
        if flow.record or not flow.has_case:
            return {"has_unsubmitted_answers": False}
        return {
            "plan_year_id": flow.context.catalog.year_ids[flow.case.plan_year.year],
            "has_unsubmitted_answers": bool(flow.saved) and flow.has_changes(),
        }
