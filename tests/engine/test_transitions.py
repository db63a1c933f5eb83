import pytest

from enrollment.engine.repairs import GoBack, Revisit
from tests.engine.toy import (
    HAM,
    RYE,
    AddFilling,
    AskHours,
    Bill,
    ChooseBread,
    ChooseUsual,
    Finish,
    MissedSale,
    OrderAnother,
    Pay,
    PricingStep,
    Sandwich,
)


def test_a_conversation_opens_at_the_first_step(counter):
    assert (counter.step, counter.reply) == ("bread", ["Welcome.", "Which bread?"])


def test_going_to_a_step_introduces_it_and_staying_does_not(counter):
    assert counter.take(RYE) == ["Bread: rye.", "Now the fillings.", "Each filling is $2.", "Which filling?"]
    assert counter.take(HAM) == ["Added ham.", "Which filling?"]
    assert counter.turn.changed_steps == ["filling"]


def test_a_refusal_saves_nothing_but_keeps_its_offers_and_effects(counter):
    assert counter.take(ChooseBread(kind="pita")) == ["We have no pita.", "Which bread?"]
    assert (counter.flow.saved, counter.buttons, counter.turn.effects) == ({}, [RYE], [MissedSale("pita")])


def test_the_same_refusal_is_never_the_same_reply_twice_running(counter):
    first = counter.take(ChooseBread(kind="pita"))
    second = counter.take(ChooseBread(kind="pita"))
    assert second[1:] == first
    assert "ask for the manager" in second[0]


def test_an_aside_is_answered_at_any_step_and_the_question_follows(counter):
    counter.take(RYE)
    assert counter.take(AskHours()) == ["We close at five.", "Which filling?"]
    assert counter.turn.changed_steps == []


def test_calls_apply_in_order_and_a_repeated_one_applies_once(counter):
    counter.take(RYE, HAM, AddFilling(name="egg"), HAM)
    assert counter.fillings == ("ham", "egg")


def test_a_logic_step_runs_at_once_and_is_never_waited_at(counter):
    counter.take(RYE, HAM)
    assert counter.take(Finish()) == ["Priced.", "Total: $2.", "Ready to pay?"]
    assert counter.step == "till"


def test_a_logic_step_can_loop_back_without_leaving_the_step(counter):
    counter.take(RYE)
    assert counter.take(Finish()) == ["It needs a filling.", "Which filling?"]


def test_a_step_hands_a_call_to_the_step_that_owns_the_state(counter):
    assert counter.take(ChooseUsual())[:2] == ["The usual.", "Added ham."]
    assert (counter.step, counter.fillings) == ("filling", ("ham",))


def test_a_handover_is_out_of_reach_of_models_buttons_and_forms(counter):
    assert "bill" not in Sandwich.tools
    assert Bill not in {*Sandwich.owners, *PricingStep.handlers}
    with pytest.raises(TypeError, match="Only a step"):
        counter.take(Bill(fillings=0))


def test_a_step_has_its_say_on_being_left(counter):
    counter.take(RYE)
    assert counter.take(GoBack()) == ["Going back.", "No fillings, then.", "Which bread?"]
    assert counter.flow.position.revisiting


def test_going_back_passes_over_logic_steps_and_stops_at_the_first(counter):
    counter.to_till().take(GoBack())
    assert counter.step == "filling"
    counter.take(GoBack())
    assert counter.take(GoBack())[0] == "This is the first step."


@pytest.mark.parametrize("step", ["till", "pricing", "done", "cellar"])
def test_only_a_step_that_is_ready_can_be_revisited(counter, step):
    assert "I can't open" in counter.take(Revisit(step=step))[0]
    assert counter.step == "bread"


def test_a_change_in_the_world_makes_a_detour(counter):
    counter.to_till().world["sold_out"] = "rye"
    assert counter.take(AskHours()) == ["We have run out of rye.", "We close at five.", "Which bread?"]


def test_the_end_takes_only_asides_and_what_reopens_it(counter):
    counter.to_till().take(Pay())
    assert counter.take(AddFilling(name="egg"), AskHours()) == ["We close at five.", "You have paid."]
    assert counter.fillings == ("ham",)
    counter.take(OrderAnother())
    assert counter.step == "bread"


def test_a_second_miss_points_to_the_controls(counter):
    assert counter.take()[0] == "I didn't catch that, so nothing has changed. Rye or white."
    assert "The buttons and form below always work" in counter.take()[0]
    counter.take(AskHours())
    assert counter.flow.position.misses == 0
