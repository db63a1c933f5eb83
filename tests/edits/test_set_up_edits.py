import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Email
from policy import catalog
from policy.admin import jobs
from policy.edits import proposals
from policy.jobs import running
from policy.models import PayCalendar, Plan, PlanYear, SetupEdit
from policy.plan_file import writing
from policy.rules.money import dollars
from tests.chat import FAMILY
from tests.edits.pressing import let_the_hour_pass, notes, press, set_hours, set_rate, shown, undo
from tests.ledger.desk import EPO, PPO, Desk, hire
from tests.policy.admin import pages
from tests.policy.rules.cases import day
from tests.views.visitor import Visitor
from tests.worker import run_queue

WHOLE_YEAR = [("01-01", "12-31")]


def statement_page(client, desk, query=""):
    return client.get(reverse("statement", args=[desk.employee.records.last().public_id]) + query)


def test_a_slip_in_the_hours_is_shown_first_and_undone_whole(enrolled, hr_client, mailoutbox):
    before = enrolled.on("03-10").deductions()

    page = set_hours(hr_client, 45)

    assert "Loses healthcare FSA and medical after March 31, 2027." in notes(page, enrolled.employee)
    assert "April 15, 2027 takes $0.00 instead of $130.00" in notes(page, enrolled.employee)
    assert (PlanYear.objects.get().minimum_hours, enrolled.spans("medical")) == (30, WHOLE_YEAR)

    page = press(hr_client, page, "confirm")
    assert (enrolled.spans("medical"), len(enrolled.tasks("cobra"))) == ([("01-01", "03-31")], 1)

    undo(hr_client, page)
    let_the_hour_pass()
    assert (PlanYear.objects.get().minimum_hours, enrolled.spans("medical")) == (30, WHOLE_YEAR)
    assert (enrolled.deductions(), enrolled.tasks(), list(mailoutbox)) == (before, [], [])


@pytest.mark.parametrize("how", ["undo", "type it back"])
def test_coverage_comes_back_with_no_gap_even_after_days_were_lost(enrolled, hr_client, mailoutbox, how):
    cut = Desk(hire(1))
    cut.submit(medical=PPO)
    cut.on("02-10").edit(weekly_hours=10)
    enrolled.on("03-10")
    page = press(hr_client, set_hours(hr_client, 45), "confirm")
    let_the_hour_pass()
    mailoutbox.clear()
    enrolled.on("04-20").run_daily()

    page = press(hr_client, page, "undo") if how == "undo" else set_hours(hr_client, 5)
    assert "back, with no gap" in notes(page, enrolled.employee)
    press(hr_client, page, "confirm")

    assert (enrolled.spans("medical"), enrolled.tasks()) == (WHOLE_YEAR, [])
    assert (enrolled.paycheck("04-30")["arrears"], enrolled.total("healthcare_fsa")) == (80, 1200)
    assert [each.subject for each in mailoutbox] == ["Your benefits coverage continues"]
    # Their own hours ended this one.
    assert cut.spans("medical") == [("01-01", "02-28")]


def test_a_rule_that_is_relaxed_on_purpose_need_not_give_days_back(enrolled, hr_client):
    enrolled.on("03-10")
    press(hr_client, set_hours(hr_client, 45), "confirm")
    enrolled.on("09-10")

    page = press(hr_client, set_hours(hr_client, 30), "preview", restores=False)
    press(hr_client, page, "confirm")

    assert enrolled.spans("medical") == [("01-01", "03-31")]
    assert "eligible again" in enrolled.tasks("review")[0].detail


def test_an_edit_that_reaches_nobody_is_saved_at_once(enrolled, hr_client):
    other_tier = {"rates-0-employee-0-3": 999}
    for row, changes in (Plan.objects.get(code=EPO), pages.rates(1)), (Plan.objects.get(code=PPO), other_tier):
        version = catalog.current().years[2027]
        assert "setupedit" not in pages.edit(hr_client, row, **changes).url
        assert catalog.current().years[2027] != version


def test_a_mistyped_rate_is_corrected_from_a_date(enrolled, hr_client, mailoutbox):
    enrolled.on("03-10")
    page = set_rate(hr_client, 200)
    assert "Medical goes from $80.00 to $100.00 a paycheck." in notes(page, enrolled.employee)
    assert "$230.00 instead of $130.00. In all they pay $480.00 more." in notes(page, enrolled.employee)

    assert "Give a date from" in pages.send(hr_client, page, do="confirm", rates_from="2028-02-01").text
    # A date that was not previewed is not saved.
    page = press(hr_client, page, "confirm", rates_from="2027-02-01")
    assert ("$440.00 more" in notes(page, enrolled.employee), enrolled.total("medical")) == (True, 1920)
    page = press(hr_client, page, "confirm")

    assert enrolled.paycheck("03-15") == {"medical": 100, "arrears": 40, "healthcare_fsa": 50}
    assert statement_page(hr_client, enrolled).context["statement"].total == 150
    assert statement_page(hr_client, enrolled, "?original").context["statement"].total == 130
    assert len(mailoutbox) == 0
    let_the_hour_pass()
    assert "from February 1, 2027" in mailoutbox[0].body
    assert "Medical: $100.00" in mailoutbox[0].body

    # Someone enrolls at the new rate, and the plan is renamed, before the edit is taken back.
    newcomer = Desk(hire(1, hire_date=day("03-01")), "03-10")
    newcomer.submit("new_hire", medical=PPO)
    pages.edit(hr_client, Plan.objects.get(code=PPO), name="Renamed")
    enrolled.on("04-02")
    undo(hr_client, page)

    assert enrolled.total("medical") + enrolled.total(None) == 1920
    assert (newcomer.paycheck("04-15"), Plan.objects.get(code=PPO).name) == ({"medical": 80}, "Renamed")
    assert statement_page(hr_client, enrolled).context["statement"].total == 130
    let_the_hour_pass()
    assert ["Medical: $80.00" in each.body for each in mailoutbox[1:]] == [True, True]


def test_a_rate_that_is_typed_back_within_the_hour_is_never_heard_of(enrolled, hr_client):
    before = enrolled.on("03-10").deductions()
    slip = press(hr_client, set_rate(hr_client, 1600), "confirm")
    assert Email.objects.count() == 1

    press(hr_client, set_rate(hr_client, 170), "confirm")
    assert "Undo the later edit first" in press(hr_client, slip, "undo").text
    press(hr_client, set_rate(hr_client, 160), "confirm")

    assert (enrolled.deductions(), Email.objects.count(), enrolled.spans("medical")) == (before, 0, WHOLE_YEAR)


def test_every_kind_of_rate_is_repriced_as_a_new_election_would_be(employer, hire, hr_user):
    old = employer("university")
    early, late = (Desk(hire(employee_id=each, **{"class": "staff"}, pay_frequency="monthly")) for each in "AB")
    choices = {"medical": "COPAY", "life": 1}
    early.submit(**choices)
    old = catalog.current().years[old.year]
    new = old.but(benefits=tuple(each.but(rates_per_year=24) if each.plans else each for each in old.benefits))

    running.run_here(proposals.confirm(proposals.propose("Twice the price", old, new, hr_user), hr_user))
    late.submit(**choices)

    assert early.deductions() == late.deductions()
    assert len({EmployeeFile.of(x.employee.pk).shown(x.employee.records.get()).total for x in (early, late)}) == 1


def test_the_enrolled_can_keep_their_rates(enrolled, hr_client):
    page = press(hr_client, set_rate(hr_client, 200), "preview", reprices="no")
    press(hr_client, page, "confirm")

    assert catalog.current().years[2027].plan("medical", PPO).rates[0].employee[0] == 200
    assert (enrolled.total("medical"), Email.objects.count()) == (1920, 0)


def test_the_chat_and_the_employees_page_show_the_revised_statement(chat, alex, hr_client):
    chat.submit(*FAMILY)
    page = shown(
        hr_client,
        pages.edit(hr_client, Plan.objects.get(code="life"), **{f"rates-0-employee-{band}-0": 2 for band in range(12)}),
    )
    press(hr_client, page, "confirm")

    was, now = alex.records.get().statement, EmployeeFile.of(alex.pk).shown(alex.records.get())
    visitor = Visitor(alex)
    assert now.total > was.total
    assert (dollars(now.total) in visitor.page.text, "Revised on" in visitor.client.get("/benefits/").text) == (
        True,
        True,
    )


def test_a_preview_cannot_be_confirmed_over_another_edit(enrolled, hr_client):
    page = set_hours(hr_client, 45)
    pages.edit(hr_client, Plan.objects.get(code=PPO), name="Renamed")

    assert "has been changed since" in press(hr_client, page, "confirm").text
    press(hr_client, page, "discard")
    assert (PlanYear.objects.get().minimum_hours, SetupEdit.objects.count()) == (30, 0)


def test_a_new_pay_calendar_gives_new_statements_through_the_worker(enrolled, hr_client, mailoutbox, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_IN_THE_REQUEST", 0)
    calendar = PayCalendar.objects.get(frequency="semimonthly")
    page = shown(hr_client, pages.edit(hr_client, calendar, skip_months=[7, 8]))
    assert ("Refresh" in page, "Confirm and save" in page.text) == (True, False)
    run_queue()

    page = hr_client.get(page.wsgi_request.path)
    assert "Medical goes from $80.00 to $96.00" in notes(page, enrolled.employee)
    press(hr_client, page, "confirm")
    run_queue()

    assert enrolled.paycheck("01-15") == {"medical": 96, "healthcare_fsa": 60}
    assert statement_page(hr_client, enrolled).context["statement"].total == 156
    let_the_hour_pass()
    assert "Total: $156.00" in mailoutbox[0].body


def test_a_plan_file_names_whom_it_reaches_and_can_be_undone(enrolled, hr_client, tmp_path):
    enrolled.on("03-10")
    before, path = catalog.current().years[2027], tmp_path / "plans.toml"
    text = writing.as_toml(writing.on_file(2027))
    path.write_text(text.replace("[year]", "[year]\nminimum_hours = 45").replace(" 160,", " 200,"))

    def run(*flags):
        call_command("import_plans", path, *flags, stdout=(out := StringIO()))
        return out.getvalue()

    assert "Alex Rivera (E-1042): Loses healthcare FSA and medical" in run()
    assert "say from when with --rates-from" in run()
    assert (catalog.current().years[2027], SetupEdit.objects.count()) == (before, 0)
    with path.open("rb") as file:
        address = reverse("admin:policy_planyear_import")
        fingerprint = hr_client.post(address, {"file": file}).context["preview"].fingerprint
        file.seek(0)
        page = shown(hr_client, hr_client.post(address, {"file": file, "apply": fingerprint}))
    assert ("Loses" in notes(page, enrolled.employee), catalog.current().years[2027]) == (True, before)

    assert json.loads(run("--apply", "--json", "--rates-from=2027-03-01"))["people"][0]["group"] == "lose"
    assert (enrolled.paycheck("03-15")["medical"], enrolled.paycheck("04-15")) == (100, {})

    undo(hr_client, hr_client.get(SetupEdit.objects.first().get_absolute_url()))
    assert (catalog.current().years[2027], enrolled.total("medical"), Email.objects.count()) == (before, 1920, 0)
