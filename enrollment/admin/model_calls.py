"""What the language model has been used for, and how well it is answering."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import Avg, Count, Max, QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from enrollment.admin.base import ListAdmin
from enrollment.dashboard.queues import FAILED_CALL
from enrollment.models import ModelCall

SUMS = {
    "calls": Count("pk"),
    "failed": Count("pk", filter=FAILED_CALL),
    "tokens_in": Sum("input_tokens"),
    "tokens_out": Sum("output_tokens"),
    "mean_ms": Avg("milliseconds"),
    "longest_ms": Max("milliseconds"),
}


@admin.register(ModelCall)
class ModelCallAdmin(ListAdmin[ModelCall]):
    change_list_template = "admin/enrollment/model_calls.html"
    about = "Each request to the language model, without its text. The totals follow the filters."
    list_display = ["at", "step", "purpose", "model", "outcome", "input_tokens", "output_tokens", "milliseconds"]
    list_display_links = None
    list_filter = ["at", "outcome", "model", "step", "purpose"]
    ordering = ["-at"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, {"has_key": bool(settings.OPENAI_API_KEY)})
        if isinstance(response, TemplateResponse) and response.context_data and "cl" in response.context_data:
            response.context_data |= _totals(response.context_data["cl"].queryset)
        return response


def _totals(calls: QuerySet[ModelCall]) -> dict[str, Any]:
    def by(field: str) -> list[dict[str, Any]]:
        return [{"name": row[field], **row} for row in calls.values(field).annotate(**SUMS).order_by("-calls", field)]

    outcomes = [row | {"name": ModelCall.Outcome(row["name"]).label} for row in by("outcome")]
    return {"total": calls.aggregate(**SUMS), "groups": {"Model": by("model"), "Step": by("step"), "Outcome": outcomes}}
