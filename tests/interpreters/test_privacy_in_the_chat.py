"""What the screen removes is gone from every table, and the conversation still works."""

import json

import pytest
from django.apps import apps

from enrollment.guide.tools.household import ChooseTier, SkipPreferences, StateReason
from tests.chat import Chat, elect
from tests.employers import edited

HEALTH_WORDS_AS_NAMES = """
[[benefit]]
code = "cancer"
name = "Cancer plan"
kind = "people"
tax = "post_tax"
plan = [{ code = "CANCER", name = "Cancer plan", rates = [{ employee = [5, 9, 8, 12], employer = 0 }] }]

[[benefit]]
code = "diabetes"
name = "Diabetes care program"
kind = "people"
tax = "post_tax"
plan = [{ code = "CARE", name = "Diabetes care program", rates = [{ employee = [1, 2, 2, 3], employer = 0 }] }]
"""


def everything_stored():
    models = apps.get_app_config("enrollment").get_models()
    return json.dumps([list(model._base_manager.values()) for model in models], default=str).lower()


@pytest.mark.parametrize(
    "message", ["I want the cancer plan and the diabetes care program", elect(cancer="CANCER", diabetes=True)], ids=type
)
def test_a_benefit_named_for_a_condition_can_be_elected(employer, hire, message):
    employer(edited("hospital", then=HEALTH_WORDS_AS_NAMES))
    chat = Chat(hire(pay_frequency="biweekly", **{"class": "management"}).employee_id)
    chat.send(StateReason(event="open_enrollment"), ChooseTier(tier="employee_only"), SkipPreferences())
    assert "removed" not in chat.send("Hospital PPO", "no FSA", message)
    assert all(map(chat.result.flow.elections.takes, ["cancer", "diabetes"]))
    chat.send("I had cancer in 2020")
    assert chat.result.said == "I had [removed] in 2020"


def test_a_pregnancy_guides_the_suggestion_and_is_not_kept(chat):
    chat.advance_to("preferences").send("my wife is pregnant")
    assert chat.result.flow.preferences.use == "high"
    assert "pregnan" not in everything_stored()


@pytest.mark.parametrize(
    ("question", "word", "answer"),
    [
        ("I'm pregnant. Is the delivery covered?", "pregnant", "prenatal"),
        ("Does the plan cover IVF?", "ivf", "$15,000"),
        ("We're expecting, can I add the baby later?", "expecting", "life event"),
        ("Ask HR whether my dizziness counts", "dizziness", "for HR"),
    ],
)
def test_a_question_is_answered_though_its_health_words_are_not_kept(chat, question, word, answer):
    assert answer in chat.advance_to("medical_plan").send(question)
    assert word not in everything_stored()


def test_a_birth_can_be_reported(chat, set_date):
    set_date("2027-06-10")
    chat.send("After a hard pregnancy, we had a baby on June 3, 2027")
    assert "Birth on June 3, 2027" in chat.reply
    assert "pregnan" not in everything_stored()
