"""Other employers' benefits through a model: no code or prompt names them."""

import json
import re

import pytest

from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    NameBeneficiaries,
    Submit,
    WaiveAccount,
    WaiveDependentCare,
)
from enrollment.guide.tools.household import AddPeople, AnswerQuestion, ChooseTier, SkipPreferences, StateReason
from enrollment.guide.tools.questions import PriceCover
from enrollment.models import ModelCall, Record
from tests.chat import Chat, elect
from tests.model_server import call, say

OPENING = ("It's open enrollment", StateReason(event="open_enrollment"))
JUST_ME = ("Just me", ChooseTier(tier="employee_only"))
WIFE = (
    "My wife Jo Vale, born 1/2/1986",
    AddPeople(people=[{"name": "Jo Vale", "relationship": "spouse", "birth_date": "1986-01-02"}]),
)
SKIP = ("Skip to the plans", SkipPreferences())
BENEFICIARY = (
    "Everything to my sister Ann Vale",
    NameBeneficiaries(shares=[{"name": "Ann Vale", "relationship": "sister"}]),
)
# For each employer: the employee, what they type with the model's call for it, and what the record then holds.
ENROLLMENTS = {
    "software": (
        {},
        [
            OPENING,
            WIFE,
            SKIP,
            ("I'll take the National PPO", ChooseMedicalPlan(plan="PPO")),
            ("Put $50 a month in the FSA", ElectAccount(amount=50, per="month")),
            ("No dental", elect(dental=False)),
            ("$120,000 of extra life", elect(life=120000)),
            ("$25,000 of spouse life", elect(spouse_life=25000)),
            ("I want the legal plan", elect(legal=True)),
            BENEFICIARY,
        ],
        {"medical", "healthcare_fsa", "basic_life", "life", "spouse_life", "long_term_disability", "legal"},
    ),
    "hospital": (
        {"class": "management", "pay_frequency": "biweekly"},
        [
            OPENING,
            WIFE,
            ("I'll take the Hospital PPO", ChooseMedicalPlan(plan="PPO")),
            ("Yes", AnswerQuestion(fact="spouse_declined_own_plan", answer=True)),
            ("No FSA", WaiveAccount()),
            ("I'll take the Buy-up to 60%", elect(disability_buy_up="UP60")),
            ("I want accident insurance", elect(accident=True)),
        ],
        {"medical", "long_term_disability", "disability_buy_up", "accident"},
    ),
    "state-college": (
        {"class": "nine_month"},
        [
            OPENING,
            JUST_ME,
            SKIP,
            ("I'll take the Health Savings Plan", ChooseMedicalPlan(plan="SAVER")),
            ("Put $1,800 in the HSA", ElectAccount(amount=1800)),
            ("Optional life at 2x and $100,000 of AD&D", elect(life=2, add=100000)),
            ("No short-term disability", elect(short_term_disability=False)),
            BENEFICIARY,
            ("No dependent care", WaiveDependentCare()),
        ],
        {"medical", "hsa", "basic_life", "life", "add"},
    ),
}


@pytest.fixture
def enroll(employer, hire, server):
    """Type the first `turns` messages of an employer's enrollment, or all of them, up to the review."""

    def run(name, turns=None, **employee):
        employer(name)
        usual, script, _ = ENROLLMENTS[name]
        chat = Chat(hire(**usual | employee).employee_id)
        for text, tool in script[:turns]:
            server.script(call(tool))
            assert "Did you mean" not in chat.send(text), text
        return chat

    return run


@pytest.mark.parametrize("name", ENROLLMENTS)
def test_an_employee_enrolls_and_no_request_reveals_their_pay(enroll, server, name):
    chat = enroll(name, annual_salary=83500)
    assert chat.step == "review", chat.reply
    quotes = chat.result.flow.statement().quotes
    by_pay = [each for each in quotes if each.line.kind == "pay" or each.line.benefit == "basic_life"]
    figures = [each.line.amount for each in by_pay] + [each.per_paycheck for each in by_pay]
    from_pay = {form for each in figures if each for form in (f"{each:.2f}", f"{each:,}".removesuffix(".00"))}
    server.script(call(Submit()))
    chat.send("Submit")

    assert Record.objects.count() == 1
    elections = chat.result.flow.elections
    assert set(filter(elections.takes, elections.choices)) == ENROLLMENTS[name][2]
    assert set(ModelCall.objects.values_list("outcome", flat=True)) == {"used"}
    sent = "\n".join(request.text for request in server.requests)
    assert from_pay
    assert [figure for figure in from_pay | {"83,500", "83500"} if figure in sent] == []
    replies = [each["content"] for request in server.requests for each in request["input"] if each["role"] != "user"]
    assert [reply for reply in replies if "$" in reply] == []
    assert "[amount]" in server.requests[-1].text


def test_the_facts_name_only_what_this_employee_can_have(enroll, server):
    enroll("software", 4, state="CA")
    sent = json.dumps([request["instructions"] for request in server.requests])
    assert "California HMO" in sent
    assert not re.search("Hawaii|HMO_HI|[Vv]ision", sent)


def test_nor_a_benefit_that_their_hours_rule_out(enroll, server):
    enroll("hospital", 1, weekly_hours=24)
    assert "Accident insurance" in server.requests[0].text
    assert "Basic long-term disability" not in server.requests[0].text


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Can I have accident insurance?", call(elect(accident=True))),
        ("accident insurance is worth it, right", call(elect(accident=True))),
        ("My brother has accident insurance", call(elect(accident=True))),
        ("No accident insurance?", call(elect(accident=False))),
        ("What does accident insurance cost?", say("It costs $4.44 a paycheck.")),
        ("I want the buy-up", call(elect(accident=True))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_guards_hold_for_a_benefit_that_no_code_names(enroll, server, text, reply):
    chat = enroll("hospital", 5)
    server.script(reply)
    assert "4.44" not in chat.send(text)
    assert "accident" not in chat.result.flow.elections.choices


def test_an_amount_that_the_employee_did_not_give_is_not_saved(enroll, server):
    chat = enroll("state-college", 5)
    server.script(call(elect(add=75000)), call(PriceCover(benefit="add", amount=50000)))
    chat.send("$50,000 of AD&D")
    assert "what-if" in chat.send("What would $50,000 of AD&D cost?")
    assert "add" not in chat.result.flow.elections.choices
