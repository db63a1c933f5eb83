"""Gather names, relationships and birth dates into one record a person, in whatever order and layout they come."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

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
    at,
    find_names,
    use,
    word_set,
)

from .tags import NOT_IN_A_NAME, Word

#: Words that may stand between a name and its relationship or date.
_LINKS = word_set("am is are was were 's name named called names : , my our the on a also full")
#: A name after one of these is an employer's, an insurer's or a town's.
_PLACES = word_set("at through with from in by via under")
_BEFORE_A_NAME = (Cue.RELATIVE, Cue.STOP, Cue.AND, Cue.DATE, Cue.WANT, Cue.RETRACT, Cue.FILLER, Word.LABEL)


@dataclass(eq=False)
class Record:
    name: Name | None = None
    relative: Term | None = None
    born: Term | None = None
    #: Borrowed from the next person, as in "Ava and Mia Rivera".
    surname: str = ""
    disabled: bool = False
    #: Its date came after words such as "adopted" or "since", so it may not be the birth date.
    is_date_loose: bool = False
    clauses: list[Clause] = field(default_factory=list)


class Records:
    """`is_asked` means that a name is just what the open question wants, so one may stand alone."""

    def __init__(self, message: Message, *, is_asked: bool) -> None:
        self.message = message
        self.found: list[Record] = []
        self._group: Term | None = None  # "the kids are ...", which holds for each name that follows
        self._correcting = False

        candidates = [name for name in find_names(message, *NOT_IN_A_NAME) if self._lead(name).text not in _PLACES]
        self._uses_capitals = any(name.is_marked and name.is_full for name in candidates)
        stands_alone = is_asked and len(candidates) == 1 and self._is_all_that_was_said(candidates[0])
        names = candidates if stands_alone else list(filter(self._stands_as_a_name, candidates))
        self._names = {name.terms[0]: name for name in names}
        self.name_terms = {term for name in names for term in name.terms}
        #: False once anything has been met that might be a person or a correction and could not be placed.
        self.sure = not any(self._is_stray(name) for name in candidates if name not in names)

        for clause in message.clauses:
            if clause.mood not in (Mood.QUESTION, Mood.WHAT_IF):
                self._read(clause)
        self.sure &= not self._correcting
        self.sure &= not any(record.is_date_loose for record in self.found)
        self.sure &= not any(_may_be_one_person(*pair) for pair in pairwise(self.found))
        self._share_surnames()

    # Which runs of words are names

    def _lead(self, name: Name) -> Term:
        return at(self.message.terms, self.message.terms.index(name.terms[0]) - 1)

    def _neighbour(self, term: Term, step: int) -> Term:
        terms = self.message.terms
        index = terms.index(term) + step
        while at(terms, index).text in _LINKS or at(terms, index).is_any(Word.BORN, Word.LABEL, Cue.BOTH):
            index += step
        return at(terms, index)

    def _is_all_that_was_said(self, name: Name) -> bool:
        """ "Chris Lee", or "her name is Chris Lee"."""
        others = [term for term in self.message.terms if term not in name.terms]
        return all(term.text in ("name", "is", "full") or term.is_any(Cue.THEIR, Cue.IT, Cue.STOP) for term in others)

    def _stands_as_a_name(self, name: Name) -> bool:
        if name.terms[0][Cue.PERSON]:
            return True
        before, after = self._neighbour(name.terms[0], -1), self._neighbour(name.terms[-1], 1)
        is_anchored = Cue.RELATIVE in before or after.is_any(Cue.RELATIVE, Cue.DATE)
        if self._lead(name).is_any(Cue.HAVE, Cue.VERB) and not is_anchored:
            return False  # "she has Blue Cross"
        if name.is_marked:
            is_listed = Cue.AND in after or before.is_any(Cue.AND, Cue.DATE, Cue.RETRACT)
            return is_anchored or name.is_full or is_listed
        # Any unknown words look like a name in lower case, so they must stand exactly where one would.
        lead = self._lead(name)
        is_placed = lead is EDGE or lead.text in _LINKS or lead.is_any(*_BEFORE_A_NAME)
        is_in_style = not self._uses_capitals or Cue.RELATIVE in before
        is_anchored |= Cue.AND in after and self._neighbour(after, 1).is_any(Cue.UNKNOWN) and Cue.DATE in self.message
        return is_anchored and is_placed and is_in_style and (name.is_full or after.is_any(Cue.DATE, Cue.AND))

    def _is_stray(self, name: Name) -> bool:
        """A name in mid-sentence that has no place may be someone who would otherwise be left out."""
        lead = self._lead(name)
        if name.is_full and Cue.AND in lead and self._neighbour(lead, -1) in self.name_terms:
            return True
        clause = next(clause for clause in self.message.clauses if name.terms[0] in clause.terms)
        is_mid_sentence = lead is not EDGE and not lead.is_any(Cue.STOP, Cue.HAVE, Cue.VERB)
        return name.terms[0].is_capitalised and is_mid_sentence and (name.is_full or Cue.DATE in clause)

    # Filling in records

    def _read(self, clause: Clause) -> None:
        self._correcting |= clause.has(Cue.RETRACT, Cue.CANCEL) and bool(self.found)
        if Word.SURNAME in clause and self._take_surname(clause):
            return
        is_about_cover = clause.has(Word.COVERAGE, Cue.ELSEWHERE) or clause.says("work")
        if is_about_cover and Cue.RETRACT in clause and not clause.has(Cue.DATE, Cue.UNKNOWN):
            self._correcting = False  # what is being corrected is whether they have other cover
        for term in clause.terms:
            if term in self._names:
                self._take_name(self._names[term], clause)
            elif term in self.name_terms or term.used:
                continue
            elif Cue.RELATIVE in term:
                self._take_relative(term, clause)
            elif term.date and Cue.NOW not in term and not clause.says("married"):
                self._take_date(term, clause)
            elif self._correcting and Cue.NUMBER in term:
                self._correct_year(term, clause)
            elif Word.DISABLED in term and self.found and not clause.has(*NEGATIONS):
                self.found[-1].disabled = True

    def _take_surname(self, clause: Clause) -> bool:
        """ "The last name is Rivera for both", said once for everyone who was given only a first name."""
        surnames = [term for term in clause.find(Cue.UNKNOWN) if term.is_capitalised]
        if len(surnames) != 1 or Cue.DATE in clause or clause.has(*NEGATIONS, Cue.EXCEPT, Cue.THEIR):
            return False
        for record in self.found:
            record.surname = surnames[0].typed
        use(clause.terms)
        return True

    def _current(self, clause: Clause, *, fresh: bool = False) -> Record:
        if fresh or not self.found:
            self.found.append(Record())
        self.found[-1].clauses.append(clause)
        return self.found[-1]

    def _return_to(self, record: Record) -> None:
        self.found.remove(record)
        self.found.append(record)

    def _take_name(self, name: Name, clause: Clause) -> None:
        last = self.found[-1] if self.found else Record()
        if same := next((each for each in self.found if each.name and _is_same_name(each.name, name)), None):
            self._return_to(same)
            same.clauses.append(clause)
        elif self._correcting and last.name:
            self._current(clause).name = name
            self._correcting, self.sure = False, self.sure and name.is_full
        else:
            record = self._current(clause, fresh=last.name is not None)
            record.name, record.relative = name, record.relative or self._group

    def _take_relative(self, term: Term, clause: Clause) -> None:
        last = self.found[-1] if self.found else Record()
        leads_name = self._neighbour(term, 1) in self._names
        if clause.before(term).text == "'s":  # "my wife's son" is a stepchild, but "my sister's son" is not
            self.sure &= clause.before(term, 2)[Cue.RELATIVE] in (Relation.SPOUSE, Relation.PARTNER)

        if Cue.PLURAL in term:
            self._take_group(term, leads_name=leads_name)
        elif last.name and last.relative in (None, self._group) and not self._belongs_to_next(term, last, clause):
            self._current(clause).relative = term
        elif self._correcting and not leads_name:
            self._correct_relative(term, clause)
        elif leads_name or not clause.has(Word.COVERAGE, Cue.ELSEWHERE):
            self._group = None
            self._current(clause, fresh=bool(last.name or (last.born and last.relative))).relative = term

    def _belongs_to_next(self, term: Term, last: Record, clause: Clause) -> bool:
        """In "Sam 4/10/2018, my wife Jo" the relationship is Jo's. In "Sam, son, Jo, wife" it is Sam's."""
        following = clause.after(term)
        while following.text in _LINKS:
            following = clause.after(following)
        is_set_apart = clause not in last.clauses or clause.has(Cue.AND, Cue.MY) or last.relative is not None
        return following in self._names and is_set_apart

    def _take_group(self, term: Term, *, leads_name: bool) -> None:
        waiting = [] if leads_name else [record for record in self.found if record.name and not record.relative]
        for record in waiting:
            record.relative = term
        self._group = self._group if waiting else term

    def _correct_relative(self, term: Term, clause: Clause) -> None:
        """Either "sorry, my son was born...", which goes back to him, or "sorry, stepson", which mends the last."""
        same = [record for record in self.found if record.relative and record.relative.text == term.text]
        if len(same) == 1:
            self._return_to(same[0])
        elif clause.has(Word.BORN, Cue.DATE):
            self.sure = False
        else:
            self._current(clause).relative, self._correcting = term, False

    def _take_date(self, term: Term, clause: Clause) -> None:
        if clause.before(term).is_any(Cue.NOT, Cue.INSTEAD_OF):
            use([term, clause.before(term)])
            return
        last, is_loose = self.found[-1] if self.found else Record(), self._is_loose(term, clause)
        is_the_speakers = Cue.ME in self._neighbour(term, -1)
        if is_the_speakers or (is_loose and (last.born or not last.name) and not self._correcting):
            self.sure &= is_the_speakers or bool(last.born)
            return
        if last.is_date_loose and not is_loose:
            last.born, last.is_date_loose = None, False
        for record in self._born_on(term, clause):
            record.born, record.is_date_loose = term, is_loose
            record.clauses.append(clause)

    def _is_loose(self, date: Term, clause: Clause) -> bool:
        earlier = [term for term in clause.find(Word.BORN, Cue.DATE) if term.start < date.start]
        lead = self._neighbour(date, -1)
        if (earlier and Word.BORN in earlier[-1]) or lead not in clause.terms or lead in self.name_terms:
            return False
        return lead.is_any(Cue.UNKNOWN, Cue.BECAUSE, Cue.IF, Word.EVENT, Cue.RELATED) or lead.text in ("in", "from")

    def _born_on(self, date: Term, clause: Clause) -> list[Record]:
        if self._correcting and self.found[-1].born:
            self._correcting = False
            return self.found[-1:]
        last_dated = max((n for n, record in enumerate(self.found) if record.born or not record.name), default=-1)
        waiting = self.found[last_dated + 1 :]
        if not waiting:
            return [self._current(clause, fresh=bool(self.found and self.found[-1].born))]
        are_twins = any(term.text.startswith(("twin", "triplet")) for term in self.message.terms)
        if Cue.BOTH in clause or are_twins:
            return [record for record in waiting if record.relative is waiting[-1].relative]
        # "Sam and Riley, 4/10/2018 and 9/3/2010" gives the dates in the order of the names.
        following = self._neighbour(date, 1)
        is_in_a_list = Cue.DATE in (self._neighbour(following, 1) if Cue.AND in following else following)
        return waiting[:1] if is_in_a_list else waiting[-1:]

    def _correct_year(self, term: Term, clause: Clause) -> None:
        born = self.found[-1].born
        if born and born.date and len(term.text) == 4 and term.text.isdigit():
            born.date, self._correcting = replace(born.date, year=int(term.text)), False
            self.found[-1].clauses.append(clause)

    def _share_surnames(self) -> None:
        for record, following in pairwise(self.found):
            if record.name and following.name and not record.name.is_full and following.name.is_full:
                between = self.message.source[record.name.terms[-1].end : following.name.terms[0].start]
                if between.strip() in ("and", "&") and not record.surname:
                    record.surname = following.name.text.split()[-1]


def _may_be_one_person(first: Record, second: Record) -> bool:
    """The first has no date, and the second completes it or repeats its first name: "Jo Lee (born Jo Park)"."""
    if first.born:
        return False
    if first.relative and second.born and not second.relative:
        return True
    return bool(first.name and second.name and first.name.text.split()[0] == second.name.text.split()[0])


def _is_same_name(first: Name, second: Name) -> bool:
    return first.text == second.text or (not second.is_full and first.text.split()[0] == second.text)
