"""A database that commit 385cf10 made, upgraded, shows what that commit showed. `format_1/make.py` froze both."""

import csv
import re
from datetime import date
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.urls import reverse

from enrollment import turns
from enrollment.engine.tools import StoredCall
from enrollment.ledger import figures
from enrollment.ledger.decisions import decide_event, decide_evidence
from enrollment.migrations import _format_2
from enrollment.models import ChatSession, CoverageLine, EvidenceRequest, LifeEvent, PayRun, Record
from policy import catalog as catalogs
from policy.audit import entries, search
from policy.models import Employee, Offering, PayCalendar, Plan, PlanYear
from policy.plan_file import importing, reading
from tests.stored import observations as see
from tests.stored.databases import FORMAT_1, columns, empty_database, restore, stored_rows

SHOWN, TODAY = FORMAT_1["shown"], date(2028, 11, 8)
DEMO_FILE = Path(__file__).parents[2] / "policy" / "demo" / "juniper.toml"
#: All that reads differently since, each as it reads now and as it did. No figure, date or person is among them.
REWORDED = {
    # A year may now offer two disability plans, so a statement names one whose name is not its benefit's.
    "Short-term disability Short-term disability plus": "Short-term disability Elected",
    # A class can end eligibility too.
    "Eligibility ended on": "Hours fell under the rule on",
    # A task's cause, which nobody sees, has the child's ID in place of their name.
    "aged out:d21": "aged out:Kit Vale",
}
pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def upgraded(django_db_setup, django_db_blocker, tmp_path_factory):
    """Gives the columns of the suite's own database, which started empty."""
    with django_db_blocker.unblock():
        when_new = columns()
        with empty_database(tmp_path_factory.mktemp("stored")):
            restore(FORMAT_1["tables"])
            call_command("migrate", verbosity=0)
            yield when_new


def as_it_read(texts):
    for now, before in REWORDED.items():
        texts = [text.replace(now, before) for text in texts]
    return texts


def test_the_tables_are_those_of_a_new_database(upgraded):
    assert columns() == upgraded


def test_the_migrations_that_an_upgrade_takes_end_at_todays_models():
    """`makemigrations --check` sees only the squashed ones."""
    loader = MigrationLoader(None, replace_migrations=False)
    for key in loader.replacements:
        loader.graph.remove_replacement_node(key, loader.replacements[key].replaces)

    assert MigrationAutodetector(loader.project_state(), ProjectState.from_apps(apps)).changes(loader.graph) == {}


def test_every_line_has_its_figures_for_the_reports():
    rows = CoverageLine.objects.all()
    assert list(rows.values_list(*figures.Figures._fields)) == [figures.of(row.line) for row in rows] != []


def test_every_pay_date_has_the_same_payroll_file():
    closed = PayRun.objects.filter(is_closed=True).values_list("pay_date", flat=True)
    assert {str(day) for day in closed} == {day for day in SHOWN["payroll"] if day < str(TODAY)}
    for day, rows in SHOWN["payroll"].items():
        assert see.payroll(day) == rows


def assert_the_same_rosters(rosters):
    """But for `ends_on`, which now runs on to the person's own last day where it stopped at a change of price."""
    for day, rows in rosters.items():
        for now, before in zip(csv.DictReader(see.roster(day)), csv.DictReader(rows), strict=True):
            assert now.pop("ends_on") >= before.pop("ends_on")
            assert now == before


def test_the_rosters_are_the_same():
    assert_the_same_rosters(SHOWN["rosters"])


def test_every_statement_reads_the_same():
    client = see.hr_client()
    for record_id, before in SHOWN["statements"].items():
        now = as_it_read(see.statement(client, record_id))
        # The page now shows later decisions, so a request may be pending no longer, and the footnote has changed.
        kept = [text for text in before[:-1] if text in now or not text.startswith("Pending: ")]
        assert [text for text in now if text in before] == kept


def test_no_old_record_gains_an_agreement():
    client, consent = see.hr_client(), ("agreement", "waiver_notice", "signed_in_with", "waiver_reason")

    assert set(Record.objects.values_list(*consent)) == {("", "", "", "")}
    for record_id in dict(Record.objects.values_list("source", "public_id")).values():
        assert "This enrollment has no recorded agreement." in see.statement(client, record_id)


def test_the_next_daily_run_changes_no_cover_and_no_task():
    lines = list(CoverageLine.objects.values())

    report = see.printed("run_daily")

    assert list(CoverageLine.objects.values()) == lines
    assert [*map(as_it_read, see.tasks())] == SHOWN["tasks"]
    assert {"People whose coverage changed: 0", "Tasks opened: 0", "Tasks withdrawn: 0"} < set(report)


def as_before(chat):
    """Without what a chat's state has gained since, and without the ID of a new record or a refund."""
    state = {key: value for key, value in chat["state"].items() if key != "lines"}
    if state.get("record") and state["record"]["id"] not in SHOWN["statements"]:
        state["record"] = state["record"] | {"id": "new"}
    if "refunds" in state:
        state["refunds"] = [each["amount"] for each in state["refunds"]]
    return chat["step"], state


@pytest.mark.parametrize("name", SHOWN["chats"])
def test_a_half_made_chat_opens_as_it_was_left_and_can_be_undone(name):
    was = SHOWN["chats"][name]
    session = see.resume(was["key"])

    assert as_before(see.chat(session)) == as_before(was["opened"])
    assert [*map(as_before, see.undoing(session))] == [*map(as_before, was["undoing"])]


def test_no_call_that_a_chat_kept_is_dropped():
    for session in ChatSession.objects.all():
        flow = turns.load(session)
        position = flow.position
        kept = [*position.proposal, *position.offers, *position.deferred, *filter(None, [position.last_call])]
        kept += [call for snapshot in position.undo for call in snapshot.deferred]

        assert session.position["format"] == 3
        assert len(flow.revive(kept)) == len(kept)


def finish(was):
    """Say what was said to that commit, and return the chat as it stood after each turn."""
    session, stood = see.resume(was["key"]), []
    for turn in was["finishing"]:
        flow, said = turns.load(session), turn["said"]
        [message] = [said] if isinstance(said, str) else flow.revive([StoredCall(**_format_2.call(said))])
        if flow.position.step == "review" and not flow.has_seen(flow.current):
            # Consent was to the review's old wording, so the new one is shown before anything is submitted.
            assert see.after(session, message)["step"] == "review"
        stood.append(see.after(session, message))
    return stood


def test_half_made_changes_finish_as_they_would_have_and_payroll_follows():
    for name, was in SHOWN["chats"].items():
        assert [*map(as_before, finish(was))] == [*map(as_before, was["finishing"])], name
    for record in LifeEvent.objects.waiting().order_by("pk"):
        decide_event(record, approved=True, today=TODAY)
    for item in EvidenceRequest.objects.filter(decision=None, record__plan_year__year=2028):
        decide_evidence(item, "approved", approved_from=date(2028, 12, 10), today=TODAY)

    afterwards = SHOWN["afterwards"]
    assert {day: see.payroll(day) for day in afterwards["payroll"]} == afterwards["payroll"]
    assert_the_same_rosters(afterwards["rosters"])
    assert [*map(as_it_read, see.tasks_after_daily_run("2029-01-05"))] == afterwards["tasks"]


def test_a_later_change_leaves_the_other_lines_alone():
    """They hold a retired disability plan, and more life cover than is now on sale."""
    lines = CoverageLine.objects.current().filter(employee__employee_id="T-2")
    before = set(lines.values_list("pk", "benefit"))

    finish(SHOWN["chats"]["an HSA change beside grandfathered life cover"])

    assert {benefit for _, benefit in before ^ set(lines.values_list("pk", "benefit"))} == {"hsa"}


def test_nobody_who_comes_back_is_told_that_something_has_changed():
    for employee in Employee.objects.filter(coverage_lines__in=CoverageLine.objects.in_force_on(TODAY)).distinct():
        flow = turns.start("benefits", employee).flow

        assert (flow.statement().changed, flow.has_changes()) == ((), False), employee


def test_records_keep_their_ids_and_are_stored_as_new_ones_would_be():
    records, lines = Record.objects.all(), CoverageLine.objects.all()

    assert [each.public_id for each in records] == [row["public_id"] for row in stored_rows("enrollment_record")]
    assert [each.line.to_json() for each in lines] == [each.content for each in lines]
    assert {each.line.premium.employer for each in lines} == {None}
    assert all((each.plan.code if each.plan else "") == each.line.plan_code for each in lines)
    for record in records:
        plans = {
            (quote.line.benefit, quote.line.plan_code) for quote in record.statement.quotes if quote.line.plan_code
        }
        assert set(record.plan_uses.values_list("plan__offering__benefit__code", "plan__code")) == plans


@pytest.mark.parametrize("year", [2027, 2028, 2029, 2030])
def test_each_plan_year_exports_as_a_file_that_imports_with_no_change(year, tmp_path):
    path = tmp_path / "plans.toml"
    path.write_text("\n".join(see.printed("export_plans", f"--year={year}")))

    assert importing.preview(reading.read_whole(path)).differences == []
    assert year not in catalogs.current().unready


def test_the_demo_employer_comes_out_as_its_plan_file_has_it():
    upgraded, demo = catalogs.current().years[2027], reading.read_whole(DEMO_FILE).plan_year
    # That release had no grids of services.
    bare = (each.but(plans=tuple(plan.but(services={}) for plan in each.plans)) for each in demo.benefits)
    demo = demo.but(benefits=tuple(bare))
    # The fixture edits the others.
    unedited = ("hsa", "dental", "short_term_disability", "long_term_disability", "dependent_care")

    assert list(upgraded.by_code) == list(demo.by_code)
    assert [upgraded.by_code[code].but(deduction_code="") for code in unedited] == [demo.by_code[x] for x in unedited]
    assert upgraded.plan("medical", "HDHP_HSA") == demo.plan("medical", "HDHP_HSA")
    assert upgraded.by_code["life"].but(deduction_code="", plans=()) == demo.by_code["life"].but(plans=())
    assert upgraded.start_rules == demo.start_rules


def test_what_hr_had_set_is_kept():
    catalog = catalogs.current()
    years = catalog.years

    assert years[2027].plan("medical", "PPO_STANDARD").aliases == ("the blue plan", "big PPO")
    assert years[2028].limit("hsa_limit_single", years[2028].hsa_limits.hsa_limit_single) == 4400
    assert (years[2028].by_code["limited_fsa"].most, years[2028].by_code["dependent_care"].most) == (3400, 7000)
    assert years[2029].by_code["life"].current_plans == []
    assert {"life", "long_term_disability"}.isdisjoint(years[2030].by_code)
    assert sum(len(each.plans) for each in catalog.providers) == len(stored_rows("policy_provider_plans"))
    glossary = {each.topic: each for each in catalog.glossary}
    assert glossary["deductible"].text == "What you pay for care before the plan starts to pay."
    assert glossary["supplemental-life"].benefit == "life"
    assert "never expires" in glossary["hsa-rollover"].text
    assert "cobra" in glossary


def test_values_past_the_new_bounds_are_brought_within_them():
    year = catalogs.current().years[2030]
    plan = year.plan("medical", "PPO_STANDARD")

    assert (year.new_hire_days, year.care_cost_high) == (365, 100_000_000)
    assert (plan.name, plan.document_url) == ("Standard PPO", "https://juniper.example/PPO.pdf")
    assert list(year.pay_dates) == ["monthly"]
    assert PlanYear.history.filter(year=2030).latest().history_change_reason == "Upgraded"


def test_the_audit_trail_still_shows_who_edited_rates_and_limits():
    def edits(model, **which):
        found = search.Search(kind=model._meta.label_lower, row=model.objects.get(**which).pk).results()
        changed = [each for each in entries.describe(list(found)) if each.action == "Changed"]
        assert {each.who for each in changed} == {"Harper Reyes"}
        return [(change.old, change.new) for each in changed for change in each.changes]

    in_2027 = Plan.objects.filter(offering__plan_year__year=2027)

    assert any("440" in old and "455.55" in new for old, new in edits(Plan, pk=in_2027.get(code="PPO_STANDARD").pk))
    [(old, new)] = edits(Plan, pk=in_2027.get(code="life").pk)
    assert "0.08" in old
    assert "0.0925" in new
    assert edits(Offering, plan_year__year=2027, benefit__code="healthcare_fsa") == [("3,300.00", "3,400.00")]
    # Every entry can be described, those of the deleted plans and the deleted year among them.
    names = {each.name for each in entries.describe(list(search.Search().results())) if each.action == "Deleted"}
    assert {"Entered by mistake", "2031"} <= {name.partition(" (")[0] for name in names}


def test_hr_can_open_the_admin_on_old_rows():
    client = see.hr_client()
    lists = re.findall(r'href="(/admin/[\w/]+)"', client.get(reverse("admin:index")).content.decode())
    rows = [
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[row.pk])
        for model in (PlanYear, Offering, Plan, PayCalendar, Record, EvidenceRequest)
        for row in (model.objects.order_by("pk").first(), model.objects.order_by("pk").last())
    ]

    assert len(lists) > 10
    assert [url for url in {*lists, *rows} if client.get(url, follow=True).status_code != 200] == []
