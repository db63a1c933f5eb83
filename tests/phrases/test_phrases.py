"""Every file here is model-written and model-labelled, and has been seen while working on the reader."""

from collections import defaultdict
from itertools import permutations

import pytest

from tests.phrases.scoring import FOLDER, at, cases, judge

# The least share that is right at once, and within one tap. The last two were written to be misread.
FLOORS = {
    "practice": (0.75, 0.96),
    "batch": (0.64, 0.945),
    "ordinary": (0.9, 0.98),
    "misleading": (0.87, 0.96),
    "tricky": (0.26, 0.59),
}


@pytest.mark.parametrize("kind", FLOORS)
def test_nothing_is_saved_wrongly_and_enough_is_understood(kind):
    verdicts = defaultdict(list)
    messages = [case for path in FOLDER.glob(f"{kind}*.jsonl") for case in cases(path)]
    for case in messages:
        verdict, outcome = judge(case)
        verdicts[verdict].append((case["at"], case["say"], outcome.saved))

    right, within_one_tap = FLOORS[kind]
    assert verdicts["wrong"] == []
    assert len(verdicts["right"]) >= right * len(messages)
    assert len(verdicts["right"]) + len(verdicts["one tap"]) >= within_one_tap * len(messages), verdicts["missed"]


ANSWERS = {
    "dental": ("review", ["drop dental", "keep dental", "basic dental", "leave dental alone", "not basic"]),
    "hsa": ("review", ["HSA 3000", "keep the HSA", "no HSA", "leave the HSA as is", "max the HSA"]),
    "life": ("review", ["drop life", "life 2x", "keep life", "not 2x"]),
    "disability": ("life_disability", ["short term only", "long term", "both disability", "no disability"]),
}


@pytest.mark.parametrize("benefit", ANSWERS)
def test_nothing_that_is_taken_back_is_saved(benefit):
    checkpoint, answers = ANSWERS[benefit]
    for first, second in permutations(answers, 2):
        saved = at(checkpoint, f"{first}. No wait, {second}").saved
        assert saved.items() <= at(checkpoint, second).state.items(), (first, second)
