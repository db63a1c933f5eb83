"""After a random year, the reports' SQL gives what the roster, the premiums and payroll work out line by line."""

from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest

from enrollment.exports import accounts, premiums, roster
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CoverageLine
from enrollment.reports import beneficiaries, by_plan, changes, costs
from policy import catalog as catalogs
from policy.rules.codes import ACCOUNTS
from policy.rules.elections import HsaFacts
from policy.rules.payroll import premiums_on
from tests.ledger.desk import Desk, hire
from tests.ledger.random_year import RandomYear
from tests.policy.rules.cases import SPOUSE, day


def check_enrollment(catalog, on):
    listed = list(roster.rows(on))
    people = Counter((row.benefit, row.plan_code or row.benefit, row.tier) for row in listed)
    employees = Counter(
        key[1:] for key in {(x.employee_id, x.benefit, x.plan_code or x.benefit, x.tier) for x in listed}
    )
    rows = [row for row in by_plan.on(catalog, on).rows() if row.employees and row.benefit not in ACCOUNTS]
    assert {(x.benefit, x.plan_code, x.tier): (x.employees, x.people_covered) for x in rows} == {
        key: (employees[key], people[key]) for key in people
    }


def check_costs(report, at):
    first, month = report.months[at]
    billed = defaultdict(lambda: premiums.PlanTotal(""))
    for row in premiums.rows(first):
        billed[row.benefit, row.plan_code or row.benefit].add(row)
    shown = {(x.benefit, x.plan_code): x.months[at] for x in report.items if x.kind == costs.PREMIUM}
    assert {key: (x.enrollments, x.employee, x.employer, x.total) for key, x in shown.items() if x.enrollments} == {
        key: (x.people, x.employee, x.employer, x.total) for key, x in billed.items()
    }
    lines = defaultdict(list)
    for row in CoverageLine.objects.current():
        lines[row.employee_id].append(row.line)
    assert month.employee == sum(sum(premiums_on(own, first, 12).values()) for own in lines.values())


def check_changes(catalog, first, last):
    def held(on):
        found = defaultdict(set)
        for row in roster.rows(on):
            found[row.employee_id, row.benefit].add((row.dependent_id, row.plan_code, row.coverage_amount))
        return found

    before, after, report = held(first), held(last), changes.Changes(catalog, first, last, sees_pay=True)
    rows = [row for _, row in report.rows(report.employees())]
    assert {(x.employee_id, x.benefit) for x in rows if x.benefit not in ACCOUNTS} == {
        key for key in {*before, *after} if before[key] != after[key]
    }
    assert all(first < row.effective_on <= last for row in rows)
    counted = Counter((catalog.name_of(row.benefit), row.change) for row in rows)
    assert counted == Counter(
        {(x, kind): n for x, own in report.counts for kind, n in zip(changes.Change, own, strict=True)}
    )


@pytest.mark.parametrize("name", ["software", "city", "state-college"])
def test_the_reports_agree_with_the_files(employer, hr_user, name):
    plan_year, chance = employer(name), Random(name)
    for number in range(2):
        list(RandomYear(plan_year, chance, number, plan_year.schedules[0].frequency, hr_user).play())
    catalog = catalogs.current()
    report = costs.of(catalog, catalog.years[plan_year.year], sees_pay=True)

    assert report.year.enrollments
    for at, first in enumerate(report.firsts):
        check_costs(report, at)
        check_enrollment(catalog, first + timedelta(chance.randrange(28)))
        check_changes(catalog, first, first + timedelta(chance.randint(1, (plan_year.ends_on - first).days)))
    files = EmployeeFile.of_each({x.employee_id for x in CoverageLine.objects.current() if x.line.has_beneficiaries})
    missing = beneficiaries.MissingBeneficiaries(catalog, plan_year.starts_on, sees_pay=True)
    assert (missing.named.whole, set(missing.employees)) == (
        len(files),
        {pk for pk, file in files.items() if not file.designation.beneficiaries},
    )


def year_of_costs(benefit=""):
    catalog = catalogs.current()
    return costs.of(catalog, catalog.years[2027], benefit=benefit, sees_pay=True)


def test_an_allowance_counts_only_as_far_as_payroll_uses_it(employer):
    employer("city")
    single, couple = Desk(hire(1)), Desk(hire(2))
    single.submit(medical="DHMO", basic_life=50000)
    couple.submit(medical="PPO", basic_life=50000, people=(SPOUSE,))

    assert year_of_costs("allowance").year.employer == 12 * (969 + 2144)
    assert year_of_costs().year.employee == sum(x.amount for each in (single, couple) for x in each.deductions()) > 0


def test_hsa_deposits_are_those_of_the_accounts_file(employer):
    employer("software")
    given = {"medical": "HDHP", "basic_life": 2, "long_term_disability": True}
    Desk(hire(1, state="OR")).submit(people=(SPOUSE,), **given)
    Desk(hire(2, state="OR")).submit(hsa_facts=HsaFacts(fsa_until=day("03-15")), **given)

    report = year_of_costs("hsa")
    assert [cost.enrollments for _, cost in report.months] == [1] * 3 + [2] * 9
    assert report.year.employer == sum(sum(deposits.values()) for *_, deposits in accounts.with_deposits()) > 0
