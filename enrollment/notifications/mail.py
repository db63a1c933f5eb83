"""What employees are told by email. Call each `send_` inside the transaction that stores what it reports."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from email.utils import formataddr, parseaddr
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from enrollment.ledger import revisions
from enrollment.ledger import standing as standings
from enrollment.ledger.employee_file import EmployeeFile, coverage_name
from enrollment.models import EventDecision, EvidenceDecision, Question, Record
from enrollment.notifications import addresses, outbox
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules import standing_words
from policy.rules.codes import mid_sentence
from policy.rules.money import dollars, plain
from policy.rules.standing import Standing
from policy.rules.statement import Pending, Statement, StatementRow
from policy.rules.wording import listing

#: Coverage can be ended or repriced by a slip, which HR should have time to undo before anyone hears of it.
TIME_TO_UNDO = timedelta(hours=1)
#: A termination may be entered before the employee knows of it, so its notice waits for the end of their last day.
END_OF_THE_DAY = time(17)


def compose(name: str, employee: Employee, employer: Employer, **context: Any) -> EmailMessage:
    """`email/<name>.txt` holds the subject, a blank line, and the body."""
    context |= {"employee": employee, "employer": employer, "page_url": settings.SITE_URL + reverse("benefits")}
    subject, _, body = render_to_string(f"email/{name}.txt", context).strip().partition("\n\n")
    sender = formataddr((" ".join(f"{employer.name} benefits".split()), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]))
    reply_to = [employer.hr_email] if employer.hr_email else []
    return EmailMessage(" ".join(subject.split()), f"{body}\n", sender, [employee.email], reply_to=reply_to)


def send_receipt(record: Record) -> None:
    send_receipts([record])


def send_receipts(records: Sequence[Record]) -> None:
    """In a few queries however many there are. Defaults come by the thousand, so they go behind other mail."""
    employer, reachable = Employer.load(), addresses.reachable([record.employee for record in records])
    outbox.withdraw(*(reminder_key(record.employee_id) for record in records))
    outbox.post_each(
        outbox.draft(_receipt(record, employer), record.employee, bulk=record.source == Record.Source.DEFAULT)
        for record in records
        if record.employee in reachable
    )


def reminder_key(employee_pk: int) -> str:
    return f"reminder {employee_pk}"


def _receipt(record: Record, employer: Employer) -> EmailMessage:
    statement = record.statement
    has_begun = record.starts_on <= record.submitted_on
    # Defaults are stored by the thousand, so their receipts make no queries, and tell of a catch-up without its amount.
    is_unusual = record.source != Record.Source.DEFAULT and (has_begun or record.employee.termination_date)
    rows = [
        (row.name, _without_salary(row, statement), dollars(row.per_paycheck))
        for row in statement.rows()
        if not row.is_waived
    ]
    return compose(
        "receipt",
        record.employee,
        employer,
        record=record,
        year=statement.plan_year,
        rows=rows,
        total=dollars(statement.total),
        total_now=dollars(statement.total_now),
        awaits_insurer=listing(mid_sentence(each.line.name) for each in statement.quotes if each.needs_evidence),
        notices=[each.line for each in statement.quotes if each.line.notice],
        awaits_hr=Pending.LIFE_EVENT_APPROVAL in statement.pending,
        catches_up=has_begun and statement.total_now > 0 and not is_unusual,
        consequences=_consequences(_standing(record, record.submitted_on)) if is_unusual else [],
    )


def _standing(record: Record, today: date) -> Standing:
    return standings.standing_of(record.employee, EmployeeFile.of(record.employee_id), catalogs.current(), today)


def _consequences(standing: Standing) -> list[str]:
    """What a statement or a decision does not say by itself: a catch-up, and the end of coverage."""
    check, ending = standing.next_paycheck, standing.ending
    found = [standing_words.paycheck(check)] if check and check.catch_up else []
    return [*found, *standing_words.last_days(standing, ending)] if ending else found


def _without_salary(row: StatementRow, statement: Statement) -> str:
    """Email is not private, and an amount of coverage that is a multiple of salary would give the salary away."""
    multiple = statement.elections.choice(row.benefit).multiple
    return f"{plain(multiple)} times salary" if multiple else row.choice


def send_answer(question: Question) -> bool:
    return _send("answer", question.employee, question=question)


def send_evidence_decision(decision: EvidenceDecision) -> bool:
    request, record = decision.request, decision.request.record
    context = {"decision": decision, "coverage": coverage_name(request)}
    context["consequences"] = _consequences(_standing(record, decision.decided_on))
    return _send("evidence", record.employee, **context)


def send_event_decision(decision: EventDecision) -> bool:
    record = decision.record
    beneficiaries_stand = not decision.approved and EmployeeFile.of(record.employee_id).changes_beneficiaries(record)
    standing = _standing(record, decision.decided_on)
    context = {
        "decision": decision,
        "beneficiaries_stand": beneficiaries_stand,
        "effect": standing_words.approved(standing, "Your change", record.starts_on),
        "consequences": _consequences(standing),
    }
    return _send("life_event", record.employee, **context)


def send_endings(employee_ids: Sequence[int], today: date, **signal: Any) -> None:
    """Receives `ledger.endings.changed`. Someone who has been told of an ending is told if it is taken back."""
    employees = list(Employee.objects.filter(pk__in=employee_ids).exclude(addresses.unreachable()))
    employer, drafts = Employer.load(), []
    for employee, standing in zip(employees, standings.of_each(employees, catalogs.current(), today), strict=True):
        key, ending = f"ending {employee.pk}", standing.ending
        was_unsent = outbox.withdraw(key)
        if ending and ending.costs_coverage:
            message = compose(
                "ending",
                employee,
                employer,
                last_day=ending.last_day,
                is_past=ending.last_day and ending.last_day < today,
                facts=[standing_words.why_it_ends(standing, ending), *standing_words.last_days(standing, ending)],
                next_steps=list(standing_words.what_comes_next(standing, ending)),
            )
            drafts.append(outbox.draft(message, employee, key=key, hold=_hold(ending.event_date, today, employer)))
        elif not ending and not was_unsent and (standing.in_force or standing.coming):
            message = compose("ending_withdrawn", employee, employer, rehired_on=standing.employee.rehired_on)
            drafts.append(outbox.draft(message, employee))
    outbox.post_each(drafts)


def send_address_changes(old_addresses: Mapping[int, str], **signal: Any) -> None:
    """Receives `address_changed`. The old address may be a stranger's, so it is not told the new one."""
    employer, drafts = Employer.load(), []
    for employee in Employee.objects.filter(pk__in=[pk for pk, address in old_addresses.items() if address]):
        message = compose("address_changed", employee, employer)
        message.to = [old_addresses[employee.pk]]
        # Not filed under the employee, or sending it again would turn it to their new address.
        drafts.append(outbox.draft(message, bulk=len(old_addresses) > 1))
    outbox.post_each(drafts)


def _hold(event_date: date, today: date, employer: Employer) -> timedelta:
    now = datetime.combine(today, datetime.now(ZoneInfo(employer.time_zone)).time())
    wait = datetime.combine(event_date, END_OF_THE_DAY) - now if event_date > today else TIME_TO_UNDO
    return max(wait, TIME_TO_UNDO)


def hold_longer() -> None:
    """In a large company, putting a slip right takes minutes to reach every notice."""
    later = timezone.now() + TIME_TO_UNDO
    notices = Q(key__startswith="ending ") | Q(key__startswith="revision ")
    outbox.unsent().filter(notices, due_at__range=(timezone.now(), later)).update(due_at=later)


def send_revisions(before: Mapping[int, str], today: date, why: str, **signal: Any) -> None:
    """Receives `ledger.revisions.changed`. Nobody hears of a change that is put back before its notice has left."""
    # A notice's key ends with the figures that the employee last knew.
    unsent = outbox.unsent().filter(employee__in=list(before), key__startswith="revision ")
    known = {**before, **{pk: key.split()[-1] for pk, key in unsent.values_list("employee", "key")}}
    unsent.delete()
    employer, catalog, files, drafts = Employer.load(), catalogs.current(), EmployeeFile.of_each(list(before)), []
    for employee in Employee.objects.filter(pk__in=list(before)).exclude(addresses.unreachable()):
        file = files[employee.pk]
        years = [year for year in file.years if year >= min(catalog.year_of(today), file.years[-1])]
        records = [record for year in years for record in revisions.latest_records(file, year)[:1]]
        if records and revisions.figures(file) != known[employee.pk]:
            standing = standings.standing_of(employee, file, catalog, today, ())
            check = standing.next_paycheck
            context: dict[str, Any] = {"why": why, "statements": [_in_brief(file, record) for record in records]}
            context["consequences"] = [standing_words.paycheck(check)] if check else []
            message, key = compose("revision", employee, employer, **context), f"revision {known[employee.pk]}"
            drafts.append(outbox.draft(message, employee, key=key, hold=TIME_TO_UNDO, bulk=True))
    outbox.post_each(drafts)


def _in_brief(file: EmployeeFile, record: Record) -> dict[str, Any]:
    statement, prices = file.shown(record), file.prices(record)
    return {
        "year": statement.plan_year,
        "starts_on": max([statement.starts_on, *(each.starts_on for each in prices[-1:])]),
        "rows": [(row.name, dollars(row.per_paycheck)) for row in statement.rows() if not row.is_waived],
        "total": dollars(statement.total),
        "has_coverage": bool(file.timeline(statement.plan_year)),
    }


def _send(name: str, employee: Employee, **context: Any) -> bool:
    if not addresses.is_reachable(employee):
        return False
    outbox.post(compose(name, employee, Employer.load(), **context), employee)
    return True
