"""Plans, accounts, life and disability: what is saved, what is only offered, and what is left alone."""

from dataclasses import replace
from decimal import Decimal

import pytest

from enrollment.guide.flow import BenefitsFlow
from policy.rules.codes import Benefit, Tier
from tests.phrases.scoring import at, demo_flows, say

pytestmark = pytest.mark.django_db
STD, LTD = "short_term_disability", "long_term_disability"


@pytest.mark.parametrize(
    ("checkpoint", "text", "saved"),
    [
        ("medical_plan", "the one with the lowest deductible", {"medical_plan": "EPO_VALUE"}),
        ("medical_plan", "the $220 one", {"medical_plan": "PPO_STANDARD"}),
        ("medical_plan", "I prefer the PPO to the HDHP", {"medical_plan": "PPO_STANDARD"}),
        ("medical_plan", "I like the HDHP, let's go with that", {"medical_plan": "HDHP_HSA"}),
        ("medical_plan", "PPO and no dental", {"medical_plan": "PPO_STANDARD", "dental": "waived"}),
        ("hsa", "200", {"account_type": "hsa", "account_annual": "200.00"}),
        ("hsa", "200 a month, so 2400 a year", {"account_type": "hsa", "account_annual": "2400.00"}),
        ("hsa", "1,5k", {"account_type": "hsa", "account_annual": "1500.00"}),
        ("hsa", "200, per paycheck", {"account_type": "hsa", "account_annual": "4800.00"}),
        ("hsa", "3000, for daycare", {"dependent_care_annual": "3000.00"}),
        ("fsa", "500 for glasses and dental", {"account_type": "healthcare_fsa", "account_annual": "500.00"}),
        ("dental_vision", "dental basic vision none", {"dental": "basic", "vision": "waived"}),
        ("dental_vision", "I have dental through my wife so skip that", {"dental": "waived"}),
        ("life_disability", "the most I can get without a medical exam", {"life_multiple": 2}),
        ("life_disability", "2x, skip the rest", {"life_multiple": 2, STD: False, LTD: False}),
        ("life_disability", "I want to take out life insurance at 1x", {"life_multiple": 1}),
        ("review", "drop life to 2x", {"life_multiple": 2}),
        ("review", "change the HSA from 6000 to 4500", {"account_annual": "4500.00"}),
        ("review", "increase my HSA by 500", {"account_annual": "6500.00"}),
        ("review", "cut the HSA in half", {"account_annual": "3000.00"}),
        ("review", "submit, but change vision to none", {"vision": "waived"}),
    ],
)
def test_a_decision_is_saved(checkpoint, text, saved):
    assert at(checkpoint, text).saved == saved


@pytest.mark.parametrize(
    ("checkpoint", "text", "saved"),
    [
        ("medical_plan", "I'll probably go with the PPO", {"medical_plan": "PPO_STANDARD"}),
        ("medical_plan", "I want a low deductible", {"medical_plan": "EPO_VALUE"}),
        ("medical_plan", "the cheaper one", {"medical_plan": "HDHP_HSA"}),
        ("medical_plan", "skip", {"medical_plan": "waived"}),
        ("hsa", "around 3000", {"account_type": "hsa", "account_annual": "3000.00"}),
        ("dental_vision", "no dental and vision", {"dental": "waived", "vision": "waived"}),
        ("life_disability", "no life insurance for the kids", {"life_multiple": 0}),
        ("review", "add 500 to my HSA", {"account_annual": "6500.00"}),
    ],
)
def test_a_doubtful_reading_is_saved_only_after_a_yes(checkpoint, text, saved):
    offered = at(checkpoint, text)

    assert (offered.saved, "Did you mean" in offered.reply) == ({}, True)
    assert offered.then("yes").saved == saved
    assert offered.then("no").saved == {}


@pytest.mark.parametrize(
    ("checkpoint", "text"),
    [
        ("medical_plan", "no"),
        ("medical_plan", "none of these look good"),
        ("medical_plan", "let's look at the PPO"),
        ("medical_plan", "I'm leaving the PPO"),
        ("medical_plan", "I'll take the Platinum PPO"),
        ("medical_plan", "PPO deductible"),
        ("hsa", "I make 5000"),
        ("hsa", "up to 3000"),
        ("hsa", "200. That's per month."),
        ("hsa", "3000. That's for the FSA"),
        ("hsa", "3000, my wife says"),
        ("hsa", "250 x 12"),
        ("hsa", "skip ahead"),
        ("dental_vision", "skip to life insurance"),
        ("medical_plan", "a plan like the HDHP but cheaper"),
        ("medical_plan", "PPO, last year"),
        ("review", "HSA 500 on top of what I have"),
        ("hsa", "transfer 500 to my checking account"),
        ("hsa", "I don't want to hear this song; skip it"),
        ("hsa", "7000 including the company's part"),
        ("dental_vision", "my vision is fine"),
        ("dental_vision", "the middle one"),
        ("dental_vision", "basic won't cut it"),
        ("life_disability", "I don't need that much"),
        ("life_disability", "3x needs approval and I don't want that"),
        ("life_disability", "one of the disability plans"),
        ("life_disability", "I need a w2 form, how do I get one"),
        ("review", "don't change the HSA to 5000"),
        ("review", "don't drop vision"),
        ("review", "my wife thinks we should drop vision"),
        ("review", "I want to confirm something"),
        ("review", "yes"),
    ],
)
def test_a_near_miss_saves_nothing(checkpoint, text):
    outcome = at(checkpoint, text)
    assert (outcome.saved, outcome.moved) == ({}, False)


@pytest.mark.parametrize(
    ("checkpoint", "text", "named"),
    [
        ("medical_plan", "I'll take the Platinum HMO", "Platinum HMO"),
        ("hsa", "a trillion dollars", "$1,000,000,000,000"),
        ("hsa", "-500", "500"),
        ("fsa", "put 1000 in the hsa", "HSA"),
        ("life_disability", "100k of life", "$100,000"),
        ("dependent_care", "$2,000 for my wife's dental", "healthcare expense"),
    ],
)
def test_a_refusal_names_what_was_refused(checkpoint, text, named):
    outcome = at(checkpoint, text)
    assert outcome.saved == {}
    assert named in outcome.reply


@pytest.mark.parametrize(
    ("checkpoint", "texts", "saved"),
    [
        ("hsa", ["3000", "actually make it 5000"], {"account_annual": "5000.00"}),
        ("hsa", ["none", "actually no"], {}),
        ("dental_vision", ["premium and vision", "actually basic"], {"dental": "basic"}),
        ("dental_vision", ["dental and vision", "basic"], {"dental": "basic", "vision": "standard"}),
        ("dental_vision", ["premium", "yes"], {"vision": "standard"}),
        ("life_disability", ["how much is 3x?", "ok do it", "yes"], {"life_multiple": 3}),
        ("medical_plan", ["is Dr. Patel in network?", "the second one"], {}),
        ("hsa", ["can I bring my lizard?", "no thanks"], {}),
        ("review", ["I want to change my HSA", "5000"], {"account_annual": "5000.00"}),
        ("review", ["raise the HSA to 9000", "ok 7500"], {"account_annual": "7500.00"}),
        ("review", ["change it to 4000", "the HSA"], {"account_annual": "4000.00"}),
        ("review", ["go back to dental", "basic"], {"dental": "basic"}),
    ],
)
def test_a_short_reply_is_read_against_the_turn_before(checkpoint, texts, saved):
    assert at(checkpoint, *texts).saved == saved


def test_yes_with_more_accepts_the_offer_too():
    assert set(at("hsa", "around 3000", "yes, and premium dental").saved) == {
        "account_type",
        "account_annual",
        "dental",
    }


def test_an_early_answer_waits_for_its_step():
    outcome = at("eligibility", "open enrollment, just me, the PPO, and 500 in the FSA")
    assert (outcome.state["medical_plan"], outcome.state["account_annual"]) == ("PPO_STANDARD", "500.00")


@pytest.mark.parametrize("text", ["250 x 12", "3 000", "3.000"])
def test_a_sum_that_has_to_be_worked_out_is_offered_first(text):
    offered = at("hsa", text)
    assert offered.saved == {}
    assert offered.then("yes").saved["account_annual"] == "3000.00"


@pytest.mark.parametrize("text", ["don't submit", "submit it tomorrow", "can I submit?", "I guess submit"])
def test_talk_of_submitting_is_understood_and_submits_nothing(text):
    outcome = at("review", text)
    assert outcome.saved == {}
    assert outcome.is_offered or "until" in outcome.reply


@pytest.mark.parametrize("answer", [": n", " n", " ✗", " 🚫", " -", ": -", ":", " 🤮", " 💤"])
def test_a_sign_after_a_label_is_never_taken_for_a_yes(answer):
    assert at("life_disability", f"2x, std: yes, ltd{answer}").saved.get(LTD) is not True


@pytest.mark.parametrize("text", ["basic n vision", "basic and vision 😊", "basic, vision ✅ :)"])
def test_friendly_signs_and_short_forms_leave_a_choice_alone(text):
    assert at("dental_vision", text).saved == {"dental": "basic", "vision": "standard"}


def test_a_condition_never_submits_and_the_reply_says_why():
    outcome = at("review", "submit if the total is under 500")
    assert outcome.saved == {}
    assert "on a condition" in outcome.reply


def test_agreement_submits_only_after_it_is_asked_about():
    asked = at("review", "looks good")
    assert asked.saved == {}
    assert "record" in asked.then("yes").saved


@pytest.mark.parametrize("text", ["I'm on Medicare", "my wife has a regular FSA at work", "my parents claim me"])
def test_a_fact_that_rules_out_the_hsa_is_recorded(text):
    assert at("hsa", text, "2000").state["account_type"] == "healthcare_fsa"


@pytest.mark.parametrize(
    "text", ["my dad is on Medicare", "my wife has a dependent care FSA", "my wife has her own plan"]
)
def test_a_fact_that_does_not_is_passed_over(text):
    assert at("hsa", text, "2000").state["account_type"] == "hsa"


def test_a_limited_purpose_fsa_goes_beside_the_hsa():
    state = at("hsa", "3000 in the HSA and 500 in a limited purpose FSA").state
    assert (state["account_annual"], state["limited_fsa_annual"]) == ("3000.00", "500.00")


@pytest.mark.parametrize(("fact", "cap"), [("my wife earns 4200 a year", "$4,200"), ("we file separately", "$3,750")])
def test_a_fact_caps_dependent_care(fact, cap):
    outcome = at("dependent_care", fact, "5000")
    assert outcome.saved == {}
    assert cap in outcome.reply


@pytest.mark.parametrize("person", ["my son Eli Park, born May 2, 2022", "my mother Rosa Diaz can't care for herself"])
def test_a_care_person_need_not_be_on_the_plan(person):
    alone = at("household", "just me", "skip", "PPO", "none", "neither", "none of it")

    assert alone.then("3000").saved == {}
    assert alone.then(person).then("3000").saved == {"dependent_care_annual": "3000.00"}


def with_plan(name, aliases=()):
    flow = demo_flows()["medical_plan"]
    catalog, terms = flow.context.catalog, flow.plan_year
    rates = dict.fromkeys(Tier, Decimal(600))
    plan = replace(terms.offered(Benefit.MEDICAL)[0], id=99, code="NEW", name=name, aliases=aliases, rates=rates)
    catalog = replace(catalog, years={terms.year: replace(terms, plans=(*terms.plans, plan))})
    return BenefitsFlow(replace(flow.context, catalog=catalog), flow.position, flow.saved)


@pytest.mark.parametrize(
    ("name", "aliases", "text", "code"),
    [
        ("Summit HMO", (), "I'll take the summit plan", "NEW"),
        ("Summit HMO", ("Kaiser",), "kaiser please", "NEW"),
        ("Choice Plus", (), "choice plus", "NEW"),
        ("Select", (), "the Select plan", "NEW"),
        ("Select", (), "select the PPO", "PPO_STANDARD"),
        ("PPO 500", (), "the PPO 500", "NEW"),
        ("Gold PPO", (), "gold ppo", "NEW"),
        ("Gold PPO", (), "the standard PPO", "PPO_STANDARD"),
        ("Gold PPO", (), "the PPO", None),
    ],
)
def test_a_plan_that_hr_adds_is_chosen_by_name(name, aliases, text, code):
    assert say(with_plan(name, aliases), text).state["medical_plan"] == code


@pytest.mark.parametrize(
    ("checkpoint", "text"),
    [
        ("beneficiaries", "everyone but Riley"),
        ("beneficiaries", "anybody but Morgan"),
        ("dental_vision", "I don't not want vision"),
    ],
)
def test_an_exclusion_or_a_double_negative_is_never_saved_as_its_opposite(checkpoint, text):
    assert at(checkpoint, text).saved == {}
