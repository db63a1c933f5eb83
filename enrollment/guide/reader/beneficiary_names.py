"""The people and the shares that a clause lists, in its order."""

from dataclasses import dataclass, field
from decimal import Decimal

from enrollment.engine.markdown import escape
from enrollment.guide.reader.context import LONGEST_NAME, ReadingContext, Unusable
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import members_meant
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.tools.elections import ShareGiven
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mood, Name, Term, at, percentages

_BEFORE_A_LISTENER = ("sorry", "hi", "hello", "hey", "thanks")


@dataclass
class Item:
    """Some people, or one share. A share with no percentage is what is left."""

    clause: Clause
    terms: list[Term]
    people: list[ShareGiven] = field(default_factory=list)
    percent: Decimal | None = None
    sure: bool = True


def find_items(clause: Clause, names: dict[Term, Name], context: ReadingContext) -> list[Item]:
    items: list[Item] = []
    for term in clause.terms:
        if term.used or (items and term in items[-1].terms):
            continue
        shares, after = percentages(term), clause.after(term)
        if Cue.PERSON in term and clause.before(term).text in _BEFORE_A_LISTENER and not percentages(after):
            continue  # "sorry Jo, the kids equally"
        if Cue.PLURAL in after and shares == (Decimal(len(members_meant(after, context))),):
            context.fill(Slot.COUNT, [term])  # "my two kids"
        elif shares:
            items += [Item(clause, [term], percent=share) for share in shares]
        elif Cue.REST in term and percentages(after):
            context.fill(Slot.SHARE, [term])  # "the remaining half"
        elif Cue.REST in term or (Cue.ALL in term and not clause.has(Cue.NUMBER, Cue.EVENLY)):
            items.append(Item(clause, [term]))
        elif item := _known(term, names.get(term), clause, context) or _stranger(names.get(term), clause, context):
            items.append(item)
    return items


def _known(term: Term, name: Name | None, clause: Clause, context: ReadingContext) -> Item | None:
    known = term.values(Cue.PERSON)
    if len(known) == 1 and not (name and len(name.terms) > 1 and name.is_marked):
        return Item(clause, [term], [ShareGiven(name=known[0])], sure=not term.mended)
    if term.text == "estate" and Cue.MY in clause.before(term):
        estate = ShareGiven(name=f"Estate of {context.flow.context.employee.name}", relationship="estate")
        return Item(clause, [term], [estate])
    if Cue.RELATIVE not in term:
        return None
    members = members_meant(term, context, is_plural=Cue.EACH in clause.before(term))
    if _only_describes(term, members, context):
        context.fill(Slot.RELATIVE, [term])
    elif members:
        return Item(clause, [term], [ShareGiven(name=each) for each in members])
    elif clause.mood is Mood.DECISION and not clause.has(*NEGATIONS, Cue.EXCEPT, Cue.DROP, Cue.OFF):
        raise Unusable(f"I haven't saved that yet. What is the full name of your {escape(term.text)}?")
    return None


def _only_describes(relative: Term, members: list[str], context: ReadingContext) -> bool:
    """Whether a name goes with it: "my sister Ana Lopez", "my wife, Morgan", "Sam (child)"."""
    terms = context.message.terms
    index = terms.index(relative)
    following = at(terms, index + 1 + (at(terms, index + 1).text in (",", ":")))
    if known := following[Cue.PERSON]:
        leads_a_name = not members or (known in members and Cue.PLURAL not in relative)
    else:
        leads_a_name = following.is_any(Cue.UNKNOWN, Cue.ALSO_A_NAME) and (following.is_capitalised or not members)
    is_set_off = Cue.COMMA in at(terms, index - 1) and Cue.COMMA in at(terms, index + 1)
    return leads_a_name or (is_set_off and (Cue.PERSON in at(terms, index - 2) or at(terms, index - 2).is_capitalised))


def _stranger(name: Name | None, clause: Clause, context: ReadingContext) -> Item | None:
    """Someone from outside the household, or a trust. Any unknown word could be a name, so its place must show it."""
    if name is None:
        return None
    terms, own = context.message.terms, list(name.terms)
    index = terms.index(own[0])
    while (after := at(terms, index + len(own))).is_capitalised and after.is_any(Word.ENTITY, Word.FAMILY):
        own.append(after)
    before = [at(terms, index - 1), at(terms, index - 2)]
    relative = next((each for each in before if context.slots.get(each) is Slot.RELATIVE), None)
    text = context.message.quote(own[0], own[-1]) if len(own) > len(name.terms) else name.text
    is_full, has_a_share = len(text.split()) > 1, any(map(percentages, (*before, after)))
    is_mid_sentence = index > 0 and Cue.STOP not in before[0]
    if not (relative or (is_full or has_a_share or is_mid_sentence if name.is_marked else is_full and has_a_share)):
        return None
    relationship = own[-1].text if Word.ENTITY in own[-1] else relative.text.removesuffix("s") if relative else None
    person = ShareGiven(name=text[:LONGEST_NAME], relationship=relationship)
    # Any word has a capital at the start of a sentence: "Ask Morgan 100%".
    is_placed = is_mid_sentence or bool(relationship) or Cue.RELATIVE in at(terms, index + len(own) + 1)
    return Item(clause, own, [person], sure=is_full and own[0].is_capitalised and is_placed)
