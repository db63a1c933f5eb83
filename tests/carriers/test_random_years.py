"""A carrier that loads only the changes files ends up with the full file. BENEFITS_RANDOM_YEARS sets how many."""

import os
from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError

from enrollment.exports import roster
from enrollment.exports.carriers.x12 import LINES
from policy.models import Employee
from tests.carriers.conftest import HOME, add_carrier
from tests.carriers.edi import ModelCarrier, listed_on, members, run, send
from tests.ledger.desk import add_next_year
from tests.ledger.random_year import RandomYear


@pytest.mark.parametrize("seed", range(int(os.environ.get("BENEFITS_RANDOM_YEARS", "1"))))
@pytest.mark.parametrize("name", ["software", "city", "university"])
def test_the_changes_add_up_to_the_full_file(employer, hr_user, name, seed):
    plan_year, chance, carrier = employer(name), Random(f"{name} {seed}"), ModelCarrier()
    add_next_year(plan_year.enrollment_opens + timedelta(365), plan_year.enrollment_closes + timedelta(365))
    add_carrier(cancels_the_day_before=True)
    year = RandomYear(plan_year, chance, seed, chance.choice(plan_year.schedules).frequency, hr_user)

    def check():
        carrier.load(send())
        held = carrier.members_on(year.today)
        assert held == listed_on(year.today, full_file())
        if plan_year.starts_on <= year.today <= plan_year.ends_on:
            covered = (row for row in roster.rows(year.today) if row.benefit in LINES)
            assert {(who[1], line) for who, line, first in held if first <= year.today} == {
                (row.dependent_id and str(row.dependent_id), LINES[row.benefit]) for row in covered
            }

    check()
    for step, _ in enumerate(year.play()):
        if chance.random() < 0.1:
            Employee.objects.update(**HOME | {"state": year.employee.state, "address_1": f"{step} Elm St"})
        if chance.random() < 0.1:
            Employee.objects.update(last_name=f"Name {step}")
        year.employee.refresh_from_db()
        if chance.random() < 0.5:
            check()
    check()


def full_file():
    try:
        return members(run()[0])
    except CommandError as error:
        if "has no members" not in str(error):
            raise
        return []
