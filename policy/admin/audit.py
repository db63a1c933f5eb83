from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.core.validators import MaxValueValidator
from django.http import HttpRequest, HttpResponse
from django.urls import NoReverseMatch, URLPattern, reverse
from django.utils.text import capfirst

from policy.admin.base import DateInput, PolicyAdmin
from policy.audit import entries
from policy.audit.search import Search, audited_models
from policy.models import Audit, Employer

FAR_FUTURE = MaxValueValidator(date(9000, 1, 1))


def _kinds() -> list[tuple[str, str]]:
    kinds = [(label, str(capfirst(model._meta.verbose_name_plural))) for label, model in audited_models().items()]
    return [("", "Everything"), *sorted(kinds, key=lambda kind: kind[1])]


class UserField(forms.ModelChoiceField[Any]):
    def label_from_instance(self, obj: Any) -> str:
        return entries.name_of(obj)


class SearchForm(forms.Form):
    kind = forms.ChoiceField(label="What", choices=_kinds, required=False)
    user = UserField(
        get_user_model().objects.filter(is_staff=True).select_related("employee"),
        label="Who",
        empty_label="Anyone",
        required=False,
    )
    since = forms.DateField(label="From", required=False, widget=DateInput, validators=[FAR_FUTURE])
    until = forms.DateField(label="To", required=False, widget=DateInput, validators=[FAR_FUTURE])
    row = forms.IntegerField(required=False, widget=forms.HiddenInput)
    at = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def search(self, zone: tzinfo) -> Search:
        given = self.cleaned_data
        return Search(
            kind=given["kind"],
            row=given["row"],
            user_id=given["user"].pk if given["user"] else None,
            since=given["since"] and datetime.combine(given["since"], time(), zone),
            before=given["until"] and datetime.combine(given["until"] + timedelta(days=1), time(), zone),
            at=given["at"],
        )


@admin.register(Audit)
class AuditAdmin(PolicyAdmin[Audit]):
    def get_urls(self) -> list[URLPattern]:
        # The admin's menu looks for the second name. There are no pages for single rows.
        return [self.extra_url("", self.changelist_view, name) for name in ("audit", "audit_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Audit | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Audit | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require(request, "view_audit")
        zone = ZoneInfo(Employer.load().time_zone)
        form = SearchForm(request.GET)
        results: Any = form.search(zone).results() if form.is_valid() else []
        page = Paginator(results, self.list_per_page).get_page(request.GET.get("page"))
        rows = [(entry, _link(entry)) for entry in entries.describe(list(page))]
        return self.page(request, "audit/trail", "Audit trail", form=form, page=page, rows=rows, zone=zone)


def _link(entry: entries.AuditEntry) -> str:
    if entry.pk is None or entry.history_type == "-":
        return ""
    try:
        return reverse(f"admin:{entry.kind.replace('.', '_')}_change", args=[entry.pk])
    except NoReverseMatch:
        return ""
