"""Beneficiaries and their shares."""

from decimal import Decimal
from itertools import groupby

from enrollment.guide.reader.beneficiary_names import Item, find_items
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import NOT_IN_A_NAME, Word
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.tools.elections import NameBeneficiaries, ShareGiven
from enrollment.interpreters.grammar import NEGATIONS, WHOLE, Clause, Cue, Mood, Unit, at, find_names, percentages, use

_EXCLUDING = (*NEGATIONS, Cue.EXCEPT, Cue.DROP, Cue.OFF, Cue.INSTEAD_OF, Cue.HEARSAY)
_GIVING = ("gets", "goes", "leave", "life", "'s", "have", "receive", "stays")
_ROUNDING = Decimal("0.1")


def is_about_beneficiaries(context: ReadingContext) -> bool:
    message, terms = context.message, context.message.terms
    if message.has(Word.BENEFICIARY, Word.CONTINGENT):
        return True
    if context.is_at(BeneficiaryState):
        return Word.BORN not in message
    if not message.has(Cue.PERSON, Word.ENTITY) or Cue.DATE in message:
        return False
    gives_all = any(Cue.ALL in term and at(terms, n + 1).text == "to" for n, term in enumerate(terms))
    has_shares = message.has(Cue.FRACTION, Cue.EVENLY, Cue.RATIO) or any(term.is_in(Unit.PERCENT) for term in terms)
    has_numbers = sum(0 < share <= WHOLE for term in terms for share in percentages(term)) > 1
    may_change = context.is_changing or isinstance(context.last_call, NameBeneficiaries)
    return gives_all or has_shares or (may_change and has_numbers and bool(context.elections.beneficiaries))


def read_beneficiaries(context: ReadingContext) -> None:
    state = context.flow.state(BeneficiaryState)
    names = {name.terms[0]: name for name in find_names(context.message, *NOT_IN_A_NAME)}
    # By whether they are contingent: each attempt at the split, of which a later one corrects an earlier.
    attempts: dict[bool, list[list[Item]]] = {False: [[]], True: [[]]}
    is_contingent = bool(state.refused) and state.refused_is_contingent
    for clause in context.message.in_mood(Mood.DECISION, Mood.MUSING, Mood.STATEMENT, Mood.OTHERS):
        items = find_items(clause, names, context)
        has_share = any(not each.people for each in items)
        if clause.says("mostly", "swap") or (clause.mood is Mood.DECISION and _has_a_possessive(clause)):
            return  # "give Sam's share to Riley" takes arithmetic, and the form is safer
        if Word.CONTINGENT in clause and Cue.IT in clause and not items:  # "that's the contingent one"
            attempts = {False: [[]], True: attempts[False]}
        is_next_in_line = clause.terms[0].text == "then" and not has_share and any(attempts[False])
        is_contingent = (is_contingent or Word.CONTINGENT in clause or is_next_in_line) and not clause.says("primary")
        last = attempts[is_contingent][-1]
        is_full = sum(each.percent or 0 for each in last) == WHOLE
        if last and (clause.retracts or (is_full and has_share and clause.sentence > last[-1].clause.sentence)):
            attempts[is_contingent].append([])
        if not clause.has(*_EXCLUDING) and not _is_a_remark(clause, items, has_share=has_share):
            attempts[is_contingent][-1] += items
    for contingent, own in attempts.items():
        if items := _last_attempt([each for each in own if each]):
            _vote(items, context, contingent=contingent)


def _has_a_possessive(clause: Clause) -> bool:
    return any(clause.after(term).text == "'s" and term is not clause.terms[-2] for term in clause.find(Cue.PERSON))


def _is_a_remark(clause: Clause, items: list[Item], *, has_share: bool) -> bool:
    """ "Morgan agrees", "Morgan's policy has me at 100%"."""
    is_wordy = any(Cue.UNKNOWN in term and all(term not in each.terms for each in items) for term in clause.unread)
    is_aside = not has_share and (clause.mood is not Mood.DECISION or is_wordy)
    return is_aside or Cue.US in clause or _has_a_possessive(clause)


def _last_attempt(attempts: list[list[Item]]) -> list[Item]:
    """A correction that gives only shares, or only people, keeps the other half of what it corrects."""
    items = attempts[0] if attempts else []
    for attempt in attempts[1:]:
        kinds = {bool(each.people) for each in attempt}
        places = [index for index, each in enumerate(items) if bool(each.people) in kinds]
        if len(kinds) == 2:
            items = attempt
        elif len(places) == len(attempt):
            replacements = dict(zip(places, attempt, strict=True))
            items = [replacements.get(index, each) for index, each in enumerate(items)]
        else:
            items = []  # "80 Morgan, 20 Sam, I mean Riley"
    return items


def _pairs(items: list[Item]) -> list[tuple[list[Item], list[Item]]]:
    """Each run of people with the run of shares beside it, on whichever side the sentence put that."""
    runs, pairs = [list(run) for _, run in groupby(items, key=lambda each: bool(each.people))], []
    while runs:
        first, second = runs.pop(0), runs.pop(0) if runs else []
        # "Morgan 60, 40 to Sam" turns around in the middle of a run.
        if runs and first[0].people and len(second) > 1:
            size = len(first) if len(second) > len(first) else 1
            second, runs = second[:size], [second[size:], *runs]
        elif runs and len(second) > len(first) and first[0].clause is not second[-1].clause is runs[0][0].clause:
            second, runs = second[:-1], [second[-1:], *runs]
        pairs.append((first, second) if first[0].people else (second, first))
    return pairs


def _shares(items: list[Item], context: ReadingContext) -> tuple[list[ShareGiven], bool]:
    """Nobody, if the people and the shares cannot be matched; and whether nothing had to be supposed."""
    says_each, says_evenly = Cue.EACH in context.message, context.message.has(Cue.EVENLY, Word.SPLIT)
    given: list[ShareGiven] = []
    sure = all(each.sure for each in items)
    for groups, shares in _pairs(items):
        people = [person for each in groups for person in each.people]
        percents = [each.percent for each in shares] or [None]
        sure &= bool(shares) or not given
        if len(percents) == 1 < len(people):
            percent = percents[0]
            percents = [round(percent / len(people), 2) if percent and not says_each else percent] * len(people)
            sure &= says_evenly or (says_each and percent is not None)
        if len(percents) != len(people):
            return [], False
        given += [each.model_copy(update={"percent": percent}) for each, percent in zip(people, percents, strict=True)]
    stated = {each.percent for each in given}
    if len(stated) == 1 and 0 < abs(WHOLE - (stated.pop() or 0) * len(given)) < _ROUNDING:
        given = [each.model_copy(update={"percent": None}) for each in given]  # thirds, which the step rounds
    return given, sure


def _vote(items: list[Item], context: ReadingContext, *, contingent: bool) -> None:
    state, message = context.flow.state(BeneficiaryState), context.message
    refused = state.refused if state.refused_is_contingent == contingent else ()
    earlier = refused or (state.contingent if contingent else state.primary)
    if not any(each.people for each in items) and len(items) == len(earlier) > 1:  # "75/25"
        known = [ShareGiven(name=each.name) for each in earlier]
        items = [Item(items[0].clause, [], known, sure=bool(refused)), *items]
    given, sure = _shares(items, context)
    names, stated = {each.name for each in given}, [each.percent for each in given if each.percent is not None]
    if not given or len(names) < len(given):
        return

    adds = False
    if earlier and len(stated) == len(given) and sum(stated) < WHOLE:
        kept = [ShareGiven(name=each.name, percent=each.percent) for each in earlier if each.name not in names]
        adds = bool(refused) and (message.says("other", "another", "more") or len(kept) == len(earlier))
        if not adds and sum(stated) + sum(each.percent or 0 for each in kept) == WHOLE:
            given, sure = [*given, *kept], sure and bool(refused)
    elif not stated:
        if earlier and not refused and message.says("a", "add"):
            return  # "make Riley a beneficiary" does not say whose share to cut
        adds = bool(refused) and Cue.REST in message
        # One name alone may be someone to add, and a stranger's may be no name at all.
        is_first_choice = not earlier and Cue.REST not in message and not names.isdisjoint(context.people)
        sure &= adds or is_first_choice or len(given) > 1 or message.has(Cue.ALL, Cue.ONLY, Word.ENTITY)

    for item in items:
        context.fill(Slot.RECIPIENT if item.people else Slot.SHARE, item.terms)
    for clause in message.clauses:
        clause.use(Word.BENEFICIARY, Word.CONTINGENT, Word.SPLIT, Word.LABEL, Cue.EVENLY, Cue.EACH, Cue.ALL)
    call = NameBeneficiaries(shares=given, contingent=contingent or None, add_to_refused=adds or None)
    is_supposed = not stated or not all(each.sure for each in items)
    for clause in dict.fromkeys(each.clause for each in items):
        use(term for term in clause.terms if term.text in _GIVING)
        if not (is_supposed and any(term.is_any(Cue.UNKNOWN, Cue.MORE) for term in clause.unread)):
            context.ballot.cast((NameBeneficiaries, contingent), call, clause, sure=sure)
