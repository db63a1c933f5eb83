"""What a carrier must be told about one household, given what it was last sent. No I/O."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from enrollment.exports.carriers.members import SUBSCRIBER, Details, Household, Member, Reason, Span, Terms


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    END = "end"
    #: It was never in force.
    CANCEL = "cancel"
    REINSTATE = "reinstate"
    SAME = "same"


ENDINGS = (Action.END, Action.CANCEL)


class Entry(NamedTuple):
    action: Action
    span: Span
    #: Their `starts_on` is the day that the entry takes effect.
    terms: Terms
    reason: Reason | None = None


@dataclass(frozen=True)
class Notice:
    """One member's part of a file."""

    details: Details
    #: As last sent, if they have changed.
    was: Details | None
    entries: list[Entry]

    @property
    def is_subscriber(self) -> bool:
        return self.details.dependent_id is None

    @property
    def summary(self) -> tuple[Action, Reason | None]:
        """A member has one action and one reason, however many of their plans it touches."""
        entries = [each for each in self.entries if each.action is not Action.SAME]
        actions = {each.action for each in entries}
        if actions & {*ENDINGS} and actions & {Action.ADD, Action.REINSTATE}:
            return Action.CHANGE, Reason.PLAN
        # A tier that changes on the way does not make a start or an end anything less.
        touched = {each.span.key for each in entries if each.action is not Action.CHANGE}
        if entries and touched == {each.span.key for each in entries}:
            main = next(each for each in entries if each.action is not Action.CHANGE)
            return Action.END if main.action in ENDINGS else main.action, main.reason
        if entries and self.what_differs is not Reason.IDENTITY:
            return Action.CHANGE, next(each.reason for each in entries if each.action is Action.CHANGE)
        return Action.CHANGE if self.was else Action.SAME, self.what_differs

    @property
    def what_differs(self) -> Reason | None:
        if self.was is None:
            return None
        if self.was.identity != self.details.identity:
            return Reason.IDENTITY
        return Reason.ADDRESS if self.was.address != self.details.address else Reason.DETAILS


@dataclass(frozen=True)
class Comparison:
    as_of: date
    #: The day of the first file that was sent. Coverage that had ended by then is no concern of these files.
    since: date
    changes_only: bool
    #: Whether this kind of file can carry a benefit.
    carries: Callable[[str], bool]

    def of(self, sent: Household, now: Household) -> tuple[list[Notice], Household]:
        """What to tell the carrier, with the subscriber first, and what it will then hold."""
        notices, held = {}, {}
        for key in sorted(now | sent, key=lambda key: (now.get(key) or sent[key]).details.dependent_id or 0):
            before = sent.get(key) or Member(now[key].details, ())
            notice, member = self._member(before, now.get(key) or Member(before.details, ()))
            if notice:
                notices[key] = notice
            if member.spans:
                held[key] = member
        found = list(notices.values())
        if found and not self.changes_only and SUBSCRIBER not in notices and SUBSCRIBER in now:
            found[:0] = _late_subscriber(now[SUBSCRIBER], found)
        return found, held

    def _member(self, sent: Member, now: Member) -> tuple[Notice | None, Member]:
        told = {span.key: span for span in sent.spans if self.carries(span.benefit)}
        entries, held = [], [span for span in sent.spans if span.key not in told]
        was = sent.details if sent.details != now.details else None
        for span in (each for each in now.spans if self.carries(each.benefit)):
            before, is_over = told.pop(span.key, None), span.ends_on < self.as_of
            if before is None and span.ends_on < self.since:
                continue
            if before and is_over:
                span = span._replace(code=before.code)
            held.append(span)
            changed = list(self._changes(before, span))
            if self.changes_only and (changed or not was):
                entries += changed
            elif changed or not is_over:
                action = changed[0].action if changed else Action.SAME
                reason = changed[0].reason if changed else None
                entries += (Entry(action, span, terms, reason) for terms in span.terms_from(self.as_of))
        entries += (Entry(Action.CANCEL, span, span.terms[0], Reason.COVERAGE_ENDED) for span in told.values())
        if not entries:
            return None, Member(sent.details, tuple(held))
        # A carrier reads in order, and refuses a plan that overlaps one which it still holds.
        order = {Action.CANCEL: 0, Action.END: 1}
        entries.sort(key=lambda each: order.get(each.action, 2))
        return Notice(now.details, was, entries), Member(now.details, tuple(held))

    def _changes(self, sent: Span | None, span: Span) -> Iterator[Entry]:
        if sent is None:
            yield Entry(Action.ADD, span, span.terms[0], span.began_by)
            yield from (Entry(Action.CHANGE, span, terms, Reason.TIER) for terms in span.terms[1:])
            return
        kept = [terms for terms in sent.terms if terms.starts_on <= span.ends_on]
        if span.ends_on < sent.ends_on:
            yield Entry(Action.END, span, kept[-1], span.ended_by)
        elif span.ends_on > sent.ends_on:
            yield Entry(Action.REINSTATE, span, kept[-1], Reason.REINSTATED)
        days = [each.starts_on for pair in zip_longest(kept, span.terms) if pair[0] != pair[1] for each in pair if each]
        days += [max(self.as_of, span.starts_on)] * (sent.code != span.code)
        if days:
            first, *later = span.terms_from(min(days))
            reason = Reason.TIER if sent.code == span.code else Reason.PLAN
            for terms in (first._replace(starts_on=min(days)), *later):
                yield Entry(Action.CHANGE, span, terms, reason)


def _late_subscriber(subscriber: Member, family: list[Notice]) -> list[Notice]:
    """Survivors stay covered under a subscriber whose own coverage is over, and a full file must still name them."""
    benefits = {entry.span.benefit for notice in family for entry in notice.entries}
    last = {span.benefit: span for span in subscriber.spans if span.benefit in benefits}
    entries = [Entry(Action.SAME, span, span.terms[-1]) for span in last.values()]
    return [Notice(subscriber.details, None, entries)] if entries else []
