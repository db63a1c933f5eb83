from enrollment.engine.tools import StoredCall
from enrollment.engine.turn import MOST_DEFERRED
from tests.engine.toy import HAM, RYE, AddFilling, FillingStep


def test_an_early_answer_is_kept_and_applied_in_the_turn_that_clears_the_way(counter):
    assert counter.take(HAM) == ["I'll come back to that once I know a little more: Add ham.", "Which bread?"]
    assert counter.fillings == ()
    assert "Added ham." in counter.take(RYE)
    assert (counter.fillings, counter.flow.position.deferred) == (("ham",), [])


def test_an_early_answer_given_twice_is_applied_once(counter):
    for call in (HAM, HAM, RYE):
        counter.take(call)
    assert counter.fillings == ("ham",)


def test_only_the_latest_early_answers_are_kept(counter):
    names = [f"pickle {n}" for n in range(MOST_DEFERRED + 2)]
    counter.take(*(AddFilling(name=name) for name in names), RYE)
    assert counter.fillings == tuple(names[2:])


def test_a_step_may_postpone_one_call_and_take_another(counter, monkeypatch):
    def postpones(step, call):
        return "Salt goes on last." if call.name == "salt" and not step.state.names else ""

    monkeypatch.setattr(FillingStep, "postpones", postpones)
    assert "Salt goes on last." in counter.take(RYE, AddFilling(name="salt"))
    counter.take(HAM)
    assert counter.fillings == ("ham", "salt")


def test_a_kept_call_that_is_no_longer_understood_is_dropped(counter):
    stale = [StoredCall(tool="add_sauce", arguments={}), StoredCall(tool="add_filling", arguments={"kind": "egg"})]
    counter.flow.position.deferred = [*stale, StoredCall.of(HAM)]
    counter.take(RYE)
    assert (counter.fillings, counter.flow.position.deferred) == (("ham",), [])
