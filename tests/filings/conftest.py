import pytest

from tests.ledger.desk import Desk


@pytest.fixture
def desk(alex):
    return Desk(alex)
