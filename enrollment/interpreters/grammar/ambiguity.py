"""Words with two jobs, told apart by their neighbours: "no", "but", "do", "'s", and names such as Will or Long."""

from .cues import NEGATIONS, VERBS, Cue
from .lexicon import Senses
from .terms import EDGE, Term, at

_AFTER_WE_ARE = (Cue.WANT, Cue.APPROVE, Cue.PREPOSITION, Cue.DROP, Cue.KEEP, Cue.NOT)
_AFTER_IS = (Cue.PREPOSITION, Cue.NOT, Cue.APPROVE, Cue.OBJECT, Cue.OPTION)
_OPEN_CLASS = (Cue.WANT, Cue.VERB, Cue.FILLER, Cue.HEDGE, Cue.APPROVE, Cue.OBJECT, Cue.PAST)
_WHOEVER = ("anything", "anyone", "anybody", "everyone", "everybody", "whoever")


def settle_senses(terms: list[Term]) -> None:
    for index, term in enumerate(terms):
        before, after = at(terms, index - 1), at(terms, index + 1)
        if Cue.NO in term and _is_correction(terms, index):
            term.senses = _only(Cue.RETRACT, Cue.CANCEL)
        elif senses := _as_grammar(term, before, after) or _as_a_name(term, before, after):
            term.senses = senses


def is_boundary(term: Term) -> bool:
    return term is EDGE or term.is_any(Cue.STOP, Cue.COMMA)


def _only(*tags: str) -> Senses:
    return dict.fromkeys(tags, "")


def _is_correction(terms: list[Term], index: int) -> bool:
    """Whether a "no" takes back what came before it, as in "40, no 45", and does not refuse what follows."""
    before = at(terms, index - 1 - (Cue.COMMA in at(terms, index - 1)))
    after = at(terms, index + 1)
    if before is EDGE or " " in terms[index].text or after.is_any(Cue.TOPIC, Cue.PERSON, Cue.RELATED, Cue.UNKNOWN):
        return False
    if Cue.RETRACT in before or Cue.RETRACT in after or after.text in ("make", "let us"):
        return True
    if Cue.PERIOD in before and Cue.NUMBER in after:
        return True
    return any(kind in before and kind in after for kind in (Cue.NUMBER, Cue.DATE))


def _as_grammar(term: Term, before: Term, after: Term) -> Senses | None:
    match term.text:
        case "actually" | "rather" if before.is_any(Cue.ME, *VERBS) or (is_boundary(after) and not is_boundary(before)):
            return _only(Cue.FILLER)  # "I actually want", "the blue one actually"
        case "actually" if after is EDGE:
            return _only(Cue.FILLER)
        case "wait" | "sorry" if before.is_any(Cue.PREPOSITION, Cue.NOT, Cue.BE):
            return _only(Cue.UNKNOWN)  # "I have to wait"
        case "'s" if after.is_any(*_AFTER_IS) or after.text.endswith(("ed", "ing", "got")):
            return _only(Cue.BE, Cue.AUXILIARY)  # "my wife's covered"
        case "were" if (is_boundary(before) or before.is_any(Cue.SO, Cue.YES)) and after.is_any(*_AFTER_WE_ARE):
            return _only(Cue.ME, Cue.BE)  # "we're", typed without its apostrophe
        case "man" | "dude" | "bro" | "dear" | "pal" | "mate" if Cue.MY in before:
            return _only(Cue.UNKNOWN)  # somebody, and no longer an exclamation
        case "so" if Cue.BE in before:
            return _only(Cue.FILLER)  # "they are so cheap"
        case "is the one" if after.text in ("with", "that", "where", "which"):
            return _only(Cue.BE, Cue.AUXILIARY)
        case "over" if Cue.OPTION in before and Cue.OPTION in after:
            return _only(Cue.INSTEAD_OF)
        case "do" if after.is_any(Cue.NOT, Cue.ME, Cue.YOU):
            return _only(Cue.AUXILIARY)
        case "but" if before.is_any(Cue.ALL, Cue.NONE, Cue.REST) or before.text in _WHOEVER:
            return None if after.is_any(Cue.ME, *VERBS, *NEGATIONS) else _only(Cue.EXCEPT)  # "all but the last"
    return None


def _as_a_name(term: Term, before: Term, after: Term) -> Senses | None:
    if Cue.PERSON in term and Cue.AUXILIARY in term and before.is_any(Cue.ME, Cue.IT, Cue.THEY):
        return _only(Cue.AUXILIARY)  # "I will", though there is a Will in the family
    if not term.is_capitalised or " " in term.text or term.is_any(Cue.RELATIVE, Cue.OPTION):
        return None
    follows_first_name = Cue.UNKNOWN in before and before.is_capitalised
    if Cue.ALSO_A_NAME in term:
        leads_surname = (
            after.is_any(Cue.UNKNOWN, Cue.ALSO_A_NAME) and after.is_capitalised and Cue.RELATIVE not in after
        )
        is_name = follows_first_name or leads_surname or Cue.RELATIVE in before
    else:
        is_name = follows_first_name and term.is_any(*_OPEN_CLASS) and not term.is_any(Cue.AUXILIARY, Cue.TOPIC)
    if not is_name:
        return None
    return {Cue.PERSON: term[Cue.PERSON]} if term[Cue.PERSON] else _only(Cue.UNKNOWN)
