from typing import Literal

from enrollment.engine import Go, LogicStep, Outcome, State, Stay, handles

from .. import rules
from ..case import SupportCase
from ..orders import Quote
from ..states import ADJUDICATE, APPROVAL, RETURNS
from .base import Adjudicate, HoldForApproval, NoteDenial, make_refund


class AdjudicateState(State):
    request: Adjudicate | None = None
    decision: Literal["denied", "needs_approval", "refunded"] | None = None
    adjudication: Quote | rules.Denial | None = None


class AdjudicateStep(LogicStep[AdjudicateState]):
    """Applies the windows, the fees and the limit of the chat's own authority."""

    name = ADJUDICATE
    flow: SupportCase

    @handles(Adjudicate)
    def receive(self, call: Adjudicate) -> Outcome:
        self.save(request=call)
        return Stay()

    def run(self) -> Outcome:
        request = self.state.request
        assert request, "Go here with `hand=Adjudicate(...)`."
        found = rules.adjudicate(self.flow.order, request.line, request.reason, self.flow.today)
        if isinstance(found, rules.Denial):
            self.save(decision="denied", adjudication=found)
            return Go(RETURNS, hand=NoteDenial(denial=found))
        if rules.needs_approval(found):
            self.save(decision="needs_approval", adjudication=found)
            return Go(APPROVAL, hand=HoldForApproval(quote=found))
        self.save(decision="refunded", adjudication=found)
        return make_refund(self.flow, found)
