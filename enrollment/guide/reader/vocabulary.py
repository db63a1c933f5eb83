"""The words that come from data: the catalog's plans, and the people whom this employee has named."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from enrollment.interpreters.grammar import Cue, Entry, Lexicon, phrases, words_of
from policy.rules.catalog import Catalog, Plan
from policy.rules.codes import HEALTH_PLANS, Benefit
from policy.rules.providers import TITLES

from .tags import Word
from .words import BENEFITS_ENGLISH

_CLIPPED = 4


@lru_cache(maxsize=256)
def lexicon_for(catalog: Catalog, year: int | None, people: tuple[str, ...]) -> Lexicon:
    lexicon = _catalog_lexicon(catalog, year)
    return lexicon.plus(*map(_person, people)) if people else lexicon


@lru_cache(maxsize=4)
def _catalog_lexicon(catalog: Catalog, year: int | None) -> Lexicon:
    if year is None:
        return BENEFITS_ENGLISH
    plans = [plan for plan in catalog.years[year].plans if plan.benefit in HEALTH_PLANS]
    return BENEFITS_ENGLISH.plus(
        *map(_plan, plans),
        phrases(f"{year}", Word.THIS_YEAR, Cue.FILLER),
        phrases(f"(in|for|during) {year - 1}", Cue.PAST),
    )


def _plan(plan: Plan) -> Iterator[Entry]:
    """A plan answers to its name, to any run of words in it, and to HR's aliases."""
    senses: dict[str, str] = {Word.PLAN: f"{plan.benefit}:{plan.code}", Cue.OPTION: ""}
    acronyms = {word.lower() for word in plan.name.split() if word.isupper() and word.isalpha()}
    for name in (plan.name, *plan.aliases):
        words = _without_benefit(words_of(name), plan)
        for start, end in combinations(range(len(words) + 1), 2):
            if end - start > 1:
                yield words[start:end], senses
            else:
                yield from _one_word(words[start], plan, senses, is_acronym=words[start] in acronyms)


def _one_word(word: str, plan: Plan, senses: dict[str, str], *, is_acronym: bool) -> Iterator[Entry]:
    known = BENEFITS_ENGLISH.senses.get((word,), {Cue.RELATED: ""})
    if Cue.RELATED not in known or not word.isalpha():
        # "Select" and "500" mean something already, so they name a plan only beside a word that says so.
        nouns = () if Word.BENEFIT in known else ("plan", "one", plan.benefit.value)
        yield from (((word, noun), senses) for noun in nouns)
        yield from [((plan.benefit.value, word), senses)] if nouns else ()
    elif is_acronym:
        yield (word,), senses
        yield from [(tuple(word), senses)] if len(word) > 2 else ()  # spelled out by dictation
    else:
        yield (word,), {**senses, Word.EVERYDAY: ""}
        if (
            len(word) > _CLIPPED + 2
            and plan.benefit is not Benefit.MEDICAL
            and word[:_CLIPPED] not in BENEFITS_ENGLISH.words
        ):
            yield (word[:_CLIPPED],), {**senses, Word.EVERYDAY: ""}  # "prem"


def _without_benefit(words: tuple[str, ...], plan: Plan) -> tuple[str, ...]:
    return tuple(word for word in words if word not in (plan.benefit.value, "plan", "the"))


def _person(name: str) -> Iterator[Entry]:
    words, parts = words_of(name), name.split()
    # A first name may be several words: "Soo-jin", "Mary Ann".
    first, all_but_last = words_of(" ".join(parts[:1])), words_of(" ".join(parts[:-1]))
    for known_as in {words, words[:1], first, all_but_last, (*words[:1], *words[-1:]) if len(words) > 2 else words}:
        if known_as and known_as[0] not in (*TITLES, "the", "my"):
            yield known_as, {Cue.PERSON: name.replace("|", " ")}
