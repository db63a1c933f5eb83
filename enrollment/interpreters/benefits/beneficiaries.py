"""Who receives the life benefit, and in what shares."""

from dataclasses import dataclass, field
from decimal import Decimal

from enrollment.engine.markdown import escape
from enrollment.interpreters.grammar import (
    NEGATIONS,
    WHOLE,
    Ballot,
    Clause,
    Cue,
    Mood,
    Name,
    Term,
    Unit,
    find_names,
    percentages,
)
from policy.rules.terms import Benefit

from .answers import Heir, Slot
from .heirs import heirs_at
from .scene import Scene
from .splits import Portion, Rest, Split, divide
from .words import NOT_IN_A_NAME, Word

_GIVING = frozenset(
    [
        "gets",
        "goes",
        "receives",
        "receive",
        "takes",
        "leave",
        "leaving",
        "keep",
        "other",
        "it",
        "'s",
        "her",
        "his",
        "them",
        "to",
        "way",
        "percent",
        "percentage",
        "%",
    ]
)


@dataclass
class _Passage:
    """What has been said of one list of beneficiaries since the last correction."""

    items: list[Heir | Portion] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    excluded: list[Heir] = field(default_factory=list)


def read_beneficiaries(ballot: Ballot, scene: Scene) -> str:
    """Vote for a split. Returns what to ask the employee if there is not enough for one."""
    message = ballot.message
    names = {name.terms[0]: name for name in find_names(message, *NOT_IN_A_NAME)}
    clauses = [clause for clause in message.leaning(Mood.STATEMENT, Mood.OTHERS) if _gives(clause, names)]
    decided = [clause for clause in clauses if clause.mood in (Mood.DECISION, Mood.STATEMENT, Mood.OTHERS)]
    passages: dict[Slot, list[_Passage]] = {}
    slot, previous = Slot.CONTINGENTS if scene.is_naming_contingents else Slot.BENEFICIARIES, -1
    for clause in decided or clauses:
        slot = _list_meant(clause, message.clauses[previous + 1 : clause.index + 2], slot)
        own = passages.setdefault(slot, [_Passage()])
        since = message.clauses[previous + 1 : clause.index + 1]
        if own[-1].items and any(other.has(Cue.RETRACT, Cue.CANCEL) for other in since):
            own.append(_Passage())
        _collect(clause, own[-1], names, ballot, scene)
        previous = clause.index
    return next(filter(None, [_vote(slot, own, ballot, scene) for slot, own in passages.items()]), "")


def _gives(clause: Clause, names: dict[Term, Name]) -> bool:
    """Whether the clause hands out shares, and is not a remark that happens to name someone."""
    if clause.has(Cue.BECAUSE, Cue.HEARSAY) or any(not percentages(term) for term in clause.find(Cue.NUMBER)):
        return False
    if any(term[Word.BENEFIT] != Benefit.LIFE for term in clause.find(Word.BENEFIT)):
        return False
    if Word.BENEFIT in clause and not clause.has(Cue.PERSON, Cue.UNKNOWN, Word.ENTITY):
        return False
    has_share = clause.has(Cue.NUMBER, Cue.RATIO, Cue.FRACTION, Cue.EVENLY, Cue.ALL, Cue.REST, Word.SPLIT)
    if clause.mood in (Mood.STATEMENT, Mood.OTHERS):
        receives = clause.says("gets", "get", "goes", "go", "receives", "receive", "takes", "should be", "to have")
        is_named = clause.has(Word.BENEFICIARY, Word.CONTINGENT, Word.PRIMARY) and Cue.THEIR not in clause
        is_equation = (
            Cue.BE in clause
            and Cue.NUMBER in clause
            and any(t.number and t.number.unit is Unit.PERCENT for t in clause.terms)
        )
        is_listed = not clause.has_verb or (Cue.IT in clause and Cue.UNKNOWN not in clause and has_share)
        return (
            (receives and (has_share or Cue.NONE in clause or Cue.IT in clause)) or is_named or is_equation or is_listed
        )
    has_heir = clause.has(Cue.PERSON, Word.ENTITY) or any(t in names and names[t].is_marked for t in clause.terms)
    return has_share or has_heir or Cue.EACH in clause


def _list_meant(clause: Clause, around: list[Clause], current: Slot) -> Slot:
    """A label holds from its own clause on. It may also stand alone just before, as in "Backup: ..."."""
    labels = [other for other in around if other.index < clause.index and not other.has(Cue.PERSON)]
    for other in (clause, *reversed(labels)):
        if other.has(Word.CONTINGENT, Word.PRIMARY):
            other.use(Word.CONTINGENT, Word.PRIMARY, Word.BENEFICIARY)
            return Slot.CONTINGENTS if Word.CONTINGENT in other else Slot.BENEFICIARIES
    return current


def _collect(clause: Clause, passage: _Passage, names: dict[Term, Name], ballot: Ballot, scene: Scene) -> None:
    passage.clauses.append(clause)
    removes = (
        clause.has(Cue.DROP, Cue.OFF, Cue.NONE) or (Cue.NOT in clause and clause.chooses) or Cue.NOT in clause.terms[0]
    )
    for term in clause.terms:
        if term.used:
            continue
        before = clause.before(term)
        if heirs := heirs_at(term, clause, names, ballot.message, scene):
            lead = clause.before(before) if before.is_any(Cue.MY, Cue.FILLER) else before
            is_contrast = lead.is_any(Cue.NOT, Cue.INSTEAD_OF, Cue.EXCEPT, Cue.NO, Cue.FROM) or (
                lead.text in ("replace", "swap") and clause.says("with", "for")
            )
            is_contrast |= clause.after(term).text == "'s" and clause.says("to") and bool(term[Cue.PERSON])
            if is_contrast or (removes and not clause.has(Cue.NUMBER, Cue.RATIO, Cue.ALL)):
                passage.excluded += heirs
                clause.use(Cue.DROP, Cue.OFF, Cue.INSTEAD_OF, Cue.EXCEPT, *NEGATIONS)
            else:
                _add_heirs(passage, heirs)
        elif portions := _portions(term, clause):
            if before.is_any(Cue.FROM, Cue.INSTEAD_OF, Cue.NOT):
                before.used = True
            else:
                passage.items += portions
            term.used = True
        elif (
            term.text in _GIVING
            or term.is_any(Word.BENEFICIARY, Word.SPLIT, Cue.EACH, Cue.BOTH, Cue.EVENLY)
            or term[Word.BENEFIT] == Benefit.LIFE
            or (Cue.NUMBER in term and clause.after(term).is_any(Cue.PLURAL, Word.SPLIT))
        ):
            term.used = True


def _add_heirs(passage: _Passage, heirs: list[Heir]) -> None:
    """ "The kids, Sam and Riley" and "my wife, Morgan" name each person twice."""
    recent: list[Heir] = []
    for item in reversed(passage.items):
        if not isinstance(item, Heir):
            break
        recent.append(item)
    passage.items += [heir for heir in heirs if all(heir.name != other.name or not heir.name for other in recent)]


def _portions(term: Term, clause: Clause) -> list[Portion]:
    after = clause.after(term)
    if (
        after.is_any(Cue.PLURAL) and Cue.NUMBER in term and term.number and term.number.value < 10
    ) or after.text == "ways":
        return []
    if Cue.REST in term:
        return [] if after.is_any(Cue.NUMBER, Cue.FRACTION) else [Portion(Rest.REST, clause)]
    if Cue.ALL in term:
        is_count = (
            (term.text[-1] in "e3" and " " in term.text)
            or after.is_any(Cue.NUMBER, Cue.PERSON, Word.FAMILY)
            or Cue.EVENLY in clause
            or Cue.NUMBER in clause
        )
        term.used = True
        return [] if is_count else [Portion(WHOLE, clause)]
    if Cue.NUMBER in term and Cue.ALL in clause.before(term) and term.number and term.number.value < 10:
        term.used = True  # "all three"
        return []
    return [Portion(share, clause, each=_is_each(term, clause)) for share in percentages(term)]


def _is_each(term: Term, clause: Clause) -> bool:
    shares = [other for other in clause.terms if percentages(other)]
    return any(min(shares, key=lambda s: abs(s.start - each.start)) is term for each in clause.find(Cue.EACH))


def _vote(slot: Slot, passages: list[_Passage], ballot: Ballot, scene: Scene) -> str:
    clauses = [clause for passage in passages for clause in passage.clauses]
    items = [item for passage in passages for item in passage.items]
    if any(len(clause.unread) > 1 for clause in clauses) and not any(isinstance(i, Heir) and i.name for i in items):
        return ""
    if nameless := next((item for item in items if isinstance(item, Heir) and not item.name), None):
        is_clear = not any(clause.unread for clause in clauses)
        return (
            f"What is the full name of your {escape(nameless.called)}? Please give the shares again with it." * is_clear
        )

    standing: dict[Heir, Decimal] = dict(scene.shares(contingent=slot is Slot.CONTINGENTS))
    split = Split({}, sure=False)
    for number, passage in enumerate(passages):
        is_even = any(clause.has(Cue.EVENLY, Word.SPLIT) for clause in passage.clauses)
        is_mending = number > 0 or scene.split_was_refused
        adds = any(clause.says("add") or Cue.ALSO in clause for clause in passage.clauses) and bool(standing)
        split = divide(
            passage.items,
            standing,
            passage.excluded,
            is_even=is_even,
            is_mending=is_mending,
            adds=adds,
            is_sole=any(clause.has(Cue.ONLY, Cue.CHANGE) for clause in passage.clauses),
        )
        standing = split.shares
    if not split.shares:
        has_shares = (bool(items) or any(Cue.EVENLY in c for c in clauses)) and not any(c.unread for c in clauses)
        return "Who should get each share? Please give me the names with the percentages." * (
            has_shares and not scene.is_changing
        )

    is_plain = split.sure and not any(clause.unread for clause in clauses) and all(heir.sure for heir in split.shares)
    for clause in clauses:
        ballot.cast(slot, tuple(split.shares.items()), clause, sure=is_plain)
    return ""
