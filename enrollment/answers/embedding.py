"""The sentence-embedding model. It is fetched by a command, and loaded from its folder by the first question."""

import gc
import os
import threading
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from huggingface_hub import snapshot_download
from numpy.typing import NDArray

from enrollment.answers.model_files import EXAMPLES, FILES, MODEL, WEIGHTS

DIMENSIONS = 384
#: The model was trained on no more, and the time that it takes grows with the length.
MOST_TOKENS = 128
Vectors = NDArray[np.float32]

TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), DIMENSIONS, model_file=WEIGHTS)


def download(folder: Path) -> None:
    snapshot_download(MODEL, allow_patterns=list(FILES), local_dir=folder)


def stored(folder: Path) -> dict[str, Vectors]:
    if not (folder / EXAMPLES).exists():
        return {}
    with np.load(folder / EXAMPLES) as file:
        return dict(zip(file["texts"].tolist(), file["vectors"], strict=True))


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._file = folder / EXAMPLES
        self._model = TextEmbedding(
            MODEL, cache_dir=str(folder), specific_model_path=str(folder), threads=1, enable_cpu_mem_arena=False
        )
        self._model.model.tokenizer.enable_truncation(MOST_TOKENS)  # type: ignore[attr-defined]
        self._known = stored(folder)

    def encode(self, texts: Iterable[str]) -> Vectors:
        """One unit vector for each. They go one at a time, since a quantized model's result depends on its batch."""
        return np.array(list(self._model.embed(texts, batch_size=1)), np.float32).reshape(-1, DIMENSIONS)

    def recall(self, examples: Sequence[str]) -> Vectors:
        """As `encode`, for texts that recur. Never give it an employee's words, which it would keep."""
        new = list(set(examples) - self._known.keys())
        self._known.update(zip(new, self.encode(new), strict=True))
        return np.array([self._known[each] for each in examples])

    def store(self, examples: Sequence[str]) -> None:
        """Leave these vectors beside the model, so that no process spends seconds on them again."""
        draft = self._file.with_suffix(f".{os.getpid()}.npz")
        np.savez(draft, texts=np.array(examples), vectors=self.recall(examples))
        draft.replace(self._file)


_loading = threading.Lock()


@cache
def _load(folder: Path) -> Encoder:
    loaded = Encoder(folder)
    # Its libraries last as long as the process, and scanning them for garbage would stall every chat at once.
    gc.collect()
    gc.freeze()
    return loaded


def encoder(folder: Path) -> Encoder:
    """One for the process, however many threads ask at once."""
    with _loading:
        return _load(folder)
