"""A plan year's parts and problems in HR's words, where a plan file has keys and codes."""

import re
from collections.abc import Iterable

from policy.rules.benefits import Benefit
from policy.rules.catalog import PlanYear
from policy.rules.codes import Basis, Relationship, StartsOn
from policy.rules.conditions import Condition
from policy.rules.elections import Choice
from policy.rules.money import plain, round_dollars
from policy.rules.timing import StartRule
from policy.rules.wording import listing

#: The keys whose names, with spaces for underscores, would not tell HR what they are.
KEYS = {
    "year": "plan year",
    "class": "classes",
    "fact": "facts",
    "schedule": "pay calendars",
    "start": "waiting periods",
    "benefit": "benefits",
    "plan": "plans",
    "adjustment": "surcharges and credits",
    "ceilings": "legal ceilings",
    "when": "who it is for",
    "covers": "who else may be on it",
    "default": "default plan",
    "most": "the most",
    "employee": "employee pays",
    "employer_percent": "employer's percentage",
    "hsa_deposit": "HSA deposit",
    "out_of_pocket": "out-of-pocket maximum",
    "not_state": "not in these states",
    "zip": "ZIP codes",
    "on": "coverage starts",
    "toward": "pays toward",
}
PHRASES = {
    **{f"on = “{each}”": f"coverage starting {each.phrase}" for each in StartsOn},
    **{f"“{each}”": f"“{each.label}”" for each in Basis},
    "waiting_days": "the days after hire",
    "hours_under": "the hours that it is under",
    "salary_under": "the salary that it is under",
    "give exactly one of multiples, step and choices": "give one of these: multiples of salary, steps, or set amounts",
    "with no most, most_multiple or most_percent_of": "with no figure for the most",
    "least is above most": "the least is above the most",
    "give two of employee, employer and total; or total and employer_percent; or employee alone": "enter its rates",
    "add a last row with no condition": "add a last set of rates that is for everyone",
    "no row fits": "no rates fit",
    "it must be settled before": "who it is for must be settled before",
}
_PHRASE = re.compile("|".join(map(re.escape, PHRASES)))


def names_a_row(part: str) -> bool:
    """Whether this part of a place was made by `problems.named`, and so is one row of a list and not a key."""
    return "“" in part


def key(name: str) -> str:
    name = name.replace("rates row", "rates, set").replace("start rule", "waiting period")
    return KEYS.get(name) or (name if names_a_row(name) else name.replace("_", " "))


def cause(text: str) -> str:
    """A problem's cause as a sentence, with the admin's labels in place of a plan file's keys."""
    text = _PHRASE.sub(lambda found: PHRASES[found[0]], text)
    return f"{text[:1].upper()}{text[1:]}."


def benefit_names(plan_year: PlanYear, codes: Iterable[str]) -> str:
    return listing(plan_year.by_code[code].phrase if code in plan_year.by_code else code for code in codes)


def condition(plan_year: PlanYear, when: Condition) -> str:
    classes, facts = ({each.code: each.name for each in rows} for rows in (plan_year.classes, plan_year.facts))
    zips = [*when.zip[:4], *([f"{len(when.zip) - 4} more"] if len(when.zip) > 4 else [])]
    parts = [
        listing((classes.get(code, code) for code in when.classes), "or") if when.classes else "",
        f"in {listing(when.state, 'or')}" if when.state else "",
        f"not in {listing(when.not_state, 'or')}" if when.not_state else "",
        f"ZIP code starts with {listing(zips, 'or')}" if zips else "",
        f"{plain(when.hours_from)} hours or more" if when.hours_from is not None else "",
        f"under {plain(when.hours_under)} hours" if when.hours_under is not None else "",
        f"paid {round_dollars(when.salary_from)} or more" if when.salary_from is not None else "",
        f"paid under {round_dollars(when.salary_under)}" if when.salary_under is not None else "",
        *(f"{facts.get(code, code)}: {'yes' if value else 'no'}" for code, value in when.facts.items()),
        f"takes {benefit_names(plan_year, [when.takes])}" if when.takes else "",
        f"waives {benefit_names(plan_year, [when.waives])}" if when.waives else "",
        f"has a {Relationship.SPOUSE.phrase} or partner on {benefit_names(plan_year, [when.covers_partner])}"
        if when.covers_partner
        else "",
    ]
    text = "; ".join(filter(None, parts)) or "everyone"
    return text[0].upper() + text[1:]


def choice(benefit: Benefit, chosen: Choice) -> str:
    """Such as "Gold PPO" or "$50,000". An amount is given its plan's name only if the benefit has several plans."""
    plan = benefit.plan(chosen.plan)
    name = plan.name if plan else chosen.plan
    if not (chosen.multiple or chosen.amount):
        return name
    size = f"{plain(chosen.multiple)}× salary" if chosen.multiple else round_dollars(chosen.amount)
    return f"{name}, {size}" if len(benefit.plans) > 1 else size


def wait(rule: StartRule) -> str:
    day = (
        f"{rule.waiting_days} day{'s' * (rule.waiting_days != 1)} after hire" if rule.waiting_days else "the hire date"
    )
    return {
        StartsOn.THAT_DAY: f"Starts {'' if rule.waiting_days else 'on '}{day}",
        StartsOn.FIRST_OF_MONTH_ON_OR_AFTER: f"Starts on the 1st of the month, on or after {day}",
        StartsOn.FIRST_OF_NEXT_MONTH: f"Starts on the 1st of the month that follows {day}",
    }[rule.on]


def period(times_a_year: int) -> str:
    usual = {1: "a year", 12: "a month", 24: "twice a month", 26: "every two weeks", 52: "a week"}
    return usual.get(times_a_year, f"each of {times_a_year} times a year")
