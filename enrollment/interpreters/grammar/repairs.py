"""The ways of steering a conversation that every flow shares."""

from enrollment.engine import Tool
from enrollment.engine.repairs import AskPerson, GoBack, Greet, Repeat, ShowSummary, StartOver, StopForNow, Thank, Undo

from .clauses import Clause, Mood
from .cues import NEGATIONS, Cue
from .message import Message
from .terms import Term

REPAIRS: dict[str, tuple[type[Tool], str]] = {
    "back": (GoBack, "go back [a step|one step], back up, take me back, (previous|last) (step|question|page|screen)"),
    "undo": (Undo, "(undo|revert) [my last|the last] [change|answer|choice], (take|change|put) (it|that) back"),
    "repeat": (Repeat, "repeat [the question], (say|ask) (that|it|me) again, come again, pardon, huh, where were we"),
    "summary": (
        ShowSummary,
        """summary, summarize, recap, what [have|did|do] (i|we) [have] (chosen|choose|picked|pick|selected|have),
        (show|see|review|list|what are) [me] [all] my (choices|selections|elections|answers), where (am i|are we)""",
    ),
    "restart": (StartOver, "start [all] (over|again|fresh|from scratch), restart, reset, (clear|erase) everything"),
    "pause": (
        StopForNow,
        """stop, pause, quit, exit, [good]bye, take a break, (have|need) to (go|run), save (and exit|for later),
        (finish|continue|do|come back) [to] [this|it] (later|tomorrow), (done|that is all) for (now|today)""",
    ),
    "person": (
        AskPerson,
        """[a|an] (real|live|actual) (person|human|agent), (need|want|get me) a person, [a] human, representative,
        [let me|need to|want to] (talk|speak|chat) (to|with) (someone|somebody|an agent|a rep),
        [let me|need to|want to] (talk|speak|chat) (to|with) a [real] (person|human)""",
    ),
}
_HARMLESS = (Cue.REPAIR, Cue.ASK, Cue.WH, Cue.HAVE, Cue.ALL, Cue.LATER, Cue.HEARSAY, Cue.MORE, Cue.SUBMIT)
_SHORTEST_QUESTION = 2


def read_repair(message: Message) -> Tool | None:
    """The repair that the message asks for, if one clause asks for it and for nothing else."""
    if [term.text for term in message.terms if Cue.STOP not in term] in (["back"], ["what"], ["again"]):
        return GoBack() if message.terms[0].text == "back" else Repeat()
    for clause in message.clauses:
        for term in clause.find(Cue.REPAIR):
            lead = Clause(clause.terms[: clause.terms.index(term) + 2])
            is_called_off = any(each.start > term.start for each in message.find(Cue.CANCEL))
            if is_called_off or lead.has(*NEGATIONS) or clause.mood in (Mood.WHAT_IF, Mood.CONDITION):
                continue
            if term[Cue.REPAIR] == "person":
                if _asks_for_person(clause, term):
                    return AskPerson(question=_question_for_person(message, clause))
            elif all(_is_harmless(other) for other in clause.unread) and not _asks_about(message, clause, term):
                return REPAIRS[term[Cue.REPAIR]][0]()
    return None


def read_small_talk(message: Message) -> Tool | None:
    if message.unread:
        return None
    if Cue.GREETING in message:
        return Greet()
    return Thank() if Cue.THANKS in message else None


def _is_harmless(term: Term) -> bool:
    return term.is_any(*_HARMLESS) or term.text in ("see", "so far", "currently")


def _asks_about(message: Message, clause: Clause, repair: Term) -> bool:
    """ "What happens when I undo?" and "can I undo it later?" are not requests to undo."""
    is_supposed = message.in_mood(Mood.WHAT_IF) or (clause.asked and Cue.NOW in clause)
    return bool(is_supposed or clause.has(Cue.WH, Cue.LATER)) and repair[Cue.REPAIR] in ("undo", "restart", "back")


def _asks_for_person(clause: Clause, term: Term) -> bool:
    before = [other for other in clause.unread if other.start < term.start]
    is_about_us = Cue.YOU in clause and Cue.BE in clause  # "are you a real person?"
    return not is_about_us and all(_is_harmless(other) or other.is_any(Cue.HEDGE, Cue.VERB) for other in before)


def _question_for_person(message: Message, request: Clause) -> str | None:
    """What follows "ask someone:", or the whole message when it says more than that a person is wanted."""
    rest = message.source[request.find(Cue.REPAIR)[0].end :]
    if rest.startswith(":"):
        return rest[1:].strip() or None
    said = [term for term in message.unread if not (term in request.terms and _is_harmless(term))]
    has_question = any(clause is not request for clause in message.questions)
    return message.source.strip() if has_question or len(said) >= _SHORTEST_QUESTION else None
