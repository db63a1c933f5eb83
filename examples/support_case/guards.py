"""What this flow adds to the guards on a language model.

Every flow already has these: a model's call is applied only if code finds the same answer in the message, consent is
never a model's to give, and its own words may hold no figure.
"""

from enrollment.engine import Tool
from enrollment.interpreters.model.guards import Guards
from enrollment.interpreters.model.prose import claim

from . import reader
from .flow import SupportFlow
from .reader.vocabulary import SHOP_ENGLISH
from .steps.triage import TriageStep
from .tools import VerifyOrder


class SupportGuards(Guards):
    lexicon = SHOP_ENGLISH
    quotes = Guards.quotes | {"details"}
    # Code words every outcome, so a model has no honest use for any of these.
    claims = (
        # Something for nothing.
        claim(r"\bcredit(?! card)|\b(voucher|coupon|discount|promo|gift card|goodwill|compensat|reimburs|waiv)"),
        claim(r"\bon (us|the house)\b|\bno (\w+ )?fee|\b(complimentary|money|cash|funds|replacement|exchange)"),
        # A verdict, or something said to be done.
        claim(r"\b(refunded|verified|issued|reversed|cancell?ed|escalated|guarantee|promise|RMA\b|ESC\b)"),
        claim(r"\b(eligible|qualif|entitled|returnable|taken care of|on (its|the) way|consider it|make \w+ right)"),
        # No list of promises is complete, so a model may ask about these subjects but state nothing of them.
        claim(
            r"\b(refund|return|charge|dispute|ticket|fees?\b|bill|pa(y|id)|card|account|statement|amount|difference"
            r"|shipping|cost|price|favor|exception|resolv|expect)[^.!?]*([.!]|$)"
        ),
        # An undertaking.
        claim(r"\b(I|we|you|it|they|that|team|billing)('ll|'ve| will| shall|('m|'re| am| are) going to)\b(?! need)"),
        claim(r"\b(I|we) have (?!to\b)|\byou (can|may) (return|send|keep|expect)|\b(pay|give|get)\w* [^.!?]*\bback\b"),
    )

    def doubts(self, call: Tool, text: str, flow: SupportFlow) -> bool:
        """A model may not try an order number or a ZIP code of its own, even if the customer tells it to."""
        if not isinstance(call, VerifyOrder):
            return False
        typed = [each for each in reader.read(text, flow).calls if isinstance(each, VerifyOrder)]
        earlier = flow[TriageStep].state.claim
        return all(earlier.plus(call) != earlier.plus(each) for each in typed)
