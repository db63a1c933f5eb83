"""Each button leads somewhere, and each price says what it rests on."""

from datetime import date

import pytest

from enrollment.engine import Button
from enrollment.guide.tools import questions
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectBenefits,
    NameBeneficiaries,
    SameAsLastYear,
    WaiveAccount,
    WaiveDependentCare,
    WaiveMedical,
)
from enrollment.guide.tools.household import AddPeople, AnswerQuestion, ChooseTier, SkipPreferences, StateReason
from policy import rollover
from policy.demo import demo_data
from policy.models import PlanYear
from tests.chat import FAMILY, RIVERAS, Chat, elect
from tests.employers import edited

OPEN, ALONE = StateReason(event="open_enrollment"), ChooseTier(tier="employee_only")
ESTATE = NameBeneficiaries(shares=[{"name": "My estate"}])
TWO_PLANS = """
[[benefit]]
code = "illness"
name = "Critical illness"
kind = "amount"
amount = { choices = [10000, 20000] }
plan = [
  { code = "LO", name = "Core", rates = [{ basis = "per_1000", employee = 0.5 }] },
  { code = "HI", name = "Plus", rates = [{ basis = "per_1000", employee = 0.9 }] },
]
"""


def buttons(chat):
    return {each.label: each.call for each in chat.result.flow.controls() if isinstance(each, Button)}


@pytest.mark.parametrize(
    ("today", "hired", "offered"),
    [
        ("2026-11-05", "2020-01-06", ["Open enrollment"]),
        ("2027-03-10", "2027-03-01", ["I'm a new hire"]),
        ("2027-03-10", "2020-01-06", ["Open enrollment", "I'm a new hire"]),
    ],
)
def test_a_closed_window_is_offered_only_to_say_why_when_none_is_open(chat_at, today, hired, offered):
    assert [*buttons(chat_at("city", today, hire_date=hired))] == offered


def test_open_enrollment_is_not_offered_instead_if_it_would_be_refused_too(chat_at):
    chat = chat_at("city", hire_date="2026-10-15", pay_frequency="weekly")

    assert "pay dates" in chat.send(StateReason(event="new_hire"))
    assert "is on now" not in chat.reply


def test_someone_enrolled_can_click_through_to_what_they_may_change(chat, set_date):
    chat.submit(*FAMILY)
    chat = Chat()
    assert {"Change household", "Change medical"} <= buttons(chat).keys()
    assert "Which of your other benefits" in chat.send(buttons(chat)["Change other benefits"])

    set_date("2027-03-10")
    chat = Chat()
    assert [*buttons(chat)] == ["Change household", "Change HSA or FSA", "Change beneficiaries"]
    chat.send(buttons(chat)["Change beneficiaries"])
    assert chat.step == "beneficiaries"


def test_after_a_life_event_only_changes_that_fit_it_have_buttons(chat, set_date):
    chat.submit(*FAMILY)
    set_date("2027-03-10")
    chat = Chat()

    chat.send(StateReason(event="loss_of_coverage", event_date=date(2027, 3, 1)))
    chat.send(buttons(chat)["That's everyone"])
    assert "nothing to submit" in chat.reply
    assert "not submitted yet" not in chat.reply
    chat.send(buttons(chat)["Change medical"])
    assert "Standard PPO" in buttons(chat)
    assert "Waive medical" not in buttons(chat)


def test_the_household_is_never_given_a_tier_that_the_employer_lacks(chat_at):
    chat = chat_at("university", pay_frequency="monthly", **{"class": "staff"})

    said = chat.send(OPEN, ChooseTier(tier="employee_children")) + chat.send(AddPeople(people=RIVERAS[1:2]))

    assert "employee + children" not in (said + chat.result.flow.steps["household"].answer()).lower()
    assert "| Employee + 1 |" in chat.send(SkipPreferences())


def test_nobody_is_asked_about_a_partner_whom_no_benefit_covers(chat_at):
    chat = chat_at(edited("state-college", ("spouse = {}, ", "")), **{"class": "twelve_month"})

    assert chat.send(OPEN).endswith("Who needs coverage: just you, or you and your children?")


def test_needs_are_not_asked_when_only_premiums_can_be_compared(chat_at):
    chat = chat_at(edited("city", ("deductible = [0, 0], out_of_pocket = [5000, 10000], ", "")))

    assert "lowest premiums" in chat.send(OPEN, ALONE)
    assert chat.step == "medical_plan"


def test_plans_are_priced_after_the_allowance_and_a_credit_is_shown_before_its_question(chat_at):
    chat = chat_at("city")

    reply = chat.send(OPEN, AddPeople(people=RIVERAS), SkipPreferences())

    # The city allows $1,072 a paycheck, against premiums of $1,047, $2,090 and $1,221.50.
    assert "| Per paycheck, after the allowance | **$0.00** | **$1,018.00** | **$149.50** |" in reply
    assert "$412.72 a paycheck, paid to you as taxable pay. It applies only if you answer yes to “Do you" in reply


def test_a_total_below_zero_is_money_added_to_the_paycheck(chat_at):
    chat = chat_at("city")
    chat.send(OPEN, ALONE, WaiveMedical(), AnswerQuestion(fact="has_other_group_cover", answer=True))

    chat.submit(elect(dental="waived", vision="waived"), ESTATE)

    assert "adds **$412.72** to each paycheck" in chat.reply


def test_a_price_by_age_says_that_it_is_not_for_the_household_asked_about(chat_at):
    chat = chat_at("agency")
    family = questions.AskPlanTerm(benefit="medical", term="cost", tier="family")

    assert "each person's age" in chat.send(family)
    assert "each person's age" not in chat.send(OPEN, AddPeople(people=RIVERAS), family)


def test_an_amount_is_read_back_with_its_plan_when_there_are_several(chat_at):
    chat = chat_at(edited("agency", then=TWO_PLANS))

    assert "and on which plan?" in chat.send(OPEN, ALONE, WaiveMedical(), elect(dental="waived"))
    chat.send(ElectBenefits(choices=[{"benefit": "illness", "plan": "HI", "amount": 10000}]))
    assert "**Critical illness, Plus** ($10,000)" in chat.reply


def test_a_table_of_reduced_amounts_says_why(chat_at):
    chat = chat_at("university", birth_date="1960-06-01", pay_frequency="monthly", **{"class": "staff"})

    reply = chat.send(questions.ComparePlans(benefit="life"))

    assert "| 1× salary | $52,000 |" in reply
    assert "reduces with age, so yours is 65%" in reply


@pytest.mark.parametrize(("job", "skips"), [("nine_month", True), ("twelve_month", False)])
def test_the_review_gives_the_plan_years_dates_and_any_paychecks_skipped(chat_at, job, skips):
    chat = chat_at("state-college", **{"class": job})
    chat.send(OPEN, ALONE, WaiveMedical(), WaiveAccount(), elect(life=0, add=0, short_term_disability=False), ESTATE)

    reply = chat.send(WaiveDependentCare())

    assert "The 2026 plan year runs from July 1, 2026 to June 30, 2027." in reply
    assert ("spread over 18 of them" in reply) is skips


@pytest.mark.parametrize(("relationship", "shares"), [("spouse", True), ("domestic_partner", False)])
def test_only_a_spouse_shares_the_hsa_limit(chat, relationship, shares):
    chat.send(OPEN, AddPeople(people=[RIVERAS[0] | {"relationship": relationship}]))

    assert ("shares your family limit" in chat.send(ChooseMedicalPlan(plan="HDHP_HSA"))) is shares


def test_next_year_says_nothing_of_fsas_where_there_are_none(chat_at):
    chat = chat_at("city")
    chat.submit(OPEN, ALONE, ChooseMedicalPlan(plan="HMO"), elect(dental="waived", vision="waived"), ESTATE)
    opens = date(2027, 11, 1)
    rollover.copy_into_next_year(PlanYear.objects.get(), enrollment_opens=opens, enrollment_closes=date(2027, 11, 19))
    demo_data.load(today=opens)
    chat = Chat(chat.employee.employee_id)

    assert "FSA" not in chat.send(OPEN) + repr(chat.result.flow.controls()) + chat.send(SameAsLastYear())
    assert chat.step == "review"


def test_someone_unfinished_is_left_out_only_by_a_button_that_names_them(chat):
    chat.advance_to("household")
    chat.send(ChooseTier(tier="employee_spouse"), AddPeople(people=[{"name": "Jo Lee", "relationship": "spouse"}]))
    assert "That's everyone" not in buttons(chat)
    chat.send(buttons(chat)["Go on without Jo Lee"])
    assert (chat.step, chat.state["coverage_tier"]) == ("preferences", "employee_only")
