"""Every kind of control in the chat is pressed, and does what its label says. A new kind fails until it is added."""

import io
from datetime import date
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from enrollment.answers import documents
from enrollment.guide.tools.elections import ElectAccount, ElectDependentCare
from enrollment.guide.tools.household import AnswerQuestion, StateReason
from enrollment.models import Question, Record
from policy.demo import demo_data
from policy.models import Employee
from policy.plan_file import importing, reading
from tests.browser.chat_page import PHONE
from tests.browser.tour import Tour
from tests.chat import SINGLE, Chat
from tests.consent.papers import publish

DESKTOP = {"width": 1280, "height": 800}
COLLEAGUE = "E-3107"
NO_TO_BOTH = [AnswerQuestion(fact=code, answer=False) for code in ("smokes", "walks")]
QUESTIONS = """
[[fact]]
code = "smokes"
name = "Uses tobacco"
question = "Do you use tobacco?"

[[fact]]
code = "walks"
name = "Walks to work"
question = "Do you walk to work?"

[[adjustment]]
code = "tobacco"
name = "Tobacco surcharge"
when = { facts = { smokes = true } }
rate = 10

[[adjustment]]
code = "walking"
name = "Walking credit"
when = { facts = { walks = true } }
rate = -10
"""


def plans(*, year=2027):
    """The demo's, with two questions of the employer's own."""
    text = demo_data.PLANS.read_text() + QUESTIONS
    text = text.replace("2027", str(year)).replace("2026", str(year - 1))
    return reading.read_whole(io.BytesIO(text.encode()))


def the_household(tour):
    tour.press("Open enrollment", asks="Who needs coverage")
    tour.audit()
    tour.press("My whole family", asks="name and birth date")
    tour.fill(tour.group("Spouse or partner"), First_name="Morgan", Last_name="Rivera", Birth_date="1987-03-12")
    tour.fill(First_name="Sam", Birth_date="2018-04-10")
    tour.tap("Add another")
    tour.fill(First_name="Riley", Birth_date="2010-09-03")
    tour.audit()
    tour.press("Save", says="Morgan Rivera (spouse", asks="last name")
    tour.press("Rivera", says="Sam Rivera (child", within=tour.controls.locator("> .controls > .choices"))


def the_employers_questions(tour):
    tour.press("Yes", says="Uses tobacco: yes", asks="walk to work", within=tour.controls)
    tour.tap("Change: Uses tobacco")
    tour.choose(tobacco="No")
    tour.press("Save", says="Uses tobacco: no")
    tour.press("No", says="Walks to work: no", asks="How much care", within=tour.controls)


def the_medical_plan(tour):
    tour.press("Skip", asks="Which medical plan")
    tour.press("Undo", says="I've undone “Skip", asks="How much care")
    tour.choose(expected_use="Moderate", matters_most="HSA")
    tour.press("Show the plans", says="Best fit by our rules: HSA Advantage HDHP")
    prices = tour.reply.get_by_role("row", name="Per paycheck").first.get_by_role("cell").all()
    assert len({cell.bounding_box()["y"] for cell in prices}) == 1 < len(prices)
    tour.tap("More terms")
    expect(tour.reply.get_by_role("row", name="Prescriptions")).to_be_visible()
    tour.tap("What could a whole year cost")
    expect(tour.page.locator(".costs table")).to_be_visible()
    tour.audit()
    tour.press("Waive medical", says="waiving medical coverage")
    tour.press("Undo", says="I've undone “Waive medical")
    tour.tap("Choose who is on the medical plan")
    tour.controls.get_by_label("Riley").uncheck()
    tour.press("Save", says="for you, Morgan Rivera and Sam Rivera")
    tour.tap("Choose who is on the medical plan")
    tour.controls.get_by_label("Riley").check()
    tour.press("HSA Advantage HDHP", says="Riley Rivera", asks="HSA")


def the_question_for_those_near_medicare(tour):
    alex = Employee.objects.filter(employee_id="E-1042")
    born = alex.get().birth_date
    alex.update(birth_date=date(1960, 5, 4))
    tour.reload()
    tour.press("I'm on Medicare", says="can't have an HSA")
    tour.press("Undo", asks="Are you on Medicare")
    tour.controls.locator("[type=date]").fill("2027-11-01")
    tour.press("Save", says="eligible months")
    tour.press("Undo", asks="Are you on Medicare")
    tour.press("No", asks="How much", within=tour.controls)
    tour.tap("Something may rule out")
    tour.fill(own_HSA_money="1000")
    tour.press("Save", says="spouse puts in $1,000")
    tour.press("Undo", asks="How much")
    alex.update(birth_date=born)
    tour.reload()


def the_accounts(tour):
    tour.press("The maximum", says="HSA: $7,500.00 a year")
    tour.press("Undo", asks="HSA")
    tour.press("None", says="nothing to the HSA")
    tour.press("Undo", asks="HSA")
    tour.tap("Something may rule out")
    tour.controls.get_by_role("checkbox", name="Medicare").check()
    tour.press("Save", says="can't have an HSA")
    tour.press("Nothing rules out my HSA", says="you can add up to $7,500")
    tour.fill(Amount="5,500")
    tour.tap("Add a limited-purpose FSA")
    tour.fill(Amount="240")
    tour.audit()
    tour.press("Save", says="HSA: $5,500.00 a year", asks="dental")
    expect(tour.reply).to_contain_text("$240.00 a year")


def the_other_benefits(tour):
    tour.choose(dental="Premium", vision="Standard")
    tour.press("Save", says="Premium dental (family)", asks="life")
    tour.choose(life="3×", **{"short-term": "Yes", "long-term": "Yes"})
    tour.audit()
    tour.press("Save", says="3× salary", asks="Who should receive")
    tour.press("All to Morgan", says="Morgan Rivera", asks="dependent care")
    tour.press("None", says="ependent-care FSA", asks="submit")
    tour.press("Undo", asks="dependent care")
    tour.fill(Amount="3000")
    tour.tap("Care is for someone")
    tour.fill(First_name="Ana", Last_name="Rivera", Birth_date="2020-01-02")
    tour.tap("My limit may be lower")
    tour.fill(earnings="4000")
    tour.press("Save", says="Dependent-care FSA: $3,000.00 a year", asks="Ready to submit")
    expect(tour.reply).to_contain_text("up to $4,000")
    tour.say("Change dependent care")
    tour.tap("If you are married")
    tour.fill(earnings="4500")
    tour.press("Save", says="up to $4,500")
    tour.say("Change dependent care")
    tour.tap("Care is for someone")
    tour.press("Remove Ana", says="toward care for Sam Rivera.", asks="Ready to submit")


def changes_at_the_review(tour):
    tour.reload()
    tour.tap("Change an answer")
    tour.press("Change beneficiaries", asks="Who should receive", within=tour.controls)
    tour.fill(Share="70")
    tour.tap("Add another")
    tour.fill(First_name="Sam", Last_name="Rivera", Share="30")
    tour.tap("Contingent beneficiaries")
    tour.fill(First_name="Pat", Last_name="Lee", Relationship="sister", Share="100")
    tour.audit()
    tour.press("Save", says="Pat Lee", asks="Ready to submit")
    expect(tour.reply.get_by_text("Premium dental")).to_be_hidden()
    tour.tap("The whole review")
    expect(tour.reply.get_by_text("Premium dental")).to_be_visible()

    change_in_the_panel(tour, "Beneficiaries", asks="Who should receive")
    tour.press("Remove Sam", says="Sam Rivera", asks="Ready to submit")
    change_in_the_panel(tour, "Household", asks="anyone to add")
    tour.press("Keep the rest", says="kept the rest", asks="Ready to submit")
    tour.input.fill("start over")
    tour.press("Send", asks="Shall I clear")
    expect(tour.button("Submit", tour.controls)).to_have_count(0)
    tour.press("No", says="haven't changed anything", within=tour.controls)
    tour.say("start over")
    tour.press("Yes", says="cleared your answers", within=tour.controls)
    tour.press("Undo", asks="Ready to submit")


def change_in_the_panel(tour, step, asks):
    if (bar := tour.page.locator("#panel-bar")).is_visible():
        tour.tap(bar)
    tour.press(f"Change {step}", asks=asks, within=tour.panel)


def people_are_edited(tour):
    def add(first, last, born):
        tour.tap("Add someone")
        tour.fill(First_name=first, Last_name=last, Birth_date=born, Relationship="Child")

    tour.say("Change household")
    tour.tap("Edit or remove Sam")
    tour.fill(First_name="Samuel")
    tour.audit()
    tour.press("Save", says="Samuel Rivera (child")
    tour.say("Change household")
    add("Riley", "Rivera", "2010-03-09")
    tour.press("Save", asks="same person")
    tour.press("No, someone else", asks="Which plans")
    tour.press("All of them", says="Riley Rivera is on medical, dental and vision")
    tour.say("Change household")
    add("Wren", "", "2022-02-02")
    tour.press("That's everyone", asks="Wren's last name")
    tour.press("Wren is the whole name", asks="Which plans")
    tour.controls.get_by_label("Vision").uncheck()
    tour.controls.get_by_label("Medical").check()
    tour.press("Save", says="Wren is on medical and dental")
    tour.say("Change household")
    tour.tap("Edit or remove Wren")
    tour.press("Remove Wren", says="removed Wren")
    tour.say("Change household")
    add("Ash", "", "2021-01-01")
    tour.press("Save", asks="Ash's last name")
    tour.press("Go on without Ash", says="removed Ash")
    tour.say("Change household")
    tour.press("That's everyone", asks="Ready to submit")


def submitting(tour):
    tour.reload()
    tour.press("Submit my enrollment", says="Submitted.")
    tour.audit()
    assert Record.objects.get().statement.total == Decimal("576.03")
    tour.tap(tour.controls.get_by_role("link", name="View or print"))
    expect(tour.page.get_by_role("row", name="Total as elected")).to_contain_text("$576.03")
    tour.reload()
    tour.press("Make a change", asks="What would you like to change")
    tour.press("Change medical", asks="Which medical plan", within=tour.controls)
    notice = publish("Privacy notice")
    tour.press("Waive everything", says="you will have no coverage", asks="Have you read it")
    link = tour.question.get_by_role("link", name="Privacy notice")
    with tour.page.context.expect_event("response") as opened, tour.page.expect_popup() as tab:
        tour.tap(link)
    assert opened.value.headers["content-type"] == "application/pdf"
    tab.value.close()
    tour.press("I have read", says="acknowledged", asks="Why are you waiving medical")
    tour.audit()
    tour.press("Costs too much", says="Noted as your reason", asks="Ready to submit")
    documents.switch(notice.document, is_withdrawn=True)
    tour.press("Discard", says="What you submitted earlier stands")
    assert Record.objects.count() == 1


def life_events(tour):
    def report(event):
        Chat()
        tour.reload()
        tour.tap("I had a life event")
        tour.fill(What_happened=event, Date="2027-03-10")

    report("death_of_dependent")
    tour.press("Continue", asks="Who has died")
    tour.press("Nobody on my plans", asks="you, Morgan Rivera, Sam")
    report("death_of_dependent")
    tour.press("Continue", asks="Who has died")
    tour.press("Morgan Rivera", says="removed Morgan Rivera", within=tour.controls)
    report("divorce")
    tour.press("Continue", says="Morgan Rivera", asks="former spouse's alone")
    tour.controls.get_by_label("Sam").check()
    tour.audit()
    tour.press("Remove them", says="removed Sam")
    tour.press("Undo", asks="former spouse's alone")
    tour.press("None of them", asks="Your household is you, Sam")
    Chat()
    tour.reload()
    tour.say("Keep the rest as it is", "I'll take the PPO")
    tour.press("I had a life event", asks="What happened, and when")
    tour.fill(What_happened="medicare", Date="2027-03-10")
    tour.press("Continue", asks="Who has started Medicare")
    tour.choose(yourself="No", Who_else="Morgan")
    tour.press("Continue", asks="anyone to add")

    care, medicare = (StateReason(event=each, event_date=date(2027, 3, 10)) for each in ("care_change", "medicare"))
    Chat().submit(care, ElectDependentCare(amount=3500), medicare)
    tour.reload()
    tour.press("Go on with: Start of Medicare", asks="Who has started Medicare")


def the_page_itself(tour):
    page = tour.page
    tour.tap(tour.button("Ask HR"))
    tour.tap(tour.button("Cancel"))
    expect(page.get_by_role("dialog")).to_be_hidden()
    tour.type("ask hr")
    expect(page.get_by_label("Your question")).to_be_focused()
    page.keyboard.type("Is my stepson eligible?")
    tour.press("Send the question", says="HR-")
    expect(page.locator("#updates")).to_contain_text(f"Question {Question.objects.get().ticket} is with HR")
    Question.objects.update(answer="Yes, he is.", answered_on=date(2027, 3, 15))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("Yes, he is.")).to_be_visible()
    tour.audit()
    tour.tap("Updates")
    expect(page.get_by_text("Yes, he is.")).to_be_hidden()
    # It opens a mail program, so it is checked and not pressed.
    expect(tour.panel.locator("a[href='mailto:benefits@juniper.example']")).to_have_count(1)


def too_late(tour, employee):
    Chat(employee.employee_id).send(StateReason(event="open_enrollment"))
    tour.reload()
    tour.tap(tour.button("Start again"))
    expect(tour.replies).to_have_count(1)


def the_next_year(tour):
    Chat(COLLEAGUE).send(StateReason(event="open_enrollment", plan_year=2028))
    tour.reload()
    tour.press("Same as last year", says="last year's choices at this year's prices")
    tour.say("No", "No", "Change medical")
    tour.press("HSA Advantage HDHP", asks="Will any money be left")
    tour.press("Nothing will be left", asks="put in your HSA")


def a_small_screen(tour):
    """The choices give way to a reply that has too little room, and come back. The panel is a sheet."""
    tour.page.set_viewport_size({"width": 360, "height": 640})
    tour.say("Change medical")
    tour.tap(tour.page.locator("#more"))
    expect(tour.button("Waive medical")).to_be_hidden()
    expect(tour.reply.get_by_role("row", name="Per paycheck").first).to_be_in_viewport()
    tour.tap(tour.button("Show the choices"))
    expect(tour.button("Waive medical")).to_be_in_viewport()

    tour.tap(tour.page.locator("#panel-bar"))
    expect(tour.panel).to_contain_text("a month")
    tour.audit()
    tour.tap(tour.button("Back to the chat"))
    expect(tour.panel).to_be_hidden()


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_button_does_what_its_label_says(size, page, set_date, sign_in, check_accessibility, settings, hire):
    settings.CHAT_MESSAGES_PER_MINUTE = 1000
    importing.apply(plans(), reason="Test")
    sign_in()
    page.set_viewport_size(size)
    tour = Tour(page, check_accessibility)

    the_household(tour)
    the_employers_questions(tour)
    the_medical_plan(tour)
    the_question_for_those_near_medicare(tour)
    the_accounts(tour)
    the_other_benefits(tour)
    changes_at_the_review(tour)
    people_are_edited(tour)
    submitting(tour)
    Chat(COLLEAGUE).submit(*SINGLE[:2], *NO_TO_BOTH, *SINGLE[2:], ElectAccount(amount=500))

    set_date("2027-03-15")
    life_events(tour)
    the_page_itself(tour)
    latecomer = hire()
    sign_in(latecomer)
    too_late(tour, latecomer)

    sign_in(COLLEAGUE)
    importing.apply(plans(year=2028), reason="Test")
    set_date("2027-11-05")
    the_next_year(tour)
    a_small_screen(tour)

    assert not (left := tour.unpressed()), "\n".join(left)
