"""Changes to a household that is already known: who leaves it, and who is on which plan."""

from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.household_tools import CoverPeople, RemovePeople
from enrollment.interpreters.grammar import Ballot, Clause, Cue, Relation, Stance, Term, cues_in, stance_of, use
from policy.rules.codes import HEALTH_PLANS, Benefit, Event, Relationship

from .answers import Slot
from .scene import Scene
from .tags import Word

_RELATIONSHIPS: dict[str, tuple[Relationship, ...]] = {
    Relation.SPOUSE: (Relationship.SPOUSE,),
    Relation.FORMER_SPOUSE: (Relationship.SPOUSE,),
    Relation.PARTNER: (Relationship.DOMESTIC_PARTNER, Relationship.SPOUSE),
    Relation.CHILD: (Relationship.CHILD,),
}


def read_members(ballot: Ballot, scene: Scene) -> None:
    for clause in ballot.message.leaning() if scene.household.people else ():
        if clause.has(Word.BENEFICIARY, Cue.DATE) or not clause.has(Cue.PERSON, Cue.US):
            continue
        words = [term for term in clause.find(Cue.PERSON) if not term.used and clause.after(term).text != "'s"]
        found = [_members(term, scene) for term in words]
        if not all(found):
            continue
        names = list(dict.fromkeys(name for each in found for name in each))
        topics = clause.find(Word.BENEFIT)
        if topics:
            is_read = all(term[Word.BENEFIT] in HEALTH_PLANS for term in topics) and _cover(
                clause, names, ballot, scene
            )
        else:
            is_read = _remove(clause, names, ballot, scene)
        use(words if is_read else ())


def _members(term: Term, scene: Scene) -> list[str]:
    """Those in the household whom the word means, or nobody if it could be any one of several."""
    people, kinds = scene.household.people, _RELATIONSHIPS.get(term[Cue.RELATIVE], ())
    names = [each.name for each in people if each.name in term.values(Cue.PERSON) or each.relationship in kinds]
    return names if len(names) == 1 or Cue.PLURAL in term else []


def _remove(clause: Clause, names: list[str], ballot: Ballot, scene: Scene) -> bool:
    cues = cues_in(clause.terms)
    removes = clause.has(Cue.DROP, Cue.OFF) or (Cue.NOT in clause and clause.says("cover", "covering", "include"))
    # After a death or a divorce, a name alone most likely says who.
    lost_someone = scene.case is not None and scene.case.window.event in (Event.DEATH_OF_DEPENDENT, Event.DIVORCE)
    if names and lost_someone and scene.is_at(HouseholdStep) and not cues:
        ballot.cast((Slot.MEMBERS, clause.index), RemovePeople(names=names), clause, sure=False)
        return True
    if not (names and removes and stance_of(cues) is Stance.REFUSE) or clause.has(Cue.EXCEPT, Cue.NUMBER):
        return False
    use(cues)
    # Where Sam is also a beneficiary, or one plan is being chosen, "take Sam off" may mean only that.
    is_an_heir = any(share.name in names for share in scene.elections.beneficiaries)
    is_plain = (
        scene.is_at(HouseholdStep)
        or lost_someone
        or (scene.is_changing and (Word.COVERAGE in clause or not is_an_heir))
    )
    ballot.cast((Slot.MEMBERS, clause.index), RemovePeople(names=names), clause, sure=is_plain)
    return True


def _cover(clause: Clause, names: list[str], ballot: Ballot, scene: Scene) -> bool:
    """ "Take Sam off dental", "add Sam to vision", "vision just for me"."""
    cues, topics = cues_in(clause.terms), clause.find(Word.BENEFIT)
    refuses = stance_of([cue for cue in cues if Cue.FROM not in cue]) is Stance.REFUSE
    leaves = refuses and bool(names) and Cue.US not in clause
    joins = not refuses and bool(names) and clause.says("add", "put", "include") and clause.says("to", "on")
    is_whole_list = not refuses and (
        _limits_people(clause) or (bool(names) and Cue.US in clause and clause.says("for"))
    )
    if not (leaves or joins or is_whole_list) or Cue.ELSEWHERE in clause:
        return False

    benefits = [Benefit(topic[Word.BENEFIT]) for topic in topics]
    for benefit in benefits:
        now = [person.name for person in scene.elections.covered(benefit)]
        if leaves:
            covered = [name for name in now if name not in names]
        else:
            covered = list(dict.fromkeys([*now, *names])) if joins else names
        if set(covered) != set(now):
            call = CoverPeople.model_validate({"benefit": benefit.value, "names": covered})
            ballot.cast((Slot.MEMBERS, benefit), call, clause, sure=len(benefits) == 1 or not is_whole_list)
    clause.use(Cue.ONLY, Cue.EXCEPT, Word.EVERYONE, Word.FAMILY)
    # The benefit is then not being taken or waived, only named.
    if (leaves and Cue.EXCEPT not in clause) or (joins and all(map(scene.elections.takes, benefits))):
        use([*cues, *topics])
    return True


def _limits_people(clause: Clause) -> bool:
    """ "Vision just for me" limits the people. "Just vision for me" limits the benefits."""
    return clause.says("for", "on", "cover") and any(
        clause.after(only).text == "for"
        or clause.after(only).is_any(Cue.US, Cue.PERSON)
        or clause.before(only).is_any(Cue.US, Cue.PERSON)
        for only in clause.find(Cue.ONLY)
    )
