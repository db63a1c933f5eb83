import pytest

from enrollment.engine.repairs import Accept, Decline, StartOver
from tests.engine.toy import HAM, RYE, AddFilling, AskHours

PEPPER = AddFilling(name="ghost pepper")


@pytest.fixture
def kitchen(counter):
    counter.take(RYE)
    return counter


def test_a_steps_question_replaces_the_open_one_and_a_yes_makes_its_calls(kitchen):
    assert kitchen.take(PEPPER) == ["That is hot. Will chili do?"]
    assert kitchen.buttons == [Accept(), Decline()]
    kitchen.take(Accept())
    assert (kitchen.fillings, kitchen.buttons) == (("chili",), [])


@pytest.mark.parametrize("between", [(Decline(),), (AskHours(),), (), (Accept(), AskHours())])
def test_a_proposal_lasts_one_turn_and_needs_a_yes_alone(kitchen, between):
    kitchen.take(PEPPER)
    kitchen.take(*between)
    assert kitchen.take(Accept())[0] == "I haven't changed anything."
    assert kitchen.fillings == ()


def test_a_guess_is_read_back_as_text_and_not_applied(kitchen):
    assert kitchen.take(guess=(AddFilling(name="*egg*"),)) == [r"Did you mean: **Add \*egg\***?"]
    assert kitchen.fillings == ()
    kitchen.take(Accept())
    assert kitchen.fillings == ("*egg*",)


def test_of_two_questions_in_one_turn_only_the_one_that_a_yes_answers_is_asked(kitchen):
    assert kitchen.take(PEPPER, guess=(HAM,)) == ["Did you mean: **Add ham**?"]
    kitchen.take(Accept())
    assert kitchen.fillings == ("ham",)


def test_offers_are_buttons_for_one_turn(kitchen):
    kitchen.take(prose="Which one?", offers=(HAM, PEPPER))
    assert kitchen.buttons == [HAM, PEPPER]
    kitchen.take(AskHours())
    assert kitchen.buttons == []


def test_starting_over_asks_first(kitchen):
    kitchen.take(StartOver())
    assert kitchen.flow.saved
    kitchen.take(Accept())
    assert (kitchen.step, kitchen.flow.saved) == ("bread", {})


def test_a_clarifying_question_stands_in_for_the_open_one(kitchen):
    assert kitchen.take(prose="Which one?", asks=True) == ["Which one?"]
    assert kitchen.take(prose="We have two.") == ["We have two.", kitchen.flow.current.question()]
