from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from enrollment.engine import Button, Control, Field, Form, Outcome, Refuse, handles
from enrollment.engine.markdown import escape, listing, sentences
from enrollment.guide.presenter import phrases
from enrollment.guide.presenter import review as present
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.steps import household_matching
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.tools.elections import NameBeneficiaries, ShareGiven
from policy.rules import beneficiaries
from policy.rules.benefits import Benefit
from policy.rules.elections import Elections, Share
from policy.rules.money import plain
from policy.rules.refusals import Reason, Refused

FORM_ROWS = 3


class BeneficiaryStep(ElectionStep[BeneficiaryState]):
    name = BeneficiaryState.step
    title = "Beneficiaries"
    memory = "beneficiaries"

    def state_from(self, held: Elections) -> BeneficiaryState:
        return BeneficiaryState(primary=held.beneficiaries, contingent=held.contingent_beneficiaries)

    def _payable(self) -> list[Benefit]:
        """The benefits that are paid to beneficiaries, and are taken or may yet be."""
        plan_year, choices = self.flow.plan_year, self.elections.choices
        benefits = plan_year.paid_to_beneficiaries if plan_year else ()
        return [each for each in benefits if choices.get(each.code, True)]

    def applies(self) -> bool:
        return bool(self._payable())

    def is_ready(self) -> bool:
        payable = self._payable()
        return super().is_ready() and (not payable or any(self.elections.takes(each.code) for each in payable))

    def is_complete(self) -> bool:
        return bool(self.elections.beneficiaries)

    def introduction(self) -> str:
        return (
            "Next, your beneficiaries. You can name people, a trust or your estate, "
            "and add contingent (backup) ones too."
        )

    def question(self) -> str:
        names = listing(escape(each.phrase) for each in self._payable() if self.elections.takes(each.code))
        return f"Who should receive the payout from your {names}? Give each name and share, totaling 100%."

    def example(self) -> str:
        return "You could write: “75% to Pat Lee and 25% to my brother Jo Lee”."

    def answer(self) -> str:
        return listing(f"{share.name} {plain(share.percent)}%" for share in self.elections.beneficiaries)

    def controls(self) -> list[Control]:
        state = self.state
        adults = [person.name for person in self.elections.people or () if not person.is_child]
        primary, contingent = state.primary, state.contingent
        if state.refused:
            primary, contingent = (
                (primary, state.refused) if state.refused_is_contingent else (state.refused, contingent)
            )
        return [
            *(Button(f"All to {name}", NameBeneficiaries(shares=[ShareGiven(name=name)])) for name in adults),
            Form(NameBeneficiaries, self._fields(primary, "Beneficiary")),
            Form(
                NameBeneficiaries,
                (Field("contingent", "", "hidden", value="true"), *self._fields(contingent, "Contingent beneficiary")),
                folded="Contingent beneficiaries",
            ),
        ]

    def _fields(self, shares: Sequence[Share], label: str) -> tuple[Field, ...]:
        names = tuple((person.name, person.name) for person in self.elections.people or ())
        fields: list[Field] = []
        for index in range(max(FORM_ROWS, len(shares) + 1, len(names))):
            share, group = shares[index] if index < len(shares) else None, f"{label} {index + 1}"
            name, relationship, percent = (share.name, share.relationship, plain(share.percent)) if share else ("",) * 3
            fields += [
                Field(f"shares.{index}.name", "Full name", options=names, value=name, group=group),
                Field(
                    f"shares.{index}.relationship", "Relationship", value=relationship.replace("_", " "), group=group
                ),
                Field(f"shares.{index}.percent", "Share (%)", "number", value=percent, group=group),
            ]
        return tuple(fields)

    def facts(self) -> dict[str, Any]:
        household = [{"name": each.name, "relationship": each.relationship} for each in self.elections.people or ()]
        return {"household": household, **self.state.model_dump(mode="json")}

    @handles(NameBeneficiaries)
    def name_beneficiaries(self, call: NameBeneficiaries) -> Outcome:
        state = self.state
        if not self.applies():
            return Refuse("You have no life coverage, so there's no beneficiary to name.")
        mends = bool(call.add_to_refused and state.refused)
        contingent = state.refused_is_contingent if mends else bool(call.contingent)
        shares = self._shares(call.shares or [], state.refused if mends else ())
        if not shares and not contingent:
            return Refuse("Life coverage needs at least one beneficiary, so I haven't changed anything.")
        try:
            if shares:
                beneficiaries.check(self.case, shares)
        except Refused as refused:
            if refused.reason is not Reason.SHARES_TOTAL:
                raise
            self.save(refused=shares, refused_is_contingent=contingent)
            rest = beneficiaries.WHOLE - sum(share.percent for share in shares)
            mend = f"Change the shares, or tell me who gets the other {plain(rest)}%." if rest > 0 else ""
            return Refuse(sentences(phrases.refusal(refused), mend))

        self.save(refused=(), refused_is_contingent=False, **{"contingent" if contingent else "primary": shares})
        label = "Contingent beneficiaries" if contingent else "Beneficiaries"
        text = f"Saved. **{label}**: {listing(map(phrases.share, shares)) or 'none'}."
        return self.onward(sentences(text, present.minors_warning(self.case, shares)))

    def _shares(self, given: Sequence[ShareGiven], earlier: Sequence[Share]) -> tuple[Share, ...]:
        state = self.state
        known = {each.name: each.relationship for each in (*state.primary, *state.contingent, *state.refused)}
        known |= {person.name: person.relationship.value for person in self.elections.people or ()}
        left = beneficiaries.WHOLE - sum(each.percent or 0 for each in given) - sum(each.percent for each in earlier)
        unstated = sum(each.percent is None for each in given)
        equal = iter(beneficiaries.equal_parts(max(left, Decimal(0)), unstated) if unstated else ())

        shares = list(earlier)
        for each in given:
            name = household_matching.matching(each.name, list(known)) or each.name
            percent = next(equal) if each.percent is None else each.percent
            # "The rest to Sam" adds to the share that Sam already has in the refused split.
            if had := next((share for share in earlier if share.name == name and share in shares), None):
                shares.remove(had)
                percent += had.percent
            relationship = known.get(name) or (each.relationship or "other").lower()
            share = Share.named(name, relationship=relationship, percent=percent)
            everyone = (*(self.elections.people or ()), *state.primary, *state.contingent)
            if same := next((other for other in everyone if other.name == name), None):
                share = share.but(id=same.id).corrected([same])
            shares.append(share)
        return tuple(shares)
