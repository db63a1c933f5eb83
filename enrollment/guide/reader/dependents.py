"""Dependents, each with a name, a relationship and a birth date, in whatever order those are given."""

from dataclasses import dataclass, replace
from datetime import date

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import LONGEST_NAME, TELLING, ReadingContext, Unusable
from enrollment.guide.reader.everyday import NOT_IN_A_NAME, Word
from enrollment.guide.reader.household import RELATIONSHIPS
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.tools.household import AddPeople, ReportOtherCover
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mood, Name, Term, WrittenDate, at, find_names, use
from policy.rules.codes import Relationship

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
    dependents = _group(terms, names, context)
    has_date = any(each.born for each in dependents)
    if has_date:
        dependents = [each for each in dependents if each.born or (each.name and each.relative and each.name.is_full)]
    elif context.is_at(HouseholdState) and context.household.tier and not message.has(*NEGATIONS, Cue.OFF, Cue.US):
        is_awaited = any(each.relationship is None for each in context.household.unfinished)
        dependents = [each for each in dependents if each.name or is_awaited]
    else:
        dependents = []
    is_expected = context.is_at(HouseholdState) and (
        context.household.missing() or any(each.name for each in dependents)
    )
    if not dependents or not (
        is_expected
        or all(each.name and each.relative for each in dependents)
        or (has_date and any(each.name and each.name.terms[0][Cue.PERSON] for each in dependents))
    ):
        return False

    # Among several people, a date with no name to go with it means that the details were grouped wrongly.
    has_gaps = len(dependents) > 1 and has_date and not all(each.name for each in dependents)
    is_of_another = any(term.text == "'s" and Cue.RELATIVE in at(terms, n + 1) for n, term in enumerate(terms))
    if has_gaps or is_of_another or any(Cue.OFF in each and Cue.THEM in each for each in message.clauses):
        raise Unusable(_ONE_AT_A_TIME)
    read = [_details(each, dependents, context) for each in dependents]
    people = [person for person, _ in read]
    has_partner = any(each.relationship not in (None, Relationship.CHILD) for each in people)
    cover = _other_cover(clauses, context) if has_partner else None
    call = AddPeople(people=people, spouse_has_other_cover=cover, plan_year=context.year)
    about = [clause for clause in clauses if any(context.slots.get(term) in _PARTS for term in clause.terms)]
    for clause in about:
        clause.use(Word.BORN, Word.LABEL, Cue.THEIR, Cue.THEY, Cue.BOTH)
        use(term for term in clause.terms if term.text in ("was", "were", "named"))
        context.excuse(clause.unread if has_date and not clause.has(Cue.INSTEAD_OF, Cue.NOT) else ())
        context.ballot.cast(AddPeople, call, clause, sure=all(sure for _, sure in read))
    return True


_PARTS = (Slot.NEW_PERSON, Slot.DATE, Slot.RELATIVE, Slot.YEAR)


def _names(context: ReadingContext) -> list[Name]:
    """Any unknown word could be a name, so one counts only with capitals, or beside a relationship or a date."""
    terms, found = context.message.terms, []
    names = find_names(context.message, *NOT_IN_A_NAME)
    has_capitals = any(name.is_marked and name.is_full for name in names)
    for name in names:
        start, end = terms.index(name.terms[0]), terms.index(name.terms[-1]) + 1
        before = [
            term
            for term in terms[max(start - 3, 0) : start]
            if not term.is_any(Cue.COMMA, Cue.BE, Cue.AND) and term.text != ":"
        ]
        after = [term for term in terms[end : end + 4] if not term.is_any(Cue.COMMA, Cue.BE, Cue.MY, Cue.AUXILIARY)]
        is_placed = at(before, len(before) - 1).is_any(Cue.RELATIVE, Word.LABEL) or at(after, 0).is_any(
            Cue.DATE, Word.BORN, Cue.RELATIVE
        )
        is_paired = Cue.AND in at(terms, end) and name.is_marked and at(terms, end + 1).is_capitalised
        is_elsewhere = at(terms, start - 1).is_any(Cue.HAVE, Cue.ELSEWHERE) or at(terms, start - 1).text in (
            "at",
            "from",
            "with",
        )
        is_alone = len(name.terms) >= len(terms) - 1
        if name.is_marked and not is_elsewhere:
            is_name = (
                is_paired
                or is_alone
                or (is_placed and (name.is_full or start > 0 or Cue.RELATIVE not in at(terms, end)))
                or name.is_full
            )
        else:
            is_name = not has_capitals and not is_elsewhere and (is_placed or is_alone)
            is_name &= name.is_full or Cue.DATE in context.message
        found += [name] if is_name else []
    return found


def _group(terms: list[Term], names: dict[Term, Name], context: ReadingContext) -> list[_Dependent]:
    """A detail that the last person has already begins the next, unless it comes as a correction."""
    people, corrects = [_Dependent()], False
    for index, term in enumerate(terms):
        last = people[-1]
        if Cue.RETRACT in term:
            corrects = True
            continue
        if name := names.get(term):
            if any(each.name and each.name.text.startswith(name.text) for each in people):
                continue  # "Amber has no other coverage"
            if (last.name and not (corrects and not last.born)) or (last.born and last.relative):
                is_one_of_several = last.relative is not None and Cue.PLURAL in last.relative
                people.append(last := _Dependent(last.relative if is_one_of_several else None))
            last.name = name
        elif Cue.RELATIVE in term:
            following = next(
                (each for each in terms[index + 1 :] if each in names or each.is_any(Cue.RELATIVE, Cue.DATE)), None
            )
            leads_a_name = following in names and not any(
                Cue.STOP in each
                for each in context.message.terms
                if following and term.start < each.start < following.start
            )
            if last.relative and not (last.name or last.born):
                pass  # "one son, our oldest"
            elif (last.relative and (last.born or leads_a_name or Cue.PLURAL not in last.relative)) or (
                last.born and last.name and leads_a_name
            ):
                people.append(last := _Dependent())
            last.relative = term
        elif term.date and Cue.NOW not in term:
            if last.born and not corrects:
                people.append(last := _Dependent())
            # "Ana and Ben, both born on..."
            is_shared = any(Cue.BOTH in each or "twin" in each.text for each in terms[:index])
            for each in [each for each in people if each.name and not each.born and is_shared] or [last]:
                each.born, each.written = term, term.date
        elif corrects and last.written and term.text.isdigit() and len(term.text) == 4:
            last.written = replace(last.written, year=int(term.text))
            context.fill(Slot.YEAR, [term])
        else:
            continue
        corrects = False
    return [each for each in people if each != _Dependent()]


def _details(dependent: _Dependent, everyone: list[_Dependent], context: ReadingContext) -> tuple[PersonDetails, bool]:
    """The person, and whether nothing about them had to be supposed."""
    relative, name, born = dependent.relative, dependent.name, dependent.born
    if relative and relative[Cue.RELATIVE] not in RELATIONSHIPS:
        raise Unusable(f"I can't add your {escape(relative.text)}: only a spouse, a partner or a child can be covered.")
    day, sure = _birth_date(born, dependent.written, context) if born and dependent.written else (None, True)
    text = name and (
        name.terms[0][Cue.PERSON] if name.terms[0][Cue.PERSON] in context.people and len(name.terms) == 1 else name.text
    )
    if name and text and not name.is_full and text not in context.people:
        twins = (
            each.name.text.split()[-1] for each in everyone if each.name and each.name.is_full and each.born is born
        )
        text, sure = f"{text} {next(twins, _usual_surname(context))}", False
    context.fill(Slot.RELATIVE, [relative] if relative else [])
    context.fill(Slot.NEW_PERSON, name.terms if name else [])
    context.fill(Slot.DATE, [born] if born else [])
    person = PersonDetails(
        name=text[:LONGEST_NAME] if text else None,
        relationship=RELATIONSHIPS[relative[Cue.RELATIVE]] if relative else None,
        birth_date=day,
    )
    return person, sure and (name is None or name.is_marked or day is not None)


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
    for clause in clauses:
        words = [term for term in clause.terms if context.slots.get(term) not in _PARTS]
        cover = next(
            (term for term in words if Word.COVERAGE in term or term.text in ("other plan", "uninsured")), None
        )
        is_theirs = any(
            term.is_any(Cue.ELSEWHERE, Cue.HAVE, *NEGATIONS) or term.text in ("other", "own") for term in words
        )
        if cover and is_theirs and not clause.has(Cue.TOPIC, Cue.OPTION):
            use(words)
            context.fill(Slot.OTHER_COVER, [cover])
            return not any(term.is_any(*NEGATIONS, Cue.EXCEPT) for term in words)
    return None


def read_other_cover(context: ReadingContext) -> None:
    """ "My wife has coverage through work", said by itself."""
    for clause in context.message.in_mood(Mood.OTHERS):
        relatives = [
            term
            for term in clause.find(Cue.RELATIVE)
            if RELATIONSHIPS.get(term[Cue.RELATIVE], Relationship.CHILD) is not Relationship.CHILD
        ]
        if relatives and (cover := _other_cover([clause], context)) is not None:
            context.fill(Slot.RELATIVE, relatives)
            context.ballot.cast(ReportOtherCover, ReportOtherCover(has_other_cover=cover), clause)
