"""Negation: for each thing mentioned, is it being taken, refused, left alone or only named for contrast?"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from .clauses import Clause, use
from .cues import NEGATIONS, Cue
from .terms import Term

_PARTICLES = (Cue.OFF, Cue.AS_IS, Cue.APPROVE)
_ANSWERS = (Cue.YES, Cue.DROP, *NEGATIONS)
_CUES = (Cue.WANT, Cue.CHANGE, Cue.KEEP, Cue.EXCEPT, Cue.INSTEAD_OF, Cue.FROM, Cue.ONLY, *_PARTICLES, *_ANSWERS)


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


def stance_of(terms: Sequence[Term]) -> Stance:
    """What a run of words comes to: "want to drop" refuses, and "do not drop" keeps."""
    tags = {tag for term in terms for tag in term.senses}
    negated, refuses = not tags.isdisjoint(NEGATIONS), not tags.isdisjoint((Cue.DROP, Cue.OFF, Cue.EXCEPT))
    is_doubled = len([term for term in terms if term.is_any(Cue.NOT, Cue.NO)]) > 1 and Cue.NOT in tags
    if is_doubled or (Cue.NOT in tags and Cue.ONLY in terms[-1]):
        return Stance.UNCLEAR
    if Cue.INSTEAD_OF in tags or (terms and Cue.FROM in terms[-1] and not (negated or refuses)):
        return Stance.PASS_OVER
    if negated and (refuses or {Cue.NOT, Cue.CHANGE} <= tags or any(term.text == "changes" for term in terms)):
        return Stance.KEEP
    if negated or refuses:
        return Stance.REFUSE
    return Stance.KEEP if Cue.KEEP in tags or Cue.AS_IS in tags else Stance.TAKE


def take_stances(mentions: Sequence[Mention]) -> None:
    """Set the stance of each mention, and account for the words that decided it. Mentions come in order."""
    for sentence in (list(group) for _, group in groupby(mentions, key=lambda each: each.clause.sentence)):
        carried: list[Term] = []
        for clause, group in groupby(sentence, key=lambda each: each.clause):
            own = list(group)
            before, after = _cues_around(own)
            if clause.has_verb or clause.has(Cue.NUMBER, Cue.ALSO, Cue.PLEASE, Cue.BUT, Cue.RETRACT, Cue.SO):
                carried = []
            for n, mention in enumerate(own):
                # In "take this and that off", the ending belongs to both.
                last = next(i for i in range(n, len(own)) if after[i] or i == len(own) - 1 or before[i + 1])
                ending = after[last] if last == n or not mention.specific else []
                is_listed = not before[n] and not any(cue.is_any(*_ANSWERS) for cue in ending)
                cues = [*(carried if is_listed else before[n]), *ending]
                mention.stance = stance_of(cues)
                previous = sentence[: sentence.index(mention)][-1:] if n or Cue.BUT in clause else []
                follows_a_refusal = any(each.stance is Stance.REFUSE for each in previous)
                if is_listed and carried and mention.stance in (Stance.REFUSE, Stance.PASS_OVER):
                    mention.stance = _listed_stance(mention, carried, sentence)
                elif any(Cue.NOT in cue and Cue.UNKNOWN in clause.after(cue) for cue in cues if cue in clause.terms):
                    mention.stance = Stance.UNCLEAR  # "I would not dream of it"
                elif [cue.text for cue in cues] == ["not"] and follows_a_refusal:
                    mention.stance = Stance.PASS_OVER  # "drop this not that"
                elif any(Cue.EXCEPT in cue for cue in cues) and any(cue.is_any(Cue.NONE, Cue.DROP) for cue in cues):
                    mention.stance = Stance.TAKE  # "nothing except this"
                use([*mention.terms, *cues, *clause.find(Cue.OR)])
                ends_a_list = mention.specific and Cue.OR not in clause and not {Cue.NOT, Cue.AUXILIARY} <= clause.tags
                carried = [] if after[n] or ends_a_list else before[n] or carried


def _cues_around(mentions: list[Mention]) -> tuple[list[list[Term]], list[list[Term]]]:
    """The cues that lead each mention of one clause, and those that follow it."""
    gaps: list[list[Term]] = [[] for _ in range(len(mentions) + 1)]
    for term in mentions[0].clause.find(*_CUES, Cue.AND, Cue.OR):
        if all(term not in each.terms for each in mentions):
            gaps[sum(each.terms[0].start < term.start for each in mentions)].append(term)
    # "This yes that no" is a run of labels with answers, and "yes this no that" is not.
    answers_follow = any(cue.is_any(*_ANSWERS) for cue in gaps[-1])
    answers_follow |= not (gaps[0] or mentions[0].specific) and any(Cue.YES in gap[0] for gap in gaps[1:] if gap)
    after = []
    for gap in gaps[1:]:
        size = next((n for n, term in enumerate(gap) if term.is_any(Cue.AND, Cue.OR)), None)
        if size is None:
            size = any(term.is_any(*_PARTICLES, *(_ANSWERS if answers_follow else ())) for term in gap[:1])
        after.append([term for term in (gap if gap is gaps[-1] else gap[:size]) if Cue.FROM not in term])
        del gap[:size]
    before, after = ([[term for term in gap if term.is_any(*_CUES)] for gap in side] for side in (gaps, after))
    return before, after


def _listed_stance(mention: Mention, cues: list[Term], sentence: list[Mention]) -> Stance:
    """How far a refusal reaches past the thing that it first applied to: "no milk and sugar" may want sugar."""
    later = [each.clause for each in sentence if each.clause.index >= mention.clause.index]
    if stance_of(cues) is Stance.PASS_OVER:
        return Stance.TAKE if mention.clause.says("to", "into") else Stance.UNCLEAR
    if any(Cue.OR in clause for clause in later):
        return Stance.REFUSE
    if mention.specific:
        return Stance.TAKE if Cue.NO in cues[-1] or cues[-1] not in mention.clause.terms else Stance.UNCLEAR
    return Stance.REFUSE if Cue.NO not in cues[-1] and any(Cue.AND in clause for clause in later) else Stance.UNCLEAR
