"""Which topic a question is about, and whether that is sure enough to answer without asking."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from enrollment.answers import figures
from enrollment.answers.question import Question
from enrollment.answers.topics import Topic
from enrollment.answers.wording import BENEFICIARY, OUTSIDE, says, stems
from policy.rules.codes import MEDICAL

MOST_OFFERED = 3
# A score is a cosine, moved a little by the subject. tests/answers/test_accuracy.py measures these settings.
#: To be answered: the best score, plus its lead over the next.
SURE = 0.74
LEAST_LEAD = 0.05
#: A rare word that the topic never uses may be the very thing that the question is about: "sports injuries".
PER_STRAY_WORD = 0.12
#: A word is rare if no more than this share of the topics use it.
RARE = 0.06
#: Questions about "life insurance" or "health insurance" at large range far beyond any employer's plans.
IN_GENERAL = 0.22
_OWN_INSURANCE = re.compile(r"\b(my|our|this) (health |medical )?insurance\b")
#: To be offered: the score, and how far it may trail the best.
RELATED, FARTHEST_BEHIND = 0.4, 0.2
#: What a likelier subject gains, and what a topic loses for being about another benefit than the one named.
NUDGE, MISFIT = 0.08, 0.3


@dataclass(frozen=True)
class Match:
    """With no topics, nothing on file is near."""

    #: The best is first.
    topics: Sequence[Topic] = ()
    is_sure: bool = False

    def beside(self, part: "Match") -> "Match":
        """A part of the message settles the matter only if the whole of it points the same way."""
        if part.is_sure and part.topics[0] in self.topics:
            return part
        in_turn = (each for pair in zip_longest(self.topics, part.topics) for each in pair if each)
        return Match(list(dict.fromkeys(in_turn))[:MOST_OFFERED])


def by_meaning(question: Question, similarity: Mapping[Topic, float], in_discussion: Collection[str]) -> Match:
    """`in_discussion` has the subjects that the conversation is on, which count when the question names none."""
    named = _named(question, list(similarity))
    scores = {
        topic: cosine + _fit(topic, question.wording.subjects, in_discussion, is_named=topic in named)
        for topic, cosine in similarity.items()
    }
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    best, score = ranked[0], scores[ranked[0]]
    lead = score - scores[ranked[1]] if ranked[1:] else score
    bar = SURE + PER_STRAY_WORD * min(_stray_words(question, best, ranked), 2)
    bar += IN_GENERAL * (says(question.words, "insurance") and not _OWN_INSURANCE.search(question.words))
    # HR may have answered the very question that is also an example of those that are not ours.
    is_unrivalled = lead >= LEAST_LEAD or (score >= bar and not ranked[1].question)
    is_sure = is_unrivalled and score + lead >= bar
    if is_sure and best.question and (best in named or not best.service):
        return Match([best], is_sure=True)
    least = max(RELATED, score - (FARTHEST_BEHIND if best.question else FARTHEST_BEHIND / 2))
    return Match([each for each in ranked if each.question and scores[each] >= least][:MOST_OFFERED])


def _stray_words(question: Question, topic: Topic, topics: Sequence[Topic]) -> int:
    strays = (each for each in stems(question.wording.bare) - topic.vocabulary if each.isalpha())
    return sum(sum(stem in each.vocabulary for each in topics) <= RARE * len(topics) for stem in strays)


def by_figure(question: Question, topics: Sequence[Topic]) -> Match | None:
    if not question.wording.subjects.isdisjoint(OUTSIDE):
        return None
    key = figures.topic_key(question, [each.key for each in _named(question, topics)])
    return next((Match([each], is_sure=True) for each in topics if each.key == key), None)


def by_name(question: Question, topics: Sequence[Topic]) -> Match:
    """Without the model. A term is answered only if nothing else in the question could change its meaning."""
    named = _named(question, topics)
    named = [each for each in named if not each.any_benefit] or named
    if len(named) != 1 or not question.wording.subjects.isdisjoint(OUTSIDE):
        return Match(named[:MOST_OFFERED])
    usual = " ".join(words for example in named[0].examples for words in example[:2]).split()
    return Match(named, is_sure={*question.wording.bare.split()} <= {*usual, "it", "the", "plan"})


def _named(question: Question, topics: Sequence[Topic]) -> list[Topic]:
    """Those with a name in the question. "Physical therapy" is not also "physical" and "therapy"."""
    said = [(name, topic) for topic in topics for name in topic.names if says(question.words, name)]
    longest = (topic for name, topic in said if not any(name != other and says(other, name) for other, _ in said))
    return list(dict.fromkeys(longest))


def _fit(topic: Topic, subjects: frozenset[str], in_discussion: Collection[str], *, is_named: bool) -> float:
    """What the subject adds to a topic's score, or takes from it."""
    if (subjects & OUTSIDE.keys()) - topic.mentions:
        return -2 * MISFIT
    if not topic.question:
        return 0
    if topic.any_benefit:
        return NUDGE / 2 if subjects else 0
    # People ask whether "health insurance" covers glasses or a crown.
    subjects = subjects - {MEDICAL} if topic.service and is_named else subjects
    by_subject = _named_fit(topic, subjects) if subjects else _implied_fit(topic, in_discussion)
    return by_subject + ((NUDGE * 1.5 if is_named else -NUDGE / 2) if topic.service else 0)


def _named_fit(topic: Topic, subjects: frozenset[str]) -> float:
    if not topic.subjects:
        return 0 if subjects <= topic.mentions | {MEDICAL} else -NUDGE
    if subjects & topic.subjects or subjects == {BENEFICIARY} & topic.mentions:
        return NUDGE / 2 if subjects <= topic.subjects | topic.mentions else -NUDGE
    return -1.5 * NUDGE if subjects & topic.mentions else -MISFIT


def _implied_fit(topic: Topic, in_discussion: Collection[str]) -> float:
    if not topic.subjects:
        return 0
    if shared := (topic.subjects | topic.mentions).intersection(in_discussion) - {MEDICAL}:
        return NUDGE * min(len(shared), 2)
    # Whatever the step, a question that names nothing is often about medical.
    return 0 if MEDICAL in topic.subjects else -NUDGE
