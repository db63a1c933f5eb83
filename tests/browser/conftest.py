"""Chromium against the live server. Every test in this folder is marked `browser`."""

import os
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from benefits_site.sign_in.accounts import user_for
from policy.models import Employee
from tests.browser.chat_page import ChatPage
from tests.chat import Chat

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The headless shell draws no window, and the tests take about a third less time in it.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser(django_db_setup):
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        if os.environ.get("CI", "").lower() in ("true", "1"):
            pytest.fail("The browser tests must run in CI, and there is no chromium on PATH.")
        pytest.skip("The browser tests need chromium on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=executable)
        yield chromium
        chromium.close()


@pytest.fixture
def console_errors():
    """What the browser complained of, policy violations included. A test that provokes an error removes it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def context(browser, live_server, transactional_db, console_errors):
    """One browser profile. `context.new_page()` opens another tab in it."""
    context = browser.new_context(
        base_url=live_server.url, viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
    )
    context.set_default_timeout(15_000)
    context.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
    context.on("weberror", lambda error: console_errors.append(str(error.error)))
    yield context
    context.close()


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def sign_in(context, live_server):
    """Sign in by cookie, as a User, an Employee or an employee ID. Returns the User."""

    def sign_in(who="E-1042"):
        if isinstance(who, str):
            who = Employee.objects.get(employee_id=who)
        if isinstance(who, Employee):
            who = user_for(who)
        client = Client()
        client.force_login(who)
        name = settings.SESSION_COOKIE_NAME
        context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        return who

    return sign_in


@pytest.fixture
def check_accessibility():
    """Fails on any WCAG 2.2 AA violation that axe finds in a page."""
    axe = Axe()

    def check(page):
        # Preloading inserts a <style>, which the content security policy would report.
        results = axe.run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False})
        assert results.violations_count == 0, results.generate_report()

    return check


@pytest.fixture
def open_chat(demo, sign_in, page):
    """Open the page as Alex, with the family's enrollment at a step if one is given."""

    def open_chat(step=None):
        if step:
            Chat().advance_to(step)
        sign_in()
        return ChatPage(page)

    return open_chat
