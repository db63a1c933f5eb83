import pytest

from enrollment.interpreters.model import caller
from tests.model_server import model_server


@pytest.fixture
def server(settings, monkeypatch):
    monkeypatch.setattr(caller, "FIRST_RETRY_SECONDS", 0.001)
    with model_server(settings) as running:
        yield running
