"""Refusing a form whose row has changed since its page was opened. The admin site puts every change page behind it."""

import copy
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import unquote
from django.core import signing
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils import timezone
from django.utils.crypto import salted_hmac

from policy.audit import entries
from policy.audit.changes import label_of
from policy.audit.search import Search, audited_models
from policy.models import Employer

#: The hidden inputs of `admin/seen.html`: what the row held when the page was opened, and what was typed since.
SEEN, EDITS = "_seen", "_edits"
#: These change by other means than the row's form, and saving the form leaves them as they are.
NOT_WATCHED = {"position", "last_login", "password"}
MOST_ENTRIES = 5


def guarded(
    model_admin: ModelAdmin[Any], request: HttpRequest, object_id: str, view: Callable[[HttpRequest], HttpResponse]
) -> HttpResponse:
    if request.method != "POST" or SEEN not in request.POST:
        return view(_with_form_state(request, seen=_seal(_rows(model_admin, request, object_id))))
    edits = request.POST.get(EDITS, "")
    with transaction.atomic():
        # In the order that other edits lock them. The view then saves before anyone else can.
        list(Employer.objects.select_for_update())
        for row in _rows(model_admin, request, object_id):
            list(type(row)._default_manager.select_for_update().filter(pk=row.pk).values_list("pk"))
        rows, (opened_at, seen) = _rows(model_admin, request, object_id), _unseal(request.POST[SEEN])
        changed = [label for label, digest in _digests(rows).items() if seen.get(label) != digest]
        if not changed:
            return view(_with_form_state(request, seen=request.POST[SEEN], edits=edits))

    again = copy.copy(request)
    again.method, again.POST = "GET", QueryDict()
    history = list(_history(rows, opened_at))
    response = view(_with_form_state(again, seen=_seal(rows), edits=edits, changed=changed, history=history))
    if response.status_code == 200:
        response.status_code = 409
    return response


def _with_form_state(request: HttpRequest, **state: object) -> HttpRequest:
    request.form_state = state  # type: ignore[attr-defined]
    return request


def _rows(model_admin: ModelAdmin[Any], request: HttpRequest, object_id: str) -> list[Model]:
    """An admin whose form also writes or depends on other rows names them in a method, `edited_with(row)`."""
    row = model_admin.get_object(request, unquote(object_id))
    return [row, *getattr(model_admin, "edited_with", lambda row: ())(row)] if row else []


def _digests(rows: list[Model]) -> dict[str, str]:
    """By each field's label. The page carries these and no values, since a row may hold secrets."""
    values: dict[str, list[object]] = {}
    for row in rows:
        for field in (*row._meta.concrete_fields, *row._meta.many_to_many):
            if field.editable and field.name not in NOT_WATCHED:
                value = field.value_from_object(row)
                label = label_of(field) if row is rows[0] else str(row._meta.verbose_name_plural).capitalize()
                values.setdefault(label, []).append(sorted(x.pk for x in value) if field.many_to_many else value)
    return {label: salted_hmac(SEEN, repr(value)).hexdigest()[:12] for label, value in values.items()}


def _seal(rows: list[Model]) -> str:
    return signing.Signer(salt=SEEN).sign_object([timezone.now().isoformat(), _digests(rows)], compress=True)


def _unseal(text: str) -> tuple[datetime, dict[str, str]]:
    try:
        opened_at, digests = signing.Signer(salt=SEEN).unsign_object(text)
    except signing.BadSignature:
        return timezone.now(), {}
    return datetime.fromisoformat(opened_at), digests


def _history(rows: list[Model], since: datetime) -> Iterator[entries.AuditEntry]:
    for row in rows[:1]:
        if row._meta.label_lower in audited_models():
            found = Search(kind=row._meta.label_lower, row=row.pk, since=since).results()[:MOST_ENTRIES]
            yield from (each for each in reversed(entries.describe(list(found))) if each.changes)
