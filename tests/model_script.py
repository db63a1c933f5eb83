"""What a good model would answer in the 22 turns. It is worded as a model would, not as the built-in reader does."""

from enrollment.engine.repairs import Greet
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    ElectDependentCare,
    NameBeneficiaries,
    Submit,
)
from enrollment.guide.tools.household import AddPeople, ChooseTier, StatePreferences, StateReason
from enrollment.guide.tools.questions import ComparePlans, FindProvider, LookUp, PriceCover
from tests.chat import RIVERAS, elect
from tests.model_server import call


def _split(morgan, sam):
    shares = [{"name": "Morgan Rivera", "relationship": "spouse", "percent": morgan}, {"name": "Sam", "percent": sam}]
    return NameBeneficiaries(shares=shares, contingent=False)


FAMILY_REPLIES = [
    call(Greet()),
    call(StateReason(event="open_enrollment", employee_id="E-1042", plan_year=2027)),
    call(ChooseTier(tier="family", children=2)),
    call(AddPeople(people=RIVERAS, spouse_has_other_cover=True)),
    call(StatePreferences(use="moderate", prescriptions="regularly", out_of_network=True, priorities=["hsa_saving"])),
    call(ComparePlans(benefit="medical", plans=["HDHP_HSA", "PPO_STANDARD"])),
    call(FindProvider(name="Dr. Maya Chen", plan="EPO_VALUE")),
    call(ChooseMedicalPlan(plan="HDHP_HSA")),
    call(ElectAccount(amount=8000, per="year", account="hsa")),
    call(ElectAccount(amount=6000.0, per="year", maximum=False)),
    call(ComparePlans(benefit="dental")),
    call(elect(dental="premium"), elect(vision="standard")),
    call(PriceCover(benefit="life", multiple=3)),
    call(elect(life=3, short_term_disability=True, long_term_disability=True)),
    call(_split(60, 30)),
    call(_split(70, 30)),
    call(LookUp(topic="dependent-care-fsa")),
    call(ElectDependentCare(amount=6000, per="year")),
    call(ElectDependentCare(amount=3000, per="year")),
    call(ElectAccount(amount=5500, account="hsa")),
    call(LookUp(topic="evidence-of-insurability", question="What is evidence of insurability?")),
    call(Submit()),
]
