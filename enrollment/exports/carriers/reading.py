"""From coverage lines to a carrier's members."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from django.db.models import Q

from enrollment.exports import roster
from enrollment.exports.carriers.members import (
    OPEN,
    SUBSCRIBER,
    Address,
    Details,
    Household,
    Member,
    Reason,
    Span,
    Terms,
)
from enrollment.models import CoverageEnding, CoverageLine, Dependent, Record
from enrollment.payroll.entries import sort_key
from policy.directory.ssns import Kept, Who
from policy.models import Carrier, Employee
from policy.models.people import ADDRESS
from policy.rules.catalog import Catalog
from policy.rules.codes import PAY, PEOPLE, Event
from policy.rules.dates import DAY
from policy.rules.lines import Line

#: A child's last day is known a year ahead, which is further than carriers take a date.
NOTICE_OF_AGING_OUT = timedelta(60)
#: Coverage ends within this long of a divorce.
SOON_AFTER = timedelta(62)
ARRIVALS = {Event.BIRTH: Reason.BIRTH, Event.ADOPTION: Reason.ADOPTION, Event.MARRIAGE: Reason.MARRIAGE}
LEVELS = {(False, False): "EMP", (True, False): "ESP", (False, True): "ECH", (True, True): "FAM"}


@dataclass
class Story:
    """What explains the starts and ends of one household's coverage."""

    endings: list[CoverageEnding] = field(default_factory=list)
    #: Each life event, with its date and the day that its changes start.
    events: list[tuple[str, date, date]] = field(default_factory=list)
    #: The last plan year for which they have made their choices.
    chosen_through: int = 0

    def began_by(self, day: date) -> Reason:
        found = (ARRIVALS.get(Event(event)) for event, happened, starts in self.events if happened <= day <= starts)
        return next(filter(None, found), Reason.ENROLLMENT)

    def ending_on(self, day: date) -> CoverageEnding | None:
        return next((each for each in self.endings if each.event_date <= day <= each.last_day), None)

    def ended_by(self, day: date, relationship: str) -> Reason:
        for event, happened, _ in self.events if relationship != "employee" else ():
            if event == Event.DEATH_OF_DEPENDENT and happened == day:
                return Reason.DEATH
            if event == Event.DIVORCE and relationship != "child" and happened - DAY <= day <= happened + SOON_AFTER:
                return Reason.DIVORCE
        ending = self.ending_on(day)
        if ending is None or ending.reason != CoverageEnding.Reason.LEFT:
            return Reason.COVERAGE_ENDED
        if ending.by_death:
            return Reason.DEATH if relationship == "employee" else Reason.COVERAGE_ENDED
        return Reason.JOB_ENDED


def address_of(person: Employee | Dependent) -> Address:
    return Address(*(getattr(person, name) for name in ADDRESS))


@dataclass(frozen=True)
class Reader:
    catalog: Catalog
    carrier: Carrier
    as_of: date

    def households(self, employees: Sequence[Employee], ssns: dict[Who, Kept]) -> dict[str, Household]:
        """Every year's coverage, since a first covered day may lie in any of them."""
        # It goes by the plan's carrier now, since HR may name one after people have enrolled.
        ours = Q(plan__carrier=self.carrier) | Q(benefit__in=self.carrier.accounts)
        lines_of = roster.lines_of(CoverageLine.objects.current().filter(ours), employees)
        dependents = {(x.employee_id, x.key): x for x in Dependent.objects.filter(employee__in=list(lines_of))}
        stories, found = _stories(list(lines_of)), {}
        for employee in (each for each in employees if each.pk in lines_of):
            lines = list(self._without_distant_birthdays(lines_of[employee.pk]))
            disabled = {person.id: person.disabled for line in lines for person in line.people}
            household: Household = {}
            for key, spans in self._spans(employee, lines, stories[employee.pk]).items():
                own: dict[str, Any]
                if key == SUBSCRIBER:
                    by_pay = any(span.goes_by_pay for span in spans)
                    person: Employee | Dependent = employee
                    own = {"hire_date": employee.hire_date, "salary": employee.annual_salary if by_pay else None}
                else:
                    person = dependents[employee.pk, key]
                    own = {"dependent_id": person.pk, "disabled": disabled[key]}
                details = Details(
                    *(person.first_name, person.last_name, person.birth_date, person.sex),
                    relationship=getattr(person, "relationship", "employee"),
                    address=address_of(person),
                    ssn=kept.id if (kept := ssns.get((employee.pk, key))) else None,
                    **own,
                )
                household[key] = Member(details, tuple(self._ended(x, details, stories[employee.pk]) for x in spans))
            found[employee.employee_id] = household
        return found

    def _without_distant_birthdays(self, lines: list[Line]) -> Iterator[Line]:
        """A child who ages out long after this file stays on the plan in it."""
        latest: dict[tuple[str, str], Line] = {}
        for line in lines:
            before = latest.get((line.benefit, line.plan_code))
            if before and before.ends_on + DAY == line.starts_on:
                far = self.as_of + NOTICE_OF_AGING_OUT
                if aging := [x for x in before.people if x.last_day and far < x.last_day < line.starts_on]:
                    line = line.but(people=(*line.people, *aging))
            latest[line.benefit, line.plan_code] = line
            yield line

    def _spans(self, employee: Employee, lines: list[Line], story: Story) -> dict[str, list[Span]]:
        found: dict[str, list[Span]] = defaultdict(list)
        for line in sorted(lines, key=lambda each: (sort_key(each.benefit), each.starts_on)):
            code = self._code(line, employee)
            for person in line.members:
                spans, terms = found[person or SUBSCRIBER], _terms(line, is_subscriber=person is None)
                last = spans[-1] if spans else None
                if last and (*last[:3], last.ends_on + DAY) == (line.benefit, line.plan_code, code, line.starts_on):
                    later = (terms,) * (terms[1:] != last.terms[-1][1:])
                    spans[-1] = last._replace(terms=(*last.terms, *later), ends_on=line.ends_on)
                else:
                    # Imported coverage keeps its original day only until its first break.
                    is_first = last is None or last.benefit != line.benefit
                    first = terms._replace(starts_on=line.began_on(person or SUBSCRIBER)) if is_first else terms
                    began_by = story.began_by(first.starts_on)
                    span = Span(line.benefit, line.plan_code, code, (first,), line.ends_on, began_by)
                    spans.append(span._replace(goes_by_pay=line.kind == PAY))
        return found

    def _code(self, line: Line, employee: Employee) -> str:
        benefit = self.catalog.years[self.catalog.year_of(line.starts_on)].by_code.get(line.benefit)
        if plan := benefit and benefit.plan(line.plan_code):
            return (plan.carrier_code or plan.code) + plan.subgroups.get(employee.employee_class, "")
        return line.plan_code

    def _ended(self, span: Span, details: Details, story: Story) -> Span:
        """Lines stop with their plan year. Coverage stops there only once it is known not to go on."""
        year = self.catalog.years[self.catalog.year_of(span.ends_on)]
        may_go_on = self.as_of <= span.ends_on == year.ends_on and story.chosen_through <= year.year
        if may_go_on and not story.ending_on(span.ends_on):
            return span._replace(ends_on=OPEN)
        return span._replace(ended_by=story.ended_by(span.ends_on, details.relationship))


def _terms(line: Line, *, is_subscriber: bool) -> Terms:
    amount = line.annual if line.is_account else line.cover_in_force if line.amount else None
    if not is_subscriber or line.kind not in (PEOPLE, PAY):
        return Terms(line.starts_on, amount=amount)
    children = sum(person.is_child for person in line.people)
    level = "E1D" if line.tier.dependents == 1 else LEVELS[len(line.people) > children, children > 0]
    return Terms(line.starts_on, line.tier.code if line.kind == PEOPLE else "", level, amount)


def _stories(employees: list[int]) -> dict[int, Story]:
    stories: dict[int, Story] = defaultdict(Story)
    for ending in CoverageEnding.objects.filter(employee__in=employees, voided_on=None):
        stories[ending.employee_id].endings.append(ending)
    in_force = Q(needs_approval=False, waits_for=None) | Q(event_decision__approved=True)
    records = Record.objects.filter(in_force, employee__in=employees).order_by("-pk")
    columns = "employee", "plan_year__year", "event", "event_date", "starts_on"
    for employee, year, event, happened, starts_on in records.values_list(*columns):
        story = stories[employee]
        story.chosen_through = max(story.chosen_through, year)
        if happened:
            story.events.append((event, happened, starts_on))
    return stories
