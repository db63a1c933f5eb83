"""Beneficiaries and their shares."""

from decimal import Decimal
from difflib import get_close_matches
from itertools import groupby

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import ReadingContext, Unusable
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import kind_of, members_meant, names_a_group
from enrollment.guide.states import BeneficiaryState
from enrollment.guide.tools.elections import NameBeneficiaries, ShareGiven
from enrollment.interpreters.grammar import WHOLE, Clause, Cue, Relation, Term, Unit, percentages

#: Some people, or one share. A share with no percentage is what is left.
Item = list[ShareGiven] | Decimal | None
_ROUNDING, _NEARLY = Decimal("0.1"), 0.8


def is_about_beneficiaries(context: ReadingContext) -> bool:
    message = context.message
    if Word.BORN in message or any(Word.SHARE not in term for term in message.find(Cue.DATE)):
        return False
    gives_all = any(message.after(term).text == "to" for term in message.find(Cue.ALL))
    shares = [share for term in message.find(Word.SHARE) for share in percentages(term)]
    has_shares = (
        sum(shares) == WHOLE or Cue.FRACTION in message or any(term.is_in(Unit.PERCENT) for term in message.terms)
    )
    has_shares |= len(shares) > 1 and Cue.EACH in message and not message.has(Word.MEANING, Cue.PERIOD)
    is_a_split = message.has(Cue.PERSON, Word.ENTITY) and (gives_all or has_shares or Cue.EVENLY in message)
    return is_a_split or message.has(Word.BENEFICIARY, Word.CONTINGENT) or context.is_at(BeneficiaryState)


def name_beneficiaries(said: Clause, context: ReadingContext, *, contingent: bool = False) -> None:
    state, message = context.split, context.message
    # "Jo and the kids equally" may give Jo half. With a share or a role it may be two lists.
    is_mixed = {Cue.EVENLY, Cue.PLURAL} <= said.tags and len(said.find(Cue.PERSON)) > 1 and Cue.REST not in said
    context.is_in_doubt |= is_mixed
    has_one_share = len(said.find(Word.SHARE, Cue.ALL)) == 1 or said.says("half and half")
    may_be_two_lists = said.says("primary") or is_mixed or {Cue.ALL, Cue.EVENLY} <= said.tags
    if (is_mixed and has_one_share) or (Word.CONTINGENT in said and may_be_two_lists):
        return
    is_labelled = message.has(Word.BENEFICIARY, Word.CONTINGENT) or message.says("primary")
    contingent = _names_backups(said, context, is_labelled=is_labelled, contingent=contingent)
    refused = state.refused if state.refused_is_contingent == contingent else ()
    earlier = refused or (state.contingent if contingent else state.primary)
    items = [item for term in said.terms for item in _items(term, said, context)]
    if len(items) == len(refused) > 1 and not any(isinstance(each, list) for each in items):  # "75/25"
        items.insert(0, [ShareGiven(name=each.name) for each in refused])
    given, sure = _paired(items, said)
    names, stated = {each.name for each in given}, [each.percent for each in given if each.percent is not None]
    if items.count(None) > 1:
        return  # "all to Sam, all to Riley"
    last_year = context.flow.last_year()
    had_some = bool(earlier or (last_year and last_year.beneficiaries and not contingent))
    joins = said.says("a", "add") or message.says("same")
    if not given or len(names) < len(given) or (had_some and joins and not (refused or stated)):
        return  # "make Riley a beneficiary" does not say whose share to cut

    if Cue.REST in said and not (refused or stated):
        return  # the rest of what?
    known = {each.name for each in (*context.household.people, *earlier)}
    if lone := next((x.name for x in given if not (" " in x.name or x.relationship or x.name in known)), None):
        if stated or Cue.ALL in said:
            raise Unusable(f"I don't know who “{escape(lone)}” is. Please give the full name, or use the form.")
        return

    adds = bool(refused) and not stated and Cue.REST in said
    is_short = 0 < sum(each.percent or 0 for each in refused) < WHOLE and names.isdisjoint(x.name for x in refused)
    starts_again = Cue.RETRACT in message and not message.goes_on
    if is_short and not (stated or adds or said.has(Cue.ALL, Cue.ONLY) or starts_again):
        adds = context.is_in_doubt = True  # they were asked who gets the other part
    if earlier and len(stated) == len(given) and sum(stated) < WHOLE:
        kept = [ShareGiven(name=each.name, percent=each.percent) for each in earlier if each.name not in names]
        adds = bool(refused) and (said.says("other", "another", "more") or len(kept) == len(earlier))
        context.is_in_doubt |= adds and starts_again  # "sorry, Sam 50" may be in place of Jo's 50
        if not adds and sum(stated) + sum(each.percent or 0 for each in kept) == WHOLE:
            given, sure = [*given, *kept], sure and bool(refused)
    elif not stated:
        # One name alone may be someone to add, and a stranger's may be no name at all.
        is_first_choice = not had_some and Cue.REST not in said and Word.ANY_NAME not in said
        sure &= adds or is_labelled or not context.last_turn.stalled or bool(refused)
        sure &= adds or is_first_choice or len(given) > 1 or said.has(Cue.ALL, Cue.ONLY)
    cuts_someone = not adds and any(each.name not in {share.name for share in given} for each in earlier)
    # Unless they say that it is a change of beneficiaries, it cuts nobody out and answers no other question.
    has_no_list = not (earlier or is_labelled or Cue.YES in message)
    if message.goes_on and not stated and (cuts_someone or has_no_list):
        return  # "and Riley" adds to a list, which may be another one
    corrects = Cue.RETRACT in message and (bool(refused) or not context.last_turn.stalled)
    is_announced = (is_labelled or corrects or Cue.CHANGE in message) and not (message.goes_on or Cue.ALSO in message)
    follows_a_question = context.last_turn.stalled and not refused and not context.is_at(BeneficiaryState)
    is_elsewhere = earlier and (context.asked or follows_a_question)
    sure &= is_announced or not (cuts_someone or is_elsewhere)
    # "Morgan 70, Sam 30 secondary" may make only Sam a backup.
    sure &= len(stated) < 2 or not any(Word.SHARE in said.before(term) for term in said.find(Word.CONTINGENT))
    is_whole = sum(stated) == WHOLE or all(term in said.terms for term in message.find(Cue.PERSON, Word.SHARE))
    said.use(Word.BENEFICIARY, Word.CONTINGENT, Word.SPLIT, Word.LABEL, Cue.EVENLY, Cue.EACH, Cue.ALL, Cue.VERB)
    call = NameBeneficiaries(shares=given, contingent=contingent or None, add_to_refused=adds or None)
    context.ballot.cast((NameBeneficiaries, contingent), call, said, sure=sure and is_whole, bare=not stated)


def _names_backups(said: Clause, context: ReadingContext, *, is_labelled: bool, contingent: bool) -> bool:
    """Which of the two lists it is for. Where that has to be supposed, the reading is in doubt."""
    state, message = context.split, context.message
    is_said = any(term.start < said.terms[-1].end for term in message.find(Word.CONTINGENT))
    # After refused backups, or a question about them, it is not plain which list a "beneficiary" is on.
    is_unsaid = not (is_said or said.says("primary"))
    follows_another = context.last_turn.was_an_aside or (context.last_turn.stalled and context.is_changing)
    may_be_backups = state.refused_is_contingent if state.refused else follows_another
    context.is_in_doubt |= is_unsaid and may_be_backups and bool(state.primary) and Word.BENEFICIARY in said
    contingent |= (is_said or bool(state.refused and state.refused_is_contingent)) and not said.says("primary")
    follows_backups = any(isinstance(x, NameBeneficiaries) and x.contingent for x in context.last_turn.calls)
    if state.primary and not (is_labelled or contingent) and (follows_backups or message.terms[0].text == "then"):
        contingent = context.is_in_doubt = True
    return contingent


def hand_over_share(said: Clause, context: ReadingContext) -> None:
    """ "Give Sam's 30% to Riley" leaves the other shares as they are."""
    giver, *others = said.find(Cue.PERSON)
    shares = {each.name: each.percent for each in context.split.primary}
    items = (item for term in others for item in _items(term, said, context))
    takers = [each for item in items if isinstance(item, list) for each in item]
    share, stated = shares.pop(giver[Cue.PERSON], None), {percentages(each) for each in said.find(Word.SHARE)}
    if share and len(takers) == 1 and stated <= {(share,)} and Word.CONTINGENT not in context.message:
        taker = takers[0].model_copy(update={"percent": share + (shares.pop(takers[0].name, None) or 0)})
        kept = [ShareGiven(name=name, percent=percent) for name, percent in shares.items()]
        context.ballot.cast((NameBeneficiaries, False), NameBeneficiaries(shares=[*kept, taker]), said, sure=False)


def _items(term: Term, said: Clause, context: ReadingContext) -> list[Item]:
    before, after = (said.after(term, side * (1 + (said.after(term, side).text in (",", ":")))) for side in (-1, 1))
    items: list[Item] = []
    if Word.SHARE in term:
        is_a_count = Cue.PLURAL in after and term.value == len(members_meant(after, said, context))  # "my two kids"
        items = [] if is_a_count else list(percentages(term))
    elif Cue.REST in term or (Cue.ALL in term and not said.has(Word.SHARE, Cue.EVENLY)):
        items = [] if Word.SHARE in said.after(term) else [None]  # "the remaining half"
    elif Word.ANY_NAME in term:
        sides = (before, after) if Cue.RELATIVE in said.find(Cue.PERSON)[0] else (after, before)
        relative = next((each.text for each in sides if Cue.RELATIVE in each), None)
        entity = term.text.split()[-1] if term.text.endswith(("trust", "foundation", "church")) else None
        items = [[ShareGiven(name=_respelled(term[Word.ANY_NAME], context), relationship=entity or relative)]]
    elif len(term.values(Cue.PERSON)) == 1:
        items = [[ShareGiven(name=term[Cue.PERSON])]]
    elif term.text == "estate":
        items = [[ShareGiven(name=f"Estate of {context.flow.context.employee.name}", relationship="estate")]]
    elif Cue.RELATIVE in term and not _only_describes(term, before, after, said, context):
        if not (members := members_meant(term, Clause([said.before(term), term]), context)):
            raise Unusable(f"I haven't saved that yet. What is the full name of your {escape(term.text)}?")
        items = [[ShareGiven(name=each.name) for each in members]]
        # "My daughter" may not be the one child who is covered, and "my daughters" may not be all of them.
        is_one_child = kind_of(term) == Relation.CHILD and Cue.PLURAL not in term and len(members) == 1
        context.is_in_doubt |= is_one_child or names_a_group(Clause([term]))
    term.used |= bool(items) or term.is_any(Word.SHARE, Cue.REST, Cue.RELATIVE)
    return items


def _respelled(name: str, context: ReadingContext) -> str:
    """What is nearly the name of someone in the household is offered as that person, if no relationship is given."""
    known = {each.name if " " in name else each.first_name: each.name for each in context.household.people}
    close = get_close_matches(name, known, cutoff=_NEARLY)
    context.is_in_doubt |= bool(close) or " " not in name
    is_lone = " " not in name and Cue.RELATIVE not in context.message
    return known[close[0]] if is_lone and len(close) == 1 else name


def _only_describes(relative: Term, before: Term, after: Term, said: Clause, context: ReadingContext) -> bool:
    """Whether a name goes with it: "my sister Ana Lopez", "my wife, Morgan", "Sam (child)"."""
    people = context.household.people
    kin = {each.name for each in people if kind_of(relative) == ("child" if each.is_child else "spouse")}
    named = [each for each in (after, before) if Word.ANY_NAME in each or each[Cue.PERSON] in kin]
    # There is only one spouse, so a new name beside "my wife" may be the next in a list.
    context.is_in_doubt |= bool(kin) and kind_of(relative) == Relation.SPOUSE and any(Word.ANY_NAME in x for x in named)
    # "My mom, Bob Lee and Ann Lee" may be three people.
    context.is_in_doubt |= (
        bool(named) and Cue.COMMA in said.after(relative) and Word.SHARE not in said and Cue.EVENLY in said
    )
    return bool(named) and (Cue.PLURAL not in relative or not kin or said.after(relative) is named[0])


def _paired(items: list[Item], said: Clause) -> tuple[list[ShareGiven], bool]:
    """Each run of people with the run of shares beside it; and whether nothing had to be supposed."""
    runs = [list(run) for _, run in groupby(items, key=lambda each: isinstance(each, list))]
    given: list[ShareGiven] = []
    sure = True
    while runs:
        first, second = runs.pop(0), runs.pop(0) if runs else []
        is_led_by_people = isinstance(first[0], list)
        if runs and len(second) > len(first) and (is_led_by_people or len(runs) % 2):  # "Morgan 60, 40 to Sam"
            second, runs, sure = second[: len(first)], [second[len(first) :], *runs], False
        people = [person for each in (*first, *second) if isinstance(each, list) for person in each]
        percents = [each for each in (*first, *second) if not isinstance(each, list)] or [None]
        if given and not second:  # someone is left with no share
            return [], False
        if len(percents) == 1 < len(people):
            percent = percents[0]
            percents = [round(percent / len(people), 2) if percent and Cue.EACH not in said else percent] * len(people)
            sure &= (Cue.EACH in said and percent is not None) != said.has(Cue.EVENLY, Word.SPLIT)
        if len(percents) != len(people):
            return [], False
        given += [each.model_copy(update={"percent": percent}) for each, percent in zip(people, percents, strict=True)]
    stated = {each.percent for each in given}
    if len(stated) == 1 and 0 < abs(WHOLE - (stated.pop() or 0) * len(given)) < _ROUNDING:
        given = [each.model_copy(update={"percent": None}) for each in given]  # thirds, which the step rounds
    return given, sure
