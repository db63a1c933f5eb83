import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Max, Min, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from policy.admin.base import CheckedForm, DateInput, PolicyAdmin
from policy.audit import history
from policy.models import PayCalendar, PayDate
from policy.rules.codes import Frequency
from policy.rules.dates import long_date
from policy.rules.pay_calendars import DAYS_APART
from policy.setup import calendars, usage


class NewCalendarForm(CheckedForm[PayCalendar]):
    any_pay_date = forms.DateField(
        label="Any one pay date",
        required=False,
        widget=DateInput,
        help_text="For weekly pay and pay every two weeks. The rest are counted from it.",
    )
    month_days = forms.CharField(
        label="Days of the month",
        required=False,
        help_text="For monthly pay and pay twice a month, such as “5, 20” or “15, last”. "
        "Left blank, it is the last day, and also the 15th for twice a month.",
    )
    avoid_weekends = forms.BooleanField(label="Move weekend dates to the Friday before", required=False)

    def clean_month_days(self) -> list[int]:
        text = self.cleaned_data["month_days"].lower().replace("last", str(calendars.LAST_DAY))
        days = {int(number) for number in re.findall(r"[0-9]{1,4}", text)}
        if text and not (days and all(1 <= day <= calendars.LAST_DAY for day in days)):
            raise forms.ValidationError("Enter days from 1 to 31, or “last”.")
        return sorted(days)

    def check(self, row: PayCalendar) -> None:
        frequency, given = Frequency(row.frequency), self.cleaned_data
        if frequency in DAYS_APART:
            if not given["any_pay_date"]:
                self.refuse("any_pay_date", "Enter one pay date to count the others from.")
            if given["month_days"]:
                self.refuse("month_days", f"Leave this blank for pay that comes {frequency.phrase}.")
            return
        needed = len(calendars.USUAL_MONTH_DAYS[frequency])
        if given["any_pay_date"]:
            self.refuse("any_pay_date", f"Leave this blank for pay that comes {frequency.phrase}.")
        if len(self.pattern().dates(row.plan_year.year)) != 12 * needed:
            self.refuse("month_days", "Enter one day." if needed == 1 else "Enter two days, about two weeks apart.")

    def pattern(self) -> calendars.Pattern:
        given = self.cleaned_data
        frequency = Frequency(self.instance.frequency)
        return calendars.Pattern(
            frequency, given.get("any_pay_date"), given.get("month_days", ()), given["avoid_weekends"]
        )


class PayDateFormSet(forms.BaseInlineFormSet[PayDate, PayCalendar, forms.ModelForm[PayDate]]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.first_open_day = calendars.first_open_day()

    def add_fields(self, form: forms.ModelForm[PayDate], index: int | None) -> None:
        super().add_fields(form, index)
        is_saved = form.instance.pk is not None
        which = f"pay date {long_date(form.instance.date)}" if is_saved else "the new pay date"
        for name, verb in (("date", "Change"), ("DELETE", "Delete")):
            if field := form.fields.get(name):
                field.widget.attrs["aria-label"] = f"{verb} {which}"
                field.disabled = is_saved and form.instance.date < self.first_open_day

    def clean(self) -> None:
        super().clean()
        if not any(self.errors) and self.has_changed():
            wanted = {row["date"] for row in self.cleaned_data if row.get("date") and not row.get("DELETE")}
            if problems := list(calendars.problems(self.instance, wanted)):
                raise forms.ValidationError(problems)


class PayDateInline(admin.TabularInline[PayDate, PayCalendar]):
    model = PayDate
    formset = PayDateFormSet
    formfield_overrides = PolicyAdmin.formfield_overrides
    fields = ["date", "weekday"]
    readonly_fields = ["weekday"]
    classes = ["pay-dates"]
    extra = 0

    def weekday(self, row: PayDate) -> str:
        return f"{row.date:%A}" if row.date else ""


@admin.register(PayCalendar)
class PayCalendarAdmin(PolicyAdmin[PayCalendar]):
    set_once = ("plan_year", "frequency")
    list_display = ["frequency", "plan_year", "pay_dates"]
    list_filter = ["plan_year", "frequency"]
    list_select_related = ["plan_year"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PayCalendar]:
        rows: QuerySet[PayCalendar] = super().get_queryset(request)
        return rows.annotate(date_count=Count("dates"), first=Min("dates__date"), last=Max("dates__date"))

    def pay_dates(self, row: Any) -> str:
        return f"{row.date_count}, from {long_date(row.first)} to {long_date(row.last)}" if row.first else "None"

    def get_form(self, request: HttpRequest, obj: PayCalendar | None = None, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, obj, *args, **kwargs if obj else kwargs | {"form": NewCalendarForm})

    def get_inlines(self, request: HttpRequest, obj: PayCalendar | None) -> Any:
        return [PayDateInline] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: PayCalendar | None = None) -> bool:
        needed = obj and (calendars.closed_dates(obj) or usage.anyone_is_paid_by(obj))
        return super().has_delete_permission(request, obj) and not needed

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if calendar := kwargs.get("obj"):
            context["last_closed"] = max(calendars.closed_dates(calendar), default=None)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: PayCalendar, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            calendars.fill(obj, form.pattern(), history.Cause(f"Generated for the calendar “{obj}”"))

    def response_add(
        self, request: HttpRequest, obj: PayCalendar, post_url_continue: str | None = None
    ) -> HttpResponse:
        messages.success(request, f"{obj.dates.count()} pay dates were generated. Move any that fall on a holiday.")
        return redirect("admin:policy_paycalendar_change", obj.pk)
