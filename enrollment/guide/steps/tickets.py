"""Passing a question to HR, which happens only when the employee asks for it."""

import re

from enrollment.answers.wording import plain
from enrollment.engine import Outcome, Reading, Refuse, Reply
from enrollment.engine.markdown import digest, sentences
from enrollment.engine.repairs import AskPerson, Decline
from enrollment.guide.context import OpenQuestion
from enrollment.guide.draft import Draft
from enrollment.guide.steps.topic_figures import FIND_DOCTOR
from enrollment.guide.tools.questions import AskQuestion, FindProvider, LookUp
from policy.rules import providers

MOST_A_DAY = 5
LONGEST_NAME = 60
_CALLED_OFF = re.compile(
    r"((actually|oh|no|nope|nah|never ?mind|nvm|nothing|cancel|forget|skip|it|that|not now|later|yes|ok|thanks) ?)*"
)


def open_ticket(flow: Draft, question: str) -> Outcome:
    context = flow.context
    if not (question := question.strip()):
        return Reply(
            "What would you like to ask HR? Type it here and I'll pass it on, or say “never mind”.", final=True
        )
    if context.preview:
        return Reply("This is a preview. An employee would get a ticket number here, and HR would get the question.")
    waiting = context.tickets_today()
    if ticket := waiting.get(question):
        return Reply(f"HR already has that question, as **{ticket}**. Their answer will appear on this page.")
    if len(waiting) >= MOST_A_DAY:
        return Refuse(
            sentences(
                f"HR has {MOST_A_DAY} questions from you today that it has yet to answer, so I haven't sent this one.",
                "Please send it once they reply, or tomorrow.",
            )
        )
    ticket = f"HR-{digest(f'{context.session_key}/{flow.position.turn}/{question}')[:8].upper()}"
    text = (
        f"I've opened question **{ticket}** for HR. Their answer will appear on this page, and you can carry on "
        "meanwhile."
    )
    return Reply(text, effects=(OpenQuestion(ticket, flow.position.step, question),))


def awaited(text: str, reading: Reading, flow: Draft) -> Reading:
    """A message that does nothing else is what the last reply asked for: the question for HR, or a doctor's name."""
    if not all(isinstance(each, AskQuestion) for each in reading.calls):
        return reading
    last = flow.last_call
    if last == AskPerson() and not flow.position.misses:
        return Reading(calls=(Decline() if _CALLED_OFF.fullmatch(plain(text)) else AskPerson(question=text),))
    wants_name = isinstance(last, FindProvider) or (isinstance(last, LookUp) and last.topic == FIND_DOCTOR)
    if wants_name and len(text) <= LONGEST_NAME and providers.find(flow.context.catalog, text):
        return Reading(calls=(FindProvider(name=text),))
    return reading
