"""A doctor or a facility that the employee wants looked up."""

from enrollment.guide.reader.context import LONGEST_NAME, ReadingContext
from enrollment.guide.reader.everyday import Feature, Word
from enrollment.guide.tools.questions import FindProvider
from enrollment.interpreters.grammar import Cue, Name, at, find_names
from policy.rules import providers

_MOST_NAMES_TRIED = 4


def find_provider(context: ReadingContext, plans: list[str]) -> FindProvider | None:
    """A name counts after "Dr.", or if the directory has it, or if it is asked about as in or out of network."""
    message = context.message
    if not message.has(Cue.UNKNOWN, Cue.ALSO_A_NAME, Cue.PERSON) and not any(term.mended for term in message.terms):
        return None
    names = [
        each for each in find_names(message, Cue.OPTION, Cue.TOPIC) if not each.terms[0][Cue.PERSON] or each.is_full
    ]
    asks_network = any(term[Word.FEATURE] == Feature.NETWORK for term in message.find(Word.FEATURE))
    # In A Message Typed Like This, capitals mark nothing.
    has_marks = any(term.typed.islower() for term in message.terms)
    for name in names[:_MOST_NAMES_TRIED]:
        index = message.terms.index(name.terms[0])
        title, is_marked = at(message.terms, index - 1), name.is_marked and has_marks
        is_a_noun = at(message.terms, index - 2).text in ("a", "the", "any")
        has_title = title.text == "dr" or (title.text in ("doctor", "doc") and is_marked and not is_a_noun)
        listed = _listed(name, context, partly=has_title)
        is_listed = listed and (name.is_full or asks_network or Word.DOCTOR in message)
        if has_title or is_listed or (asks_network and is_marked and index > 0 and Cue.STOP not in title):
            text = listed or (f"Dr. {name.text}" if has_title else name.text)
            plan = plans[0] if len(plans) == 1 else None
            return FindProvider(name=text[:LONGEST_NAME], plan=plan, plan_year=context.year)
    return None


def _listed(name: Name, context: ReadingContext, *, partly: bool) -> str:
    """The name as the directory can find it. In lower case, the words after it may have been taken for part of it."""
    words = name.text.split()
    tries = [words] if name.is_marked or not partly else [words[:length] for length in range(len(words), 0, -1)]
    return next((" ".join(each) for each in tries if providers.find(context.flow.context.catalog, " ".join(each))), "")
