import json
from datetime import timedelta

from django.utils import timezone

from enrollment.guide.tools.elections import ChooseMedicalPlan
from enrollment.models import ChatSession
from policy.models import Employee, Plan
from tests.chat import FAMILY, SINGLE, Chat
from tests.views.visitor import Visitor


def changeable(page):
    values = (each.get("value", "") for each in page.all("button"))
    return [json.loads(value.partition(" ")[2])["step"] for value in values if value.startswith("revisit")]


def test_it_shows_progress_elections_the_total_and_the_deadline(visit_at):
    page = visit_at("ancillary").page
    for text in ("$354.17 a paycheck so far", "Not submitted yet", "November 20, 2026 15 days left"):
        assert text in page.text
    assert "HSA Advantage HDHP, family $125.00" in page.text
    assert page.all("progress")[0]["aria-label"] == "5 of 9 steps done"
    assert changeable(page) == ["eligibility", "household", "preferences", "medical_plan", "health_account"]


def test_a_record_stands_until_a_change_is_submitted(chat, alex):
    record = chat.submit(*SINGLE)
    visitor = Visitor(alex)
    assert f"Confirmation number {record.public_id}" in visitor.page.text
    assert changeable(visitor.page) == []

    page = visitor.post("restart", {})
    assert "Enrolled $80.00 a paycheck" in page.text
    assert "medical_plan" in changeable(page)
    visitor.press(ChooseMedicalPlan(plan="HDHP_HSA"))
    assert "Unsubmitted change" in visitor.open().text
    assert "Your current enrollment stands, at $80.00 a paycheck" in visitor.page.text


def test_restarting_never_drops_an_unfinished_conversation(visit_at):
    visitor = visit_at("review")
    visitor.post("restart", {})
    assert ChatSession.objects.get().step == "review"


def test_coming_back_later_starts_afresh_only_when_there_is_nothing_to_resume(chat, alex):
    def come_back_later():
        ChatSession.objects.update(last_active_at=timezone.now() - timedelta(minutes=46))
        return Visitor(alex)

    chat.send(*FAMILY)
    assert come_back_later().session == chat.session
    chat.submit()
    visitor = come_back_later()
    assert visitor.session != chat.session
    assert "Here is what you have for 2027" in visitor.page.text
    greeted = visitor.session
    assert come_back_later().session != greeted


def test_the_page_opens_after_the_window_has_closed(chat, alex, set_date):
    chat.send(*FAMILY)
    set_date("2026-11-21")
    assert "Enrollment closed on November 20, 2026, and these answers were not submitted." in Visitor(alex).page.text
    set_date("2026-11-20")
    assert "Last day" in Visitor(alex).page.text
    chat.submit()
    set_date("2026-11-21")
    assert "$566.03 a paycheck as elected" in Visitor(alex).page.text


def test_someone_ineligible_sees_no_total(demo):
    page = Visitor(Employee.objects.get(employee_id="E-2040")).say("open enrollment")
    assert "Not eligible Benefits are for people scheduled 30 or more hours" in page.text
    assert "a paycheck" not in page.text


def test_the_cost_chart_and_its_table(demo, alex):
    plan = Plan.objects.get(code="PPO_STANDARD")
    plan.document_url = "https://plans.example/ppo.pdf"
    plan.save()
    chat = Chat().advance_to("medical_plan")
    page = Visitor(alex).page
    assert "Value EPO$5,720$8,120$12,720$12,720" in page.text
    assert "HSA Advantage HDHP$3,500 (lowest)$7,900 (lowest)" in page.text
    assert "$500 in a low year" in page.text
    assert [each["href"] for each in page.all("a", **{"class": "document"})] == [plan.document_url]
    heights = [float(bar["height"]) for bar in page.all("rect")]
    assert len(heights) == 12
    assert round(heights[3] / heights[0], 1) == round(11500 / 3500, 1)

    chat.send(ChooseMedicalPlan(plan="PPO_STANDARD"))
    assert not Visitor(alex).page.all("rect")
