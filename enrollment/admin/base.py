from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

Listed = TypeVar("Listed", bound=models.Model)

EMPLOYEE_SEARCH = ["employee__employee_id", "employee__first_name", "employee__last_name"]


class ListAdmin(admin.ModelAdmin[Listed]):
    """A list with search and filters. The ledger and the chat write these rows, so there is no form to edit one."""

    actions: Any = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "admin/enrollment/list.html"
    #: A line under the list's heading.
    about = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Listed | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Listed | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.changelist_view, f"{self.opts.model_name}_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        name = str(self.opts.verbose_name_plural)
        context = {"title": name[0].upper() + name[1:], "about": self.about}
        return super().changelist_view(request, context | (extra_context or {}))

    def route(self, route: str, view: Callable[..., Any], name: str) -> URLPattern:
        """The URL's full name is `admin:enrollment_<name>`."""
        return path(route, self.admin_site.admin_view(view), name=f"enrollment_{name}")

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
        context = self.admin_site.each_context(request) | {"opts": self.opts, "title": title} | context
        return TemplateResponse(request, f"admin/enrollment/{template}.html", context)


class DetailAdmin(ListAdmin[Listed]):
    """Each row of the list leads to a page of its own."""

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<int:pk>/", self._detail_view, f"{self.opts.model_name}_change")]

    def _detail_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.detail(request, get_object_or_404(self.get_queryset(request), pk=pk))

    def detail(self, request: HttpRequest, row: Listed) -> HttpResponse:
        raise NotImplementedError


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def staff(request: HttpRequest) -> User:
    """The admin lets nobody else in."""
    return cast(User, request.user)


def is_deleting_an_employee(request: HttpRequest) -> bool:
    """The admin asks for the right to delete each row that would go with the employee."""
    return request.resolver_match is not None and request.resolver_match.url_name == "policy_employee_delete"
