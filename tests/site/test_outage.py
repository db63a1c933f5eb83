import pytest
from django.db import OperationalError, connection

from benefits_site.health import OUTAGE
from benefits_site.sign_in.accounts import user_for
from enrollment.jobs import schedule


@pytest.fixture
def no_database(client, alex):
    def refuse(*query):
        raise OperationalError("connection refused")

    client.force_login(user_for(alex))
    client.raise_request_exception = False
    return connection.execute_wrapper(refuse)


def test_the_health_check_follows_the_database(client, no_database):
    with no_database:
        assert client.get("/health/").status_code == 503
    schedule.install()
    assert client.get("/health/").json() == {"status": "ok"}


@pytest.mark.parametrize("address", ["/", "/chat/", "/admin/", "/sign-in/"])
def test_a_page_says_what_is_wrong_and_the_sign_in_survives(client, no_database, address):
    with no_database:
        page = client.get(address)
    assert (page.status_code, page["Retry-After"]) == (503, "30")
    assert "reach its database" in page.text
    assert client.get("/chat/").status_code == 200


def test_htmx_gets_one_sentence(client, no_database):
    with no_database:
        assert client.get("/chat/", headers={"HX-Request": "true"}).text == OUTAGE
