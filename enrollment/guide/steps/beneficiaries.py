from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, Refuse, handles
from enrollment.engine.markdown import escape, listing, sentences
from enrollment.guide import people as known
from enrollment.guide.controls import name_fields
from enrollment.guide.presenter import phrases
from enrollment.guide.presenter import review as present
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.steps import beneficiary_matching as matching
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.tools.elections import NameBeneficiaries, ShareGiven
from enrollment.guide.tools.people import EditBeneficiary, EditPerson, RemoveBeneficiary
from policy.rules import beneficiaries
from policy.rules.benefits import Benefit
from policy.rules.elections import Elections, Share
from policy.rules.identity import ids_of
from policy.rules.money import plain
from policy.rules.refusals import Reason, Refused

SPARE_ROWS = 2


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
        adults = [person for person in self.elections.people or () if not person.is_child]
        primary, contingent = self._named()
        if state.refused:
            primary, contingent = (
                (primary, state.refused) if state.refused_is_contingent else (state.refused, contingent)
            )
        is_backup = Field("contingent", "", "hidden", value="true")
        return [
            *(Button(f"All to {each.name}", NameBeneficiaries(shares=[ShareGiven(name=each.id)])) for each in adults),
            Form(NameBeneficiaries, self._fields(primary, "Beneficiary"), buttons=self._removals(self._named()[0])),
            Form(
                NameBeneficiaries,
                (is_backup, *self._fields(contingent, "Contingent beneficiary")),
                folded="Contingent beneficiaries",
                buttons=self._removals(self._named()[1]),
            ),
        ]

    def _named(self) -> tuple[tuple[Share, ...], tuple[Share, ...]]:
        """The primary and the contingent shares, with any correction made in the household since."""
        people, state = self.elections.people or (), self.state
        return tuple(e.corrected(people) for e in state.primary), tuple(e.corrected(people) for e in state.contingent)

    def _fields(self, shares: Sequence[Share], label: str) -> tuple[Field, ...]:
        """A saved row is where its beneficiary is edited."""
        fields: list[Field] = []
        shown = max(len(shares), 1)
        for index in range(max(shown, len(self.elections.people or ())) + SPARE_ROWS):
            share = shares[index] if index < len(shares) else None
            first, last, born = name_fields(*(share.details if share else ("", "", None)))
            own = (
                Field("id", "", "hidden", value=share.id if share else ""),
                replace(first, label="First name, or a trust's name"),
                last,
                Field("relationship", "Relationship", value=share.relationship.replace("_", " ") if share else ""),
                Field("percent", "Share (%)", "number", value=plain(share.percent) if share else ""),
                replace(born, label="Birth date, if you know it"),
            )
            fields += [each.in_row(f"shares.{index}", f"{label} {index + 1}", spare=index >= shown) for each in own]
        return tuple(fields)

    def _removals(self, shares: Sequence[Share]) -> tuple[Button, ...]:
        calls = (RemoveBeneficiary(who=each.id) for each in shares)
        return tuple(Button(f"Remove {self.flow.name_of(call.who)}", call, style="quiet") for call in calls)

    def facts(self) -> dict[str, Any]:
        household = [{"id": p.id, "name": p.name, "relationship": p.relationship} for p in self.elections.people or ()]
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
        text = self.saved(present.shares(shares, contingent=contingent))
        return self.onward(sentences(text, present.minors_warning(self.case, shares)))

    def _shares(self, given: Sequence[ShareGiven], earlier: Sequence[Share]) -> tuple[Share, ...]:
        left = beneficiaries.WHOLE - sum(each.percent or 0 for each in given) - sum(each.percent for each in earlier)
        unstated = sum(each.percent is None for each in given)
        equal = iter(beneficiaries.equal_parts(max(left, Decimal(0)), unstated) if unstated else ())

        primary, contingent = self._named()
        shares, named = list(earlier), [*primary, *contingent, *self.state.refused]
        for each in given:
            percent = next(equal) if each.percent is None else each.percent
            share = matching.share_for(each, percent, self.elections.people or (), named, taken=ids_of(shares))
            # "The rest to Sam" adds to the share that Sam already has in the refused split.
            if had := next((other for other in earlier if other.id == share.id and other in shares), None):
                shares.remove(had)
                share = share.but(percent=percent + had.percent)
            shares.append(share)
        return tuple(shares)

    @handles(EditBeneficiary)
    def edit(self, call: EditBeneficiary) -> Outcome:
        was = known.find(call.who, self.elections.shares, Reason.NOT_NAMED)
        if call == EditBeneficiary(who=call.who):
            return Go(self.name, f"Correct {escape(was.name)}'s details below, or tell me what they should be.")
        share = known.renamed(was, call.name, call.last_name).but(birth_date=call.birth_date or was.birth_date)
        share = share.but(relationship=matching.relationship(call.relationship) or was.relationship)
        if person := self.elections.person(was.id):
            if not matching.may_be_related(share.relationship, person):
                return Refuse(present.is_a_dependent(person))
            # A dependent's details are kept in the household, and the share follows them.
            hand = EditPerson(who=was.id, **call.model_dump(include={"name", "last_name", "birth_date"}))
            if share.details != was.details:
                return self.flow.owner_of(hand).handle(hand)
        primary, contingent = (
            tuple(share.but(percent=each.percent) if each.id == was.id else each for each in rank)
            for rank in self._named()
        )
        text = self._replace(primary, contingent)
        return self.onward(self.saved(text) if text else f"{escape(was.name)} is unchanged.")

    @handles(RemoveBeneficiary)
    def remove(self, call: RemoveBeneficiary) -> Outcome:
        gone = known.find(call.who, self.elections.shares, Reason.NOT_NAMED)
        primary, contingent = (beneficiaries.without(rank, [gone.id]) for rank in self._named())
        text = self._replace(primary, contingent)
        return self.onward(self.saved(sentences(f"{escape(gone.name)} is no longer a beneficiary.", text)))

    def _replace(self, primary: tuple[Share, ...], contingent: tuple[Share, ...]) -> str:
        """Returns whichever of the two lists has changed, in words."""
        said, (old_primary, old_contingent) = [], self._named()
        for shares, old, is_backup in ((primary, old_primary, False), (contingent, old_contingent, True)):
            if shares and shares != old:
                beneficiaries.check(self.case, shares)
                said.append(present.shares(shares, contingent=is_backup))
        self.save(primary=primary, contingent=contingent, refused=(), refused_is_contingent=False)
        return sentences(*said)
