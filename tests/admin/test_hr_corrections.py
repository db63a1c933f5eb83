import pytest

from enrollment.models import Dependent, LifeEvent, Record
from policy.rules.elections import Choice
from tests.admin.visits import Correction
from tests.chat import FAMILY
from tests.ledger.desk import EPO, HDHP, PPO, Desk
from tests.policy.rules.cases import SPOUSE, person

MIA = {"people-0-first_name": "Mia", "people-0-relationship": "child", "people-0-birth_date": "2027-03-10"}
LATE_BIRTH = {"event": "birth", "event_date": "2027-03-10", "late_ok": "on"}


@pytest.fixture
def desk(alex):
    return Desk(alex)


@pytest.fixture
def correct(hr_client, alex):
    return lambda **occasion: Correction(hr_client, alex, **occasion)


def test_a_first_enrollment_after_the_window_needs_the_override(correct, desk, hr_user, mailoutbox):
    desk.on("01-20")
    assert "closed on November 20, 2026" in correct().page.text
    correction = correct(late_ok="on")
    assert "$80.00" in correction.preview(medical=PPO).split("puts earlier ones right")[1]
    assert not Record.objects.exists()

    record = correction.save()

    assert (record.source, record.entered_by, record.reason) == ("hr", hr_user, "A paper form")
    assert desk.paycheck("01-31") == {"medical": 80, "arrears": 80}
    assert "HR has entered a change" in mailoutbox[-1].body


def test_a_late_birth_is_in_force_at_once_from_the_day(correct, desk):
    desk.submit(medical=PPO)
    desk.on("05-01")

    correct(**LATE_BIRTH).save(**MIA)

    assert desk.spans("medical", "tier.code")[1] == ("03-10", "12-31", "employee_children")
    assert not LifeEvent.objects.waiting().exists()


def test_an_event_reported_in_time_on_paper_starts_by_that_date(correct, desk):
    desk.on("08-20")

    page = correct(event="marriage", event_date="2027-06-12", asked_on="2027-06-20").page

    assert "starts on <b>July 1, 2027" in page.text


@pytest.mark.parametrize(
    ("occasion", "changes", "says"),
    [
        ({}, {"hsa": "3750.01"}, "over your HSA limit"),
        ({}, {"healthcare_fsa": "100"}, "would rule out the HSA"),
        ({}, {"dependent_care": "100"}, "needs a child who is under 13"),
        ({}, MIA | {"people-0-birth_date": "1990-01-01"}, "must be under 26"),
        ({}, {"life": "life:1"}, "total exactly 100%"),
        ({}, {"hsa": "100", "reason": " "}, "This field is required"),
        ({}, {"hsa": "-5"}, "greater than or equal to 0"),
        ({}, {"medical": "GOLD"}, "Select a valid choice"),
        ({}, {"people-0-first_name": "Mia"}, "This field is required"),
        ({}, {"people-TOTAL_FORMS": "many"}, "ManagementForm"),
        ({}, {}, "Nothing differs"),
        (LATE_BIRTH, {"medical": "waived"}, "must fit the life event"),
    ],
)
def test_the_override_passes_no_other_rule(correct, desk, occasion, changes, says):
    desk.submit(medical=HDHP)
    desk.on("05-01")

    shown = correct(**{"late_ok": "on"} | occasion).preview(**changes)

    assert says in shown
    assert "Save this record" not in shown


@pytest.mark.parametrize(
    ("occasion", "says"),
    [
        ({"starts_on": "2026-12-31"}, "must be between January 1, 2027 and December 31, 2027"),
        ({"asked_on": "2026-11-05"}, "applies only to a life event"),
        (LATE_BIRTH | {"asked_on": "2027-05-02"}, "still ahead"),
        (LATE_BIRTH | {"starts_on": "2027-03-01"}, "The rules start this change on March 10, 2027"),
        ({"event": "birth"}, "I need the date of the birth"),
        ({"plan_year": "1999"}, "Select a valid choice"),
    ],
)
def test_an_occasion_that_cannot_be(correct, desk, occasion, says):
    desk.on("05-01")

    assert says in correct(**{"late_ok": "on"} | occasion).page.text


def test_someone_ineligible_cannot_be_enrolled(correct, desk):
    desk.edit(weekly_hours=20)

    assert "30 or more hours" in correct(late_ok="on").page.text


def test_a_waiting_event_is_decided_first(correct, desk):
    desk.on("06-20").submit("marriage", "06-12", people=[SPOUSE], medical=PPO)

    assert "Decide it first" in correct(late_ok="on").page.text


def test_only_what_was_previewed_is_saved_and_only_once(correct, hr_client):
    correction = correct()
    correction.preview(medical=PPO)
    seen = correction.data | {"save": correction.page.context["previewed"]}

    assert "not saved yet" in hr_client.post(correction.url, seen | {"benefit-medical": EPO}).text
    assert hr_client.post(correction.url, seen).url == hr_client.post(correction.url, seen).url
    assert Record.objects.get().statement.elections.choice("medical").plan == PPO


def test_the_form_carries_everything_that_is_not_touched(correct, chat):
    before = chat.submit(*FAMILY).statement

    after = correct().save(dental="basic").statement

    assert after.changed == ("dental",)
    assert after.elections == before.elections.choosing("dental", Choice(plan="basic"))


def test_a_corrected_name_keeps_the_person_and_their_dates(correct, desk):
    desk.submit(medical=PPO)
    desk.approve(desk.on("03-10").submit("adoption", "03-10", people=[person("Mai", "child", "2020-05-05")]))
    before = desk.on("08-01").deductions()

    correct(late_ok="on").save(**{"people-0-first_name": "Mia"})

    assert str(Dependent.objects.get()) == "Mia"
    assert desk.deductions() == before


def test_someone_whose_hours_are_back_is_enrolled_again_from_a_date(correct, desk):
    desk.submit(medical=PPO)
    desk.on("03-10").edit(weekly_hours=20)
    desk.on("06-10").edit(weekly_hours=40)
    assert "between April 1, 2027" in correct(late_ok="on", starts_on="2027-03-31").page.text

    correct(late_ok="on", starts_on="2027-07-01").save()

    assert desk.spans("medical") == [("01-01", "03-31"), ("07-01", "12-31")]
    assert not desk.tasks("review")


def test_an_event_that_was_keyed_late_is_moved_to_its_true_start_once(correct, desk):
    desk.submit(medical=EPO, dental="basic")
    desk.approve(desk.on("07-01").submit("marriage", "06-12", people=[SPOUSE], medical=PPO))
    occasion = {"event": "marriage", "event_date": "2027-06-12", "asked_on": "2027-06-20"}
    rates = desk.spans("medical", "premium")[-1][-1]

    correct(**occasion).save()

    assert desk.spans("medical", "plan_code", "premium")[-1] == ("07-01", "12-31", PPO, rates)
    assert desk.spans("dental", "tier.code") == [
        ("01-01", "06-30", "employee_only"),
        ("07-01", "12-31", "employee_spouse"),
    ]
    assert "Nothing differs" in correct(**occasion).preview()


def test_a_corrected_hire_date_moves_the_start_of_everything(correct, desk):
    desk.on("06-05").edit(hire_date="06-02")
    desk.submit("new_hire", medical=HDHP, hsa=1200, life=1)
    desk.edit(hire_date="05-30")

    correct(event="new_hire").save()

    assert [desk.spans(benefit) for benefit in ("medical", "hsa", "life")] == [[("06-01", "12-31")]] * 3
    assert desk.total("hsa") == 1200


def test_a_start_is_not_moved_past_another_change(correct, desk):
    desk.submit(medical=HDHP)
    desk.approve(desk.on("07-01").submit("marriage", "06-12", people=[SPOUSE]))
    desk.submit("no_event", hsa=500)

    assert "Nothing differs" in correct(event="marriage", event_date="2027-06-12", asked_on="2027-06-20").preview()


def test_a_leaver_is_corrected_for_the_days_that_they_were_covered(correct, desk):
    desk.submit(medical=PPO)
    desk.on("03-16").leave("03-15")
    desk.edit(weekly_hours=0)
    desk.on("04-02")

    correct(**LATE_BIRTH).save(**MIA)

    assert desk.spans("medical", "tier.code") == [
        ("01-01", "03-09", "employee_only"),
        ("03-10", "03-31", "employee_children"),
    ]
    assert "entry" not in correct(event="birth", event_date="2027-04-01").page.context
