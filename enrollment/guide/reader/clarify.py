"""What to ask when a message is about enrolling but settles nothing."""

from collections.abc import Hashable, Mapping
from itertools import product

from enrollment.engine import Reading, Tool
from enrollment.engine.markdown import escape, listing
from enrollment.guide.steps.help import AskAccountLimit, ComparePlans, PriceLife
from enrollment.guide.steps.medical_plan import ChooseMedicalPlan
from enrollment.interpreters.grammar import NEGATIONS, Cue, Message, Mood, read_amounts
from policy.rules.codes import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit

from .answers import LONGEST_NAME, Answer, Sum
from .calls import call_for, to_calls
from .scene import Scene
from .sums import sum_of
from .tags import Word

_LONGEST_PLAN_NAME = 4
_NO_RUSH = "No rush: I haven't saved anything. Ask me anything that would help you decide."
_ONLY_NOTED = "Thanks for the background. It didn't sound like a choice, so I haven't saved anything."


def ask_which(wanted: list[Benefit], settled: Mapping[Hashable, object], scene: Scene) -> Reading:
    """A benefit was asked for with no plan or amount. Each plan is offered, along with whatever else was settled."""
    benefit = wanted[0]
    if benefit in HEALTH_PLANS:
        plans = scene.terms.offered(benefit)
        choices: list[object] = [*(plan.code for plan in plans), *([Answer.WAIVED] if scene.is_changing else [])]
        offers = [call for choice in choices for call in to_calls({**settled, benefit: choice})]
        asks = f"Which {benefit.phrase} plan would you like: {listing((plan.name for plan in plans), 'or')}?"
        shows: tuple[Tool, ...] = (
            () if benefit in scene.open else (ComparePlans.model_validate({"benefit": benefit.value}),)
        )
        return Reading(calls=shows, prose=escape(asks), offers=tuple(offers) if len(offers) == len(choices) else ())
    if benefit in ACCOUNTS:
        asks = f"How much should go in the {benefit.phrase}?"
        return Reading(calls=(AskAccountLimit.model_validate({"account": benefit.value}),), prose=asks)
    if benefit is Benefit.LIFE:
        shows = () if benefit in scene.open else (PriceLife(),)
        return Reading(calls=shows, prose="How much life coverage would you like, as a multiple of your salary?")
    pairs = product((Answer.TAKEN, Answer.WAIVED), repeat=2)
    offers = [to_calls(dict(zip(DISABILITY, pair, strict=True)))[0] for pair in pairs]
    return Reading(prose="Which disability coverage would you like?", offers=tuple(offers))


def read_unknown_plan(message: Message, scene: Scene) -> Tool | None:
    """ "I'll take the Platinum HMO": the step refuses it by name, and lists what there is."""
    if scene.open != (Benefit.MEDICAL,) or len(message.clauses) != 1:
        return None
    clause = message.clauses[0]
    name = [term for term in clause.terms if term.is_any(Cue.UNKNOWN, Word.PLAN)]
    if clause.mood is not Mood.DECISION or not 0 < len(name) <= _LONGEST_PLAN_NAME or clause.has(*NEGATIONS, Cue.DROP):
        return None
    is_one_run = clause.terms.index(name[-1]) - clause.terms.index(name[0]) == len(name) - 1
    looks_like_plan = (
        name[-1].typed.isupper() or name[-1].text in ("hmo", "pos") or clause.after(name[-1]).text == "plan"
    )
    if is_one_run and looks_like_plan and Cue.UNKNOWN in clause and all(term in name for term in clause.unread):
        return ChooseMedicalPlan(plan=message.quote(name[0], name[-1])[:LONGEST_NAME])
    return None


def ask_which_account(message: Message, scene: Scene) -> Reading | None:
    """ "Change it to 4000", when there is more than one amount to change."""
    clauses = [clause for clause in message.in_mood(Mood.DECISION) if clause.unread]
    amounts = read_amounts(clauses[0]) if len(clauses) == 1 else []
    held = [account for account in ACCOUNTS if scene.elections.takes(account)]
    if not (scene.is_changing and held and len(amounts) == 1 and set(clauses[0].unread) <= set(amounts[0].terms)):
        return None
    sums: list[Sum] = [sum_of(amounts[0], account, clauses[0], scene)[0] for account in held]
    return Reading(prose="Which amount is that for?", offers=tuple(map(call_for, held, sums)))


def acknowledge(message: Message) -> Reading:
    """A musing or a report about benefits was understood, though there is nothing to save."""
    if Word.LAST_TIME in message:
        return Reading(prose="I can't copy that from last year, so please tell me what you'd like.")
    if not message.has(Word.BENEFIT, Word.PLAN, Cue.HEDGE, Cue.HOLD) and (
        Cue.UNKNOWN in message or Cue.NUMBER not in message
    ):
        return Reading()
    if message.in_mood(Mood.MUSING, Mood.CONDITION) and len(message.find(Cue.UNKNOWN)) < 4:
        return Reading(prose=_NO_RUSH)
    is_only_background = not any(clause.unread for clause in message.in_mood(Mood.DECISION))
    return (
        Reading(prose=_ONLY_NOTED)
        if is_only_background and message.in_mood(Mood.OTHERS, Mood.PAST, Mood.STATEMENT)
        else Reading()
    )
