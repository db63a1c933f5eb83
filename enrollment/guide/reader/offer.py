"""What is about to be offered, and which parts of the message it comes from."""

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.leftovers import found_in
from enrollment.guide.reader.picks import Pick
from enrollment.interpreters.grammar import Clause
from enrollment.interpreters.grammar.ballot import Vote


class Offer:
    def __init__(self, context: ReadingContext) -> None:
        self.message, self.ballot, self.votes = context.message, context.ballot, context.ballot.votes
        self.is_changing = context.is_changing
        self.terms = {term for vote in self.votes for term in vote.clause.terms}
        self.picks: list[Pick] = [pick for each in self.votes if isinstance(each.value, tuple) for pick in each.value]
        #: The clauses that it comes from, and the others.
        self.own = [each for each in self.message.clauses if not self.terms.isdisjoint(found_in(each) or each.terms)]
        self.others = [each for each in self.message.clauses if each not in self.own]

    def around(self, clause: Clause) -> tuple[list[Clause], list[Clause]]:
        """The clauses before it in its sentence, and those after."""
        sentence = [each for each in self.message.clauses if each.sentence == clause.sentence]
        return sentence[: sentence.index(clause)], sentence[sentence.index(clause) + 1 :]

    def is_said_again(self, vote: Vote) -> bool:
        """Whether the last clause that it comes from answers the same question."""
        return any(each.slot == vote.slot and each.clause.terms[-1] in self.own[-1].terms for each in self.votes)
