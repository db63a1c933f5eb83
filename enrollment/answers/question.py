"""What a question names: benefits, plans, people, a year and a sum."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal

from enrollment.answers.topics import known_words
from enrollment.answers.wording import Wording, plain, says, subject_of, subject_of_code, wording_of
from policy.rules import codes
from policy.rules.benefits import Benefit
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import HouseholdShape, Period

#: What tells apart the standard benefits that share a subject.
_QUALIFIERS = {
    codes.SHORT_TERM_DISABILITY: ("short term", "std"),
    codes.LONG_TERM_DISABILITY: ("long term", "ltd"),
    codes.LIMITED_FSA: ("limited", "lpfsa"),
}
_PERIODS = {"paycheck": Period.PAYCHECK, "check": Period.PAYCHECK, "month": Period.MONTH, "week": Period.WEEK}
# A number that runs on into a letter is a name, such as form 1095-C, and one before "%" is no sum.
_SUM = re.compile(r"(?<![\w.,-])(\d{1,3}(?:,\d{3}){1,2}|\d{1,8})(\.\d\d?)?( ?k| grand| thousand)?(?![\w%(-]|[.,]\d)")
_MULTIPLE = re.compile(r"\b(\d{1,2}(?:\.\d)?) ?(?:x\b|×|times(?! (?:a|per|each)\b))")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
_SPELLED_MULTIPLE = re.compile(rf"\b({'|'.join(_COUNTS)}) times(?= (my )?(salary|pay))")
_YEAR = re.compile(r"(?<!put )(?<!\$)\b(?:in|for|during|my|our|the) (20\d\d)\b(?! (?:a|per|dollars?)\b)")
_ABOUT_A_TERM = re.compile(r"\b(an?|^what is|^explain) (ppo|epo|hmo|hdhp)\b|\b(ppo|epo|hmo|hdhp) (stand|mean)|^\w+$")
_A_PREMIUM = re.compile(r"\b(a|my|monthly|the) premium\b(?! (plan|one))")
_ASKS = re.compile(r"(what|when|where|which|who|why|how|can|could|do|does|is|are|am|will|would|should)\b")
_SMALLEST_SUM = 10
#: Nobody means $3,000 from each paycheck by "what is 3000 per paycheck?".
_LARGEST_PER_PERIOD = 1000
_PARTNER, _CHILDREN = r"\b(wife|husband|spouse|partner)\b", r"\b(kids?|child|children|sons?|daughters?)\b"


@dataclass(frozen=True, kw_only=True)
class Question:
    #: In plain words, with "plan" in place of the employer's names for its plans.
    words: str
    wording: Wording
    #: The codes of the benefits that it names, itself or through a plan. One may be of a benefit that is not offered.
    benefits: tuple[str, ...]
    #: By benefit code.
    plans: Mapping[str, list[str]]
    year: int | None
    tier: HouseholdShape | None
    amount: Decimal | None
    per: Period | None
    multiple: Decimal | None
    is_maximum: bool
    #: How many of its words no example or answer has.
    unknown_words: int


def read(text: str, catalog: Catalog, plan_year: PlanYear, in_discussion: Collection[str]) -> Question:
    """`in_discussion` has the codes of the benefits that the conversation is on."""
    text, known = _SPELLED_MULTIPLE.sub(lambda found: f"{_COUNTS[found[1]]}x", text.lower()), known_words(catalog)
    year = _named_year(text, plan_year)
    plan_year = catalog.years.get(year or 0, plan_year)
    text = re.sub(rf"\b((in|for|during) )?{year}\b", "", text) if year else text
    words, plans = _take_plans(plain(text), plan_year, known, in_discussion)
    words, own = _take_own_benefits(words, plan_year)
    wording = wording_of(words)
    subjects = wording.subjects | {subject_of(plan_year.by_code[code]) for code in (*plans, *own)}
    amount, per = _sum(text)
    multiple = _MULTIPLE.search(text)
    return Question(
        words=words,
        wording=wording._replace(subjects=subjects),
        benefits=tuple(dict.fromkeys([*plans, *own, *_benefits(words, subjects, [*plans, *own], plan_year)])),
        plans=plans,
        year=year,
        tier=_tier(words),
        amount=amount,
        per=per,
        multiple=Decimal(multiple[1]) if multiple else None,
        is_maximum=says(words, "maxed", "maxing", "max it", "max out", "the max", "the maximum"),
        unknown_words=sum(word.isalpha() and word.removesuffix("s") not in known for word in words.split()),
    )


def asking_part(text: str) -> str:
    """The last sentence or clause that asks, if there are others: "If I pick 2000, can I raise it?"."""
    parts = re.split(r"(?<=[.!?,])(?<!Dr\.)\s+", text.strip())
    return next((each for each in reversed(parts) if _ASKS.match(plain(each))), "") if parts[1:] else ""


def without_names(text: str, people: Mapping[str, str]) -> str:
    """A name counts only with its capital, since it may be Will or May."""
    for name, called in people.items():
        text = re.sub(rf"(?<!Dr\. )\b{re.escape(name)}\b(?! (I|we|my|it|the|this)\b)", called, text)
    return text


def _named_year(text: str, plan_year: PlanYear) -> int | None:
    years = [int(each) for each in _YEAR.findall(text) if abs(int(each) - plan_year.year) <= 3]
    return years[-1] if years else None


def _take_plans(
    words: str, plan_year: PlanYear, known: frozenset[str], in_discussion: Collection[str]
) -> tuple[str, dict[str, list[str]]]:
    """A plan is named in full, or by one word of its name: "the PPO", "the value one", "Kaiser"."""
    names: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for benefit in (each for each in plan_year.benefits if len(each.plans) > 1 or each.code == codes.MEDICAL):
        for plan in benefit.plans:
            full = [plain(each) for each in (plan.name, *plan.aliases)]
            short = [name for word in " ".join(full).split() for name in _short_names(word, benefit, known)]
            by_trait = [
                "high deductible one",
                "high deductible plan",
                "the high deductible",
                "hsa plan",
                "hdhp",
            ] * plan.hsa_eligible
            # At the dental step, "basic" and "premium" are plans.
            is_bare = benefit.code in in_discussion and benefit.code != codes.MEDICAL and not _A_PREMIUM.search(words)
            bare = [each.split()[0] for each in short] * is_bare
            for name in dict.fromkeys([*full, *short, *bare, *by_trait]):
                names[name].append((benefit.code, plan.code))

    plans: dict[str, list[str]] = {}
    for name in sorted(names, key=len, reverse=True):
        if says(words, name):
            for code, plan_code in names[name]:
                plans[code] = list(dict.fromkeys([*plans.get(code, ()), plan_code]))
            if not _ABOUT_A_TERM.search(words):
                words = re.sub(rf"\b(the )?{re.escape(name)}( plan| one)?\b", "the plan", words)
    return words, plans


def _short_names(word: str, benefit: Benefit, known: frozenset[str]) -> list[str]:
    if says(plain(benefit.name), word) or word in ("plan", "health", "medical"):
        return []
    is_its_own = word in ("ppo", "epo", "hmo") or (
        word.removesuffix("s") not in known and word.isalpha() and len(word) > 2
    )
    return [word] if is_its_own else [f"{word} {noun}" for noun in ("plan", "one", "option")]


def _take_own_benefits(words: str, plan_year: PlanYear) -> tuple[str, list[str]]:
    """Those that it calls by the employer's own name, such as "the legal plan" or "spouse life"."""
    found = []
    names = ((plain(name), each) for each in plan_year.benefits for name in (each.name, *each.aliases))
    for name, benefit in sorted(names, key=lambda pair: -len(pair[0])):
        is_generic = wording_of(name).bare == "it" or name == codes.MEDICAL
        if name and not is_generic and says(words, name):
            found.append(benefit.code)
            words = words if wording_of(name).subjects else words.replace(name, "insurance")
    return words, found


def _benefits(words: str, subjects: frozenset[str], exact: list[str], plan_year: PlanYear) -> list[str]:
    """Those of each subject that it names in general, as in "life insurance"."""
    found: list[str] = []
    for subject in sorted(subjects - {subject_of(plan_year.by_code[code]) for code in exact}):
        standard = [code for code in codes.STANDARD_BENEFITS if subject_of_code(code) == subject]
        qualified = [code for code in standard if says(words, *_QUALIFIERS.get(code, ()))]
        offered = [each.code for each in plan_year.benefits if subject_of(each) == subject]
        found += qualified or offered or standard[:1]
    return found


def _sum(text: str) -> tuple[Decimal | None, Period | None]:
    for found in _SUM.finditer(text):
        amount = Decimal(found[1].replace(",", "") + (found[2] or "")) * (1000 if found[3] else 1)
        if amount >= _SMALLEST_SUM:
            period = re.match(r"( dollars)? ?(a|per|each|every|/) ?(\w+)", text[found.end() :])
            return amount, _PERIODS.get(period[3]) if period and amount < _LARGEST_PER_PERIOD else None
    return None, None


def _tier(words: str) -> HouseholdShape | None:
    if says(words, "family", "all of us"):
        return HouseholdShape.FAMILY
    partner, children = bool(re.search(_PARTNER, words)), bool(re.search(_CHILDREN, words))
    if (partner or children) and re.search(r"\b(me|myself|employee) (and|plus)\b|\band (me|i)\b", words):
        return HouseholdShape.covering(partner=partner, children=children)
    is_alone = says(words, "just me", "only me", "just myself", "just for me", "employee only", "one person", "single")
    return HouseholdShape.EMPLOYEE_ONLY if is_alone else None
