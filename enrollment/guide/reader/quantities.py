"""Give each number in a clause to the benefit that it is for: a multiple to life, an amount to an account."""

from decimal import Decimal

from enrollment.interpreters.grammar import Amount, Cue, Term, Unit, read_amounts, use
from policy.rules.codes import ACCOUNTS, HEALTH_PLANS, Benefit, Period

from .answers import Cover, Multiple, Sum
from .picks import Picker
from .sums import most_allowed, sum_of
from .tags import Word

_PRICED = (*ACCOUNTS, Benefit.LIFE)
_LARGEST_MULTIPLE = 20
_PURPOSE = ("for", "toward", "towards", "cover")


def pick_multiples(picker: Picker) -> None:
    clause, scene = picker.clause, picker.scene
    in_context = Benefit.LIFE in (*picker.recent, *(scene.open or scene.focus))
    is_about_life = picker.names(Benefit.LIFE) or in_context or Word.SALARY in clause
    names_an_account = any(map(picker.names, ACCOUNTS))
    factors = [each.terms[0] for each in read_amounts(clause) if each.terms[0].is_in(Unit.TIMES)]  # "250 x 12"
    for term in [term for term in clause.terms if not term.used and term not in factors]:
        is_explicit = term.is_in(Unit.TIMES) and (is_about_life or "x" in term.text.split())
        if (is_explicit or (is_about_life and not names_an_account)) and (times := _times(term, picker)) is not None:
            pick = picker.add([term], Benefit.LIFE, Multiple(times))
            pick.bare &= not is_explicit
            term.used = True
    if any(pick.benefits == (Benefit.LIFE,) for pick in picker.picks):
        clause.use(Word.GUARANTEED)
        is_the_most = Word.GUARANTEED in clause or picker.picks[-1].value == _most_life(picker)
        use(clause.find(Cue.MOST) if is_the_most and not names_an_account else ())


def _times(term: Term, picker: Picker) -> Decimal | None:
    clause, number = picker.clause, term.number
    if number is not None:
        # "One" is also a pronoun, so it counts only beside the word "life".
        is_alone = Cue.NUMBER in term or (picker.names(Benefit.LIFE) and Word.BENEFIT not in clause.after(term))
        is_small = number.unit is Unit.PLAIN and number.value <= _LARGEST_MULTIPLE
        return number.value if number.unit is Unit.TIMES or (is_alone and is_small) else None
    if Word.MULTIPLE in term:
        return Decimal(term[Word.MULTIPLE])
    if clause.has(Cue.NUMBER, Word.MULTIPLE):
        return None
    if Word.GUARANTEED in term:
        return Decimal(picker.scene.terms.life_guaranteed_multiple)
    return Decimal(1) if Cue.LEAST in term and picker.names(Benefit.LIFE) else None


def _most_life(picker: Picker) -> Multiple:
    return Multiple(Decimal(picker.scene.terms.life_max_multiple))


def pick_amounts(picker: Picker) -> None:
    clause = picker.clause
    amounts: dict[Term, Amount | None] = {amount.terms[0]: amount for amount in read_amounts(clause)}
    amounts |= dict.fromkeys(term for term in clause.find(Cue.MOST) if not term.used)
    if not amounts:
        _rescale(picker)
        return
    terms = sorted(amounts, key=lambda term: term.start)
    owners, sure = _owners(terms, picker)
    for term, owner in zip(terms, owners, strict=False):
        value, is_plain = _value(amounts[term], owner, picker)
        picker.add([term], owner, value, sure=sure and is_plain)
    if owners and owners[0] in ACCOUNTS:
        _account_for_purpose(picker)


def _owners(amounts: list[Term], picker: Picker) -> tuple[list[Benefit], bool]:
    """Each amount's benefit, and whether the pairing is certain. There are none if nothing says what they are for."""
    free = {t: found[0] for t, found in picker.topics.items() if found[0] in _PRICED and t not in picker.bound}
    named = list(dict.fromkeys(free.values()))
    if len(named) == len(amounts):
        return named, True
    if len(named) > 1:
        return [free[min(free, key=lambda topic: abs(topic.start - each.start))] for each in amounts], False
    for scope in (named, picker.recent, picker.scene.open or picker.scene.focus):
        if len(priced := [benefit for benefit in scope if benefit in _PRICED]) == 1:
            return priced * len(amounts), True
    return [], False


def _value(amount: Amount | None, owner: Benefit, picker: Picker) -> tuple[object, bool]:
    """No amount stands for the most allowed."""
    clause, scene = picker.clause, picker.scene
    if amount is None:
        use(term for term in clause.terms if Cue.PERIOD in term or term.text == "out")
        return _most_life(picker) if owner is Benefit.LIFE else most_allowed(owner, scene), True
    use(amount.terms[1:])
    if owner is not Benefit.LIFE:
        return sum_of(amount, owner, clause, scene)
    salary = scene.employee.annual_salary
    cover = Multiple(amount.value // salary) if salary and not amount.value % salary else Cover(amount.value)
    return cover, not (amount.period or amount.doubtful)


def _rescale(picker: Picker) -> None:
    """ "Cut the HSA in half", "double my HSA"."""
    clause, elections = picker.clause, picker.scene.elections
    held = [benefits[0] for benefits in picker.topics.values() if elections.amount(benefits[0])]
    for term in clause.terms if len(held) == 1 else ():
        halves = term[Cue.FRACTION] == "50" and clause.before(term).text in ("in", "by")
        if halves or term.text == "double":
            yearly = elections.amount(held[0]) * (Decimal("0.5") if halves else 2)
            picker.add([term], held[0], Sum(yearly, Period.YEAR, yearly))


def _account_for_purpose(picker: Picker) -> None:
    """In "$500 for dental work" the benefit says what the money is for. It is not being chosen."""
    is_purpose = False
    for term in picker.clause.terms:
        is_purpose |= term.text in _PURPOSE
        is_free_topic = term in picker.topics and term not in picker.bound and picker.topics[term][0] in HEALTH_PLANS
        if is_purpose and (is_free_topic or term.is_any(Word.HEALTH_COST, Word.CARE_COST, Cue.PERSON, Cue.THEIR)):
            picker.bound.add(term)
            term.used = True
