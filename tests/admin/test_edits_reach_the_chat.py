import pytest

from enrollment.models import Record
from policy.models import Plan
from tests.chat import FAMILY, Chat
from tests.edits.pressing import press, shown
from tests.policy.admin.pages import edit

TERMS = {
    "deductible": [500, 1000],
    "out_of_pocket": [6000, 12000],
    "coinsurance": 30,
    "prescriptions": "$5 / $25 / $60",
}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Cascade Select HMO", "I'll take the Cascade Select HMO"),
        ("Cascade Select HMO", "cascade please"),
        ("Premium PPO", "We'll go with the Premium PPO."),
        ("Gold 500", "gold 500"),
    ],
)
def test_a_new_rate_and_a_fourth_plan_show_on_the_next_turn(hr_client, chat, name, said):
    colleague = Chat("E-3107")
    submitted = colleague.submit(*FAMILY, "Switch me to the PPO", "No FSA").content
    chat.advance_to("medical_plan")

    ppo = Plan.objects.get(code="PPO_STANDARD")
    press(hr_client, shown(hr_client, edit(hr_client, ppo, **{"rates-0-employee-0-3": 480})), "confirm")
    rates = [{"employee": [100, 220, 200, 334]}]
    Plan.objects.create(offering=ppo.offering, position=9, name=name, code="fourth", terms=TERMS, rates=rates)
    reply = chat.send("What is a deductible?")

    assert "**$240.00** | **$167.00** |" in reply
    assert name in reply
    chat.send(said)
    assert chat.state["medical_plan"] == "fourth"
    assert Record.objects.get().content == submitted
