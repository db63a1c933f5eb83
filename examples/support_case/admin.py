from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .models import Refund, Ticket


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """The chat is the one path that writes these rows."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Refund)
class RefundAdmin(ReadOnlyAdmin):
    list_display = ["id", "order", "line", "reason", "amount", "made_on"]
    search_fields = ["id", "order__number"]


@admin.register(Ticket)
class TicketAdmin(ReadOnlyAdmin):
    list_display = ["id", "charge", "complaint", "opened_on"]
    search_fields = ["id", "charge__id"]
