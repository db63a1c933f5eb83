"""The example in docs/architecture.md: a new kind needs its one class, and nothing else."""

from datetime import date

from enrollment.guide.tools.elections import ChooseMedicalPlan
from enrollment.guide.tools.household import SkipPreferences
from policy.models import Employer
from policy.rules.codes import Basis
from policy.rules.kinds import KINDS
from policy.rules.kinds.base import Kind
from tests.chat import Chat, elect
from tests.employers import edited
from tests.steps.test_any_employer import ALONE, ESTATE, OPEN, export

GYM = """
[[benefit]]
code = "gym"
name = "Gym membership"
kind = "membership"
plan = [
    { code = "POOL", name = "Pool only", rates = [{ employee = 20 }] },
    { code = "FULL", name = "All clubs", rates = [{ employee = 45 }] },
]
"""


class MembershipKind(Kind):
    code = "membership"
    label = "A membership that may start or stop in any month"
    bases = (Basis.FLAT,)

    def changes(self, case, elections, benefit):
        return iter(())


def test_a_fifth_kind_is_elected_changed_with_no_life_event_and_deducted(monkeypatch, employer, hire):
    monkeypatch.setitem(KINDS, MembershipKind.code, MembershipKind())
    employer(edited("city", then=GYM))
    employee_id = hire().employee_id
    chat = Chat(employee_id)
    chat.send(OPEN, ALONE, SkipPreferences(), ChooseMedicalPlan(plan="HMO"), elect(dental="waived", vision="waived"))
    chat.send("Pool only")
    chat.submit(ESTATE)

    Employer.objects.update(demo_date=date(2027, 3, 10))
    Chat(employee_id).submit(elect(gym="FULL"))

    def deducted(day):
        return {row["benefit"]: row["amount"] for row in export("export_payroll", "--pay-date", day)}["gym"]

    assert (deducted("2027-01-15"), deducted("2027-04-15")) == ("10.00", "22.50")
