from dataclasses import replace
from decimal import Decimal
from typing import Any

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, Refuse, handles
from enrollment.engine.markdown import escape, sentences
from enrollment.guide.controls import amount_fields
from enrollment.guide.presenter import accounts as present
from enrollment.guide.presenter import phrases
from enrollment.guide.states import HealthAccountState
from enrollment.guide.steps.base import BenefitChoiceStep
from enrollment.guide.tools.elections import ElectAccount, ReportHsaFacts, WaiveAccount
from policy.rules import hsa, offers
from policy.rules.benefits import Benefit
from policy.rules.case import Case
from policy.rules.codes import HEALTH_ACCOUNTS, HEALTHCARE_FSA, HSA, LIMITED_FSA, FsaLeftover, HsaBar, HsaQuestion
from policy.rules.elections import WAIVER, Choice, Elections, HsaFacts
from policy.rules.kinds import account
from policy.rules.money import ZERO, round_dollars
from policy.rules.refusals import Reason, Refused

APPLYING = Field("medicare_from", "The day I apply for Medicare or Social Security", "date")


class HealthAccountStep(BenefitChoiceStep[HealthAccountState]):
    name = HealthAccountState.step
    title = "HSA or FSA"
    memory = "accounts"

    def state_from(self, held: Elections) -> HealthAccountState:
        main = offers.main_account(self.case, held)
        asked = HSA if held.takes(HSA) else main and main.code
        amounts = {code: held.amount(code) for code in HEALTH_ACCOUNTS if code == asked or held.takes(code)}
        return HealthAccountState(amounts=amounts, facts=held.hsa_facts)

    def state_for_new_year(self, last_year: Elections) -> HealthAccountState:
        """An FSA must be elected afresh each year, so anyone who had one, or could, is asked again."""
        state = self.state_from(last_year)
        return HealthAccountState(amounts=state.amounts if set(state.amounts) == {HSA} else {}, facts=state.facts)

    def _could_have_hsa(self) -> bool:
        return hsa.has_eligible_plan(self.case, self.elections) and hsa.is_offered(self.case, self.elections)

    def applies(self) -> bool:
        """Someone who has ruled out the only account can still come back and take that back."""
        return super().applies() or self._could_have_hsa()

    def is_complete(self) -> bool:
        return super().is_complete() and self.flow.hsa_question() is None

    def heading(self) -> str:
        codes = self.flow.plan_year.by_code.keys() if self.flow.plan_year else ()
        return (
            " or ".join(["HSA"] * (HSA in codes) + ["FSA"] * bool({HEALTHCARE_FSA, LIMITED_FSA} & {*codes}))
            or self.title
        )

    def introduction(self) -> str:
        main = self.flow.main_account()
        if topic := self.flow.hsa_question():
            return present.why_hsa_question(topic)
        if main is None:
            return present.hsa_ruled_out(self.case, self.elections)
        if main.code == HSA:
            return present.hsa_offer(self.case, self.elections)
        return present.fsa_offer(self.case, self.elections, main)

    def question(self) -> str:
        main = self.flow.main_account()
        if topic := self.flow.hsa_question():
            return present.ask_hsa_question(self.case, topic)
        if main is None:
            return "If that no longer applies to you, tell me."
        return f"How much would you like to put in your {escape(main.phrase)} for the year? “None” is fine too."

    def example(self) -> str:
        return "You can give an amount for the year, a month or a paycheck."

    def controls(self) -> list[Control]:
        main, facts, elections = self.flow.main_account(), self.state.facts, self.elections
        if topic := self.flow.hsa_question():
            return _answers_to(topic)
        # The facts come first, since one Save makes its calls in this order and they decide what may be elected.
        controls: list[Control] = [self._facts_form()] if self._could_have_hsa() else []
        if main and self.flow.may_change(main):
            most = account.most(self.case, elections, main.code)
            controls.append(Form(ElectAccount, self._amount_fields(main.code)))
            if most and offers.may_choose(self.case, main, Choice(amount=most)):
                controls.append(Button("The maximum", ElectAccount(maximum=True), f"{round_dollars(most)} a year"))
            if offers.may_choose(self.case, main, WAIVER):
                controls.append(Button("None", WaiveAccount(), style="quiet"))
        if self._could_have_hsa() and (facts.bars or self._fsa_leftover() is FsaLeftover.CARRYOVER):
            leftover = FsaLeftover.NONE if self._fsa_leftover() is FsaLeftover.CARRYOVER else None
            untrue = ReportHsaFacts(not_true_of_them=list(facts.bars), fsa_leftover=leftover)
            controls.append(Button("Nothing rules out my HSA", untrue))
        limited = next((each for each in self.flow.open_benefits() if each.code == LIMITED_FSA), main)
        if limited and limited is not main and self.flow.may_change(limited):
            controls.append(Form(ElectAccount, self._amount_fields(LIMITED_FSA), folded="Add a limited-purpose FSA"))
        return controls

    def _amount_fields(self, code: str) -> tuple[Field, ...]:
        return (Field("account", "", "hidden", value=code), *amount_fields(self.elections.amount(code)))

    def _fsa_leftover(self) -> FsaLeftover:
        until, plan_year = self.state.facts.fsa_until, self.case.plan_year
        return next((each for each in FsaLeftover if hsa.fsa_until(plan_year, each) == until), FsaLeftover.NONE)

    def _facts_form(self) -> Form:
        facts, leftover = self.state.facts, self._fsa_leftover()
        spouse = f"{facts.spouse_contributes:.2f}" if facts.spouse_contributes else ""
        fields = (
            Field("is_everything", "", "hidden", value="true"),
            Field("true_of_them", "True of me", "checkboxes", tuple(HsaBar.choices()), facts.bars),
            Field("part_a_from", "Medicare Part A's start date", "date", value=str(facts.medicare_from or "")),
            *[APPLYING] * hsa.medicare_may_reach(self.case),
            Field("spouse_contributes", "My spouse's own HSA money for the year", "money", value=spouse),
            Field(
                "fsa_leftover",
                "Money in last year's general healthcare FSA",
                "select",
                tuple(FsaLeftover.choices()),
                "" if leftover is FsaLeftover.NONE else leftover,
            ),
        )
        return Form(ReportHsaFacts, fields, folded="Something may rule out or limit my HSA")

    def facts(self) -> dict[str, Any]:
        amounts, main = {code: str(self.elections.amount(code)) for code in HEALTH_ACCOUNTS}, self.flow.main_account()
        return {"account_on_offer": main and main.code, "saved_yearly_amounts": amounts if self.is_complete() else None}

    def _account(self, named: str | None) -> Benefit:
        """With none named and none open, it is the first that the employer has, so that the refusal says why."""
        main, by_code = self.flow.main_account(), self.case.plan_year.by_code
        return self.benefit(named or (main.code if main else next((c for c in HEALTH_ACCOUNTS if c in by_code), HSA)))

    @handles(ElectAccount)
    def elect(self, call: ElectAccount) -> Outcome:
        try:
            benefit = self._account(call.account)
            if call.amount != 0:
                offers.check_open(self.case, self.elections, benefit)
        except Refused as refused:
            return Refuse(sentences(phrases.refusal(refused), present.instead(self.case, self.elections)))
        annual = call.yearly(self.case, self.elections, benefit.code)
        if annual is None:
            return Go(self.name, f"Tell me how much you'd like in the {escape(benefit.phrase)}.")
        return self._set(benefit, annual)

    @handles(WaiveAccount)
    def waive(self, call: WaiveAccount) -> Outcome:
        code = call.account or self._account(None).code
        # "No FSA", from someone who has the limited-purpose kind, means that one.
        is_limited = code == HEALTHCARE_FSA and self.elections.takes(LIMITED_FSA)
        return self._set(self.benefit(LIMITED_FSA if is_limited else code), ZERO)

    def _set(self, benefit: Benefit, annual: Decimal) -> Outcome:
        amounts = self._amounts_that_hold() | {benefit.code: annual}
        if annual:
            # A general FSA and a limited-purpose one never run together.
            other = {HEALTHCARE_FSA: LIMITED_FSA, LIMITED_FSA: HEALTHCARE_FSA}.get(benefit.code, "")
            amounts.pop(other, None)
            offers.take(self.case, self.elections.choosing(other, Choice()), benefit, Choice(amount=annual))
        self.save(amounts=amounts)
        return self.onward(self.saved(present.saved(self.case, self.elections, benefit.code, benefit.name)))

    def _amounts_that_hold(self) -> dict[str, Decimal]:
        problems, open_now = self.flow.settled().problems, {each.code for each in self.flow.open_benefits()}
        return {
            code: annual for code, annual in self.state.amounts.items() if code in open_now and code not in problems
        }

    @handles(ReportHsaFacts)
    def report(self, call: ReportHsaFacts) -> Outcome:
        case = self.case
        self.benefit(HSA)
        if (call.spouse_contributes or 0) < 0:
            limit = case.plan_year.limit("hsa_limit_family")
            raise Refused(Reason.NEGATIVE_AMOUNT, amount=call.spouse_contributes, limit=limit)
        facts = _with_report(case, self.state.facts, call)
        self.save(facts=facts)
        applies_on, starts_on = call.medicare_from, facts.medicare_from
        back = (
            present.reaching_back(applies_on, starts_on) if applies_on and starts_on and starts_on < applies_on else ""
        )
        if self.flow.current is self and (self.flow.hsa_question() or not hsa.is_available(case, self.elections)):
            return self.onward(sentences("Noted.", back, self.introduction()))
        say = present.hsa_room if hsa.is_available(case, self.elections) else present.hsa_ruled_out
        return self.onward(sentences("Noted.", back, say(case, self.elections)))


def _answers_to(topic: HsaQuestion) -> list[Control]:
    if topic is HsaQuestion.FSA_LEFTOVER:
        return [Button(each.label, ReportHsaFacts(fsa_leftover=each)) for each in FsaLeftover]
    return [
        Button("No", ReportHsaFacts(not_true_of_them=[HsaBar.MEDICARE])),
        Button("I'm on Medicare", ReportHsaFacts(true_of_them=[HsaBar.MEDICARE])),
        Form(ReportHsaFacts, (replace(APPLYING, required=True),)),
    ]


def _with_report(case: Case, old: HsaFacts, call: ReportHsaFacts) -> HsaFacts:
    facts = HsaFacts(asked_for=old.asked_for) if call.is_everything else old
    untrue, part_a = call.not_true_of_them or (), call.part_a_from
    if call.medicare_from:
        part_a = hsa.part_a_starts(case.employee.birth_date, call.medicare_from)
    # The form sends back the date that it showed, so only a new one outweighs a box that is not ticked.
    is_new_date = call.medicare_from or (part_a and part_a != old.medicare_from)
    true = {*facts.bars, *(call.true_of_them or ()), *([HsaBar.MEDICARE] if is_new_date else [])}
    bars = tuple(bar for bar in HsaBar if bar in true and bar not in untrue)
    leftover = call.fsa_leftover
    answered = [HsaQuestion.MEDICARE] * (HsaBar.MEDICARE in untrue) + [HsaQuestion.FSA_LEFTOVER] * bool(leftover)
    return HsaFacts(
        bars=bars,
        medicare_from=(part_a or facts.medicare_from) if HsaBar.MEDICARE in bars else None,
        spouse_contributes=facts.spouse_contributes if call.spouse_contributes is None else call.spouse_contributes,
        fsa_until=hsa.fsa_until(case.plan_year, leftover) if leftover else facts.fsa_until,
        asked_for=facts.asked_for | dict.fromkeys(answered, case.plan_year.year),
    )
