"""A step's buttons and forms as HTML that works with or without JavaScript."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from enrollment.engine import Button, Control, Field, Form
from enrollment.engine.markdown import digest
from enrollment.views import posted
from enrollment.views.fragments import fragment


@dataclass(frozen=True)
class Attempt:
    """What was sent and not accepted, so that the page can show it again."""

    post: QueryDict = field(default_factory=QueryDict)
    problems: Mapping[str, str] = field(default_factory=dict)

    def was_from(self, form: Form) -> bool:
        return self.post.get("form") == form_id(form)


@dataclass(frozen=True)
class Input:
    field: Field
    id: str
    name: str
    #: A tuple for checkboxes.
    value: str | tuple[str, ...]
    problem: str

    @property
    def chosen(self) -> tuple[str, ...]:
        return (self.value,) if isinstance(self.value, str) else self.value


@dataclass(frozen=True)
class Block:
    """A run of buttons, or one form."""

    html: SafeString
    form_id: str = ""
    folded: str = ""
    is_open: bool = False


def blocks(controls: Sequence[Control], attempt: Attempt, *, forms_first: bool = False) -> list[Block]:
    """Folded forms are for the few, so they come last. With `forms_first`, a form leads and is unfolded."""
    ordered = sorted(controls, key=lambda control: isinstance(control, Form) and bool(control.folded))
    leader = next((each for each in ordered if isinstance(each, Form)), None) if forms_first else None
    if leader and not leader.folded:
        ordered.sort(key=lambda control: control is not leader)
    found = []
    for _, run in groupby(ordered, type):
        buttons = []
        for control in run:
            if isinstance(control, Button):
                buttons.append((control.label, control.detail, control.style, posted.button_value(control.call)))
            elif attempt.was_from(control):
                found.append(Block(_fields(control, attempt), form_id(control), control.folded, is_open=True))
            else:
                found.append(Block(_untouched_fields(control), form_id(control), control.folded, control is leader))
        if buttons:
            found.append(Block(fragment("chat/buttons.html", buttons=tuple(buttons))))
    return found


def explain(controls: Sequence[Control], attempt: Attempt) -> str:
    """Name each field as the page labels it."""
    form = next((each for each in controls if isinstance(each, Form) and attempt.was_from(each)), None)
    sentences = []
    for name, problem in list(attempt.problems.items())[:5]:
        if found := _field_at(form, name) if form else None:
            label = ", ".join(filter(None, [found.group, found.label or found.name]))
        else:
            label = name[:60].replace("_", " ").capitalize()
        sentences.append(f"{label.rstrip('?')}: {problem}" if label else problem)
    return " ".join([*sentences, "Nothing has changed."])


@lru_cache(maxsize=512)
def form_id(form: Form) -> str:
    return f"form-{digest(repr(form))[:8]}"


def _field_at(form: Form, path: str) -> Field | None:
    """The field that a problem is about. For a whole list that is missing, it is the list's first field."""
    related = (
        each for each in form.fields if f"{path}.".startswith(f"{each.name}.") or each.name.startswith(f"{path}.")
    )
    return next(related, None)


@lru_cache(maxsize=512)
def _untouched_fields(form: Form) -> SafeString:
    return _fields(form, Attempt())


def _fields(form: Form, attempt: Attempt) -> SafeString:
    problems = {_field_at(form, path): problem for path, problem in attempt.problems.items()}
    inputs = []
    for index, each in enumerate(form.fields):
        is_list = each.kind == "checkboxes"
        name, value = posted.PREFIX + each.name + posted.LIST * is_list, each.value
        if attempt.post and each.kind != "hidden":
            value = tuple(attempt.post.getlist(name)) if is_list else attempt.post.get(name, "")
        problem = problems.get(each, "")
        inputs.append(Input(each, f"{form_id(form)}-{index}", name, value, problem[:1].upper() + problem[1:]))
    preset = (
        each.name
        for each in form.fields
        if each.value and not each.required and each.kind in ("hidden", "select", "radio")
    )
    return render_to_string(
        "chat/fields.html",
        {
            "form": form,
            "form_id": form_id(form),
            "tool": form.tool.tool_name,
            "required": " ".join(each.name for each in form.fields if each.required),
            "preset": " ".join(filter(posted.row_of, preset)),
            "hidden": [each for each in inputs if each.field.kind == "hidden"],
            "inputs": [each for each in inputs if each.field.kind != "hidden"],
        },
    )
