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
from enrollment.engine.repairs import AskPerson
from enrollment.engine.turn import MISSES_BEFORE_FORM
from enrollment.models import ChatSession, Message
from enrollment.views import controls, markdown
from enrollment.views.controls import Attempt

SAID = '<div class="message mine"{}><span class="visually-hidden">You said: </span><p>{}</p></div>'
REPLY = '<div class="message reply"{}><span class="visually-hidden">The guide said: </span>{}</div>'
ASKED = '{}<div class="asked">{}</div>'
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
        context["transcript"] = _transcript(self.session.messages.all(), context["question"], mark_latest=True)
        context["typed"] = self.attempt.text
        for entry in (each for each in self.attempt.entries if each.post.get("tool") == AskPerson.tool_name):
            context["typed_question"] = entry.post.get("args.question", "")
        return render(request, _template(self.session.flow, "page.html"), context, status=status)

    def changes(self, request: HttpRequest, messages: Iterable[Message], status: int = 200) -> HttpResponse:
        """Rendered without the request, as context processors would cost every turn time and add nothing."""
        context = self._context(request.path)
        context["transcript"] = _transcript(messages, context["question"])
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
            "question": flow.open_question(),
            "tray": controls.tray(offered, self.attempt, flow, unfold=leads_with_form),
            "toolbar": controls.toolbar(flow),
            "leads_with_form": leads_with_form,
            "notice": controls.explain(offered, self.attempt) if self.attempt.invalid else self.notice,
            "controls_template": _template(session.flow, "controls.html"),
            "exhibit_template": _template(session.flow, "exhibit.html"),
            "panel_template": _template(session.flow, "panel.html"),
        }


@cache
def _template(flow_name: str, name: str) -> str:
    """A flow's own version of a template, or else the plain one."""
    found: Any = select_template([f"chat/{flow_name}/{name}", f"chat/{name}"])
    return str(found.origin.template_name)


def _transcript(messages: Iterable[Message], question: str, *, mark_latest: bool = False) -> SafeString:
    """A reply that is stored in several rows is shown as one."""
    runs = [(role, [each.text for each in run]) for (_, role), run in groupby(messages, lambda m: (m.turn, m.role))]
    html = []
    for index, (role, texts) in enumerate(runs):
        anchor = SafeString(' id="latest"' if mark_latest and index == max(len(runs) - 2, 0) else "")
        text = "\n\n".join(texts)
        if role == Message.Role.USER:
            html.append(format_html(SAID, anchor, text))
        else:
            html.append(format_html(REPLY, anchor, _reply(text, question if index == len(runs) - 1 else "")))
    return SafeString("".join(html))


def _reply(text: str, question: str) -> SafeString:
    """The open question is marked, so that the page need not show it both here and beside its controls."""
    if not question or not f"\n\n{text}".endswith(f"\n\n{question}"):
        return markdown.to_html(text)
    return format_html(ASKED, markdown.to_html(text.removesuffix(question)), markdown.to_html(question))
