from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from django_q.models import OrmQ, Schedule

from benefits_site import health
from enrollment.jobs import closing, daily, purging, schedule
from enrollment.models import Email, Record
from policy.directory.census.employees import CensusImporter
from policy.directory.census.importer import Choices, NotSaved
from policy.directory.census.saving import SaveEmployees
from policy.jobs import running, tasks
from policy.models import Employee, Job, PlanYear
from tests.admin.visits import text
from tests.exports.files import output
from tests.policy.admin.pages import Inputs
from tests.policy.census.files import csv_of, person, upload
from tests.worker import run_queue


@pytest.fixture(autouse=True)
def nothing_ends_in_its_request(settings, monkeypatch):
    settings.JOB_SECONDS_IN_A_REQUEST = 0
    monkeypatch.setattr(running, "SHORTEST_PAUSE", 0)


def checked(*people):
    importer = CensusImporter(Choices())
    assert importer.run(csv_of(*people), "census.csv").errors == []
    return importer


def test_the_default_shows_progress_and_goes_on_after_a_crash_without_repeating(hr_client, set_date, monkeypatch):
    set_date("2026-11-21")
    page = f"/admin/enrollment/coverageline/defaults/{PlanYear.objects.get().pk}/"
    waiting = hr_client.get(page, follow=True)
    assert ("Waiting to start" in text(waiting), waiting["Refresh"]) == (True, "2")
    run_queue()
    preview = hr_client.get(waiting.redirect_chain[-1][0])
    assert "Apply it to 2 people" in text(preview)

    monkeypatch.setattr(closing.Apply, "piece_size", 1)
    progress, again = (hr_client.post(page, Inputs(preview.text).sent).url for _ in range(2))
    job, send_receipts = Job.objects.first(), closing.mail.send_receipts

    def crash_at_the_second(records):
        send_receipts(records)
        if Record.objects.count() == 2:
            raise OperationalError

    with monkeypatch.context() as patched, pytest.raises(tasks.TaskFailed):  # noqa: PT012
        patched.setattr(closing.mail, "send_receipts", crash_at_the_second)
        tasks.run(tasks.path_of(running.advance), job.pk, 0)
    assert (progress, Record.objects.count(), Email.objects.count()) == (again, 1, 1)
    assert " of 4 done" in text(hr_client.get(progress))
    assert " of 4 done" in output("jobs")

    run_queue()
    assert (Record.objects.count(), Email.objects.count()) == (2, 2)
    assert "now applies to 2 people" in text(hr_client.get(progress))
    assert "Nobody was left" in output("apply_default", "2027")


def test_a_task_that_is_delivered_twice_queues_one_successor(demo, monkeypatch):
    monkeypatch.setattr(running, "TASK_SECONDS", 0)
    job = daily.start(timezone.localdate())
    for _ in range(2):
        running.advance(job.pk, 0)

    assert [row.task["args"][-1] for row in OrmQ.objects.order_by("pk")] == [0, 1]


def test_two_applies_of_one_import_are_one_job_and_another_file_must_wait(hr_client, hr_user, demo):
    first, second = (upload(hr_client, "clean.csv", apply=True).url for _ in range(2))
    with pytest.raises(NotSaved, match="still running"):
        checked(person()).start_saving("other.csv")
    run_queue()

    assert (first, Employee.objects.count()) == (second, 9)
    assert "4 new" in text(hr_client.get(first))
    assert Employee.history.first().history_user == hr_user
    assert not Job.objects.get().pieces.exclude(items=[]).exists()


def test_an_import_leaves_alone_whoever_was_edited_or_added_meanwhile(demo, monkeypatch):
    monkeypatch.setattr(SaveEmployees, "piece_size", 2)
    noor = person(employee_id="E-5220", first_name="Noor", annual_salary="99000")
    late = checked(noor, person(), person(employee_id="E-2", first_name="Bo"))
    running.run_here(checked(person()).start_saving("first.csv"))
    Employee.objects.filter(employee_id="E-5220").update(annual_salary=50000)

    job = running.run_here(late.start_saving("second.csv"))

    assert "1 new, 0 changed" in job.outcome
    assert all(each in job.outcome for each in ("changed meanwhile", "(E-1)", "(E-5220)"))
    assert Employee.objects.get(employee_id="E-5220").annual_salary == 50000


def test_the_schedule_runs_the_daily_work_once_for_each_business_date(set_date):
    for day in ("2026-11-05", "2026-11-05", "2026-11-06"):
        set_date(day)
        schedule.every_minute()
        run_queue()

    for work in (daily.DailyRun, purging.Purge):
        assert [(job.key, job.progress) for job in running.jobs_of(work)] == [
            ("2026-11-06", "Finished"),
            ("2026-11-05", "Finished"),
        ]


def test_the_health_page_and_the_dashboard_say_what_is_late(hr_client, demo):
    long_ago = timezone.now() - timedelta(minutes=5)
    schedule.install()
    assert "is late" not in text(hr_client.get("/admin/"))

    tasks.enqueue(schedule.every_minute)
    OrmQ.objects.update(lock=long_ago)
    assert hr_client.get("/health/").json() == {"status": "ok", "worker": "late"}

    Schedule.objects.update(next_run=long_ago)
    assert hr_client.get("/health/").json()["schedule"] == "late"
    assert "The daily run is late" in text(hr_client.get("/admin/"))


def test_the_health_check_fails_when_nothing_can_be_written(client, db, monkeypatch):
    def full(execute, sql, *details):
        if sql.startswith("INSERT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *details)

    if connection.vendor == "sqlite":
        with monkeypatch.context() as patched:
            patched.setattr(health, "LEAST_FREE_BYTES", 2**70)
            assert client.get("/health/").json() == {"status": "disk full"}
    with connection.execute_wrapper(full):
        assert client.get("/health/").status_code == 503


def test_a_null_character_and_an_endless_search_get_a_clear_message(hr_client, demo):
    assert "null character" in hr_client.get("/admin/policy/employee/?state=%00", follow=True).text
    assert "up to 200 characters" in hr_client.get("/admin/policy/employee/", {"q": "a b " * 550}, follow=True).text
    assert hr_client.get("/admin/enrollment/record/", {"q": "a " * 100}).status_code == 200


def test_a_preview_closes_to_someone_who_has_left_the_hr_group(hr_client, hr_user, alex):
    chat = hr_client.post(f"/admin/enrollment/progress/{alex.pk}/preview/").url
    assert hr_client.get(chat).status_code == 200
    hr_user.groups.clear()

    assert (hr_client.get(chat).status_code, hr_client.post(f"{chat}restart/").status_code) == (404, 404)
