"""Readers vote for what each clause says. The ballot applies self-correction, and says whether any doubt is left."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from .clauses import Clause, Mood
from .cues import CHOICES, NEGATIONS, Cue
from .message import Message

_UNDECIDED = (Mood.MUSING, Mood.CONDITION, Mood.QUESTION, Mood.WHAT_IF)


class Vote(NamedTuple):
    slot: Hashable
    value: object
    clause: Clause
    sure: bool = True
    #: It turns something down, so a later "I don't need it" agrees with it.
    refuses: bool = False
    #: It names no subject, and applies to the question just asked.
    bare: bool = False
    #: It follows from "only" or "all", and gives way to anything said outright.
    implied: bool = False


class Result(NamedTuple):
    values: dict[Hashable, object]
    #: Every word of the message is accounted for, and nothing in it was supposed.
    sure: bool


@dataclass(slots=True)
class Ballot:
    message: Message
    votes: list[Vote] = field(default_factory=list)

    def cast(self, slot: Hashable, value: object, clause: Clause, **marks: bool) -> None:
        """`marks` are the flags of a `Vote`."""
        self.votes.append(Vote(slot, value, clause, **marks))

    def count(self) -> Result:
        votes = sorted(filter(self._is_plausible, self.votes), key=lambda vote: vote.clause.terms[0].start)
        decided = [vote for vote in votes if vote.clause.mood not in _UNDECIDED]
        wavers = (
            self.message.has(Cue.DOUBT, Cue.HOLD, Cue.LATER, Cue.OR, Cue.BUT) or len(self.message.find(Cue.HEDGE)) > 1
        )
        votes = decided or ([] if wavers else votes)
        standing: dict[Hashable, Vote] = {}
        sure = bool(decided) and not self.message.unread
        for previous, vote in zip(votes[:1] + votes, votes, strict=False):
            earlier = standing.get(vote.slot)
            if self.is_corrected(previous.clause, vote.clause):
                later = {each.slot for each in votes[votes.index(vote) :]}
                corrected = {slot for slot, each in standing.items() if each.clause is previous.clause}
                sure &= corrected <= later
                stated = {slot for slot, each in standing.items() if not (each.implied and each.refuses)}
                if stated.isdisjoint(later) and not vote.clause.has(Cue.ALSO, Cue.AND):  # "milk, no wait, cream"
                    standing = {slot: each for slot, each in standing.items() if slot not in corrected}
            gives_way = vote.implied and not (earlier and self._overturns(earlier, vote))
            if earlier and earlier.value != vote.value and not (earlier.implied or gives_way):
                if not decided or earlier.clause is vote.clause:
                    return Result({}, sure=False)
                sure &= self.is_corrected(earlier.clause, vote.clause)
            if not (earlier and gives_way and not earlier.implied):
                standing[vote.slot] = vote
        if not votes or self._is_taken_back(votes[-1]):
            return Result({}, sure=False)
        sure &= all(vote.sure for vote in standing.values())
        return Result({slot: vote.value for slot, vote in standing.items()}, sure)

    def _overturns(self, earlier: Vote, vote: Vote) -> bool:
        """ "No milk, no wait, keep the milk" has not said how much, but it has still taken back the first answer."""
        return not vote.bare and (earlier.refuses > vote.refuses or self.is_corrected(earlier.clause, vote.clause))

    def _is_plausible(self, vote: Vote) -> bool:
        """A bare value turns up in talk of anything, so it must stand nearly alone."""
        is_on_topic = self.message.has(Cue.TOPIC, Cue.OPTION, Cue.RELATED, Cue.PERIOD)
        most_unknown = 4 if not vote.bare else 0 if vote.refuses else 4 if is_on_topic else 2
        return sum(Cue.UNKNOWN in term for term in vote.clause.unread) <= most_unknown

    def is_corrected(self, earlier: Clause, later: Clause) -> bool:
        start, end = earlier.terms[-1].start, later.terms[-1].start
        return any(start < clause.terms[0].start <= end and clause.retracts for clause in self.message.clauses)

    def _is_taken_back(self, last: Vote) -> bool:
        """By what follows the last vote: "never mind", "just kidding", "but I can't afford it"."""
        for clause in (each for each in self.message.clauses if each.terms[0].start > last.clause.terms[-1].start):
            if clause.has(Cue.TOPIC, Cue.SUBMIT, Cue.HAVE, Cue.BECAUSE) or not (clause.unread or clause.retracts):
                continue
            if clause is self.message.clauses[-1] and [term.text for term in clause.terms] == ["sorry"]:
                continue
            only_objects = all(term.is_any(*NEGATIONS, Cue.DROP, Cue.OFF, Cue.OBJECT) for term in clause.unread)
            ends = Clause([clause.terms[0], *clause.terms[-3:]])
            only_objects |= Cue.HEARSAY in ends and not clause.has(*CHOICES)  # "take it, they said"
            if clause.has(Cue.HOLD, Cue.RETRACT) or (not last.refuses and (Cue.CANCEL in clause or only_objects)):
                return True
        return False
