import logging

import pytest

from policy.models import Employer

PERSONAL = "-".join(["Rivera", "78000"])


@pytest.fixture
def log(caplog):
    """What the site's own formatter would write."""
    caplog.handler.setFormatter(_site_formatter())
    return caplog


def _site_formatter():
    return next(handler.formatter for handler in logging.getLogger().handlers if handler.name == "stderr")


def test_a_crash_is_logged_by_type_and_place_without_its_values(client, demo, log, monkeypatch):
    def crash(*args):
        try:
            int(PERSONAL)
        except ValueError as error:
            raise KeyError(PERSONAL) from error

    monkeypatch.setattr(Employer, "today", crash)
    client.raise_request_exception = False
    assert client.get("/sign-in/", {"next": PERSONAL}).status_code == 500
    assert "500 GET /sign-in/" in log.text
    assert all(word in log.text for word in ("builtins.KeyError", "builtins.ValueError", "in crash"))
    assert PERSONAL not in log.text


def test_a_path_is_logged_as_its_pattern(hr_client, demo, log):
    hr_client.get(f"/{PERSONAL}/")
    hr_client.get(f"/admin/{PERSONAL}/")
    assert "404 GET (no route)" in log.text
    assert "404 GET /admin/" in log.text
    assert PERSONAL not in log.text


def test_signing_in_and_failing_to_logs_no_name_or_token(client, ask_for_link, log):
    token = ask_for_link().token
    for _ in range(2):
        client.post("/sign-in/link/", {"token": token})
        client.logout()
    for _ in range(6):
        client.post("/admin/login/", {"username": PERSONAL, "password": PERSONAL})
    assert "410 POST /sign-in/link/" in log.text
    assert not any(secret in log.text for secret in (token, PERSONAL, "juniper"))
