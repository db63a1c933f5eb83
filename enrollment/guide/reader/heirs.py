"""Who a word means among beneficiaries: someone already known, a relative, a new name, an estate or a trust."""

from enrollment.interpreters.grammar import Clause, Cue, Message, Name, Relation, Term, Unit, at, use
from policy.rules.codes import Relationship

from .answers import Heir
from .scene import Scene
from .tags import Word

_LINKS = (",", ":", "is", "named", "my", "our", "who")


def heirs_at(term: Term, clause: Clause, names: dict[Term, Name], message: Message, scene: Scene) -> list[Heir]:
    """The people named at this term, with their words marked as used."""
    if entity := _entity(term, clause, message, scene):
        return [entity]
    if term in names:
        return _named(names[term], message, scene)
    if Cue.RELATIVE in term:
        return _relatives(term, names, message, scene)
    if term[Cue.PERSON] and (term.is_capitalised or len(term.senses) <= 2):
        term.used = True
        return _known(term, scene)
    return []


def _beside(term: Term, step: int, message: Message) -> Term:
    index = message.terms.index(term) + step
    while at(message.terms, index).text in _LINKS:
        index += step
    return at(message.terms, index)


def _known(term: Term, scene: Scene) -> list[Heir]:
    names = term.values(Cue.PERSON)
    return [Heir(names[0], scene.people[names[0]], sure=len(names) == 1)]


def _named(name: Name, message: Message, scene: Scene) -> list[Heir]:
    first = name.terms[0]
    relative = next(
        (
            term
            for term in (_beside(first, -1, message), _beside(name.terms[-1], 1, message))
            if Cue.RELATIVE in term and not term.used and (term.start < first.start or _is_apposition(term, message))
        ),
        None,
    )
    if first[Cue.PERSON] and (len(name.terms) == 1 or not name.is_marked):
        first.used = True
        known = _known(first, scene)
        if relative and relative[Cue.RELATIVE] == known[0].relationship:
            relative.used = True
        return known
    is_expected = message.has(Word.BENEFICIARY) or any(
        term[Cue.PERSON] or term.is_in(Unit.PERCENT) for term in message.terms
    )
    if not (relative or (name.is_full and name.is_marked) or (is_expected and (name.is_full or name.is_marked))):
        return []
    use([*name.terms, *([relative] if relative else [])])
    # A new name in lower case, with no "my sister" to vouch for it, may be any two words.
    is_vouched = name.is_marked or (relative is not None and len(name.text.split()) == 2)
    has_share = message.has(Cue.NUMBER, Cue.RATIO, Cue.ALL, Cue.FRACTION, Cue.EVENLY, Word.BENEFICIARY)
    sure = name.is_full and is_vouched and (relative is not None or has_share)
    return [Heir(name.text, _relationship(relative) if relative else "other", sure=sure)]


def _is_apposition(relative: Term, message: Message) -> bool:
    """ "Jo Lee, my sister, 50%", as against "Jo Lee, my sister Ann Lee"."""
    following = at(message.terms, message.terms.index(relative) + 1)
    return not (Cue.UNKNOWN in following or following[Cue.PERSON]) and Cue.PLURAL not in relative


def _relationship(relative: Term) -> str:
    relation = relative[Cue.RELATIVE]
    if relation == Relation.PARTNER:
        return Relationship.DOMESTIC_PARTNER
    return (
        relation
        if relation in (Relation.SPOUSE, Relation.CHILD)
        else relative.text.removesuffix("s" * (Cue.PLURAL in relative))
    )


def _relatives(term: Term, names: dict[Term, Name], message: Message, scene: Scene) -> list[Heir]:
    following = _beside(term, 1, message)
    relationship = _relationship(term)
    matches = [name for name, known in scene.people.items() if known == relationship]
    if following in names and (not following[Cue.PERSON] or len(names[following].terms) > 1):
        is_next_word = at(message.terms, message.terms.index(term) + 1) is following
        if is_next_word or not matches:
            return []  # the name that follows takes this relationship
    term.used = True
    if set(following.values(Cue.PERSON)) & set(matches):
        return []
    if Cue.PLURAL in term or (relationship == Relationship.CHILD and Cue.EACH in _beside(term, -1, message)):
        is_all_children = term.text not in ("sons", "daughters", "boys", "girls")
        return [Heir(name, relationship, sure=is_all_children) for name in matches] or [Heir("", "", called=term.text)]
    if term.text in ("oldest", "eldest", "youngest") and (children := scene.children_by_age):
        return [Heir(children[-1 if term.text == "youngest" else 0], relationship)]
    return [Heir(matches[0], relationship)] if len(matches) == 1 else [Heir("", "", called=term.text)]


def _entity(term: Term, clause: Clause, message: Message, scene: Scene) -> Heir | None:
    """ "my estate", or a run of capitalised words that ends in "Trust" or the like."""
    run = [term]
    while Word.ENTITY not in run[-1] and len(run) < 6 and _is_title_word(run[-1]):
        run.append(clause.after(run[-1]))
    if Word.ENTITY not in run[-1]:
        return None
    use(run)
    kind = run[-1].text
    if kind == "estate":
        return Heir(f"Estate of {scene.employee.name}", kind, sure=len(run) == 1)
    if len(run) == 1:
        return Heir("", "", called=kind)
    typed = message.quote(run[0], run[-1])
    return Heir(typed.title() if typed.islower() else typed, kind if kind == "trust" else "charity")


def _is_title_word(term: Term) -> bool:
    is_noun = term.is_any(Cue.UNKNOWN, Word.FAMILY) or bool(term[Cue.PERSON])
    return is_noun or (term.is_capitalised and not term.is_any(Cue.WANT, Cue.MY, Cue.FILLER, Cue.ALL, Cue.KEEP))
