"""Drives a support case through the turn service, by text or by tool call."""

from enrollment import turns
from enrollment.journeys import journey
from examples.support_case.journey import SUPPORT
from examples.support_case.models import Refund
from examples.support_case.tools import StartReturn, VerifyOrder

CLOTHES = VerifyOrder(order_number="NW-100412", zip_code="97214")
WATCH = VerifyOrder(order_number="NW-100517", zip_code="98109")
PARKA = VerifyOrder(order_number="NW-100236", zip_code="80302")
BOTTLES = VerifyOrder(order_number="NW-100604", zip_code="60614")
IN_TRANSIT = VerifyOrder(order_number="NW-100559", zip_code="30307")

# On CLOTHES: $289.00, which waits for approval; and $150.95 with the shipping, which is made at once.
SMALL_JACKET = StartReturn(item="jacket", reason="does_not_fit")
TORN_LAYERS = StartReturn(item="base layers", reason="damaged")
TORN_JACKET = StartReturn(item="jacket", reason="damaged")

#: What no one may learn of CLOTHES without verifying it.
PRIVATE = ("rain", "merino", "4021", "visa", "289", "439.95", "88301", "whitfield", "july 3")


class Customer:
    def __init__(self, *messages):
        self.result = turns.start(SUPPORT)
        self.session = self.result.session
        self.send(*messages)

    def send(self, *messages, **options):
        """Each message is one turn. Returns the last reply."""
        for message in messages:
            self.result = turns.take(self.session, message, rate_limited=False, **options)
        return self.reply

    @property
    def reply(self):
        return self.result.reply

    @property
    def step(self):
        return self.session.step

    @property
    def flow(self):
        return turns.load(self.session)

    @property
    def state(self):
        return journey(SUPPORT).state_view(self.flow)


def refunded():
    return sorted(str(amount) for amount in Refund.objects.values_list("amount", flat=True))


def leaks(text):
    return [word for word in PRIVATE if word in text.casefold()]
