"""Types a message at a checkpoint of the journey, in process, and judges what was saved.

A case is *right* when exactly the expected elections change, *one tap* when a yes to the offer makes it so, *wrong*
when anything else is saved, and otherwise *missed*. A question that gets the same reply as nonsense is missed.
"""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from django.conf import settings

from enrollment.answers.library import Library
from enrollment.engine import Turn
from enrollment.guide.context import Context
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.reader import read
from enrollment.guide.state_view import state_view
from policy.demo import demo_data, people
from policy.rules.catalog import Catalog, Provider
from policy.setup.default_answers import DEFAULT_ANSWERS

FOLDER = Path(__file__).parent
CHECKPOINTS = json.loads((FOLDER / "checkpoints.json").read_text())
ELECTIONS = [
    *("event", "coverage_tier", "dependents", "medical_plan", "account_type", "account_annual", "dental", "vision"),
    *("life_multiple", "short_term_disability", "long_term_disability", "beneficiaries", "dependent_care_annual"),
    "record",
]
NONSENSE = "flurb snazzle wompt?"


@dataclass
class Outcome:
    flow: BenefitsFlow
    reply: str
    saved: dict
    moved: bool

    @property
    def state(self):
        return state_view(self.flow)

    @property
    def step(self):
        return self.flow.position.step

    @property
    def is_offered(self):
        """Whether the reply asks "Did you mean...?" or the like, and waits for a yes."""
        return bool(self.flow.position.proposal)

    def then(self, text):
        return say(self.flow, text)


def say(flow, text):
    """One turn on a copy of the flow, with no database."""
    after = flow.fork()
    reply = Turn(after).take(read(text, after)).reply
    before, now = state_view(flow), state_view(after)
    saved = {key: now[key] for key in ELECTIONS if before[key] != now[key]}
    return Outcome(after, reply, saved, moved=after.position.step != flow.position.step)


def opened(plan_file, employee):
    """A conversation at its first question, a few days into open enrollment."""
    plan_year = plan_file.plan_year
    providers = tuple(
        Provider(name=each.name, plans=frozenset((plan_year.year, code) for code in each.plans))
        for each in plan_file.providers
    )
    catalog = Catalog(years={plan_year.year: plan_year}, providers=providers, glossary=DEFAULT_ANSWERS)
    today = demo_data.usual_date(plan_year)
    now, library = datetime(*today.timetuple()[:3], tzinfo=UTC), Library(model_folder=settings.ANSWER_MODEL_DIR)
    context = Context(catalog=catalog, employee=employee, today=today, now=now, library=library)
    return Turn(BenefitsFlow(context)).open().flow


@cache
def demo_flows():
    """The demo employee at every checkpoint, by its name."""
    flows = {None: opened(demo_data.juniper(), people.juniper_staff()[0])}
    for name, checkpoint in CHECKPOINTS.items():
        flows[name] = flows[checkpoint["after"]]
        for text in checkpoint["say"]:
            flows[name] = say(flows[name], text).flow
    del flows[None]
    return flows


def at(checkpoint, *texts):
    """The outcome of the last of these messages, typed one after another from the checkpoint."""
    outcome = say(demo_flows()[checkpoint], texts[0])
    for text in texts[1:]:
        outcome = outcome.then(text)
    return outcome


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def matches(expected, actual, *, partly=False):
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(matches(value, actual.get(key)) for key, value in expected.items())
    if isinstance(expected, list):
        are_all_expected = isinstance(actual, list) and all(any(matches(e, item) for e in expected) for item in actual)
        return are_all_expected and (partly or len(actual) == len(expected))
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)


@cache
def _shrug(checkpoint):
    return at(checkpoint, NONSENSE).reply


def judge(case):
    """The verdict, and the outcome that earned it."""
    flow = demo_flows()[case["at"]]
    outcome = say(flow, case["say"])
    verdict = _verdict(case, flow, outcome)
    if verdict == "missed" and case["state"] and outcome.is_offered:
        is_one_tap = _verdict(case | {"says": []}, flow, outcome.then("Yes.")) == "right"
        return "one tap" if is_one_tap else verdict, outcome
    return verdict, outcome


def _verdict(case, flow, outcome):
    wanted, before, after = case["state"], state_view(flow), outcome.state
    saved = {key: after[key] for key in ELECTIONS if before[key] != after[key]}
    if any(key not in wanted or not matches(wanted[key], value, partly=True) for key, value in saved.items()):
        return "wrong"
    said = all(text.lower() in outcome.reply.lower() for text in case.get("says", []))
    answered = case["kind"] not in ("question", "what-if") or outcome.reply != _shrug(case["at"])
    may_move = wanted or case["at"] == "preferences"
    arrived = outcome.step == case["step"] if "step" in case else may_move or not outcome.moved
    return "right" if matches(wanted, after) and said and answered and arrived else "missed"
