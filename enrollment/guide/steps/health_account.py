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
from policy.rules.codes import HEALTH_ACCOUNTS, HEALTHCARE_FSA, HSA, LIMITED_FSA, Event, HsaBar
from policy.rules.elections import Choice, Elections, HsaFacts
from policy.rules.kinds import account
from policy.rules.money import ZERO, round_dollars
from policy.rules.refusals import Reason, Refused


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

    def heading(self) -> str:
        codes = self.flow.plan_year.by_code.keys() if self.flow.plan_year else ()
        return (
            " or ".join(["HSA"] * (HSA in codes) + ["FSA"] * bool({HEALTHCARE_FSA, LIMITED_FSA} & {*codes}))
            or self.title
        )

    def introduction(self) -> str:
        main = self.flow.main_account()
        if main is None:
            return present.hsa_ruled_out(self.case, self.elections)
        if main.code == HSA:
            return present.hsa_offer(self.case, self.elections)
        return present.fsa_offer(self.case, self.elections, main)

    def question(self) -> str:
        main = self.flow.main_account()
        if main is None:
            return "If that no longer applies to you, tell me."
        return f"How much would you like to put in your {escape(main.phrase)} for the year? “None” is fine too."

    def example(self) -> str:
        return "You can give an amount for the year, a month or a paycheck."

    def controls(self) -> list[Control]:
        main, facts, elections = self.flow.main_account(), self.state.facts, self.elections
        controls: list[Control] = []
        if main:
            most = account.most(self.case, elections, main.code)
            controls += [
                Form(ElectAccount, amount_fields(elections.amount(main.code))),
                Button("The maximum", ElectAccount(maximum=True), f"{round_dollars(most)} a year"),
                Button("None", WaiveAccount(), style="quiet"),
            ]
        if self._could_have_hsa() and facts.bars:
            controls.append(Button("Nothing rules out my HSA", ReportHsaFacts(not_true_of_them=list(facts.bars))))
        if any(each.code == LIMITED_FSA and each is not main for each in self.flow.open_benefits()):
            limited = (Field("account", "", "hidden", value=LIMITED_FSA), *amount_fields(elections.amount(LIMITED_FSA)))
            controls.append(Form(ElectAccount, limited, folded="Add a limited-purpose FSA"))
        if self._could_have_hsa():
            bars = (
                Field("true_of_them", "True of me", "checkboxes", tuple(HsaBar.choices()), facts.bars),
                Field("medicare_from", "Medicare start date, if it is later", "date"),
                Field("spouse_contributes", "My spouse's own HSA money for the year", "money"),
            )
            controls.append(Form(ReportHsaFacts, bars, folded="Something may rule out or limit my HSA"))
        return controls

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
        return self.onward(present.saved(self.case, self.elections, benefit.code, benefit.name))

    def _amounts_that_hold(self) -> dict[str, Decimal]:
        problems, open_now = self.flow.settled().problems, {each.code for each in self.flow.open_benefits()}
        return {
            code: annual for code, annual in self.state.amounts.items() if code in open_now and code not in problems
        }

    @handles(ReportHsaFacts)
    def report(self, call: ReportHsaFacts) -> Outcome:
        facts, case = self.state.facts, self.case
        self.benefit(HSA)
        spouse = facts.spouse_contributes if call.spouse_contributes is None else call.spouse_contributes
        if spouse < 0:
            raise Refused(Reason.NEGATIVE_AMOUNT, amount=spouse, limit=case.plan_year.limit("hsa_limit_family"))
        true = {*facts.bars, *(call.true_of_them or ()), *([HsaBar.MEDICARE] if call.medicare_from else [])}
        bars = tuple(bar for bar in HsaBar if bar in true and bar not in (call.not_true_of_them or ()))
        medicare_from = (call.medicare_from or facts.medicare_from) if HsaBar.MEDICARE in bars else None
        self.save(facts=HsaFacts(bars=bars, medicare_from=medicare_from, spouse_contributes=spouse))
        if hsa.is_available(case, self.elections):
            return self.onward(sentences("Noted.", present.hsa_room(case, self.elections)))
        if case.window.event is Event.NO_EVENT:
            # Losing the HSA is no event, so it does not open the FSA.
            self.save(amounts={HEALTHCARE_FSA: ZERO} | self._amounts_that_hold())
        offer = self.introduction() if self.flow.current is self else present.hsa_ruled_out(case, self.elections)
        return self.onward(sentences("Noted.", offer))
