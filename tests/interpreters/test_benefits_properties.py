"""No text crashes the interpreter or makes it work long, and some kinds of text never save anything."""

import re
import sys
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from enrollment.guide.reader import read
from enrollment.guide.reader.everyday import BENEFITS_ENGLISH
from enrollment.interpreters.grammar.message import MOST_TERMS
from enrollment.turns import LONGEST_MESSAGE
from policy.demo import demo_data, people
from tests.phrases.scoring import CHECKPOINTS, FOLDER, at, cases, demo_flows, opened, say

LITERALS = ["3000", "50%", "2x", "0", "-5", "60/40", "0/0", "4/10/2018", "9999/99/99", "9" * 18, "March 12", "'s"]
NAMES = ["Morgan", "Sam", "Jo Lee", "李明", "PPO", "basic", "E-3107", "[removed]", ",", ".", "?", "\n"]
PHRASES = sorted(" ".join(phrase) for phrase in BENEFITS_ENGLISH.senses if len(phrase) <= 2)
PRACTICE = cases(FOLDER / "practice.jsonl")
MESSAGES = [case for path in sorted(FOLDER.glob("*.jsonl")) for case in cases(path)]
#: An ordinary message makes about three thousand calls.
MOST_CALLS = 400_000

checkpoints = st.sampled_from(sorted(CHECKPOINTS))
words = st.sampled_from(PHRASES) | st.sampled_from(LITERALS + NAMES) | st.sampled_from([c["say"] for c in PRACTICE])
salads = st.lists(words, min_size=1, max_size=8).map(" ".join)


def calls_made(text, flow):
    """Python and built-in calls, which measure work as a clock would, but the same on every machine."""
    count = 0
    read("the PPO", flow)  # what derives from the catalog is cached, and not this message's work

    def tally(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(tally)
    try:
        read(text, flow)
    finally:
        sys.setprofile(None)
    return count


@settings(max_examples=300)
@given(checkpoints, st.text(max_size=200) | salads)
def test_any_text_gets_a_reply(checkpoint, text):
    assert at(checkpoint, text).reply


@settings(max_examples=500)
@given(st.sampled_from(MESSAGES), st.integers(0, 12), st.integers(1, 4))
def test_a_message_that_breaks_off_anywhere_gets_a_reply(case, start, length):
    assert at(case["at"], " ".join(case["say"].split()[start : start + length]) or case["say"]).reply


def test_reading_takes_no_more_work_with_thirty_benefits_than_with_ten():
    def work(extra):
        plan_file = demo_data.juniper()
        vision = plan_file.plan_year.by_code["vision"]
        more = [
            vision.but(code=f"extra{n}", name=f"Extra {letter * 5}") for n, letter in enumerate(ascii_lowercase[:extra])
        ]
        flow = opened(plan_file.but(benefits=(*plan_file.benefits, *more)), people.juniper_staff()[0])
        flow = say(flow, "open enrollment").then("just me").then("skip").flow
        assert len(flow.plan_year.benefits) == 10 + extra
        return calls_made("I'll take the PPO, and premium dental.", flow)

    work(0)  # the first use of a sentence shape or a word fills caches that every later message shares
    assert work(20) <= 1.05 * work(0)


@settings(max_examples=25)
@given(checkpoints, salads, st.sampled_from([MOST_TERMS // 8, MOST_TERMS // 3, LONGEST_MESSAGE]))
def test_no_long_message_takes_much_work(checkpoint, text, repeats):
    assert calls_made((f"{text} " * repeats)[:LONGEST_MESSAGE], demo_flows()[checkpoint]) < MOST_CALLS


@pytest.mark.parametrize(
    ("checkpoint", "unit"),
    [
        ("beneficiaries", "Sam 1 each "),
        ("dependents", "Jo Lee 1/1/2000 "),
        ("household", "me and my wife no "),
        ("medical_plan", "PPO and "),
        ("hsa", "3000 "),
        ("hsa", "no, "),
        ("review", "if, "),
        ("review", "qwertyuiopas "),
    ],
)
def test_the_longest_message_that_is_read_takes_bounded_work(checkpoint, unit):
    repeats = MOST_TERMS // len(unit.replace(",", " ,").split())
    assert calls_made((unit * repeats)[:LONGEST_MESSAGE], demo_flows()[checkpoint]) < MOST_CALLS


def test_a_message_too_long_to_account_for_is_not_half_read():
    outcome = at("hsa", "3000. " + "so " * MOST_TERMS + "never mind")
    assert outcome.saved == {}
    assert "shorter parts" in outcome.reply


DECISIONS = [case for case in PRACTICE if case["state"] and not set(case["say"]) & set(".;?/\n")]
ONE_CLAUSE = [case for case in DECISIONS if not re.search(r",| but | so ", case["say"])]


@pytest.mark.parametrize(
    ("frame", "decisions"),
    [
        ("what if {}", DECISIONS),
        ("{}?", DECISIONS),
        ("{}, right", DECISIONS),
        ("{} florp", ONE_CLAUSE),
        ("{}, but don't save that yet", DECISIONS),
        ("{}, just kidding", DECISIONS),
        ("my coworker said {}", ONE_CLAUSE),
        ("maybe {}", ONE_CLAUSE),
    ],
)
def test_a_decision_that_is_put_in_doubt_saves_nothing(frame, decisions):
    assert len(decisions) > 30
    assert [case["say"] for case in decisions if at(case["at"], frame.format(case["say"])).saved] == []
