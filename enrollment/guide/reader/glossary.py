"""Find the answer in HR's glossary whose phrase best fits a question."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from enrollment.guide.reader.everyday import NAMES, Word
from enrollment.interpreters.grammar import ENGLISH, Cue, Term, words_of
from policy.rules.catalog import Catalog

_ENDINGS = (("ies", "y"), ("ing", ""), ("ed", ""), ("es", ""), ("s", ""), ("e", ""))
_SHORTEST_STEM = 3
_SMALL_WORD, _IMPLIED_WORD = 0.3, 0.6
_SMALL_WORDS = (Cue.WH, Cue.AUXILIARY, Cue.PREPOSITION, Cue.FILLER, Cue.ME, Cue.YOU, Cue.IT, Cue.NOT, Cue.HAVE)
_BENEFIT_WORDS = {
    "hsa": "hsa",
    "healthcare_fsa": "fsa",
    "limited_fsa": "limited purpose fsa",
    "dependent_care": "dependent care",
    "life": "life insurance",
    "short_term_disability": "disability",
    "long_term_disability": "disability",
}
_RELATION_WORDS = {"spouse": "spouse", "child": "child kid", "parent": "parent"}


@dataclass(frozen=True)
class Match:
    topic: str
    score: float
    #: It rests on more than the name of a benefit, a plan or a plan's term.
    is_specific: bool


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM and not word.endswith(("ss", "limited")):
            word = word.removesuffix(ending) + replacement
            break
    return word[:-1] if len(word) > _SHORTEST_STEM and word[-1] == word[-2] else word  # "submitting", "submit"


def _stems(text: str) -> set[str]:
    return {_stem(word) for word in text.split()}


def _weight(word: str) -> float:
    return _SMALL_WORD if any(tag in ENGLISH.senses.get((word,), ()) for tag in _SMALL_WORDS) else 1.0


@lru_cache(maxsize=2)
def _index(catalog: Catalog) -> dict[str, list[tuple[str, dict[str, float]]]]:
    """Each phrase with the weight of its words, filed under its longest word."""
    index = defaultdict(list)
    for answer in catalog.glossary:
        for phrase in (*answer.phrases, answer.question):
            if weights := {_stem(word): _weight(word) for word in words_of(phrase) if word != "?"}:
                index[max(weights, key=len)].append((answer.topic, weights))
    return dict(index)


def best_match(terms: Iterable[Term], subjects: Iterable[str], catalog: Catalog) -> Match | None:
    """`subjects` are what the conversation is about, which counts for less than what the question says."""
    said: set[str] = set()
    names: set[str] = set()
    for term in terms:
        benefit = " ".join(_BENEFIT_WORDS.get(key.removesuffix(":"), "") for key in term.values(Word.USUAL_NAME))
        stems = _stems(f"{term.text} {benefit} {_RELATION_WORDS.get(term[Cue.RELATIVE], '')}")
        said |= stems | (_stems("age") if term.text in ("old", "older", "turns", "turning") else set())
        if term.is_any(*NAMES, Word.TRAIT, Word.FEATURE):
            names |= stems
    implied = _stems(" ".join(_BENEFIT_WORDS.get(subject, subject) for subject in subjects)) - said
    known, index = said | implied, _index(catalog)
    matches = []
    for word in sorted(known):
        for topic, weights in index.get(word, ()):
            if known.issuperset(weights) and not said.isdisjoint(weights):
                implied_score = _IMPLIED_WORD * (not implied.isdisjoint(weights))
                score = sum(weight for stem, weight in weights.items() if stem in said) + implied_score
                telling = sum(weight for stem, weight in weights.items() if stem in said - names)
                matches.append(Match(topic, score + telling / 2, is_specific=telling >= 1))
    return max(matches, key=lambda match: match.score, default=None)


def about(subject: str, catalog: Catalog) -> str | None:
    """The topic that defines a benefit, for "what is this?"."""
    wanted = _stems(_BENEFIT_WORDS.get(subject, subject))
    entries = (entry for word in wanted for entry in _index(catalog).get(word, ()))
    return next((topic for topic, weights in entries if set(weights) == wanted), None)
