import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from enrollment.ledger import standing
from enrollment.models import EventDecision
from enrollment.views import updates
from policy.rules.elections import Share
from tests.ledger.desk import PPO, Desk, hire, queries_for
from tests.policy.rules.cases import SPOUSE, person

QUEUE = reverse("admin:enrollment_lifeevent_changelist")


def have_a_baby(employee, name="Mia"):
    desk = Desk(employee)
    desk.submit(medical=PPO)
    return desk.on("02-20").submit("birth", "02-01", people=[person(name, "child", "02-01")])


@pytest.fixture
def page(alex):
    return reverse("admin:enrollment_lifeevent_change", args=[have_a_baby(alex, "<b>Mia</b>").pk])


def test_hr_sees_what_changes_and_the_arrears_then_approves(hr_client, hr_user, alex, page, mailoutbox):
    assert "Alex Rivera" in hr_client.get(QUEUE).text
    shown = hr_client.get(page).text
    assert "<td>Standard PPO, employee only</td><td>Standard PPO, employee + children</td>" in shown
    assert "$65.00" in shown
    assert "<b>Mia</b>" not in shown

    response = hr_client.post(page, {"approved": "yes"}, follow=True)

    assert EventDecision.objects.get().decided_by == hr_user
    assert Desk(alex).paycheck("02-28") == {"medical": 145, "arrears": 65}
    assert "takes effect from February 1, 2027" in mailoutbox[-1].body
    assert response.context["cl"].result_count == 0
    assert hr_client.get(QUEUE, {"show": "approved"}).context["cl"].result_count == 1


def test_a_denial_needs_a_note_which_the_employee_gets(hr_client, alex, page, mailoutbox):
    assert "Say why it is denied" in hr_client.post(page, {"approved": "no", "note": " "}).text
    assert not EventDecision.objects.exists()

    hr_client.post(page, {"approved": "no", "note": "We need the birth certificate."})

    assert Desk(alex).paycheck("02-28") == {"medical": 80}
    assert "We need the birth certificate." in mailoutbox[-1].body


def test_a_second_decision_is_turned_down(hr_client, page):
    hr_client.post(page, {"approved": "yes"})

    assert "no life event waiting" in hr_client.post(page, {"approved": "no", "note": "No"}).text
    assert EventDecision.objects.get().approved


def test_reading_and_deciding_are_separate_rights(client, page):
    user = User.objects.create_user("clerk", is_staff=True)
    client.force_login(user)
    assert client.get(page).status_code == client.get(QUEUE).status_code == 403

    user.user_permissions.add(Permission.objects.get(codename="view_eventdecision"))

    assert (client.get(page).status_code, client.post(page, {"approved": "yes"}).status_code) == (200, 403)


def test_the_queue_makes_the_same_queries_at_any_size(hr_client, page):
    before = queries_for(hr_client, QUEUE)
    have_a_baby(hire(1))

    assert queries_for(hr_client, QUEUE) == before


def test_a_denial_says_that_the_new_beneficiaries_stand(hr_client, alex, mailoutbox):
    desk = Desk(alex)
    desk.submit(medical=PPO, life=1)
    shares = [Share.named("Morgan Lee", relationship="spouse", percent=100)]
    marriage = desk.on("02-05").submit("marriage", "02-02", people=[SPOUSE], beneficiaries=shares)

    hr_client.post(
        reverse("admin:enrollment_lifeevent_change", args=[marriage.pk]), {"approved": "no", "note": "No proof"}
    )

    assert desk.case("no_event").held.beneficiaries[0].name == "Morgan Lee"
    assert "need no approval, so they stand" in mailoutbox[-1].body
    own, file = standing.today_of(alex)
    assert "so they stand" in updates.listed(file, own)[0].text
