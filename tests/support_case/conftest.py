import pytest

from examples.support_case import demo_data


@pytest.fixture
def shop(db):
    demo_data.load()
