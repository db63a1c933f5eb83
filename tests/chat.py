"""Drives a conversation through the turn service, by text or by tool call."""

from datetime import date

from enrollment import turns
from enrollment.guide.journey import BENEFITS
from enrollment.guide.state_view import state_view
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    ElectBenefits,
    ElectDependentCare,
    NameBeneficiaries,
    Submit,
    WaiveAccount,
    WaiveDependentCare,
)
from enrollment.guide.tools.household import AddPeople, ChooseTier, SkipPreferences, StateReason
from enrollment.models import Record
from enrollment.replay import scenario
from policy.models import Employee, Plan


def elect(**benefits):
    """By benefit code: a plan's code or "waived"; True or False; a multiple of salary, or from 100 up an amount."""

    def choice(value):
        if isinstance(value, bool):
            return {} if value else {"plan": "waived"}
        return {"plan": value} if isinstance(value, str) else {"multiple" if value < 100 else "amount": value}

    return ElectBenefits(choices=[{"benefit": code, **choice(value)} for code, value in benefits.items()])


RIVERAS = [
    {"name": "Morgan Rivera", "relationship": "spouse", "birth_date": date(1987, 3, 12)},
    {"name": "Sam Rivera", "relationship": "child", "birth_date": date(2018, 4, 10)},
    {"name": "Riley Rivera", "relationship": "child", "birth_date": date(2010, 9, 3)},
]
# The reference family, up to the review: $566.03 a paycheck, and $562.91 until EOI is approved.
FAMILY = [
    StateReason(event="open_enrollment"),
    AddPeople(people=RIVERAS, spouse_has_other_cover=True),
    SkipPreferences(),
    ChooseMedicalPlan(plan="HDHP_HSA"),
    ElectAccount(amount=5500),
    elect(dental="premium", vision="standard", life=3, short_term_disability=True, long_term_disability=True),
    NameBeneficiaries(shares=[{"name": "Morgan", "percent": 70}, {"name": "Sam", "percent": 30}]),
    ElectDependentCare(amount=3000),
]
# One employee on the PPO and nothing else, up to the review: $80.00 a paycheck.
SINGLE = [
    StateReason(event="open_enrollment"),
    ChooseTier(tier="employee_only"),
    SkipPreferences(),
    ChooseMedicalPlan(plan="PPO_STANDARD"),
    WaiveAccount(),
    elect(dental="waived", vision="waived", life=0, short_term_disability=False, long_term_disability=False),
    WaiveDependentCare(),
]


def edit_plan(code, /, **changes):
    """As HR would, with no checks."""
    plan = Plan.objects.get(code=code)
    vars(plan).update(changes)
    plan.save()


def family_turns():
    """The 22 typed turns."""
    return scenario.read(scenario.DEFAULT_FILE)[0].turns


class Chat:
    def __init__(self, employee_id="E-1042", **options):
        self.employee = Employee.objects.get(employee_id=employee_id)
        self.result = turns.start(BENEFITS, self.employee, **options)
        self.session = self.result.session

    def send(self, *messages, **options):
        """Each message is one turn. Returns the last reply."""
        for message in messages:
            self.result = turns.take(self.session, message, **{"rate_limited": False, **options})
        return self.reply

    def advance_to(self, step, calls=FAMILY):
        for call in calls:
            if self.step == step:
                break
            self.send(call)
        assert self.step == step, self.reply
        return self

    def submit(self, *calls):
        self.send(*calls, Submit())
        assert self.step == "completed", self.reply
        return Record.objects.get(public_id=self.state["record"]["id"])

    @property
    def reply(self):
        return self.result.reply

    @property
    def step(self):
        return self.session.step

    @property
    def state(self):
        return state_view(turns.load(self.session))
