"""What works at any step: typed labels, Undo, Discard, waiving everything, and consent beside an open offer."""

import pytest

from enrollment import turns
from enrollment.engine import Form, Reading, Turn
from enrollment.engine.controls import as_typed
from enrollment.engine.repairs import Decline, Repeat, Revisit, ShowSummary, Undo
from enrollment.guide.context import CreateRecord
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    DiscardDraft,
    ElectAccount,
    KeepTheRest,
    MakeChange,
    NameBeneficiaries,
    Submit,
    WaiveEverything,
)
from enrollment.guide.tools.household import ChooseTier, StateReason
from enrollment.models import Record
from tests.chat import FAMILY, SINGLE, Chat, edit_plan, elect

JUST_ME = ChooseTier(tier="employee_only")


def in_the_open(reply):
    return "\n".join(line for line in reply.splitlines() if not line.startswith(">"))


def buttons(flow):
    within = (each.buttons if isinstance(each, Form) else [each] for each in flow.controls())
    return [*(button for each in within for button in each), *flow.toolbar()]


def test_every_buttons_label_typed_makes_its_call_and_as_a_question_does_not(chat):
    for call in [*FAMILY, Submit(), MakeChange(), Revisit(step="household"), KeepTheRest()]:
        flow = chat.result.flow
        for button in buttons(flow):
            typed = button.label.upper().replace("'", "’") + "."
            assert flow.button_named(typed).call == button.call, button.label
            assert flow.button_named(f"{button.label}?") is None
        chat.send(call)
    chat.send("change dependent care")
    assert chat.step == "dependent_care"


def test_an_amount_in_a_label_is_matched_whole():
    assert as_typed("Yes, refund $364.65") == as_typed("yes refund $364.65.") != as_typed("Yes, refund $36,465")


def test_a_changed_review_repeats_only_what_changed_and_undo_names_it(chat):
    chat.send(*FAMILY)
    assert "$1,132.06 a month and about $13,585 a year" in chat.reply

    reply = chat.send(elect(life=0))
    shown = in_the_open(reply)
    assert "| Supplemental life | Waived |" in shown
    assert "**$556.67**" in shown
    assert "No longer listed: Beneficiaries." in shown
    assert "Premium dental" not in shown
    assert "Premium dental" in reply

    assert "I've undone “No supplemental life”." in chat.send(Undo())
    assert "Premium dental" in in_the_open(chat.send(Repeat()))


def test_a_price_that_moved_since_the_review_is_shown_in_the_open_before_consent(chat):
    chat.send(*SINGLE)
    edit_plan("PPO_STANDARD", rates=[{"employee": 999}])
    shown = in_the_open(chat.send(Submit()))
    assert "| Medical | Standard PPO" in shown
    assert not Record.objects.exists()
    assert f"**${chat.submit().statement.total}**" in shown


def test_several_answers_at_once_are_told_saved_once(chat):
    chat.send(*FAMILY)
    calls = (ElectAccount(amount=100), elect(dental="basic"), NameBeneficiaries(shares=[{"name": "Morgan"}]))
    assert chat.send(calls).count("Saved") == 1


@pytest.mark.parametrize("offer", [{"guess": (JUST_ME,)}, {"offers": (JUST_ME,), "prose": "Which?"}])
@pytest.mark.parametrize("between", [(), (ShowSummary(),)])
def test_nothing_is_submitted_over_an_open_offer(chat, offer, between):
    chat.send(*FAMILY)
    flow = turns.load(chat.session)

    def submits(**reading):
        return any(isinstance(each, CreateRecord) for each in Turn(flow).take(Reading(**reading)).effects)

    submits(**offer)
    assert Submit() not in [each.call for each in buttons(flow)]
    if between:
        submits(calls=between)
    assert not submits(calls=(Submit(),))
    assert not submits(guess=(Submit(),))
    assert flow.revive([*flow.position.proposal, *flow.position.offers]) == [JUST_ME]
    assert flow.button_named("no").call == Decline()
    submits(calls=(Decline(),))
    assert submits(calls=(Submit(),))


def test_everything_is_waived_in_one_action_confirmed_once_and_said_plainly(chat):
    assert "you will have **no coverage** from January 1, 2027" in chat.send(WaiveEverything())
    assert not Record.objects.exists()
    assert "you will have **no coverage** from January 1, 2027" in chat.send("Submit with no coverage")
    assert Record.objects.get().statement.quotes == ()


@pytest.mark.parametrize("name", ["software", "agency"])
def test_waiving_everything_names_what_cannot_be_waived(chat_at, name):
    chat = chat_at(name)
    chat.send(WaiveEverything())
    flow = chat.result.flow
    assert all(each.automatic for each in flow.case.plan_year.benefits if flow.elections.takes(each.code))
    assert chat.step in ("about_you", "beneficiaries", "review")
    if chat.step == "beneficiaries":
        assert "which you get automatically" in chat.send(NameBeneficiaries(shares=[{"name": "My estate"}]))


def test_a_change_is_made_discarded_and_brought_back_without_touching_the_record(chat):
    record = chat.submit(*FAMILY)
    chat.send("Make a change")
    assert "nothing to undo" in chat.send(Undo())
    for button in [each for each in buttons(chat.result.flow) if isinstance(each.call, Revisit)]:
        chat.send(button.call)
        assert chat.step == button.call.step

    chat.send(elect(dental="basic"))
    assert "What you submitted earlier stands" in chat.send("Discard")
    assert (chat.state["dental"], chat.session.has_unsubmitted_answers) == ("premium", False)
    assert "no draft" in chat.send(DiscardDraft())
    chat.send(Undo())
    assert chat.state["dental"] == "basic"
    assert Record.objects.get() == record


def test_in_mid_year_a_refusal_and_an_empty_review_both_offer_a_way_on(chat, set_date):
    chat.submit(*SINGLE)
    set_date("2027-05-03")
    chat = Chat()
    chat.send(KeepTheRest())
    assert [each.call for each in chat.result.flow.controls()] == [StateReason()]
    for call in (ChooseMedicalPlan(plan="EPO_VALUE"), WaiveEverything()):
        assert "life event" in chat.send(call).partition("\n")[0]
        assert chat.result.flow.button_named("I had a life event")
        assert chat.state["medical_plan"] == "PPO_STANDARD"
