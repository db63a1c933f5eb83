"""What a plan pays for, and the employer's HSA deposit."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms

from policy.admin.editing import fields
from policy.admin.editing.forms import FormPart, NestingForm
from policy.rules.benefits import Terms
from policy.rules.codes import DENTAL, MEDICAL
from policy.rules.rates import Tier

PAIRS = ("deductible", "out_of_pocket")
WHO = ("single", "family")
OR_UNLIMITED: dict[str, Any] = {"kind": fields.MaximumField, "help_text": "Or “unlimited”."}
#: The terms that such plans usually have. The rest are folded away.
USUAL_TERMS = {
    MEDICAL: {f"{pair}_{who}" for pair in PAIRS for who in WHO} | {"coinsurance", "prescriptions", "out_of_network"},
    DENTAL: {"annual_maximum", "orthodontia_percent", "orthodontia_maximum"},
}


class TermsPart(FormPart):
    template = "admin/policy/parts/terms.html"
    holds = Terms

    deductible_single = fields.number("Deductible, one person ($)")
    deductible_family = fields.number("Deductible, family ($)")
    out_of_pocket_single = fields.number("Out-of-pocket maximum, one person ($)", **OR_UNLIMITED)
    out_of_pocket_family = fields.number("Out-of-pocket maximum, family ($)", **OR_UNLIMITED)
    coinsurance = fields.number("Coinsurance (%)", 100, help_text="The member's share.")
    prescriptions = forms.CharField(max_length=200, required=False, help_text="Such as $10 / $40 / $80.")
    out_of_network = forms.BooleanField(label="It covers care out of network", required=False)
    annual_maximum = fields.number("The most it pays a year ($)", **OR_UNLIMITED)
    orthodontia_percent = fields.number("Share of orthodontia it pays (%)", 100)
    orthodontia_maximum = fields.number("The most for orthodontia ($)", **OR_UNLIMITED)

    def __init__(self, parent: NestingForm, stored: Any, benefit_code: str) -> None:
        super().__init__(parent, "terms", stored)
        for pair in PAIRS:
            self.initial |= zip((f"{pair}_{who}" for who in WHO), self.initial[pair] or (), strict=False)
        usual = USUAL_TERMS.get(benefit_code, set())
        self.shown = {name for name in self.fields if name in usual or self.initial.get(name)}

    def usual(self) -> list[Any]:
        return [field for field in self if field.name in self.shown or field.errors]

    def others(self) -> list[Any]:
        return [field for field in self if field.name not in self.shown and not field.errors]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors or not self.has_changed():
            return given
        if given["orthodontia_maximum"] and not given["orthodontia_percent"]:
            self.add_error("orthodontia_percent", "Enter the share that the plan pays, or clear the maximum.")
        for pair in PAIRS:
            blank = [f"{pair}_{who}" for who in WHO if given[f"{pair}_{who}"] is None]
            if len(blank) == 1:
                self.add_error(blank[0], "This is required, since the other figure is given.")
            self.require_order(f"{pair}_single", f"{pair}_family")
        for who in WHO:
            self.require_order(f"deductible_{who}", f"out_of_pocket_{who}")
        return given

    def pack(self, given: dict[str, Any]) -> Any:
        pairs = {pair: [given.pop(f"{pair}_{who}") for who in WHO] for pair in PAIRS}
        return given | {name: pair for name, pair in pairs.items() if None not in pair}

    def refuse(self, place: Sequence[str], message: str) -> None:
        if place and place[0] in PAIRS:
            self.add_error(None, message)
        else:
            super().refuse(place, message)


class DepositPart(FormPart):
    help_text = "What you put in for a full year, in dollars. Blank is nothing."

    eligible = forms.BooleanField(label="It is HSA-eligible", required=False)

    def __init__(self, parent: NestingForm, stored: Any, tiers: Sequence[Tier]) -> None:
        super().__init__(parent, "hsa_deposit", stored, "HSA eligibility, and your deposit")
        figures = [Decimal(str(each)) for each in stored or ()]
        figures = figures * len(tiers) if len(figures) == 1 else figures
        self.names = [str(index) for index in range(len(tiers))]
        self.initial = {"eligible": stored is not None, **dict(zip(self.names, figures, strict=False))}
        for name, tier in zip(self.names, tiers, strict=True):
            self.fields[name] = fields.number(f"Deposit, {tier.name}")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not given["eligible"] and any(given.get(name) for name in self.names):
            self.add_error("eligible", "Only an HSA-eligible plan can have a deposit. Tick this, or clear the deposit.")
        return given

    def pack(self, given: dict[str, Any]) -> Any:
        return [str(given[name] or 0) for name in self.names] if given["eligible"] else None
