"""Readers vote for what each clause says. The ballot applies self-correction, and says what is safe to save."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from .clauses import Clause, Mood
from .cues import CHOICES, NEGATIONS, Cue
from .message import Message

#: With more unread words than this, a clause is about something else and is not worth offering.
_MOST_UNREAD = 3
_UNDECIDED = (Mood.MUSING, Mood.CONDITION, Mood.QUESTION, Mood.WHAT_IF)
#: "I don't have it yet" and "don't submit yet" hold back no choice.
_EXCUSE_A_HOLD = (Cue.HAVE, Cue.SUBMIT)
_SUBJECTS = (Cue.TOPIC, Cue.OPTION, Cue.RELATED)


@dataclass(frozen=True, slots=True)
class Vote:
    slot: Hashable
    value: object
    clause: Clause
    sure: bool = True
    #: It turns something down, so a later "I don't need it" agrees with it.
    refuses: bool = False
    #: It names no subject, and leans on the open question for one.
    bare: bool = False
    #: It follows from "only" or "all", and gives way to anything said outright.
    implied: bool = False

    @property
    def is_firm(self) -> bool:
        return self.sure and not self.clause.unread and not self.clause.conditional


@dataclass(frozen=True, slots=True)
class Result:
    values: dict[Hashable, object]
    sure: bool


@dataclass(slots=True)
class Ballot:
    message: Message
    votes: list[Vote] = field(default_factory=list)

    def cast(
        self,
        slot: Hashable,
        value: object,
        clause: Clause,
        *,
        sure: bool = True,
        refuses: bool = False,
        bare: bool = False,
        implied: bool = False,
    ) -> None:
        self.votes.append(Vote(slot, value, clause, sure, refuses, bare, implied))

    def count(self) -> Result:
        votes = sorted(filter(self._is_plausible, self.votes), key=lambda vote: vote.clause.index)
        decided = [vote for vote in votes if vote.clause.mood not in _UNDECIDED]
        if not decided:
            values = {vote.slot: vote.value for vote in votes}
            is_single = all(values[vote.slot] == vote.value and not (vote.bare and vote.refuses) for vote in votes)
            leans = not any(vote.clause.has(Cue.DOUBT, Cue.OR, Cue.LATER) for vote in votes)
            return Result(values if is_single and leans else {}, sure=False)
        if self._is_cancelled(decided[-1]):
            return Result({}, sure=False)
        standing, agreed = self._corrected(decided)
        sure = agreed and all(vote.is_firm for vote in standing) and not self._is_undermined(decided, standing)
        return Result({vote.slot: vote.value for vote in standing}, sure)

    def _is_plausible(self, vote: Vote) -> bool:
        """Whether it is worth offering. A bare value turns up in talk of anything, so it must stand nearly alone."""
        unread = vote.clause.unread
        if not (vote.bare and unread):
            return len(unread) <= _MOST_UNREAD
        if len(unread) > 1 or vote.refuses or not unread[0].is_any(Cue.UNKNOWN, *_SUBJECTS):
            return False
        return self.message.has(*_SUBJECTS) or (vote.clause.chooses and len(self.message.find(Cue.UNKNOWN)) == 1)

    def _between(self, first: Clause, last: Clause | None = None) -> list[Clause]:
        """The clauses after `first`, up to and with `last`."""
        return self.message.clauses[first.index + 1 : last.index + 1 if last else None]

    def _is_cancelled(self, last: Vote) -> bool:
        return not last.refuses and any(Cue.CANCEL in clause for clause in self._between(last.clause))

    def _corrected(self, votes: list[Vote]) -> tuple[list[Vote], bool]:
        """The last word on each slot, and whether every disagreement was a plain correction."""
        standing: dict[Hashable, Vote] = {}
        agreed = True
        for vote in votes:
            earlier = standing.get(vote.slot)
            if earlier is None or (earlier.implied and (not vote.implied or _narrows(vote, earlier))):
                standing[vote.slot] = vote
            elif earlier.value == vote.value:
                standing[vote.slot] = vote if vote.is_firm and earlier.sure else earlier
            elif any(clause.retracts for clause in self._between(earlier.clause, vote.clause)) or _strikes_out(vote):
                # After "remove both", "no, only this one" may be the one to remove or the one to keep.
                agreed &= not (earlier.refuses and Cue.ONLY in vote.clause and not vote.clause.chooses)
                standing[vote.slot] = vote
            elif not vote.implied:
                turns = vote.clause is not earlier.clause and (Cue.BUT in vote.clause or vote.clause.says("instead"))
                was_remark = bool(earlier.clause.unread) and not earlier.clause.chooses and vote.clause.chooses
                agreed &= turns or was_remark
                standing[vote.slot] = vote
        return list(standing.values()), agreed

    def _is_undermined(self, decided: list[Vote], standing: list[Vote]) -> bool:
        """Whether a clause that chose nothing casts doubt on those that did."""
        voted = {vote.clause for vote in decided}
        slots = {vote.slot for vote in standing}
        wavering = {vote.clause for vote in self.votes if vote.slot in slots} - voted
        first, last = decided[0].clause.index, decided[-1].clause.index
        refuses, bare = all(vote.refuses for vote in standing), all(vote.bare for vote in standing)
        for clause in self.message.clauses:
            if clause in voted:
                continue
            if any(_concludes_otherwise(clause, vote) for vote in standing):
                return True
            is_about_it = clause in wavering or not clause.has(*_SUBJECTS)
            if _qualifies_an_amount(clause) and any(Cue.NUMBER in vote.clause for vote in standing):
                return True
            if _is_unread_request(clause) or (Cue.HOLD in clause and is_about_it and not clause.has(*_EXCUSE_A_HOLD)):
                return True
            is_own_reason = Cue.ME in clause and (clause.index > last or Cue.IT not in decided[-1].clause)
            if bare and refuses and not is_own_reason and _is_about_something_else(clause):
                return True
            if bare and not self.message.has(*_SUBJECTS) and _ends_in(clause, decided[0].clause):
                return True
            if clause.index > last and _has_second_thoughts(clause, is_about_it=is_about_it, refuses=refuses):
                return True
            if first < clause.index < last and self._takes_back(clause, voted) and not _corrects_any(clause, decided):
                return True
        return False

    def _takes_back(self, marker: Clause, voted: set[Clause]) -> bool:
        """ "Scratch that", or a "no" or "wait" with a replacement that nobody could read."""
        following = self.message.clauses[marker.index + 1]
        is_unread = bool(marker.unread and not marker.is_lone_no) or (following not in voted and bool(following.unread))
        return Cue.CANCEL in marker or (marker.retracts and is_unread)


def _concludes_otherwise(clause: Clause, vote: Vote) -> bool:
    """In "savings I don't have, so yes" the answer is the last word, and what came before is its reason."""
    is_conclusion = clause.index == vote.clause.index + 1 and len(clause.terms) == 2 and Cue.SO in clause
    return is_conclusion and (Cue.YES if vote.refuses else Cue.NO) in clause


def _narrows(vote: Vote, earlier: Vote) -> bool:
    """ "Of the extras, just this one" names them all first."""
    return vote.refuses and vote.clause is earlier.clause


def _strikes_out(vote: Vote) -> bool:
    return vote.refuses and vote.clause.says("scratch", "nix", "forget", "strike the")


def _corrects_any(marker: Clause, votes: list[Vote]) -> bool:
    before = {vote.slot for vote in votes if vote.clause.index < marker.index}
    return any(vote.slot in before and not vote.implied for vote in votes if vote.clause.index > marker.index)


def _is_unread_request(clause: Clause) -> bool:
    if clause.mood is not Mood.DECISION or clause.has(*NEGATIONS):
        return False
    unread = clause.unread
    left_over = [term for term in unread if term.is_any(*CHOICES, Cue.OFF, Cue.EXCEPT)]
    return bool(left_over) and (len(left_over) == len(unread) or clause.has(Cue.CHANGE, Cue.DROP, Cue.OPTION))


def _qualifies_an_amount(clause: Clause) -> bool:
    """ "That's per month" and "each payday", with no amount of their own, belong to one that was read without them."""
    if clause.has(Cue.NUMBER, *NEGATIONS) or clause.mood not in (Mood.DECISION, Mood.STATEMENT):
        return False
    if any(term[Cue.PERIOD] not in ("", "year") for term in clause.unread):
        return clause.mood is Mood.DECISION or (Cue.IT in clause and Cue.OBJECT not in clause)
    return not clause.has_verb and any(term.is_any(Cue.MORE, Cue.LESS, Cue.EACH) for term in clause.unread)


def _is_about_something_else(clause: Clause) -> bool:
    is_active = clause.mood in (Mood.DECISION, Mood.QUESTION) or Cue.IT in clause
    return is_active and Cue.UNKNOWN in clause and not clause.has(*_SUBJECTS, Cue.PERSON)


def _ends_in(request: Clause, value: Clause) -> bool:
    """Whether a bare value is only the tail of a request about something else."""
    is_tail = value.sentence == request.sentence and value.index == request.index + 1 and not value.has_verb
    return is_tail and Cue.SO not in value and request.mood is Mood.DECISION and len(request.find(Cue.UNKNOWN)) > 1


def _has_second_thoughts(clause: Clause, *, is_about_it: bool, refuses: bool) -> bool:
    if clause.has(Cue.RETRACT) or (clause.is_lone_no and not refuses) or clause.says("as if", "yeah right"):
        return True
    is_about_it |= Cue.BUT in clause and clause.has(Cue.OBJECT, Cue.RELATED) and not clause.has(Cue.TOPIC, Cue.OPTION)
    if not is_about_it or Cue.BECAUSE in clause:
        return False
    if clause.mood is Mood.PAST or Cue.HEARSAY in clause:  # "..., last year", "..., my wife says"
        return all(
            term.is_any(Cue.PAST, Cue.HEARSAY, Cue.PERSON, Cue.THEY) for term in clause.unread
        ) and not clause.has(Cue.APPROVE, Cue.ME)
    if clause.mood in (Mood.MUSING, Mood.CONDITION):
        is_reassurance = Cue.APPROVE in clause or (Cue.LATER in clause and clause.has(Cue.CHANGE, Cue.MORE))
        return not is_reassurance and (Cue.HEDGE in clause or bool(clause.unread))
    if clause.mood is Mood.QUESTION:
        return clause.terms[0].is_any(Cue.OR, Cue.BUT)
    is_narrowing = Cue.ONLY in clause.terms[0] and not clause.has_verb and not refuses  # "only the latter"
    if (Cue.BUT in clause or is_narrowing) and clause.unread and not clause.has(Cue.LATER, Cue.SUBMIT):
        return True
    if refuses:
        return False
    is_negated = clause.has(*NEGATIONS)
    turns_it_down = (is_negated or Cue.DROP in clause) and all(t.is_any(*NEGATIONS, Cue.DROP) for t in clause.unread)
    return (turns_it_down and bool(clause.unread)) or (
        Cue.OBJECT in clause and not is_negated and Cue.NOW not in clause and (Cue.IT in clause or Cue.ME not in clause)
    )
