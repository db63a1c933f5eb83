"""New people, with their relationships and birth dates."""

from dataclasses import dataclass, replace
from datetime import date

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import RELATIONSHIPS
from enrollment.guide.states import BeneficiaryState, HouseholdState, PersonDetails
from enrollment.guide.tools.household import AddPeople
from enrollment.interpreters.grammar import (
    EDGE,
    NEGATIONS,
    Clause,
    Cue,
    Message,
    Relation,
    Term,
    use,
)
from policy.rules.codes import PARTINGS, Event, Relationship

#: The pronoun that cannot mean this child, and so means the spouse.
_NOT_THE_CHILD = {"son": "she", "daughter": "he"}
_ONE_AT_A_TIME = (
    "I couldn't tell which details go with whom, so I haven't saved anyone. Please use the form, or give each "
    "person's name, relationship and birth date and nothing else."
)
_MONTH_FIRST = "I read dates month first, so I haven't saved anyone. Please use the form, or write “May 4, 1988”."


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
            corrects = following is None or Cue.NUMBER not in following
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


def _is_a_birth_date(term: Term, said: Clause, today: date) -> bool:
    """Someone's, and exact. "Born yesterday" is, as "add my son today" and "born two weeks ago" are not."""
    if not (term.used and term.date and term.date.on(today)):
        return False
    return term.date.days_ago is None or (Word.BORN in said and not term.text.endswith("ago"))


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
    is_one_of_several = said.has(Cue.THEY, Cue.THEIR) and len(context.household.unfinished) > 1
    has_nobody = not any(each.name for each in context.household.unfinished)
    if is_for_whoever_is_next and (may_correct_another or is_one_of_several or has_nobody):
        return
    for relative in (each.relative for each in found if each.relative):
        if relative[Cue.RELATIVE] not in RELATIONSHIPS:
            raise Unusable(
                f"I can't add your {escape(relative.text)}: only a spouse, a partner or a child can be covered."
            )
    if len(found) > 1 and Cue.DATE in said and not all(each.name and each.born for each in found):
        raise Unusable(_ONE_AT_A_TIME)
    if Word.DAY_FIRST in context.message:
        raise Unusable(_MONTH_FIRST)
    people = _with_shared_surname([details_of(each, context) for each in found], context.message)
    if Word.NEEDS_CARE in said:
        if len(people) > 1:
            raise Unusable(_ONE_AT_A_TIME)
        people = [people[0].model_copy(update={"disabled": True})]
    cover = _has_other_cover(context)
    if cover and not (Cue.DATE in said or said.says("add")):
        return  # "my wife Jo has her own insurance" may be why she is left off
    has_a_partner = not all(each.is_child for each in context.household.people)
    if cover is not None and has_a_partner and not any(each.relative for each in found):
        raise Unusable(_ONE_AT_A_TIME)
    if _has_parted(context) and any(each.relationship not in (Relationship.CHILD, None) for each in people):
        return
    said.use(Word.BORN, Word.LABEL, Cue.THEIR, Cue.THEY, Cue.BOTH, Cue.AUXILIARY)
    sure = not may_correct_another and all(_is_a_birth_date(term, said, context.today) for term in said.find(Cue.DATE))
    # At another question they may be a beneficiary, or someone who needs care.
    is_theirs = context.is_at(BeneficiaryState) or (context.last_turn.stalled and not context.is_at(HouseholdState))
    sure &= not is_theirs and (not context.asked or said.says("add"))
    # "Add Riley, keep the rest" would start the new year's household with Riley alone.
    if context.household.tier is None and context.flow.last_year() and said.has(Word.MEMBER) and said.says("add"):
        return
    sure &= all(each.name != context.flow.context.employee.name for each in people)
    call = AddPeople(people=people, spouse_has_other_cover=cover, plan_year=context.year)
    context.ballot.cast((AddPeople, people[0].name), call, said, sure=sure)


def give_relationship(said: Clause, context: ReadingContext) -> None:
    """Of the one person who is waiting for it. People call a spouse their "partner" too."""
    relative = said.find(Cue.RELATIVE)[0]
    if (relationship := RELATIONSHIPS.get(relative[Cue.RELATIVE])) and Cue.PLURAL not in relative:
        person = PersonDetails(name=context.household.unfinished[0].name, relationship=relationship)
        context.vote(AddPeople(people=[person]), said, sure=relative.text != "partner")


def _has_parted(context: ReadingContext) -> bool:
    """After a divorce or a death, a spouse is named to say who has gone."""
    told = [Event(each[Word.EVENT]) for each in context.message.find(Word.EVENT)]
    return any(each in PARTINGS for each in told) if told else context.came_about_a_parting


def _with_shared_surname(people: list[PersonDetails], message: Message) -> list[PersonDetails]:
    """ "Everyone's last name is Lee" is for all who were given only a first name."""
    labels = [each for each in message.find(Word.LABEL) if each.text.startswith(("last name", "surname"))]
    name = message.after(labels[0], 1 + (Cue.BE in message.after(labels[0]))) if len(labels) == 1 else EDGE
    own = next((each for each in message.clauses if name in each.terms), None)
    if not (own and own.has(Cue.ALL, Cue.BOTH, Word.FAMILY) and Word.ANY_NAME in name) or name.used:
        return people
    if message.has(Cue.EXCEPT, Cue.BUT) or own.find(Cue.PERSON) != [name]:
        return people
    use(term for term in own.terms if term is name or not term.is_any(Cue.PERSON, Cue.DATE, Cue.UNKNOWN, Cue.NOT))
    last_name = {"last_name": name[Word.ANY_NAME]}
    return [each if " " in (each.name or " ") else each.model_copy(update=last_name) for each in people]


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
