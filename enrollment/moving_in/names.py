"""Benefits and plans by the names that an old system has for them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from policy.directory.census.headings import key
from policy.directory.census.problems import BadValue
from policy.rules.benefits import Adjustment, Benefit, Plan
from policy.rules.catalog import PlanYear
from policy.rules.wording import listing

PRIMARY, CONTINGENT = "beneficiaries", "contingent_beneficiaries"
#: By code. They count only where the employer's own names say nothing else.
USUAL_NAMES = {
    "medical": "health, med, medical rx",
    "dental": "den",
    "vision": "vis",
    "hsa": "health savings account, health savings",
    "healthcare_fsa": "fsa, health fsa, medical fsa, hcfsa, flexible spending account, general purpose fsa",
    "limited_fsa": "limited purpose fsa, lpfsa",
    "dependent_care": "dependent care fsa, dcfsa, dca, dcap, daycare fsa",
    "life": "voluntary life, supplemental life, optional life, additional life, vol life, supp life",
    "short_term_disability": "std",
    "long_term_disability": "ltd",
    PRIMARY: "beneficiary, primary beneficiary, beneficiary primary, life beneficiary",
    CONTINGENT: "contingent beneficiary, secondary beneficiary, beneficiary contingent, contingent",
}
WAIVERS = frozenset(
    map(key, ("waive", "waived", "waiver", "decline", "declined", "no coverage", "not enrolled", "opt out"))
)
FILLER = re.compile(r"(insurance|coverage|plan|benefit)$")


class Names:
    def __init__(self, plan_year: PlanYear) -> None:
        self.plan_year = plan_year
        codes = {PRIMARY, CONTINGENT, *plan_year.by_code}
        self._codes = _index(
            ((each.code, each.code) for each in plan_year.deducted),
            ((name, each.code) for each in plan_year.deducted for name in _own_names(each)),
            ((name, code) for code in codes for name in USUAL_NAMES.get(code, "").split(",")),
            ((name, each.code) for each in plan_year.benefits for plan in each.plans for name in _own_names(plan)),
        )
        self._plans = {
            each.code: _index(
                ((plan.code, plan.code) for plan in each.plans),
                ((name, plan.code) for plan in each.plans for name in _own_names(plan)),
            )
            for each in plan_year.benefits
        }

    def code(self, text: str) -> str:
        """A benefit's or an adjustment's, or else `PRIMARY` or `CONTINGENT`."""
        if found := _look_up(text, self._codes):
            return found
        offered = listing([*(each.name for each in self.plan_year.benefits), "Beneficiary"], "or")
        raise BadValue(f"is not a benefit in {self.plan_year.year}. Use {offered}, or add it under Set-up.")

    def plan(self, benefit: Benefit, text: str) -> str:
        """Blank if the text only repeats the benefit."""
        if found := _look_up(text, self._plans[benefit.code]):
            return found
        if not text or self._codes.get(_short(text)) == {benefit.code}:
            return ""
        plans = listing([plan.name for plan in benefit.plans], "or")
        raise BadValue(f"is not a plan of {benefit.name}. Use {plans}, or add it as an alias under Set-up.")


@lru_cache(maxsize=1000)
def is_waiver(text: str) -> bool:
    return _short(text) in WAIVERS or _key(text) in WAIVERS


def _own_names(each: Benefit | Adjustment | Plan) -> list[str]:
    return [each.name, *getattr(each, "aliases", ())]


_key = lru_cache(maxsize=1000)(key)


@lru_cache(maxsize=1000)
def _short(text: str) -> str:
    return FILLER.sub("", _key(text))


def _index(*ranks: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """What each name can mean. An earlier rank outweighs a later one, and a whole name a shortened one."""
    index: dict[str, set[str]] = {}
    pairs = [list(rank) for rank in ranks]
    for rank, form in ((rank, form) for rank in pairs for form in (_key, _short)):
        meanings = defaultdict(set)
        for name, code in rank:
            meanings[form(name)].add(code)
        index = meanings | index
    return {name: codes for name, codes in index.items() if name}


def _look_up(text: str, index: dict[str, set[str]]) -> str:
    found = index.get(_key(text)) or index.get(_short(text)) or {""}
    if len(found) > 1:
        raise BadValue(f"could be {listing(sorted(found), 'or')}. Use one of these codes.")
    return min(found)
