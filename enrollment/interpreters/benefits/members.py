"""Changes to a household that is already known: who leaves it, who is on which plan, and a spouse's other cover."""

from enrollment.engine import Tool
from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Message,
    Mood,
    Relation,
    Stance,
    Term,
    cues_in,
    stance_of,
    use,
    yes_or_no,
)
from enrollment.steps.household import HouseholdStep
from enrollment.steps.household_tools import ConfirmHousehold, CoverPeople, RemovePeople, ReportOtherCover
from policy.rules.terms import HEALTH_PLANS, Benefit, Relationship

from .answers import Slot
from .scene import Scene
from .words import Word

_RELATIONS = {
    Relation.SPOUSE: (Relationship.SPOUSE,),
    Relation.FORMER_SPOUSE: (Relationship.SPOUSE,),
    Relation.PARTNER: (Relationship.DOMESTIC_PARTNER, Relationship.SPOUSE),
    Relation.CHILD: (Relationship.CHILD,),
}


def read_members(ballot: Ballot, scene: Scene) -> None:
    if not scene.household.people:
        return
    for clause in ballot.message.leaning():
        if clause.has(Word.BENEFICIARY, Cue.DATE) or not clause.has(Cue.PERSON, Cue.US):
            continue
        people = {
            term: _members(term, scene)
            for term in clause.find(Cue.PERSON)
            if not term.used and clause.after(term).text != "'s"
        }
        topics = clause.find(Word.BENEFIT)
        if not all(people.values()):
            continue
        if not topics:
            _remove(clause, people, ballot, scene)
        elif all(term[Word.BENEFIT] in HEALTH_PLANS for term in topics):
            _cover(clause, people, topics, ballot, scene)


def _members(term: Term, scene: Scene) -> list[str]:
    """Those in the household whom the word means. None if it could be any one of several."""
    household = scene.household.people
    names = [person.name for person in household if person.name in term.values(Cue.PERSON)]
    kinds = _RELATIONS.get(Relation(term[Cue.RELATIVE]), ()) if Cue.RELATIVE in term else ()
    names = names or [person.name for person in household if person.relationship in kinds]
    return names if len(names) == 1 or Cue.PLURAL in term else []


def _remove(clause: Clause, people: dict[Term, list[str]], ballot: Ballot, scene: Scene) -> None:
    cues = cues_in(clause.terms)
    removes = clause.has(Cue.DROP, Cue.OFF) or (Cue.NOT in clause and clause.says("cover", "covering", "include"))
    if not people or not removes or stance_of(cues) is not Stance.REFUSE or clause.has(Cue.EXCEPT, Cue.NUMBER):
        return
    use([*people, *cues])
    names = list(dict.fromkeys(name for found in people.values() for name in found))
    # Where Sam is also a beneficiary, or a plan is being chosen, "take Sam off" may mean only that.
    heirs = {share.name for share in scene.elections.beneficiaries}
    is_plain = (
        scene.is_at(HouseholdStep)
        or (Word.COVERAGE in clause and not scene.open)
        or (scene.is_changing and heirs.isdisjoint(names))
    )
    ballot.cast((Slot.MEMBERS, clause.index), RemovePeople(names=names), clause, sure=is_plain)


def _cover(clause: Clause, people: dict[Term, list[str]], topics: list[Term], ballot: Ballot, scene: Scene) -> None:
    named = [name for found in people.values() for name in found]
    cues = cues_in(clause.terms)
    stance = stance_of([cue for cue in cues if Cue.FROM not in cue])
    is_except = Cue.EXCEPT in clause and bool(named)
    is_only = Cue.ONLY in clause and clause.says("for", "on", "cover") and stance is not Stance.REFUSE
    if is_only:  # "just vision for me" limits the benefits; "vision for just me" limits the people
        is_only = any(
            (
                Word.BENEFIT not in clause.after(only)
                and Cue.OPTION not in clause.after(only)
                and only.start > topics[0].start
            )
            or clause.after(only).is_any(Cue.US, Cue.PERSON)
            for only in clause.find(Cue.ONLY)
        )
    is_listed = Cue.US in clause and bool(named) and stance is Stance.TAKE and clause.says("for")
    joins = clause.says("add", "put", "include") and clause.says("to", "on") and bool(named) and stance is Stance.TAKE
    leaves = bool(named) and stance is Stance.REFUSE and Cue.US not in clause
    if not (is_only or is_listed or joins or leaves) or clause.has(Cue.ELSEWHERE):
        return
    for topic in topics:
        benefit = Benefit(topic[Word.BENEFIT])
        now = [person.name for person in scene.elections.covered(benefit)]
        names = (
            [name for name in now if name not in named]
            if leaves
            else list(dict.fromkeys([*now, *named] if joins else named))
        )
        if set(names) != set(now):
            call = CoverPeople.model_validate({"benefit": benefit.value, "names": names})
            ballot.cast((Slot.MEMBERS, benefit), call, clause, sure=len(topics) == 1 or not is_only)
    use([*people, *clause.find(Cue.ONLY, Cue.EXCEPT, Word.EVERYONE, Word.FAMILY)])
    if leaves and not is_except:
        use([*cues, *topics])
    elif joins and scene.elections.takes(Benefit(topics[0][Word.BENEFIT])):
        use(topics)


def spouse_cover(message: Message) -> bool | None:
    """Whether the message says that the spouse has, or can get, other coverage."""
    for clause in message.in_mood(Mood.DECISION, Mood.STATEMENT, Mood.OTHERS):
        elsewhere = clause.has(Cue.ELSEWHERE, Cue.THEIR) or clause.says("other", "own", "work", "job", "employer")
        is_said = Word.COVERAGE in clause and (elsewhere or clause.has(*NEGATIONS, Cue.HAVE))
        if is_said or clause.says("uninsured"):
            return not (clause.has(*NEGATIONS) or clause.says("uninsured"))
    return None


def read_household_reply(message: Message, scene: Scene) -> Tool | None:
    """An answer to one of the household step's follow-up questions."""
    step = scene.flow[HouseholdStep]
    if not scene.is_at(HouseholdStep) or scene.tier is None or message.has(Cue.DATE) or message.questions:
        return None
    unread = [term for clause in message.clauses for term in clause.unread]
    says_no_more = message.has(Word.NOTHING_ELSE, Word.EVERYONE) or any(
        t.text in ("done", "nobody else", "no one else") for t in message.terms
    )
    is_short = all(term.is_any(Word.EVERYONE, Word.ONESELF, Cue.NO, Cue.ALL) for term in unread)
    if says_no_more and is_short and scene.household.people:
        return ConfirmHousehold()
    answer = yes_or_no(message)
    if step.asks_other_cover() and not step.missing():
        if message.in_mood(Mood.MUSING):
            return ReportOtherCover()
        said = spouse_cover(message)
        if (
            said is None
            and message.terms
            and (
                message.terms[0].is_any(Cue.YES, Cue.NO)
                or (all(t.is_any(Cue.THEY, Cue.NOT, Cue.HAVE) for t in unread) and Cue.THEY in message)
            )
        ):
            said = Cue.YES in message.terms[0] or not message.has(*NEGATIONS)
        said = answer if said is None else said
        return None if said is None else ReportOtherCover(has_other_cover=said)
    if answer is False and not step.missing():
        return ConfirmHousehold()
    said = spouse_cover(message)
    is_only_that = scene.tier.has_partner and not message.has(Cue.US, Cue.DROP, Cue.OFF, Cue.UNKNOWN, Cue.SO)
    return ReportOtherCover(has_other_cover=said) if said is not None and is_only_that else None
