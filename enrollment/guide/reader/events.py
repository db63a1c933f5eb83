"""Why the employee has come: open enrollment, a new job, or a life event and its date."""

from collections.abc import Sequence

from enrollment.engine import Tool
from enrollment.engine.markdown import escape
from enrollment.guide.steps.eligibility import EligibilityStep, IneligibleStep, StateReason
from enrollment.guide.steps.household_tools import AddPeople, PersonDetails
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Message,
    Mood,
    Relation,
    Term,
    find_names,
    use,
    word_set,
)
from policy.rules.codes import Event, Relationship

from .answers import LONGEST_NAME, Slot
from .scene import Scene
from .tags import NOT_IN_A_NAME, Word

_TELLING = (Mood.DECISION, Mood.STATEMENT, Mood.PAST, Mood.OTHERS)
_SPEAKER, _SOMEONE_ELSE = "speaker", "someone else"
_HOUSEHOLD = (Relation.SPOUSE, Relation.PARTNER, Relation.CHILD)
_ENROLLING = word_set("enroll enrolling pick picking choose choosing select elect update set do doing sign redo make")
_YEARLY = word_set("yearly annual annually coming upcoming season usual") | {"next year", "every year", "new year"}
_PROMPTS = word_set("email notice reminder letter deadline window time november january")
_PAPERS = word_set("card cards id paperwork papers form letter login password")
#: With one of these, the event is still to come or is a standing fact: "I'm married", "getting married".
_NOT_JUST_HAPPENED = (
    "am",
    "are",
    "getting",
    "going",
    "will",
    "expecting",
    "due",
    "planning",
    "engaged",
    "been",
    "years",
)


def read_event(ballot: Ballot, scene: Scene) -> str:
    """Vote for the reason. Returns what to tell the employee if its date cannot be used."""
    message = ballot.message
    is_asked = scene.is_at(EligibilityStep) or scene.is_at(IneligibleStep)
    found = _reasons(message, scene) if is_asked else _new_reasons(message, scene)
    ids = [term.typed[:LONGEST_NAME] for term in message.find(Cue.CODE) if term.text[-3:].isdigit()]
    if not found:
        if ids and is_asked and all(Cue.CODE in term or term.text in ("id", "employee") for term in message.unread):
            _cast(ballot, StateReason(employee_id=ids[0]), message.clauses[0], sure=True)
        return ""

    event, clause = found[-1]
    is_only_yearly = event is Event.OPEN_ENROLLMENT and clause.says("only")
    is_settled = Cue.RETRACT in message or is_only_yearly or len({each for each, _ in found}) == 1
    sure, day = is_asked and is_settled and _is_the_point(clause, message), None
    years = [term for term in clause.find(Cue.NUMBER) if term.text.isdigit() and len(term.text) == 4]
    if event.is_life_event and any(int(term.text) < scene.today.year - 1 for term in years):
        return ""  # "I got married back in 2015"
    dates = (clause.find(Cue.DATE) or message.find(Cue.DATE)) if event.is_life_event else []
    if dates and (written := dates[-1].date):
        day = written.on(scene.today)
        sure &= day is not None and (Cue.RETRACT in message or len({term.date for term in dates}) == 1)
        day = day or written.likeliest(scene.today)
        if day is None and written.is_complete:
            return f"“{escape(dates[-1].typed)}” isn't a date on the calendar. What was the date of the {event.phrase}?"
    year = _year_named(clause, message, scene) if event is Event.OPEN_ENROLLMENT else None
    call = StateReason(event=event, event_date=day, employee_id=next(iter(ids), None), plan_year=year)
    _cast(ballot, call, clause, sure=sure)
    return ""


def read_newborn(message: Message, calls: Sequence[Tool]) -> tuple[Tool, ...]:
    """The baby, if named along with the birth. Someone who is already enrolled would take it that this adds them."""
    born = next((c.event_date for c in calls if isinstance(c, StateReason) and c.event is Event.BIRTH), None)
    names = [name for name in find_names(message, *NOT_IN_A_NAME) if name.is_marked and name.is_full] if born else []
    if len(names) != 1 or names[0].terms[0][Cue.PERSON]:
        return ()
    baby = PersonDetails(name=names[0].text[:LONGEST_NAME], relationship=Relationship.CHILD, birth_date=born)
    return (AddPeople(people=[baby]),)


def _cast(ballot: Ballot, call: StateReason, clause: Clause, *, sure: bool) -> None:
    """People tell a story around their reason. The rest of it is background, unless it chooses something."""
    use(term for term in clause.terms if not term.is_any(Word.PLAN, Word.BENEFIT))
    for other in ballot.message.in_mood(*_TELLING):
        removes_someone = other is not clause and Cue.PERSON in other and other.has(Cue.DROP, Cue.OFF) and other.chooses
        if not (removes_someone or other.has(Word.BENEFIT, Word.PLAN, Word.BORN)):
            use(term for term in other.terms if term.date is None)
    ballot.cast(Slot.EVENT, call, clause, sure=sure)


def _reasons(message: Message, scene: Scene) -> list[tuple[Event, Clause]]:
    found = [(event, clause) for clause in message.in_mood(*_TELLING) for event in _events(clause)]
    if any(event is Event.MEDICAID_CHIP for event, _ in found):
        return [(event, clause) for event, clause in found if event is not Event.LOSS_OF_COVERAGE]
    if found:
        return found
    undated = scene.flow[EligibilityStep].state.undated
    if undated and Cue.DATE in message and len(message.find(Cue.UNKNOWN)) <= 1:
        return [(undated, next(clause for clause in message.clauses if Cue.DATE in clause))]
    is_yearly = scene.terms.is_open(scene.today) and _is_yearly_sign_up(message)
    return [(Event.OPEN_ENROLLMENT, clause) for clause in message.in_mood(*_TELLING)[-1:] if is_yearly]


def _new_reasons(message: Message, scene: Scene) -> list[tuple[Event, Clause]]:
    """Later on, "we got married in 2009" is background. Only a correction or a recent event is a new reason."""
    days = [day for term in message.find(Cue.DATE) if term.date and (day := term.date.on(scene.today))]
    is_recent = Word.BORN not in message and any(
        0 <= (scene.today - day).days <= scene.terms.medicaid_days for day in days
    )
    return [
        (event, clause)
        for clause in message.in_mood(*_TELLING)
        for event in _events(clause)
        if scene.case
        and event is not scene.case.window.event
        and (is_recent if event.is_life_event else Cue.RETRACT in message)
    ]


def _events(clause: Clause) -> list[Event]:
    named = [term for term in clause.find(Word.EVENT) if term[Word.EVENT]]
    events = [Event(term[Word.EVENT]) for term in named if _happened(term, clause)]
    if clause.says("born") and Cue.PAST in clause and _subject(clause) == Relation.CHILD:
        events.append(Event.BIRTH)
    is_lost = clause.says("lost", "ended", "losing") and not clause.has(*NEGATIONS) and not clause.says(*_PAPERS)
    if not named and Word.COVERAGE in clause and is_lost:
        events.append(Event.LOSS_OF_COVERAGE)
    return events


def _subject(clause: Clause) -> str:
    first = next(iter(clause.find(Cue.PERSON, Cue.ME)), None)
    return _SPEAKER if first is None or Cue.ME in first else first[Cue.RELATIVE] or _SOMEONE_ELSE


def _happened(term: Term, clause: Clause) -> bool:
    """Whether the event is being reported as this employee's own, and as new."""
    event, subject = Event(term[Word.EVENT]), _subject(clause)
    is_denied = any(other.start < term.start for other in clause.find(*NEGATIONS, Cue.INSTEAD_OF))
    if is_denied or clause.says("nobody", "missed", "last year", "years ago", "already"):
        return False
    if not event.is_life_event:
        return subject == _SPEAKER or (event is Event.OPEN_ENROLLMENT and Cue.HEARSAY in clause and Cue.ME in clause)
    if Cue.LATER in clause or (clause.says(*_NOT_JUST_HAPPENED) and not clause.says("got", "just", "losing")):
        return False
    if event is Event.LOSS_OF_COVERAGE and clause.after(term).text in _PAPERS:
        return False
    if term.text == "chip":  # also a name and a snack
        return term.typed.isupper() or Word.COVERAGE in clause or clause.says("lost", "ended")
    if event is Event.DEATH_OF_DEPENDENT:
        return subject in _HOUSEHOLD or clause.says("dependent")
    if event in (Event.MARRIAGE, Event.DIVORCE):
        return subject == _SPEAKER or Cue.ME in clause
    return subject in (_SPEAKER, *_HOUSEHOLD)


def _is_yearly_sign_up(message: Message) -> bool:
    """ "Time to pick next year's benefits" is open enrollment. "Help me sign up" might be anything."""
    if message.has(Cue.HEDGE, Cue.CANCEL, Word.SALARY) or any(t[Word.EVENT] for t in message.find(Word.EVENT)):
        return False
    clauses = [clause for clause in message.in_mood(*_TELLING) if not clause.has(Cue.NOT, Cue.NO)]
    words = {word for clause in clauses for term in clause.terms for word in (term.text, *term.text.split())}
    names_benefits = any(clause.has(Word.COVERAGE, Word.ENROLLMENT) for clause in clauses)
    if Word.THIS_YEAR in message or not words.isdisjoint(_YEARLY):
        return names_benefits or (len(message.find(Cue.UNKNOWN)) <= 1 and not message.has(Cue.NUMBER))
    was_prompted = Cue.HEARSAY in message or not words.isdisjoint(_PROMPTS)
    return was_prompted and names_benefits and not words.isdisjoint(_ENROLLING)


def _is_the_point(clause: Clause, message: Message) -> bool:
    """Whether the event is why the employee is here, and not a detail of some other matter or of a question."""
    asks_what_it_is = any(other.says("what") and Cue.IT in other for other in message.questions)
    if asks_what_it_is or (Cue.HEARSAY in clause and Cue.PERSON in clause and Word.EVENT in clause):
        return False
    says_enrolling = any(word in message.source.lower() for word in ("enrol", "signup", "sign up"))
    if says_enrolling or message.has(Word.COVERAGE, Word.ENROLLMENT, Cue.RELATIVE):
        return True
    allowed = 2 if Cue.ME in clause and Cue.BECAUSE not in clause else 1
    return len(message.find(Cue.UNKNOWN)) <= allowed and Cue.DROP not in clause


def _year_named(clause: Clause, message: Message, scene: Scene) -> int | None:
    if Word.THIS_YEAR in message:
        return scene.terms.year
    years = (int(term.text) for term in clause.find(Cue.NUMBER) if term.text.isdigit() and term.text[:-2] == "20")
    # In November, "2026 open enrollment" is the one being held in 2026.
    return next((year for year in years if year != scene.today.year), None)
