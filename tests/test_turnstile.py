import threading

from enrollment import turnstile


def another_turn():
    """Starts one, and returns the event of its getting in."""
    is_in = threading.Event()
    threading.Thread(target=turnstile.one_at_a_time()(is_in.set)).start()
    return is_in


def test_a_turn_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_WAIT_SECONDS", 60)
    with turnstile.one_at_a_time():
        is_in = another_turn()
        assert not is_in.wait(0.05)
    assert is_in.wait(30)


def test_a_turn_that_waits_on_a_model_lets_others_by_and_then_has_its_place_again(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_WAIT_SECONDS", 60)
    with turnstile.one_at_a_time():
        with turnstile.stepping_aside():
            assert another_turn().wait(30)
        last = another_turn()
        assert not last.wait(0.05)
    assert last.wait(30)


def test_a_turn_that_is_stuck_does_not_stop_the_rest(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_WAIT_SECONDS", 0.01)
    with turnstile.one_at_a_time():
        assert another_turn().wait(30)
