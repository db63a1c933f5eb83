import pytest

from tests.chat import Chat
from tests.views.visitor import Visitor


@pytest.fixture
def visitor(alex):
    return Visitor(alex)


@pytest.fixture
def visit_at(alex):
    """Open the page with Alex's family enrollment at a step."""

    def visit(step):
        Chat().advance_to(step)
        return Visitor(alex)

    return visit
