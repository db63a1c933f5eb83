"""One message -> one reading, by way of a model. Whatever goes wrong, the built-in reading stands in."""

import logging
import traceback
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.db import connection
from pydantic import ValidationError

from enrollment.engine import Flow, Reading, Step, Tool
from enrollment.engine.repairs import Accept, AskPerson, Decline
from enrollment.interpreters.model import memory, prompts, prose
from enrollment.interpreters.model.caller import Caller, is_paused
from enrollment.interpreters.model.exchange import Failure, ModelReply, Outcome, Request, Said
from enrollment.interpreters.model.guards import Guards, is_understood
from enrollment.interpreters.model.prompts import HandOff
from enrollment.interpreters.model.tracing import Words, is_free_text, leaves
from enrollment.interpreters.model.vetting import Vetting
from enrollment.models import ChatSession, Message, ModelCall

logger = logging.getLogger(__name__)

MOST_CALLS = 12
MOST_HAND_OFFS = 3
NO_RELIABLE_ANSWER = "I don't have a reliable answer to that, and nothing has changed."


@dataclass(frozen=True)
class Interpretation:
    reading: Reading
    #: Unsaved, for the turn's transaction.
    model_calls: Sequence[ModelCall] = ()
    #: Part of the message was another step's business, so it belongs in no memory but that step's.
    handed_off: bool = False


def is_wanted(interpreter: str | None, flow: Flow, built_in: Reading) -> bool:
    if interpreter == "builtin" or not settings.OPENAI_API_KEY or is_paused():
        return False
    return not (flow.position.proposal and built_in.calls in ((Accept(),), (Decline(),)))


def release_connection() -> None:
    """Chats that wait on a model must not use up a database server's connections.

    SQLite has no such limit, and parses its schema again on every open, so there it is kept, with no lock held.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


class ModelInterpreter:
    """Reads one message. `built_in` is what code made of it, and `expired` means that memory has lapsed."""

    def __init__(
        self,
        session: ChatSession,
        flow: Flow,
        text: str,
        built_in: Reading,
        *,
        prompt_folder: Path,
        guards: Guards,
        expired: bool,
    ) -> None:
        self.session, self.flow = session, flow
        self.text, self.built_in, self.expired = text, built_in, expired
        self.prompt_folder, self.guards = prompt_folder, guards
        self.caller = Caller(session.flow)
        self._facts = ""
        self._earlier: list[str] = []
        self._used_calls: list[ModelCall] = []
        self._handed_off = False

    def read(self, today: date) -> Interpretation:
        try:
            reading = self._read(today)
        except Failure:
            reading = self.built_in
        except Exception as error:
            # Arguments that no person would give may trip a step up. The error's own text could quote the message.
            where = "".join(traceback.format_tb(error.__traceback__))
            logger.error("A model's reading raised %s:\n%s", type(error).__name__, where)
            self._mark(Outcome.INVALID_ARGUMENTS)
            reading = self.built_in
        return Interpretation(reading, self.caller.calls, self._handed_off)

    def _read(self, today: date) -> Reading:
        self.guards.get_ready(self.flow, self.built_in)
        calls, text = self._certain_hand_off() or self._consult_and_summarise(self.flow.current)
        calls = self._follow_hand_offs(calls)
        if not calls:
            return self._from_prose(text)
        words = Words(self.text, self.guards.lexicon, today, self._facts, self._earlier)
        for name, value in leaves([call for call in calls if call not in self.built_in.calls]):
            # Arguments are read back, so they could carry a claim past the guard on prose.
            if is_free_text(value) and name not in self.guards.quotes and not self._may_repeat(value, words):
                self._mark(Outcome.REPLACED)
                return self._fallback()
        reading = Vetting(self.flow, self.guards, words, self.built_in).reading(calls)
        if reading.guess:
            self._mark(Outcome.ASKED_FIRST)
        return reading

    def _certain_hand_off(self) -> tuple[list[Tool], str] | None:
        """When code is sure that the whole message is one other step's, asking this step first only costs a call."""
        flow, calls = self.flow, self.built_in.calls
        if self.built_in.guess or flow.has_ended or any(call.binding for call in calls):
            return None
        owner, *others = {flow.owners[type(call)] for call in calls} or [type(flow.current)]
        if others or not issubclass(owner, Step) or isinstance(flow.current, owner):
            return None
        return [HandOff(step=owner.name)], ""

    def _may_repeat(self, value: str, words: Words) -> bool:
        return words.quotes(value) or prose.is_harmless(value.replace("_", " "), self.guards.claims)

    def _from_prose(self, text: str) -> Reading:
        if not text:
            return self.built_in
        # Its words never take the place of an answer, an offer or a reply that code has ready.
        has_reply = self.built_in.guess or self.guards.has_own_reply(self.built_in)
        if has_reply or not prose.is_harmless(text, self.guards.claims, answering=self.text):
            self._mark(Outcome.REPLACED)
            return self._fallback()
        # If the model only chatted over an answer, the user must not be left thinking that it was taken.
        answers = tuple(call for call in self.built_in.calls if not call.aside and call != Accept())
        if not answers:
            return Reading(prose=text)
        self._mark(Outcome.REPLACED)
        return Reading(guess=tuple(call for call in answers if not call.binding) or answers)

    def _fallback(self) -> Reading:
        if is_understood(self.built_in):
            return self.built_in
        can_ask = AskPerson in self.flow.owners
        return Reading(prose=NO_RELIABLE_ANSWER, offers=(AskPerson(question=self.text),) if can_ask else ())

    def _mark(self, outcome: Outcome) -> None:
        for row in self._used_calls:
            row.outcome = outcome

    def _recall(self, step: Step[Any]) -> memory.Recollection:
        recollection = memory.Recollection() if self.expired else memory.recall(self.session, self.flow, step.memory)
        self._earlier += [message.text for message in recollection.messages if message.role == Message.Role.USER]
        release_connection()
        return recollection

    def _consult_and_summarise(self, step: Step[Any]) -> tuple[list[Tool], str]:
        recollection = self._recall(step)
        older = memory.due_for_summary(self.flow, step.memory, recollection)
        if not older:
            return self._consult(step, recollection)
        # The summary is for later turns, so it is written alongside and adds nothing to this one's wait.
        with ThreadPoolExecutor(1) as pool:
            summarising = pool.submit(memory.summarise, self.caller, step.name, recollection.summary, older)
            try:
                return self._consult(step, recollection)
            finally:
                if compacted := summarising.result():
                    self.flow.position.memory[step.memory] = compacted

    def _follow_hand_offs(self, calls: list[Tool]) -> list[Tool]:
        followed: list[Tool] = []
        hand_offs = 0
        for call in calls:
            if not isinstance(call, HandOff):
                followed.append(call)
            elif (hand_offs := hand_offs + 1) <= MOST_HAND_OFFS:
                self._handed_off = True
                step = cast(Step[Any], self.flow.steps[call.step])
                followed += self._consult(step, self._recall(step))[0]
            else:
                raise Failure(Outcome.UNREADABLE)
        return followed

    def _consult(self, step: Step[Any], recollection: memory.Recollection) -> tuple[list[Tool], str]:
        """The calls that the model makes at this step, or else its words."""
        from enrollment.interpreters.model import client

        tools = prompts.tools_of(self.flow, step)
        shared_facts = prompts.as_json({"steps": prompts.step_titles(self.flow), **self.guards.facts(self.flow)})
        facts = prompts.facts_of(step)
        # The summary is a model's writing, so it does not count as a fact when arguments are traced.
        self._facts += shared_facts + prompts.as_json(facts)
        situation = prompts.situation(self.flow, step, recollection.summary)
        if question := situation.get("open_question"):
            situation["open_question"] = memory.without_amounts(question)
        step_facts = prompts.as_json(facts | situation)
        request = Request(
            prompts.instructions(self.prompt_folder, step.name, shared_facts, step_facts),
            (*recollection.conversation(), Said("user", self.text)),
            tuple(client.schema(tool, name) for name, tool in tools.items()),
            temperature=step.temperature,
        )
        for _ in range(2):
            answer, row = self.caller.ask(request, tier=step.tier, step=step.name, purpose=ModelCall.Purpose.READ)
            if len(answer.calls) > MOST_CALLS or any(call.name not in tools for call in answer.calls):
                row.outcome = Outcome.UNKNOWN_TOOL
                break
            calls, complaint = _validated(answer, tools)
            if not complaint:
                self._used_calls.append(row)
                return calls, "" if calls else answer.text
            row.outcome = Outcome.INVALID_ARGUMENTS
            # As plain text, since a replayed call would need its reasoning item, and the same model to read it.
            request = replace(request, messages=(*request.messages, Said("developer", complaint)))
        raise Failure(Outcome(row.outcome))


def _validated(answer: ModelReply, tools: dict[str, type[Tool]]) -> tuple[list[Tool], str]:
    calls, faults = [], []
    for name, arguments in dict.fromkeys(answer.calls):
        try:
            calls.append(tools[name].model_validate_json(arguments or "{}"))
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, each['loc'])) or 'arguments'}: {each['msg']}" for each in error.errors())
            faults.append(f"You called {name} with {arguments[:500]}, which is invalid ({'; '.join(causes)[:500]}).")
    return calls, " ".join([*faults, "No call was made. Read the user's last message again."]) if faults else ""
