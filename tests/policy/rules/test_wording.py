from enrollment.guide.presenter.refusals import WORDING
from policy.rules.refusals import Reason


def test_every_reason_has_words():
    assert set(WORDING) == set(Reason)
