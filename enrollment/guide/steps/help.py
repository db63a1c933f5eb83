"""Questions that can be asked at any step. Each is answered from the catalog, and none saves anything."""

from typing import TYPE_CHECKING, Literal

from enrollment.engine import Handler, Outcome, Refuse, Reply, Tool, handles
from enrollment.engine.markdown import escape, listing, paragraphs, sentences
from enrollment.engine.repairs import AskPerson
from enrollment.engine.tools import Aside, Number, ShortText
from enrollment.guide.presenter import accounts, ancillary, eligibility, medical, plans
from enrollment.guide.presenter import help as present
from enrollment.guide.presenter.plans import PlanTerm
from enrollment.guide.presenter.refusals import refusal
from enrollment.guide.steps.amounts import AmountTool
from enrollment.guide.steps.plan_evaluation import PlanEvaluationStep
from policy.rules import accounts as account_rules
from policy.rules import hsa, life, providers
from policy.rules.case import Case
from policy.rules.catalog import Plan
from policy.rules.codes import Benefit, Event, Tier
from policy.rules.elections import Elections, tier_of
from policy.rules.money import round_dollars
from policy.rules.refusals import Reason, Refused

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow

PlanBenefit = Literal["medical", "dental", "vision", "short_term_disability", "long_term_disability"]
Account = Literal["hsa", "healthcare_fsa", "limited_fsa", "dependent_care"]
MOST_PROVIDERS_OFFERED = 6


class ComparePlans(Aside):
    """Show plans side by side. `plans` are codes; leave it out for all. Give `tier` only if the employee names one."""

    benefit: PlanBenefit
    plans: list[ShortText] | None = None
    tier: Tier | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"Compare {Benefit(self.benefit).phrase} plans"


class AskPlanTerm(Aside):
    """Give one term of a plan. `plans` are codes; leave it out for all. Give `tier` only if the employee names one."""

    benefit: PlanBenefit
    term: PlanTerm
    plans: list[ShortText] | None = None
    tier: Tier | None = None


class FindProvider(Aside):
    """Look a doctor or a facility up in the directory. `plan` is a code; leave it out for every plan."""

    name: ShortText
    plan: ShortText | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"Look up {self.name}"


class ExplainFit(Aside):
    """Say which medical plan is the rule-based fit, and why."""


class ShowYearlyCosts(Aside):
    """Estimate each medical plan's cost in a low, a moderate, a high and a worst-case year."""


class AskAccountLimit(Aside):
    """Give the employee's own limit for an account, and the employer's HSA deposit."""

    account: Account


class PriceAccount(AmountTool):
    """Price a what-if amount for an account, without saving it."""

    aside = True

    account: Account


class PriceLife(Aside):
    """Price life coverage without saving it. Leave `multiple` out for every option."""

    multiple: Number | None = None


class AskTotal(Aside):
    """Give the paycheck total of the choices so far."""


class AskDeadline(Aside):
    """Give the deadline and the day coverage starts."""


class LookUp(Aside):
    """Give HR's glossary answer on `topic`. With no topic that fits, give the employee's `question` alone."""

    topic: ShortText | None = None
    question: str | None = None


class Helpdesk(Handler):
    flow: "BenefitsFlow"

    @property
    def case(self) -> Case:
        return self.flow.case_for_questions()

    def handle(self, call: Tool) -> Outcome:
        try:
            return super().handle(call)
        except Refused as refused:
            return Refuse(refusal(refused))

    def _plans(self, benefit: Benefit, codes: list[str] | None) -> list[Plan]:
        plan_year = self.case.plan_year
        offered = plan_year.offered(benefit)
        if not offered:
            raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=plan_year.year)
        found = []
        for code in dict.fromkeys(codes or ()):
            plan = plan_year.plan(benefit, code)
            if plan is None:
                raise Refused(Reason.UNKNOWN_PLAN, name=code, benefit=benefit, offered=[each.name for each in offered])
            found.append(plan)
        return found or offered

    def _tier(self, benefit: Benefit, asked: Tier | None) -> Tier:
        if asked or self.flow.knows_household:
            return asked or tier_of(self.flow.elections.covered(benefit))
        return self.flow.chosen_tier or Tier.EMPLOYEE_ONLY

    def _no_answer(self, question: str | None = None) -> Outcome:
        return Reply(present.NO_ANSWER, offers=(AskPerson(question=question),))

    @handles(ComparePlans)
    def compare(self, call: ComparePlans) -> Outcome:
        benefit = Benefit(call.benefit)
        return Reply(plans.side_by_side(self.case, self._plans(benefit, call.plans), self._tier(benefit, call.tier)))

    @handles(AskPlanTerm)
    def plan_term(self, call: AskPlanTerm) -> Outcome:
        benefit = Benefit(call.benefit)
        text = present.plan_term(self.case, self._plans(benefit, call.plans), call.term, self._tier(benefit, call.tier))
        return Reply(text) if text else self._no_answer()

    @handles(FindProvider)
    def find_provider(self, call: FindProvider) -> Outcome:
        catalog = self.flow.context.catalog
        found = providers.find(catalog, call.name)
        if not found:
            return Reply(medical.provider_unknown(call.name))
        if len(found) > MOST_PROVIDERS_OFFERED:
            return Reply(f"The directory has {len(found)} matches for “{escape(call.name)}”. What is the full name?")
        if len(found) > 1:
            offers = tuple(FindProvider(name=each.name, plan=call.plan) for each in found)
            return Reply(
                f"Which do you mean: {listing((escape(each.name) for each in found), 'or')}?", offers, final=True
            )
        asked_about = self._plans(Benefit.MEDICAL, [call.plan] if call.plan else None)
        return Reply(medical.provider_status(catalog, found[0], asked_about))

    @handles(ExplainFit)
    def explain_fit(self, call: ExplainFit) -> Outcome:
        if not self.flow.knows_household:
            return Reply("I can suggest a plan once I know who needs coverage.")
        return Reply(medical.fit(self.flow.estimates(), self.flow[PlanEvaluationStep].evaluate()))

    @handles(ShowYearlyCosts)
    def yearly_costs(self, call: ShowYearlyCosts) -> Outcome:
        if not self.flow.knows_household:
            return Reply("I can estimate each plan's yearly cost once I know who needs coverage.")
        return Reply(medical.yearly_costs(self.case, self.flow.estimates()))

    def _as_if_hsa_plan(self) -> Elections | None:
        """The employee's elections, on an HSA-eligible plan if they have not chosen one."""
        elections = self.flow.elections
        if hsa.has_eligible_plan(self.case, elections):
            return elections
        plan = next((plan for plan in self.case.plan_year.offered(Benefit.MEDICAL) if plan.hsa_eligible), None)
        return elections.but(medical=plan.code) if plan else None

    @handles(AskAccountLimit)
    def account_limit(self, call: AskAccountLimit) -> Outcome:
        account, case, elections = Benefit(call.account), self.case, self.flow.elections
        if account is Benefit.DEPENDENT_CARE:
            return Reply(accounts.care_room(case, elections))
        if account is not Benefit.HSA:
            return Reply(
                f"The {account.phrase} limit is **{round_dollars(case.plan_year.healthcare_fsa_limit)}** a year."
            )
        as_if = self._as_if_hsa_plan()
        if as_if is None:
            return Reply("None of this year's medical plans is HSA-eligible.")
        plan = escape(self.flow.plan_name(Benefit.MEDICAL, as_if.medical or ""))
        if not self.flow.knows_household:
            plan_year = case.plan_year
            return Reply(
                f"With the {plan}, the HSA limit is {round_dollars(plan_year.hsa_limit_single)} for you alone and "
                f"{round_dollars(plan_year.hsa_limit_family)} otherwise, counting your employer's deposit."
            )
        room = accounts.hsa_ruled_out(case, as_if) or accounts.hsa_room(case, as_if)
        return Reply(sentences("" if as_if is elections else f"An HSA needs the {plan}.", room))

    @handles(PriceAccount)
    def price_account(self, call: PriceAccount) -> Outcome:
        account, case = Benefit(call.account), self.case
        elections = (self._as_if_hsa_plan() if account is Benefit.HSA else None) or self.flow.elections
        annual = call.yearly(case, elections, account)
        if annual is None or annual < 0:
            return self.account_limit(AskAccountLimit(account=call.account))
        most = account_rules.most(case, elections, account)
        over = (
            f"That is over your limit of {round_dollars(most)}." if annual > most and self.flow.knows_household else ""
        )
        priced = accounts.amount(case, account, annual, until=account_rules.last_day(case, elections, account))
        return Reply(sentences(f"**{account.label}**: {priced}.", over, present.NOT_SAVED))

    @handles(PriceLife)
    def price_life(self, call: PriceLife) -> Outcome:
        if not call.multiple:
            return Reply(ancillary.life_table(self.case) or "Your employer offers no supplemental life coverage.")
        multiple = life.check(self.case, call.multiple)
        return Reply(
            paragraphs(ancillary.life_cover(self.case, multiple, life.line(self.case, multiple)), present.NOT_SAVED)
        )

    @handles(AskTotal)
    def total(self, call: AskTotal) -> Outcome:
        return Reply(present.total(self.flow.statement()) if self.flow.rows() else "You haven't chosen anything yet.")

    @handles(AskDeadline)
    def deadline(self, call: AskDeadline) -> Outcome:
        window = self.case.window
        if window.event in (Event.OPEN_ENROLLMENT, Event.NO_EVENT):
            return Reply(present.enrollment_dates(self.case.plan_year))
        return Reply(eligibility.dates(window))

    @handles(LookUp)
    def look_up(self, call: LookUp) -> Outcome:
        answer = next((each for each in self.flow.context.catalog.answers if each.topic == call.topic), None)
        return Reply(present.glossary(answer, self.case.plan_year)) if answer else self._no_answer(call.question)
