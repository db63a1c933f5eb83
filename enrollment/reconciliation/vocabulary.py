"""Which benefit a heading, a deduction code or a plan's name in someone else's file stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from policy.directory.census.headings import key
from policy.rules import codes

Words = frozenset[str]

SHORT_FORMS = {
    "medical": "med hlth health",
    "dental": "den dent dntl",
    "vision": "vis vsn",
    "dependent": "dep depend",
    "spouse": "sp sps spousal",
    "child": "ch chd children",
    "voluntary": "vol supp suppl supplemental optional opt",
}
IN_FULL = {short: word for word, shorts in SHORT_FORMS.items() for short in shorts.split()}
USUAL_NAMES = {
    codes.HSA: "health savings",
    codes.HEALTHCARE_FSA: "fsa, hcfsa, hfsa, medical fsa, medical care fsa, medical flex, flexible spending",
    codes.LIMITED_FSA: "lpfsa, lfsa, limited fsa",
    codes.DEPENDENT_CARE: "dcfsa, dca, dcap, dependent care, dependent fsa, dependent care fsa, daycare",
    codes.LIFE: "voluntary life",
    codes.SHORT_TERM_DISABILITY: "std, short term",
    codes.LONG_TERM_DISABILITY: "ltd, long term disability",
    "spouse_life": "voluntary spouse life",
    "child_life": "voluntary child life",
}
TIER_WORDS = frozenset({"ee", "employee", "spouse", "child", "family"})


def words(text: str) -> Words:
    return frozenset(IN_FULL.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+", text.casefold()))


#: They may stand beside a benefit's name in the heading of a column of money.
FILLER = words(
    "pre post after tax pretax posttax aftertax 125 s sec section ee employee er employer deduction deductions ded "
    "premium premiums prem amount amt current total contribution cost share monthly billed due usd account "
    "insurance ins voluntary"
)


class Vocabulary:
    def __init__(self, names: Mapping[str, Iterable[str]], plans: Mapping[str, Iterable[str]], foreign: Words) -> None:
        """Each benefit's names, and its plans'. Text with a `foreign` word, such as "YTD", is none of them."""
        self.foreign = foreign
        self.levels = [
            _index({code: [*own, *filter(None, USUAL_NAMES.get(code, "").split(","))] for code, own in names.items()}),
            _index(plans),
        ]

    def in_value(self, text: str) -> frozenset[str]:
        """Several benefits if they share that code or name, and none if it is unknown or contradicts itself."""
        return self._read(text)[0]

    def in_values(self, texts: Sequence[str]) -> frozenset[str]:
        """A row's benefit, code and plan together. The first that is known decides, and the others narrow it."""
        known = list(filter(None, map(self.in_value, texts)))
        # "MED" is also the code of the Medicare tax, which its description gives away.
        if not known or any(words(text) & self.foreign and not self.in_value(text) for text in texts):
            return frozenset()
        return known[0].intersection(*known) or known[0]

    def in_heading(self, text: str) -> frozenset[str]:
        """Stricter, since "Medical tier" and "Life volume" hold no money."""
        found, left_over = self._read(text)
        return frozenset() if left_over - FILLER else found

    def _read(self, text: str) -> tuple[frozenset[str], Words]:
        for exact, _ in self.levels:
            if key(text) in exact:
                return frozenset(exact[key(text)]), frozenset()
        said = words(text)
        hits = [{phrase: own for phrase, own in phrases.items() if phrase <= said} for _, phrases in self.levels]
        every = [phrase for level in hits for phrase in level]
        left_over = said.difference(*every)
        for level in hits if not left_over & self.foreign else ():
            # "Spouse life" is not also "life".
            if longest := [own for phrase, own in level.items() if not any(phrase < other for other in every)]:
                return frozenset(set.intersection(*longest)), left_over
        return frozenset(), left_over


def _index(names: Mapping[str, Iterable[str]]) -> tuple[dict[str, set[str]], dict[Words, set[str]]]:
    exact: dict[str, set[str]] = defaultdict(set)
    phrases: dict[Words, set[str]] = defaultdict(set)
    for code, own in names.items():
        for name in filter(key, own):
            exact[key(name)].add(code)
            # A plan's code may be "SP", but "EE + SP" is a tier.
            if (phrase := words(name) - {"insurance", "plan"}) - TIER_WORDS:
                phrases[phrase].add(code)
    return exact, phrases
