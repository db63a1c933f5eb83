from enrollment.engine import Handler, Outcome, Reply, handles

from .. import presenter
from ..case import SupportCase
from ..tools import ExplainPolicy, ShowOrder


class Help(Handler):
    """Questions that are answered at every step."""

    flow: SupportCase

    @handles(ShowOrder)
    def show_order(self, call: ShowOrder) -> Outcome:
        if not self.flow.is_verified:
            return Reply("I can show an order only once I know that it's yours.")
        return Reply(presenter.order_details(self.flow.order))

    @handles(ExplainPolicy)
    def explain_policy(self, call: ExplainPolicy) -> Outcome:
        return Reply(presenter.policy())
