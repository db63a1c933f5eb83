from policy.rules.refusals import Reason
from policy.rules.wording import REASONS


def test_every_reason_has_words():
    assert set(REASONS) == set(Reason)
