from typing import Any

from enrollment.engine import Button, Control, Field, Form, Outcome, Refuse, handles
from enrollment.engine.markdown import escape
from enrollment.guide.controls import YES_OR_NO
from enrollment.guide.states import AboutYouState
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.tools.household import AnswerQuestion
from policy.rules.elections import Elections


class AboutYouStep(ElectionStep[AboutYouState]):
    """The employer's own yes-or-no questions. Each is asked at the point where its answer starts to matter."""

    name = AboutYouState.step
    title = "About you"
    memory = "about-you"

    def state_from(self, held: Elections) -> AboutYouState:
        return AboutYouState(answers=held.facts)

    def state_for_new_year(self, last_year: Elections) -> AboutYouState:
        """A price rests on each answer, so it is asked afresh."""
        return AboutYouState()

    def applies(self) -> bool:
        return self.flow.knows_household and bool(self.flow.facts_that_matter())

    def is_complete(self) -> bool:
        return all(each.code in self.state.answers for each in self.flow.facts_that_matter())

    def question(self) -> str:
        fact = self.flow.open_fact()
        return escape(fact.question) if fact else ""

    def example(self) -> str:
        return "A yes or a no is enough."

    def answer(self) -> str:
        answers = self.state.answers
        answered = (each for each in self.flow.facts_that_matter() if each.code in answers)
        return "; ".join(f"{each.name}: {'yes' if answers[each.code] else 'no'}" for each in answered)

    def controls(self) -> list[Control]:
        fact, answers = self.flow.open_fact(), self.state.answers
        controls: list[Control] = []
        for each in self.flow.facts_that_matter():
            if each is fact:
                controls += [
                    Button(label, AnswerQuestion(fact=each.code, answer=value))
                    for value, label in ((True, "Yes"), (False, "No"))
                ]
            elif each.code in answers:
                fields = (
                    Field("fact", "", "hidden", value=each.code),
                    Field("answer", each.question, "radio", YES_OR_NO, str(answers[each.code]).lower(), required=True),
                )
                controls.append(Form(AnswerQuestion, fields, folded=f"Change: {each.name}"))
        return controls

    def facts(self) -> dict[str, Any]:
        asked = self.flow.open_fact()
        return {
            "questions": {each.code: each.question for each in self.flow.facts_that_matter()},
            "asking": asked and asked.code,
        }

    @handles(AnswerQuestion)
    def answer_question(self, call: AnswerQuestion) -> Outcome:
        fact = next((each for each in self.flow.facts_that_matter() if each.code == call.fact), None)
        if fact is None:
            return Refuse("That doesn't bear on your benefits now, so I haven't saved it.")
        self.save(answers=self.state.answers | {fact.code: call.answer})
        return self.onward(self.saved(f"**{escape(fact.name)}**: {'yes' if call.answer else 'no'}."))
