"""Whom an edit reaches. HR confirms it here, and can undo it later."""

from collections import Counter
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from policy.admin import jobs, plan_changes
from policy.admin.base import DateInput, PolicyAdmin
from policy.edits import proposals, work
from policy.models import SetupEdit
from policy.rules.catalog import PlanYear
from policy.rules.dates import long_date
from policy.setup import reach
from policy.setup.places import setup_url


def hold(request: HttpRequest, title: str, old: PlanYear, new: PlanYear, **details: Any) -> SetupEdit | None:
    """The edit that now waits for HR. None if it turns out at once to reach nobody, in which case it is saved."""
    user = cast(User, request.user)
    edit = proposals.propose(title, old, new, user, **details)
    if edit.preview and jobs.ends_in_the_request(edit.preview) and not edit.preview.failed and not work.people(edit):
        try:
            jobs.ends_in_the_request(proposals.confirm(edit, user))
        except ValidationError:
            return edit
        return None
    return edit


class OptionsForm(forms.Form):
    """It has only the questions that the edit raises."""

    reprices = forms.TypedChoiceField(
        label="People who have already enrolled",
        choices=[("yes", "Pay the new rates from this date"), ("no", "Keep the rates that they enrolled at")],
        coerce=lambda text: text == "yes",
        widget=forms.RadioSelect,
    )
    rates_from = forms.DateField(label="New rates from", required=False, widget=DateInput)
    restores = forms.BooleanField(
        label="The old rule was a mistake, so give back the days that were lost, and collect their premiums",
        required=False,
    )

    def __init__(self, data: Any, edit: SetupEdit, *, gives_back: bool) -> None:
        self.edit, first = edit, edit.rates_from or edit.new.starts_on
        initial = {"reprices": "yes" if edit.rates_from else "no", "rates_from": first, "restores": edit.restores}
        super().__init__(data, initial=initial, label_suffix="")
        if edit.undoes_id or not reach.repriced(edit.old, edit.new):
            del self.fields["reprices"], self.fields["rates_from"]
        if edit.undoes_id or (edit.restores and not gives_back):
            del self.fields["restores"]

    def clean_rates_from(self) -> Any:
        day, year = self.cleaned_data["rates_from"], self.edit.new
        if not self.cleaned_data.get("reprices"):
            return None
        if day is None or year.nearest_day(day) != day:
            raise ValidationError(f"Give a date from {long_date(year.starts_on)} to {long_date(year.ends_on)}.")
        return day

    @property
    def changes(self) -> dict[str, Any]:
        given = {name: self.cleaned_data[name] for name in ("rates_from", "restores") if name in self.fields}
        return {name: value for name, value in given.items() if value != getattr(self.edit, name)}


@admin.register(SetupEdit)
class SetupEditAdmin(PolicyAdmin[SetupEdit]):
    list_display = ["title", "status", "made_at", "made_by"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SetupEdit]:
        return SetupEdit.objects.select_related("made_by", "preview", "applying").defer("before", "after", "plan_file")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.extra_url("", self.changelist_view, "setupedit_changelist"),
            self.extra_url("<int:pk>/", self.edit_view, "setupedit_change"),
        ]

    def status(self, edit: SetupEdit) -> str:
        return "Undone" if edit.is_undone else "Saved" if edit.saved_on else "Not saved"

    def edit_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        edit, is_sent = self.find(request, pk), request.method == "POST"
        is_own = edit.made_by == request.user
        if not is_own:
            self.require(request, "change_setupedit" if is_sent else "view_setupedit")
        people = work.people(edit) if edit.preview and edit.preview.finished_at else []
        counts = Counter(each["group"] for each in people)
        form = OptionsForm(request.POST if is_sent else None, edit, gives_back="gain" in counts)
        try:
            if is_sent and (response := self._act(request, edit, form)):
                return response
        except ValidationError as error:
            messages.error(request, f"Nothing was changed. {error.message}")
            return redirect(edit)

        job = edit.applying or edit.preview
        shown = [each for each in people if request.GET.get("show", each["group"]) == each["group"]]
        response = self.page(
            request,
            "setupedit/page",
            edit.title,
            edit=edit,
            status=self.status(edit),
            form=form,
            may_act=is_own or request.user.has_perm("policy.change_setupedit"),
            is_outdated=not edit.saved_on and proposals.is_outdated(edit),
            changes=plan_changes.between(edit.old, edit.new),
            groups=[(name, label, counts[name]) for name, label in work.GROUPS.items() if counts[name]],
            count=len(people),
            people=Paginator(shown, self.list_per_page).get_page(request.GET.get("page")),
            home=setup_url(edit.old.year),
            **jobs.progress_context(job) if job and (job.failed or not job.finished_at) else {},
        )
        return jobs.keep_fresh(response, job) if job else response

    def _act(self, request: HttpRequest, edit: SetupEdit, form: OptionsForm) -> HttpResponse | None:
        user, action = cast(User, request.user), request.POST.get("do")
        if action == "undo":
            return _shown(proposals.propose_undoing(edit, user))
        if edit.saved_on:
            return _applied(request, edit)
        if action == "discard":
            proposals.discard(edit)
            messages.success(request, "The edit was discarded, and nothing was changed.")
            return redirect(setup_url(edit.old.year))
        if not form.is_valid():
            return None
        job = edit.preview
        is_seen = job and job.finished_at and not job.failed and request.POST.get("preview") == str(job.pk)
        if action == "confirm" and is_seen and not form.changes:
            return _applied(request, edit)
        if action == "confirm":
            messages.warning(request, "Nothing was saved yet. Check this new preview, then confirm it.")
        vars(edit).update(form.changes)
        proposals.start_preview(edit)
        return _shown(edit)


def _shown(edit: SetupEdit) -> HttpResponse:
    if edit.preview:
        jobs.ends_in_the_request(edit.preview)
    return redirect(edit)


def _applied(request: HttpRequest, edit: SetupEdit) -> HttpResponse:
    job = proposals.confirm(edit, cast(User, request.user))
    if edit.preview and (edit.preview.total or 0) <= jobs.MOST_IN_THE_REQUEST and jobs.ends_in_the_request(job):
        messages.add_message(request, messages.ERROR if job.failed else messages.SUCCESS, job.outcome)
    return redirect(edit)
