"""No sequence of tool calls yields a record that breaks a rule or was not confirmed.

The checks restate the demo employer's rules in their own terms, so they do not share a mistake with the product.
"""

import random
from datetime import UTC, date, datetime
from decimal import ROUND_HALF_UP, Decimal

import pytest

from enrollment.engine import Button, Reading, Turn, repairs
from enrollment.guide.context import Context, CreateRecord
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.state_view import state_view
from enrollment.guide.tools import elections, household, questions
from enrollment.guide.tools.elections import ChooseMedicalPlan, Submit, WaiveMedical
from enrollment.guide.tools.household import StatePreferences, StateReason
from policy import catalog
from tests.chat import FAMILY, RIVERAS, SINGLE, elect

CONVERSATIONS, TURNS = 150, 40
PEOPLE = [
    *RIVERAS,
    {"name": "Kim Park", "relationship": "domestic_partner", "birth_date": date(1990, 2, 1)},
    {"name": "Lee Rivera", "relationship": "child", "birth_date": date(2001, 1, 1)},
    {"name": "Ash Rivera", "relationship": "child", "birth_date": date(2001, 7, 17)},
    {"name": "Unborn Rivera", "relationship": "child", "birth_date": date(2027, 1, 1)},
    {"name": "Jo"},
    {"birth_date": date(2020, 5, 5)},
]
NAMES = ["Morgan", "Sam", "Riley", "Kim", "My estate"]
AMOUNTS = [None, -1, 0, "0.001", 100, 3300, "3300.01", 3750, "3750.01", 5000, 5001, 7500, "7500.01", 10**20]
MEDICAL_RATES = {
    "EPO_VALUE": (90, 210, 190, 310),
    "HDHP_HSA": (70, 170, 150, 250),
    "PPO_STANDARD": (160, 320, 290, 440),
}


def any_call(rng):
    pick = rng.choice
    amount = {"amount": pick(AMOUNTS), "per": pick([None, None, "month", "paycheck"]), "maximum": pick([None, True])}
    shares = [
        {"name": name, "percent": pick([None, -10, 30, 50, 70, 100])} for name in rng.sample(NAMES, pick([0, 1, 2]))
    ]
    return pick(
        [
            StateReason(event=pick([None, "open_enrollment", "new_hire", "birth", "no_event"])),
            household.ChooseTier(tier=pick(["employee_only", "employee_spouse", "employee_children", "family"])),
            household.AddPeople(people=rng.sample(PEOPLE, pick([1, 2]))),
            household.RemovePeople(names=[pick(NAMES)]),
            household.CoverPeople(benefit=pick(["medical", "dental"]), names=rng.sample(NAMES[:3], pick([0, 1]))),
            household.ConfirmHousehold(),
            StatePreferences(use=pick(["low", "high"])),
            ChooseMedicalPlan(plan=pick([*MEDICAL_RATES, "basic", "waived"])),
            WaiveMedical(),
            elections.ElectAccount(account=pick([None, "hsa", "healthcare_fsa", "limited_fsa"]), **amount),
            elections.WaiveAccount(account=pick([None, "hsa", "healthcare_fsa"])),
            elections.ReportHsaFacts(**{pick(["true_of_them", "not_true_of_them"]): ["general_fsa"]}),
            elect(
                **dict(
                    rng.sample(
                        [("dental", pick(["basic", "gold"])), ("life", pick([-1, 0, 1.5, 2, 3, 4]))], pick([0, 1, 2])
                    )
                )
            ),
            elections.NameBeneficiaries(
                shares=shares, contingent=pick([None, True]), add_to_refused=pick([None, True])
            ),
            elections.ElectDependentCare(**amount),
            elections.DescribeCare(spouse_earnings=pick([-1, 0, 2000])),
            questions.PriceAccount(account=pick(["hsa", "dependent_care"]), **amount),
            pick([questions.ShowYearlyCosts, questions.ExplainFit, questions.AskTotal, repairs.ShowSummary])(),
            pick([elections.KeepTheRest, elections.SameAsLastYear, repairs.GoBack, repairs.Undo, repairs.Accept])(),
            repairs.Revisit(step=pick(list(MEDICAL_RATES) + [step.name for step in BenefitsFlow.step_classes])),
            Submit(),
        ]
    )


def any_message(rng, flow, script):
    """Mostly noise, with enough sense in it to get as far as the review."""
    buttons = [control.call for control in flow.controls() if isinstance(control, Button)]
    roll = rng.random()
    if script and roll < 0.45:
        return (script.pop(0),)
    if buttons and roll < 0.6:
        return (rng.choice(buttons),)
    return tuple(any_call(rng) for _ in range(rng.choice([1, 1, 1, 2, 3])))


def check_rules(statement):
    chosen = statement.elections
    on_medical = [person for person in chosen.people if person.id in chosen.covers.get("medical", [person.id])]
    medical, life = chosen.choice("medical").plan or "waived", chosen.choice("life").multiple
    assert all(
        person.birth_date >= date(2001, 1, 1) or person.disabled
        for person in chosen.people
        if person.relationship == "child"
    )
    assert all(person.birth_date <= date(2026, 11, 5) for person in chosen.people)
    assert sum(person.relationship != "child" for person in chosen.people) <= 1

    assert medical in {*MEDICAL_RATES, "waived"}
    if medical != "waived":
        kinds = {person.relationship == "child" for person in on_medical}
        rate = MEDICAL_RATES[medical][(False in kinds) + 2 * (True in kinds)]
        assert statement.quote("medical").per_paycheck == (Decimal(rate) / 2).quantize(Decimal("0.01"), ROUND_HALF_UP)

    may_have_hsa = medical == "HDHP_HSA" and not chosen.hsa_facts.bars
    assert 0 <= chosen.amount("hsa") <= may_have_hsa * (7500 if on_medical else 3750)
    assert 0 <= chosen.amount("healthcare_fsa") <= (not may_have_hsa) * 3300
    assert 0 <= chosen.amount("limited_fsa") <= 3300 - chosen.amount("healthcare_fsa")
    has_young_child = any(person.birth_date > date(2014, 1, 1) for person in chosen.people)
    earnings = chosen.care_facts.spouse_earnings
    assert 0 <= chosen.amount("dependent_care") <= has_young_child * min(5000, 5000 if earnings is None else earnings)

    assert chosen.choice("dental").plan in {"basic", "premium", ""}
    assert life in {0, 1, 2, 3}
    assert ("EVIDENCE_OF_INSURABILITY" in statement.pending) == (life == 3)
    assert sum(share.percent for share in chosen.beneficiaries) == (100 if life else 0)
    assert sum(share.percent for share in chosen.contingent_beneficiaries) in {0, 100}
    assert all(share.percent > 0 for share in (*chosen.beneficiaries, *chosen.contingent_beneficiaries))


@pytest.fixture
def context(alex):
    now = datetime(2026, 11, 5, tzinfo=UTC)
    return Context(catalog=catalog.current(), employee=alex.snapshot(), today=now.date(), now=now)


def test_every_record_keeps_the_rules_and_was_confirmed(context):
    records = 0
    for seed in range(CONVERSATIONS):
        rng = random.Random(seed)
        script = list(rng.choice([FAMILY, SINGLE]))
        flow, last_review = BenefitsFlow(context), ""
        Turn(flow).open()
        for _ in range(TURNS):
            before, message, expired = state_view(flow), any_message(rng, flow, script), rng.random() < 0.05
            flow = BenefitsFlow(context, flow.position, flow.saved)
            turn = Turn(flow).take(Reading(calls=message), expired=expired)
            assert turn.reply, f"seed {seed}"
            last_review = turn.reply if "| **Total** |" in turn.reply else last_review

            if created := [effect for effect in turn.effects if isinstance(effect, CreateRecord)]:
                (effect,) = created
                assert (message, expired) == ((Submit(),), False), f"seed {seed}"
                assert state_view(flow) | {"record": None} == before, f"seed {seed}"
                assert f"**${effect.statement.total:,.2f}**" in last_review, f"seed {seed}"
                check_rules(effect.statement)
                records += 1
                break
    assert records > CONVERSATIONS / 4
