from decimal import Decimal

import pytest

from enrollment.admin import reports
from enrollment.ledger import figures
from enrollment.models import CoverageLine, Record
from enrollment.reports import pay
from policy.demo import demo_data
from policy.models import Employee, Offering
from tests.admin.visits import text
from tests.ledger.desk import PPO, Desk, add_next_year, hire, queries_for
from tests.policy.rules.cases import ESTATE, person
from tests.reports.conftest import downloaded, url_of

SLUGS = [each.slug for each in reports.REPORTS]
AUTOMATIC = {"basic_life": 2, "long_term_disability": True}


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_a_child_who_ages_out_is_in_every_report(staff, hr_client):
    [row] = downloaded(hr_client, "aging-out")
    assert list(row.values()) == [
        *("T-1", "Test N1", "Kit Vale", "2001-03-09", "26", "2027-03-31", "Medical, Dental"),
        *("Family", "Employee + spouse"),
    ]
    for on, expected in {"2027-03-31": ("family", "3"), "2027-04-01": ("employee_spouse", "2")}.items():
        taken = [x for x in downloaded(hr_client, "enrollment", on=on) if x["benefit"] == "medical"]
        assert columns((x for x in taken if x["employees"] != "0"), "tier", "people_covered") == [expected]
    paid = dict(columns(downloaded(hr_client, "costs", benefit="medical"), "month", "employee"))
    assert [Decimal(paid[month]) for month in ("2027-03", "2027-04")] == [
        2 * staff[0].paycheck(pay_date)["medical"] for pay_date in ("03-15", "04-15")
    ]
    [change] = downloaded(hr_client, "changes", since="2027-03-01", until="2027-12-01", benefit="medical")
    assert list(change.values())[3:] == [
        *("people", "2027-04-01", "National PPO, family", "National PPO, employee + spouse", "", "Kit Vale (child)")
    ]
    staff[0].on("04-01")
    assert not downloaded(hr_client, "aging-out")


def test_aging_out_looks_past_the_end_of_the_plan_year(demo, hr_client):
    children = (person("Jan", "child", "2002-01-31"), person("Stays", "child", "2002-01-05", disabled=True))
    desks = [Desk(hire(number)) for number in (1, 2, 3)]
    for desk in desks:
        desk.submit(medical=PPO, people=children)
    add_next_year()
    desks[1].on("11-05").submit(medical=PPO, people=children)
    desks[2].on("11-05").submit(medical=PPO, people=())

    assert columns(downloaded(hr_client, "aging-out", months=3), "employee_id", "child", "last_covered_day") == [
        ("T-1", "Jan", "2028-01-31"),
        ("T-2", "Jan", "2028-01-31"),
    ]
    # A new plan year alone changes nothing. T-1 has not enrolled in it.
    found = downloaded(hr_client, "changes", since="2027-12-01", until="2028-01-15")
    assert columns(found, "employee_id", "change", "effective_on") == [
        ("T-1", "left", "2028-01-01"),
        ("T-3", "people", "2028-01-01"),
    ]


def test_an_unknown_employer_share_is_not_zero(alex, hr_client):
    Desk(alex).submit(medical=PPO)

    assert set(columns(downloaded(hr_client, "costs"), "employer", "total", "note")) == {("", "", "employer unknown")}
    page = text(hr_client.get(url_of("costs")))
    assert "The employer pays Unknown" in page
    assert "$0.00" not in page


def test_waivers_go_by_the_latest_election_that_counts(staff, hr_client):
    def counted():
        return {x["reason"]: x["employees"] for x in downloaded(hr_client, "waivers") if x["employees"] != "0"}

    hire(4)
    assert counted() == {"not_given": "1"}
    Record.objects.filter(employee=staff[1].employee).update(waiver_reason="government")
    joining = staff[1].submit("loss_of_coverage", "02-01", medical="PPO")
    assert counted() == {"government": "1"}
    assert "plan 1 Waived it 1 Waived for other coverage 1 Eligible, with no election 1" in text(
        hr_client.get(url_of("waivers"))
    )
    staff[1].approve(joining)
    assert counted() == {}


def test_naming_a_beneficiary_or_leaving_takes_someone_off_the_list(staff, hr_client):
    assert columns(downloaded(hr_client, "beneficiaries"), "employee_id", "coverage_amount") == [("T-1", "175000.00")]
    staff[0].submit("no_event", beneficiaries=ESTATE)
    assert "has named one: 2 employees" in text(hr_client.get(url_of("beneficiaries")))


def test_a_broker_sees_no_amount_that_follows_pay(staff, hr_client, broker):
    def everything(client):
        asked = [url_of(slug, since="2026-12-01", **more) for slug in SLUGS for more in ({}, {"download": ""})]
        return "".join(client.get(url).getvalue().decode() for url in asked)

    lines = staff[0].employee.coverage_lines.filter(benefit__in=AUTOMATIC)
    secrets = ["175,000", "175000", *(str(2 * row.line.monthly_premium.employer) for row in lines), "Kit Vale (child)"]
    Desk(staff[0].employee).on("04-10")
    for_hr, for_broker = (everything(each) + each.get(url_of("changes")).text for each in (hr_client, broker))
    assert [each for each in secrets if each not in for_hr] == [each for each in secrets if each in for_broker] == []
    rows = downloaded(broker, "costs")
    assert {(x["employee"], x["total"], x["note"]) for x in rows if x["benefit"] in AUTOMATIC} == {("", "", "withheld")}
    shown = sum(Decimal(row["total"] or 0) for row in rows)
    assert f"Total ${shown:,}" in text(broker.get(url_of("costs")))


def test_a_broker_cannot_work_out_a_premium_from_two_months(staff, hr_client, broker, monkeypatch):
    monkeypatch.setattr(pay, "FEWEST", 2)
    exact, rounded = (
        [Decimal(row["total"]) for row in downloaded(each, "costs", benefit="long_term_disability")]
        for each in (hr_client, broker)
    )
    premium = exact[0] - exact[1]
    assert premium > 0
    assert rounded[0] - rounded[1] == 0 or rounded[0] - rounded[1] >= 2 * premium
    assert all(abs(a - b) <= 3 * premium for a, b in zip(exact, rounded, strict=True))


def test_a_broker_is_not_told_who_has_a_benefit_for_high_earners(staff, hr_client, broker):
    offering = Offering.objects.get(benefit__code="basic_life")
    offering.when = {"salary_from": 80000}
    offering.save()

    for slug in ("changes", "beneficiaries"):
        pages = [text(each.get(url_of(slug, since="2026-12-01", benefit="basic_life"))) for each in (hr_client, broker)]
        assert [("T-1" in page, "are left out" in page) for page in pages] == [(True, False), (False, True)]


def test_long_lists_are_paged_and_more_people_take_no_more_queries(staff, hr_client, monkeypatch):
    monkeypatch.setattr(reports, "PER_PAGE", 2)
    urls = [url_of(slug, since="2026-12-01") for slug in SLUGS]
    few = [queries_for(hr_client, url) for url in urls]
    for number in (4, 5, 6):
        child = person("Lee", "child", "2001-04-02")
        Desk(hire(number, state="OR")).submit(medical="PPO", people=(child,), beneficiaries=(), **AUTOMATIC)
    Employee.objects.filter(employee_id="T-6").update(first_name="=SUM(A1)")

    assert [queries_for(hr_client, url) for url in urls] == few
    for slug in ("changes", "aging-out", "beneficiaries"):
        first, last = (text(hr_client.get(url_of(slug, since="2026-12-01", page=page))) for page in ("x", 99))
        assert ("T-1" in first, "T-5" in first, "T-1" in last) == (True, False, False)
        assert any("'=SUM(A1) N6" in row.values() for row in downloaded(hr_client, slug, since="2026-12-01", page=2))


@pytest.mark.parametrize(
    ("slug", "query", "cause"),
    [
        ("enrollment", {"on": "2031-01-01"}, "No plan year includes January 1, 2031"),
        ("enrollment", {"on": "soon"}, "Enter a valid date"),
        ("changes", {"since": "2027-06-01", "until": "2027-05-01"}, "To: This date must be after the first one"),
        ("changes", {"since": "0001-01-01"}, "From: Ensure this value"),
        ("costs", {"year": "1999"}, "1999 is not one of the available choices"),
    ],
)
def test_a_wrong_choice_gets_its_cause_and_no_file(demo, hr_client, slug, query, cause):
    assert cause in text(hr_client.get(url_of(slug, download="", **query)))


def test_the_reports_open_before_anything_is_set_up_or_elected(broker):
    assert "no plan year yet" in text(broker.get(url_of("costs"), follow=True))
    demo_data.load()
    assert "Reports" in text(broker.get("/admin/", follow=True))
    assert {broker.get(url_of(x, **more)).status_code for x in SLUGS for more in ({}, {"download": ""})} == {200}


def test_a_broker_needs_the_second_factor(demo, broker, settings):
    report = url_of("costs", download="")
    settings.DEMO = False
    assert broker.get(report).url.startswith("/admin/second-factor/")


def test_migrating_fills_in_the_figures_of_older_lines(staff, monkeypatch):
    stored = CoverageLine.objects.values_list(*figures.Figures._fields)
    before = list(stored.all())
    CoverageLine.objects.update(**dict.fromkeys(figures.Figures._fields) | {"members": ""})
    monkeypatch.setattr(figures, "BATCH", 4)

    figures.fill_after_upgrade()
    assert list(stored.all()) == before
