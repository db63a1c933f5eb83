"""The differences between two set-ups, in HR's words."""

import re
from typing import Any

from django.utils.text import capfirst

from policy.audit.values import in_words
from policy.plan_file import importing, writing
from policy.plan_file.format import PlanFile
from policy.plan_file.importing import Difference
from policy.rules.catalog import PlanYear
from policy.rules.problems import named
from policy.setup import describe

LISTED = 300
NOUNS = {"schedule": "pay calendar", "adjustment": "surcharge or credit", "answer": "glossary answer"}


def between(old: PlanYear, new: PlanYear) -> list[tuple[str, str, str]]:
    was, now = writing.of_year(old), writing.of_year(new)
    differences = importing.differences((), _tables(was), _tables(now))
    return listed(list(differences), names_in(was) | names_in(now))


def _tables(plan_file: PlanFile) -> dict[str, Any]:
    """With the year's settings even where they are the default, so that both sides have a figure."""
    return writing.as_tables(plan_file) | {"year": writing.as_plain(plan_file.year.model_dump())}


def listed(differences: list[Difference], names: dict[tuple[str, ...], str]) -> list[tuple[str, str, str]]:
    """Each one's place, what was there and what will be."""
    return [(place_of(each.place, names), *_sides(each)) for each in differences[:LISTED]]


def names_in(plan_file: PlanFile) -> dict[tuple[str, ...], str]:
    lists: dict[str, Any] = {"class": plan_file.classes, "fact": plan_file.facts, "carrier": plan_file.carriers}
    lists |= {"benefit": plan_file.benefits, "adjustment": plan_file.adjustments}
    names: dict[tuple[str, ...], str] = {
        (named(noun, each.code),): named(noun, each.name) for noun, rows in lists.items() for each in rows
    }
    for benefit in plan_file.benefits:
        names |= {(named("benefit", benefit.code), named("plan", x.code)): named("plan", x.name) for x in benefit.plans}
    return names


def place_of(place: tuple[str, ...], names: dict[tuple[str, ...], str]) -> str:
    parts = (names.get(place[: index + 1]) or describe.key(part) for index, part in enumerate(place))
    return str(capfirst(" › ".join(re.sub(r"^\w+(?= “)", lambda m: NOUNS.get(m[0], m[0]), each) for each in parts)))


def _sides(difference: Difference) -> tuple[str, str]:
    if describe.names_a_row(difference.place[-1]) and difference.action != "change":
        plans = [each["name"] for each in (difference.new or {}).get("plan", ())] if difference.action == "add" else []
        added = f"Added, with {', '.join(plans)}" if plans else "Added"
        return ("", added) if difference.action == "add" else ("On file", "Removed")
    old, new = (None if each is None else _side(difference.place, each) for each in (difference.old, difference.new))
    return old or "", new or ("Removed" if difference.place[0] in ("tiers", "start") else "The default")


def _side(place: tuple[str, ...], value: Any) -> str:
    if place[0] == "tiers":
        lists = value.values() if isinstance(value, dict) else [value]
        return " / ".join(", ".join(tier["name"] for tier in tiers) for tiers in lists)
    return in_words(value)
