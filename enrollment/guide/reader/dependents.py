"""Dependents, each with a name, a relationship and a birth date, in whatever order those are given."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import LONGEST_NAME, TELLING, ReadingContext, Unusable
from enrollment.guide.reader.everyday import NOT_IN_A_NAME, Word
from enrollment.guide.reader.household import RELATIONSHIPS
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.tools.household import AddPeople, ReportOtherCover
from enrollment.interpreters.grammar import (
    EDGE,
    NEGATIONS,
    Clause,
    Cue,
    Message,
    Mood,
    Name,
    Relation,
    Term,
    WrittenDate,
    at,
    find_names,
    use,
)
from policy.rules.codes import Relationship

_PARTS = (Slot.NEW_PERSON, Slot.DATE, Slot.RELATIVE)
_LINKS = (Cue.COMMA, Cue.BE, Cue.AND, Cue.MY, Cue.AUXILIARY)
_ONE_AT_A_TIME = (
    "I couldn't tell which details go with whom, so I haven't saved anyone. Please use the form, or give each "
    "person's name, relationship and birth date and nothing else."
)


@dataclass
class _Dependent:
    relative: Term | None = None
    name: Name | None = None
    born: Term | None = None
    written: WrittenDate | None = None


def read_dependents(context: ReadingContext) -> bool:
    """Whether the message describes anyone."""
    message = context.message
    clauses = [each for each in message.in_mood(*TELLING, Mood.MUSING) if not each.has(Cue.DROP, Cue.HEARSAY)]
    clauses = [each for each in clauses if Word.EVENT not in each or each.says("adopted")]
    terms = [term for clause in clauses for term in clause.terms if not term.used]
    names = {name.terms[0]: name for name in _names(context) if name.terms[0] in terms}
    if not (dependents := _meant_to_be_added(_group(terms, names, message), context)):
        return False
    has_date = any(each.born for each in dependents)
    # Among several people, a date with no name to go with it means that the details were grouped wrongly.
    # Beside a "remove", it may be the date of whoever is to go.
    has_gaps = (len(dependents) > 1 or Cue.DROP in message) and has_date and not all(each.name for each in dependents)
    has_gaps |= any(not one.born and other.born and not other.relative for one, other in pairwise(dependents))
    is_of_another = any(term.text == "'s" and Cue.RELATIVE in at(terms, n + 1) for n, term in enumerate(terms))
    if has_gaps or is_of_another or any(Cue.OFF in each and Cue.THEM in each for each in message.clauses):
        raise Unusable(_ONE_AT_A_TIME)

    read = [_details(each, dependents, context) for each in dependents]
    people = [person for person, _ in read]
    has_partner = any(each.relationship not in (None, Relationship.CHILD) for each in people)
    cover = _other_cover(clauses, context) if has_partner else None
    call = AddPeople(people=people, spouse_has_other_cover=cover, plan_year=context.year)
    for clause in (
        each
        for each in clauses
        if any(context.slots.get(term) in _PARTS or (term.used and term.number) for term in each.terms)
    ):
        clause.use(Word.BORN, Word.LABEL, Cue.THEIR, Cue.THEY, Cue.BOTH)
        use(term for term in clause.terms if term.text in ("was", "were", "named"))
        context.excuse(clause.unread if has_date and not clause.has(Cue.INSTEAD_OF, Cue.NOT) else ())
        context.ballot.cast(AddPeople, call, clause, sure=all(sure for _, sure in read))
    return True


def _meant_to_be_added(found: list[_Dependent], context: ReadingContext) -> list[_Dependent]:
    """While the household is asked about, any detail counts. Elsewhere it must say plainly who the person is."""
    household, is_asked = context.household, context.is_at(HouseholdState)
    if not any(each.born for each in found):
        is_awaited = any(each.relationship is None for each in household.unfinished)
        is_a_detail = is_asked and household.tier and not context.message.has(*NEGATIONS, Cue.OFF, Cue.US)
        saved = {each.name for each in household.people}
        found = [
            each for each in found if not each.name or each.relative or each.name.terms[0][Cue.PERSON] not in saved
        ]
        return [each for each in found if is_a_detail and (each.name or is_awaited)]
    found = [each for each in found if each.born or (each.name and each.relative and each.name.is_full)]
    is_expected = is_asked and (household.missing() or any(each.name for each in found))
    is_plain = all(each.name and (each.relative or Cue.PERSON in each.name.terms[0]) for each in found)
    return found if is_expected or is_plain else []


def _names(context: ReadingContext) -> list[Name]:
    """Any unknown word could be a name, so one counts only with capitals, or beside a relationship or a date."""
    message, found = context.message, []
    names = find_names(message, *NOT_IN_A_NAME)
    has_capitals = any(name.is_marked and name.is_full for name in names)
    words = [term for term in message.terms if not term.is_any(*_LINKS) and term.text != ":"]
    for name in (each for each in names if each.terms[0] in words and each.terms[-1] in words):
        before, after = at(words, words.index(name.terms[0]) - 1), at(words, words.index(name.terms[-1]) + 1)
        is_placed = before.is_any(Cue.RELATIVE, Word.LABEL) or after.is_any(Cue.DATE, Word.BORN, Cue.RELATIVE)
        is_placed |= len(name.terms) >= len(message.terms) - 1
        if before.is_any(Cue.HAVE, Cue.ELSEWHERE) or before.text in ("at", "from", "with"):
            continue  # "she has Blue Cross"
        if name.is_marked:
            is_name = name.is_full or is_placed or (Cue.UNKNOWN in after and after.is_capitalised)
        else:
            is_name = is_placed and not has_capitals and (name.is_full or Cue.DATE in message)
        found += [name] if is_name else []
    return found


def _group(terms: list[Term], names: dict[Term, Name], message: Message) -> list[_Dependent]:
    """A detail that the last person has already begins the next, unless it comes as a correction."""
    people, corrects, shares_a_date = [_Dependent()], False, False
    for term in terms:
        last, name = people[-1], names.get(term)
        shares_a_date |= Cue.BOTH in term or "twin" in term.text
        if name and not any(each.name and each.name.text.startswith(name.text) for each in people):
            if (last.name and (last.born or not corrects)) or (last.born and last.relative):
                people.append(_Dependent(last.relative if last.relative and Cue.PLURAL in last.relative else None))
            people[-1].name = name
        elif Cue.RELATIVE in term:
            if _begins_another(last, leads_a_name=_leads_a_name(term, names, message)):
                people.append(_Dependent())
            people[-1].relative = term
        elif term.date and Cue.NOW not in term:
            if last.born and not corrects:
                people.append(_Dependent())
            for each in [each for each in people if each.name and not each.born and shares_a_date] or people[-1:]:
                each.born, each.written = term, term.date
        elif corrects and last.written and term.text.isdigit() and len(term.text) == 4:
            last.written, term.used = replace(last.written, year=int(term.text)), True
        else:
            corrects |= Cue.RETRACT in term
            continue
        corrects = False
    return [each for each in people if each != _Dependent()]


def _leads_a_name(relative: Term, names: dict[Term, Name], message: Message) -> bool:
    later = message.terms[message.terms.index(relative) + 1 :]
    return (
        next((each for each in later if each in names or each.is_any(Cue.RELATIVE, Cue.DATE, Cue.STOP)), None) in names
    )


def _begins_another(last: _Dependent, *, leads_a_name: bool) -> bool:
    """Whether a relationship starts the next person's details, or ends this one's."""
    if last.relative is None:
        return bool(last.name and last.born and leads_a_name)
    return bool(last.born or (last.name and (leads_a_name or Cue.PLURAL not in last.relative)))


def _details(dependent: _Dependent, everyone: list[_Dependent], context: ReadingContext) -> tuple[PersonDetails, bool]:
    """The person, and whether nothing about them had to be supposed."""
    relative, name, born = dependent.relative, dependent.name, dependent.born
    if relative and relative[Cue.RELATIVE] not in RELATIONSHIPS:
        raise Unusable(f"I can't add your {escape(relative.text)}: only a spouse, a partner or a child can be covered.")
    day, sure = _birth_date(born, dependent.written, context) if born and dependent.written else (None, True)
    text = ""
    if name and len(name.terms) == 1 and name.terms[0][Cue.PERSON] in context.people:
        text = name.terms[0][Cue.PERSON]
    elif name and name.is_full:
        # A stray word could be part of it in lower case, or where a sentence starts: "Deceased Paul Lee".
        terms = context.message.terms
        before = at(terms, terms.index(name.terms[0]) - 1)
        may_be_led = len(name.text.split()) > 2 and (before is EDGE or Cue.STOP in before)
        text, sure = name.text, sure and name.is_marked and not may_be_led
    elif name:
        twins = [each.name.text for each in everyone if each.name and each.name.is_full and each.born is born]
        text, sure = f"{name.text} {twins[0].split()[-1] if twins else _usual_surname(context)}", False
    context.fill(Slot.RELATIVE, [relative] if relative else [])
    context.fill(Slot.NEW_PERSON, name.terms if name else [])
    context.fill(Slot.DATE, [born] if born else [])
    relationship = RELATIONSHIPS[relative[Cue.RELATIVE]] if relative else None
    return PersonDetails(name=text[:LONGEST_NAME] or None, relationship=relationship, birth_date=day), sure


def _usual_surname(context: ReadingContext) -> str:
    """The one given for everyone, as in "the last name is Lee", or else the employee's."""
    terms = context.message.terms
    starts = [index for index, term in enumerate(terms) if term.text.startswith(("last name", "surname"))]
    given = [term for index in starts for term in terms[index + 1 : index + 3] if term.is_capitalised]
    use(given)
    return given[0].typed if given else context.flow.context.employee.last_name


def _birth_date(term: Term, written: WrittenDate, context: ReadingContext) -> tuple[date, bool]:
    day = written.on(context.today)
    if day and day > context.today and len(context.message.find(Cue.UNKNOWN)) > 3:
        raise Unusable(_ONE_AT_A_TIME)
    if likely := day or (written.likeliest(context.today) if written.is_complete else None):
        return likely, day is not None
    problem = "isn't a date on the calendar" if written.is_complete else "needs a day, a month and a year"
    raise Unusable(f"“{escape(term.typed)}” {problem}, so I haven't saved anyone. Please send it again.")


def _other_cover(clauses: list[Clause], context: ReadingContext) -> bool | None:
    """Whether the spouse has, or can get, other coverage. It is not asked, but is noted if it is mentioned."""
    for clause in (each for each in clauses if not each.has(Cue.TOPIC, Cue.OPTION)):
        words = [term for term in clause.terms if context.slots.get(term) not in _PARTS]
        covers = [term for term in words if Word.COVERAGE in term or term.text == "other plan"]
        if covers and (clause.has(Cue.ELSEWHERE, Cue.HAVE, *NEGATIONS) or clause.says("other")):
            use(words)
            context.fill(Slot.OTHER_COVER, covers[:1])
            return not clause.has(*NEGATIONS, Cue.EXCEPT)
    return None


def read_other_cover(context: ReadingContext) -> None:
    """ "My wife has coverage through work", said by itself."""
    for clause in context.message.in_mood(Mood.OTHERS):
        is_of_partner = clause.relations in ({Relation.SPOUSE}, {Relation.PARTNER})
        if is_of_partner and (cover := _other_cover([clause], context)) is not None:
            context.fill(Slot.RELATIVE, clause.find(Cue.RELATIVE))
            context.ballot.cast(ReportOtherCover, ReportOtherCover(has_other_cover=cover), clause)
