import re
from typing import Any

from django import forms
from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from policy import catalog
from policy.admin.base import PolicyAdmin
from policy.models import Answer, Employer
from policy.rules import placeholders
from policy.rules.codes import STANDARD_BENEFITS


class GlossaryForm(forms.ModelForm[Answer]):
    class Meta:
        widgets = {"phrases": forms.Textarea({"rows": 5}), "text": forms.Textarea({"rows": 8, "cols": 80})}
        labels = {"topic": "Short name", "phrases": "Ways to ask"}
        help_texts = {
            "topic": "Letters, numbers and hyphens. Employees never see it.",
            "phrases": "Whole questions as employees put them, one a line. About ten varied ones work best.",
            "text": "Write a placeholder from the list below in place of a figure, and it stays right every year.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if old := self.fields.get("benefit"):
            names = {
                self.instance.benefit: self.instance.benefit,
                "": "Any",
                "fsa": "Any FSA",
                "disability": "Any disability",
            }
            names |= {code: name for code, (_, name) in STANDARD_BENEFITS.items()}
            names |= {each.code: each.name for year in catalog.current().years.values() for each in year.benefits}
            self.fields["benefit"] = forms.ChoiceField(choices=names, required=False, help_text=old.help_text)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if unknown := placeholders.unknown_placeholders(text):
            names = ", ".join(f"{{{name}}}" for name in unknown)
            raise forms.ValidationError(f"There is no placeholder called {names}. Choose from the list below.")
        if re.search(r"[{}]", placeholders.PLACEHOLDER.sub("", text)):
            raise forms.ValidationError("Curly brackets are only for placeholders, written exactly like {year}.")
        return text


@admin.register(Answer)
class AnswerAdmin(PolicyAdmin[Answer]):
    form = GlossaryForm
    fields = ["question", "topic", "benefit", "phrases", "text", "placeholders"]
    readonly_fields = ["placeholders"]
    prepopulated_fields = {"topic": ["question"]}
    list_display = ["question", "text"]
    search_fields = ["question", "phrases", "text"]
    search_help_text = "Search questions, phrases and answers."

    def placeholders(self, answer: Answer) -> SafeString:
        employer = Employer.load()
        plan_year = catalog.current(employer).year_of_interest(employer.today())
        names = (f"{{{name}}}" for name in placeholders.FIGURES)
        return format_html_join(
            "",
            '<span class="placeholder"><code>{}</code> {}</span>',
            ((name, placeholders.fill(name, plan_year) if plan_year else "") for name in names),
        )
