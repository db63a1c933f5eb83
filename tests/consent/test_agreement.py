"""The words above Submit, and what is asked and said when medical is waived."""

from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils.module_loading import import_string

from benefits_site.sign_in import accounts
from enrollment.guide.tools.consent import GiveWaiverReason
from enrollment.guide.tools.elections import ChooseMedicalPlan, MakeChange, Submit, WaiveEverything, WaiveMedical
from enrollment.models import Record
from policy.models import Employer, PlanYear
from policy.rules.consent import STANDARD_AGREEMENT
from tests.admin.visits import Correction, text
from tests.chat import SINGLE, Chat, elect
from tests.consent.papers import reword
from tests.policy.admin.pages import edit, url_of
from tests.views.visitor import Visitor

OURS = "1. Take *my* share <b>before</b> tax & [more](/admin/).\n- I have read the plan."
WAIVING = [WaiveMedical() if isinstance(each, ChooseMedicalPlan) else each for each in SINGLE]


def statement(visitor, record):
    return text(visitor.client.get(f"/statements/{record.public_id}/"))


@pytest.mark.parametrize(
    ("backend", "method", "said"),
    [
        (accounts.BACKEND, "email_link", "an emailed link"),
        (accounts.DEMO_BACKEND, "demo", "the demo's one-click sign-in"),
    ],
)
def test_the_record_keeps_the_words_the_time_and_the_sign_in(chat, backend, method, said):
    chat.send(*SINGLE)
    visitor = Visitor(chat.employee)
    visitor.client.force_login(accounts.user_for(chat.employee), backend)
    assert f"{STANDARD_AGREEMENT} Submit my enrollment" in visitor.open().text

    visitor.press(Submit())
    reword("Later words.")

    record = Record.objects.get()
    assert (record.agreement, record.signed_in_with, record.waiver_notice) == (STANDARD_AGREEMENT, method, "")
    Record.objects.update(submitted_at="2026-11-05T02:30Z")
    signed = f"Agreed by Alex Rivera on November 4, 2026 at 6:30 PM PST, signed in with {said}."
    assert f"{STANDARD_AGREEMENT} {signed}" in statement(visitor, record)


def test_each_way_to_sign_in_has_a_name_of_its_own():
    ours = [each for each in settings.AUTHENTICATION_BACKENDS if each.startswith("benefits_site.")]
    names = [vars(import_string(each))["sign_in_method"] for each in (*ours, "benefits_site.sign_in.oidc.Backend")]

    assert len(set(names)) == len(names)
    assert import_string(accounts.HR_SSO_BACKEND).sign_in_method == "sso"


def test_words_that_hr_changes_are_shown_before_they_are_stored(chat):
    chat.send(*SINGLE)
    visitor = Visitor(chat.employee)
    reword(OURS)

    page = visitor.press(Submit())

    assert "The agreement has changed since you last saw the review" in page.text
    assert f"{' '.join(OURS.split())} Submit my enrollment" in page.text
    assert not Record.objects.exists()
    visitor.press(Submit())
    assert Record.objects.get().agreement == OURS
    assert " ".join(OURS.split()) in statement(visitor, Record.objects.get())


def test_hr_edits_the_words_and_clears_them(demo, hr_client):
    employer = Employer.load()

    def save(words):
        assert edit(hr_client, employer, agreement=words).status_code == 302
        return employer.agreement

    assert "I authorize my employer" in text(hr_client.get(url_of(employer)))
    assert save("  Our \u202ewords.\r\n\r\n\r\nAnd   more. ") == "Our words.\nAnd more."
    assert save("") == save(STANDARD_AGREEMENT) == ""


def test_an_entry_by_hr_keeps_the_words_that_hr_saw(chat, hr_client):
    chat.submit(*SINGLE)
    correction = Correction(hr_client, chat.employee)
    assert "I authorize my employer" in correction.preview(medical="waived", waiver_reason="cost")
    seen = correction.data | {"save": correction.page.context["previewed"]}
    reword("New words.")

    again = hr_client.post(correction.url, seen)

    assert "This differs from the last preview" in text(again)
    assert "New words." in text(again)
    hr_client.post(correction.url, seen | {"save": again.context["previewed"]})
    record = Record.objects.get(source="hr")
    assert (record.agreement, record.signed_in_with, record.waiver_reason) == ("New words.", "password", "cost")
    assert record.waiver_notice.splitlines()[0] in text(again)
    assert "New words. Entered on your behalf by HR on" in statement(Visitor(chat.employee), record)


def test_a_default_has_no_agreement(alex, set_date):
    set_date("2026-12-15")
    call_command("apply_default", 2027, stdout=StringIO())

    record = alex.records.get()
    assert (record.agreement, record.signed_in_with) == ("", "")
    assert "has no recorded agreement" in statement(Visitor(alex), record)


@pytest.mark.parametrize("calls", [WAIVING, [WaiveEverything()]], ids=["medical", "everything"])
def test_a_waiver_is_asked_why_and_told_its_rights_and_needs_no_answer(demo, calls):
    (year := PlanYear.objects.get(year=2027)).life_event_days = 45
    year.save()
    chat = Chat()

    review = chat.send(*calls)
    record = chat.submit()

    assert "Why are you waiving medical?" in review
    assert "Ask within 45 days." in record.waiver_notice
    assert all(line in review for line in record.waiver_notice.splitlines())
    assert record.waiver_reason == ""


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("I'm on my wife's plan", "other_employer"),
        ("covered under my parents' insurance.", "other_employer"),
        ("I have Medicare", "government"),
        ("I buy my own insurance", "individual"),
        ("it's too expensive", "cost"),
        ("Another reason", "other"),
        ("is Medicare better?", ""),
        ("I'm not on my wife's plan", ""),
    ],
)
def test_a_reason_can_be_typed(chat, typed, reason):
    chat.send(WaiveEverything(), typed)

    assert chat.result.flow.steps["review"].state.waiver_reason == (reason or None)


def test_a_reason_lasts_as_long_as_its_waiver(chat):
    visitor = Visitor(chat.employee)
    visitor.press(WaiveEverything())
    assert "Why are you waiving" not in visitor.press(GiveWaiverReason(reason="cost")).text.split("Noted")[-1]
    visitor.press(Submit())
    assert "Reason: Costs too much." in statement(visitor, Record.objects.get())

    chat = Chat()
    assert "Why are you waiving" not in chat.send(elect(dental="premium"))
    assert chat.submit().waiver_reason == "cost"
    assert chat.submit(MakeChange(), ChooseMedicalPlan(plan="PPO_STANDARD")).waiver_reason == ""
    assert chat.submit(MakeChange(), WaiveMedical()).waiver_reason == ""
