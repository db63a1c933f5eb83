"""Who needs coverage, who joins or leaves the household, and who is on which benefit."""

from dataclasses import dataclass, replace
from datetime import date

from enrollment.engine.markdown import escape
from enrollment.guide.reader.benefit_names import benefits
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.elections import take
from enrollment.guide.reader.everyday import Word
from enrollment.guide.states import BeneficiaryState, HouseholdState, PersonDetails
from enrollment.guide.tools.household import AddPeople, ChooseTier, CoverPeople, NameEventPeople, RemovePeople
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
    use,
)
from policy.rules.codes import PEOPLE, Event, HouseholdShape, Relationship
from policy.rules.elections import Person

RELATIONSHIPS: dict[str, Relationship] = {
    Relation.SPOUSE: Relationship.SPOUSE,
    Relation.PARTNER: Relationship.DOMESTIC_PARTNER,
    Relation.CHILD: Relationship.CHILD,
}
#: The pronoun that cannot mean this child, and so means the spouse.
_NOT_THE_CHILD = {"son": "she", "daughter": "he"}
SEPARATIONS = (Event.DIVORCE, Event.PARTNERSHIP_ENDED)
_PARTINGS = (*SEPARATIONS, Event.DEATH_OF_DEPENDENT, Event.CHILD_INELIGIBLE)
_ONE_AT_A_TIME = (
    "I couldn't tell which details go with whom, so I haven't saved anyone. Please use the form, or give each "
    "person's name, relationship and birth date and nothing else."
)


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


def choose_tier(said: Clause, context: ReadingContext) -> None:
    # "My wife's plan" and "her job" list nobody.
    words = said.find(Cue.RELATIVE, Word.FAMILY, Word.SELF, Cue.THEM)
    words = [each for each in words if said.after(each).text != "'s"]
    words = [each for each in words if not (Cue.THEIR in each and said.after(each).is_any(Cue.UNKNOWN, Word.COVERAGE))]
    if (covered := _covered(words, said, context.message)) is None:
        return
    has_tier, is_whole = bool(context.household.tier), said.has(Word.SELF, Word.FAMILY)
    has_company = said.says("and", "plus", "with") or any(not each.used for each in context.message.find(Cue.RELATIVE))
    is_alone = (Word.SELF in said or len(words) > 1) and (said.has(Cue.ONLY, Cue.AS_IS) or not has_company)
    if has_tier and not is_whole and (said.says("add", "include") or Cue.ALSO in said):
        people = [PersonDetails(relationship=RELATIONSHIPS.get(term[Cue.RELATIVE])) for term in words]
        context.vote(AddPeople(people=people, plan_year=context.year), said, sure=len(people) == len(covered))
    elif (covered or is_alone) and (is_whole or not has_tier):
        tier = HouseholdShape.covering(partner=Relation.SPOUSE in covered, children=Relation.CHILD in covered)
        children = covered[Relation.CHILD] if covered.get(Relation.CHILD, 0) > 1 else None
        # "Just my wife", "me too" and "everyone, no kids" are in doubt.
        is_partial = Cue.ONLY in said or context.ballot.votes if not is_whole else Cue.ALSO in said and not covered
        is_odd = Word.FAMILY in said and (Cue.NO in said or tier != HouseholdShape.FAMILY)
        call = ChooseTier(tier=tier, children=children, plan_year=context.year)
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
        listed = (each for each in (*relatives, *words) if each.start < term.start and Word.SELF not in each)
        opens_a_list = Word.SELF in term and not any(each in mention.clause.terms for each in listed)
        opens_a_list &= term is words[0] or not term.text.endswith("else")  # "me and Jo, nobody else"
        if opens_a_list and (mention.clause.has(Cue.ONLY, Cue.AS_IS) or Cue.RETRACT in message):
            covered = {}
        elif is_covered and kind:
            number = 2 if Cue.BOTH in count else int(count.value) or int(Cue.PLURAL not in term)
            covered[kind] = covered.get(kind, 0) + number
        elif is_covered and Word.FAMILY in term and not (Word.SELF in said and Cue.RELATIVE in said):
            covered = {Relation.SPOUSE: 0, Relation.CHILD: 0}
        elif kind != Relation.CHILD or Cue.PLURAL in term:  # "my daughter but not my son" still covers a child
            covered.pop(kind, None)
    return covered


def members_named(said: Clause, context: ReadingContext) -> list[str] | None:
    """The IDs of all in the household whom it names, unless one of them cannot be told."""
    present = {each.name for each in context.household.people}
    terms = [each for each in said.find(Cue.PERSON) if Word.MEMBER not in each or each[Cue.PERSON] in present]
    found = [members_meant(term, said, context) for term in terms]
    return list(dict.fromkeys(each.id for people in found for each in people)) if all(found) else None


def name_event_people(said: Clause, context: ReadingContext) -> None:
    """ "Me and the kids", after a divorce or a death, says who stays."""
    includes_me, names, event = Word.SELF in said, members_named(said, context), context.flow.case.window.event
    are_staying = (includes_me and event in _PARTINGS) or (Cue.MY in said and event in SEPARATIONS)
    if names is not None and not are_staying:
        context.vote(NameEventPeople(names=names, includes_me=includes_me), said)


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
    replaces = (lists_all or Cue.ONLY in said) and not said.says("add")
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
    if Cue.OPTION in said or not all(context.elections.takes(each.code) for each in named):
        take(Clause([term for term in said.terms if Cue.ONLY not in term], mood=said.mood), context)
    said.use(Word.MEANING, Cue.PERSON, Word.SELF)


@dataclass
class Described:
    """The terms that say who someone is."""

    relative: Term | None = None
    name: Term | None = None
    born: Term | None = None


def describe_people(said: Clause) -> list[Described]:
    """A detail that the last person has already begins the next, unless it comes as a correction."""
    people, corrects = [Described()], False
    details = said.find(Cue.PERSON, Cue.DATE, Cue.RETRACT, Cue.NUMBER)
    for term, following in zip(details, [*details[1:], None], strict=False):
        last = people[-1]
        if Cue.RELATIVE in term:
            leads_a_name = following is not None and Cue.PERSON in following and Cue.RELATIVE not in details[-1]
            if (last.relative and (last.name or last.born)) or (last.name and last.born and leads_a_name):
                people.append(Described())
            people[-1].relative = term
        elif last.born and (meant := [x for x in people if x.name and x.name.text.startswith(f"{term.text} ")]):
            if not (following and Cue.DATE in following):
                raise Unusable(_ONE_AT_A_TIME)
            people.append(people.pop(people.index(meant[0])))  # "oops, Sam is 4/10/18"
            term.used = corrects = True
            continue
        elif Cue.PERSON in term:
            if last.name and (last.born or not corrects):
                people.append(Described(last.relative if last.relative and Cue.PLURAL in last.relative else None))
            people[-1].name = term
        elif Cue.DATE in term:
            people += [Described()] if last.born and not corrects else []
            sharing = [each for each in people if not each.born and (Cue.BOTH in said or _are_twins(each, last))]
            for each in sharing or people[-1:]:
                each.born = term
        elif corrects and last.born and last.born.date and len(term.text) == 4 and term.value:
            last.born.date, term.used = replace(last.born.date, year=int(term.value)), True
        corrects = Cue.RETRACT in term or (corrects and Cue.NUMBER in term)
    return [each for each in people if each != Described()]


def _are_twins(one: Described, other: Described) -> bool:
    return bool(one.relative and one.relative is other.relative and one.relative.text.startswith("twin"))


def details_of(person: Described, context: ReadingContext) -> PersonDetails:
    relative, name = person.relative, person.name
    use(filter(None, vars(person).values()))
    return PersonDetails(
        name=name and (name[Word.ANY_NAME] or name.typed.removesuffix("'s")),
        relationship=RELATIONSHIPS.get(relative[Cue.RELATIVE]) if relative else None,
        birth_date=_birth_date(person.born, context.today) if person.born else None,
    )


def _is_a_birth_date(term: Term, said: Clause) -> bool:
    """ "Born yesterday" is, as "add my son today" and "born two weeks ago" are not."""
    return not term.date or term.date.days_ago is None or (Word.BORN in said and not term.text.endswith("ago"))


def _birth_date(term: Term, today: date) -> date:
    assert term.date
    if term.date.is_complete and (day := term.date.on(today) or term.date.likeliest(today)):
        return day
    problem = "isn't a date on the calendar" if term.date.is_complete else "needs a day, a month and a year"
    raise Unusable(f"“{escape(term.typed)}” {problem}, so I haven't saved anyone. Please send it again.")


def add_people(said: Clause, context: ReadingContext) -> None:
    found = describe_people(said)
    found = [each for each in found if each.born or (each.name and " " in each.name[Word.ANY_NAME])] or found
    is_awaited = context.is_at(HouseholdState) and context.household.missing()
    if not found or not (
        is_awaited or all(each.name and (each.born or context.is_at(HouseholdState)) for each in found)
    ):
        return
    is_for_whoever_is_next = not any(each.name or each.relative for each in found)
    may_correct_another = context.message.clauses[0].retracts
    if is_for_whoever_is_next and may_correct_another:
        return
    for relative in (each.relative for each in found if each.relative):
        if relative[Cue.RELATIVE] not in RELATIONSHIPS:
            raise Unusable(
                f"I can't add your {escape(relative.text)}: only a spouse, a partner or a child can be covered."
            )
    if len(found) > 1 and Cue.DATE in said and not all(each.name and each.born for each in found):
        raise Unusable(_ONE_AT_A_TIME)
    people = [details_of(each, context) for each in found]
    if Word.NEEDS_CARE in said:
        if len(people) > 1:
            raise Unusable(_ONE_AT_A_TIME)
        people = [people[0].model_copy(update={"disabled": True})]
    cover = _has_other_cover(context)
    said.use(Word.BORN, Word.LABEL, Cue.THEIR, Cue.THEY, Cue.BOTH, Cue.AUXILIARY)
    sure = all(term.date and term.date.on(context.today) for term in said.find(Cue.DATE))
    sure &= all(term.used for term in said.find(Cue.DATE))
    sure &= not may_correct_another and all(_is_a_birth_date(term, said) for term in said.find(Cue.DATE))
    sure &= not (is_for_whoever_is_next and Cue.THEY in said and len(context.household.missing()) > 1)
    # At another question they may be a beneficiary, or someone who needs care.
    sure &= not (context.is_at(BeneficiaryState) or context.asked) or said.says("add")
    call = AddPeople(people=people, spouse_has_other_cover=cover, plan_year=context.year)
    context.ballot.cast((AddPeople, people[0].name), call, said, sure=sure)


def _has_other_cover(context: ReadingContext) -> bool | None:
    """Whether the spouse has, or can get, other coverage. It is not asked, but is noted if it is mentioned."""
    has_cover = None
    for clause in context.message.clauses:
        is_mentioned = Word.COVERAGE in clause and Cue.TOPIC not in clause and not clause.says("add")
        if is_mentioned and (clause.has(Cue.ELSEWHERE, Cue.HAVE, *NEGATIONS) or clause.says("other", "can", "job")):
            relatives = [
                each for each in context.message.find(Cue.RELATIVE) if each.start < clause.find(Word.COVERAGE)[0].start
            ]
            child = relatives[-1] if relatives and relatives[-1][Cue.RELATIVE] == Relation.CHILD else None
            if child and child.used and not clause.says(_NOT_THE_CHILD.get(child.text, "")):
                raise Unusable(_ONE_AT_A_TIME)  # a child who has a plan may be one to leave out
            use(term for term in clause.terms if not term.is_any(Cue.PERSON, Cue.DATE))
            has_cover = not clause.has(*NEGATIONS, Cue.EXCEPT) if has_cover is None else has_cover
    return has_cover
