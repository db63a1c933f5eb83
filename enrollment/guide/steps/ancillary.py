from typing import TYPE_CHECKING, Any

from enrollment.engine import Control, Field, Form, Go, Outcome, State, Tool, handles
from enrollment.engine.markdown import bullets, listing, paragraphs
from enrollment.engine.tools import Number, ShortText
from enrollment.guide.presenter import ancillary as present
from enrollment.guide.steps import household_controls
from enrollment.guide.steps.base import ElectionStep
from policy.rules import life, plans
from policy.rules.codes import DISABILITY, WAIVED, Benefit
from policy.rules.elections import Elections
from policy.rules.money import dollars, plain

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow

DENTAL_AND_VISION = (Benefit.DENTAL, Benefit.VISION)
LIFE_AND_DISABILITY = (Benefit.LIFE, *DISABILITY)


class ElectAncillary(Tool):
    """The employee has decided on any of dental, vision, life and disability. Leave out what they did not decide.

    `dental` and `vision` are a plan's code, or "waived". Life is a multiple of salary (0 for none) or an amount.
    """

    dental: ShortText | None = None
    vision: ShortText | None = None
    life_multiple: Number | None = None
    life_amount: Number | None = None
    short_term_disability: bool | None = None
    long_term_disability: bool | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        parts = []
        for benefit in DENTAL_AND_VISION:
            if code := getattr(self, benefit):
                parts.append(f"no {benefit.phrase}" if code == WAIVED else flow.plan_name(benefit, code))
        if self.life_multiple is not None:
            parts.append(f"life at {plain(self.life_multiple)}× salary" if self.life_multiple else "no life coverage")
        elif self.life_amount is not None:
            parts.append(f"{dollars(self.life_amount)} of life coverage")
        parts += [
            f"{'' if taken else 'no '}{kind.phrase}"
            for kind in DISABILITY
            if (taken := getattr(self, kind)) is not None
        ]
        text = listing(parts) or "nothing chosen"
        return text[0].upper() + text[1:]


class AncillaryState(State):
    dental: str | None = None
    vision: str | None = None
    life: int | None = None
    short_term_disability: bool | None = None
    long_term_disability: bool | None = None


class AncillaryBenefitsStep(ElectionStep[AncillaryState]):
    name = "ancillary"
    title = "Dental, vision, life and disability"
    memory = "ancillary"
    benefits = (*DENTAL_AND_VISION, *LIFE_AND_DISABILITY)

    def state_from(self, held: Elections) -> AncillaryState:
        return AncillaryState(**{benefit.value: getattr(held, benefit) for benefit in self.benefits})

    def add_to(self, elections: Elections) -> Elections:
        answers = {}
        for benefit in self.benefits:
            answer = getattr(self.state, benefit)
            if answer and not self.flow.still_holds(self, self._check, benefit, answer):
                answer = None
            if answer is None and not self._is_offered(benefit):
                answer = WAIVED if benefit in DENTAL_AND_VISION else 0 if benefit is Benefit.LIFE else False
            answers[benefit.value] = answer
        return elections.but(**answers)

    def _is_offered(self, benefit: Benefit) -> bool:
        plan_year = self.case.plan_year
        return bool(plan_year.life_max_multiple if benefit is Benefit.LIFE else plan_year.offered(benefit))

    def _check(self, benefit: Benefit, answer: Any) -> None:
        if benefit is Benefit.LIFE:
            life.check(self.case, answer)
        elif benefit in DISABILITY and answer:
            plans.disability(self.case, benefit)
        elif benefit in DENTAL_AND_VISION and answer != WAIVED:
            plans.choose(self.case, benefit, answer)

    def asking_about(self) -> list[Benefit]:
        """Dental and vision come first, then life and disability. Someone who comes back is asked about all."""
        for half in (DENTAL_AND_VISION, LIFE_AND_DISABILITY):
            if unanswered := [benefit for benefit in half if self.elections.choice(benefit) is None]:
                return unanswered
        return [benefit for benefit in self.benefits if self._is_offered(benefit)]

    def introduction(self) -> str:
        asked = set(self.asking_about())
        return paragraphs(
            "" if asked.isdisjoint(DENTAL_AND_VISION) else present.dental_and_vision(self.case, self.elections),
            "" if asked.isdisjoint(LIFE_AND_DISABILITY) else present.life_and_disability(self.case),
        )

    def question(self) -> str:
        asked = self.asking_about()
        if self.is_complete():
            return "What would you like to change about dental, vision, life or disability?"
        parts = []
        for benefit in asked:
            if benefit is Benefit.LIFE:
                parts.append("how much life coverage would you like, if any")
            elif benefit in DENTAL_AND_VISION and len(self.case.plan_year.offered(benefit)) > 1:
                parts.append(f"which {benefit.phrase} plan would you like, if any")
            elif benefit in DENTAL_AND_VISION:
                parts.append(f"do you want {benefit.phrase}")
        if kinds := [kind.phrase for kind in asked if kind in DISABILITY]:
            parts.append(
                f"do you want {kinds[0]}"
                if len(kinds) == 1
                else "do you want short-term disability, long-term, both or neither"
            )
        return ", and ".join(parts).capitalize() + "?"

    def controls(self) -> list[Control]:
        asked = self.asking_about()
        who = [household_controls.who_is_covered(self.elections, each) for each in asked if each in DENTAL_AND_VISION]
        return [Form(ElectAncillary, tuple(map(self._field, asked))), *(form for forms in who for form in forms)]

    def _field(self, benefit: Benefit) -> Field:
        answer = self.elections.choice(benefit)
        value = "" if answer is None else answer if isinstance(answer, str) else str(answer).lower()
        if benefit is Benefit.LIFE:
            multiples = range(self.case.plan_year.life_max_multiple + 1)
            options = tuple((str(each), f"{each}× salary" if each else "None") for each in multiples)
            return Field("life_multiple", benefit.label, "radio", options, value, required=True)
        options = (
            *((plan.code, plan.name) for plan in self.case.plan_year.offered(benefit)),
            (WAIVED, f"No {benefit.phrase}"),
        )
        if benefit in DISABILITY:
            options = household_controls.YES_OR_NO
        return Field(benefit.value, benefit.label, "radio", options, value, required=True)

    def facts(self) -> dict[str, Any]:
        return {
            "plans": [plan for benefit in (*DENTAL_AND_VISION, *DISABILITY) for plan in self.flow.plan_facts(benefit)],
            "asking_about": self.asking_about(),
            "saved": self.state.model_dump(mode="json"),
        }

    @handles(ElectAncillary)
    def elect(self, call: ElectAncillary) -> Outcome:
        answers: dict[Benefit, Any] = {each: getattr(call, each, None) for each in self.benefits}
        if call.life_multiple is not None:
            answers[Benefit.LIFE] = life.check(self.case, call.life_multiple)
        elif call.life_amount is not None:
            answers[Benefit.LIFE] = life.multiple_for(self.case, call.life_amount)
        answers = {benefit: answer for benefit, answer in answers.items() if answer is not None}
        if not answers:
            return Go(self.name)
        for benefit, answer in answers.items():
            self._check(benefit, answer)

        was_at_first_half = self.flow.current is self and self.asking_about()[0] in DENTAL_AND_VISION
        self.save(**{benefit.value: answer for benefit, answer in answers.items()})
        moves_to_second_half = was_at_first_half and self.asking_about()[0] in LIFE_AND_DISABILITY
        read_back = bullets(self.flow.price_of(benefit) or f"No {benefit.phrase}." for benefit in answers)
        return self.onward(paragraphs("Saved:", read_back, self.introduction() if moves_to_second_half else ""))
