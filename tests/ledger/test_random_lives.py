"""Random families through the chat, HR's decisions and the next open enrollment.

BENEFITS_RANDOM_YEARS sets how many years for each case. A life is two of them.
"""

from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse

from benefits_site.sign_in.accounts import user_for
from enrollment.exports import roster
from enrollment.ledger import standing
from enrollment.ledger.employee_file import RecordState
from enrollment.models import Dependent
from enrollment.payroll import runs
from policy import catalog as catalogs
from policy.rules.codes import MEDICAL, PEOPLE, EventStart
from policy.rules.identity import ids_of
from policy.rules.lines import line_on
from policy.rules.money import dollars, to_cents
from tests.filings.against_the_roster import check_filings
from tests.ledger.desk import add_next_year
from tests.ledger.random_life import RandomLife
from tests.ledger.test_random_years import YEARS, juniper_from

CASES = [(1, EventStart.FIRST_OF_NEXT_MONTH), (7, EventStart.REQUEST_DATE), (1, EventStart.EVENT_DATE)]


@pytest.mark.parametrize(("month", "start"), CASES)
@pytest.mark.parametrize("number", range(YEARS // 2))
def test_coverage_has_a_cause_and_every_view_of_it_agrees(employer, client, month, start, number):
    plans = juniper_from(month)
    first = employer(plans.but(year=plans.year.but(life_event_start=start)))
    add_next_year(first.enrollment_opens + timedelta(365), first.enrollment_closes + timedelta(365))
    years = [catalogs.current().years[first.year + step] for step in (0, 1)]

    life = RandomLife(*years, Random(f"{month} {start} {number}"), number)

    for _ in life.play():
        own, file = standing.today_of(life.employee)
        check_causes(life, own, file)
        check_roster(life, own)
        check_statements(life, own, file)
        check_payroll(life, own)

    check_filings(life.employee)
    client.force_login(user_for(life.employee))
    page = client.get(reverse("benefits")).text
    assert all(person.name in page for line in own.in_force for person in line.people)
    assert dollars(abs(own.next_paycheck.total)) in page


def check_causes(life, own, file):
    tasks = " ".join(task.detail for task in life.tasks("review"))
    for day in life.days_that_matter():
        year = own.catalog.year_of(day)
        # What is carried into a year waits with any event that is waiting there.
        if any(each.source == "carried" for each in file.of_year(year, RecordState.WAITING)):
            continue
        line = line_on(own.lines_of(year), MEDICAL, day)
        unexplained = ids_of(line.people if line else ()) ^ life.should_be_covered(day, file)
        # Two spouses, one of them from an event that HR denied, are for HR to sort out.
        unexplained -= {key for key in unexplained if not life.born[key].is_child and f"the {year} election" in tasks}
        assert not unexplained, (life.employee.last_name, day, [life.born[key] for key in unexplained])


def check_roster(life, own):
    keys = dict(Dependent.objects.filter(employee=life.employee).values_list("pk", "key"))
    rows = [row for row in roster.rows(own.today) if row.employee_id == life.employee.employee_id]
    on_the_page = {(line.benefit, each.id, each.name) for line in own.in_force for each in line.people}

    assert {(row.benefit, keys[row.dependent_id], row.name) for row in rows if row.dependent_id} == on_the_page
    assert {row.benefit for row in rows} == {line.benefit for line in own.in_force if not line.is_account}


def check_statements(life, own, file):
    """A year's last statement says what that year ends with, unless it starts too late to reach it."""
    for plan_year in life.years:
        records = file.of_year(plan_year.year, RecordState.IN_FORCE)
        if not records or any(each.statement.last_start > plan_year.ends_on for each in records):
            continue
        for quote in (each for each in file.statement(records[-1]).quotes if each.line.kind == PEOPLE):
            line = line_on(own.lines_of(plan_year.year), quote.line.benefit, plan_year.ends_on)
            staying = {each.role for each in quote.line.people if each.is_covered_on(plan_year.ends_on)}
            assert (line.plan_code, {each.role for each in line.people}) == (quote.line.plan_code, staying)


def check_payroll(life, own):
    if (paycheck := own.next_paycheck) is None:
        return
    exported = life.paycheck(paycheck.pay_date)

    assert sum(exported.values()) == paycheck.total == sum(each.amount for each in runs.preview(paycheck.pay_date))
    for line in (each for each in own.on_file.lines if each.covers(paycheck.pay_date) and not each.is_account):
        assert exported[line.benefit] == to_cents(line.premium.employee / 24)
