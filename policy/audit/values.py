"""A JSON column as labelled values, so that a change to one rate reads as just that."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from policy.rules.codes import AgeOn, Basis, Ends, StartsOn, TaxTreatment
from policy.rules.dates import long_date
from policy.rules.money import plain
from policy.rules.rates import FIGURES, Rate

LABELS = {
    "employee": "employee pays",
    "employer": "employer pays",
    "employer_percent": "employer's percentage",
    "when": "who it is for",
    "most_percent_of": "most, as a percentage of",
    "to_percent": "falls to (%)",
    "not_state": "not in",
    "zip": "ZIP code",
    "on": "coverage then starts",
}
#: The stored choices that do not read as words.
CHOICES = {x.value: x.phrase for codes in (AgeOn, Basis, Ends, StartsOn, TaxTreatment) for x in codes if "_" in x.value}


def in_words(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{_label(key)}: {in_words(each)}" for key, each in value.items()) or "everyone"
    if isinstance(value, list | tuple):
        is_nested = any(isinstance(each, list | tuple | dict) for each in value)
        return (" / " if is_nested else ", ").join(map(in_words, value))
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, date):
        return long_date(value)
    # Pydantic stores a decimal as text, with however many zeros it was typed with.
    if isinstance(value, Decimal) or (isinstance(value, str) and re.fullmatch(r"[0-9]+\.[0-9]+", value)):
        return plain(Decimal(value))
    return CHOICES.get(value, value) if isinstance(value, str) else str(value)


def rate_figure(number: Decimal, name: str = "") -> str:
    if name == "employer_percent":
        return f"{plain(number)}%"
    return f"{number:,.2f}" if number == round(number, 2) else plain(number)


def _label(key: str) -> str:
    return LABELS.get(key) or key.replace("_", " ")


def labelled(label: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and value:
        for key, each in value.items():
            yield from labelled(f"{label}, {_label(key)}", each) if each != {} else [(f"{label}, {_label(key)}", "Yes")]
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        yield from ((f"{label}, {number}", in_words(each)) for number, each in enumerate(value, 1))
    elif value:
        yield label, in_words(value)


def labelled_rates(rates: Sequence[Any], tiers: Sequence[str]) -> Iterator[tuple[str, str]]:
    """`tiers` are today's names. Rates from when there were more or fewer tiers are known by number."""
    for number, stored in enumerate(rates, 1):
        rate, label = Rate.model_validate(stored), f"Rates, set {number}" if len(rates) > 1 else "Rates"
        yield from labelled(f"{label}, {LABELS['when']}", stored.get("when"))
        yield f"{label}, basis", rate.basis.label
        names = ["for the employee", "for dependents"] if rate.basis is Basis.MEMBER else tiers
        for name in FIGURES:
            for age in rate.ages if rate.is_by_age(name) else (None,):
                figure = getattr(rate if age is None else rate.at_age(age), name)
                where = f"{label}, {_label(name)}" + ("" if age is None else f", from age {age}")
                if isinstance(figure, tuple):
                    heads = names if len(names) == len(figure) else [f"tier {n + 1}" for n in range(len(figure))]
                    yield from (
                        (f"{where}, {head}", rate_figure(each, name)) for head, each in zip(heads, figure, strict=True)
                    )
                elif figure is not None:
                    yield where, rate_figure(figure, name)
