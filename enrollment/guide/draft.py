"""The application as it stands, assembled from step state and checked and priced afresh."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from enrollment.answers.passages import Source
from enrollment.engine import LogicStep, Step, derived
from enrollment.engine.steps import BaseStep
from enrollment.guide.occasion import REMEMBERED, Occasion
from enrollment.guide.people import Doubt, label, open_doubt
from enrollment.guide.states import (
    AboutYouState,
    AncillaryState,
    BeneficiaryState,
    CommitState,
    DependentCareState,
    HealthAccountState,
    HouseholdState,
    MedicalPlanState,
    PreferencesState,
    ReviewState,
    SubmittedRecord,
)
from policy.rules import (
    codes,
    consent,
    eligibility,
    household,
    hsa,
    life_events,
    next_year,
    offers,
    plan_fit,
    statement,
)
from policy.rules.benefits import Benefit, Plan
from policy.rules.case import Case, Window
from policy.rules.catalog import Fact
from policy.rules.codes import Event, HsaQuestion
from policy.rules.elections import WAIVER, Choice, Elections, Person, Preferences
from policy.rules.identity import Named, ids_of
from policy.rules.kinds import KINDS
from policy.rules.kinds.base import open_plans
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Statement, StatementRow

#: The step that decides each benefit that has one of its own. `ancillary` walks all the others.
OWN_STEPS = {
    codes.MEDICAL: MedicalPlanState.step,
    **dict.fromkeys(codes.HEALTH_ACCOUNTS, HealthAccountState.step),
    codes.DEPENDENT_CARE: DependentCareState.step,
}
MOST_ASKED_AT_ONCE = 4


def step_of(code: str) -> str:
    return OWN_STEPS.get(code, AncillaryState.step)


class Settled(NamedTuple):
    elections: Elections
    #: Why a saved answer no longer holds, by its benefit's code, or under the household step's name.
    problems: dict[str, Refused]


# A turn begins with the answers that the last one left, so these pure functions are often asked the same thing again.
_price = lru_cache(REMEMBERED)(statement.price)
_open_benefits = lru_cache(REMEMBERED)(offers.open_benefits)
_estimate = lru_cache(REMEMBERED)(plan_fit.estimate)


@lru_cache(REMEMBERED)
def _closed(case: Case) -> frozenset[str]:
    return frozenset(each.code for each in case.plan_year.benefits if not offers.may_change(case, each))


@lru_cache(REMEMBERED)
def _settle(case: Case, said: Elections) -> Settled:
    elections, problems = offers.settle(case, said)
    if not any(elections.takes(each.code) for each in case.plan_year.paid_to_beneficiaries):
        elections = elections.but(beneficiaries=(), contingent_beneficiaries=())
    return Settled(elections, problems)


class Draft(Occasion):
    """All that the steps, the tools and the reader may ask of the flow. It imports none of them."""

    # What they have chosen

    @property
    def record(self) -> SubmittedRecord | None:
        record = self.state(CommitState).enrollment_record
        revised = record and self.context.on_file.revised.get(record.id)
        return record.model_copy(update={"statement": revised}) if record and revised else record

    @property
    def elections(self) -> Elections:
        """The answers that still hold."""
        return self.settled().elections

    @derived
    def settled(self) -> Settled:
        if self.record:
            return Settled(self.record.statement.elections, {})
        if not self.has_case:
            return Settled(Elections(), {})
        said, problem = self._household()
        accounts, care = self.state(HealthAccountState), self.state(DependentCareState)
        said = said.but(facts=self.state(AboutYouState).answers, hsa_facts=accounts.facts, care_facts=care.facts)
        choices, named = dict(self._choices(said)), self.state(BeneficiaryState)
        elections, problems = _settle(
            self.case, said.but(choices=choices, beneficiaries=named.primary, contingent_beneficiaries=named.contingent)
        )
        return Settled(elections, {HouseholdState.step: problem, **problems} if problem else problems)

    def _household(self) -> tuple[Elections, Refused | None]:
        state, case, people, problem = self.state(HouseholdState), self.case, [], None
        if state.tier is None:
            return Elections(people=None if self.covers_dependents else ()), None
        for person in state.people:
            try:
                household.check(case, [person])
                people.append(person)
                life_events.check_who_stays(case, [person])
            except Refused as refused:
                problem = problem or refused
        present = ids_of(people)
        covers = {code: tuple(each for each in listed if each in present) for code, listed in state.covers.items()}
        said = Elections(people=tuple(people), spouse_has_other_cover=state.spouse_has_other_cover, covers=covers)
        return said, problem

    def _choices(self, said: Elections) -> Iterator[tuple[str, Choice]]:
        plan, amounts = self.state(MedicalPlanState).selected_plan, self.state(HealthAccountState).amounts
        # What the occasion leaves no choice about is not asked.
        yield from ((code, WAIVER) for code in _closed(self.case))
        if plan is not None:
            said = said.choosing(codes.MEDICAL, WAIVER if plan == codes.WAIVED else Choice(plan=plan))
            yield codes.MEDICAL, said.choice(codes.MEDICAL)
        # A limited-purpose FSA is offered beside the main account, so it needs no answer of its own. Nor does the
        # general FSA, from someone who has the limited one in its place.
        if amounts.get(codes.LIMITED_FSA) and hsa.has_eligible_plan(self.case, said):
            yield codes.HEALTHCARE_FSA, WAIVER
        if amounts.keys() & {codes.HSA if hsa.is_available(self.case, said) else codes.HEALTHCARE_FSA}:
            yield codes.LIMITED_FSA, WAIVER
        yield from ((code, Choice(amount=annual)) for code, annual in amounts.items())
        yield from self.state(AncillaryState).choices.items()
        if (annual := self.state(DependentCareState).annual) is not None:
            yield codes.DEPENDENT_CARE, Choice(amount=annual)

    def problem(self, step: str) -> Refused | None:
        """Why the step's saved answer no longer holds."""
        problems = self.settled().problems.items()
        return next(
            (why for key, why in problems if step == (key if key == HouseholdState.step else step_of(key))), None
        )

    @property
    def covers_dependents(self) -> bool:
        """Whether any benefit could have someone besides the employee on it."""
        case = self.case
        return any(each.dependents and each.when.fits_job(case.employee) for each in case.plan_year.benefits)

    @property
    @derived
    def knows_household(self) -> bool:
        if not self.has_case or self.elections.people is None:
            return False
        return not self.state(HouseholdState).missing() and self.problem(HouseholdState.step) is None

    @property
    def has_draft(self) -> bool:
        """Whether anything has been said that is not submitted."""
        return bool(self.saved or self.position.deferred) and not self.record

    @derived
    def doubt(self) -> Doubt | None:
        """The yes-or-no question about one person that the household step asks next."""
        return open_doubt(self.case, self.state(HouseholdState)) if self.has_case else None

    @derived
    def hsa_question(self) -> HsaQuestion | None:
        """What the account step asks before the amount."""
        return hsa.open_question(self.case, self.elections) if self.has_case and not self.record else None

    def name_of(self, reference: str) -> str:
        """For someone whom a call refers to by ID."""
        named, on_file = self.state(BeneficiaryState), self.context.history.people.values()
        present: tuple[Named, ...] = (*self.state(HouseholdState).people, *named.primary, *named.contingent)
        present += self.state(DependentCareState).facts.people
        return label(reference, present if reference in ids_of(present) else list(on_file))

    def has_changes(self) -> bool:
        held, elections = self.case.held, self.elections
        if held is None or self.statement().changed:
            return True
        named = ("beneficiaries", "contingent_beneficiaries", "people", "hsa_facts", "facts")
        return any(getattr(elections, name) != getattr(held, name) for name in named)

    def permits(self, said: Elections) -> bool:
        """Whether their reason for coming allows this change to their answers."""
        if self.case.window.unrestricted:
            return True
        try:
            offers.check_changes(self.case, _settle(self.case, said)[0])
        except Refused:
            return False
        return True

    def may_change(self, benefit: Benefit) -> bool:
        """Its election, or else who is on it."""
        moves_people = benefit.kind == codes.PEOPLE and self.moves_people
        return moves_people or benefit.code not in _closed(self.case)

    @property
    def moves_people(self) -> bool:
        return not (life_events.ADDS | life_events.DROPS).isdisjoint(life_events.permitted(self.case))

    # Life events

    def event_candidates(self) -> list[Person]:
        """Those in the household whom the life event could be about, if it permits a change only for its people."""
        rule = life_events.RULES.get(self.case.window.event)
        if rule is None or rule.brings or not (rule.ends or rule.only_its_people):
            return []
        people = self.state(HouseholdState).people
        return [each for each in people if each.is_child or not rule.ends or len(rule.ends) > 1]

    @property
    def asks_who(self) -> bool:
        return self.has_case and self.case.window.people is None and bool(self.event_candidates())

    @derived
    def carried(self) -> list[next_year.Carried]:
        """What this life event changes in later years that are already elected."""
        if not (case := self.case).window.event.is_life_event:
            return []
        return list(
            next_year.carry(self.context.catalog, case.employee, case.today, case.history, self.statement(), case.held)
        )

    # What is open to them

    def about(self, year: int | None = None) -> tuple[Case, Elections]:
        """What a question is answered from: this draft, or else how that plan year stands for them."""
        if self.has_case and year in (None, self.case.plan_year.year):
            return self.case, self.elections
        context = self.context
        plan_year = context.catalog.years.get(year) if year else self.plan_year
        if plan_year is None:
            raise Refused(Reason.NO_PLAN_YEAR, year=year or context.today.year)
        request = self.standing_request(plan_year.year)
        case = request and self.decide(request)
        if not isinstance(case, Case):
            eligibility.check_set_up(context.catalog, plan_year, context.employee)
            start = plan_year.starts_on
            case = self._case(
                plan_year, Window(year=start.year, event=Event.OPEN_ENROLLMENT, starts_on=start, unrestricted=True)
            )
        return case, offers.settle(case, case.held or self.elections.but(choices={}))[0]

    @derived
    def open_benefits(self) -> list[Benefit]:
        """What they can have, beside their other answers."""
        try:
            return _open_benefits(*self.about())
        except Refused:
            return []

    def plans_of(self, benefit: Benefit) -> list[Plan]:
        return open_plans(*self.about(), benefit)

    def options_of(self, benefit: Benefit) -> list[Choice]:
        return KINDS[benefit.kind].options(*self.about(), benefit)

    def decided_at(self, step: str) -> list[Benefit]:
        """The open benefits that leave the employee something to decide at this step."""
        return self._to_decide().get(step, [])

    @derived
    def _to_decide(self) -> dict[str, list[Benefit]]:
        return _by_step(each for each in self.open_benefits() if not each.automatic or len(self.options_of(each)) > 1)

    def unanswered_at(self, step: str) -> list[Benefit]:
        """Those that wait for another answer too."""
        return self._unanswered().get(step, [])

    @derived
    def _unanswered(self) -> dict[str, list[Benefit]]:
        choices = self.elections.choices
        return _by_step(each for each in self.case.plan_year.benefits if each.code not in choices)

    def main_account(self) -> Benefit | None:
        return next(
            (each for code in codes.HEALTH_ACCOUNTS for each in self.open_benefits() if each.code == code), None
        )

    @derived
    def asking_about(self) -> list[Benefit]:
        """What the open question is about."""
        return self.asked_at(self.position.step) if self.has_case else []

    def asked_at(self, step: str) -> list[Benefit]:
        """A few related benefits at a time. Someone who comes back to a step is asked about all of its benefits."""
        if step == HealthAccountState.step:
            return [main] if (main := self.main_account()) else []
        benefits = list(filter(self.may_change, self.decided_at(step))) or self.decided_at(step)
        unanswered = [each for each in benefits if each.code not in self.elections.choices]
        first = min(map(_group, unanswered), default=None)
        return [each for each in unanswered if _group(each) == first][:MOST_ASKED_AT_ONCE] or benefits

    @derived
    def facts_that_matter(self) -> list[Fact]:
        return offers.facts_that_matter(self.case, self.elections) if self.has_case else []

    def open_fact(self) -> Fact | None:
        """The employer's question that is asked next. Someone who comes back to them is asked the first."""
        facts = self.facts_that_matter()
        return next((each for each in facts if each.code not in self.elections.facts), facts[0] if facts else None)

    # What it costs

    @derived
    def statement(self) -> Statement:
        return self.record.statement if self.record else _price(self.case, self.elections)

    @derived
    def held_statement(self) -> Statement | None:
        return _price(self.case, self.case.held) if self.case.held else None

    @derived
    def rows(self) -> list[StatementRow]:
        return self.statement().rows() if self.record or (self.has_case and self.elections.people is not None) else []

    @derived
    def estimates(self) -> list[plan_fit.Estimate]:
        """The plan that fits best comes first."""
        estimates = _estimate(self.case, self.elections)
        best = estimates and plan_fit.evaluate(estimates, self.preferences).plan
        return sorted(estimates, key=lambda each: each.plan.code != best)

    @property
    def preferences(self) -> Preferences:
        return self.state(PreferencesState).preferences or Preferences()

    @derived
    def evaluation(self) -> plan_fit.Evaluation | None:
        return plan_fit.evaluate(self.estimates(), self.preferences) if self.estimates() else None

    def recommended_plan(self) -> str | None:
        evaluation = self.knows_household and self.evaluation()
        return evaluation.plan if evaluation else None

    # What they are told before they submit

    @property
    def is_new_waiver(self) -> bool:
        return self.has_case and consent.is_new_waiver(self.case, self.statement())

    @derived
    def terms(self) -> consent.Terms:
        return consent.terms(self.context.catalog, self.case, self.statement())

    @derived
    def notices(self) -> list[Source]:
        """The plan year's documents for everyone, and those of the plans that they have chosen."""
        if not self.has_case or not self.has_changes():
            return []
        chosen = {(each.line.benefit, each.line.plan_code) for each in self.statement().quotes}
        found = self.context.library.documents(self.case.plan_year.year)
        return [each for each in found if not each.plan or (each.benefit, each.plan) in chosen]

    def unacknowledged(self) -> list[Source]:
        here = self.state(ReviewState).acknowledged
        required = (each for each in self.notices() if each.must_acknowledge and each.id not in here)
        return [each for each in required if each.id not in self.context.acknowledged()]

    # Where the conversation goes next

    def place_of(self, step: str) -> int:
        return list(self.steps).index(step)

    def _is_due(self, step: BaseStep[Any]) -> bool:
        if not step.applies() or step.is_complete():
            return False
        # A step whose benefits all depend on a later step's answer waits for that one.
        unanswered = self.unanswered_at(step.name) if self.has_case else []
        return not unanswered or not all(offers.is_waiting(self.case, self.elections, each) for each in unanswered)

    @derived
    def first_open_step(self) -> str:
        """The first step whose answer is missing or no longer valid. The review is never complete."""
        return next(step.name for step in self.steps.values() if self._is_due(step))

    @derived
    def first_question(self) -> str:
        """As `first_open_step`, but passing over logic steps, which would run at once."""
        return next(step.name for step in self.steps.values() if not isinstance(step, LogicStep) and self._is_due(step))

    def next_step(self, *, after: Step[Any]) -> str:
        """Someone who has gone back to a step stays there when what they changed belongs to another."""
        first_open, here = self.first_open_step(), self.position.step
        is_behind = 0 < self.place_of(here) < self.place_of(first_open) <= self.place_of(ReviewState.step)
        is_revisiting = after is not self.current and is_behind and self.position.revisiting
        return here if is_revisiting and self.current.applies() else first_open


def _by_step(benefits: Iterable[Benefit]) -> dict[str, list[Benefit]]:
    found: dict[str, list[Benefit]] = {}
    for benefit in benefits:
        found.setdefault(step_of(benefit.code), []).append(benefit)
    return found


def _group(benefit: Benefit) -> int:
    """Dental and vision come first, then protection such as life and disability, then other plans."""
    return 0 if benefit.code in codes.HEALTH_PLANS else 2 if benefit.kind == codes.PEOPLE else 1
