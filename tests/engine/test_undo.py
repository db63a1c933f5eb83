from enrollment.engine.repairs import Undo
from enrollment.engine.turn import UNDO_DEPTH
from tests.engine.toy import HAM, RYE, AddFilling, AskHours, ChooseBread, OrderAnother, Pay


def test_undo_takes_back_one_turn_at_a_time_and_passes_over_asides(counter):
    counter.take(RYE)
    counter.take(HAM, AddFilling(name="egg"))
    counter.take(AskHours())
    counter.take(Undo())
    assert (counter.step, counter.fillings) == ("filling", ())
    counter.take(Undo())
    assert (counter.step, counter.flow.saved) == ("bread", {})
    assert counter.take(Undo())[0] == "There is nothing to undo."


def test_undo_takes_back_an_answer_that_was_only_kept_for_later(counter):
    for call in (HAM, Undo(), RYE):
        counter.take(call)
    assert counter.fillings == ()


def test_undoing_a_later_turn_keeps_an_earlier_turns_early_answer(counter):
    for call in (HAM, RYE, Undo(), ChooseBread(kind="white")):
        counter.take(call)
    assert counter.fillings == ("ham",)


def test_undo_reaches_back_only_so_far(counter):
    counter.take(RYE)
    for n in range(UNDO_DEPTH + 1):
        counter.take(AddFilling(name=str(n)))
    for _ in range(UNDO_DEPTH + 1):
        counter.take(Undo())
    assert counter.fillings == ("0",)


def test_nothing_before_a_final_effect_can_be_undone(counter):
    counter.to_till().take(Pay())
    counter.take(OrderAnother())
    assert counter.take(Undo())[0] == "There is nothing to undo."


def test_an_effect_that_is_not_final_leaves_undo_alone(counter):
    for call in (RYE, ChooseBread(kind="pita"), Undo()):
        counter.take(call)
    assert counter.flow.saved == {}
