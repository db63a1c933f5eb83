import pytest

from tests.chat import FAMILY


@pytest.fixture
def family(chat):
    """The reference family's record."""
    return chat.submit(*FAMILY)
