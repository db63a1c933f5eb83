"""The questions here are model-written and model-labelled, and the matcher was tuned on them, so they only guard it."""

import json
import re
from collections import Counter
from pathlib import Path

from enrollment.answers.topics import topics_of
from enrollment.engine import Found
from enrollment.guide.tools.questions import LookUp
from policy.rules.placeholders import unknown_placeholders
from policy.setup.default_answers import DEFAULT_ANSWERS
from tests.answers.asking import ask, offered
from tests.phrases.scoring import demo_flows

FOLDER = Path(__file__).parent


def test_few_get_another_topics_answer_and_most_get_their_own():
    """A line has the checkpoint, the question, and the topics that would do. With none, it is not ours."""
    tally, wrong = Counter(), []
    for line in (FOLDER / "topics.tsv").read_text().splitlines():
        checkpoint, question, topics = line.split("\t")
        answer, wanted = ask(demo_flows()[checkpoint], question), set(topics.split(","))
        given = answer.stands_for.topic
        wrong += [(question, given)] if given and given not in wanted else []
        tally.update(asked=1, ours=bool(topics), helped=not wanted.isdisjoint([given, *offered(answer)]))

    assert len(wrong) <= 0.02 * tally["asked"], wrong
    assert tally["helped"] >= 0.9 * tally["ours"], tally


def test_an_answer_on_the_subject_is_at_most_a_tap_away():
    for case in map(json.loads, (FOLDER / "questions.jsonl").read_text().splitlines()):
        answer = ask(demo_flows()[case["at"]], case["say"])
        if case["about"] is None:
            assert answer.found is not Found.ANSWERED, case
        else:
            tapped = (ask(demo_flows()[case["at"]], LookUp(topic=topic)) for topic in offered(answer))
            assert any(re.search(case["about"], each.text, re.IGNORECASE) for each in (answer, *tapped)), case


def test_the_glossary_keeps_its_own_rules():
    topics = topics_of(demo_flows()["review"].context.catalog)
    assert len({each.topic for each in DEFAULT_ANSWERS}) == len(DEFAULT_ANSWERS) >= 150
    for answer in DEFAULT_ANSWERS:
        assert unknown_placeholders(answer.text) == []
        assert "$" not in answer.text
        assert len(topics[answer.topic].phrases) >= 6
        assert not answer.text.startswith(("Yes", "No.", "No,"))
