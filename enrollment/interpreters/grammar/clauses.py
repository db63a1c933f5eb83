"""Terms -> clauses. People leave out punctuation, so a conjunction or a new subject also starts one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import dropwhile, takewhile

from .cues import CHOICES, CHOOSING, NEGATIONS, VERBS, Cue
from .terms import EDGE, Term, at

_OPENERS = (Cue.BUT, Cue.SO, Cue.BECAUSE, Cue.SUPPOSE, Cue.CANCEL, Cue.RETRACT)
_INTERJECTIONS = ("ugh", "oh", "hm", "hmm", "um", "uh", "eh", "ehh", "whoa")
_EVERY = re.compile(r"(both|all|everything|each|the two|the whole)\b")
_DENIAL = re.compile(r"\b(not|without)\b")
_EMBEDS = (Cue.HEARSAY, Cue.HEDGE, Cue.ASK, Cue.WH, Cue.SUPPOSE)


class Mood(Enum):
    DECISION = auto()
    MUSING = auto()
    CONDITION = auto()  # a decision that hangs on an "if"
    QUESTION = auto()
    WHAT_IF = auto()
    STATEMENT = auto()  # how things are for the speaker
    OTHERS = auto()  # what someone else has, does or says
    PAST = auto()


@dataclass(eq=False)
class Span:
    """A run of terms."""

    terms: list[Term]
    tags: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.tags = {tag for term in self.terms for tag in term.senses}

    def __contains__(self, tag: str) -> bool:
        return tag in self.tags

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def says(self, *texts: str) -> bool:
        return any(term.text in texts for term in self.terms)

    def find(self, *tags: str) -> list[Term]:
        return [term for term in self.terms if term.is_any(*tags)] if self.has(*tags) else []

    def use(self, *tags: str) -> None:
        use(self.find(*tags))

    def before(self, term: Term, distance: int = 1) -> Term:
        return self.after(term, -distance)

    def after(self, term: Term, distance: int = 1) -> Term:
        return EDGE if term is EDGE else at(self.terms, self.terms.index(term) + distance)

    @property
    def unread(self) -> list[Term]:
        return [term for term in self.terms if term.is_unread]


@dataclass(eq=False)
class Clause(Span):
    sentence: int = 0
    index: int = 0
    asked: bool = False  # its sentence ends in a question mark
    mood: Mood = Mood.DECISION

    @property
    def has_verb(self) -> bool:
        return self.has(*VERBS)

    @property
    def chooses(self) -> bool:
        return self.has(*CHOOSING)

    @property
    def denies_in_part(self) -> bool:
        """ "I don't need both" and "not all of it" may want some, as "I don't need either" does not."""
        denied = dropwhile(lambda term: Cue.NOT not in term, self.terms)
        return any(_EVERY.match(term.text) for term in denied)

    @property
    def leaves_a_choice(self) -> bool:
        """ "Drop milk or sugar" has not said which. After a "no" or a "without", "or" means both."""
        lead = takewhile(lambda term: not (term.is_any(*NEGATIONS) or _DENIAL.search(term.text)), self.terms)
        return any(term.text.startswith("either ") or (Cue.OR in term and n) for n, term in enumerate(lead))

    @property
    def retracts(self) -> bool:
        """Whether it takes back what was said before it, if anything was."""
        words = [
            term for term in self.terms if not term.is_any(Cue.FILLER, Cue.OBJECT, Cue.BE, Cue.IT, Cue.PREPOSITION)
        ]
        return self.has(Cue.RETRACT, Cue.CANCEL) or (len(words) == 1 and words[0].text in ("no", "nope", "nah", "not"))


def use(terms: Iterable[Term]) -> None:
    for term in terms:
        term.used = term is not EDGE


def split_clauses(terms: list[Term]) -> list[Clause]:
    terms = [term for index, term in enumerate(terms) if not _only_sets_off(terms, index)]
    for index, term in enumerate(terms):
        if tags := _settled_sense(terms, index):
            term.senses = dict.fromkeys(tags, "")
    clauses: list[Clause] = []
    current, sentence = Clause([]), 0
    for index, term in enumerate(terms):
        if _is_boundary(term) or (current.terms and _opens_clause(terms, index, current)):
            current = Clause([])
        if Cue.STOP in term:
            for clause in (each for each in clauses if each.sentence == sentence):
                clause.asked = term.text == "?"
            sentence += 1
        elif Cue.COMMA not in term:
            if not current.terms:
                current.sentence, current.index = sentence, len(clauses)
                clauses.append(current)
            current.terms.append(term)
            current.tags.update(term.senses)
    return clauses


def _is_boundary(term: Term) -> bool:
    return term is EDGE or term.is_any(Cue.STOP, Cue.COMMA)


def _only_sets_off(terms: list[Term], index: int) -> bool:
    """Whether a mark parts a label from its answer, or a value from what qualifies it: "milk? no", "200, per month"."""
    if terms[index].text not in (",", "?"):
        return False
    opener, before, after, closer = (at(terms, index + distance) for distance in (-2, -1, 1, 2))
    if Cue.NUMBER in before:
        return Cue.PERIOD in after or (after.text == "for" and Cue.TOPIC in closer)
    is_a_label = Cue.TOPIC in before and (_is_boundary(opener) or opener.is_any(Cue.AND, Cue.PREPOSITION))
    return is_a_label and after.is_any(Cue.YES, Cue.NO, Cue.NONE, Cue.DROP) and _is_boundary(closer)


def _settled_sense(terms: list[Term], index: int) -> tuple[str, ...]:
    """What a word with two jobs does here, told by its neighbours."""
    term, before, after = terms[index], at(terms, index - 1), at(terms, index + 1)
    match term.text:
        case "no" | "nope" | "nah" if index:
            corrected = at(terms, index - 2) if _is_boundary(before) else before
            is_between = corrected.is_any(Cue.NUMBER, Cue.DATE, Cue.PERIOD) and after.is_any(Cue.NUMBER, Cue.DATE)
            is_between |= Cue.NUMBER in after and Cue.FILLER in before and Span(terms[:index]).has(Cue.NUMBER)
            is_beside = after.is_any(Cue.RETRACT, Cue.REPAIR) or after.text == "make"
            is_beside |= Cue.RETRACT in before and _is_boundary(after)
            is_interjected = before.text in (*_INTERJECTIONS, "wait")
            is_beside |= is_interjected and after.is_any(Cue.THEY, Cue.OPTION, *VERBS) and Cue.TOPIC not in after
            return (Cue.RETRACT, Cue.CANCEL) if is_between or is_beside else ()
        case "er" | "wait" if before.text in ("the", "a", "an") or term.typed == "ER":
            return (Cue.UNKNOWN,)  # a noun
        case "wait" if before.is_any(Cue.NOT, Cue.AUXILIARY, Cue.ME) or after.text in ("on", "for", "until"):
            return (Cue.HEDGE,)  # a verb
        case "skip" | "drop" | "pass" if Cue.MY in before:
            return (Cue.UNKNOWN,)
        case "lose" if _is_boundary(before) and Cue.TOPIC in after:
            return (Cue.DROP,)  # an order, and not a loss
        case "go" if Cue.AUXILIARY in before and _is_boundary(after):
            return (Cue.OBJECT,)  # "the milk can go"
        case "so that" if after.is_any(Cue.APPROVE, Cue.BE) or after.text == "one":
            return (Cue.SO, Cue.IT)
        case "period" if after.is_any(Cue.ME, Cue.MY, Cue.THEY) and before.text not in ("the", "that", "this"):
            return (Cue.STOP,)  # dictated
        case "let me" if Cue.UNKNOWN in after:
            return (Cue.HEDGE, Cue.DOUBT)  # they have something else to do first
        case "match" if Cue.IT in after:
            return (Cue.WANT,)
        case "take out" if Span(terms[index : index + 4]).has(Cue.PERIOD):
            return (Cue.WANT,)  # from pay, and not from an account
        case "actually" | "rather" if before.is_any(Cue.ME, *VERBS) or (_is_boundary(after) > _is_boundary(before)):
            return (Cue.FILLER,)  # "I actually want", "the blue one actually"
        case "'s" if after.is_any(Cue.PREPOSITION, Cue.NOT, Cue.APPROVE) or after.text.endswith(("ed", "ing", "got")):
            return (Cue.BE, Cue.AUXILIARY)  # "my wife's covered"
        case "do" if after.is_any(Cue.NOT, Cue.ME, Cue.YOU):
            return (Cue.AUXILIARY,)
        case "but" if before.is_any(Cue.ALL, Cue.NONE) or before.text.startswith(("every", "any", "all ")):
            return () if after.is_any(Cue.ME, *VERBS, *NEGATIONS) else (Cue.EXCEPT,)  # "all but the last"
        case "but" if Cue.PERSON in after and any(each.text.startswith("every") for each in terms[:index]):
            return () if at(terms, index + 2).is_any(*VERBS) else (Cue.EXCEPT,)  # "everyone at home but Jo"
        case "will" | "may" if Cue.ME in before:
            return (Cue.AUXILIARY,)  # though there is a Will in the family
    return ()


def asks_directly(opener: Term, following: Term) -> bool:
    """ "When does it" and "which one" ask, as "when it does" and "which is" need not."""
    if opener.text == "which":
        return following.text in ("one", "plan")
    return Cue.AUXILIARY in following and opener.text != "who"


def _opens_a_question(terms: list[Term], index: int, current: Clause) -> bool:
    """With no mark to set it off from what leads up to it: "I am 57 can I put in more", "I have two which one wins"."""
    before, first, second, third = (at(terms, index + distance) for distance in range(-1, 3))
    if Cue.NOT in second:  # "don't I"
        second, third = third, at(terms, index + 3)
    if Cue.WH in current or all(each.is_any(Cue.FILLER, Cue.AND, Cue.OR, *_OPENERS) for each in current.terms):
        return False
    if Cue.WH in first:
        is_its_object = current.has(*_EMBEDS) or before.is_any(Cue.PREPOSITION, *VERBS)
        return asks_directly(first, second) and current.has(Cue.ME, *VERBS) and not is_its_object
    if Cue.AUXILIARY not in first or _is_boundary(third) or before.is_any(Cue.ME, Cue.THEY, Cue.AUXILIARY):
        return False
    if (Cue.ME in second or second.text in ("you", "he", "she", "they")) and first.text not in ("was", "were"):
        return True
    if Cue.BE in first:  # "the thing is it costs more" asks nothing
        return second.text in ("it", "that", "this", "there") and not third.is_any(Cue.PREPOSITION, *VERBS)
    is_a_noun = second.is_any(Cue.IT, Cue.MY) or second.text in ("the", "either", "any")
    return is_a_noun and current.has_verb and Cue.IT not in before and first.text not in ("do", "did", "was", "were")


def _opens_clause(terms: list[Term], index: int, current: Clause) -> bool:
    term, before, after = terms[index], terms[index - 1], at(terms, index + 1)
    if (
        term.is_any(*_OPENERS)
        or (Cue.IF in term and not current.has(*_EMBEDS))
        or _opens_a_question(terms, index, current)
    ):
        return True
    if Cue.AND in term or term.text == "then":
        first, second = (at(terms, index + n + after.is_any(Cue.MY, Cue.FILLER, Cue.ALSO, Cue.PLEASE)) for n in (1, 2))
        has_subject = first.is_any(Cue.ME, Cue.PERSON, Cue.THEY, Cue.IT, Cue.TOPIC) and second.is_any(*VERBS)
        is_complete = current.has_verb or current.has(Cue.ME, *CHOICES)  # "my wife and I" is one subject
        is_complete &= current.has_verb or second.text not in ("are", "were") or Cue.ME in first
        return (has_subject and is_complete) or first.is_any(Cue.WH, Cue.ASK, Cue.NOW, Cue.NONE, *VERBS)
    if Cue.NOW in term:
        return Cue.PAST in current and not _is_boundary(after)
    if all(Cue.NO in each for each in current.terms):
        return term.text == ":" or term.is_any(Cue.ME, Cue.ONLY, Cue.IT, *CHOOSING) or term.text == "the"
    has_a_verb_next = after.is_any(*VERBS) or (Cue.UNKNOWN in after and after.text.endswith("s"))
    if Cue.NONE in current.terms[0] and all(each.is_any(Cue.NONE, Cue.NOW) for each in current.terms):
        return term.is_any(Cue.ME, Cue.THEY, Cue.PERSON) and has_a_verb_next  # "none we work nights"
    if Cue.NUMBER in before and current.chooses and Cue.THEY in term and has_a_verb_next:
        return True
    if before.is_any(Cue.IT, Cue.ALSO) or (before.is_any(*CHOICES, Cue.PERIOD) and current.chooses):
        is_owned = term.is_any(Cue.MY, Cue.THEIR) and after.is_any(Cue.PERSON, Cue.UNKNOWN)
        verb = at(terms, index + 1 + is_owned)  # "I don't need it my mom drives me"
        if is_owned or (Cue.RELATIVE in term and Cue.IT in before and Cue.NOT in current):
            return verb.is_any(*VERBS) or (Cue.UNKNOWN in verb and verb.text.endswith("s"))
    # "My wife has one I want my own" is two clauses. "She said I should" and "the most I can" are not.
    is_subject = term.text.startswith(("let us", "it makes")) or (Cue.ME in term and after.is_any(*VERBS))
    is_embedded = current.has(*_EMBEDS) or before.is_any(Cue.AND, Cue.AUXILIARY, Cue.MOST, Cue.ALL)
    is_embedded |= Cue.IT in before and not (before.text == "it" and current.has(Cue.DROP, Cue.SUBMIT, Cue.MOST))
    is_embedded |= len(current.terms) == 2 and Cue.AUXILIARY in current.terms[0] and Cue.NOT in before
    has_ended = current.has(*VERBS, Cue.UNKNOWN) or before.text in ("lol", "haha", "me", "us")
    return is_subject and not is_embedded and before.text != "one" and has_ended
