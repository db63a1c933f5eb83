"""Questions are answered from the catalog at any step, and save nothing."""

from dataclasses import replace

import pytest

from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.reader import read
from policy.rules.catalog import GlossaryEntry
from policy.rules.placeholders import unknown_placeholders
from policy.setup.default_answers import DEFAULT_ANSWERS
from tests.phrases.scoring import at, demo_flows, say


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
        ("fsa", "does it roll over?", "losing it"),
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


def test_an_answer_that_hr_writes_is_found_by_its_phrases():
    flow = demo_flows()["hsa"]
    gym = GlossaryEntry(
        topic="gym", question="Gym subsidy", phrases=("gym membership",), text="We repay half in {year}."
    )
    catalog = replace(flow.context.catalog, glossary=(*flow.context.catalog.glossary, gym))
    flow = BenefitsFlow(replace(flow.context, catalog=catalog), flow.position, flow.saved)

    assert "We repay half in 2027." in say(flow, "do you help with memberships at gyms?").reply


def test_default_answers_take_their_figures_from_the_catalog():
    for answer in DEFAULT_ANSWERS:
        assert unknown_placeholders(answer.text) == []
        assert "$" not in answer.text
        assert all(answer.phrases)
        assert not answer.text.startswith(("Yes", "No.", "No,"))


@pytest.mark.parametrize(
    ("checkpoint", "text"),
    [
        ("preferences", "We see a doctor. Being able to go out of network matters."),
        ("medical_plan", "Is A Doctor Visit Covered?"),
        ("fsa", "Where is my 1095-C?"),
    ],
)
def test_a_word_is_not_looked_up_as_a_doctor_nor_a_form_priced_as_a_sum(checkpoint, text):
    calls = read(text, demo_flows()[checkpoint]).calls
    assert calls
    assert {call.tool_name for call in calls}.isdisjoint({"find_provider", "price_account"})


@pytest.mark.parametrize(
    ("checkpoint", "text", "topics"),
    [
        ("dental_vision", "what sets the two dental plans apart?", {"plan-options"}),
        ("dental_vision", "If I skip dental now can I get it in June?", {"changing-later"}),
        ("review", "Why does my life insurance say pending?", {"evidence-of-insurability"}),
        ("beneficiaries", "Can a minor be a beneficiary?", {"minor-beneficiary"}),
    ],
)
def test_the_default_glossary_answers_the_question_that_was_asked(checkpoint, text, topics):
    flow = at(checkpoint, text).flow
    assert topics <= {getattr(call, "topic", None) for call in (flow.last_call, *flow.revive(flow.position.offers))}
