"""Classes, facts and waiting periods."""

from typing import Any

from django.contrib import admin

from policy.admin.editing import fields
from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import RowForm, Section
from policy.admin.editing.pages import PlanYearPartAdmin
from policy.directory.census.employee_rows import LAYOUT
from policy.models import EmployeeClass, Fact, StartRule


class ClassForm(RowForm[EmployeeClass]):
    set_once = ["code"]
    unique = ["name", "code"]

    class Meta(RowForm.Meta):
        model = EmployeeClass
        fields = ["name", "code", "eligible"]
        help_texts = {
            "code": "The census may give either the name or this code.",
            "eligible": "If your rates go by class, add it as not eligible, give it its rates, then tick this.",
        }


@admin.register(EmployeeClass)
class ClassAdmin(PlanYearPartAdmin[EmployeeClass]):
    row_form = ClassForm
    section = "classes"
    about = "A group that has its own benefits, rates or waiting period, such as part-time or union staff."


class FactForm(RowForm[Fact]):
    set_once = ["code"]
    unique = ["name", "code"]

    class Meta(RowForm.Meta):
        model = Fact
        fields = ["name", "code", "question"]

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if self.adding and not given.get("question") and LAYOUT.recognizes(given.get("code", "")):
            self.add_error("code", "The census already has a column with this heading. Choose another code.")
        return given


@admin.register(Fact)
class FactAdmin(PlanYearPartAdmin[Fact]):
    row_form = FactForm
    section = "classes"
    about = "Something true or false of an employee that a rate, a surcharge or a credit goes by, such as tobacco use."


class StartRuleForm(RowForm[StartRule]):
    sections = [
        Section("The wait", ["waiting_days", "on", "orientation_month"]),
        Section("What it applies to", ["when", "benefits"]),
    ]

    class Meta(RowForm.Meta):
        model = StartRule
        fields = ["waiting_days", "on", "orientation_month"]

    def build(self) -> None:
        self.parts["when"] = ConditionPart(self, "when", self.instance.when)
        if benefits := [(each.code, each.name) for each in self.year.benefits]:
            help_text = "With none ticked, it is for every benefit."
            self.fields["benefits"] = fields.ticks("Only these benefits", benefits, help_text=help_text)
            self.initial["benefits"] = self.instance.benefits

    def goes_before(self, other: StartRule) -> bool:
        return not other.when and not other.benefits


@admin.register(StartRule)
class StartRuleAdmin(PlanYearPartAdmin[StartRule]):
    row_form = StartRuleForm
    section = "waiting"
    about = "When a new hire's coverage starts. Medical coverage must start within 90 days of hire."

    def title(self, row: StartRule) -> str:
        return f"A waiting period ({row.plan_year})" if row.pk else super().title(row)
