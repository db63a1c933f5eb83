import re
from decimal import Decimal

import pytest

from enrollment.engine.repairs import Repeat, Undo
from enrollment.guide.tools.elections import ChooseMedicalPlan, ElectAccount, Submit
from enrollment.models import EvidenceRequest, Record
from policy.models import Plan
from tests.chat import FAMILY, SINGLE, Chat, edit_plan


def test_the_reference_family_makes_one_record_with_life_pending(chat):
    record = chat.submit(*FAMILY)

    assert re.fullmatch("BEN-2027-[0-9A-F]{10}", record.public_id)
    assert (record.statement.total, record.statement.total_now) == (Decimal("566.03"), Decimal("562.91"))
    assert EvidenceRequest.objects.get().requested_cover == 234_000


def test_nothing_after_submission_changes_it(chat):
    chat.submit(*FAMILY)
    submitted = chat.state

    assert "already submitted" in chat.send(Submit(), ElectAccount(amount=1), Undo())
    assert (chat.state, Record.objects.count()) == (submitted, 1)


def test_submitting_before_the_review_does_nothing(chat):
    assert "haven't submitted" in chat.advance_to("ancillary").send(Submit())
    assert (chat.step, Record.objects.count()) == ("ancillary", 0)


def test_a_price_edit_after_the_review_asks_again(chat):
    chat.advance_to("review")
    edit_plan("HDHP_HSA", rates=[{"employee": 300}])

    assert "$591.03" in chat.send(Submit())
    assert not Record.objects.exists()
    assert chat.submit().statement.total == Decimal("591.03")


def test_a_plan_retired_after_the_review_reopens_the_choice(chat):
    chat.advance_to("review")
    edit_plan("HDHP_HSA", retired=True)

    assert "“HSA Advantage HDHP” is not a medical plan on offer" in chat.send(Submit())
    assert (chat.step, Record.objects.count()) == ("medical_plan", 0)


def test_an_hr_edit_shows_on_the_next_turn_and_leaves_records_alone(chat):
    record = Chat("E-3107").submit(*SINGLE)
    chat.advance_to("medical_plan")
    edit_plan("PPO_STANDARD", rates=[{"employee": [999, 500, 500, 500]}])
    edit_plan("EPO_VALUE", id=None, code="HMO", name="Cascade HMO")

    reply = chat.send(Repeat())

    assert "$250.00" in reply
    assert "Cascade HMO" in reply
    assert "Cascade HMO" in chat.send(ChooseMedicalPlan(plan="HMO"))
    assert Record.objects.get().statement == record.statement


def test_a_preview_makes_no_record(demo, hr_user):
    chat = Chat(previewed_by=hr_user)

    assert "no record was created" in chat.send(*FAMILY, Submit())
    assert not Record.objects.exists()


def test_a_deleted_plan_is_never_shown_by_its_code(chat):
    chat.advance_to("review")
    Plan.objects.get(code="HDHP_HSA").delete()

    reply = chat.send(Submit())

    assert (chat.step, "HDHP_HSA" in reply) == ("medical_plan", False)
    assert "You can choose Value EPO or Standard PPO" in reply


@pytest.mark.parametrize(("event", "starts"), [("open_enrollment", "2027-01-01"), ("new_hire", "2027-02-01")])
def test_a_preview_goes_as_far_as_submit_before_the_window_opens(set_date, hr_user, event, starts):
    set_date("2026-08-01")
    chat = Chat(previewed_by=hr_user, preview_request={"event": event, "plan_year": 2027})
    assert chat.step == "household"

    assert "no record was created" in chat.send(*SINGLE[1:], Submit())
    assert chat.state["record"]["effective_date"] == starts
