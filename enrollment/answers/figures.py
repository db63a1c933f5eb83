"""Questions whose figure is plain from what they name. The model is poor at numbers and at an employer's plan names."""

import re

from enrollment.answers.question import Question
from enrollment.answers.wording import says

_PER_PERIOD = re.compile(
    r"\b(per|a|each|every|my|the) (pay ?)?(check|day|period)s?\b(?<!a day)(?<!per day)|\bpaycheck\b|\bcomes? out\b"
)
_COSTS = re.compile(
    r"\b(cost|costs|price|run (me|us)|add up to|work out to|come to|coverage amount)\b|^how much (is|for)\b"
)
_SAVES = re.compile(r"\bhow much\b.*\bsave\b(?!.*\btax)")
_EMPLOYER = re.compile(r"\b(company|employer|work)( would| will| does)? (put|contribute|pay|give|chip|kick)")
_COMPARES = ("compare", "versus", "side by side", "next to", "difference", "differ", "stack up")
#: Each makes it a question about something other than today's price.
_NOT_A_PRICE = re.compile(
    r"\b(when|why|who|tax|taxes|taxed|bill|bills|cobra|later|next year|lose|leave|quit|should|wrong|first|care|visit"
    r"|cheap\w*|most|least|overall|estimate\w*|worst|change|pay out|go over)\b"
)
_TERMS = ("deductible", "out-of-pocket-maximum", "coinsurance", "prescriptions", "network", "orthodontia")
_NOT_A_TERM = re.compile(r"\b(count|counts|toward|towards|reset|before|after|apply|applies|tax|per person|have to)\b")


def topic_key(question: Question, named: list[str]) -> str | None:
    """`named` are the keys of the topics that have a name in the question."""
    words, plans = question.words, sum(map(len, question.plans.values()))
    specific = [key for key in named if key not in ("price", "plan-options", "total", "employer-share")]
    if specific:
        is_a_term = plans and len(specific) == 1 and specific[0] in _TERMS and not _NOT_A_TERM.search(words)
        return specific[0] if is_a_term else None
    if _NOT_A_PRICE.search(words):
        return None
    if _EMPLOYER.search(words):
        return "employer-share" if says(words, "how much") and not says(words, "limit", "count") else None
    if plans > 1 and says(words, *_COMPARES):
        return "plan-options"
    is_per_period = _PER_PERIOD.search(words)
    if is_per_period and says(words, "total", "until"):
        return "total"
    is_sized = plans or question.amount or question.multiple or question.is_maximum
    if is_per_period or _SAVES.search(words):
        return "price" if is_sized or question.benefits else None
    # A small number may be an age or a share.
    is_sized = is_sized and not (question.amount and question.amount <= 100 and not question.per)
    return "price" if _COSTS.search(words) and is_sized and not question.unknown_words else None
