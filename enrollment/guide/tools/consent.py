"""The calls that the review takes besides Submit."""

from enrollment.engine import Tool
from enrollment.engine.markdown import listing
from enrollment.guide.draft import Draft
from policy.rules.consent import WaiverReason


class AcknowledgeNotices(Tool):
    """The employee plainly says that they have read the notices that must be acknowledged."""

    binding = True

    def describe(self, flow: Draft) -> str:
        return f"I have read {listing(f'“{each.title}”' for each in flow.unacknowledged()) or 'the notices'}"


class GiveWaiverReason(Tool):
    """The employee says why they are waiving medical. `other_employer` includes a spouse's or a parent's plan."""

    reason: WaiverReason

    def describe(self, flow: Draft) -> str:
        return f"Why I'm waiving medical: {self.reason.phrase}"
