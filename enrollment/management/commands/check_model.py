import time
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from pydantic import ValidationError

from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.journey import BenefitsJourney
from enrollment.guide.steps.ancillary import AncillaryStep
from enrollment.guide.tools.elections import BenefitChoice, ElectBenefits
from enrollment.interpreters.model import prompts
from enrollment.interpreters.model.caller import models_of, warm_up
from enrollment.interpreters.model.exchange import Failure, Model, Outcome, Request, Said

ADVICE = {
    Outcome.NO_SUCH_MODEL: "The server has no such model, or this key may not use it.",
    Outcome.BAD_KEY: "The server did not accept the key. Check OPENAI_API_KEY, and what the key is allowed to do.",
    Outcome.NO_QUOTA: "The account is out of quota. Check its billing.",
    Outcome.RATE_LIMITED: "The server is limiting this key's requests. Try again, or have its rate limit raised.",
    Outcome.NO_CONNECTION: "The server could not be reached. Check OPENAI_BASE_URL, and any firewall or proxy.",
    Outcome.TIMEOUT: "No answer came in time. Use a faster model, or raise BENEFITS_MODEL_DEADLINE_SECONDS.",
    Outcome.SERVER_ERROR: "The server reported a fault of its own. Try again later.",
    Outcome.BAD_REQUEST: "The server turned the request down. If this model does not reason, give it no effort.",
    Outcome.UNREADABLE: "The reply was not from a Responses API. Check OPENAI_BASE_URL; a proxy may be answering.",
    Outcome.REFUSED: "A harmless request was refused.",
    Outcome.CUT_OFF: "The reply was cut off. Try a lower reasoning effort, or a larger context on the server.",
    Outcome.UNKNOWN_TOOL: (
        "The model did not call the right tool. The chat needs a model that can call tools, and a context large enough "
        "for them."
    ),
    Outcome.INVALID_ARGUMENTS: (
        "The model called the tool with the wrong arguments. It is too weak, or the server's context is too small."
    ),
}
NO_SUCH_ADDRESS = "The server has no Responses API at this address. OPENAI_BASE_URL usually ends in /v1."


# The message is read as at a real step, with its prompts and tools. Only the facts give the plan's code, and they
# come early in the request, so a server whose context is too small gets it wrong.
MESSAGE = "I'll take the Gold dental plan."
PLANS = [{"code": "D4", "name": "Silver"}, {"code": "D7", "name": "Gold"}]
FACTS = {"benefits": [{"code": "dental", "name": "Dental", "plans": PLANS}]}
EXPECTED = ElectBenefits(choices=[BenefitChoice(benefit="dental", plan="D7")])


class Command(BaseCommand):
    help = "Try each model of each tier with a step's request, and say what is wrong. No employee data is sent."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.OPENAI_API_KEY:
            raise CommandError("OPENAI_API_KEY is not set, so the built-in interpreter reads every message.")
        self.stdout.write(f"Server: {_without_password(settings.OPENAI_BASE_URL) or 'OpenAI'}")
        warm_up()
        broken = [tier for tier in settings.MODEL_TIERS if not self._check_tier(tier)]
        if broken:
            raise CommandError(f"The built-in interpreter will stand in for: {', '.join(broken)}.")
        self.stdout.write("Every tier has a working model.")

    def _check_tier(self, tier: str) -> bool:
        """The chat uses the first model that exists, so a later one cannot make up for it."""
        self.stdout.write(f"\nThe {tier} tier")
        verdicts = []
        for model in models_of(tier):
            try:
                seconds = _try(model)
            except Failure as failure:
                self.stdout.write(f"  {model.name}: {_explain(failure)}")
                if failure.outcome is not Outcome.NO_SUCH_MODEL:
                    verdicts.append(False)
            else:
                role = "It is next in line." if verdicts else "The chat uses this one."
                self.stdout.write(f"  {model.name}: works, in {seconds:.1f} s. {role}{_retirement(model)}")
                verdicts.append(True)
        return bool(verdicts) and verdicts[0]


def _try(model: Model) -> float:
    from enrollment.interpreters.model import client

    tools = (*AncillaryStep.handlers, *prompts.shared_tools(BenefitsFlow))
    facts = prompts.as_json(FACTS), prompts.as_json({"asking_about": ["dental"]})
    request = Request(
        prompts.instructions(BenefitsJourney.prompts, AncillaryStep.name, *facts),
        (Said("user", MESSAGE),),
        tuple(client.schema(tool, tool.tool_name) for tool in tools),
    )
    began = time.monotonic()
    deadline = began + settings.MODEL_DEADLINE_SECONDS
    answer = client.send(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY, model, request, deadline)
    if answer.flaw or [call.name for call in answer.calls] != [EXPECTED.tool_name]:
        raise Failure(answer.flaw or Outcome.UNKNOWN_TOOL, detail=answer.detail)
    try:
        is_right = ElectBenefits.model_validate_json(answer.calls[0].arguments) == EXPECTED
    except ValidationError:
        is_right = False
    if not is_right:
        raise Failure(Outcome.INVALID_ARGUMENTS)
    return time.monotonic() - began


def _retirement(model: Model) -> str:
    from enrollment.interpreters.model import client

    day = client.shutdown_date(
        settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY, model, settings.MODEL_DEADLINE_SECONDS
    )
    return f" Warning: it shuts down on {day}." if day else ""


def _explain(failure: Failure) -> str:
    is_wrong_address = failure.outcome is Outcome.BAD_REQUEST and failure.status in (404, 405)
    advice = NO_SUCH_ADDRESS if is_wrong_address else ADVICE[failure.outcome]
    detail = " ".join(failure.detail.replace(settings.OPENAI_API_KEY, "[the key]").split())
    evidence = ": ".join(filter(None, [f"HTTP {failure.status}" if failure.status else "", detail]))
    return f"{advice} ({evidence})" if evidence else advice


def _without_password(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise CommandError(f"OPENAI_BASE_URL is not a valid address: {error}.") from error
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()
