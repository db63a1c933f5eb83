"""Which documents a record calls for, and whether each is still needed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from enrollment.ledger.employee_file import COUNTING, EmployeeFile, RecordState
from enrollment.models import Dependent, ProofRequest, ProofSettings, Record
from policy.rules.codes import Event, Relationship
from policy.rules.dates import DAY
from policy.rules.elections import Person
from policy.rules.life_events import RULES

Status = ProofRequest.Status
DECIDED = (Status.APPROVED, Status.CLOSED)

FOR_A_DEPENDENT = {
    Relationship.SPOUSE: RULES[Event.MARRIAGE].proof,
    Relationship.DOMESTIC_PARTNER: "the partnership's registration, or an affidavit",
    Relationship.CHILD: "a birth certificate, or the adoption or guardianship papers",
}
#: A rule's own words are for HR, who can look some things up. A change of hours has no document at all.
FOR_AN_EVENT = {event: rule.proof for event, rule in RULES.items() if event is not Event.NEWLY_ELIGIBLE} | {
    Event.NEW_PARTNERSHIP: FOR_A_DEPENDENT[Relationship.DOMESTIC_PARTNER],
    Event.COURT_ORDER: "the court order",
    Event.MOVE: "a lease or a bill with the new address",
    Event.CHILD_TURNED_13: "the child's birth certificate",
}


def open_for(record: Record) -> list[ProofRequest]:
    """For a record that the employee has just submitted. Returns the new ones: nothing is asked for twice."""
    wanted = ProofSettings.load()
    if not (wanted.events or wanted.relationships):
        return []
    today, file = record.submitted_on, EmployeeFile.of(record.employee_id)
    opened = list(_called_for(record, file, wanted))
    for each in opened:
        each.employee, each.record = record.employee, record
        each.status_since, each.due_on = today, today + wanted.days_to_upload * DAY
        each.save()
    return opened


def _called_for(record: Record, file: EmployeeFile, wanted: ProofSettings) -> Iterator[ProofRequest]:
    asked = list(ProofRequest.objects.filter(employee=record.employee_id))
    earlier = [each for each in file.records if each.pk < record.pk and file.states[each.pk] in COUNTING]
    known = {(person.id, person.relationship) for each in earlier for person in _covered(each)}
    about = {(each.dependent.key, each.relationship): each for each in asked if each.dependent}
    new = [person for person in _covered(record) if (person.id, person.relationship) not in known]

    if record.event in wanted.events:
        event = Event(record.event)
        same = {record.pk, *(x.pk for x in earlier if (x.event, x.event_date) == (event, record.event_date))}
        if not any(each.event and each.record_id in same for each in asked):
            yield ProofRequest(event=event, document=FOR_AN_EVENT[event])
            shown = _shown_by_the_event(record, new)
            new = [person for person in new if person not in shown]
    for person in (each for each in new if each.relationship in wanted.relationships):
        if before := about.get((person.id, person.relationship)):
            # Their earlier record was denied. HR looks for the document beside this one.
            ProofRequest.objects.filter(pk=before.pk).exclude(status__in=DECIDED).update(record=record)
            continue
        dependent = Dependent.objects.get(employee=record.employee_id, key=person.id)
        document = FOR_A_DEPENDENT[person.relationship]
        yield ProofRequest(dependent=dependent, relationship=person.relationship, document=document)


def _covered(record: Record) -> list[Person]:
    return list({person.id: person for quote in record.statement.quotes for person in quote.line.people}.values())


def _shown_by_the_event(record: Record, new: list[Person]) -> list[Person]:
    """A marriage certificate shows the spouse too, and a birth certificate the baby, but neither shows a stepchild."""
    brought = [person for person in new if person.relationship is RULES[Event(record.event)].brings]
    if record.event == Event.BIRTH:
        return [person for person in brought if person.birth_date == record.event_date]
    return brought if len(brought) == 1 else []


def follow(files: dict[int, EmployeeFile], today: date) -> dict[int, list[ProofRequest]]:
    """Withdraws each that has become pointless, and opens it again if its cause returns. Returns them by employee."""
    found = defaultdict(list)
    for request in ProofRequest.objects.filter(employee__in=list(files)).exclude(status__in=DECIDED):
        # A withdrawal must not be how someone learns of a termination that is still ahead.
        is_needed = _is_needed(request, files[request.employee_id].as_told(today), today)
        if request.is_open and not is_needed:
            request.move_to(Status.WITHDRAWN, today)
        elif is_needed and not request.is_open:
            request.due_on, request.reminded_on = today + ProofSettings.load().days_to_upload * DAY, None
            request.move_to(Status.UPLOADED if request.files.filter(returned_on=None) else Status.NEEDED, today)
        found[request.employee_id].append(request)
    return found


def _is_needed(request: ProofRequest, file: EmployeeFile, today: date) -> bool:
    if request.dependent is None:
        record = next(each for each in file.records if each.pk == request.record_id)
        return file.states[record.pk] is not RecordState.DENIED and (file.last_day(record) or today) >= today
    lines = (line for year in file.years for _, line in file.lines_from(file.entries(year, *COUNTING), as_elected=True))
    covered = (person for line in lines if line.ends_on >= today for person in line.people)
    return any(person.id == request.dependent.key for person in covered)
