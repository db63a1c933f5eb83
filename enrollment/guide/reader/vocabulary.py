"""The words that come from data: an employer's names for its benefits and plans, and the employee's people."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from enrollment.guide.reader.everyday import BENEFITS_ENGLISH, Word
from enrollment.interpreters.grammar import Cue, Entry, Lexicon, word_set, words_of
from policy.rules.benefits import Benefit, Plan
from policy.rules.catalog import Catalog
from policy.rules.providers import TITLES

Phrase = tuple[str, ...]
#: A name means the same without one of these at either end.
_GENERIC = word_set("the a plan plans insurance coverage benefit program option account and or of to for with")
_LONGEST_PART = 5


@lru_cache(maxsize=256)
def lexicon_for(catalog: Catalog, year: int, people: tuple[str, ...] = ()) -> Lexicon:
    lexicon = _employer_lexicon(catalog, year)
    return lexicon.plus_names(*map(_person, people)) if people else lexicon


@lru_cache(maxsize=8)
def _employer_lexicon(catalog: Catalog, year: int) -> Lexicon:
    benefits = catalog.years[year].benefits
    return BENEFITS_ENGLISH.plus(
        *(_names(benefit, f"{benefit.code}:", Cue.TOPIC) for benefit in benefits),
        *(_names(plan, f"{benefit.code}:{plan.code}", Cue.OPTION) for benefit in benefits for plan in benefit.plans),
    )


def _names(named: Benefit | Plan, key: str, role: Cue) -> Iterator[Entry]:
    """It answers to its name, to HR's aliases, to its code, and to any run of words in a name."""
    for words in map(words_of, (named.name, *named.aliases)):
        core = _core(words)
        # A plan called "Health Savings Plan" must not take "health savings" from the HSA.
        is_own = role is Cue.TOPIC or not _is_usual(core)
        for whole in {words, core} if is_own else {words} - {core}:
            yield from _entries(whole, Word.WHOLE_NAME, key, role)
        if not _is_usual(core) or len(core) < len(words):
            spans = (core[start:end] for start, end in combinations(range(len(core) + 1), 2))
            for part in (each for each in spans if each == _core(each) and len(each) <= _LONGEST_PART):
                if role is Cue.TOPIC or not _is_usual(part):
                    yield from _entries(part, Word.PART_OF_NAME, key, role)
    for initials in (word for word in named.name.split() if word.isupper() and word.isalpha() and len(word) > 2):
        if not _is_usual((initials.lower(),)):  # as dictation spells it out
            yield from _entries(tuple(initials.lower()), Word.PART_OF_NAME, key, role)
    if not _is_usual(code := words_of(named.code)):
        yield from _entries(code, Word.PART_OF_NAME, key, role)


def _entries(phrase: Phrase, tag: Word, key: str, role: Cue) -> Iterator[Entry]:
    known = BENEFITS_ENGLISH.senses.get(phrase, {})
    if not phrase or Cue.RELATIVE in known or (len(phrase) == 1 and (len(phrase[0]) == 1 or phrase[0][0].isdigit())):
        return
    if known and known.keys().isdisjoint((Cue.TOPIC, Cue.OPTION, Cue.RELATED)):
        yield phrase, {tag: key, Word.COMMON: ""}
    else:
        yield phrase, {tag: key} if Word.USUAL_NAME in known else {tag: key, role: ""}


def _core(words: Phrase) -> Phrase:
    kept = [index for index, word in enumerate(words) if word not in _GENERIC]
    return words[kept[0] : kept[-1] + 1] if kept else ()


def _is_usual(phrase: Phrase) -> bool:
    return Word.USUAL_NAME in BENEFITS_ENGLISH.senses.get(phrase, ())


def _person(name: str) -> Iterator[Entry]:
    words, parts = words_of(name), name.split()
    # A first name may be several words: "Soo-jin", "Mary Ann".
    first, all_but_last = words_of(" ".join(parts[:1])), words_of(" ".join(parts[:-1]))
    for known_as in {words, words[:1], first, all_but_last, (*words[:1], *words[-1:]) if len(words) > 2 else words}:
        if known_as and known_as[0] not in (*TITLES, "the", "my"):
            yield known_as, {Cue.PERSON: name.replace("|", " ")}
