import re
from collections.abc import Iterable
from datetime import date
from itertools import count, zip_longest
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.dates import MONTHS

from policy.admin.base import DateInput
from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import FormPart, NestingForm, RowForm, Section
from policy.admin.editing.pages import PlanYearPartAdmin
from policy.audit import history
from policy.catalog import keys_of, mark_edited
from policy.models import PayCalendar, PayDate, PlanYear
from policy.rules.codes import Frequency
from policy.rules.dates import long_date
from policy.rules.timing import DAYS_APART, Schedule, earliest_in_step
from policy.setup import calendars, edits
from policy.setup.checked import Edit
from policy.setup.places import url_of

#: A change to one of these makes the dates afresh.
PATTERN_FIELDS = {"first_pay_date", "month_days", "avoid_weekends", "skip_third", "skip_months"}


class DatesPart(FormPart):
    template = "admin/policy/parts/dates.html"

    def __init__(self, parent: NestingForm, saved: list[date]) -> None:
        super().__init__(parent, "dates", saved)
        first_open = edits.first_open_day()
        self.last_closed = max((day for day in saved if day < first_open), default=None)
        for index, day in enumerate(saved):
            is_closed, which = day < first_open, f"pay date {long_date(day)}"
            self.fields[f"{index}-date"] = forms.DateField(
                initial=day, required=False, disabled=is_closed, widget=DateInput({"aria-label": f"Change {which}"})
            )
            self.fields[f"{index}-DELETE"] = forms.BooleanField(
                required=False, disabled=is_closed, widget=forms.CheckboxInput({"aria-label": f"Remove {which}"})
            )
        self.fields["new"] = forms.DateField(label="Add a date", required=False, widget=DateInput)

    def rows(self) -> list[tuple[date, Any, Any]]:
        return [(day, self[f"{index}-date"], self[f"{index}-DELETE"]) for index, day in enumerate(self.stored)]

    def pack(self, given: dict[str, Any]) -> list[date]:
        kept = (given.get(f"{index}-date") for index in range(len(self.stored)) if not given[f"{index}-DELETE"])
        return sorted(filter(None, [*kept, given.get("new")]))

    def clean(self) -> dict[str, Any]:
        days = self.pack(self.cleaned_data)
        for day in {each for each in days if days.count(each) > 1}:
            self.add_error(None, f"{long_date(day)} is there twice.")
        return self.cleaned_data


class CalendarForm(RowForm[PayCalendar]):
    month_days = forms.CharField(
        label="Days of the month",
        required=False,
        max_length=40,
        help_text="For monthly pay and pay twice a month, such as “5, 20” or “15, last”. "
        "Left blank, it is the last day, and also the 15th for twice a month.",
    )
    avoid_weekends = forms.BooleanField(label="Move weekend dates to the Friday before", required=False)
    skip_months = forms.TypedMultipleChoiceField(
        label="Months with no deductions",
        choices=list(MONTHS.items()),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    set_once = ["frequency"]
    unique = ["name"]
    sections = [
        Section("Who is paid by it", ["frequency", "name", "when"]),
        Section("Pay dates", ["dates"]),
        Section(
            "How the dates are made",
            ["first_pay_date", "month_days", "avoid_weekends", "skip_third", "skip_months"],
            "Saving a change here makes the year's dates afresh. You can then move any of them.",
        ),
    ]

    class Meta(RowForm.Meta):
        model = PayCalendar
        fields = ["frequency", "name", "first_pay_date", "skip_third"]
        labels = {"first_pay_date": "Any one pay date"}

    def build(self) -> None:
        row = self.instance
        self.parts["when"] = ConditionPart(self, "when", row.when)
        self.fields["name"].required = False
        self.fields["name"].widget.attrs["placeholder"] = "The same as the frequency"
        self.initial["skip_months"] = row.skip_months
        if self.adding:
            return
        self.parts["dates"] = DatesPart(self, list(self.year.pay_dates[row.code]))
        if row.frequency in DAYS_APART:
            del self.fields["month_days"]
        else:
            del self.fields["first_pay_date"]
            pattern = calendars.Pattern.behind(next(each for each in self.year.schedules if each.key == row.code))
            days = ("last" if day == calendars.LAST_DAY else str(day) for day in sorted(pattern.month_days))
            self.initial |= {"month_days": ", ".join(days), "avoid_weekends": pattern.avoid_weekends}

    def clean_month_days(self) -> list[int]:
        text = self.cleaned_data["month_days"].lower().replace("last", str(calendars.LAST_DAY))
        days = {int(number) for number in re.findall(r"[0-9]{1,4}", text)}
        if text and not (days and all(1 <= day <= calendars.LAST_DAY for day in days)):
            raise forms.ValidationError("Enter days from 1 to 31, or “last”.")
        return sorted(days)

    @property
    def remakes_dates(self) -> bool:
        return self.adding or bool(PATTERN_FIELDS.intersection(self.changed_data))

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        frequency = Frequency(given["frequency"])
        given["name"] = given["name"] or frequency.label
        if self.remakes_dates:
            self._check_pattern(frequency, given)
        if not self.adding and (dates := self.parts["dates"]).is_valid() and dates.has_changed():
            schedule = next(each for each in self.year.schedules if each.key == self.instance.code)
            usual, wanted = len(schedule.regular_dates(self.year.starts_on)), len(dates.value())
            if self.remakes_dates:
                dates.add_error(None, "Either move dates or change how they are made. Save one, then do the other.")
            # A date moved for a holiday can cross into another year.
            elif usual and wanted != len(dates.stored) and abs(wanted - usual) > 1:
                message = f"This calendar usually has {usual} dates a year, and would have {wanted}."
                dates.add_error(None, f"{message} Premiums are divided by that number.")
        return super().clean()

    def _check_pattern(self, frequency: Frequency, given: dict[str, Any]) -> None:
        unused = "month_days" if frequency in DAYS_APART else "first_pay_date"
        if given.get(unused):
            self.add_error(unused, f"Leave this blank for pay that comes {frequency.phrase}.")
        if frequency in DAYS_APART:
            if not given["first_pay_date"]:
                self.add_error("first_pay_date", "Enter one pay date to count the others from.")
            elif "first_pay_date" in self.changed_data:
                given["first_pay_date"] = earliest_in_step(given["first_pay_date"], frequency, self.year.starts_on)
        elif days := given["month_days"]:
            needed = len(calendars.USUAL_MONTH_DAYS[frequency])
            if len(days) != needed or len({min(day, 28) for day in days}) != needed:
                wanted = "one day" if needed == 1 else "two days that differ in every month"
                self.add_error("month_days", f"Enter {wanted} for pay that comes {frequency.phrase}.")

    def goes_before(self, other: PayCalendar) -> bool:
        return bool(self.instance.when) and other.frequency == self.instance.frequency and not other.when

    def write(self, edit: Edit) -> None:
        row, given = self.instance, self.cleaned_data
        if self.adding:
            usual = Schedule.model_validate(keys_of(row, Schedule) | {"when": self.parts["when"].value()}).usual_code
            codes, taken = (usual if n == 1 else f"{usual}-{n}" for n in count(1)), self.year.pay_dates
            row.code = next(code for code in codes if code not in taken)
        super().write(edit)
        if self.remakes_dates:
            pattern = calendars.Pattern(given.get("month_days", ()), given["avoid_weekends"])
            days = set(pattern.dates(Schedule.model_validate(keys_of(row, Schedule)), self.year.starts_on))
        else:
            days = set(self.parts["dates"].value())
        _set_dates(row, days, history.Cause(f"Generated for the calendar “{row}”") if self.remakes_dates else None)


def _set_dates(calendar: PayCalendar, days: set[date], cause: history.Cause | None) -> None:
    """One date gone and one come is a date moved, and its history says so."""
    saved = {each.date: each for each in calendar.dates.all()}
    added = []
    for old, new in zip_longest(sorted(saved.keys() - days), sorted(days - saved.keys())):
        if old is None:
            added.append(PayDate(calendar=calendar, date=new))
        elif new is None:
            saved[old].delete()
        else:
            saved[old].date = new
            saved[old].save()
    if added:
        history.create(added, cause or history.Cause())
        mark_edited()


@admin.register(PayCalendar)
class PayCalendarAdmin(PlanYearPartAdmin[PayCalendar]):
    row_form = CalendarForm
    section = "calendars"
    about = "The dates on which deductions are taken. A year's premiums are divided evenly among them."

    def edited_with(self, row: PayCalendar) -> Iterable[Any]:
        return PayDate.objects.filter(calendar=row)

    def new_part(self, request: HttpRequest, year: PlanYear) -> PayCalendar:
        return PayCalendar(plan_year=year, frequency=request.GET.get("frequency", ""))

    def title(self, row: PayCalendar) -> str:
        return f"{row.name} ({row.plan_year})" if row.pk else super().title(row)

    def after_adding(self, request: HttpRequest, row: PayCalendar) -> str:
        self.message_user(request, f"{row.dates.count()} pay dates were generated. Move any that fall on a holiday.")
        return url_of(row)

    def has_delete_permission(self, request: HttpRequest, obj: PayCalendar | None = None) -> bool:
        needed = obj and (
            obj.dates.filter(date__lt=edits.first_open_day()).exists()
            or obj.plan_year.coverage_lines.filter(schedule=obj.code).exists()
        )
        return super().has_delete_permission(request, obj) and not needed
