import pytest

from enrollment.engine.repairs import Accept
from tests.engine.toy import HAM, AskHours, Pay, Sale


@pytest.fixture
def till(counter):
    return counter.to_till()


def test_consent_alone_takes_effect(till):
    assert till.take(Pay()) == ["Paid."]
    assert (till.step, till.turn.effects) == ("done", [Sale(2)])


@pytest.mark.parametrize("calls", [(Pay(), HAM), (HAM, Pay()), (Pay(), AskHours())])
def test_consent_beside_anything_else_is_held_back(till, calls):
    assert till.take(*calls)[0] == "I haven't confirmed anything yet, so that you can check it first."
    assert (till.step, till.turn.effects) == ("till", [])


def test_consent_beside_a_guess_is_held_back(till):
    till.take(Pay(), guess=(HAM,))
    assert till.turn.effects == []


def test_the_message_that_wakes_a_session_never_consents(till):
    assert "Total: $2." in till.take(Pay(), expired=True)
    assert till.turn.effects == []
    till.take(Pay())
    assert till.turn.effects == [Sale(2)]


def test_a_yes_on_waking_accepts_nothing(till):
    till.take(guess=(Pay(),))
    till.take(Accept(), expired=True)
    assert till.turn.effects == []


def test_guessed_consent_is_asked_about_in_the_steps_own_words(till):
    assert till.take(guess=(Pay(),)) == ["Shall I charge you?"]
    assert till.turn.effects == []
    till.take(Accept())
    assert till.turn.effects == [Sale(2)]


def test_consent_is_for_what_was_seen(till):
    till.world["price"] = 5
    assert till.take(Pay()) == ["The total has changed.", "Total: $5.", "Ready to pay?"]
    till.take(Pay())
    assert till.turn.effects == [Sale(5)]


def test_consent_cannot_ride_on_a_yes_to_something_else(till):
    till.take(guess=(HAM, Pay()))
    till.take(Accept())
    assert (till.fillings, till.turn.effects) == (("ham", "ham"), [])
