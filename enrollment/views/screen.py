"""Drawing a conversation: the whole page, or only what a turn has changed."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string, select_template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from enrollment.engine import Flow
from enrollment.engine.turn import MISSES_BEFORE_FORM
from enrollment.models import ChatSession, Message
from enrollment.views import controls, markdown
from enrollment.views.controls import Attempt

SAID = '<div class="message mine"{}><span class="visually-hidden">You said: </span><p>{}</p></div>'
REPLY = '<div class="message reply"{}><span class="visually-hidden">The guide said: </span>{}</div>'
HIDDEN = '<input type="hidden" name="seen_version" value="{}"><input type="hidden" name="request_key" value="{}">'


@dataclass(frozen=True)
class Screen:
    session: ChatSession
    flow: Flow
    attempt: Attempt = field(default_factory=Attempt)
    #: Why the last request was not taken.
    notice: str = ""

    def page(self, request: HttpRequest, status: int = 200) -> HttpResponse:
        context = self._context(reverse("chat-turn", args=[self.session.key]))
        context["hidden"] += format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">', get_token(request)
        )
        context["transcript"] = _transcript(self.session.messages.all(), mark_latest=True)
        context["typed"] = self.attempt.post.get("text", "")
        if self.attempt.post.get("tool") == "ask_person":
            context["typed_question"] = self.attempt.post.get("args.question", "")
        return render(request, _template(self.session.flow, "page.html"), context, status=status)

    def changes(self, request: HttpRequest, messages: Iterable[Message], status: int = 200) -> HttpResponse:
        """Rendered without the request, as context processors would cost every turn time and add nothing."""
        context = self._context(request.path) | {"transcript": _transcript(messages)}
        # The script swaps in only what carries this header, so no error page or proxy's page lands in the chat.
        return HttpResponse(render_to_string("chat/turn.html", context), status=status, headers={"Chat-Turn": "1"})

    def _context(self, turn_url: str) -> dict[str, Any]:
        session, flow = self.session, self.flow
        offered = flow.controls()
        leads_with_form = bool(offered) and flow.position.misses >= MISSES_BEFORE_FORM
        return {
            "session": session,
            "flow": flow,
            "turn_url": turn_url,
            "hidden": format_html(HIDDEN, session.version, secrets.token_hex(16)),
            "blocks": controls.blocks(offered, self.attempt, forms_first=leads_with_form),
            "leads_with_form": leads_with_form,
            "notice": controls.explain(offered, self.attempt) if self.attempt.problems else self.notice,
            "controls_template": _template(session.flow, "controls.html"),
            "panel_template": _template(session.flow, "panel.html"),
        }


@cache
def _template(flow_name: str, name: str) -> str:
    """A flow's own version of a template, or else the plain one."""
    found: Any = select_template([f"chat/{flow_name}/{name}", f"chat/{name}"])
    return str(found.origin.template_name)


def _transcript(messages: Iterable[Message], *, mark_latest: bool = False) -> SafeString:
    """A reply that is stored in several rows is shown as one."""
    runs = [(role, [each.text for each in run]) for (_, role), run in groupby(messages, lambda m: (m.turn, m.role))]
    html = []
    for index, (role, texts) in enumerate(runs):
        anchor = SafeString(' id="latest"' if mark_latest and index == max(len(runs) - 2, 0) else "")
        text = "\n\n".join(texts)
        is_mine = role == Message.Role.USER
        html.append(format_html(SAID, anchor, text) if is_mine else format_html(REPLY, anchor, markdown.to_html(text)))
    return SafeString("".join(html))
