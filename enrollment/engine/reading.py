from dataclasses import dataclass

from enrollment.engine.tools import Tool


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
