"""A sandwich counter: the smallest flow that uses every part of the engine."""

from dataclasses import dataclass

from enrollment.engine import (
    Aside,
    Ask,
    Effect,
    EndStep,
    Flow,
    Go,
    Handler,
    Handover,
    LogicStep,
    Position,
    Reading,
    Refuse,
    Reply,
    State,
    Stay,
    Step,
    Tool,
    Turn,
    derived,
    handles,
)
from enrollment.engine.repairs import Repairs


class ChooseBread(Tool):
    kind: str


class ChooseUsual(Tool):
    pass


class AddFilling(Tool):
    name: str

    def describe(self, flow):
        return f"Add {self.name}"


class Finish(Tool):
    pass


class Pay(Tool):
    binding = True


class OrderAnother(Tool):
    pass


class AskHours(Aside):
    pass


class Bill(Handover):
    fillings: int


@dataclass(frozen=True)
class Sale(Effect):
    total: int


@dataclass(frozen=True)
class MissedSale(Effect):
    final = False

    kind: str


class BreadState(State):
    kind: str = ""


class BreadStep(Step[BreadState]):
    name, title, memory, clears_memory = "bread", "Bread", "counter", False

    def question(self):
        return "Which bread?"

    def example(self):
        return "Rye or white."

    def is_complete(self):
        return bool(self.state.kind)

    @handles(ChooseBread)
    def choose(self, call):
        if call.kind not in ("rye", "white"):
            return Refuse(f"We have no {call.kind}.", (ChooseBread(kind="rye"),), (MissedSale(call.kind),))
        self.save(kind=call.kind)
        return Go("filling", f"Bread: {call.kind}.")

    @handles(ChooseUsual)
    def usual(self, call):
        self.save(kind="rye")
        return Go("filling", "The usual.", hand=AddFilling(name="ham"))


class FillingState(State):
    names: tuple[str, ...] = ()


class FillingStep(Step[FillingState]):
    name, title, memory = "filling", "Fillings", "kitchen"

    def is_ready(self):
        return self.flow[BreadStep].is_complete()

    def introduction(self):
        return "Now the fillings."

    def disclosure(self):
        return f"Each filling is ${self.flow.price}."

    def question(self):
        return "Which filling?"

    def leave(self):
        return "" if self.state.names else "No fillings, then."

    @handles(AddFilling)
    def add(self, call):
        if call.name == "ghost pepper":
            return Ask("That is hot. Will chili do?", (AddFilling(name="chili"),))
        self.save(names=(*self.state.names, call.name))
        return Stay(f"Added {call.name}.")

    @handles(Finish)
    def finish(self, call):
        return Go("pricing", hand=Bill(fillings=len(self.state.names)))


class PricingState(State):
    fillings: int = 0


class PricingStep(LogicStep[PricingState]):
    name = "pricing"

    @handles(Bill)
    def bill(self, call):
        self.save(fillings=call.fillings)
        return Stay()

    def run(self):
        return Go("till", "Priced.") if self.state.fillings else Go("filling", "It needs a filling.")


class TillStep(Step[State]):
    name, title, memory, consent_question = "till", "Till", "till", "Shall I charge you?"

    def is_ready(self):
        return bool(self.flow[PricingStep].state.fillings)

    def disclosure(self):
        return f"Total: ${self.flow.total()}."

    def question(self):
        return "Ready to pay?"

    @handles(Pay)
    def pay(self, call):
        if not self.flow.has_seen(self):
            return Stay("The total has changed.")
        return Go("done", "Paid.", effects=(Sale(self.flow.total()),))


class DoneStep(EndStep[State]):
    name, title, reopened_by = "done", "Done", (OrderAnother,)

    def question(self):
        return "You have paid."

    @handles(OrderAnother)
    def another(self, call):
        return Go("bread")


class Signs(Handler):
    @handles(AskHours)
    def hours(self, call):
        return Reply("We close at five.")


class Sandwich(Flow):
    step_classes = (BreadStep, FillingStep, PricingStep, TillStep, DoneStep)
    shared = (Repairs, Signs)
    staff = "the manager"
    price, sold_out, sums = 2, "", 0

    @derived
    def total(self):
        self.sums += 1
        return self.price * self[PricingStep].state.fillings

    def greeting(self):
        return "Welcome."

    def detour(self):
        if self.sold_out and self[BreadStep].state.kind == self.sold_out:
            self.discard(["bread"])
            return Go("bread", f"We have run out of {self.sold_out}.")
        return None


RYE, HAM = ChooseBread(kind="rye"), AddFilling(name="ham")


class Counter:
    """Takes turns as the turn service does: each on a new flow, loaded from what the last one stored."""

    def __init__(self):
        self.world = {}
        self.flow = Sandwich()
        self.turn = Turn(self.flow).open()

    def take(self, *calls, expired=False, **reading):
        position = Position.model_validate_json(self.flow.position.model_dump_json(exclude_defaults=True))
        self.flow = Sandwich(position, self.flow.saved)
        vars(self.flow).update(self.world)
        self.turn = Turn(self.flow).take(Reading(calls=calls, **reading), expired=expired)
        return self.reply

    def to_till(self):
        for call in (RYE, HAM, Finish()):
            self.take(call)
        return self

    @property
    def reply(self):
        return [part.text for part in self.turn.parts]

    @property
    def step(self):
        return self.flow.position.step

    @property
    def fillings(self):
        return self.flow[FillingStep].state.names

    @property
    def buttons(self):
        return [control.call for control in self.flow.controls()]
