"""Why the employee has come: open enrollment, a new job, or a life event and its date."""

from enrollment.engine.markdown import escape
from enrollment.interpreters.grammar import NEGATIONS, Ballot, Clause, Cue, Message, Mood, Relation, Term, use
from enrollment.steps.eligibility import EligibilityStep, IneligibleStep, StateReason
from policy.rules.terms import Event

from .answers import Slot
from .scene import Scene
from .words import Word

_TELLING = (Mood.DECISION, Mood.STATEMENT, Mood.PAST, Mood.OTHERS)
_HOUSEHOLD = (Relation.SPOUSE, Relation.PARTNER, Relation.CHILD)
_ENROLLING = frozenset(
    [
        "enroll",
        "enrolling",
        "pick",
        "picking",
        "choose",
        "choosing",
        "select",
        "elect",
        "electing",
        "update",
        "set",
        "do",
        "doing",
    ]
)
_YEARLY = frozenset(
    {"next year", "every year", "yearly", "annual", "annually", "coming", "upcoming", "new year", "season", "usual"}
)
_PROMPTS = frozenset(["email", "notice", "reminder", "letter", "deadline", "window", "time", "november"])
_YET_TO_HAPPEN = ("getting", "going to", "will", "expecting", "due", "planning", "engaged", "am")


def read_event(ballot: Ballot, scene: Scene) -> str:
    """Vote for the reason. Returns what to tell the employee if its date cannot be used."""
    message = ballot.message
    is_asked = scene.is_at(EligibilityStep) or scene.is_at(IneligibleStep)
    found = [(event, clause) for clause in message.clauses for event in _events(clause, message, is_asked=is_asked)]
    if not found and is_asked and scene.terms.is_open(scene.today):
        found = [(Event.OPEN_ENROLLMENT, clause) for clause in _yearly_sign_up(message)]
    if any(event is Event.MEDICAID_CHIP for event, _ in found):
        found = [(event, clause) for event, clause in found if event is not Event.LOSS_OF_COVERAGE]
    dates = [term for term in message.find(Cue.DATE) if term.date]
    if not is_asked:
        # Later on, "we got married in 2009" is only background.
        found = [each for each in found if _is_fresh(each[0], dates, message, scene)]
    undated = scene.flow[EligibilityStep].state.undated if is_asked else None
    if not found and undated and dates and all(term.date for clause in message.clauses for term in clause.unread):
        found = [(undated, message.clauses[0])]

    employee_id = next((term.typed for term in message.find(Cue.CODE) if term.text[-3:].isdigit()), None)
    if not found:
        if (
            employee_id
            and is_asked
            and all(Cue.CODE in t or t.text in ("id", "employee") for c in message.clauses for t in c.unread)
        ):
            _cast(ballot, StateReason(employee_id=employee_id), message.clauses[0], sure=True, whole=True)
        return ""

    event, clause = found[-1]
    sure = len({event for event, _ in found}) == 1 or message.has(Cue.RETRACT)
    sure &= _is_the_point(clause, message)
    day = None
    if event.is_life_event and dates:
        near = [term for term in dates if term in clause.terms] or dates
        written = near[-1].date
        assert written is not None
        day = written.on(scene.today)
        sure &= day is not None and (len({term.date for term in near}) == 1 or message.has(Cue.RETRACT))
        day = day or written.likeliest(scene.today)
        if day is None and written.is_complete:
            return f"“{escape(near[-1].typed)}” isn't a date on the calendar. What was the date of the {event.phrase}?"
    year = scene.terms.year if Word.THIS_YEAR in message and event is Event.OPEN_ENROLLMENT else None
    call = StateReason(
        event=event, event_date=day, employee_id=employee_id, plan_year=year or _year_named(clause, event)
    )
    _cast(ballot, call, clause, sure=sure and is_asked, whole=False)
    return ""


def _is_the_point(clause: Clause, message: Message) -> bool:
    """Whether the event is why the employee is here, and not a detail of some other matter or of a question."""
    if clause.mood is not Mood.DECISION and any(Cue.WH in other and Cue.IT in other for other in message.questions):
        return False
    is_about_benefits = message.has(Word.COVERAGE, Word.ENROLLMENT, Cue.RELATIVE) or "enrol" in message.source.lower()
    return is_about_benefits or (
        len(message.find(Cue.UNKNOWN)) < 2 + (Cue.ME in clause and Cue.BECAUSE not in clause) and Cue.DROP not in clause
    )


def _cast(ballot: Ballot, call: StateReason, clause: Clause, *, sure: bool, whole: bool) -> None:
    """People tell a story around their reason. The rest of it is background, unless it chooses something."""
    for other in ballot.message.clauses:
        chooses_more = other.has(Word.BENEFIT, Word.PLAN) or (Word.BORN in other and other is not clause)
        if whole or other is clause or (not chooses_more and other.mood in _TELLING):
            use(
                term
                for term in other.terms
                if not term.is_any(Word.PLAN, Word.BENEFIT) and not (other is not clause and term.date)
            )
    ballot.cast(Slot.EVENT, call, clause, sure=sure)


def _events(clause: Clause, message: Message, *, is_asked: bool) -> list[Event]:
    if clause.mood not in _TELLING:
        return []
    events = [
        Event(term[Word.EVENT]) for term in clause.find(Word.EVENT) if term[Word.EVENT] and _happened(term, clause)
    ]
    if is_asked and clause.says("born") and clause.has(Cue.PAST) and _subject(clause) == Relation.CHILD:
        events.append(Event.BIRTH)
    if is_asked and not events and clause.has(Word.COVERAGE) and clause.says("lost", "ended", "losing"):
        events += [] if clause.has(*NEGATIONS) else [Event.LOSS_OF_COVERAGE]
    return events


def _subject(clause: Clause) -> str:
    people = clause.find(Cue.PERSON, Cue.ME)
    return people[0][Cue.RELATIVE] or ("" if Cue.ME in people[0] else "someone") if people else ""


def _happened(term: Term, clause: Clause) -> bool:
    event = Event(term[Word.EVENT])
    earlier = clause.terms[: clause.terms.index(term)]
    if any(other.is_any(*NEGATIONS, Cue.INSTEAD_OF) for other in earlier) or clause.says(
        "missed", "last year", "years ago"
    ):
        return False
    if term.text == "chip" and not (term.typed.isupper() or Word.COVERAGE in clause or clause.says("lost", "ended")):
        return False
    if not event.is_life_event:
        return _subject(clause) == ""
    if (clause.says(*_YET_TO_HAPPEN, "been", "years") and not clause.says("got", "just")) or Cue.LATER in clause:
        return False
    subject = _subject(clause)
    if event is Event.DEATH_OF_DEPENDENT:
        return subject in _HOUSEHOLD or clause.says("dependent")
    if event in (Event.MARRIAGE, Event.DIVORCE):
        return subject == "" or Cue.ME in clause
    return subject in ("", *_HOUSEHOLD)


def _yearly_sign_up(message: Message) -> list[Clause]:
    """ "Time to pick next year's benefits" is open enrollment. "Help me sign up" might be anything."""
    clauses = [clause for clause in message.in_mood(*_TELLING) if not clause.has(Cue.NOT, Cue.NO, Word.EVENT)]
    if message.in_mood(Mood.MUSING) or (
        message.has(Word.BENEFIT, Word.PLAN, Word.SALARY) and not message.has(Word.THIS_YEAR, Cue.NOW)
    ):
        return []
    words = {word for clause in clauses for term in clause.terms for word in (term.text, *term.text.split())}
    is_yearly = Word.THIS_YEAR in message or not words.isdisjoint(_YEARLY)
    was_prompted = Cue.HEARSAY in message or not words.isdisjoint(_PROMPTS)
    names_benefits = any(clause.has(Word.COVERAGE, Word.ENROLLMENT) for clause in clauses)
    enrolls = not words.isdisjoint(_ENROLLING)
    if (is_yearly and (names_benefits or len(message.find(Cue.UNKNOWN)) <= 1)) or (
        was_prompted and names_benefits and enrolls
    ):
        return clauses[-1:]
    return []


def _is_fresh(event: Event, dates: list[Term], message: Message, scene: Scene) -> bool:
    if not event.is_life_event:
        return Cue.RETRACT in message and scene.case is not None and scene.case.window.event is not event
    days = [day for term in dates if term.date and (day := term.date.on(scene.today))]
    is_recent = any(0 <= (scene.today - day).days <= scene.terms.medicaid_days for day in days)
    return is_recent and Word.BORN not in message and scene.case is not None and scene.case.window.event is not event


def _year_named(clause: Clause, event: Event) -> int | None:
    years = [int(term.text) for term in clause.find(Cue.NUMBER) if term.text.isdigit() and term.text[:-2] == "20"]
    return years[0] if years and event is Event.OPEN_ENROLLMENT else None
