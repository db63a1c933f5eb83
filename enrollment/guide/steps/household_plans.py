"""The half of the household step that keeps each plan's list of who is on it."""

from enrollment.engine import Outcome, Refuse, handles
from enrollment.engine.markdown import escape, listing, sentences
from enrollment.guide import people as known
from enrollment.guide.presenter import household as present
from enrollment.guide.presenter import phrases
from enrollment.guide.states import HouseholdState
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.tools.household import (
    CoverPeople,
)
from enrollment.guide.tools.people import JoinPlans
from policy.rules import offers
from policy.rules.benefits import Benefit
from policy.rules.codes import Insured
from policy.rules.elections import Person


class PlanLists(ElectionStep[HouseholdState]):
    def _joining(self) -> list[Person]:
        return [each for each in self.state.people if each.id in self.state.joining]

    def _plans_open_to(self, person: Person) -> list[Benefit]:
        """Those that are taken, or are still to be chosen and already have a list."""
        elections = self.elections
        return [
            each
            for each in self.case.plan_year.benefits
            if elections.choices.get(each.code, each.code in elections.covers)
            and person in self.case.coverable(elections, each)
        ]

    def _place(self, person: Person, codes: list[str] | None) -> str:
        """A new person is asked about, unless there is one plan for the whole household, or none is chosen yet."""
        benefits, covers = self._plans_open_to(person), self.state.covers
        if codes is not None:
            return self._join(person, codes, [each for each in self.case.plan_year.benefits if each.dependents])
        # The list of a waived plan would leave them off in silence, if the plan were taken later.
        self.save(covers={code: ids for code, ids in covers.items() if self.elections.choices.get(code, True)})
        is_any_chosen = any(not each.automatic or self.case.held_choice(each.code) for each in benefits)
        if (len(benefits) > 1 and is_any_chosen) or any(each.code in covers for each in benefits):
            self.save(joining=(*self.state.joining, person.id))
            return ""
        return present.plans_of(person, benefits) if benefits else ""

    def _join(self, person: Person, codes: list[str], among: list[Benefit]) -> str:
        elections, wanted = self.elections, [self.benefit(code) for code in codes]
        for benefit in {each.code: each for each in (*among, *wanted)}.values():
            covered = self.case.covered(elections, benefit)
            if (person in covered) != (benefit in wanted):
                others = [each for each in covered if each != person]
                elections = offers.cover(self.case, elections, benefit, others + [person] * (benefit in wanted))
        self.save(covers=elections.covers, joining=tuple(each for each in self.state.joining if each != person.id))
        waived = [each for each in wanted if not elections.choices.get(each.code, True)]
        return present.plans_of(person, [each for each in wanted if each not in waived], waived)

    @handles(JoinPlans)
    def join_plans(self, call: JoinPlans) -> Outcome:
        people, said = [known.find(call.who, self.state.people)] if call.who else self._joining(), []
        if not people:
            return Refuse("Tell me whom that is for.")
        for person in people:
            benefits = self._plans_open_to(person)
            codes = [each.code for each in benefits] if call.every_plan else call.benefits or []
            said.append(self._join(person, codes, benefits))
        return self.onward(self.saved(sentences(*said)))

    @handles(CoverPeople)
    def cover(self, call: CoverPeople) -> Outcome:
        benefit = self.benefit(call.benefit)
        people = [known.find(name, self.state.people) for name in call.names or ()]
        self.save(covers=offers.cover(self.case, self.elections, benefit, people).covers)
        covered = [self.flow.name_of(each.id) for each in people]
        with_employee = ["you"] * (benefit.insures is Insured.EMPLOYEE)
        who = listing([*with_employee, *map(escape, covered)]) if covered else "you only" if with_employee else "nobody"
        text = self.saved(f"{phrases.capitalized(escape(benefit.phrase))} is for {who}.")
        return self.onward(sentences(text, self.read_back(benefit)))
