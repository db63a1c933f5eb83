"""Negation: for each thing mentioned, is it being taken, refused, left alone or only named for contrast?"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from .clauses import Clause, use
from .cues import NEGATIONS, Cue
from .terms import Term


class Stance(Enum):
    TAKE = auto()
    REFUSE = auto()
    KEEP = auto()
    PASS_OVER = auto()  # "instead of this", "from this"
    UNCLEAR = auto()


@dataclass(slots=True, eq=False)
class Mention:
    """Neighbouring terms that name one thing."""

    clause: Clause
    terms: list[Term]
    #: It names an option or a quantity, which people rarely trouble to do for something that they refuse.
    specific: bool = False
    stance: Stance = Stance.TAKE
    only: bool = False


_CUES = (
    Cue.WANT, Cue.CHANGE, Cue.DROP, Cue.KEEP, Cue.YES, Cue.APPROVE, Cue.OFF, Cue.AS_IS, Cue.EXCEPT, Cue.INSTEAD_OF,
    Cue.FROM, Cue.ONLY, *NEGATIONS,
)  # fmt: skip
_PARTICLES = (Cue.OFF, Cue.AS_IS, Cue.APPROVE)
_ANSWERS = (Cue.YES, Cue.DROP, *NEGATIONS)


def take_stances(mentions: Sequence[Mention]) -> None:
    """Set the stance of each mention, and account for the words that decided it. Mentions come in order."""
    carried: list[Term] = []
    previous: Mention | None = None
    for clause, group in groupby(mentions, key=lambda mention: mention.clause):
        own = list(group)
        follows = previous and (previous.clause.sentence, previous.clause.index + 1) == (clause.sentence, clause.index)
        gaps = _gaps(clause, own)
        cues = _read_clause(own, gaps)
        if previous and Cue.LIKEWISE in clause and not cues:
            clause.use(Cue.LIKEWISE)
            for mention in own:
                mention.stance = Stance.UNCLEAR if previous.specific else previous.stance
        elif follows and previous and previous.stance in (Stance.REFUSE, Stance.UNCLEAR) and _is_bare(clause, gaps):
            _continue_list(own, carried, [m.clause for m in mentions if m.clause.sentence == clause.sentence])
        elif follows and previous and Cue.EXCEPT in clause.terms[0] and previous.stance is Stance.REFUSE:
            for mention in own:
                mention.stance = Stance.TAKE
        else:
            carried = cues
        previous = own[-1]


def stance_of(cues: Sequence[Term]) -> Stance:
    """What a run of cue words comes to: "want to drop" refuses, and "do not drop" keeps."""
    tags = {tag for cue in cues for tag in cue.senses}
    negated = not tags.isdisjoint(NEGATIONS)
    if sum(cue.text in ("not", "never") for cue in cues) > 1:
        return Stance.UNCLEAR
    if Cue.INSTEAD_OF in tags or (cues and Cue.FROM in cues[-1] and tags.isdisjoint((Cue.DROP, Cue.OFF, *NEGATIONS))):
        return Stance.PASS_OVER
    if Cue.DROP in tags or Cue.OFF in tags or Cue.EXCEPT in tags:
        return Stance.KEEP if negated else Stance.REFUSE
    if negated:
        if Cue.ONLY in cues[-1] and Cue.NOT in tags:
            return Stance.UNCLEAR
        first = next(cue for cue in cues if cue.is_any(Cue.CHANGE, *NEGATIONS))  # "don't change", "change to none"
        return Stance.KEEP if Cue.CHANGE in tags and Cue.CHANGE not in first else Stance.REFUSE
    return Stance.KEEP if Cue.KEEP in tags or Cue.AS_IS in tags else Stance.TAKE


def cues_in(terms: Sequence[Term]) -> list[Term]:
    return [term for term in terms if term.is_any(*_CUES)]


def _gaps(clause: Clause, mentions: list[Mention]) -> list[list[Term]]:
    """The terms before each mention, and lastly those after them all."""
    owner = {term: n for n, mention in enumerate(mentions) for term in mention.terms}
    gaps: list[list[Term]] = [[] for _ in range(len(mentions) + 1)]
    place = 0
    for term in clause.terms:
        if term in owner:
            place = owner[term] + 1
        elif not term.used or term.is_any(Cue.AND, Cue.OR, Cue.ONLY, *_ANSWERS):
            gaps[place].append(term)
    return gaps


def _read_clause(mentions: list[Mention], gaps: list[list[Term]]) -> list[Term]:
    """Returns the cues in force at the end, which a list may carry past a comma."""
    before = [cues_in(gap) for gap in gaps]
    after: list[list[Term]] = [[] for _ in mentions]
    answers_follow = _answers_follow(before, opens_with_label=not mentions[0].specific)
    for n in range(len(mentions)):
        gap, is_last = gaps[n + 1], n == len(mentions) - 1
        joint = next((i for i, term in enumerate(gap) if term.is_any(Cue.AND, Cue.OR)), None)
        if is_last or joint is not None:
            after[n] = [cue for cue in cues_in(gap if is_last else gap[:joint]) if Cue.FROM not in cue]
        elif before[n + 1] and before[n + 1][0].is_any(*_PARTICLES, *(_ANSWERS if answers_follow else ())):
            after[n] = before[n + 1][: 2 if Cue.NOT in before[n + 1][0] else 1]
        before[n + 1] = before[n + 1][len(after[n]) :]

    in_force: list[Term] = []
    for n, mention in enumerate(mentions):
        inherited = n > 0 and not before[n]
        in_force = in_force if inherited and not after[n - 1] else before[n]
        shared = _shared_ending(mentions, n, before, after)
        mention.stance = stance_of([*in_force, *shared])
        mention.only = any(Cue.ONLY in cue for cue in (*in_force, *shared))
        if n > 0:
            _limit_reach(mentions[n - 1], mention, gaps[n], in_force, inherited=inherited, answered=bool(after[n]))
            _doubt_run_on(mentions[n - 1], mention, gaps[n], in_force, is_led=bool(before[n - 1]))
        if _has_its_own_object(gaps[n]):
            mention.stance = Stance.UNCLEAR
        use([*mention.terms, *in_force, *after[n]])
        if mention.stance is Stance.REFUSE:
            use(term for term in gaps[n] if Cue.OR in term)
    return in_force


def _answers_follow(cues: list[list[Term]], *, opens_with_label: bool) -> bool:
    """Whether the clause is a run of labels with answers, "this yes that no", and not "yes this no that"."""
    ends_in_answer = any(cue.is_any(*_ANSWERS) for cue in cues[-1])
    between = cues[1:-1] if opens_with_label else cues[1:-1][:1]
    return ends_in_answer or (not cues[0] and any(Cue.YES in gap[0] for gap in between if gap))


def _shared_ending(mentions: list[Mention], n: int, before: list[list[Term]], after: list[list[Term]]) -> list[Term]:
    """In "take this and that off", the ending belongs to both."""
    last = n
    while not after[last] and last + 1 < len(mentions) and not before[last + 1]:
        last += 1
    return [] if last > n and mentions[n].specific else after[last]


def _limit_reach(
    previous: Mention, mention: Mention, gap: list[Term], cues: list[Term], *, inherited: bool, answered: bool
) -> None:
    """How far a refusal or a contrast reaches past the thing that it first applied to."""
    if not inherited:
        is_refused = previous.stance is Stance.REFUSE or Cue.NONE in previous.terms[0]
        if is_refused and any(Cue.EXCEPT in cue for cue in cues):
            mention.stance = Stance.TAKE  # "nothing except this"
        elif mention.specific and cues and Cue.NO in cues[0] and not previous.specific and len(gap) == 1:
            mention.stance = Stance.UNCLEAR  # the "no" may answer the label before it
    elif mention.stance is Stance.PASS_OVER:
        mention.stance = Stance.TAKE if any(term.text in ("to", "into") for term in gap) else Stance.UNCLEAR
    elif answered and any(Cue.YES in term for term in mention.clause.terms):
        mention.stance = Stance.TAKE if Cue.YES in mention.clause.after(mention.terms[-1]) else mention.stance
    elif mention.stance is Stance.REFUSE and cues and not any(Cue.OR in term for term in gap):
        if Cue.NO in cues[-1]:
            is_plainly_new = mention.specific and not previous.specific
            mention.stance = Stance.TAKE if is_plainly_new else Stance.UNCLEAR
        elif not previous.specific and any(term.is_any(Cue.OPTION, Cue.NUMBER) for term in mention.terms):
            mention.stance = Stance.UNCLEAR
    elif any(term.text in ("to", "for", "with") for term in gap) and any(Cue.CHANGE in cue for cue in cues):
        previous.stance = Stance.PASS_OVER if previous.specific and Cue.AND not in gap[0] else previous.stance


def _doubt_run_on(previous: Mention, mention: Mention, gap: list[Term], cues: list[Term], *, is_led: bool) -> None:
    """With no punctuation, a "not" between two things may belong to either."""
    is_bare_not = [cue.text for cue in cues] == ["not"]
    if is_bare_not and cues[0] not in gap:
        if not any(Cue.OR in term for term in gap):  # "this not that and the other"
            mention.stance = Stance.UNCLEAR
    elif is_bare_not and is_led and previous.stance is Stance.REFUSE and gap[0] is cues[0]:
        is_dropped = any(term.start < previous.terms[0].start for term in mention.clause.find(Cue.DROP))
        mention.stance = Stance.PASS_OVER if is_dropped else mention.stance  # "drop this not that"
    elif not is_led and gap and gap[0].is_any(Cue.ME, Cue.AUXILIARY) and any(Cue.NOT in term for term in gap):
        previous.stance = mention.stance = Stance.UNCLEAR  # "this I don't want that I do"


def _has_its_own_object(gap: list[Term]) -> bool:
    """ "Skip it" is finished, so it does not refuse whatever is named next."""
    return len(gap) > 1 and Cue.DROP in gap[-2] and gap[-1].text == "it"


def _is_bare(clause: Clause, gaps: list[list[Term]]) -> bool:
    return not any(cues_in(gap) for gap in gaps) and not clause.has(Cue.ALSO, Cue.PLEASE, Cue.BUT, Cue.RETRACT, Cue.SO)


def _continue_list(mentions: list[Mention], cues: list[Term], sentence: list[Clause]) -> None:
    """A bare item after "no this," is refused too in a list with "or"; otherwise it may be either."""
    if not cues:
        return
    later = [clause for clause in sentence if clause.index >= mentions[0].clause.index]
    closed_by_or = any(Cue.OR in clause for clause in later)
    closed_by_and = any(Cue.AND in clause for clause in later) and Cue.NO not in cues[-1]
    for mention in mentions:
        if closed_by_or or (closed_by_and and not mention.specific):
            mention.stance = Stance.REFUSE
            mention.clause.use(Cue.OR)
        elif not mention.specific:
            mention.stance = Stance.UNCLEAR
