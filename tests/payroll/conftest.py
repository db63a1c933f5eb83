import pytest

from tests.ledger.desk import PPO, Desk


@pytest.fixture
def desk(alex):
    return Desk(alex)


@pytest.fixture
def enrolled(desk):
    """Each paycheck takes $80 for medical and $50 for the FSA."""
    desk.submit(medical=PPO, healthcare_fsa=1200)
    return desk
