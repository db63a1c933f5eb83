"""A doctor or a facility that the employee wants looked up."""

from enrollment.guide.steps.help import FindProvider
from enrollment.interpreters.grammar import Cue, Message, Name, at, find_names
from policy.rules import providers
from policy.rules.catalog import Plan
from policy.rules.codes import Benefit

from .answers import LONGEST_NAME
from .scene import Scene
from .tags import Feature, Word

_MOST_NAMES_TRIED = 4


def find_provider(message: Message, scene: Scene, plans: list[Plan]) -> FindProvider | None:
    """A name counts after "Dr.", or if the directory has it, or if it is asked about as in or out of network."""
    if not message.has(Cue.UNKNOWN, Cue.ALSO_A_NAME, Cue.PERSON) and not any(term.mended for term in message.terms):
        return None
    names = [
        name for name in find_names(message, Word.PLAN, Word.BENEFIT) if not name.terms[0][Cue.PERSON] or name.is_full
    ]
    asks_network = any(term[Word.FEATURE] == Feature.NETWORK for term in message.find(Word.FEATURE))
    medical = [plan.code for plan in plans if plan.benefit is Benefit.MEDICAL]
    for name in names[:_MOST_NAMES_TRIED]:
        title = at(message.terms, message.terms.index(name.terms[0]) - 1)
        has_title = title.text in ("dr", "doc") or (title.text == "doctor" and name.is_marked)
        listed = _listed(name, scene, partly=has_title)
        is_listed = listed and (name.is_full or asks_network or Word.DOCTOR in message)
        if has_title or is_listed or (asks_network and name.is_marked and name.terms[0].start > 0):
            text = listed or (f"Dr. {name.text}" if has_title else name.text)
            return FindProvider(name=text[:LONGEST_NAME], plan=medical[0] if len(medical) == 1 else None)
    return None


def _listed(name: Name, scene: Scene, *, partly: bool) -> str:
    """The name as the directory can find it. In lower case, the words after it may have been taken for part of it."""
    words = name.text.split()
    tries = [words] if name.is_marked or not partly else [words[:length] for length in range(len(words), 0, -1)]
    return next((" ".join(each) for each in tries if providers.find(scene.flow.context.catalog, " ".join(each))), "")
