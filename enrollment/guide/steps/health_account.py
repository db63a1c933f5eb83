from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, State, Tool, handles
from enrollment.engine.markdown import listing, sentences
from enrollment.engine.tools import Number
from enrollment.guide.presenter import accounts as present
from enrollment.guide.steps.amounts import AmountTool, amount_fields
from enrollment.guide.steps.base import ElectionStep
from policy.rules import accounts, hsa
from policy.rules.codes import HEALTH_ACCOUNTS, Benefit, Event, HsaBar
from policy.rules.dates import long_date
from policy.rules.elections import Elections, HsaFacts
from policy.rules.money import ZERO, dollars, round_dollars
from policy.rules.refusals import Reason, Refused

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow

HealthAccount = Literal["hsa", "healthcare_fsa", "limited_fsa"]


class ElectAccount(AmountTool):
    """The employee has decided how much to put in an HSA or a healthcare FSA.

    Give the amount and period as they said them, or `maximum` for the most allowed. Leave `account` out unless named.
    """

    account: HealthAccount | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"{_label(flow, self.account)}: {self.describe_amount()}"


class WaiveAccount(Tool):
    """The employee has decided to put nothing in an HSA or a healthcare FSA. Leave `account` out unless named."""

    account: HealthAccount | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"{_label(flow, self.account)}: nothing"


class ReportHsaFacts(Tool):
    """The employee says that something which rules out an HSA is true of them, or is not after all.

    `medicare_from` is when Medicare starts, if later. `spouse_contributes` is a spouse's own HSA money for the year.
    """

    true_of_them: list[HsaBar] | None = None
    not_true_of_them: list[HsaBar] | None = None
    medicare_from: date | None = None
    spouse_contributes: Number | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        parts = [
            *(bar.phrase for bar in self.true_of_them or ()),
            *(f"not {bar.phrase}" for bar in self.not_true_of_them or ()),
            f"Medicare from {long_date(self.medicare_from)}" if self.medicare_from else "",
            f"my spouse puts in {dollars(self.spouse_contributes)}" if self.spouse_contributes else "",
        ]
        return f"For the HSA: {listing(filter(None, parts)) or 'nothing to report'}"


def _label(flow: "BenefitsFlow", account: HealthAccount | None) -> str:
    if account is None and flow.elections.medical is None:
        return "HSA or FSA"
    return (Benefit(account) if account else flow[HealthAccountStep].main_account).label


class HealthAccountState(State):
    #: Yearly amounts. One that no longer holds stays until the step is answered again, to say why it reopened.
    amounts: dict[Benefit, Decimal] = {}
    facts: HsaFacts = HsaFacts()


class HealthAccountStep(ElectionStep[HealthAccountState]):
    name = "health_account"
    title = "HSA or FSA"
    memory = "accounts"
    benefits = HEALTH_ACCOUNTS

    @property
    def main_account(self) -> Benefit:
        return accounts.main_account(self.case, self.elections)

    def state_from(self, held: Elections) -> HealthAccountState:
        asked = Benefit.HSA if held.hsa else accounts.main_account(self.case, held)
        amounts = {each: held.amount(each) for each in HEALTH_ACCOUNTS if each is asked or held.takes(each)}
        return HealthAccountState(amounts=amounts, facts=held.hsa_facts)

    def state_for_new_year(self, last_year: Elections) -> HealthAccountState:
        """An FSA must be elected afresh each year, so anyone who had one, or could, is asked again."""
        state = self.state_from(last_year)
        return HealthAccountState(
            amounts=state.amounts if set(state.amounts) == {Benefit.HSA} else {}, facts=state.facts
        )

    def add_to(self, elections: Elections) -> Elections:
        elections = elections.but(hsa_facts=self.state.facts)
        if elections.medical is None:
            return elections
        given, case = self.state.amounts, self.case
        main = accounts.main_account(case, elections)
        valid = {
            account: annual
            for account, annual in given.items()
            if (annual or account is main)
            and self.flow.still_holds(self, accounts.check, case, elections, account, annual)
        }
        # The account on offer needs an answer of its own. Once it has one, the others are simply not taken.
        is_answered = main in valid or (main is Benefit.HEALTHCARE_FSA and Benefit.LIMITED_FSA in valid)
        if is_answered and all(account in valid for account, annual in given.items() if annual):
            valid = dict.fromkeys(HEALTH_ACCOUNTS, ZERO) | valid
        return elections.but(**{account.value: annual for account, annual in valid.items()})

    def is_ready(self) -> bool:
        return super().is_ready() and self.elections.medical is not None

    def introduction(self) -> str:
        offer = present.hsa_offer if self.main_account is Benefit.HSA else present.fsa_offer
        return offer(self.case, self.elections)

    def question(self) -> str:
        return f"How much would you like to put in your {self.main_account.phrase} for the year? “None” is fine too."

    def example(self) -> str:
        return "You can give an amount for the year, a month or a paycheck."

    def answer(self) -> str:
        return super().answer() or ("Waived" if self.is_complete() else "")

    def controls(self) -> list[Control]:
        account, facts = self.main_account, self.state.facts
        most = accounts.most(self.case, self.elections, account)
        controls: list[Control] = [
            Form(ElectAccount, amount_fields(self.elections.amount(account))),
            Button("The maximum", ElectAccount(maximum=True), f"{round_dollars(most)} a year"),
            Button("None", WaiveAccount(), style="quiet"),
        ]
        if not hsa.has_eligible_plan(self.case, self.elections):
            return controls
        limited = (Field("account", "", "hidden", value="limited_fsa"), *amount_fields(self.elections.limited_fsa))
        bars = (
            Field("true_of_them", "True of me", "checkboxes", tuple(HsaBar.choices()), facts.bars),
            Field("medicare_from", "Medicare start date, if it is later", "date"),
            Field("spouse_contributes", "My spouse's own HSA money for the year", "money"),
        )
        if facts.bars:
            controls.append(Button("Nothing rules out my HSA", ReportHsaFacts(not_true_of_them=list(facts.bars))))
        return [
            *controls,
            Form(ElectAccount, limited, folded="Add a limited-purpose FSA"),
            Form(ReportHsaFacts, bars, folded="Something may rule out or limit my HSA"),
        ]

    def facts(self) -> dict[str, Any]:
        amounts = {account.value: str(self.elections.amount(account)) for account in HEALTH_ACCOUNTS}
        return {"account_on_offer": self.main_account, "saved_yearly_amounts": amounts if self.is_complete() else None}

    @handles(ElectAccount)
    def elect(self, call: ElectAccount) -> Outcome:
        account = Benefit(call.account) if call.account else self.main_account
        annual = call.yearly(self.case, self.elections, account)
        if annual is None or (call.maximum and not annual):
            # Says why, if this account cannot be had at all.
            accounts.check_available(self.case, self.elections, account)
        if annual is None:
            return Go(self.name, f"Tell me how much you'd like in the {account.phrase}.")
        return self._set(account, annual)

    @handles(WaiveAccount)
    def waive(self, call: WaiveAccount) -> Outcome:
        account = Benefit(call.account) if call.account else self.main_account
        if account is Benefit.HEALTHCARE_FSA and self.elections.limited_fsa:
            account = Benefit.LIMITED_FSA
        return self._set(account, ZERO)

    def _set(self, account: Benefit, annual: Decimal) -> Outcome:
        accounts.check(self.case, self.elections, account, annual)
        amounts = self._amounts_that_hold() | {account: annual}
        if annual and account is not Benefit.HSA:
            # A general FSA and a limited-purpose one never run together.
            amounts.pop(Benefit.LIMITED_FSA if account is Benefit.HEALTHCARE_FSA else Benefit.HEALTHCARE_FSA, None)
        self.save(amounts=amounts)
        return self.onward(present.saved(self.case, self.elections, account))

    def _amounts_that_hold(self) -> dict[Benefit, Decimal]:
        return {each: annual for each, annual in self.state.amounts.items() if self.elections.choice(each) == annual}

    @handles(ReportHsaFacts)
    def report(self, call: ReportHsaFacts) -> Outcome:
        facts = self.state.facts
        spouse = facts.spouse_contributes if call.spouse_contributes is None else call.spouse_contributes
        if spouse < 0:
            raise Refused(Reason.NEGATIVE_AMOUNT, amount=spouse, limit=self.case.plan_year.hsa_limit_family)
        true = {*facts.bars, *(call.true_of_them or ()), *([HsaBar.MEDICARE] if call.medicare_from else [])}
        bars = tuple(bar for bar in HsaBar if bar in true and bar not in (call.not_true_of_them or ()))
        medicare_from = (call.medicare_from or facts.medicare_from) if HsaBar.MEDICARE in bars else None
        self.save(facts=HsaFacts(bars=bars, medicare_from=medicare_from, spouse_contributes=spouse))

        if self.main_account is Benefit.HSA:
            return self.onward(sentences("Noted.", present.hsa_room(self.case, self.elections)))
        if self.case.window.event is Event.NO_EVENT:
            # Losing the HSA is no event, so it does not open the FSA.
            self.save(amounts={Benefit.HEALTHCARE_FSA: ZERO} | self._amounts_that_hold())
        offer = self.introduction() if self.flow.current is self else present.hsa_ruled_out(self.case, self.elections)
        return self.onward(sentences("Noted.", offer))
