from datetime import date

import pytest
from django.utils import timezone

from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import Season
from enrollment.guide.tools.elections import ChooseMedicalPlan, Submit
from enrollment.guide.tools.household import StateReason
from enrollment.ledger.decisions import decide_event
from enrollment.models import ModelCall
from policy import rollover
from policy.models import Employee, PlanYear
from tests.admin.visits import listed, rows_at, text
from tests.chat import FAMILY, SINGLE, Chat
from tests.ledger.desk import Desk
from tests.policy.admin.pages import edit

HOME = "/admin/"


def behind(client, bars):
    """The names that each count links to. Every count must equal the length of its list."""
    found = {bar.label: [person.first_name for person in rows_at(client, bar.url)] for bar in bars}
    assert [bar.count for bar in bars] == [len(names) for names in found.values()]
    return {label: names for label, names in found.items() if names}


def stages(client, url=HOME):
    return behind(client, [bar for _, bar in client.get(url).context["stages"]])


def test_an_empty_database_says_what_to_do_first(hr_client):
    page = hr_client.get(HOME)

    assert "What to do first Name your company" in text(page)
    assert [item.done for item in page.context["checklist"]] == [False] * 5
    assert {hr_client.get(item.url).status_code for item in page.context["checklist"] if item.url} == {200}
    for app in page.context["app_list"]:
        assert {hr_client.get(each["admin_url"], follow=True).status_code for each in app["models"]} == {200}


def test_the_checklist_returns_when_someone_has_no_pay_calendar(hr_client, alex):
    assert "What to do first" not in text(hr_client.get(HOME))
    Employee.objects.filter(pk=alex.pk).update(pay_frequency="weekly")

    assert "Employees who are paid weekly cannot enroll" in text(hr_client.get(HOME))


def test_someone_moves_through_the_stages(hr_client, chat):
    assert stages(hr_client) == {"Not started": ["Dana", "Alex"]}
    chat.send(SINGLE[0])
    assert stages(hr_client) == {"Not started": ["Dana"], "In progress": ["Alex"]}
    chat.submit(*SINGLE[1:])
    Chat()
    assert stages(hr_client) == {"Not started": ["Dana"], "Submitted": ["Alex"]}


def test_an_abandoned_change_is_flagged_and_the_submitted_plan_stands(hr_client, chat):
    chat.submit(*SINGLE)
    Chat().send(ChooseMedicalPlan(plan="HDHP_HSA"))

    assert stages(hr_client)["Changed, not resubmitted"] == ["Alex"]
    assert behind(hr_client, hr_client.get(HOME).context["take_up"]) == {"Standard PPO": ["Alex"]}
    assert "A later change is not submitted" in text(hr_client.get(admin_url("enrollment_record_changelist")))


def test_it_shows_where_people_stall(hr_client, chat):
    chat.advance_to("medical_plan")
    Chat("E-3107").send(*SINGLE)

    stalls = hr_client.get(HOME).context["stalls"]
    assert behind(hr_client, stalls) == {"Medical": ["Alex"], "Review and submit": ["Dana"]}


def test_take_up_counts_every_benefit(hr_client, chat):
    chat.submit(*FAMILY)
    Chat("E-3107").submit(*SINGLE)

    page = hr_client.get(HOME)
    assert "Value EPO 0 0% HSA Advantage HDHP 1 50% Standard PPO 1 50%" in text(page)
    assert behind(hr_client, page.context["take_up"])["Dependent-care FSA"] == ["Alex"]


def test_a_preview_never_counts(hr_client, hr_user, demo):
    Chat(previewed_by=hr_user).send(*FAMILY, Submit())
    Chat("E-3107", previewed_by=hr_user).send(*SINGLE[:2])

    assert stages(hr_client) == {"Not started": ["Dana", "Alex"]}
    assert hr_client.get(HOME).context["stalls"] == []


@pytest.mark.parametrize(
    ("today", "words"),
    [
        ("2026-10-31", "Opens in 1 day "),
        ("2026-11-01", "19 days left"),
        ("2026-11-20", "Today is the last day"),
        ("2026-11-21", "is closed The last day was Friday, November 20, 2026. Apply the default"),
    ],
)
def test_days_left(hr_client, set_date, today, words):
    set_date(today)

    assert words in text(hr_client.get(HOME))


def test_it_turns_to_next_year_when_that_opens(hr_client, chat, set_date):
    chat.submit(*SINGLE)
    window = {"enrollment_opens": date(2027, 11, 1), "enrollment_closes": date(2027, 11, 20)}
    rollover.copy_into_next_year(PlanYear.objects.get(), **window)

    set_date("2027-10-31")
    assert stages(hr_client)["Submitted"] == ["Alex"]
    set_date("2027-11-01")
    assert "Submitted" not in stages(hr_client)
    assert "Submitted" not in stages(hr_client, f"{HOME}?year=soon")
    assert stages(hr_client, f"{HOME}?year=2027")["Submitted"] == ["Alex"]


def test_a_denied_life_event_is_no_enrollment(hr_client, set_date):
    set_date("2027-06-20")
    record = Chat().submit(StateReason(event="loss_of_coverage", event_date=date(2027, 6, 15)), *SINGLE[1:])
    assert stages(hr_client)["Submitted"] == ["Alex"]
    assert listed(hr_client, "record", standing="event") == [record]

    decide_event(record, approved=False, today=date(2027, 6, 20))
    assert "Alex" in stages(hr_client)["Not started"]
    assert listed(hr_client, "record", standing="denied") == [record]


def test_someone_rehired_has_not_started(hr_client, chat, alex, set_date):
    chat.submit(*SINGLE)
    set_date("2027-02-10")
    edit(hr_client, alex, status="terminated", termination_date="2027-02-09")
    set_date("2027-05-03")
    edit(hr_client, alex, status="active", termination_date="", hire_date="2027-05-03")

    assert stages(hr_client) == {"Not started": ["Dana", "Alex"]}


@pytest.mark.parametrize(
    "facts",
    [
        {"weekly_hours": 30},
        {"weekly_hours": "29.99"},
        {"status": "leave"},
        {"status": "terminated"},
        {"hire_date": "2026-11-05"},
        {"hire_date": "2026-11-06"},
        {"termination_date": "2026-11-05"},
        {"termination_date": "2026-11-04"},
        {"termination_date": "2027-02-01", "status": "terminated"},
        {"employee_class": "staff"},
        {"employee_class": "seasonal"},
    ],
)
def test_it_counts_exactly_those_whom_the_chat_lets_in(alex, facts):
    PlanYear.objects.get().classes.create(code="staff", name="Staff")
    PlanYear.objects.get().classes.create(code="seasonal", name="Seasonal", eligible=False)
    Employee.objects.filter(pk=alex.pk).update(**{"employee_class": "staff"} | facts)
    alex.refresh_from_db()
    season = Season.of()
    assert (alex in season.people()) == season.is_open_to(alex)


@pytest.mark.parametrize(
    ("employee_id", "email", "names"),
    [
        ("E-1042", "", ["Alex"]),
        ("E-3107", "Alex.Rivera@juniper.example", ["Dana", "Alex"]),
        ("E-2040", "alex.rivera@juniper.example", ["Alex"]),
        ("E-5220", "alex.rivera@juniper.example", []),
    ],
)
def test_it_lists_eligible_people_with_no_unique_address(hr_client, demo, employee_id, email, names):
    Employee.objects.filter(employee_id=employee_id).update(email=email)

    page = hr_client.get(HOME)
    assert ("no unique email address" in text(page)) == bool(names)
    assert [person.first_name for person in rows_at(hr_client, page.context["unreachable_url"])] == names


def test_each_queue_links_to_what_it_counts(hr_client, chat, set_date):
    chat.send("Ask HR: can I pay by check?")
    chat.submit(*FAMILY)
    set_date("2026-11-08")

    queues = hr_client.get(HOME).context["queues"]
    assert {queue.label: queue.count for queue in queues} == {
        "EOI items": 1,
        "Life events": 0,
        "Questions": 1,
        "Tasks": 0,
    }
    assert [len(rows_at(hr_client, queue.url)) for queue in queues] == [1, 0, 1, 0]
    assert queues[0].detail == "The oldest has waited 3 days"


def test_failed_model_calls_are_counted(hr_client, demo):
    ModelCall.objects.bulk_create(ModelCall(at=timezone.now(), outcome=each) for each in ("used", "used", "timeout"))

    assert "1 Failed model calls Of 3 in the last 24 hours" in text(hr_client.get(HOME))


def test_the_list_downloads_as_it_is_filtered(hr_client, chat):
    chat.send(*SINGLE)

    file = hr_client.get(admin_url("enrollment_progress_download", stage="in_progress")).getvalue()
    rows = file.decode("utf-8-sig").splitlines()[1:]
    assert rows == ["E-1042,Alex Rivera,alex.rivera@juniper.example,In progress,Review and submit,"]


def test_notice_or_an_undone_termination_leaves_someone_submitted(chat, alex):
    chat.submit(*SINGLE)
    desk = Desk(alex).on("03-10")

    for left in ("03-20", None):
        desk.edit(termination_date=left)
        assert Season.of().people().get(pk=alex.pk).stage == "submitted"
