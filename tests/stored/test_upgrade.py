"""A database that commit 385cf10 made, upgraded, shows what that commit showed. `format_1/make.py` froze both."""

import pytest
from django.core.management import call_command

from enrollment.models import CoverageLine
from tests.stored import observations as see
from tests.stored.databases import FORMAT_1, empty_database, restore

SHOWN = FORMAT_1["shown"]
pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def upgraded(django_db_setup, django_db_blocker, tmp_path_factory):
    with django_db_blocker.unblock(), empty_database(tmp_path_factory.mktemp("stored")):
        restore(FORMAT_1["tables"])
        call_command("migrate", verbosity=0)
        yield


def test_every_pay_date_has_the_same_payroll_file():
    for day, rows in SHOWN["payroll"].items():
        assert see.payroll(day) == rows


def test_the_rosters_are_the_same():
    for day, rows in SHOWN["rosters"].items():
        assert see.roster(day) == rows


def test_every_statement_reads_the_same():
    client = see.hr_client()
    for record_id, text in SHOWN["statements"].items():
        assert see.statement(client, record_id) == text


def test_the_next_daily_run_changes_no_cover_and_no_task():
    lines = list(CoverageLine.objects.values())

    report = see.printed("run_daily")

    assert list(CoverageLine.objects.values()) == lines
    assert see.tasks() == SHOWN["tasks"]
    assert {"People whose coverage changed: 0", "Tasks opened: 0", "Tasks withdrawn: 0"} < set(report)


@pytest.mark.parametrize("name", SHOWN["chats"])
def test_a_half_made_chat_opens_as_it_was_left_and_can_be_undone(name):
    was = SHOWN["chats"][name]
    session = see.resume(was["key"])

    assert see.chat(session) == was["opened"]
    assert see.undoing(session) == was["undoing"]
