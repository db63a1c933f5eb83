"""Marks the slots that a message's terms can fill. The words of one name become one term."""

from enrollment.guide.reader.benefit_names import find_benefit_names
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import NAMES, Word
from enrollment.interpreters.grammar import EDGE, Cue, Message, Name, Relation, Term, Unit, find_names, percentages

_LONGEST_NAME, _MOST_CHILDREN = 120, 12
_NEVER_IN_A_NAME = (
    Word.USUAL_NAME, Word.BENEFICIARY, Word.BORN, Word.CONTINGENT, Word.COVERAGE, Word.EVENT, Word.LABEL, Word.SPLIT,
)  # fmt: skip


def mark_slots(context: ReadingContext) -> None:
    message = context.message
    keywords = _NEVER_IN_A_NAME if message.has(Cue.DATE, Cue.RELATIVE) else (*_NEVER_IN_A_NAME, *NAMES)
    names = [(list(name.terms), senses) for name in find_names(message, *keywords) if (senses := _name(name, context))]
    taken = {term for run, _ in names for term in run}
    runs = {run[0]: (run, senses) for run, senses in (*names, *find_benefit_names(context, taken))}
    terms: list[Term] = []
    for term in message.terms:
        if term in runs:
            run, senses = runs[term]
            text = " ".join(each.text for each in run)
            terms.append(Term(text, message.quote(term, run[-1]), term.start, run[-1].end, senses))
            taken.update(run)
        elif term not in taken:
            is_an_age = Cue.NUMBER in term and Word.AGE in message.after(term)
            term.senses = {Cue.FILLER: ""} if is_an_age else _senses(term)
            is_a_noun = Word.AGE in term and not message.after(term).is_any(Cue.PERSON, Cue.UNKNOWN)
            if is_a_noun and Cue.MY in message.before(term, 2):
                term.senses = {Cue.RELATIVE: Relation.CHILD, Cue.PERSON: ""}  # "our 8 year old"
            terms.append(term)
    context.start(Message(terms, message.source))


def _senses(term: Term) -> dict[str, str]:
    senses = dict(term.senses)
    if term.is_any(*NAMES, Word.TRAIT):  # though here it names nothing
        senses = {tag: value for tag, value in senses.items() if tag not in (*NAMES, Cue.TOPIC, Cue.OPTION)}
        term.senses = senses = senses or {Cue.NUMBER if term.number else Cue.UNKNOWN: ""}
    slots = {
        Word.MONEY: Cue.NUMBER in term and term.is_in(Unit.PLAIN, Unit.MONEY) and not _is_a_fragment(term),
        Word.MULTIPLE: term.is_in(Unit.TIMES),
        Word.COUNT: term.is_in(Unit.PLAIN) and term.value in range(1, _MOST_CHILDREN + 1),
        Word.SHARE: bool(percentages(term)),
        Word.MEMBER: len(term.values(Cue.PERSON)) == 1 and not term.mended,
    }
    return {slot: str(term.value) for slot, fits in slots.items() if fits} | senses


def _is_a_fragment(term: Term) -> bool:
    """ "Two" is a count, and the "000" of "3, 000" is not nothing."""
    return term.text in ("two", "three") or term.text.startswith("00")


def _name(name: Name, context: ReadingContext) -> dict[str, str]:
    """Any unknown word could be a new person's name, so its capitals or its place must show that it is."""
    message, first, last = context.message, name.terms[0], name.terms[-1]
    if first[Cue.PERSON] and (first is last or not name.is_marked):
        return {}
    words = [term for term in message.terms if term in name.terms or not term.is_any(Cue.COMMA, Cue.BE, Cue.MY)]
    words = [EDGE, *(term for term in words if term.text not in (":", "was", "name", ".")), EDGE]
    before, after = words[words.index(first) - 1], words[words.index(last) + 1]
    opens = message.before(first) is EDGE or Cue.STOP in message.before(first)
    is_a_surname = context.lacks_surname and name.length == 1 and after is EDGE
    is_placed = is_a_surname or Cue.RELATIVE in before or after.is_any(Word.BORN, Cue.RELATIVE)
    is_placed |= after.date is not None and (name.is_marked or after.date.is_complete)
    if opens and (last[Cue.PERSON] if name.length > 1 else Cue.UNKNOWN in after) and not name.terms[0][Cue.PERSON]:
        return {}  # "Ask Morgan", "Judge signed it"
    if name.is_marked:
        is_a_name = is_placed or name.length > 1 or (not opens and first.is_capitalised) or bool(percentages(after))
    else:
        is_a_name = is_placed and (name.length > 1 or Cue.DATE in message) and message.source[1:].islower()
    is_a_weekday = first.text.endswith("day") and after.date and not after.date.is_complete
    is_a_name &= name.length > 1 or not (is_a_weekday or before.text in ("in", "since"))
    if not is_a_name or before.is_any(Cue.HAVE, Cue.ELSEWHERE) or before.text in ("at", "from", "dr"):
        return {}  # "she has Blue Cross"
    # A word may be a stray one if it is a third, has a meaning of its own, or has a capital only to open a sentence.
    has_a_word = any(term.is_any(Cue.HEDGE, Cue.APPROVE, Cue.FILLER, Cue.PAST, Cue.OBJECT) for term in name.terms)
    is_short = (
        name.length == 2
        or Word.ENTITY in last
        or (name.length == 1 and (is_a_surname or Cue.RELATIVE in before or Word.BORN in after))
    )
    has_a_word |= len(last.text) == 1  # "Jo Lee F"
    is_plain = name.is_marked and is_short and not has_a_word and (is_placed or not opens)
    return {Word.ANY_NAME: name.text[:_LONGEST_NAME], Cue.PERSON: ""} | ({Word.NAME: ""} if is_plain else {})
