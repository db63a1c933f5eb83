"""Who something is for: one folded form, wherever a plan file has a `when`."""

from collections.abc import Iterable
from typing import Any

from django import forms

from policy.admin.editing import fields
from policy.admin.editing.forms import FormPart, NestingForm
from policy.directory.census import text_values
from policy.directory.census.problems import BadValue
from policy.rules.benefits import Benefit
from policy.rules.conditions import Condition
from policy.setup import describe

FACT = "fact_"
ELECTIONS = {"takes": "Takes", "waives": "Waives", "covers_partner": "Has a spouse or partner on"}


class StateField(forms.CharField):
    def to_python(self, value: Any) -> str:
        try:
            return text_values.state(value)
        except BadValue:
            raise forms.ValidationError("Enter a state's name or two-letter code.") from None


class ConditionPart(FormPart):
    template = "admin/policy/parts/condition.html"
    holds = Condition

    state = fields.ListField(StateField(), label="In these states", help_text="Such as CA, OR.")
    not_state = fields.ListField(StateField(), label="Not in these states")
    zip = fields.ListField(
        forms.RegexField(r"^[0-9]{1,5}\Z", error_messages={"invalid": "Enter one to five digits."}),
        label="Home ZIP code starts with",
        help_text="Such as 941, 95014.",
    )
    hours_from = fields.number("Weekly hours, at least", 79)
    hours_under = fields.number("Weekly hours, under", 79)
    salary_from = fields.number("Salary, at least")
    salary_under = fields.number("Salary, under")

    def __init__(
        self,
        parent: NestingForm,
        name: str,
        stored: Any,
        label: str = "Who it is for",
        *,
        earlier: Iterable[Benefit] | None = None,
        own: Benefit | None = None,
    ) -> None:
        """`earlier` are the benefits decided in time for it. With None, it may use only what is known at hire."""
        super().__init__(parent, name, stored, label)
        self.fields["zip"].separator = r"[,;\s]"  # type: ignore[attr-defined]
        if self.year.classes:
            classes = [(each.code, each.name) for each in self.year.classes]
            self.fields = {"classes": fields.ticks("In one of these classes", classes), **self.fields}
        for fact in (each for each in self.year.facts if earlier is not None or not each.question):
            self.fields[FACT + fact.code] = fields.yes_or_no(fact.name)
            self.initial[FACT + fact.code] = self.initial["facts"].get(fact.code)
        benefits = list(earlier or ())
        for key, label in ELECTIONS.items():
            options = [*benefits, own] if own and key == "covers_partner" else benefits
            if options:
                choices = [("", "Does not matter"), *((each.code, each.name) for each in options)]
                self.fields[key] = forms.ChoiceField(label=label, choices=choices, required=False)

    def pack(self, given: dict[str, Any]) -> Any:
        facts = {name.removeprefix(FACT): given.pop(name) for name in list(given) if name.startswith(FACT)}
        return given | {"facts": {code: value for code, value in facts.items() if value is not None}}

    @property
    def is_narrowed(self) -> bool:
        return not self.is_valid() or bool(self.value()) if self.is_bound else bool(self.stored)

    @property
    def summary(self) -> str:
        if self.is_bound and not self.is_valid():
            return "Needs a correction"
        return describe.condition(
            self.year, Condition.model_validate((self.value() if self.is_bound else self.stored) or {})
        )

    def forget_errors(self) -> None:
        """It keeps its errors, because `summary` reads them."""
