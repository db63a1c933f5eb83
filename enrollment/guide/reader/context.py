"""One message, with all that may be known besides its words: the open question and the answers so far."""

from collections.abc import Iterable
from functools import cached_property

from enrollment.engine import Tool
from enrollment.guide.draft import Draft
from enrollment.guide.reader.everyday import NAMES, Word
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.reader.vocabulary import lexicon_for
from enrollment.guide.states import BeneficiaryState, HouseholdState, StepState
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    ElectBenefits,
    ElectDependentCare,
    WaiveAccount,
)
from enrollment.guide.tools.questions import AskAccountLimit, AskPlanTerm, ComparePlans, PriceAccount, PriceCover
from enrollment.interpreters.grammar import Ballot, Clause, Cue, Message, Mood, Term, at, parse, use
from policy.rules.catalog import PlanYear
from policy.rules.codes import DEPENDENT_CARE, MEDICAL

#: The most that a tool's `ShortText` holds.
LONGEST_NAME = 120
TELLING = (Mood.DECISION, Mood.STATEMENT, Mood.OTHERS, Mood.PAST)
_YEARS_BACK, _YEARS_AHEAD = 1, 3


class Unusable(Exception):
    """The message was understood, but cannot be acted on. The text says why, in Markdown."""


class ReadingContext:
    def __init__(self, text: str, flow: Draft, plan_year: PlanYear) -> None:
        self.flow, self.plan_year, self.today = flow, plan_year, flow.context.today
        self.elections, self.household = flow.elections, flow.state(HouseholdState)
        split = flow.state(BeneficiaryState)
        #: The relationship of everyone named so far, by name.
        self.people: dict[str, str] = {
            **{share.name: share.relationship for share in (*split.primary, *split.contingent, *split.refused)},
            **{each.name: each.relationship or "" for each in self.household.unfinished if each.name},
            **{person.name: person.relationship for person in self.household.people},
        }
        #: The part that each term was read as playing. The sentence shapes are written in these.
        self.slots: dict[Term, Slot] = {}
        self.excused: set[Term] = set()
        self.message = self._parse(text)
        #: The plan year that the message names.
        self.year = self._read_year()
        if self.year and self.year != plan_year.year and self.year in flow.context.catalog.years:
            self.plan_year = flow.context.catalog.years[self.year]
            self.message = self._parse(text)
            self._read_year()
        self.ballot = Ballot(self.message)

    def _parse(self, text: str) -> Message:
        return parse(text, lexicon_for(self.flow.context.catalog, self.plan_year.year, tuple(self.people)))

    def _read_year(self) -> int | None:
        """A number is a year only where a sum of money would not stand: "in 2028", "my 2027 HSA"."""
        terms, years = self.message.terms, []
        for index, term in enumerate(terms):
            if not (term.text.isdigit() and -_YEARS_BACK <= int(term.text) - self.today.year <= _YEARS_AHEAD):
                continue
            before, after = at(terms, index - 1), at(terms, index + 1)
            is_paid_in = before.text == "in" and at(terms, index - 2).text in ("put", "pay", "kick")
            is_marked = before.text in ("in", "for", "during", "my", "our") or Word.EVENT in before
            is_marked |= after.is_any(Word.EVENT, Word.ENROLLMENT, Word.COVERAGE, *NAMES)
            if is_marked and not is_paid_in and Cue.PERIOD not in after:
                self.fill(Slot.YEAR, [term])
                is_history = any(term in clause.terms for clause in self.message.in_mood(Mood.PAST))
                years += [] if is_history else [int(term.text)]
        return years[-1] if years else None

    def fill(self, slot: Slot, terms: Iterable[Term]) -> None:
        for term in terms:
            use([term])
            self.slots[term] = slot

    def excuse(self, terms: Iterable[Term]) -> None:
        """These words are no reason to withhold an offer, though it must say that they were not used."""
        self.excused.update(term for term in terms if term.is_unread)
        use(self.excused)

    def is_at(self, state: type[StepState]) -> bool:
        return self.flow.position.step == state.step

    @cached_property
    def choosing(self) -> list[Clause]:
        """The clauses that may hold a choice. What is only mused on is offered at most."""
        return self.message.in_mood(Mood.DECISION, Mood.MUSING)

    @cached_property
    def asked(self) -> list[str]:
        """The benefits that the open question is about, and so those that a bare answer is for."""
        return [benefit.code for benefit in self.flow.asking_about()]

    def unanswered(self) -> list[str]:
        """Those of them that nothing in the message has answered so far."""
        return [code for code in self.asked if all(vote.slot != code for vote in self.ballot.votes)]

    @cached_property
    def is_changing(self) -> bool:
        """Every answer is in, so whatever is said about a benefit is a change to it."""
        is_asked = self.asked or self.is_at(HouseholdState) or self.is_at(BeneficiaryState)
        return not is_asked and self.plan_year.by_code.keys() <= self.elections.choices.keys()

    @cached_property
    def last_call(self) -> Tool | None:
        return self.flow.last_call

    @cached_property
    def recent(self) -> list[str]:
        """The benefits that the last message chose or asked about."""
        match call := self.last_call:
            case ComparePlans() | AskPlanTerm() | PriceCover():
                return [call.benefit]
            case AskAccountLimit() | PriceAccount() | ElectAccount() | WaiveAccount():
                main = None if call.account else self.flow.main_account()
                return [call.account] if call.account else [main.code] if main else []
            case ElectBenefits():
                return [each.benefit for each in call.choices]
            case ElectDependentCare():
                return [DEPENDENT_CARE]
            case ChooseMedicalPlan():
                return [MEDICAL]
        return []

    @cached_property
    def in_discussion(self) -> list[str]:
        """What "it" means: the open question's benefits, or else those just asked about or refused."""
        is_open = self.last_call is not None and (self.last_call.aside or self.flow.position.last_call_refused)
        return self.asked or (self.recent if is_open else [])
