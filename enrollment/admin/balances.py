"""Who owes or is owed, and one employee's deductions with the forms that settle them by hand."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, require, staff
from enrollment.admin.display import name_and_id
from enrollment.admin.filters import QueueFilter
from enrollment.models import Balance, PayRun, Settlement
from enrollment.payroll import runs, settling, statements
from enrollment.payroll.entries import Item, in_file_order
from policy import catalog as catalogs
from policy.models import Employer
from policy.rules.money import dollars

Kind = Settlement.Kind


class OwingFilter(QueueFilter):
    title = "balance"
    conditions = {
        "open": ("Owes or is owed", Q(amount__gt=0) | Q(amount__lt=0)),
        "owes": ("Owes", Q(amount__gt=0)),
        "owed": ("Is owed", Q(amount__lt=0)),
        "all": ("Everyone", Q()),
    }


class AmountField(forms.DecimalField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or "").replace("$", "").replace(",", "").strip())


class SettleForm(forms.Form):
    """An amount for each of the deductions or balances given. With a `run`, it is for what that did not take."""

    kind = forms.ChoiceField(label="What happened", choices=Kind.choices[1:], widget=forms.RadioSelect)
    reason = forms.CharField(
        max_length=200, required=False, help_text="A write-off needs one. The employee does not see it."
    )

    def __init__(self, data: Any, most: dict[Item, Decimal], run: PayRun | None) -> None:
        super().__init__(data, label_suffix="")
        self.most, self.items, catalog = most, {}, catalogs.current()
        for item in sorted(most, key=lambda each: (each.plan_year, in_file_order(each.charge))):
            name = f"{item.plan_year}-{item.charge.benefit}-{item.charge.tax_treatment}"
            self.items[name] = item
            direction = " to the employee" if most[item] < 0 else ""
            self.fields[name] = AmountField(
                label=f"{catalog.name_of(item.charge.benefit)}, {item.charge.tax_treatment.phrase}, {item.plan_year}",
                help_text=f"Up to {dollars(abs(most[item]))}{direction}.",
                initial=abs(most[item]),
                required=False,
                min_value=0,
                max_digits=12,
                decimal_places=2,
                widget=forms.TextInput({"inputmode": "decimal", "size": 10}),
            )
        if run:
            del self.fields["kind"]
            self.fields["reason"].help_text = "The employee does not see it."
        self.order_fields(["kind", *self.items, "reason"])

    @property
    def amounts(self) -> dict[Item, Decimal]:
        given = {item: self.cleaned_data[name] for name, item in self.items.items() if self.cleaned_data[name]}
        return {item: amount.copy_sign(self.most[item]) for item, amount in given.items()}


@admin.register(Balance)
class BalanceAdmin(DetailAdmin[Balance]):
    about = (
        "What past pay dates should have taken and did not, or took and should not have. The next pay run settles "
        "it, as far as the cap allows. Open someone to record a check, a write-off, or a deduction that was not taken."
    )
    list_display = ["person", "owes", "is_owed"]
    list_filter = [OwingFilter]
    ordering = ["-amount", "employee"]
    search_fields = EMPLOYEE_SEARCH
    search_help_text = "Search by name or employee ID."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Balance]:
        return Balance.objects.select_related("employee")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_permission(request):
            runs.close(Employer.load().today())
        return super().changelist_view(request, extra_context)

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, row: Balance) -> str:
        return name_and_id(row.employee)

    @admin.display(ordering="amount")
    def owes(self, row: Balance) -> str | None:
        return dollars(row.amount) if row.amount > 0 else None

    @admin.display(ordering="-amount")
    def is_owed(self, row: Balance) -> str | None:
        return dollars(-row.amount) if row.amount < 0 else None

    def detail(self, request: HttpRequest, row: Balance) -> HttpResponse:
        employee, today = row.employee, Employer.load().today()
        runs.close(today)
        closed = PayRun.objects.current().filter(is_closed=True, paychecks__employee=employee)
        run = next((each for each in closed if str(each.pay_date) == request.GET.get("not_taken")), None)
        most = settling.taken_in(run, employee) if run else settling.owed(employee, today)
        form = SettleForm(request.POST if request.method == "POST" else None, most, run)
        if request.method == "POST":
            require(request, "enrollment.add_settlement")
            if (mistaken := request.POST.get("take_back", "")).isdecimal():
                settling.take_back(get_object_or_404(employee.settlements.all(), pk=mistaken), today)
                messages.success(request, "It is taken back.")
                return redirect(request.path)
            if form.is_valid():
                kind, reason = Kind(form.cleaned_data.get("kind", Kind.NOT_TAKEN)), form.cleaned_data["reason"]
                try:
                    settling.record(
                        employee, kind, form.amounts, today=today, run=run, reason=reason, by=staff(request)
                    )
                except ValidationError as error:
                    form.add_error(None, error)
                else:
                    messages.success(request, "It is recorded, and the next pay run that you export allows for it.")
                    return redirect(request.path)
        account = statements.account(employee, catalogs.current(), today)
        return self.page(request, "balance", str(row), employee=employee, account=account, form=form, run=run)
