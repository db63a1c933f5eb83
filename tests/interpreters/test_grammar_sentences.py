"""Clauses, mood, negation, self-correction and consent, on a vocabulary that has nothing to do with benefits."""

import pytest

from enrollment.engine import repairs
from enrollment.interpreters.grammar import (
    ENGLISH,
    Ballot,
    Consent,
    Cue,
    Mention,
    Mood,
    Shape,
    Stance,
    consent,
    parse,
    phrases,
    read_repair,
    take_stances,
    yes_or_no,
)

CAFE = ENGLISH.plus(phrases("milk, sugar, cream", Cue.TOPIC), phrases("latte, mocha", Cue.OPTION))


def message(text):
    return parse(text, CAFE)


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        ("I'll take the latte", "DECISION"),
        ("latte it is", "DECISION"),
        ("could you make it a latte?", "DECISION"),
        ("would you pick the latte?", "QUESTION"),
        ("is the latte hot", "QUESTION"),
        ("latte?", "QUESTION"),
        ("what if I take the latte", "WHAT_IF"),
        ("I'll take the latte if it's hot", "CONDITION WHAT_IF"),
        ("Latte. But only if it's hot.", "CONDITION CONDITION WHAT_IF"),
        ("leaning toward the latte", "MUSING"),
        ("latte or mocha", "MUSING"),
        ("I'll take the latte tomorrow", "MUSING"),
        ("my brother drinks the latte", "OTHERS"),
        ("she said to take the latte", "OTHERS"),
        ("last year, I put in sugar", "PAST PAST"),
        ("the latte is too expensive", "STATEMENT"),
        ("my wife has milk, sugar and cream", "OTHERS OTHERS"),
        ("I had the mocha but now I want the latte", "PAST DECISION"),
        ("my wife has the mocha i want the latte", "OTHERS DECISION"),
    ],
)
def test_mood(text, moods):
    assert [clause.mood for clause in message(text).clauses] == [Mood[name] for name in moods.split()]


def mentions_in(parsed):
    found = [
        Mention(clause, [term])
        for clause in parsed.in_mood(Mood.DECISION, Mood.MUSING, Mood.CONDITION)
        for term in clause.find(Cue.TOPIC, Cue.OPTION)
    ]
    take_stances(found)
    return found


@pytest.mark.parametrize(
    ("text", "stances"),
    [
        ("milk and sugar", "TAKE TAKE"),
        ("milk no sugar", "TAKE REFUSE"),
        ("milk no sugar yes", "REFUSE TAKE"),
        ("milk? no. sugar? yes.", "REFUSE TAKE"),
        ("no milk or sugar", "REFUSE REFUSE"),
        ("no milk and sugar", "REFUSE UNCLEAR"),
        ("no milk, sugar", "REFUSE UNCLEAR"),
        ("no milk, just sugar", "REFUSE TAKE"),
        ("I don't want milk, cream, or sugar", "REFUSE REFUSE REFUSE"),
        ("take the milk and sugar off", "REFUSE REFUSE"),
        ("don't drop the milk", "KEEP"),
        ("leave the milk alone but get rid of the sugar", "KEEP REFUSE"),
        ("change the milk to none", "REFUSE"),
        ("cream instead of milk", "TAKE PASS_OVER"),
    ],
)
def test_negation(text, stances):
    assert [mention.stance for mention in mentions_in(message(text))] == [Stance[name] for name in stances.split()]


@pytest.mark.parametrize(
    ("text", "drink", "sure"),
    [
        ("the latte please", "latte", True),
        ("latte, no wait, mocha", "mocha", True),
        ("latte. hmm no. mocha", "mocha", False),
        ("I was leaning mocha, but give me the latte", "latte", False),
        ("I'll take the latte because my train is late", "latte", False),
        ("latte, mocha", "mocha", False),
        ("the decaf latte", "latte", False),
        ("maybe the latte", "latte", False),
        ("latte, not sure though", "latte", False),
        ("I want the latte but I can't afford it", None, False),
        ("latte, don't save that yet", None, False),
        ("latte, never mind", None, False),
        ("not sure I want the latte", None, False),
        ("translate latte into old high german quickly for grandma", None, False),
    ],
)
def test_the_ballot_is_sure_only_of_what_it_can_account_for(text, drink, sure):
    ballot = Ballot(message(text))
    for mention in mentions_in(ballot.message):
        if mention.stance is Stance.TAKE:
            ballot.cast("drink", mention.terms[0].text, mention.clause)

    result = ballot.count()
    assert (result.values.get("drink"), result.sure) == (drink, sure)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("yep, that's right", True),
        ("ok do it", True),
        ("nope", False),
        ("absolutely not", False),
        ("no, that's wrong", False),
        ("yes but with milk", None),
        ("yes?", None),
        ("yes, no", None),
        ("no, the latte", None),
    ],
)
def test_yes_or_no(text, answer):
    assert yes_or_no(message(text)) is answer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("submit", Consent.PLAIN),
        ("all correct, please send it in", Consent.PLAIN),
        ("no changes, go ahead and submit", Consent.PLAIN),
        ("can you submit it?", Consent.PLAIN),
        ("looks good", Consent.IMPLIED),
        ("submit it if the milk is right", Consent.IMPLIED),
        ("drop the milk and submit", Consent.IMPLIED),
        ("I want to confirm", Consent.IMPLIED),
        ("don't submit", Consent.NONE),
        ("submit it tomorrow", Consent.NONE),
        ("should I submit?", Consent.NONE),
        ("submit. wait no", Consent.NONE),
        ("submit my timesheet", Consent.NONE),
        ("my boss said to submit", Consent.NONE),
    ],
)
def test_consent(text, expected):
    assert consent(message(text)) is expected


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("can we go back a step?", repairs.GoBack()),
        ("undo that", repairs.Undo()),
        ("sorry, say that again", repairs.Repeat()),
        ("what have I chosen so far?", repairs.ShowSummary()),
        ("let's start over", repairs.StartOver()),
        ("I'll finish this later", repairs.StopForNow()),
        ("I need a person", repairs.AskPerson()),
        ("I need a human: my card was stolen", repairs.AskPerson(question="my card was stolen")),
        ("don't start over", None),
        ("restart my router", None),
        ("are you a real person?", None),
    ],
)
def test_repairs(text, tool):
    assert read_repair(message(text)) == tool


@pytest.mark.parametrize(
    ("words", "fits"),
    [
        ("tea", True),
        ("a big big tea and a latte", True),
        ("", False),
        ("big", False),
        ("tea and", False),
        ("a a tea", False),
    ],
)
def test_a_shape_matches_only_from_end_to_end(words, fits):
    terms = message(words).terms
    assert (len(terms) in Shape("[a] big* (tea | OPTION) (and [a] (tea | OPTION))*").ends(terms)) is fits


@pytest.mark.parametrize(
    ("text", "is_a_check"),
    [
        ("I can skip it, right", True),
        ("tea is the best right", True),
        ("I need it, don't I", True),
        ("that's right", False),
        ("yes, correct", False),
    ],
)
def test_a_closing_tag_makes_a_sentence_a_check(text, is_a_check):
    assert bool(message(text).checks) is is_a_check
