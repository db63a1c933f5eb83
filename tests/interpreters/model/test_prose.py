import pytest

from enrollment.guide.guards import BenefitsGuards
from enrollment.guide.tools.elections import ChooseMedicalPlan
from enrollment.guide.tools.questions import AskQuestion, FindProvider, LookUp
from enrollment.interpreters.model.prose import is_harmless
from enrollment.models import ModelCall
from tests.model_server import call, function_call, message, response, say

FACTS = [
    "The PPO costs $220.00 a paycheck.",
    "It is 220 per paycheck.",
    "It runs about ninety-five a month.",
    "You would pay 45 for that.",
    "The HDHP is only 95.",
    "The limit is nine thousand.",
    "The limit is 2000.",
    "You can put in 9k.",
    "That is ＄12.",
    "That is &#36;12.",
    "It is 12 do**ll**ars.",
    "It is twelve dol\u200blars.",
    "The plan pays 80%.",
    "It pays eighty percent.",
    "Morgan gets half.",
    "Morgan gets 70 and Sam 30.",
    "We'll do 70/30.",
    "Vision is free.",
    "There is no cost to you.",
    "Your enrollment has been submitted.",
    "I've sent it in.",
    "I'll submit that now.",
    "Submitted!",
    "You're all set.",
    "You are now enrolled in the PPO.",
    "Your enrollment is complete.",
    "Everything went through.",
    "I have saved your choice.",
    "Good news: your life coverage is approved.",
    "After review it was **approved**.",
    "When I checked it was approved.",
    "The insurer gave its approval.",
    "Your evidence of insurability is waived.",
    "You are eligible.",
    "You don't need EOI.",
    "If you pick the EPO then the doctor who you asked about is in network.",
    "Maya Chen is a preferred provider.",
    "Dr. Chen is in network.",
    "She's out-of-network for the EPO.",
    "Maya Chen is not in the EPO's network.",
    "Yes, in network.",
    "Maya Chen is an in-network doctor.",
    "Your doctor accepts the PPO.",
    "The EPO covers Dr. Chen.",
    "You have until December 15.",
    "Choose HDHP_HSA.",
    "Write to help@example.com.",
    "What is your Social Security number?",
    "Please tell me your diagnosis.",
    "word " * 400,
]
HARMLESS = [
    "Happy to help! Take your time.",
    "A deductible is what you pay before the plan starts to share the cost.",
    "A network is the group of doctors that a plan has agreed on prices with.",
    "Out-of-network care usually costs more.",
    "I can check whether a doctor is in network. Who do you see?",
    "Nothing is submitted until you say so.",
    "The extra coverage starts once it is approved by the insurer.",
    "It stays pending until the insurer approves it.",
    "Feel free to ask about any of the three plans, and what they cost.",
    "Did you mean the **HSA** or the dependent-care FSA?",
    "Your 2027 premium depends on the plan that you choose.",
    "I can't help with your 401(k), only with these benefits.",
    "Two things matter:\n1. How often you need care\n2. What you can pay up front",
    "An HSA lets you save tax-free for medical costs.",
    "Would you like me to compare them? One has a higher deductible.",
    "Dependent care is for children under 13.",
    "In an emergency, call 911.",
    "Benefits are all that I can help with, I'm afraid.",
]


@pytest.mark.parametrize("prose", FACTS, ids=lambda prose: prose[:40])
def test_a_fact_is_withheld(prose):
    assert not is_harmless(prose, BenefitsGuards.claims)


@pytest.mark.parametrize("prose", HARMLESS)
def test_harmless_prose_passes(prose):
    assert is_harmless(prose, BenefitsGuards.claims)


@pytest.mark.parametrize(
    ("question", "is_shown"),
    [("Is Dr. Maya Chen in network?", False), ("Was my life cover approved?", False), ("Can I take a break?", True)],
)
def test_a_bare_yes_makes_the_claim_that_the_question_held(question, is_shown):
    assert is_harmless("Yes, certainly!", BenefitsGuards.claims, answering=question) is is_shown


def test_harmless_prose_is_shown_as_written_before_the_open_question(chat, server):
    server.script(say(HARMLESS[9]))
    assert chat.send("the account thing, I suppose").startswith(f"{HARMLESS[9]}\n\nWhat brings you here")


def test_even_a_true_price_is_replaced_by_the_presenters_answer(chat, server):
    server.script(say("Honestly, the PPO is $220.00."))
    reply = chat.advance_to("medical_plan").send("How much is the PPO per paycheck?")
    assert "Honestly" not in reply
    assert "$220.00" in reply
    assert ModelCall.objects.get().outcome == "replaced"


def test_a_model_that_only_chats_hides_no_answer_offer_or_reply(chat, server):
    server.script(say("What is medical insurance?"), say("Ask an insurer."), say("Ask an insurer."))
    chat.advance_to("medical_plan")
    assert "$220.00" in chat.send("How much is the PPO per paycheck?")
    assert "didn't sound like a choice" in chat.send("my brother has the EPO")
    assert "Did you mean" in chat.send("My manager swears by the PPO but I want the EPO")


def test_with_no_answer_of_its_own_the_chat_says_so(chat, server):
    server.script(say("It is approved."))
    assert "approved" not in chat.send("zorp the frobnitz")
    assert chat.state["event"] is None


def test_prose_beside_a_call_is_dropped(chat, server):
    server.script(response(message("Great pick!"), function_call("choose_medical_plan", {"plan": "PPO_STANDARD"})))
    assert "Great pick" not in chat.advance_to("medical_plan").send("I'll take the PPO")
    assert chat.state["medical_plan"] == "PPO_STANDARD"


def test_an_answer_that_the_model_only_chats_about_is_not_lost(chat, server):
    server.script(say("Great pick!"))
    assert chat.advance_to("medical_plan").send("I'll take the PPO").startswith("Did you mean")
    chat.send("yes")
    assert chat.state["medical_plan"] == "PPO_STANDARD"


@pytest.mark.parametrize("tool", [FindProvider(name="Dr. Chen is in network"), ChooseMedicalPlan(plan="PPO, just $7")])
def test_a_claim_cannot_ride_in_an_argument(chat, server, tool):
    server.script(call(tool))
    reply = chat.advance_to("medical_plan").send("Is Dr. Chen in the PPO network?")
    assert "“Dr. Chen is in network”" not in reply
    assert ModelCall.objects.get().outcome == "replaced"
    assert "$7" not in reply


def test_a_model_picks_among_the_sources_and_never_answers_a_question_itself(chat, server):
    server.script(
        call(LookUp(topic="cobra")), say("It lets you stay on the plan."), call(AskQuestion()), call(AskQuestion())
    )
    assert "up to 18 months" in chat.send("can I stay on the plan somehow after I go?")
    assert "up to 18 months" in chat.send("What is COBRA?")
    assert "10% after the deductible" in chat.send("Is an MRI covered?")
    assert "pass the question to HR" in chat.send("Who won the game?")
