from typing import Any

from enrollment.engine import Button, Control, Go, Outcome, Refuse, handles
from enrollment.engine.markdown import listing, paragraphs
from policy.rules.money import dollars

from .. import presenter
from ..orders import Charge, Dispute, charge_id
from ..states import BILLING, ESCALATE, TRIAGE, BillingState, PartDispute
from ..tools import DescribeDispute, DropRequest
from .base import Escalate, SupportStep


class BillingStep(SupportStep[BillingState]):
    """Collects a complaint about a real charge. It decides nothing, so it has no credit to promise."""

    name = BILLING
    title = "Dispute a charge"
    memory = "support-billing"
    tier = "intake"

    def is_ready(self) -> bool:
        return self.flow.is_verified

    def introduction(self) -> str:
        order = self.flow.order
        return paragraphs(f"Here is what we charged for order {order.number}:", presenter.charges(order))

    def question(self) -> str:
        charge = self.flow.disputing
        return f"What's wrong with charge {charge.id}?" if charge else "Which charge would you like to dispute?"

    def example(self) -> str:
        if self.flow.disputing:
            return "It may be a duplicate, say, or the wrong amount, or one that you don't recognize."
        return f"You can say {listing((charge.id for charge in self.flow.order.charges), 'or')}."

    def controls(self) -> list[Control]:
        if self.flow.disputing:
            complaints = presenter.COMPLAINTS.items()
            choices = [Button(label.capitalize(), DescribeDispute(complaint=why)) for why, label in complaints]
        else:
            charges = self.flow.order.charges
            choices = [Button(each.id, DescribeDispute(charge=each.id), dollars(each.amount)) for each in charges]
        return [*choices, Button("Never mind", DropRequest(), style="quiet")]

    def facts(self) -> dict[str, Any]:
        charges = {charge.id: str(charge.amount) for charge in self.flow.order.charges}
        return {"charges": charges, "charge_chosen": self.state.dispute.charge}

    def leave(self) -> None:
        if self.state.dispute.charge:
            self.drop_queue()
        self.save(dispute=PartDispute())

    @handles(DescribeDispute)
    def describe(self, call: DescribeDispute) -> Outcome:
        order, so_far = self.flow.order, self.state.dispute
        charge = self._charge_meant(call.charge)
        if call.charge and not charge:
            real = listing(each.id for each in order.charges)
            return Refuse(
                f"{charge_id(call.charge) or 'That charge'} is not on order {order.number}, which has {real}."
            )
        self.save(dispute=PartDispute())
        if charge and (ticket := order.disputed.get(charge.id)):
            return Go(TRIAGE, f"Charge {charge.id} is already with our billing team, as ticket **{ticket}**.")
        complaint, details = call.complaint or so_far.complaint, call.details or so_far.details
        if charge and complaint:
            return Go(ESCALATE, hand=Escalate(dispute=Dispute(charge, complaint, details)))
        self.save(dispute=PartDispute(charge=charge.id if charge else None, complaint=complaint, details=details))
        return Go(self.name)

    def _charge_meant(self, named: str | None) -> Charge | None:
        order = self.flow.order
        if named:
            return order.charge(charge_id(named))
        return self.flow.disputing or (order.charges[0] if len(order.charges) == 1 else None)
