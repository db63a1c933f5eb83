"""Reporting a life event in the chat."""

from datetime import date

import pytest
from django.urls import reverse

from enrollment import turns
from enrollment.engine import Form
from enrollment.engine.repairs import Accept, Revisit
from enrollment.guide.journey import BENEFITS
from enrollment.guide.tools.elections import (
    DiscardDraft,
    ElectAccount,
    ElectDependentCare,
    KeepTheRest,
    MakeChange,
    NameBeneficiaries,
    SameAsLastYear,
    WaiveMedical,
)
from enrollment.guide.tools.household import AddPeople, ConfirmHousehold, NameEventPeople, RemovePeople, StateReason
from enrollment.models import ChatSession, Task
from enrollment.views.chat import resume
from tests.chat import FAMILY, RIVERAS, SINGLE, Chat, elect
from tests.ledger.desk import add_next_year

SAM_ALONE = NameBeneficiaries(shares=[{"name": "Sam", "percent": 100}])
MARCH_3 = date(2027, 3, 3)


def event(kind, *names, on=MARCH_3, **more):
    return StateReason(event=kind, event_date=on, people=[{"name": each} for each in names] or None, **more)


def names(chat):
    return [each["name"].split()[0] for each in chat.state["dependents"] or ()]


@pytest.fixture
def back(chat, set_date):
    def come_back(calls=FAMILY, today="2027-03-10"):
        chat.submit(*calls)
        set_date(today)
        return Chat()

    return come_back


def test_a_spouse_who_died_leaves_the_plans_and_the_life_insurance(back):
    chat = back()

    reply = chat.send(event("death_of_dependent", "Morgan"))

    assert "Your beneficiaries are now Sam Rivera (child) 100%" in reply
    assert "haven't told me that it is about Sam" in chat.send(RemovePeople(names=["Sam"]))
    record = chat.submit(KeepTheRest())
    assert (names(chat), record.starts_on) == (["Sam", "Riley"], date(2027, 3, 4))


def test_a_death_waits_for_its_date_and_its_name(back):
    chat = back()

    chat.send(StateReason(event="death_of_dependent", people=[{"relationship": "child"}]))
    assert "could be Sam Rivera" in chat.send(StateReason(event_date=MARCH_3))
    assert "Who has died?" in chat.send(KeepTheRest())
    chat.send(NameEventPeople(names=["Riley"]))

    assert names(chat) == ["Morgan", "Sam"]

    chat.send(StateReason(people=[{"name": "Sam"}], instead=True))

    assert names(chat) == ["Morgan", "Riley"]


def test_a_divorce_drops_the_spouse_and_asks_which_children_go_too(back):
    chat = back()

    reply = chat.send(event("divorce"))
    assert "last day of coverage for anyone who leaves your plans is March 31, 2027" in reply
    assert "former spouse's alone" in reply
    assert "starts on" not in reply
    assert "still a beneficiary" in reply
    chat.send(NameEventPeople())
    assert "Is that true of Riley Rivera?" in chat.send(RemovePeople(names=["Riley"]))
    assert names(chat) == ["Sam", "Riley"]
    chat.submit(Accept(), KeepTheRest())

    assert "Morgan Rivera and Riley Rivera is March 31, 2027" in Task.objects.get(kind="cobra").detail


def test_a_divorce_on_day_100_is_still_taken(back):
    chat = back(today="2027-06-11")

    chat.send(event("divorce"), KeepTheRest())
    assert "You can still remove anyone" in chat.send(elect(life=1))
    chat.submit()

    assert "reported 100 days later, and the law gives 60" in Task.objects.get(kind="cobra").detail


def test_what_was_said_of_a_baby_or_a_new_spouse_is_used(back):
    chat = back(SINGLE)

    chat.send(event("birth", "Lily Adams"), StateReason(event_date=date(2027, 3, 4)))
    assert chat.state["dependents"] == [{"name": "Lily Adams", "relationship": "child", "birth_date": "2027-03-04"}]

    reply = chat.send(event("marriage", "Jane Smith", instead=True))
    assert "Jane Smith's birth date?" in reply
    assert names(chat) == []


def test_a_birth_or_an_adoption_needs_its_child(back):
    chat = back(SINGLE)

    chat.send(event("birth"))
    assert "the birth was on March 3, 2027" in chat.send(
        AddPeople(people=[{"name": "Lily Adams", "birth_date": date(2027, 2, 3)}])
    )
    chat.send(DiscardDraft(), event("adoption"))

    assert "needs its child" in chat.send(ConfirmHousehold())
    chat.send(KeepTheRest())
    assert chat.step == "household"


def test_a_second_event_waits_for_the_first_and_is_then_taken_up(back):
    chat = back(SINGLE)
    chat.send(event("birth", "Lily Adams"))

    assert "I've kept both" in chat.send(event("marriage", "Jane Smith", on=date(2027, 3, 6)))
    chat.submit(KeepTheRest())
    assert "**Not submitted yet:** Marriage on March 6, 2027 (Jane Smith)" in chat.reply
    ChatSession.objects.update(last_active_at="2020-01-01T00:00Z")
    assert resume(BENEFITS, chat.employee).session == chat.session
    chat.send(MakeChange(), AddPeople(people=[{"name": "Jane Smith", "birth_date": date(1988, 5, 4)}]))

    assert (chat.state["event"], names(chat)) == ("marriage", ["Lily", "Jane"])


def test_discarding_the_first_event_goes_on_to_the_second(back):
    chat = back()

    chat.send(event("birth", "Lily Adams"), event("care_change"), DiscardDraft())

    assert (chat.state["event"], chat.step, names(chat)) == (
        "care_change",
        "dependent_care",
        ["Morgan", "Sam", "Riley"],
    )


def test_only_those_who_gain_other_coverage_leave(back):
    chat = back()

    assert "taken Morgan Rivera off your medical plan" in chat.send(event("gained_coverage", "Morgan"))
    assert "Is that true of you?" in chat.send(WaiveMedical())
    assert "Is that true of Sam Rivera and Riley Rivera?" in chat.send(Accept())
    chat.send(Accept())

    assert (chat.step, chat.state["medical_plan"], chat.state["dental"]) == ("review", "waived", "premium")


def test_the_employees_medicare_stops_the_hsa_and_opens_no_fsa(back):
    chat = back()

    record = chat.submit(event("medicare", includes_me=True), KeepTheRest())

    assert not any(quote.line.benefit in ("hsa", "healthcare_fsa") for quote in record.statement.quotes)


def test_forms_list_only_what_the_event_permits(back):
    def options(kind):
        chat.send(event(kind, instead=True), KeepTheRest(), Revisit(step="ancillary"))
        forms = [each for each in turns.load(chat.session).controls() if isinstance(each, Form)]
        return {field.label: [value for value, _ in field.options] for form in forms for field in form.fields}

    chat = back()

    assert options("loss_of_coverage")["Dental"] == ["basic", "premium"]
    assert options("divorce")["Dental"] == ["premium"]
    assert "Supplemental life" not in options("medicaid_chip")
    assert "doesn't let you raise dependent care" in chat.send(ElectDependentCare(amount=4000))


def test_both_sides_see_what_a_december_baby_changes_next_year(back, set_date, hr_client):
    add_next_year()
    chat = back(SINGLE, "2027-11-05")
    chat.submit(
        StateReason(event="open_enrollment"), SameAsLastYear(), ElectAccount(amount=500), ElectDependentCare(amount=0)
    )
    set_date("2027-12-08")
    chat = Chat()

    reply = chat.send(event("birth", "Lily Adams", on=date(2027, 12, 3))) + chat.send(KeepTheRest())
    assert "this also changes the 2028 election" in reply
    assert "Each paycheck: $165.83 (was $100.83)" in reply
    assert "you can then make it for the next one" in chat.send(ElectAccount(amount=900))
    record = chat.submit()
    page = hr_client.get(reverse("admin:enrollment_lifeevent_change", args=[record.pk])).text
    assert "Approving it also changes 2028" in page
    assert "from $100.83 to $165.83" in page

    record = chat.submit(MakeChange(), ElectAccount(amount=900), KeepTheRest())
    assert (record.statement.plan_year, names(chat)) == (2028, ["Lily"])


def test_a_december_marriage_before_next_year_is_elected_loses_nobody_and_nothing(back):
    add_next_year()
    chat = back([*FAMILY[:1], AddPeople(people=RIVERAS[1:]), *FAMILY[2:6], SAM_ALONE, FAMILY[7]], "2027-12-08")
    jane = {"name": "Jane Smith", "birth_date": date(1988, 5, 4)}

    chat.send(StateReason(event="marriage", event_date=date(2027, 12, 3), people=[jane]), KeepTheRest())

    assert (names(chat), chat.state["dental"], chat.state["life_multiple"]) == (["Sam", "Riley", "Jane"], "premium", 3)


@pytest.mark.parametrize("opening", [[], [StateReason(event="new_hire")]])
def test_an_answer_held_back_ends_with_its_occasion(demo, set_date, opening):
    add_next_year()
    set_date("2027-06-20")
    chat = Chat("E-4415")
    assert "come back to that" in chat.send(*opening, ElectAccount(amount=700))

    set_date("2027-11-05")
    ChatSession.objects.update(last_active_at="2020-01-01T00:00Z")
    chat.session.refresh_from_db()
    chat.send(*SINGLE[:4])

    assert (chat.step, chat.state["account_annual"]) == ("health_account", None)
