from typing import Any

from django import forms
from django.contrib import admin

from policy import catalog
from policy.admin.editing import fields
from policy.admin.editing.forms import FormPart, NestingForm, RowForm, Section
from policy.admin.editing.pages import CheckedAdmin
from policy.models import Carrier
from policy.rules.codes import ACCOUNT

ABOUT_THE_834 = "The carrier's companion guide gives these. Ask for it, and send test files until they accept one."


class SubgroupsPart(FormPart):
    """A plan's subgroup for each class."""

    def __init__(self, parent: NestingForm, name: str, stored: dict[str, str]) -> None:
        super().__init__(parent, name, stored, "Subgroups, each added to the end of that code as typed")
        self.initial = dict(stored)
        for code, label in ({code: code for code in stored} | {x.code: x.name for x in self.year.classes}).items():
            self.fields[code] = forms.CharField(
                label=label, max_length=20, required=False, validators=[fields.ONE_LINE]
            )

    def pack(self, given: dict[str, Any]) -> Any:
        return {code: subgroup for code, subgroup in given.items() if subgroup}


class CarrierForm(RowForm[Carrier]):
    set_once = ["code"]
    unique = ["name", "code"]
    sections = [
        Section("The carrier", ["name", "code", "group_number", "tax_id", "accounts"]),
        Section("Its 834 files", [], ABOUT_THE_834, folded=True),
    ]

    class Meta(RowForm.Meta):
        model = Carrier
        fields = [
            *("name", "code", "group_number", "tax_id", "is_test", "sender_qualifier", "sender_id"),
            *("receiver_qualifier", "receiver_id", "application_sender", "application_receiver", "full_file_code"),
            *("group_reference", "one_dependent_code", "cancels_the_day_before", "first_control_number"),
        ]

    def build(self) -> None:
        benefits = (each for year in catalog.current().years.values() for each in year.benefits)
        if accounts := {each.code: each.name for each in benefits if each.kind == ACCOUNT}:
            help_text = "An account has no plan on which to choose its carrier."
            self.fields["accounts"] = fields.ticks("Accounts that it holds", accounts.items(), help_text=help_text)
            self.initial["accounts"] = self.instance.accounts


@admin.register(Carrier)
class CarrierAdmin(CheckedAdmin[Carrier]):
    row_form = CarrierForm
    section = "benefits"
    about = "Choose a carrier on each of its plans, and you can send it a file of just its members."
    list_display = ["name", "code", "group_number"]
