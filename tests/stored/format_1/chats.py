"""Chats that commit 385cf10 left half-made, each with the calls that would finish it."""

from datetime import date

import observations as see
from enrollment.steps.ancillary import ElectAncillary
from enrollment.steps.beneficiaries import NameBeneficiaries
from enrollment.steps.dependent_care import WaiveDependentCare
from enrollment.steps.eligibility import StateReason
from enrollment.steps.health_account import ElectAccount, ReportHsaFacts, WaiveAccount
from enrollment.steps.help import AskAccountLimit, ComparePlans, PriceLife
from enrollment.steps.household_tools import AddPeople, ChooseTier, CoverPeople
from enrollment.steps.medical_plan import ChooseMedicalPlan
from enrollment.steps.preferences import SkipPreferences, StatePreferences
from enrollment.steps.review import Submit
from enrollment.steps.shortcuts import KeepTheRest, SameAsLastYear

from enrollment import turns
from enrollment.engine.repairs import Accept, AskPerson, Revisit, StartOver
from enrollment.engine.tools import StoredCall
from examples.support_case.tools import StartReturn, VerifyOrder
from policy.models import Employee
from tests.chat import RIVERAS, Chat
from tests.ledger.desk import HDHP, PPO, hire

DENTAL_AND_VISION = ElectAncillary(dental="premium", vision="waived")
PROTECTION = ElectAncillary(life_multiple=3, short_term_disability=True, long_term_disability=False)
NEW_HIRE = [
    StateReason(event="new_hire"),
    AddPeople(people=RIVERAS, spouse_has_other_cover=False),
    StatePreferences(use="low", prescriptions="rarely", out_of_network=True, priorities=["hsa_saving"]),
    ChooseMedicalPlan(plan=HDHP),
    ElectAccount(amount=300),
    DENTAL_AND_VISION,
    PROTECTION,
    NameBeneficiaries(shares=[{"name": "Morgan", "percent": 70}, {"name": "Sam", "percent": 30}]),
    WaiveDependentCare(),
    Submit(),
]
ESTATE = NameBeneficiaries(shares=[{"name": "My estate", "relationship": "estate", "percent": 100}])


def leave_half_made():
    """For each chat's name: its key, and the calls that finish it."""
    left = {}
    for name, employee_id, said, to_come in [*new_hires(), *people_with_cover()]:
        chat = Chat(employee_id)
        chat.send(*said)
        left[name] = (str(chat.session.key), to_come)

    support = turns.start("support").session
    turns.take(support, VerifyOrder(order_number="NW-100412", zip_code="97214"))
    turns.take(support, StartReturn(item="base layers", reason="damaged"))
    turns.take(support, StartReturn(item="jacket", reason="does_not_fit"))
    left["a support case"] = (str(support.key), ["Yes, go ahead."])
    return left


def new_hires():
    def hired():
        number = 200 + Employee.objects.count()
        return hire(number, hire_date=date(2028, 10, 23), annual_salary=80000).employee_id

    for count in range(len(NEW_HIRE) + 1):
        yield f"a new hire after {count} answers", hired(), NEW_HIRE[:count], NEW_HIRE[count:]

    by_amount = ElectAncillary(life_amount=160000, short_term_disability=False, long_term_disability=True)
    early = [NEW_HIRE[0], DENTAL_AND_VISION, by_amount, ElectAccount(account="healthcare_fsa", amount=200)]
    rest = [ChooseTier(tier="employee_only"), SkipPreferences(), ChooseMedicalPlan(plan=PPO), ESTATE, *NEW_HIRE[-2:]]
    yield "answers held back", hired(), early, rest
    yield "a proposal", hired(), [*NEW_HIRE[:5], "premum dentl, and 2x life wibble"], [Accept()]
    yield "offers", hired(), [*NEW_HIRE[:5], "dental please"], [DENTAL_AND_VISION]
    yield "about to start over", hired(), [*NEW_HIRE[:7], StartOver()], [Accept()]
    half_a_person = [ChooseTier(tier="family", children=2), AddPeople(people=[{"name": "Ola Berg"}])]
    yield "half a person", hired(), [NEW_HIRE[0], *half_a_person, PriceLife(multiple=2)], []
    short = NameBeneficiaries(shares=[{"name": "Morgan", "percent": 70}])
    yield "shares that fall short", hired(), [*NEW_HIRE[:7], short], NEW_HIRE[7:]
    alone = CoverPeople(benefit="dental", names=["Sam Rivera"])
    facts = ReportHsaFacts(spouse_contributes=100)
    yield "someone left off a plan", hired(), [*NEW_HIRE[:9], alone, facts], [Submit()]


def people_with_cover():
    baby = AddPeople(people=[{"name": "Ada Rivera", "relationship": "child", "birth_date": date(2028, 10, 28)}])
    birth = [StateReason(event="birth", event_date=date(2028, 10, 28)), baby]
    yield "a birth, half reported", "E-1042", [*birth, ElectAncillary(vision="basic")], [KeepTheRest(), Submit()]
    hsa = [StateReason(event="no_event"), ElectAccount(amount=5200), AskAccountLimit(account="hsa")]
    yield "an HSA change beside grandfathered life cover", "T-2", hsa, [KeepTheRest(), Submit()]
    marriage = StateReason(event="marriage", event_date=date(2028, 11, 4))
    spouse = AddPeople(people=RIVERAS[:1], spouse_has_other_cover=False)
    more_life = [marriage, spouse, ElectAncillary(life_multiple=4, short_term_disability=True)]
    yield "a marriage, on a retired plan", "T-4", more_life, [KeepTheRest(), Submit()]
    yield "an event with no date", "T-8", [StateReason(event="divorce"), AskPerson(question="Which date counts?")], []
    renewal = [SameAsLastYear(), WaiveAccount(), WaiveDependentCare(), Revisit(step="ancillary")]
    compare = ComparePlans(benefit="dental", tier="family")
    yield "a renewal for a year with no life cover", "T-1", [*renewal, compare], [KeepTheRest(), Submit()]
    yield "not eligible", "E-2040", [StateReason(event="open_enrollment")], []


def finish(session, calls):
    """Each call as that commit stored one, or the typed text, with the chat as it stood afterwards."""
    return [
        {"said": call if isinstance(call, str) else StoredCall.of(call).model_dump(), **see.after(session, call)}
        for call in calls
    ]
