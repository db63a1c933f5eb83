import pytest

from policy.models import Offering, Plan, PlanYear
from tests.chat import SINGLE


@pytest.fixture
def year(demo):
    return PlanYear.objects.get()


@pytest.fixture
def ppo(demo):
    return Plan.objects.get(code="PPO_STANDARD")


@pytest.fixture
def hdhp(demo):
    return Plan.objects.get(code="HDHP_HSA")


@pytest.fixture
def benefit(db):
    return lambda code: Offering.objects.get(benefit__code=code)


@pytest.fixture
def ppo_record(chat):
    """Alex Rivera has submitted the PPO and nothing else."""
    return chat.submit(*SINGLE)
