from datetime import date

import pytest
from django.contrib.auth.models import Group, User
from hypothesis import HealthCheck, settings

from policy.models import Employee, Employer
from policy.demo import demo_data
from tests.chat import Chat

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def demo(db):
    demo_data.load()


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
