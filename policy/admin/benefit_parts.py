"""The parts of a benefit's page that only some kinds of benefit have."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms

from policy.admin.editing import fields
from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import FormPart, NestingForm
from policy.audit.changes import label_of
from policy.models import LegalCeilings
from policy.rules.benefits import AccountLimits, AmountRule, Benefit, Guarantee, Reduction
from policy.rules.codes import Relationship
from policy.rules.money import round_dollars

SHARE = "share_of_"


class CoversPart(FormPart):
    template = "admin/policy/parts/covers.html"

    def __init__(self, parent: NestingForm, stored: Any, earlier: Sequence[Benefit]) -> None:
        super().__init__(parent, "covers", stored, "Who else may be on it")
        #: Those whom the benefit could cover at all. The form narrows it once it knows who is insured.
        self.possible: Sequence[Relationship] = tuple(Relationship)
        for each in Relationship:
            is_covered = stored is None or each in stored
            self.fields[each] = forms.BooleanField(label=each.label, required=False, initial=is_covered)
            when = (stored or {}).get(each, {})
            self.parts[each] = ConditionPart(self, f"{each}-when", when, "For which employees", earlier=earlier)

    def rows(self) -> list[tuple[Any, FormPart]]:
        return [(self[each], self.parts[each]) for each in Relationship]

    def value(self) -> Any:
        if not self.has_changed() and {*(self.stored or ())} <= {*self.possible}:
            return self.stored
        covers = {each.value: self.parts[each].value() for each in self.possible if self.cleaned_data[each]}
        return None if covers == {each: {} for each in self.possible} else covers


class AmountPart(FormPart):
    holds = AmountRule

    multiples = fields.NumbersField(
        fields.number("", 20, "0.01"), label="Multiples of salary", help_text="Such as 1, 2, 3."
    )
    step = fields.number("Or steps of ($)", least="100", help_text="Such as 10,000.")
    choices = fields.NumbersField(
        fields.number("", least="1"), label="Or these amounts ($)", help_text="Such as 5,000; 10,000."
    )
    round_up_to = fields.number("Round a multiple up to ($)", least="1")
    least = fields.number("The least ($)")
    most = fields.number("The most ($)", least="1")
    most_multiple = fields.number("The most, as a multiple of salary", 20, "0.01")

    def __init__(self, parent: NestingForm, stored: Any, others: Sequence[Benefit]) -> None:
        super().__init__(parent, "amount", stored, "Amounts on sale")
        for other in others:
            self.fields[SHARE + other.code] = fields.number(f"The most, as a % of {other.phrase}", 1000, "0.01")
            self.initial[SHARE + other.code] = self.initial["most_percent_of"].get(other.code)

    def pack(self, given: dict[str, Any]) -> Any:
        shares = {name.removeprefix(SHARE): given.pop(name) for name in list(given) if name.startswith(SHARE)}
        lists = {name: sorted(given[name]) for name in ("multiples", "choices")}
        return given | lists | {"most_percent_of": {code: share for code, share in shares.items() if share}}


class GuaranteePart(FormPart):
    holds = Guarantee
    help_text = "With both an amount and a multiple, it is the lesser. Leave all blank if evidence is never needed."

    amount = fields.number("Up to ($)")
    multiple = fields.number("Up to this multiple of salary", 20)
    later = fields.number("The most added later ($)", help_text="By anyone but a new hire.")

    def value(self) -> Any:
        return (super().value() or None) if self.has_changed() else self.stored


class ReductionRow(FormPart):
    age = forms.IntegerField(label="From age", required=False, min_value=0, max_value=120)
    to_percent = fields.number("Coverage falls to (%)", 100, "0.01")

    def __init__(self, parent: NestingForm, name: str, stored: Any) -> None:
        super().__init__(parent, name, stored)
        self.initial = dict(Reduction.model_validate(stored)) if stored else {}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and (given["age"] is None) != (given["to_percent"] is None):
            self.add_error(None, "Give both the age and the percentage, or clear both.")
        return given

    def pack(self, given: dict[str, Any]) -> Any:
        return Reduction.model_validate(given).to_json()


class LimitsPart(FormPart):
    holds = AccountLimits

    def __init__(self, parent: NestingForm, stored: Any, names: Sequence[str]) -> None:
        super().__init__(parent, "limits", stored, "Your own lower limits")
        for name in names:
            self.fields[name] = fields.number(f"{label_of(getattr(LegalCeilings, name).field)} ($)")
            show_ceiling(self.fields[name], parent, name)


def show_ceiling(field: forms.Field, form: NestingForm, name: str, plus: str = "") -> None:
    """A blank field follows the law from year to year, so the ceiling is shown in it and not stored."""
    year = form.year
    ceiling: Decimal = year.limit(name) + (year.limit(plus) if plus else 0)
    field.widget.attrs["placeholder"] = round_dollars(ceiling)
    field.help_text = (
        f"Left blank, it is the legal ceiling of {round_dollars(ceiling)}."
        if year.year in year.ceilings_on_file
        else f"No legal ceilings are on file for {year.year}. Left blank, it is the latest, {round_dollars(ceiling)}."
    )
