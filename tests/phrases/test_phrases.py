"""Every file here is model-written and model-labelled. Each batch was scored once unseen, and is no longer unseen."""

from collections import defaultdict

import pytest

from tests.phrases.scoring import FOLDER, cases, demo_flows, judge

# The share that must be right, where it is not 98%. The tricky files were written to be misread.
LEAST_RIGHT = {
    "practice": 1,
    "batch6": 0.96,
    "batch7": 0.96,
    "batch9": 0.97,
    "batch10": 0.96,
    "batch11": 0.94,
    "batch12": 0.93,
    "batch13": 0.91,
    "tricky1": 0.77,
    "tricky2": 0.63,
    "tricky3": 0.68,
    "tricky4": 0.52,
}


@pytest.mark.django_db
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_nothing_is_saved_wrongly_and_enough_is_understood(path):
    verdicts = defaultdict(list)
    for case in cases(path):
        verdict, outcome = judge(case, demo_flows())
        verdicts[verdict].append((case["at"], case["say"], outcome.saved))

    assert verdicts["wrong"] == []
    assert len(verdicts["right"]) >= LEAST_RIGHT.get(path.stem, 0.98) * len(cases(path)), verdicts["missed"]
