"""The words that come from data: the catalog's plans, and the people whom this employee has named."""

from collections.abc import Iterator
from functools import lru_cache

from enrollment.interpreters.grammar import Cue, Entry, Lexicon, literal, phrases, words_of
from policy.rules.catalog import Catalog, Plan
from policy.rules.providers import TITLES
from policy.rules.terms import HEALTH_PLANS

from .words import BENEFITS_ENGLISH, Word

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
    key = f"{plan.benefit}:{plan.code}"
    senses = {Word.PLAN: key, Cue.OPTION: ""}
    acronyms = {word.lower() for word in plan.name.split() if word.isupper()}
    for name in (plan.name, *plan.aliases):
        words = _without_benefit(words_of(name), plan)
        runs = [words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
        for run in runs:
            if len(run) > 1:
                yield run, senses
            elif _is_grammar(run) or not run[0].isalpha():
                # "Select" and "500" mean something already, so they name a plan only with a word to say so.
                yield from (((*run, noun), senses) for noun in ("plan", "one") if run[0] not in acronyms)
            else:
                yield run, senses if run[0] in acronyms else {**senses, Word.EVERYDAY: ""}
                if len(run[0]) > _CLIPPED + 2 and run[0][:_CLIPPED] not in BENEFITS_ENGLISH.words:
                    yield (run[0][:_CLIPPED], plan.benefit.value), senses  # "prem dental"
        if _is_grammar(words) or not words:
            yield from literal(name, Word.PLAN, Cue.OPTION, value=key) if len(words_of(name)) > 1 else ()
    for acronym in acronyms:
        if len(acronym) > 2 and not _is_grammar((acronym,)):
            yield tuple(acronym), senses  # spelled out by dictation


def _without_benefit(words: tuple[str, ...], plan: Plan) -> tuple[str, ...]:
    return tuple(word for word in words if word not in (plan.benefit.value, "plan", "the"))


def _is_grammar(words: tuple[str, ...]) -> bool:
    senses = BENEFITS_ENGLISH.senses.get(words)
    return senses is not None and Cue.RELATED not in senses


def _person(name: str) -> Iterator[Entry]:
    words = words_of(name)
    for known_as in {words, words[:1], (*words[:1], *words[-1:]) if len(words) > 2 else words}:
        if known_as and known_as[0] not in (*TITLES, "the", "my"):
            yield known_as, {Cue.PERSON: name.replace("|", " ")}
