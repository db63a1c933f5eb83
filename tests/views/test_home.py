"""The employee's first screen, and the chat, statements and email that must agree with it."""

from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from enrollment.guide.tools.elections import ChooseMedicalPlan, KeepTheRest
from enrollment.guide.tools.household import StateReason
from enrollment.ledger import decisions, defaults
from enrollment.models import Email, EvidenceRequest
from policy.models import Employee, PlanYear
from policy.rules.dates import long_date
from policy.rules.money import dollars
from tests.chat import FAMILY, SINGLE, Chat
from tests.edits.pressing import let_the_hour_pass
from tests.employers import NAMES
from tests.exports.test_any_employer import take_everything
from tests.ledger.desk import HDHP, PPO, Desk, add_next_year, hire
from tests.policy.rules.cases import person
from tests.views.visitor import Html, Visitor

HOME = "/benefits/"
BABY = person("Ana Rivera", "child", "2027-03-01")


def home(employee):
    return Visitor(employee, url=HOME).page.text


def statement(record):
    return Visitor(record.employee, url=reverse("statement", args=[record.public_id])).page.text


def press(visitor, action, **values):
    """Post the page's form that has this action and these values."""
    form = next(
        each for each in visitor.page.forms if each["action"] == action and each["values"] | values == each["values"]
    )
    visitor.page = Html(visitor.client.post(action, form["values"], follow=True))
    return visitor.page.text


def test_it_shows_what_is_coming_then_what_is_in_force(chat, alex, set_date):
    assert "Open enrollment for 202715 days left Submit by November 20, 2026" in home(alex)
    record = chat.submit(*FAMILY)
    page = home(alex)
    for expected in (
        "You can change any of it until November 20, 2026",
        "Your coverage starts on January 1, 2027",
        "HSA Advantage HDHP, for you, Morgan, Sam and Riley",
        "$156,000 $234,000 if the insurer approves it",
        "On medical, dental and vision from January 1, 2027",
        "Next deduction, January 15, 2027 $562.91",
        f"{record.public_id} Upcoming",
    ):
        assert expected in page
    set_date("2027-06-20")
    assert "Next deduction, June 30, 2027 $562.91" in home(alex)
    assert "Open enrollment" not in home(alex).partition("Statements")[0]


@pytest.mark.parametrize("name", NAMES)
def test_any_employers_page_agrees_with_the_statement(employer, hire, name):
    plan_year = employer(name)
    job = next(({"class": each.code} for each in plan_year.classes if each.eligible), {})
    desk = Desk(hire(**job, pay_frequency=plan_year.schedules[0].frequency), plan_year.enrollment_opens)
    elected, pay_dates = take_everything(desk, None)
    page = home(desk.on(plan_year.enrollment_closes).employee)
    assert all(quote.line.name in page for quote in elected.quotes)
    deducted = sum(quote.per_paycheck_now for quote in elected.quotes if not quote.line.is_cash)
    assert f"Next deduction, {long_date(pay_dates[0])} {dollars(deducted)}" in page


def test_a_draft_is_marked_and_an_old_page_cannot_discard_newer_answers(chat, alex):
    chat.send(*SINGLE)
    visitor = Visitor(alex, url=HOME)
    assert "2027 open enrollmentDraft Nothing in it counts until you submit it" in visitor.page.text
    assert "Standard PPO" not in visitor.page.text
    chat.send(ChooseMedicalPlan(plan=HDHP))
    assert "so it was not discarded" in press(visitor, reverse("benefits-discard"))
    page = press(visitor, reverse("benefits-discard"))
    assert "Your draft is discarded" in page
    assert "Choose my 2027 benefits" in page


def test_a_second_life_event_is_shown_until_it_is_submitted_and_is_not_lost(chat, alex, set_date):
    chat.submit(*SINGLE)
    set_date("2027-03-10")
    chat = Chat()
    chat.submit(
        StateReason(event="birth", event_date=date(2027, 3, 1), people=[{"name": "Ana Rivera"}]),
        StateReason(event="marriage", event_date=date(2027, 3, 6)),
        KeepTheRest(),
    )
    visitor = Visitor(alex, url=HOME)
    assert "Marriage on March 6, 2027Not submitted yet" in visitor.page.text
    press(visitor, reverse("benefits-begin"))
    assert "Marriage on March 6, 2027Draft" in home(alex)


def test_someone_defaulted_to_nothing_is_not_called_enrolled(chat, alex, set_date, hr_client):
    chat.send(*SINGLE)
    set_date("2026-11-21")
    assert "Enrollment for 2027 closed on November 20, 2026, and you did not submit" in home(alex)
    year = PlanYear.objects.get()
    defaults.apply(year, date(2026, 11, 21), list(Employee.objects.values_list("pk", flat=True)))

    for page in (home(alex), Visitor(alex).page.text):
        assert "You did not submit, so you have no 2027 coverage" in page
        assert "these answers were not submitted" in page
        assert "Enrolled" not in page
    dashboard = Html(hr_client.get("/admin/")).text
    assert "0 of 2 eligible employees enrolled (0%). Another 2 have a record, but no coverage" in dashboard
    assert "2 Given the default" in dashboard


@pytest.mark.parametrize(
    ("employee_id", "reason"),
    [("E-2040", "scheduled 30 or more hours"), ("E-5220", "employment has ended"), ("E-4415", "June 14, 2027")],
)
def test_someone_who_cannot_enroll_is_told_why_and_is_not_invited(demo, employee_id, reason):
    employee = Employee.objects.get(employee_id=employee_id)
    for page in (home(employee), Visitor(employee).page.text):
        assert reason in page
        assert not any(words in page for words in ("Choose my", "What brings you", "Not submitted", "$0.00"))


def test_a_leaver_is_told_the_last_day_and_only_real_paychecks(alex, mailoutbox):
    desk = Desk(alex)
    first = desk.submit(medical=PPO)
    birth = desk.on("2027-03-02").submit("birth", "2027-03-01", people=(BABY,))
    desk.leave("2027-03-10")
    # They may not know yet.
    assert not any("March 31" in text for text in (home(alex), statement(first), Visitor(alex).page.text))
    assert Email.objects.get(key__startswith="ending").due_at > timezone.now() + timedelta(7)

    desk.on("2027-03-10")
    let_the_hour_pass()
    assert mailoutbox[-1].subject == "Your benefits coverage ends on March 31, 2027"
    assert "COBRA" in mailoutbox[-1].body
    page = home(alex)
    assert "Your employment ends on March 10, 2027. Your last day of coverage is March 31, 2027" in page
    assert "Next deduction, March 15, 2027 $80.00" in page
    assert "Premiums of $80.00 fall after your last paycheck" in page
    assert "December 31" not in page
    assert "Report a change" not in page
    assert "This coverage ends by March 31, 2027" in statement(first)

    desk.on("2027-03-12")
    chat_page = Visitor(alex).page.text
    assert "The chat is closed" in chat_page
    assert "Your last day of coverage is March 31, 2027" in chat_page

    desk.on("2027-04-05").approve(birth)
    page = home(alex)
    assert "counts from March 1, 2027 to your last day of coverage, March 31, 2027" in page
    assert "Your coverage has ended" in page
    assert "Next deduction" not in page
    assert "The last day of this coverage was March 31, 2027" in statement(birth)
    assert "Your last day of coverage was March 31, 2027" in home(desk.on("2030-01-05").employee)


def test_an_ending_is_emailed_once_and_so_is_taking_it_back(alex, mailoutbox):
    desk = Desk(alex)
    desk.submit(medical=PPO)
    desk.on("2027-03-02").leave("2027-03-10")
    desk.run_daily()
    let_the_hour_pass()
    assert len(mailoutbox) == 1
    desk.edit(status="active", termination_date=None)
    assert mailoutbox[-1].subject == "Your benefits coverage continues"

    # A slip in the hours is held back, and nobody hears of it if it is undone in time.
    desk.edit(weekly_hours=4)
    assert Email.objects.filter(status="waiting").count() == 1
    desk.edit(weekly_hours=40)
    assert (len(mailoutbox), Email.objects.filter(status="waiting").count()) == (2, 0)


def test_a_termination_dated_ahead_locks_nobody_out(alex):
    Desk(alex).leave("2027-06-30")
    assert Chat().submit(*SINGLE)
    assert "Your last day of coverage is June 30, 2027" in home(alex)


def test_statements_are_marked_and_the_chat_is_right_at_once_after_a_decision(chat, alex):
    first = chat.submit(*SINGLE)
    desk = Desk(alex).on("2027-03-02")
    birth = desk.submit("birth", "2027-03-01", people=(BABY,))
    assert "This does not take effect until HR approves" in statement(birth)
    assert "This is what you have until they approve it. MedicalStandard PPO, for you " in home(alex)
    waiting = Visitor(alex).page.text
    assert "waiting for HR to approve" in waiting

    desk.approve(birth)
    assert f"replaced this one on March 1, 2027. See {birth.public_id}" in statement(first)
    assert "must approve" not in statement(birth)
    assert "waiting for HR to approve" not in Visitor(alex).page.text


def test_one_approval_gives_one_true_notice(alex):
    desk = Desk(alex)
    desk.submit(medical=PPO, life=3)
    add_next_year()
    desk.on("2027-11-05").submit(medical=PPO, life=3)
    assert home(alex).count("is waiting for approval") == 1

    request = EvidenceRequest.objects.first()
    decisions.decide_evidence(request, "approved", approved_from=date(2028, 2, 1), today=desk.today)
    for page in (home(alex), Visitor(alex).page.text):
        assert page.count("is $234,000 from February 1, 2028") == 1
        assert not any(words in page for words in ("withdrawn", "ntil it is approved", "insurer approves"))


def test_a_letter_dated_before_the_election_starts_approves_it_from_the_start(alex):
    request = Desk(alex).submit(life=3).evidence_requests.get()
    decision = decisions.decide_evidence(request, "approved", approved_from=date(2026, 12, 4), today=date(2026, 12, 7))
    assert decision.approved_from == date(2027, 1, 1)


def test_a_late_new_hire_is_given_the_real_first_paycheck(demo, set_date, mailoutbox):
    employee = hire(1, hire_date=date(2027, 5, 25))
    set_date("2027-06-20")
    chat = Chat(employee.employee_id)
    told = "Your June 30, 2027 paycheck takes $160.00, of which $80.00 catches up on earlier coverage."
    assert told in chat.send(StateReason(event="new_hire"), *SINGLE[1:])
    chat.submit()
    assert told in chat.reply
    assert told in mailoutbox[-1].body
    assert "June 30, 2027 $160.00 Then $80.00 on July 15, 2027" in home(employee)


def test_an_event_after_the_last_paycheck_of_the_year_explains_the_empty_hsa(demo):
    dana = Desk(Employee.objects.get(employee_id="E-3107"))
    dana.submit(medical=HDHP, hsa=3000)
    add_next_year()
    dana.on("2027-12-27")
    baby = {"name": "Ana Okafor", "relationship": "child"}
    review = Chat("E-3107").send(StateReason(event="birth", event_date=date(2027, 12, 7), people=[baby]))
    assert "No 2027 paycheck is left after this starts, so your accounts show $0.00" in review
    assert "catches up on earlier coverage" in review


def test_a_november_hire_is_offered_both_years_and_reminded_of_their_own_deadlines(
    demo, set_date, hr_client, mailoutbox
):
    add_next_year()
    employee = hire(1, hire_date=date(2027, 11, 10))
    set_date("2027-11-25")
    visitor = Visitor(employee, url=HOME)
    assert visitor.page.text.count("Submit by December 10, 2027") == 2

    page = press(visitor, reverse("benefits-begin"), event=["new_hire"])
    assert "eligible to enroll as a new hire" in page
    assert "Open enrollment for 2028 is on until December 10, 2027" in page

    hr_client.post("/admin/enrollment/progress/reminders/?year=2028")
    assert [(each.to, each.subject) for each in mailoutbox] == [
        ([employee.email], "Choose your 2028 benefits by December 10")
    ]
    assert "Your 2027 benefits are a separate choice" in mailoutbox[0].body


def test_nobody_is_reminded_whom_the_chat_would_refuse(alex, hr_client, mailoutbox):
    Desk(alex).edit(termination_date="2026-12-15")
    PlanYear.objects.get().pay_calendars.filter(frequency="biweekly").delete()
    hr_client.post("/admin/enrollment/progress/reminders/")
    assert list(mailoutbox) == []


def test_the_dashboard_forgets_last_years_reminder_and_the_admin_uses_names(alex, set_date, hr_client):
    hr_client.post("/admin/enrollment/progress/reminders/")
    assert "last reminder went out on November 5" in hr_client.get("/admin/").text
    add_next_year()
    set_date("2027-11-02")
    assert "last reminder" not in hr_client.get("/admin/").text
    assert "authenticated as Alex Rivera" in Visitor(alex, url="/admin/").page.text
