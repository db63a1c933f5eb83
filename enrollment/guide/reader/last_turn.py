"""What the last turn was about, which a short message may lean on."""

from functools import cached_property

from enrollment.engine import Tool
from enrollment.guide.draft import Draft
from enrollment.guide.tools import elections as tools
from enrollment.guide.tools.base import YearTool
from policy.rules.codes import DEPENDENT_CARE, HEALTH_ACCOUNTS, MEDICAL, WAIVED


class LastTurn:
    def __init__(self, flow: Draft) -> None:
        self._flow, position = flow, flow.position
        self.proposal, self.offers = tuple(flow.revive(position.proposal)), tuple(flow.revive(position.offers))
        self.made_an_offer = bool(position.proposal or position.offers)
        #: What it offered, or else what it did.
        self.calls = self.proposal or self.offers or tuple(flow.revive(filter(None, [position.last_call])))
        self.stalled = position.stalled
        #: The plan year that it named, if it saved nothing.
        self.year = next((each.plan_year for each in self.calls if isinstance(each, YearTool) and self.stalled), None)
        self.was_an_aside = any(call.aside for call in self.calls)
        #: The step's own question is not the last thing that was put to them.
        self.left_the_question = self.was_an_aside or self.made_an_offer or bool(position.asked)

    @cached_property
    def benefits(self) -> list[str]:
        return list(dict.fromkeys(code for call in self.calls for code in self._benefits_of(call)))

    def _benefits_of(self, call: Tool) -> list[str]:
        if isinstance(call, tools.ElectBenefits):
            return [each.benefit for each in call.choices]
        if isinstance(call, tools.ChooseMedicalPlan | tools.ElectDependentCare):
            return [MEDICAL if isinstance(call, tools.ChooseMedicalPlan) else DEPENDENT_CARE]
        if isinstance(call, tools.ElectAccount) and not call.account:
            return [code for code in HEALTH_ACCOUNTS if self._flow.elections.takes(code)]
        named = [code for field in ("benefit", "account") if (code := getattr(call, field, None))]
        return named or getattr(call, "benefits", None) or []

    @property
    def waived(self) -> bool:
        choices = (each for call in self.calls if isinstance(call, tools.ElectBenefits) for each in call.choices)
        waivers = tools.WaiveMedical | tools.WaiveAccount | tools.WaiveDependentCare
        return any(each.plan == WAIVED for each in choices) or any(isinstance(call, waivers) for call in self.calls)
