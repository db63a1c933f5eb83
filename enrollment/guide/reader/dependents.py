"""Dependents to add, or details of theirs to complete or correct."""

from enrollment.engine.markdown import escape
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.household_tools import AddPeople, ChooseTier, PersonDetails
from enrollment.interpreters.grammar import EDGE, Ballot, Clause, Cue, Message, Mood, Name, Relation, Term, use
from policy.rules.codes import Relationship, Tier
from policy.rules.dates import age_on
from policy.rules.household import PARTNER_AGES

from .answers import LONGEST_NAME, Slot
from .household_replies import spouse_cover
from .person_records import Record, Records
from .scene import Scene
from .tags import Word

_RELATIONSHIPS: dict[str, Relationship] = {
    Relation.SPOUSE: Relationship.SPOUSE,
    Relation.PARTNER: Relationship.DOMESTIC_PARTNER,
    Relation.CHILD: Relationship.CHILD,
}
_AFTER_A_NAME = (Cue.DATE, Cue.RELATIVE, Cue.AND, Cue.MY, Cue.THEY, Cue.WH, Cue.AUXILIARY, Cue.PREPOSITION, Word.BORN)
_WAVERS = (Cue.DROP, Cue.OFF, Cue.EXCEPT, Cue.HEDGE, Cue.HOLD, Cue.OR, Cue.LATER)


def read_dependents(ballot: Ballot, scene: Scene) -> str:
    """Vote for the people described. Returns what to tell the employee if that cannot be done."""
    message = ballot.message
    records = Records(message, is_asked=scene.awaits_people)
    news = [record for record in records.found if _is_news(record, scene) and not _is_turned_down(record, message)]
    if not any(_is_enough(record, records, scene) for record in news):
        return ""
    if problem := next(filter(None, (_problem(record, scene) for record in news)), ""):
        return problem

    people, plain = zip(*(_details(record, scene) for record in news), strict=True)
    clauses = _clauses_about(news, message.clauses)
    sure = records.sure and all(plain) and all(_only_describes(clause, records.name_terms) for clause in clauses)
    if scene.tier is None and _promises_a_family(clauses):
        ballot.cast(Slot.TIER, ChooseTier(tier=Tier.FAMILY), clauses[0], sure=sure)
    has_partner = any(person.relationship is not Relationship.CHILD for person in people)
    call = AddPeople(people=list(people), spouse_has_other_cover=spouse_cover(message) if has_partner else None)
    for clause in clauses:
        use(clause.terms)
        ballot.cast(Slot.DEPENDENTS, call, clause, sure=sure)
    return ""


def _known_as(name: Name | None) -> list[str]:
    return name.terms[0].values(Cue.PERSON) if name and len(name.terms) == 1 else []


def _is_news(record: Record, scene: Scene) -> bool:
    """Whether it tells us something, and is not the employee or someone mentioned in passing."""
    if record.name and record.relative is None and record.name.text.casefold() == scene.employee.name.casefold():
        return False
    if record.born:
        return True
    if record.relative and record.relative[Cue.RELATIVE] not in _RELATIONSHIPS:
        return False
    is_new = record.name is not None and not _known_as(record.name)
    return is_new or (record.relative is not None and scene.awaits_a_relationship)


def _is_turned_down(record: Record, message: Message) -> bool:
    """ "Kyle has his own, so don't add him" names somebody only to leave them off."""
    if record.born or not record.clauses:
        return False
    if any(Cue.NOT in clause and clause.says("adding", "including", "covering") for clause in record.clauses):
        return True
    following = message.clauses[record.clauses[-1].index :][:2]
    return any(Cue.NOT in c and c.says("add", "include", "cover") and Cue.THEM in c for c in following)


def _is_enough(record: Record, records: Records, scene: Scene) -> bool:
    """Whether it is surely about a dependent. One detail will do when it is all that the message says."""
    message, name = records.message, record.name
    if name and record.born and (record.relative or _known_as(name) or Word.BORN in message):
        return True
    if not scene.is_at(HouseholdStep):
        return bool(name and name.is_full and record.relative and Word.COVERAGE in message)
    if name and name.is_marked and (record.born or (name.is_full and record.relative)):
        return True
    if record.relative and record.born and Word.BORN in message:
        return True
    unread = [term for clause in message.clauses for term in clause.unread if term not in records.name_terms]
    is_all_said = all(term.is_any(Cue.DATE, Cue.RELATIVE, Cue.THEY, Cue.THEIR, Word.BORN) for term in unread)
    return is_all_said and scene.awaits_people and Cue.US not in message


def _problem(record: Record, scene: Scene) -> str:
    if record.relative and record.relative[Cue.RELATIVE] not in _RELATIONSHIPS:
        return (
            f"I can't add your {record.relative.text} to the health plans, so I haven't saved anyone from that "
            "message. They cover a spouse or domestic partner, and children."
        )
    if record.born is None or (written := record.born.date) is None:
        return ""
    if written.is_complete and (written.on(scene.today) or written.likeliest(scene.today)):
        return ""
    fault = "isn't a date on the calendar" if written.is_complete else "isn't a full date"
    who = f" for {escape(record.name.text)}" if record.name else ""
    return (
        f"“{escape(record.born.typed)}” {fault}, so I haven't saved anyone from that message. Please send it again "
        f"with the month, day and year of birth{who}."
    )


def _details(record: Record, scene: Scene) -> tuple[PersonDetails, bool]:
    """The person, and whether nothing about them was assumed."""
    written = record.born.date if record.born else None
    born = written.on(scene.today) if written else None
    name, is_plain = _full_name(record, scene)
    if written and born is None:
        born, is_plain = written.likeliest(scene.today), False
    relationship = _RELATIONSHIPS[record.relative[Cue.RELATIVE]] if record.relative else None
    if relationship is None and name and born and age_on(born, scene.today) < PARTNER_AGES.start:
        relationship = Relationship.CHILD
    details = PersonDetails(name=name, relationship=relationship, birth_date=born, disabled=record.disabled or None)
    return details, is_plain


def _full_name(record: Record, scene: Scene) -> tuple[str | None, bool]:
    name = record.name
    if name is None:
        return None, True
    if len(known := _known_as(name)) == 1:
        return known[0], True
    text = name.text if name.is_full else f"{name.text} {record.surname or scene.employee.last_name}"
    is_whole = (name.is_full or bool(record.surname)) and len(text) <= LONGEST_NAME
    return text[:LONGEST_NAME], is_whole and (name.is_marked or _is_well_bounded(name, record))


def _is_well_bounded(name: Name, record: Record) -> bool:
    """In lower case a name may take in a stray verb, or lose a surname that is also a word, such as "church"."""
    last = name.terms[-1]
    following = next((clause.after(last) for clause in record.clauses if last in clause.terms), EDGE)
    ends_cleanly = following is EDGE or following.is_any(*_AFTER_A_NAME)
    is_vouched = record.born is not None or record.relative is not None
    return is_vouched and ends_cleanly and len(name.text.split()) <= 2 and not name.text.endswith(("ed", "ing"))


def _clauses_about(records: list[Record], clauses: list[Clause]) -> list[Clause]:
    """Those that name the people, and the remarks around them, but not a choice made in the same breath."""
    own = {clause for record in records for clause in record.clauses}
    sentences = {clause.sentence for clause in own}

    def is_remark(clause: Clause) -> bool:
        asks = clause.mood in (Mood.QUESTION, Mood.WHAT_IF)
        return clause.sentence in sentences and not asks and not clause.has(Word.BENEFIT, Word.PLAN)

    return [clause for clause in clauses if clause in own or is_remark(clause)]


def _promises_a_family(clauses: list[Clause]) -> bool:
    """ "My wife Jo Lee, born 5/4/88, and our kids" names one person and promises more."""
    kinds = {relation for clause in clauses for relation in clause.relations}
    return Relation.CHILD in kinds and not kinds.isdisjoint((Relation.SPOUSE, Relation.PARTNER))


def _says_where(term: Term, clause: Clause) -> bool:
    """ "He is off at college" leaves nobody off."""
    return Cue.OFF in term and Cue.BE in clause.before(term) and clause.after(term).text in ("at", "in")


def _only_describes(clause: Clause, name_terms: set[Term]) -> bool:
    """Whether nothing in it suggests that these people are not to be covered, or that a detail is in doubt."""
    others = [term for term in clause.terms if term not in name_terms and not term.used]
    if Word.BORN in clause and Cue.DATE not in clause and Cue.NUMBER in clause and Cue.UNKNOWN in clause:
        return False  # a date that could not be read
    if clause.says("last year", "used to", "due", "expecting", "i think", "i believe", "i guess"):
        return False
    if any(Cue.PERSON in term and Cue.RELATIVE not in term for term in others):
        return False
    if clause.relations == {Relation.CHILD} and clause.says("his own", "her own", "their own"):
        return False
    is_about_their_own_cover = clause.has(Word.COVERAGE, Cue.ELSEWHERE) or clause.says("other", "work", "job")
    if any(term.is_any(*_WAVERS) and not _says_where(term, clause) for term in others):
        return is_about_their_own_cover and not clause.has(Cue.DATE, Cue.DROP, Cue.OFF)
    if any(Cue.NOT in term for term in others):
        declines = clause.says("need", "needs", "want", "add", "adding", "include", "including", "cover", "covering")
        return is_about_their_own_cover and not declines
    return True
