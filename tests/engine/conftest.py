import pytest

from tests.engine.toy import Counter


@pytest.fixture
def counter():
    return Counter()
