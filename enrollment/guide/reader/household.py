"""Who needs coverage, who leaves the household, and who is on which benefit."""

from itertools import pairwise

from enrollment.guide.reader.benefit_names import Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.tools.household import AddPeople, ChooseTier, CoverPeople, RemovePeople
from enrollment.interpreters.grammar import (
    EDGE,
    NEGATIONS,
    Clause,
    Cue,
    Mention,
    Mood,
    Relation,
    Stance,
    Term,
    cues_in,
    stance_of,
    take_stances,
    use,
)
from policy.rules.codes import PEOPLE, Event, HouseholdShape, Relationship

RELATIONSHIPS: dict[str, Relationship] = {
    Relation.SPOUSE: Relationship.SPOUSE,
    Relation.PARTNER: Relationship.DOMESTIC_PARTNER,
    Relation.CHILD: Relationship.CHILD,
}
_SELF = (Cue.US, Word.ONESELF)
_MOST_CHILDREN = 12


def members_meant(term: Term, context: ReadingContext, *, is_plural: bool = False) -> list[str]:
    """Those in the household whom a word means, or nobody if it could be any one of several."""
    relation, named = term[Cue.RELATIVE], term.values(Cue.PERSON)
    is_child, is_partner = relation == Relation.CHILD, relation in (Relation.SPOUSE, Relation.PARTNER)
    people = context.household.people
    names = [each.name for each in people if each.name in named or (is_child if each.is_child else is_partner)]
    return names if len(names) == 1 or is_plural or Cue.PLURAL in term else []


def read_tier(context: ReadingContext) -> None:
    """ "Me and the kids". Later words add to earlier ones, unless they start the list again."""
    mentions = [
        Mention(clause, [term])
        for clause in filter(_lists_people, context.message.clauses)
        for term in clause.find(Cue.RELATIVE, Word.FAMILY, Cue.THEM, *_SELF)
        if not term.used and not _only_owns(term, clause) and clause.before(term).text != "single"
    ]
    if any(each.terms[0][Cue.RELATIVE] not in ("", *RELATIONSHIPS) for each in mentions):
        return  # a parent or a friend, whom no tier covers
    take_stances(mentions)
    is_torn = any(Cue.DOUBT in each for each in context.message.clauses)
    if not mentions or is_torn or any(each.stance is Stance.UNCLEAR for each in mentions) or _has_a_stranger(context):
        return
    for mention in mentions:
        context.fill(Slot.SELF if mention.terms[0].is_any(*_SELF) else Slot.PEOPLE, mention.terms)
        mention.clause.use(Cue.AS_IS)
    if call := _addition(mentions, context) or _tier(_last_list(mentions, context), context):
        for clause in dict.fromkeys(each.clause for each in mentions):
            if clause.has(*_SELF) and not any(term.is_any(*NEGATIONS, Cue.HEDGE, Cue.OBJECT) for term in clause.unread):
                context.excuse(clause.unread if Cue.PERSON in clause or Word.FAMILY in clause else ())
            # A tier removes whoever it has no room for, so once people are named it takes a whole list to save one.
            is_whole = context.household.tier is None or context.message.has(Word.FAMILY, *_SELF)
            context.ballot.cast(ChooseTier, call, clause, sure=is_whole or isinstance(call, AddPeople))


def _only_owns(term: Term, clause: Clause) -> bool:
    """ "My wife's plan" lists nobody. In "my sister's kids", the sister says whose they are."""
    is_of_an_outsider = term[Cue.RELATIVE] not in RELATIONSHIPS and Cue.RELATIVE in clause.after(term, 2)
    return clause.after(term).text == "'s" and not is_of_an_outsider


def _addition(mentions: list[Mention], context: ReadingContext) -> AddPeople | None:
    """Once there is a tier, "add my wife" is one more person to describe, and not a new list."""
    relations = [each.terms[0][Cue.RELATIVE] for each in mentions]
    adds = context.message.says("add", "include") or Cue.ALSO in context.message
    if context.household.tier is None or not (adds and all(relations) and all(map(_is_covered, mentions))):
        return None
    people = [PersonDetails(relationship=RELATIONSHIPS[each]) for each in relations]
    return AddPeople(people=people, plan_year=context.year)


def _has_a_stranger(context: ReadingContext) -> bool:
    """In "me, Jo and the kids", Jo may be a spouse or a child."""
    terms = [term for term in context.message.terms if not term.is_any(Cue.STOP, Cue.COMMA)]
    return any(
        Cue.UNKNOWN in term and term.is_capitalised and (before.is_any(Cue.US, Cue.AND) or Cue.ALSO in after)
        for before, term, after in zip([EDGE, *terms], terms, [*terms[1:], EDGE], strict=False)
    )


def _is_covered(mention: Mention) -> bool:
    clause = mention.clause
    is_left_out = clause.terms[0].text == "but" and not clause.has_verb and not clause.has(*NEGATIONS, *_SELF)
    return mention.stance in (Stance.TAKE, Stance.KEEP) and not is_left_out


def _last_list(mentions: list[Mention], context: ReadingContext) -> list[Mention]:
    """ "Just..." starts the list again, and so does a correction that names the employee."""
    start = 0
    for index, (previous, mention) in enumerate(pairwise(mentions), 1):
        clause = mention.clause
        between = context.message.clauses[previous.clause.index + 1 : clause.index + 1]
        corrects = any(each.retracts for each in between) and clause.has(*_SELF, Word.FAMILY)
        if between and _is_covered(mention) and (Cue.ONLY in clause or corrects):
            start = index
    return mentions[start:]


def _tier(mentions: list[Mention], context: ReadingContext) -> ChooseTier | None:
    words = [each.terms[0] for each in mentions if _is_covered(each)]
    # In "my family is me and my daughter", the list says what the word means.
    is_spelled_out = any(Cue.US in term for term in words) and any(Cue.RELATIVE in term for term in words)
    partner: bool | None = None
    children: bool | None = None
    counts: list[int] = []
    for mention in mentions:
        term, is_covered = mention.terms[0], _is_covered(mention)
        relation = term[Cue.RELATIVE] or (Cue.THEM in term and _antecedent(term, context))
        if Word.FAMILY in term and is_covered and not is_spelled_out:
            partner = children = True
        elif relation == Relation.CHILD:
            # "My daughter but not my son" still covers a child.
            children = is_covered or (Cue.PLURAL not in term and bool(counts))
            counts += [_count(term, mention.clause, context)] if is_covered else []
        elif relation:
            partner = is_covered
    if partner is None and any(term.text in ("us", "ourselves") for term in words):
        return None  # "us and the kids" has someone in it who is not named
    if not (partner or children or any(term.is_any(*_SELF) for term in words) or (partner, children) == (False, False)):
        return None
    has_company = any(each.clause.says("and", "with") and (each.clause.unread or len(words) > 1) for each in mentions)
    if not (partner or children) and has_company:
        return None  # "me and" someone who could not be read
    tier = HouseholdShape.covering(partner=bool(partner), children=bool(children))
    count = sum(counts) if children and all(counts) and sum(counts) > 1 else None
    return ChooseTier(tier=tier, children=count, plan_year=context.year)


def _lists_people(clause: Clause) -> bool:
    includes_me = clause.has(*_SELF) or (clause.says("mine") and clause.says("on", "onto"))
    if clause.mood in (Mood.DECISION, Mood.MUSING):
        return Cue.DOUBT not in clause and (includes_me or len(clause.find(Cue.UNKNOWN)) < 2)
    if clause.has(Cue.HEARSAY, Cue.OBJECT):
        return False
    is_all = Word.FAMILY in clause and clause.has(Cue.BE, Cue.WANT) and Cue.UNKNOWN not in clause
    return clause.mood in (Mood.STATEMENT, Mood.OTHERS) and (includes_me or is_all)


def _antecedent(pronoun: Term, context: ReadingContext) -> str:
    earlier = [term for term in context.message.find(Cue.RELATIVE) if term.start < pronoun.start]
    return earlier[-1][Cue.RELATIVE] if earlier and earlier[-1][Cue.RELATIVE] in RELATIONSHIPS else ""


def _count(term: Term, clause: Clause, context: ReadingContext) -> int:
    """How many children the word stands for, or 0 if it does not say."""
    before = clause.before(term)
    count = 2 if Cue.BOTH in before else before.number.value if before.number else 0
    if not 0 < count <= _MOST_CHILDREN:
        return int(Cue.PLURAL not in term and Cue.THEM not in term)
    context.fill(Slot.COUNT, [before])
    return int(count)


def read_members(context: ReadingContext, named: list[Named]) -> None:
    """Changes to a household that is already known."""
    for clause in context.choosing:
        words = [term for term in clause.find(Cue.PERSON) if not term.used and clause.after(term).text != "'s"]
        found = [_leaving(term, context) or members_meant(term, context) for term in words]
        if clause.has(Word.BENEFICIARY, Cue.DATE) or not all(found) or not (words or Cue.US in clause):
            continue
        names = list(dict.fromkeys(name for each in found for name in each))
        own = [each for each in named if each.clause is clause]
        if _cover(clause, names, own, context) if own else _remove(clause, names, context):
            context.fill(Slot.PEOPLE, words)


def _leaving(term: Term, context: ReadingContext) -> list[str]:
    is_former = term[Cue.RELATIVE] == Relation.FORMER_SPOUSE
    return [each.name for each in context.household.people if is_former and not each.is_child]


def _remove(clause: Clause, names: list[str], context: ReadingContext) -> bool:
    cues, flow, is_asked = cues_in(clause.terms), context.flow, context.is_at(HouseholdState)
    events = {term[Word.EVENT] for term in context.message.terms} | {flow.case.window.event if flow.has_case else ""}
    lost_someone = not events.isdisjoint((Event.DEATH_OF_DEPENDENT, Event.DIVORCE))
    removes = clause.has(Cue.DROP, Cue.OFF) or (Cue.NOT in clause and clause.says("cover", "covering", "include"))
    removes &= stance_of(cues) is Stance.REFUSE
    # After a death or a divorce, a name alone most likely says who.
    is_only_named = lost_someone and is_asked and not cues
    if not names or not (removes or is_only_named) or clause.has(Cue.EXCEPT, Cue.NUMBER):
        return False
    use(cues)
    # Where Sam is also a beneficiary, or one plan is being chosen, "take Sam off" may mean only that.
    is_a_beneficiary = any(share.name in names for share in context.elections.beneficiaries)
    is_plain = is_asked or lost_someone or (context.is_changing and (Word.COVERAGE in clause or not is_a_beneficiary))
    call = RemovePeople(names=names, plan_year=context.year)
    context.ballot.cast((RemovePeople, clause.index), call, clause, sure=is_plain and removes)
    return True


def _cover(clause: Clause, names: list[str], named: list[Named], context: ReadingContext) -> bool:
    """ "Take Sam off dental", "add Sam to vision", "vision just for me"."""
    offered, cues = context.plan_year.by_code, cues_in(clause.terms)
    benefits = [offered[each.benefits[0]] for each in named if len(each.benefits) == 1 and each.benefits[0] in offered]
    if (
        [each.kind for each in benefits] != [PEOPLE] * len(named)
        or Cue.ELSEWHERE in clause
        or not context.flow.has_case
    ):
        return False
    refuses = stance_of([cue for cue in cues if Cue.FROM not in cue]) is Stance.REFUSE
    leaves = refuses and bool(names) and Cue.US not in clause
    joins = not refuses and bool(names) and clause.says("add", "put", "include") and clause.says("to", "on")
    lists_all = not refuses and (_limits_people(clause) or (bool(names) and Cue.US in clause and clause.says("for")))
    if not (leaves or joins or lists_all):
        return False
    sure = all(each.sure for each in named) and (not lists_all or (len(named) == 1 and Cue.US in clause))
    for benefit in benefits:
        off = context.elections.left_off.get(benefit.code, ())
        now = [each.name for each in context.flow.case.coverable(context.elections, benefit) if each.name not in off]
        others = [name for name in now if name not in names]
        covered = others if leaves else [*others, *names] if joins else names
        if set(covered) != set(now):
            call = CoverPeople(benefit=benefit.code, names=covered, plan_year=context.year)
            context.ballot.cast((CoverPeople, benefit.code), call, clause, sure=sure)
    context.fill(Slot.SELF, clause.find(Cue.US))
    clause.use(Cue.ONLY, Cue.EXCEPT, Word.FAMILY)
    is_held = all(context.elections.takes(each.benefits[0]) and not each.is_a_plan for each in named)
    if is_held or (leaves and Cue.EXCEPT not in clause):  # the benefit is then only named, and not taken or waived
        use(cues)
        for each in named:
            each.fill(context)
    return True


def _limits_people(clause: Clause) -> bool:
    """ "Vision just for me" limits the people. "Just vision for me" limits the benefits."""
    return clause.says("for", "on", "cover") and any(
        clause.after(only).text == "for"
        or clause.after(only).is_any(Cue.US, Cue.PERSON)
        or clause.before(only).is_any(Cue.US, Cue.PERSON)
        for only in clause.find(Cue.ONLY)
    )
