"""A question's words, made ready for matching.

The model gives most weight to a benefit's name, so that any two questions about "health insurance" look alike. A
question is therefore read twice, once without such names, and the subjects that it names are compared separately.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from policy.rules import codes
from policy.rules.benefits import Benefit

FSA, DISABILITY, BENEFICIARY = "fsa", "disability", "beneficiary"
#: By subject, its everyday names. The first that fits takes the words.
_NAMES = {
    codes.DEPENDENT_CARE: r"(dependent|child|day) ?care (fsa|flexible spending|account)|dependent care|dcfsa|dcap",
    codes.HSA: r"hsas?|health savings( accounts)?",
    FSA: r"(health ?(care )?|medical )?(fsas?|flex(ible)? spending)",
    DISABILITY: r"((short|long) term )?disability( income)?|(short|long) term(?! (care|health|life))|(?<!an )std|ltd",
    codes.LIFE: r"(?<!of )(?<!for )life(?! (event|change|time))|life(?= insurance| coverage)",
    codes.DENTAL: r"dental",
    codes.VISION: r"vision",
    codes.MEDICAL: r"(health ?(care)?|medical)(?= insurance| coverage| plan| polic)"
    r"|(?<!is not )medical(?=$| (and|or|but|if|to|for|cost|cover|is|do|start|end|right)\b)",
}
_BENEFITS = {
    subject: re.compile(rf"\b({name})( (insurance|coverage|plans?|policy|policies|account))*\b")
    for subject, name in _NAMES.items()
}
#: Subjects that no employer's plan is about, so only a topic whose examples name them can answer.
OUTSIDE = {
    "medicare": re.compile(r"\b(medicare|medigap)\b"),
    "property": re.compile(r"\b(car|auto|home|house|homeowners?|renters?|flood|pet|boat|travel|liability) insurance\b"),
    "savings": re.compile(r"\b(401 ?k|403 ?b|ira|annuity|annuities|pension)\b"),
}
_OTHERS = OUTSIDE | {BENEFICIARY: re.compile(r"\bbeneficiar")}
#: A kind of plan stands for one of the employer's, unless the question is about the term itself.
_KIND_OF_PLAN = re.compile(r"\b(the|our|my|on|for|does|(?<!what )is) (ppo|epo|hmo|hdhp)\b( plan| one)?(?! stand| mean)")
_INSURANCE = re.compile(r"\b((the|my|an?|our|your|this|his|her|their) )?insurance( insurance| plans?| policy)*\b")
_HEALTH_INSURANCE = re.compile(r"\b((the|my|an?) )?(health|medical) (insurance|plan|coverage)\b")
_SHORT_FORMS = {
    **{"whats": "what is", "what s": "what is", "who s": "who is", "where s": "where is", "i m": "i am", "im": "i am"},
    **{"don t": "do not", "dont": "do not", "doesn t": "does not", "doesnt": "does not", "isn t": "is not"},
    **{"can t": "cannot", "cant": "cannot", "u": "you", "ins": "insurance", "co pay": "copay", "vs": "versus"},
    **{"co insurance": "coinsurance", "preexisting": "pre existing", "hubby": "husband", "it s": "it is"},
}
_SHORT_FORM = re.compile(rf"\b({'|'.join(_SHORT_FORMS)})\b")
_OPENING = re.compile(
    r"^((hi|hey|hello|ok|okay|so|um|wait|say|suppose|hypothetically|just curious|also|sorry|please|quick question"
    r"|i was wondering|just wondering|(can|could) you (please )?tell me(?! about)|do you know"
    r"|i d like to know|i want to know) )+"
)


class Wording(NamedTuple):
    whole: str
    #: With "it" in place of each benefit's name.
    bare: str
    subjects: frozenset[str]

    def about(self, in_discussion: Collection[str]) -> "Wording":
        """At an account's step, "what is this?" is a question about that account."""
        accounts = [each for each in in_discussion if each in (codes.HSA, FSA, codes.DEPENDENT_CARE)]
        if self.subjects or len(accounts) != 1:
            return self
        name = accounts[0].replace("_", " ")
        return self._replace(whole=re.sub(r"\b(it|this)\b(?! (year|plan|or lose))", f"the {name}", self.whole, count=1))


def plain(text: str) -> str:
    """Lower-case words with one space between them."""
    text = re.sub(r"(?<=\d),(?=\d{3})|[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = " ".join(re.findall(r"[^\W_]+(?:&[^\W_]+)?", text))
    return _OPENING.sub("", _SHORT_FORM.sub(lambda found: _SHORT_FORMS[found[0]], words))


def says(words: str, *phrases: str) -> bool:
    return any(f" {phrase} " in f" {words} " for phrase in phrases)


def stems(words: str) -> set[str]:
    return {word.removesuffix("s")[:6] for word in words.split()}


def wording_of(words: str) -> Wording:
    # Which sum it is makes no difference to the topic.
    words = re.sub(r"\b\d ?x\b", "2x", re.sub(r"\b(?!1095|401|403)(\d{3,}|\d+k)\b", "2000", words))
    bare = words = _KIND_OF_PLAN.sub(r"\1 plan", words)
    subjects = {subject for subject, name in _OTHERS.items() if name.search(words)}
    for subject, name in _BENEFITS.items():
        bare, count = name.subn("insurance", bare)
        subjects.update([subject] if count else [])
    return Wording(_HEALTH_INSURANCE.sub("the plan", words), _INSURANCE.sub("it", bare), frozenset(subjects))


def subject_of(benefit: Benefit) -> str:
    """Benefits of one sort, such as basic and spouse life, share a subject. Any other is its own."""
    if benefit.kind == codes.PAY:
        return DISABILITY
    is_life = benefit.kind == codes.AMOUNT and (benefit.group_term_life or says(plain(benefit.name), "life"))
    return codes.LIFE if is_life else subject_of_code(benefit.code)


def subject_of_code(code: str) -> str:
    if code in (codes.SHORT_TERM_DISABILITY, codes.LONG_TERM_DISABILITY):
        return DISABILITY
    return FSA if code in (codes.HEALTHCARE_FSA, codes.LIMITED_FSA) else code
