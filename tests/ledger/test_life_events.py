"""A life event's record counts once HR has approved it."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from enrollment.ledger.records import Overtaken
from enrollment.models import Dependent, LifeEvent
from tests.ledger.desk import HDHP, PPO, add_next_year, elect, set_rates
from tests.policy.rules.cases import SPOUSE, day, person

MIA = person("Mia", "child", "02-01")


def test_a_birth_approved_late_is_covered_from_the_day_with_arrears(desk):
    set_rates(PPO, [200, 320, 360, 440])
    desk.submit(medical=PPO)
    birth = desk.on("02-10").submit("birth", "02-01", people=[MIA])
    assert desk.paycheck("02-28") == {"medical": 100}

    desk.on("02-20").approve(birth)

    assert desk.spans("medical", "tier.code") == [
        ("01-01", "01-31", "employee_only"),
        ("02-01", "12-31", "employee_children"),
    ]
    assert desk.paycheck("02-15") == {"medical": 100}
    assert desk.paycheck("02-28") == {"medical": 180, "arrears": 80}
    assert desk.paycheck("03-15") == {"medical": 180}


def test_an_fsa_lowered_and_approved_late_still_equals_the_election(desk):
    desk.submit(medical=PPO, healthcare_fsa=1200)
    marriage = desk.on("06-20").submit("marriage", "06-12", healthcare_fsa=650)

    desk.on("09-01").approve(marriage)

    assert desk.paycheck("09-15")["healthcare_fsa"] == -150
    assert desk.total("healthcare_fsa") == 650


def test_an_approval_after_the_last_pay_date_is_settled_next_year(desk):
    add_next_year()
    desk.submit(medical=PPO, healthcare_fsa=1200)
    birth = desk.on("11-30").submit("birth", "11-18", people=[person("Mia", "child", "11-18")], healthcare_fsa=1500)

    desk.on("2028-01-04").approve(birth)

    assert desk.paycheck("2028-01-15") == {"arrears": 195, "healthcare_fsa": 300}
    assert not desk.tasks("payroll")


def test_hr_is_told_of_hsa_money_that_must_come_back(desk):
    desk.submit(medical=HDHP, hsa=3750)
    birth = desk.on("02-20").submit("birth", "02-01", people=[MIA], medical=PPO, hsa=0)

    desk.approve(birth)

    assert desk.paycheck("02-28")["hsa"] == Decimal("-156.25")
    assert [task.due_on for task in desk.tasks("payroll")] == [day("02-28")]


def test_hr_is_told_when_a_change_leaves_the_hsa_over_its_limit(desk):
    desk.submit(medical=HDHP, hsa=3750)

    desk.on("09-30").submit("no_event", hsa=0, hsa_facts={"bars": ["medicare"], "medicare_from": day("07-01")})

    assert "$937.50 more than the $1,875.00" in desk.tasks("payroll")[0].detail


def test_what_built_on_a_denied_event_falls_with_it_and_hr_is_told(desk):
    desk.submit(medical=HDHP, hsa=1200)
    marriage = desk.on("02-05").submit("marriage", "02-02", people=[SPOUSE])
    birth = desk.submit("birth", "02-01", people=[SPOUSE, MIA])
    with pytest.raises(ValidationError, match="Decide that one first"):
        desk.approve(birth)

    desk.approve(marriage, approved=False)

    assert desk.spans("medical", "tier.code") == [("01-01", "12-31", "employee_only")]
    assert not LifeEvent.objects.waiting().exists()
    assert birth.public_id in desk.tasks("review")[0].detail


def test_an_event_is_decided_once(desk):
    first = desk.submit(medical=PPO)
    birth = desk.on("02-10").submit("birth", "02-01", people=[MIA])
    desk.approve(birth)

    for record in (first, birth):
        with pytest.raises(ValidationError, match="no life event waiting"):
            desk.approve(record, approved=False)


def test_a_change_priced_before_a_denial_is_not_stored(desk):
    desk.submit(medical=HDHP)
    marriage = desk.on("02-05").submit("marriage", "02-02", people=[SPOUSE])
    case = desk.case("no_event")
    desk.approve(marriage, approved=False)

    with pytest.raises(Overtaken):
        desk.store(case, elect(case, hsa=6000))


def test_a_backdated_birth_keeps_the_spouse_until_the_divorce_takes_effect(desk):
    desk.submit(medical=PPO, people=[SPOUSE])
    desk.approve(desk.on("02-05").submit("divorce", "02-02", people=[]))

    desk.approve(desk.submit("birth", "02-01", people=[MIA]))

    def covered(on):
        return set(Dependent.objects.filter(coverage_lines__in=desk.employee.coverage_lines.in_force_on(day(on))))

    morgan, mia = Dependent.objects.order_by("pk")
    assert [covered(on) for on in ("01-31", "02-28", "03-01")] == [{morgan}, {morgan, mia}, {mia}]


def test_moving_the_demo_date_back_never_deducts_twice(desk):
    desk.submit(medical=HDHP, hsa=1200)
    desk.on("06-30").submit("no_event", hsa=1800)

    desk.on("03-01").submit("no_event", hsa=2400)

    assert desk.total("hsa") == 2400
    assert len([each for each in desk.deductions() if each.pay_date == day("04-15")]) == 2


def test_a_baby_who_was_added_with_a_later_marriage_is_covered_from_birth_once_that_is_reported(desk):
    baby = person("Mia", "child", "06-10")
    desk.submit(medical=PPO)
    desk.approve(desk.on("06-20").submit("marriage", "06-12", people=[SPOUSE, baby]))

    desk.approve(desk.submit("birth", "06-10"))

    assert desk.spans("medical", "tier.code") == [
        ("01-01", "06-09", "employee_only"),
        ("06-10", "06-30", "employee_children"),
        ("07-01", "12-31", "family"),
    ]


def test_every_change_on_top_of_a_waiting_event_waits_for_that_event(desk):
    desk.submit(medical=HDHP)
    marriage = desk.on("02-05").submit("marriage", "02-02", people=[SPOUSE])

    changes = [desk.submit("no_event", hsa=amount) for amount in (500, 600)]

    assert [each.waits_for for each in changes] == [marriage, marriage]
