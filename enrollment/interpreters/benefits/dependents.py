"""Dependents by name, relationship and birth date, in whatever order and layout they come."""

from dataclasses import dataclass, field, replace

from enrollment.engine.markdown import escape
from enrollment.interpreters.grammar import (
    EDGE,
    NEGATIONS,
    Ballot,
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
from enrollment.steps.household import HouseholdStep
from enrollment.steps.household_tools import AddPeople, ChooseTier, PersonDetails
from policy.rules.dates import age_on
from policy.rules.household import PARTNER_AGES
from policy.rules.terms import Relationship, Tier

from .answers import Slot
from .members import spouse_cover
from .scene import Scene
from .words import Word

_RELATIONSHIPS = {
    Relation.SPOUSE: Relationship.SPOUSE,
    Relation.PARTNER: Relationship.DOMESTIC_PARTNER,
    Relation.CHILD: Relationship.CHILD,
}
NOT_IN_A_NAME = (Word.BORN, Word.SURNAME, Word.BENEFICIARY, Word.CONTINGENT, Word.PRIMARY, Word.BENEFIT, Word.SPLIT)
_LINKS = frozenset(
    [
        "is",
        "are",
        "was",
        "were",
        "'s",
        "name",
        "named",
        "called",
        "names",
        ":",
        ",",
        "my",
        "our",
        "the",
        "on",
        "a",
        "also",
        "full",
    ]
)
_PLACES = frozenset(["at", "through", "with", "from", "in", "by", "via", "under"])
_LEADS_A_NAME = (Cue.RELATIVE, Cue.STOP, Cue.AND, Cue.DATE, Cue.WANT, Cue.RETRACT, Cue.FILLER, Word.COVERAGE)
_LONGEST_UNMARKED_NAME = 2


@dataclass
class _Record:
    name: Name | None = None
    relative: Term | None = None
    born: Term | None = None
    surname: str = ""
    disabled: bool = False
    clauses: list[Clause] = field(default_factory=list)


class _Reader:
    def __init__(self, message: Message, scene: Scene) -> None:
        self.message, self.scene = message, scene
        self.records: list[_Record] = []
        self.group: Term | None = None  # "the kids are ...", which holds for each name that follows
        self.correcting = False
        self.sure = True
        found = find_names(message, *NOT_IN_A_NAME)
        self.uses_capitals = any(name.is_marked and name.is_full for name in found)
        names = [name for name in found if self._stands_as_a_name(name)]
        self.names = {name.terms[0]: name for name in names}
        self.inside_names = {term for name in names for term in name.terms}

    def read(self) -> None:
        for clause in self.message.clauses:
            if clause.mood in (Mood.QUESTION, Mood.WHAT_IF) and not self._is_only_a_name(clause):
                continue
            self.correcting |= clause.has(Cue.RETRACT, Cue.CANCEL) and bool(self.records)
            for term in clause.terms:
                if term in self.names:
                    self._name(self.names[term], clause)
                elif term in self.inside_names or term.used:
                    continue
                elif Cue.RELATIVE in term:
                    self._relative(term, clause)
                elif term.date and Cue.NOW not in term and not clause.says("married"):
                    self._date(term, clause)
                elif self.correcting and Cue.NUMBER in term:
                    self._year(term, clause)
                elif Word.DISABLED in term and self.records and not clause.has(*NEGATIONS):
                    self.records[-1].disabled = True
        self.sure &= not self.correcting
        self._share_surnames()

    def _is_only_a_name(self, clause: Clause) -> bool:
        return not clause.asked and clause.terms[0] in self.names  # "Will Rivera, ..." is no question

    def _neighbour(self, term: Term, step: int) -> Term:
        terms = self.message.terms
        index = terms.index(term) + step
        while at(terms, index).text in _LINKS or Word.BORN in at(terms, index):
            index += step
        return at(terms, index)

    def _stands_as_a_name(self, name: Name) -> bool:
        terms = self.message.terms
        lead = at(terms, terms.index(name.terms[0]) - 1)
        if lead.text in _PLACES:
            return False
        if not (name.is_marked or name.terms[0][Cue.PERSON]):
            # Any unknown words look like a name in lower case, so they must stand exactly where one would.
            if lead is not EDGE and lead.text not in _LINKS and not lead.is_any(*_LEADS_A_NAME):
                return False
            if self.uses_capitals and Cue.RELATIVE not in self._neighbour(name.terms[0], -1):
                return False
        before, after = self._neighbour(name.terms[0], -1), self._neighbour(name.terms[-1], 1)
        if Cue.RELATIVE in before or after.is_any(Cue.RELATIVE, Cue.DATE) or Cue.PERSON in name.terms[0]:
            return name.is_marked or name.is_full or Cue.DATE in after or Cue.PERSON in name.terms[0]
        is_listed = Cue.AND in before or Cue.AND in after or Cue.DATE in before or Cue.RETRACT in before
        return name.is_marked and (name.is_full or (is_listed and before.text != "" and Cue.STOP not in before))

    def _open(self, clause: Clause, *, fresh: bool) -> _Record:
        if fresh or not self.records:
            self.records.append(_Record())
        self.records[-1].clauses.append(clause)
        return self.records[-1]

    def _name(self, name: Name, clause: Clause) -> None:
        same = next((r for r in self.records if r.name and _is_same_name(r.name, name)), None)
        if same:  # named again, to add or mend a detail
            self.records.append(self.records.pop(self.records.index(same)))
            same.clauses.append(clause)
            same.name = name if name.is_full else same.name
        elif self.correcting and self.records and self.records[-1].name:
            self._open(clause, fresh=False).name = name
            self.correcting, self.sure = False, self.sure and name.is_full
        else:
            record = self._open(clause, fresh=bool(self.records and self.records[-1].name))
            record.name, record.relative = name, record.relative or self.group

    def _relative(self, term: Term, clause: Clause) -> None:
        last = self.records[-1] if self.records else None
        leads_name = self._neighbour(term, 1) in self.names
        owner = clause.before(term, 2) if clause.before(term).text == "'s" else None
        self.sure &= owner is None or owner[Cue.RELATIVE] in (Relation.SPOUSE, Relation.PARTNER)
        if Cue.PLURAL in term:
            self._group(term, clause, leads_name=leads_name)
        elif last and last.name and last.relative in (None, self.group) and not self._turns_to_next(term, last, clause):
            self._open(clause, fresh=False).relative = term
        elif last and self.correcting and not leads_name and not clause.has(Word.BORN, Cue.DATE):
            self._open(clause, fresh=False).relative = term
            self.correcting = False
        elif leads_name or not clause.has(Word.COVERAGE, Cue.ELSEWHERE, Cue.THEIR):
            self.group = None
            earlier = [r for r in self.records if r.relative and r.relative.text == term.text]
            if self.correcting and len(earlier) == 1 and not leads_name:
                self.records.append(self.records.pop(self.records.index(earlier[0])))
            else:
                self._open(clause, fresh=bool(last and (last.name or (last.born and last.relative)))).relative = term

    def _turns_to_next(self, term: Term, last: _Record, clause: Clause) -> bool:
        """In "Sam 4/10/2018, my wife Jo" the relationship is Jo's. In "Sam, son, Jo, wife" it is Sam's."""
        following = clause.after(term)
        while following.text in _LINKS:
            following = clause.after(following)
        return following in self.names and (
            clause not in last.clauses or clause.has(Cue.AND, Cue.MY) or last.relative is not None
        )

    def _group(self, term: Term, clause: Clause, *, leads_name: bool) -> None:
        waiting = [record for record in self.records if record.name and not record.relative]
        if waiting and not leads_name:
            for record in waiting:
                record.relative = term
        else:
            self.group = term

    def _date(self, term: Term, clause: Clause) -> None:
        if clause.before(term).is_any(Cue.NOT, Cue.INSTEAD_OF):
            term.used = clause.before(term).used = True
            return
        undated = []
        for record in reversed(self.records):
            if record.born or not record.name:
                break
            undated.insert(0, record)
        is_shared = len(undated) > 1 and (
            Cue.BOTH in clause or any(t.text in ("twins", "triplets") for t in self.message.terms)
        )
        dates_left = sum(other.date is not None and other.start >= term.start for other in self.message.terms)
        if self.correcting and self.records and self.records[-1].born:
            undated, self.correcting = [self.records[-1]], False
        elif is_shared:
            undated = [record for record in undated if record.relative is undated[-1].relative]
        elif undated:
            follows_name = self._neighbour(term, -1) in self.inside_names and not self._leads_another_date(term)
            undated = undated[-1:] if follows_name or dates_left < len(undated) else undated[:1]
        else:
            undated = [self._open(clause, fresh=bool(self.records and self.records[-1].born))]
        for record in undated:
            record.born = term
            record.clauses.append(clause)

    def _leads_another_date(self, term: Term) -> bool:
        following = self._neighbour(term, 1)
        return Cue.DATE in (self._neighbour(following, 1) if Cue.AND in following else following)

    def _year(self, term: Term, clause: Clause) -> None:
        """ "3/14/1985, sorry, 1986"."""
        born = self.records[-1].born
        if born and born.date and term.number and len(term.text) == 4 and term.text.isdigit():
            born.date, self.correcting = replace(born.date, year=int(term.text)), False
            self.records[-1].clauses.append(clause)

    def _share_surnames(self) -> None:
        """ "Ava and Mia Rivera" are both Riveras."""
        for record, following in zip(self.records, self.records[1:], strict=False):
            if record.name and following.name and not record.name.is_full and following.name.is_full:
                between = self.message.source[record.name.terms[-1].end : following.name.terms[0].start]
                if between.strip() in ("and", "&"):
                    record.surname = following.name.text.split()[-1]


def _is_same_name(first: Name, second: Name) -> bool:
    return first.text == second.text or (not second.is_full and first.text.split()[0] == second.text)


def read_dependents(ballot: Ballot, scene: Scene) -> str:
    """Vote for the people described. Returns what to tell the employee if that cannot be done."""
    reader = _Reader(ballot.message, scene)
    reader.read()
    records = [record for record in reader.records if _is_news(record, scene)]
    if not any(_is_enough(record, reader, scene) for record in records):
        return ""
    if problem := next(filter(None, (_problem(record, scene) for record in records)), ""):
        return problem

    message = ballot.message
    read = [_dependent(record, scene) for record in records]
    sentences = {clause.sentence for record in records for clause in record.clauses}
    own = {clause for record in records for clause in record.clauses}
    around = [c for c in message.clauses if c.sentence in sentences and c.mood not in (Mood.QUESTION, Mood.WHAT_IF)]
    clauses = [
        clause
        for clause in message.clauses
        if clause in own or (clause in around and not clause.has(Word.BENEFIT, Word.PLAN))
    ]
    sure = (
        reader.sure
        and all(is_plain for _, is_plain in read)
        and all(_only_describes(c, reader.inside_names) for c in clauses)
    )
    people = [person for person, _ in read]
    has_partner = any(person.relationship is not Relationship.CHILD for person in people) or (
        scene.tier is not None and scene.tier.has_partner
    )
    call = AddPeople(people=people, spouse_has_other_cover=spouse_cover(message) if has_partner else None)
    if scene.tier is None and (tier := _tier_promised(clauses)):
        ballot.cast(Slot.TIER, ChooseTier(tier=tier), clauses[0], sure=sure)
    for clause in clauses:
        use(clause.terms)
        ballot.cast(Slot.DEPENDENTS, call, clause, sure=sure)
    return ""


def _is_enough(record: _Record, reader: _Reader, scene: Scene) -> bool:
    """Whether it is surely a dependent. One detail will do when it is all that was asked for and all that was said."""
    if record.name and record.relative and (record.born or record.name.is_full):
        return scene.is_at(HouseholdStep) or record.born is not None or reader.message.has(Word.COVERAGE)
    if not scene.is_at(HouseholdStep):
        return bool(record.name and record.born and (record.name.terms[0][Cue.PERSON] or Word.BORN in reader.message))
    if record.born and (record.name.is_marked if record.name else record.relative and Word.BORN in reader.message):
        return True
    unread = [term for clause in reader.message.clauses for term in clause.unread if term not in reader.inside_names]
    is_all_said = all(term.is_any(Cue.DATE, Cue.RELATIVE, Cue.THEY, Cue.THEIR, Word.BORN) for term in unread)
    lacks_relationship = any(each.relationship is None for each in scene.household.unfinished)
    return (
        is_all_said
        and scene.tier is not None
        and (bool(record.name or record.born) or (lacks_relationship and Cue.US not in reader.message))
    )


def _tier_promised(clauses: list[Clause]) -> Tier | None:
    """ "My wife Jo Lee, born 5/4/88, and our kids" names one person and promises more."""
    kinds = {term[Cue.RELATIVE] for clause in clauses for term in clause.find(Cue.RELATIVE)}
    has_partner = not kinds.isdisjoint((Relation.SPOUSE, Relation.PARTNER))
    return Tier.FAMILY if has_partner and Relation.CHILD in kinds else None


def _is_news(record: _Record, scene: Scene) -> bool:
    if record.name is None:
        return record.born is not None or (record.relative is not None and bool(scene.household.unfinished))
    is_employee = record.name.text.casefold() == scene.employee.name.casefold() and record.relative is None
    if record.born is None and record.relative and record.relative[Cue.RELATIVE] not in _RELATIONSHIPS:
        return False  # only mentioned
    is_known = len(record.name.terms) == 1 and bool(record.name.terms[0][Cue.PERSON])
    return not is_employee and (record.born is not None or not is_known or bool(scene.household.unfinished))


def _problem(record: _Record, scene: Scene) -> str:
    who = escape(record.name.text) if record.name else "that person"
    if record.relative and record.relative[Cue.RELATIVE] not in _RELATIONSHIPS:
        return (
            f"I can't add your {record.relative.text} to the health plans, so I haven't saved anyone from that "
            "message. They cover a spouse or domestic partner, and children."
        )
    written = record.born.date if record.born else None
    if record.born and written and not written.on(scene.today) and not _day_first(written, scene):
        fault = "isn't a date on the calendar" if written.is_complete else "isn't a full date"
        return (
            f"“{escape(record.born.typed)}” {fault}, so I haven't saved anyone from that message. Please send it "
            f"again with the month, day and year of birth for {who}."
        )
    return ""


def _day_first(written: WrittenDate, scene: Scene) -> bool:
    return written.is_complete and written.likeliest(scene.today) is not None


def _dependent(record: _Record, scene: Scene) -> tuple[PersonDetails, bool]:
    written = record.born.date if record.born else None
    born = written.on(scene.today) if written else None
    is_plain = born is not None or written is None
    born = born or (written.likeliest(scene.today) if written else None)
    relationship = _RELATIONSHIPS[Relation(record.relative[Cue.RELATIVE])] if record.relative else None

    name = ""
    if record.name:
        known = record.name.terms[0].values(Cue.PERSON) if len(record.name.terms) == 1 else []
        name = known[0] if len(known) == 1 else f"{record.name.text} {record.surname}".strip()
        if not record.name.is_marked and not known:
            is_plain &= len(name.split()) <= _LONGEST_UNMARKED_NAME and not name.endswith(("ed", "ing"))
            # A surname that is also a word, such as "church", would be cut off.
            following = (
                record.clauses[0].after(record.name.terms[-1])
                if record.name.terms[-1] in record.clauses[0].terms
                else EDGE
            )
            is_plain &= following is EDGE or following.is_any(
                Cue.DATE, Cue.RELATIVE, Cue.AND, Cue.MY, Cue.THEY, Cue.WH, Cue.AUXILIARY, Cue.PREPOSITION, Word.BORN
            )
        if not (known or record.name.is_full or record.surname):
            name, is_plain = f"{name} {scene.employee.last_name}", False
    if relationship is None and born and age_on(born, scene.today) < PARTNER_AGES.start:
        relationship = Relationship.CHILD
    return PersonDetails(
        name=name[:120] or None, relationship=relationship, birth_date=born, disabled=record.disabled or None
    ), is_plain


def _only_describes(clause: Clause, inside_names: set[Term]) -> bool:
    """Whether nothing in it suggests that these people are not to be covered."""
    is_about_their_cover = clause.has(Word.COVERAGE, Cue.ELSEWHERE) or clause.says("other", "work", "job", "employer")
    others = [term for term in clause.terms if term not in inside_names and not term.used]
    if any(term.is_any(Cue.DROP, Cue.OFF, Cue.EXCEPT, Cue.HEDGE, Cue.HOLD, Cue.OR, Cue.LATER) for term in others):
        return is_about_their_cover and not clause.has(Cue.DATE, Cue.DROP, Cue.OFF)
    if any(term.text in ("last year", "used to", "due", "expecting", "i think", "i believe") for term in others):
        return False
    if any(Cue.PERSON in term and Cue.RELATIVE not in term for term in others):
        return False
    refuses = any(Cue.NOT in term for term in others) and (clause.chooses or clause.says("needs"))
    return not refuses and (is_about_their_cover or not any(Cue.NOT in term for term in others))
