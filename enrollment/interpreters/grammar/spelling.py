"""Repair of slips of the finger, and of nothing else.

Similarity scores put "fsa" beside "hsa" and "summit" beside "submit". So a word is mended only when one slip of a
kind that typists make leads to exactly one known word, and the word is not itself a real word or a name.
"""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from string import ascii_lowercase

_SHORTEST_SWAP = 4
_SHORTEST_TARGET = 5
_SHORTEST_UNLIKE_A_NAME = 8
_LONGEST = 16
_VOWELS = "aeiou"
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {key: row[max(n - 1, 0) : n + 2] for row in _ROWS for n, key in enumerate(row)}
_LOOKALIKES = frozenset(files(__package__).joinpath("lookalikes.txt").read_text(encoding="utf-8").split())


@lru_cache(maxsize=4096)
def mend(word: str, known: frozenset[str], *, capitalised: bool = False) -> str:
    """The known word that was meant, or `word` itself. A capitalised word may be a name, so less is tried."""
    if not (_SHORTEST_SWAP <= len(word) <= _LONGEST and word.isascii() and word.isalpha()) or word in _LOOKALIKES:
        return word
    meant = known.intersection(_swaps(word))
    if not meant and not (capitalised and len(word) < _SHORTEST_UNLIKE_A_NAME):
        meant = known.intersection(slip for slip in _slips(word) if len(slip) >= _SHORTEST_TARGET)
    if not meant and len(word) >= _SHORTEST_TARGET:
        meant = frozenset(_by_sound(known).get(_undoubled(word), ()))
    if len(meant) == 2 and max(meant, key=len) == min(meant, key=len) + "s":
        return min(meant, key=len)
    return next(iter(meant)) if len(meant) == 1 else word


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


@lru_cache(maxsize=64)
def _by_sound(known: frozenset[str]) -> dict[str, list[str]]:
    """People forget which letters are doubled, sometimes twice in a word: "anualy"."""
    index: dict[str, list[str]] = {}
    for word in known:
        index.setdefault(_undoubled(word), []).append(word)
    return index


def _swaps(word: str) -> Iterator[str]:
    for at in range(1, len(word) - 1):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _slips(word: str) -> Iterator[str]:
    """One letter missed, added or mistyped. The ends of a word are left alone: they tell real words apart."""
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield from (before + missed + letter + after for missed in ascii_lowercase)
        if after or letter == before[-1]:
            yield before + after
        if after:
            alike = _NEIGHBOURS[letter] + (_VOWELS if letter in _VOWELS else "")
            yield from (before + other + after for other in alike)
    if len(word) > _SHORTEST_TARGET:
        yield from (word + missed for missed in "elnty")
