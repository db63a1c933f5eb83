"""Whatever two customers call, in whatever order, the shop's rules hold."""

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from enrollment import turns
from enrollment.engine import repairs
from examples.support_case import tools
from examples.support_case.models import Refund
from examples.support_case.rules import APPROVAL_LIMIT
from tests.support_case.customer import BOTTLES, CLOTHES, SMALL_JACKET, TORN_JACKET, TORN_LAYERS, WATCH, Customer

also = st.sampled_from([None, True])
returns = {
    "item": st.sampled_from([None, "jacket", "layers", "watch", "hat", "tent"]),
    "reason": st.sampled_from([None, "damaged", "other"]),
    "quantity": st.sampled_from([None, None, 1]),
    "also": also,
}
disputes = {"charge": st.sampled_from([None, "CH-88301", "88422"]), "complaint": st.sampled_from([None, "other"])}
plain = [tools.ConfirmRefund, tools.DeclineRefund, tools.DropRequest, tools.CloseCase, tools.ShowOrder]
plain += [repairs.Accept, repairs.GoBack, repairs.Undo, repairs.StartOver, repairs.ShowSummary]
calls = st.one_of(
    st.sampled_from([CLOTHES, WATCH, BOTTLES, tools.VerifyOrder(order_number="NW-100517")]),
    st.sampled_from([SMALL_JACKET, TORN_JACKET, TORN_LAYERS, tools.ConfirmRefund(), repairs.Undo()]),
    st.sampled_from([tool() for tool in plain]),
    st.builds(repairs.Revisit, step=st.sampled_from(["triage", "returns", "approval", "billing"])),
    *(st.builds(tool, **returns) for tool in (tools.StartReturn, tools.DescribeReturn, tools.ConsiderReturn)),
    *(st.builds(tool, **disputes, also=also) for tool in (tools.StartDispute, tools.DescribeDispute)),
)


def test_a_large_refund_is_made_only_as_shown_and_on_a_yes(shop):
    @settings(max_examples=15)
    @given(st.lists(st.tuples(st.sampled_from([0, 0, 0, 1]), calls), min_size=8, max_size=16))
    def play(script):
        with transaction.atomic():
            customers = [Customer(CLOTHES), Customer(CLOTHES)]
            for who, call in script:
                customer, before = customers[who], list(Refund.objects.values_list("pk", flat=True))
                shown = customer.result.flow.pending
                assert customer.send(call)
                flow = customer.result.flow
                assert customer.result.status is turns.Status.TAKEN
                assert flow.controls() or flow.has_ended
                assert (customer.step == "approval") is (flow.pending is not None)
                for refund in Refund.objects.exclude(pk__in=before):
                    assert refund.id in customer.reply
                    if refund.amount > APPROVAL_LIMIT or refund.fee:
                        assert (call, refund.amount) == (tools.ConfirmRefund(), shown.total)
            transaction.set_rollback(True)

    play()
