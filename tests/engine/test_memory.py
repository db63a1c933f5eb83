from enrollment.engine import Memory
from enrollment.engine.repairs import Accept, GoBack, StartOver
from tests.engine.toy import HAM, RYE, AskHours


def since(counter):
    return {name: counter.flow.position.memory_of(name).since for name in ("counter", "kitchen")}


def test_a_step_clears_its_memory_on_entry_unless_it_keeps_it(counter):
    for call in (RYE, HAM, GoBack()):
        counter.take(call)
    assert since(counter) == {"counter": 0, "kitchen": 1}
    counter.take(RYE)
    assert since(counter) == {"counter": 0, "kitchen": 4}


def test_waking_drops_every_memory_and_keeps_the_answers(counter):
    counter.take(RYE, HAM)
    counter.flow.position.memory["counter"] = Memory(summary="They like rye.")
    counter.take(AskHours(), expired=True)
    assert counter.flow.position.memory_of("counter") == Memory(since=2)
    assert (since(counter)["kitchen"], counter.fillings) == (2, ("ham",))


def test_starting_over_drops_every_memory(counter):
    for call in (RYE, StartOver(), Accept()):
        counter.take(call)
    assert since(counter) == {"counter": 3, "kitchen": 3}


def test_each_part_of_a_reply_belongs_to_the_step_that_said_it(counter):
    counter.take(RYE)
    assert [part.namespace for part in counter.turn.parts] == ["counter", "kitchen", "kitchen", "kitchen"]


def test_a_message_belongs_to_the_step_that_acted_on_it_or_to_none_if_two_did(counter):
    counter.take(HAM)
    assert counter.turn.namespace == "kitchen"
    counter.take(RYE, HAM)
    assert counter.turn.namespace == ""
