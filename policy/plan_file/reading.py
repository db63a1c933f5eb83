"""Text in, a plan file out, or else every problem with its place."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any, BinaryIO, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from policy.plan_file.format import PlanFile
from policy.rules.checks import plan_year as checks
from policy.rules.codes import MEDICAL
from policy.rules.problems import Problem, named

MEGABYTE = 1024 * 1024
MOST_BYTES = 1 * MEGABYTE
MOST_LISTED = 30
CAUSES = {
    "missing": "it is required",
    "model_type": "it should be a table",
    "dict_type": "it should be a table",
    "tuple_type": "it should be a list",
    "string_type": "it should be text, in quotes",
    "string_too_short": "it is empty",
    "string_too_long": "it may have at most {max_length} characters",
    "too_long": "it has {actual_length} entries, and may have at most {max_length}",
    "too_short": "it is empty",
    "enum": "it should be {expected}",
    "literal_error": "it should be {expected}",
    "greater_than": "it must be more than {gt}",
    "greater_than_equal": "it must be at least {ge}",
    "less_than_equal": "it must be at most {le}",
    "decimal_max_places": "it may have at most {decimal_places} decimal places",
    "value_error": "{error}",
    "decimal": "it should be a number, with no quotes, commas or signs such as $ and %",
    "finite": "it should be a number",
    "int": "it should be a whole number",
    "bool": "it should be true or false",
    "date": "it should be a date, such as 2027-01-01",
}
PATTERNS = {"[0-9]": "the first one to five digits of a ZIP code", "https": "a web address", "@": "an email address"}


class Unusable(Exception):
    """A file that cannot be used. Each problem names its place and its cause."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        more = len(self.problems) - MOST_LISTED
        super().__init__("\n".join([*map(str, self.problems[:MOST_LISTED]), *[f"… and {more} more"] * (more > 0)]))

    @classmethod
    def because(cls, cause: str) -> "Unusable":
        return cls([Problem((), cause)])


def text_of(source: Path | BinaryIO, most_bytes: int = MOST_BYTES) -> str:
    try:
        with source.open("rb") if isinstance(source, Path) else source as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise Unusable.because(f"the file is larger than the limit of {most_bytes // MEGABYTE} MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Unusable.because(error.strerror or "the file cannot be read") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unusable.because(f"line {line} is not UTF-8 text; save the file as UTF-8") from None


def read(source: Path | BinaryIO) -> PlanFile:
    """It checks the file's form. `problems` checks what it says."""
    try:
        content = tomllib.loads(text_of(source), parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise Unusable.because(f"it is not valid TOML: {error}") from None
    try:
        return PlanFile.model_validate(content, by_name=False)
    except ValidationError as error:
        raise Unusable(explain(error, content, PlanFile)) from None


def read_whole(source: Path | BinaryIO) -> PlanFile:
    """A file that must be usable by itself, with no database behind it."""
    plan_file = read(source)
    if errors := [each for each in problems(plan_file) if not each.is_warning]:
        raise Unusable(errors)
    return plan_file


def problems(plan_file: PlanFile) -> list[Problem]:
    found = checks.problems(plan_file.plan_year)
    for provider in plan_file.providers:
        for code in (each for each in provider.plans if not plan_file.plan_year.plan(MEDICAL, each)):
            found.append(Problem((named("provider", provider.name), "plans"), f"no medical plan has the code “{code}”"))
    lists = {
        "provider": [each.name for each in plan_file.providers],
        "answer": [each.topic for each in plan_file.answers],
        "ceilings": [str(each.year) for each in plan_file.ceilings],
    }
    return found + [
        Problem((key,), f"“{x}” is there twice") for key, names in lists.items() for x in checks.twice(names)
    ]


def explain(error: ValidationError, content: Any, model: type[BaseModel]) -> Iterator[Problem]:
    for details in error.errors():
        *outer, last = [part for part in details["loc"] if not str(part).startswith(("(", "[key]"))] or [""]
        if details["type"] == "too_short" and details["input"]:
            # Pydantic counts only the entries that passed, and those that failed have their own errors.
            continue
        if details["type"] == "extra_forbidden":
            close = get_close_matches(str(last), _keys_at(model, outer), n=1)
            yield Problem(
                _place(outer, content), f"unknown key “{last}”{f'; did you mean “{close[0]}”?' if close else ''}"
            )
        elif details["type"] == "missing" and isinstance(last, int):
            yield Problem(_place(outer, content), "it needs two figures: for one person, then for a family")
        else:
            yield Problem(_place([*outer, last], content), _cause(details))


def _place(location: Sequence[str | int], content: Any) -> tuple[str, ...]:
    """An entry of a list is known by its code or its name, or else by its number."""
    parts: list[str] = []
    for step in filter(lambda each: each != "", location):
        try:
            content = content[step]
        except (KeyError, IndexError, TypeError):
            content = None
        if isinstance(step, str):
            parts.append(step)
            continue
        key = parts.pop() if parts else "entry"
        label = isinstance(content, dict) and (content.get("code") or content.get("name") or content.get("topic"))
        noun = {"rates": "rates row", "start": "start rule"}.get(
            key, key if isinstance(content, dict) else f"{key}, item"
        )
        parts.append(named(key, str(label)[:80]) if label else f"{noun} {step + 1}")
    return tuple(parts)


def _keys_at(model: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    for step in location:
        field = next((each for name, each in model.model_fields.items() if (each.alias or name) == step), None)
        model = (field and _model_in(field.annotation)) or model
    return [each.alias or name for name, each in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _cause(details: ErrorDetails) -> str:
    kind, context = details["type"], details.get("ctx", {})
    if kind == "string_pattern_mismatch":
        pattern = context["pattern"]
        wanted = next((words for mark, words in PATTERNS.items() if mark in pattern), None)
        plain = "letters, digits, - and _ only" if "0-9" in pattern else "plain text on one line"
        return f"it should be {wanted or plain}"
    wording = CAUSES.get(kind) or CAUSES.get(kind.partition("_")[0])
    return wording.format(**context) if wording else details["msg"]
