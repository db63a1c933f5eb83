import pytest
from django.urls import reverse

from enrollment.models import Record
from policy.models import Plan
from tests.chat import FAMILY, Chat
from tests.policy.admin.pages import edit, save

TERMS = {
    "rate_employee_only": 100,
    "rate_employee_spouse": 220,
    "rate_employee_children": 200,
    "rate_family": 334,
    "deductible_single": 500,
    "deductible_family": 1000,
    "out_of_pocket_single": 6000,
    "out_of_pocket_family": 12000,
    "coinsurance_percent": 30,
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

    edit(hr_client, Plan.objects.get(code="PPO_STANDARD"), rate_family=480)
    save(hr_client, reverse("admin:policy_plan_add") + "?benefit=medical", name=name, code="fourth", **TERMS)
    reply = chat.send("What is a deductible?")

    assert "**$240.00** | **$167.00** |" in reply
    assert name in reply
    chat.send(said)
    assert chat.state["medical_plan"] == "fourth"
    assert Record.objects.get().content == submitted
