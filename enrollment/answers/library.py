"""The one way in: a question, to its topics and to a passage that may answer it."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path

from enrollment.answers import matching
from enrollment.answers.model_files import has_model
from enrollment.answers.passages import Passage, Source
from enrollment.answers.question import Question
from enrollment.answers.topics import Topic, topics_of
from policy.rules.catalog import Catalog

SLOW_TO_IMPORT, PAUSE_SECONDS = ("numpy", "onnxruntime", "huggingface_hub.hf_api", "fastembed"), 0.25


@dataclass(frozen=True, kw_only=True)
class Library:
    """Nothing is read or loaded until it is asked for, so a turn with no question pays nothing."""

    model_folder: Path | None = None
    #: For a plan year.
    documents: Callable[[int], Sequence[Source]] = lambda year: ()
    passages: Callable[[Source], Sequence[Passage]] = lambda source: ()

    @property
    def _model(self) -> Path | None:
        return self.model_folder if self.model_folder and has_model(self.model_folder) else None

    @property
    def has_model(self) -> bool:
        return self._model is not None

    def get_ready(self, catalog: Catalog) -> None:
        """Start loading in the background, for a question that will be matched once a language model has read it."""
        if folder := self._model:
            _start_loading(folder, catalog)

    def match(
        self, question: Question, catalog: Catalog, hidden: Collection[Topic], in_discussion: Collection[str]
    ) -> matching.Match:
        topics = [each for each in topics_of(catalog).values() if each not in hidden]
        if match := matching.by_figure(question, topics):
            return match
        if not (folder := self._model):
            return matching.by_name(question, topics)
        from enrollment.answers import search

        similarity = search.index(folder, catalog).similarity(question.wording.about(in_discussion))
        shown = {topic: cosine for topic, cosine in similarity.items() if topic not in hidden}
        return matching.by_meaning(question, shown, in_discussion)

    def quote(self, text: str, sources: Sequence[Source], *, least: float) -> Passage | None:
        """The nearest passage, if its cosine is at `least` that."""
        passages = [passage for source in sources if source.is_indexed for passage in self.passages(source)]
        if not passages or not (folder := self._model):
            return None
        from enrollment.answers import search

        passage, cosine = search.nearest_passage(folder, text, passages)
        return passage if cosine >= least else None


@lru_cache(maxsize=2)
def _start_loading(folder: Path, catalog: Catalog) -> None:
    def load() -> None:
        for library in SLOW_TO_IMPORT:
            import_module(library)
            # The turns that it has held up catch up meanwhile.
            time.sleep(PAUSE_SECONDS)
        from enrollment.answers import search

        search.index(folder, catalog)

    threading.Thread(target=load, name="answer-model").start()
