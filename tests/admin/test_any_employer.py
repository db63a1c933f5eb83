"""HR's pages follow the employer's data."""

import pytest

from enrollment.dashboard.links import admin_url
from enrollment.models import ChatSession, Record
from policy.models import Employer, PlanYear
from tests.admin.visits import Correction, text
from tests.chat import Chat
from tests.exports.files import output
from tests.ledger.desk import Desk
from tests.policy.rules.cases import SPOUSE

MORGAN = {"people-0-first_name": "Morgan", "people-0-relationship": "spouse", "people-0-birth_date": "1987-03-12"}
ESTATE = {"shares-0-first_name": "My estate", "shares-0-percent": "100"}


@pytest.fixture
def robin(employer, hire):
    employer("software")
    return hire(state="CA")


def options(correction, code):
    return [label for _, label in correction.page.context["entry"].choices.fields[code].choices]


def test_the_correction_form_offers_what_this_employee_could_have(hr_client, robin):
    correction = Correction(hr_client, robin)

    assert options(correction, "medical") == ["Waived", "National HDHP", "National PPO", "California HMO"]
    assert options(correction, "life")[-1] == "$480,000"
    assert options(correction, "spouse_life")[-1] == "$250,000"
    assert "Who needs dependent care" not in correction.page.text


def test_hr_enters_amounts_and_who_is_on_each_benefit(hr_client, robin):
    correction = Correction(hr_client, robin)
    changes = {"medical": "PPO", "legal": "LEGAL", "life": "VOL:10000", "people-0-on_medical": False}
    assert "100% of" in correction.preview(**changes, **MORGAN, **ESTATE, spouse_life="SP:20000")

    statement = correction.save(spouse_life="SP:10000").statement

    assert {quote.line.benefit: len(quote.line.people) for quote in statement.quotes} == {
        "medical": 0,
        "basic_life": 0,
        "life": 0,
        "spouse_life": 1,
        "long_term_disability": 0,
        "legal": 1,
    }
    assert "Nothing differs" in Correction(hr_client, robin).preview()
    assert "Spouse life insurance For Morgan 2027 $10,000 $0" in text(
        hr_client.get(admin_url("enrollment_evidencerequest_changelist"))
    )
    assert "$0 ($10,000 requested) For Morgan" in text(hr_client.get(admin_url("enrollment_coverage", robin.pk)))


def test_hr_must_ask_a_question_whose_answer_changes_the_price(hr_client, employer, hire):
    employer("hospital")
    correction = Correction(hr_client, hire(**{"class": "union"}, pay_frequency="biweekly"))
    assert "Buy-up to 66%" not in options(correction, "disability_buy_up")
    assert "Save this record" in correction.preview(medical="PPO")
    assert "Ask them this" in correction.preview(**MORGAN)

    record = correction.save(**{"fact-spouse_declined_own_plan": "True"})

    assert "Working-spouse surcharge Surcharge $66.67" in text(
        hr_client.get(admin_url("enrollment_record_change", record.pk))
    )


def test_a_correction_settles_a_move_out_of_a_plans_area(hr_client, robin):
    desk = Desk(robin)
    desk.submit(medical="HMO_CA", dental="BASE")
    desk.on("03-10").edit(state="OR")
    correction = Correction(hr_client, robin, late_ok="on", starts_on="2027-04-01")
    assert "The rules refuse this" in correction.preview()
    assert "This ends: Dental." in correction.preview(medical="PPO", dental="waived")

    correction.save()

    assert desk.spans("medical", "plan_code") == [("01-01", "03-31", "HMO_CA"), ("04-01", "12-31", "PPO")]
    assert not desk.tasks()


@pytest.mark.parametrize(
    ("before", "after", "option", "span"),
    [
        (25, 40, "Automatic, if they qualify", ("04-01", "12-31")),
        (40, 25, "End it, as they no longer qualify", ("01-01", "03-31")),
    ],
)
def test_a_correction_starts_or_ends_an_automatic_benefit(hr_client, employer, hire, before, after, option, span):
    employer("hospital")
    desk = Desk(hire(**{"class": "union"}, pay_frequency="biweekly", weekly_hours=before))
    desk.submit(medical="PPO")
    desk.on("03-10").edit(weekly_hours=after)
    correction = Correction(hr_client, desk.employee, late_ok="on", starts_on="2027-04-01")
    assert desk.tasks()
    assert options(correction, "long_term_disability")[0] == option

    correction.save(long_term_disability="waived")

    assert desk.spans("long_term_disability") == [span]
    assert not desk.tasks()


def waiting(client):
    return [each.count for each in client.get("/admin/").context["queues"] if "default" in each.label]


def test_a_new_hire_who_never_enrolls_gets_the_default_from_their_start(hr_client, employer, hire):
    employer("software")
    desk = Desk(hire(hire_date="2027-03-08")).on("04-07")
    assert waiting(hr_client) == []
    desk.on("04-08")
    assert waiting(hr_client) == [1]

    hr_client.post(admin_url("enrollment_defaults", PlanYear.objects.get().pk), {"default": "keep"})

    given = [desk.spans(code, "plan_code") for code in ("medical", "basic_life", "long_term_disability")]
    assert given == [[("03-08", "12-31", plan)] for plan in ("HDHP", "BASIC", "LTD")]
    assert (Record.objects.get().event, waiting(hr_client)) == ("new_hire", [])


def test_a_new_hire_is_reminded_of_the_plan_year_in_which_their_coverage_starts(employer, hire, mailoutbox):
    employer("state-college")
    Desk(hire(**{"class": "twelve_month"}, hire_date="2027-02-08")).on("02-10")

    output("send_reminders")

    assert [each.subject for each in mailoutbox] == ["Choose your 2026 benefits by March 11"]


def test_the_charts_and_the_files_have_the_employers_own_benefits(hr_client, robin):
    Desk(robin).submit(legal="LEGAL", dental="BASE", people=[SPOUSE])

    taken = {bar.label for bar in hr_client.get("/admin/").context["take_up"] if bar.count}
    assert taken == {"Base dental", "Legal plan", "Company-paid life and AD&D", "Long-term disability"}
    assert "Download the earnings file" in hr_client.get(admin_url("enrollment_export_changelist")).text
    earnings = hr_client.get(admin_url("enrollment_export_payroll", pay_date="2027-01-15", earnings=""))
    assert earnings.getvalue().decode("utf-8-sig") == output("export_earnings", "--pay-date=2027-01-15")
    roster = hr_client.get(admin_url("enrollment_export_roster", as_of="2027-01-01", carriers="carrier:NATIONAL"))
    assert roster.getvalue().decode("utf-8-sig") == output(
        "export_roster", "--as-of=2027-01-01", "--only=carrier:NATIONAL"
    )


@pytest.mark.parametrize(("today", "is_kept"), [("2027-06-30", True), ("2027-07-01", False)])
def test_a_purge_keeps_a_draft_until_a_july_plan_year_ends(employer, hire, today, is_kept):
    employer("state-college")
    Chat(hire().employee_id)
    ChatSession.objects.update(plan_year=PlanYear.objects.get(year=2026), has_unsubmitted_answers=True)
    Employer.objects.update(demo_date=today)

    output("purge_transcripts", "--days", "0")

    assert ChatSession.objects.exists() == is_kept
