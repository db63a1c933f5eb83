"""Why the employee has come: open enrollment, a new job, or a life event with its date and its people."""

from datetime import date

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.dependents import describe_people, details_of
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import RELATIONSHIPS
from enrollment.guide.states import EligibilityState
from enrollment.guide.tools.household import StateReason
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Relation, Term
from policy.rules.codes import Event

_RECENT_DAYS = 90
_NOT_REPORTED = ("nobody", "missed", "last year", "years ago", "card", "cards", "supposed", "license")
#: With one of these, the event is still to come or is a standing fact: "I'm married", "getting married".
_NOT_JUST_HAPPENED = ("am", "are", "getting", "going", "will", "would", "been", "since", "nearly", "almost")
_BY_A_PARENT = ("had", "gave", "welcomed", "adopted")
_NOUNS = ("wedding", "marriage", "divorce", "adoption")
_OF_THE_EMPLOYEE = (Event.NEW_HIRE, Event.MARRIAGE, Event.DIVORCE, Event.NEWLY_ELIGIBLE)
_BRINGING_SOMEONE = (Event.BIRTH, Event.ADOPTION, Event.MARRIAGE, Event.NEW_PARTNERSHIP, Event.LOSS_OF_COVERAGE)


def event_in(said: Clause) -> Event | None:
    """The last that is told as the employee's own, and as new."""
    has_ended = said.says("ended", "expired", "ran out", "terminated", "lost")
    is_of_a_child = said.says("was", "were") and any(each[Cue.RELATIVE] == Relation.CHILD for each in said.terms)
    named = {term: term[Word.EVENT] or (has_ended and term[Word.ENDS]) for term in said.terms}
    named |= dict.fromkeys(said.find(Word.BORN) if is_of_a_child and Word.EVENT not in said else (), Event.BIRTH)
    events = [Event(name) for term, name in named.items() if name and _happened(Event(name), term, said)]
    return Event.MEDICAID_CHIP if Event.MEDICAID_CHIP in events else next(reversed(events), None)


def _happened(event: Event, term: Term, said: Clause) -> bool:
    lead = Clause(said.terms[: said.terms.index(term)])
    is_not_yet = Cue.LATER in said or (event.is_life_event and said.says(*_NOT_JUST_HAPPENED) and not said.says("got"))
    if lead.has(*NEGATIONS, Cue.INSTEAD_OF) or said.says(*_NOT_REPORTED) or is_not_yet:
        return False
    if _is_loosely_put(event, term, said) or _is_an_in_laws(lead):
        return False
    if event is Event.DEATH_OF_DEPENDENT and _names_the_living(term, lead):
        return False
    beside = (said.before(term, 2), said.after(term), said.after(term, 2))
    if term.text in _NOUNS and any(Cue.UNKNOWN in each and each.typed.islower() for each in beside):
        return False  # "we postponed the wedding", "our wedding anniversary"
    if said.after(term).text == "for" and Cue.UNKNOWN in said.after(term, 2 + (Cue.MY in said.after(term, 2))):
        return False  # "open enrollment for our preschool"
    if said.after(term).text in ("a", "an", "the", "our", "my") and Cue.UNKNOWN in said.after(term, 2):
        return False  # "we adopted a puppy"
    if Cue.THEIR in said.before(term) and event in (Event.OPEN_ENROLLMENT, *_OF_THE_EMPLOYEE):
        return False
    if event is Event.OPEN_ENROLLMENT and (Cue.PAST in lead or lead.says("last")) and Cue.HEARSAY not in lead:
        return False
    if Cue.ME in lead or event is Event.OPEN_ENROLLMENT or not (subjects := lead.find(Cue.PERSON, Cue.THEY)):
        return Cue.ME in lead or not (event.is_life_event and Cue.UNKNOWN in lead)  # "my laptop died"
    relation = subjects[0][Cue.RELATIVE]
    is_a_grandchild = relation == Relation.CHILD and term.text.startswith(_BY_A_PARENT)
    return (relation in RELATIONSHIPS or Word.MEMBER in subjects[0]) and not (
        event in _OF_THE_EMPLOYEE or is_a_grandchild
    )


def _is_loosely_put(event: Event, term: Term, said: Clause) -> bool:
    """One may join a company, a child may age out of this very plan, and a married couple may split up."""
    relations = {each[Cue.RELATIVE] for each in said.terms}
    is_a_child = Relation.CHILD in relations or Word.MEMBER in said
    return (
        (term.text == "joined" and not said.has(Word.COVERAGE, Cue.THEIR))
        or (term.text.startswith("aged") and is_a_child and Cue.THEIR not in said)
        or (event is Event.PARTNERSHIP_ENDED and Relation.SPOUSE in relations)
    )


def _is_an_in_laws(lead: Clause) -> bool:
    """ "My son's wife" and "my wife's sister" are no dependents, though "my wife's son" may be."""
    owned = [each for each in lead.find(Cue.RELATIVE) if Cue.THEIR in lead.before(each)]
    return any(
        each[Cue.RELATIVE] != Relation.CHILD or lead.before(each, 2)[Cue.RELATIVE] == Relation.CHILD for each in owned
    )


def _names_the_living(term: Term, lead: Clause) -> bool:
    """Whoever is widowed, has a death in the family or is typing has not died."""
    if term.text == "widowed":
        return lead.has(Cue.PERSON, Cue.THEY)
    if term.text == "death":
        return Cue.PERSON in lead and Cue.THEIR not in lead.terms[-1]
    return Cue.ME in lead and not lead.has(Cue.PERSON, Cue.THEY)


def state_reason(said: Clause, context: ReadingContext, event: Event | None = None) -> None:
    message, window = context.message, context.flow.case.window if context.flow.has_case else None
    if not (event := event or event_in(said)):
        return
    waiting = context.flow.state(EligibilityState).undated
    is_adopted = any(each[Word.EVENT] == Event.ADOPTION for each in message.terms) or waiting is Event.ADOPTION
    if event is Event.BIRTH and is_adopted and Word.EVENT not in said:
        return  # it is when the adopted child was born
    asides = [each for each in message.clauses if event.is_life_event and not each.has_verb]  # "back in 1998"
    if any(term.value in range(1900, context.today.year - 1) for x in (said, *asides) for term in x.find(Cue.NUMBER)):
        return
    dates = [each for each in said.find(Cue.DATE) if Word.BORN not in said.before(each) or event is Event.BIRTH][-1:]
    day, sure = _day(dates[0], said, context) if dates and event.is_life_event else (None, True)
    if window and not context.asks_why:
        # Later on, "we got married in 2009" is background. Only a correction or a recent event is a new reason.
        is_recent = day and 0 <= (context.today - day).days <= context.plan_year.medicaid_days
        is_new = event is not window.event or context.year not in (None, window.year)
        if not is_new or not (is_recent or Cue.RETRACT in message or (context.year and not event.is_life_event)):
            return
    parents = _parents(said) if event in (Event.BIRTH, Event.ADOPTION) else []
    children = {each.name for each in context.household.people if each.is_child}
    if any(term[Cue.PERSON] in children for term in parents):
        return  # a grandchild
    described = describe_people(Clause([x for x in said.terms if x not in (*dates, *parents) and event.is_life_event]))
    people = [details_of(each, context) for each in described if each.name or event not in _BRINGING_SOMEONE]
    # In November, "2026 open enrollment" is the one being held in 2026.
    is_held_now = context.year == context.today.year != getattr(context.flow.plan_year, "year", None)
    call = StateReason(
        event=event,
        event_date=day,
        employee_id=next((term.typed[:40] for term in message.find(Cue.CODE) if term.text[-3:].isdigit()), None),
        plan_year=None if event.is_life_event or is_held_now else context.year,
        people=people or None,
        includes_me=(event in (Event.GAINED_COVERAGE, Event.MEDICARE) and Cue.ME in said) or None,
        instead=Cue.RETRACT in message or None,
    )
    said.use(Word.EVENT, Word.ENDS, Word.BORN, Word.LABEL, Cue.DATE, Cue.CODE, Cue.PAST, Cue.HAVE, Cue.THEIR)
    # Two life events may both be true, unless one corrects the other.
    key = event if event.is_life_event and not call.instead else StateReason
    sure &= not said.says("split up", "broke up") or said.says("partner", "domestic partner")  # they may be married
    sure &= not (said.says("death") and said.says("had"))  # it may be of any relative
    context.ballot.cast(key, call, said, sure=sure and context.asks_why)


def _parents(said: Clause) -> list[Term]:
    """Those who had or adopted the child, and so are not the child."""
    verb = next((each for each in said.find(Word.EVENT) if each.text.startswith(_BY_A_PARENT)), None)
    is_active = verb and said.before(verb).text not in ("was", "were")
    return [each for each in said.find(Cue.PERSON) if verb and is_active and each.start < verb.start]


def date_event(said: Clause, context: ReadingContext) -> None:
    day, sure = _day(said.find(Cue.DATE)[0], said, context)
    is_long_ago = day and day.year < context.today.year - 1  # it may be a birth date
    context.vote(StateReason(event_date=day), said, sure=sure and not is_long_ago)


def _day(term: Term, said: Clause, context: ReadingContext) -> tuple[date | None, bool]:
    """The day, and whether it was given in full."""
    assert term.date
    if term.date.days_ago is not None and said.says("ago", "before", "after", "since", "until"):
        return None, False  # "a month ago today" is not today
    day = term.date.on(context.today)
    if not (likely := day or term.date.likeliest(context.today)) and term.date.is_complete:
        raise Unusable(f"“{escape(term.typed)}” isn't a date on the calendar. On what date did it happen?")
    if likely and term.date.year is None and any(each.text.endswith(("starts", "begins")) for each in said.terms):
        return term.date.nearest(context.today), False  # it may be still to come, and is then not last year's
    # With no year, the past tense and a recent day leave no doubt about it.
    is_past = any(each.text.endswith("ed") or each.text.startswith(("had", "was", "got")) for each in said.terms)
    is_recent = likely and term.date.year is None and is_past and (context.today - likely).days <= _RECENT_DAYS
    return likely, bool(day or is_recent) and not term.text.endswith(("week ago", "weeks ago"))
