from typing import Any

from enrollment.engine import Ask, Button, Control, Go, Outcome, Refuse, Stay, handles
from enrollment.engine.markdown import escape, listing

from .. import presenter
from ..orders import Line, Reason
from ..states import ADJUDICATE, RETURNS, ReturnsState
from ..tools import CloseCase, DescribeReturn, DropRequest
from .base import Adjudicate, NoteDenial, SupportStep

LONGEST_NAME_IN_WORDS = 4


class ReturnsStep(SupportStep[ReturnsState]):
    """Collects an item and a reason. Whether the item can go back is not its to say."""

    name = RETURNS
    title = "Return an item"
    memory = "support-returns"

    @property
    def returned_line_ids(self) -> list[int]:
        """Read from the order, since a copy in this session would miss what another one returned."""
        return list(self.flow.order.returned)

    def is_ready(self) -> bool:
        return self.flow.is_verified

    def question(self) -> str:
        if line := self.flow.returning:
            return f"Why are you returning the {presenter.item(line)}?"
        asked = "Which item would you like to return?" if self._lines_left() else "What else can I help with?"
        return f"{asked} If there's nothing more, say “that's all”." if self.flow.has_outcome else asked

    def example(self) -> str:
        if self.flow.returning:
            return "It may not fit, say, or be damaged, or not be what you ordered."
        return f"This order has {presenter.items(self.flow.order)}."

    def controls(self) -> list[Control]:
        if self.flow.returning:
            choices = [
                Button(label.capitalize(), DescribeReturn(reason=why)) for why, label in presenter.REASONS.items()
            ]
            return [*choices, Button("Never mind", DropRequest(), style="quiet")]
        lines = self._lines_left()
        return [
            *(Button(line.name, DescribeReturn(item=line.name), f"Quantity: {line.quantity}") for line in lines),
            Button("Something else", DropRequest(), style="quiet"),
            *([Button("That's all", CloseCase(), style="quiet")] if self.flow.has_outcome else []),
        ]

    def facts(self) -> dict[str, Any]:
        line = self.flow.returning
        return {"items": [line.name for line in self.flow.order.lines], "item_chosen": line.name if line else None}

    def leave(self) -> None:
        if self.state.line_id:
            self.drop_queue()
        self.save(line_id=None, reason=None)

    @handles(DescribeReturn)
    def describe(self, call: DescribeReturn) -> Outcome:
        line = self.flow.line_meant(call.item)
        if call.item and not line:
            return Refuse(self._not_found(call.item))
        reason = call.reason or self._reason_given_for(line)
        if line and call.quantity not in (None, line.quantity):
            whole = DescribeReturn(item=line.name, reason=reason)
            text = f"A return covers the whole quantity ordered. Would you like to return the {presenter.item(line)}?"
            return Ask(text, (whole,))
        if line and reason:
            self.save(line_id=None, reason=None)
            return Go(ADJUDICATE, hand=Adjudicate(line=line, reason=reason))
        self.save(line_id=line.id if line else None, reason=reason)
        return Go(self.name)

    @handles(NoteDenial)
    def note_denial(self, call: NoteDenial) -> Outcome:
        self.save(last_denial=call.denial)
        return Stay(presenter.denied(call.denial, self.flow.order))

    def _lines_left(self) -> list[Line]:
        denial = self.state.last_denial
        settled = [*self.returned_line_ids, *([denial.line.id] if denial else [])]
        return [line for line in self.flow.order.lines if line.id not in settled]

    def _reason_given_for(self, line: Line | None) -> Reason | None:
        pending = self.flow.pending
        return pending.reason if pending and pending.line == line else self.state.reason

    def _not_found(self, item: str) -> str:
        order = self.flow.order
        if alike := order.lines_named(item):
            return f"That could be {listing((f'the {presenter.item(line)}' for line in alike), 'or')}."
        # A model may have filled in the name, so nothing long enough to be a sentence is repeated.
        named = f"The item “{escape(item)}”" if len(item.split()) <= LONGEST_NAME_IN_WORDS else "That item"
        return f"{named} is not on order {order.number}, which has {presenter.items(order)}."
