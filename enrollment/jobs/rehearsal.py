"""What a draft of next year's plans would do to each employee. It renews them as the default would."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from enrollment.ledger import defaults
from enrollment.ledger.employee_file import EmployeeFile
from policy import catalog as catalogs
from policy.edits.rehearsal import Member, Result, Row
from policy.models import Employee, Employer
from policy.rules import default_election, eligibility, renewal
from policy.rules.case import Case, History
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ADJUSTMENT, DefaultElection, Event
from policy.rules.coverage import Entry
from policy.rules.dates import month_end
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.lines import Line
from policy.rules.money import ZERO
from policy.rules.refusals import Reason, Refused
from policy.rules.renewal import Cost
from policy.rules.statement import Statement, verify
from policy.rules.wording import Wording, listing


def rehearse(draft: PlanYear, employee_ids: Sequence[int], **signal: Any) -> Result:
    """Receives `policy.edits.rehearsal.rehearsed`."""
    on_file, today = catalogs.current(), Employer.load().today()
    years = {**on_file.years, draft.year: draft.but(default_election=DefaultElection.KEEP)}
    catalog = replace(on_file, years=dict(sorted(years.items())), unready=on_file.unready - {draft.year})
    people, result = list(Employee.objects.filter(pk__in=employee_ids)), Result()
    for employee, file, history in defaults.histories(people, EmployeeFile.of_each(employee_ids), catalog, today):
        _Renewal(employee, file, history, catalog, draft.year, today).add_to(result)
    return result


class _Renewal:
    def __init__(
        self, employee: Employee, file: EmployeeFile, history: History, catalog: Catalog, year: int, today: date
    ) -> None:
        self.employee, self.snapshot, self.file = employee, employee.snapshot(), file
        self.catalog, self.today = catalog, today
        self.old, self.new = catalog.years[year - 1], catalog.years[year]
        self.this_year = history.of(year - 1).elections or Elections()
        # What they have already chosen for the draft's year is kept too, but priced afresh.
        self.kept = history.of(year).elections or history.of(year - 1).elections
        self.history = replace(history, years={key: each for key, each in history.years.items() if key != year})
        self.held = [line for line in history.of(year - 1).lines if line.covers(self.old.ends_on)]

    def add_to(self, result: Result) -> None:
        old_key, new_key = self.old.schedule_key(self.snapshot), self.new.schedule_key(self.snapshot)
        now = renewal.per_paycheck(self.held, self.old.ends_on, len(self.old.dates_of(old_key)) or 1)
        member, lines, facts = Member(self.employee.pk, str(self.employee), now, ZERO), [], self.this_year.hsa_facts
        try:
            statement, lost = self._renewed()
        except Refused as refused:
            why = Wording().reason(refused)
            if refused.reason not in defaults.NOT_ELIGIBLE:
                result.unpriced += [member._replace(notes=(_unpriced(refused, self.new) or why,))] * bool(self.held)
                return
            member = member._replace(losses=(f"Is not eligible for benefits in {self.new.year}.",))
        else:
            lines, facts = self._lines(statement), statement.elections.hsa_facts
            member = member._replace(
                then=sum((each.per_paycheck_now for each in statement.quotes if not each.line.is_account), ZERO),
                losses=tuple(self._losses(statement, lost)),
                notes=tuple(defaults.changes(self.this_year, [x for x in self.held if not x.is_account], statement)),
            )
        then = renewal.costs(lines, self.new, new_key, facts)
        if not self.held:
            result.joiners += bool(lines)
            result.joiners_cost = sum(then.values(), result.joiners_cost)
            return
        before = renewal.costs(
            renewal.for_a_whole_year(self.held, self.old), self.old, old_key, self.this_year.hsa_facts
        )
        names = {each.code: each.name for each in (*self.old.deducted, *self.new.deducted)}
        result.members.append(member)
        for code in before | then:
            result.add(Row(names.get(code, code), before.get(code, Cost()), then.get(code, Cost()), code))

    def _renewed(self) -> tuple[Statement, dict[str, Refused]]:
        request = Request(event=Event.OPEN_ENROLLMENT, plan_year=self.new.year)
        day = max(self.today, self.new.enrollment_opens)
        window = eligibility.decide(self.catalog, self.snapshot, request, day, self.history, late_ok=True, by_hr=True)
        case = Case(plan_year=self.new, employee=self.snapshot, today=self.today, window=window, history=self.history)
        default = default_election.decide(case, self.kept)
        return verify(case, default.elections, needs_beneficiaries=False), default.lost

    def _lines(self, statement: Statement) -> list[Line]:
        left = self.snapshot.termination_date
        entry = Entry(0, statement, last_day=left and month_end(left), last_day_worked=left)
        return [line for _, line in self.file.lines_from([entry])]

    def _losses(self, statement: Statement, lost: dict[str, Refused]) -> Iterator[str]:
        gone = [each for each in self.held if each.benefit in lost and not each.is_account and each.kind != ADJUSTMENT]
        yield from defaults.losses(self.new, gone, statement, lost)
        if given := [quote.line.plan_name for each in gone if (quote := statement.quote(each.benefit))]:
            yield f"Gets the default instead: {listing(given)}."


def _unpriced(refused: Refused, draft: PlanYear) -> str:
    """The usual wording of these speaks to the employee."""
    return {
        Reason.NO_PAY_CALENDAR: f"{draft.year} has no pay calendar for their pay frequency.",
        Reason.UNKNOWN_CLASS: f"Their class is not one of {draft.year}'s.",
    }.get(refused.reason, "")
