from enrollment.engine import Reading, Turn
from tests.engine.toy import HAM, RYE, BreadStep, Pay, PricingStep, Sale, Sandwich


def test_state_is_stored_as_json_for_each_step_that_saved(counter):
    counter.take(RYE, HAM)
    assert counter.flow.saved == {"bread": {"kind": "rye"}, "filling": {"names": ["ham"]}}


def test_state_from_another_release_still_opens():
    assert Sandwich(saved={"bread": {"toasted": True}})[BreadStep].state.kind == ""


def test_a_derived_value_is_worked_out_once_until_state_changes():
    flow = Sandwich()
    assert (flow.total(), flow.total(), flow.sums) == (0, 0, 1)
    flow[PricingStep].save(fillings=3)
    assert (flow.total(), flow.sums) == (6, 2)


def test_a_turn_on_a_fork_leaves_the_original_as_it_was(counter):
    counter.world["price"] = 7
    flow = counter.to_till().flow
    before = flow.position.model_copy(deep=True), dict(flow.saved)
    fork = flow.fork()
    Turn(fork).take(Reading(calls=(HAM,)))
    assert Turn(fork).take(Reading(calls=(Pay(),))).effects == [Sale(7)]
    assert (flow.position, flow.saved) == before
    assert flow.effects == []
