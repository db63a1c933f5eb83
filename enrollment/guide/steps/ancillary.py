from typing import Any

from enrollment.engine import Control, Go, Outcome, handles
from enrollment.engine.markdown import bullets, escape, folded, listing, paragraphs
from enrollment.guide import controls
from enrollment.guide.draft import MOST_ASKED_AT_ONCE, step_of
from enrollment.guide.presenter import phrases, plans
from enrollment.guide.states import AncillaryState
from enrollment.guide.steps.base import BenefitChoiceStep
from enrollment.guide.tools.elections import BenefitChoice, ElectBenefits
from policy.rules import default_election, offers
from policy.rules.benefits import Benefit
from policy.rules.elections import Choice, Elections
from policy.rules.refusals import Reason, Refused


class AncillaryStep(BenefitChoiceStep[AncillaryState]):
    """Walks whatever is offered besides medical and the accounts, a few benefits at a time."""

    name = AncillaryState.step
    title = "Other benefits"
    memory = "ancillary"

    def _own(self) -> list[Benefit]:
        return [each for each in self.case.plan_year.benefits if step_of(each.code) == self.name]

    def state_from(self, held: Elections) -> AncillaryState:
        """A benefit that they never had the chance of is asked about, once it is open and they may change it."""
        case, recorded = self.case, self.case.holding.elections or held

        def is_answered(benefit: Benefit) -> bool:
            if held.takes(benefit.code):
                return True
            is_new = benefit.code not in recorded.choices and case.window.unrestricted
            return not is_new and offers.is_open(case, held, benefit)

        return AncillaryState(choices={each.code: held.choice(each.code) for each in self._own() if is_answered(each)})

    def state_for_new_year(self, last_year: Elections) -> AncillaryState:
        known = (each for each in self._own() if each.code in last_year.choices and not each.automatic)
        return AncillaryState(
            choices={
                each.code: default_election.carried_over(self.case, last_year, each, last_year.choice(each.code))
                for each in known
            }
        )

    def _given(self) -> list[Benefit]:
        decided = self.flow.decided_at(self.name)
        return [each for each in self._own() if self.elections.takes(each.code) and each not in decided]

    def introduction(self) -> str:
        asked = self.flow.asked_at(self.name)
        given = bullets(map(self.read_back, self._given())) if not self.state.choices else ""
        return paragraphs(given and "You have these automatically:", given, self._options(asked))

    def _options(self, benefits: list[Benefit]) -> str:
        if len(benefits) > MOST_ASKED_AT_ONCE:
            return ""
        case, elections = self.case, self.elections
        names = listing(map(phrases.benefit, benefits))
        terms = [plans.comparison(case, elections, each, self.flow.plans_of(each)) for each in benefits]
        is_priced_in_form = all(controls.shows_prices(self.flow, each) for each in benefits)
        return paragraphs(
            folded(f"Compare your options for {names}", *terms)
            if is_priced_in_form
            else paragraphs(f"Here are your options for {names}.", *terms),
            *(plans.left_out(case, elections, each) for each in benefits),
            *(plans.adjustments_with(case, elections, each) for each in benefits),
        )

    def question(self) -> str:
        asked = self.flow.asked_at(self.name)
        if len(asked) > MOST_ASKED_AT_ONCE:
            return "Which of your other benefits would you like to change? You can ask me what any of them costs."
        if self.is_complete():
            return f"What would you like to change about {listing(map(phrases.benefit, asked), 'or')}?"
        parts, yes_or_no = [], []
        for benefit in asked:
            name, if_any = escape(benefit.phrase), "" if benefit.automatic else ", if any"
            if len(options := self.flow.options_of(benefit)) == 1:
                yes_or_no.append(phrases.benefit(benefit))
            elif options and (options[0].amount or options[0].multiple):
                on_which = ", and on which plan" * (len(self.flow.plans_of(benefit)) > 1)
                parts.append(f"How much {name} would you like{if_any}{on_which}?")
            else:
                parts.append(f"Which {name.removesuffix(' plan')} plan would you like{if_any}?")
        if yes_or_no:
            either = {1: "", 2: ", both or neither"}.get(len(yes_or_no), ", all or none")
            parts.append(f"Do you want {', '.join(yes_or_no)}{either}?")
        return " ".join(parts)

    def controls(self) -> list[Control]:
        asked = self.flow.asked_at(self.name)
        who = (form for each in asked for form in controls.who_is_covered(self.flow, each))
        return [*who, controls.benefits_form(self.flow, asked)] if asked else []

    def facts(self) -> dict[str, Any]:
        # An amount of cover could give away the salary, so a model is told only whether each is taken.
        saved = {code: choice.plan or None for code, choice in self.state.choices.items()}
        return {
            "on_offer": self.on_offer(),
            "asking_about": [each.code for each in self.flow.asked_at(self.name)],
            "saved_plans": saved,
        }

    @handles(ElectBenefits)
    def elect(self, call: ElectBenefits) -> Outcome:
        asked_before = self.flow.asked_at(self.name) if self.flow.current is self else None
        wanted = {self.benefit(each.benefit).code: each for each in call.choices}
        for code in (each for each in wanted if step_of(each) != self.name):
            raise Refused(Reason.HAS_OWN_STEP, benefit=self.benefit(code))
        # In the employer's order, so that "spouse life" can follow "life" in one message.
        benefits = [each for each in self._own() if each.code in wanted]
        if not benefits:
            return Go(self.name)
        for benefit in benefits:
            choice = self._choice(benefit, wanted[benefit.code])
            self.save(choices=self.state.choices | {benefit.code: choice})

        read_back = [self.read_back(each) or f"No {escape(each.phrase)}." for each in benefits]
        coming = [] if asked_before is None or self.is_complete() else self.flow.asked_at(self.name)
        unseen = [each for each in coming if each not in (asked_before or ())]
        stays = self.flow.first_open_step() == self.name
        problem = self.flow.problem(self.name) if stays and coming else None
        return self.onward(
            paragraphs(
                self.saved(read_back[0]) if len(read_back) == 1 else paragraphs(self.saved(), bullets(read_back)),
                phrases.no_longer_valid(problem) if problem and problem.benefit not in self.elections.choices else "",
                self._options(unseen) if unseen and stays else "",
            )
        )

    def _choice(self, benefit: Benefit, given: BenefitChoice) -> Choice:
        if given.is_waiver:
            return offers.waive(self.case, self.elections, benefit)
        # A new amount stays on the plan that they have, and a new plan keeps the amount.
        held = self.elections.choice(benefit.code)
        choice = Choice(plan=given.plan or held.plan, multiple=given.multiple or 0, amount=given.amount or 0)
        if not (choice.multiple or choice.amount):
            choice = held.but(plan=choice.plan)
        return offers.take(self.case, self.elections, benefit, choice)
