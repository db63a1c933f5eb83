"""How django-axes is applied to HR's passwords."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

logger = logging.getLogger(__name__)


def has_no_password(request: HttpRequest, credentials: dict[str, Any] | None) -> bool:
    """Single sign-on has no username, so counting its failures would lock out everyone together."""
    return "code_verifier" in (credentials or {})


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    logger.warning("A username is locked after too many wrong passwords. `axes_list_attempts` shows which.")
    return render(request, "site/locked_out.html", {"failure_limit": settings.AXES_FAILURE_LIMIT}, status=429)
