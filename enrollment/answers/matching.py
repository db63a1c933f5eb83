"""Which topic a question is about, and whether that is sure enough to answer without asking."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from enrollment.answers.question import Question
from enrollment.answers.topics import Topic
from enrollment.answers.wording import OUTSIDE, says
from policy.rules.codes import MEDICAL

MOST_OFFERED = 3
# A score is a cosine, moved a little by the subject. tests/answers/test_accuracy.py measures these settings.
#: To be answered: the best score, plus its lead over the next.
SURE = 0.76
LEAST_LEAD = 0.035
#: A word that no example or answer has may be the very thing that the question is about.
PER_UNKNOWN_WORD = 0.12
#: To be offered: the score, and how far it may trail the best.
RELATED, FARTHEST_BEHIND = 0.44, 0.2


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
        in_turn = (each for pair in zip_longest(part.topics, self.topics) for each in pair if each)
        return Match(list(dict.fromkeys(in_turn))[:MOST_OFFERED])


def by_meaning(
    question: Question, similarity: Mapping[Topic, float], in_discussion: Collection[str], known: Collection[str]
) -> Match:
    """`in_discussion` has the subjects that the conversation is on, which count when the question names none."""
    named = _named(question, list(similarity))
    scores = {
        topic: cosine + _subject_fit(topic, question.wording.subjects, in_discussion) + _name_fit(topic, named)
        for topic, cosine in similarity.items()
    }
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    best, score = ranked[0], scores[ranked[0]]
    lead = score - scores[ranked[1]] if ranked[1:] else score
    unknown = sum(word.isalpha() and word.removesuffix("s") not in known for word in question.words.split())
    is_sure = lead >= LEAST_LEAD and score + lead >= SURE + PER_UNKNOWN_WORD * min(unknown, 2)
    if is_sure and best.question and (best in named or not best.service):
        return Match([best], is_sure=True)
    least = max(RELATED, score - (FARTHEST_BEHIND if best.question else FARTHEST_BEHIND / 2))
    return Match([each for each in ranked if each.question and scores[each] >= least][:MOST_OFFERED])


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


def _name_fit(topic: Topic, named: Sequence[Topic]) -> float:
    return (0.08 if topic in named else -0.05) if topic.service else 0


def _subject_fit(topic: Topic, subjects: frozenset[str], in_discussion: Collection[str]) -> float:
    if (subjects & OUTSIDE.keys()) - topic.mentions:
        return -0.3
    if not topic.question:
        return 0
    if topic.any_benefit:
        return 0.03 if subjects else 0
    if subjects:
        fitting = topic.mentions | (topic.subjects or {MEDICAL})
        if subjects <= fitting:
            return 0.04 if topic.subjects else 0
        return -0.08 if subjects & fitting or not topic.subjects else -0.3
    if not topic.subjects:
        return 0
    # Whatever the step, a question that names nothing is often about medical.
    shared = len((topic.subjects | topic.mentions).intersection(in_discussion) - {MEDICAL})
    return 0.08 * min(shared, 2) if shared else 0 if MEDICAL in topic.subjects else -0.08
