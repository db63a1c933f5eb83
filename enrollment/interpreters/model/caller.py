"""Calling a tier's models: one deadline, a few retries, the successor of a retired model, and a pause in an outage."""

import logging
import random
import time
from dataclasses import dataclass, field
from functools import lru_cache

from django.conf import settings
from django.utils import timezone

from enrollment.interpreters.model.exchange import Failure, Model, ModelReply, Outcome, Request
from enrollment.models import ModelCall

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.2
#: The built-in interpreter answers at once, so a longer wait than this serves nobody.
LONGEST_WAIT_SECONDS = 5
#: A model is tried again after this long, in case it was the key's access that was missing.
GONE_SECONDS = 3600
_WORTH_RETRYING = (Outcome.NO_CONNECTION, Outcome.RATE_LIMITED, Outcome.SERVER_ERROR, Outcome.TIMEOUT)
_OUTAGES = (Outcome.NO_CONNECTION, Outcome.TIMEOUT)


@dataclass
class _ServerHealth:
    """What this process has learned of a server. Losing it costs one failed call."""

    paused_until: float = 0
    gone_until: dict[str, float] = field(default_factory=dict)


@lru_cache(maxsize=1)
def _health(url: str, key: str) -> _ServerHealth:
    return _ServerHealth()


def is_paused() -> bool:
    return time.monotonic() < _health(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY).paused_until


def warm_up() -> None:
    """Load the SDK, if it will be needed, before anyone has to wait for it."""
    if settings.OPENAI_API_KEY:
        from enrollment.interpreters.model import client

        client.warm_up(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)


def models_of(tier: str) -> list[Model]:
    return [Model.parse(setting) for setting in settings.MODEL_TIERS[tier]]


class Caller:
    """The calls of one turn. They share its deadline and its retries, and leave unsaved rows in `calls`."""

    def __init__(self, flow: str) -> None:
        self.flow = flow
        self.calls: list[ModelCall] = []
        self._server = (settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)
        self._health = _health(*self._server)
        warm_up()  # so that loading the SDK is not taken for a slow server
        self._deadline = time.monotonic() + settings.MODEL_DEADLINE_SECONDS
        self._retries_left = settings.MODEL_RETRIES

    def ask(
        self, request: Request, *, tier: str, step: str, purpose: ModelCall.Purpose, retry: bool = True
    ) -> tuple[ModelReply, ModelCall]:
        """The answer, and its row so that a guard can amend the outcome. Raises `Failure`."""
        now = time.monotonic()
        everyone = models_of(tier)
        models = [model for model in everyone if self._health.gone_until.get(model.name, 0) <= now] or everyone[-1:]
        while models:
            row = ModelCall(at=timezone.now(), flow=self.flow, step=step, purpose=purpose, model=models[0].name)
            try:
                return self._attempt(models[0], request, row), row
            except Failure as failure:
                if failure.outcome is Outcome.NO_SUCH_MODEL:
                    self._mark_gone(models.pop(0), tier, models)
                elif not (retry and self._waits_to_retry(failure)):
                    self._give_up(failure, row)
                    raise
        raise Failure(Outcome.NO_SUCH_MODEL)

    def _attempt(self, model: Model, request: Request, row: ModelCall) -> ModelReply:
        from enrollment.interpreters.model import client

        began = time.monotonic()
        self.calls.append(row)
        try:
            answer = client.send(*self._server, model, request, self._deadline)
            row.input_tokens, row.output_tokens, row.outcome = answer.input_tokens, answer.output_tokens, Outcome.USED
            if answer.flaw:
                raise Failure(answer.flaw)
        except Failure as failure:
            row.outcome = failure.outcome
            raise
        finally:
            row.milliseconds = round((time.monotonic() - began) * 1000)
        return answer

    def _mark_gone(self, model: Model, tier: str, successors: list[Model]) -> None:
        self._health.gone_until[model.name] = time.monotonic() + GONE_SECONDS
        then = f"moves on to {successors[0].name}" if successors else "has no model left"
        logger.warning("The server has no model %s, so the %s tier %s.", model.name, tier, then)

    def _waits_to_retry(self, failure: Failure) -> bool:
        if failure.outcome not in _WORTH_RETRYING or self._retries_left <= 0:
            return False
        backoff = FIRST_RETRY_SECONDS * 2 ** (settings.MODEL_RETRIES - self._retries_left) * random.uniform(0.75, 1)
        wait = max(backoff, failure.retry_after)
        if wait > LONGEST_WAIT_SECONDS or time.monotonic() + wait >= self._deadline:
            return False
        self._retries_left -= 1
        time.sleep(wait)
        return True

    def _give_up(self, failure: Failure, row: ModelCall) -> None:
        logger.warning("No usable answer from %s at step %s: %s.", row.model, row.step, failure)
        if failure.outcome in _OUTAGES:
            self._health.paused_until = time.monotonic() + settings.MODEL_PAUSE_SECONDS
            logger.warning("Model calls are paused for %g seconds.", settings.MODEL_PAUSE_SECONDS)
