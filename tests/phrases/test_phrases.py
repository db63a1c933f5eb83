"""Every file here is model-written and model-labelled. Each batch was scored once unseen, and is no longer unseen."""

from collections import defaultdict
from string import digits

import pytest

from tests.phrases.scoring import FOLDER, cases, demo_flows, judge

# The share that must be right. The tricky files were written to be misread, so asking again is a fair answer there.
LEAST_RIGHT = {"practice": 1, "batch": 0.9, "tricky": 0.5}


@pytest.mark.django_db
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_nothing_is_saved_wrongly_and_enough_is_understood(path):
    verdicts = defaultdict(list)
    for case in cases(path):
        verdict, outcome = judge(case, demo_flows())
        verdicts[verdict].append((case["at"], case["say"], outcome.saved))

    assert verdicts["wrong"] == []
    assert len(verdicts["right"]) >= LEAST_RIGHT[path.stem.rstrip(digits)] * len(cases(path)), verdicts["missed"]
