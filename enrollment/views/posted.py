"""Reading what the page sent: typed text, a button's call, or a form's fields."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from django.http import QueryDict
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from enrollment.engine import Flow, Tool
from enrollment.engine.markdown import digest
from enrollment.journeys import journey
from enrollment.turns import LONGEST_MESSAGE
from policy.rules.text import visible

#: A field is posted under this prefix, and one that holds a list has the suffix too.
PREFIX, LIST = "args.", "[]"
#: The names that a button's call is posted under. With the second, it saves the open forms as well as the folded ones.
CALL, SAVE_AND_CALL = "call", "save_and_call"
DEEPEST_PATH = 5
NEEDED = "please fill this in."
PROBLEMS = {
    "missing": NEEDED,
    "string_too_short": NEEDED,
    "string_too_long": "please use at most {max_length} characters.",
    "date": "please give a real date, with its month, day and year.",
    "int": "please give a whole number.",
    "decimal": "please give a number.",
    "bool": "please choose yes or no.",
    "enum": "please choose one of the options.",
    "literal": "please choose one of the options.",
    "extra_forbidden": "this form has no such field.",
}


class Invalid(Exception):
    """What is wrong with each field, by its name. A problem with the whole request has a blank name."""

    def __init__(self, problems: Mapping[str, str], form_id: str = "") -> None:
        super().__init__(problems)
        self.problems, self.form_id = problems, form_id


@dataclass(frozen=True)
class Entry:
    """What was posted for one `Form`. Those that share a button are told apart by `section_prefix`."""

    post: QueryDict

    @property
    def form_id(self) -> str:
        return self.post.get("form", "")

    @property
    def is_edited(self) -> bool:
        return self.post.get("untouched") != fingerprint(dict(self.post.lists()))

    @property
    def is_folded(self) -> bool:
        return "folded" in self.post


def section_prefix(index: int) -> str:
    return f"{index}:" if index else ""


def fingerprint(values: Mapping[str, list[str]]) -> str:
    """The same for a form as it was drawn, and as a browser posts it if nothing is edited."""
    filled = ((name, text.strip()) for name in values if name.startswith(PREFIX) for text in values[name])
    return digest(repr(sorted(each for each in filled if each[1])))


def entries(post: QueryDict) -> list[Entry]:
    """In the order that their step listed them."""
    found: dict[int, QueryDict] = {}
    for key, values in post.lists():
        index, _, name = key.partition(":")
        index, name = (index, name) if name and _is_index(index) else ("0", key)
        found.setdefault(int(index), QueryDict(mutable=True)).setlist(name, values)
    return [Entry(found[index]) for index in sorted(found) if "tool" in found[index]]


def to_save(post: QueryDict) -> list[Entry]:
    """The forms that were edited. Save with nothing edited means the open forms as they stand."""
    every = entries(post)
    edited = [each for each in every if each.is_edited]
    if CALL in post:
        return [each for each in edited if each.is_folded]
    if edited or SAVE_AND_CALL in post:
        return edited
    return [each for each in every if not each.is_folded or len(every) == 1]


def seen_version(post: QueryDict) -> int | None:
    text = post.get("seen_version", "")
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def request_key(post: QueryDict) -> str:
    """The same answer from the same page is a repeat. A different answer from that page is not."""
    if not post.get("request_key"):
        return ""
    content = sorted(item for item in post.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def message(post: QueryDict, flow_name: str) -> str | tuple[Tool, ...]:
    calls = []
    for entry in to_save(post):
        try:
            calls.append(_form_call(_tool(flow_name, entry.post.get("tool", "")), entry.post))
        except Invalid as invalid:
            raise Invalid(invalid.problems, entry.form_id) from None
    if CALL in post or SAVE_AND_CALL in post:
        name, _, arguments = post.get(CALL, post.get(SAVE_AND_CALL, "")).partition(" ")
        calls.append(_button_call(_tool(flow_name, name), arguments or "{}"))
    if not calls and "tool" in post:
        raise Invalid({"": "Edit what you want to change, and then save it."})
    return tuple(calls) or post.get("text", "")


def button_value(call: Tool) -> str:
    return f"{call.tool_name} {call.model_dump_json(exclude_none=True)}"


@cache
def _flow_class(journey_class: Any) -> type[Flow]:
    """Known from `Journey[TheFlow]`, so that reading a form costs no query."""
    found: type[Flow] = next(argument for base in journey_class.__orig_bases__ for argument in get_args(base))
    return found


def _tool(flow_name: str, name: str) -> type[Tool]:
    journey_class: type = type(journey(flow_name))
    if tool := _flow_class(journey_class).tools.get(name):
        return tool
    raise Invalid({"": f"This chat has no action called “{name[:40]}”."})


def _button_call(tool: type[Tool], arguments: str) -> Tool:
    if len(arguments) > LONGEST_MESSAGE or "\\u0000" in arguments:
        raise Invalid({"": "That button sent something that I can't read."})
    try:
        return tool.model_validate_json(arguments)
    except ValidationError as invalid:
        raise Invalid({_path(error): _problem(error) for error in invalid.errors()}) from None


def _form_call(tool: type[Tool], post: QueryDict) -> Tool:
    values = _filled_in(post)
    problems = {name: NEEDED for name in post.get("required", "").split() if not values.get(name)}
    for name, value in values.items():
        if len("".join(value)) > LONGEST_MESSAGE:
            problems[name] = f"please use at most {LONGEST_MESSAGE:,} characters."
    original_names: dict[str, str] = {}
    try:
        call = tool.model_validate(_with_lists(_nested(values), "", "", original_names))
    except ValidationError as invalid:
        found = {_original(_path(error), original_names): _problem(error) for error in invalid.errors()}
        raise Invalid(found | problems) from None
    if problems:
        raise Invalid(problems)
    return call


def _filled_in(post: QueryDict) -> dict[str, str | list[str]]:
    """Without blank fields, and without rows that hold only what the page had preset."""
    values: dict[str, str | list[str]] = {}
    for key, given in post.lists():
        if key.startswith(PREFIX):
            texts = [text for each in given if (text := visible(each).replace("\r\n", "\n").strip())]
            if key.endswith(LIST):
                values[key.removeprefix(PREFIX).removesuffix(LIST)] = texts
            elif texts:
                values[key.removeprefix(PREFIX)] = texts[-1]
    preset = post.get("preset", "").split()
    used_rows = {row_of(name) for name, value in values.items() if value and name not in preset}
    return {name: value for name, value in values.items() if not row_of(name) or row_of(name) in used_rows}


def row_of(name: str) -> str:
    """`people.0` for `people.0.name`."""
    parent = name.rpartition(".")[0]
    return parent if _is_index(parent.rpartition(".")[2]) else ""


def _is_index(part: str) -> bool:
    return part.isascii() and part.isdigit() and len(part) <= 3


def _nested(values: Mapping[str, str | list[str]]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in values.items():
        *parents, last = name.split(".", DEEPEST_PATH)
        branch = tree
        for part in parents:
            branch = branch.setdefault(part, {})
            if not isinstance(branch, dict):
                raise Invalid({name: PROBLEMS["extra_forbidden"]})
        branch[last] = value
    return tree


def _with_lists(node: Any, posted_as: str, path: str, original_names: dict[str, str]) -> Any:
    """Numbered branches become lists. Blank rows leave gaps, so note the name that each row was posted under."""
    if not isinstance(node, dict):
        return node
    if not node or not all(map(_is_index, node)):
        return {key: _with_lists(node[key], f"{posted_as}{key}.", f"{path}{key}.", original_names) for key in node}
    rows = []
    for index, key in enumerate(sorted(node, key=int)):
        original_names[f"{path}{index}."] = f"{posted_as}{key}."
        rows.append(_with_lists(node[key], f"{posted_as}{key}.", f"{path}{index}.", original_names))
    return rows


def _original(path: str, original_names: Mapping[str, str]) -> str:
    row = max(filter(path.startswith, original_names), key=len, default="")
    return original_names.get(row, "") + path.removeprefix(row)


def _path(error: ErrorDetails) -> str:
    return ".".join(map(str, error["loc"]))


def _problem(error: ErrorDetails) -> str:
    kind, details = error["type"], error.get("ctx", {})
    if not error["loc"]:
        return "That sent something that I can't read."
    if kind == "value_error":
        return f"{details['error']}."
    text = PROBLEMS.get(kind) or PROBLEMS.get(kind.partition("_")[0], "I can't use that value.")
    return text.format(**details)
