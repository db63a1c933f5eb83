from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst

from policy.rules.text import one_line

Row = TypeVar("Row", bound=models.Model)


class DateInput(forms.DateInput):
    """The browser's own picker. The admin's has a "Today" link that knows nothing of the business date."""

    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class LineField(forms.CharField):
    """A name or a code, without the hidden characters that come along when one is pasted."""

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and one_line(str(value)))


class CrossCheckedForm(forms.ModelForm[Row]):
    """Checks fields against each other once each is valid alone, on an instance that holds the new values."""

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if self.is_bound and not self.errors:
            self.check(self.instance)

    def check(self, row: Row) -> None:
        raise NotImplementedError

    def refuse(self, name: str, message: str) -> None:
        self.add_error(name if name in self.fields else None, message)


class PolicyAdmin(admin.ModelAdmin[Row]):
    formfield_overrides = {
        models.CharField: {"form_class": LineField},
        # Or it would be taken for a CharField.
        models.SlugField: {},
        models.DateField: {"widget": DateInput},
        models.URLField: {"assume_scheme": "https"},
    }
    actions: Any = None
    list_per_page = 50

    class Media:
        css = {"all": ["admin-policy/policy.css"]}

    def save_model(self, request: HttpRequest, obj: Row, form: forms.ModelForm[Row], change: bool) -> None:
        # Saving an untouched form would put an empty entry in the audit trail.
        if not change or form.has_changed():
            super().save_model(request, obj, form, change)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(
            request, {"title": capfirst(self.opts.verbose_name_plural), **(extra_context or {})}
        )

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        query = {"kind": self.opts.label_lower, "row": unquote(object_id)}
        return redirect(reverse("admin:policy_audit", query=query))

    def extra_url(self, route: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        return path(route, self.admin_site.admin_view(view), name=f"policy_{name}")

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
        request.current_app = self.admin_site.name
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/policy/{template}.html", shared | context)

    def find(self, request: HttpRequest, pk: int) -> Row:
        row = self.get_object(request, str(pk))
        if row is None:
            raise Http404
        return row

    def require(self, request: HttpRequest, *codenames: str) -> None:
        if not request.user.has_perms([f"policy.{codename}" for codename in codenames]):
            raise PermissionDenied
