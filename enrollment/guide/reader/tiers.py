"""Who needs coverage, said without names."""

from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import RELATIONSHIPS, kind_of, names_a_group
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.tools.household import AddPeople, ChooseTier
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Clause,
    Cue,
    Mention,
    Message,
    Relation,
    Stance,
    Term,
    take_stances,
)
from policy.rules.codes import HouseholdShape, Relationship


def is_asked(context: ReadingContext) -> bool:
    """Who needs coverage may also be said early, with the reason for coming, or late, as a change."""
    message = context.message
    is_early = context.household.tier is None and Word.EVENT in message
    is_late = (message.has(Cue.CHANGE, Cue.RETRACT) or message.says("cover")) and message.has(Word.SELF, Word.FAMILY)
    return Word.MEMBER not in message and (
        context.is_at(HouseholdState) or is_early or (is_late and Word.MEANING not in message)
    )


def is_only_a_household(context: ReadingContext) -> bool:
    """At a later step, "my whole family" or "me and my wife" can hardly be anything but a correction."""
    message = context.message
    is_a_list = all(term.is_any(Cue.RELATIVE, Word.FAMILY, Word.SELF, Word.COUNT) for term in message.unread)
    is_bare = not (message.asks or any(each.has_verb for each in message.clauses))
    return (
        is_a_list
        and is_bare
        and (Word.FAMILY in message or (Word.SELF in message and message.has(Cue.ONLY, Cue.RELATIVE)))
    )


def choose_tier(said: Clause, context: ReadingContext) -> None:
    # "My wife's plan" and "her job" list nobody.
    words = said.find(Cue.RELATIVE, Word.FAMILY, Word.SELF, Cue.THEM)
    words = [each for each in words if said.after(each).text != "'s"]
    words = [each for each in words if not (Cue.THEIR in each and said.after(each).is_any(Cue.UNKNOWN, Word.COVERAGE))]
    if (covered := _covered(words, said, context.message)) is None:
        return
    has_tier, is_whole = bool(context.household.tier), said.has(Word.SELF, Word.FAMILY)
    if has_tier and all(each.text.endswith("else") for each in words):
        return  # "nobody else" ends the list, and does not empty it
    has_company = said.says("and", "plus", "with") or any(not each.used for each in context.message.find(Cue.RELATIVE))
    is_alone = (Word.SELF in said or len(words) > 1) and (said.has(Cue.ONLY, Cue.AS_IS) or not has_company)
    is_alone &= Word.SELF in said or not context.message.unread
    if has_tier and not is_whole and (said.says("add", "include") or Cue.ALSO in said):
        people = [PersonDetails(relationship=RELATIONSHIPS.get(term[Cue.RELATIVE])) for term in words]
        context.vote(AddPeople(people=people, plan_year=context.year), said, sure=len(people) == len(covered))
    elif (covered or is_alone) and (is_whole or not has_tier):
        tier = HouseholdShape.covering(partner=Relation.SPOUSE in covered, children=Relation.CHILD in covered)
        children = covered[Relation.CHILD] if covered.get(Relation.CHILD, 0) > 1 else None
        # "Just my wife", "me too" and "everyone, no kids" are in doubt.
        is_partial = Cue.ONLY in said or context.ballot.votes if not is_whole else Cue.ALSO in said and not covered
        is_odd = Word.FAMILY in said and (Cue.NO in said or tier != HouseholdShape.FAMILY)
        kinds = {RELATIONSHIPS.get(each[Cue.RELATIVE]) for each in words} - {Relationship.CHILD, None}
        partner = kinds.pop() if tier.has_partner and len(kinds) == 1 and not said.says("partner") else None
        call = ChooseTier(tier=tier, children=children, partner=partner, plan_year=context.year)
        _vote_for_tier(call, said, context, sure=not (is_partial or is_odd))


def _vote_for_tier(call: ChooseTier, said: Clause, context: ReadingContext, *, sure: bool) -> None:
    """A tier removes whoever it has no room for. "And myself" means no such thing, nor may "just me" about a plan."""
    held = context.household.tier
    if held and (held.has_partner > call.tier.has_partner or held.has_children > call.tier.has_children):
        is_added = Cue.AND in context.message.before(said.terms[0]) or Cue.ALSO in said or said.says("add", "include")
        if is_added and not said.has(Cue.ONLY, *NEGATIONS):
            return
        sure &= context.is_at(HouseholdState) and Cue.ONLY in said
    context.vote(call, said, sure=sure)


def _covered(words: list[Term], said: Clause, message: Message) -> dict[str, int] | None:
    """How many of each kind are listed, or 0 if it is not said. Later words add to earlier ones."""
    mentions = [Mention(clause, [term]) for clause in message.clauses for term in clause.terms if term in words]
    take_stances(mentions)
    said.use(Word.COUNT, Cue.BOTH)
    covered: dict[str, int] = {}
    for mention, term in zip(mentions, words, strict=True):
        relatives = [each for each in message.find(Cue.RELATIVE) if each.start <= term.start]
        if term.text == "them":
            relatives = [each for each in relatives if Cue.PLURAL in each] or relatives
        kind = kind_of(relatives[-1]) if relatives and term.is_any(Cue.RELATIVE, Cue.THEM) else ""
        is_covered, count = mention.stance in (Stance.TAKE, Stance.KEEP), said.before(term)
        if mention.stance is Stance.UNCLEAR or (kind not in ("", *RELATIONSHIPS) if is_covered else Word.SELF in term):
            return None
        if is_covered and Cue.THEM in term and not kind:
            return None  # "me, her and the boys" has not said who she is
        listed = (each for each in (*relatives, *words) if each.start < term.start and Word.SELF not in each)
        opens_a_list = Word.SELF in term and not any(each in mention.clause.terms for each in listed)
        opens_a_list &= term is words[0] or not term.text.endswith("else")  # "me and Jo, nobody else"
        if Cue.ONLY in mention.clause.before(term, 1 + (Cue.MY in count)) and Word.SELF not in term and covered:
            return None  # "all of us, so only my wife and I"
        if opens_a_list and (mention.clause.has(Cue.ONLY, Cue.AS_IS) or Cue.RETRACT in message):
            covered = {}
        elif is_covered and kind:
            number = 2 if Cue.BOTH in count else int(count.value) or int(Cue.PLURAL not in term)
            covered[kind] = covered.get(kind, 0) + number
        elif is_covered and Word.FAMILY in term and not (Word.SELF in said and Cue.RELATIVE in said):
            covered = {Relation.SPOUSE: 0, Relation.CHILD: 0}
        elif kind in covered and names_a_group(Clause([term])):
            return None  # "the kids, no stepkids" may leave some
        elif kind != Relation.CHILD or Cue.PLURAL in term:  # "my daughter but not my son" still covers a child
            covered.pop(kind, None)
    return covered
