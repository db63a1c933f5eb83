import pytest


@pytest.mark.parametrize(
    ("address", "shown", "sent_to"),
    [
        ("/chat/", "http://testserver/chat/?a=1", "/sign-in/?next=/chat/%3Fa%3D1"),
        ("/chat/", "", "/sign-in/?next=/benefits/"),
        ("/chat/", "http://[", "/sign-in/?next=/"),
        ("/admin/policy/plan/", "http://testserver/admin/", "/admin/login/?next=/admin/"),
    ],
)
def test_htmx_is_sent_to_a_full_page_that_leads_back(client, demo, address, shown, sent_to):
    response = client.get(address, headers={"HX-Request": "true", "HX-Current-URL": shown})
    assert (response.status_code, response["HX-Redirect"], response.text) == (200, sent_to, "")


def test_an_ordinary_request_is_redirected(client, demo):
    assert client.get("/chat/").url == "/sign-in/?next=/chat/"
