"""Why the employee has come: open enrollment, a new job, or a life event and its date."""

from datetime import date

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import LONGEST_NAME, TELLING, ReadingContext, Unusable
from enrollment.guide.reader.everyday import NOT_IN_A_NAME, Word
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.states import EligibilityState, PersonDetails
from enrollment.guide.tools.household import AddPeople, StateReason
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Message, Relation, Term, find_names, use, word_set
from policy.rules.codes import Event, Relationship

_SPEAKER, _SOMEONE_ELSE = "speaker", "someone else"
_HOUSEHOLD = (Relation.SPOUSE, Relation.PARTNER, Relation.CHILD)
_ENROLLING = word_set("enroll enrolling pick picking choose choosing select elect update set do doing sign redo make")
_YEARLY = word_set("yearly annual annually coming upcoming season usual") | {"next year", "every year", "new year"}
_PROMPTS = word_set("email notice reminder letter deadline window time")
_PAPERS = word_set("card cards id paperwork papers form letter login password")
#: With one of these, the event is still to come or is a standing fact: "I'm married", "getting married".
_NOT_JUST_HAPPENED = word_set("am are getting going will expecting due planning engaged been years")
_SHIFTS_A_DATE = word_set("ago before after since until")


def read_reason(context: ReadingContext) -> None:
    message, flow = context.message, context.flow
    is_asked = context.is_at(EligibilityState) or not flow.has_case or flow.has_ended
    if not (is_asked or Word.EVENT in message):
        return
    found = _reasons(context) if is_asked else _new_reasons(context)
    ids = [term for term in message.find(Cue.CODE) if term.text[-3:].isdigit()][:1] if is_asked else []
    employee_id = ids[0].typed[:LONGEST_NAME] if ids else None
    if not found:
        if ids and all(term in ids or term.text in ("id", "employee") for term in message.unread):
            context.fill(Slot.ID, ids)
            use(message.unread)
            context.ballot.cast(StateReason, StateReason(employee_id=employee_id), message.clauses[0])
        return

    event, clause = found[-1]
    years = (int(term.text) for term in clause.find(Cue.NUMBER) if term.text.isdigit() and len(term.text) == 4)
    if event.is_life_event and any(year < context.today.year - 1 for year in years):
        return  # "I got married back in 2015"
    day, sure = _date_of(event, clause, context) if event.is_life_event else (None, True)
    sure &= is_asked and (Cue.RETRACT in message or len({each for each, _ in found}) == 1)
    # In November, "2026 open enrollment" is the one being held in 2026.
    is_held_now = context.year == context.today.year and context.year != getattr(flow.plan_year, "year", None)
    year = None if event.is_life_event or is_held_now else context.year
    context.fill(Slot.ID, ids)
    context.fill(Slot.EVENT, (term for each in message.clauses for term in each.find(Word.EVENT) if term[Word.EVENT]))
    # People tell a story around their reason.
    context.excuse(term for term in clause.terms if not term.is_any(Cue.TOPIC, Cue.OPTION))
    for other in message.in_mood(*TELLING):
        use(term for term in other.terms if term.text in ("id", "employee") or Word.EVENT in term)
    call = StateReason(event=event, event_date=day, employee_id=employee_id, plan_year=year)
    context.ballot.cast(StateReason, call, clause, sure=sure)
    if event is Event.BIRTH and day and flow.is_enrolled:
        _read_newborn(day, clause, context)


def _date_of(event: Event, clause: Clause, context: ReadingContext) -> tuple[date | None, bool]:
    """The day, and whether it was given in full."""
    message = context.message
    dates = clause.find(Cue.DATE) or message.find(Cue.DATE)
    if not dates or (written := dates[-1].date) is None:
        return None, True
    if written.days_ago is not None and any(term.text in _SHIFTS_A_DATE for term in message.terms):
        return None, False  # "a month ago today" is not today
    day = written.on(context.today)
    likely = day or written.likeliest(context.today)
    if likely is None and written.is_complete:
        typed = escape(dates[-1].typed)
        raise Unusable(f"“{typed}” isn't a date on the calendar. What was the date of the {event.phrase}?")
    context.fill(Slot.DATE, dates[-1:])
    return likely, day is not None and not dates[-1].text.endswith(("week ago", "weeks ago"))


def _read_newborn(born: date, clause: Clause, context: ReadingContext) -> None:
    """Someone who is already enrolled would take it that naming the baby adds them."""
    names = [name for name in find_names(context.message, *NOT_IN_A_NAME) if name.is_marked and name.is_full]
    if len(names) == 1 and not names[0].terms[0][Cue.PERSON]:
        context.fill(Slot.NEW_PERSON, names[0].terms)
        baby = PersonDetails(name=names[0].text[:LONGEST_NAME], relationship=Relationship.CHILD, birth_date=born)
        context.ballot.cast(AddPeople, AddPeople(people=[baby]), clause)


def _reasons(context: ReadingContext) -> list[tuple[Event, Clause]]:
    message, telling = context.message, context.message.in_mood(*TELLING)
    found = [(event, clause) for clause in telling for event in _events(clause)]
    if any(event is Event.MEDICAID_CHIP for event, _ in found):
        return [(event, clause) for event, clause in found if event is not Event.LOSS_OF_COVERAGE]
    if found:
        return found
    undated = context.flow.state(EligibilityState).undated
    if undated and len(message.find(Cue.UNKNOWN)) <= 1:
        return [(undated, clause) for clause in telling if Cue.DATE in clause]
    is_yearly = context.plan_year.is_open(context.today) and _is_yearly_sign_up(message, context.year)
    return [(Event.OPEN_ENROLLMENT, clause) for clause in telling[-1:] if is_yearly]


def _new_reasons(context: ReadingContext) -> list[tuple[Event, Clause]]:
    """Later on, "we got married in 2009" is background. Only a correction or a recent event is a new reason."""
    message, today = context.message, context.today
    days = [day for term in message.find(Cue.DATE) if term.date and (day := term.date.on(today))]
    is_recent = Word.BORN not in message and any(
        0 <= (today - day).days <= context.plan_year.medicaid_days for day in days
    )
    is_meant = Cue.RETRACT in message or context.year is not None
    return [
        (event, clause)
        for clause in message.in_mood(*TELLING)
        for event in _events(clause)
        if (is_recent if event.is_life_event else is_meant)
        and (event is not context.flow.case.window.event or context.year not in (None, context.flow.case.window.year))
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
    people = clause.find(Cue.PERSON, Cue.ME, Cue.THEY)
    if (
        Cue.UNKNOWN in clause.terms[0]
        and clause.terms[0].is_capitalised
        and clause.says("got")
        and not clause.has(Cue.ME, Cue.MY)
    ):
        return _SOMEONE_ELSE
    return _SPEAKER if not people or Cue.ME in people[0] else people[0][Cue.RELATIVE] or _SOMEONE_ELSE


def _happened(term: Term, clause: Clause) -> bool:
    """Whether the event is being reported as this employee's own, and as new."""
    event, subject = Event(term[Word.EVENT]), _subject(clause)
    is_denied = any(other.start < term.start for other in clause.find(*NEGATIONS, Cue.INSTEAD_OF))
    if is_denied or clause.says("nobody", "missed", "last year", "years ago", "already", "supposed", "since"):
        return False
    if not event.is_life_event:
        return subject == _SPEAKER or (event is Event.OPEN_ENROLLMENT and Cue.HEARSAY in clause)
    if Cue.LATER in clause or (clause.says(*_NOT_JUST_HAPPENED) and not clause.says("got", "just", "losing")):
        return False
    if event is Event.LOSS_OF_COVERAGE and clause.after(term).text in _PAPERS:
        return False
    if term.text == "chip":  # also a name and a snack
        return term.typed.isupper() or Word.COVERAGE in clause or clause.says("lost", "ended")
    if event is Event.DEATH_OF_DEPENDENT:
        return subject in _HOUSEHOLD or clause.says("dependent")
    if event in (Event.MARRIAGE, Event.DIVORCE):
        return subject == _SPEAKER or (Cue.ME in clause and subject in _HOUSEHOLD)
    is_a_grandchild = subject == Relation.CHILD and term.text.startswith(("had", "gave", "adopted", "welcomed"))
    return subject in (_SPEAKER, *_HOUSEHOLD) and not is_a_grandchild


def _is_yearly_sign_up(message: Message, year: int | None) -> bool:
    """ "Time to pick next year's benefits" is open enrollment. "Help me sign up" might be anything."""
    if message.has(Cue.HEDGE, Cue.CANCEL, Cue.TOPIC, Cue.OPTION):
        return False
    clauses = [clause for clause in message.in_mood(*TELLING) if not clause.has(Cue.NOT, Cue.NO)]
    words = {word for clause in clauses for term in clause.terms for word in (term.text, *term.text.split())}
    names_benefits = any(clause.has(Word.COVERAGE, Word.ENROLLMENT) for clause in clauses)
    if year or not words.isdisjoint(_YEARLY):
        return names_benefits or len(message.find(Cue.UNKNOWN)) <= 1
    was_prompted = Cue.HEARSAY in message or not words.isdisjoint(_PROMPTS)
    return was_prompted and names_benefits and not words.isdisjoint(_ENROLLING)
