"""Any answer can change at any later point, and reopens only what it upsets."""

from enrollment.engine.repairs import Accept, Decline, GoBack, Revisit, ShowSummary, StartOver, StopForNow, Undo
from enrollment.guide.tools.elections import ChooseMedicalPlan, ElectAccount, KeepTheRest
from enrollment.guide.tools.household import ChooseTier
from tests.chat import FAMILY, elect

PPO, HDHP = ChooseMedicalPlan(plan="PPO_STANDARD"), ChooseMedicalPlan(plan="HDHP_HSA")


def test_a_new_plan_reopens_the_account_and_says_why(chat):
    reply = chat.advance_to("review").send(PPO)
    assert "can't keep the HSA. The HSA needs an HSA-eligible medical plan" in reply
    assert chat.step == "health_account"

    chat.send(ElectAccount(amount=1200))
    assert (chat.step, chat.state["dental"], chat.state["dependent_care_annual"]) == ("review", "premium", "3000.00")


def test_a_replaced_hsa_amount_does_not_come_back_unasked(chat):
    chat.advance_to("review").send(PPO, ElectAccount(amount=1200), HDHP)

    assert (chat.step, chat.state["account_annual"]) == ("health_account", None)


def test_a_smaller_household_reopens_the_limits_that_it_lowers(chat):
    chat.advance_to("review").send(ChooseTier(tier="employee_only"))
    assert chat.step == "health_account"

    chat.send(ElectAccount(amount=3750))
    assert (chat.step, chat.state["dependent_care_annual"]) == ("dependent_care", None)


def test_a_refused_change_keeps_the_old_answer_whole(chat):
    before = chat.advance_to("review").state

    chat.send(elect(dental="basic", life=5))

    assert (chat.step, chat.state) == ("review", before)


def test_a_revisited_step_holds_its_place_through_another_steps_change(chat):
    chat.advance_to("review").send(Revisit(step="ancillary"), ElectAccount(amount=5000))
    assert chat.step == "ancillary"

    chat.send(KeepTheRest())
    assert chat.step == "review"


def test_a_later_step_cannot_be_opened_early(chat):
    assert "can't open" in chat.advance_to("medical_plan").send(Revisit(step="review"))
    assert chat.step == "medical_plan"


def test_an_early_answer_waits_for_its_step_and_the_table_is_still_shown(chat):
    assert "come back to that" in chat.send(PPO)
    assert chat.state["medical_plan"] is None

    reply = chat.send(*FAMILY[:2])

    assert "| Out-of-pocket maximum |" in reply
    assert (chat.step, chat.state["medical_plan"]) == ("health_account", "PPO_STANDARD")


def test_go_back_keeps_the_answer_and_undo_drops_it(chat):
    chat.advance_to("health_account").send(GoBack())
    assert (chat.step, chat.state["medical_plan"]) == ("medical_plan", "HDHP_HSA")

    chat.send(Undo())
    assert (chat.step, chat.state["medical_plan"]) == ("medical_plan", None)


def test_starting_over_needs_a_yes(chat):
    chat.advance_to("ancillary").send(StartOver(), Decline(), Accept())
    assert chat.state["medical_plan"] == "HDHP_HSA"

    chat.send(StartOver(), Accept())
    assert chat.step == "eligibility"
    assert not any(chat.state.values())


def test_the_summary_and_stopping_say_that_nothing_is_submitted(chat):
    summary = chat.advance_to("ancillary").send(ShowSummary())

    assert "**$354.17**" in summary
    assert "Not submitted yet" in summary
    assert "not submitted yet**. Come back by November 20, 2026" in chat.send(StopForNow())
