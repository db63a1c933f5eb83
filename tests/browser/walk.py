"""Pressing the buttons and links of the pages around the chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import PHONE, fits_the_width

both_widths = pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, PHONE], ids=["desktop", "phone"])


class Walk:
    """Keeps the controls that it has seen and those that it has pressed, so that a new one cannot go untested."""

    def __init__(self, page, size, check_accessibility):
        page.set_viewport_size(size)
        self.page, self.check_accessibility, self.seen, self.pressed = page, check_accessibility, set(), set()
        self.controls = page.locator(":is(main, .masthead) :is(a, button, summary):not([href^='mailto:'])")

    def look(self, heading):
        expect(self.page.get_by_role("heading", name=heading).first).to_be_visible()
        self.check_accessibility(self.page)
        assert fits_the_width(self.page)
        self.seen |= {_label(each) for each in self.controls.all_text_contents()}

    def press(self, label):
        control = self.controls.filter(has_text=label).first
        self.pressed.add(_label(control.text_content()))
        control.click()

    def finish(self):
        assert self.seen - self.pressed == set()


def _label(text):
    """Controls that differ only in a confirmation number, a paycheck or a year are one control."""
    return re.sub(r"BEN-\S+|\d{4}|\w+ \d+, \d{4}: \S+", "", " ".join(text.split()))
