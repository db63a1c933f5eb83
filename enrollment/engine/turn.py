"""One turn: apply a reading to a flow, and compose the reply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from enrollment.engine.flow import Flow
from enrollment.engine.markdown import changes, digest, escape, folded, paragraphs, sentences
from enrollment.engine.outcomes import Ask, Effect, Go, Outcome, Refuse, Reply
from enrollment.engine.position import Memory, OpenOffer, Snapshot
from enrollment.engine.repairs import Accept, Decline, Revisit, Undo
from enrollment.engine.steps import EndStep, Handler, LogicStep, Step
from enrollment.engine.tools import Handover, StoredCall, Tool

UNDO_DEPTH = 5
MOST_DEFERRED = 8
MISSES_BEFORE_FORM = 2


@dataclass(frozen=True)
class Reading:
    """What an interpreter made of one message. With nothing set, it was not understood."""

    #: Applied in order.
    calls: tuple[Tool, ...] = ()
    #: The best reading of what could not be accounted for. It is offered as "Did you mean...?" and not applied.
    guess: tuple[Tool, ...] = ()
    #: Alternatives, shown as one button each.
    offers: tuple[Tool, ...] = ()
    #: Markdown to show, with the user's own words escaped.
    prose: str = ""
    #: The prose is a clarifying question, which stands in for the open one.
    asks: bool = False
    #: The prose explains a failure to understand, so it counts towards leading with the form.
    missed: bool = False
    #: The calls are one press of a button. If one is not taken, nor are the rest, and the step stays open.
    pressed: bool = False


@dataclass(frozen=True)
class Part:
    """A piece of a reply. Only its own namespace's memory ever holds it."""

    text: str
    namespace: str = ""


class Turn:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.position = flow.position
        self.parts: list[Part] = []
        self.effects: list[Effect] = []
        flow.effects = self.effects
        #: The replies to what the user asked.
        self.answers: list[Reply] = []
        #: The memory that the user's message belongs to: that of the step which acted on it.
        self.namespace = flow.current.memory
        self._namespaces_used: set[str] = set()
        #: How many of the reading's calls were made without a refusal, counting from the first.
        self.taken = 0
        self._saved_before = dict(flow.saved)
        self._step_before = flow.position.step
        self._deferred_before = flow.position.deferred
        self._refused = False
        self._asks_question = True
        self._undid = False
        self._described: list[str] = []
        self._disclosed: set[str] = set()

    @property
    def reply(self) -> str:
        return paragraphs(*(part.text for part in self.parts))

    @property
    def changed_steps(self) -> list[str]:
        before, after = self._saved_before, self.flow.saved
        return [name for name in self.flow.steps if before.get(name) != after.get(name)]

    def open(self) -> "Turn":
        """The first message of a conversation."""
        self._say(self.flow.greeting())
        self._close(entered=True)
        return self

    def take(self, reading: Reading, *, notice: str = "", expired: bool = False) -> "Turn":
        """If the session had `expired`, memory and any consent are dropped before anything else."""
        position = self.position
        position.turn += 1
        proposal = [] if expired else self.flow.revive(position.proposal)
        position.proposal, position.offers, position.asked = [], [], ""
        self._say(notice)
        if expired and not self.flow.has_ended:
            self.flow.forget()
            position.show_afresh()
            self._say(self.flow.welcome_back())
        self._detour()

        accepted = proposal and reading.calls == (Accept(),) and not reading.guess
        calls = proposal if accepted else list(reading.calls)
        if expired or len(calls) + len(reading.guess) > 1:
            calls = self._without_consent(calls)
        if not accepted and position.unanswered and self._is_consent([*calls, *reading.guess]):
            self._offer_again(position.unanswered)
            calls, reading = [], replace(reading, calls=(*reading.calls, *reading.guess), guess=())
        self._apply(calls, stops=reading.pressed)
        self._detour()
        self._answer_in_words(reading)
        self._remember_offer()

        if len(self._namespaces_used) == 1:
            self.namespace = self._namespaces_used.pop()
        elif self._namespaces_used:
            self.namespace = ""
        self._remember_for_undo()
        position.stalled = self._refused or self._undid or any(x.aside for x in calls) or not self.changed_steps
        self._close(entered=position.step != self._step_before)
        return self

    def _apply(self, calls: Sequence[Tool], *, stops: bool) -> None:
        step = self.position.step
        for call in _each_once(calls):
            self._dispatch(call)
            self.taken += not self._refused
            if stops and len(calls) > 1 and (self._refused or self.position.proposal):
                self.position.step = step
                return
            self._resume_deferred()

    @staticmethod
    def _is_consent(calls: Sequence[Tool]) -> bool:
        return bool(calls) and all(call.binding and not isinstance(call, Accept) for call in calls)

    def _offer_again(self, offer: OpenOffer) -> None:
        self._say("I haven't confirmed anything yet, because this is still open.")
        self._follow(Ask(offer.question or "Do you want this first?", tuple(self.flow.revive(offer.proposal))), None)
        self.position.offers = list(offer.offers)

    def _remember_offer(self) -> None:
        """What a refusal offers is only a way on: the refusal has said plainly that nothing changed."""
        position = self.position
        offered = self.flow.revive(position.proposal if self._refused else [*position.proposal, *position.offers])
        if not all(call.aside or call.binding or isinstance(call, Revisit) for call in offered):
            position.unanswered = OpenOffer(question=position.asked, proposal=position.proposal, offers=position.offers)

    def _without_consent(self, calls: Sequence[Tool]) -> list[Tool]:
        if any(call.binding and not isinstance(call, Accept) for call in calls) and not self.flow.has_ended:
            self._say("I haven't confirmed anything yet, so that you can check it first.")
        return [call for call in calls if not call.binding]

    def _dispatch(self, call: Tool) -> None:
        if isinstance(call, Handover):
            raise TypeError(f"Only a step can make the call {call.tool_name}.")
        owner, current = self.flow.owner_of(call), self.flow.current
        if isinstance(current, EndStep) and not call.aside and not isinstance(call, current.reopened_by):
            return
        if isinstance(call, Decline) or not (call.aside or isinstance(call, Accept)):
            self.position.unanswered = None
        parts, shown = list(self.parts), dict(self.position.shown)
        if isinstance(owner, Step) and not call.aside and not call.binding:
            if excuse := owner.postpones(call):
                self._defer(call, owner, excuse)
                return
            if owner is current or owner.name not in self.position.shown:
                self._disclose(owner)
        self._undid |= isinstance(call, Undo)
        # Described first, as the call may remove what it names.
        described, saved = "" if call.aside else call.describe(self.flow), dict(self.flow.saved)
        outcome = owner.handle(call)
        if isinstance(outcome, Refuse) and owner is not current:
            # Another step's disclosure would only bury the refusal.
            self.parts, self.position.shown = parts, shown
        if described and self.flow.saved != saved:
            self._described.append(described)
        if isinstance(owner, Step):
            self._namespaces_used.add(owner.memory)
        if isinstance(outcome, Reply):
            call = outcome.stands_for or call
            self.answers += [outcome] if outcome.found else []
        self.position.last_call = StoredCall.of(call)
        self.position.last_call_refused = isinstance(outcome, Refuse)
        self._follow(outcome, owner)

    def _defer(self, call: Tool, owner: Step[Any], excuse: str) -> None:
        stored = StoredCall.of(call)
        others = [other for other in self.position.deferred if other != stored]
        self.position.deferred = [*others, stored][-MOST_DEFERRED:]
        self._namespaces_used.add(owner.memory)
        self._described.append(call.describe(self.flow))
        if all(part.text != excuse for part in self.parts):
            self._say(excuse, owner)

    def _resume_deferred(self) -> None:
        while not self.flow.has_ended:
            waiting = self.flow.revive(self.position.deferred)
            ready = [call for call in waiting if self._can_take(call)]
            if not ready:
                return
            waiting.remove(ready[0])
            self.position.deferred = [StoredCall.of(call) for call in waiting]
            self._dispatch(ready[0])

    def _can_take(self, call: Tool) -> bool:
        owner = self.flow.owner_of(call)
        return isinstance(owner, Step) and not owner.postpones(call)

    def _detour(self) -> None:
        if outcome := self.flow.detour():
            self._follow(outcome, None)

    def _follow(self, outcome: Outcome, owner: Handler | None) -> None:
        if isinstance(outcome, Ask):
            # A yes can answer only the last question, so an earlier one is not left standing beside it.
            self.parts = [part for part in self.parts if part.text != self.position.asked]
            self.position.asked = outcome.text
            self.position.proposal = [StoredCall.of(call) for call in outcome.calls]
            self._asks_question = False
        else:
            self.effects += outcome.effects
        self._say(outcome.text, owner)
        if isinstance(outcome, Refuse | Reply):
            self.position.offers += [StoredCall.of(call) for call in outcome.offers]
        self._refused |= isinstance(outcome, Refuse)
        if isinstance(outcome, Reply) and outcome.final:
            self._asks_question = False
        if isinstance(outcome, Go):
            self._go(outcome)

    def _go(self, outcome: Go) -> None:
        target = self.flow.steps[outcome.step]
        if not isinstance(target, LogicStep) and target.name != self.position.step:
            left = self.flow.current
            self._say(left.leave(), left)
            self.position.step = target.name
        if outcome.hand:
            owner = self.flow.owner_of(outcome.hand)
            self._follow(owner.handle(outcome.hand), owner)
        if isinstance(target, LogicStep):
            self._follow(target.run(), target)

    def _answer_in_words(self, reading: Reading) -> None:
        position = self.position
        self._say(reading.prose, self.flow.current)
        if reading.asks and position.step == self._step_before:
            self._asks_question, position.asked = False, position.asked or reading.prose
        position.offers += [StoredCall.of(call) for call in reading.offers]
        if reading.guess and not self.flow.has_ended:
            meant = "; ".join(escape(call.describe(self.flow)) for call in reading.guess)
            only_consent = all(call.binding for call in reading.guess)
            question = (
                self.flow.current.ask_consent(reading.guess[0]) if only_consent else f"Did you mean: **{meant}**?"
            )
            self._follow(Ask(question, reading.guess), None)

        understood = reading.calls or reading.guess or (reading.prose and not reading.missed)
        position.misses = 0 if understood else position.misses + 1
        if understood or self.flow.has_ended:
            return
        if position.misses >= MISSES_BEFORE_FORM:
            self._say(
                f"I'm not following, sorry. The buttons and form below always work, or ask for {self.flow.staff}."
            )
        elif not reading.prose:
            self._say(sentences("I didn't catch that, so nothing has changed.", self.flow.current.example()))

    def _remember_for_undo(self) -> None:
        position = self.position
        if any(effect.final for effect in self.effects):
            position.undo = []
        elif not self._undid and ((changed := self.changed_steps) or position.deferred != self._deferred_before):
            states = {name: self._saved_before.get(name) for name in changed}
            snapshot = Snapshot(
                step=self._step_before, states=states, deferred=self._deferred_before, described=self._described
            )
            position.undo = [*position.undo, snapshot][-UNDO_DEPTH:]

    def _close(self, *, entered: bool) -> None:
        step, position = self.flow.current, self.position
        if entered:
            if step.clears_memory and step.memory:
                position.memory[step.memory] = Memory(since=position.turn)
            if step.name not in self._disclosed:
                position.shown.pop(step.name, None)
            position.revisiting = step.is_complete()
            self._say(self.flow.why_here(), step)
            self._say(step.introduction(), step)
        self._disclose(step)
        if self._asks_question and not (entered and self.flow.has_ended):
            self._say(step.question(), step)
        if self._refused and digest(self.reply) == position.last_reply:
            self.parts.insert(0, Part(f"That still won't work. If you're stuck, you can ask for {self.flow.staff}."))
        position.last_reply = digest(self.reply)

    def _disclose(self, step: Step[Any]) -> None:
        if self.flow.has_seen(step):
            return
        whole, title, earlier = step.disclosure(), step.recap_title(), self.position.shown_text.pop(step.name, "")
        self._say(paragraphs(changes(earlier, whole), folded(title, whole)) if title and earlier else whole, step)
        self._disclosed.add(step.name)
        self.position.shown[step.name] = digest(whole)
        if title:
            self.position.shown_text[step.name] = whole

    def _say(self, text: str | None, owner: Handler | None = None) -> None:
        if text:
            self.parts.append(Part(text, owner.memory if isinstance(owner, Step) else ""))


def _each_once(calls: Sequence[Tool]) -> list[Tool]:
    return [call for index, call in enumerate(calls) if call not in calls[:index]]
