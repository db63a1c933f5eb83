"""Who in the household is meant, who leaves it, and who is on which benefit."""

from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.elections import take
from enrollment.guide.reader.everyday import Word
from enrollment.guide.states import BeneficiaryState, HouseholdState
from enrollment.guide.tools.household import CoverPeople, NameEventPeople, RemovePeople
from enrollment.interpreters.grammar import Clause, Cue, Relation, Term
from policy.rules.codes import PARTINGS, PEOPLE, SEPARATIONS, Relationship
from policy.rules.elections import Person

RELATIONSHIPS: dict[str, Relationship] = {
    Relation.SPOUSE: Relationship.SPOUSE,
    Relation.PARTNER: Relationship.DOMESTIC_PARTNER,
    Relation.CHILD: Relationship.CHILD,
}


def members_meant(term: Term, said: Clause, context: ReadingContext) -> list[Person]:
    """Those in the household whom a word means, or nobody if it could be any one of several."""
    if Cue.RELATIVE in term and Cue.PLURAL not in term and Word.MEMBER in said.after(term):
        term = said.after(term)
    relation = Relation.SPOUSE if term[Cue.RELATIVE] == Relation.FORMER_SPOUSE and Cue.DROP in said else kind_of(term)
    named, people = term.values(Cue.PERSON), context.household.people
    found = [each for each in people if each.name in named or relation == ("child" if each.is_child else "spouse")]
    return found if len(found) == 1 or Cue.PLURAL in term or Cue.EACH in said.before(term) else []


def kind_of(term: Term) -> str:
    """A tier does not tell a partner from a spouse."""
    return Relation.SPOUSE if term[Cue.RELATIVE] == Relation.PARTNER else term[Cue.RELATIVE]


def members_named(said: Clause, context: ReadingContext) -> list[str] | None:
    """The IDs of all in the household whom it names, unless one of them cannot be told."""
    present = {each.name for each in context.household.people}
    terms = [each for each in said.find(Cue.PERSON) if Word.MEMBER not in each or each[Cue.PERSON] in present]
    found = [members_meant(term, said, context) for term in terms]
    return list(dict.fromkeys(each.id for people in found for each in people)) if all(found) else None


def name_event_people(said: Clause, context: ReadingContext) -> None:
    """ "Me and the kids", after a divorce or a death, says who stays."""
    includes_me, names, event = Word.SELF in said, members_named(said, context), context.flow.case.window.event
    are_staying = (includes_me and event in PARTINGS) or (Cue.MY in said and event in SEPARATIONS)
    if names is not None and not are_staying:
        sure = not (names and context.last_turn.stalled)  # they may be beneficiaries, or those who are to stay
        context.vote(NameEventPeople(names=names, includes_me=includes_me), said, sure=sure)


def remove_people(said: Clause, context: ReadingContext) -> None:
    is_their_share = context.is_at(BeneficiaryState) and Word.COVERAGE not in said
    if Word.SELF not in said and not is_their_share and (names := members_named(said, context)):
        # Unless the household is the subject, "take Sam off" may mean one plan, or the beneficiaries.
        sure = (context.is_at(HouseholdState) or Word.EVENT in context.message) and not names_a_group(said)
        call = RemovePeople(names=names, plan_year=context.year)
        context.ballot.cast((RemovePeople, *names), call, said, sure=sure)
        said.use(Cue.PERSON, Cue.DROP, Cue.OFF)


def names_a_group(said: Clause) -> bool:
    """ "The teenagers" and "my stepkids" may be only some of the children, and "the family" is not looked up."""
    return Word.FAMILY in said or any(each.text not in ("kids", "children") for each in said.find(Cue.PLURAL))


def cover_people(said: Clause, context: ReadingContext) -> None:
    """ "Take Sam off dental", "add Sam to vision", "vision just for me"."""
    offered = [context.offered.get(code) for name in said.find(Word.MEANING) for code in benefits(name)]
    named = [each for each in offered if each and each.kind == PEOPLE and context.flow.has_case]
    if len(named) != len(said.find(Word.MEANING)) or (names := members_named(said, context)) is None:
        return
    leaves, lists_all = said.has(Cue.OFF, Cue.DROP, Cue.NO), Word.SELF in said
    if leaves and (lists_all or said.says("only")):
        return
    # A benefit that is not yet taken starts with everyone on it, which is more than was named.
    is_taken, is_exact = all(context.elections.takes(each.code) for each in named), lists_all or Cue.ONLY in said
    context.is_in_doubt |= not (is_taken or is_exact)
    replaces = is_exact and not said.says("add")
    for benefit in named:
        now = [each.id for each in context.flow.case.covered(context.elections, benefit)]
        others = [name for name in now if name not in names]
        covered = others if leaves else names if replaces else [*others, *names]
        if set(covered) != set(now):
            call = CoverPeople(benefit=benefit.code, names=covered, plan_year=context.year)
            context.ballot.cast((CoverPeople, benefit.code), call, said)
    # "Vision for the kids" may mean for them alone, and "just put Sam on it" may not.
    if not (leaves or lists_all or said.says("add", "put")) or (replaces and said.says("put")):
        context.is_in_doubt = True
    context.is_in_doubt |= names_a_group(said) or Cue.RETRACT in context.message or (leaves and Cue.OPTION in said)
    said.use(Cue.OFF, Cue.DROP, Cue.NO, *([Word.MEANING] if leaves else []))
    if Cue.OPTION in said or not is_taken:
        take(Clause([term for term in said.terms if Cue.ONLY not in term], mood=said.mood), context)
    said.use(Word.MEANING, Cue.PERSON, Word.SELF)
