"""All that can be asked of one employer: what code answers, the plans' services, and HR's glossary."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from enrollment.answers.wording import Wording, plain, stems, subject_of, subject_of_code, wording_of
from policy.rules.benefits import Benefit
from policy.rules.catalog import Catalog
from policy.rules.codes import mid_sentence
from policy.rules.services import SERVICE_NAMES, STANDARD_SERVICES
from policy.setup.default_answers import DEFAULT_ANSWERS, split_questions


@dataclass(frozen=True, kw_only=True, eq=False)
class Topic:
    key: str
    #: Blank for a group of questions that are not ours.
    question: str = ""
    #: The question, asked of the benefit whose name replaces {it}.
    of_benefit: str = ""
    phrases: tuple[str, ...] = ()
    #: Terms that point to it, in plain words.
    names: tuple[str, ...] = ()
    #: The benefit's code, or the subject, that it is about.
    benefit: str = ""
    any_benefit: bool = False
    #: HR's answer, with its placeholders.
    text: str = ""
    #: The code of a row in the plans' grids.
    service: str = ""

    @cached_property
    def examples(self) -> list[Wording]:
        return [_example(each) for each in (self.question, *self.phrases) if each]

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The subjects that any of its examples names."""
        return frozenset(subject for each in self.examples for subject in each.subjects)

    @cached_property
    def subjects(self) -> frozenset[str]:
        """What it is only about: its benefit, or those that its examples name if every one of them names some."""
        if self.benefit:
            return frozenset([subject_of_code(self.benefit)])
        return self.mentions if all(each.subjects for each in self.examples) else frozenset()

    @cached_property
    def vocabulary(self) -> set[str]:
        """The stems of its examples, its names and its answer."""
        return stems(" ".join([*(each.whole for each in self.examples), *self.names, plain(self.text)]))

    def is_about(self, benefit: Benefit) -> bool:
        return self.benefit in filed_under(benefit)


def filed_under(benefit: Benefit) -> tuple[str, str]:
    """What a topic about this benefit may give as its `benefit`."""
    return benefit.code, subject_of(benefit)


@lru_cache(maxsize=8192)
def _example(text: str) -> Wording:
    return wording_of(plain(text))


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def _topic(key: str, entry: Mapping[str, Any]) -> Topic:
    names = tuple(filter(None, map(plain, entry.get("names", "").split(","))))
    return Topic(**{**entry, "key": key, "names": names, "phrases": split_questions(entry.get("phrases", ""))})


def _service(code: str, name: str, benefit: str, entry: Mapping[str, Any]) -> Topic:
    given = {"question": f"What do the plans cover for {mid_sentence(name)}?", "service": code, "benefit": benefit}
    return _topic(code.replace("_", "-"), given | dict(entry))


def _built_in(catalog: Catalog) -> Iterator[Topic]:
    yield from (_topic(key, entry) for key, entry in _read("topics").items())
    for benefit, services in STANDARD_SERVICES.items():
        yield from (_service(code, name, benefit, _read("services")[code]) for code, name in services.items())
    for each in (benefit for plan_year in catalog.years.values() for benefit in plan_year.benefits):
        for code, service in (row for plan in each.plans for row in plan.services.items()):
            if code not in SERVICE_NAMES and (name := plain(service.name or "")):
                phrases = f"is {name} covered? does the plan pay for {name}? how much is {name}?"
                names = f"{name}, {name.removesuffix('s')}"
                topic = _service(code, service.name or "", each.code, {"names": names, "phrases": phrases})
                yield replace(topic, key=f"service-{code}")


@lru_cache(maxsize=2)
def topics_of(catalog: Catalog) -> dict[str, Topic]:
    """By key. One that only adds figures to a glossary entry goes when HR deletes that entry."""
    found = {each.key: each for each in _built_in(catalog)}
    for entry in catalog.glossary:
        own = found.get(entry.topic) or Topic(key=entry.topic)
        phrases, benefit = (*own.phrases, *entry.phrases), entry.benefit or own.benefit
        found[entry.topic] = replace(own, question=entry.question, phrases=phrases, benefit=benefit, text=entry.text)
    return {key: topic for key, topic in found.items() if topic.question}


@cache
def not_ours() -> list[Topic]:
    return [Topic(key=key, phrases=split_questions(phrases)) for key, phrases in _read("not_ours").items()]


@lru_cache(maxsize=2)
def known_words(catalog: Catalog) -> frozenset[str]:
    """Every word of the examples and the answers, less any last "s"."""
    topics = (*topics_of(catalog).values(), *not_ours())
    texts = (text for each in topics for text in (each.question, each.text, *each.phrases, *each.names))
    return frozenset(word.removesuffix("s") for word in plain(" ".join(texts)).split())


def built_in_examples() -> list[str]:
    """Every text that a new installation has the model read."""
    topics = (*topics_of(Catalog(glossary=DEFAULT_ANSWERS)).values(), *not_ours())
    return sorted({text for topic in topics for each in topic.examples for text in (each.whole, each.bare)})
