"""A signed-in employee's browser, as far as the server can tell."""

import json
import re
import secrets
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPMessage
from threading import Barrier
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benefits_site.benchmark.deployment import BenchmarkError, Deployment

Item = TypeVar("Item")
Result = TypeVar("Result")
LOST_CONNECTION = (OSError, HTTPException)


@dataclass(frozen=True)
class Response:
    status: int
    headers: HTTPMessage
    text: str
    seconds: float

    @property
    def meter(self) -> Any:
        return json.loads(self.headers["Meter"])


class Visitor:
    """Each request goes to the next server in turn, so no process can rely on having seen the last one."""

    def __init__(self, deployment: Deployment) -> None:
        self.servers = deployment.servers
        self.token = secrets.token_hex(16)
        self.cookie = f"sessionid={deployment.cookies.pop()}; csrftoken={self.token}"
        self.requests = len(deployment.cookies)
        self.connections: dict[int, HTTPConnection] = {}
        deployment.callback(self.hang_up)
        #: The messages that the server has acknowledged, and its last reply.
        self.said: list[str] = []
        self.reply = ""
        self.key = ""

    def open_chat(self) -> "Visitor":
        page = self.request("/chat/")
        if not (found := re.search(r"/chat/([0-9a-f-]{36})/turn/", page.text)):
            raise BenchmarkError(f"The chat page did not open: status {page.status}.")
        self.key = found[1]
        return self

    def send(self, text: str, request_key: str = "", *, metered: bool = False) -> Response:
        """Post a turn, and note nothing. By default a second try has the same key, as a browser's has."""
        turn = len(self.said)
        data = {"text": text, "seen_version": turn, "request_key": request_key or f"{self.token}{turn}"}
        return self.request(
            f"/chat/{self.key}/turn/", data, {"HX-Request": "true"} | ({"Meter": "1"} if metered else {})
        )

    def say(self, text: str, *, metered: bool = False) -> Response:
        answer = self.send(text, metered=metered)
        if answer.status != 200:
            raise BenchmarkError(f"Turn {len(self.said) + 1} got status {answer.status}.")
        self.said.append(text)
        self.reply = answer.text
        return answer

    def say_all(self, texts: Iterable[str], *, metered: bool = False) -> list[Response]:
        return [self.say(text, metered=metered) for text in texts]

    def request(self, path: str, data: dict[str, Any] | None = None, headers: dict[str, str] | None = None) -> Response:
        self.requests += 1
        port = self.servers[self.requests % len(self.servers)].port
        connection = self.connections.pop(port, None) or HTTPConnection("127.0.0.1", port, timeout=120)
        usual = {"Cookie": self.cookie, "X-CSRFToken": self.token, "Content-Type": "application/x-www-form-urlencoded"}
        body = None if data is None else urlencode(data).encode()
        if data and "file" in data:
            body, usual["Content-Type"] = encode_multipart(BOUNDARY, data), MULTIPART_CONTENT
        began = time.perf_counter()
        try:
            connection.request("GET" if data is None else "POST", path, body, usual | (headers or {}))
            response = connection.getresponse()
            answer = Response(response.status, response.headers, response.read().decode(), time.perf_counter() - began)
        except LOST_CONNECTION:
            connection.close()
            raise
        if spare := self.connections.get(port):
            spare.close()
        self.connections[port] = connection
        return answer

    def was_told(self, phrases: Iterable[str]) -> bool:
        return all(phrase.lower() in self.reply.lower() for phrase in phrases)

    def usage(self) -> Any:
        return json.loads(self.request("/usage/").text)

    def hang_up(self) -> None:
        while self.connections:
            self.connections.popitem()[1].close()


def at_once(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Each item gets a thread, and they all begin at the same moment."""
    items = list(items)
    barrier = Barrier(len(items))

    def begin(item: Item) -> Result:
        barrier.wait()
        return work(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(begin, items))
