"""A row's form, and the forms within it that each edit one JSON column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from django import forms
from django.db.models import JSONField, Model, QuerySet
from django.utils.text import slugify
from pydantic import ValidationError

from policy import catalog, models
from policy.admin.editing import fields
from policy.plan_file import reading
from policy.plan_file.rows import usual_deduction_code
from policy.rules.catalog import PlanYear
from policy.rules.values import Frozen
from policy.setup import describe
from policy.setup.checked import Edit

Row = TypeVar("Row", bound=Model)


class NestingForm(forms.BaseForm):
    initial: dict[str, Any]
    parts: dict[str, "FormPart"]
    #: The plan year as it stands, before this edit.
    year: PlanYear

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(part.is_valid() for part in self.parts.values())])

    def has_changed(self) -> bool:
        return super().has_changed() or any(part.has_changed() for part in self.parts.values())

    @property
    def has_errors(self) -> bool:
        return bool(self.errors) or any(part.has_errors for part in self.parts.values())

    def first_error(self) -> str:
        own = (str(message) for messages in self.errors.values() for message in messages)
        return next(own, "") or next(filter(None, (part.first_error() for part in self.parts.values())), "")

    def forget_errors(self) -> None:
        """For a page that is only being drawn again, and was not sent to be saved."""
        self.errors.clear()
        for part in self.parts.values():
            part.forget_errors()

    def refuse(self, place: Sequence[str], message: str) -> None:
        """Put the message as near as it can go to a place inside this form."""
        name = place[0] if place else ""
        if name in self.parts:
            self.parts[name].refuse(place[1:], message)
        else:
            self.add_error(name if name in self.fields else None, message)

    def explain(self, error: ValidationError) -> None:
        for problem in reading.explain(error, None, Frozen):
            known = [part for part in problem.place if part in self.fields or part in self.parts]
            self.refuse(known[-1:], describe.cause(problem.cause))

    def require_order(self, lower: str, higher: str) -> None:
        low, high = self.cleaned_data.get(lower), self.cleaned_data.get(higher)
        if not isinstance(low, str | None) and not isinstance(high, str | None) and low > high:
            self.add_error(lower, f"This cannot be more than “{self.fields[higher].label}”.")


class FormPart(NestingForm, forms.Form):
    template = "admin/policy/parts/fields.html"
    #: The type of the stored JSON, if it is one value. The fields then take their initial data from it.
    holds: ClassVar[type[Frozen] | None] = None

    def __init__(self, parent: NestingForm, name: str, stored: Any, label: str = "") -> None:
        data = parent.data if parent.is_bound else None
        super().__init__(data, prefix=parent.add_prefix(name), label_suffix="", use_required_attribute=False)
        self.year, self.stored, self.label, self.parts = parent.year, stored, label, {}
        if self.holds:
            self.initial = dict(self.holds.model_validate(stored or {}))

    def pack(self, given: dict[str, Any]) -> Any:
        return given

    def value(self) -> Any:
        """The JSON to store. What HR left alone stays exactly as it was stored."""
        if not self.has_changed():
            return self.stored
        packed = self.pack(dict(self.cleaned_data))
        if self.holds is None:
            return packed
        return self.holds.model_validate({k: v for k, v in packed.items() if v not in (None, "")}).to_json()


class TablePart(FormPart):
    """A list of small values, with blank rows to add to it. A row that is cleared is removed."""

    template = "admin/policy/parts/table.html"

    def __init__(
        self, parent: NestingForm, name: str, stored: Any, label: str, row: type[FormPart], help_text: str
    ) -> None:
        super().__init__(parent, name, stored, label)
        self.help_text = help_text
        for number, each in enumerate([*stored, None, None, None]):
            part = self.parts[str(number)] = row(self, str(number), each)
            for field in part.fields.values():
                field.widget.attrs["aria-label"] = f"{field.label}, row {number + 1}"

    def filled(self) -> list[FormPart]:
        return [part for part in self.parts.values() if any(v not in (None, "") for v in part.cleaned_data.values())]

    def pack(self, given: dict[str, Any]) -> Any:
        return [part.value() for part in self.filled()]


@dataclass(frozen=True)
class Section:
    title: str
    #: Fields and parts. A name that this row's form lacks is passed over.
    names: Sequence[str]
    about: str = ""
    folded: bool = False


class RowForm(NestingForm, forms.ModelForm[Row]):
    sections: ClassVar[Sequence[Section]] = ()
    #: Fields that other rows refer to, so they cannot change once the row is added.
    set_once: ClassVar[Sequence[str]] = ()
    #: Fields that no two rows of one list may share, ignoring case.
    unique: ClassVar[Sequence[str]] = ()

    class Meta:
        formfield_callback = fields.for_column

    def __init__(self, data: Any, instance: Row, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, instance=instance, initial=initial, label_suffix="", use_required_attribute=False)
        self.parts, self.adding = {}, instance.pk is None
        #: What HR should know once it is saved.
        self.warnings: list[str] = []
        self.build()
        for name in () if self.adding else self.set_once:
            self.fields[name].disabled = True
        if self.adding and {"code", "name"} <= self.fields.keys():
            self.fields["code"].required = False
            self.fields["code"].widget.attrs["placeholder"] = "Made from the name"

    def build(self) -> None:
        """Add the parts, and whatever else depends on the row."""

    @cached_property
    def year(self) -> PlanYear:  # type: ignore[override]
        return catalog.current().years[self.instance.plan_year.year]  # type: ignore[attr-defined]

    def siblings(self) -> QuerySet[Any]:
        """The other rows of its list."""
        return siblings_of(self.instance).exclude(pk=self.instance.pk)

    def layout(self) -> Iterator[dict[str, Any]]:
        """A field that no section names goes in the last, so a new column needs no change here."""
        named = {name for section in self.sections for name in section.names}
        others = [name for name in (*self.fields, *self.parts) if name not in named]
        for section in self.sections or [Section("", ())]:
            names = [*section.names, *(others if section in self.sections[-1:] or not self.sections else ())]
            items = [self.parts.get(name) or self[name] for name in names if name in self.parts or name in self.fields]
            has_errors = any(each.has_errors if isinstance(each, FormPart) else each.errors for each in items)
            if items:
                yield {"section": section, "items": items, "is_open": has_errors}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.adding and given.get("code") == "" and given.get("name"):
            given["code"] = code_for(given["name"])
            if not given["code"]:
                self.add_error("code", "Enter a code of letters and digits.")
        for name in self.unique:
            if given.get(name) and (other := self.siblings().filter(**{f"{name}__iexact": given[name]}).first()):
                is_new = self.adding or name in self.changed_data
                if is_new and (name != "code" or "name" not in self.errors):
                    self.add_error(name, f"{other} already has this {name}.")
        return given

    def write(self, edit: Edit) -> None:
        """Called inside the transaction that is checked."""
        row = self.instance
        for name in (column.name for column in row._meta.concrete_fields if isinstance(column, JSONField)):
            if name in self.parts:
                setattr(row, name, self.parts[name].value())
            elif name in self.changed_data:
                setattr(row, name, self.cleaned_data[name])
        if self.adding and hasattr(row, "position"):
            self._set_position(row)
        # Saving an untouched row would put an empty entry in the audit trail.
        if self.adding or type(row)._default_manager.filter(pk=row.pk).values().get() != _columns(row):
            row.save()

    def goes_before(self, other: Any) -> bool:
        """Whether a new row belongs ahead of `other` in their list."""
        return False

    def _set_position(self, row: Any) -> None:
        others = list(self.siblings())
        at = next((index for index, other in enumerate(others) if self.goes_before(other)), len(others))
        row.position = at
        renumber([*others[:at], row, *others[at:]])


class DeductedForm(RowForm[Row]):
    """For what payroll deducts. Its deduction code is a row of its own, which every plan year shares."""

    deduction_code = forms.CharField(
        max_length=30, required=False, help_text="As your payroll system knows it. It is the same in every plan year."
    )

    def show_deduction_code(self, code: str) -> None:
        on_file = catalog.current().deduction_codes.get(code)
        self.initial["deduction_code"] = on_file or usual_deduction_code(code)

    def write_deduction_code(self, code: str) -> None:
        on_file = models.DeductionCode.objects.filter(benefit=code).first()
        wanted = self.cleaned_data["deduction_code"] or (on_file.code if on_file else usual_deduction_code(code))
        if on_file is None or on_file.code != wanted:
            models.DeductionCode.objects.update_or_create(benefit=code, defaults={"code": wanted})


def code_for(name: str) -> str:
    return slugify(name.replace("+", " plus ")).replace("-", "_")[:40]


def siblings_of(row: Any) -> QuerySet[Any]:
    """The list that the row belongs to, in order, with the row itself."""
    parent = {name: getattr(row, name) for name in ("plan_year_id", "offering_id") if hasattr(row, name)}
    rows: QuerySet[Any] = type(row)._default_manager.filter(**parent)
    return rows


def renumber(rows: Iterable[Any]) -> None:
    for position, row in enumerate(rows):
        if row.pk and row.position != position:
            row.position = position
            row.save()


def _columns(row: Model) -> dict[str, Any]:
    return {column.attname: getattr(row, column.attname) for column in row._meta.concrete_fields}
