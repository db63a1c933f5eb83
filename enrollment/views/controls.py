"""A step's buttons and forms as HTML that works with or without JavaScript."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from enrollment.engine import Button, Control, Field, Flow, Form
from enrollment.engine.controls import SAVE
from enrollment.engine.markdown import digest
from enrollment.views import markdown, posted
from enrollment.views.fragments import fragment

#: More than this would leave a phone no room for the fields.
MOST_BESIDE_SAVE = 2
TERMS = '<div class="terms" role="group" aria-label="What you agree to">{}</div>'


@dataclass(frozen=True)
class Attempt:
    """What was sent and not saved, so that the page can show it again."""

    entries: Sequence[posted.Entry] = ()
    invalid: posted.Invalid | None = None
    text: str = ""

    @classmethod
    def of(cls, post: QueryDict, invalid: posted.Invalid | None = None) -> "Attempt":
        at_fault = invalid.form_id if invalid else None
        entries = [each for each in posted.entries(post) if each.is_edited or each.form_id == at_fault]
        return cls(entries, invalid, post.get("text", ""))

    def entry_for(self, form: Form) -> posted.Entry | None:
        return next((each for each in self.entries if each.form_id == form_id(form)), None)

    def problems_in(self, form: Form) -> Mapping[str, str]:
        return self.invalid.problems if self.invalid and self.invalid.form_id == form_id(form) else {}


@dataclass(frozen=True)
class Input:
    field: Field
    id: str
    name: str
    #: Several only for checkboxes.
    chosen: tuple[str, ...]
    problem: str

    @property
    def options(self) -> list[tuple[str, str, str]]:
        return [(value, label, dict(self.field.notes).get(value, "")) for value, label in self.field.options]


@dataclass(frozen=True)
class Group:
    title: str
    inputs: list[Input]

    @property
    def is_spare(self) -> bool:
        return all(each.field.spare and not each.problem and each.chosen == _drawn(each.field) for each in self.inputs)


@dataclass(frozen=True)
class Section:
    """One `Form`."""

    html: SafeString
    folded: str
    is_open: bool
    buttons: str


@dataclass(frozen=True)
class Sheet:
    """The forms that share a button."""

    id: str
    submit: str
    sections: list[Section]
    beside_submit: str

    @property
    def is_folded(self) -> bool:
        return all(each.folded for each in self.sections)


@dataclass(frozen=True)
class Tray:
    choices: str
    sheets: list[Sheet]
    #: Quiet buttons that have no place beside a form's own.
    other_choices: str


def tray(controls: Sequence[Control], attempt: Attempt, flow: Flow, *, unfold: bool = False) -> Tray:
    """Choices, then forms. Folded forms are for the few, so they come last. `unfold` opens one if none is open."""
    forms = [each for each in controls if isinstance(each, Form)]
    buttons = [each for each in controls if isinstance(each, Button)]
    leader = next((each for each in forms if not each.folded), None)
    unfolded = forms[0] if unfold and forms and not leader else None
    quiet = [each for each in buttons if each.style == "quiet"] if leader else []
    beside = quiet if len(quiet) <= MOST_BESIDE_SAVE else []
    has_save = any(each.submit == SAVE and each.fields for each in forms)

    def drawn(some: Iterable[Button]) -> str:
        return _buttons((each, has_save and _answers_the_step(each, flow)) for each in some)

    def section(index: int, form: Form) -> Section:
        entry, prefix = attempt.entry_for(form), posted.section_prefix(index)
        html = _fields(form, prefix, entry, attempt.problems_in(form)) if entry else _untouched_fields(form, prefix)
        return Section(html, form.folded, bool(entry) or form is unfolded, drawn(form.buttons))

    sheets = []
    for submit in dict.fromkeys(each.submit for each in forms):
        own = [each for each in forms if each.submit == submit]
        sections = sorted((section(*each) for each in enumerate(own)), key=lambda each: bool(each.folded))
        name = "save" if submit == SAVE else form_id(own[0])
        sheets.append(
            Sheet(
                name,
                submit if any(each.fields for each in own) else "",
                sections,
                drawn(beside if leader in own else ()),
            )
        )
    sheets.sort(key=lambda each: each.is_folded)
    choices = [each for each in buttons if each not in quiet]
    consent = next((at for at, each in enumerate(choices) if each.call.binding), 0)
    above = format_html(TERMS, markdown.to_html(terms)) if (terms := flow.current.terms()) else ""
    html = SafeString(drawn(choices[:consent]) + above + drawn(choices[consent:]))
    return Tray(html, sheets, drawn(() if beside else quiet))


def toolbar(flow: Flow) -> str:
    return _buttons((each, False) for each in flow.toolbar())


def _answers_the_step(button: Button, flow: Flow) -> bool:
    """Such a button may move on from the step, so what was entered there goes with it."""
    return button.saves or (type(button.call) in flow.current.handlers and not button.call.aside)


def _buttons(buttons: Iterable[tuple[Button, bool]]) -> str:
    rows = tuple(
        (
            each.label,
            each.detail,
            each.style,
            "save" if takes_entries else "choice",
            posted.SAVE_AND_CALL if each.saves else posted.CALL,
            posted.button_value(each.call),
        )
        for each, takes_entries in buttons
    )
    return fragment("chat/buttons.html", buttons=rows) if rows else ""


def explain(controls: Sequence[Control], attempt: Attempt) -> str:
    """Name each field as the page labels it."""
    form = next((each for each in controls if isinstance(each, Form) and attempt.problems_in(each)), None)
    sentences = []
    for name, problem in list(attempt.invalid.problems.items() if attempt.invalid else ())[:5]:
        if found := _field_at(form, name) if form else None:
            label = ", ".join(filter(None, [found.group, found.label or found.name]))
        else:
            label = name[:60].replace("_", " ").capitalize()
        sentences.append(f"{label.rstrip('?')}: {problem}" if label else problem)
    return " ".join([*sentences, "Nothing has changed."])


def form_id(form: Form) -> str:
    return _form_id(form.tool.tool_name, form.fields)


@lru_cache(maxsize=512)
def _form_id(tool: str, fields: tuple[Field, ...]) -> str:
    return f"form-{digest(repr((tool, fields)))[:8]}"


def _field_at(form: Form, path: str) -> Field | None:
    """The field that a problem is about. For a whole list that is missing, it is the list's first field."""
    related = (
        each for each in form.fields if f"{path}.".startswith(f"{each.name}.") or each.name.startswith(f"{path}.")
    )
    return next(related, None)


def _posted_name(field: Field) -> str:
    return posted.PREFIX + field.name + posted.LIST * (field.kind == "checkboxes")


def _drawn(field: Field) -> tuple[str, ...]:
    """What a browser posts for the field if it is left alone."""
    values = (field.value,) if isinstance(field.value, str) else field.value
    if field.kind in ("select", "radio", "checkboxes"):
        return tuple(value for value, _ in field.options if value in values)
    return tuple(filter(None, values))


def _untouched_fields(form: Form, prefix: str) -> SafeString:
    # Its buttons are drawn apart, and their calls need not be hashable.
    return _remembered_fields(Form(form.tool, form.fields, folded=form.folded), prefix)


@lru_cache(maxsize=512)
def _remembered_fields(form: Form, prefix: str) -> SafeString:
    return _fields(form, prefix, None, {})


def _fields(form: Form, prefix: str, entry: posted.Entry | None, problems: Mapping[str, str]) -> SafeString:
    by_field = {_field_at(form, path): problem for path, problem in problems.items()}
    inputs = []
    for index, each in enumerate(form.fields):
        name, problem = _posted_name(each), by_field.get(each, "")
        chosen = tuple(filter(None, entry.post.getlist(name))) if entry and each.kind != "hidden" else _drawn(each)
        inputs.append(Input(each, f"{form_id(form)}-{index}", prefix + name, chosen, problem[:1].upper() + problem[1:]))
    preset = (
        each.name
        for each in form.fields
        if each.value and not each.required and each.kind in ("hidden", "select", "radio")
    )
    about = {
        "form": form_id(form),
        "tool": form.tool.tool_name,
        "required": " ".join(each.name for each in form.fields if each.required),
        "preset": " ".join(filter(posted.row_of, preset)),
        "untouched": posted.fingerprint({_posted_name(each): list(_drawn(each)) for each in form.fields}),
        "folded": "yes" if form.folded else "",
    }
    hidden = {prefix + name: value for name, value in about.items() if value}
    hidden |= {each.name: "".join(each.chosen) for each in inputs if each.field.kind == "hidden"}
    shown = groupby((each for each in inputs if each.field.kind != "hidden"), lambda each: each.field.group)
    groups = [Group(title, list(members)) for title, members in shown]
    return render_to_string("chat/fields.html", {"hidden": hidden.items(), "groups": groups})
