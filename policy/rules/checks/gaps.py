"""Finding a person who meets some conditions and none of some others, such as one whom no rate row fits."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from policy.rules.catalog import PlanYear
from policy.rules.conditions import ALWAYS, Condition
from policy.rules.money import plain, round_dollars
from policy.rules.states import STATES
from policy.rules.wording import listing

#: The search gives up after this many steps, and takes it that there is such a person.
MOST_STEPS = 5000
#: One value of one trait, in words, with the test of whether a condition lets it through.
Value = tuple[str, Callable[[Condition], bool]]


def find_person(plan_year: PlanYear, required: Sequence[Condition], avoided: Sequence[Condition]) -> str | None:
    """An eligible employee in words, or None if there can be none."""
    if ALWAYS in avoided:
        return None
    conditions = [*required, *avoided]
    needed = frozenset(range(len(required)))
    # Values that let the same conditions through are alike, so one stands for them all.
    traits = []
    for values in _traits(plan_year, conditions):
        passing = {frozenset(i for i, each in enumerate(conditions) if test(each)): words for words, test in values}
        traits.append({held: words for held, words in passing.items() if needed <= held})

    found: dict[frozenset[int], list[str]] = {frozenset(range(len(conditions))): []}
    for trait in traits:
        if len(found) * len(trait) > MOST_STEPS:
            return "some employees"
        found = {
            alive & held: [*said, words] if alive & held != alive else said
            for alive, said in found.items()
            for held, words in trait.items()
        }
    if needed not in found:
        return None
    return f"an employee {listing(found[needed])}" if found[needed] else "anyone"


def _traits(plan_year: PlanYear, conditions: Sequence[Condition]) -> Iterator[list[Value]]:
    def bounds(least: Decimal, *names: str) -> list[Decimal]:
        given = (getattr(each, name) for each in conditions for name in names)
        return sorted({least, *(bound for bound in given if bound is not None and bound > least)})

    def values(options: Any, words: Callable[[Any], str], test: Callable[[Condition, Any], bool]) -> list[Value]:
        return [(words(each), lambda c, each=each: test(c, each)) for each in options]  # type: ignore[misc]

    def between(low: Decimal | None, value: Decimal, high: Decimal | None) -> bool:
        return (low is None or value >= low) and (high is None or value < high)

    classes = [each.code for each in plan_year.classes if each.eligible] or [""]
    yield values(classes, "in the class “{}”".format, lambda c, code: not c.classes or code in c.classes)
    yield values(
        [*sorted({code for each in conditions for code in (*each.state, *each.not_state)}), ""],
        lambda code: f"in {STATES.get(code, 'any other state')}",
        lambda c, code: (not c.state or code in c.state) and code not in c.not_state,
    )
    yield values(
        [*sorted({start for each in conditions for start in each.zip}), ""],
        lambda start: f"with a ZIP code that starts with {start}" if start else "with any other ZIP code",
        lambda c, start: not c.zip or start.startswith(c.zip),
    )
    yield values(
        bounds(plan_year.minimum_hours, "hours_from", "hours_under"),
        lambda hours: f"working {plain(hours)} hours a week",
        lambda c, hours: between(c.hours_from, hours, c.hours_under),
    )
    yield values(
        bounds(Decimal(0), "salary_from", "salary_under"),
        lambda salary: f"paid {round_dollars(salary)} a year",
        lambda c, salary: between(c.salary_from, salary, c.salary_under),
    )
    for fact in sorted({code for each in conditions for code in each.facts}):
        yield values(
            [(fact, True), (fact, False)],
            lambda pair: f"for whom “{pair[0]}” is {str(pair[1]).lower()}",
            lambda c, pair: c.facts.get(pair[0], pair[1]) == pair[1],
        )
    for code in sorted({code for each in conditions for code in each.benefits}):
        yield values([(code, how) for how in ("waives", "takes", "covers a partner on")], _elects, _allows_election)


def _elects(election: tuple[str, str]) -> str:
    return f"who {election[1]} “{election[0]}”"


def _allows_election(condition: Condition, election: tuple[str, str]) -> bool:
    code, how = election
    if how == "waives":
        return code not in (condition.takes, condition.covers_partner)
    return condition.waives != code and (how != "takes" or condition.covers_partner != code)
