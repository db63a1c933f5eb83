"""Holding an edit until HR has seen whom it reaches, saving it, and taking it back."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from policy import catalog as catalogs
from policy.audit import history
from policy.edits import work
from policy.jobs import running
from policy.models import Employer, Job, SetupEdit
from policy.plan_file import rows
from policy.plan_file.format import PlanFile
from policy.rules.catalog import PlanYear
from policy.rules.problems import Severity
from policy.rules.values import Frozen
from policy.setup import checked, reach


@transaction.atomic
def propose(title: str, old: PlanYear, new: PlanYear, by: User | None, **details: Any) -> SetupEdit:
    """New rates are taken for a correction, which holds for the whole year, until HR says otherwise."""
    details = {"rates_from": new.starts_on} | details
    edit = SetupEdit.objects.create(title=title[:300], before=old.to_json(), after=new.to_json(), made_by=by, **details)
    start_preview(edit)
    return edit


@transaction.atomic
def start_preview(edit: SetupEdit) -> Job:
    people, title = reach.candidates(edit.old, edit.new), f"Preview: {edit}"
    key = f"{edit.pk} {edit.rates_from} {edit.restores}"
    edit.preview = running.start(work.Preview, title, key=key, by=edit.made_by, items=people, edit=edit.pk)
    edit.save(update_fields=["preview", "rates_from", "restores"])
    return edit.preview


@transaction.atomic
def discard(edit: SetupEdit) -> None:
    if SetupEdit.objects.filter(pk=edit.pk, saved_on=None).delete()[0]:
        Job.objects.filter(pk=edit.preview_id or 0, finished_at__isnull=False).delete()


def propose_undoing(edit: SetupEdit, by: User) -> SetupEdit:
    """What has been edited since stays. Raises `ValidationError` if that is in the way."""
    if edit.is_undone or not edit.saved_on or edit.undoes_id:
        raise ValidationError("It has been undone already, or was never saved.")
    now = catalogs.current().years[edit.old.year]
    restored = _without(now, edit.old, edit.new)
    _check(now, restored)
    return propose(f"Undo: {edit}", now, restored, by, undoes=edit)


def _without(now: Any, before: Any, after: Any) -> Any:
    """`now`, with whatever differs between the other two put back."""
    if before == after:
        return now
    if now in (before, after):
        return before
    if all(isinstance(each, Frozen) for each in (now, before, after)):
        names = type(now).model_fields
        return now.but(**{name: _without(*(getattr(x, name) for x in (now, before, after))) for name in names})
    if all(isinstance(each, tuple) for each in (now, before, after)):
        # Rows are matched by their code where they have one, since others may have been added.
        keyed = [{getattr(x, "code", "") or at: x for at, x in enumerate(each)} for each in (now, before, after)]
        if list(keyed[1]) == list(keyed[2]) and keyed[0].keys() >= keyed[1].keys():
            return tuple(_without(x, keyed[1].get(key), keyed[2].get(key)) for key, x in keyed[0].items())
    raise ValidationError("The same thing has been edited again since. Undo the later edit first.")


def _check(old: PlanYear, new: PlanYear) -> None:
    """Time has passed since the edit was first checked: a pay date may have closed, or someone have enrolled."""
    catalog = catalogs.current()
    known = checked.problems(catalog, old)
    for problem in checked.problems(catalog, new):
        if problem.severity is Severity.REFUSED and problem not in known:
            raise ValidationError(f"{problem}.")


@transaction.atomic
def confirm(edit: SetupEdit, by: User | None) -> Job:
    """Saves the plan year, and starts the job that follows it through. Raises `ValidationError`."""
    # Edits to the catalog take turns at this row.
    list(Employer.objects.select_for_update())
    edit.refresh_from_db()
    if not edit.saved_on:
        _save(edit, by)
    if edit.applying is None or edit.applying.failed:
        edit.applying = running.start(work.Apply, str(edit), key=str(edit.pk), by=by, edit=edit.pk)
    edit.save()
    return edit.applying


def _save(edit: SetupEdit, by: User | None) -> None:
    if is_outdated(edit):
        raise ValidationError("The plan year has been changed since this preview. Make the edit again.")
    under_way = SetupEdit.objects.filter(applying__isnull=False, applying__finished_at=None, is_undone=False)
    if other := under_way.exclude(pk=edit.undoes_id or 0).first():
        raise ValidationError(f"“{other}” is still being applied. Try again when it has finished.")
    _check(edit.old, edit.new)
    work.saving.send(SetupEdit, edit=edit)
    cause = history.Cause(edit.title, user=by)
    if edit.plan_file:
        rows.save(PlanFile.model_validate(edit.plan_file), cause)
    else:
        rows.save_plan_year(edit.new, cause)
    SetupEdit.objects.filter(pk=edit.undoes_id or 0).update(is_undone=True)
    edit.plan_file, edit.saved_on, edit.made_by = None, Employer.load().today(), by


def is_outdated(edit: SetupEdit) -> bool:
    return catalogs.current().years.get(edit.old.year) != edit.old
