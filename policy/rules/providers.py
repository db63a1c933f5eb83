"""The provider directory. Someone who is not in it is unknown, never out of network."""

import re
import unicodedata
from functools import lru_cache

from policy.rules.catalog import Catalog, Provider

TITLES = frozenset({"dr", "doctor", "md", "do", "np", "pa", "dds", "od"})


def name_words(name: str) -> frozenset[str]:
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    words = frozenset(re.findall(r"\w+", bare.casefold().replace("'", "").replace("’", "")))
    return words - TITLES or words


def find(catalog: Catalog, name: str) -> list[Provider]:
    """Everyone whose name holds all the words given, or else only the exact matches."""
    wanted = name_words(name)
    found = [(words, provider) for words, provider in _index(catalog) if wanted and wanted <= words]
    return [provider for words, provider in found if words == wanted] or [provider for _, provider in found]


def in_network(catalog: Catalog, provider: Provider, year: int, plan: str) -> bool | None:
    """None when HR has listed nobody at all for the plan."""
    return (year, plan) in provider.plans if (year, plan) in _plans_with_a_directory(catalog) else None


@lru_cache(maxsize=2)
def _index(catalog: Catalog) -> list[tuple[frozenset[str], Provider]]:
    return [(name_words(provider.name), provider) for provider in catalog.providers]


@lru_cache(maxsize=2)
def _plans_with_a_directory(catalog: Catalog) -> frozenset[tuple[int, str]]:
    return frozenset(plan for provider in catalog.providers for plan in provider.plans)
