"""Questions about prices and terms. Each is answered from the catalog, and none saves anything."""

from collections.abc import Sequence
from dataclasses import replace

from enrollment.engine import Found, Handler, Outcome, Reply, Tool, handles
from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from enrollment.engine.repairs import AskPerson
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import accounts, eligibility, medical, own_coverage, phrases, plans
from enrollment.guide.states import HouseholdState
from enrollment.guide.steps.base import naming_the_year, offered
from enrollment.guide.tools import questions
from enrollment.guide.tools.base import YearTool
from policy.rules import hsa, offers, placeholders, plan_fit, providers, statement
from policy.rules.benefits import Benefit, Plan
from policy.rules.case import Case
from policy.rules.codes import ACCOUNT, HSA, MEDICAL, Basis, Event, HouseholdShape, Insured, Relationship
from policy.rules.elections import Choice, Elections, Person, shape_of
from policy.rules.kinds import account
from policy.rules.kinds.base import choose_plan, open_plans
from policy.rules.money import round_dollars
from policy.rules.refusals import Reason, Refused

MOST_PROVIDERS_OFFERED = 6
NO_ANSWER = "I don't have an answer on file for that, and I don't want to guess. I can pass the question to HR."
NOT_ON_FILE = "That is not on file, and I don't want to guess. I can pass the question to HR."
NOT_SAVED = "That's only a what-if, so I haven't saved it."
NEEDS_AGES = "The price goes by each person's age, so I can only price the people whom you have listed."
#: These depend on another answer, so the benefit is one that the employee could have.
FOR_NOW = (
    *(Reason.NEEDS_BENEFIT, Reason.NEEDS_WAIVER, Reason.NEEDS_PARTNER_ON, Reason.NOBODY_TO_INSURE),
    *(Reason.NEEDS_HSA_PLAN, Reason.HSA_RULED_OUT, Reason.GENERAL_FSA_WITH_HSA),
)


def _goes_by_each_age(benefit: Benefit) -> bool:
    return any(rate.basis is Basis.MEMBER for plan in benefit.plans for rate in plan.rates)


class PlanQuestions(Handler):
    flow: Draft
    #: For the plan year that the question is about.
    case: Case
    elections: Elections

    def handle(self, call: Tool) -> Outcome:
        try:
            self.case, self.elections = self.flow.about(call.plan_year if isinstance(call, YearTool) else None)
            outcome = super().handle(call)
        except Refused as refused:
            return Reply(phrases.refusal(refused), found=Found.ANSWERED, stands_for=questions.LookUp())
        if isinstance(outcome, Reply):
            outcome = replace(outcome, found=outcome.found or Found.ANSWERED)
        is_general = isinstance(call, questions.AskQuestion | questions.LookUp | questions.AskDeadline)
        return outcome if is_general else naming_the_year(self.flow, outcome, self.case.plan_year.year)

    def _why_closed(self, benefit: Benefit) -> Refused | None:
        try:
            offers.check_open(self.case, self.elections, benefit)
        except Refused as refused:
            return refused
        return None

    def _within_reach(self) -> list[Benefit]:
        """What this employee can have, or could with other choices."""
        reasons = ((each, self._why_closed(each)) for each in self.case.plan_year.benefits)
        return [benefit for benefit, why in reasons if why is None or why.reason in FOR_NOW]

    def _benefit(self, code: str) -> Benefit:
        """Refuses one that this employee cannot have, whatever they choose."""
        benefit = offered(self.flow, self.case, code)
        if (why := self._why_closed(benefit)) and why.reason not in FOR_NOW:
            raise why
        return benefit

    def _plans(self, benefit: Benefit, codes: Sequence[str] | None) -> list[Plan]:
        named = [choose_plan(self.case, self.elections, benefit, code) for code in dict.fromkeys(codes or ())]
        return named or open_plans(self.case, self.elections, benefit)

    def _priced_for(self, benefit: Benefit, shape: HouseholdShape | None) -> Elections:
        """The household to price: theirs, or stand-ins for a shape that they asked about or have yet to name."""
        knows_household = self.flow.knows_household or bool(self.case.held)
        if shape is None and not knows_household:
            shape = self.flow.state(HouseholdState).tier
        if not shape or _goes_by_each_age(benefit) or benefit.insures is not Insured.EMPLOYEE:
            if why := self._why_closed(benefit):
                raise why
            return self.elections
        born, child = self.case.employee.birth_date, self.case.starts_on
        people = [Person.named("your spouse", relationship=Relationship.SPOUSE, birth_date=born)] * shape.has_partner
        for name in ("a child", "another child") * shape.has_children:
            people.append(Person.named(name, relationship=Relationship.CHILD, birth_date=child))
        return self.elections.but(people=tuple(people), covers={})

    def _needs_ages(self, benefit: Benefit, shape: HouseholdShape | None) -> str:
        """Says so when the household that they asked about is not the one that was priced."""
        is_other = shape and shape is not shape_of(self.elections.people or ())
        return NEEDS_AGES if is_other and _goes_by_each_age(benefit) else ""

    def _no_answer(self) -> Outcome:
        return Reply(NO_ANSWER, offers=(AskPerson(),), found=Found.NONE)

    @handles(questions.ListBenefits)
    def list_benefits(self, call: questions.ListBenefits) -> Outcome:
        items = (
            f"**{escape(each.name)}**"
            + " (automatic)" * each.automatic
            + (f": {escape(each.summary)}" if each.summary else "")
            for each in self._within_reach()
        )
        return Reply(paragraphs(f"Your employer offers you these for {self.case.plan_year.year}:", bullets(items)))

    @handles(questions.ComparePlans)
    def compare(self, call: questions.ComparePlans) -> Outcome:
        benefit = self._benefit(call.benefit)
        if benefit.kind == ACCOUNT:
            return Reply(self._room(benefit))
        elections = self._priced_for(benefit, call.tier)
        text = plans.options(self.case, elections, benefit, self._plans(benefit, call.plans))
        adjustments = plans.adjustments_with(self.case, elections, benefit)
        return Reply(paragraphs(text, adjustments, self._needs_ages(benefit, call.tier)))

    @handles(questions.AskPlanTerm)
    def plan_term(self, call: questions.AskPlanTerm) -> Outcome:
        benefit = self._benefit(call.benefit)
        if benefit.kind == ACCOUNT:
            return Reply(sentences(f"Money for the {escape(benefit.phrase)} is taken before tax.", self._room(benefit)))
        text = self._term_of_plans(benefit, call.plans, call.tier, call.term)
        return Reply(text) if text else self._no_answer()

    def _term_of_plans(
        self, benefit: Benefit, codes: Sequence[str] | None, shape: HouseholdShape | None, term: plans.PlanTerm
    ) -> str:
        text = plans.term(self.case, self._priced_for(benefit, shape), benefit, self._plans(benefit, codes), term)
        return paragraphs(text, self._needs_ages(benefit, shape)) if text else ""

    @handles(questions.FindProvider)
    def find_provider(self, call: questions.FindProvider) -> Outcome:
        catalog, benefit = self.flow.context.catalog, self._benefit(MEDICAL)
        found = providers.find(catalog, call.name)
        if not found:
            return Reply(medical.provider_unknown(call.name))
        if len(found) > MOST_PROVIDERS_OFFERED:
            return Reply(f"The directory has {len(found)} matches for “{escape(call.name)}”. What is the full name?")
        if len(found) > 1:
            offered_calls = tuple(call.model_copy(update={"name": each.name}) for each in found)
            names = listing((escape(each.name) for each in found), "or")
            return Reply(f"Which do you mean: {names}?", offered_calls, final=True, found=Found.OFFERED)
        asked_about = self._plans(benefit, [call.plan] if call.plan else None)
        return Reply(medical.provider_status(catalog, found[0], self.case.plan_year.year, asked_about))

    @handles(questions.ExplainFit)
    def explain_fit(self, call: questions.ExplainFit) -> Outcome:
        self._benefit(MEDICAL)
        evaluation = self.flow.knows_household and self.flow.evaluation()
        if not evaluation:
            return Reply("I can suggest a plan once I know who needs coverage.")
        if len(estimates := self.flow.estimates()) == 1:
            return Reply(f"The {escape(estimates[0].plan.name)} is the only medical plan open to you.")
        return Reply(medical.fit(estimates, evaluation))

    @handles(questions.ShowYearlyCosts)
    def yearly_costs(self, call: questions.ShowYearlyCosts) -> Outcome:
        self._benefit(MEDICAL)
        if not self.flow.knows_household:
            return Reply("I can estimate each plan's yearly cost once I know who needs coverage.")
        return Reply(medical.yearly_costs(self.case, plan_fit.estimate(self.case, self.elections)))

    def _as_if_open(self, benefit: Benefit) -> Elections:
        """For the HSA, their elections on an HSA-eligible plan if they have not chosen one."""
        if benefit.code != HSA or hsa.has_eligible_plan(self.case, self.elections):
            return self.elections
        plan = next(each for each in self._plans(self._benefit(MEDICAL), None) if each.hsa_eligible)
        return self.elections.choosing(MEDICAL, Choice(plan=plan.code))

    def _room(self, benefit: Benefit) -> str:
        case, as_if = self.case, self._as_if_open(benefit)
        if benefit.code != HSA:
            return accounts.room(case, as_if, benefit)
        plan = escape(self.flow.plan_name(MEDICAL, as_if.choice(MEDICAL).plan, case.plan_year.year))
        if as_if.people is None or (case is self.flow.decision() and not self.flow.knows_household):
            single, family = (placeholders.FIGURES[f"hsa_limit_{who}"](case.plan_year) for who in ("single", "family"))
            return (
                f"With the {plan}, the HSA limit is {single} for you alone and {family} otherwise, counting your "
                "employer's deposit."
            )
        room = accounts.hsa_ruled_out(case, as_if) or accounts.hsa_room(case, as_if)
        return sentences("" if as_if is self.elections else f"An HSA needs the {plan}.", room)

    @handles(questions.AskAccountLimit)
    def account_limit(self, call: questions.AskAccountLimit) -> Outcome:
        return Reply(self._room(self._benefit(call.account)))

    @handles(questions.PriceAccount)
    def price_account(self, call: questions.PriceAccount) -> Outcome:
        benefit, case = self._benefit(call.account), self.case
        elections = self._as_if_open(benefit)
        annual = call.yearly(case, elections, benefit.code)
        if annual is None or annual < 0:
            return Reply(self._room(benefit))
        most = account.most(case, elections, benefit.code)
        over = (
            f"That is over your limit of {round_dollars(most)}." if annual > most and self.flow.knows_household else ""
        )
        funded = account.funded(case, elections, benefit.code)
        priced = accounts.amount(funded, benefit.code, annual, account.last_day(case, elections, benefit.code))
        return Reply(sentences(f"**{escape(benefit.name)}**: {priced}.", over, NOT_SAVED))

    @handles(questions.PriceCover)
    def price_cover(self, call: questions.PriceCover) -> Outcome:
        benefit = self._benefit(call.benefit)
        if not (call.multiple or call.amount) or benefit.kind == ACCOUNT:
            return self.compare(questions.ComparePlans(benefit=benefit.code))
        texts = []
        for plan in self._plans(benefit, None):
            asked = Choice(plan=plan.code, multiple=call.multiple or 0, amount=call.amount or 0)
            choice = offers.take(self.case, self.elections, benefit, asked)
            texts.append(plans.chosen(self.case, self.elections, benefit, choice))
        return Reply(paragraphs(*texts, NOT_SAVED))

    @handles(questions.AskTotal)
    def total(self, call: questions.AskTotal) -> Outcome:
        is_draft = self.case is self.flow.decision() or (self.flow.record and not call.plan_year)
        if is_draft and self.flow.rows():
            return Reply(own_coverage.total(self.case, self.flow.statement()))
        if self.case.held and not is_draft:
            return Reply(own_coverage.total(self.case, statement.price(self.case, self.case.held)))
        return Reply("You haven't chosen anything yet.")

    @handles(questions.AskDeadline)
    def deadline(self, call: questions.AskDeadline) -> Outcome:
        if self.case.window.event in (Event.OPEN_ENROLLMENT, Event.NO_EVENT):
            return Reply(eligibility.enrollment_dates(self.case.plan_year))
        return Reply(eligibility.dates(self.case))
