from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from enrollment import turns
from enrollment.views.access import remember, remembered

from .journey import SUPPORT


@require_GET
def support(request: HttpRequest) -> HttpResponse:
    """Resume this browser's case, or open one. From here on, the shared chat page does the work."""
    session = remembered(request, SUPPORT)
    if session is None:
        session = turns.start(SUPPORT).session
        remember(request, session)
    return redirect("chat-session", session.key)
