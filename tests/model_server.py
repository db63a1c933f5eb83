"""A scripted stand-in for the Responses API, on loopback, for the real SDK to talk to.

with model_server(settings) as server:
    server.script(call(ChooseMedicalPlan(plan="HDHP_HSA")), say("Happy to help."), error(500))
    ...
    assert server.requests[0].model == "gpt-5.1"
"""

import json
import threading
import uuid
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    #: Seconds before the first byte, and between one byte and the next.
    delay: float = 0
    drip: float = 0
    hangs_up: bool = False

    def after(self, seconds):
        return replace(self, delay=seconds)


def response(*output, status="completed", **fields):
    body = {"id": "resp_1", "object": "response", "status": status, "output": list(output), "usage": USAGE}
    return Reply(json.dumps(body | fields).encode())


def function_call(name, arguments):
    """An output item. The arguments are a dict, or text to send as it is."""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": name, "arguments": text}


def message(text):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}


def call(*tools):
    """A reply that calls each tool, with every field present as strict mode has it."""
    return response(*(function_call(tool.tool_name, tool.model_dump(mode="json")) for tool in tools))


def hand_off(step):
    return response(function_call("hand_off", {"step": step}))


def say(text):
    return response(message(text))


def refusal():
    return response({"type": "message", "role": "assistant", "content": [{"type": "refusal", "refusal": "No."}]})


def error(status, code=None, text="Something went wrong.", headers=None, **fields):
    return Reply(json.dumps({"error": {"message": text, "code": code, **fields}}).encode(), status, headers or {})


def no_such_model():
    return error(404, "model_not_found", "The model does not exist or you do not have access to it.")


class Request(dict):
    """The JSON that was posted."""

    @property
    def model(self):
        return self["model"]

    @property
    def tools(self):
        return {tool["name"]: tool for tool in self.get("tools", ())}

    @property
    def said(self):
        return next(item["content"] for item in reversed(self["input"]) if item["role"] == "user")

    @property
    def text(self):
        """Every word sent, apart from the tools."""
        return "\n".join([self["instructions"], *(item["content"] for item in self["input"])])


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.closing = threading.Event()
        self._queue = deque()
        #: Each of these, and each reply in a script, is a reply, or a function from the request to one.
        self.otherwise = error(400, text="The script has run out.")
        self.summary = say("The conversation so far, in short.")
        #: By a model's name.
        self.shutdown_dates = {}

    def script(self, *replies):
        """Replies for the next requests, in order. A request for a summary gets `summary` and takes none of them."""
        self._queue = deque(replies)

    def answer(self, request):
        self.requests.append(request)
        reply = self.summary
        if request.tools:
            reply = self._queue.popleft() if self._queue else self.otherwise
        return reply(request) if callable(reply) else reply


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        day = self.server.shutdown_dates.get(self.path.removeprefix("/v1/models/"))
        self._send(Reply(json.dumps({"object": "model", "shutdown_date": day}).encode()) if day else error(404))

    def do_POST(self):
        request = Request(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reply = self.server.answer(request) if self.path == "/v1/responses" else Reply(b"Not found", 404)
        if self.server.closing.wait(reply.delay) or reply.hangs_up:
            self.close_connection = True
            return
        with suppress(ConnectionError):
            self._send(reply)

    def _send(self, reply):
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        for piece in (bytes([byte]) for byte in reply.body) if reply.drip else [reply.body]:
            self.wfile.write(piece)
            self.server.closing.wait(reply.drip)

    def log_message(self, *args):
        pass


@contextmanager
def model_server(settings):
    """Run a server, and point pytest-django's `settings` at it with a key of its own."""
    server = ModelServer()
    threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
    # What a process remembers of an outage goes with the address and key, so no test inherits another's.
    settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY = server.url, f"test-key-{uuid.uuid4()}"
    # Each tier has a first model of its own kind, so that a request shows which tier made it and how.
    settings.MODEL_TIERS = {"intake": ["gpt-4o", "gpt-6-luna:low"], "elections": ["gpt-5.1:low", "gpt-6-sol:low"]}
    try:
        yield server
    finally:
        settings.OPENAI_API_KEY = ""
        server.closing.set()
        server.shutdown()
        server.server_close()
