"""What makes the payroll file load without editing: codes and layouts. Also the cap on a paycheck."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from enrollment.admin.base import ListAdmin, require
from enrollment.exports import payroll
from enrollment.models import Layout, SpecialCode
from enrollment.payroll import runs
from policy import catalog as catalogs
from policy.admin.base import PolicyAdmin
from policy.admin.editing.fields import ONE_LINE
from policy.models import Employer
from policy.rules.codes import TaxTreatment
from policy.rules.wording import listing


class SettingsForm(forms.ModelForm[Employer]):
    class Meta:
        model = Employer
        fields = ["deduction_cap", "arrears_under_own_code"]


def settings_view(pages: ListAdmin[Any], request: HttpRequest) -> HttpResponse:
    require(request, "enrollment.view_export", "policy.change_employer")
    employer = Employer.load()
    form = SettingsForm(request.POST or None, instance=employer, label_suffix="")
    if form.is_valid():
        # A past pay date closes by the settings that it had.
        runs.close(employer.today())
        employer.save(update_fields=SettingsForm.Meta.fields)
        messages.success(request, "Saved. It applies to each pay run that you export from now on.")
        return redirect("admin:enrollment_export_changelist")
    return pages.page(request, "payroll_settings", "Payroll settings", form=form)


class LayoutForm(forms.ModelForm[Layout]):
    columns = forms.CharField(
        max_length=4000,
        initial=payroll.STANDARD.columns,
        widget=forms.Textarea({"rows": 12}),
        help_text="One on each line, in order. Give a heading as employee_id = File #, and text that is the same in "
        f'every row as "ACME" = Co Code. The columns are {listing(payroll.PayrollRow._fields)}.',
    )

    class Meta:
        model = Layout
        fields = ["name", "columns", "has_headings", "date_format", "changes_only"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = Layout.objects.exclude(pk=self.instance.pk)
        if name.casefold() in (each.name.casefold() for each in (payroll.STANDARD, *others)):
            raise forms.ValidationError("Another layout has that name.")
        return name

    def clean_columns(self) -> str:
        text: str = self.cleaned_data["columns"]
        try:
            payroll.columns_of(text)
        except payroll.BadLayout as error:
            raise forms.ValidationError(str(error)) from error
        return text


@admin.register(Layout)
class LayoutAdmin(PolicyAdmin[Layout]):
    form = LayoutForm
    list_display = ["name", "date_format", "changes_only"]


def _deductions() -> dict[str, str]:
    """Each benefit, and each plan of one, by a key such as "dental:basic"."""
    catalog, found = catalogs.current(), {}
    for code, name in catalog.deducted.items():
        found[f"{code}:"] = name
        offered = (year.by_code[code] for year in catalog.years.values() if code in year.by_code)
        found |= {f"{code}:{plan.code}": f"{name}: {plan.name}" for benefit in offered for plan in benefit.plans}
    return found


class SpecialCodeForm(forms.ModelForm[SpecialCode]):
    deducted_for = forms.ChoiceField(choices=lambda: _deductions().items())
    tax_treatment = forms.ChoiceField(choices=[("", "Either"), *TaxTreatment.choices()], required=False)

    class Meta:
        model = SpecialCode
        fields = ["deducted_for", "tax_treatment", "code"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["deducted_for"] = f"{self.instance.benefit}:{self.instance.plan}"
        if "code" in self.fields:
            self.fields["code"].validators.append(ONE_LINE)

    def clean(self) -> None:
        if self.errors:
            return
        row, tax = self.instance, self.cleaned_data["tax_treatment"]
        row.benefit, _, row.plan = self.cleaned_data["deducted_for"].partition(":")
        if not row.plan and not tax:
            raise forms.ValidationError("Choose a plan or a tax treatment. A whole benefit's is under Deduction codes.")
        if SpecialCode.objects.filter(benefit=row.benefit, plan=row.plan, tax_treatment=tax).exclude(pk=row.pk):
            raise forms.ValidationError("That already has a code. Change that one instead.")


@admin.register(SpecialCode)
class SpecialCodeAdmin(PolicyAdmin[SpecialCode]):
    form = SpecialCodeForm
    list_display = ["deducted_for", "tax_treatment", "code"]
    empty_value_display = "Either"

    def deducted_for(self, row: SpecialCode) -> str:
        return _deductions().get(f"{row.benefit}:{row.plan}", f"{row.benefit} {row.plan}")
