"""A plan file in the admin. As with a census, no upload is kept: the browser sends it again with Apply."""

import re
from typing import Any, BinaryIO, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import capfirst, slugify

from policy.admin.imports import finished
from policy.audit.values import in_words
from policy.plan_file import importing, reading, writing
from policy.plan_file.format import PlanFile
from policy.plan_file.importing import Difference
from policy.rules.problems import named
from policy.setup import describe
from policy.setup.places import setup_url

LISTED = 300
NOUNS = {"schedule": "pay calendar", "adjustment": "surcharge or credit", "answer": "glossary answer"}


def download(year: int) -> HttpResponse:
    plan_file = writing.on_file(year)
    if plan_file is None:
        raise Http404
    name = f"{slugify(plan_file.employer.name) or 'plans'}-{year}.toml"
    response = HttpResponse(writing.as_toml(plan_file), content_type="application/toml; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name) or ""
    return response


def upload(request: HttpRequest) -> HttpResponse | dict[str, Any]:
    """Where to go once it is applied, or else what the page shows."""
    context: dict[str, Any] = {"most_bytes": reading.MOST_BYTES, "most_mb": reading.MOST_BYTES // reading.MEGABYTE}
    file, previewed = request.FILES.get("file"), request.POST.get("apply")
    if file is None:
        return context | {"no_file": request.method == "POST"}
    try:
        plan_file = reading.read(cast(BinaryIO, file))
        preview = importing.preview(plan_file)
        if previewed == preview.fingerprint:
            importing.apply(plan_file, reason=f"Imported from {file.name}", fingerprint=previewed)
            messages.success(request, f"The plan file for {preview.year} was applied.")
            return finished(request, redirect(setup_url(preview.year)))
        if preview.errors:
            raise reading.Unusable(preview.errors)
    except reading.Unusable as unusable:
        # These are corrected in the file, so they keep the file's keys.
        return context | {"errors": unusable.problems[:LISTED]}
    on_file = writing.on_file(preview.year)
    names = (_names(on_file) if on_file else {}) | _names(preview.plan_file)
    return context | {
        "preview": preview,
        "stale": previewed is not None,
        "changes": [(_place(each.place, names), *_sides(each)) for each in preview.differences[:LISTED]],
        "warnings": [f"{_place(each.place, names)}: {describe.cause(each.cause)}" for each in preview.warnings],
    }


def _names(plan_file: PlanFile) -> dict[tuple[str, ...], str]:
    lists: dict[str, Any] = {"class": plan_file.classes, "fact": plan_file.facts, "carrier": plan_file.carriers}
    lists |= {"benefit": plan_file.benefits, "adjustment": plan_file.adjustments}
    names: dict[tuple[str, ...], str] = {
        (named(noun, each.code),): named(noun, each.name) for noun, rows in lists.items() for each in rows
    }
    for benefit in plan_file.benefits:
        names |= {(named("benefit", benefit.code), named("plan", x.code)): named("plan", x.name) for x in benefit.plans}
    return names


def _place(place: tuple[str, ...], names: dict[tuple[str, ...], str]) -> str:
    parts = (names.get(place[: index + 1]) or describe.key(part) for index, part in enumerate(place))
    return str(capfirst(" › ".join(re.sub(r"^\w+(?= “)", lambda m: NOUNS.get(m[0], m[0]), each) for each in parts)))


def _sides(difference: Difference) -> tuple[str, str]:
    if describe.names_a_row(difference.place[-1]) and difference.action != "change":
        plans = [each["name"] for each in (difference.new or {}).get("plan", ())] if difference.action == "add" else []
        added = f"Added, with {', '.join(plans)}" if plans else "Added"
        return ("", added) if difference.action == "add" else ("On file", "Removed")
    old, new = (None if each is None else _side(difference.place, each) for each in (difference.old, difference.new))
    return old or "", new or ("Removed" if difference.place[0] in ("tiers", "start") else "The default")


def _side(place: tuple[str, ...], value: Any) -> str:
    if place[0] == "tiers":
        lists = value.values() if isinstance(value, dict) else [value]
        return " / ".join(", ".join(tier["name"] for tier in tiers) for tiers in lists)
    return in_words(value)
