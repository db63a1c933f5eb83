import pytest
from django.contrib.auth.models import User
from django.test import Client

from enrollment.models import ChatSession
from examples.support_case.models import Refund, Ticket
from examples.support_case.tools import CloseCase, StartDispute
from tests.support_case.customer import CLOTHES, SMALL_JACKET, TORN_LAYERS, Customer, leaks, refunded
from tests.views.visitor import Visitor

pytestmark = pytest.mark.usefixtures("shop")


def test_the_demos_first_page_has_one_link_to_it(demo, client):
    assert client.get("/").content.count(b'href="/support/"') == 1


def test_a_visitor_needs_no_sign_in_resumes_their_case_and_is_the_only_one_who_can_open_it():
    visitor = Visitor(url="/support/")
    visitor.press(CLOTHES)
    assert "Rain jacket" in visitor.open("/support/").text
    assert Client().get(f"/chat/{ChatSession.objects.get().key}/").status_code == 404


def test_the_page_shows_nothing_of_an_order_until_it_is_verified():
    visitor = Visitor(url="/support/")
    assert leaks(visitor.fill("verify_order", {"order_number": "NW-100412", "zip_code": "10001"}).text) == []
    assert leaks(visitor.fill("verify_order", {"order_number": "NW-100412", "zip_code": "97214"}).text)


@pytest.mark.parametrize("call", ['confirm_refund {"amount": 500}', 'note_refund {"refund": {}}', "submit"])
def test_a_posted_call_cannot_set_an_amount_or_reach_another_flows_tools(call):
    visitor = Visitor(url="/support/")
    visitor.press(CLOTHES)
    visitor.press(SMALL_JACKET)
    assert visitor.press(call).status == 422
    assert refunded() == []


def test_a_closed_case_gives_way_to_a_new_one_that_knows_no_order():
    visitor = Visitor(url="/support/")
    for call in (CLOTHES, TORN_LAYERS, CloseCase()):
        visitor.press(call)
    assert leaks(visitor.post("restart", {}).text) == []


def test_the_admin_lists_refunds_and_tickets_and_changes_neither(client):
    Customer(CLOTHES, TORN_LAYERS, StartDispute(complaint="other"))
    client.force_login(User.objects.create_superuser("root"))
    for model in (Refund, Ticket):
        url, pk = f"/admin/support_case/{model._meta.model_name}/", model.objects.get().pk
        assert pk in client.get(url).content.decode()
        assert client.get(f"{url}{pk}/change/").status_code == 200
        assert client.post(f"{url}{pk}/delete/", {"post": "yes"}).status_code == 403
