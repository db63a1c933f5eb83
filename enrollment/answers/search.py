"""How near in meaning a question is to each topic, and to each passage of HR's documents.

Importing this module loads the libraries that run the model, so it is imported only once there is a question.
"""

import math
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from enrollment.answers.embedding import Encoder, Vectors, encoder
from enrollment.answers.passages import Passage
from enrollment.answers.topics import Topic, not_ours, topics_of
from enrollment.answers.wording import Wording, stems
from policy.rules.catalog import Catalog

#: A topic's score is part its nearest example's, and the rest that of its examples' mean.
NEAREST_EXAMPLE = 0.6
#: What its examples' very words add. To the model, "divorced" is much like "married".
SHARED_WORDS = 0.12
MOST_WORDS = 40
_building = threading.Lock()


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


def _end(text: str) -> str:
    """The model's time grows with the length, and a long message usually ends with its question."""
    return " ".join(text.split()[-MOST_WORDS:])


class Index:
    def __init__(self, model: Encoder, topics: Sequence[Topic]) -> None:
        self.model, self.topics = model, topics
        examples = [each for topic in topics for each in topic.examples]
        self.starts = np.cumsum([0, *(len(topic.examples) for topic in topics[:-1])])
        whole, bare = model.recall([each.whole for each in examples]), model.recall([each.bare for each in examples])
        self.examples = _unit(whole + bare)
        self.means = _unit(np.add.reduceat(self.examples, self.starts))
        self.holders: dict[str, list[int]] = defaultdict(list)
        for at, topic in enumerate(topics):
            for stem in {stem for each in topic.examples for stem in stems(each.whole)}:
                self.holders[stem].append(at)

    def _shared_words(self, wording: Wording) -> Vectors:
        """For each topic, how much of the question its examples say, counting a rare word for more."""
        shares, total = np.zeros(len(self.topics), np.float32), 1.0
        for holders in filter(None, map(self.holders.get, stems(wording.whole))):
            weight = math.log(len(self.topics) / len(holders)) ** 2
            shares[holders] += weight
            total += weight
        return shares / total

    def similarity(self, wording: Wording) -> dict[Topic, float]:
        asked = _unit(self.model.encode({_end(wording.whole), _end(wording.bare)}).sum(axis=0))
        nearest = np.maximum.reduceat(_cosines(self.examples, asked), self.starts)
        scores = NEAREST_EXAMPLE * nearest + (1 - NEAREST_EXAMPLE) * _cosines(self.means, asked)
        scores += SHARED_WORDS * (self._shared_words(wording) - 0.6)
        return dict(zip(self.topics, scores.tolist(), strict=True))


def _cosines(rows: Vectors, vector: Vectors) -> Vectors:
    # Not `@`, which wakes a pool of threads that then spin for longer than the sum takes.
    cosines: Vectors = np.einsum("ij,j->i", rows, vector)
    return cosines


def index(folder: Path, catalog: Catalog) -> Index:
    """One for each version of the catalog, however many threads ask at once."""
    with _building:
        return _index(folder, catalog)


@lru_cache(maxsize=2)
def _index(folder: Path, catalog: Catalog) -> Index:
    return Index(encoder(folder), [*topics_of(catalog).values(), *not_ours()])


def nearest_passage(folder: Path, text: str, passages: Sequence[Passage]) -> tuple[Passage, float]:
    vectors = np.frombuffer(b"".join(each.vector for each in passages), np.float32).reshape(len(passages), -1)
    scores = _cosines(vectors, encoder(folder).encode([_end(text)])[0])
    return passages[int(scores.argmax())], float(scores.max())
