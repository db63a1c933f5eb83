"""The one module that imports `openai`. That takes most of a second, so import this only when a key is set."""

import re
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, lru_cache
from inspect import cleandoc
from typing import Annotated, Any

import httpx2
import openai
from pydantic import BaseModel, Field, ValidationError

from enrollment.engine.flow import Json
from enrollment.interpreters.model.exchange import Failure, Model, ModelReply, Outcome, RawCall, Request

DEFAULT_URL = "https://api.openai.com/v1"
LARGEST_REPLY = 1_000_000
_SAYS_MODEL_IS_GONE = re.compile(
    r"\bmodel\b.{0,120}(does not exist|not found|deprecated|decommissioned|shut down|retired|no longer)"
    r"|\binvalid model name\b",  # LiteLLM's words
    re.IGNORECASE,
)
#: The second is Azure's.
_NO_SUCH_MODEL_CODES = ("model_not_found", "DeploymentNotFound")
#: By the code of a failed response's error. Any other code blames the request.
_FAILED_BECAUSE = {
    None: Outcome.SERVER_ERROR,
    "server_error": Outcome.SERVER_ERROR,
    "rate_limit_exceeded": Outcome.RATE_LIMITED,
}

Tokens = Annotated[int, Field(ge=0, lt=2**31)]


class _Part(BaseModel):
    type: str
    text: str = ""


class _Item(BaseModel):
    type: str
    name: str = ""
    arguments: Any = ""
    phase: str | None = None
    content: list[_Part] | None = None


class _Usage(BaseModel):
    input_tokens: Tokens | None = None
    output_tokens: Tokens | None = None


class _Error(BaseModel):
    code: str | None = None
    message: str = ""


class _Incomplete(BaseModel):
    reason: str | None = None


class _Response(BaseModel):
    """The little that is read of a response. The SDK's own classes take any JSON without checking it."""

    status: str | None = None
    output: list[_Item]
    usage: _Usage | None = None
    error: _Error | None = None
    incomplete_details: _Incomplete | None = None


@cache
def schema(tool: type[BaseModel], name: str) -> Json:
    built = openai.pydantic_responses_function_tool(tool, name=name, description=cleandoc(tool.__doc__ or name))
    # The root's title and description only repeat the tool's own, at a cost in tokens on every call.
    parameters = {k: v for k, v in (built["parameters"] or {}).items() if k not in ("title", "description")}
    definitions = parameters.pop("$defs", {})
    return {**built, "parameters": _inlined(parameters, definitions)}


def _inlined(part: Any, definitions: Any) -> Any:
    """Ollama drops a `$ref`, and the model would then never learn the field's type."""
    if isinstance(part, list):
        return [_inlined(each, definitions) for each in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _inlined(definitions[part["$ref"].removeprefix("#/$defs/")], definitions)
    return {key: _inlined(value, definitions) for key, value in part.items()}


@lru_cache(maxsize=1)
def _client(url: str, key: str) -> openai.OpenAI:
    # The SDK's retries obey Retry-After for minutes, so the caller retries instead.
    return openai.OpenAI(api_key=key, base_url=url or DEFAULT_URL, max_retries=0)


def warm_up(url: str, key: str) -> None:
    """The SDK loads each of its parts on first use."""
    with suppress(httpx2.InvalidURL):
        _ = _client(url, key).responses.with_streaming_response


def shutdown_date(url: str, key: str, model: Model, seconds: float) -> str | None:
    """The day on which the model will be retired, if the server has announced one. Many servers cannot say."""
    try:
        described = _client(url, key).models.retrieve(model.name, timeout=seconds)
    except (openai.APIError, ValueError):
        return None
    return getattr(described, "shutdown_date", None)


def send(url: str, key: str, model: Model, request: Request, deadline: float) -> ModelReply:
    """One attempt, over by `deadline` on the monotonic clock. Raises `Failure`.

    The SDK's timeout applies to each read and not to a name lookup, so only waiting on a thread bounds the whole.
    """
    answer: Future[ModelReply] = Future()

    def attempt() -> None:
        try:
            answer.set_result(_read(_post(_client(url, key), model, request, deadline)))
        except Exception as error:
            answer.set_exception(_failure(error))

    threading.Thread(target=attempt, name="model-call", daemon=True).start()
    try:
        return answer.result(deadline - time.monotonic())
    except TimeoutError:
        raise Failure(Outcome.TIMEOUT) from None


def _post(client: openai.OpenAI, model: Model, request: Request, deadline: float) -> bytes:
    # Named parameters are walked type by type on every request, which is slow for schemas. `extra_body` is not.
    with client.responses.with_streaming_response.create(
        model=model.name, store=False, extra_body=request.body(model), timeout=max(deadline - time.monotonic(), 0.001)
    ) as response:
        body = b""
        for chunk in response.iter_bytes():
            body += chunk
            if time.monotonic() > deadline:
                raise Failure(Outcome.TIMEOUT)
            if len(body) > LARGEST_REPLY:
                raise Failure(Outcome.UNREADABLE)
        return body


def _read(body: bytes) -> ModelReply:
    try:
        response = _Response.model_validate_json(body)
    except ValidationError:
        raise Failure(Outcome.UNREADABLE, detail=body[:200].decode(errors="replace")) from None
    answers = (item for item in response.output if item.type == "message" and item.phase != "commentary")
    parts = [part for item in answers for part in item.content or ()]
    text = "\n\n".join(part.text for part in parts if part.type == "output_text").replace("\0", "").strip()
    calls = tuple(RawCall(item.name, str(item.arguments)) for item in response.output if item.type == "function_call")

    flaw, detail = None, ""
    if response.status == "failed":
        error = response.error or _Error()
        flaw, detail = _FAILED_BECAUSE.get(error.code, Outcome.BAD_REQUEST), error.message[:300]
    elif response.incomplete_details and response.incomplete_details.reason == "content_filter":
        flaw, detail = Outcome.REFUSED, "The server's content filter stopped the reply."
    elif response.status == "incomplete":
        flaw = Outcome.CUT_OFF
    elif any(part.type == "refusal" for part in parts):
        flaw = Outcome.REFUSED
    elif response.status not in (None, "completed") or not (text or calls):
        flaw = Outcome.UNREADABLE
    usage = response.usage or _Usage()
    return ModelReply(text, calls, usage.input_tokens or 0, usage.output_tokens or 0, flaw, detail)


def _failure(error: Exception) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(error, openai.APITimeoutError | httpx2.TimeoutException):
        return Failure(Outcome.TIMEOUT)
    if isinstance(error, openai.APIConnectionError | httpx2.TransportError | httpx2.InvalidURL):
        return Failure(Outcome.NO_CONNECTION, detail=str(error.__cause__ or error))
    if not isinstance(error, openai.APIStatusError):
        return Failure(Outcome.UNREADABLE, detail=type(error).__name__)
    detail = str(error.body.get("message", "") if isinstance(error.body, dict) else error.body or "")[:300]
    seconds = _retry_after(error.response.headers)
    return Failure(_outcome(error, detail), status=error.status_code, detail=detail, retry_after=seconds)


def _retry_after(headers: httpx2.Headers) -> float:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", wait := headers.get(name, "")):
            return float(wait) / per_second
    return 0


def _outcome(error: openai.APIStatusError, detail: str) -> Outcome:
    status = error.status_code
    if error.code in _NO_SUCH_MODEL_CODES or (status in (400, 404, 410) and _SAYS_MODEL_IS_GONE.search(detail)):
        return Outcome.NO_SUCH_MODEL
    if "insufficient_quota" in (error.type, error.code):
        return Outcome.NO_QUOTA
    if status in (401, 403):
        return Outcome.BAD_KEY
    if status == 429:
        return Outcome.RATE_LIMITED
    return Outcome.SERVER_ERROR if status in (408, 409) or status >= 500 else Outcome.BAD_REQUEST
