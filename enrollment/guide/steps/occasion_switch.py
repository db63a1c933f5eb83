"""What becomes of a draft when the employee gives another reason for coming."""

from dataclasses import dataclass

from enrollment.guide.draft import Draft
from enrollment.guide.states import EligibilityState, HouseholdState
from enrollment.guide.steps.event_people import meant_by
from enrollment.guide.tools.household import StateReason
from policy.rules.case import Window
from policy.rules.codes import Event


@dataclass(frozen=True)
class Switch:
    flow: Draft
    was: Window
    new: Window
    call: StateReason

    @property
    def is_taken_in(self) -> bool:
        """A first enrollment that is still open already allows all that a life event could."""
        was, new = self.was, self.new
        is_first = was.unrestricted and not was.event.is_life_event and self.flow.case.held is None
        return is_first and was.year == new.year and was.starts_on <= new.starts_on and not new.unrestricted

    @property
    def is_same(self) -> bool:
        """The same kind of event on another day corrects the date, unless it is about someone else."""
        was, new, held = self.was, self.new, self.flow.case.held
        if (was.event, was.year) != (new.event, new.year):
            return False
        everyone = (*((held and held.people) or ()), *self.flow.state(HouseholdState).people)
        own = [each for each in everyone if each.id in (was.people or ())]
        said = (each.model_copy(update={"birth_date": None}) for each in self.call.people or () if each.name)
        if not own or all(meant_by(each, own) for each in said):
            return True
        return was.event_date == new.event_date and not self.call.instead

    @property
    def keeps_answers(self) -> bool:
        """Answers for another plan year, or under another event's rules, are no guide to the new occasion."""
        was, new = self.was, self.new
        return was.year == new.year and (was.event is Event.NO_EVENT or (was.unrestricted and new.unrestricted))

    @property
    def must_wait(self) -> bool:
        """Whether taking it up now would lose something that was said for the first."""
        flow = self.flow
        if self.call.instead or self.keeps_answers:
            return False
        has_answers = bool(flow.saved.keys() - {EligibilityState.step}) and flow.has_changes()
        return has_answers or bool(flow.state(HouseholdState).unfinished) or flow.asks_who

    def leave_the_first(self) -> None:
        if self.keeps_answers:
            return
        if self.was.event.is_life_event and not self.call.instead:
            self.flow.take_up_later(StateReason(event=self.was.event, event_date=self.was.event_date))
        drop_answers(self.flow)

    def move_birth(self) -> None:
        """The baby's birth date is the event's, so it is corrected with it."""
        old, born = self.was.event_date, {"birth_date": self.new.event_date}
        if self.was.event is not Event.BIRTH or old == self.new.event_date:
            return
        state = self.flow.state(HouseholdState)
        people, unfinished = (
            tuple(each.model_copy(update=born) if each.birth_date == old else each for each in group)
            for group in (state.people, state.unfinished)
        )
        self.flow.save(HouseholdState, people=people, unfinished=unfinished)


def drop_answers(flow: Draft) -> None:
    """Held-back answers go too, unless they were given before any occasion was."""
    flow.discard(flow.saved.keys() - {EligibilityState.step})
    if flow.state(EligibilityState).request:
        flow.position.deferred = []
