import pytest
from django.urls import reverse

from enrollment.models import Task
from tests.ledger.desk import PPO, Desk, hire, queries_for
from tests.policy.rules.cases import day

TASKS = reverse("admin:enrollment_task_changelist")


def leave(employee):
    desk = Desk(employee).on("2026-11-05")
    desk.submit(medical=PPO)
    desk.on("03-10").leave("03-10")
    return reverse("admin:enrollment_task_change", args=[desk.tasks()[0].pk])


@pytest.mark.parametrize(("today", "overdue"), [("2027-04-09", False), ("2027-04-10", True)])
def test_a_task_is_overdue_after_its_date(hr_client, alex, set_date, today, overdue):
    leave(alex)
    set_date(today)

    shown = hr_client.get(TASKS).text

    assert "The last day of coverage is March 31, 2027" in shown
    assert ("Overdue" in shown) is overdue


def test_hr_marks_a_task_done_and_can_open_it_again(hr_client, hr_user, alex):
    page = leave(alex)
    assert "Mark as done" in hr_client.get(page).text

    assert hr_client.post(page, follow=True).context["cl"].result_count == 0
    task = Task.objects.get()
    assert (task.done_on, task.history.first().history_user) == (day("03-10"), hr_user)

    assert hr_client.post(page, {"reopen": ""}, follow=True).context["cl"].result_count == 1


def test_the_list_makes_the_same_queries_at_any_size(hr_client, alex):
    leave(alex)
    before = queries_for(hr_client, TASKS)
    leave(hire(1))

    assert queries_for(hr_client, TASKS) == before
