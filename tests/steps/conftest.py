import pytest

from tests.chat import Chat


@pytest.fixture
def chat_at(employer, hire):
    """The conversation of a new employee of one of tests/employers, or of a plan file that a test has made."""

    def start(plans, today=None, **facts):
        employer(plans, today)
        return Chat(hire(**facts).employee_id)

    return start
