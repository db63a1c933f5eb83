"""Who is to be covered, before they are named: "me and my wife", "the whole family", "leave the kids off"."""

from dataclasses import dataclass, field

from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Mention,
    Mood,
    Relation,
    Stance,
    Term,
    take_stances,
    use,
)
from enrollment.steps.household import HouseholdStep
from enrollment.steps.household_tools import ChooseTier
from policy.rules.terms import Tier

from .answers import Slot
from .scene import Scene
from .words import Word

_PARTNERS = (Relation.SPOUSE, Relation.PARTNER)
_COVERABLE = (*_PARTNERS, Relation.CHILD)
_LARGEST_AGE_OR_COUNT = 30


@dataclass
class _Roll:
    """Who is in and who is out so far, keyed by relation and by the word used: a son may be out and a daughter in."""

    people: dict[tuple[str, str], bool] = field(default_factory=dict)
    oneself: bool = False
    family: bool = False
    everyone: bool = False

    def wants(self, *relations: str) -> bool | None:
        answers = [taken for (relation, _), taken in self.people.items() if relation in relations]
        return any(answers) if answers else None


def read_tier(ballot: Ballot, scene: Scene) -> None:
    message = ballot.message
    clauses = [clause for clause in message.leaning(Mood.STATEMENT, Mood.OTHERS) if _says_who(clause)]
    decided = [clause for clause in clauses if clause.mood in (Mood.DECISION, Mood.STATEMENT, Mood.OTHERS)]
    described = [term for clause in message.in_mood(Mood.STATEMENT) for term in _dependents(clause)]
    clauses = decided or clauses
    conclusions = [
        c for c in clauses if Cue.SO in c and Cue.US in c and c.mood is not Mood.OTHERS and Cue.THEM not in c
    ]
    clauses = [
        clause
        for clause in clauses
        if not conclusions or clause.index >= conclusions[-1].index or not clause.unread or Cue.UNKNOWN not in clause
    ]
    if any(Cue.US in clause and clause.mood is Mood.DECISION for clause in clauses):
        clauses = [
            clause
            for clause in clauses
            if clause.mood is not Mood.OTHERS or Cue.UNKNOWN not in clause or clause is clauses[-1]
        ]
    mentions = [mention for clause in clauses for mention in _mentions(clause)]
    if not mentions:
        _offer_those_described(ballot, described)
        return
    take_stances(mentions)

    roll, sure = _Roll(), True
    for mention in mentions:
        if _starts_afresh(mention, mentions, ballot):
            roll = _Roll()
        sure &= _enter(mention, roll, ballot, described)
    for clause in clauses:
        _account_for_details(clause)
    if any(taken and relation not in _COVERABLE for (relation, _), taken in roll.people.items()):
        return
    tier, is_plain = _tier(roll, described)
    # "Us" is the speaker and somebody, and only a relative in the list says who.
    says_us = any(
        Word.COUPLE in clause or (clause.says("us") and clause.after(clause.find(Cue.US)[0]).text == "and")
        for clause in message.clauses
    )
    sure &= not says_us or bool(roll.wants(*_PARTNERS)) or (Word.COUPLE in message and len(roll.people) == 1)
    sure &= is_plain and not any(clause.unread for clause in clauses)
    names_nobody = not (roll.people or roll.family or roll.everyone)
    if tier is None or (names_nobody and not all(map(_is_only_the_speaker, clauses))):
        return
    # Once people have been named, a smaller tier removes some of them.
    sure &= scene.is_at(HouseholdStep) or not scene.household.people
    for clause in clauses:
        ballot.cast(Slot.TIER, ChooseTier(tier=tier, children=_children_counted(clauses, tier)), clause, sure=sure)


def _is_only_the_speaker(clause: Clause) -> bool:
    """ "Me" turns up in any request, and "me plus one" has somebody else in it."""
    has_more = any(clause.after(joint).number or Cue.THEY in clause.after(joint) for joint in clause.find(Cue.AND))
    is_an_answer = clause.has(Cue.ONLY, Word.ONESELF, Word.COVERAGE) or not clause.has_verb or Cue.US not in clause
    return is_an_answer and not has_more and not clause.unread


def _dependents(clause: Clause) -> list[Term]:
    """Relatives that the clause is about: not the speaker in "I'm a single mom", nor the owner in "her dad's plan"."""
    return [
        term
        for term in clause.find(Cue.RELATIVE)
        if clause.after(term).text != "'s"
        and not (term[Cue.RELATIVE] == Relation.PARENT and not clause.before(term).is_any(Cue.MY, Cue.AND))
    ]


def _says_who(clause: Clause) -> bool:
    if clause.mood is Mood.OTHERS:  # "he should go on mine", but not "he has his own"
        joins = clause.says("mine", "with me") or (
            (clause.has(Cue.WANT) or clause.says("needs")) and clause.has(Word.COVERAGE, Cue.ALSO, Cue.IT)
        )
        joins = joins or any(
            term.text in ("on", "with") and clause.after(term).is_any(Cue.MY, Cue.US) for term in clause.terms
        )
        return joins and not clause.has(Cue.THEIR, Cue.ELSEWHERE, Cue.HEARSAY, Cue.HAVE)
    if clause.mood is Mood.STATEMENT:  # "it's me and my son"
        is_a_list = (
            Cue.BE in clause
            and not clause.has(Cue.HAVE, Cue.VERB, Cue.BECAUSE, Cue.ELSEWHERE)
            and (Cue.ME not in clause or Cue.US in clause or Cue.AND in clause)
        )
        return (
            is_a_list
            and clause.has(Cue.US, Cue.IT, Cue.ME)
            and clause.has(Cue.US, Cue.RELATIVE, Word.FAMILY, Cue.ONLY)
            and all(_is_adjective(term, clause) for term in clause.find(Cue.UNKNOWN))
        )
    return clause.has(Cue.US, Cue.RELATIVE, Cue.THEM, Cue.ME, Word.FAMILY, Word.EVERYONE, Word.ONESELF)


def _mentions(clause: Clause) -> list[Mention]:
    relatives = _dependents(clause)
    mentions = []
    for term in clause.terms:
        before, after = clause.before(term), clause.after(term)
        is_speaker = (
            (Cue.US in term and before.text not in ("give", "help", "let", "tell") and term.text != "us")
            or (term.text == "i" and bool(relatives) and (Cue.AND in before or Cue.AND in after))
            or Word.ONESELF in term
        )
        is_pronoun = term.is_any(Cue.THEM, Cue.THEY) and not after.is_any(Cue.RELATIVE, Word.COVERAGE, Cue.UNKNOWN)
        if term in relatives or is_speaker or is_pronoun or term.is_any(Word.FAMILY, Word.EVERYONE):
            mentions.append(Mention(clause, [term], specific=is_speaker))
    return mentions


def _starts_afresh(mention: Mention, mentions: list[Mention], ballot: Ballot) -> bool:
    """After "no wait", a list that has the speaker in it replaces the earlier one."""
    place = mentions.index(mention)
    if place == 0 or mentions[place - 1].clause is mention.clause:
        return False
    since = ballot.message.clauses[mentions[0].clause.index + 1 : mention.clause.index + 1]
    is_whole_list = mention.clause.has(Cue.US, Cue.ONLY, Word.FAMILY, Word.ONESELF) and Cue.ALSO not in mention.clause
    return is_whole_list and any(clause.has(Cue.RETRACT, Cue.CANCEL) for clause in since)


def _enter(mention: Mention, roll: _Roll, ballot: Ballot, described: list[Term]) -> bool:
    """Put one mention on the roll. Returns whether it was clear."""
    term, clause = mention.terms[0], mention.clause
    taken = mention.stance in (Stance.TAKE, Stance.KEEP)
    if mention.stance is Stance.UNCLEAR and Cue.NO not in clause:
        return False
    if term.is_any(Word.FAMILY, Word.EVERYONE):
        roll.family |= taken and Word.FAMILY in term
        roll.everyone |= taken and Word.EVERYONE in term
    elif mention.specific:
        roll.oneself |= taken or Cue.ONLY in term
        return (
            taken
            or Cue.ONLY in term
            or (
                any(other.is_any(Cue.RELATIVE) for other in clause.terms)
                and clause.before(term).text != "not"
                and Cue.PREPOSITION in clause.before(term)
            )
        )
    else:
        people = [term] if Cue.RELATIVE in term else _referents(term, ballot)
        for person in people:
            roll.people[person[Cue.RELATIVE], person.text] = taken
        return bool(people)
    return True


def _referents(pronoun: Term, ballot: Ballot) -> list[Term]:
    groups = (
        [t for t in _dependents(clause) or clause.find(Cue.RELATIVE) if t.start < pronoun.start]
        for clause in reversed(ballot.message.clauses)
    )
    nearest = next(filter(None, groups), [])
    return nearest if pronoun.text in ("them", "they", "em") else nearest[-1:]


def _account_for_details(clause: Clause) -> None:
    """Counts, ages and names beside a relative do not change the tier."""
    if not clause.has(Cue.RELATIVE, Word.FAMILY, Word.EVERYONE):
        return
    for term in clause.terms:
        before = clause.before(term)
        is_small = Cue.NUMBER in term and term.number is not None and 0 < term.number.value < _LARGEST_AGE_OR_COUNT
        is_name = term.is_any(Cue.UNKNOWN, Cue.ALSO_A_NAME) and term.is_capitalised and before.used
        is_aside = term.text in ("needs", "year", "years", "old", "new", "little", "young", "goes", "her", "his", "'s")
        if is_small or is_name or is_aside or _is_adjective(term, clause) or term.is_any(Cue.BOTH, Cue.ALL):
            term.used = True


def _is_adjective(term: Term, clause: Clause) -> bool:
    rules_them_out = term.text in ("late", "former", "future", "dead", "deceased", "estranged", "unborn")
    return Cue.UNKNOWN in term and Cue.RELATIVE in clause.after(term) and not rules_them_out


def _tier(roll: _Roll, described: list[Term]) -> tuple[Tier | None, bool]:
    partner, children = roll.wants(*_PARTNERS), roll.wants(Relation.CHILD)
    if (roll.family or roll.everyone) and not (partner or children):
        known = {term[Cue.RELATIVE] for term in described}
        if known and partner is None and children is None:
            tier = Tier.covering(partner=not known.isdisjoint(_PARTNERS), children=Relation.CHILD in known)
            return tier, tier is Tier.FAMILY or roll.everyone
        # One child left out says nothing of the others.
        one_left_out = children is False and not any(word.endswith(("s", "ren")) for _, word in roll.people)
        return Tier.covering(partner=partner is None, children=children is None), not one_left_out
    if not (roll.oneself or partner or children or partner is children is False):
        return None, False
    tier = Tier.covering(partner=bool(partner), children=bool(children))
    leaves_gap = (roll.family or roll.everyone) and None in (partner, children)
    return tier, not leaves_gap


def _offer_those_described(ballot: Ballot, described: list[Term]) -> None:
    """ "I have a wife and two kids" does not say that they need cover."""
    clauses = [c for c in ballot.message.in_mood(Mood.STATEMENT) if c.has(Cue.HAVE) and not c.has(*NEGATIONS)]
    known = {term[Cue.RELATIVE] for term in described}
    if clauses and known and known <= set(_COVERABLE):
        use(clauses[0].terms)
        tier = Tier.covering(partner=not known.isdisjoint(_PARTNERS), children=Relation.CHILD in known)
        ballot.cast(Slot.TIER, ChooseTier(tier=tier), clauses[0], sure=False)


def _children_counted(clauses: list[Clause], tier: Tier) -> int | None:
    """How many, if one plural gives the number: "both kids", "our 3 children"."""
    children = [
        (term, clause)
        for clause in clauses
        for term in clause.find(Cue.RELATIVE)
        if term[Cue.RELATIVE] == Relation.CHILD
    ]
    if len(children) != 1 or not tier.has_children or Cue.PLURAL not in children[0][0]:
        return None
    count = children[0][1].before(children[0][0])
    return 2 if Cue.BOTH in count else int(count.number.value) if count.number and count.used else None
