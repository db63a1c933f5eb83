from datetime import date

import pytest
from django.contrib.auth.models import Group, User
from hypothesis import HealthCheck, settings

from policy.demo import demo_data
from policy.models import Employee, Employer
from policy.plan_file.quotes import InventedEmployee
from tests import demo_rows
from tests.chat import Chat
from tests.employers import USUAL_EMPLOYEE, plans_of
from tests.worker import Mailbox

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def mailoutbox(mailoutbox, db):
    return Mailbox()


@pytest.fixture
def demo(db):
    demo_rows.load()


@pytest.fixture
def employer(db):
    """Load one of tests/employers as the demo, or a plan file that a test has made. Returns its plan year."""

    def load(plans, today=None):
        plan_file = plans_of(plans) if isinstance(plans, str) else plans
        demo_data.load(plan_file, today=date.fromisoformat(today) if isinstance(today, str) else today)
        return plan_file.plan_year

    return load


@pytest.fixture
def hire(db):
    """Add an employee, described as in a quote case. Returns their row."""

    def add(**given):
        employee = InventedEmployee.model_validate(USUAL_EMPLOYEE | given).snapshot()
        demo_data.hire([employee])
        return Employee.objects.get(employee_id=employee.employee_id)

    return add


@pytest.fixture
def alex(demo):
    return Employee.objects.get(employee_id="E-1042")


@pytest.fixture
def chat(demo):
    """Alex Rivera's conversation, at its first question."""
    return Chat()


@pytest.fixture
def set_date(demo):
    """Move the business date, given as a date or in ISO form."""

    def move(day):
        Employer.objects.update(demo_date=date.fromisoformat(day) if isinstance(day, str) else day)

    return move


@pytest.fixture
def hr_user(db):
    user = User.objects.create_user("hr-test", is_staff=True)
    user.groups.add(Group.objects.get(name="HR"))
    return user


@pytest.fixture
def hr_client(client, hr_user):
    client.force_login(hr_user)
    return client
