"""Who receives the life benefit, and in what shares."""

from enrollment.engine.markdown import escape
from enrollment.interpreters.grammar import (
    NEGATIONS,
    WHOLE,
    Ballot,
    Clause,
    Cue,
    Message,
    Mood,
    Name,
    Term,
    Unit,
    find_names,
    percentages,
    word_set,
)
from policy.rules.codes import Benefit

from .answers import Heir, Slot
from .heirs import heirs_at
from .scene import Scene
from .splits import Passage, Portion, Split, divide
from .tags import NOT_IN_A_NAME, Word

_SAID_OUTRIGHT = (Mood.DECISION, Mood.STATEMENT, Mood.OTHERS)
_SHARES = (Cue.NUMBER, Cue.RATIO, Cue.FRACTION, Cue.EVENLY, Cue.ALL, Cue.REST, Word.SPLIT)
_RECEIVES = word_set("gets get goes go receives receive takes take have let split share") | {"should be", "to have"}
_GIVING = _RECEIVES | word_set("leave leaving keep other 's her his them percent percentage %")
_REACH_OF_EACH = 3
_CONTRASTS = (Cue.NOT, Cue.NO, Cue.INSTEAD_OF, Cue.EXCEPT, Cue.FROM)


def read_beneficiaries(ballot: Ballot, scene: Scene) -> str:
    """Vote for a split. Returns what to ask the employee if there is not enough for one."""
    message = ballot.message
    names = {name.terms[0]: name for name in find_names(message, *NOT_IN_A_NAME)}
    clauses = [clause for clause in message.leaning(Mood.STATEMENT, Mood.OTHERS) if _gives(clause, names)]
    lists: dict[Slot, list[Passage]] = {}
    slot, done = Slot.CONTINGENTS if scene.is_naming_contingents else Slot.BENEFICIARIES, 0
    for clause in [clause for clause in clauses if clause.mood in _SAID_OUTRIGHT] or clauses:
        since, done = message.clauses[done : clause.index + 1], clause.index + 1
        slot = _list_meant(since) or slot
        passages = lists.setdefault(slot, [Passage()])
        if passages[-1].items and any(other.retracts for other in since):
            passages.append(Passage())
        _collect(clause, passages[-1], names, message, scene)
    labels = [c for passages in lists.values() for each in passages if not each.items for c in each.clauses]
    if len(lists) > 1 and any(Word.CONTINGENT in clause and not clause.has(*NEGATIONS) for clause in labels):
        return "Please give the primary and the contingent beneficiaries separately, each with their shares."
    problems = [_vote(slot, passages, ballot, scene) for slot, passages in lists.items()]
    return next(filter(None, problems), "")


def _gives(clause: Clause, names: dict[Term, Name]) -> bool:
    """Whether the clause hands out shares, and is not a remark that happens to name someone."""
    if clause.has(Cue.BECAUSE, Cue.HEARSAY) or not all(map(percentages, clause.find(Cue.NUMBER))):
        return False
    if Cue.RETRACT in clause and Cue.IT in clause and Cue.UNKNOWN in clause and not clause.has(*_SHARES):
        return False  # "wait, that leaves Jo out"
    benefits = {term[Word.BENEFIT] for term in clause.find(Word.BENEFIT)}
    if benefits and not (benefits == {Benefit.LIFE} and clause.has(Cue.PERSON, Cue.UNKNOWN, Word.ENTITY)):
        return False
    if clause.mood not in (Mood.STATEMENT, Mood.OTHERS):
        own = [names[term] for term in clause.terms if term in names and (names[term].is_marked or names[term].is_full)]
        has_name = any(name.is_marked or len(name.terms) == len(clause.terms) for name in own)
        return has_name or clause.has(Cue.PERSON, Word.ENTITY, Cue.EACH, *_SHARES)
    receives = clause.says(*_RECEIVES) and clause.has(Cue.NONE, Cue.IT, *_SHARES)  # "Jo gets half"
    is_named = clause.has(Word.BENEFICIARY, Word.CONTINGENT, Word.PRIMARY) and Cue.THEIR not in clause
    has_percentage = Cue.FRACTION in clause or any(term.is_in(Unit.PERCENT) for term in clause.terms)
    is_equated = Cue.BE in clause and has_percentage  # "Jo is 50%"
    is_announced = Cue.IT in clause and Cue.UNKNOWN not in clause and clause.has(*_SHARES)  # "it's 50/50"
    is_listed = not clause.has_verb and (clause.has(*_SHARES) or not _remarks_on_someone(clause))
    return receives or is_named or is_equated or is_announced or is_listed


def _remarks_on_someone(clause: Clause) -> bool:
    """ "Jo's rich", "Jo agrees": a known person, then a word that may be a verb."""
    following = (clause.after(term) for term in clause.terms if term[Cue.PERSON])
    return any(term.text == "'s" or (Cue.UNKNOWN in term and not term.is_capitalised) for term in following)


def _list_meant(clauses: list[Clause]) -> Slot | None:
    """A label holds from its own clause on. It may also stand alone just before, as in "Backup: ..."."""
    for clause in reversed(clauses):
        if clause.has(Word.CONTINGENT, Word.PRIMARY) and (clause is clauses[-1] or Cue.PERSON not in clause):
            clause.use(Word.CONTINGENT, Word.PRIMARY, Word.BENEFICIARY)
            return Slot.CONTINGENTS if Word.CONTINGENT in clause else Slot.BENEFICIARIES
    return None


def _collect(clause: Clause, passage: Passage, names: dict[Term, Name], message: Message, scene: Scene) -> None:
    passage.clauses.append(clause)
    for term in clause.terms:
        if term.used:
            continue
        if heirs := heirs_at(term, clause, names, message, scene):
            if _is_left_out(term, clause):
                passage.excluded += heirs
                clause.use(Cue.DROP, Cue.OFF, Cue.INSTEAD_OF, Cue.EXCEPT, *NEGATIONS)
            else:
                passage.name(heirs)
        elif _is_a_count(term, clause):
            term.used = True
        elif portions := _portions(term, clause):
            is_the_old_share = clause.before(term).is_any(Cue.FROM, Cue.INSTEAD_OF, Cue.NOT)
            passage.items += [] if is_the_old_share else portions
            passage.denies_a_share |= is_the_old_share and Cue.NOT in clause.before(term)
            clause.before(term).used |= is_the_old_share
            term.used = True
        else:
            is_glue = term.is_any(Word.BENEFICIARY, Word.BENEFIT, Word.SPLIT, Cue.EACH, Cue.BOTH, Cue.EVENLY)
            term.used = is_glue or term.text in _GIVING


def _is_left_out(term: Term, clause: Clause) -> bool:
    """ "Not Sam", "instead of Sam", "replace Sam with...", "give Sam's share to...", "nothing for Sam"."""
    lead = clause.before(term, 2 if clause.before(term).is_any(Cue.MY, Cue.FILLER) else 1)
    is_replaced = (
        lead.text in ("replace", "swap", "change")
        and clause.after(term).text in ("with", "for", "to")
        and Cue.NUMBER not in clause
    )
    gives_up_share = bool(term[Cue.PERSON]) and clause.after(term).text == "'s" and clause.says("to")
    is_negated = Cue.NOT in clause and (clause.chooses or Cue.NOT in clause.terms[0])
    is_removed = (is_negated or clause.has(Cue.DROP, Cue.OFF, Cue.NONE)) and not clause.has(
        Cue.NUMBER, Cue.RATIO, Cue.ALL
    )
    return lead.is_any(*_CONTRASTS) or is_replaced or gives_up_share or is_removed


def _is_a_count(term: Term, clause: Clause) -> bool:
    """ "My 2 kids", "three ways", "all three", "all 100%" and "the remaining 40" give no share of their own."""
    after = clause.after(term)
    if Cue.ALL in term:
        counts_people = term.text.endswith(("three", "3")) or after.is_any(Cue.PERSON, Word.FAMILY)
        return counts_people or clause.has(Cue.EVENLY, Cue.NUMBER)
    if Cue.REST in term:
        return after.is_any(Cue.NUMBER, Cue.FRACTION)
    is_small = term.is_in(Unit.PLAIN) and term.number is not None and term.number.value < 10
    return is_small and (Cue.PLURAL in after or after.text == "ways" or Cue.ALL in clause.before(term))


def _portions(term: Term, clause: Clause) -> list[Portion]:
    if term.is_any(Cue.REST, Cue.ALL):
        return [Portion(None if Cue.REST in term else WHOLE, clause)]
    return [Portion(share, clause, each=_is_each(term, clause)) for share in percentages(term)]


def _is_each(term: Term, clause: Clause) -> bool:
    """ "20 each" and "20 to each child", or "each kid gets 20" where no share comes just before the "each"."""
    if Cue.EACH not in clause:
        return False
    following = clause.after(term, 2 if Cue.PREPOSITION in clause.after(term) else 1)
    for distance in range(1, _REACH_OF_EACH + 1):
        if Cue.EACH in (each := clause.before(term, distance)):
            is_taken = percentages(clause.before(each, 2 if Cue.PREPOSITION in clause.before(each) else 1))
            return not is_taken or Cue.EACH in following
    return Cue.EACH in following


def _vote(slot: Slot, passages: list[Passage], ballot: Ballot, scene: Scene) -> str:
    clauses = [clause for passage in passages for clause in passage.clauses]
    items = [item for passage in passages for item in passage.items]
    if nameless := [item.called for item in items if isinstance(item, Heir) and not item.name]:
        ask = f"What is the full name of your {escape(nameless[0])}? Please give the shares again with it."
        return "" if any(clause.unread for clause in clauses) else ask

    split = Split(scene.shares(contingent=slot is Slot.CONTINGENTS), sure=False)
    for number, passage in enumerate(passages):
        split = divide(passage, split.shares, is_mending=number > 0 or scene.split_was_refused)
    is_read = not any(clause.unread for clause in clauses)
    if not split.shares:
        has_shares = bool(items) or any(Cue.EVENLY in clause for clause in clauses)
        ask = "Who should get each share? Please give me the names with the percentages."
        return ask if has_shares and is_read and not scene.is_changing else ""
    sure = split.sure and is_read and all(heir.sure for heir in split.shares)
    sure &= not any(Cue.NO in clause and Cue.YES in clause for clause in clauses)  # "Jo no Sam yes"
    # Stated percentages check themselves by their total. An even split has nothing to show who was left out.
    if passages[-1].has(Cue.EVENLY, Word.SPLIT):
        sure &= not ballot.message.has_unread_item(clauses) and _is_one_list(passages[-1])
    sure &= not any(
        Word.CONTINGENT in term for clause in ballot.message.leaning(Mood.STATEMENT) for term in clause.unread
    )
    is_worth_offering = sure or sum(split.shares.values()) == WHOLE
    for clause in clauses if is_worth_offering else ():
        ballot.cast(slot, tuple(split.shares.items()), clause, sure=sure)
    return ""


def _is_one_list(passage: Passage) -> bool:
    """A name with no share, in a sentence of its own or after "sorry", may be there for another reason."""
    naming = [clause for clause in passage.clauses if Cue.PERSON in clause and not clause.has(*NEGATIONS, Cue.DROP)]
    bare = [clause for clause in naming if not clause.has(Cue.NUMBER, Cue.FRACTION, Cue.RATIO, Cue.ALL)]
    is_apology = any(clause.says("sorry") and len(clause.terms) == 2 for clause in bare)
    return len({clause.sentence for clause in bare}) <= 1 and not is_apology
