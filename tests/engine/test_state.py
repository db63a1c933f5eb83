from enrollment.engine import Reading, Turn
from enrollment.engine.repairs import Undo
from enrollment.engine.tools import StoredCall
from tests.engine.toy import HAM, RYE, BreadStep, Pay, PricingStep, Sale, Sandwich


def test_state_is_stored_as_json_for_each_step_that_saved(counter):
    counter.take(RYE, HAM)
    assert counter.flow.saved == {"bread": {"kind": "rye"}, "filling": {"names": ["ham"]}}


def test_state_from_another_release_still_opens():
    assert Sandwich(saved={"bread": {"toasted": True}})[BreadStep].state.kind == ""


def test_a_stored_call_that_cannot_be_read_is_logged_by_its_name_alone(caplog):
    stored = [
        StoredCall(tool="retired_tool", arguments={"name": "Sam Rivera"}),
        StoredCall(tool="revisit", arguments={"person": "Sam Rivera"}),
        StoredCall.of(Undo()),
    ]

    assert Sandwich().revive(stored) == [Undo()]
    assert [record.args for record in caplog.records] == [("retired_tool",), ("revisit",)]
    assert "Sam" not in caplog.text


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
