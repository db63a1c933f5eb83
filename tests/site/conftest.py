import re

import pytest
from django.urls import reverse


@pytest.fixture
def not_a_demo(settings):
    # The routes are read once, and later tests need the demo's.
    reverse("home")
    settings.DEMO = False


@pytest.fixture
def ask_for_link(client, demo, mailoutbox):
    """Ask for a sign-in link, and wait for any mail. Returns the page, with the link's token if one was sent."""

    def ask(address="alex.rivera@juniper.example", client_address="127.0.0.1", **data):
        before = len(mailoutbox)
        page = client.post("/sign-in/", {"email": address, **data}, REMOTE_ADDR=client_address)
        page.token = re.search(r"token=(\S+)", mailoutbox[-1].body)[1] if len(mailoutbox) > before else None
        return page

    return ask
