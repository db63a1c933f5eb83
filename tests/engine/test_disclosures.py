from enrollment.engine.repairs import GoBack, Repeat
from tests.engine.toy import HAM, RYE, AskHours, Finish


def test_a_disclosure_is_shown_once_and_again_when_it_changes(counter):
    counter.take(RYE)
    assert "Each filling is $2." not in counter.take(AskHours())
    counter.world["price"] = 3
    assert "Each filling is $3." in counter.take(AskHours())


def test_a_step_that_is_answered_in_passing_still_discloses_first(counter):
    reply = counter.take(RYE, HAM, Finish())
    assert reply.index("Each filling is $2.") < reply.index("Added ham.")


def test_a_disclosure_is_not_doubled_within_a_turn(counter):
    assert counter.take(RYE, HAM).count("Each filling is $2.") == 1


def test_it_is_shown_again_on_request_and_on_coming_back(counter):
    counter.to_till()
    assert "Total: $2." in counter.take(Repeat())
    assert "Each filling is $2." in counter.take(GoBack())
