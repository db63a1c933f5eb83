"""Beneficiaries and their shares."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import LONGEST_NAME, ReadingContext, Unusable
from enrollment.guide.reader.everyday import NOT_IN_A_NAME, Word
from enrollment.guide.reader.household import members_meant
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.tools.elections import NameBeneficiaries, ShareGiven
from enrollment.interpreters.grammar import (
    NEGATIONS,
    WHOLE,
    Clause,
    Cue,
    Mood,
    Name,
    Term,
    Unit,
    at,
    find_names,
    percentages,
    use,
)

_EXCLUDING = (*NEGATIONS, Cue.EXCEPT, Cue.DROP, Cue.OFF, Cue.INSTEAD_OF)


@dataclass
class _Item:
    """Some people, or one share. A share with no percentage is what is left."""

    clause: Clause
    terms: list[Term]
    people: list[ShareGiven] = field(default_factory=list)
    percent: Decimal | None = None
    sure: bool = True


def is_about_beneficiaries(context: ReadingContext) -> bool:
    message = context.message
    if message.has(Word.BENEFICIARY, Word.CONTINGENT):
        return True
    if context.is_at(BeneficiaryState):
        return not message.has(Word.BORN)
    if not message.has(Cue.PERSON, Word.ENTITY) or Cue.DATE in message:
        return False
    shares = [
        term for term in message.terms if term.is_in(Unit.PERCENT) or term.is_any(Cue.FRACTION, Cue.EVENLY, Cue.RATIO)
    ]
    has_numbers = sum(0 < share <= WHOLE for term in message.terms for share in percentages(term)) > 1
    may_change = context.is_changing or isinstance(context.last_call, NameBeneficiaries)
    return bool(shares) or (
        may_change and bool(context.elections.beneficiaries) and (has_numbers or Cue.ALL in message)
    )


def read_beneficiaries(context: ReadingContext) -> None:
    state = context.flow.state(BeneficiaryState)
    names = {name.terms[0]: name for name in find_names(context.message, *NOT_IN_A_NAME)}
    lists: dict[bool, list[list[_Item]]] = {False: [[]], True: [[]]}
    is_contingent = bool(state.refused) and state.refused_is_contingent
    for clause in context.message.in_mood(Mood.DECISION, Mood.MUSING, Mood.STATEMENT, Mood.OTHERS):
        items = _items(clause, names, context)
        has_share = any(not each.people for each in items)
        # "My wife, then the kids" names a second line, and no shares.
        is_next_in_line = clause.terms[0].text == "then" and not has_share and any(lists[False])
        if (
            Word.CONTINGENT in clause
            and not items
            and any(lists[False])
            and not clause.says("and", ":")
            and clause.has(Cue.IT)
        ):
            lists[True], lists[False] = lists[False], [[]]
        is_contingent = (is_contingent or Word.CONTINGENT in clause or is_next_in_line) and not clause.says("primary")
        is_full = sum(each.percent or 0 for each in lists[is_contingent][-1]) == WHOLE and has_share
        if (clause.retracts or (is_full and clause.sentence > lists[is_contingent][-1][-1].clause.sentence)) and lists[
            is_contingent
        ][-1]:
            lists[is_contingent].append([])
        words = [term for term in clause.unread if not any(term in each.terms for each in items)]
        is_a_remark = not has_share and (clause.mood is not Mood.DECISION or any(Cue.UNKNOWN in each for each in words))
        # "Morgan's policy has me at 100%" and "Sam's share" are about something else, or need arithmetic.
        is_a_remark |= Cue.US in clause or any(
            clause.after(term).text == "'s" and term is not clause.terms[-2] for term in clause.find(Cue.PERSON)
        )
        moves_a_share = (
            clause.mood is Mood.DECISION and (clause.says("'s", "swap") or Cue.FROM in clause) and is_a_remark
        )
        if moves_a_share or clause.says("mostly", "swap"):
            return
        if Cue.HEARSAY not in clause and not clause.has(*_EXCLUDING) and not is_a_remark:
            lists[is_contingent][-1] += items
    for contingent, attempts in lists.items():
        if items := _last_attempt([each for each in attempts if each]):
            _vote(items, contingent, context)


def _items(clause: Clause, names: dict[Term, Name], context: ReadingContext) -> list[_Item]:
    items: list[_Item] = []
    for term in clause.terms:
        if term.used or any(term in each.terms for each in items[-1:]):
            continue
        if shares := percentages(term) or ((WHOLE / 2,) if term.text == "other half" else ()):
            items += [_Item(clause, [term], percent=share) for share in shares]
        elif Cue.REST in term or (Cue.ALL in term and not clause.has(Cue.NUMBER, Cue.EVENLY)):
            items.append(_Item(clause, [term]))
        elif item := _person(term, names.get(term), clause, context):
            items.append(item)
    # In "my two kids" and "the remaining half", two words give one thing.
    return [
        each
        for each, following in zip(items, [*items[1:], None], strict=False)
        if not (
            following
            and not each.people
            and clause.after(each.terms[-1]) is following.terms[0]
            and _is_only_a_lead(each, following, context)
        )
    ]


def _is_only_a_lead(item: _Item, following: _Item, context: ReadingContext) -> bool:
    is_a_count = Cue.PLURAL in following.terms[0] and item.percent == len(following.people)
    if is_a_count:
        context.fill(Slot.COUNT, item.terms)
    elif is_a_lead := Cue.REST in item.terms[0] and not following.people:
        context.fill(Slot.SHARE, item.terms)
    return is_a_count or is_a_lead


def _person(term: Term, name: Name | None, clause: Clause, context: ReadingContext) -> _Item | None:
    terms, employee = context.message.terms, context.flow.context.employee
    index = terms.index(term)
    known = term.values(Cue.PERSON)
    if len(known) == 1 and not (name and len(name.terms) > 1 and name.is_marked):
        return _Item(clause, [term], [ShareGiven(name=known[0])], sure=not term.mended)
    if term.text == "estate" and Cue.MY in clause.before(term):
        return _Item(clause, [term], [ShareGiven(name=f"Estate of {employee.name}", relationship="estate")])
    if Cue.RELATIVE in term:
        following = at(terms, index + 1 + (at(terms, index + 1).text in (",", ":")))
        preceding = at(terms, index - 1 - (Cue.COMMA in at(terms, index - 1)))
        members = members_meant(term, context)
        if Cue.EACH in clause.before(term) and not members:
            members = [
                each.name for each in context.household.people if each.is_child and term[Cue.RELATIVE] == "child"
            ]
        is_new_name = Cue.UNKNOWN in following and (following.is_capitalised or not members)
        is_described = (
            is_new_name
            or (following[Cue.PERSON] in members and Cue.PLURAL not in term)
            or (Cue.ALSO_A_NAME in following and following.is_capitalised)
        )
        if is_described or (
            Cue.COMMA in at(terms, index - 1)
            and Cue.COMMA in at(terms, index + 1)
            and (preceding[Cue.PERSON] or preceding.is_capitalised)
        ):
            context.fill(Slot.RELATIVE, [term])
            return None
        if not members and following[Cue.PERSON]:
            context.fill(Slot.RELATIVE, [term])
        elif not members and clause.mood is Mood.DECISION and not clause.has(*_EXCLUDING):
            raise Unusable(f"I haven't saved that yet. What is the full name of your {escape(term.text)}?")
        return _Item(clause, [term], [ShareGiven(name=each) for each in members]) if members else None
    if name is None:
        return None
    relative = next(
        (each for each in reversed(terms[max(index - 2, 0) : index]) if context.slots.get(each) is Slot.RELATIVE), None
    )
    own = list(name.terms)
    while (following := at(terms, index + len(own))).is_capitalised and following.is_any(Word.ENTITY, Word.FAMILY):
        own.append(following)
    is_mid_sentence = index > 0 and Cue.STOP not in terms[index - 1]
    is_beside_a_share = any(
        percentages(each) for each in (at(terms, index + len(own)), at(terms, index - 1), at(terms, index - 2))
    )
    if not (
        relative
        or (name.is_marked and (name.is_full or len(own) > 1 or is_mid_sentence or is_beside_a_share))
        or (name.is_full and is_beside_a_share and len(own) < 4)
    ):
        return None
    text = context.message.quote(own[0], own[-1]) if len(own) > len(name.terms) else name.text
    relationship = own[-1].text if Word.ENTITY in own[-1] else relative.text.removesuffix("s") if relative else None
    is_plain = len(text.split()) > 1 and (name.is_marked or relative is not None)
    return _Item(clause, own, [ShareGiven(name=text[:LONGEST_NAME], relationship=relationship)], sure=is_plain)


def _last_attempt(attempts: list[list[_Item]]) -> list[_Item]:
    """A correction that gives only shares, or only people, keeps the other half of what it corrects."""
    items = attempts[0] if attempts else []
    for attempt in attempts[1:]:
        people, shares = ([each for each in attempt if bool(each.people) is kind] for kind in (True, False))
        places = [index for index, each in enumerate(items) if bool(each.people) is bool(people)]
        if not shares and len(places) != len(attempt):
            return []  # "80 Morgan, 20 Sam, I mean Riley"
        if (people and shares) or len(places) != len(attempt):
            items = attempt
        else:
            replacements = dict(zip(places, attempt, strict=True))
            items = [replacements.get(index, each) for index, each in enumerate(items)]
    return items


def _pair(items: list[_Item], context: ReadingContext) -> tuple[list[ShareGiven], bool] | None:
    """Each run of people goes with the run of shares beside it, on whichever side the sentence put it."""
    runs = [list(run) for _, run in groupby(items, key=lambda each: bool(each.people))]
    says_each, says_evenly = Cue.EACH in context.message, context.message.has(Cue.EVENLY, Word.SPLIT)
    given: list[ShareGiven] = []
    sure = True
    while runs:
        first, second = runs.pop(0), runs.pop(0) if runs else []
        # "Morgan 60, 40 to Sam" turns around in the middle of a run.
        size = (
            len(first)
            if len(second) >= len(first)
            and not (first[0].people and says_each and len(second) > 1 and second[0].clause is not second[1].clause)
            else 1
        )
        if first[0].people and len(second) > size and runs:
            second, rest = second[:size], second[size:]
            runs.insert(0, rest)
        elif (
            not first[0].people
            and runs
            and len(second) > len(first)
            and second[-1].clause is runs[0][0].clause
            and second[-1].clause is not first[0].clause
        ):
            second, rest = second[:-1], second[-1:]
            runs.insert(0, rest)
        groups, shares = (first, second) if first[0].people else (second, first)
        people = [person for each in groups for person in each.people]
        percents = [each.percent for each in shares]
        if not people:
            return None
        if len(percents) <= 1 and len(people) > 1:
            percent = percents[0] if percents else None
            is_split = percent is not None and not says_each
            percents = [round(percent / len(people), 2) if percent and is_split else percent] * len(people)
            sure &= says_evenly or (says_each and percent is not None)
        elif not percents:
            percents = [None]
            sure &= not given
        if len(percents) != len(people):
            return None
        given += [each.model_copy(update={"percent": percent}) for each, percent in zip(people, percents, strict=True)]
    return given, sure


def _vote(items: list[_Item], contingent: bool, context: ReadingContext) -> None:
    state, message = context.flow.state(BeneficiaryState), context.message
    refused = state.refused if state.refused_is_contingent == contingent else ()
    earlier = refused or (state.contingent if contingent else state.primary)
    if not any(each.people for each in items) and len(items) == len(earlier) > 1:  # "75/25"
        known = [ShareGiven(name=each.name) for each in earlier]
        items = [_Item(items[0].clause, [], known, sure=bool(refused)), *items]
    if not (paired := _pair(items, context)):
        return
    given, sure = paired
    stated = [each.percent for each in given if each.percent is not None]
    if len(stated) == len(given) and len(set(stated)) == 1 and 0 < abs(WHOLE - sum(stated)) < Decimal("0.1"):
        given = [each.model_copy(update={"percent": None}) for each in given]  # thirds, which the step rounds
    names, adds = [each.name for each in given], False
    if earlier and len(stated) == len(given) and sum(stated) < WHOLE - 1:
        adds = bool(refused) and (
            message.says("other", "another", "more") or all(each.name not in names for each in earlier)
        )
        kept = [ShareGiven(name=each.name, percent=each.percent) for each in earlier if each.name not in names]
        if not adds and sum(stated) + sum(each.percent or 0 for each in kept) == WHOLE:
            given, sure = [*given, *kept], sure and bool(refused)
    elif earlier and not stated:
        adds = bool(refused) and Cue.REST in message
        sure &= adds or len(given) > 1 or message.has(Cue.ALL, Cue.ONLY)
    elif not stated and len(given) == 1:
        sure &= Cue.REST not in message
    if len(set(names)) < len(names):
        return

    for item in items:
        context.fill(Slot.PEOPLE if item.people else Slot.SHARE, item.terms)
    for clause in message.clauses:
        clause.use(Word.BENEFICIARY, Word.CONTINGENT, Word.SPLIT, Word.LABEL, Cue.EVENLY, Cue.EACH, Cue.ALL)
    call = NameBeneficiaries(shares=given, contingent=contingent or None, add_to_refused=adds or None)
    sure &= all(each.sure for each in items)
    for clause in dict.fromkeys(each.clause for each in items):
        use(term for term in clause.terms if term.text in ("gets", "goes", "life", "'s", "have", "receive", "stays"))
        is_supposed = not all(each.sure for each in items) or not stated
        if not (is_supposed and any(term.is_any(Cue.UNKNOWN, Cue.MORE) for term in clause.unread)):
            context.ballot.cast((NameBeneficiaries, contingent), call, clause, sure=sure)
