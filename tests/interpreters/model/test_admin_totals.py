from django.urls import reverse

from tests.model_server import refusal, say

URL = reverse("admin:enrollment_modelcall_changelist")


def test_hr_sees_the_calls_summed_and_none_of_their_text(chat, server, hr_client):
    server.script(say("Of course."), refusal(), say("Of course."))
    chat.send("one moment", "It's open enrollment", "one moment")

    page = hr_client.get(URL)
    total = page.context["total"]
    assert (total["calls"], total["failed"], total["tokens_in"], total["tokens_out"]) == (3, 1, 300, 30)
    assert [(row["name"], row["calls"]) for row in page.context["groups"]["Step"]] == [
        ("eligibility", 2),
        ("household", 1),
    ]
    assert "The model refused" in page.text
    assert "one moment" not in page.text
    assert hr_client.get(URL, {"outcome__exact": "refused"}).context["total"]["calls"] == 1


def test_the_page_says_when_no_model_is_set_up(demo, hr_client):
    assert "No model is set up" in hr_client.get(URL).text
