"""A loopback Responses API that waits, then makes the calls that the built-in interpreter made for those words."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from django.core.management import call_command

from benefits_site.benchmark.script import ENROLLMENT, SCENARIO
from enrollment import turns
from enrollment.engine import Tool
from enrollment.interpreters.model.prompts import HandOff
from enrollment.journeys import Moment, journey
from policy.models import Employee

DELAY_SECONDS = 2.0
PROSE = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Happy to help."}]}


@cache
def _script() -> dict[str, list[tuple[Tool, str]]]:
    """For each message, its calls, each with the step that takes it."""
    call_command("load_demo", verbosity=0)
    session = turns.start(
        SCENARIO.flow, Employee.objects.get(employee_id=SCENARIO.employee), today=SCENARIO.today
    ).session
    script = {}
    for text in ENROLLMENT:
        flow = turns.load(session, Moment.current(SCENARIO.today))
        calls = journey(session.flow).read(text, flow).calls
        script[text] = [(call, getattr(flow.owner_of(call), "name", "")) for call in calls]
        turns.take(session, text, today=SCENARIO.today, interpreter="builtin")
    return script


def _output(request: Any) -> list[Any]:
    """Like a model that follows its prompt, it hands the message on when it has not been offered the tool."""
    offered = {tool["name"] for tool in request.get("tools", ())}
    scripted = _script().get(request["input"][-1].get("content"), []) if offered else []
    calls = [call if call.tool_name in offered else HandOff(step=step) for call, step in scripted]
    return [
        {"type": "function_call", "call_id": "call", "name": call.tool_name, "arguments": call.model_dump_json()}
        for call in calls
    ] or [PROSE]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        time.sleep(DELAY_SECONDS)
        usage = {"input_tokens": 0, "output_tokens": 0, "total_tokens": 0}
        body = json.dumps({"object": "response", "status": "completed", "output": _output(request), "usage": usage})
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


@contextmanager
def slow_model() -> Iterator[dict[str, str]]:
    """Gives the variables that point a server at it."""
    _script()
    with _Server(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield {"OPENAI_API_KEY": "benchmark", "OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1"}
        finally:
            server.shutdown()
