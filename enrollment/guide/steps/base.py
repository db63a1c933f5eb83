"""What the enrollment steps share."""

from typing import TYPE_CHECKING, ClassVar

from enrollment.engine import Go, Outcome, Refuse, Step, Tool
from enrollment.engine.steps import StateT
from enrollment.guide.presenter.refusals import refusal
from policy.rules import life_events
from policy.rules.case import Case
from policy.rules.codes import Benefit
from policy.rules.elections import Elections
from policy.rules.refusals import Refused

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow


class BenefitsStep(Step[StateT]):
    flow: "BenefitsFlow"

    @property
    def case(self) -> Case:
        return self.flow.case

    @property
    def elections(self) -> Elections:
        return self.flow.elections

    def answer(self) -> str:
        """The step's answer so far, in plain text, for the side panel."""
        return ""


class ElectionStep(BenefitsStep[StateT]):
    """A step whose answer is part of the record.

    State holds what the employee said. Whether it still holds is worked out afresh on each turn, so no
    correction has to know which other answers it upsets.
    """

    #: The benefits that it decides.
    benefits: ClassVar[tuple[Benefit, ...]] = ()

    def state_from(self, held: Elections) -> StateT:
        """The state that would have produced these elections."""
        raise NotImplementedError

    def state_for_new_year(self, last_year: Elections) -> StateT:
        return self.state_from(last_year)

    def add_to(self, elections: Elections) -> Elections:
        """Add the answers that still hold to the earlier steps' own. Check each with `flow.still_holds`."""
        raise NotImplementedError

    def initial_state(self) -> StateT:
        held = self.case.held if self.flow.has_case else None
        return self.state_from(held) if held else super().initial_state()

    def is_complete(self) -> bool:
        return all(self.elections.choice(benefit) is not None for benefit in self.benefits)

    def is_ready(self) -> bool:
        return self.flow.knows_household

    def handle(self, call: Tool) -> Outcome:
        """A refused answer leaves nothing behind, even if the handler had saved some of it."""
        before = dict(self.flow.saved)
        try:
            outcome = super().handle(call)
            if self.flow.saved != before:
                life_events.check(self.case, self.elections)
                self.flow.pin_request()
        except Refused as refused:
            self.flow.roll_back(before)
            return Refuse(refusal(refused))
        return outcome

    def onward(self, text: str) -> Go:
        return Go(self.flow.next_step(after=self), text)

    def answer(self) -> str:
        rows = [row for row in self.flow.rows() if row.benefit in self.benefits]
        return "; ".join(
            row.choice if len(self.benefits) == 1 else f"{row.benefit.label}: {row.choice}" for row in rows
        )
