"""What code shows for each topic in enrollment/answers/topics.toml, from the employee's standing and the catalog."""

from collections.abc import Callable
from functools import partial

from enrollment.answers.passages import Source
from enrollment.engine import Outcome
from enrollment.engine.markdown import bullets, escape, listing, paragraphs
from enrollment.guide.presenter import eligibility, own_coverage, phrases, plans, services
from enrollment.guide.presenter.plans import PlanTerm
from enrollment.guide.steps.plan_questions import PlanQuestions
from enrollment.guide.tools import questions
from enrollment.guide.tools.questions import LookUp
from policy.rules import plan_fit
from policy.rules.benefits import Benefit, Plan
from policy.rules.codes import ACCOUNT, AMOUNT, DENTAL, HSA, MEDICAL, PAY, PEOPLE, Insured, TaxTreatment
from policy.rules.dates import long_date
from policy.rules.refusals import Refused
from policy.rules.statement import Statement

TERMS = {
    "deductible": (MEDICAL, PlanTerm.DEDUCTIBLE),
    "out-of-pocket-maximum": (MEDICAL, PlanTerm.OUT_OF_POCKET_MAXIMUM),
    "family-deductible": (MEDICAL, PlanTerm.DEDUCTIBLE),
    "coinsurance": (MEDICAL, PlanTerm.COINSURANCE),
    "prescriptions": (MEDICAL, PlanTerm.PRESCRIPTIONS),
    "network": (MEDICAL, PlanTerm.NETWORK),
    "hsa-plans": (MEDICAL, PlanTerm.HSA),
    "orthodontia": (DENTAL, PlanTerm.ORTHODONTIA),
    "dental-maximum": (DENTAL, PlanTerm.ANNUAL_MAXIMUM),
}
#: With no benefit named, these are about the ones under discussion.
OF_THE_MOMENT = ("plan-options", "price", "cheapest", "employer-share", "carrier", "account-limit")
FIND_DOCTOR = "find-doctor"


class TopicFigures(PlanQuestions):
    """Each method gives Markdown, or nothing if its facts are not on file."""

    def figures(self, call: LookUp) -> str:
        if call.topic in TERMS:
            code, term = TERMS[call.topic]
            return self._term(call, self._benefit(code), term)
        standing, year = self.flow.context.standing, call.plan_year

        def own() -> str:
            return own_coverage.coverage(standing, self._draft(), call.benefits or (), year)

        def pay() -> str:
            return self._options(call, [each for each in self._named(call) if each.kind == PAY])

        by_topic: dict[str | None, Callable[[], str]] = {
            **dict.fromkeys(("my-coverage", "who-is-covered"), own),
            **dict.fromkeys(("disability", "disability-amount", "disability-wait"), pay),
            "my-coverage-end": lambda: paragraphs(own(), self._year_end()),
            "am-i-enrolled": lambda: own_coverage.status(
                standing, self.case.plan_year.year, has_draft=bool(self._draft())
            ),
            "my-beneficiaries": lambda: own_coverage.beneficiaries(self.elections),
            "total": lambda: self.total(questions.AskTotal(plan_year=year)).text,
            "missed-deadline": lambda: own_coverage.if_nothing_is_done(self.case),
            "deadline": lambda: eligibility.dates(self.case) if self.case is self.flow.decision() else "",
            "coverage-start": lambda: self._starts(call),
            "leaving": lambda: own_coverage.ends_on_leaving(standing, self._named(call)),
            "first-deduction": lambda: own_coverage.next_deduction(standing, self.case, self._draft()),
            "benefits-offered": lambda: self.list_benefits(questions.ListBenefits()).text,
            "plan-options": lambda: self._options(call, self._named(call)),
            "price": lambda: paragraphs(*(self._price(call, each) for each in self._named(call))),
            "cheapest": lambda: self._cheapest(call),
            "best-fit": lambda: self.explain_fit(questions.ExplainFit()).text,
            **dict.fromkeys(("yearly-costs", "planning-a-baby"), self._yearly_costs),
            "bill": lambda: self._bill(call),
            "employer-share": lambda: paragraphs(*(self._employer_share(call, each) for each in self._named(call))),
            "carrier": lambda: paragraphs(*(self._term(call, each, PlanTerm.CARRIER) for each in self._named(call))),
            "plan-documents": lambda: self._documents(call),
            "surcharges": self._surcharges,
            FIND_DOCTOR: lambda: "Give me the doctor's name, or the facility's, and I'll look in the directory.",
            "account-limit": lambda: paragraphs(*(self._limit(call, each) for each in self._named(call))),
            "hsa-limit": lambda: self._room(self._benefit(HSA)),
            "paycheck-deductions": lambda: self._taxes(call),
            "different-people": lambda: self._conditions(call),
            "waiving": lambda: self._optional(call),
            "life-family": lambda: self._options(
                call, [each for each in self._within_reach() if each.insures is not Insured.EMPLOYEE]
            ),
        }
        return by_topic.get(call.topic, str)()

    def documents(self, call: LookUp) -> list[Source]:
        """Those for everyone, and those of the plans that the question is about."""
        about = {(each.code, plan.code) for each in self._named(call) for plan in self._named_plans(call, each)}
        found = self.flow.context.library.documents(self.case.plan_year.year)
        return [each for each in found if not each.plan or (each.benefit, each.plan) in about]

    def service(self, call: LookUp, code: str, benefit: Benefit) -> str:
        return services.service(self._named_plans(call, benefit), code)

    def _named(self, call: LookUp) -> list[Benefit]:
        """With none named, all that they can have."""
        return [each for each in self._within_reach() if not call.benefits or each.code in call.benefits]

    def _codes(self, call: LookUp, benefit: Benefit) -> list[str] | None:
        return [code for code in call.plans or () if benefit.plan(code)] or None

    def _named_plans(self, call: LookUp, benefit: Benefit) -> list[Plan]:
        return self._plans(benefit, self._codes(call, benefit))

    def _draft(self) -> Statement | None:
        flow = self.flow
        return flow.statement() if flow.has_case and not flow.record and flow.rows() and flow.has_changes() else None

    def _each(self, answer: Callable[[], Outcome]) -> str:
        """One benefit's part of an answer. That it cannot be priced yet must not hide the others."""
        try:
            return answer().text
        except Refused as refused:
            return phrases.refusal(refused)

    def _term(self, call: LookUp, benefit: Benefit, term: PlanTerm) -> str:
        if benefit.kind == ACCOUNT:
            return ""
        return self._term_of_plans(benefit, self._codes(call, benefit), call.tier, term)

    def _options(self, call: LookUp, benefits: list[Benefit]) -> str:
        asked = (questions.ComparePlans(benefit=x.code, plans=self._codes(call, x), tier=call.tier) for x in benefits)
        return paragraphs(*(self._each(partial(self.compare, each)) for each in asked))

    def _price(self, call: LookUp, benefit: Benefit) -> str:
        if benefit.kind == ACCOUNT:
            amount = call.amount or (None if call.maximum else self.elections.choice(benefit.code).amount or None)
            asked = {"account": benefit.code, "amount": amount, "per": call.per, "maximum": call.maximum}
            return self._each(partial(self.price_account, questions.PriceAccount.model_validate(asked)))
        if benefit.kind == AMOUNT:
            cover = questions.PriceCover(benefit=benefit.code, multiple=call.multiple, amount=call.amount)
            return self._each(partial(self.price_cover, cover))
        cost = questions.AskPlanTerm(
            benefit=benefit.code, term=PlanTerm.COST, plans=self._codes(call, benefit), tier=call.tier
        )
        return self._each(partial(self.plan_term, cost))

    def _limit(self, call: LookUp, benefit: Benefit) -> str:
        return self._room(benefit) if benefit.kind == ACCOUNT else self._options(call, [benefit])

    def _cheapest(self, call: LookUp) -> str:
        """The lowest premium is often not the cheapest year."""
        every_plan = call.model_copy(update={"plans": None})
        prices = (self._price(every_plan, each) for each in self._named(call))
        return paragraphs(*prices, self._yearly_costs() if call.benefits == [MEDICAL] else "")

    def _yearly_costs(self) -> str:
        return self.yearly_costs(questions.ShowYearlyCosts()).text

    def _bill(self, call: LookUp) -> str:
        medical = self._benefit(MEDICAL)
        asked_about = self._named_plans(call, medical)
        estimates = plan_fit.estimate(self.case, self._priced_for(medical, call.tier))
        amount = call.amount or self.case.plan_year.care_cost_high
        return services.bill([each for each in estimates if each.plan in asked_about], amount)

    def _employer_share(self, call: LookUp, benefit: Benefit) -> str:
        return self._room(benefit) if benefit.code == HSA else self._term(call, benefit, PlanTerm.EMPLOYER_SHARE)

    def _documents(self, call: LookUp) -> str:
        links = (self._term(call, each, PlanTerm.DOCUMENT) for each in self._named(call) if self._is_open(each))
        return paragraphs(bullets(map(services.link, self.documents(call))), *links)

    def _is_open(self, benefit: Benefit) -> bool:
        return self._why_closed(benefit) is None

    def _surcharges(self) -> str:
        case = self.case
        rules = [each for each in case.plan_year.adjustments if each.when.fits_job(case.employee)]
        if not rules:
            return f"Your employer has no surcharges or credits for you in {case.plan_year.year}."
        texts = (plans.adjustment(case, each) for each in rules)
        return paragraphs("These can apply, depending on your choices and answers:", bullets(texts))

    def _year_end(self) -> str:
        plan_year = self.case.plan_year
        return f"The {plan_year.year} plan year ends on {long_date(plan_year.ends_on)}."

    def _starts(self, call: LookUp) -> str:
        if self.case is not self.flow.decision() or (self.case.held and not self._draft()):
            return ""
        days = {each.phrase: self.case.start_of(each.code) for each in self._named(call)}
        groups = ((day, [escape(name) for name in days if days[name] == day]) for day in sorted(set(days.values())))
        return bullets(f"Starting on **{long_date(day)}**, if you enroll: {listing(names)}." for day, names in groups)

    def _taxes(self, call: LookUp) -> str:
        words = {TaxTreatment.PRE_TAX: "Taken before tax", TaxTreatment.POST_TAX: "Taken after tax"}
        groups = {
            label: [escape(each.phrase) for each in self._named(call) if each.tax_treatment is tax]
            for tax, label in words.items()
        }
        return bullets(f"**{label}**: {listing(names)}." for label, names in groups.items() if names)

    def _conditions(self, call: LookUp) -> str:
        by_code, found = self.case.plan_year.by_code, []
        for benefit in (each for each in self._named(call) if each.kind != ACCOUNT):
            name = f"**{escape(benefit.name)}**"
            if needed := by_code.get(benefit.when.takes or ""):
                found.append(f"{name} is only for those who take {escape(needed.phrase)}.")
            elif ruled_out := by_code.get(benefit.when.waives or ""):
                found.append(f"{name} is only for those who waive {escape(ruled_out.phrase)}.")
            elif benefit.depends_on:
                others = listing(escape(by_code[code].phrase) for code in sorted(benefit.depends_on) if code in by_code)
                found.append(f"{name} has options that depend on what you choose for {others}.")
            elif benefit.kind == PEOPLE or call.benefits:
                found.append(f"{name} can be taken on its own.")
        return bullets(found)

    def _optional(self, call: LookUp) -> str:
        return bullets(
            f"**{escape(each.name)}** is {'automatic, so it cannot be waived' if each.automatic else 'optional'}."
            for each in self._named(call)
            if each.automatic or call.benefits
        )
