"""Messages that steer the conversation: an answer to our own question, a repair, a shortcut, or consent."""

from enrollment.engine import Reading, Tool
from enrollment.engine.repairs import Accept, Decline, Revisit
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.steps.beneficiaries import BeneficiaryStep
from enrollment.guide.steps.review import EnrollmentReviewStep, Submit
from enrollment.guide.steps.shortcuts import KeepTheRest, SameAsLastYear
from enrollment.interpreters.grammar import (
    Clause,
    Consent,
    Cue,
    Message,
    Mood,
    choose_offer,
    read_repair,
    use,
    yes_or_no,
)

from .household_replies import read_household_reply
from .picks import benefits_in
from .scene import Scene
from .tags import Word

HOW_TO_SUBMIT = "When you're happy with it, say “submit” or press the button. Nothing is submitted until then."
_NO_CONDITIONS = "I can't submit on a condition, so please check that for yourself first."
_GOING_BACK = ("go back", "take me back", "revisit", "return", "back")


def read_whole_message(message: Message, scene: Scene, agreement: Consent) -> Tool | None:
    """Readings that take the message whole, or not at all."""
    answer = yes_or_no(message) if scene.flow.position.proposal else None
    # "Confirm", in answer to "Did you mean...?", confirms that and not the enrollment.
    is_an_answer = answer is not None and not message.says("submit")
    if is_an_answer:
        return Accept() if answer else Decline()
    if agreement is Consent.PLAIN and (scene.is_at(EnrollmentReviewStep) or message.says("submit")):
        return Submit()
    return (
        _offer(message, scene) or _revisit(message, scene) or _repair(message) or read_household_reply(message, scene)
    )


def _offer(message: Message, scene: Scene) -> Tool | None:
    """While buttons of ours are showing, "the second one" or "no thanks" is about them and not about the step."""
    flow = scene.flow
    offers = flow.revive(flow.position.offers)
    if not offers:
        return None
    answer = yes_or_no(message)
    if answer is False and Cue.NO in message:
        return Decline()
    if answer and len(offers) == 1 and Cue.YES in message:
        return offers[0]
    index = choose_offer(message, [offer.describe(flow) for offer in offers])
    return None if index is None else offers[index]


def _revisit(message: Message, scene: Scene) -> Tool | None:
    """ "Go back to dental", "change my beneficiaries"."""
    for clause in (
        message.in_mood(Mood.DECISION)
        if not message.has(Cue.OPTION, Cue.NUMBER, Cue.PERSON, Cue.ALL, Word.ENTITY)
        else ()
    ):
        goes = clause.says(*_GOING_BACK) or (Cue.CHANGE in clause and clause.has(Word.STEP, Word.BENEFICIARY))
        left = [
            term for term in clause.unread if not term.is_any(Word.STEP, Word.BENEFICIARY, Word.BENEFIT, Cue.REPAIR)
        ]
        is_only_that = all(term.text in ("step", *_GOING_BACK) for term in left) and not clause.says("add", "put")
        if goes and is_only_that and (step := _step_named(clause, scene)):
            return Revisit(step=step)
    return None


def _step_named(clause: Clause, scene: Scene) -> str | None:
    if Word.BENEFICIARY in clause:
        return BeneficiaryStep.name
    if named := clause.find(Word.STEP):
        return named[0][Word.STEP]
    benefits = set(benefits_in(clause, scene))
    steps = (step for step in scene.flow.steps.values() if isinstance(step, ElectionStep))
    return next((step.name for step in steps if not benefits.isdisjoint(step.benefits)), None)


def _repair(message: Message) -> Tool | None:
    """ "Go back, I want the PPO" needs no going back."""
    chooses = any(clause.has(Word.PLAN, Cue.NUMBER) for clause in message.in_mood(Mood.DECISION))
    asks_for_person = any(term[Cue.REPAIR] == "person" for term in message.find(Cue.REPAIR))
    return read_repair(message) if asks_for_person or not chooses else None


def read_shortcut(message: Message, scene: Scene) -> Tool | None:
    """ "Same as last year" and "keep the rest", which may come with a change."""
    if not message.has(Word.LAST_TIME, Cue.KEEP, Cue.AS_IS):
        return None
    for clause in message.in_mood(Mood.DECISION, Mood.STATEMENT):
        markers = clause.find(Word.LAST_TIME, Cue.KEEP, Cue.AS_IS, Cue.REST, Cue.ALL, Cue.VERB)
        if any(term not in markers for term in clause.unread):
            continue
        if Word.LAST_TIME in clause and scene.flow.context.history.years:
            use(markers)
            return SameAsLastYear()
        if scene.case and clause.has(Cue.REST, Cue.ALL) and clause.has(Cue.KEEP, Cue.AS_IS):
            use(markers)
            return KeepTheRest()
    return None


def proposal_agreed_to(message: Message, scene: Scene, calls: tuple[Tool, ...]) -> list[Tool]:
    """ "Yes, and add vision" accepts what was offered as well. Consent is never given that way."""
    proposal = scene.flow.revive(scene.flow.position.proposal)
    first = message.clauses[0] if message.clauses else None
    opens_with_yes = (
        first is not None and Cue.YES in first and not first.unread and not first.has(Word.BENEFIT, Cue.OPTION)
    )
    replaces_it = not {type(call) for call in calls}.isdisjoint(map(type, proposal)) or message.has(
        Cue.BUT, Cue.RETRACT
    )
    return proposal if opens_with_yes and not replaces_it and not any(call.binding for call in proposal) else []


def puts_off_submitting(message: Message) -> bool:
    """ "Don't submit", "I'll submit tomorrow"."""
    return Cue.SUBMIT in message and Cue.UNKNOWN not in message and message.has(Cue.NOT, Cue.HOLD, Cue.LATER)


def ask_for_consent(message: Message) -> Reading:
    """Words at the review that sound like agreement, but are no plain instruction to submit."""
    if len(message.source.split()) == 1:  # "yes" answers "anything to change?" as well as "ready?"
        return Reading(prose=HOW_TO_SUBMIT)
    return Reading(prose=_NO_CONDITIONS if message.in_mood(Mood.CONDITION) else "", guess=(Submit(),))
