"""The pages that add, change, move and delete a row of the set-up. Each edit passes a plan file's checks."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.text import capfirst
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from policy import catalog
from policy.admin import edits
from policy.admin.base import PolicyAdmin, Row
from policy.admin.editing.forms import RowForm, renumber, siblings_of
from policy.models import Employer, PlanYear, SetupEdit
from policy.setup import describe
from policy.setup.checked import ProblemsByYear, ReachesPeople, RefusedEdit, checked
from policy.setup.places import Notice, Place, Places, place_of, setup_url, url, url_of

WORKING_YEAR = "working_plan_year"


def working_year(request: HttpRequest) -> PlanYear | None:
    """The year that the address names, or else the one whose Set-up page HR saw last."""
    rows = list(PlanYear.objects.all())
    usual = catalog.current().year_of_interest(Employer.load().today())
    wanted = (
        ("pk", request.GET.get("plan_year")),
        ("year", request.GET.get("year")),
        ("year", request.session.get(WORKING_YEAR)),
        ("year", usual and usual.year),
    )
    return next((row for name, value in wanted for row in rows if str(getattr(row, name)) == str(value)), None)


def notices(found: ProblemsByYear) -> list[Notice]:
    places = {year: Places(year) for year in {year for year, _ in found}}
    return list(dict.fromkeys(places[year].notice(problem) for year, problem in found))


def tell(request: HttpRequest, found: Iterable[Notice], level: int = messages.WARNING, lead: str = "") -> None:
    for each in found:
        text = format_html('{}<a href="{}">{}</a>: {}', lead, each.url, each.where, each.cause)
        messages.add_message(request, level, text)


class CheckedAdmin(PolicyAdmin[Row]):
    row_form: type[RowForm[Row]]
    template = "edit"
    #: Its part of the Set-up page.
    section = ""
    #: A line under the heading.
    about = ""

    def new_row(self, request: HttpRequest) -> Row | HttpResponse:
        """A row to fill in, or a page that first asks what is needed for one."""
        return self.model()

    def year_of(self, request: HttpRequest, row: Any) -> PlanYear | None:
        return working_year(request)

    def home(self, request: HttpRequest, row: Row) -> str:
        year = self.year_of(request, row)
        return setup_url(year.year, self.section) if year else url("planyear_changelist")

    def after_adding(self, request: HttpRequest, row: Row) -> str:
        return self.home(request, row)

    def title(self, row: Row) -> str:
        return (
            str(row)
            if row.pk
            else f"Add {'an' if str(self.opts.verbose_name)[0] in 'aeiou' else 'a'} {self.opts.verbose_name}"
        )

    def extras(self, request: HttpRequest, form: Any) -> dict[str, Any]:
        return {}

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not (self.has_view_or_change_permission(request) if object_id else self.has_add_permission(request)):
            raise PermissionDenied
        row = self.get_object(request, unquote(object_id)) if object_id else self.new_row(request)
        if row is None:
            return self._gone(request)
        if isinstance(row, HttpResponse):
            return row
        may_save, is_sent = not object_id or self.has_change_permission(request, row), request.method == "POST"
        if is_sent and not may_save:
            raise PermissionDenied
        title, year = self.title(row), self.year_of(request, row)
        context = {
            "about": self.about,
            "year": year,
            "home": self.home(request, row),
            "may_save": may_save,
            "history_url": object_id and url_of(row, "history"),
            "delete_url": object_id and self.has_delete_permission(request, row) and url_of(row, "delete"),
        }
        form = self.row_form(request.POST if is_sent else None, row)
        elsewhere: list[Notice] | SetupEdit | None = []
        # A button named `do` changes the page, as by adding an age band, and saves nothing.
        is_saving = is_sent and "do" not in request.POST
        if is_saving and form.is_valid() and (elsewhere := self._save(request, form, year)) is None:
            if "_continue" in request.POST:
                return redirect(url_of(row))
            return redirect(self.after_adding(request, row) if form.adding else self.home(request, row))
        if isinstance(elsewhere, SetupEdit):
            return redirect(elsewhere)
        context |= self.extras(request, form)
        if not is_saving:
            form.forget_errors()
        return self.page(request, self.template, title, form=form, refused=is_saving, elsewhere=elsewhere, **context)

    def _gone(self, request: HttpRequest) -> HttpResponse:
        messages.warning(request, f"That {self.opts.verbose_name} is no longer there. Perhaps it was deleted.")
        return redirect(url("planyear_changelist"))

    def _save(self, request: HttpRequest, form: RowForm[Row], year: PlanYear | None) -> list[Notice] | SetupEdit | None:
        """None if it was saved, or the edit if it waits for HR. Otherwise, causes that have no place in the form."""
        place: Place | None = None
        waiting = None
        try:
            with checked() as edit:
                form.write(edit)
                place = place_of(form.instance)
        except ReachesPeople as held:
            waiting = edits.hold(
                request, f"{'Add' if form.adding else 'Change'} {self._named(form.instance)}", held.old, held.new
            )
            if form.adding and not waiting:
                # The row was written again, and may have another key.
                form.instance.pk = self.model._default_manager.latest("pk").pk
        except ValidationError as error:
            form.explain(error)
            return []
        except RefusedEdit as refused:
            others = []
            for number, problem in refused.found:
                is_own_year = year is None or isinstance(form.instance, PlanYear) or number == year.year
                if place and is_own_year and problem.place[: len(place)] == place:
                    inner = problem.place[len(place) :]
                    if not inner or not describe.names_a_row(inner[0]):
                        form.refuse(inner, describe.cause(problem.cause))
                        continue
                others.append((number, problem))
            return notices(others)
        if not waiting:
            messages.success(request, f"{capfirst(str(form.instance))} was {'added' if form.adding else 'saved'}.")
        for warning in form.warnings:
            messages.warning(request, warning)
        tell(request, notices(edit.warnings))
        return waiting

    def _named(self, row: Row) -> str:
        return f"the {self.opts.verbose_name} “{row}”"

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().delete_view(request, object_id, extra_context)
        row = self.get_object(request, unquote(object_id))
        if not self.has_delete_permission(request, row):
            raise PermissionDenied
        if row is None or self.get_deleted_objects([row], request)[3]:
            # Django's page says that it is gone, or what protects it.
            return super().delete_view(request, object_id, extra_context)
        title = f"Delete {self._named(row)}"
        name, home, page = str(row), self.home(request, row), url_of(row)
        try:
            with checked() as edit:
                row.delete()
        except ReachesPeople as held:
            if waiting := edits.hold(request, title, held.old, held.new):
                return redirect(waiting)
        except RefusedEdit as refused:
            messages.error(request, f"{name} was not deleted, because of what that would leave.")
            tell(request, notices(refused.found), messages.ERROR)
            return redirect(page)
        messages.success(request, f"{name} was deleted.")
        tell(request, notices(edit.warnings))
        return redirect(home)


class PlanYearPartAdmin(CheckedAdmin[Row]):
    """For a row of one of a plan year's ordered lists. The list itself is on the Set-up page."""

    def year_of(self, request: HttpRequest, row: Any) -> PlanYear | None:
        year: PlanYear = row.plan_year
        return year

    def new_row(self, request: HttpRequest) -> Row | HttpResponse:
        if year := working_year(request):
            return self.new_part(request, year)
        messages.info(request, f"Every {self.opts.verbose_name} belongs to a plan year, so add the year first.")
        return redirect(url("planyear_add"))

    def new_part(self, request: HttpRequest, year: PlanYear) -> Row | HttpResponse:
        return self.model(plan_year=year)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        year = working_year(request)
        return redirect(setup_url(year.year, self.section) if year else url("planyear_changelist"))

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.model_name}_move"
        return [self.extra_url("<int:pk>/move/", require_POST(self.move_view), name), *super().get_urls()]

    def move_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.require(request, f"change_{self.opts.model_name}")
        row = self.get_object(request, str(pk))
        if row is None:
            return self._gone(request)
        try:
            with checked() as edit:
                rows = list(siblings_of(row))
                at = rows.index(row)
                rows.insert(max(at + (-1 if request.POST.get("move") == "up" else 1), 0), rows.pop(at))
                renumber(rows)
        except ReachesPeople as held:
            if waiting := edits.hold(request, f"Move {self._named(row)}", held.old, held.new):
                return redirect(waiting)
        except RefusedEdit as refused:
            tell(request, notices(refused.found), messages.ERROR, lead="Nothing was moved. ")
            return redirect(self.home(request, row).partition("#")[0])
        tell(request, notices(edit.warnings))
        # With nothing to read at the top of the page, go back to the row.
        anchor = "" if edit.warnings else f"#{self.opts.model_name}-{pk}"
        return redirect(self.home(request, row).partition("#")[0] + anchor)
