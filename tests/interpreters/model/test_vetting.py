"""A model's word alone saves nothing."""

import pytest

from enrollment import turns
from enrollment.engine import Reading
from enrollment.engine.repairs import Accept, AskPerson, StartOver, Thank, Undo
from enrollment.guide import reader as built_in
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    ElectDependentCare,
    NameBeneficiaries,
    Submit,
    WaiveAccount,
    WaiveMedical,
)
from enrollment.guide.tools.household import AddPeople, ChooseTier, StatePreferences
from enrollment.guide.tools.questions import AskPlanTerm, FindProvider, PriceAccount
from enrollment.models import Question, Record
from tests.chat import elect
from tests.model_server import call, function_call, hand_off, response

PAT = {"name": "Pat Lee", "relationship": "spouse", "birth_date": "1988-05-04"}
UNASKED = [
    ("health_account", "make it six grand", ElectAccount(amount=1000, per="month")),
    ("health_account", "make it six grand", ElectAccount(amount=600)),
    ("health_account", "put in 200 a month", ElectAccount(amount=200)),
    ("health_account", "put in 200 a semester", ElectAccount(amount=200)),
    ("health_account", "put in 200", ElectAccount(amount=200, per="paycheck")),
    ("health_account", "what would $2,400 be per paycheck?", ElectAccount(amount=2400)),
    ("health_account", "I don't want to put in 3000", ElectAccount(amount=3000)),
    ("health_account", "last year I put in 2000", ElectAccount(amount=2000)),
    ("health_account", "my wife puts 1000 in hers", ElectAccount(amount=1000)),
    ("health_account", "put 4000, actually no make it 4500", ElectAccount(amount=4000)),
    ("health_account", "what's the most I can put in?", ElectAccount(maximum=True)),
    ("health_account", "put in 2000", WaiveAccount()),
    ("health_account", "thanks", Undo()),
    ("health_account", "I would like my credit increased to 5000 dollars", ElectAccount(amount=5000)),
    ("beneficiaries", "I want to call you Maggie", NameBeneficiaries(shares=[{"name": "Maggie"}])),
    ("medical_plan", "I don't want the EPO", ChooseMedicalPlan(plan="EPO_VALUE")),
    ("medical_plan", "I'll take the PPO", ChooseMedicalPlan(plan="EPO_VALUE")),
    ("medical_plan", "tell me about the PPO", ChooseMedicalPlan(plan="PPO_STANDARD")),
    ("medical_plan", "can I waive?", WaiveMedical()),
    ("medical_plan", "I can waive medical, right", WaiveMedical()),
    ("medical_plan", "Could you put me on the PPO?", ChooseMedicalPlan(plan="PPO_STANDARD")),
    ("ancillary", "I want to read the vision brochure", elect(vision="standard")),
    ("ancillary", "get me a short term rental", elect(short_term_disability=True)),
    ("household", "hello", ChooseTier(tier="employee_only")),
    ("household", "add my wife Pat Lee, she is 38", AddPeople(people=[PAT])),
    ("household", "add my wife, born May 4, 1988", AddPeople(people=[PAT])),
    ("preferences", "hello", StatePreferences(use="high")),
    ("ancillary", "premium dental", elect(dental="premium", long_term_disability=False)),
    ("ancillary", "what would 3x cost?", elect(life=3)),
    ("beneficiaries", "all to Morgan", NameBeneficiaries(shares=[{"name": "Zed Ames"}])),
    (
        "beneficiaries",
        "60 to Morgan and 40 to Sam",
        NameBeneficiaries(shares=[{"name": "Morgan", "percent": 40}, {"name": "Sam", "percent": 60}]),
    ),
    ("dependent_care", "$2,000 for my wife's dental", ElectDependentCare(amount=2000)),
]


@pytest.mark.parametrize(("step", "text", "tool"), UNASKED, ids=[text for _, text, _ in UNASKED])
def test_what_was_not_asked_for_is_put_as_a_question(chat, server, step, text, tool):
    saved = turns.load(chat.advance_to(step).session).saved
    server.script(call(tool))
    assert "Did you mean" in chat.send(text)
    assert turns.load(chat.session).saved == saved


def test_a_plain_yes_saves_what_only_the_model_could_read_with_no_further_call(chat, server):
    server.script(call(ElectAccount(amount=250, per="month")))
    chat.advance_to("health_account").send("pon doscientos cincuenta al mes", "yes")
    assert chat.state["account_annual"] == "3000.00"
    assert len(server.requests) == 1


def test_the_built_in_reading_is_offered_beside_a_wrong_one(chat, server):
    server.script(call(ElectAccount(amount=600)))
    chat.advance_to("health_account").send("make it six grand")
    yes, no, other = chat.result.flow.controls()[:3]
    assert (yes.label, no.label, other.call.amount) == ("Yes", "No", 6000)


@pytest.mark.parametrize("reading", [Reading(), Reading(guess=(ElectAccount(amount=2600),))], ids=["unread", "unsure"])
def test_a_traceable_instruction_is_saved_at_once_though_the_grammar_missed_it(chat, server, monkeypatch, reading):
    monkeypatch.setattr(built_in, "read", lambda text, flow: reading)
    server.script(call(ElectAccount(amount=2600, per="year")))
    chat.advance_to("health_account").send("Put $2,600 a year in the old piggy bank")
    assert chat.state["account_annual"] == "2600.00"


def test_one_message_may_carry_answers_for_two_steps_and_a_question(chat, server):
    choose = function_call("choose_medical_plan", {"plan": "HDHP_HSA"})
    ask = function_call("ask_plan_term", AskPlanTerm(benefit="medical", term="deductible").model_dump(mode="json"))
    over = function_call("hand_off", {"step": "health_account"})
    server.script(response(choose, over, ask), call(ElectAccount(amount=3000, account="hsa")))
    reply = chat.advance_to("medical_plan").send("I'll take the HDHP and put $3,000 in the HSA. What's the deductible?")
    assert "deductible" in reply.lower()
    assert chat.state["medical_plan"] is None, "a message with a question mark is only offered"
    chat.send("yes")
    assert (chat.state["medical_plan"], chat.state["account_annual"]) == ("HDHP_HSA", "3000.00")


@pytest.mark.parametrize("step", ["household", "medical_plan", "health_account", "ancillary", "dependent_care"])
def test_a_message_can_be_handed_to_a_step_that_is_not_ready(chat, server, step):
    server.script(hand_off(step), response(function_call("hand_off", {"step": "eligibility"})))
    chat.send("It's open enrollment")
    assert len(server.requests) == 2
    assert chat.step == "household"


def test_a_question_may_use_a_name_from_earlier_but_not_an_invented_amount(chat, server):
    chat.advance_to("medical_plan")
    server.script(*(call(FindProvider(name="Maya Chen", plan=plan)) for plan in ("EPO_VALUE", "PPO_STANDARD")))
    assert "Maya Chen" in chat.send("Does the EPO cover Maya Chen?", "and what of that other one, the standard?")
    server.script(call(PriceAccount(account="hsa", amount=4321)))
    assert "4,321" not in chat.send("How much does the company contribute to the HSA?")


def test_a_question_for_hr_needs_asking_and_is_in_the_employees_words(chat, server):
    server.otherwise = call(AskPerson(question="Please cancel my coverage."))
    assert "cancel" not in chat.send("hello")
    assert not Question.objects.exists()
    chat.send("Please ask HR whether my bonus counts as salary")
    assert Question.objects.get().text == "Please ask HR whether my bonus counts as salary"


@pytest.mark.parametrize("text", ["looks fine I guess", "don't submit yet", "submit if the HSA is right", "thanks"])
def test_the_models_submit_alone_only_asks(chat, server, text):
    server.script(call(Submit()))
    assert "Shall I submit this?" in chat.advance_to("review").send(text)
    assert not Record.objects.exists()
    chat.send(Accept())
    assert Record.objects.count() == 1


def test_a_plain_submit_counts_beside_small_talk(chat, server):
    server.script(call(Thank(), Submit()))
    chat.advance_to("review").send("Submit it, thanks")
    assert Record.objects.count() == 1


@pytest.mark.parametrize("amount", [5000, 50_000, 1234], ids=["accepted", "refused", "invented"])
def test_a_message_with_a_change_never_submits(chat, server, amount):
    both = response(function_call("hand_off", {"step": "health_account"}), function_call("submit", {}))
    server.script(both, call(ElectAccount(amount=amount)))
    chat.advance_to("review").send(f"Make the HSA {max(amount, 5000)} and submit")
    assert chat.step == "review"
    assert not Record.objects.exists()


@pytest.mark.parametrize("tool", ["accept", "clear_answers"])
def test_the_model_cannot_say_yes_for_the_employee(chat, server, tool):
    server.script(response(function_call(tool, {})))
    chat.advance_to("review").send(StartOver(), "hmm")
    assert chat.state["medical_plan"] == "HDHP_HSA"
