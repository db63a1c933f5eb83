"""One message, with all that may be known besides its words: the open question and the answers so far."""

from functools import cached_property

from enrollment.engine import Tool
from enrollment.guide.draft import Draft
from enrollment.guide.reader.everyday import NAMES, Word
from enrollment.guide.reader.last_turn import LastTurn
from enrollment.guide.reader.vocabulary import lexicon_for
from enrollment.guide.states import BeneficiaryState, EligibilityState, HouseholdState, StepState
from enrollment.interpreters.grammar import Ballot, Clause, Cue, Message, Mood, Term, parse
from policy.rules.benefits import Plan
from policy.rules.catalog import PlanYear
from policy.rules.codes import PARTINGS


class Unusable(Exception):
    """The message was understood, but cannot be acted on. The text says why, in Markdown."""


class ReadingContext:
    def __init__(self, text: str, flow: Draft, plan_year: PlanYear) -> None:
        self.flow, self.today, self.elections = flow, flow.context.today, flow.elections
        self.last_turn = LastTurn(flow)
        self.household, self.split = flow.state(HouseholdState), flow.state(BeneficiaryState)
        shares = (*self.split.primary, *self.split.contingent, *self.split.refused)
        names = [each.name for each in (*flow.context.history.people.values(), *self.household.people)]
        names += [each.name for each in shares] + [each.name for each in self.household.unfinished if each.name]
        self._names = tuple(dict.fromkeys(names))
        #: The benefits that the open question is about, and so those that a bare answer is for.
        self.asked = [benefit.code for benefit in flow.asking_about()]
        self.asks_why = self.is_at(EligibilityState) or not flow.has_case or flow.has_ended
        self.lacks_surname = any(each.lacks_last_name for each in self.household.unfinished[:1])
        #: Until their plan year starts, "next year" is that very year.
        self._next_year = plan_year.year + 1 if plan_year.starts_on <= self.today else None
        #: The plan year that the message names.
        self.year: int | None = None
        self._parse(text, plan_year)
        # An answer to our question about a year is for that year.
        year = self.year or (self.last_turn.year if flow.position.asked else None)
        if year and year != plan_year.year and year in flow.context.catalog.years:
            self._parse(text, flow.context.catalog.years[year])
        self.year = year

    def _parse(self, text: str, plan_year: PlanYear) -> None:
        self.plan_year, self.offered = plan_year, plan_year.by_code
        self.asked = [code for code in self.asked if code in self.offered]
        self.start(parse(text, lexicon_for(self.flow.context.catalog, plan_year.year, self._names)))
        self.year = None
        for term in filter(self._is_a_year, self.message.find(Cue.NUMBER)):
            is_history = any(term in clause.terms for clause in self.message.in_mood(Mood.PAST))
            term.senses, self.year = {Word.YEAR: "", Cue.FILLER: ""}, self.year if is_history else int(term.text)
        if not self.year and any(each.says("next year") for each in self.message.in_mood(Mood.DECISION)):
            self.year = self._next_year

    def had_last_year(self, code: str) -> bool:
        """And has not chosen it again yet, so "more" has nothing in the draft to go by."""
        last_year = self.flow.last_year()
        return bool(last_year and last_year.takes(code)) and not self.elections.takes(code)

    def holds(self, code: str) -> bool:
        """In this draft, or else last year."""
        return self.elections.takes(code) or self.had_last_year(code)

    @property
    def came_about_a_parting(self) -> bool:
        return self.flow.has_case and self.flow.case.window.event in PARTINGS

    def _is_a_year(self, term: Term) -> bool:
        """A number is a year only where a sum of money would not stand: "in 2028", "my 2027 HSA"."""
        if not (term.text.isdigit() and -1 <= int(term.text) - self.today.year <= 3):
            return False
        verb, before, after = (self.message.after(term, distance) for distance in (-2, -1, 1))
        is_marked = before.text in ("in", "for", "of", "during", "my", "our") or Word.EVENT in before
        is_marked |= (verb.text, before.text) == ("plan", "year")
        is_marked |= after.is_any(Word.EVENT, Word.COVERAGE, *NAMES) or after.text.startswith(("election", "enroll"))
        return is_marked and verb.text not in ("put", "pay", "kick") and Cue.PERIOD not in after

    def start(self, message: Message) -> None:
        """Begin a reading of the message, with nothing in it accounted for."""
        self.message, self.ballot, self.is_in_doubt = message, Ballot(message), False
        for term in message.terms:
            term.used = False

    def vote(self, call: Tool, said: Clause, *, sure: bool = True) -> None:
        self.ballot.cast(type(call), call, said, sure=sure)

    def is_at(self, *states: type[StepState]) -> bool:
        return any(self.flow.position.step == state.step for state in states)

    def plans(self, code: str) -> list[Plan]:
        """Those that are open to this employee, as far as is known."""
        if (benefit := self.offered.get(code)) is None:
            return []
        is_drafted = self.flow.has_case and self.flow.case.plan_year is self.plan_year
        return (self.flow.plans_of(benefit) if is_drafted else []) or benefit.current_plans

    @cached_property
    def is_changing(self) -> bool:
        """Every answer is in, so whatever is said about a benefit is a change to it."""
        is_asked = self.asked or self.is_at(HouseholdState, BeneficiaryState)
        return not is_asked and self.offered.keys() <= self.elections.choices.keys()

    @property
    def asks_what_to_change(self) -> bool:
        """They have come back to a step of several benefits, so "none" waives nothing."""
        return len(self.asked) > 1 and self.elections.choices.keys() >= {*self.asked}

    @property
    def corrected(self) -> list[str]:
        """The benefits of the last turn, if this message may correct it."""
        message = self.message
        corrects = any(each.retracts or Cue.CHANGE in each for each in message.clauses[:2])
        corrects |= message.says("instead", "instead of", "stick with") or message.source.lower().startswith("make it")
        return self.last_turn.benefits if corrects else []

    @cached_property
    def in_discussion(self) -> list[str]:
        """What "it" means: the open question's benefits, or else those just asked about, offered or refused."""
        is_open = self.last_turn.left_the_question or self.flow.position.last_call_refused
        return self.asked or (self.last_turn.benefits if is_open else [])
