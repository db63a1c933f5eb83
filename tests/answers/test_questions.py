"""Questions are answered from the catalog at any step, and save nothing."""

import subprocess
import sys

import pytest

from enrollment.answers.library import Library
from enrollment.answers.topics import topics_of
from enrollment.engine import Found
from enrollment.engine.repairs import AskPerson
from enrollment.guide.tools.questions import FindProvider, LookUp
from policy.plan_file.quotes import InventedEmployee
from tests.answers.asking import ask, offered, with_context
from tests.employers import NAMES, USUAL_EMPLOYEE, edited, plans_of
from tests.phrases.scoring import at, demo_flows, opened


@pytest.mark.parametrize(
    ("checkpoint", "question", "answer"),
    [
        ("eligibility", "how long do I have?", "November 20"),
        ("household", "what would the PPO cost for me and my wife", "$160.00"),
        ("household", "can I add my mother?", "Parents"),
        ("medical_plan", "how much are prescriptions on the ppo", "$10 / $40 / $80"),
        ("medical_plan", "what is coinsurance", "percentage of a bill"),
        ("medical_plan", "does dr chen take the epo", "out of network"),
        ("medical_plan", "is alder creek hospital in network", "Alder Creek Hospital"),
        ("medical_plan", "is Dr. Patel in network?", "Dr. Anita Patel or Dr. Vikram Patel"),
        ("medical_plan", "how much does the company put in the HSA", "$1,500"),
        ("hsa", "does it roll over?", "rolls over"),
        ("hsa", "im 57 dont i get to put in extra", "HSA limit"),
        ("fsa", "does it roll over?", "losing it"),
        ("dental_vision", "any waiting period for dental work", "waiting period for dental"),
        ("dental_vision", "i lost a molar and want an implant would either plan pay for it", "implants"),
        ("beneficiaries", "Half to my daughter. Does my husband have to sign off on that?", "in some states"),
        ("hsa", "what is 3000 per paycheck", "$125.00"),
        ("life_disability", "when does long term start paying", "90 days"),
        ("beneficiaries", "can my kids be beneficiaries?", "minor"),
        ("dependent_care", "is Riley too old?", "under 13"),
        ("review", "what's my deductible?", "$5,000"),
        ("review", "what does this cost per paycheck", "$586.86"),
        ("review", "who are my beneficiaries", "Morgan Rivera"),
        ("review", "can I bring my lizard to work?", "pass the question to HR"),
    ],
)
def test_a_question_is_answered(checkpoint, question, answer):
    outcome = at(checkpoint, question)

    assert answer in outcome.reply
    assert (outcome.saved, outcome.moved) == ({}, False)


def test_a_follow_up_keeps_the_subject():
    assert "$2,500" in at("medical_plan", "what's the deductible on the PPO", "and the EPO?").reply
    assert "Vikram Patel" in at("medical_plan", "is Dr. Patel in network?", "vikram").reply


def test_a_choice_beside_a_question_is_offered_and_the_question_is_answered():
    outcome = at("hsa", "I'll do 4k. Can I change it later?")

    assert outcome.saved == {}
    assert outcome.then("yes").saved["account_annual"] == "4000.00"
    assert "on any day" in outcome.reply


def working_for(plan_file):
    classes = [each.code for each in plan_file.plan_year.classes if each.eligible]
    described = USUAL_EMPLOYEE | ({"class": classes[0]} if classes else {})
    described["pay_frequency"] = plan_file.plan_year.schedules[0].frequency
    return opened(plan_file, InventedEmployee.model_validate(described).snapshot())


@pytest.mark.parametrize(
    ("checkpoint", "question", "words"),
    [
        ("hsa", "Does HSA money expire?", ["**Does HSA money roll over?**\n\nHSA money never expires"]),
        ("medical_plan", "How much is an ER visit on the PPO?", ["**Standard PPO**: In network you pay 10% after"]),
        ("medical_plan", "does the value plan cover acupuncture", ["**Value EPO**: Not covered."]),
        ("medical_plan", "what would a $10,000 bill cost me?", ["| Value EPO | $4,000 |", "| Standard PPO | $3,700 |"]),
        ("medical_plan", "What if I do nothing?", ["**no coverage** for 2027"]),
        ("dental_vision", "Is dental pre-tax?", ["**Taken before tax**: dental."]),
        ("review", "Do I have dental?", ["not submitted yet", "Premium dental", "Riley Rivera"]),
        ("review", "Is Riley on my vision?", ["Standard vision", "Riley Rivera"]),
        ("review", "What is that a month?", ["$1,173.72 a month"]),
        ("review", "How much is in my HSA so far?", ["I can't see balances"]),
        ("review", "How much is dental in 2029?", ["2029"]),
        ("fsa", "Where is my 1095-C?", ["Ask HR for your copy"]),
    ],
)
def test_each_source_answers_its_questions(checkpoint, question, words):
    answer = ask(demo_flows()[checkpoint], question)
    assert answer.found is Found.ANSWERED
    assert [each for each in words if each not in answer.text] == [], answer.text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("We see a doctor. Being able to go out of network matters.", None),
        ("Is A Doctor Visit Covered?", None),
        ("Is Dr. Quentin Zabriskie in network?", "Dr. Quentin Zabriskie"),
        ("Is Dr. Maya Zabriskie in network?", "Dr. Maya Zabriskie"),
        ("is Mercy General in network", "Mercy General"),
        ("can I keep seeing Anita Patel?", "Anita Patel"),
        ("Is Morgan covered out of network?", None),
    ],
)
def test_only_a_name_is_looked_up_as_a_doctor(text, name):
    call = ask(demo_flows()["medical_plan"], text).stands_for
    assert (call.name if isinstance(call, FindProvider) else None) == name


def test_a_near_miss_is_offered_with_hr_and_a_tap_answers_it():
    flow = demo_flows()["medical_plan"]
    answer = ask(flow, "is equine therapy covered?")

    assert answer.found is Found.OFFERED
    assert 0 < len(offered(answer)) <= 3
    assert isinstance(answer.offers[-1], AskPerson)
    assert ask(flow, answer.offers[0]).text.startswith(f"**{answer.offers[0].describe(flow)}**")


@pytest.mark.parametrize("name", NAMES)
def test_every_topic_has_a_whole_answer_at_every_employer(name):
    flow = working_for(plans_of(name))
    for key, topic in topics_of(flow.context.catalog).items():
        answer = ask(flow, LookUp(topic=key))
        assert answer.text.startswith("**"), key
        assert "{" not in answer.text
        if topic.service and not topic.text:
            assert answer.found is Found.NONE or "offer" in answer.text, "These employers have no grids."


def test_an_employers_own_service_is_found_and_an_empty_cell_is_not_guessed():
    grid = 'services = { doula = { name = "Doula care", copay = 20 } }\nterms = '
    flow = working_for(edited("software", ("terms = ", grid)))

    text = ask(flow, "is doula care covered?").text

    assert "a $20 copay. Whether the deductible applies is not on file." in text
    assert ": Not on file." in text


def test_without_the_model_a_term_is_answered_and_the_rest_get_topics(tmp_path):
    flow = with_context(demo_flows()["review"], library=Library(model_folder=tmp_path))

    assert "$3,000" in ask(flow, "what's the deductible on the PPO?").text
    assert "Premium dental" in ask(flow, "Do I have dental?").text
    assert "Imaging" in ask(flow, "Is an MRI covered?").text.title()
    assert ask(flow, "are my premiums tax deductible?").found is not Found.ANSWERED
    unknown = ask(flow, "what happens if I win the lottery?")
    assert (unknown.found, len(offered(unknown))) == (Found.NONE, 5)


def test_starting_the_site_loads_no_model():
    code = "import sys, django; django.setup(); import benefits_site.urls; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
