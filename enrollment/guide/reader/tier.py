"""Who is to be covered, before they are named: "me and my wife", "the whole family", "leave the kids off"."""

from dataclasses import dataclass, field

from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.household_tools import ChooseTier
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Mention,
    Message,
    Mood,
    Relation,
    Stance,
    Term,
    take_stances,
    use,
    word_set,
)
from policy.rules.codes import Tier

from .answers import Slot
from .scene import Scene
from .tags import Word

_PARTNERS = (Relation.SPOUSE, Relation.PARTNER)
_COVERABLE = (*_PARTNERS, Relation.CHILD)
_SAID_OUTRIGHT = (Mood.DECISION, Mood.STATEMENT, Mood.OTHERS)
_LARGEST_AGE_OR_COUNT = 30
_DETAILS = word_set("needs year years old ages aged age goes coming her his 's")
_NOT_TO_BE_COVERED = word_set("late former future dead deceased estranged unborn")


@dataclass
class _Roll:
    """Who is in and who is out so far, keyed by relation and by the word used: a son may be out and a daughter in."""

    people: dict[tuple[str, str], bool] = field(default_factory=dict)
    oneself: bool = False
    #: "The family" or "everyone", whichever was said.
    collective: Word | None = None

    def wants(self, *relations: str) -> bool | None:
        answers = [taken for (relation, _), taken in self.people.items() if relation in relations]
        return any(answers) if answers else None


def read_tier(ballot: Ballot, scene: Scene) -> None:
    message = ballot.message
    clauses = _clauses_that_say_who(message)
    described = {term[Cue.RELATIVE] for clause in message.in_mood(Mood.STATEMENT) for term in _relatives(clause)}
    mentions = [mention for clause in clauses for mention in _mentions(clause)]
    if not mentions:
        _offer_those_described(ballot, described)
        return
    take_stances(mentions)
    roll, sure = _Roll(), True
    for mention in mentions:
        roll = _Roll() if _starts_afresh(mention, mentions, message) else roll
        sure &= _enter(mention, roll, message)
    for clause in clauses:
        _account_for_details(clause)

    tier, is_plain = _tier(roll, described)
    if tier is None or not (roll.people or roll.collective or all(map(_is_only_the_speaker, clauses))):
        return
    # "The three of us" could be any three.
    sure &= bool(roll.people or described) or not any(
        "of us" in t.text and t.text != "all of us" for t in message.find(Word.EVERYONE)
    )
    sure &= is_plain and _explains_us(roll, message) and not any(clause.unread for clause in clauses)
    sure &= not any(
        clause.has(Cue.RELATIVE, Cue.THEM) for clause in message.in_mood(Mood.MUSING) if Cue.PAST not in clause
    )
    sure &= not message.has_unread_item(clauses)
    # Once people have been named, a smaller tier removes some of them.
    sure &= scene.is_at(HouseholdStep) or not scene.household.people
    for clause in clauses:
        ballot.cast(Slot.TIER, ChooseTier(tier=tier, children=_children_counted(clauses, tier)), clause, sure=sure)


# Finding the people


def _clauses_that_say_who(message: Message) -> list[Clause]:
    """Beside a clear list with the speaker in it, a clause with unknown words about someone else is its reason."""
    clauses = list(filter(_says_who, message.leaning(Mood.STATEMENT, Mood.OTHERS)))
    clauses = [clause for clause in clauses if clause.mood in _SAID_OUTRIGHT] or clauses
    lists = [clause for clause in clauses if Cue.US in clause and clause.mood is not Mood.OTHERS]

    def is_reason(clause: Clause) -> bool:
        leads_up = any(
            other.index > clause.index and (Cue.SO in other or clause.mood is Mood.OTHERS) for other in lists
        )
        return Cue.UNKNOWN in clause and leads_up

    return [clause for clause in clauses if not is_reason(clause)]


def _says_who(clause: Clause) -> bool:
    if clause.mood is Mood.OTHERS:  # "he should go on mine", but not "he has his own"
        joins_mine = any(t.text in ("on", "with") and clause.after(t).is_any(Cue.MY, Cue.US) for t in clause.terms)
        last = [term for term in clause.terms if Cue.ALSO not in term][-1]
        joins_mine |= last.text in ("on", "in") and Cue.BE in clause.before(last)  # "the kids are on"
        needs_cover = (Cue.WANT in clause or clause.says("needs")) and clause.has(Word.COVERAGE, Cue.ALSO, Cue.IT)
        return (joins_mine or needs_cover) and not clause.has(Cue.THEIR, Cue.ELSEWHERE, Cue.HEARSAY, Cue.HAVE)
    if clause.mood is Mood.STATEMENT:  # "it's me and my son", but not "I'm a single mom"
        is_plain = Cue.BE in clause and not clause.has(Cue.HAVE, Cue.BECAUSE, Cue.ELSEWHERE)
        is_plain &= all(verb.text == "needs" for verb in clause.find(Cue.VERB))
        if Word.EVERYONE in clause and clause.says("mine"):
            return is_plain and not clause.has(*NEGATIONS)
        is_a_list = clause.has(Cue.US, Word.EVERYONE) or (
            clause.has(Cue.IT, Cue.AND) and clause.has(Cue.RELATIVE, Word.FAMILY)
        )
        is_known = all(_is_adjective(term, clause) for term in clause.find(Cue.UNKNOWN))
        return (
            is_plain
            and is_known
            and (is_a_list or clause.says("solo"))
            and Cue.SO not in clause.before(clause.find(Cue.BE)[0])
        )
    return clause.has(Cue.US, Cue.RELATIVE, Cue.THEM, Word.FAMILY, Word.EVERYONE, Word.ONESELF)


def _relatives(clause: Clause) -> list[Term]:
    """Not the speaker in "I'm a single mom", nor the owner in "her dad's plan"."""

    def is_meant(term: Term) -> bool:
        is_speaker = term[Cue.RELATIVE] == Relation.PARENT and not clause.before(term).is_any(Cue.MY, Cue.AND)
        return not is_speaker and clause.after(term).text != "'s"

    return list(filter(is_meant, clause.find(Cue.RELATIVE)))


def _mentions(clause: Clause) -> list[Mention]:
    relatives, mentions = _relatives(clause), []
    for term in clause.terms:
        before, after = clause.before(term), clause.after(term)
        is_me = Cue.US in term and term.text != "us" and before.text not in ("give", "help", "tell")
        is_listed_i = term.text == "i" and bool(relatives) and (Cue.AND in before or Cue.AND in after)
        is_speaker = is_me or is_listed_i or Word.ONESELF in term
        is_pronoun = term.is_any(Cue.THEM, Cue.THEY) and not after.is_any(Cue.RELATIVE, Word.COVERAGE, Cue.UNKNOWN)
        if is_speaker or is_pronoun or term in relatives or term.is_any(Word.FAMILY, Word.EVERYONE):
            mentions.append(Mention(clause, [term], specific=is_speaker))
    return mentions


def _starts_afresh(mention: Mention, mentions: list[Mention], message: Message) -> bool:
    """After "no wait", a list that has the speaker in it replaces the earlier one."""
    place, clause = mentions.index(mention), mention.clause
    if place == 0 or mentions[place - 1].clause is clause:
        return False
    since = message.clauses[mentions[0].clause.index + 1 : clause.index + 1]
    is_whole_list = clause.has(Cue.US, Cue.ONLY, Word.FAMILY, Word.ONESELF) and Cue.ALSO not in clause
    return is_whole_list and any(other.retracts for other in since)


def _enter(mention: Mention, roll: _Roll, message: Message) -> bool:
    """Put one mention on the roll. Returns whether it was clear."""
    term, clause = mention.terms[0], mention.clause
    taken = mention.stance in (Stance.TAKE, Stance.KEEP)
    if mention.stance is Stance.UNCLEAR and (Cue.NO not in clause or Cue.US in clause.terms[-1]):
        return False
    if mention.specific:  # the speaker, who is always covered: "not with me" is about someone else
        roll.oneself |= taken or Cue.ONLY in term
        return taken or Cue.ONLY in term or (Cue.RELATIVE in clause and Cue.PREPOSITION in clause.before(term))
    if term.is_any(Word.FAMILY, Word.EVERYONE):
        roll.collective = (Word.FAMILY if Word.FAMILY in term else Word.EVERYONE) if taken else roll.collective
        return True
    people = [term] if Cue.RELATIVE in term else _referents(term, message)
    roll.people.update({(person[Cue.RELATIVE], person.text): taken for person in people})
    # After "my wife has her own, the kids don't", "them" is only some of those named.
    is_mixed = len({person[Cue.RELATIVE] for person in people}) > 1 and message.has(Cue.NOT, Cue.THEIR)
    return bool(people) and not is_mixed


def _referents(pronoun: Term, message: Message) -> list[Term]:
    for clause in reversed(message.clauses):
        if earlier := [term for term in _relatives(clause) or clause.find(Cue.RELATIVE) if term.start < pronoun.start]:
            return earlier if pronoun.text in ("them", "they", "em") else earlier[-1:]
    return []


def _account_for_details(clause: Clause) -> None:
    """Counts, ages, names and adjectives beside a relative do not change the tier."""
    for term in clause.terms if clause.has(Cue.RELATIVE, Word.FAMILY, Word.EVERYONE) else ():
        is_small = Cue.NUMBER in term and term.number is not None and 0 < term.number.value < _LARGEST_AGE_OR_COUNT
        is_name = Cue.UNKNOWN in term and term.is_capitalised and clause.before(term).used
        is_detail = term.text in _DETAILS or term.is_any(Cue.BOTH, Cue.ALL) or _is_adjective(term, clause)
        term.used |= is_small or is_name or is_detail


def _is_adjective(term: Term, clause: Clause) -> bool:
    is_plain_word = term.is_any(Cue.UNKNOWN, Cue.ALSO_A_NAME) and term.text not in _NOT_TO_BE_COVERED
    before = clause.before(term)
    is_in_place = before.is_any(Cue.MY, Cue.NUMBER, Cue.FILLER) or before.text == "and"
    return is_plain_word and is_in_place and Cue.RELATIVE in clause.after(term)


# What they add up to


def _tier(roll: _Roll, described: set[str]) -> tuple[Tier | None, bool]:
    """The tier, and whether the words leave no doubt of it. `described` are relations mentioned only in passing."""
    if any(taken and relation not in _COVERABLE for (relation, _), taken in roll.people.items()):
        return None, False
    partner, children = roll.wants(*_PARTNERS), roll.wants(Relation.CHILD)
    if partner or children or (not roll.collective and (roll.oneself or partner is children is False)):
        leaves_a_gap = roll.collective is not None and None in (partner, children)  # "the family: me and my wife"
        return Tier.covering(partner=bool(partner), children=bool(children)), not leaves_a_gap
    if not roll.collective:
        return None, False
    if described and not roll.people:
        tier = _covering(described)
        return tier, tier is Tier.FAMILY or roll.collective is Word.EVERYONE
    # One child left out says nothing of the others.
    one_left_out = children is False and not any(word.endswith(("s", "ren")) for _, word in roll.people)
    return Tier.covering(partner=partner is None, children=children is None), not one_left_out


def _covering(relations: set[str]) -> Tier:
    return Tier.covering(partner=not relations.isdisjoint(_PARTNERS), children=Relation.CHILD in relations)


def _is_only_the_speaker(clause: Clause) -> bool:
    """ "Me" turns up in any request, and "me plus one" has somebody else in it."""
    has_more = any(clause.after(joint).number or Cue.THEY in clause.after(joint) for joint in clause.find(Cue.AND))
    is_an_answer = clause.has(Cue.ONLY, Word.ONESELF, Word.COVERAGE) or not clause.has_verb
    return is_an_answer and not has_more and not clause.unread


def _explains_us(roll: _Roll, message: Message) -> bool:
    """ "Us" is the speaker and somebody, and only a relative in the list says who."""
    if Word.COUPLE in message:
        return sum(roll.people.values()) == 1
    says_us_and = any(term.text == "us" and Cue.AND in c.after(term) for c in message.clauses for term in c.terms)
    return not says_us_and or bool(roll.wants(*_PARTNERS))


def _children_counted(clauses: list[Clause], tier: Tier) -> int | None:
    """How many, if one plural gives the number: "both kids", "our 3 children"."""
    found = [(c, term) for c in clauses for term in c.find(Cue.RELATIVE) if term[Cue.RELATIVE] == Relation.CHILD]
    if len(found) != 1 or not tier.has_children or Cue.PLURAL not in found[0][1]:
        return None
    count = found[0][0].before(found[0][1])
    if Cue.BOTH in count:
        return 2
    return int(count.number.value) if count.number and count.used else None


def _offer_those_described(ballot: Ballot, described: set[str]) -> None:
    """ "I have a wife and two kids" does not say that they need cover."""
    clauses = [c for c in ballot.message.in_mood(Mood.STATEMENT) if Cue.HAVE in c and not c.has(*NEGATIONS)]
    if clauses and described and described <= set(_COVERABLE):
        use(clauses[0].terms)
        ballot.cast(Slot.TIER, ChooseTier(tier=_covering(described)), clauses[0], sure=False)
