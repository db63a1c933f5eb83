"""Ways to steer a conversation, written once for every step of every flow."""

from enrollment.engine.markdown import escape, listing
from enrollment.engine.outcomes import Ask, Go, Outcome, Refuse, Reply
from enrollment.engine.steps import BaseFlow, Handler, Step, handles
from enrollment.engine.tools import Aside, ShortText, Tool


class Accept(Tool):
    """The user says yes to what was just proposed, and nothing more."""

    binding = True

    def describe(self, flow: BaseFlow) -> str:
        return "Yes"


class Decline(Aside):
    """The user says no to what was just proposed."""

    def describe(self, flow: BaseFlow) -> str:
        return "No"


class Greet(Aside):
    """The user says hello, or asks for help in general."""


class Thank(Aside):
    """The user only says thanks or acknowledges."""


class Repeat(Aside):
    """The user wants the question again."""


class ShowSummary(Aside):
    """The user asks what they have chosen so far."""


class StopForNow(Aside):
    """The user wants to stop and come back later."""


class AskPerson(Aside):
    """The user wants a human. `question` is what they want to ask, in their own words, if they said."""

    question: str | None = None

    def describe(self, flow: BaseFlow) -> str:
        return f"Ask {flow.staff}: {self.question}" if self.question else f"Ask {flow.staff}"


class GoBack(Tool):
    """The user wants the previous step."""


class Revisit(Tool):
    """The user wants to change an earlier step's answer, and has not said to what."""

    step: ShortText

    def describe(self, flow: BaseFlow) -> str:
        step = flow.steps.get(self.step)
        return f"Change: {step.heading()}" if isinstance(step, Step) else "Change an answer"


class Undo(Tool):
    """The user takes back their last change."""

    def describe(self, flow: BaseFlow) -> str:
        described = flow.position.undo[-1].described if flow.position.undo else []
        return f"Undo {listing(f'“{each}”' for each in described)}".strip()


class StartOver(Tool):
    """The user wants to begin again. They are asked to confirm."""


class ClearAnswers(Tool):
    """The confirmed form of StartOver."""

    binding = True

    def describe(self, flow: BaseFlow) -> str:
        return "Start over"


class Repairs(Handler):
    @handles(Accept)
    def accept(self, call: Accept) -> Outcome:
        # The turn swaps a yes for the calls proposed, so this is a yes to nothing.
        return Reply("I haven't changed anything.")

    @handles(Decline)
    def decline(self, call: Decline) -> Outcome:
        return Reply("All right, I haven't changed anything.")

    @handles(Greet)
    def greet(self, call: Greet) -> Outcome:
        return Reply("Hello! I'm glad to help.")

    @handles(Thank)
    def thank(self, call: Thank) -> Outcome:
        return Reply("Glad to help.")

    @handles(Repeat)
    def repeat(self, call: Repeat) -> Outcome:
        self.flow.position.show_afresh()
        return Reply("Here it is again.")

    @handles(ShowSummary)
    def summarise(self, call: ShowSummary) -> Outcome:
        return Reply(self.flow.summary())

    @handles(StopForNow)
    def stop(self, call: StopForNow) -> Outcome:
        return Reply(self.flow.farewell(), final=True)

    @handles(AskPerson)
    def ask_person(self, call: AskPerson) -> Outcome:
        return self.flow.ask_person(call.question or "")

    @handles(GoBack)
    def go_back(self, call: GoBack) -> Outcome:
        previous = self.flow.previous_step()
        return Go(previous.name, "Going back.") if previous else Reply("This is the first step.")

    @handles(Revisit)
    def revisit(self, call: Revisit) -> Outcome:
        step = self.flow.steps.get(call.step)
        if not isinstance(step, Step) or not self.flow.may_visit(step):
            title = step.title if isinstance(step, Step) else call.step
            return Refuse(f"I can't open “{escape(title)}” from here. Let's finish this step first.")
        return Go(step.name)

    @handles(Undo)
    def undo(self, call: Undo) -> Outcome:
        if not self.flow.position.undo:
            return Reply("There is nothing to undo.")
        snapshot = self.flow.position.undo.pop()
        self.flow.restore(snapshot)
        undone = listing(f"“{escape(each)}”" for each in snapshot.described) or "your last change"
        return Go(snapshot.step, f"I've undone {undone}.")

    @handles(StartOver)
    def start_over(self, call: StartOver) -> Outcome:
        return Ask("Shall I clear the answers in this conversation and start over?", (ClearAnswers(),))

    @handles(ClearAnswers)
    def clear(self, call: ClearAnswers) -> Outcome:
        self.flow.clear()
        return Go(self.flow.step_classes[0].name, "I've cleared your answers.")
